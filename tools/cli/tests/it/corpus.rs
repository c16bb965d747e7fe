use std::{env, path::PathBuf};

use serde_json::Value;
use walkdir::WalkDir;

use crate::desk::Desk;

fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().into_iter().flatten().filter_map(Value::as_f64).collect()
}

#[test]
#[ignore = "needs ALULA_CORPUS"]
fn every_model_is_the_same_as_gltf() {
    let models = PathBuf::from(env::var_os("ALULA_CORPUS").unwrap()).join("x");
    let desk = Desk::new();
    let run = desk.run_words(&["convert", models.to_str().unwrap(), "out", "--to", "glb"]);
    assert_eq!(run.status, 0, "{}", run.err);

    let files = WalkDir::new(&models).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = files.filter(|path| alula_assets::file::extension_of(path) == "x").collect();
    assert!(!files.is_empty());
    for path in files {
        let converted = desk.path("out").join(path.strip_prefix(&models).unwrap()).with_extension("glb");
        let [before, after] = [&path, &converted].map(|path| desk.inspect(path.to_str().unwrap()));
        for key in ["triangles", "bones"] {
            let count = |value: &Value| value.as_array().map_or(value.clone(), |list| list.len().into());
            assert_eq!(count(&before[key]), count(&after[key]), "{key} of {}", path.display());
        }
        let corners = |model: &Value| {
            ["bounds_min", "bounds_max", "pose_min", "pose_max"].map(|key| numbers(&model[key])).concat()
        };
        let reach = corners(&before).into_iter().map(f64::abs).fold(0.0, f64::max);
        let agree = corners(&before).into_iter().zip(corners(&after)).all(|(a, b)| (a - b).abs() <= reach * 1e-3);
        assert!(agree, "{}: {:?} became {:?}", path.display(), corners(&before), corners(&after));
    }
}

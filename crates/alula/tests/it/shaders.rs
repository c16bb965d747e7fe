use std::{fs, time::Duration};

use alula::{prelude::*, render::Effect, shaders::ShaderFile};

use crate::{Stage, assets::eventually};

const FILL: &str = "#include \"paint\"\n@fragment fn fill() -> @location(0) vec4f { return PAINT; }";

#[test]
fn an_edited_shader_shows_and_a_broken_edit_keeps_the_last_good_one() {
    let (folder, mut stage) = (tempfile::tempdir().unwrap(), Stage::new());
    let write = |name: &str, text: &str| -> &'static str {
        let path = folder.path().join(name).with_extension("wgsl");
        fs::write(&path, text).unwrap();
        path.display().to_string().leak()
    };
    let red = "const PAINT = vec4f(1, 0, 0, 1);";
    let built: &[u32] = alula_shaders::compile_among("fill", FILL, &[("paint", red)]).unwrap().remove(0).spirv.leak();
    let files = vec![
        ShaderFile { name: "fill", path: write("fill", FILL), entry_points: vec![("fill", built)].leak() },
        ShaderFile { name: "paint", path: write("paint", red), entry_points: &[] },
    ];
    stage.assets.hot_reload = true;
    stage.watch_shaders(files.leak()).unwrap();
    stage.renderer.environment.effects.push(Effect::new(built));
    assert_eq!(stage.row(), "rrrrrrr");

    write("paint", "const PAINT = vec4f(0.0, 1.0, 0.0, 1.0);");
    eventually(|| stage.row() == "ggggggg");

    stage.window.resize([256, 512]);
    std::thread::sleep(Duration::from_millis(20));
    write("paint", "const PAINT = oops;");
    let mut is_green = |x, y| {
        stage.0.frame(0.0);
        Color::from_srgb8(stage.0.screenshot().unwrap().pixel(x, y)).g > 0.5
    };
    eventually(|| !is_green(14, 20));
    assert!(is_green(128, 500));
}

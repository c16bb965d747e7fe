//! Whatever is read keeps the promises of `Model`, and can be written and read again.

#![no_main]

use alula_assets::{Model, Pose, model::XEncoding};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // `.x` and `.glb` are known by their signatures, whatever the name.
    let name = if bytes.starts_with(b"{") { "fuzz.gltf" } else { "fuzz.obj" };
    // An OBJ file is its own library.
    let library = |name: &str| name.ends_with(".mtl").then_some(bytes);
    let read = |bytes: &[u8]| Model::from_bytes(bytes, name, &library);
    let Ok(model) = read(bytes) else { return };
    for (index, node) in model.nodes.iter().enumerate() {
        assert!(node.local.is_finite() && node.parent.is_none_or(|parent| parent < index));
    }
    for mesh in &model.meshes {
        let count = mesh.positions.len();
        assert!(mesh.positions.iter().all(|position| position.is_finite()));
        assert!(mesh.normals.len() == count && mesh.normals.iter().all(|normal| (normal.length() - 1.0).abs() < 1e-3));
        assert!(mesh.uvs.iter().all(|uv| uv.is_finite()));
        assert!([mesh.uvs.len(), mesh.colors.len()].iter().all(|len| [0, count].contains(len)));
        assert!(mesh.skin.as_ref().is_none_or(|skin| skin.influences.len() == count));
        assert_eq!(mesh.subsets.iter().map(|subset| subset.indices.len()).sum::<usize>(), mesh.indices.len());
        assert!(mesh.subsets.iter().all(|subset| subset.material < model.materials.len()));
    }
    let (mut pose, mut matrices) = (Pose::rest(&model), Vec::new());
    for clip in &model.clips {
        assert!(clip.tracks.iter().flat_map(|track| &track.rotation.values).all(|rotation| rotation.is_normalized()));
        let times = clip.tracks.iter().flat_map(|it| [&it.translation.times, &it.rotation.times, &it.scale.times]);
        assert!(times.flatten().all(|time| time.is_finite()));
        pose.sample(clip, clip.duration / 2.0);
    }
    pose.write_matrices(&mut matrices);
    let triangles = model.extent(&matrices).triangles;
    let written = match bytes.len() % 3 {
        2 => {
            let path = std::env::temp_dir().join(format!("alula-fuzz-{}.glb", std::process::id()));
            model.save(&path).ok().and_then(|_| std::fs::read(path).ok())
        }
        encoding => model.to_x(XEncoding::ALL[encoding]).ok(),
    };
    if let Some(written) = written {
        assert_eq!(read(&written).unwrap().unskinned_extent().triangles, triangles);
    }
});

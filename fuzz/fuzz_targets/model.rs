//! Whatever is read keeps the promises of `Model`, and can be written and read again.

#![no_main]

use alula_assets::{
    Model, Pose,
    model::{Folders, XEncoding},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // `.x` and `.glb` are known by their signatures, whatever the name.
    let name = if bytes.starts_with(b"{") { "fuzz.gltf" } else { "fuzz.obj" };
    let read = |bytes: &[u8]| Model::from_bytes(bytes, name, &Folders::default());
    let Ok(model) = read(bytes) else { return };
    for (index, node) in model.nodes.iter().enumerate() {
        assert!(node.local.is_finite() && node.parent.is_none_or(|parent| parent < index));
    }
    for mesh in &model.meshes {
        let count = mesh.positions.len();
        assert!(mesh.positions.iter().all(|position| position.is_finite()));
        assert!(mesh.normals.len() == count && mesh.normals.iter().all(|normal| (normal.length() - 1.0).abs() < 1e-3));
        assert!([mesh.uvs.len(), mesh.colors.len()].iter().all(|len| [0, count].contains(len)));
        assert!(mesh.skin.as_ref().is_none_or(|skin| skin.influences.len() == count));
        assert_eq!(mesh.subsets.iter().map(|subset| subset.indices.len()).sum::<usize>(), mesh.indices.len());
        assert!(mesh.subsets.iter().all(|subset| subset.material < model.materials.len()));
    }
    let (mut pose, mut matrices) = (Pose::rest(&model), Vec::new());
    for clip in &model.clips {
        assert!(clip.tracks.iter().flat_map(|track| &track.rotation.values).all(|rotation| rotation.is_normalized()));
        pose.sample(clip, clip.duration / 2.0);
    }
    pose.write_matrices(&mut matrices);
    let triangles = model.extent(&matrices).triangles;
    if let Ok(written) = model.to_x(XEncoding::ALL[bytes.len() % 2]) {
        assert_eq!(read(&written).unwrap().unskinned_extent().triangles, triangles);
    }
});

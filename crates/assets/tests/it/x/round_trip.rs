//! Random models, written and read back.

use alula_assets::{
    Color, Material, Mesh, Pose,
    model::{Blend, Clip, Cull, Influence, Joint, Keys, Node, Skin, Subset, Texture, Track, Wrap, XEncoding},
};
use alula_math::{Quat, vec2};
use fastrand::Rng;

use super::*;

const NAMES: [&str; 7] = ["", "arm", "arm", "9 lives", "\"; } Mesh {", "翼", "template"];
const NODES: usize = 5;

fn vector(random: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0))
}

fn rotation(random: &mut Rng) -> Quat {
    Quat::from_scaled_axis(vector(random) * 2.0)
}

fn color(random: &mut Rng) -> Color {
    Color::linear(random.f32(), random.f32(), random.f32()).with_alpha(random.f32())
}

fn name(random: &mut Rng) -> String {
    NAMES[random.usize(..NAMES.len())].into()
}

fn mesh(random: &mut Rng) -> Mesh {
    const VERTICES: u32 = 6;
    let skin = random.bool().then(|| Skin {
        // The first two nodes do not mirror.
        joints: (0..2)
            .map(|node| Joint { node, inverse_bind: Mat4::from_rotation_translation(rotation(random), vector(random)) })
            .collect(),
        influences: (0..VERTICES)
            .map(|_| random.f32())
            .map(|share| Influence { joints: [0, 1, 0, 0], weights: [share, 1.0 - share, 0.0, 0.0] })
            .collect(),
    });
    Mesh {
        name: name(random),
        positions: (0..VERTICES).map(|_| vector(random)).collect(),
        normals: (0..VERTICES).map(|_| vector(random).normalize()).collect(),
        uvs: (0..VERTICES).map(|_| vec2(random.f32(), random.f32())).collect(),
        colors: (0..VERTICES).map(|_| color(random)).collect(),
        indices: (0..12).map(|_| random.u32(..VERTICES)).collect(),
        subsets: vec![Subset { indices: 0..3, material: 1 }, Subset { indices: 3..12, material: 0 }],
        skin,
    }
}

fn material(random: &mut Rng) -> Material<usize> {
    Material {
        color: color(random),
        emissive: color(random).with_alpha(1.0),
        texture: Some(0),
        normal_map: random.bool().then_some(0),
        roughness: random.f32(),
        metallic: random.f32(),
        unlit: random.bool(),
        blend: [Blend::Opaque, Blend::Cutout(0.3), Blend::Additive][random.usize(..3)],
        cull: [Cull::Back, Cull::None][random.usize(..2)],
        wrap: [Wrap::Clamp, Wrap::Mirror],
        name: name(random),
        ..Material::default()
    }
}

fn model(random: &mut Rng) -> Model {
    let mut node = |index: usize| {
        let scale = Vec3::new(if index >= 2 && random.bool() { -1.0 } else { 1.0 }, 2.0, 1.0);
        let local = Mat4::from_scale_rotation_translation(scale, rotation(random), vector(random));
        Node {
            name: name(random),
            parent: index.checked_sub(1).filter(|_| random.bool()),
            local,
            meshes: vec![random.usize(..2)],
        }
    };
    let nodes = (0..NODES).map(&mut node).collect();
    let rotation = Keys { times: vec![0.0, 0.5], values: vec![rotation(random), rotation(random)] };
    let translation = Keys { times: vec![0.25], values: vec![vector(random)] };
    let track = Track { node: random.usize(..NODES), rotation, translation, ..Track::default() };
    Model {
        nodes,
        meshes: vec![mesh(random), mesh(random)],
        materials: vec![material(random), material(random)],
        textures: vec![Texture { name: "maps\\a b.png".into(), ..Texture::default() }],
        clips: vec![Clip { name: name(random), duration: 0.5, tracks: vec![track] }],
        warnings: Vec::new(),
    }
}

/// Every number that decides how the model looks, in the middle of its clip.
fn looks(model: &Model) -> Vec<f32> {
    let (mut pose, mut matrices) = (Pose::rest(model), Vec::new());
    pose.sample(&model.clips[0], 0.3);
    pose.write_matrices(&mut matrices);
    let mut numbers: Vec<f32> = drawn_at(model, &matrices).as_flattened().iter().flat_map(Vec3::to_array).collect();
    for (_, mesh) in model.placements() {
        numbers
            .extend(mesh.normals.iter().flat_map(Vec3::to_array).chain(mesh.uvs.iter().flat_map(|uv| uv.to_array())));
        numbers.extend(mesh.colors.iter().flat_map(|color| color.to_array()));
        for subset in &mesh.subsets {
            let material = &model.materials[subset.material];
            numbers.extend(
                [material.color.to_array(), material.emissive.to_array(), [subset.indices.end as f32; 4]]
                    .as_flattened(),
            );
        }
    }
    numbers
}

#[test]
fn any_model_looks_the_same_once_written_and_read_back() {
    for (seed, encoding) in (0..200).zip(XEncoding::ALL.into_iter().cycle()) {
        let model = model(&mut Rng::with_seed(seed));
        let read = from_bytes(&model.to_x(encoding).unwrap()).unwrap();
        let (before, after) = (looks(&model), looks(&read));
        assert!(
            before.len() == after.len() && before.iter().zip(after).all(|(a, b)| (a - b).abs() < 1e-3),
            "seed {seed}"
        );
        for (written, read) in model.materials.iter().zip(read.materials) {
            assert_eq!(
                Material { name: written.name.clone(), color: written.color, emissive: written.emissive, ..read },
                *written
            );
        }
        assert_eq!((read.nodes.len(), read.warnings.len()), (NODES, 1), "seed {seed}: {:?}", read.warnings);
        assert_eq!(read.textures[0].name, model.textures[0].name);
    }
}

#[test]
fn saving_says_what_the_format_cannot_hold() {
    let folder = tempfile::tempdir().unwrap();
    let mut model = read("Frame a { Mesh { TRIANGLE } }");
    assert_eq!(model.save(folder.path().join("plain.x")).unwrap(), [""; 0]);
    (model.nodes[0].name, model.materials[0].metallic) = ("left wing".into(), 1.0);
    let losses = model.save_x(folder.path().join("metal.x"), XEncoding::CompressedText).unwrap().join("\n");
    assert!(losses.contains("metal") && losses.contains("renamed"), "{losses}");
}

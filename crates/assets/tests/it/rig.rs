//! Random models for property tests, and what they draw.

use alula_assets::{
    Color, Material, Model, Pose,
    model::{Clip, Influence, Joint, Keys, Node, Skin, Subset, Track},
    shapes,
};
use alula_math::{Mat4, Quat, Vec3};
use fastrand::Rng;

fn vector(random: &mut Rng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.f32() * 2.0 - 1.0))
}

fn scale(random: &mut Rng) -> Vec3 {
    (vector(random) * 0.3 + 1.0) * Vec3::new(if random.u8(..4) == 0 { -1.0 } else { 1.0 }, 1.0, 1.0)
}

fn rotation(random: &mut Rng) -> Quat {
    Quat::from_scaled_axis(vector(random) * 2.0)
}

/// May mirror, but does not shear.
pub(crate) fn matrix(random: &mut Rng) -> Mat4 {
    Mat4::from_scale_rotation_translation(scale(random), rotation(random), vector(random))
}

fn keys<T>(random: &mut Rng, value: fn(&mut Rng) -> T) -> Keys<T> {
    Keys { times: vec![0.0, 0.4, 1.0], values: (0..3).map(|_| value(random)).collect() }
}

/// Several roots; nodes that mirror and shear; a mesh placed twice; two meshes on a node; a skin that names a bone twice;
/// and a clip.
pub(crate) fn model(seed: u64) -> Model {
    let random = &mut Rng::with_seed(seed);
    let mut nodes = Vec::new();
    for index in 0..6 {
        let parent = (index > 0 && random.u8(..4) > 0).then(|| random.usize(..index));
        let local = if index < 3 { matrix(random) } else { matrix(random) * matrix(random) };
        nodes.push(Node { name: format!("node \"{index}\" 翼"), parent, local, meshes: Vec::new() });
    }
    for mesh in [0, 0, 1, 2] {
        nodes[random.usize(..6)].meshes.push(mesh);
    }

    let mut meshes = vec![shapes::cuboid([1.0, 2.0, 3.0]), shapes::cone(1.0, 2.0, 5), shapes::icosphere(1.0, 1)];
    meshes[0].subsets =
        [(0..12, 1), (12..24, 0), (24..36, 1)].map(|(indices, material)| Subset { indices, material }).into();
    meshes[1].colors = meshes[1].uvs.iter().map(|uv| Color::linear(uv.x, uv.y, 0.5)).collect();
    let joints = [0, 2, 4, 2].map(|node| Joint { node, inverse_bind: matrix(random) }).into();
    let influence = |_| Influence { joints: [(); 4].map(|()| random.u16(..4)), weights: [0.5, 0.3, 0.2, 0.0] };
    meshes[2].skin = Some(Skin { joints, influences: meshes[2].positions.iter().map(influence).collect() });

    let track = |node| Track {
        node,
        translation: keys(random, vector),
        rotation: keys(random, rotation),
        scale: keys(random, scale),
    };
    Model {
        nodes,
        meshes,
        materials: vec![Color::hex(0xff0000).into(), Material { name: "blue".into(), ..Color::hex(0x0000ff).into() }],
        clips: vec![Clip { name: "wave".into(), duration: 1.0, tracks: [0, 2].map(track).into() }],
        ..Model::default()
    }
}

/// Each triangle's colour and corners, front side anticlockwise, at rest or some seconds into the first clip.
pub(crate) fn drawn(model: &Model, seconds: Option<f32>) -> Vec<(Color, [Vec3; 3])> {
    let (mut pose, mut matrices, mut positions, mut triangles) = (Pose::rest(model), vec![], vec![], vec![]);
    if let Some(seconds) = seconds {
        pose.sample(&model.clips[0], seconds);
    }
    pose.write_matrices(&mut matrices);
    for (node, mesh) in model.placements() {
        mesh.write_posed_positions(node, &matrices, &mut positions);
        let mirrors = mesh.skin.is_none() && matrices[node].determinant() < 0.0;
        for subset in &mesh.subsets {
            for &[a, b, c] in mesh.indices_of(subset).as_chunks().0 {
                let corners = if mirrors { [a, c, b] } else { [a, b, c] };
                triangles.push((model.materials[subset.material].color, corners.map(|i| positions[i as usize])));
            }
        }
    }
    triangles
}

/// The same triangles with the same sides showing, in any order.
#[track_caller]
pub(crate) fn assert_same(mut found: Vec<(Color, [Vec3; 3])>, expected: Vec<(Color, [Vec3; 3])>) {
    assert_eq!(found.len(), expected.len());
    for (color, corners) in expected {
        let lines_up =
            |other: &[Vec3; 3], turn: usize| (0..3).all(|i| other[(i + turn) % 3].abs_diff_eq(corners[i], 1e-3));
        let twin = found.iter().position(|(c, other)| *c == color && (0..3).any(|turn| lines_up(other, turn)));
        found.swap_remove(twin.unwrap_or_else(|| panic!("{corners:?} is not drawn")));
    }
}

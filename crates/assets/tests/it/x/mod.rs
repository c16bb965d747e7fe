//! DirectX `.x` models.

mod animation;
mod corpus;
mod faults;
mod geometry;
mod materials;
mod round_trip;
mod skins;
mod textures;

use alula_assets::{Model, ModelError, model::Folders};
use alula_math::{Mat4, Vec3};

const HEADER: &str = "xof 0303txt 0032\n";
/// The values of a mesh: one triangle at z = 1 that faces a viewer at the origin.
const TRIANGLE: &str = "3; 0;0;1;, 0;1;1;, 1;0;1;; 1; 3;0,1,2;;";
const IDENTITY: &str = "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;";
const RED: &str = "1;0;0;1;; 0; 0;0;0;; 0;0;0;;";

fn from_bytes(bytes: &[u8]) -> Result<Model, ModelError> {
    Model::from_bytes(bytes, "test.x", &Folders::default())
}

/// Reads a file's body, in which `TRIANGLE`, `IDENTITY` and `RED` stand for those values.
fn try_read(body: &str) -> Result<Model, ModelError> {
    from_bytes(file(body).as_bytes())
}

fn file(body: &str) -> String {
    format!("{HEADER}{body}").replace("TRIANGLE", TRIANGLE).replace("IDENTITY", IDENTITY).replace("RED", RED)
}

fn read(body: &str) -> Model {
    try_read(body).unwrap()
}

fn fault(body: &str) -> String {
    try_read(body).unwrap_err().to_string()
}

fn moved(x: f32) -> String {
    format!("FrameTransformMatrix {{ 1,0,0,0, 0,1,0,0, 0,0,1,0, {x},0,0,1;; }}")
}

/// Every triangle as it is drawn with the nodes at `matrices`, wound counter-clockwise from its front.
fn drawn_at(model: &Model, matrices: &[Mat4]) -> Vec<[Vec3; 3]> {
    let (mut triangles, mut positions) = (Vec::new(), Vec::new());
    for (node, mesh) in model.placements() {
        mesh.write_posed_positions(node, matrices, &mut positions);
        let is_mirrored = mesh.skin.is_none() && matrices[node].determinant() < 0.0;
        let wound = mesh.triangles().map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
        triangles.extend(wound.map(|triangle| triangle.map(|vertex| positions[vertex as usize])));
    }
    triangles
}

fn drawn(model: &Model) -> Vec<[Vec3; 3]> {
    drawn_at(model, &model.rest_matrices())
}

fn facing([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

#[track_caller]
fn assert_warns(model: &Model, words: &str) {
    assert!(model.warnings.iter().any(|warning| warning.contains(words)), "{:?}", model.warnings);
}

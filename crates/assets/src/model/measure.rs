//! How big a model is.

use alula_math::{Aabb, Mat4, Vec3};

use super::{Mesh, Model};

/// The size of what a model draws. A mesh counts once for each node that places it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// How many triangles there are.
    pub triangles: usize,
    /// The box around them, which is empty if there are none.
    pub bounds: Aabb,
    /// Their total area.
    pub area: f64,
}

impl Model {
    /// The box around the model as it is drawn at rest. It is empty if the model has no triangles.
    pub fn bounds(&self) -> Aabb {
        self.extent(&self.rest_matrices()).bounds
    }

    /// Measures the model with its nodes at `matrices`, from [`Pose::write_matrices`](super::Pose::write_matrices) or
    /// [`Model::rest_matrices`].
    pub fn extent(&self, matrices: &[Mat4]) -> Extent {
        self.measure(|node, mesh, positions| mesh.write_posed_positions(node, matrices, positions))
    }

    /// Measures the model at rest, with skinned meshes placed by their nodes as if they had no bones.
    pub fn unskinned_extent(&self) -> Extent {
        let matrices = self.rest_matrices();
        self.measure(|node, mesh, positions| mesh.write_placed_positions(matrices[node], positions))
    }

    fn measure(&self, place: impl Fn(usize, &Mesh, &mut Vec<Vec3>)) -> Extent {
        let mut extent = Extent { triangles: 0, bounds: Aabb::EMPTY, area: 0.0 };
        let mut positions = Vec::new();
        for (node, mesh) in self.placements() {
            place(node, mesh, &mut positions);
            for triangle in mesh.triangles() {
                let [a, b, c] = triangle.map(|vertex| positions[vertex as usize].as_dvec3());
                extent.bounds = extent.bounds.including(a).including(b).including(c);
                extent.area += (b - a).cross(c - a).length() / 2.0;
                extent.triangles += 1;
            }
        }
        extent
    }
}

//! Triangles, sorted for queries.

use alula_assets::Model;
use alula_math::{Aabb, BoundsTree, DVec3, Mat4, Ray, Triangle, Vec3};

/// A surface of triangles that are solid from both sides. Entities share one through an `Arc`.
#[derive(Debug, Default)]
pub struct CollisionMesh {
    triangles: Vec<[Vec3; 3]>,
    pub(super) tree: BoundsTree,
}

impl CollisionMesh {
    /// Sorts the triangles. Hits name them by their place in this list.
    pub fn new(triangles: Vec<[Vec3; 3]>) -> Self {
        let (mut mesh, mut tree) = (Self { triangles, tree: BoundsTree::default() }, BoundsTree::default());
        tree.build(mesh.triangles.len(), &mut Vec::new(), |index| mesh.triangle(index).aabb());
        mesh.tree = tree;
        mesh
    }

    /// A model as it is drawn at rest. Its triangles are counted in the order of [`Model::placements`].
    pub fn of_model(model: &Model) -> Self {
        Self::posed(model, &model.rest_matrices())
    }

    /// A model with its nodes at `matrices`, from [`Pose::write_matrices`](alula_assets::Pose::write_matrices).
    pub fn posed(model: &Model, matrices: &[Mat4]) -> Self {
        let (mut triangles, mut positions) = (Vec::new(), Vec::new());
        for (node, mesh) in model.placements() {
            mesh.write_posed_positions(node, matrices, &mut positions);
            triangles.extend(mesh.triangles().map(|corners| corners.map(|vertex| positions[vertex as usize])));
        }
        Self::new(triangles)
    }

    /// The box around it.
    pub fn bounds(&self) -> Aabb {
        self.tree.bounds()
    }

    /// One of its triangles.
    ///
    /// # Panics
    ///
    /// If there is none with that index.
    pub fn triangle(&self, index: usize) -> Triangle {
        Triangle(self.triangles[index].map(DVec3::from))
    }

    /// The distance to the first triangle on a ray in the mesh's own space, and its index.
    pub fn cast_ray(&self, ray: Ray, mut reach: f64) -> Option<(f64, usize)> {
        let mut first = None;
        self.tree.sweep(ray, DVec3::ZERO, &mut reach, |index, reach| {
            if let Some(distance) = ray.hit_triangle(self.triangle(index)).filter(|distance| distance <= reach) {
                (*reach, first) = (distance, Some((distance, index)));
            }
        });
        first
    }
}

//! The shapes that entities can have.

use std::sync::Arc;

use alula_assets::Model;
use alula_math::{Aabb, DVec3, Ray, Sphere, Transform, Triangle};
use hecs::Entity;

use super::{
    Capsule, CollisionMesh,
    capsule::{Gap, Part},
};

/// Each face of a box, counter-clockwise from outside, as indices into [`Aabb::corners`].
const BOX_FACES: [[usize; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

/// A component that makes an entity solid to [`Collisions`](super::Collisions). Its shape is in the entity's own space.
#[derive(Clone, Debug)]
pub enum Collider {
    /// A capsule or a sphere. It stays round, and takes the largest of the entity's three scales.
    Round(Capsule),
    /// A solid box, which turns with the entity.
    Box(Aabb),
    /// A hollow surface.
    Mesh(Arc<CollisionMesh>),
}

impl Collider {
    /// A ball around the entity's origin.
    pub fn sphere(radius: f64) -> Self {
        Self::Round(Sphere::new(DVec3::ZERO, radius).into())
    }

    /// An upright capsule that stands on the entity's origin.
    pub fn capsule(height: f64, radius: f64) -> Self {
        Self::Round(Capsule::standing(DVec3::ZERO, height, radius))
    }

    /// A box of that width, height and depth around the entity's origin.
    pub fn cuboid(size: impl Into<DVec3>) -> Self {
        Self::Box(Aabb::around(DVec3::ZERO, size.into().abs() * 0.5))
    }

    /// The model's triangles at rest. Clone the result for each entity that shares the model.
    pub fn mesh(model: &Model) -> Self {
        Self::Mesh(Arc::new(CollisionMesh::of_model(model)))
    }
}

/// A collider, placed in the world.
pub(super) struct Body {
    pub entity: Entity,
    pub bounds: Aabb,
    collider: Collider,
    transform: Transform,
}

impl Body {
    /// `None` if it is scaled to nothing or is nowhere.
    pub(super) fn new(entity: Entity, collider: &Collider, transform: Transform) -> Option<Self> {
        let bounds = match collider {
            Collider::Round(capsule) => placed(capsule, &transform).aabb(),
            Collider::Box(aabb) => aabb.transformed(&transform.to_affine()),
            Collider::Mesh(mesh) => mesh.bounds().transformed(&transform.to_affine()),
        };
        let is_real = transform.is_finite() && transform.scale.recip().is_finite() && bounds.center().is_finite();
        is_real.then(|| Self { entity, bounds, collider: collider.clone(), transform })
    }

    /// Visits the parts that a box of `half_size` may touch as its centre follows a ray, with a mesh's triangle index.
    pub(super) fn parts(
        &self,
        ray: Ray,
        half_size: DVec3,
        reach: &mut f64,
        mut visit: impl FnMut(Part, Option<usize>, &mut f64),
    ) {
        match &self.collider {
            Collider::Round(capsule) => visit(Part::Round(placed(capsule, &self.transform)), None, reach),
            Collider::Box(aabb) => {
                for [a, b, c, d] in self.faces(aabb) {
                    visit(Part::Flat(Triangle([a, b, c])), None, reach);
                    visit(Part::Flat(Triangle([a, c, d])), None, reach);
                }
            }
            Collider::Mesh(mesh) => {
                let to_world = self.transform.to_affine();
                let half_size = to_world.matrix3.inverse().abs() * half_size;
                mesh.tree.sweep(ray.to_local(&self.transform), half_size, reach, |index, reach| {
                    let triangle = Triangle(mesh.triangle(index).0.map(|corner| to_world.transform_point3(corner)));
                    visit(Part::Flat(triangle), Some(index), reach);
                });
            }
        }
    }

    /// The shortest way out for a capsule whose core is inside a box, where the box's triangles alone would trap it.
    pub(super) fn way_out(&self, capsule: &Capsule) -> Option<Gap> {
        let Collider::Box(aabb) = &self.collider else { return None };
        let [from, to] = capsule.ends;
        let core = Ray { origin: from, direction: to - from };
        let entered = core.to_local(&self.transform).hit_aabb(*aabb).filter(|&share| share <= 1.0)?;
        let exits = self.faces(aabb).map(|[a, b, c, _]| {
            let normal = Triangle([a, b, c]).normal();
            let width = normal.dot(from - a).min(normal.dot(to - a)) - capsule.radius;
            Gap { width, point: core.at(entered) - normal * normal.dot(core.at(entered) - a), normal }
        });
        exits.filter(|exit| exit.normal != DVec3::ZERO).max_by(|a, b| a.width.total_cmp(&b.width))
    }

    fn faces(&self, aabb: &Aabb) -> impl Iterator<Item = [DVec3; 4]> {
        let to_world = self.transform.to_affine();
        let corners = aabb.corners().map(|corner| to_world.transform_point3(corner));
        let mirrors = self.transform.scale.element_product() < 0.0;
        let wind = move |[a, b, c, d]: [usize; 4]| if mirrors { [d, c, b, a] } else { [a, b, c, d] };
        BOX_FACES.into_iter().map(move |face| wind(face).map(|corner| corners[corner]))
    }
}

fn placed(capsule: &Capsule, transform: &Transform) -> Capsule {
    let [a, b] = capsule.ends.map(|end| Sphere::new(end, capsule.radius).transformed(transform));
    Capsule { ends: [a.center, b.center], radius: a.radius }
}

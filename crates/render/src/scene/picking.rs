//! From a ray to the object and triangle that it meets.

use alula_assets::model::Cull;
use alula_math::{DVec3, Ray, Sphere, Triangle};

use super::{Batch, Scene};
use crate::{ObjectId, Renderer};

/// Where a ray met an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The object.
    pub object: ObjectId,
    /// How far along the ray.
    pub distance: f64,
    /// Where, in the world.
    pub point: DVec3,
    /// The triangle's normal in the world, on the side that was met.
    pub normal: DVec3,
    /// Index into its model's `nodes`.
    pub node: usize,
    /// Index into its model's `meshes`.
    pub mesh: usize,
    /// The triangle, whose corners are that mesh's indices from three times this.
    pub triangle: usize,
}

impl Renderer {
    /// The nearest triangle that `ray` meets, in full detail and as posed. Hidden objects and culled faces let it by.
    ///
    /// [`Camera::ray`](alula_math::Camera::ray) gives the ray under the cursor.
    pub fn pick(&self, ray: Ray) -> Option<Hit> {
        self.pick_among(ray, |_| true)
    }

    /// Like [`pick`](Self::pick), but the ray also goes through objects that fail a test.
    pub fn pick_among(&self, ray: Ray, keep: impl Fn(ObjectId) -> bool) -> Option<Hit> {
        let objects = &self.scene.objects;
        let mut candidates = Vec::new();
        for batch in objects.batches() {
            for &slot in &batch.members {
                let bounds =
                    Sphere::new(batch.center, batch.radius.into()).transformed(&objects.record(slot).transform());
                candidates.extend(ray.hit_sphere(bounds).map(|distance| (distance, batch, slot)));
            }
        }
        candidates.retain(|&(.., slot)| keep(objects.id(slot)));
        candidates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let mut nearest: Option<Hit> = None;
        for (distance, batch, slot) in candidates {
            if nearest.is_some_and(|hit| hit.distance < distance) {
                break;
            }
            nearest = nearest
                .into_iter()
                .chain(self.scene.hit(ray, batch, slot))
                .min_by(|a, b| a.distance.total_cmp(&b.distance));
        }
        nearest
    }
}

impl Scene {
    fn hit(&self, ray: Ray, batch: &Batch, slot: u32) -> Option<Hit> {
        let model = self.models.get(batch.model)?;
        let (shape, to_world) = (&model.geometry.shape, self.objects.record(slot).transform().to_affine());
        let positions = shape.positions(&self.objects.pose_of(slot));
        let corner = |index: u32| to_world.transform_point3(positions[shape.indices[index as usize] as usize].into());

        let hits = shape.parts.iter().enumerate().flat_map(|(index, part)| {
            let material = &model.surface(index).material;
            part.indices.clone().step_by(3).filter_map(move |first| {
                let triangle = Triangle([first, first + 1, first + 2].map(corner));
                let distance = ray.hit_triangle(triangle)?;
                let counter_clockwise = triangle.normal().dot(ray.direction) < 0.0;
                let front = counter_clockwise == (material.clockwise == batch.style.mirrored);
                let normal = if counter_clockwise { triangle.normal() } else { -triangle.normal() };
                (material.cull != if front { Cull::Front } else { Cull::Back }).then_some((distance, normal, first))
            })
        });
        let (distance, normal, first) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let source = shape.sources.iter().find(|source| source.indices.contains(&first))?;
        let triangle = source.first_triangle + (first - source.indices.start) as usize / 3;
        let (object, point) = (self.objects.id(slot), ray.at(distance));
        Some(Hit { object, distance, point, normal, node: source.node, mesh: source.mesh, triangle })
    }
}

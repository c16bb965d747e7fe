//! What is drawn on a ray, and handing that to a step.

use alula_ecs::{Entity, World};
use alula_math::{DVec3, Ray, dvec3};
use alula_render::Hit;

use super::Context;

/// The drawn triangle that a ray met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picked {
    /// Whose it is.
    pub entity: Entity,
    /// How far along the ray, in metres.
    pub distance: f64,
    /// Where, in the world.
    pub point: DVec3,
    /// Out of the side that was met.
    pub normal: DVec3,
    /// Index into the model's `nodes`.
    pub node: usize,
    /// Index into the model's `meshes`.
    pub mesh: usize,
    /// Index among that mesh's triangles.
    pub triangle: usize,
}

impl Context {
    /// The nearest drawn triangle on a ray such as [`cursor_ray`](Self::cursor_ray), as posed. The ground blocks it.
    ///
    /// It needs no colliders, but it sees the picture, which lies between two steps. So call it in a frame, and hand
    /// the step the point with `input.set_vector` or the entity with [`set_entity`](Self::set_entity).
    pub fn pick(&mut self, ray: Ray) -> Option<Picked> {
        self.pick_among(ray, |_, _| true)
    }

    /// Like [`pick`](Self::pick), but the ray goes through entities that fail a test. It tries every triangle of a
    /// model that it comes near, so leave out large ones if you pick in every frame.
    pub fn pick_among(&mut self, ray: Ray, keep: impl Fn(&World, Entity) -> bool) -> Option<Picked> {
        self.scene.update(&mut self.world, &mut self.renderer).map_err(|error| self.fail(error)).ok()?;
        let keep = |object| self.scene.entity(object).is_some_and(|entity| keep(&self.world, entity));
        let Hit { object, distance, point, normal, node, mesh, triangle } = self.renderer.pick_among(ray, keep)?;
        let entity = self.scene.entity(object)?;
        let is_blocked = self.landscape().is_some_and(|land| land.terrain().cast_ray(ray, distance).is_some());
        (!is_blocked).then_some(Picked { entity, distance, point, normal, node, mesh, triangle })
    }

    /// Hands later steps an entity that `start` or a step made, as an action, so that replays hold it.
    pub fn set_entity(&mut self, action: &str, entity: Option<Entity>) {
        let bits = entity.map_or(0, |entity| entity.to_bits().get());
        self.input.set_vector(action, dvec3((bits as u32).into(), ((bits >> 32) as u32).into(), 0.0));
    }

    /// What [`set_entity`](Self::set_entity) last gave the action, if it is still alive.
    pub fn entity(&self, action: &str) -> Option<Entity> {
        let halves = self.input.vector(action);
        Entity::from_bits(halves.x as u64 | (halves.y as u64) << 32).filter(|&entity| self.world.contains(entity))
    }
}

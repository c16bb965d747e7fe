//! The broad phase, and the three queries.

use alula_math::{Aabb, BoundsTree, DVec3, Ray, Sphere, Transform};
use alula_terrain::{GroundHit, Terrain};
use hecs::Entity;

use super::{Capsule, Collider, collider::Body, ground};
use crate::{Still, World, hierarchy::Link};

/// How many updates the movers' tree is refitted for before it is built again.
const REFITS: u32 = 60;

/// The first thing in the way of a ray or a sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// What was hit; `None` for the terrain.
    pub entity: Option<Entity>,
    /// Which triangle, for a mesh.
    pub triangle: Option<usize>,
    /// How far the ray or the shape got, in metres.
    pub distance: f64,
    /// Where it touched.
    pub point: DVec3,
    /// Out of the surface there.
    pub normal: DVec3,
}

impl From<GroundHit> for Hit {
    fn from(GroundHit { distance, point, normal }: GroundHit) -> Self {
        Self { entity: None, triangle: None, distance, point, normal }
    }
}

/// The deepest part of an overlap with one thing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// What is overlapped; `None` for the terrain.
    pub entity: Option<Entity>,
    /// How far the shape must move along `normal` to be clear of this point.
    pub depth: f64,
    /// On the thing's surface.
    pub point: DVec3,
    /// Out of the surface there.
    pub normal: DVec3,
}

/// Every [`Collider`] as it stood at the last [`update`](Self::update), and the terrain.
///
/// It is a copy, so it can be asked while a query changes the world. The `alula` crate updates it before each step.
#[derive(Default)]
pub struct Collisions {
    /// The ground, if there is any.
    pub terrain: Option<Terrain>,
    still: Group,
    moving: Group,
    still_revision: u64,
    refits: u32,
    scratch: Vec<(DVec3, u32)>,
}

#[derive(Default)]
struct Group {
    bodies: Vec<Body>,
    tree: BoundsTree,
}

impl Collisions {
    /// Catches up with the world. [`Still`] colliders that have no parent cost nothing until one of them changes.
    pub fn update(&mut self, world: &World) {
        if std::mem::replace(&mut self.still_revision, world.still_collider_revision) != world.still_collider_revision {
            let Group { bodies, tree } = &mut self.still;
            let mut stills = world.query::<(Entity, &Collider, &Still)>().without::<&Link>();
            bodies.clear();
            bodies.extend(stills.iter().filter_map(|(entity, collider, still)| Body::new(entity, collider, **still)));
            tree.build(bodies.len(), &mut self.scratch, |index| bodies[index].bounds);
        }

        let Group { bodies, tree } = &mut self.moving;
        let count_before = bodies.len();
        bodies.clear();
        for (entity, collider, transform) in world.query::<(Entity, &Collider, &Transform)>().without::<&Link>().iter()
        {
            bodies.extend(Body::new(entity, collider, *transform));
        }
        for (entity, collider) in world.query::<(Entity, &Collider)>().with::<&Link>().iter() {
            bodies.extend(world.global_transform(entity).and_then(|transform| Body::new(entity, collider, transform)));
        }
        if bodies.len() == count_before && self.refits < REFITS {
            tree.refit(|index| bodies[index].bounds);
            self.refits += 1;
        } else {
            tree.build(bodies.len(), &mut self.scratch, |index| bodies[index].bounds);
            self.refits = 0;
        }
    }

    /// The same queries, against the terrain and only those entities that pass a test.
    pub fn only<F: Fn(Entity) -> bool>(&self, keep: F) -> Filtered<'_, F> {
        Filtered { all: self, keep }
    }

    /// The same queries, against all but one entity: usually the one that asks.
    pub fn except(&self, entity: Entity) -> Filtered<'_, impl Fn(Entity) -> bool> {
        self.only(move |other| other != entity)
    }

    /// The first thing on a ray, within `reach` metres. From inside a sphere, capsule or box, that is at distance 0.
    pub fn cast_ray(&self, ray: Ray, reach: f64) -> Option<Hit> {
        self.only(|_| true).cast_ray(ray, reach)
    }

    /// The first thing that a sphere or capsule runs into as it moves by `motion`, however fast. It is free to leave or
    /// to slide along what it already touches.
    pub fn sweep(&self, shape: impl Into<Capsule>, motion: impl Into<DVec3>) -> Option<Hit> {
        self.only(|_| true).sweep(shape, motion)
    }

    /// Each thing that a sphere or capsule overlaps.
    pub fn overlaps(&self, shape: impl Into<Capsule>) -> Vec<Contact> {
        self.only(|_| true).overlaps(shape)
    }
}

/// Some of the [`Collisions`].
pub struct Filtered<'a, F> {
    all: &'a Collisions,
    keep: F,
}

impl<F: Fn(Entity) -> bool> Filtered<'_, F> {
    /// See [`Collisions::cast_ray`].
    pub fn cast_ray(&self, ray: Ray, reach: f64) -> Option<Hit> {
        let mut first = self.all.terrain.as_ref().and_then(|terrain| terrain.cast_ray(ray, reach)).map(Hit::from);
        self.bodies(ray, DVec3::ZERO, first.map_or(reach, |hit| hit.distance), |body, reach| {
            let hit = |distance, normal, triangle| {
                Some(Hit { entity: Some(body.entity), triangle, distance, point: ray.at(distance), normal })
            };
            if let Some(exit) = body.way_out(&Sphere::new(ray.origin, 0.0).into()) {
                return (*reach, first) = (0.0, hit(0.0, exit.normal, None));
            }
            body.parts(ray, DVec3::ZERO, reach, |part, triangle, reach| {
                if let Some((distance, normal)) = part.cast(ray).filter(|(distance, _)| distance <= reach) {
                    (*reach, first) = (distance, hit(distance, normal, triangle));
                }
            });
        });
        first
    }

    /// See [`Collisions::sweep`].
    pub fn sweep(&self, shape: impl Into<Capsule>, motion: impl Into<DVec3>) -> Option<Hit> {
        let (capsule, motion) = (shape.into(), motion.into());
        let (direction, reach, bounds) = (motion.try_normalize()?, motion.length(), capsule.aabb());
        let (ray, half_size) = (Ray { origin: bounds.center(), direction }, bounds.size() * 0.5);
        let mut first =
            self.all.terrain.as_ref().and_then(|terrain| ground::sweep(terrain, &capsule, direction, reach));
        self.bodies(ray, half_size, first.map_or(reach, |hit| hit.distance), |body, reach| {
            body.parts(ray, half_size, reach, |part, triangle, reach| {
                if let Some((distance, gap)) = capsule.sweep(direction, *reach, part) {
                    let entity = Some(body.entity);
                    first = Some(Hit { entity, triangle, distance, point: gap.point, normal: gap.normal });
                    *reach = distance;
                }
            });
        });
        first
    }

    /// See [`Collisions::overlaps`].
    pub fn overlaps(&self, shape: impl Into<Capsule>) -> Vec<Contact> {
        let capsule = shape.into();
        let bounds = capsule.aabb();
        let (spot, half_size) = (Ray { origin: bounds.center(), direction: DVec3::ZERO }, bounds.size() * 0.5);
        let mut contacts =
            Vec::from_iter(self.all.terrain.as_ref().and_then(|terrain| ground::overlap(terrain, &capsule)));
        self.bodies(spot, half_size, 0.0, |body, reach| {
            let mut deepest = body.way_out(&capsule);
            if deepest.is_none() {
                body.parts(spot, half_size, reach, |part, _, _| {
                    let gap = capsule.gap(part);
                    if gap.width < deepest.as_ref().map_or(0.0, |deepest| deepest.width) {
                        deepest = Some(gap);
                    }
                });
            }
            let entity = Some(body.entity);
            contacts.extend(deepest.map(|gap| Contact {
                entity,
                depth: -gap.width,
                point: gap.point,
                normal: gap.normal,
            }));
        });
        contacts
    }

    fn bodies(&self, ray: Ray, half_size: DVec3, mut reach: f64, mut visit: impl FnMut(&Body, &mut f64)) {
        for Group { bodies, tree } in [&self.all.still, &self.all.moving] {
            tree.sweep(ray, half_size, &mut reach, |index, reach| {
                let body = &bodies[index];
                let grown = Aabb::around(body.bounds.center(), body.bounds.size() * 0.5 + half_size + 1e-7);
                if ray.hit_aabb(grown).is_some_and(|distance| distance <= *reach) && (self.keep)(body.entity) {
                    visit(body, reach);
                }
            });
        }
    }
}

//! What stops an aircraft or a bullet.

use alula::{
    ecs::CollisionMesh,
    formats::Model,
    math::{DVec3, Ray},
    terrain::{Prop, PropKind},
};

use super::Map;

/// The nodes of the structures' model that are solid, and what a crash into each is called.
const SOLID_NODES: [(&str, &str); 5] = [
    ("bridge", "Hit the bridge"),
    ("village", "Hit a house"),
    ("hangar", "Hit a hangar"),
    ("tower", "Hit the control tower"),
    ("lighthouse", "Hit the lighthouse"),
];

/// Something in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The ground.
    Ground,
    /// The sea or a lake.
    Water,
    /// Something that stands on the ground, and what a crash into it is called.
    Standing(&'static str),
}

impl Obstacle {
    /// What a crash into it is called.
    pub fn cause(self) -> String {
        match self {
            Self::Ground => alula_flight::Impact::Ground.to_string(),
            Self::Water => alula_flight::Impact::Water.to_string(),
            Self::Standing(cause) => cause.to_owned(),
        }
    }
}

/// Where a path ends.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The last point of the path.
    pub point: DVec3,
    /// What ended it.
    pub obstacle: Obstacle,
}

pub(super) struct Solid {
    mesh: CollisionMesh,
    cause: &'static str,
}

/// The solid parts of a model that stands in the world's own space.
pub(super) fn of_model(model: &Model) -> Vec<Solid> {
    let (matrices, mut positions) = (model.rest_matrices(), Vec::new());
    let solid = |(node, mesh): (usize, &alula::formats::Mesh)| {
        let (_, cause) = SOLID_NODES.iter().find(|(name, _)| model.nodes[node].name.starts_with(name))?;
        mesh.write_posed_positions(node, &matrices, &mut positions);
        let triangles = mesh.triangles().map(|corners| corners.map(|vertex| positions[vertex as usize]));
        Some(Solid { mesh: CollisionMesh::new(triangles.collect()), cause })
    };
    model.placements().filter_map(solid).collect()
}

impl Map {
    /// The first thing on a straight path. Trees and buildings count within `reach` metres to either side.
    pub fn sweep(&self, from: DVec3, to: DVec3, reach: f64) -> Option<Hit> {
        let ray = Ray { origin: from, direction: (to - from).try_normalize()? };
        let (length, terrain) = (from.distance(to), self.landscape.terrain());
        let ground = terrain.cast_ray(ray, length).map(|hit| (hit.distance, Obstacle::Ground));
        let end = ground.map_or(to, |(distance, _)| ray.at(distance));
        let level = self.landscape.water_level(end.x, end.z).filter(|level| end.y < *level);
        let water = level.map(|level| (((level - from.y) / ray.direction.y).max(0.0).min(length), Obstacle::Water));

        let among_trees = to.y < terrain.height(to.x, to.z) + Prop::TALLEST + length + reach;
        let prop =
            among_trees.then(|| self.landscape.sweep_props(from, to, reach)).flatten().map(|(distance, prop)| {
                (distance, Obstacle::Standing(if prop.kind == PropKind::Rock { "Hit a rock" } else { "Hit a tree" }))
            });
        let aside = ray.direction.cross(DVec3::Y).normalize_or_zero() * reach;
        let lanes = if reach > 0.0 { &[0.0, -1.0, 1.0][..] } else { &[0.0] };
        let buildings =
            self.solids.iter().filter(|solid| solid.mesh.bounds().distance(from) <= length + reach).flat_map(|solid| {
                let touch = move |lane: &f64| solid.mesh.cast_ray(Ray { origin: from + aside * *lane, ..ray }, length);
                lanes.iter().filter_map(touch).map(|(distance, _)| (distance, Obstacle::Standing(solid.cause)))
            });
        let (distance, obstacle) =
            [water, ground, prop].into_iter().flatten().chain(buildings).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Hit { point: ray.at(distance), obstacle })
    }
}

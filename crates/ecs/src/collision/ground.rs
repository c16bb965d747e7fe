//! Capsules against terrain, as a row of spheres.

use alula_math::DVec3;
use alula_terrain::Terrain;

use super::{Capsule, Contact, Hit};

/// Half a radius apart, which leaves grooves of 3 % of the radius between them.
fn centers(capsule: &Capsule) -> impl Iterator<Item = DVec3> {
    let [from, to] = capsule.ends;
    let gaps = ((2.0 * from.distance(to) / capsule.radius).ceil() as u32).min(64);
    (0..=gaps).map(move |index| from.lerp(to, f64::from(index) / f64::from(gaps.max(1))))
}

pub(super) fn sweep(terrain: &Terrain, capsule: &Capsule, direction: DVec3, reach: f64) -> Option<Hit> {
    let hits = centers(capsule).filter_map(|from| {
        let sweep = |radius| terrain.sweep_sphere(from, from + direction * reach, radius);
        let hit = sweep(capsule.radius)?;
        let is_leaving = hit.distance == 0.0 && hit.normal.dot(direction) > -1e-9;
        // A sphere that leaves the ground may still meet it farther on.
        if is_leaving { sweep(from.distance(hit.point) * 0.999).filter(|hit| hit.distance > 0.0) } else { Some(hit) }
    });
    hits.min_by(|a, b| a.distance.total_cmp(&b.distance)).map(Hit::from)
}

pub(super) fn overlap(terrain: &Terrain, capsule: &Capsule) -> Option<Contact> {
    let contacts = centers(capsule).filter_map(|center| {
        let hit = terrain.sweep_sphere(center, center, capsule.radius)?;
        let depth = capsule.radius - hit.normal.dot(center - hit.point);
        Some(Contact { entity: None, depth, point: hit.point, normal: hit.normal })
    });
    contacts.max_by(|a, b| a.depth.total_cmp(&b.depth))
}

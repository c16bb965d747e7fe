//! What glows, drawn anew in each frame: tracers, flames and lamps.

use alula::{prelude::*, render::Effects};

use super::rig::Rig;
use crate::{content::Side, map::Map, sim::Sortie};

/// Draws them for a frame that is `behind` seconds before the latest step.
pub(super) fn tracers_and_flames<'a>(
    effects: &mut Effects,
    sortie: &Sortie,
    rigs: impl Iterator<Item = &'a Rig>,
    behind: f64,
) {
    for bullet in &sortie.ordnance.bullets {
        // A tracer's streak is its motion as the gunner sees it.
        let gunner = &sortie.planes[bullet.owner];
        let head = bullet.position - bullet.velocity * behind;
        let streak = (bullet.velocity - gunner.velocity()) * (bullet.age - behind).clamp(0.0, 0.016);
        let glow =
            if gunner.side == Side::Friend { Color::linear(6.0, 2.2, 0.2) } else { Color::linear(6.0, 0.4, 0.1) };
        effects.beam(head - streak, head, 0.12 + 0.6 * bullet.age as f32, glow);
    }
    for missile in &sortie.ordnance.missiles {
        let nozzle = missile.position - missile.velocity * behind - missile.velocity.normalize_or_zero() * 1.6;
        effects.beam(nozzle, nozzle - missile.velocity.normalize_or_zero() * 3.0, 0.7, Color::linear(14.0, 7.0, 2.5));
    }
    for flare in &sortie.ordnance.flares {
        let at = flare.position - flare.velocity * behind;
        effects.beam(at, at, 2.2, Color::linear(30.0, 18.0, 8.0));
    }
    for (plane, rig) in sortie.planes.iter().zip(rigs).filter(|(plane, _)| plane.is_flying()) {
        let reheat = (plane.aircraft.readings().power - 0.7) / 0.3;
        if let Some(exhaust) = rig.exhaust.filter(|_| reheat > 0.0) {
            let nozzle = plane.transform().transform_point(exhaust) - plane.velocity() * behind;
            let length = reheat * (3.2 + 0.4 * (sortie.seconds * 90.0).sin());
            // Overlapping beams make a flame that tapers, with a string of bright knots in it.
            let along = |share: f32| nozzle - plane.aircraft.body.forward() * length * f64::from(share);
            for share in [0.12, 0.3, 0.5, 0.73, 1.0] {
                let glow = Color::linear(0.9, 0.34, 0.14).lerp(Color::linear(0.25, 0.16, 0.4), share);
                effects.beam(nozzle, along(share), 0.95 - 0.65 * share, glow.scaled(reheat as f32));
                let knot = Color::linear(3.0, 2.0, 1.2).scaled(reheat as f32 * (1.0 - share));
                effects.beam(along(share - 0.03), along(share + 0.03), 0.36 - 0.2 * share, knot);
            }
        }
    }
}

/// Outlines the runways near `eye` with lamps that can be seen from afar.
pub(super) fn runway_lamps(effects: &mut Effects, map: &Map, eye: DVec3) {
    for runway in map.runways.iter().filter(|runway| runway.ends[0].distance(eye) < 9_000.0) {
        let (gaps, edge) =
            ((runway.length() / 50.0).floor(), runway.direction().cross(DVec3::Y) * (0.5 * runway.width + 1.5));
        for (gap, side) in (0..=gaps as u32).flat_map(|gap| [(gap, -1.0), (gap, 1.0)]) {
            let at = runway.point(runway.length() * f64::from(gap) / gaps) + edge * side + DVec3::Y * 0.6;
            let glow = if gap == 0 { Color::linear(0.3, 5.0, 1.0) } else { Color::linear(4.0, 3.0, 1.4) };
            effects.beam(at, at, 0.6 + 0.003 * at.distance(eye) as f32, glow);
        }
    }
}

/// Lights each aircraft's wing tips: red on the left, and green on the right.
pub(super) fn wing_lamps<'a>(
    effects: &mut Effects,
    sortie: &Sortie,
    drawn: impl Iterator<Item = (&'a Rig, &'a Transform)>,
    eye: DVec3,
) {
    for (_, (rig, place)) in sortie.planes.iter().zip(drawn).filter(|(plane, _)| plane.is_flying()) {
        for (tip, glow) in rig.wing_tips.iter().zip([Color::linear(4.0, 0.1, 0.05), Color::linear(0.1, 3.0, 0.5)]) {
            let at = place.transform_point(*tip);
            effects.beam(at, at, 0.3 + 0.003 * at.distance(eye) as f32, glow);
        }
    }
}

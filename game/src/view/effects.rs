//! Smoke, fire, vapour and spray.

use alula::{prelude::*, render::Effects};

use super::rig::Rig;
use crate::{
    map::{Map, Obstacle},
    sim::{Event, Mark, Plane, Progress, Sortie},
};

const SOOT: Color = Color::linear(0.025, 0.024, 0.023).with_alpha(0.75);
const TYRE_SMOKE: Particles =
    Particles { color: Color::linear(0.8, 0.8, 0.8).with_alpha(0.35), life: 1.6, ..Particles::DUST.scaled(0.6) };
const MUZZLE_FLASH: Particles = Particles {
    life: 0.05,
    size: [0.7, 1.3],
    glow: Color::linear(9.0, 4.5, 1.0),
    speed: 0.0,
    drag: 0.01,
    stretch: 0.0,
    ..Particles::SPARKS
};
const WRECKAGE: Particles = Particles { life: 4.0, size: [1.0; 2], spread: 3.0, ..Particles::DEBRIS };

/// Shows what happened in a step, and what goes on happening.
pub(super) fn step<'a>(effects: &mut Effects, sortie: &Sortie, rigs: impl Iterator<Item = &'a Rig>) {
    effects.wind = sortie.wind.steady.as_vec3();
    for event in &sortie.events {
        match *event {
            Event::Hit { at, victim, .. } => {
                let from = Emitter::at(at).moving(sortie.locate(victim).1.as_vec3());
                effects.burst(&Particles::SPARKS, from, 8);
                effects.burst(&Particles::DEBRIS.scaled(0.5), from, 2);
            }
            Event::Shot(index) => {
                let plane = &sortie.planes[index];
                let muzzle = plane.transform().transform_point(plane.muzzle() - DVec3::Z * 0.4);
                effects.burst(&MUZZLE_FLASH, Emitter::at(muzzle).moving(plane.velocity().as_vec3()), 1);
            }
            Event::Destroyed(Mark::Plane(index)) if !is_over_water(&sortie.map, &sortie.planes[index]) => {
                // The pieces carry on. Those of a crash glance off the ground.
                let (plane, velocity) = (&sortie.planes[index], sortie.planes[index].velocity().as_vec3());
                let onward = if plane.wreck.is_some() { (0.5 * velocity).with_y(8.0) } else { velocity };
                effects.burst(&WRECKAGE, Emitter::at(plane.position()).moving(onward), 20);
                for share in [0.4, 0.8, 1.2] {
                    let from = Emitter::at(plane.position()).moving(share * onward);
                    effects.burst(&Particles { drag: 2.0, ..Particles::FIREBALL }, from, 9);
                }
            }
            Event::Splash(at, Obstacle::Water) => effects.burst(&Particles::SPRAY, at, 5),
            Event::Splash(at, _) => effects.burst(&Particles::DUST, at, 3),
            Event::Explosion(at, radius) => effects.explosion(at, radius),
            Event::Ditching(at) => effects.burst(&Particles::SPRAY.scaled(3.0), at, 120),
            Event::Touchdown(index, sink_rate) => {
                let plane = &sortie.planes[index];
                for (wheel, _) in tyres(plane) {
                    let from = Emitter::at(wheel).moving(0.3 * plane.velocity().as_vec3());
                    effects.burst(&TYRE_SMOKE, from, 4 + (3.0 * sink_rate) as u32);
                }
            }
            _ => {}
        }
    }
    for (index, (plane, rig)) in sortie.planes.iter().zip(rigs).enumerate() {
        if plane.wreck.is_none() {
            let leader = index == 1 && matches!(sortie.progress, Progress::Follow { .. });
            in_flight(effects, sortie, index, rig, leader);
        } else {
            burn(effects, &sortie.map, plane.position());
        }
    }
    for target in sortie.targets.iter().filter(|target| target.health <= 0.0) {
        burn(effects, &sortie.map, target.position);
    }
    for missile in &sortie.ordnance.missiles {
        effects.trail(("missile", missile.serial), &Trail::SMOKE, missile.position, 1.0);
    }
    for flare in &sortie.ordnance.flares {
        effects.emit(&TYRE_SMOKE.scaled(2.0), Emitter::at(flare.position), 30.0);
    }
}

fn in_flight(effects: &mut Effects, sortie: &Sortie, index: usize, rig: &Rig, leader: bool) {
    let plane = &sortie.planes[index];
    let (place, readings) = (plane.transform(), plane.aircraft.readings());
    let vapour = (readings.g.abs() / plane.aircraft.airframe().limits.max_g - 0.38) * 3.0;
    if vapour > 0.0 {
        for (side, tip) in rig.wing_tips.iter().enumerate() {
            effects.trail(("tip", index, side), &Trail::VAPOR, place.transform_point(*tip), vapour.min(1.0) as f32);
        }
    }
    let tail = place.transform_point(Vec3::Z * 4.0);
    if leader {
        effects.trail(("display", index), &Trail { width: [0.3, 3.0], life: 4.0, ..Trail::SMOKE }, tail, 0.45);
    }
    if plane.health < 0.7 {
        let harm = 1.0 - plane.health as f32;
        let color = Color::linear(0.5, 0.5, 0.5).with_alpha(0.5).lerp(SOOT, harm);
        effects.trail(("damage", index), &Trail { color, ..Trail::SMOKE }, tail, harm);
    }
    let moving = Emitter::at(plane.position()).moving(plane.velocity().as_vec3());
    if plane.health <= 0.0 {
        effects.emit(&Particles { life: 0.35, ..Particles::FIRE.scaled(1.6) }, moving, 120.0);
    }
    if is_over_water(&sortie.map, plane) {
        let below = plane.position() - DVec3::Y * readings.clearance;
        let wake = Emitter::at(below).moving(0.35 * plane.velocity().as_vec3());
        effects.emit(&Particles::SPRAY, wake, 18.0 * (9.0 - readings.clearance) as f32);
    }
    for (wheel, _) in tyres(plane).filter(|(_, skid)| *skid > 2.5) {
        effects.emit(&TYRE_SMOKE, wheel, 25.0);
    }
}

/// Whether an aircraft is low enough over water to raise spray.
fn is_over_water(map: &Map, plane: &Plane) -> bool {
    plane.aircraft.readings().clearance < 9.0
        && map.landscape.water_level(plane.position().x, plane.position().z).is_some()
}

/// Lights a fire under a wreck that came down on land or in the trees.
fn burn(effects: &mut Effects, map: &Map, wreck: DVec3) {
    let at = wreck.with_y(map.surface_height(wreck));
    if wreck.y > at.y + 35.0 || map.landscape.water_level(at.x, at.z).is_some() {
        return;
    }
    // What hangs in a tree burns up there, where it can be seen.
    let at = at.with_y(at.y.max(wreck.y - 2.0));
    effects.emit(&Particles::FIRE.scaled(3.2), at, 40.0);
    effects.emit(&Particles { color: SOOT, life: 9.0, ..Particles::SMOKE.scaled(3.6) }, at + DVec3::Y * 5.0, 6.0);
}

/// Where each wheel that touches the ground is, and how fast it skids.
fn tyres(plane: &Plane) -> impl Iterator<Item = (DVec3, f64)> {
    let (aircraft, body) = (&plane.aircraft, &plane.aircraft.body);
    let wheels =
        aircraft.airframe().gear.wheels.iter().zip(aircraft.wheels()).filter(|(_, state)| state.compression > 0.0);
    wheels.map(|(wheel, state)| (body.position + body.to_world(wheel.at.into()), state.skid))
}

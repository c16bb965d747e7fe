//! The entities that stand for a sortie's aircraft, gates, targets and missiles.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

use alula::{formats::Material, prelude::*};

use super::rig::Rig;
use crate::{
    content::{Side, TargetKind, built_in_model},
    flight::{Flight, track_name},
    sim::{Plane, Progress, Sortie},
};

/// How many gates are shown at once.
const GATES_AHEAD: usize = 3;
const MISSILE: &str = "missile.x";

/// Marks what leaves with its sortie.
struct OfSortie;

/// Whom a costume is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wearer {
    Friend,
    Rival,
    Ghost,
}

/// An aircraft's model in one wearer's colours.
struct Costume {
    /// The model that it was made from, which tells when it is stale.
    source: Arc<Model>,
    model: ModelId,
    rig: Rig,
}

#[derive(Default)]
pub(super) struct Cast {
    costumes: BTreeMap<(String, Wearer), Arc<Costume>>,
    /// By file. Each is loaded when a sortie first needs it.
    props: BTreeMap<&'static str, ModelId>,
    planes: Vec<(Entity, Arc<Costume>)>,
    ghost: Option<Entity>,
    gates: Vec<Entity>,
    targets: Vec<Entity>,
    missiles: BTreeMap<u32, Entity>,
}

impl Cast {
    pub(super) fn begin(&mut self, cx: &mut Context, flight: &Flight) -> Result<()> {
        let sortie = &flight.sortie;
        cx.world.despawn_all::<OfSortie>();
        self.missiles.clear();
        self.planes.clear();
        for (index, plane) in sortie.planes.iter().enumerate() {
            let costume =
                self.costume(cx, plane, if plane.side == Side::Enemy { Wearer::Rival } else { Wearer::Friend })?;
            let (pose, track) = (costume.rig.rest.clone(), Tracked(track_name(index)));
            let entity = cx.world.spawn((OfSortie, plane.transform(), costume.model, pose, track));
            self.planes.push((entity, costume));
        }
        self.ghost = None;
        if flight.ghost.is_some() {
            let (player, costume) = (sortie.own_plane(), self.costume(cx, sortie.own_plane(), Wearer::Ghost)?);
            let mut pose = costume.rig.rest.clone();
            costume.rig.pose(&mut pose, &player.aircraft, 0.0, true);
            let looks = (OfSortie, player.transform(), costume.model, pose, Tint(Color::CLEAR), NoShadow, Hidden);
            self.ghost = Some(cx.world.spawn(looks));
        }
        let gates = if let Progress::Gates { gates, .. } = &sortie.progress { &gates[..] } else { &[] };
        self.gates.clear();
        for gate in gates {
            let place = Transform::from_translation(gate.centre).looking_to(gate.direction.as_vec3(), Vec3::Y);
            let (place, ring) = (place.with_uniform_scale(gate.radius as f32), self.prop(cx, "gate.x")?);
            self.gates.push(cx.world.spawn((OfSortie, place, ring, Tint(Color::CLEAR), NoShadow, Hidden)));
        }
        self.targets.clear();
        for target in &sortie.targets {
            let model = self.prop(cx, if target.kind == TargetKind::Balloon { "balloon.x" } else { "truck.x" })?;
            let place = Transform::from_translation(target.position)
                .with_rotation(Quat::from_rotation_y(-target.heading as f32));
            self.targets.push(cx.world.spawn((OfSortie, Still::at(place), model)));
        }
        if sortie.planes.iter().any(|plane| plane.missiles > 0) {
            self.prop(cx, MISSILE)?;
        }
        Ok(())
    }

    fn prop(&mut self, cx: &mut Context, file: &'static str) -> Result<ModelId> {
        Ok(match self.props.entry(file) {
            Entry::Occupied(loaded) => *loaded.get(),
            Entry::Vacant(place) => *place.insert(cx.add_model(built_in_model(file)?)?),
        })
    }

    fn costume(&mut self, cx: &mut Context, plane: &Plane, wearer: Wearer) -> Result<Arc<Costume>> {
        let key = (plane.kind.id.clone(), wearer);
        match self.costumes.get(&key) {
            Some(costume) if Arc::ptr_eq(&costume.source, &plane.kind.model) => return Ok(costume.clone()),
            Some(stale) => cx.remove_model(stale.model),
            None => {}
        }
        let mut model =
            if wearer == Wearer::Rival { plane.kind.in_rival_colours() } else { Model::clone(&plane.kind.model) };
        if wearer == Wearer::Ghost {
            let emissive = Color::linear(0.05, 0.42, 1.0);
            model.materials.fill(Material { emissive, ..Color::linear(0.1, 0.3, 0.4).into() });
        }
        let rig = Rig::new(&mut model, plane.aircraft.airframe().wing.span as f32);
        let costume = Arc::new(Costume { source: plane.kind.model.clone(), model: cx.add_model(model)?, rig });
        self.costumes.insert(key, costume.clone());
        Ok(costume)
    }

    /// Each aircraft's rig.
    pub(super) fn rigs(&self) -> impl Iterator<Item = &Rig> {
        self.planes.iter().map(|(_, costume)| &costume.rig)
    }

    /// Where each aircraft is drawn in this frame.
    pub(super) fn drawn(&self, world: &World) -> Vec<Transform> {
        self.planes.iter().map(|(entity, _)| world.drawn_transform(*entity).unwrap_or_default()).collect()
    }

    /// Where the ghost is drawn, if it is.
    pub(super) fn ghost_in_sight(&self, world: &World) -> Option<DVec3> {
        Some(world.drawn_transform(self.ghost.filter(|ghost| !world.has::<Hidden>(*ghost))?)?.translation)
    }

    /// Moves the entities to where a step has left things.
    pub(super) fn step(&mut self, cx: &mut Context, flight: &Flight) {
        let (sortie, world) = (&flight.sortie, &mut cx.world);
        for (plane, (entity, _)) in sortie.planes.iter().zip(&self.planes) {
            *world.transform_mut(*entity) = plane.transform();
            if plane.wreck.is_some() {
                world.remove::<Tracked>(*entity);
            }
        }
        if let Some((entity, best)) = self.ghost.zip(flight.ghost.as_ref()) {
            let place = best.pose(&track_name(0), sortie.seconds);
            // It fades when it is near, so that it never blocks the view.
            let distance = place.map_or(0.0, |place| place.translation.distance(sortie.own_plane().position())) as f32;
            let strength = ((distance - 8.0) / 25.0).clamp(0.0, 1.0);
            world.insert(entity, Tint(Color::WHITE.with_alpha(0.65 * strength)));
            show(world, entity, strength > 0.0);
            if let Some(place) = place {
                *world.transform_mut(entity) = place;
                for (side, tip) in self.planes[0].1.rig.wing_tips.iter().enumerate() {
                    cx.renderer.effects.trail(("ghost", side), &Trail::LIGHT, place.transform_point(*tip), strength);
                }
            }
        }
        for (_, entity) in
            self.missiles.extract_if(.., |serial, _| sortie.ordnance.missiles.iter().all(|it| it.serial != *serial))
        {
            world.despawn(entity);
        }
        for missile in &sortie.ordnance.missiles {
            let place = Transform::from_translation(missile.position).looking_to(missile.velocity.as_vec3(), Vec3::Y);
            let entity = self
                .missiles
                .entry(missile.serial)
                .or_insert_with(|| world.spawn((OfSortie, place, self.props[MISSILE])));
            *world.transform_mut(*entity) = place;
        }
    }

    /// Poses the aircraft and shows what should be seen. `inside` is whether the camera is in the player's cockpit.
    pub(super) fn frame(&self, world: &mut World, sortie: &Sortie, inside: bool) {
        for (index, (plane, (entity, costume))) in sortie.planes.iter().zip(&self.planes).enumerate() {
            let inside = inside && index == 0;
            // Far slower than the real thing, which would only flicker.
            let spin = (sortie.seconds * if plane.aircraft.condition.engine > 0.0 { 23.0 } else { 5.0 }
                % std::f64::consts::TAU) as f32;
            if let Some(pose) = world.get_mut::<Pose>(*entity) {
                costume.rig.pose(pose, &plane.aircraft, spin, inside);
            }
            show(world, *entity, plane.wreck.is_none() && (!inside || costume.rig.has_cockpit));
        }
        for (target, entity) in sortie.targets.iter().zip(&self.targets) {
            show(world, *entity, target.health > 0.0);
        }
        if let Progress::Gates { next, .. } = sortie.progress {
            for (index, entity) in self.gates.iter().enumerate() {
                let pulse = 1.15 + 0.25 * (5.0 * sortie.seconds as f32).sin();
                let color = if index == next { Color::WHITE.scaled(pulse) } else { Color::WHITE.with_alpha(0.4) };
                show(world, *entity, (next..next + GATES_AHEAD).contains(&index));
                world.insert(*entity, Tint(color));
            }
        }
    }
}

fn show(world: &mut World, entity: Entity, shown: bool) {
    match (shown, world.has::<Hidden>(entity)) {
        (true, true) => _ = world.remove::<Hidden>(entity),
        (false, false) => world.insert(entity, Hidden),
        _ => {}
    }
}

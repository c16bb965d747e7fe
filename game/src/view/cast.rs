//! The entities that stand for a sortie's aircraft, gates, targets and missiles.

use std::{collections::BTreeMap, f32::consts::FRAC_PI_2, sync::Arc};

use alula::prelude::*;

use super::rig::Rig;
use crate::{
    content::{Side, TargetKind, built_in_model},
    flight::{Flight, track_name},
    sim::{Plane, Progress, Sortie},
};

/// How many gates are shown at once.
const GATES_AHEAD: usize = 3;

/// Marks what leaves with its sortie.
struct OfSortie;

/// An aircraft's model in one side's colours.
struct Costume {
    /// The model that it was made from, which tells when it is stale.
    source: Arc<Model>,
    model: ModelId,
    rig: Rig,
}

pub(super) struct Cast {
    costumes: BTreeMap<(String, bool), Arc<Costume>>,
    /// A balloon, a truck, a missile and a gate.
    props: [ModelId; 4],
    planes: Vec<(Entity, Arc<Costume>)>,
    ghost: Option<Entity>,
    gates: Vec<Entity>,
    targets: Vec<Entity>,
    missiles: BTreeMap<u32, Entity>,
}

impl Cast {
    pub(super) fn new(cx: &mut Context) -> Result<Self> {
        let [balloon, truck, missile] =
            ["balloon.x", "truck.x", "missile.x"].map(|name| cx.add_model(built_in_model(name)?));
        let gate = cx.add_mesh(shapes::torus(1.0, 0.075, 64, 8), Material { unlit: true, ..Material::default() })?;
        Ok(Self {
            costumes: BTreeMap::new(),
            props: [balloon?, truck?, missile?, gate],
            planes: Vec::new(),
            ghost: None,
            gates: Vec::new(),
            targets: Vec::new(),
            missiles: BTreeMap::new(),
        })
    }

    pub(super) fn begin(&mut self, cx: &mut Context, flight: &Flight) -> Result<()> {
        let (sortie, [balloon, truck, _, ring]) = (&flight.sortie, self.props);
        cx.world.despawn_all::<OfSortie>();
        self.missiles.clear();
        self.planes.clear();
        for (index, plane) in sortie.planes.iter().enumerate() {
            let costume = self.costume(cx, plane)?;
            let looks = (costume.model, costume.rig.rest.clone());
            let entity = cx.world.spawn((OfSortie, plane.transform(), looks.0, looks.1, Tracked(track_name(index))));
            self.planes.push((entity, costume));
        }
        self.ghost = flight.ghost.as_ref().map(|_| {
            let costume = &self.planes[0].1;
            let mut pose = costume.rig.rest.clone();
            costume.rig.pose(&mut pose, &sortie.planes[0].aircraft, 0.0, true);
            cx.world.spawn((OfSortie, sortie.planes[0].transform(), costume.model, pose, Tint(Color::CLEAR), NoShadow))
        });
        let gates = if let Progress::Gates { gates, .. } = &sortie.progress { &gates[..] } else { &[] };
        let gate = |gate: &crate::sim::Gate| {
            let mut place = Transform::from_translation(gate.centre).looking_to(gate.direction.as_vec3(), Vec3::Y);
            place.rotate_local(Quat::from_rotation_x(FRAC_PI_2));
            cx.world.spawn((
                OfSortie,
                place.with_uniform_scale(gate.radius as f32),
                ring,
                Tint(Color::CLEAR),
                NoShadow,
                Hidden,
            ))
        };
        self.gates = gates.iter().map(gate).collect();
        let target = |target: &crate::sim::Target| {
            let place = Transform::from_translation(target.position)
                .with_rotation(Quat::from_rotation_y(-target.heading as f32));
            cx.world.spawn((
                OfSortie,
                Still::at(place),
                if target.kind == TargetKind::Balloon { balloon } else { truck },
            ))
        };
        self.targets = sortie.targets.iter().map(target).collect();
        Ok(())
    }

    fn costume(&mut self, cx: &mut Context, plane: &Plane) -> Result<Arc<Costume>> {
        let key = (plane.kind.id.clone(), plane.side == Side::Enemy);
        match self.costumes.get(&key) {
            Some(costume) if Arc::ptr_eq(&costume.source, &plane.kind.model) => return Ok(costume.clone()),
            Some(stale) => cx.remove_model(stale.model),
            None => {}
        }
        let mut model = if key.1 { plane.kind.in_rival_colours() } else { Model::clone(&plane.kind.model) };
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

    /// Moves the entities to where a step has left things.
    pub(super) fn step(&mut self, world: &mut World, flight: &Flight) {
        let sortie = &flight.sortie;
        for (plane, (entity, _)) in sortie.planes.iter().zip(&self.planes) {
            *world.transform_mut(*entity) = plane.transform();
            if plane.wreck.is_some() {
                world.remove::<Tracked>(*entity);
            }
        }
        if let Some((entity, best)) = self.ghost.zip(flight.ghost.as_ref()) {
            let place = best.pose(&track_name(0), sortie.seconds);
            // It fades when it is near, so that it never blocks the view.
            let distance = place.map_or(0.0, |place| place.translation.distance(sortie.planes[0].position())) as f32;
            world.insert(
                entity,
                Tint(Color::linear(0.7, 1.4, 2.2).with_alpha(((distance - 10.0) / 50.0).clamp(0.0, 0.55))),
            );
            place.inspect(|place| *world.transform_mut(entity) = *place);
        }
        for (_, entity) in
            self.missiles.extract_if(.., |serial, _| sortie.ordnance.missiles.iter().all(|it| it.serial != *serial))
        {
            world.despawn(entity);
        }
        for missile in &sortie.ordnance.missiles {
            let place = Transform::from_translation(missile.position).looking_to(missile.velocity.as_vec3(), Vec3::Y);
            let entity =
                self.missiles.entry(missile.serial).or_insert_with(|| world.spawn((OfSortie, place, self.props[2])));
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
            show(world, *entity, plane.wreck.is_none() && !(inside && costume.rig.is_solid));
        }
        for (target, entity) in sortie.targets.iter().zip(&self.targets) {
            show(world, *entity, target.health > 0.0);
        }
        if let Progress::Gates { next, .. } = sortie.progress {
            for (index, entity) in self.gates.iter().enumerate() {
                let pulse = 1.0 + 0.25 * (5.0 * sortie.seconds as f32).sin();
                let color = if index == next {
                    Color::linear(2.1, 0.6, 0.0).scaled(pulse)
                } else {
                    Color::linear(1.2, 0.55, 0.1).with_alpha(0.45)
                };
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

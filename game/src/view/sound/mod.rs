//! What the player hears.

mod synth;

use alula::{audio::Audio, prelude::*, ui::Feedback};
use alula_flight::airframe::Engine;

use self::synth::Sounds;
use crate::{
    settings::Settings,
    sim::{Event, Mark, Plane, Sortie},
};

const ENGINES: Bus = Bus("engines");

/// Plays a sortie's sounds.
pub(crate) struct Soundscape {
    sounds: Sounds,
    /// Each aircraft's engine note, and what load adds to it.
    engines: Vec<[Voice; 2]>,
    /// The wind, the wheels, the stall horn and the missile tone.
    cockpit: Option<[Voice; 4]>,
}

impl Soundscape {
    pub(super) fn new() -> Self {
        Self { sounds: Sounds::new(), engines: Vec::new(), cockpit: None }
    }

    /// Sets the volumes, and holds all but the menus' sounds while `paused`. Engines are quieter unless `flying`.
    pub(crate) fn mix(audio: &mut Audio, settings: &Settings, paused: bool, flying: bool) {
        audio.set_volume(Bus::MASTER, settings.volume);
        audio.set_volume(Bus::INTERFACE, settings.interface_volume);
        for (bus, volume) in [(ENGINES, settings.engine_volume), (Bus::EFFECTS, settings.effects_volume)] {
            audio.set_volume(bus, if flying { volume } else { 0.4 * volume });
            audio.set_paused(bus, paused);
        }
    }

    /// Ends the sounds of the last sortie and starts those of this one.
    pub(super) fn begin(&mut self, audio: &mut Audio, sortie: &Sortie) {
        audio.stop(ENGINES);
        audio.stop(Bus::EFFECTS);
        let sounds = &self.sounds;
        let mut silent_loop = |sound: &Sound, bus: Bus| audio.play(sound).looped().gain(0.0).bus(bus).id();
        let layers = |plane: &Plane| {
            if is_jet(plane) { [&sounds.turbine, &sounds.roar] } else { [&sounds.piston, &sounds.exhaust] }
        };
        self.engines =
            sortie.planes.iter().map(|plane| layers(plane).map(|sound| silent_loop(sound, ENGINES))).collect();
        let cockpit = [
            (&sounds.wind, ENGINES),
            (&sounds.roar, Bus::EFFECTS),
            (&sounds.horn, Bus::EFFECTS),
            (&sounds.beeps, Bus::EFFECTS),
        ];
        self.cockpit = Some(cockpit.map(|(sound, bus)| silent_loop(sound, bus)));
    }

    /// Follows a step. Without `warnings`, only what a bystander would hear is played.
    pub(super) fn step(&self, audio: &mut Audio, sortie: &Sortie, warnings: bool) {
        for (index, (plane, [note, load])) in sortie.planes.iter().zip(&self.engines).enumerate() {
            let (airframe, readings) = (plane.aircraft.airframe(), plane.aircraft.readings());
            let running =
                f32::from(plane.wreck.is_none() && plane.aircraft.condition.engine > 0.0 && airframe.engine.is_some());
            let (power, pace) =
                (readings.power as f32, (readings.airspeed / plane.aircraft.stall_speed()).min(5.0) as f32);
            // A lively aircraft has more cylinders, and any propeller speeds up in a dive.
            let cylinders = (0.62 + 1.3 * plane.kind.climb_slope() as f32).min(1.1);
            let pitch = if is_jet(plane) { 0.7 + 0.55 * power } else { cylinders * (0.42 + 0.6 * power + 0.06 * pace) };
            // Two engines that play one loop at one pitch would cancel each other in bands.
            let pitch = pitch * (1.0 + 0.023 * (index % 5) as f32);
            for (voice, gain) in [(note, 0.3 + 0.2 * power), (load, 0.08 + 0.5 * power * power)] {
                let reach = if is_jet(plane) { 70.0 } else { 35.0 };
                audio
                    .voice(*voice)
                    .pitch(pitch)
                    .gain(gain * running)
                    .at(plane.position())
                    .velocity(plane.velocity())
                    .reach(reach);
            }
        }
        if let Some([wind, wheels, horn, tone]) = self.cockpit {
            let (player, readings) = (sortie.own_plane(), sortie.own_plane().aircraft.readings());
            let (whole, alert) = (f32::from(player.wreck.is_none()), f32::from(warnings && player.is_flying()));
            let rush = (readings.dynamic_pressure as f32 / 9_000.0).sqrt().min(1.4);
            audio
                .voice(wind)
                .gain(whole * rush * (0.3 + 0.4 * readings.stall_approach.clamp(0.0, 1.0) as f32))
                .pitch(0.6 + 0.6 * rush);
            let rolling =
                if player.aircraft.on_ground() { (player.velocity().length() as f32 / 60.0).min(0.6) } else { 0.0 };
            audio.voice(wheels).gain(whole * rolling).pitch(0.4 + 0.5 * rolling);
            audio.voice(horn).gain(0.22 * alert * f32::from(player.is_near_stall()));
            let (gain, pitch) = match (sortie.missile_threat(0), player.lock) {
                (Some(_), _) => (0.4, 1.9),
                (None, 1.0) => (0.2, 1.35),
                (None, lock) => (0.12 * f32::from(lock > 0.0), 0.7),
            };
            audio.voice(tone).gain(alert * gain).pitch(pitch);
        }
        for event in &sortie.events {
            self.play(audio, sortie, *event, warnings);
        }
    }

    fn play(&self, audio: &mut Audio, sortie: &Sortie, event: Event, warnings: bool) {
        let sounds = &self.sounds;
        let variety = 0.94 + 0.12 * (sortie.seconds * 977.0).fract() as f32;
        let mut from_plane = |sound: &Sound, index: usize, gain: f32| {
            let plane = &sortie.planes[index];
            audio.play(sound).gain(gain).pitch(variety).at(plane.position()).velocity(plane.velocity()).reach(60.0);
        };
        match event {
            Event::Shot(index) => from_plane(&sounds.gun, index, 0.6),
            Event::Launch(index) => from_plane(&sounds.whoosh, index, 1.0),
            Event::Flares(index) => from_plane(&sounds.whoosh, index, 0.35),
            Event::Touchdown(index, sink_rate) => {
                from_plane(&sounds.tyres, index, (0.4 + 0.25 * sink_rate as f32).min(1.2))
            }
            Event::Hit { victim: Mark::Plane(0), .. } => _ = audio.play(&sounds.hit).pitch(0.45 * variety),
            Event::Hit { by: 0, .. } => _ = audio.play(&sounds.hit).gain(0.45).pitch(variety),
            Event::Explosion(at, radius) => {
                _ = audio.play(&sounds.explosion).pitch(variety).at(at).reach(16.0 * f64::from(radius))
            }
            Event::Ditching(at) => _ = audio.play(&sounds.whoosh).gain(1.5).pitch(0.6).at(at).reach(100.0),
            Event::GatePassed if warnings => _ = audio.play(&sounds.chime).bus(Bus::INTERFACE),
            Event::GateMissed if warnings => _ = audio.play(&sounds.buzz).bus(Bus::INTERFACE),
            _ => {}
        }
    }

    pub(crate) fn fanfare(&self, audio: &mut Audio) {
        audio.play(&self.sounds.fanfare).bus(Bus::INTERFACE);
    }

    pub(crate) fn click(&self, audio: &mut Audio, feedback: Feedback) {
        let (gain, pitch) = if feedback == Feedback::Chose { (0.8, 1.5) } else { (0.4, 1.0) };
        audio.play(&self.sounds.click).bus(Bus::INTERFACE).gain(gain).pitch(pitch);
    }
}

fn is_jet(plane: &Plane) -> bool {
    !matches!(plane.aircraft.airframe().engine, Some(Engine::Propeller { .. }))
}

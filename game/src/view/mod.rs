//! Shows and plays a sortie. It changes nothing in it.

mod camera;
mod cast;
mod effects;
mod hud;
mod rig;
mod sky;
mod sound;

use std::sync::Arc;

use alula::prelude::*;

pub use self::camera::{Director, Viewpoint};
use self::{
    cast::Cast,
    hud::{Chart, Hud},
};
pub(crate) use self::{
    hud::{AMBER, INK},
    rig::known_nodes,
    sound::Soundscape,
};
use crate::{
    flight::{Flight, Purpose},
    map::Map,
    settings::Settings,
    sim::{Event, Mark},
};

/// All that is seen and heard of a flight.
pub struct Stage {
    /// The camera.
    pub director: Director,
    /// Whether the HUD lists the controls.
    pub help: bool,
    pub(crate) sound: Soundscape,
    cast: Cast,
    set: Option<Set>,
    /// The last piece of news, and when it broke.
    news: Option<(String, f64)>,
    /// When the player last hit something, and was last hit.
    hits: [f64; 2],
}

/// What is kept for as long as the map stays the same.
struct Set {
    map: Arc<Map>,
    chart: Chart,
    structures: Option<(ModelId, Entity)>,
}

impl Stage {
    pub(crate) fn new(cx: &mut Context) -> Result<Self> {
        let (director, sound, cast) = (Director::default(), Soundscape::new(), Cast::new(cx)?);
        Ok(Self { director, help: false, sound, cast, set: None, news: None, hits: [f64::MIN; 2] })
    }

    /// Clears the last flight away and sets this one out.
    pub(crate) fn begin(&mut self, cx: &mut Context, flight: &Flight) -> Result<()> {
        let (sortie, map) = (&flight.sortie, &flight.sortie.map);
        if let Some(old) = self.set.take_if(|set| !Arc::ptr_eq(&set.map, map)) {
            cx.remove_texture(old.chart.texture);
            if let Some((model, entity)) = old.structures {
                cx.world.despawn(entity);
                cx.remove_model(model);
            }
        }
        if self.set.is_none() {
            cx.set_landscape(map.landscape.clone());
            let model = map.structures.clone().map(|model| cx.add_model(model)).transpose()?;
            let structures = model.map(|model| (model, cx.spawn_still(model, Transform::IDENTITY)));
            self.set = Some(Set { map: map.clone(), chart: Chart::new(&mut cx.renderer, map)?, structures });
        }
        let hour = if flight.purpose == Purpose::Backdrop && !cx.options.has("hour") {
            sky::TITLE_HOUR
        } else {
            sortie.mission.hour
        };
        sky::set(&mut cx.renderer.environment, hour, sortie.mission.weather);
        cx.renderer.effects.clear();
        self.director.cut();
        self.sound.begin(&mut cx.audio, sortie);
        (self.help, self.news, self.hits) = (flight.is_free(), None, [f64::MIN; 2]);
        self.cast.begin(cx, flight)
    }

    pub(crate) fn step(&mut self, cx: &mut Context, flight: &Flight, settings: &Settings) {
        let sortie = &flight.sortie;
        self.cast.step(&mut cx.world, flight);
        self.director.feel(sortie);
        self.sound.step(&mut cx.audio, sortie, flight.purpose != Purpose::Backdrop);
        effects::step(&mut cx.renderer.effects, sortie, self.cast.rigs());
        for event in &sortie.events {
            let news = match *event {
                Event::GateMissed => "Missed: 5 seconds added",
                Event::Destroyed(Mark::Plane(0)) => continue,
                Event::Destroyed(Mark::Target(_)) => "Target destroyed",
                Event::Destroyed(mark) if sortie.is_hostile(mark, sortie.planes[0].side) => "Enemy down",
                Event::Destroyed(_) => "Wingman down",
                Event::Hit { victim, by, .. } if by == 0 || victim == Mark::Plane(0) => {
                    self.hits[usize::from(by != 0)] = sortie.seconds;
                    continue;
                }
                _ => continue,
            };
            self.news = Some((news.to_owned(), sortie.seconds));
        }
        let tremor = self.director.tremor(sortie);
        if settings.rumble && flight.purpose == Purpose::Play && tremor > 0.1 {
            cx.input.rumble((tremor - 0.3).clamp(0.0, 1.0), tremor.min(1.0), 0.1);
        }
    }

    /// `flying` is whether the player has the controls and the HUD, rather than a menu.
    pub(crate) fn frame(
        &mut self,
        cx: &mut Context,
        flight: &Flight,
        settings: &Settings,
        viewpoint: Viewpoint,
        flying: bool,
    ) {
        let sortie = &flight.sortie;
        let drawn = self.cast.drawn(&cx.world);
        let (Some(set), Some(rig)) = (&self.set, self.cast.rigs().next()) else { return };
        self.director.point(cx, sortie, settings, flying && flight.purpose == Purpose::Play && !sortie.autopilot);
        cx.camera = self.director.shoot(cx, sortie, viewpoint, drawn[0], rig, settings);
        let (eye, seconds) = (cx.camera.position(), if sortie.seconds > 0.0 { cx.time.delta() } else { f32::INFINITY });
        sky::adapt(&mut cx.renderer.environment, &sortie.map, eye, seconds);
        if cx.renderer.environment.sun.direction.y < 0.15 {
            effects::runway_lamps(&mut cx.renderer.effects, &sortie.map, eye);
        }
        let behind =
            drawn[0].translation.distance(sortie.planes[0].position()) / sortie.planes[0].velocity().length().max(0.1);
        effects::frame(&mut cx.renderer.effects, sortie, self.cast.rigs(), behind.min(cx.time.step().into()));
        self.cast.frame(&mut cx.world, sortie, viewpoint == Viewpoint::Cockpit);
        Soundscape::mix(&mut cx.audio, settings, cx.time.paused, flying);
        if flying && sortie.planes[0].wreck.is_none() {
            let hud = Hud {
                sortie,
                settings,
                input: &cx.input,
                camera: cx.camera,
                viewpoint,
                drawn: &drawn,
                aim: self.director.aim(),
                chart: &set.chart,
                help: self.help,
                lead: flight.lead(),
                news: self.news.as_ref(),
                hits: self.hits,
                is_replay: flight.purpose != Purpose::Play,
            };
            hud.draw(&mut cx.canvas);
        }
    }
}

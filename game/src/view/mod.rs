//! Shows and plays a sortie. It changes nothing in it.

mod camera;
mod cast;
mod chart;
mod effects;
mod hud;
mod lights;
mod news;
mod rig;
mod sky;
mod sound;

use std::sync::Arc;

use alula::prelude::*;

pub use self::camera::{Director, Viewpoint};
use self::{cast::Cast, chart::Chart, hud::Hud, news::News};
pub(crate) use self::{
    hud::{AMBER, INK},
    rig::known_nodes,
    sound::Soundscape,
};
use crate::{
    content::Weather,
    flight::{Flight, Purpose},
    map::Map,
    settings::Settings,
};

/// All that is seen and heard of a flight.
pub struct Stage {
    /// The camera.
    pub director: Director,
    /// Whether the HUD lists the controls.
    pub(crate) shows_help: bool,
    pub(crate) sound: Soundscape,
    cast: Cast,
    chart: Chart,
    set: Option<Set>,
    news: News,
}

/// What is kept for as long as the map stays the same.
struct Set {
    map: Arc<Map>,
    structures: Option<(ModelId, Entity)>,
}

impl Stage {
    pub(crate) fn new() -> Self {
        let (director, cast, chart, news) = Default::default();
        Self { director, shows_help: false, sound: Soundscape::new(), cast, chart, set: None, news }
    }

    /// Clears the last flight away and sets this one out.
    pub(crate) fn begin(&mut self, cx: &mut Context, flight: &Flight) -> Result<()> {
        let (sortie, map) = (&flight.sortie, &flight.sortie.map);
        if let Some(old) = self.set.take_if(|set| !Arc::ptr_eq(&set.map, map)) {
            self.chart.clear(cx);
            if let Some((model, entity)) = old.structures {
                cx.world.despawn(entity);
                cx.remove_model(model);
            }
        }
        if self.set.is_none() {
            cx.set_landscape(map.landscape.clone());
            let model = map.structures.clone().map(|model| cx.add_model(model)).transpose()?;
            let structures = model.map(|model| (model, cx.spawn_still(model, Transform::IDENTITY)));
            self.set = Some(Set { map: map.clone(), structures });
        }
        let hour = if flight.purpose == Purpose::Backdrop && flight.is_free() && !cx.options.has("hour") {
            sky::TITLE_HOUR
        } else {
            sortie.mission.hour
        };
        let ground = map.surface_height(sortie.own_plane().position()) as f32;
        sky::set(&mut cx.renderer.environment, hour, sortie.mission.weather, ground);
        cx.renderer.effects.clear();
        self.director.cut();
        self.sound.begin(&mut cx.audio, sortie);
        self.shows_help = flight.is_free() && flight.purpose == Purpose::Play;
        self.news = News::default();
        self.cast.begin(cx, flight)
    }

    pub(crate) fn step(&mut self, cx: &mut Context, flight: &Flight, settings: &Settings) {
        let sortie = &flight.sortie;
        self.cast.step(cx, flight);
        self.director.feel(sortie);
        self.sound.step(&mut cx.audio, sortie, flight.purpose != Purpose::Backdrop);
        effects::step(&mut cx.renderer.effects, sortie, self.cast.rigs());
        self.news.note(sortie);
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
        let Some(rig) = self.cast.rigs().next() else { return };
        // A wreck has no seat to watch from.
        let is_whole = sortie.own_plane().wreck.is_none();
        let viewpoint = if viewpoint == Viewpoint::Cockpit && !is_whole { Viewpoint::Chase } else { viewpoint };
        self.director.read_controls(
            cx,
            sortie,
            settings,
            flying && flight.purpose == Purpose::Play && !sortie.autopilot,
        );
        cx.camera = self.director.camera(cx, sortie, viewpoint, drawn[0], rig, settings);
        let (eye, seconds) = (cx.camera.position(), if sortie.seconds > 0.0 { cx.time.delta() } else { f32::INFINITY });
        sky::adapt(&mut cx.renderer.environment, &sortie.map, eye, seconds);
        let sun_height = cx.renderer.environment.sun.direction.y;
        if sortie.mission.weather == Weather::Stormy && eye.y < cx.renderer.environment.clouds.base.into() {
            sky::rain(&mut cx.renderer.effects, sortie, eye, (0.4 + 2.0 * sun_height).clamp(0.15, 1.0));
        }
        if sun_height < 0.15 {
            lights::runway_lamps(&mut cx.renderer.effects, &sortie.map, eye);
            lights::wing_lamps(&mut cx.renderer.effects, sortie, self.cast.rigs().zip(&drawn), eye);
        }
        let behind = drawn[0].translation.distance(sortie.own_plane().position())
            / sortie.own_plane().velocity().length().max(0.1);
        lights::tracers_and_flames(
            &mut cx.renderer.effects,
            sortie,
            self.cast.rigs(),
            behind.min(cx.time.step().into()),
        );
        self.cast.frame(&mut cx.world, sortie, viewpoint == Viewpoint::Cockpit);
        Soundscape::mix(&mut cx.audio, settings, cx.time.paused, flying);
        if flying && let Err(error) = self.chart.follow(cx, sortie) {
            cx.fail(error);
        }
        let hud = Hud {
            sortie,
            settings,
            input: &cx.input,
            camera: cx.camera,
            viewpoint,
            drawn: &drawn,
            aim: self.director.aim(),
            rig,
            chart: &self.chart,
            ghost: self.cast.ghost_in_sight(&cx.world),
            shows_help: self.shows_help,
            lead: flight.lead(),
            news: self.news,
            replay_seconds: if let Purpose::Watch(replay) = &flight.purpose { Some(replay.seconds()) } else { None },
        };
        if flying && is_whole { hud.draw(&mut cx.canvas) } else { hud.panel(&mut cx.canvas) }
    }
}

//! All that a game is handed.

mod bindings;
#[cfg(feature = "egui")]
mod gui;
mod loading;
mod notices;
mod phases;
mod picking;
mod recording;
mod rig;
mod scene;
mod shaders;
mod sounds;

use std::time::Duration;

use alula_audio::Audio;
use alula_ecs::{Collisions, Entity, Still, Time, World};
use alula_input::{Input, Key};
use alula_math::{Camera, DVec3, Ray, Transform, Vec2, Viewport};
use alula_render::{Canvas, ModelId, Renderer, View};
use alula_ui::{Overlay, Ui};
use fastrand::Rng;

use self::{
    loading::Loaded, notices::Notices, recording::Tapes, scene::Scene, shaders::WatchedShaders, sounds::Sounds,
};
pub use self::{
    picking::Picked,
    rig::{Eyes, Rig},
    scene::{NoShadow, Tint},
};
use crate::{Assets, Options, Saves, Window, saves::BINDINGS};

/// All that a game can see and do. Its parts are plain fields, so several can be borrowed at once.
///
/// These components of [`world`](Self::world) mean something to the framework:
///
/// | Component | Meaning |
/// |---|---|
/// | [`Transform`] or [`Still`] | where the entity is |
/// | [`Parent`](alula_ecs::Parent), [`Hidden`](alula_ecs::Hidden) | what it moves with; that it is not drawn |
/// | [`ModelId`] | what it looks like |
/// | [`Tint`], [`NoShadow`] | how that is drawn |
/// | [`Pose`](alula_assets::Pose) or [`Animator`](alula_ecs::Animator) | where its parts and bones are |
/// | [`Light`](alula_render::Light) | that it shines |
/// | [`Collider`](alula_ecs::Collider) | that [`collisions`](Self::collisions) can hit it |
/// | [`Tracked`](crate::Tracked) | that replays keep its path |
///
/// Change a `ModelId`, or the `Tint` or `Pose` of a `Still` entity, with `world.insert` or `world.get_mut`, because a
/// query's changes to those go unseen.
pub struct Context {
    /// Entities and their components.
    pub world: World,
    /// Named actions.
    pub input: Input,
    /// The clock, which can be paused or slowed.
    pub time: Time,
    /// Seeded random numbers. A frame is given other ones, so that it cannot disturb a replay.
    pub rng: Rng,
    /// Rays, sweeps and overlaps against colliders and the ground, as they stood before this step.
    pub collisions: Collisions,
    /// The eye and the ears.
    pub camera: Camera,
    /// What moves the camera before each frame, if anything.
    pub rig: Rig,
    /// The part of the window that the camera fills, in fractions. All of it at first.
    pub camera_area: Viewport,
    /// Further cameras, for a split screen, a mirror or a texture.
    pub views: Vec<View>,
    /// Text and shapes over the picture. It is cleared before each frame.
    pub canvas: Canvas,
    /// Menus that work by mouse, keys and gamepad.
    pub ui: Ui,
    /// Frame times, passes, draws and memory. F3 shows it.
    pub overlay: Overlay,
    /// The sun, the sky, quality, materials, textures and particles.
    pub renderer: Renderer,
    /// Sound.
    pub audio: Audio,
    /// The window and the pointer.
    pub window: Window,
    /// The game's files.
    pub assets: Assets,
    /// The player's files.
    pub saves: Saves,
    /// The command line.
    pub options: Options,
    /// Whichever of the steps' and the frames' generators is not in `rng`.
    other_rng: Rng,
    in_frame: bool,
    /// The time spent in steps, frames and updating the scene since the overlay was last told.
    busy: Duration,
    has_bound_rig: bool,
    #[cfg(feature = "egui")]
    gui: gui::Gui,
    loaded: Loaded,
    notices: Notices,
    scene: Scene,
    shaders: WatchedShaders,
    sounds: Sounds,
    stored_bindings: alula_input::SavedBindings,
    pub(crate) tapes: Tapes,
    pub(crate) ending: Option<anyhow::Result<()>>,
}

impl Context {
    pub(crate) fn new(
        options: Options,
        window: Window,
        mut renderer: Renderer,
        audio: Audio,
        mut saves: Saves,
    ) -> Self {
        if let Some(quality) = options.quality {
            renderer.settings = quality.into();
        }
        let mut assets = Assets::default();
        assets.hot_reload = !options.headless && std::env::var_os("CARGO").is_some();
        let mut input = Input::default();
        input.restore_bindings(saves.load(BINDINGS));
        input.bind(phases::FULLSCREEN, Key::F11);
        input.bind(phases::OVERLAY, Key::F3);
        Self {
            world: World::default(),
            time: Time::default(),
            rng: Rng::with_seed(0),
            collisions: Collisions::default(),
            camera: Camera::default(),
            rig: Rig::None,
            camera_area: Viewport::sized(1.0, 1.0),
            views: Vec::new(),
            canvas: Canvas::new(),
            ui: Ui::new(&mut input),
            overlay: Overlay::default(),
            busy: Duration::ZERO,
            other_rng: Rng::with_seed(1),
            in_frame: false,
            has_bound_rig: false,
            #[cfg(feature = "egui")]
            gui: gui::Gui::default(),
            loaded: Loaded::default(),
            notices: Notices::default(),
            scene: Scene::default(),
            shaders: WatchedShaders::default(),
            sounds: Sounds::default(),
            stored_bindings: input.saved_bindings().clone(),
            tapes: Tapes::default(),
            ending: None,
            input,
            renderer,
            audio,
            window,
            assets,
            saves,
            options,
        }
    }

    /// Shows a model that will move. For more components, use `world.spawn((model, transform, ..))`.
    pub fn spawn(&mut self, model: ModelId, transform: impl Into<Transform>) -> Entity {
        self.world.spawn((model, transform.into()))
    }

    /// Shows a model that will seldom move, at no cost in later frames.
    pub fn spawn_still(&mut self, model: ModelId, transform: impl Into<Transform>) -> Entity {
        self.world.spawn((model, Still::at(transform)))
    }

    /// The camera's part of the window, in pixels.
    pub fn viewport(&self) -> Viewport {
        let size = self.window.viewport().size;
        Viewport { origin: self.camera_area.origin * size, size: self.camera_area.size * size }
    }

    /// Where on the canvas a point of the world appears. `None` if it is behind the camera.
    pub fn project(&self, point: impl Into<DVec3>) -> Option<Vec2> {
        self.camera.project(point, self.viewport()).map(|pixel| pixel / self.window.scale)
    }

    /// The ray under the pointer or, while that is captured, through the middle of the picture.
    pub fn cursor_ray(&self) -> Option<Ray> {
        let viewport = self.viewport();
        let pixel =
            if self.window.cursor == crate::Cursor::Captured { viewport.center() } else { self.input.cursor()? };
        viewport.contains(pixel).then(|| self.camera.ray(pixel, viewport))
    }

    /// Ends the game after this frame. No further step runs.
    pub fn quit(&mut self) {
        self.ending.get_or_insert(Ok(()));
    }

    /// Ends the game after this frame, with a message and status 1.
    pub fn fail(&mut self, error: impl Into<anyhow::Error>) {
        if !matches!(self.ending, Some(Err(_))) {
            self.ending = Some(Err(error.into()));
        }
    }
}

//! What the framework does around each of a game's hooks.

use std::time::Instant;

use alula_assets::Image;
use alula_ecs::Animator;
use alula_render::{Frame, Renderer, View};
use anyhow::Result;

use super::Context;

pub(super) const FULLSCREEN: &str = "window.fullscreen";
pub(super) const OVERLAY: &str = "window.overlay";

impl Context {
    pub(crate) fn step(&mut self, hook: impl FnOnce(&mut Self)) {
        let _span = tracing::debug_span!("step").entered();
        let started = Instant::now();
        self.renderer.effects.set_time(self.time.seconds(), self.time.step());
        self.input.begin_step();
        self.tapes.before_step(&mut self.input);
        self.look_as_replayed();
        self.collisions.update(&self.world);
        hook(self);
        for animator in self.world.query_mut::<&mut Animator>() {
            animator.advance(self.time.step());
        }
        self.tapes.after_step(&self.world);
        self.busy += started.elapsed();
    }

    /// `blend` is how far the picture lies between the last two steps.
    pub(crate) fn frame(&mut self, blend: f32, hook: impl FnOnce(&mut Self)) {
        let _span = tracing::debug_span!("frame").entered();
        let started = Instant::now();
        self.world.set_blend(blend);
        self.scene.seconds_behind = (1.0 - blend) * self.time.step();
        let passed = if self.time.paused { 0.0 } else { self.time.delta() * self.time.scale as f32 };
        self.renderer.effects.set_time(self.drawn_seconds(), passed);
        self.reload();
        self.input.begin_frame();
        self.ui.begin_frame(&mut self.input, self.time.delta());
        self.window.fullscreen ^= self.input.pressed(FULLSCREEN);
        self.canvas.begin(self.window.size, self.window.scale);
        self.steer_camera();

        self.swap_generators();
        hook(self);
        self.swap_generators();

        #[cfg(feature = "egui")]
        self.end_egui_frame();
        self.window.dropped_files.clear();
        self.place_sounds();
        self.store_bindings();
        self.show_notices();
        self.busy += started.elapsed();
        self.show_overlay();
    }

    /// The game's time in the picture, which lies between two steps.
    fn drawn_seconds(&self) -> f64 {
        self.time.seconds() - f64::from(self.scene.seconds_behind)
    }

    fn show_overlay(&mut self) {
        let stats = self.renderer.stats();
        self.overlay.visible ^= self.input.pressed(OVERLAY);
        self.overlay.record(self.time.delta(), (std::mem::take(&mut self.busy) + stats.host_time).as_secs_f32(), stats);
        if self.overlay.visible {
            let counts = [("Entities", self.world.len()), ("Particles", self.renderer.effects.particle_count())];
            self.overlay.draw(&mut self.canvas, &self.ui.theme, stats, &counts);
        }
    }

    /// Returns whether there was anything to draw into.
    pub(crate) fn draw(&mut self) -> Result<bool> {
        self.render(Renderer::draw)
    }

    /// Draws the world and the canvas as they now are, and returns the picture.
    pub fn screenshot(&mut self) -> Result<Image> {
        self.render(Renderer::screenshot)
    }

    fn render<T>(&mut self, render: fn(&mut Renderer, Frame) -> alula_render::Result<T>) -> Result<T> {
        let started = Instant::now();
        self.scene.update(&mut self.world, &mut self.renderer)?;
        self.busy += started.elapsed();
        let _span = tracing::debug_span!("render").entered();
        let seconds = self.drawn_seconds();
        self.views.insert(0, View { area: self.camera_area, ..self.camera.into() });
        let frame = Frame { size: self.window.size.into(), views: &self.views, canvas: &mut self.canvas, seconds };
        let rendered = render(&mut self.renderer, frame);
        self.views.remove(0);
        Ok(rendered?)
    }

    fn swap_generators(&mut self) {
        std::mem::swap(&mut self.rng, &mut self.other_rng);
        self.in_frame = !self.in_frame;
    }
}

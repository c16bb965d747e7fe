//! What the framework does around each of a game's hooks.

use alula_assets::Image;
use alula_ecs::Animator;
use alula_render::{Frame, Renderer, View};
use anyhow::Result;

use super::Context;

/// The save that holds the player's controls.
pub(super) const BINDINGS: &str = "bindings";
pub(super) const FULLSCREEN: &str = "window.fullscreen";

impl Context {
    pub(crate) fn step(&mut self, hook: impl FnOnce(&mut Self)) {
        let _span = tracing::debug_span!("step").entered();
        self.input.begin_step();
        self.tapes.before_step(&mut self.input);
        self.collisions.update(&self.world);
        hook(self);
        for animator in self.world.query_mut::<&mut Animator>() {
            animator.advance(self.time.step());
        }
        self.tapes.after_step(&self.world);
    }

    /// `blend` is how far the picture lies between the last two steps.
    pub(crate) fn frame(&mut self, blend: f32, hook: impl FnOnce(&mut Self)) {
        let _span = tracing::debug_span!("frame").entered();
        self.world.set_blend(blend);
        self.scene.seconds_behind = (1.0 - blend) * self.time.step();
        self.reload();
        self.input.begin_frame();
        self.ui.begin_frame(&mut self.input, self.time.delta());
        self.window.fullscreen ^= self.input.pressed(FULLSCREEN);
        self.canvas.begin(self.window.size, self.window.scale);
        self.steer_camera();

        self.swap_generators();
        hook(self);
        self.swap_generators();

        self.window.dropped_files.clear();
        self.place_sounds();
        self.store_bindings();
        self.show_notices();
    }

    /// Returns whether there was anything to draw into.
    pub(crate) fn draw(&mut self) -> Result<bool> {
        self.render(Renderer::draw)
    }

    /// Draws the world and the canvas as they now are, and returns the picture.
    pub fn screenshot(&mut self) -> Result<Image> {
        self.render(Renderer::screenshot)
    }

    pub(crate) fn store_bindings(&mut self) {
        if *self.input.saved_bindings() != self.stored_bindings {
            self.stored_bindings = self.input.saved_bindings().clone();
            self.saves.save(BINDINGS, &self.stored_bindings);
        }
    }

    fn render<T>(&mut self, render: fn(&mut Renderer, Frame) -> alula_render::Result<T>) -> Result<T> {
        self.scene.update(&mut self.world, &mut self.renderer)?;
        let _span = tracing::debug_span!("render").entered();
        let seconds = self.time.seconds() - f64::from(self.scene.seconds_behind);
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

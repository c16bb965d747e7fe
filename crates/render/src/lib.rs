//! Draws a scene description.
//!
//! A [`Renderer`] retains models, objects and lights, and draws them from any number of [`View`]s with a [`Canvas`] on
//! top. No Vulkan type appears in its API. `frame.rs` lists the passes in order.

mod canvas;
mod effects;
mod environment;
mod error;
mod frame;
mod passes;
mod pipelines;
mod quality;
mod renderer;
mod scene;
mod text;
mod view;
mod workers;

pub use alula_gpu::{DeviceInfo, DeviceKind, Error as GpuError, GpuOptions, PassTime, SOFTWARE_MALLOC, Window};

pub use self::{
    canvas::{Canvas, CanvasVertex, Paint, Rect, Sprite},
    effects::{Effects, Emitter, ParticleShape, Particles, Trail},
    environment::{Clouds, Environment, Sky, Sun},
    error::{RenderError, Result},
    passes::post::Effect,
    pipelines::Spirv,
    quality::{Quality, Settings},
    renderer::{Frame, Renderer, Stats, devices},
    scene::{Hit, Light, LightId, LightShape, MaterialShader, ModelId, ObjectId, SkyboxId, TextureId},
    text::{Anchor, Font, FontError, FontId, TextStyle},
    view::View,
};

/// A material whose textures are in a [`Renderer`].
pub type Material = alula_assets::Material<TextureId>;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

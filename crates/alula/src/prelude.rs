//! What most games use: `use alula::prelude::*`.

pub use std::process::ExitCode;

pub use alula_assets::{
    Color, Heightmap, Image, Mesh, Model, Pose,
    model::{Blend, Cull, Wrap},
    shapes,
};
pub use alula_audio::{Bus, Sound, Voice};
pub use alula_ecs::{
    Animator, Capsule, Collider, Entity, FlyCamera, FollowCamera, Hidden, OrbitCamera, Parent, Still, Walker, World,
};
pub use alula_input::{Bind, Bindings, FlightStick, Key, Motion, Mouse, Pad, Stick, axis};
pub use alula_math::{
    Aabb, Camera, DVec2, DVec3, Projection, Quat, Ray, Sphere, Transform, Vec2, Vec3, Viewport, dvec2, dvec3, vec2,
    vec3,
};
pub use alula_render::{
    Anchor, Canvas, Emitter, Environment, Light, Material, ModelId, Paint, Particles, Quality, Rect, Sky, TextStyle,
    TextureId, Trail, View,
};
pub use alula_terrain::Landscape;
pub use anyhow::{Context as _, bail, ensure};

pub use crate::{
    Context, Cursor, Eyes, Flag, Game, Headless, Launch, Live, NoShadow, Options, Replay, Report, Result, Rig, Tint,
    Toml, Tracked, UsageError,
};

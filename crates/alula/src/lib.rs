#![doc = include_str!("../README.md")]

mod assets;
mod context;
mod game;
mod logging;
mod options;
pub mod prelude;
mod replay;
mod report;
mod run;
mod saves;
mod stored;
mod window;

pub use alula_assets as formats;
pub use alula_audio as audio;
pub use alula_ecs as ecs;
pub use alula_input as input;
pub use alula_math as math;
pub use alula_render as render;
pub use alula_shaders as shaders;
pub use alula_terrain as terrain;
pub use alula_ui as ui;
pub use anyhow::{self, Error, Result};
#[cfg(feature = "egui")]
pub use egui;
pub use {fastrand::Rng, serde_json as json, tracing};

pub use alula_data::{TomlError, TomlFile};

pub use self::{
    assets::{Asset, AssetFile, Assets, Live, Toml},
    context::{Context, Eyes, NoShadow, Picked, Rig, Tint},
    game::{Game, Launch},
    options::{Flag, Options, UsageError},
    replay::{Replay, Tracked},
    report::Report,
    run::{Headless, run},
    saves::{Migration, Saves},
    window::{Cursor, Window},
};

//! The framework, as a game sees it.

mod assets;
mod data;
mod dungeon;
mod effects;
mod gallery;
mod gui;
mod options;
mod replays;
mod saves;
mod scene;
mod shaders;
mod sound;
mod tutorial;

use std::{
    ops::{Deref, DerefMut},
    path::Path,
};

use alula::prelude::*;

const RED: Color = Color::linear(0.8, 0.0, 0.0);
const GREEN: Color = Color::linear(0.0, 0.8, 0.0);

/// Does nothing of its own. It looks along -Z, in even light, at a square from -4 to 4.
struct Empty;

impl Game for Empty {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.renderer.environment.sky = Sky::Plain { background: Color::BLACK, ambient: Color::WHITE };
        cx.renderer.environment.sun.color = Color::BLACK;
        cx.renderer.environment.sun.shadow_distance = 0.0;
        cx.camera.transform = Transform::from_xyz(0.0, 0.0, 10.0);
        cx.camera.projection = Projection::Orthographic { height: 8.0, near: 0.0, far: 100.0 };
        Ok(Self)
    }
}

/// An [`Empty`] game that a test plays with. Any validation message fails the test.
struct Stage(Headless<Empty>);

impl Stage {
    fn new() -> Self {
        Self(Headless::start(["--size", "64x64", "--validate", "--quality", "low"]).unwrap())
    }

    fn cube(&mut self, color: Color) -> ModelId {
        self.add_mesh(shapes::cuboid(Vec3::ONE), color).unwrap()
    }

    /// Draws a frame, and names the colour at each whole X from -3 to 3: `r`, `g`, `w`, or `.` for black.
    fn row(&mut self) -> String {
        self.0.frame(0.0);
        let picture = self.0.screenshot().unwrap();
        assert_eq!(self.renderer.validation_messages(), [""; 0]);
        let name = |[r, g, ..]: [u8; 4]| match (r > 110, g > 110) {
            (true, true) => 'w',
            (true, false) => 'r',
            (false, true) => 'g',
            (false, false) => '.',
        };
        (1..8).map(|column| name(picture.pixel(8 * column, 32))).collect()
    }
}

impl Deref for Stage {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.0.cx
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.0.cx
    }
}

fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

fn doc(name: &str) -> String {
    std::fs::read_to_string(repository().join("docs").join(name)).unwrap()
}

fn at(x: f64) -> Transform {
    Transform::from_xyz(x, 0.0, 0.0)
}

#[track_caller]
fn assert_says<T>(result: Result<T, impl Into<alula::Error>>, parts: &[&str]) {
    let message = format!("{:#}", result.map(drop).map_err(Into::into).unwrap_err());
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}

//! An empty Bevy app, but for a line to edit.

use bevy::prelude::*;

const SPEED: f32 = 12.0;

fn main() {
    println!("{SPEED}");
    App::new().add_plugins(DefaultPlugins).run();
}

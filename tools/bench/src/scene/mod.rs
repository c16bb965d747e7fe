//! `scene`: how long a frame of one scene takes.

mod fountains;
mod shared;
mod strains;

use std::{f32::consts::TAU, time::Instant};

use alula::{json::json, prelude::*};
use clap::ValueEnum;

use crate::lap::{Empty, Lap};

/// Draws a scene off screen while the camera circles it, and prints the time for a frame as JSON.
#[derive(clap::Args)]
pub(crate) struct Args {
    scene: Kind,
    /// How much of it there is.
    size: u32,
    #[command(flatten)]
    lap: Lap,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// One cube on a floor.
    Hello,
    /// SIZE still objects on a floor.
    Field,
    /// SIZE objects in a cloud, all moved every frame.
    Swarm,
    /// SIZE x SIZE cells of 10 m, plain grey.
    Terrain,
    /// SIZE skinned figures of 32 bones, each at its own moment of a clip.
    Crowd,
    /// SIZE models, each with a mesh and a texture of its own.
    Models,
    /// SIZE translucent objects.
    Glass,
    /// SIZE entities spawned and as many despawned in every 60 frames.
    Churn,
    /// SIZE entities in chains 100 deep, each turned every frame.
    Chains,
    /// A textured room with SIZE moving point lights.
    Lamps,
    /// SIZE textured models, of which one is dropped and another loaded on every frame.
    Turnover,
    /// SIZE sparks and puffs of smoke alive at once, from a hundred fountains.
    Particles,
}

/// Changes a scene for a point of the lap, from 0 to 1.
type Update = Box<dyn FnMut(&mut Context, f32)>;

/// A scene that has been built.
struct Built {
    /// The side of the square or cube that it fills. The camera circles at a quarter of this.
    side: f32,
    eye_height: f32,
    update: Update,
}

impl Built {
    fn still(side: f32, eye_height: f32) -> Self {
        Self { side, eye_height, update: Box::new(|_, _| {}) }
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let started = Instant::now();
    let mut run = args.lap.start::<Empty>(&["--quality", "high"])?;
    match_the_peer(&mut run.cx);
    let build = match args.scene {
        Kind::Hello => shared::hello,
        Kind::Field => shared::field,
        Kind::Swarm => shared::swarm,
        Kind::Terrain => shared::terrain,
        Kind::Crowd => strains::crowd,
        Kind::Models => strains::models,
        Kind::Glass => strains::glass,
        Kind::Churn => strains::churn,
        Kind::Chains => strains::chains,
        Kind::Lamps => strains::lamps,
        Kind::Turnover => strains::turnover,
        Kind::Particles => fountains::particles,
    };
    let Built { side, eye_height, mut update } = build(&mut run.cx, args.size)?;

    let name = args.scene.to_possible_value().map(|value| value.get_name().to_owned());
    args.lap.time(started, json!({ "scene": name, "size": args.size }), &mut run, |run, lap| {
        let around = Vec2::from_angle(lap * TAU) * side / 4.0;
        run.cx.camera.look_from(vec3(around.x, eye_height, around.y), [0.0; 3]);
        update(&mut run.cx, lap);
        Ok(())
    })
}

/// The high preset already has the peer's 4x multisampling and four 2048-texel cascades to 200 m.
fn match_the_peer(cx: &mut Context) {
    cx.camera.projection = Projection::Perspective { fov_y: 60_f32.to_radians(), near: 0.5 };
    let environment = &mut cx.renderer.environment;
    environment.sky = Sky::Plain { background: Color::hex(0x2b2c2f), ambient: Color::WHITE.scaled(0.05) };
    environment.sun.direction = vec3(0.5, 0.7, 0.3);
    environment.bloom = 0.0;
    cx.renderer.settings.terrain_error = 1.0;
}

/// A number in 0..1 that depends on `index` and `salt` alone. It is the peer's, so both place objects alike.
fn unit(index: u32, salt: u32) -> f32 {
    let mut hash = index.wrapping_mul(4).wrapping_add(salt).wrapping_mul(0x9E37_79B9);
    hash = (hash ^ (hash >> 16)).wrapping_mul(0x85EB_CA6B);
    ((hash ^ (hash >> 13)) >> 8) as f32 / 16_777_216.0
}

/// An object's place in a cube of that side, and how far it is turned.
fn scatter(index: u32, side: f32) -> (Vec3, f32) {
    ((vec3(unit(index, 0), unit(index, 1), unit(index, 2)) - 0.5) * side, unit(index, 3) * TAU)
}

/// The same, but at that height.
fn scatter_on_floor(index: u32, side: f32, height: f32) -> Transform {
    let (at, turn) = scatter(index, side);
    Transform::from_translation(at.with_y(height)).with_rotation(Quat::from_rotation_y(turn))
}

fn add_floor(cx: &mut Context, side: f32) -> Result<()> {
    let floor = cx.add_mesh(shapes::plane([side; 2], 1), Color::srgb(0.5, 0.5, 0.5))?;
    cx.world.spawn((floor, Still::at(Transform::IDENTITY), NoShadow));
    Ok(())
}

/// Four meshes in sixteen colours of that opacity. Object `i` shows model `i % 64`.
fn add_palette(cx: &mut Context, alpha: f32) -> Result<Vec<ModelId>> {
    let ball = |cuts| shapes::icosphere(0.6, cuts);
    let meshes = [shapes::cuboid(Vec3::ONE), ball(0), ball(1), ball(2)];
    let paint = |index: usize| Color::hsl((index / 4) as f32 * 22.5, 0.7, 0.5).with_alpha(alpha);
    (0..64).map(|index| cx.add_mesh(meshes[index % 4].clone(), paint(index))).collect()
}

//! The scenes that `peers/bevy` draws too.

use alula::{
    formats::HeightField,
    prelude::*,
    terrain::{Scenery, Terrain},
};

use super::{Built, add_floor, add_palette, scatter, scatter_on_floor};

const CELL: f32 = 10.0;

pub(super) fn hello(cx: &mut Context, _: u32) -> Result<Built> {
    add_floor(cx, 20.0)?;
    let cube = add_palette(cx, 1.0)?[0];
    cx.spawn_still(cube, scatter_on_floor(0, 0.0, 0.5));
    Ok(Built::still(20.0, 3.0))
}

pub(super) fn field(cx: &mut Context, size: u32) -> Result<Built> {
    let side = 4.0 * (size as f32).sqrt();
    add_floor(cx, side)?;
    for (index, &model) in (0..size).zip(add_palette(cx, 1.0)?.iter().cycle()) {
        cx.spawn_still(model, scatter_on_floor(index, side, 0.5));
    }
    Ok(Built::still(side, 30.0))
}

/// The point that an object circles, and where on that circle it starts.
struct Home(Vec3, f32);

pub(super) fn swarm(cx: &mut Context, size: u32) -> Result<Built> {
    let side = 8.0 * (size as f32).cbrt();
    for (index, &model) in (0..size).zip(add_palette(cx, 1.0)?.iter().cycle()) {
        let (at, phase) = scatter(index, side);
        cx.world.spawn((model, Transform::from_translation(at), Home(at, phase)));
    }
    let update = |cx: &mut Context, lap: f32| {
        cx.world.par_for_each::<(&Home, &mut Transform)>(|(Home(home, phase), transform)| {
            let angle = phase + lap * 20.0;
            let (sin, cos) = angle.sin_cos();
            transform.translation = (*home + 2.0 * vec3(cos, 0.0, sin)).into();
            transform.rotation = Quat::from_rotation_y(angle);
        });
    };
    Ok(Built { side, eye_height: 0.0, update: Box::new(update) })
}

pub(super) fn terrain(cx: &mut Context, size: u32) -> Result<Built> {
    let (side, samples) = (CELL * size as f32, size + 1);
    let along = |sample: u32| sample as f32 * CELL - side / 2.0;
    let metres = (0..samples).flat_map(|z| (0..samples).map(move |x| ground(vec2(along(x), along(z))))).collect();
    let field = HeightField { width: samples, height: samples, cell: DVec2::splat(CELL.into()), metres };
    cx.set_landscape(Landscape::new(Terrain::new(&field)?, Scenery::plain(Color::srgb(0.5, 0.5, 0.5))));
    cx.renderer.environment.sun.shadow_distance = 0.0;
    Ok(Built::still(side, 1500.0))
}

/// Ten octaves of crossed waves, in metres.
fn ground(mut at: Vec2) -> f32 {
    let (mut height, mut amplitude, mut frequency) = (0.0, 600.0, 0.0007);
    for _ in 0..10 {
        height += amplitude * (at.x * frequency).sin() * (at.y * frequency).cos();
        at = vec2(0.8, 0.6).rotate(at);
        (amplitude, frequency) = (amplitude * 0.47, frequency * 1.9);
    }
    height
}

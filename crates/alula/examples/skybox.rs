//! A panorama as the sky, lighting and mirrored in what stands under it: `cargo run --example skybox -- [FILE]`.

use alula::prelude::*;

struct Skybox;

impl Game for Skybox {
    const FLAGS: &[Flag] = &[Flag::positional("file", "An equirectangular picture")];

    fn start(cx: &mut Context) -> Result<Self> {
        let panorama = cx.options.path("file").map_or_else(|| Ok(sunset()), Image::load)?;
        cx.renderer.environment.sky = Sky::Box(cx.renderer.add_panorama(&panorama)?);
        cx.renderer.environment.sun.color = Color::BLACK;
        for (x, roughness, metallic) in [(-2.2, 0.0, 1.0), (0.0, 0.45, 1.0), (2.2, 1.0, 0.0)] {
            let ball =
                cx.add_mesh(shapes::sphere(1.0, 64, 32), Material { roughness, metallic, ..Default::default() })?;
            cx.spawn_still(ball, [x, 0.0, 0.0]);
        }
        cx.rig = Rig::Orbit(OrbitCamera { yaw: 0.0, pitch: 0.0, ..OrbitCamera::new([0.0; 3], 5.0) });
        Ok(Self)
    }
}

/// Dark hills under an evening sky.
fn sunset() -> Image {
    Image::from_fn(2048, 1024, |x, y| {
        let (turn, rise) = (x as f32 / 2048.0 * std::f32::consts::TAU, 1.0 - y as f32 / 512.0);
        let skyline = 0.03 + 0.03 * (5.0 * turn).sin() + 0.015 * (13.0 * turn).sin() + 0.006 * (37.0 * turn).sin();
        let glow = Color::hex(0xffa040).lerp(Color::hex(0xc06080), 0.5 + 0.5 * turn.cos());
        let sky = glow.lerp(Color::hex(0x204080), (rise * 3.0).clamp(0.0, 1.0).sqrt());
        let ground = Color::hex(0x20242c).lerp(Color::hex(0x8a7058), (-rise * 1.5).clamp(0.0, 1.0));
        ground.lerp(sky, ((rise - skyline) * 400.0).clamp(0.0, 1.0)).to_srgb8()
    })
}

fn main() -> ExitCode {
    alula::run::<Skybox>("Skybox")
}

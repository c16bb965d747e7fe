//! A dark hall with 256 drifting point lights and a sweeping spot.

use alula::prelude::*;

struct Lights;

impl Game for Lights {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.renderer.environment = Environment::indoors(Color::hex(0x181c28));

        let tiles = Image::from_fn(512, 512, |x, y| if x % 16 == 0 || y % 16 == 0 { [70; 4] } else { [200; 4] });
        let stone = Material { texture: Some(cx.renderer.add_texture(&tiles)?), roughness: 0.35, ..Default::default() };
        let hall = cx.add_mesh(shapes::cuboid([48.0, 12.0, 48.0]), Material { cull: Cull::Front, ..stone })?;
        let pillar = cx.add_mesh(shapes::cylinder(0.6, 12.0, 24), Color::hex(0xc0c0c0))?;
        cx.spawn_still(hall, [0.0, 6.0, 0.0]);
        for index in 0..36 {
            cx.spawn_still(pillar, [f64::from(index % 6) * 8.0 - 20.0, 6.0, f64::from(index / 6) * 8.0 - 20.0]);
        }

        let bulb =
            cx.add_mesh(shapes::icosphere(0.07, 1), Material { unlit: true, ..Color::WHITE.scaled(8.0).into() })?;
        for index in 0..256 {
            let color = Color::hsl(cx.rng.f32() * 360.0, 0.9, 0.6);
            let hub = Transform::from_xyz(f64::from(index % 16) * 3.0 - 22.5, 0.7, f64::from(index / 16) * 3.0 - 22.5);
            let hub = cx.world.spawn((hub.with_rotation(Quat::from_rotation_y(cx.rng.f32() * 6.3)),));
            cx.world.spawn((bulb, Tint(color), Light::point(color, 3.0), Still::at([1.2, 0.0, 0.0]), Parent(hub)));
        }
        let beam = Transform::IDENTITY.looking_at([0.0, -1.0, -1.0], Vec3::Y);
        cx.world.spawn((Light::spot(Color::WHITE, 40.0, 0.3).at(beam), Transform::from_xyz(0.0, 9.0, 0.0)));
        cx.rig = Rig::Fly(FlyCamera::new([1.0, 4.5, 15.0], [0.0; 3], 6.0));
        Ok(Self)
    }

    fn step(&mut self, cx: &mut Context) {
        cx.world.query_mut::<&mut Transform>().into_iter().for_each(|hub| hub.rotate_y(0.6 * cx.time.step()));
    }
}

fn main() -> ExitCode {
    alula::run::<Lights>("Lights")
}

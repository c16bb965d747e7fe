//! Names the entity and the triangle under the pointer, and paints whatever is clicked.

use alula::prelude::*;

struct Picking;

impl Game for Picking {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.input.bind("paint", Mouse::Left);
        let ring = cx.add_mesh(shapes::torus(0.8, 0.3, 24, 12), Color::WHITE.scaled(0.5))?;
        for index in -7..=7_i32 {
            let at =
                Transform::from_xyz(f64::from((index + 7) % 5 - 2) * 2.4, f64::from((index + 7) / 5 - 1) * 2.4, 0.0);
            cx.spawn_still(ring, at.with_rotation(Quat::from_rotation_x(0.3 + index as f32 * 0.7)));
        }
        cx.camera.look_from([0.0, 0.0, 8.0], [0.0; 3]);
        Ok(Self)
    }

    fn frame(&mut self, cx: &mut Context) {
        let ray = cx.cursor_ray().unwrap_or(cx.camera.ray(cx.viewport().center(), cx.viewport()));
        let Some(picked) = cx.pick(ray) else { return };
        if cx.input.pressed("paint") {
            cx.world.insert(picked.entity, Tint(Color::hsl(cx.rng.f32() * 360.0, 0.8, 0.6)));
        }
        cx.canvas.arrow_3d(picked.point, picked.point + picked.normal, Color::hex(0xffd040));
        let style = TextStyle::new(20.0).shadow();
        cx.canvas.text([16.0, 16.0], format_args!("Entity {:?}, triangle {}", picked.entity, picked.triangle), style);
    }
}

fn main() -> ExitCode {
    alula::run::<Picking>("Picking")
}

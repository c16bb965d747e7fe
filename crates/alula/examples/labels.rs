//! Text in the world, as solid letters and as labels, and debug lines round them.

use alula::prelude::*;

struct Sign {
    letters: Entity,
    bounds: Aabb,
}

impl Game for Sign {
    fn start(cx: &mut Context) -> Result<Self> {
        let ground = cx.add_mesh(shapes::plane(Vec2::splat(4000.0), 1), Color::hex(0x59616b))?;
        cx.spawn_still(ground, Transform::IDENTITY);
        cx.camera.look_from([2.0, 2.0, 5.5], [0.0, 1.0, 0.0]);

        let mesh = cx.canvas.text_mesh("Alula", TextStyle::new(2.0).bold().anchor(Anchor::Baseline), 0.4);
        let bounds = Aabb::from_points(mesh.positions.iter().copied());
        let model = cx.add_mesh(mesh, Color::hex(0xffb43c))?;
        Ok(Self { letters: cx.spawn(model, [0.0, 0.1, 0.0]), bounds })
    }

    fn step(&mut self, cx: &mut Context) {
        cx.world.transform_mut(self.letters).rotate_y(0.1 * cx.time.delta());
    }

    fn frame(&mut self, cx: &mut Context) {
        let Some(place) = cx.world.drawn_transform(self.letters) else { return };
        cx.canvas.box_3d(self.bounds, &place, Color::WHITE);
        cx.canvas.axes_3d(&place, 2.2);
        let style = TextStyle::new(18.0).anchor(Anchor::Bottom).shadow();
        cx.canvas.label(
            place.transform_point([0.0, 2.3, 0.0]),
            format_args!("{:.1} m wide", self.bounds.size().x),
            style,
        );
    }
}

fn main() -> ExitCode {
    alula::run::<Sign>("Labels")
}

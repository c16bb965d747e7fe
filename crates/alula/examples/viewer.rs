//! A model viewer with a control that the player can rebind: `cargo run --example viewer -- FILE`.

use alula::prelude::*;

struct Viewer(Entity);

impl Game for Viewer {
    const FLAGS: &[Flag] = &[Flag::positional("file", "The model to show")];

    fn start(cx: &mut Context) -> Result<Self> {
        cx.input.bind("spin", Key::Space.or(Pad::South));
        cx.ui.theme.size = 12.0;
        let model = cx.load_model(cx.options.path("file").context("name a model file")?)?;
        cx.rig = Rig::Orbit(OrbitCamera::framing(cx.model(model)?.bounds().bounding_sphere()));
        Ok(Self(cx.spawn(model, Transform::IDENTITY)))
    }

    fn step(&mut self, cx: &mut Context) {
        cx.world.transform_mut(self.0).rotate_y(cx.input.axis("spin") * cx.time.delta());
    }

    fn frame(&mut self, cx: &mut Context) {
        let area = Rect::new(8.0, 0.0, 300.0, 110.0);
        cx.ui.menu(&mut cx.input, &mut cx.canvas, "keys", area, |menu| menu.binding("Spin", "spin"));
    }
}

fn main() -> ExitCode {
    alula::run::<Viewer>("Alula viewer")
}

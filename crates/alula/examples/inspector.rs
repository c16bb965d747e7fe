//! An egui window that edits the scene. A game needs the `egui` feature of `alula` for this.

use alula::{egui, prelude::*};

struct Inspector {
    ring: Entity,
    name: String,
    color: [f32; 3],
    size: f32,
}

impl Game for Inspector {
    fn start(cx: &mut Context) -> Result<Self> {
        let model = cx.add_mesh(shapes::torus(1.0, 0.4, 48, 24), Color::WHITE)?;
        let ring = cx.spawn(model, Transform::default());
        cx.rig = Rig::Orbit(OrbitCamera { yaw: 0.0, pitch: -0.6, ..OrbitCamera::new([-1.8, 0.0, 0.0], 5.0) });
        Ok(Self { ring, name: "Ring".into(), color: [0.8, 0.25, 0.04], size: 1.0 })
    }

    fn frame(&mut self, cx: &mut Context) {
        let [red, green, blue] = self.color;
        cx.world.insert(self.ring, Tint(Color::linear(red, green, blue)));
        cx.world.teleport(self.ring, Transform::default().with_scale(Vec3::splat(self.size)));
        if let Some(above) = cx.project([0.0, 1.6 * f64::from(self.size), 0.0]) {
            cx.canvas.text(above, self.name.as_str(), TextStyle::new(20.0).anchor(Anchor::Center).shadow());
        }

        cx.egui(|ui, cx| {
            egui::Window::new("Inspector").default_size([200.0, 180.0]).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.color_edit_button_rgb(&mut self.color);
                    ui.text_edit_singleline(&mut self.name);
                });
                ui.add(egui::Slider::new(&mut self.size, 0.2..=2.0).text("Size"));
                ui.checkbox(&mut cx.overlay.visible, "Performance overlay");
                ui.separator();
                ui.label("Drag the scene to turn it, and scroll to zoom.");
                if ui.button("Quit").clicked() {
                    cx.quit();
                }
            });
        });
    }
}

fn main() -> ExitCode {
    alula::run::<Inspector>("Inspector")
}

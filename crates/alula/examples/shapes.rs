//! The built-in shapes with a texture, a tint for each object, and a mesh that changes every frame.

use alula::prelude::*;

struct Shapes {
    pond: ModelId,
}

impl Game for Shapes {
    fn start(cx: &mut Context) -> Result<Self> {
        let squares = Image::from_fn(128, 128, |x, y| if (x ^ y) & 16 == 0 { [235; 4] } else { [110, 110, 110, 255] });
        let material = Material { texture: Some(cx.renderer.add_texture(&squares)?), ..Default::default() };
        let meshes = [
            shapes::cuboid([1.4; 3]),
            shapes::sphere(0.9, 48, 24),
            shapes::cone(0.8, 1.8, 48),
            shapes::cylinder(0.7, 1.6, 48),
            shapes::torus(0.7, 0.3, 48, 24),
        ];
        for (index, mesh) in meshes.into_iter().enumerate() {
            let model = cx.add_mesh(mesh, material.clone())?;
            let tint = Tint(Color::hsl(index as f32 * 70.0, 0.8, 0.65));
            cx.world.spawn((model, Transform::from_xyz(index as f64 * 2.4 - 4.8, 1.5, 0.0), tint));
        }

        let pond = cx.add_mesh(Mesh::default(), Material { roughness: 0.2, ..Color::hex(0x2a6a8a).into() })?;
        cx.spawn_still(pond, Transform::IDENTITY);
        cx.rig = Rig::Orbit(OrbitCamera { yaw: 0.0, pitch: -0.45, ..OrbitCamera::new([0.0, 0.8, 0.0], 8.5) });
        Ok(Self { pond })
    }

    fn step(&mut self, cx: &mut Context) {
        for transform in cx.world.query_mut::<&mut Transform>() {
            transform.rotate(Quat::from_scaled_axis(vec3(0.4, 0.7, 0.0) * cx.time.step()));
        }
    }

    fn frame(&mut self, cx: &mut Context) {
        let (mut ripples, seconds) = (shapes::plane([14.0, 8.0], 64), cx.time.seconds() as f32);
        ripples.positions.iter_mut().for_each(|at| at.y = 0.1 * (3.0 * (at.length() - seconds)).sin());
        ripples.compute_normals();
        if let Err(error) = cx.renderer.update_mesh(self.pond, ripples) {
            cx.fail(error);
        }
    }
}

fn main() -> ExitCode {
    alula::run::<Shapes>("Shapes")
}

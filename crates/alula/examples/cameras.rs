//! A split screen, half perspective and half a map, and a third camera that draws onto a billboard.

use alula::prelude::*;

struct Cameras {
    car: Entity,
    billboard: TextureId,
}

impl Game for Cameras {
    fn start(cx: &mut Context) -> Result<Self> {
        let ground = cx.add_mesh(shapes::plane([60.0; 2], 1), Color::hex(0x5d7046))?;
        let tower = cx.add_mesh(shapes::cuboid([1.0, 3.0, 1.0]), Color::WHITE)?;
        cx.spawn_still(ground, Transform::IDENTITY);
        for index in 0..12 {
            let degrees = index as f32 * 30.0;
            let at = Quat::from_rotation_y(degrees.to_radians()) * vec3(9.0, 1.5, 0.0);
            cx.world.spawn((tower, Still::at(at.as_dvec3()), Tint(Color::hsl(degrees, 0.6, 0.55))));
        }

        let billboard = cx.renderer.add_target([512, 256])?;
        let screen = Material { texture: Some(billboard), unlit: true, ..Default::default() };
        let screen = cx.add_mesh(shapes::plane([10.0, 5.0], 1), screen)?;
        cx.spawn_still(screen, Transform::from_xyz(0.0, 6.5, -9.0).with_rotation(Quat::from_rotation_x(1.57)));

        let car = cx.add_mesh(shapes::cuboid([1.0, 0.8, 2.0]), Color::hex(0xd03020))?;
        cx.camera.look_from([0.0, 8.0, 17.0], [0.0, 2.0, 0.0]);
        cx.camera_area = Viewport::sized(0.6, 1.0);
        Ok(Self { car: cx.spawn(car, [5.0, 0.4, 0.0]), billboard })
    }

    fn step(&mut self, cx: &mut Context) {
        let car = cx.world.transform_mut(self.car);
        car.translate(car.forward() * 3.0 * cx.time.step());
        car.rotate_y(0.6 * cx.time.step());
    }

    fn frame(&mut self, cx: &mut Context) {
        let map = Camera {
            transform: Transform::from_xyz(0.0, 20.0, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z),
            projection: Projection::Orthographic { height: 32.0, near: 0.0, far: 40.0 },
        };
        let roof = cx.world.drawn_transform(self.car).unwrap_or_default() * Transform::from_xyz(0.0, 1.0, 1.0);
        let driver = Camera { transform: roof, ..Default::default() };
        cx.views.clear();
        cx.views.extend([View::from(map).within([0.6, 0.0], [0.4, 1.0]), View::from(driver).onto(self.billboard)]);
    }
}

fn main() -> ExitCode {
    alula::run::<Cameras>("Cameras")
}

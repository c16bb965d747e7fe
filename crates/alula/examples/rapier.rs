//! Rigid bodies from Rapier: a stack of boxes to knock over.
//!
//! Rapier has its own version of glam, so vectors and rotations cross as arrays.

use alula::prelude::*;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};

const ROWS: u8 = 6;
const BALL_RADIUS: f32 = 0.45;
const BALL_SPEED: f32 = 24.0;

struct Stack {
    physics: PhysicsWorld,
    cube: ModelId,
    ball: ModelId,
}

impl Stack {
    fn restack(&mut self, cx: &mut Context) {
        self.remove_if(cx, |_| true);
        for row in 0..ROWS {
            for column in 0..ROWS - row {
                let at = vec3(1.1 * (f32::from(column) - 0.5 * f32::from(ROWS - row - 1)), 0.5 + f32::from(row), 0.0);
                let entity = self.add(cx, self.cube, at, Vec3::ZERO, ColliderBuilder::cuboid(0.5, 0.5, 0.5));
                cx.world.insert(entity, Tint(Color::hsl(10.0 + 38.0 * f32::from(row), 0.7, 0.55)));
            }
        }
    }

    /// Makes a body, and an entity that shows it.
    fn add(&mut self, cx: &mut Context, model: ModelId, at: Vec3, velocity: Vec3, shape: ColliderBuilder) -> Entity {
        let body = RigidBodyBuilder::dynamic().translation(at.to_array().into()).linvel(velocity.to_array().into());
        let (body, _) = self.physics.insert(body, shape);
        cx.world.spawn((model, Transform::from_translation(at.as_dvec3()), body))
    }

    fn remove_if(&mut self, cx: &mut Context, is_gone: fn(&Transform) -> bool) {
        let bodies = cx.world.query_mut::<(Entity, &Transform, &RigidBodyHandle)>().into_iter();
        let gone: Vec<_> = bodies.filter(|(_, at, _)| is_gone(at)).map(|(entity, _, &body)| (entity, body)).collect();
        for (entity, body) in gone {
            self.physics.remove_body(body);
            cx.world.despawn(entity);
        }
    }
}

impl Game for Stack {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.input.bind("throw", Mouse::Left.or(Key::Space).or(Pad::South));
        cx.input.bind("restack", Key::R.or(Pad::North));
        cx.input.bind("camera.drag", Mouse::Right);
        cx.rig = Rig::Orbit(OrbitCamera { yaw: 0.5, pitch: -0.25, ..OrbitCamera::new([0.0, 2.5, 0.0], 9.0) });
        cx.renderer.environment.sun.direction = vec3(-0.5, 0.7, 0.6);

        let mut physics = PhysicsWorld::new();
        let floor = cx.add_mesh(shapes::cuboid([40.0, 1.0, 40.0]), Color::hex(0x8c877c))?;
        cx.spawn_still(floor, Transform::from_xyz(0.0, -0.5, 0.0));
        let fixed = RigidBodyBuilder::fixed().translation([0.0, -0.5, 0.0].into());
        physics.insert(fixed, ColliderBuilder::cuboid(20.0, 0.5, 20.0));

        let cube = cx.add_mesh(shapes::cuboid(Vec3::ONE), Color::WHITE)?;
        let ball = cx.add_mesh(shapes::icosphere(BALL_RADIUS, 3), Color::hex(0x30343c))?;
        let mut stack = Self { physics, cube, ball };
        stack.restack(cx);
        Ok(stack)
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.input.pressed("restack") {
            self.restack(cx);
        }
        if cx.input.pressed("throw") {
            let [eye, aim] = ["eye", "aim"].map(|action| cx.input.vector(action).as_vec3());
            self.add(cx, self.ball, eye, BALL_SPEED * aim, ColliderBuilder::ball(BALL_RADIUS).density(8.0));
        }
        self.physics.integration_parameters.dt = cx.time.delta();
        self.physics.step();
        for (transform, &body) in cx.world.query_mut::<(&mut Transform, &RigidBodyHandle)>() {
            let body = &self.physics.bodies[body];
            transform.translation = Vec3::from(body.translation().to_array()).as_dvec3();
            transform.rotation = Quat::from_array(body.rotation().to_array());
        }
        self.remove_if(cx, |transform| transform.translation.y < -50.0);
    }

    fn frame(&mut self, cx: &mut Context) {
        // The aim reaches the steps as actions, so that replays repeat it.
        let ray = cx.cursor_ray().unwrap_or(cx.camera.ray(cx.viewport().center(), cx.viewport()));
        cx.input.set_vector("eye", ray.origin);
        cx.input.set_vector("aim", ray.direction);
        cx.canvas.text([16.0, 16.0], "A click throws, a right drag turns, R restacks", TextStyle::new(16.0).shadow());
    }
}

fn main() -> ExitCode {
    alula::run::<Stack>("Rapier")
}

//! A first-person walk: colliders, a character, mouse look that can be replayed, and a placed sound.

use alula::prelude::*;

struct Walk {
    player: Entity,
    walker: Walker,
    chime: Sound,
}

impl Game for Walk {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.input.bind("right", axis(Key::A, Key::D).or(Stick::LeftX));
        cx.input.bind("ahead", axis(Key::S, Key::W).or(Stick::LeftY));
        cx.input.bind("jump", Key::Space.or(Pad::South));
        cx.input.bind("paint", Mouse::Left);
        cx.input.bind("quit", Key::Escape);
        cx.window.cursor = Cursor::Captured;

        let cube = cx.add_mesh(shapes::cuboid(Vec3::ONE), Color::hex(0x8c877c))?;
        let mut block = |center: DVec3, size: Vec3| {
            let place = Transform::from_translation(center).with_scale(size);
            cx.world.spawn((cube, Still::at(place), Collider::cuboid(DVec3::ONE)));
        };
        block(dvec3(0.0, -0.5, 0.0), vec3(60.0, 1.0, 60.0));
        for stair in 0..24 {
            let (height, angle) = (0.25 * f64::from(stair + 1), 0.25 * f64::from(stair));
            block(dvec3(5.0 * angle.sin(), 0.5 * height, 5.0 * angle.cos() - 10.0), vec3(1.8, height as f32, 1.8));
        }

        let player = cx.world.spawn((Transform::from_xyz(0.0, 0.0, 2.0),));
        cx.rig = Rig::FirstPerson(player, Eyes::default());
        Ok(Self {
            player,
            walker: Walker::default(),
            chime: Sound::from_fn(1.0, |t| 0.4 * (4000.0 * t).sin() * (-8.0 * t).exp()),
        })
    }

    fn step(&mut self, cx: &mut Context) {
        let velocity = 5.0 * cx.stride(cx.input.direction("right", "ahead"));
        if cx.input.pressed("jump") {
            self.walker.jump(1.0);
        }
        let feet = &mut cx.world.transform_mut(self.player).translation;
        self.walker.walk(feet, velocity, cx.time.delta(), cx.collisions.except(self.player));

        let Some(sight) = cx.gaze() else { return };
        if cx.input.pressed("paint")
            && let Some(hit) = cx.collisions.cast_ray(sight, 50.0)
            && let Some(block) = hit.entity
        {
            cx.world.insert(block, Tint(Color::hsl(360.0 * cx.rng.f32(), 0.8, 0.6)));
            cx.audio.play(&self.chime).at(hit.point);
        }
        if sight.origin.y < -50.0 {
            cx.world.teleport(self.player, [0.0, 5.0, 2.0]);
        }
    }

    fn frame(&mut self, cx: &mut Context) {
        cx.canvas.circle(cx.canvas.size() / 2.0, 2.5, Color::WHITE);
        cx.canvas.text(
            [16.0, 16.0],
            "WASD walks, Space jumps, a click paints, Esc quits",
            TextStyle::new(16.0).shadow(),
        );
        if cx.input.pressed("quit") {
            cx.quit();
        }
    }
}

fn main() -> ExitCode {
    alula::run::<Walk>("Alula walk")
}

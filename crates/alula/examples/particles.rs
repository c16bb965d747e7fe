//! Fire, smoke, sparks, a trail and explosions. F3 shows what they cost.

use alula::prelude::*;

struct Fireworks;

impl Game for Fireworks {
    fn start(cx: &mut Context) -> Result<Self> {
        let ground = cx.add_mesh(shapes::plane(Vec2::splat(4000.0), 1), Color::hex(0x55603f))?;
        cx.spawn_still(ground, Transform::IDENTITY);
        cx.rig = Rig::Orbit(OrbitCamera { pitch: 0.1, yaw: 0.0, ..OrbitCamera::new([0.0, 5.0, 0.0], 16.0) });
        cx.renderer.effects.wind = vec3(1.0, 0.0, -0.5);
        Ok(Self)
    }

    fn step(&mut self, cx: &mut Context) {
        let effects = &mut cx.renderer.effects;
        effects.emit(&Particles::FIRE, [-6.0, 0.3, 3.0], 60.0);
        effects.emit(&Particles::SMOKE, [-6.0, 1.8, 3.0], 14.0);
        effects.emit(&Particles::SPARKS, Emitter::at([7.0, 0.1, 2.0]).toward([-0.3, 1.0, 0.0]), 200.0);

        let turn = 1.4 * cx.time.seconds();
        effects.trail(
            "rocket",
            &Trail::SMOKE,
            [30.0 * turn.cos(), 22.0 + 6.0 * turn.sin(), 20.0 * turn.sin() - 60.0],
            1.0,
        );
        if cx.time.steps() % 360 == 300 {
            effects.explosion([2.0, 7.0, -14.0], 4.0);
        }
    }
}

fn main() -> ExitCode {
    alula::run::<Fireworks>("Particles")
}

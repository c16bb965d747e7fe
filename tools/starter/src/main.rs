//! Steer a paper dart through rings.

use alula::prelude::*;

const TITLE: &str = "Starter";
/// Metres a second.
const SPEED: f32 = 12.0;
/// Radians a second.
const TURN_RATE: f32 = 1.6;
const RING_RADIUS: f32 = 2.0;
const ALTITUDE: f64 = 3.0;

struct Flight {
    dart: Entity,
    ring: Entity,
    chime: Sound,
    score: u32,
}

impl Game for Flight {
    /// Runs once.
    fn start(cx: &mut Context) -> Result<Self> {
        cx.input.bind("turn", axis(Key::A, Key::D).or(axis(Key::Left, Key::Right)).or(Stick::LeftX));
        cx.input.bind("quit", Key::Escape);
        add_meadow(cx)?;

        let dart = cx.load_model("dart.x")?;
        let dart = cx.spawn(dart, Transform::from_xyz(0.0, ALTITUDE, 0.0));
        cx.rig = Rig::Follow(dart, FollowCamera::new(5.0, 1.8));

        let ring = cx.add_mesh(shapes::torus(RING_RADIUS, 0.2, 48, 12), Color::hex(0xffb020))?;
        let upright = Quat::from_rotation_x(90_f32.to_radians());
        let ring = cx.spawn(ring, Transform::from_xyz(0.0, ALTITUDE, -30.0).with_rotation(upright));

        let chime = Sound::from_fn(0.6, |t| 0.4 * (5500.0 * t).sin() * (-10.0 * t).exp());
        Ok(Self { dart, ring, chime, score: 0 })
    }

    /// Runs 120 times a second, and holds the rules.
    fn step(&mut self, cx: &mut Context) {
        let (turn, seconds) = (cx.input.axis("turn"), cx.time.delta());
        let dart = cx.world.transform_mut(self.dart);
        dart.rotate_y(-turn * TURN_RATE * seconds);
        dart.translate(dart.forward() * SPEED * seconds);
        let dart = *dart;

        if dart.translation.distance(cx.world.transform(self.ring).translation) < RING_RADIUS.into() {
            self.score += 1;
            cx.audio.play(&self.chime);
            let mut next = dart;
            next.rotate_y(cx.rng.f32() - 0.5);
            next.translate(next.forward() * 30.0);
            next.rotation *= Quat::from_rotation_x(90_f32.to_radians());
            cx.world.teleport(self.ring, next);
        }
    }

    /// Runs once for each picture, and changes nothing that `step` reads.
    fn frame(&mut self, cx: &mut Context) {
        cx.canvas.text([20.0, 16.0], format_args!("Rings: {}", self.score), TextStyle::new(32.0).bold().shadow());
        cx.canvas.text([20.0, 60.0], "A and D turn, Esc quits", TextStyle::new(18.0).shadow());
        if cx.input.pressed("quit") {
            cx.quit();
        }
    }
}

fn add_meadow(cx: &mut Context) -> Result<()> {
    let grass = cx.add_mesh(shapes::plane([20_000.0; 2], 1), Color::hex(0x5d8a40))?;
    cx.spawn_still(grass, Transform::IDENTITY);
    let shrub = cx.add_mesh(shapes::cone(0.8, 2.0, 8), Color::hex(0x2c5530))?;
    for _ in 0..8_000 {
        let [x, z] = [cx.rng.f64(), cx.rng.f64()].map(|share| 1_500.0 * (share - 0.5));
        cx.spawn_still(shrub, [x, 1.0, z]);
    }
    Ok(())
}

fn main() -> ExitCode {
    alula::run::<Flight>(TITLE)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score_after_turning(turn: f32) -> Result<u32> {
        let mut run = Headless::<Flight>::start([])?;
        run.cx.input.set("turn", turn);
        run.play(3.0);
        Ok(run.game.score)
    }

    #[test]
    fn the_first_ring_is_straight_ahead() -> Result<()> {
        assert_eq!(score_after_turning(0.0)?, 1);
        assert_eq!(score_after_turning(1.0)?, 0);
        Ok(())
    }
}

//! Roll a ball over twelve coins, against the clock. `docs/tutorial.md` builds it step by step.

use alula::prelude::*;

const COINS: u32 = 12;

#[derive(Default)]
struct CoinRun {
    score: u32,
    seconds: f32,
    best: Option<f32>,
}

impl Game for CoinRun {
    fn start(cx: &mut Context) -> Result<Self> {
        add_field(cx)?;
        add_ball(cx)?;
        add_coins(cx)?;
        Ok(Self::default())
    }

    fn step(&mut self, cx: &mut Context) {
        roll(cx);
        self.score += collect(cx);
        self.keep_time(cx);
    }

    fn frame(&mut self, cx: &mut Context) {
        self.show_score(cx);
        self.show_result(cx);
    }
}

fn add_field(cx: &mut Context) -> Result<()> {
    let grass = cx.add_mesh(shapes::cylinder(12.0, 1.0, 64), Color::hex(0x4f7d3a))?;
    cx.spawn_still(grass, [0.0, -0.5, 0.0]);
    cx.camera.look_from([0.0, 13.0, 18.0], [0.0, 0.0, 2.0]);
    cx.renderer.environment.sun.set_hour(16.0);
    Ok(())
}

struct Ball {
    velocity: Vec3,
}

fn add_ball(cx: &mut Context) -> Result<()> {
    cx.input.bind("right", axis(Key::A, Key::D).or(Stick::LeftX));
    cx.input.bind("ahead", axis(Key::S, Key::W).or(Stick::LeftY));
    let model = cx.add_mesh(shapes::icosphere(0.7, 3), Color::hex(0xd03828))?;
    cx.world.spawn((model, Transform::from_xyz(0.0, 0.7, 0.0), Ball { velocity: Vec3::ZERO }));
    Ok(())
}

fn roll(cx: &mut Context) {
    let (push, seconds) = (cx.input.direction("right", "ahead"), cx.time.delta());
    for (place, ball) in cx.world.query_mut::<(&mut Transform, &mut Ball)>() {
        ball.velocity += (20.0 * vec3(push.x, 0.0, -push.y) - 1.5 * ball.velocity) * seconds;
        place.translate(ball.velocity * seconds);
        place.translation = place.translation.clamp_length_max(11.5).with_y(0.7);
    }
}

struct Coin;

fn add_coins(cx: &mut Context) -> Result<()> {
    let gold = Material { metallic: 0.5, roughness: 0.3, ..Color::hex(0xffc830).into() };
    let model = cx.add_mesh(shapes::torus(0.45, 0.16, 24, 12), gold)?;
    for index in 0..COINS {
        let at = DVec2::from_angle(2.4 * f64::from(index)) * (3.0 + 7.5 * cx.rng.f64());
        let place = Transform::from_xyz(at.x, 0.8, at.y).with_rotation(Quat::from_rotation_x(1.57));
        cx.world.spawn((Coin, model, place, Collider::sphere(0.6)));
    }
    Ok(())
}

fn collect(cx: &mut Context) -> u32 {
    for (_, place) in cx.world.query_mut::<(&Coin, &mut Transform)>() {
        place.rotate_y(2.0 * cx.time.delta());
    }
    let mut touched = Vec::new();
    for (_, place) in cx.world.query_mut::<(&Ball, &Transform)>() {
        touched.extend(cx.collisions.overlaps(Sphere::new(place.translation, 0.7)));
    }
    for contact in &touched {
        contact.entity.inspect(|&coin| cx.world.despawn(coin));
        celebrate(cx, contact.point);
    }
    touched.len() as u32
}

fn celebrate(cx: &mut Context, at: DVec3) {
    let chime = Sound::from_fn(0.4, |t| 0.4 * (6000.0 * t).sin() * (-14.0 * t).exp());
    cx.audio.play(&chime).at(at).reach(20.0);
    cx.renderer.effects.burst(&Particles::SPARKS, at, 40);
}

impl CoinRun {
    fn keep_time(&mut self, cx: &mut Context) {
        if self.score < COINS {
            self.seconds += cx.time.delta();
        } else if self.best.is_none() {
            let earlier: Option<f32> = cx.saves.load("best");
            self.best = Some(earlier.map_or(self.seconds, |best| best.min(self.seconds)));
            cx.saves.save("best", &self.best);
        }
    }

    fn show_score(&self, cx: &mut Context) {
        let style = TextStyle::new(28.0).bold().shadow();
        cx.canvas.text([20.0, 16.0], format_args!("{} of {COINS}   {:.1} s", self.score, self.seconds), style);
    }

    fn show_result(&self, cx: &mut Context) {
        let Some(best) = self.best else { return };
        let area = Rect::centered(cx.canvas.bounds().center(), [360.0, 300.0]);
        let quits = cx.ui.menu(&mut cx.input, &mut cx.canvas, "result", area, |menu| {
            menu.title("All collected");
            menu.readout("Best", format_args!("{best:.1} s"));
            menu.button("Quit")
        });
        if quits {
            cx.quit();
        }
    }
}

fn main() -> ExitCode {
    alula::run::<CoinRun>("Coin Run")
}

#[test]
fn steering_at_each_coin_wins() -> Result<()> {
    let mut run = Headless::<CoinRun>::start(["--seed", "7"])?;
    while run.game.best.is_none() {
        let world = &mut run.cx.world;
        let ball = world.query_mut::<(&Ball, &Transform)>().into_iter().next().map(|(_, it)| it.translation);
        let coin = world.query_mut::<(&Coin, &Transform)>().into_iter().next().map(|(_, it)| it.translation);
        let way = (coin.context("no coin")? - ball.context("no ball")?).normalize().as_vec3();
        run.cx.input.set("right", way.x);
        run.cx.input.set("ahead", -way.z);
        run.play(0.1);
        ensure!(run.game.seconds < 120.0, "only {} coins in two minutes", run.game.score);
    }
    assert_eq!(run.game.score, COINS);
    assert_eq!(run.cx.saves.load::<Option<f32>>("best"), Some(run.game.seconds));
    Ok(())
}

//! A small game for tests to steer. It takes commands on standard input, and answers each with its state in JSON.

use std::{
    collections::BTreeSet,
    f32::consts::TAU,
    io::stdin,
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use alula::{Asset, AssetFile, json::json, prelude::*};

/// A runner heads for a wall this far off, which a step of a quarter of a second would pass through.
const WALL: f64 = 2.0;
const SPEED: f32 = 40.0;

const STICK: [(&str, FlightStick); 4] =
    [("x", FlightStick::X), ("y", FlightStick::Y), ("twist", FlightStick::Twist), ("lever", FlightStick::Throttle)];

struct Probe {
    commands: Receiver<String>,
    runner: Entity,
    walker: Walker,
    /// How many numbers to save in every frame.
    churn: u64,
    steps_at_last_frame: u64,
    most_steps: u64,
    /// Each drawn frame takes a slightly different time, by which they are counted.
    draws: (u64, Duration),
}

/// An asset that never finishes loading.
struct Endless;

impl Asset for Endless {
    fn load(_: &AssetFile) -> Result<Self> {
        loop {
            thread::park();
        }
    }
}

impl Game for Probe {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.input.bind("run", Key::W.or(Pad::South).or(Pad::Up).or(FlightStick::Trigger));
        cx.input.bind("roll", axis(Key::A, Key::D).or(Stick::LeftX));
        cx.input.bind("throttle", Bindings::NONE);
        STICK.into_iter().for_each(|(action, axis)| cx.input.bind(action, axis));
        cx.renderer.environment = Environment::indoors(Color::hex(0x8090b0));
        cx.camera.look_from([0.0, 2.0, 6.0], [0.0; 3]);
        let cube = cx.add_mesh(shapes::cuboid(Vec3::ONE), Color::hex(0xffb020))?;
        cx.world.spawn((Still::at([WALL, 0.0, 0.0]), Collider::cuboid([0.02, 20.0, 20.0])));
        let runner = cx.world.spawn((cube, Transform::IDENTITY, Tracked::named("runner")));
        let mut walker = Walker::default();
        walker.gravity = 0.0;

        let (sender, commands) = mpsc::channel();
        thread::spawn(move || stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Ok(Self {
            commands,
            runner,
            walker,
            churn: 0,
            steps_at_last_frame: 0,
            most_steps: 0,
            draws: Default::default(),
        })
    }

    fn step(&mut self, cx: &mut Context) {
        let (feet, speed) = (&mut cx.world.transform_mut(self.runner).translation, SPEED * cx.input.axis("run"));
        self.walker.walk(feet, Vec3::X * speed, cx.time.delta(), cx.collisions.except(self.runner));
    }

    fn frame(&mut self, cx: &mut Context) {
        let steps = cx.time.steps();
        self.most_steps = self.most_steps.max(steps - std::mem::replace(&mut self.steps_at_last_frame, steps));
        let host_time = cx.renderer.stats().host_time;
        self.draws = (self.draws.0 + u64::from(host_time != self.draws.1), host_time);
        if self.churn > 0 {
            cx.saves.save("numbers", &vec![steps; self.churn as usize]);
        }
        if let Ok(command) = self.commands.try_recv() {
            self.obey(cx, &command);
            self.answer(cx);
            if command == "stall" {
                thread::sleep(Duration::from_millis(500));
            }
        }
    }

    fn stop(&mut self, cx: &mut Context) {
        cx.saves.save("progress", &cx.time.steps());
    }
}

impl Probe {
    fn obey(&mut self, cx: &mut Context, command: &str) {
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        let number = rest.parse::<u32>().unwrap_or(0);
        match verb {
            "state" | "stall" => {}
            "quit" => cx.quit(),
            "fullscreen" => cx.window.fullscreen ^= true,
            "capture" => cx.window.cursor = Cursor::Captured,
            "resize" => cx.window.resize([number, number]),
            "listen" => cx.input.listen_for(rest, 0),
            "rumble" => cx.input.rumble(1.0, 0.5, 30.0),
            "hum" => _ = cx.audio.play(&Sound::from_fn(1.0, |t| 0.5 * (TAU * 480.0 * t).sin())).looped(),
            "churn" => self.churn = number.into(),
            "save" => _ = cx.saves.save("numbers", &vec![7; number as usize]),
            "win" => _ = cx.saves.update("won", |won: &mut BTreeSet<u32>| _ = won.insert(number)),
            "load" => {
                cx.assets.embed("endless", &[]);
                cx.assets.preload::<Endless>("endless");
            }
            _ => panic!("the probe cannot {verb}"),
        }
    }

    fn answer(&self, cx: &Context) {
        let state = json!({
            "size": cx.window.size(),
            "scale": cx.window.scale(),
            "has_focus": cx.window.has_focus(),
            "fullscreen": cx.window.fullscreen,
            "steps": cx.time.steps(),
            "most_steps": self.most_steps,
            "draws": self.draws.0,
            "run": cx.input.axis("run"),
            "roll": cx.input.axis("roll"),
            "throttle": cx.input.axis("throttle"),
            "stick": STICK.map(|(action, _)| cx.input.axis(action)),
            "is_listening": cx.input.is_listening(),
            "to_wall": WALL - cx.world.transform(self.runner).translation.x,
            "loaded": cx.assets.progress(),
        });
        println!("{state}");
    }
}

fn main() -> ExitCode {
    alula::run::<Probe>("Probe")
}

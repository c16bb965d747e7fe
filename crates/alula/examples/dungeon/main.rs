//! A whole game: take five gems from a crypt of merged `.x` tiles, and get out before its warden finds you.

mod hud;
pub(crate) mod level;
pub(crate) mod maze;
pub(crate) mod quest;
mod sounds;

use alula::prelude::*;

use self::{quest::*, sounds::Sounds};

const STORY: &str = "Five gems open the gate behind you. Each one quickens the warden. \
                     Take the flame from a torch: thrown, it fells him for a while.";

pub(crate) struct Dungeon {
    pub quest: Quest,
    sounds: Sounds,
    best_seconds: Option<f32>,
}

impl Game for Dungeon {
    const FLAGS: &[Flag] = &[Flag::switch("play", "Skip the menu")];

    fn start(cx: &mut Context) -> Result<Self> {
        cx.assets.add_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/dungeon/assets"));
        cx.input.bind("play.right", axis(Key::A, Key::D).or(Stick::LeftX));
        cx.input.bind("play.ahead", axis(Key::S, Key::W).or(Stick::LeftY));
        cx.input.bind("play.use", Mouse::Left.or(Key::E).or(Pad::South));
        cx.input.bind("play.pause", Key::Escape.or(Pad::Start));
        cx.input.bind("begin", Bindings::NONE);
        cx.renderer.environment = Environment::indoors(Color::hex(0x202a44));
        cx.camera.projection = Projection::perspective(1.15);
        let sounds = Sounds::new();
        let stage = if cx.options.has("play") { Stage::Playing } else { Stage::Waiting };
        Ok(Self { quest: Quest::new(cx, &sounds, stage)?, sounds, best_seconds: cx.saves.load("best") })
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.input.pressed("begin") {
            match Quest::new(cx, &self.sounds, Stage::Playing) {
                Ok(quest) => self.quest = quest,
                Err(error) => return cx.fail(error),
            }
        }
        self.quest.step(cx, &self.sounds);
    }

    fn frame(&mut self, cx: &mut Context) {
        if self.quest.stage == Stage::Escaped && self.best_seconds.is_none_or(|best| self.quest.seconds < best) {
            self.best_seconds = Some(self.quest.seconds);
            cx.saves.save("best", &self.best_seconds);
        }
        cx.time.paused |= cx.input.pressed("play.pause");
        let is_playing = self.quest.stage == Stage::Playing && !cx.time.paused;
        cx.window.cursor = if is_playing { Cursor::Captured } else { Cursor::Free };
        cx.input.enable("play", is_playing);
        cx.input.enable("camera", is_playing);
        cx.audio.set_paused(Bus::EFFECTS, cx.time.paused);
        let sighted = sight(cx);
        cx.set_entity("sights", sighted);
        if is_playing { hud::draw(cx, &self.quest) } else { self.menu(cx) }
    }
}

impl Dungeon {
    fn menu(&self, cx: &mut Context) {
        let title = match self.quest.stage {
            Stage::Waiting => "The Warden's Crypt".into(),
            Stage::Playing => "Paused".into(),
            Stage::Escaped => format!("Out in {:.1} s", self.quest.seconds),
            Stage::Caught => "The warden has you".into(),
        };
        let (begins, quits) = cx.canvas.scaled(cx.canvas.size().y / 760.0, |canvas| {
            cx.ui.menu(&mut cx.input, canvas, &title, Rect::new(40.0, 20.0, 520.0, 720.0), |menu| {
                menu.title(&title);
                menu.text(STORY);
                self.best_seconds.inspect(|best| menu.readout("Best", format_args!("{best:.1} s")));
                cx.time.paused = cx.time.paused && !(menu.button("Resume") || menu.back());
                let begins = menu.button(if self.quest.stage == Stage::Waiting { "Enter" } else { "Another crypt" });
                for (label, action) in [("Walk", "play.ahead"), ("Sidestep", "play.right"), ("Use", "play.use")] {
                    menu.binding(label, action);
                }
                (begins, menu.button("Quit"))
            })
        });
        cx.time.paused &= !begins;
        if begins {
            cx.input.tap("begin");
        } else if quits {
            cx.quit();
        }
    }
}

/// What is drawn in the sights, or just beside them, for bones and torches are thin. Walls are left to their collider.
fn sight(cx: &mut Context) -> Option<Entity> {
    [Vec2::ZERO, Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X].into_iter().find_map(|aside| {
        let ray = cx.camera.ray(cx.viewport().center() + aside * 0.04 * cx.viewport().size.y, cx.viewport());
        let picked = cx.pick_among(ray, |world, it| !world.has::<Collider>(it))?;
        (picked.distance < 8.0 && cx.collisions.cast_ray(ray, picked.distance).is_none()).then_some(picked.entity)
    })
}

fn main() -> ExitCode {
    alula::run::<Dungeon>("The Warden's Crypt")
}

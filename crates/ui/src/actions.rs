//! What the player asks of a menu.

use alula_input::{Bind, Input, Key, Motion, Mouse, Pad, Stick};

pub(crate) const CONTEXT: &str = "ui";
/// A held direction repeats after the first of these times, and then at the second. In seconds.
const REPEAT: [f32; 2] = [0.38, 0.075];

pub(crate) fn bind(input: &mut Input) {
    input.bind("ui.up", Key::Up.or(Pad::Up).or(Stick::LeftY.positive()));
    input.bind("ui.down", Key::Down.or(Pad::Down).or(Stick::LeftY.negative()));
    input.bind("ui.left", Key::Left.or(Pad::Left).or(Stick::LeftX.negative()));
    input.bind("ui.right", Key::Right.or(Pad::Right).or(Stick::LeftX.positive()));
    input.bind("ui.accept", Key::Enter.or(Key::NumpadEnter).or(Key::Space).or(Pad::South));
    input.bind("ui.back", Key::Escape.or(Pad::East).or(Mouse::Back));
    input.bind("ui.erase", Key::Delete.or(Pad::West).or(Mouse::Right));
    input.bind("ui.previous_tab", Key::PageUp.or(Pad::LeftBumper));
    input.bind("ui.next_tab", Key::PageDown.or(Key::Tab).or(Pad::RightBumper));
    input.bind("ui.click", Mouse::Left);
    input.bind("ui.scroll", Motion::Wheel);
    input.enable(CONTEXT, false);
}

/// One frame's requests.
#[derive(Clone, Copy, Default)]
pub(crate) struct Actions {
    /// -1 for left and 1 for right.
    pub across: i32,
    /// -1 for up and 1 for down.
    pub down: i32,
    /// The direction comes from holding a control, not from pressing it.
    pub repeated: bool,
    pub tab: i32,
    pub accept: bool,
    pub back: bool,
    pub erase: bool,
    pub press: bool,
    pub hold: bool,
    pub release: bool,
    /// Notches, upwards.
    pub scroll: f32,
}

impl Actions {
    /// `until_repeat` is a countdown that is kept from frame to frame.
    pub(crate) fn read(input: &Input, seconds: f32, until_repeat: &mut f32) -> Self {
        let directions = |test: fn(&Input, &str) -> bool| {
            let sign = |less, more| i32::from(test(input, more)) - i32::from(test(input, less));
            [sign("ui.left", "ui.right"), sign("ui.up", "ui.down")]
        };
        let (pressed, held) = (directions(Input::pressed), directions(Input::held));
        *until_repeat = if pressed != [0; 2] || held == [0; 2] { REPEAT[0] } else { *until_repeat - seconds };
        let repeated = *until_repeat <= 0.0;
        if repeated {
            *until_repeat = REPEAT[1];
        }
        let [across, down] = if repeated { held } else { pressed };
        Self {
            // A stick pushed at a slant should not change a value on its way down the list.
            across: if held[1] == 0 { across } else { 0 },
            down,
            repeated,
            tab: i32::from(input.pressed("ui.next_tab")) - i32::from(input.pressed("ui.previous_tab")),
            accept: input.pressed("ui.accept"),
            back: input.pressed("ui.back"),
            erase: input.pressed("ui.erase"),
            press: input.pressed("ui.click"),
            hold: input.held("ui.click"),
            release: input.released("ui.click"),
            scroll: input.axis("ui.scroll"),
        }
    }
}

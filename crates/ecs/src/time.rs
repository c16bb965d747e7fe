//! Turns frames of any length into steps of one length.

/// How often the world steps in each second of game time.
pub const STEPS_PER_SECOND: u32 = 120;

const STEP: f64 = 1.0 / STEPS_PER_SECOND as f64;

/// After a longer stall the game slows down, where catching up would stall it again.
const LONGEST_FRAME: f64 = 0.25;

/// Rounding must not turn a frame of exactly two steps into one and a bit.
const ROUNDING: f64 = 1e-6;

/// The game's clock.
#[derive(Clone, Debug)]
pub struct Time {
    /// While it is set there are no steps, but frames go on.
    pub paused: bool,
    /// Game seconds for each real second. Steps keep their length and come more or less often.
    pub scale: f64,
    steps: u64,
    /// How many steps, and what part of one, the world is behind the clock.
    owed: f64,
    frame: f64,
    real_seconds: f64,
    in_step: bool,
}

impl Default for Time {
    fn default() -> Self {
        Self { paused: false, scale: 1.0, steps: 0, owed: 0.0, frame: 0.0, real_seconds: 0.0, in_step: false }
    }
}

impl Time {
    /// The seconds to advance by: a step's length in a step, and the real time since the last frame in a frame.
    pub fn delta(&self) -> f32 {
        if self.in_step { self.step() } else { self.frame as f32 }
    }

    /// The length of every step, in seconds.
    pub const fn step(&self) -> f32 {
        STEP as f32
    }

    /// How many steps there have been, counting one that is under way.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The game time at the end of the latest step.
    pub fn seconds(&self) -> f64 {
        self.steps as f64 / f64::from(STEPS_PER_SECOND)
    }

    /// The total length of all frames, paused or not. For frames only.
    pub fn real_seconds(&self) -> f64 {
        self.real_seconds
    }

    /// How far a frame lies between the last two steps, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.owed.clamp(0.0, 1.0) as f32
    }

    /// Starts a frame that comes `seconds` after the last. Follow it with `while time.take_step() { .. }`.
    pub fn advance(&mut self, seconds: f64) {
        self.frame = if seconds > 0.0 { seconds.min(LONGEST_FRAME) } else { 0.0 };
        self.real_seconds += self.frame;
        if !self.paused && self.scale > 0.0 {
            self.owed += self.frame * self.scale.min(100.0) / STEP;
        }
    }

    /// Begins a step if one is due. Otherwise the frame begins.
    pub fn take_step(&mut self) -> bool {
        self.in_step = !self.paused && self.is_step_due();
        if self.in_step {
            self.owed -= 1.0;
            self.steps += 1;
        } else {
            self.end_steps();
        }
        self.in_step
    }

    /// Begins the frame, and lets off any steps that are still due.
    pub fn end_steps(&mut self) {
        (self.in_step, self.owed) = (false, self.owed.min(1.0));
    }

    /// Whether the world is a whole step behind the clock.
    pub fn is_step_due(&self) -> bool {
        self.owed >= 1.0 - ROUNDING
    }
}

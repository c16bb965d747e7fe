//! A playing sound and its settings.

use alula_math::DVec3;

slotmap::new_key_type! {
    /// Names a playing sound. Once that has ended, or by default, it names nothing, and using it does nothing.
    pub struct Voice;
}

/// The numbers that a game passes to a synthesiser, each smoothed.
pub type Knobs = [f32; 8];

/// A group of voices that share a volume and can be paused together. Any name makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bus(pub &'static str);

impl Bus {
    /// Holds every voice, besides its own bus.
    pub const MASTER: Self = Self("master");
    /// The sounds of the game's world, where voices start out.
    pub const EFFECTS: Self = Self("effects");
    /// Music.
    pub const MUSIC: Self = Self("music");
    /// Menus.
    pub const INTERFACE: Self = Self("interface");
}

/// A fade this short sounds immediate but does not click.
pub(crate) const SHORTEST_FADE: f32 = 0.01;

pub(crate) struct Settings {
    pub gain: f32,
    pub pitch: f32,
    pub knobs: Knobs,
    pub bus: Bus,
    pub looped: bool,
    pub position: Option<DVec3>,
    pub velocity: DVec3,
    pub reach: f64,
    pub fade_in: Option<f32>,
    pub fade_out: Option<f32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gain: 1.0,
            pitch: 1.0,
            knobs: Knobs::default(),
            bus: Bus::EFFECTS,
            looped: false,
            position: None,
            velocity: DVec3::ZERO,
            reach: 5.0,
            fade_in: None,
            fade_out: None,
        }
    }
}

/// Changes a voice. Chain as many calls as you like: they take effect together, and changes glide without clicks.
pub struct VoiceMut<'a> {
    pub(crate) id: Voice,
    pub(crate) settings: Option<&'a mut Settings>,
}

impl VoiceMut<'_> {
    /// Its name, for changing it later through [`Audio::voice`](crate::Audio::voice).
    pub fn id(self) -> Voice {
        self.id
    }

    /// How loud it is: 1 as recorded, 0 silent.
    pub fn gain(self, gain: f32) -> Self {
        self.change(|settings| settings.gain = finite(gain).clamp(0.0, 1000.0))
    }

    /// How fast it plays: 2 is an octave up.
    pub fn pitch(self, pitch: f32) -> Self {
        self.change(|settings| settings.pitch = finite(pitch).clamp(0.01, 16.0))
    }

    /// Repeats it until it is stopped.
    pub fn looped(self) -> Self {
        self.change(|settings| settings.looped = true)
    }

    /// Moves it to another bus.
    pub fn bus(self, bus: Bus) -> Self {
        self.change(|settings| settings.bus = bus)
    }

    /// Places it in the world, so that it is panned and falls off with distance.
    pub fn at(self, position: impl Into<DVec3>) -> Self {
        self.change(|settings| settings.position = Some(position.into()))
    }

    /// How a placed voice is moving, in metres a second, for Doppler.
    pub fn velocity(self, velocity: impl Into<DVec3>) -> Self {
        self.change(|settings| settings.velocity = velocity.into())
    }

    /// Within how many metres a placed voice has its full gain; 5 at first. Each doubling beyond that halves it.
    pub fn reach(self, metres: f64) -> Self {
        self.change(|settings| settings.reach = metres.max(1e-3))
    }

    /// Sets one of a synthesiser's [`Knobs`].
    ///
    /// # Panics
    ///
    /// If `index` is 8 or more.
    pub fn knob(self, index: usize, value: f32) -> Self {
        self.change(|settings| settings.knobs[index] = finite(value))
    }

    /// Makes a new voice rise from silence.
    pub fn fade_in(self, seconds: f32) -> Self {
        self.change(|settings| settings.fade_in = Some(seconds.max(SHORTEST_FADE)))
    }

    /// Lets it die away, and ends it.
    pub fn fade_out(self, seconds: f32) {
        self.change(|settings| settings.fade_out = Some(seconds.max(SHORTEST_FADE)));
    }

    /// Ends it.
    pub fn stop(self) {
        self.fade_out(0.0);
    }

    fn change(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        if let Some(settings) = &mut self.settings {
            change(settings);
        }
        self
    }
}

pub(crate) fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

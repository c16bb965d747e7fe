//! Resamples the voices and adds them up.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use alula_math::{Mat4, Vec4};

use crate::{BLOCK, Block, Knobs, SAMPLE_RATE, Voice, feed::Feed, limiter::Limiter};

const BLOCK_SECONDS: f32 = BLOCK as f32 / SAMPLE_RATE as f32;

/// The share of the way to its target that a setting moves in each block: a time constant of 16 ms, which hides the
/// steps between a game's frames.
const SMOOTHING: f32 = 0.15;

/// Gains below this are not mixed.
const INAUDIBLE: f32 = 1e-5;

/// The fastest that a feed is read, in its samples for each of the mixer's.
const MAX_SPEED: f32 = 30.0;

/// The samples that the cubic needs around each position.
const TAPS: usize = 4;

/// Holds a block's worth at the fastest speed. A power of two, so that a mask stands in for bounds checks.
const WINDOW: usize = 4096;

type Window = [f32; WINDOW + TAPS];

/// The mixer, as the game's thread and the device's share it. Each holds the lock for microseconds.
#[derive(Clone)]
pub(crate) struct SharedMixer(Arc<Mutex<Mixer>>);

impl Default for SharedMixer {
    fn default() -> Self {
        let windows = Box::new([[0.0; WINDOW + TAPS]; 2]);
        Self(Arc::new(Mutex::new(Mixer { playing: Vec::new(), windows, limiter: Limiter::default() })))
    }
}

impl SharedMixer {
    /// A synthesiser that panics stops the sound, not the game.
    pub(crate) fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Mixer {
    pub playing: Vec<Playing>,
    windows: Box<[Window; 2]>,
    limiter: Limiter,
}

impl Mixer {
    pub(crate) fn next_block(&mut self) -> [[f32; 2]; BLOCK] {
        let mut block = [[0.0; BLOCK]; 2];
        for voice in self.playing.iter_mut().filter(|voice| !voice.is_over()) {
            voice.mix(&mut self.windows, &mut block);
        }
        self.limiter.process(block)
    }
}

/// How a voice should sound, with its place, its bus and the listener all worked in.
#[derive(Clone, Copy)]
pub(crate) struct Mix {
    pub gains: [f32; 2],
    pub pitch: f32,
    pub knobs: Knobs,
    /// Change in the fade each second. Fading out ends the voice.
    pub fade_rate: f32,
    /// A sound with a place has one channel.
    pub is_point: bool,
    pub paused: bool,
}

pub(crate) struct Playing {
    pub id: Voice,
    pub feed: Feed,
    pub target: Mix,
    now: Mix,
    fade: f32,
    /// The last samples read, and the fraction of one that the next block starts past the second, in 32 bits.
    history: [[f32; TAPS]; 2],
    fraction: u64,
    drained: bool,
}

impl Playing {
    pub(crate) fn new(id: Voice, feed: Feed, mix: Mix, fades_in: bool) -> Self {
        let fade = if fades_in { 0.0 } else { 1.0 };
        Self { id, feed, target: mix, now: mix, fade, history: [[0.0; TAPS]; 2], fraction: 0, drained: false }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.drained || (self.fade == 0.0 && self.target.fade_rate < 0.0)
    }

    /// Lets time pass with nothing to play on.
    pub(crate) fn skip(&mut self, seconds: f32) {
        self.now = self.target;
        self.advance_fade(seconds);
        self.skip_feed(seconds);
    }

    fn mix(&mut self, windows: &mut [Window; 2], block: &mut Block) {
        let from = self.now.gains.map(|gain| gain * self.fade);
        self.glide();
        let to = self.now.gains.map(|gain| gain * self.fade);
        if from.iter().chain(&to).all(|&gain| gain < INAUDIBLE) {
            return self.skip_feed(BLOCK_SECONDS);
        }

        let speed = (self.now.pitch * self.feed.rate as f32 / SAMPLE_RATE as f32).min(MAX_SPEED);
        let (start, stride) = (self.fraction, (f64::from(speed) * (1u64 << 32) as f64) as u64);
        let end = start + stride * BLOCK as u64;
        self.fraction = end & u64::from(u32::MAX);
        self.refill(windows, (end >> 32) as usize);

        let mut samples = resample(&windows[0], start, stride);
        for (side, out) in block.iter_mut().enumerate() {
            if side == 1 && self.feed.channels == 2 && !self.target.is_point {
                samples = resample(&windows[1], start, stride);
            }
            let slope = (to[side] - from[side]) / BLOCK as f32;
            for ((out, sample), ramp) in out.iter_mut().zip(&samples).zip(&RAMP) {
                *out += sample * (from[side] + slope * ramp);
            }
        }
    }

    fn glide(&mut self) {
        let (now, target) = (&mut self.now, &self.target);
        let values = now.gains.iter_mut().chain(&mut now.knobs).chain([&mut now.pitch]);
        for (value, &target) in values.zip(target.gains.iter().chain(&target.knobs).chain([&target.pitch])) {
            let gap = *value - target;
            // Arriving keeps a fading value out of the slow subnormal range.
            *value = if gap.abs() < 1e-7 { target } else { *value - gap * SMOOTHING };
        }
        self.advance_fade(BLOCK_SECONDS);
    }

    fn advance_fade(&mut self, seconds: f32) {
        self.fade = (self.fade + self.target.fade_rate * seconds).clamp(0.0, 1.0);
    }

    fn skip_feed(&mut self, seconds: f32) {
        if !self.target.paused {
            self.feed.skip((seconds * self.now.pitch * self.feed.rate as f32).ceil() as usize);
            self.drained = self.feed.ended;
        }
    }

    /// Puts the history into the windows, and `count` new samples after it.
    fn refill(&mut self, windows: &mut [Window; 2], count: usize) {
        self.drained = self.feed.ended;
        self.feed.read(&self.now.knobs, windows.each_mut().map(|window| &mut window[TAPS..TAPS + count]));
        for (window, history) in windows.iter_mut().zip(&mut self.history).take(self.feed.channels) {
            window[..TAPS].copy_from_slice(history);
            history.copy_from_slice(&window[count..count + TAPS]);
        }
        if self.feed.channels == 2 && self.target.is_point {
            let [left, right] = windows;
            left.iter_mut().zip(&right[..TAPS + count]).for_each(|(left, right)| *left = 0.5 * (*left + right));
        }
    }
}

/// Each sample's index in a block, ready for vector arithmetic.
const RAMP: [f32; BLOCK] = {
    let (mut ramp, mut index) = ([0.0; BLOCK], 0);
    while index < BLOCK {
        ramp[index] = index as f32;
        index += 1;
    }
    ramp
};

/// Catmull-Rom interpolation at positions in 32.32 fixed point, four at a time.
fn resample(window: &Window, start: u64, stride: u64) -> [f32; BLOCK] {
    let mut out = [0.0; BLOCK];
    let mut position = start;
    for four in out.as_chunks_mut::<4>().0 {
        let positions = [position, position + stride, position + 2 * stride, position + 3 * stride];
        position += 4 * stride;
        let taps = |lane: usize| Vec4::from_slice(&window[(positions[lane] >> 32) as usize % WINDOW..][..TAPS]);
        let fraction = |lane: usize| (positions[lane] as u32 >> 8) as f32;
        let t = Vec4::new(fraction(0), fraction(1), fraction(2), fraction(3)) / (1 << 24) as f32;
        let taps = Mat4::from_cols(taps(0), taps(1), taps(2), taps(3)).transpose();
        let (a, b, c, d) = (taps.x_axis, taps.y_axis, taps.z_axis, taps.w_axis);
        let cubic = 3.0 * (b - c) + d - a;
        *four = (b + 0.5 * t * (c - a + t * (a + c - 2.0 * b - cubic + t * cubic))).to_array();
    }
    out
}

//! Every sound in the game, computed when it starts.

use std::f32::consts::TAU;

use alula::prelude::Sound;

const RATE: u32 = 24_000;
/// Seconds after which noise repeats. The ear picks out a shorter loop as a beat.
const NOISE: f32 = 3.0;

/// The game's sounds. Loops last whole seconds and hold whole cycles, so they have no seam.
pub(super) struct Sounds {
    /// Firing 100 times a second.
    pub piston: Sound,
    /// The rasp that load adds to it.
    pub exhaust: Sound,
    pub turbine: Sound,
    pub roar: Sound,
    pub wind: Sound,
    pub horn: Sound,
    pub beeps: Sound,
    pub gun: Sound,
    pub hit: Sound,
    pub explosion: Sound,
    pub tyres: Sound,
    pub whoosh: Sound,
    pub chime: Sound,
    pub buzz: Sound,
    pub fanfare: Sound,
    pub click: Sound,
}

/// Noise without what lies above about `hertz`, which loops and has a root mean square of 1.
fn noise(hertz: f32, seed: u64) -> impl Fn(f32) -> f32 {
    let mut random = fastrand::Rng::with_seed(seed);
    let white: Vec<f32> = (0..NOISE as u32 * RATE).map(|_| random.f32() - 0.5).collect();
    let (share, mut first, mut second) = (1.0 - (-TAU * hertz / RATE as f32).exp(), 0.0, 0.0);
    // The first lap only warms the filter up, so that the second joins its own start.
    let filtered = white.iter().chain(&white).map(|sample| {
        first += (sample - first) * share;
        second += (first - second) * share;
        second
    });
    let samples: Vec<f32> = filtered.skip(white.len()).collect();
    let loudness = (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
    move |time| samples[(time * RATE as f32).round() as usize % samples.len()] / loudness
}

fn sampled(seconds: f32, wave: impl Fn(f32) -> f32) -> impl Iterator<Item = f32> {
    (0..(seconds * RATE as f32) as u32).map(move |index| wave(index as f32 / RATE as f32))
}

fn sound(seconds: f32, wave: impl Fn(f32) -> f32) -> Sound {
    Sound::from_samples(RATE, sampled(seconds, wave).collect())
}

/// A sound with its mean taken off, which in a loop would only use up the mix's headroom.
fn looping(seconds: f32, wave: impl Fn(f32) -> f32) -> Sound {
    let samples: Vec<f32> = sampled(seconds, wave).collect();
    let mean = samples.iter().sum::<f32>() / samples.len() as f32;
    Sound::from_samples(RATE, samples.iter().map(|sample| sample - mean).collect())
}

fn tone(hertz: f32, time: f32) -> f32 {
    (TAU * (hertz * time).fract()).sin()
}

/// Rises at once from time 0 and dies away.
fn struck(decay: f32, time: f32) -> f32 {
    if time < 0.0 { 0.0 } else { (time * 600.0).min(1.0) * (-decay * time).exp() }
}

fn bell(hertz: f32, time: f32) -> f32 {
    tone(hertz, time) * struck(5.0, time) + 0.3 * tone(2.0 * hertz, time) * struck(9.0, time)
}

impl Sounds {
    pub(super) fn new() -> Self {
        let (deep, low, mid, high) = (noise(90.0, 1), noise(320.0, 2), noise(900.0, 3), noise(3_500.0, 4));
        // No two cylinders fire alike, which is what makes an engine burble.
        let firing = |time: f32| {
            let (stroke, cylinder) = ((time * 100.0).fract(), (time * 100.0) as usize % 4);
            ([1.0, 0.78, 0.92, 0.68][cylinder] * (stroke * 12.0).min(1.0) * (1.0 - stroke).powi(2), stroke)
        };
        Self {
            // Small speakers play nothing below 200 Hz, so each firing also rings higher up.
            piston: looping(1.0, |t| {
                let (pulse, stroke) = firing(t);
                let ring = 0.36 * tone(2.0, stroke)
                    + 0.26 * tone(6.0, stroke)
                    + 0.16 * tone(11.0, stroke)
                    + 0.09 * tone(19.0, stroke);
                pulse * ring + 0.2 * tone(100.0, t) + 0.08 * tone(50.0, t)
            }),
            exhaust: looping(NOISE, |t| {
                let (pulse, stroke) = firing(t);
                pulse * (0.3 * tone(5.0, stroke) + 0.15 * tone(9.0, stroke) + 0.2 * mid(t) + 0.06 * high(t))
            }),
            turbine: looping(NOISE, |t| {
                0.05 * tone(1_850.0, t) + 0.03 * tone(2_790.0, t) + 0.06 * tone(310.0, t) + 0.07 * high(t)
            }),
            roar: looping(NOISE, |t| 0.2 * low(t) + 0.16 * deep(t)),
            wind: looping(NOISE, |t| 0.2 * mid(t) + 0.04 * high(t)),
            horn: sound(1.0, |t| 0.3 * (tone(740.0, t) + 0.5 * tone(1_480.0, t) + 0.3 * tone(2_220.0, t))),
            beeps: sound(1.0, |t| 0.4 * tone(1_000.0, t) * (tone(5.0, t) * 8.0).clamp(0.0, 1.0)),
            gun: sound(0.2, |t| 0.5 * tone(130.0 - 200.0 * t, t) * struck(30.0, t) + 0.3 * mid(t) * struck(42.0, t)),
            hit: sound(0.2, |t| (0.3 * tone(1_320.0, t) + 0.2 * tone(2_110.0, t) + 0.2 * high(t)) * struck(38.0, t)),
            explosion: sound(3.0, |t| {
                (0.6 * deep(t) * struck(1.9, t) + 0.4 * low(t) * struck(3.5, t) + 0.3 * high(t) * struck(14.0, t))
                    .tanh()
            }),
            tyres: sound(0.5, |t| {
                (0.3 * tone(1_150.0 - 500.0 * t, t + 0.0002 * low(t)) + 0.1 * high(t) + 0.3 * deep(t)) * struck(11.0, t)
            }),
            whoosh: sound(2.0, |t| {
                (0.25 * mid(t) + 0.15 * high(t) * (-3.0 * t).exp()) * (t * 12.0).min(1.0) * struck(2.6, t)
            }),
            chime: sound(1.2, |t| 0.3 * (bell(784.0, t) + bell(1_175.0, t - 0.07))),
            buzz: sound(0.5, |t| 0.25 * (tone(155.0, t) + tone(165.0, t) + 0.5 * tone(465.0, t)) * struck(9.0, t)),
            fanfare: sound(2.0, |t| {
                [523.3, 659.3, 784.0, 1_046.5]
                    .iter()
                    .zip(0u8..)
                    .map(|(note, beat)| 0.24 * bell(*note, t - 0.13 * f32::from(beat)))
                    .sum()
            }),
            click: sound(0.1, |t| 0.3 * tone(880.0, t) * struck(60.0, t)),
        }
    }
}

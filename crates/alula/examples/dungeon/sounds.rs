//! Every sound, computed at the start.

use alula::{Rng, prelude::*};

pub(crate) struct Sounds {
    pub crackle: Sound,
    pub hum: Sound,
    pub rattle: Sound,
    pub whoosh: Sound,
    pub bell: Sound,
}

impl Sounds {
    pub(crate) fn new() -> Self {
        let tone = |hertz: f32, t: f32| (std::f32::consts::TAU * hertz * t).sin();
        let (mut rng, mut level) = (Rng::with_seed(1), 0.0);
        let mut noise = |brightness: f32| {
            level += brightness * (2.0 * rng.f32() - 1.0 - level);
            level
        };
        Self {
            crackle: Sound::from_fn(2.0, |t| 0.4 * noise(if tone(7.0, t) * tone(11.5, t) > 0.97 { 0.6 } else { 0.02 })),
            hum: Sound::from_fn(1.0, |t| 0.06 * (tone(440.0, t) + tone(443.0, t) + 0.5 * tone(660.0, t))),
            rattle: Sound::from_fn(0.5, |t| (noise(0.5) * tone(14.0, t).powi(8) + tone(60.0, t)) * (-11.0 * t).exp()),
            whoosh: Sound::from_fn(0.7, |t| 30.0 * t * (-9.0 * t).exp() * noise(0.1)),
            bell: Sound::from_fn(2.5, |t| 0.2 * (tone(660.0, t) + tone(990.0, t) + tone(1567.0, t)) * (-3.0 * t).exp()),
        }
    }
}

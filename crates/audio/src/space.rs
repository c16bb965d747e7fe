//! What distance, direction and motion do to a sound.

use alula_math::{DVec3, Transform};

/// In metres a second.
const SPEED_OF_SOUND: f64 = 340.0;

/// Doppler treats anything faster as this fast, since the formula breaks down at the speed of sound.
const MAX_SPEED: f64 = 0.7 * SPEED_OF_SOUND;

/// Below 1, so that the far ear still hears a little, as a real one does.
const MAX_PAN: f64 = 0.9;

/// The ears that placed voices are heard by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Listener {
    /// Where the head is. Its right ear is at +X.
    pub transform: Transform,
    /// In metres a second, for Doppler.
    pub velocity: DVec3,
}

impl Listener {
    /// The gain in each ear, and the factor on the pitch, of a sound that is at full gain within `reach`.
    pub(crate) fn hear(&self, position: DVec3, velocity: DVec3, reach: f64) -> ([f32; 2], f32) {
        let offset = position - self.transform.translation;
        // A sound that passes through the head moves smoothly from ear to ear.
        let towards = offset / offset.length().max(1.0);
        let pan = MAX_PAN * towards.dot(self.transform.right().as_dvec3());
        let gain = reach / offset.length().max(reach);
        let [ours, its] = [self.velocity, velocity].map(|velocity| velocity.dot(towards).clamp(-MAX_SPEED, MAX_SPEED));
        let pitch = (SPEED_OF_SOUND + ours) / (SPEED_OF_SOUND + its);
        let gains = [1.0 - pan, 1.0 + pan].map(|power| (gain * power.sqrt()) as f32);
        if (f64::from(gains[0] + gains[1]) + pitch).is_finite() { (gains, pitch as f32) } else { ([0.0; 2], 1.0) }
    }
}

//! How the Earth's air scatters and absorbs light: gas (Rayleigh), dust (Mie) and ozone.
//!
//! Light is measured so that, with no air, a white surface that faces the sun gives back 1.

use std::f32::consts::{FRAC_PI_2, PI};

use alula_math::{Vec2, Vec3, Vec3A, Vec4};

use crate::Environment;

const RADIUS: f32 = 6_360_000.0;
const TOP: f32 = 70_000.0;
/// Gas and dust thin by a factor of e over these many metres. `atmosphere.wgsl` has the same.
pub(super) const SCALE_HEIGHTS: Vec2 = Vec2::new(8000.0, 1400.0);
/// What a metre at sea level scatters.
const GAS: Vec3A = Vec3A::new(5.8e-6, 13.5e-6, 33.1e-6);
const DUST: f32 = 1.4e-5;
/// What the whole ozone layer absorbs of light from overhead. It keeps the twilight sky blue.
const OZONE: Vec3A = Vec3A::new(0.024, 0.028, 0.0013);
const OZONE_HEIGHT: f32 = 25_000.0;
/// How much dust favours scattering forwards.
const FORWARD: f32 = 0.68;
const STEPS: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Air {
    /// Dust, as a multiple of a clear day's.
    pub haze: f32,
}

impl Air {
    pub(super) fn of(environment: &Environment) -> Self {
        Self { haze: if environment.haze.is_nan() { 1.0 } else { environment.haze.clamp(0.0, 1000.0) } }
    }

    /// What a metre at sea level takes: by gas, and then by dust.
    pub(super) fn extinction(self) -> Vec4 {
        GAS.extend(DUST * self.haze)
    }

    /// The light that reaches a height from a sun whose elevation has that sine.
    pub(super) fn sunlight(self, height: f32, sine: f32) -> Vec3A {
        let [gas, dust] = SCALE_HEIGHTS.to_array().map(|scale| column(height, sine, scale));
        let grazing = (1.0 - sine * sine) * ((RADIUS + height) / (RADIUS + OZONE_HEIGHT)).powi(2);
        (-(GAS * gas + DUST * self.haze * dust + OZONE / (1.0 - grazing).max(0.004).sqrt())).exp()
    }

    /// The sky seen from a height. `up` is the sine of the view's elevation above the horizon, and `along` the part of
    /// its direction that lies along the ground towards the sun.
    pub(super) fn sky(self, height: f32, sun_sine: f32, along: f32, up: f32) -> Vec3A {
        let radius = RADIUS + height;
        // The world is drawn flat, so the true horizon is lifted to eye level.
        let dip = (1.0 - (RADIUS / radius).powi(2)).max(0.0).sqrt();
        let sine = up - 0.75 * dip * (1.0 - up).powi(6);
        let to_sun = (along * (1.0 - sun_sine * sun_sine).sqrt() + up * sun_sine).min(1.0);
        let gas_phase = 3.0 / 16.0 * (1.0 + to_sun * to_sun);
        let dust_phase =
            0.25 * (1.0 - FORWARD * FORWARD) / (1.0 + FORWARD * FORWARD - 2.0 * FORWARD * to_sun).powf(1.5);

        let length = ((radius * sine).powi(2) + (TOP - height) * (2.0 * RADIUS + TOP + height)).sqrt() - radius * sine;
        let (mut light, mut clear) = (Vec3A::ZERO, Vec3A::ONE);
        for step in 0..STEPS {
            let [start, middle, end] =
                [0.0, 0.5, 1.0].map(|part| length * ((step as f32 + part) / STEPS as f32).powf(2.5));
            let here = (height + middle * (sine + 0.5 * middle / radius)).max(0.0);
            let local_sine = ((sun_sine * radius + to_sun * middle) / (RADIUS + here)).clamp(-1.0, 1.0);
            let density = (-here / SCALE_HEIGHTS).exp();
            let (gas, dust) = (GAS * density.x, DUST * self.haze * density.y);
            let direct = self.sunlight(here, local_sine) * (gas * gas_phase + dust * dust_phase);
            let passed = (-(gas + dust) * (end - start)).exp();
            light += clear * (1.0 - passed) * (direct / (gas + dust) + rescattered(local_sine));
            clear *= passed;
        }
        light
    }

    /// The sky's light on a white surface: its mean over all ways of facing, and its change upwards and towards the
    /// sun. The ground below is lit by `sunlight`.
    pub(super) fn ambient(self, height: f32, sun_sine: f32, sunlight: Vec3) -> [Vec3; 3] {
        const GROUND: Vec3 = Vec3::new(0.13, 0.14, 0.09);
        let (mut mean, mut upwards, mut sunwards) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
        for (ring, turn) in (0..4).flat_map(|ring| (0..4).map(move |turn| (ring as f32, turn as f32))) {
            let up = (ring + 0.5) / 4.0;
            let along = (1.0 - up * up).sqrt() * ((turn + 0.5) / 4.0 * PI).cos();
            let light = Vec3::from(self.sky(height, sun_sine, along, up)) / 16.0;
            (mean, upwards, sunwards) = (mean + 0.5 * light, upwards + light * up, sunwards + light * along);
        }
        // Clouds and sunlit slopes add white to the blue.
        let white = 0.035 * sunlight;
        (mean, upwards) = (mean + white, upwards + 0.5 * white);
        let ground = GROUND * (mean + upwards + sunlight * sun_sine.max(0.0));
        [mean + 0.5 * ground, upwards - 0.5 * ground, sunwards]
    }
}

/// A fit to the light that has been scattered more than once, which comes about equally from all sides.
fn rescattered(sun_sine: f32) -> Vec3A {
    let strength = if sun_sine > 0.0 { 0.2 + 0.8 * sun_sine.powf(0.7) } else { 0.2 * (38.0 * sun_sine).exp() };
    // At twilight it has come a long way through ozone.
    Vec3A::new(0.045, 0.13, 0.3).lerp(Vec3A::new(0.085, 0.165, 0.26), (5.0 * sun_sine).clamp(0.0, 1.0)) * strength
}

/// The air between a height and space, in metres of sea-level air, by an approximation of Chapman's function.
fn column(height: f32, sine: f32, scale: f32) -> f32 {
    let level = (FRAC_PI_2 * RADIUS / scale).sqrt();
    let upwards = scale * (-height / scale).exp() * level / ((level - 1.0) * sine.abs() + 1.0);
    if sine >= 0.0 {
        return upwards;
    }
    // Twice the way out from the ray's lowest point, less the part behind. Underground it is all but infinite.
    let lowest = height - (RADIUS + height) * 0.5 * sine * sine;
    2.0 * scale * level * (-lowest / scale).min(30.0).exp() - upwards
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAR: Air = Air { haze: 1.0 };

    #[test]
    fn the_column_of_air_matches_a_sum_along_the_ray() {
        for (height, sine) in [(0.0, 1.0), (0.0, 0.3), (2000.0, 0.05), (0.0, 0.0), (6000.0, -0.03)] {
            let (radius, step) = (f64::from(RADIUS + height), 200.0);
            let heights = (0..10_000).map(|index| {
                let along = (f64::from(index) + 0.5) * step;
                (radius * radius + along * (along + 2.0 * radius * f64::from(sine))).sqrt() - f64::from(RADIUS)
            });
            let summed: f64 = heights.map(|height| step * (-height / 8000.0).exp()).sum();
            let ratio = f64::from(column(height, sine, 8000.0)) / summed;
            assert!((0.85..1.1).contains(&ratio), "{ratio} at {height} m, sine {sine}");
        }
    }

    #[test]
    fn noon_is_blue_and_sunset_is_red_and_lasts_longer_on_peaks() {
        let (zenith, horizon) = (CLEAR.sky(0.0, 0.8, 0.0, 1.0), CLEAR.sky(0.0, 0.8, 0.0, 0.0));
        assert!(zenith.z > 2.0 * zenith.x && horizon.y > 2.0 * zenith.y, "{zenith} {horizon}");
        let setting = CLEAR.sunlight(0.0, 0.02);
        assert!(setting.x > 10.0 * setting.z, "{setting}");
        assert!(CLEAR.sunlight(4000.0, -0.02).x > 20.0 * CLEAR.sunlight(0.0, -0.02).x);
    }
}

//! The light and the weather.

use alula::{
    prelude::*,
    render::{Clouds, Effects, Environment},
};

use crate::{content::Weather, map::Map, sim::Sortie};

/// The time of day behind the menus.
pub(super) const TITLE_HOUR: f32 = 6.4;

/// `ground` is the height of the land at the start. Over high country the clouds rise with it.
pub(super) fn set(environment: &mut Environment, hour: f32, weather: Weather, ground: f32) {
    environment.sun.set_hour(hour);
    (environment.haze, environment.clouds) = match weather {
        Weather::Clear => (0.7, Clouds { cover: 0.0, ..Clouds::default() }),
        Weather::Fair => (1.0, Clouds::default()),
        Weather::Cloudy => (3.0, Clouds { cover: 0.85, base: 1_400.0 }),
        Weather::Stormy => (14.0, Clouds { cover: 1.0, base: 1_000.0 }),
    };
    environment.sun.color = Color::WHITE.scaled(if weather == Weather::Stormy { 0.4 } else { 1.0 });
    environment.clouds.base = environment.clouds.base.max(ground + 600.0);
}

/// Lets the eye grow used to the shade of a mountain, and to the sun again, over `seconds`.
pub(super) fn adapt(environment: &mut Environment, map: &Map, eye: DVec3, seconds: f32) {
    let to_sun = Ray::new(eye, environment.sun.direction);
    let shaded = map.landscape.terrain().cast_ray(to_sun, 6_000.0).is_some();
    let wanted = if shaded { 1.9 } else { 1.0 };
    environment.exposure += (wanted - environment.exposure) * (1.0 - (-seconds / 0.9).exp());
}

/// Fills the air round `eye` with drops, streaked by how fast the aircraft meets them.
pub(super) fn rain(effects: &mut Effects, sortie: &Sortie, eye: DVec3, daylight: f32) {
    const DROPS: usize = 900;
    /// The drops repeat in cubes of this many metres.
    const CUBE: f64 = 36.0;
    let fall = sortie.wind.steady - DVec3::Y * 9.0;
    let streak = (fall - sortie.own_plane().velocity()).clamp_length_max(70.0) * 0.03;
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..DROPS {
        let drop = dvec3(random.f64(), random.f64(), random.f64()) * CUBE + fall * sortie.seconds;
        let offset = (drop - eye).rem_euclid(DVec3::splat(CUBE)) - 0.5 * CUBE;
        // None falls inside the cockpit.
        if offset.length() > 4.0 {
            effects.beam(eye + offset, eye + offset + streak, 0.025, Color::linear(0.1, 0.11, 0.125).scaled(daylight));
        }
    }
}

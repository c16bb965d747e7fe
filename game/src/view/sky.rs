//! The light and the weather.

use alula::render::{Clouds, Environment};

use crate::content::Weather;

/// The time of day behind the menus.
pub(super) const TITLE_HOUR: f32 = 17.6;

pub(super) fn set(environment: &mut Environment, hour: f32, weather: Weather) {
    environment.sun.set_hour(hour);
    (environment.haze, environment.clouds) = match weather {
        Weather::Clear => (0.7, Clouds { cover: 0.0, ..Clouds::default() }),
        Weather::Fair => (1.0, Clouds::default()),
        Weather::Cloudy => (3.0, Clouds { cover: 0.85, base: 1_400.0 }),
    };
}

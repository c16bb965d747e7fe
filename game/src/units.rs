//! Speeds and lengths in the player's choice of units.

use serde::{Deserialize, Serialize};

/// What speeds and heights are shown in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Units {
    /// Kilometres an hour, and metres.
    Metric,
    /// Knots and feet.
    #[serde(alias = "imperial")]
    Aviation,
}

impl Units {
    /// A speed in m/s as a number and its unit.
    pub(crate) fn speed(self, speed: f64) -> (f64, &'static str) {
        match self {
            Self::Metric => (speed * 3.6, "km/h"),
            Self::Aviation => (speed * 3600.0 / 1852.0, "kt"),
        }
    }

    /// A height in metres as a number and its unit.
    pub(crate) fn height(self, metres: f64) -> (f64, &'static str) {
        match self {
            Self::Metric => (metres, "m"),
            Self::Aviation => (metres / 0.3048, "ft"),
        }
    }

    /// A rate of climb in m/s as a number and its unit. Feet a minute go in fifties, or they would only flicker.
    pub(crate) fn climb(self, rate: f64) -> (f64, &'static str) {
        match self {
            Self::Metric => (rate, "m/s"),
            Self::Aviation => ((self.height(60.0 * rate).0 / 50.0).round() * 50.0, "ft/min"),
        }
    }

    /// A distance in metres, in words.
    pub(crate) fn distance(self, metres: f64) -> String {
        match self {
            Self::Metric if metres >= 1_000.0 => format!("{:.1} km", metres / 1_000.0),
            Self::Aviation if metres >= 926.0 => format!("{:.1} NM", metres / 1_852.0),
            _ => format!("{:.0} {}", (self.height(metres).0 / 10.0).round() * 10.0, self.height(metres).1),
        }
    }
}

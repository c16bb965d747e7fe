//! The sky and the wind, as a mission asks for them.

use std::{fmt, str::FromStr};

use serde::Deserialize;

/// What the sky is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Weather {
    /// No cloud.
    Clear,
    /// Scattered cloud.
    #[default]
    Fair,
    /// Heavy cloud and haze.
    Cloudy,
    /// Low cloud, rain and a gusty wind.
    Stormy,
}

impl Weather {
    /// Each, with its name.
    pub(crate) const NAMES: [(&str, Self); 4] =
        [("Clear", Self::Clear), ("Fair", Self::Fair), ("Cloudy", Self::Cloudy), ("Stormy", Self::Stormy)];

    /// The wind that comes with it. A storm blows down the runway, so that any aircraft can still land.
    pub(crate) fn wind(self) -> WindSetting {
        match self {
            Self::Clear | Self::Fair | Self::Cloudy => WindSetting::default(),
            Self::Stormy => WindSetting { from: 100.0, speed: 10.0, gusts: 6.0 },
        }
    }
}

impl fmt::Display for Weather {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].0)
    }
}

impl FromStr for Weather {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found.map(|(_, weather)| *weather).ok_or("expected clear, fair, cloudy or stormy")
    }
}

/// The wind.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WindSetting {
    /// The compass bearing that it blows from, in degrees.
    pub from: f64,
    /// In m/s.
    pub speed: f64,
    /// The strongest gust, in m/s.
    pub gusts: f64,
}

//! The US Standard Atmosphere of 1976.

use crate::GRAVITY;

const GAS_CONSTANT: f64 = 287.052_87;
const EARTH_RADIUS: f64 = 6_356_766.0;

/// Each layer's base height (geopotential), and there its temperature, pressure and warming per metre.
const LAYERS: [(f64, f64, f64, f64); 4] = [
    (0.0, 288.15, 101_325.0, -0.0065),
    (11_000.0, 216.65, 22_632.04, 0.0),
    (20_000.0, 216.65, 5_474.88, 0.001),
    (32_000.0, 228.65, 868.02, 0.0028),
];

/// The state of the air at one height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Air {
    /// In kelvin.
    pub temperature: f64,
    /// In pascals.
    pub pressure: f64,
    /// In kg/m³.
    pub density: f64,
    /// In m/s.
    pub speed_of_sound: f64,
}

impl Air {
    /// The standard density at sea level, in kg/m³.
    pub const SEA_LEVEL_DENSITY: f64 = 1.225;

    /// Standard air at a geometric height in metres, which is held between -5 and 47 km.
    pub fn at(height: f64) -> Self {
        let height = height.clamp(-5_000.0, 47_000.0);
        let height = height * EARTH_RADIUS / (EARTH_RADIUS + height);
        let (base, base_temperature, base_pressure, lapse) =
            *LAYERS.iter().rfind(|layer| layer.0 <= height).unwrap_or(&LAYERS[0]);
        let temperature = base_temperature + lapse * (height - base);
        let thinning = if lapse == 0.0 {
            (-GRAVITY * (height - base) / (GAS_CONSTANT * temperature)).exp()
        } else {
            (temperature / base_temperature).powf(-GRAVITY / (GAS_CONSTANT * lapse))
        };
        let pressure = base_pressure * thinning;
        Self {
            temperature,
            pressure,
            density: pressure / (GAS_CONSTANT * temperature),
            speed_of_sound: (1.4 * GAS_CONSTANT * temperature).sqrt(),
        }
    }

    /// The density as a share of that at sea level.
    pub fn density_ratio(&self) -> f64 {
        self.density / Self::SEA_LEVEL_DENSITY
    }
}

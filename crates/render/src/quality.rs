//! What is traded for speed.

use std::{fmt, str::FromStr};

use alula_gpu::DeviceKind;

/// The four presets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quality {
    /// For devices that draw on the processor.
    Low,
    /// For integrated GPUs.
    Medium,
    /// For graphics cards.
    High,
    /// For fast graphics cards, and for screenshots.
    Ultra,
}

impl Quality {
    /// All four, from low to ultra.
    pub const ALL: [Self; 4] = [Self::Low, Self::Medium, Self::High, Self::Ultra];

    /// The preset that suits that sort of device.
    pub fn suiting(device: DeviceKind) -> Self {
        match device {
            DeviceKind::Discrete => Self::High,
            DeviceKind::Integrated | DeviceKind::Other => Self::Medium,
            DeviceKind::Software => Self::Low,
        }
    }

    /// The one of `values` that goes with this preset, from low to ultra.
    pub fn pick<T: Copy>(self, values: [T; 4]) -> T {
        values[self as usize]
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick(["low", "medium", "high", "ultra"]))
    }
}

impl FromStr for Quality {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|quality| quality.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("{name:?} is not a quality; choose low, medium, high or ultra"))
    }
}

/// A preset's values, each of which may then be changed, on any frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The preset, which decides whatever has no field here.
    pub quality: Quality,
    /// Smooths edges with four samples in each pixel.
    pub multisampling: bool,
    /// Draws the scene at this fraction of the picture's size, from 0.1 to 2. The canvas stays sharp.
    pub render_scale: f32,
    /// Whether [`Environment::bloom`](crate::Environment::bloom) is shown.
    pub bloom: bool,
    /// The most taps that a texture takes on a slanted surface.
    pub anisotropy: u8,
    /// Whether a device that draws on the processor does so too. It is off, since it is very slow there.
    pub anisotropy_in_software: bool,
    /// How many pixels a model's simplified outline may stray from the true one. At 0 nothing is simplified.
    pub model_error: f32,
    /// How many pixels the drawn terrain may stray from the true one, in the middle of the picture.
    pub terrain_error: f32,
    /// How many maps share the sun's shadow distance, up to 4. At 0 objects cast no shadows.
    pub shadow_cascades: u32,
    /// Texels along the side of each of them.
    pub shadow_size: u32,
    /// Filters shadows over three texels, not two.
    pub soft_shadows: bool,
}

impl Settings {
    /// As that sort of device is to follow them.
    pub(crate) fn on(self, device: DeviceKind) -> Self {
        let affordable = device != DeviceKind::Software || self.anisotropy_in_software;
        Self { anisotropy: if affordable { self.anisotropy } else { 1 }, ..self }
    }
}

impl From<Quality> for Settings {
    fn from(quality: Quality) -> Self {
        Self {
            quality,
            multisampling: quality >= Quality::Medium,
            render_scale: 1.0,
            bloom: quality >= Quality::Medium,
            anisotropy: quality.pick([1, 4, 8, 16]),
            anisotropy_in_software: false,
            model_error: quality.pick([1.0, 1.0, 1.0, 0.5]),
            terrain_error: quality.pick([4.0, 2.0, 1.5, 0.7]),
            shadow_cascades: quality.pick([2, 3, 4, 4]),
            shadow_size: quality.pick([1024, 2048, 2048, 4096]),
            soft_shadows: quality >= Quality::Medium,
        }
    }
}

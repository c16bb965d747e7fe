//! What the player has chosen. It is saved between runs.

use std::ops::RangeInclusive;

use alula::{
    Saves,
    render::{Quality, Renderer},
};
use serde::{Deserialize, Serialize};

use crate::{sim::Scheme, units::Units};

/// The save that holds the settings.
pub(crate) const SETTINGS: &str = "settings";
pub(crate) const SENSITIVITY: RangeInclusive<f32> = 0.2..=3.0;
pub(crate) const FIELD_OF_VIEW: RangeInclusive<f32> = 40.0..=90.0;
pub(crate) const HUD_SCALE: RangeInclusive<f32> = 0.7..=1.4;

/// The player's choices. Bindings are saved by the framework.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// How the aircraft is flown.
    pub scheme: Scheme,
    /// Multiplies the mouse's movement.
    pub sensitivity: f32,
    /// Whether pushing the mouse away aims down.
    pub invert_mouse: bool,
    /// From the top of the screen to the bottom, in degrees.
    pub field_of_view: f32,
    /// How much the camera shakes, from 0 to 1.
    pub shake: f32,
    /// Multiplies the HUD's size.
    pub hud_scale: f32,
    /// What the HUD measures in.
    pub units: Units,
    /// A preset's name, or none for what suits the GPU.
    pub quality: Option<String>,
    /// Whether the game fills the screen.
    pub fullscreen: bool,
    /// Whether gamepads shake.
    pub rumble: bool,
    /// The volume of everything, from 0 to 1.
    pub volume: f32,
    /// The share of that for engines and wind.
    pub engine_volume: f32,
    /// The share of that for weapons, tyres and warnings.
    pub effects_volume: f32,
    /// The share of that for menus and chimes.
    pub interface_volume: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scheme: Scheme::MouseAim,
            sensitivity: 1.0,
            invert_mouse: false,
            field_of_view: 55.0,
            shake: 0.7,
            hud_scale: 1.0,
            units: Units::Metric,
            quality: None,
            fullscreen: false,
            rumble: true,
            volume: 0.8,
            engine_volume: 0.8,
            effects_volume: 1.0,
            interface_volume: 1.0,
        }
    }
}

impl Settings {
    pub(crate) fn apply_quality(&self, renderer: &mut Renderer) {
        let chosen = self.quality.as_ref().and_then(|name| name.parse().ok());
        renderer.settings = chosen.unwrap_or(Quality::suiting(renderer.device().kind)).into();
    }

    /// Loads them. A value that the menu would not allow becomes the nearest that it would, and the player is told.
    pub fn load(saves: &mut Saves) -> Self {
        let mut settings: Self = saves.load(SETTINGS);
        for (key, value, range) in [
            ("sensitivity", &mut settings.sensitivity, SENSITIVITY),
            ("field_of_view", &mut settings.field_of_view, FIELD_OF_VIEW),
            ("hud_scale", &mut settings.hud_scale, HUD_SCALE),
            ("shake", &mut settings.shake, 0.0..=1.0),
            ("volume", &mut settings.volume, 0.0..=1.0),
            ("engine_volume", &mut settings.engine_volume, 0.0..=1.0),
            ("effects_volume", &mut settings.effects_volume, 0.0..=1.0),
            ("interface_volume", &mut settings.interface_volume, 0.0..=1.0),
        ] {
            let (low, high) = range.into_inner();
            if !(low..=high).contains(value) {
                saves.blame(SETTINGS, key, format!("it is {value}, but must be from {low} to {high}"));
                *value = value.clamp(low, high);
            }
        }
        settings.quality = settings.quality.and_then(|name| {
            let quality = name.to_lowercase().parse::<Quality>();
            quality.map_err(|error| saves.blame(SETTINGS, "quality", error)).ok().map(|quality| quality.to_string())
        });
        settings
    }
}

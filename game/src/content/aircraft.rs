//! An aircraft type: its flight model, its looks and its weapons.

use std::sync::{Arc, OnceLock};

use alula::{
    TomlFile,
    formats::{Image, Model},
    math::DVec3,
};
use alula_flight::{Air, Airframe, analysis::Speeds};
use anyhow::Result;
use serde::{Deserialize, de::IgnoredAny};

use super::{Nose, fit_model};

/// The `[game]` table of an aircraft's file.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    /// A line for the menus.
    pub about: String,
    /// The model's file, in the `models` folder.
    pub model: String,
    /// The axis along which the model's nose points, if the game should not guess.
    pub nose: Option<Nose>,
    /// The damage that brings it down.
    pub toughness: f64,
    /// Absent if it has none.
    pub guns: Option<Guns>,
    /// How many it carries.
    pub missiles: u32,
    /// How many bursts it carries.
    pub flares: u32,
}

impl Default for Traits {
    fn default() -> Self {
        let model = "fighter.x".to_owned();
        Self { about: String::new(), model, nose: None, toughness: 100.0, guns: None, missiles: 0, flares: 0 }
    }
}

/// An aircraft's guns, taken together.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guns {
    /// Rounds a second.
    pub rate: f64,
    /// At the muzzle, in m/s.
    pub speed: f64,
    /// For each hit.
    pub damage: f64,
}

/// All that the game knows about one type of aircraft.
#[derive(Clone, Debug)]
pub struct AircraftType {
    /// Its file's name without the extension.
    pub id: String,
    /// How it flies.
    pub airframe: Arc<Airframe>,
    /// How it fights.
    pub traits: Traits,
    /// How it looks, in metres about the centre of gravity, with its nose along -Z.
    pub model: Arc<Model>,
    /// Where rounds leave the model. There is always one.
    pub muzzles: Vec<DVec3>,
    speeds: OnceLock<Speeds>,
}

impl AircraftType {
    /// Reads an aircraft's file. `load_model` is given the name of its model.
    pub(crate) fn read(id: &str, file: &TomlFile, load_model: impl FnOnce(&str) -> Result<Model>) -> Result<Self> {
        #[derive(Deserialize)]
        struct File {
            /// Named here so that it is not taken for a misspelt `game`.
            #[serde(rename = "name")]
            _name: IgnoredAny,
            #[serde(default)]
            game: Traits,
        }
        let (airframe, traits) = (Arc::new(Airframe::read(file)?), file.read::<File>()?.game);
        file.ensure_within("game.toughness", traits.toughness, 1.0, 1e6)?;
        if let Some(guns) = traits.guns {
            file.ensure_within("game.guns.rate", guns.rate, 0.5, 100.0)?;
            file.ensure_within("game.guns.speed", guns.speed, 100.0, 3_000.0)?;
            file.ensure_within("game.guns.damage", guns.damage, 0.0, 1e6)?;
        }
        let (model, nose) = (load_model(&traits.model), traits.nose);
        let bare = Self {
            id: id.to_owned(),
            airframe,
            traits,
            model: Arc::default(),
            muzzles: Vec::new(),
            speeds: OnceLock::new(),
        };
        model
            .and_then(|model| bare.with_model(model, nose))
            .map_err(|error| file.blame("game.model", format!("{error:#}")).into())
    }

    /// The same aircraft in another skin. A model that was made for it is taken as it is, and any other is fitted.
    pub(crate) fn with_model(self, mut model: Model, nose: Option<Nose>) -> Result<Self> {
        for node in &mut model.nodes {
            node.name = node.name.to_lowercase().replace([' ', '-', '.'], "_");
        }
        let is_rigged = is_rigged(&model);
        let is_to_scale = (0.75..1.33).contains(&(model.bounds().size().x / self.airframe.wing.span));
        if nose.is_some() || !(is_rigged && is_to_scale) {
            fit_model(&mut model, &self.airframe, nose.or(is_rigged.then_some(Nose::AHEAD)))?;
        }
        let guns = model.nodes.iter().zip(model.rest_matrices()).filter(|(node, _)| node.name.starts_with("gun"));
        let mut muzzles: Vec<DVec3> = guns.map(|(_, matrix)| matrix.w_axis.truncate().into()).collect();
        if muzzles.is_empty() {
            muzzles.push(DVec3::NEG_Z * 0.4 * self.airframe.wing.span);
        }
        Ok(Self { model: Arc::new(model), muzzles, ..self })
    }

    /// Its model as enemies fly it: each texture `NAME.png` gives way to `NAME-rival.png`, if there is one.
    pub(crate) fn in_rival_colours(&self) -> Model {
        let mut model = Model::clone(&self.model);
        for texture in &mut model.textures {
            let Some(path) = &texture.path else { continue };
            let name = format!("{}-rival.png", path.file_stem().unwrap_or_default().display());
            let ours = || Image::decode(alula_ridgeline_assets::file(&format!("models/{name}"))?, &name).ok();
            if let Some(image) = if path.is_file() { Image::load(path.with_file_name(&name)).ok() } else { ours() } {
                texture.image = Some(Arc::new(image));
            }
        }
        model
    }

    /// Its performance at sea level.
    pub(crate) fn speeds(&self) -> &Speeds {
        self.speeds.get_or_init(|| Speeds::of(&self.airframe, 0.0))
    }

    /// A comfortable airspeed at that height.
    pub(crate) fn cruise(&self, height: f64) -> f64 {
        self.speeds().cruise().max(1.5 * self.airframe.stall_speed(Air::at(height).density, 0.0))
    }

    /// The metres that its best climb gains in each metre flown.
    pub(crate) fn climb_slope(&self) -> f64 {
        self.speeds().climb_rate / self.speeds().climb_speed.max(1.0)
    }
}

/// Whether a model was made for the game, which an empty node named `cockpit` tells. Many others have a mesh of that name.
pub(crate) fn is_rigged(model: &Model) -> bool {
    model.nodes.iter().any(|node| node.name == "cockpit" && node.meshes.is_empty())
}

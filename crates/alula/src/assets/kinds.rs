//! What can be loaded.

use std::{borrow::Cow, ops::Deref};

use alula_assets::{
    Heightmap, Image, Model, Printable,
    heightmap::{ReadOptions, Sizing},
};
use alula_audio::Sound;
use alula_data::{self as data, TomlFile};
use alula_render::Font;
use alula_terrain::{Landscape, Terrain};
use anyhow::{Context as _, Result};
use serde::de::DeserializeOwned;

use super::AssetFile;

/// A longer sound file is decoded as it plays.
const STREAM_FROM_BYTES: usize = 1 << 20;

/// Anything that is made from a file. Implement it, and your type is found, cached, preloaded and reloaded like ours.
pub trait Asset: Sized + Send + Sync + 'static {
    /// Makes one, perhaps on another thread. An error should name the file: see [`AssetFile::blame`].
    fn load(file: &AssetFile) -> Result<Self>;
}

fn warn(file: &AssetFile, warnings: &[String]) {
    warnings.iter().for_each(|warning| tracing::warn!("{}: {}", file.path().display(), Printable(warning)));
}

impl Asset for Model {
    fn load(file: &AssetFile) -> Result<Self> {
        let model = Self::from_bytes(&file.bytes()?, file.path(), file)?;
        warn(file, &model.warnings);
        Ok(model)
    }
}

impl Asset for Image {
    fn load(file: &AssetFile) -> Result<Self> {
        Ok(Self::decode(&file.bytes()?, file.path())?)
    }
}

impl Asset for Font {
    fn load(file: &AssetFile) -> Result<Self> {
        file.blame(Self::from_bytes(file.bytes()?))
    }
}

impl Asset for Heightmap {
    fn load(file: &AssetFile) -> Result<Self> {
        // A map on disk may have a header beside it.
        let map = match file.on_disk() {
            Some(path) => Self::load(path)?,
            None => Self::from_bytes(&file.bytes()?, file.path(), &ReadOptions::default())?,
        };
        warn(file, &map.warnings);
        Ok(map)
    }
}

/// From any heightmap, at its natural scale, or from a baked `.terrain`.
impl Asset for Landscape {
    fn load(file: &AssetFile) -> Result<Self> {
        if let Some(path) = file.on_disk().filter(|path| alula_assets::file::extension_of(path) == "terrain") {
            return Ok(Terrain::open(path)?.into());
        }
        let field = <Heightmap as Asset>::load(file)?.into_field(Sizing::default());
        file.blame(Self::from_field(field))
    }
}

/// Files over a mebibyte are streamed.
impl Asset for Sound {
    fn load(file: &AssetFile) -> Result<Self> {
        let bytes = file.bytes()?;
        file.blame(if bytes.len() > STREAM_FROM_BYTES { Self::streamed(bytes) } else { Self::from_bytes(&bytes) })
    }
}

impl Asset for Vec<u8> {
    fn load(file: &AssetFile) -> Result<Self> {
        Ok(file.bytes()?.into_owned())
    }
}

/// UTF-8, or UTF-16 with its byte order mark.
impl Asset for String {
    fn load(file: &AssetFile) -> Result<Self> {
        let text = data::text(&file.bytes()?).map(Cow::into_owned);
        file.blame(text.context(data::NOT_TEXT))
    }
}

/// Tuning data from a [`TomlFile`], as an asset. It dereferences to the data.
#[derive(Clone, Debug)]
pub struct Toml<T>(pub T);

impl<T: DeserializeOwned + Send + Sync + 'static> Asset for Toml<T> {
    fn load(file: &AssetFile) -> Result<Self> {
        Ok(Self(TomlFile::new(file.path(), &file.bytes()?)?.read()?))
    }
}

impl<T> Deref for Toml<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

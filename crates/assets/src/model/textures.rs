//! Finding a model's textures when it is loaded, and putting them beside it when it is saved.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use super::{Blend, Cause, FileSource, Material, Model, Texture, source::path_parts};
use crate::{Color, Image, Printable, file};

/// Shows a shape well in sun and in shade.
const NEUTRAL: Color = Color::linear(0.5, 0.5, 0.5);

impl Model {
    /// The materials as they are to be drawn. What only a missing texture made sense of is neutral: a colour becomes
    /// matt light grey, and a glow or a metal goes. [`Model::materials`] stays as written, so that saving loses nothing.
    pub fn drawn_materials(&self) -> impl ExactSizeIterator<Item = Material<usize>> {
        let is_found = |texture: usize| self.textures.get(texture).is_some_and(|texture| texture.image.is_some());
        let is_missing = move |map: Option<usize>| map.is_some_and(|texture| !is_found(texture));
        self.materials.iter().map(move |own| {
            let mut drawn = own.map_textures(|&texture| is_found(texture).then_some(texture));
            if is_missing(own.texture) {
                (drawn.color, drawn.unlit) = (NEUTRAL.with_alpha(own.color.a), false);
            }
            if is_missing(own.texture) || is_missing(own.roughness_map) {
                (drawn.roughness, drawn.metallic, drawn.roughness_map) = (1.0, 0.0, None);
            }
            if is_missing(own.emissive_map) {
                drawn.emissive = Color::BLACK;
            }
            drawn
        })
    }

    /// Looks for each texture that has no image yet. One that is missing or broken adds a warning.
    pub(crate) fn fetch_textures(&mut self, files: &dyn FileSource) {
        // Many spellings can lead to one file.
        let mut decoded: Option<HashMap<PathBuf, Arc<Image>>> = None;
        for texture in self.textures.iter_mut().filter(|texture| texture.image.is_none()) {
            let mut fetch = || -> Result<(), Cause> {
                let found = files.fetch(&texture.name)?;
                let decoded = decoded.get_or_insert_default();
                let image = match decoded.get(&found.path) {
                    Some(image) => Arc::clone(image),
                    None => files.decode(&found)?,
                };
                decoded.insert(found.path.clone(), Arc::clone(&image));
                (texture.image, texture.path) = (Some(image), Some(found.path));
                Ok(())
            };
            let Err(cause) = fetch() else { continue };
            let name = Printable(&texture.name);
            self.warnings.push(match cause.downcast_ref::<io::Error>() {
                Some(error) if error.kind() == io::ErrorKind::NotFound => format!("texture \"{name}\" was not found"),
                _ => format!("texture \"{name}\" is left out: {cause}"),
            });
        }
    }

    /// For formats that do not say what a texture's alpha means: lets it show in these materials, if they are opaque.
    pub(crate) fn blend_by_texture_alpha(&mut self, materials: impl IntoIterator<Item = usize>) {
        if self.textures.iter().all(|texture| texture.image.is_none()) {
            return;
        }
        let mut blends = HashMap::new();
        for index in materials {
            let material = &mut self.materials[index];
            let image = material.texture.and_then(|texture| self.textures[texture].image.as_ref());
            if let (Blend::Opaque, Some(image)) = (material.blend, image) {
                material.blend = *blends.entry(Arc::as_ptr(image)).or_insert_with(|| blend_of(image));
            }
        }
    }

    /// Writes the textures into `folder`, and returns the name that each has there. A file that is already there is
    /// never replaced: it is used if it is the same, and otherwise the texture gets another name.
    pub(crate) fn store_textures(&self, folder: &Path) -> Result<Vec<String>, Cause> {
        self.textures.iter().map(|texture| store(texture, folder)).collect()
    }
}

impl Texture {
    /// The file that it came from, which keeps its compression and mipmaps, unless the image has changed since.
    pub(super) fn original(&self) -> Option<(&Path, Vec<u8>)> {
        let path = self.path.as_deref().filter(|path| path.is_absolute())?;
        let bytes = file::read(path, Image::MAX_FILE_BYTES).ok()?;
        (Image::decode(&bytes, path).ok()? == **self.image.as_ref()?).then_some((path, bytes))
    }
}

/// Holes if alpha is nearly all on or off, as for leaves, and translucency if it is mostly between, as for smoke.
fn blend_of(image: &Image) -> Blend {
    let pixels = image.to_rgba8();
    let [mut clear, mut between, mut solid] = [0_usize; 3];
    for [.., alpha] in pixels.as_chunks::<4>().0 {
        clear += usize::from(*alpha < 16);
        between += usize::from((16..240).contains(alpha));
        solid += usize::from(*alpha >= 240);
    }
    // Some paint programs leave alpha at zero throughout.
    if clear + between == 0 || between + solid == 0 {
        Blend::Opaque
    } else if between * 2 < solid && clear > 0 {
        Blend::Cutout(0.5)
    } else {
        Blend::Alpha
    }
}

fn store(texture: &Texture, folder: &Path) -> Result<String, Cause> {
    let Some(image) = &texture.image else { return Ok(texture.name.clone()) };
    let (name, extension, bytes) = match texture.original() {
        Some((path, bytes)) => (path.to_string_lossy(), path.extension().unwrap_or_default().to_string_lossy(), bytes),
        None => (texture.name.as_str().into(), "png".into(), image.encode_png()?),
    };
    let file_name = path_parts(&name).pop().unwrap_or_default();
    let is_safe = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | ' ');
    let stem: String = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).chars().take(60).collect();
    let stem = if stem.is_empty() { "texture".into() } else { stem.replace(|c| !is_safe(c), "_") };

    let mut digest = DefaultHasher::new();
    bytes.hash(&mut digest);
    // Models that are saved side by side must not both find one name free.
    static CHOOSING: Mutex<()> = Mutex::new(());
    let _alone = CHOOSING.lock();
    for name in [format!("{stem}.{extension}"), format!("{stem}-{:08x}.{extension}", digest.finish() as u32)] {
        let path = folder.join(&name);
        match file::read(&path, bytes.len() as u64) {
            Ok(existing) if existing == bytes => return Ok(name),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(file::write(&path, &bytes).map(|()| name)?);
            }
            _ => {}
        }
    }
    Err(format!("other files have the names that texture \"{}\" could take", Printable(&texture.name)).into())
}

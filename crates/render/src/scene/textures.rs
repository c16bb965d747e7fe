//! Textures, textures that views draw into, and the samplers that read them.

use std::{cell::RefCell, collections::HashMap};

use alula_assets::{Image, Material, PixelFormat, model::Wrap};
use alula_gpu::{self as gpu, Address, Format, Gpu, ImageDesc, ImageRegion, ImageUse, Sampler, SamplerDesc};
use slotmap::SlotMap;

use crate::{RenderError, Renderer, Result};

/// Loading waits for the device each time that this much is staged, so that memory stays bounded.
const MOST_STAGED_BYTES: usize = 64 << 20;

slotmap::new_key_type! {
    /// Names a texture in a [`Renderer`].
    pub struct TextureId;
}

/// What an image's bytes mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Meaning {
    Colors,
    Numbers,
}

pub(crate) struct Textures {
    images: SlotMap<TextureId, gpu::Image>,
    white: gpu::Image,
    samplers: RefCell<HashMap<SamplerDesc, Sampler>>,
}

impl Textures {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        let white = upload(gpu, &Image::filled(1, 1, [u8::MAX; 4]), Meaning::Colors)?;
        Ok(Self { images: SlotMap::default(), white, samplers: RefCell::default() })
    }

    pub(super) fn add(&mut self, gpu: &Gpu, image: &Image, meaning: Meaning) -> Result<TextureId> {
        Ok(self.images.insert(upload(gpu, image, meaning)?))
    }

    /// That texture, or plain white if there is none.
    pub(crate) fn image(&self, texture: Option<TextureId>) -> &gpu::Image {
        texture.and_then(|id| self.images.get(id)).unwrap_or(&self.white)
    }

    /// That texture, if a view can draw into it.
    pub(crate) fn target(&self, texture: TextureId) -> Option<&gpu::Image> {
        self.images.get(texture).filter(|image| image.desc().usage == ImageUse::Target)
    }

    pub(crate) fn sampler(&self, gpu: &Gpu, material: &Material<TextureId>, anisotropy: u8) -> Result<Sampler> {
        let address = material.wrap.map(|wrap| match wrap {
            Wrap::Repeat => Address::Repeat,
            Wrap::Mirror => Address::Mirror,
            Wrap::Clamp => Address::Clamp,
        });
        let desc = SamplerDesc { address, pixelated: material.pixelated, anisotropy, ..Default::default() };
        let mut samplers = self.samplers.borrow_mut();
        match samplers.get(&desc) {
            Some(sampler) => Ok(sampler.clone()),
            None => Ok(samplers.entry(desc).or_insert(gpu.sampler(desc)?).clone()),
        }
    }
}

pub(super) fn check(image: &Image) -> Result<()> {
    let fits = |(level, bytes): (usize, &Vec<u8>)| {
        let [width, height] = image.level_size(level);
        bytes.len() == image.format.byte_len(width, height)
    };
    let sound = image.width > 0 && image.height > 0 && (1..32).contains(&image.levels.len());
    match sound && image.levels.iter().enumerate().all(fits) {
        true => Ok(()),
        false => Err(RenderError::Image("its pixels do not match its size")),
    }
}

fn upload(gpu: &Gpu, image: &Image, meaning: Meaning) -> Result<gpu::Image> {
    check(image)?;
    limit_staging(gpu)?;
    let desc = |formats: [Format; 2]| {
        ImageDesc::new([image.width, image.height], formats[meaning as usize], ImageUse::Texture).with_mipmaps()
    };
    let plain = desc([Format::Rgba8Srgb, Format::Rgba8]);
    let stored = match image.format {
        PixelFormat::Rgba8 => plain,
        PixelFormat::Bc1 => desc([Format::Bc1Srgb, Format::Bc1]),
        PixelFormat::Bc2 => desc([Format::Bc2Srgb, Format::Bc2]),
        PixelFormat::Bc3 => desc([Format::Bc3Srgb, Format::Bc3]),
        PixelFormat::Bc7 => desc([Format::Bc7Srgb, Format::Bc7]),
    };
    if image.levels.len() > 1 && (stored == plain || gpu.reads_bc_textures()) {
        let texture = gpu.image(ImageDesc { levels: stored.levels.min(image.levels.len() as u32), ..stored })?;
        for (level, bytes) in (0..texture.desc().levels).zip(&image.levels) {
            gpu.write_image(&texture, ImageRegion { level, ..Default::default() }, bytes)?;
        }
        return Ok(texture);
    }
    // Blocks without mipmaps are decoded too, since the device cannot make mipmaps of them.
    let texture = gpu.image(plain)?;
    gpu.write_image(&texture, ImageRegion::default(), &image.to_rgba8())?;
    gpu.generate_mipmaps(&texture)?;
    Ok(texture)
}

pub(super) fn limit_staging(gpu: &Gpu) -> Result<()> {
    if gpu.bytes_sent()? > MOST_STAGED_BYTES {
        gpu.finish()?;
    }
    Ok(())
}

impl Renderer {
    /// Adds a picture in sRGB, for a material's colours or for a sprite. Mipmaps are made if it has none.
    pub fn add_texture(&mut self, image: &Image) -> Result<TextureId> {
        self.scene.textures.add(&self.gpu, image, Meaning::Colors)
    }

    /// Adds a texture whose bytes are plain numbers, as those of a normal map or a roughness map are.
    pub fn add_data_texture(&mut self, image: &Image) -> Result<TextureId> {
        self.scene.textures.add(&self.gpu, image, Meaning::Numbers)
    }

    /// Adds a black texture that a [`View`](crate::View) can draw into.
    pub fn add_target(&mut self, size: [u32; 2]) -> Result<TextureId> {
        let image = self.gpu.image(ImageDesc::new(size, Format::Rgba8Srgb, ImageUse::Target))?;
        crate::frame::clear(&self.gpu, &image)?;
        Ok(self.scene.textures.images.insert(image))
    }

    /// Gives a texture other pixels, of any size, wherever it is used.
    pub fn replace_texture(&mut self, texture: TextureId, image: &Image) -> Result<()> {
        let kept = self.scene.textures.images.get_mut(texture).ok_or(RenderError::Removed("texture"))?;
        let numbers =
            matches!(kept.desc().format, Format::Rgba8 | Format::Bc1 | Format::Bc2 | Format::Bc3 | Format::Bc7);
        *kept = upload(&self.gpu, image, if numbers { Meaning::Numbers } else { Meaning::Colors })?;
        Ok(())
    }

    /// A texture's width and height.
    pub fn texture_size(&self, texture: TextureId) -> Option<[u32; 2]> {
        self.scene.textures.images.get(texture).map(gpu::Image::size)
    }

    /// Frees a texture. What still names it shows white in its place.
    pub fn remove_texture(&mut self, texture: TextureId) {
        self.scene.textures.images.remove(texture);
    }
}

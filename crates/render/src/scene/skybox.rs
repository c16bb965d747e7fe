//! Skies made of pictures.

use std::f32::consts::{PI, TAU};

use alula_assets::{Color, Image};
use alula_gpu::{self as gpu, Format, Gpu, ImageDesc, ImageRegion, ImageShape, ImageUse};
use alula_math::{Vec2, Vec3, Vec4};
use slotmap::SlotMap;

use super::textures::check;
use crate::{
    RenderError, Renderer, Result, Sky,
    environment::{Ambient, rgb},
};

slotmap::new_key_type! {
    /// Names a skybox in a [`Renderer`]. Show it with [`Sky::Box`](crate::Sky::Box).
    pub struct SkyboxId;
}

pub(crate) struct Skybox {
    pub faces: gpu::Image,
    pub ambient: Ambient,
}

impl Skybox {
    fn new(gpu: &Gpu, faces: [&Image; 6]) -> Result<Self> {
        let side = faces[0].width;
        if faces.iter().any(|face| [face.width, face.height] != [side; 2]) {
            return Err(RenderError::Image("a skybox's faces must be squares of one size"));
        }
        faces.iter().try_for_each(|face| check(face))?;
        let desc = ImageDesc::new([side; 2], Format::Rgba8Srgb, ImageUse::Texture);
        let cube = gpu.image(ImageDesc { shape: ImageShape::Cube, ..desc.with_mipmaps() })?;
        let pixels = faces.map(Image::to_rgba8);
        for (layer, pixels) in (0..).zip(&pixels) {
            gpu.write_image(&cube, ImageRegion { layer, ..Default::default() }, pixels)?;
        }
        gpu.generate_mipmaps(&cube)?;
        let ambient = ambient(side, |face, index| pixels[face].as_chunks().0[index]);
        Ok(Self { faces: cube, ambient })
    }
}

pub(crate) struct Skyboxes {
    added: SlotMap<SkyboxId, Skybox>,
    black: Skybox,
}

impl Skyboxes {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { added: SlotMap::default(), black: Skybox::new(gpu, [&Image::filled(1, 1, [0; 4]); 6])? })
    }

    /// The sky's box, or a black one if it has none.
    pub(crate) fn of(&self, sky: Sky) -> &Skybox {
        let Sky::Box(id) = sky else { return &self.black };
        self.added.get(id).unwrap_or(&self.black)
    }
}

impl Renderer {
    /// Adds a sky of six square pictures as seen from inside: right (+X), left, up, down, front (-Z) and back.
    ///
    /// The four sides are upright. The bottom edge of up and the top edge of down meet the front.
    pub fn add_skybox(&mut self, faces: [&Image; 6]) -> Result<SkyboxId> {
        Ok(self.scene.skyboxes.added.insert(Skybox::new(&self.gpu, faces)?))
    }

    /// Adds a sky from an equirectangular panorama whose middle is the front (-Z).
    pub fn add_panorama(&mut self, panorama: &Image) -> Result<SkyboxId> {
        check(panorama)?;
        let (pixels, size) = (panorama.to_rgba8(), Vec2::new(panorama.width as f32, panorama.height as f32));
        let pixel = |at: Vec2| {
            let (x, y) = (at.x.rem_euclid(size.x) as usize, at.y.clamp(0.0, size.y - 1.0) as usize);
            Vec4::from(pixels.as_chunks::<4>().0[y * panorama.width as usize + x].map(f32::from))
        };
        let side = (panorama.width / 4).max(1);
        let faces = [0, 1, 2, 3, 4, 5].map(|face| {
            Image::from_fn(side, side, |x, y| {
                let way = direction(face, [x, y], side).normalize();
                let at = Vec2::new(way.x.atan2(-way.z) / TAU + 0.5, way.y.clamp(-1.0, 1.0).acos() / PI) * size - 0.5;
                let (corner, share) = (at.floor(), at - at.floor());
                let row = |start: Vec2| pixel(start).lerp(pixel(start + Vec2::X), share.x);
                row(corner).lerp(row(corner + Vec2::Y), share.y).round().to_array().map(|level| level as u8)
            })
        });
        self.add_skybox(faces.each_ref())
    }

    /// Frees a skybox.
    pub fn remove_skybox(&mut self, skybox: SkyboxId) {
        self.scene.skyboxes.added.remove(skybox);
    }
}

/// The point of a cube of half side 1 at which a pixel lies.
fn direction(face: usize, pixel: [u32; 2], side: u32) -> Vec3 {
    let [right, down] = pixel.map(|at| (at as f32 + 0.5) / side as f32 * 2.0 - 1.0);
    Vec3::from(match face {
        0 => [1.0, -down, right],
        1 => [-1.0, -down, -right],
        2 => [right, 1.0, -down],
        3 => [right, -1.0, down],
        4 => [right, -down, -1.0],
        _ => [-right, -down, 1.0],
    })
}

/// The sky's first two bands of spherical harmonics, as a matt surface gathers them.
fn ambient(side: u32, pixel: impl Fn(usize, usize) -> [u8; 4]) -> Ambient {
    let (mut sum, mut total) = (Ambient::default(), 0.0);
    let places = (0..side).skip(side as usize / 64).step_by(side.div_ceil(32) as usize);
    for face in 0..6 {
        for (x, y) in places.clone().flat_map(|y| places.clone().map(move |x| (x, y))) {
            let way = direction(face, [x, y], side);
            let solid_angle = way.length().powi(-3);
            let light = rgb(Color::from_srgb8(pixel(face, (y * side + x) as usize))) * solid_angle;
            sum.mean += light;
            (0..3).for_each(|axis| sum.change[axis] += light * 2.0 * way.normalize()[axis]);
            total += solid_angle;
        }
    }
    Ambient { mean: sum.mean / total, change: sum.change.map(|change| change / total) }
}

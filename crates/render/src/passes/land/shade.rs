//! Keeps the shade map, which holds the shadows of mountains and clouds, in step with the sun.

use std::sync::Arc;

use alula_gpu::{Format, Gpu, Image, ImageDesc, ImageRegion, ImageUse};
use alula_math::{UVec2, Vec2, Vec3, Vec4};
use alula_terrain::{Landscape, ShadeMap};

use super::{cloud_field::CloudField, on_map};
use crate::{Clouds, Quality, Result, passes::sky::ShadePlacement, view::Stage, workers::Workers};

/// The map is made again when the sun has moved this many radians, and waited for when it has jumped that many.
const STALE: f32 = 0.001;
const JUMP: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
struct Lighting {
    to_sun: Vec3,
    clouds: Option<Clouds>,
}

/// The heights that a texel can hold.
#[derive(Clone, Copy)]
struct Heights {
    lowest: f32,
    span: f32,
}

pub(super) struct Shade {
    map: Arc<ShadeMap>,
    heights: Heights,
    image: Image,
    shown: Option<Lighting>,
    /// What is being made. Only one is at a time, so they arrive in order.
    coming: Option<Lighting>,
    sweeper: Workers<Lighting, Vec<[u16; 4]>>,
}

impl Shade {
    pub(super) fn new(gpu: &Gpu, landscape: &Landscape, quality: Quality) -> Result<Self> {
        let map = Arc::new(ShadeMap::new(landscape.terrain(), quality.pick([1024, 1024, 2048, 2048])));
        let bounds = landscape.terrain().bounds();
        let lowest = bounds.min.y.min(0.0) as f32 - 200.0;
        let heights = Heights { lowest, span: bounds.max.y.max(0.0) as f32 + 200.0 - lowest };
        let image = gpu.image(ImageDesc::new(map.size().into(), Format::Rgba16, ImageUse::Texture))?;
        let (swept, landscape) = (map.clone(), landscape.clone());
        let sweeper = Workers::new("land shadows", 1, move |lighting| texels(&landscape, &swept, heights, lighting));
        Ok(Self { map, heights, image, shown: None, coming: None, sweeper })
    }

    /// Starts on a new map if the light has changed.
    pub(super) fn request(&mut self, stage: &Stage<'_>, clouds: Option<Clouds>, wait: bool) -> Result<()> {
        let lighting = Lighting { to_sun: stage.environment.sun.unit_direction(), clouds: clouds.map(Clouds::usable) };
        let moved = |old: &Lighting| old.to_sun.distance(lighting.to_sun);
        if wait || self.coming.is_some_and(|coming| moved(&coming) > JUMP) {
            self.receive(stage.gpu, true)?;
        }
        if self.coming.is_none()
            && self.shown.is_none_or(|shown| moved(&shown) > STALE || shown.clouds != lighting.clouds)
        {
            self.shown.take_if(|shown| moved(shown) > JUMP);
            self.coming = Some(lighting);
            self.sweeper.want(lighting, 0.0);
        }
        self.receive(stage.gpu, false)
    }

    pub(super) fn finish(&mut self, stage: &Stage<'_>, wait: bool) -> Result<(Image, ShadePlacement)> {
        self.receive(stage.gpu, wait || self.shown.is_none())?;
        let (eye, size) = (stage.camera.position(), self.map.size().as_dvec2());
        let placement = ShadePlacement {
            scale: (self.map.spacing * size).recip().as_vec2(),
            offset: (((on_map(eye) - self.map.origin) / self.map.spacing + 0.5) / size).as_vec2(),
            lowest: self.heights.lowest - eye.y as f32,
            span: self.heights.span,
            texel: self.map.spacing.max_element() as f32,
            padding: 0.0,
        };
        Ok((self.image.clone(), placement))
    }

    fn receive(&mut self, gpu: &Gpu, wait: bool) -> Result<()> {
        self.sweeper.exchange(wait, |lighting, texels| {
            (self.shown, self.coming) = (Some(lighting), None);
            Ok(gpu.write_image(&self.image, ImageRegion::default(), &texels)?)
        })
    }
}

/// As `shade_at` in `atmosphere.wgsl` reads them.
fn texels(
    landscape: &Landscape,
    map: &ShadeMap,
    heights: Heights,
    Lighting { to_sun, clouds }: Lighting,
) -> Vec<[u16; 4]> {
    // Once the sun has set, the air still bends and scatters its light onto the peaks.
    let shadows = map.shadows(to_sun.with_y(to_sun.y.max(0.015)));
    let mut unclouded = vec![1.0; shadows.len()];
    if let Some(clouds) = clouds {
        CloudField::new(landscape, clouds).cast_shadows(map, to_sun, &mut unclouded);
    }
    let (size, sea) = (map.size(), landscape.scenery().sea);
    let places = (0..size.y).flat_map(|row| (0..size.x).map(move |column| UVec2::new(column, row)));
    let texel = |(index, at): (usize, UVec2)| {
        // The rim's texels are repeated out to the horizon, where there is open sea and no shadow.
        let inwards = at.min(size - 1 - at).min_element();
        let (shadow, ground) = match inwards {
            0 if sea => (Vec2::splat(heights.lowest), heights.lowest),
            0 => (Vec2::splat(heights.lowest), map.ground()[index]),
            _ => (shadows[index], map.ground()[index]),
        };
        let clouded = (1.0 - unclouded[index]) * (inwards as f32 / 16.0).min(1.0);
        let shares = (shadow.extend(ground) - heights.lowest) / heights.span;
        (Vec4::from((shares, 1.0 - clouded)) * f32::from(u16::MAX) + 0.5).to_array().map(|value| value as u16)
    };
    places.enumerate().map(texel).collect()
}

//! The images that a view's scene is drawn into.

use alula_assets::Color;
use alula_gpu::{Attachment, Format, Gpu, Image, ImageDesc, ImageUse, Load, PassDesc, TargetFormat};

use super::post::PostImages;
use crate::{Result, Settings, frame::Output, renderer::reuse_image};

/// Holds light before it is tone mapped.
pub(crate) const FULL_RANGE: Format = Format::Rgba16Float;

/// One view's images, kept while its size and settings stay the same.
#[derive(Default)]
pub(crate) struct Targets {
    multisampled: Option<Image>,
    resolved: Option<Image>,
    depth: Option<Image>,
    resolved_depth: Option<Image>,
    pub post: PostImages,
}

pub(crate) struct SceneImages {
    multisampled: Option<Image>,
    resolved: Image,
    depth: Image,
    /// No pass need follow the scene's.
    pub resolved_into_output: bool,
}

impl Targets {
    pub(crate) fn images(
        &mut self,
        gpu: &Gpu,
        settings: &Settings,
        output: Output<'_>,
        tone_mapped: bool,
    ) -> Result<SceneImages> {
        let scale = if settings.render_scale.is_nan() { 1.0 } else { settings.render_scale.clamp(0.1, 2.0) };
        let size = output.area.size.map(|side| ((side as f32 * scale).round() as u32).clamp(1, gpu.max_image_side()));
        let format = if tone_mapped { output.image.desc().format } else { FULL_RANGE };
        let samples = if settings.multisampling { 4 } else { 1 };
        let usage = if samples > 1 { ImageUse::Attachment } else { ImageUse::Target };
        let attachment = |format| ImageDesc { samples, ..ImageDesc::new(size, format, usage) };

        let fills_output = size == output.image.size() && size == output.area.size;
        let resolved_into_output = tone_mapped && fills_output && !output.is_texture;
        let resolved = match resolved_into_output {
            true => output.image.clone(),
            false => reuse_image(gpu, &mut self.resolved, ImageDesc::new(size, format, ImageUse::Target))?,
        };
        if samples == 1 {
            (self.multisampled, self.resolved_depth) = (None, None);
        }
        let multisampled =
            (samples > 1).then(|| reuse_image(gpu, &mut self.multisampled, attachment(format))).transpose()?;
        let depth = reuse_image(gpu, &mut self.depth, attachment(Format::Depth32))?;
        Ok(SceneImages { multisampled, resolved, depth, resolved_into_output })
    }

    /// An image of one sample in which shaders can read the scene's depth.
    pub(crate) fn readable_depth(&mut self, gpu: &Gpu, images: &SceneImages) -> Result<Image> {
        let desc = ImageDesc::new(images.size(), Format::Depth32, ImageUse::Target);
        if images.multisampled.is_some() {
            reuse_image(gpu, &mut self.resolved_depth, desc)
        } else {
            Ok(images.depth.clone())
        }
    }
}

impl SceneImages {
    pub(crate) fn size(&self) -> [u32; 2] {
        self.depth.size()
    }

    pub(crate) fn format(&self) -> TargetFormat {
        TargetFormat { color: Some(self.resolved.desc().format), ..TargetFormat::of(&self.depth) }
    }

    pub(crate) fn resolved(&self) -> &Image {
        &self.resolved
    }

    /// With `readable_depth`, it leaves all that [`effects_pass`](Self::effects_pass) needs.
    pub(crate) fn scene_pass<'a>(&'a self, background: Color, readable_depth: Option<&'a Image>) -> PassDesc<'a> {
        let load = Load::Clear(background.to_array());
        let color = match (readable_depth, &self.multisampled) {
            (Some(_), Some(image)) => Attachment::new(image, load),
            _ => self.last_color(load),
        };
        let resolve = readable_depth.filter(|_| self.multisampled.is_some());
        let depth = Attachment::new(&self.depth, Load::Clear([0.0; 4]));
        let depth = Attachment { store: readable_depth.is_some(), resolve, ..depth };
        PassDesc { name: "scene", color: Some(color), depth: Some(depth), area: None }
    }

    /// Without multisampling the shaders read the depth itself, so they test it too.
    pub(crate) fn effects_pass(&self) -> PassDesc<'_> {
        let depth = self.multisampled.as_ref().map(|_| Attachment::new(&self.depth, Load::Keep));
        PassDesc { name: "particles", color: Some(self.last_color(Load::Keep)), depth, area: None }
    }

    fn last_color(&self, load: Load) -> Attachment<'_> {
        match &self.multisampled {
            Some(image) => Attachment { resolve: Some(&self.resolved), store: false, ..Attachment::new(image, load) },
            None => Attachment::new(&self.resolved, load),
        }
    }
}

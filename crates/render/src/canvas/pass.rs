//! Draws a canvas: its labels and lines within each view's scene, and the rest over the finished picture.

use std::{mem::offset_of, sync::Arc};

use alula_gpu::{
    Attachment, Blend, Depth, Format, Gpu, Image, ImageDesc, ImageRegion, ImageUse, IndexType, Load, PassDesc,
    PipelineDesc, Rect, RenderPass, Sampler, SamplerDesc, TargetFormat, Topology, VertexAttribute, VertexFormat,
    VertexLayout,
};
use alula_math::{UVec2, Vec2, Vec3, Vec4};
use alula_shaders::canvas as shaders;
use bytemuck::{Pod, Zeroable};

use super::{
    Canvas,
    triangles::{Triangles, Vertex},
};
use crate::{
    Result,
    pipelines::Pipelines,
    scene::Scene,
    text::Atlas,
    view::{Stage, slot},
};

const SPRITE: u32 = 0x1_0000;

const VERTICES: &[VertexLayout<'_>] = &[VertexLayout {
    stride: size_of::<Vertex>(),
    per_instance: false,
    attributes: &[
        VertexAttribute::new(0, VertexFormat::Float32x2, offset_of!(Vertex, position)),
        VertexAttribute::new(1, VertexFormat::Unorm16x2, offset_of!(Vertex, uv)),
        VertexAttribute::new(2, VertexFormat::Unorm16x4, offset_of!(Vertex, color)),
    ],
}];

const LINE_ENDS: &[VertexLayout<'_>] = &[VertexLayout {
    stride: size_of::<LineEnd>(),
    per_instance: false,
    attributes: &[
        VertexAttribute::new(0, VertexFormat::Float32x3, offset_of!(LineEnd, position)),
        VertexAttribute::new(1, VertexFormat::Unorm16x4, offset_of!(LineEnd, color)),
    ],
}];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LineEnd {
    position: Vec3,
    color: [u16; 4],
}

/// As in `canvas.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Placement {
    origin: Vec4,
    pixel: Vec2,
    uv_scale: Vec2,
}

pub(crate) struct CanvasPass {
    atlas: Image,
    /// Shared with the canvas whose glyphs `atlas` holds.
    pairing: Arc<()>,
    /// Smooth, then pixelated.
    samplers: [Sampler; 2],
    line_ends: Vec<LineEnd>,
    /// The labels in view, as their place in clip space and their index.
    labels: Vec<(Vec4, usize)>,
}

impl CanvasPass {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self> {
        let sampler = |pixelated| gpu.sampler(SamplerDesc { pixelated, ..SamplerDesc::default() });
        Ok(Self {
            atlas: gpu.image(ImageDesc::new([1, 1], Format::R8, ImageUse::Texture))?,
            pairing: Arc::default(),
            samplers: [sampler(false)?, sampler(true)?],
            line_ends: Vec::new(),
            labels: Vec::new(),
        })
    }

    /// Sends the device the glyphs that are new.
    pub(crate) fn upload(&mut self, gpu: &Gpu, canvas: &mut Canvas) -> Result<()> {
        if canvas.screen.indices.is_empty() && canvas.labels.is_empty() {
            return Ok(());
        }
        let (pixels, mut changed) = canvas.atlas.take_changes();
        let size = [Atlas::WIDTH, pixels.len() as u32 / Atlas::WIDTH];
        if self.atlas.size() != size || !Arc::ptr_eq(&self.pairing, &canvas.pairing) {
            self.atlas = gpu.image(ImageDesc::new(size, Format::R8, ImageUse::Texture))?;
            self.pairing = Arc::default();
            canvas.pairing = self.pairing.clone();
            changed = Some(0..size[1]);
        }
        let Some(rows) = changed else { return Ok(()) };
        let rect = Some(Rect { origin: [0, rows.start], size: [Atlas::WIDTH, rows.len() as u32] });
        let pixels = &pixels[(rows.start * Atlas::WIDTH) as usize..(rows.end * Atlas::WIDTH) as usize];
        Ok(gpu.write_image(&self.atlas, ImageRegion { rect, ..ImageRegion::default() }, pixels)?)
    }

    /// Draws the shapes, sprites and text over `picture`.
    pub(crate) fn draw(
        &self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        scene: &Scene,
        canvas: &Canvas,
        picture: &Image,
    ) -> Result<()> {
        if canvas.screen.indices.is_empty() || canvas.pixels.min_element() == 0 {
            return Ok(());
        }
        // The picture's size can differ from the canvas's for a frame while a window is resized.
        let stretch = UVec2::from(picture.size()).as_vec2() / canvas.pixels.as_vec2();
        let (origin, pixel) = (Vec4::new(-1.0, -1.0, 0.0, 1.0), 2.0 / canvas.pixels.as_vec2());
        let ends =
            canvas.batches.iter().skip(1).map(|next| next.first_index).chain([canvas.screen.indices.len() as u32]);
        let color = Some(Attachment::new(picture, Load::Keep));
        gpu.render(&PassDesc { name: "canvas", color, ..PassDesc::default() }, |pass| {
            set_triangles(gpu, pass, &canvas.screen)?;
            for (batch, end) in canvas.batches.iter().zip(ends).filter(|(batch, end)| batch.first_index < *end) {
                let (image, pixelated, variant, uv_scale) = match batch.sprite {
                    Some((texture, pixelated)) => (scene.textures.image(Some(texture)), pixelated, SPRITE, Vec2::ONE),
                    None => (&self.atlas, false, 0, self.atlas_scale()),
                };
                let [min, max] = [batch.clip.min, batch.clip.max].map(|corner| (corner * stretch).round().as_uvec2());
                pass.set_scissor(Rect { origin: min.into(), size: max.saturating_sub(min).into() });
                pass.set_pipeline(&pipelines.get(&PipelineDesc { variant, ..flat_triangles(pass.target()) })?);
                pass.bind(slot::OWN, &self.samplers[usize::from(pixelated)]);
                pass.bind(slot::OWN + 1, image);
                pass.set_constants(&Placement { origin, pixel, uv_scale });
                pass.draw_indexed(batch.first_index..end, 0, 0..1);
            }
            Ok(())
        })
    }

    /// Draws the lines and labels of a view that will be shown `shown` pixels large.
    pub(crate) fn draw_in_scene(
        &mut self,
        stage: &Stage<'_>,
        pass: &mut RenderPass<'_>,
        canvas: &Canvas,
        shown: [u32; 2],
    ) -> Result<()> {
        self.draw_lines(stage, pass, canvas)?;

        let (to_clip, eye) = (stage.camera.relative_view_projection(stage.aspect()), stage.camera.position());
        let places = canvas.labels.iter().map(|label| to_clip * (label.position - eye).as_vec3().extend(1.0));
        self.labels.clear();
        self.labels
            .extend(places.zip(0..).filter(|(clip, _)| clip.w > 0.0).map(|(clip, index)| (clip / clip.w, index)));
        self.labels.retain(|(clip, _)| clip.x.abs().max(clip.y.abs()) < 2.0 && (0.0..=1.0).contains(&clip.z));
        if self.labels.is_empty() || canvas.world.indices.is_empty() {
            return Ok(());
        }
        self.labels.sort_unstable_by(|(a, first), (b, second)| a.z.total_cmp(&b.z).then(first.cmp(second)));

        set_triangles(stage.gpu, pass, &canvas.world)?;
        pass.set_pipeline(&stage.pipelines.get(&PipelineDesc { depth: Depth::TEST, ..flat_triangles(stage.target) })?);
        pass.bind(slot::OWN, &self.samplers[0]);
        pass.bind(slot::OWN + 1, &self.atlas);
        let pixel = 2.0 / UVec2::from(shown).as_vec2();
        for &(clip, index) in &self.labels {
            // Whole pixels keep the letters sharp.
            let corner = ((Vec2::new(clip.x, clip.y) + 1.0) / pixel).round() * pixel - 1.0;
            pass.set_constants(&Placement {
                origin: (corner, clip.z, 1.0).into(),
                pixel,
                uv_scale: self.atlas_scale(),
            });
            pass.draw_indexed(canvas.labels[index].indices.clone(), 0, 0..1);
        }
        Ok(())
    }

    fn draw_lines(&mut self, stage: &Stage<'_>, pass: &mut RenderPass<'_>, canvas: &Canvas) -> Result<()> {
        if canvas.lines.is_empty() {
            return Ok(());
        }
        let eye = stage.camera.position();
        self.line_ends.clear();
        for &(ends, color) in &canvas.lines {
            self.line_ends.extend(ends.map(|end| LineEnd { position: (end - eye).as_vec3(), color }));
        }
        pass.set_pipeline(&stage.pipelines.get(&PipelineDesc {
            layouts: LINE_ENDS,
            topology: Topology::Lines,
            depth: Depth::TEST,
            blend: Blend::Premultiplied,
            ..PipelineDesc::new("lines", shaders::LINE_VERTEX, shaders::LINE_FRAGMENT, stage.target)
        })?);
        pass.set_vertices(0, stage.gpu.stream(&self.line_ends)?);
        pass.draw(0..self.line_ends.len() as u32, 0..1);
        Ok(())
    }

    /// Vertices name the atlas's pixels, which stay put when it grows.
    fn atlas_scale(&self) -> Vec2 {
        f32::from(u16::MAX) / UVec2::from(self.atlas.size()).as_vec2()
    }
}

fn flat_triangles(target: TargetFormat) -> PipelineDesc<'static> {
    let plain = PipelineDesc::new("canvas", shaders::VERTEX, shaders::FRAGMENT, target);
    PipelineDesc { layouts: VERTICES, blend: Blend::Premultiplied, ..plain }
}

fn set_triangles(gpu: &Gpu, pass: &mut RenderPass<'_>, triangles: &Triangles) -> Result<()> {
    pass.set_vertices(0, gpu.stream(&triangles.vertices)?);
    pass.set_indices(gpu.stream(&triangles.indices)?, IndexType::U32);
    Ok(())
}

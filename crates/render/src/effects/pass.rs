//! Draws ribbons and particles, in a pass after the scene's so that they can read its depth and meet it softly.

use std::ops::Range;

use alula_gpu::{
    Address, Blend, Buffer, Depth, Format, Gpu, Image, ImageDesc, ImageRegion, ImageUse, IndexType, PipelineDesc,
    RenderPass, Sampler, SamplerDesc, Topology,
};
use bytemuck::Pod;

use super::{Effects, particles::DrawList, puffs, ribbons::Section};
use crate::{
    Result, Spirv,
    scene::grow_buffer,
    view::{Stage, slot},
};

/// As many as 16-bit indices reach.
const QUADS_IN_A_DRAW: u16 = 1 << 14;
const DEPTH_TESTED: u32 = 0x1_0000;

/// The slots that `vapor.wgsl` and the shaders that include it name.
const SAMPLER: u32 = slot::OWN;
const PICTURE: u32 = slot::OWN + 1;
const SCENE_DEPTH: u32 = slot::OWN + 2;
const DATA: u32 = slot::OWN + 3;

#[derive(Default)]
pub(crate) struct EffectsPass {
    /// Made when the first effect appears.
    stock: Option<Stock>,
    changes: [Vec<Range<usize>>; 2],
    particles: DrawList,
    strip: Vec<Section>,
}

struct Stock {
    puffs: Image,
    /// Clamped, then repeating.
    samplers: [Sampler; 2],
    quads: Buffer,
    kinds: Buffer,
    births: Buffer,
}

impl Stock {
    fn new(gpu: &Gpu) -> Result<Self> {
        let desc = ImageDesc::new([puffs::SIDE; 2], Format::Rgba8, ImageUse::Texture);
        // In smaller levels the four puffs would run together.
        let puffs = gpu.image(ImageDesc { levels: 6, ..desc })?;
        gpu.write_image(&puffs, ImageRegion::default(), &puffs::draw())?;
        gpu.generate_mipmaps(&puffs)?;
        let sampler =
            |address| gpu.sampler(SamplerDesc { address: [address; 2], nearest_level: true, ..Default::default() });
        let quads: Vec<_> =
            (0..QUADS_IN_A_DRAW).map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner)).collect();
        Ok(Self {
            puffs,
            samplers: [sampler(Address::Clamp)?, sampler(Address::Repeat)?],
            quads: gpu.buffer_with(&quads)?,
            kinds: gpu.buffer(1 << 12)?,
            births: gpu.buffer(1 << 16)?,
        })
    }
}

impl EffectsPass {
    /// Sends the device the particles that were born since the last frame.
    pub(crate) fn upload(&mut self, gpu: &Gpu, effects: &mut Effects) -> Result<()> {
        let stock = match &mut self.stock {
            Some(stock) => stock,
            None if effects.is_empty() => return Ok(()),
            none => none.insert(Stock::new(gpu)?),
        };
        let [kinds, births] = &mut self.changes;
        effects.pool.take_changes(kinds, births);
        update(gpu, &mut stock.kinds, &effects.pool.kinds, kinds)?;
        update(gpu, &mut stock.births, &effects.pool.births, births)
    }

    /// Finds what the view may see, and gives the distance within which it all lies, unless there is nothing.
    pub(crate) fn gather(&mut self, stage: &Stage<'_>, effects: &Effects) -> Option<f32> {
        let (eye, frustum) = (stage.camera.position(), stage.camera.frustum(stage.aspect()));
        effects.pool.sort(eye, &frustum, effects.now, &mut self.particles);
        effects.ribbons.build(eye, &frustum, effects.now, &mut self.strip);
        let particles = (!self.particles.order.is_empty()).then_some(self.particles.reach);
        self.strip.iter().map(Section::distance).chain(particles).reduce(f32::max)
    }

    pub(crate) fn draw(&self, stage: &Stage<'_>, pass: &mut RenderPass<'_>, scene_depth: &Image) -> Result<()> {
        use alula_shaders::{particles, ribbons};

        let Some(stock) = &self.stock else { return Ok(()) };
        pass.bind(SCENE_DEPTH, scene_depth);
        if !self.strip.is_empty() {
            let desc = vapor(stage, pass, "ribbons", [ribbons::VERTEX, ribbons::FRAGMENT]);
            pass.set_pipeline(&stage.pipelines.get(&PipelineDesc { topology: Topology::TriangleStrip, ..desc })?);
            pass.bind(SAMPLER, &stock.samplers[1]);
            pass.bind(PICTURE, &stock.puffs);
            pass.bind(DATA, &stage.gpu.stream(&self.strip)?);
            pass.draw(0..2 * self.strip.len() as u32, 0..1);
        }

        let DrawList { places, order, runs, .. } = &self.particles;
        if order.is_empty() {
            return Ok(());
        }
        let desc = vapor(stage, pass, "particles", [particles::VERTEX, particles::FRAGMENT]);
        pass.set_pipeline(&stage.pipelines.get(&desc)?);
        pass.set_indices(&stock.quads, IndexType::U16);
        pass.bind(SAMPLER, &stock.samplers[0]);
        pass.bind(DATA, &stock.births);
        pass.bind(DATA + 1, &stock.kinds);
        pass.bind(DATA + 2, &stage.gpu.stream(places)?);
        pass.bind(DATA + 3, &stage.gpu.stream(order)?);
        let ends = runs.iter().skip(1).map(|&(next, _)| next).chain([order.len() as u32]);
        for (&(start, sprite), end) in runs.iter().zip(ends) {
            pass.bind(PICTURE, if sprite.is_some() { stage.scene.textures.image(sprite) } else { &stock.puffs });
            for first in (start..end).step_by(QUADS_IN_A_DRAW.into()) {
                pass.draw_indexed(0..6 * (end - first).min(QUADS_IN_A_DRAW.into()), 4 * first as i32, 0..1);
            }
        }
        Ok(())
    }
}

fn vapor(
    stage: &Stage<'_>,
    pass: &RenderPass<'_>,
    name: &'static str,
    [vertex, fragment]: [Spirv; 2],
) -> PipelineDesc<'static> {
    let (depth, tested) = if pass.target().depth.is_some() { (Depth::TEST, DEPTH_TESTED) } else { (Depth::OFF, 0) };
    let plain = PipelineDesc::new(name, vertex, fragment, pass.target());
    PipelineDesc { variant: stage.variant | tested, depth, blend: Blend::Premultiplied, ..plain }
}

fn update<T: Pod>(gpu: &Gpu, buffer: &mut Buffer, items: &[T], changed: &[Range<usize>]) -> Result<()> {
    if buffer.bytes() >= size_of_val(items) {
        return Ok(gpu.update_buffer(buffer, items, changed)?);
    }
    grow_buffer(gpu, buffer, size_of_val(items))?;
    Ok(gpu.write_buffer(buffer, 0, items)?)
}

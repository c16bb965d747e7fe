//! From the scene's light to the picture: a game's effects, bloom, tone mapping and scaling.

use alula_gpu::{
    Attachment, Blend, Image, ImageDesc, ImageUse, Load, PassDesc, PipelineDesc, Rect, RenderPass, TargetFormat,
};
use alula_math::Vec4;
use alula_shaders::post as shaders;

use super::targets::FULL_RANGE;
use crate::{
    Result, Spirv,
    frame::Output,
    pipelines::full_screen,
    renderer::reuse_image,
    view::{Stage, feature, slot},
};

const GLOW_LEVELS: usize = 6;
const BLOOM: u32 = 0x1_0000;

/// A game's own full-screen pass. Its shader includes `"effect"`, takes a `Pixel` and returns that pixel's light.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    /// The fragment shader.
    pub fragment: Spirv,
    /// What it reads as `effect.parameters`.
    pub parameters: [Vec4; 4],
}

impl Effect {
    /// An effect whose parameters are all zero.
    pub fn new(fragment: Spirv) -> Self {
        Self { fragment, parameters: [Vec4::ZERO; 4] }
    }
}

#[derive(Default)]
pub(crate) struct PostImages {
    /// Effects go back and forth between the scene's image and this.
    spare: Option<Image>,
    /// Each half the size of the one before.
    glow: [Option<Image>; GLOW_LEVELS],
}

/// One full-screen draw.
#[derive(Clone, Copy)]
struct Step<'a> {
    name: &'static str,
    effect: Effect,
    from: &'a Image,
    to: &'a Image,
    area: Option<Rect>,
    glow: Option<&'a Image>,
    blend: Blend,
}

impl<'a> Step<'a> {
    fn new(name: &'static str, effect: Effect, from: &'a Image, to: &'a Image) -> Self {
        Self { name, effect, from, to, area: None, glow: None, blend: Blend::Replace }
    }

    fn run(self, stage: &Stage<'_>, bind_view: &impl Fn(&mut RenderPass<'_>)) -> Result<()> {
        let area = self.area.unwrap_or(Rect::sized(self.to.size()));
        let covers = self.blend == Blend::Replace && area.size == self.to.size();
        let color = Some(Attachment::new(self.to, if covers { Load::Undefined } else { Load::Keep }));
        let variant = stage.variant & feature::TONE_MAPPED | if self.glow.is_some() { BLOOM } else { 0 };
        let desc = full_screen(self.name, self.effect.fragment, TargetFormat::of(self.to), variant);
        let pipeline = stage.pipelines.get(&PipelineDesc { blend: self.blend, ..desc })?;
        stage.gpu.render(&PassDesc { name: self.name, color, depth: None, area: Some(area) }, |pass| {
            bind_view(pass);
            pass.bind(slot::OWN, self.from);
            pass.bind(slot::OWN + 1, self.glow.unwrap_or(self.from));
            pass.set_constants(&self.effect.parameters);
            pass.set_viewport(area);
            pass.set_pipeline(&pipeline);
            pass.draw(0..3, 0..1);
            Ok(())
        })
    }
}

pub(crate) fn draw(
    stage: &Stage<'_>,
    images: &mut PostImages,
    scene: &Image,
    output: Output<'_>,
    bind_view: impl Fn(&mut RenderPass<'_>),
) -> Result<()> {
    let mut light = scene.clone();
    for (index, effect) in stage.environment.effects.iter().enumerate() {
        let next =
            if index % 2 == 0 { reuse_image(stage.gpu, &mut images.spare, *scene.desc())? } else { scene.clone() };
        Step::new("effects", *effect, &light, &next).run(stage, &bind_view)?;
        light = next;
    }

    let bloom = if stage.settings.bloom { stage.environment.bloom.min(1.0) } else { 0.0 };
    let glow = (bloom > 0.0).then(|| spread_glow(stage, images, &light, &bind_view)).transpose()?;
    let present = Effect { fragment: shaders::PRESENT, parameters: [Vec4::splat(bloom); 4] };
    let step = Step::new("tone map", present, &light, output.image);
    Step { area: Some(output.area), glow: glow.as_ref(), ..step }.run(stage, &bind_view)
}

/// Halves the picture again and again, then lays each size over the one above.
fn spread_glow(
    stage: &Stage<'_>,
    images: &mut PostImages,
    light: &Image,
    bind_view: &impl Fn(&mut RenderPass<'_>),
) -> Result<Image> {
    let mut from = light.clone();
    for kept in &mut images.glow {
        let size = from.size().map(|side| side.div_ceil(2));
        let to = reuse_image(stage.gpu, kept, ImageDesc::new(size, FULL_RANGE, ImageUse::Target))?;
        Step::new("bloom", Effect::new(shaders::SHRINK), &from, &to).run(stage, bind_view)?;
        from = to;
    }
    for to in images.glow.iter().flatten().rev().skip(1) {
        let step = Step::new("bloom", Effect::new(shaders::SPREAD), &from, to);
        Step { blend: Blend::Premultiplied, ..step }.run(stage, bind_view)?;
        from = to.clone();
    }
    Ok(from)
}

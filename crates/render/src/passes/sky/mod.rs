//! What shows where nothing was drawn, and the light that it gives.

mod air;
mod daylight;
mod scattering;

use alula_assets::Color;
use alula_gpu::{Blend, Depth, PipelineDesc, RenderPass};
use alula_shaders::sky as shader;

pub(crate) use self::{
    air::{AirBindings, ShadePlacement, Weather},
    daylight::Daylight,
};
use crate::{
    Result, Sky,
    environment::{Ambient, rgb},
    pipelines::full_screen,
    view::Stage,
};

const STARS: u32 = 4000;

pub(crate) fn ambient(stage: &Stage<'_>, daylight: &Daylight) -> Ambient {
    match stage.environment.sky {
        Sky::Plain { ambient, .. } => Ambient::between(rgb(ambient), rgb(ambient)),
        sky @ Sky::Box(_) => stage.scene.skyboxes.of(sky).ambient,
        Sky::Atmosphere => daylight.ambient(stage.environment.sun.bearing()),
    }
}

/// The colour that the scene starts with. Water is blended over it before any sky is drawn.
pub(crate) fn background(stage: &Stage<'_>) -> Color {
    match stage.environment.sky {
        Sky::Plain { background, .. } => background,
        Sky::Box(_) | Sky::Atmosphere => Color::BLACK,
    }
}

/// Goes after all that is solid, so that only the pixels still empty are shaded.
pub(crate) fn draw(stage: &Stage<'_>, pass: &mut RenderPass<'_>, daylight: &Daylight) -> Result<()> {
    let fragment = match stage.environment.sky {
        Sky::Plain { .. } => return Ok(()),
        Sky::Atmosphere => shader::FRAGMENT,
        Sky::Box(_) => alula_shaders::skybox::FRAGMENT,
    };
    let desc = PipelineDesc { depth: Depth::TEST, ..full_screen("sky", fragment, stage.target, stage.variant) };
    pass.set_pipeline(&stage.pipelines.get(&desc)?);
    pass.draw(0..3, 0..1);

    if stage.environment.sky == Sky::Atmosphere && daylight.night > 0.0 {
        let stars = PipelineDesc { name: "stars", vertex: shader::STAR_VERTEX, fragment: Some(shader::STAR), ..desc };
        pass.set_pipeline(&stage.pipelines.get(&PipelineDesc { blend: Blend::Premultiplied, ..stars })?);
        pass.draw(0..3 * STARS, 0..1);
    }
    Ok(())
}

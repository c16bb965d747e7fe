//! What shows where nothing was drawn, and the light that it gives.

use alula_assets::Color;
use alula_gpu::{Depth, PipelineDesc, RenderPass};
use alula_math::Vec3;

use crate::{
    Result, Sky,
    environment::{Ambient, rgb},
    pipelines::full_screen,
    view::{Stage, slot},
};

pub(crate) fn ambient(stage: &Stage<'_>) -> Ambient {
    match stage.environment.sky {
        Sky::Plain { ambient, .. } => Ambient::between(rgb(ambient), rgb(ambient)),
        Sky::Box(id) => stage.scene.skyboxes.get(id).map(|skybox| skybox.ambient).unwrap_or_default(),
        Sky::Atmosphere => {
            let day = (stage.environment.sun.unit_direction().y * 3.0 + 0.4).clamp(0.02, 1.0);
            Ambient::between(Vec3::new(0.09, 0.09, 0.08) * day, Vec3::new(0.20, 0.27, 0.40) * day)
        }
    }
}

/// The colour that the scene starts with, unless [`draw`] fills whatever is left.
pub(crate) fn background(stage: &Stage<'_>) -> Option<Color> {
    match stage.environment.sky {
        Sky::Plain { background, .. } => Some(background),
        Sky::Box(id) if !stage.scene.skyboxes.contains_key(id) => Some(Color::BLACK),
        Sky::Box(_) | Sky::Atmosphere => None,
    }
}

/// Goes after all that is solid, so that only the pixels still empty are shaded.
pub(crate) fn draw(stage: &Stage<'_>, pass: &mut RenderPass<'_>) -> Result<()> {
    let fragment = match stage.environment.sky {
        Sky::Plain { .. } => return Ok(()),
        Sky::Atmosphere => alula_shaders::sky::FRAGMENT,
        Sky::Box(id) => {
            let Some(skybox) = stage.scene.skyboxes.get(id) else { return Ok(()) };
            pass.bind(slot::OWN, &skybox.faces);
            alula_shaders::skybox::FRAGMENT
        }
    };
    let desc = PipelineDesc { depth: Depth::TEST, ..full_screen("sky", fragment, stage.target, stage.variant) };
    pass.set_pipeline(&stage.pipelines.get(&desc)?);
    pass.draw(0..3, 0..1);
    Ok(())
}

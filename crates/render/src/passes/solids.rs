//! Draws what the culling found: a call for each material, however many objects wear it.

use alula_gpu::RenderPass;

use super::{culling::Culling, surface::Run};
use crate::{Result, view::Stage};

pub(crate) fn draw(stage: &Stage<'_>, pass: &mut RenderPass<'_>, culling: &Culling) -> Result<()> {
    pass.set_vertices(1, culling.instances());
    for run in culling.runs() {
        run.apply(stage, pass)?;
        pass.draw_indexed_indirect(&culling.draws(run.draws.clone()));
    }
    Ok(())
}

/// Shadows need no materials, so most share one call.
pub(super) fn draw_shadows(stage: &Stage<'_>, pass: &mut RenderPass<'_>, culling: &Culling) -> Result<()> {
    pass.set_vertices(1, culling.instances());
    for runs in culling.runs().chunk_by(Run::shares_shadow).filter(|runs| runs[0].casts_shadow) {
        runs[0].apply_shadow(stage, pass)?;
        pass.draw_indexed_indirect(&culling.draws(runs[0].draws.start..runs[runs.len() - 1].draws.end));
    }
    Ok(())
}

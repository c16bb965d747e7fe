//! Draws a landscape: its ground, trees, water and clouds, and the shadows that they cast.

mod cloud_field;
mod clouds;
mod forest;
mod ground;
mod patterns;
mod prop_shapes;
mod shade;
mod tiles;
mod water;

use alula_gpu::{Address, Gpu, RenderPass, Sampler, SamplerDesc};
use alula_math::{DVec2, DVec3, Vec2};
use alula_terrain::{Ground, Landscape};

use self::{
    cloud_field::CloudField, clouds::CloudPass, forest::ForestPass, ground::GroundPass, shade::Shade, water::WaterPass,
};
use super::sky::Weather;
use crate::{
    Quality, Renderer, Result, Settings,
    view::{Stage, feature, slot},
};

/// The slots of `ground.wgsl`, `water.wgsl`, `props.wgsl` and `clouds.wgsl` for their pattern and its sampler.
const PATTERN: u32 = slot::OWN + 4;
const REPEATING: u32 = slot::OWN + 5;

impl Renderer {
    /// Shows a landscape in place of the last one, or with `None` shows none.
    pub fn set_landscape(&mut self, landscape: impl Into<Option<Landscape>>) {
        self.scene.landscape = landscape.into();
    }

    /// The landscape that is shown.
    pub fn landscape(&self) -> Option<&Landscape> {
        self.scene.landscape.as_ref()
    }
}

/// All that is kept on the device for a landscape.
pub(crate) struct Land {
    landscape: Landscape,
    /// What the caches were sized for.
    settings: Settings,
    ground: GroundPass,
    /// None on plain ground with no water.
    nature: Option<Nature>,
}

struct Nature {
    shade: Shade,
    forest: ForestPass,
    water: WaterPass,
    clouds: CloudPass,
    repeating: Sampler,
}

impl Land {
    /// Whether a landscape has a shade map, and all that needs one.
    pub(crate) fn is_shaded(landscape: &Landscape) -> bool {
        let scenery = landscape.scenery();
        !matches!(scenery.ground, Ground::Plain(_)) || scenery.sea || !landscape.lakes().is_empty()
    }

    /// Makes `land` suit the landscape and the settings, keeping it if it already does.
    pub(crate) fn begin_frame(
        land: &mut Option<Self>,
        gpu: &Gpu,
        landscape: Option<&Landscape>,
        settings: &Settings,
    ) -> Result<()> {
        let same = |old: &Settings| (old.quality, old.anisotropy) == (settings.quality, settings.anisotropy);
        land.take_if(|land| !(landscape.is_some_and(|it| it.is(&land.landscape)) && same(&land.settings)));
        if let (None, Some(landscape)) = (&land, landscape) {
            *land = Some(Self::new(gpu, landscape, settings)?);
        }
        if let Some(land) = land {
            land.ground.begin_frame();
            land.nature.iter_mut().for_each(|nature| nature.forest.begin_frame());
        }
        Ok(())
    }

    fn new(gpu: &Gpu, landscape: &Landscape, settings: &Settings) -> Result<Self> {
        let nature = || -> Result<Nature> {
            let repeating = SamplerDesc {
                address: [Address::Repeat; 2],
                anisotropy: settings.anisotropy,
                // The patterns are faint, so the step from one mipmap to the next hardly shows.
                nearest_level: settings.quality == Quality::Low,
                ..Default::default()
            };
            Ok(Nature {
                shade: Shade::new(gpu, landscape, settings.quality)?,
                forest: ForestPass::new(gpu, landscape, settings.quality)?,
                water: WaterPass::new(gpu, landscape)?,
                clouds: CloudPass::new(gpu)?,
                repeating: gpu.sampler(repeating)?,
            })
        };
        Ok(Self {
            landscape: landscape.clone(),
            settings: *settings,
            ground: GroundPass::new(gpu, landscape, settings)?,
            nature: Self::is_shaded(landscape).then(nature).transpose()?,
        })
    }

    /// Works out and uploads what a view shows. With `wait`, nothing in it is left to arrive later.
    pub(crate) fn prepare(&mut self, stage: &Stage<'_>, view: usize, wait: bool) -> Result<Option<Weather>> {
        let _span = tracing::trace_span!("landscape").entered();
        let clouds = stage.has(feature::ATMOSPHERE).then_some(stage.environment.clouds);
        if let Some(nature) = &mut self.nature {
            nature.shade.request(stage, clouds, wait)?;
        }
        self.ground.prepare(stage, &self.landscape, view, wait)?;
        let Some(nature) = &mut self.nature else { return Ok(None) };
        nature.forest.prepare(stage, wait)?;
        let cloudiness = nature.clouds.prepare(stage, clouds.map(|clouds| CloudField::new(&self.landscape, clouds)));
        let (shade_map, placement) = nature.shade.finish(stage, wait)?;
        Ok(Some(Weather { shade_map, placement, cloudiness }))
    }

    /// Trees go first since they hide ground, and water last since its shallows show the ground.
    pub(crate) fn draw_solids(&self, stage: &Stage<'_>, pass: &mut RenderPass<'_>, view: usize) -> Result<()> {
        let Some(nature) = &self.nature else { return self.ground.draw(stage, pass, &self.landscape, view) };
        pass.bind(REPEATING, &nature.repeating);
        nature.forest.draw(stage, pass)?;
        self.ground.draw(stage, pass, &self.landscape, view)?;
        nature.forest.draw_shadows(stage, pass)?;
        nature.water.draw(stage, pass, &self.landscape)
    }

    pub(crate) fn draw_cirrus(&self, stage: &Stage<'_>, pass: &mut RenderPass<'_>) -> Result<()> {
        let Some(nature) = &self.nature else { return Ok(()) };
        pass.bind(REPEATING, &nature.repeating);
        nature.clouds.draw_cirrus(stage, pass)
    }

    /// Draws the rest of the clouds that are beyond `distance`, and gives the distance of the next.
    pub(crate) fn draw_clouds(&mut self, stage: &Stage<'_>, pass: &mut RenderPass<'_>, distance: f32) -> Result<f32> {
        self.nature.as_mut().map_or(Ok(f32::MIN), |nature| nature.clouds.draw_beyond(stage, pass, distance))
    }

    /// Makes the dense clouds within `reach` metres hide what is drawn after this.
    pub(crate) fn draw_cloud_depth(&self, stage: &Stage<'_>, pass: &mut RenderPass<'_>, reach: f32) -> Result<()> {
        self.nature.iter().try_for_each(|nature| nature.clouds.draw_depth(stage, pass, reach))
    }

    /// The triangles of the ground in a view.
    pub(crate) fn ground_triangles(&self, view: usize) -> usize {
        self.ground.triangles(view)
    }
}

fn on_map(point: DVec3) -> DVec2 {
    DVec2::new(point.x, point.z)
}

/// The camera's X and Z, small enough for 32 bits. Every pattern repeats a whole number of times in the part left out.
fn pattern_origin(stage: &Stage<'_>) -> Vec2 {
    on_map(stage.camera.position()).rem_euclid(DVec2::splat(4096.0)).as_vec2()
}

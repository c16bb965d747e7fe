//! A frame, from top to bottom.

use alula_gpu::{Attachment, DeviceKind, Gpu, Image, Load, PassDesc, Rect, RenderPass, Sampler, SamplerDesc};
use alula_math::Camera;

use crate::{
    Canvas, Frame, Renderer, Result, Sky,
    canvas::CanvasPass,
    effects::EffectsPass,
    passes::{
        culling::{Culling, Sight},
        lamps::LampCells,
        land::Land,
        post,
        shadows::Shadows,
        sky, solids,
        targets::Targets,
        translucent::Translucent,
    },
    view::{Stage, feature, slot},
};

/// What the passes keep from frame to frame.
pub(crate) struct Passes {
    pub culling: Culling,
    shadows: Shadows,
    lamps: LampCells,
    translucent: Translucent,
    pub land: Option<Land>,
    /// One for each view.
    daylight: Vec<sky::Daylight>,
    /// Makes the frame wait for all that is made in the background.
    pub complete: bool,
    effects: EffectsPass,
    canvas: CanvasPass,
    clamped: Sampler,
    /// One for each of the latest frame's views.
    targets: Vec<Targets>,
}

impl Passes {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            culling: Culling::new(gpu)?,
            shadows: Shadows::new(gpu)?,
            lamps: LampCells::default(),
            translucent: Translucent::default(),
            land: None,
            daylight: Vec::new(),
            complete: false,
            effects: EffectsPass::default(),
            canvas: CanvasPass::new(gpu)?,
            clamped: gpu.sampler(SamplerDesc::default())?,
            targets: Vec::new(),
        })
    }
}

/// Where a view's picture ends up.
#[derive(Clone, Copy)]
pub(crate) struct Output<'a> {
    pub image: &'a Image,
    pub area: Rect,
    /// The scene may itself show this image.
    pub is_texture: bool,
}

impl Renderer {
    pub(crate) fn record(&mut self, picture: &Image, frame: Frame<'_>) -> Result<()> {
        let Frame { views, canvas, seconds, .. } = frame;
        self.scene.upload(&self.gpu, self.passes.complete && self.settings.model_error > 0.0)?;
        self.passes.effects.upload(&self.gpu, &mut self.effects)?;
        self.passes.canvas.upload(&self.gpu, canvas)?;
        self.passes.culling.prepare(&self.gpu, &self.scene)?;
        self.passes.targets.resize_with(views.len(), Targets::default);
        while self.passes.daylight.len() < views.len() {
            self.passes.daylight.push(sky::Daylight::new(&self.gpu)?);
        }
        let settings = self.settings.on(self.device().kind);
        Land::begin_frame(&mut self.passes.land, &self.gpu, self.scene.landscape.as_ref(), &settings)?;

        let whole = Rect::sized(picture.size());
        let drawable = views.iter().enumerate().filter(|(_, view)| sees_something(&view.camera));
        if !drawable.clone().any(|(_, view)| view.target.is_none() && view.pixels(whole.size) == whole) {
            clear(&self.gpu, picture)?;
        }
        for is_texture in [true, false] {
            for (index, view) in drawable.clone().filter(|(_, view)| view.target.is_some() == is_texture) {
                let image = view.target.map_or(Some(picture), |id| self.scene.textures.target(id)).cloned();
                if let Some(image) = &image {
                    let output = Output { image, area: view.pixels(image.size()), is_texture };
                    self.record_view(index, view.camera, output, canvas, seconds)?;
                }
            }
        }
        self.passes.canvas.draw(&self.gpu, &self.pipelines, &self.scene, canvas, picture)
    }

    fn record_view(
        &mut self,
        index: usize,
        camera: Camera,
        output: Output<'_>,
        canvas: &Canvas,
        seconds: f64,
    ) -> Result<()> {
        if output.area.size.contains(&0) {
            return Ok(());
        }
        let (variant, settings) = (self.variant(), &self.settings.on(self.device().kind));
        let Self { gpu, pipelines, scene, environment, effects, passes, .. } = self;
        let images = passes.targets[index].images(gpu, settings, output, variant & feature::TONE_MAPPED != 0)?;
        let (size, target) = (images.size(), images.format());
        let stage = &Stage { gpu, pipelines, scene, settings, environment, camera, size, target, variant, seconds };

        let daylight = &mut passes.daylight[index];
        daylight.update(stage)?;
        let weather = passes.land.as_mut().map(|land| land.prepare(stage, index, passes.complete)).transpose()?;
        let air = sky::AirBindings::new(stage, daylight, weather.flatten())?;

        let uniforms = stage.uniforms(sky::ambient(stage, daylight));
        let view = gpu.stream(&[uniforms])?;
        let bind_view = |pass: &mut RenderPass<'_>| {
            pass.bind(slot::VIEW, &view);
            pass.bind(slot::CLAMPED, &passes.clamped);
            pass.bind(slot::SKYBOX, &scene.skyboxes.of(environment.sky).faces);
            air.bind(pass);
        };

        let shadows = passes.shadows.draw(stage, uniforms, &passes.culling, bind_view)?;
        let lamps = passes.lamps.sort(stage)?;
        passes.culling.run(stage, &Sight::of_camera(stage))?;

        let farthest_effect = passes.effects.gather(stage, effects);
        let scene_depth = farthest_effect.map(|_| passes.targets[index].readable_depth(gpu, &images)).transpose()?;

        gpu.render(&images.scene_pass(sky::background(stage), scene_depth.as_ref()), |pass| {
            bind_view(pass);
            shadows.bind(pass);
            lamps.bind(pass);
            solids::draw(stage, pass, &passes.culling)?;
            passes.land.iter().try_for_each(|land| land.draw_solids(stage, pass, index))?;
            sky::draw(stage, pass, daylight)?;
            passes.land.iter().try_for_each(|land| land.draw_cirrus(stage, pass))?;
            passes.translucent.draw(stage, pass, |pass, distance| {
                passes.land.as_mut().map_or(Ok(f32::MIN), |land| land.draw_clouds(stage, pass, distance))
            })?;
            passes.canvas.draw_in_scene(stage, pass, canvas, output.area.size)?;
            match (&passes.land, farthest_effect) {
                (Some(land), Some(reach)) => land.draw_cloud_depth(stage, pass, reach),
                _ => Ok(()),
            }
        })?;
        if let Some(scene_depth) = &scene_depth {
            gpu.render(&images.effects_pass(), |pass| {
                bind_view(pass);
                shadows.bind(pass);
                lamps.bind(pass);
                passes.effects.draw(stage, pass, scene_depth)
            })?;
        }

        if images.resolved_into_output {
            return Ok(());
        }
        post::draw(stage, &mut passes.targets[index].post, images.resolved(), output, bind_view)
    }

    fn variant(&self) -> u32 {
        let Self { environment, settings, .. } = self;
        let shadows = settings.shadow_cascades > 0 && environment.sun.shadow_distance > 0.0;
        let needs_full_range = (settings.bloom && environment.bloom > 0.0) || !environment.effects.is_empty();
        let features = [
            (feature::SHADOWS, shadows),
            (feature::SOFT_SHADOWS, shadows && settings.soft_shadows),
            // On a card the code for lamps costs next to nothing, while compiling it in mid-game would be a hitch.
            (feature::LIGHTS, self.scene.lights.ever_used || self.device().kind != DeviceKind::Software),
            (feature::TONE_MAPPED, !needs_full_range),
            (feature::ATMOSPHERE, environment.sky == Sky::Atmosphere),
            (feature::SHADED, self.scene.landscape.as_ref().is_some_and(Land::is_shaded)),
            (feature::SKYBOX, matches!(environment.sky, Sky::Box(_))),
        ];
        flags(features) | (settings.quality as u32) << feature::QUALITY_SHIFT
    }
}

/// Makes an image black.
pub(crate) fn clear(gpu: &Gpu, image: &Image) -> Result<()> {
    let color = Some(Attachment::new(image, Load::Clear([0.0, 0.0, 0.0, 1.0])));
    gpu.render(&PassDesc { name: "clear", color, ..Default::default() }, |_| Ok(()))
}

/// The bits whose conditions hold.
pub(crate) fn flags<const N: usize>(bits: [(u32, bool); N]) -> u32 {
    bits.iter().filter(|(_, holds)| *holds).fold(0, |all, (bit, _)| all | bit)
}

fn sees_something(camera: &Camera) -> bool {
    camera.transform.is_finite() && camera.projection.matrix(1.0).is_finite()
}

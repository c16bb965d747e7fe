//! From a model's material to the pipeline, textures and constants that draw it.

use std::ops::Range;

use alula_assets::model::{Blend, Cull};
use alula_gpu::{self as gpu, Depth, IndexType, PipelineDesc, RenderPass, TargetFormat, Topology, VertexLayout};
use alula_math::{Vec3, Vec4};
use alula_shaders::model as shaders;
use bytemuck::{Pod, Zeroable};

use crate::{
    ModelId, Result, TextureId,
    environment::rgb,
    frame::flags,
    scene::{Batch, Record, Scene, StoredModel, Surface, Vertex},
    view::{Stage, slot},
};

// The variant bits that `material.wgsl` names.
const RIGID: u32 = 1 << 16;
const SKINNED: u32 = 1 << 17;
const TEXTURED: u32 = 1 << 18;
const NORMAL_MAPPED: u32 = 1 << 19;
const EMISSIVE_MAPPED: u32 = 1 << 20;
const ROUGHNESS_MAPPED: u32 = 1 << 21;
const UNLIT: u32 = 1 << 22;
const CUTOUT: u32 = 1 << 23;
const TRANSLUCENT: u32 = 1 << 24;
const ADDITIVE: u32 = 1 << 25;
const SHOWS_BACKS: u32 = 1 << 26;
const MULTISAMPLED: u32 = 1 << 27;

const SAMPLER: u32 = slot::OWN;
const FIRST_MAP: u32 = slot::OWN + 1;
const JOINTS: u32 = slot::OWN + 5;
const INFLUENCES: u32 = slot::OWN + 6;
const VERTEX_DATA: u32 = slot::OWN + 7;

const LAYOUTS: &[VertexLayout<'static>] = &[Vertex::LAYOUT, Record::LAYOUT];

/// `Material` in `material.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Constants {
    color: [f32; 4],
    emissive: Vec3,
    cutoff: f32,
    roughness: f32,
    metallic: f32,
    first_vertex: u32,
    first_influence: u32,
    parameters: [Vec4; 4],
}

/// One part of a model, for all the objects of one batch.
#[derive(Clone)]
pub(super) struct Run {
    pub batch: u32,
    pub part: usize,
    pub casts_shadow: bool,
    /// Its place among the indirect draws, if it is solid.
    pub draws: Range<usize>,
    model: ModelId,
    variant: u32,
    faces: Faces,
    texture: Option<TextureId>,
    indices: IndexType,
    custom: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Faces {
    cull: Cull,
    clockwise: bool,
    wireframe: bool,
}

impl Run {
    /// Every part of every batch whose model is still there.
    pub(super) fn all(scene: &Scene) -> impl Iterator<Item = Self> {
        let batches = (0..).zip(scene.objects.batches()).filter(|(_, batch)| !batch.members.is_empty());
        let models = batches.filter_map(|(index, batch)| Some((index, batch, scene.models.get(batch.model)?)));
        models.flat_map(|(index, batch, model)| {
            (0..model.geometry.shape.parts.len()).map(move |part| Self::new(index, batch, model, part))
        })
    }

    fn new(index: u32, batch: &Batch, model: &StoredModel, part: usize) -> Self {
        let Surface { material, shader, .. } = model.surface(part);
        let skinned = !model.geometry.shape.influences.is_empty();
        let variant = flags([
            (RIGID, batch.style.posed && !skinned),
            (SKINNED, skinned),
            (TEXTURED, material.texture.is_some()),
            (NORMAL_MAPPED, material.normal_map.is_some()),
            (EMISSIVE_MAPPED, material.emissive_map.is_some()),
            (ROUGHNESS_MAPPED, material.roughness_map.is_some()),
            (UNLIT, material.unlit),
            (CUTOUT, matches!(material.blend, Blend::Cutout(_)) && !batch.style.faded),
            (TRANSLUCENT, material.blend == Blend::Alpha || batch.style.faded),
            (ADDITIVE, material.blend == Blend::Additive),
            (SHOWS_BACKS, material.cull != Cull::Back),
        ]);
        let clockwise = material.clockwise != batch.style.mirrored;
        Self {
            batch: index,
            part,
            casts_shadow: batch.style.casts_shadow,
            draws: 0..0,
            model: batch.model,
            variant,
            faces: Faces { cull: material.cull, clockwise, wireframe: material.wireframe },
            texture: material.texture,
            indices: model.geometry.index_type,
            custom: shader.is_some(),
        }
    }

    pub(super) fn model<'a>(&self, scene: &'a Scene) -> &'a StoredModel {
        &scene.models[self.model]
    }

    pub(super) fn is_translucent(&self) -> bool {
        self.variant & (TRANSLUCENT | ADDITIVE) != 0
    }

    /// Sorts by the cost of changing state. What casts no shadow is mostly ground, which is best drawn last.
    pub(super) fn order(&self) -> impl Ord + use<> {
        let state = (self.variant, self.faces.cull as u8, self.faces.clockwise, self.indices);
        (!self.casts_shadow, self.custom, state, self.texture, self.batch, self.part)
    }

    /// Whether one call can draw the shadows of both.
    pub(super) fn shares_shadow(&self, next: &Self) -> bool {
        let plain = |run: &Self| run.variant & (SKINNED | CUTOUT) == 0 && !run.custom;
        let state = |run: &Self| (run.variant & RIGID, run.faces, run.indices, run.casts_shadow);
        plain(self) && plain(next) && state(self) == state(next)
    }

    /// Sets all that it takes to draw this part in the scene.
    pub(super) fn apply(&self, stage: &Stage<'_>, pass: &mut RenderPass<'_>) -> Result<()> {
        let shader = self.model(stage.scene).surface(self.part).shader;
        let smooth_cutout = self.variant & CUTOUT != 0 && stage.target.samples > 1;
        let (depth, blend) = match (self.is_translucent(), smooth_cutout) {
            (true, _) => (Depth::TEST, gpu::Blend::Premultiplied),
            (false, true) => (Depth::WRITE, gpu::Blend::Coverage),
            (false, false) => (Depth::WRITE, gpu::Blend::Replace),
        };
        let desc = PipelineDesc {
            vertex: shader.and_then(|shader| shader.vertex).unwrap_or(shaders::VERTEX),
            fragment: Some(shader.map_or(shaders::FRAGMENT, |shader| shader.fragment)),
            variant: stage.variant | self.variant | flags([(MULTISAMPLED, smooth_cutout)]),
            depth,
            blend,
            ..self.pipeline("model", stage.target)
        };
        self.bind(stage, pass, &desc)
    }

    /// Sets all that it takes to draw this part into a shadow map.
    pub(super) fn apply_shadow(&self, stage: &Stage<'_>, pass: &mut RenderPass<'_>) -> Result<()> {
        let custom = self.model(stage.scene).surface(self.part).shader.and_then(|shader| shader.vertex);
        let cutout = self.variant & CUTOUT != 0;
        let desc = PipelineDesc {
            vertex: custom.unwrap_or(if cutout { shaders::VERTEX } else { shaders::SHADOW_VERTEX }),
            fragment: cutout.then_some(shaders::CUTOUT_SHADOW),
            variant: self.variant & (RIGID | SKINNED | flags([(TEXTURED, cutout)])),
            depth: Depth::SHADOW,
            ..self.pipeline("shadow", pass.target())
        };
        self.bind(stage, pass, &desc)
    }

    fn pipeline(&self, name: &'static str, target: TargetFormat) -> PipelineDesc<'static> {
        PipelineDesc {
            layouts: LAYOUTS,
            topology: if self.faces.wireframe { Topology::Wireframe } else { Topology::Triangles },
            cull: match self.faces.cull {
                Cull::Back => gpu::Cull::Back,
                Cull::Front => gpu::Cull::Front,
                Cull::None => gpu::Cull::None,
            },
            clockwise: self.faces.clockwise,
            ..PipelineDesc::new(name, shaders::VERTEX, shaders::FRAGMENT, target)
        }
    }

    fn bind(&self, stage: &Stage<'_>, pass: &mut RenderPass<'_>, desc: &PipelineDesc<'static>) -> Result<()> {
        let (scene, model) = (stage.scene, self.model(stage.scene));
        let Surface { material, parameters, .. } = model.surface(self.part);
        pass.set_pipeline(&stage.pipelines.get(desc)?);
        scene.models.bind_geometry(pass, self.indices);
        pass.bind(SAMPLER, &scene.textures.sampler(stage.gpu, material, stage.settings.anisotropy)?);
        let maps = [material.texture, material.normal_map, material.emissive_map, material.roughness_map];
        (FIRST_MAP..).zip(maps).for_each(|(slot, map)| pass.bind(slot, scene.textures.image(map)));
        pass.bind(JOINTS, scene.objects.joint_buffer());
        pass.bind(INFLUENCES, scene.models.influence_buffer());
        pass.bind(VERTEX_DATA, model.vertex_data.as_ref().unwrap_or(scene.models.influence_buffer()));
        pass.set_constants(&Constants {
            color: material.color.to_array(),
            emissive: rgb(material.emissive),
            cutoff: if let Blend::Cutout(cutoff) = material.blend { cutoff } else { 0.0 },
            roughness: material.roughness,
            metallic: material.metallic,
            first_vertex: model.geometry.vertices.start,
            first_influence: model.geometry.influences.start,
            parameters: *parameters,
        });
        Ok(())
    }
}

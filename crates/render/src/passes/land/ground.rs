//! The terrain's patches, in a few instanced draws.

use std::mem::offset_of;

use alula_gpu::{
    Buffer, Cull, Depth, DeviceKind, Gpu, Image, IndexType, PipelineDesc, RenderPass, Sampler, SamplerDesc,
    VertexAttribute, VertexFormat, VertexLayout,
};
use alula_math::{DVec2, IVec2, Projection, Vec2, Vec3};
use alula_shaders::ground as shader;
use alula_terrain::{Ground, Landscape, PATCH_QUADS, Patch, TerrainMesh, TileKey, Viewer};
use bytemuck::{Pod, Zeroable};

use super::{
    PATTERN, REPEATING, on_map, pattern_origin, patterns,
    tiles::{TileLevels, Tiles},
    water,
};
use crate::{
    Result, Settings,
    environment::rgb,
    view::{Stage, feature, slot},
};

const PLAIN: u32 = 1 << 16;
const FAR: u32 = 1 << 17;
const TRIANGLES: u32 = 2 * PATCH_QUADS * PATCH_QUADS;

/// `Ground` in `ground.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Constants {
    eye_sample: IVec2,
    last_sample: IVec2,
    origin: Vec3,
    step: f32,
    cell: Vec2,
    detail_origin: Vec2,
    color: Vec3,
    mipmap_bias: f32,
    sharpening: Vec2,
}

/// `Patch` in `ground.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    place: [u32; 4],
    tile: Vec3,
}

const LAYOUT: VertexLayout<'_> = VertexLayout {
    stride: size_of::<Instance>(),
    per_instance: true,
    attributes: &[
        VertexAttribute::new(0, VertexFormat::Uint32x4, offset_of!(Instance, place)),
        VertexAttribute::new(1, VertexFormat::Float32x3, offset_of!(Instance, tile)),
    ],
};

pub(super) struct GroundPass {
    /// One for each view.
    meshes: Vec<TerrainMesh>,
    instances: Vec<Instance>,
    mipmap_bias: f32,
    indices: Buffer,
    tiles: Tiles,
    sampler: Sampler,
    detail: Option<Image>,
}

impl GroundPass {
    pub(super) fn new(gpu: &Gpu, landscape: &Landscape, settings: &Settings) -> Result<Self> {
        let plain = matches!(landscape.scenery().ground, Ground::Plain(_));
        Ok(Self {
            meshes: Vec::new(),
            instances: Vec::new(),
            mipmap_bias: 0.0,
            indices: gpu.buffer_with(&TerrainMesh::indices().collect::<Vec<_>>())?,
            tiles: Tiles::new(gpu, landscape, settings.quality.pick([128, 192, 256, 512]))?,
            sampler: gpu.sampler(SamplerDesc { anisotropy: settings.anisotropy, ..Default::default() })?,
            detail: (!plain).then(|| patterns::ground_detail(gpu)).transpose()?,
        })
    }

    pub(super) fn begin_frame(&mut self) {
        self.tiles.begin_frame();
    }

    pub(super) fn prepare(&mut self, stage: &Stage<'_>, landscape: &Landscape, view: usize, wait: bool) -> Result<()> {
        let (terrain, settings) = (landscape.terrain(), stage.settings);
        let focal_length = focal_length(stage);
        let mut viewer = Viewer::new(&stage.camera, stage.viewport(), settings.terrain_error.max(0.25));
        if landscape.scenery().sea && viewer.eye.y > 0.0 {
            viewer.floor = -f64::from(water::OPAQUE_DEPTH);
        }
        self.meshes.resize_with(self.meshes.len().max(view + 1), TerrainMesh::default);
        let mesh = &mut self.meshes[view];
        mesh.update(terrain, &viewer);

        // A texel is no larger than a pixel, until that would take more tiles than the preset keeps.
        let texels_away = focal_length.min(settings.quality.pick([280.0, 400.0, 540.0, 900.0]));
        let levels = TileLevels {
            level_0_distance: texels_away * terrain.grid().cell.max_element() as f32,
            finest: landscape.finest_tile_level(settings.quality.pick([1.2, 1.0, 0.5, 0.5])),
        };
        self.mipmap_bias = (focal_length / texels_away).log2();
        self.tiles.update(stage.gpu, mesh, levels, wait)?;

        self.instances.clear();
        self.instances.extend(mesh.patches().iter().map(|patch| {
            let (key, layer) = self.tiles.find(patch, levels);
            let per_cell = TileKey::TEXELS as f32 / key.cells() as f32;
            let corner = (patch.origin - key.at * key.cells()).as_vec2() * per_cell + TileKey::APRON as f32;
            let place = [patch.origin.x, patch.origin.y, 1 << patch.level, layer];
            Instance { place, tile: corner.extend(per_cell) / TileKey::SIDE as f32 }
        }));
        Ok(())
    }

    pub(super) fn draw(
        &self,
        stage: &Stage<'_>,
        pass: &mut RenderPass<'_>,
        landscape: &Landscape,
        view: usize,
    ) -> Result<()> {
        let (grid, eye) = (landscape.terrain().grid(), stage.camera.position());
        let plain = if let Ground::Plain(color) = landscape.scenery().ground { Some(rgb(color)) } else { None };
        let desc = PipelineDesc {
            variant: stage.variant | plain.map_or(0, |_| PLAIN),
            layouts: &[LAYOUT],
            cull: Cull::Back,
            depth: Depth::WRITE,
            ..PipelineDesc::new("ground", shader::VERTEX, shader::FRAGMENT, stage.target)
        };
        let near = stage.pipelines.get(&desc)?;
        let far_variant = desc.variant & !(feature::SHADOWS | feature::SOFT_SHADOWS) | plain.map_or(FAR, |_| 0);
        let far = stage.pipelines.get(&PipelineDesc { variant: far_variant, ..desc })?;

        let eye_sample = grid.to_sample(on_map(eye)).clamp(DVec2::ZERO, grid.cells().as_dvec2()).floor();
        let across = (grid.to_world(eye_sample) - on_map(eye)).as_vec2();
        // Without anisotropic filtering, slanted ground would be blurred along its short side too.
        let blurs = stage.settings.anisotropy < 2 || stage.gpu.info().kind == DeviceKind::Software;
        let cells_per_metre = (focal_length(stage) * grid.cell.max_element() as f32).recip();
        pass.set_constants(&Constants {
            eye_sample: eye_sample.as_ivec2(),
            last_sample: grid.cells().as_ivec2(),
            origin: Vec3::new(across.x, (grid.base - eye.y) as f32, across.y),
            step: grid.step as f32 / 256.0,
            cell: grid.cell.as_vec2(),
            detail_origin: pattern_origin(stage),
            color: plain.unwrap_or_default(),
            mipmap_bias: self.mipmap_bias,
            sharpening: Vec2::new(if blurs { 0.8 } else { 0.0 }, cells_per_metre),
        });
        pass.bind(slot::OWN + 1, &self.tiles.colors);
        pass.bind(slot::OWN + 2, &self.tiles.normals);
        pass.bind(slot::OWN + 3, &self.sampler);
        if let Some(detail) = &self.detail {
            pass.bind(PATTERN, detail);
        } else {
            // Never read on plain ground.
            pass.bind(PATTERN, stage.scene.textures.image(None));
            pass.bind(REPEATING, &self.sampler);
        }
        pass.set_indices(&self.indices, IndexType::U16);

        // Batches keep each stream small, whatever the mesh's size.
        const BATCH: usize = 1024;
        let (mesh, far_from) = (&self.meshes[view], far_distance(stage));
        let is_far = |patch: &Patch| patch.distance > far_from;
        let batches = self.instances.chunks(BATCH).zip(mesh.vertices().chunks(BATCH)).zip(mesh.patches().chunks(BATCH));
        for ((instances, vertices), patches) in batches {
            pass.bind(slot::OWN, &stage.gpu.stream(vertices.as_flattened())?);
            pass.set_vertices(0, &stage.gpu.stream(instances)?);
            for (pipeline, wants_far) in [(&near, false), (&far, true)] {
                let mut end = 0;
                for run in patches.chunk_by(|a, b| is_far(a) == is_far(b)) {
                    let start = end;
                    end += run.len() as u32;
                    if is_far(&run[0]) == wants_far {
                        pass.set_pipeline(pipeline);
                        pass.draw_indexed(0..3 * TRIANGLES, 0, start..end);
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn triangles(&self, view: usize) -> usize {
        self.meshes.get(view).map_or(0, |mesh| mesh.patches().len() * TRIANGLES as usize)
    }
}

/// The distance at which a pixel spans one metre.
fn focal_length(stage: &Stage<'_>) -> f32 {
    Viewer::new(&stage.camera, stage.viewport(), 1.0).sharpness
}

/// The distance beyond which the grain of the ground is finer than a pixel, and no object's shadow reaches.
fn far_distance(stage: &Stage<'_>) -> f32 {
    if matches!(stage.camera.projection, Projection::Orthographic { .. }) {
        return f32::INFINITY;
    }
    let largest_grain = stage.settings.quality.pick([2.5, 7.0, 7.0, 7.0]);
    // Shadows end at a depth, which is farthest away in the picture's corners.
    let corner = (0.5 * stage.viewport().size / focal_length(stage)).extend(1.0).length();
    (largest_grain * focal_length(stage)).max(corner * stage.environment.sun.shadow_distance)
}

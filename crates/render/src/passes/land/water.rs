//! The sea, as a disc that follows the camera out to the horizon, and the lakes.

use std::{f32::consts::TAU, ops::Range};

use alula_gpu::{
    Blend, Buffer, Depth, Gpu, Image, PipelineDesc, RenderPass, VertexAttribute, VertexFormat, VertexLayout,
};
use alula_math::{Aabb, DVec2, DVec3, Vec2, Vec3};
use alula_shaders::water as shader;
use alula_terrain::Landscape;
use bytemuck::{Pod, Zeroable};

use super::{PATTERN, on_map, pattern_origin, patterns};
use crate::{Result, environment::rgb, view::Stage};

/// No bed shows through this many metres of water, so none is drawn.
pub(super) const OPAQUE_DEPTH: f32 = 36.0;

const LAYOUT: VertexLayout<'_> = VertexLayout {
    stride: size_of::<Vec2>(),
    per_instance: false,
    attributes: &[VertexAttribute::new(0, VertexFormat::Float32x2, 0)],
};

/// `Water` in `water.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Constants {
    origin: Vec3,
    swell: f32,
    color: Vec3,
    opaque_depth: f32,
    wave_origin: Vec2,
    padding: Vec2,
}

pub(super) struct WaterPass {
    vertices: Buffer,
    sea: Range<u32>,
    /// In the landscape's order, each measured from its bounds' lowest corner.
    lakes: Vec<Range<u32>>,
    waves: Image,
}

impl WaterPass {
    pub(super) fn new(gpu: &Gpu, landscape: &Landscape) -> Result<Self> {
        let mut vertices = Vec::new();
        let mut add = |quads: &mut dyn Iterator<Item = [Vec2; 4]>| {
            let start = vertices.len() as u32;
            vertices.extend(quads.flat_map(|[a, b, c, d]| [a, b, c, c, b, d]));
            start..vertices.len() as u32
        };
        let sea = add(&mut disc());
        let lakes = landscape.lakes().iter().map(|lake| {
            add(&mut lake.strips().into_iter().map(|strip| {
                let [low, high] = strip.map(|corner| (corner - lake.bounds()[0]).as_vec2());
                [low, low.with_x(high.x), low.with_y(high.y), high]
            }))
        });
        let lakes = lakes.collect();
        Ok(Self { vertices: gpu.buffer_with(&vertices)?, sea, lakes, waves: patterns::waves(gpu)? })
    }

    pub(super) fn draw(&self, stage: &Stage<'_>, pass: &mut RenderPass<'_>, landscape: &Landscape) -> Result<()> {
        pass.set_pipeline(&stage.pipelines.get(&PipelineDesc {
            variant: stage.variant,
            layouts: &[LAYOUT],
            depth: Depth::WRITE,
            blend: Blend::Premultiplied,
            ..PipelineDesc::new("water", shader::VERTEX, shader::FRAGMENT, stage.target)
        })?);
        pass.bind(PATTERN, &self.waves);
        pass.set_vertices(0, &self.vertices);

        let (eye, frustum) = (stage.camera.position(), stage.camera.frustum(stage.aspect()));
        let at = |place: DVec2, height: f64| DVec3::new(place.x, height, place.y);
        let mut draw = |vertices: &Range<u32>, origin: DVec3, swell: f32| {
            pass.set_constants(&Constants {
                origin: (origin - eye).as_vec3(),
                swell,
                color: rgb(landscape.scenery().palette.water),
                opaque_depth: OPAQUE_DEPTH,
                wave_origin: pattern_origin(stage),
                padding: Vec2::ZERO,
            });
            pass.draw(vertices.clone(), 0..1);
        };
        for (lake, vertices) in landscape.lakes().iter().zip(&self.lakes) {
            let [min, max] = lake.bounds().map(|corner| at(corner, lake.height()));
            if frustum.intersects_aabb(Aabb { min, max }) {
                draw(vertices, min, 0.17);
            }
        }
        if landscape.scenery().sea {
            draw(&self.sea, at(on_map(eye), 0.0), 1.0);
        }
        Ok(())
    }
}

/// Rings that widen with distance, fine enough for the haze to be worked out at their vertices.
fn disc() -> impl Iterator<Item = [Vec2; 4]> {
    const SPOKES: i32 = 40;
    let vertex = |ring: i32, spoke: i32| match ring {
        0 => Vec2::ZERO,
        _ => Vec2::from_angle((spoke % SPOKES) as f32 / SPOKES as f32 * TAU) * 60.0 * 1.45_f32.powi(ring),
    };
    let corners = [(0, 0), (0, 1), (1, 0), (1, 1)];
    (0..32 * SPOKES).map(move |quad| corners.map(|(out, around)| vertex(quad / SPOKES + out, quad % SPOKES + around)))
}

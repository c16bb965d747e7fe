//! Draws the clouds' puffs, far to near, and finds whether the camera is among them.

use std::mem::offset_of;

use alula_gpu::{
    Blend, Depth, Gpu, Image, PipelineDesc, RenderPass, Topology, VertexAttribute, VertexFormat, VertexLayout,
};
use alula_math::{Sphere, Vec2, Vec3, Vec4};
use alula_shaders::clouds as shader;
use bytemuck::{Pod, Zeroable};
use fastrand::Rng;

use super::{
    PATTERN,
    cloud_field::{Cloud, CloudField},
    on_map, patterns,
};
use crate::{
    Result, Spirv,
    pipelines::full_screen,
    view::{Stage, feature},
};

/// `Puff` in `clouds.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    puff: Vec4,
    cloud: Vec4,
    /// Opacity, and a number to vary it by.
    look: Vec2,
    distance: f32,
    padding: f32,
}

const LAYOUT: VertexLayout<'_> = VertexLayout {
    stride: size_of::<Instance>(),
    per_instance: true,
    attributes: &[
        VertexAttribute::new(0, VertexFormat::Float32x4, offset_of!(Instance, puff)),
        VertexAttribute::new(1, VertexFormat::Float32x4, offset_of!(Instance, cloud)),
        VertexAttribute::new(2, VertexFormat::Float32x2, offset_of!(Instance, look)),
    ],
};

pub(super) struct CloudPass {
    /// From far to near.
    instances: Vec<Instance>,
    /// How many of them the view has drawn.
    drawn: usize,
    pictures: Image,
    cirrus: Image,
}

impl CloudPass {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { instances: Vec::new(), drawn: 0, pictures: puff_pictures(gpu)?, cirrus: patterns::cirrus(gpu)? })
    }

    /// Lists the puffs in view, and gives how deep in cloud the camera is, from 0 to 1.
    pub(super) fn prepare(&mut self, stage: &Stage<'_>, field: Option<CloudField<'_>>) -> f32 {
        self.instances.clear();
        self.drawn = 0;
        let Some(field) = field else { return 0.0 };
        let (eye, frustum, quality) = (stage.camera.position(), stage.relative_frustum(), stage.settings.quality);
        let range = quality.pick([36e3, 55e3, 80e3, 100e3]);
        // Puffs that look smaller than this many radians melt into the larger ones that they sit on.
        let smallest = quality.pick([0.016, 0.006, 0.003, 0.002]);
        let mut cloudiness = 0.0_f32;

        for cloud in field.between(on_map(eye) - range, on_map(eye) + range) {
            let foot = cloud.foot - eye;
            let nearness = ((1.0 - on_map(foot).length() / range) * 3.0).min(1.0) as f32;
            let seen = frustum.intersects_sphere(Sphere::new(foot, (cloud.radius * Cloud::REACH).into()));
            if nearness <= 0.0 || !seen || field.is_grounded(&cloud) {
                continue;
            }
            for (index, puff) in cloud.puffs().enumerate() {
                let centre = foot.as_vec3() + puff.centre;
                let distance = centre.length();
                let inside = (2.2 * (1.0 - distance / puff.radius)).min(-foot.y as f32 / 40.0);
                cloudiness = cloudiness.max(inside.min(1.0));
                let large = if puff.core { 1.0 } else { 2.0 * (puff.radius / (distance * smallest) - 1.0) };
                let opacity = nearness * large.min(1.0) * ((distance / puff.radius - 0.75) * 1.3).clamp(0.0, 1.0);
                if opacity > 0.0 && frustum.intersects_sphere(Sphere::new(centre, puff.radius.into())) {
                    let variety = (index as f32 * 0.618_034 + cloud.radius).fract();
                    let (puff, cloud) = (centre.extend(puff.radius), foot.as_vec3().extend(cloud.radius));
                    let look = Vec2::new(opacity, variety);
                    self.instances.push(Instance { puff, cloud, look, distance, padding: 0.0 });
                }
            }
        }
        self.instances.sort_unstable_by(|a, b| b.distance.total_cmp(&a.distance));
        cloudiness
    }

    pub(super) fn draw_cirrus(&self, stage: &Stage<'_>, pass: &mut RenderPass<'_>) -> Result<()> {
        let cover = stage.environment.clouds.usable().cover;
        if cover > 0.0 && stage.has(feature::ATMOSPHERE) {
            let veil = full_screen("cirrus", shader::CIRRUS, stage.target, stage.variant);
            pass.set_pipeline(&stage.pipelines.get(&PipelineDesc {
                depth: Depth::TEST,
                blend: Blend::Premultiplied,
                ..veil
            })?);
            pass.bind(PATTERN, &self.cirrus);
            pass.set_constants(&cover);
            pass.draw(0..3, 0..1);
        }
        Ok(())
    }

    /// Draws the puffs beyond `distance` that this view has not yet drawn, and gives the distance of the next.
    pub(super) fn draw_beyond(&mut self, stage: &Stage<'_>, pass: &mut RenderPass<'_>, distance: f32) -> Result<f32> {
        let left = &self.instances[self.drawn..];
        let (beyond, nearer) = left.split_at(left.partition_point(|puff| puff.distance > distance));
        self.draw_puffs(stage, pass, beyond, shader::FRAGMENT, Depth::TEST)?;
        self.drawn += beyond.len();
        Ok(nearer.first().map_or(f32::MIN, |puff| puff.distance))
    }

    /// Writes the depth of dense cloud within `reach` metres, so that it hides what is drawn later. The colours can't
    /// do this as they are drawn, since puffs would cut into each other.
    pub(super) fn draw_depth(&self, stage: &Stage<'_>, pass: &mut RenderPass<'_>, reach: f32) -> Result<()> {
        let first = self.instances.partition_point(|puff| puff.distance > reach);
        self.draw_puffs(stage, pass, &self.instances[first..], shader::DENSE, Depth::WRITE)
    }

    fn draw_puffs(
        &self,
        stage: &Stage<'_>,
        pass: &mut RenderPass<'_>,
        puffs: &[Instance],
        fragment: Spirv,
        depth: Depth,
    ) -> Result<()> {
        pass.set_pipeline(&stage.pipelines.get(&PipelineDesc {
            variant: stage.variant,
            layouts: &[LAYOUT],
            topology: Topology::TriangleStrip,
            depth,
            blend: Blend::Premultiplied,
            ..PipelineDesc::new("clouds", shader::VERTEX, fragment, stage.target)
        })?);
        if !puffs.is_empty() {
            pass.bind(PATTERN, &self.pictures);
            pass.set_vertices(0, &stage.gpu.stream(puffs)?);
            pass.draw(0..4, 0..puffs.len() as u32);
        }
        Ok(())
    }
}

/// Two by two pictures of a billowing ball: the normal's X and Y, how open to the light each place is, and opacity.
fn puff_pictures(gpu: &Gpu) -> Result<Image> {
    const SIDE: usize = 128;
    let mut rng = Rng::with_seed(3);
    let pictures: [Vec<Vec4>; 4] = std::array::from_fn(|_| {
        // Balls on balls. The sum of their thickness gives soft edges, and a soft maximum of their fronts a surface.
        let mut balls = vec![(Vec3::ZERO, 0.56)];
        for (count, bearers, size) in [(14, 0..1, 0.25), (70, 1..15, 0.115), (260, 15..85, 0.055)] {
            for _ in 0..count {
                let (centre, radius): (Vec3, f32) = balls[rng.usize(bearers.clone())];
                let way = Vec3::new(rng.f32() - 0.5, rng.f32() - 0.5, rng.f32() * 0.5 - 0.1).normalize_or(Vec3::Z);
                balls.push((centre + (way + 0.8 * centre).normalize() * radius * 0.85, size * (0.7 + 0.6 * rng.f32())));
            }
        }
        let place =
            |index: usize| (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) * (2.0 / SIDE as f32) - 1.0;
        let mut sums = vec![(0.0_f32, 0.0_f32, Vec3::ZERO); SIDE * SIDE];
        for (centre, radius) in balls {
            let [low, high] = [-radius, radius].map(|reach| {
                ((centre.truncate() + reach + 1.0) * 0.5 * SIDE as f32).as_uvec2().min([SIDE as u32 - 1; 2].into())
            });
            for index in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| y as usize * SIDE + x as usize)) {
                let across = (place(index) - centre.truncate()) / radius;
                let depth = (1.0 - across.length_squared()).max(0.0);
                let weight = depth * depth * (9.0 * (centre.z + radius * depth.sqrt())).exp();
                let (thickness, total, lean) = &mut sums[index];
                *thickness += depth * depth * radius.sqrt();
                (*total, *lean) = (*total + weight, *lean + across.extend(depth.sqrt()) * weight);
            }
        }
        let texel = |(index, &(thickness, total, lean)): (usize, &(f32, f32, Vec3))| {
            let (place, lean) = (place(index), lean / (total + 1e-9));
            let normal = (0.75 * place + 0.55 * lean.truncate()).clamp_length_max(1.0);
            let opacity = (1.0 - (-2.6 * thickness).exp()) * ((1.0 - place.length()) * 3.2).clamp(0.0, 1.0);
            Vec4::new(0.5 + 0.5 * normal.x, 0.5 + 0.5 * normal.y, 1.0 - opacity * (1.0 - lean.z), opacity)
        };
        sums.iter().enumerate().map(texel).collect()
    });
    let texel = |index: usize| {
        let (x, y) = (index % (2 * SIDE), index / (2 * SIDE));
        pictures[y / SIDE * 2 + x / SIDE][y % SIDE * SIDE + x % SIDE]
    };
    patterns::texture(gpu, [2 * SIDE as u32; 2], (0..4 * SIDE * SIDE).map(texel))
}

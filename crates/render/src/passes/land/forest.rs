//! Trees and rocks: meshes nearby and, beyond, flat pictures of those meshes that thin out into the painted canopy.

use std::{mem::offset_of, ops::Range};

use alula_gpu::{
    Attachment, Blend, Buffer, Depth, Format, Gpu, Image, ImageDesc, ImageUse, IndexType, Load, PassDesc, PipelineDesc,
    Rect, RenderPass, SamplerDesc, VertexAttribute, VertexFormat, VertexLayout,
};
use alula_math::{Aabb, DVec2, DVec3, IVec2, Sphere, Vec3, Vec4};
use alula_shaders::props as shader;
use alula_terrain::{Landscape, Palette, Plot, Prop};
use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;

use super::{
    PATTERN, on_map,
    prop_shapes::{self, Vertex},
};
use crate::{
    Quality, Result, Spirv,
    environment::rgb,
    view::{Stage, slot},
    workers::Workers,
};

const MULTISAMPLED: u32 = 1 << 16;
/// `PLOT_PROPS` and `ELEVATIONS` in `props.wgsl`.
const PLOT_PROPS: u32 = 1024;
const ELEVATIONS: u32 = 6;
const KINDS: usize = 3;
const IMPOSTOR_SIDE: u32 = 128;

/// Distances in metres. `Reach` in `props.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Reach {
    /// Meshes are drawn within this.
    meshes: f32,
    /// Every prop is drawn within this. Beyond, their number falls with the square of distance.
    every: f32,
    /// None is drawn beyond this.
    any: f32,
    /// They cast shadows within this.
    shadows: f32,
}

impl Reach {
    fn of(quality: Quality) -> Self {
        let [meshes, every, any, shadows] = quality.pick([
            [0.0, 240.0, 1100.0, 0.0],
            [90.0, 700.0, 2600.0, 600.0],
            [170.0, 1500.0, 5000.0, 1500.0],
            [280.0, 2800.0, 8000.0, 2800.0],
        ]);
        Self { meshes, every, any, shadows }
    }
}

/// `Plot` in `props.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Constants {
    origin: Vec4,
    reach: Reach,
    colors: [Vec4; KINDS],
}

/// A prop as `props.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Packed {
    /// X and Z as shares of the plot.
    place: [u16; 2],
    y: f32,
    look: Look,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Look {
    /// Its height as a share of the tallest, its variety, its share of the sky, and its kind.
    shares: [u8; 4],
    /// With it goes half its lightness.
    hillside: [i8; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MeshInstance {
    foot: Vec3,
    look: Look,
}

const LAYOUTS: [VertexLayout<'_>; 2] = [
    VertexLayout {
        stride: size_of::<Vertex>(),
        per_instance: false,
        attributes: &[
            VertexAttribute::new(0, VertexFormat::Float32x3, offset_of!(Vertex, position)),
            VertexAttribute::new(1, VertexFormat::Float32x3, offset_of!(Vertex, normal)),
            VertexAttribute::new(2, VertexFormat::Float32x3, offset_of!(Vertex, surface)),
        ],
    },
    VertexLayout {
        stride: size_of::<MeshInstance>(),
        per_instance: true,
        attributes: &[
            VertexAttribute::new(3, VertexFormat::Float32x3, offset_of!(MeshInstance, foot)),
            VertexAttribute::new(4, VertexFormat::Uint32x2, offset_of!(MeshInstance, look)),
        ],
    },
];

struct StoredPlot {
    bounds: Aabb,
    props: Vec<Packed>,
    /// None if there are no props.
    buffer: Option<Buffer>,
    /// The last frame in which it was within reach.
    frame: u64,
}

pub(super) struct ForestPass {
    landscape: Landscape,
    reach: Reach,
    plots: HashMap<IVec2, StoredPlot>,
    planters: Workers<IVec2, (Aabb, Vec<Packed>)>,
    frame: u64,
    /// The plots in view with their distances, near to far.
    seen: Vec<(f32, IVec2)>,
    near: [Vec<MeshInstance>; KINDS],
    vertices: Buffer,
    meshes: [Range<u32>; KINDS],
    quad_indices: Buffer,
    foliage: Image,
    impostors: Option<Image>,
    /// The impostors before they have mipmaps, and the frame that drew them.
    negatives: Option<(Image, u64)>,
}

impl ForestPass {
    pub(super) fn new(gpu: &Gpu, landscape: &Landscape, quality: Quality) -> Result<Self> {
        let (vertices, meshes) = prop_shapes::meshes();
        let quads: Vec<_> =
            (0..PLOT_PROPS as u16).map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner)).collect();
        let planted = landscape.clone();
        Ok(Self {
            landscape: landscape.clone(),
            reach: Reach::of(quality),
            plots: HashMap::default(),
            planters: Workers::new("trees", 2, move |at| pack(at, &planted.plot(at))),
            frame: 0,
            seen: Vec::new(),
            near: Default::default(),
            vertices: gpu.buffer_with(&vertices)?,
            meshes,
            quad_indices: gpu.buffer_with(&quads)?,
            foliage: prop_shapes::foliage(gpu)?,
            impostors: None,
            negatives: None,
        })
    }

    pub(super) fn begin_frame(&mut self) {
        self.plots.retain(|_, plot| plot.frame == self.frame);
        self.frame += 1;
        self.planters.forget();
    }

    pub(super) fn prepare(&mut self, stage: &Stage<'_>, wait: bool) -> Result<()> {
        if self.impostors.is_none() && self.negatives.is_none() {
            self.negatives = Some((self.photograph(stage)?, self.frame));
        }
        // Mipmaps are made among a frame's uploads, which come before its passes. A window's frame cannot be submitted
        // in two parts, so there they wait for the next one.
        if let Some((pictures, _)) = self.negatives.take_if(|(_, frame)| wait || *frame < self.frame) {
            if wait {
                stage.gpu.submit()?;
            }
            stage.gpu.generate_mipmaps(&pictures)?;
            self.impostors = Some(pictures);
        }
        self.plant(stage, wait)?;

        let (eye, frustum) = (stage.camera.position(), stage.camera.frustum(stage.aspect()));
        self.seen.clear();
        self.near.iter_mut().for_each(Vec::clear);
        for (&at, plot) in &self.plots {
            let distance = plot.bounds.distance(eye) as f32;
            if plot.buffer.is_none() || distance > self.reach.any || !frustum.intersects_aabb(plot.bounds) {
                continue;
            }
            self.seen.push((distance, at));
            for prop in plot.props.iter().take_while(|_| distance < self.reach.meshes) {
                let place = (at.as_dvec2() + DVec2::from(prop.place.map(f64::from)) / f64::from(u16::MAX)) * Plot::SIDE;
                let foot = DVec3::new(place.x, prop.y.into(), place.y);
                if foot.distance(eye) < self.reach.meshes.into()
                    && frustum.intersects_sphere(Sphere::new(foot, Prop::TALLEST))
                {
                    let instance = MeshInstance { foot: (foot - eye).as_vec3(), look: prop.look };
                    self.near[usize::from(prop.look.shares[3])].push(instance);
                }
            }
        }
        self.seen.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for instances in &mut self.near {
            instances.sort_unstable_by(|a, b| a.foot.length_squared().total_cmp(&b.foot.length_squared()));
        }
        Ok(())
    }

    /// Keeps the plots all around the camera, so that turning shows no gap.
    fn plant(&mut self, stage: &Stage<'_>, wait: bool) -> Result<()> {
        let (eye, terrain) = (stage.camera.position(), self.landscape.terrain());
        let reach = f64::from(self.reach.any) + 1.5 * Plot::SIDE;
        let across = (reach.powi(2) - (eye.y - terrain.bounds().max.y).max(0.0).powi(2)).max(0.0).sqrt();
        let half = 0.5 * terrain.grid().size();
        let corners = [(on_map(eye) - across).max(-half), (on_map(eye) + across).min(half)];
        let [first, last] = corners.map(|corner| (corner / Plot::SIDE).floor().as_ivec2());
        let mut bare_nearby = false;
        for at in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z))) {
            let distance = ((at.as_dvec2() + 0.5) * Plot::SIDE).distance(on_map(eye));
            match self.plots.get_mut(&at) {
                _ if distance > across => {}
                Some(plot) => plot.frame = self.frame,
                None => {
                    self.planters.want(at, distance as f32);
                    bare_nearby |= distance < Plot::SIDE && across > 0.8 * reach;
                }
            }
        }
        self.planters.exchange(wait || bare_nearby, |at, (bounds, props)| {
            let buffer = (!props.is_empty()).then(|| stage.gpu.buffer_with(&props)).transpose()?;
            self.plots.insert(at, StoredPlot { bounds, props, buffer, frame: self.frame });
            Ok(())
        })
    }

    /// Draws each mesh from level to straight above, a row for each kind.
    fn photograph(&self, stage: &Stage<'_>) -> Result<Image> {
        let (gpu, size) = (stage.gpu, [ELEVATIONS * IMPOSTOR_SIDE, KINDS as u32 * IMPOSTOR_SIDE]);
        let pictures = gpu.image(ImageDesc { levels: 6, ..ImageDesc::new(size, Format::Rgba8, ImageUse::Target) })?;
        let depth = gpu.image(ImageDesc::new(size, Format::Depth32, ImageUse::Attachment))?;
        let [color, depth] = [&pictures, &depth].map(|image| Some(Attachment::new(image, Load::Clear([0.0; 4]))));
        gpu.render(&PassDesc { name: "impostors", color, depth, area: None }, |pass| {
            let desc = PipelineDesc::new("impostors", shader::PORTRAIT_VERTEX, shader::PORTRAIT, pass.target());
            pass.set_pipeline(&gpu.pipeline(&PipelineDesc { layouts: &LAYOUTS[..1], depth: Depth::WRITE, ..desc })?);
            pass.bind(slot::CLAMPED, &gpu.sampler(SamplerDesc::default())?);
            pass.bind(PATTERN, &self.foliage);
            pass.set_vertices(0, &self.vertices);
            for index in 0..KINDS as u32 * ELEVATIONS {
                let (kind, elevation) = (index / ELEVATIONS, index % ELEVATIONS);
                pass.set_viewport(Rect {
                    origin: [elevation * IMPOSTOR_SIDE, kind * IMPOSTOR_SIDE],
                    size: [IMPOSTOR_SIDE; 2],
                });
                pass.draw(self.meshes[kind as usize].clone(), index..index + 1);
            }
            Ok::<_, alula_gpu::Error>(())
        })?;
        Ok(pictures)
    }

    pub(super) fn draw(&self, stage: &Stage<'_>, pass: &mut RenderPass<'_>) -> Result<()> {
        let blend = if stage.target.samples > 1 { Blend::Coverage } else { Blend::Replace };
        let solid =
            |name, vertex, fragment| PipelineDesc { blend, depth: Depth::WRITE, ..desc(stage, name, vertex, fragment) };
        if self.reach.meshes > 0.0 {
            let meshes = PipelineDesc { layouts: &LAYOUTS, ..solid("near props", shader::MESH_VERTEX, shader::MESH) };
            pass.set_pipeline(&stage.pipelines.get(&meshes)?);
            pass.set_constants(&self.constants(Vec3::ZERO));
            pass.bind(PATTERN, &self.foliage);
            pass.set_vertices(0, &self.vertices);
            for (instances, mesh) in self.near.iter().zip(&self.meshes).filter(|(instances, _)| !instances.is_empty()) {
                pass.set_vertices(1, &stage.gpu.stream(instances)?);
                pass.draw(mesh.clone(), 0..instances.len() as u32);
            }
        }
        self.draw_plots(stage, pass, &solid("far props", shader::IMPOSTOR_VERTEX, shader::IMPOSTOR), self.reach.any)
    }

    /// Lays each prop's outline, as the sun sees it, on the ground that has been drawn.
    pub(super) fn draw_shadows(&self, stage: &Stage<'_>, pass: &mut RenderPass<'_>) -> Result<()> {
        let desc = desc(stage, "prop shadows", shader::SHADOW_VERTEX, shader::SHADOW);
        self.draw_plots(
            stage,
            pass,
            &PipelineDesc { blend: Blend::Premultiplied, depth: Depth::TEST, ..desc },
            self.reach.shadows,
        )
    }

    fn draw_plots(
        &self,
        stage: &Stage<'_>,
        pass: &mut RenderPass<'_>,
        desc: &PipelineDesc<'static>,
        reach: f32,
    ) -> Result<()> {
        let Some(impostors) = self.impostors.as_ref().filter(|_| reach > 0.0) else { return Ok(()) };
        pass.set_pipeline(&stage.pipelines.get(desc)?);
        pass.bind(PATTERN, impostors);
        pass.set_indices(&self.quad_indices, IndexType::U16);
        for &(distance, at) in self.seen.iter().take_while(|(distance, _)| *distance < reach) {
            let Some(StoredPlot { props, buffer: Some(buffer), .. }) = self.plots.get(&at) else { continue };
            let corner = at.as_dvec2() * Plot::SIDE;
            let count = (PLOT_PROPS as f32 * (self.reach.every / distance).powi(2)).min(props.len() as f32) as u32;
            pass.set_constants(
                &self.constants((DVec3::new(corner.x, 0.0, corner.y) - stage.camera.position()).as_vec3()),
            );
            pass.bind(slot::OWN, buffer);
            pass.draw_indexed(0..6 * count, 0, 0..1);
        }
        Ok(())
    }

    fn constants(&self, origin: Vec3) -> Constants {
        let Palette { forest, broadleaf, scree, .. } = self.landscape.scenery().palette;
        let colors = [forest, broadleaf, scree.scaled(0.45)].map(|color| rgb(color).extend(0.0));
        Constants { origin: origin.extend(Plot::SIDE as f32), reach: self.reach, colors }
    }
}

fn desc(stage: &Stage<'_>, name: &'static str, vertex: Spirv, fragment: Spirv) -> PipelineDesc<'static> {
    let variant = stage.variant | if stage.target.samples > 1 { MULTISAMPLED } else { 0 };
    PipelineDesc { variant, ..PipelineDesc::new(name, vertex, fragment, stage.target) }
}

fn pack(at: IVec2, plot: &Plot) -> (Aabb, Vec<Packed>) {
    let byte = |share: f32| (share * 255.0).round() as u8;
    let pack = |prop: &Prop| Packed {
        place: ((on_map(prop.foot) / Plot::SIDE - at.as_dvec2()) * f64::from(u16::MAX)).to_array().map(|it| it as u16),
        y: prop.foot.y as f32,
        look: Look {
            shares: [byte(prop.height / Prop::TALLEST as f32), byte(prop.variety), byte(prop.sky), prop.kind as u8],
            hillside: (prop.hillside.extend(0.5 * prop.lightness) * 127.0).to_array().map(|it| it as i8),
        },
    };
    (plot.bounds, plot.props.iter().take(PLOT_PROPS as usize).map(pack).collect())
}

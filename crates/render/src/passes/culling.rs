//! Culling and level choice on the device, so that the host's work does not grow with the objects that stand still.

use alula_gpu::{Buffer, BufferSlice, DrawIndexed, Gpu, Pipeline};
use alula_math::{Frustum, Vec3, Vec4};
use alula_shaders::cull as shaders;
use bytemuck::{Pod, Zeroable};

use super::surface::Run;
use crate::{
    Result,
    scene::{LEVELS, Record, Scene, grow_buffer, split_position},
    view::Stage,
};

const GROUP: u32 = 64;

/// The kinds of view, as bits.
const CAMERA: u32 = 1;
const SUN: u32 = 2;

/// What a camera or a shadow map takes in. All is measured from the camera.
pub(crate) struct Sight {
    frustum: Frustum,
    /// The error allowed at a place, in metres, is a dot product with this.
    allowed_error: Vec4,
    least_radius: f32,
    kind: u32,
}

impl Sight {
    pub(crate) fn of_camera(stage: &Stage<'_>) -> Self {
        let pixel_at = |depth| stage.camera.metres_per_pixel(depth, stage.viewport()) as f32;
        let pixel = (stage.camera.transform.forward() * (pixel_at(1.0) - pixel_at(0.0))).extend(pixel_at(0.0));
        let allowed_error = pixel * stage.settings.model_error;
        Self { frustum: stage.relative_frustum(), allowed_error, least_radius: 0.0, kind: CAMERA }
    }

    /// For a shadow map whose texels are that many metres wide.
    pub(crate) fn of_sun(stage: &Stage<'_>, frustum: Frustum, texel: f32) -> Self {
        let error = texel * stage.settings.model_error;
        Self { frustum, allowed_error: Vec4::W * error, least_radius: error / 2.0, kind: SUN }
    }
}

/// `Culling` in `cull.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniforms {
    planes: [Vec4; 6],
    eye: Vec3,
    object_count: u32,
    eye_remainder: Vec3,
    draw_count: u32,
    allowed_error: Vec4,
    least_radius: f32,
    view: u32,
    padding: [u32; 2],
}

/// `Batch` in `cull.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct BatchRow {
    center: Vec3,
    radius: f32,
    errors: [f32; LEVELS],
    first_instance: u32,
    views: u32,
    padding: [u32; 2],
}

pub(crate) struct Culling {
    steps: [Pipeline; 3],
    /// The solid parts of every batch, in the order of least state change.
    runs: Vec<Run>,
    /// The scene's revision when `runs` and `plans` were made.
    revision: u64,
    /// A draw for each level of each run.
    plans: Vec<DrawIndexed>,
    rows: Vec<BatchRow>,
    buffers: Buffers,
}

struct Buffers {
    batches: Buffer,
    plans: Buffer,
    counters: Buffer,
    starts: Buffer,
    tickets: Buffer,
    instances: Buffer,
    draws: Buffer,
}

impl Culling {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self> {
        let step = |spirv| gpu.compute_pipeline("cull", spirv, 0);
        let buffer = || gpu.buffer(0);
        Ok(Self {
            steps: [step(shaders::COUNT)?, step(shaders::WRITE_DRAWS)?, step(shaders::PACK)?],
            runs: Vec::new(),
            revision: 0,
            plans: Vec::new(),
            rows: Vec::new(),
            buffers: Buffers {
                batches: buffer()?,
                plans: buffer()?,
                counters: buffer()?,
                starts: buffer()?,
                tickets: buffer()?,
                instances: buffer()?,
                draws: buffer()?,
            },
        })
    }

    /// Brings the batches and the planned draws up to date, once for all the frame's views.
    pub(crate) fn prepare(&mut self, gpu: &Gpu, scene: &Scene) -> Result<()> {
        if self.revision != scene.revision() {
            self.plan(scene);
            grow_buffer(gpu, &mut self.buffers.plans, size_of_val(&*self.plans))?;
            grow_buffer(gpu, &mut self.buffers.draws, size_of_val(&*self.plans))?;
            gpu.write_buffer(&self.buffers.plans, 0, &self.plans)?;
            self.revision = scene.revision();
        }
        self.list_batches(scene);
        let Buffers { batches, counters, starts, tickets, instances, .. } = &mut self.buffers;
        grow_buffer(gpu, batches, size_of_val(&*self.rows))?;
        gpu.write_buffer(batches, 0, &self.rows)?;
        grow_buffer(gpu, counters, self.rows.len() * LEVELS * size_of::<u32>())?;
        grow_buffer(gpu, starts, counters.bytes())?;
        grow_buffer(gpu, tickets, scene.objects.slot_count() * size_of::<u32>())?;
        grow_buffer(gpu, instances, scene.objects.count() * size_of::<Record>())
    }

    fn plan(&mut self, scene: &Scene) {
        self.runs.clear();
        self.runs.extend(Run::all(scene).filter(|run| !run.is_translucent()));
        self.runs.sort_unstable_by_key(Run::order);
        self.plans.clear();
        for run in &mut self.runs {
            let geometry = &run.model(scene).geometry;
            let first = self.plans.len();
            self.plans.extend((0..geometry.level_count()).map(|level| DrawIndexed {
                first_instance: run.batch * LEVELS as u32 + level as u32,
                ..geometry.draw(run.part, level)
            }));
            run.draws = first..self.plans.len();
        }
    }

    fn list_batches(&mut self, scene: &Scene) {
        self.rows.clear();
        let mut first_instance = 0;
        for batch in scene.objects.batches() {
            let mut row = BatchRow { center: batch.center, radius: batch.radius, first_instance, ..Zeroable::zeroed() };
            row.errors = scene.models.get(batch.model).map_or([0.0; LEVELS], |model| model.level_errors());
            first_instance += batch.members.len() as u32;
            self.rows.push(row);
        }
        for run in &self.runs {
            self.rows[run.batch as usize].views = if run.casts_shadow { CAMERA | SUN } else { CAMERA };
        }
    }

    /// Fills the instances and the draws with what `sight` takes in.
    pub(crate) fn run(&self, stage: &Stage<'_>, sight: &Sight) -> Result<()> {
        if self.plans.is_empty() {
            return Ok(());
        }
        let (eye, eye_remainder) = split_position(stage.camera.position());
        let [object_count, draw_count] = [stage.scene.objects.slot_count(), self.plans.len()].map(|count| count as u32);
        let uniforms = stage.gpu.stream(&[Uniforms {
            planes: sight.frustum.planes.map(|plane| plane.to_vec4().as_vec4()),
            eye,
            object_count,
            eye_remainder,
            draw_count,
            allowed_error: sight.allowed_error,
            least_radius: sight.least_radius,
            view: sight.kind,
            padding: [0; 2],
        }])?;
        let Buffers { batches, plans, counters, starts, tickets, instances, draws } = &self.buffers;
        stage.gpu.compute("cull", |pass| {
            pass.bind(0, &uniforms);
            let buffers = [stage.scene.objects.buffer(), batches, plans, counters, starts, tickets, instances, draws];
            (1..).zip(buffers).for_each(|(slot, buffer)| pass.bind(slot, buffer));
            pass.clear(counters);
            for (step, items) in self.steps.iter().zip([object_count, draw_count, object_count]) {
                pass.dispatch(step, [items.div_ceil(GROUP), 1, 1]);
            }
            Ok(())
        })
    }

    pub(super) fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(super) fn instances(&self) -> &Buffer {
        &self.buffers.instances
    }

    pub(super) fn draws(&self, range: std::ops::Range<usize>) -> BufferSlice {
        self.buffers.draws.slice(range.start * size_of::<DrawIndexed>()..range.end * size_of::<DrawIndexed>())
    }

    pub(crate) fn count_triangles(&self, gpu: &Gpu) -> Result<u64> {
        let bytes = gpu.read_buffer(self.draws(0..self.plans.len()))?;
        let draws = bytes.chunks_exact(size_of::<DrawIndexed>()).map(bytemuck::pod_read_unaligned::<DrawIndexed>);
        Ok(draws.map(|draw| u64::from(draw.index_count / 3) * u64::from(draw.instance_count)).sum())
    }
}

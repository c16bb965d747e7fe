//! Sorts the lights into cells of the view, so that a pixel pays only for those that reach it.

use alula_gpu::{BufferSlice, RenderPass};
use alula_math::{UVec3, Vec2, Vec3, Vec3Swizzles};
use bytemuck::{Pod, Zeroable};

use crate::{
    Light, LightShape, Result,
    environment::rgb,
    view::{Stage, feature, slot},
};

/// `CELLS` in `lighting.wgsl`.
const CELLS: UVec3 = UVec3::new(32, 18, 16);
const CELL_COUNT: usize = (CELLS.x * CELLS.y * CELLS.z) as usize;
/// The words of `LampCells` before its array.
const HEADER: usize = 2;
/// Past this many lights in one view, the farthest are left out.
const MOST_LAMPS: usize = 2048;

/// `Lamp` in `lighting.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lamp {
    position: Vec3,
    inverse_range_squared: f32,
    color: Vec3,
    cone_offset: f32,
    cone_axis: Vec3,
    nearby: f32,
}

/// A lamp, with the sphere that it lights: across the view, down it and into it.
#[derive(Clone, Copy)]
struct Seen {
    lamp: Lamp,
    center: Vec3,
    radius: f32,
}

#[derive(Default)]
pub(crate) struct LampCells {
    seen: Vec<Seen>,
    lamps: Vec<Lamp>,
    /// Each cell that a lamp reaches, with that lamp.
    reached: Vec<[u32; 2]>,
    words: Vec<u32>,
}

/// What the scene's shaders need to find the lamps.
pub(crate) struct LampBindings([BufferSlice; 2]);

impl LampBindings {
    pub(crate) fn bind(&self, pass: &mut RenderPass<'_>) {
        pass.bind(slot::LAMPS, &self.0[0]);
        pass.bind(slot::LAMP_CELLS, &self.0[1]);
    }
}

impl LampCells {
    pub(crate) fn sort(&mut self, stage: &Stage<'_>) -> Result<LampBindings> {
        self.seen.clear();
        let frustum = stage.relative_frustum();
        self.seen.extend(stage.scene.lights.all().filter_map(|light| see(stage, light, &frustum)));
        if self.seen.is_empty() {
            // This many zeros make every list empty.
            let cells = if stage.has(feature::LIGHTS) { CELL_COUNT + 1 } else { 0 };
            self.words.clear();
            self.words.resize(cells + size_of::<Lamp>(), 0);
            let zeros = stage.gpu.stream(&self.words)?;
            return Ok(LampBindings([zeros.clone(), zeros]));
        }
        if self.seen.len() > MOST_LAMPS {
            self.seen
                .select_nth_unstable_by(MOST_LAMPS, |a, b| (a.center.z - a.radius).total_cmp(&(b.center.z - b.radius)));
            self.seen.truncate(MOST_LAMPS);
        }

        let grid = Grid::around(stage, &self.seen);
        self.reached.clear();
        for (index, seen) in (0..).zip(&self.seen) {
            grid.for_each_cell(seen, |cell| self.reached.push([cell, index]));
        }
        self.write_lists(&grid);
        self.lamps.clear();
        self.lamps.extend(self.seen.iter().map(|seen| seen.lamp));
        Ok(LampBindings([stage.gpu.stream(&self.lamps)?, stage.gpu.stream(&self.words)?]))
    }

    /// A counting sort of `reached` by cell.
    fn write_lists(&mut self, grid: &Grid) {
        self.words.clear();
        self.words.extend([grid.slices_per_octave, grid.first_slice].map(f32::to_bits));
        self.words.resize(HEADER + CELL_COUNT + 1 + self.reached.len(), 0);
        let words = &mut self.words[HEADER..];
        self.reached.iter().for_each(|[cell, _]| words[*cell as usize] += 1);
        let mut end = CELL_COUNT as u32 + 1;
        for count in &mut words[..=CELL_COUNT] {
            end += *count;
            *count = end;
        }
        for &[cell, lamp] in &self.reached {
            words[cell as usize] -= 1;
            words[words[cell as usize] as usize] = lamp;
        }
    }
}

fn see(stage: &Stage<'_>, light: &Light, frustum: &alula_math::Frustum) -> Option<Seen> {
    let position = (light.transform.translation - stage.camera.position()).as_vec3();
    let (forward, range) = (light.transform.forward(), light.range);
    let mut lamp = Lamp {
        position,
        inverse_range_squared: range.powi(-2),
        color: rgb(light.color) * light.intensity,
        cone_offset: 1.0,
        cone_axis: Vec3::ZERO,
        nearby: 1.0,
    };
    let (center, radius) = match light.shape {
        LightShape::Point => (position, range),
        LightShape::Spot { inner, outer } => {
            let sharpness = 1.0 / (inner.cos() - outer.cos()).max(1e-4);
            (lamp.cone_axis, lamp.cone_offset) = (forward * sharpness, -outer.cos() * sharpness);
            // The sphere through the lamp and the cone's rim is the smaller one while the cone is narrow.
            let through_rim = range / (2.0 * outer.cos());
            if outer.cos() > 0.5 { (position + forward * through_rim, through_rim) } else { (position, range) }
        }
        LightShape::Directional => {
            (lamp.position, lamp.inverse_range_squared, lamp.nearby) = (-forward, 0.0, 0.0);
            (Vec3::ZERO, f32::INFINITY)
        }
    };
    let sound = light.transform.is_finite() && lamp.color.is_finite() && lamp.cone_offset.is_finite() && radius > 0.0;
    let visible = sound && frustum.intersects_sphere(alula_math::Sphere::new(center, radius.into()));
    let center = stage.camera.relative_view().transform_vector3(center) * Vec3::new(1.0, -1.0, -1.0);
    visible.then_some(Seen { lamp, center, radius })
}

/// Where the cells are. The first and last slices run on for ever.
struct Grid {
    slices_per_octave: f32,
    first_slice: f32,
    /// A cell's size at the camera, and what it gains with each metre of depth.
    cell_size: [Vec2; 2],
}

impl Grid {
    fn around(stage: &Stage<'_>, seen: &[Seen]) -> Self {
        let bounded = seen.iter().filter(|seen| seen.radius.is_finite());
        let far = bounded.clone().map(|seen| seen.center.z + seen.radius).fold(1.0, f32::max);
        let near = bounded.map(|seen| seen.center.z - seen.radius).fold(far / 2.0, f32::min).max(far / 256.0).max(0.5);
        let slices_per_octave = CELLS.z as f32 / (far / near).log2();
        let at = |depth| {
            Vec2::new(stage.aspect(), 1.0) * stage.camera.projection.height_at(depth) as f32 / CELLS.xy().as_vec2()
        };
        Self {
            slices_per_octave,
            first_slice: -near.log2() * slices_per_octave,
            cell_size: [at(0.0), at(1.0) - at(0.0)],
        }
    }

    fn slice_at(&self, depth: f32) -> u32 {
        ((depth.max(1e-3).log2() * self.slices_per_octave + self.first_slice) as u32).min(CELLS.z - 1)
    }

    fn start_of(&self, slice: u32) -> f32 {
        match slice {
            0 => f32::MIN,
            _ if slice == CELLS.z => f32::MAX,
            _ => ((slice as f32 - self.first_slice) / self.slices_per_octave).exp2(),
        }
    }

    fn for_each_cell(&self, &Seen { center, radius, .. }: &Seen, mut visit: impl FnMut(u32)) {
        if !radius.is_finite() {
            return (0..CELL_COUNT as u32).for_each(visit);
        }
        let middle = CELLS.xy().as_vec2() / 2.0;
        for slice in self.slice_at(center.z - radius)..=self.slice_at(center.z + radius) {
            let depths = [self.start_of(slice).max(center.z - radius), self.start_of(slice + 1).min(center.z + radius)];
            let sizes = depths.map(|depth| (self.cell_size[0] + self.cell_size[1] * depth).max(Vec2::splat(1e-6)));
            // Within this slice the sphere is no wider than one circle.
            let reach_squared = radius * radius - (center.z.max(depths[0]).min(depths[1]) - center.z).powi(2);
            let [low, high] = [-1.0, 1.0].map(|side| center.xy() + side * reach_squared.max(0.0).sqrt());
            let first = ((low / sizes[0]).min(low / sizes[1]) + middle).as_uvec2();
            let end = ((high / sizes[0]).max(high / sizes[1]) + middle).ceil().as_uvec2().min(CELLS.xy());
            for y in first.y..end.y {
                for x in first.x..end.x {
                    let corner = Vec2::new(x as f32, y as f32) - middle;
                    let min = (corner * sizes[0]).min(corner * sizes[1]);
                    let max = ((corner + 1.0) * sizes[0]).max((corner + 1.0) * sizes[1]);
                    if center.xy().max(min).min(max).distance_squared(center.xy()) <= reach_squared {
                        visit((slice * CELLS.y + y) * CELLS.x + x);
                    }
                }
            }
        }
    }
}

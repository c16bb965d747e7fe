//! The triangles to draw from one viewpoint.

use alula_math::{Aabb, Camera, DVec3, Frustum, Overlap, Projection, UVec2, Vec3Swizzles, Viewport};
use bytemuck::{Pod, Zeroable};

use crate::{
    Grid, PATCH_QUADS, PATCH_VERTICES, Terrain,
    horizon::Horizon,
    layout::{Node, PATCH_SIDE, QUADRANTS, TILE_SIDE},
    ranges::{MORPH_START, Ranges},
};

/// Who a mesh is for.
#[derive(Clone, Copy, Debug)]
pub struct Viewer {
    /// Where detail is greatest.
    pub eye: DVec3,
    /// Patches outside it are left out.
    pub frustum: Option<Frustum>,
    /// The distance at which the mesh may be wrong by one metre. Nearer, it is better in proportion.
    pub sharpness: f32,
    /// Patches wholly below this height are left out, as under deep water.
    pub floor: f64,
    /// Patches that nearer ground hides from the eye are left out.
    pub occlusion: bool,
}

impl Viewer {
    /// A camera that tolerates an error of `pixels` at the middle of its picture.
    pub fn new(camera: &Camera, viewport: Viewport, pixels: f32) -> Self {
        // The far edge of the scene stands in for distance, which an orthographic lens ignores.
        const FAR: f64 = 20_000.0;
        Self {
            eye: camera.position(),
            frustum: Some(camera.frustum(viewport.aspect())),
            sharpness: (FAR / camera.metres_per_pixel(FAR, viewport)) as f32 / pixels,
            floor: f64::NEG_INFINITY,
            occlusion: matches!(camera.projection, Projection::Perspective { near: ..10.0, .. }),
        }
    }
}

/// A square of [`PATCH_QUADS`] quads a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// The column and row of its north-west corner.
    pub origin: UVec2,
    /// Its quads span `2^level` cells.
    pub level: u32,
    /// Metres from the eye to the box around it.
    pub distance: f32,
}

/// A vertex of a patch: its column in bits 0 to 3, its row in bits 4 to 7, and above them its stored value in 256ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Vertex(pub u32);

impl Vertex {
    /// Where it is in the world.
    pub fn position(self, patch: &Patch, grid: &Grid) -> DVec3 {
        let sample = patch.origin + (UVec2::new(self.0 & 15, self.0 >> 4 & 15) << patch.level);
        let place = grid.to_world(sample.min(grid.cells()).as_dvec2());
        DVec3::new(place.x, grid.metres(f64::from(self.0 >> 8) / 256.0), place.y)
    }
}

/// A watertight mesh of a terrain, as coarse as a [`Viewer`] allows, that changes smoothly as the viewer moves.
///
/// Keep it from frame to frame: once its lists have grown, an update allocates nothing.
#[derive(Default)]
pub struct TerrainMesh {
    lists: Lists,
    ranges: Option<(Terrain, Ranges)>,
}

#[derive(Default)]
struct Lists {
    patches: Vec<Patch>,
    vertices: Vec<[Vertex; PATCH_VERTICES]>,
    hidden: Vec<Patch>,
}

impl TerrainMesh {
    /// The triangles of every patch, counter-clockwise from above.
    pub fn indices() -> impl Iterator<Item = u16> {
        let (quads, side) = (PATCH_QUADS as u16, PATCH_SIDE as u16);
        (0..quads * quads)
            .map(move |quad| quad / quads * side + quad % quads)
            .flat_map(move |first| [0, side, 1, 1, side, side + 1].map(|corner| first + corner))
    }

    /// Chooses the patches and works out their vertices.
    pub fn update(&mut self, terrain: &Terrain, viewer: &Viewer) {
        self.lists.patches.clear();
        self.lists.vertices.clear();
        self.lists.hidden.clear();
        if !(viewer.eye.is_finite() && viewer.sharpness.is_finite() && viewer.sharpness > 0.0) {
            return;
        }
        self.ranges.take_if(|(old, ranges)| !(old.is(terrain) && ranges.refocus(viewer.sharpness)));
        let (_, ranges) = self.ranges.get_or_insert_with(|| (terrain.clone(), Ranges::new(terrain, viewer.sharpness)));
        let (top, eye) = (terrain.layout().top, viewer.eye);
        let outdoors = terrain.contains(eye.x, eye.z) && eye.y > terrain.height(eye.x, eye.z);
        let horizon = (viewer.occlusion && outdoors).then(|| Horizon::new(eye));
        let mut walk = Walk { terrain, viewer, ranges, horizon, lists: &mut self.lists };
        walk.visit(top, UVec2::ZERO, terrain.node(top, UVec2::ZERO), None, viewer.frustum.as_ref());
    }

    /// The patches, near to far.
    pub fn patches(&self) -> &[Patch] {
        &self.lists.patches
    }

    /// The patches in the frustum that nearer ground hides, and that may be seen at any moment.
    pub fn hidden(&self) -> &[Patch] {
        &self.lists.hidden
    }

    /// The vertices of each patch, row by row.
    pub fn vertices(&self) -> &[[Vertex; PATCH_VERTICES]] {
        &self.lists.vertices
    }
}

struct Walk<'a> {
    terrain: &'a Terrain,
    viewer: &'a Viewer,
    ranges: &'a Ranges,
    horizon: Option<Horizon>,
    lists: &'a mut Lists,
}

impl Walk<'_> {
    /// `parent` holds the parent's heights, which a morphing patch may take, and `morph` the ranges at its corners.
    fn visit(&mut self, level: u32, at: UVec2, parent: Node, morph: Option<[f32; 4]>, mut cull: Option<&Frustum>) {
        let (terrain, eye) = (self.terrain, self.viewer.eye);
        let node = if level > 0 { terrain.node(level, at) } else { parent };
        let bounds = terrain.patch_bounds(level, at, node);
        if bounds.max.y < self.viewer.floor {
            return;
        }
        // A morphing patch's vertices move between its own, so it never leaves its own box.
        match cull.map(|frustum| frustum.overlap(bounds)) {
            Some(Overlap::Outside) => return,
            Some(Overlap::Inside) => cull = None,
            _ => {}
        }

        let distance = bounds.distance(eye) as f32;
        let ranges = (level > 0).then(|| self.ranges.around(level, at));
        if ranges.is_some_and(|ranges| ranges.iter().any(|range| distance < range * Ranges::MARGIN)) {
            let (centre, children) = (bounds.center(), &terrain.layout().nodes[level as usize - 1]);
            let nearest = usize::from(eye.x > centre.x) | usize::from(eye.z > centre.z) << 1;
            for order in 0..4 {
                let child = at * 2 + QUADRANTS[nearest ^ order];
                if children.contains(child) {
                    self.visit(level - 1, child, node, ranges, cull);
                }
            }
        } else {
            let patch = Patch { origin: (at * PATCH_QUADS) << level, level, distance };
            let on_map = Aabb { max: bounds.max.min((terrain.grid().size() * 0.5).extend(f64::MAX).xzy()), ..bounds };
            if self.horizon.as_mut().is_some_and(|horizon| !horizon.admit(on_map)) {
                return self.lists.hidden.push(patch);
            }
            let morph = morph.filter(|ranges| !Self::is_unmorphed(bounds, eye, ranges));
            let vertices = self.shape(&patch, at, morph);
            self.lists.vertices.push(vertices);
            self.lists.patches.push(patch);
        }
    }

    fn is_unmorphed(bounds: Aabb, eye: DVec3, ranges: &[f32; 4]) -> bool {
        let farthest = (eye - bounds.min).abs().max((eye - bounds.max).abs()).length() as f32;
        ranges.iter().all(|range| farthest * Ranges::MARGIN < range * MORPH_START)
    }

    fn shape(&self, patch: &Patch, at: UVec2, morph: Option<[f32; 4]>) -> [Vertex; PATCH_VERTICES] {
        let words = &self.terrain.words()[self.terrain.layout().sample(patch.level, at * PATCH_QUADS)..];
        let mut vertices = [Vertex(0); PATCH_VERTICES];
        for (row, vertices) in vertices.chunks_exact_mut(PATCH_SIDE).enumerate() {
            let values = &words[row * TILE_SIDE..][..PATCH_SIDE];
            for column in 0..PATCH_SIDE {
                vertices[column] = Vertex(u32::from(values[column]) << 16 | (row << 4 | column) as u32);
            }
        }
        if let Some(ranges) = morph {
            self.morph(patch, at, ranges, &mut vertices);
        }
        vertices
    }

    /// Lowers or lifts each vertex that the parent lacks towards the parent's triangle.
    ///
    /// Neighbours must get the same bits for a vertex that they share, so all that goes into one depends on its place
    /// alone, and the interpolation is exact at both ends.
    fn morph(&self, patch: &Patch, at: UVec2, ranges: [f32; 4], vertices: &mut [Vertex; PATCH_VERTICES]) {
        let (grid, eye) = (self.terrain.grid(), self.viewer.eye);
        let mix = |from: f32, to: f32, share: f32| from * (1.0 - share) + to * share;
        let (base, step) = ((grid.base - eye.y) as f32, grid.step as f32 / 256.0);
        let (mut across, mut down) = ([(0.0, 0.0, 0.0); PATCH_SIDE], [(0.0, 0.0); PATCH_SIDE]);
        for index in 0..PATCH_SIDE {
            let place = grid.to_world((patch.origin + ((index as u32) << patch.level)).as_dvec2());
            let share = (at % 2 * PATCH_QUADS + index as u32).as_vec2() / (2 * PATCH_QUADS) as f32;
            let (north, south) = (mix(ranges[0], ranges[1], share.x), mix(ranges[2], ranges[3], share.x));
            across[index] = ((place.x - eye.x).powi(2) as f32, north, south);
            down[index] = ((place.y - eye.z).powi(2) as f32, share.y);
        }

        for (row, &(z_squared, share)) in down.iter().enumerate() {
            for (column, &(x_squared, north, south)) in across.iter().enumerate() {
                let index = row * PATCH_SIDE + column;
                // The parent's edge that this vertex halves runs between the vertices this far before and after it.
                let reach = match (column % 2, row % 2) {
                    (0, 0) => continue,
                    (_, 0) => 1,
                    (0, _) => PATCH_SIDE,
                    _ => PATCH_SIDE - 1,
                };
                let value = |index: usize| (vertices[index].0 >> 8) as f32;
                let (own, coarse) = (value(index), 0.5 * (value(index - reach) + value(index + reach)));
                let distance = (x_squared + z_squared + (base + own * step).powi(2)).sqrt();
                let weight = (1.0 - distance / mix(north, south, share)) * (1.0 - MORPH_START).recip();
                let on_edge = row.is_multiple_of(PATCH_SIDE - 1) || column.is_multiple_of(PATCH_SIDE - 1);
                if weight <= 0.0 && on_edge {
                    // A coarser neighbour has no vertex here, and a T-junction would leak pixels.
                    vertices[index] = vertices[index - reach];
                } else if weight < 1.0 {
                    let morphed = (coarse + (own - coarse) * weight.max(0.0)) as u32;
                    vertices[index].0 = morphed << 8 | vertices[index].0 & 255;
                }
            }
        }
    }
}

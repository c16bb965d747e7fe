//! Automatic levels of detail: fewer triangles on the same vertices.

use alula_math::{BoundsTree, DVec3, Ray, Triangle, Vec3};
use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::{LEVELS, shape::Shape};

/// The errors to try, as shares of the model's radius.
const ERRORS: [f32; 10] = [0.001, 0.003, 0.008, 0.018, 0.035, 0.07, 0.12, 0.2, 0.35, 0.6];
/// A level is kept only if it has at most this share of the triangles of the one before.
const WORTHWHILE: f32 = 0.7;
/// Larger levels are simplified from the one before, which is quicker. Smaller ones share a source, which is truer.
const LARGE_INDEX_COUNT: usize = 30_000;

/// What must not change much besides the outline: normal, texture coordinates, colour, and what carries the vertex.
type Looks = [f32; 12];
const WEIGHTS: Looks = [0.3, 0.3, 0.3, 0.5, 0.5, 1.0, 1.0, 1.0, 1.0, 2.0, 2.0, 2.0];

impl Shape {
    /// Appends each coarser level's indices, and notes their runs and errors.
    pub(super) fn add_levels(&mut self) {
        let positions = self.positions(&self.rest);
        let Ok(adapter) = VertexDataAdapter::new(bytemuck::cast_slice(&positions), size_of::<Vec3>(), 0) else {
            return;
        };
        if !positions.iter().all(|position| position.is_finite()) || !self.radius.is_normal() {
            return;
        }
        let (looks, locks) = (self.looks(), vec![false; positions.len()]);
        // Parts are simplified apart, so the edges where they meet must stay.
        let mut options = SimplifyOptions::Sparse | SimplifyOptions::ErrorAbsolute;
        options.set(SimplifyOptions::LockBorder, self.parts.len() > 1);

        let run = |part: &super::shape::Part| {
            self.indices[part.levels[0].start as usize..part.levels[0].end as usize].to_vec()
        };
        let (mut source, mut source_error) = (self.parts.iter().map(run).collect::<Vec<_>>(), 0.0);
        let mut latest_count = self.indices.len();
        let mut used = vec![false; positions.len()];
        self.indices.iter().for_each(|&index| used[index as usize] = true);
        for share in ERRORS {
            let (allowed, mut worst) = ((share * self.radius - source_error).max(0.0), 0.0_f32);
            let simplify = |indices: &Vec<u32>| {
                let (looks, mut error) = (looks.as_flattened(), 0.0);
                // A tetrahedron is the least that still shows from every side.
                let least = indices.len().min(12);
                let fewer = meshopt::simplify_with_attributes_and_locks(
                    indices,
                    &adapter,
                    looks,
                    &WEIGHTS,
                    size_of::<Looks>(),
                    &locks,
                    least,
                    allowed,
                    options,
                    Some(&mut error),
                );
                worst = worst.max(error);
                fewer
            };
            let mut parts: Vec<_> = source.iter().map(simplify).collect();
            let count = parts.iter().map(Vec::len).sum::<usize>();
            if count == 0 || count as f32 > latest_count as f32 * WORTHWHILE || self.level_count() == LEVELS {
                continue;
            }
            let level = self.level_count();
            for (part, indices) in self.parts.iter_mut().zip(&mut parts) {
                part.levels[level] = self.indices.len() as u32..(self.indices.len() + indices.len()) as u32;
                self.indices.extend_from_slice(indices);
            }
            // Never zero, so that allowing no error gives the model as it was made.
            let before = self.errors.last().copied().unwrap_or(self.radius * 1e-6);
            let estimate = (source_error + worst).max(before);
            self.errors.push(farthest(&positions, &used, &parts.concat(), estimate));
            if latest_count > LARGE_INDEX_COUNT {
                (source, source_error) = (parts, source_error + worst);
            }
            latest_count = count;
        }
    }

    fn looks(&self) -> Vec<Looks> {
        // Vertices that bend apart must differ here, or a limb that is straight at rest would lose its elbow.
        let mark = |joint: usize| (Vec3::new(0.618, 0.755, 0.57) * joint as f32).fract();
        let looks = self.vertices.iter().enumerate().map(|(index, vertex)| {
            let [x, y, z] = vertex.normal().to_array();
            let [u, v] = vertex.uv.to_array().map(|at| if at.is_finite() { at } else { 0.0 });
            let [r, g, b, a] = vertex.color.map(|level| f32::from(level) / 255.0);
            let [i, j, k] = self.carriers(index).map(|(joint, share)| mark(joint) * share).sum::<Vec3>().to_array();
            [x, y, z, u, v, r, g, b, a, i, j, k]
        });
        looks.collect()
    }
}

/// How far the `used` vertices stray from those triangles, if that is more than `least`.
///
/// The simplifier's own figure is a mean over the planes around a vertex, and is often half the truth.
fn farthest(positions: &[Vec3], used: &[bool], indices: &[u32], least: f32) -> f32 {
    let triangle = |at: usize| Triangle([0, 1, 2].map(|corner| positions[indices[3 * at + corner] as usize].into()));
    let mut tree = BoundsTree::default();
    tree.build(indices.len() / 3, &mut Vec::new(), |at| triangle(at).aabb());
    let mut dropped = used.to_vec();
    indices.iter().for_each(|&index| dropped[index as usize] = false);

    let (mut worst, mut nearest) = (f64::from(least), 0);
    for point in positions.iter().zip(dropped).filter_map(|(point, dropped)| dropped.then_some(point.as_dvec3())) {
        let distance_to = |at: usize| triangle(at).closest_point(point).distance(point);
        // Vertices come in runs, so the last one's triangle often settles it.
        let (mut distance, mut searched) = (distance_to(nearest), 0.0);
        while distance > worst.max(searched) {
            searched = worst.max(2.0 * searched);
            tree.sweep(Ray::new(point, DVec3::ONE), DVec3::splat(searched), &mut 0.0, |at, reach| {
                let found = distance_to(at);
                if found < distance {
                    (distance, nearest) = (found, at);
                }
                if distance <= worst {
                    *reach = -1.0;
                }
            });
        }
        worst = worst.max(distance);
    }
    worst as f32
}

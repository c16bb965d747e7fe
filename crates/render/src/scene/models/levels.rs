//! Automatic levels of detail: fewer triangles on the same vertices.

use std::{borrow::Cow, ops::Range};

use alula_math::{BoundsTree, DVec3, Ray, Triangle, Vec3};
use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::{
    LEVELS,
    shape::{Part, Shape},
};

/// The errors to try, as shares of the model's radius.
const ERRORS: [f32; 10] = [0.001, 0.003, 0.008, 0.018, 0.035, 0.07, 0.12, 0.2, 0.35, 0.6];
/// A level is kept only if it has at most this share of the triangles of the one before.
const WORTHWHILE: f32 = 0.7;
/// Larger levels are simplified from the one before, which is quicker. Smaller ones share a source, which is truer.
const LARGE_INDEX_COUNT: usize = 30_000;

/// What must not change much besides the outline: normal, texture coordinates, colour, and what carries the vertex.
type Looks = [f32; 12];
const WEIGHTS: Looks = [0.3, 0.3, 0.3, 0.5, 0.5, 1.0, 1.0, 1.0, 1.0, 2.0, 2.0, 2.0];

/// What the levels of a shape are made from. Another thread can have it.
pub(super) struct Original {
    positions: Vec<Vec3>,
    looks: Vec<Looks>,
    /// Each part's indices.
    parts: Vec<Vec<u32>>,
    radius: f32,
}

/// All the levels that are coarser than the original, from fine to coarse.
#[derive(Default)]
pub(super) struct Levels {
    pub indices: Vec<u32>,
    pub levels: Vec<Level>,
}

pub(super) struct Level {
    /// How far it strays from the original. Never zero, so that allowing no error gives the model as it was made.
    pub error: f32,
    /// Each part's run of indices.
    pub parts: Vec<Range<u32>>,
}

impl Original {
    /// `None` if the shape has no size or is not all there.
    pub(super) fn of(shape: &Shape) -> Option<Self> {
        let positions = shape.positions(&shape.rest);
        let indices = |part: &Part| shape.indices[part.indices.start as usize..part.indices.end as usize].to_vec();
        (shape.radius.is_normal() && positions.iter().all(|position| position.is_finite())).then(|| Self {
            positions,
            looks: shape.looks(),
            parts: shape.parts.iter().map(indices).collect(),
            radius: shape.radius,
        })
    }

    /// Whether simplifying it takes longer than a frame.
    pub(super) fn is_large(&self) -> bool {
        index_count(&self.parts) > LARGE_INDEX_COUNT
    }

    pub(super) fn simplify(&self) -> Levels {
        let (mut made, mut used) = (Levels::default(), vec![false; self.positions.len()]);
        self.parts.iter().flatten().for_each(|&index| used[index as usize] = true);
        let (mut source, mut source_error) = (Cow::from(&self.parts), 0.0);
        let mut latest_count = index_count(&source);
        for share in ERRORS {
            let (parts, error) = self.thin(&source, (share * self.radius - source_error).max(0.0));
            let count = index_count(&parts);
            if count == 0 || count as f32 > latest_count as f32 * WORTHWHILE {
                continue;
            }
            let before = made.levels.last().map_or(self.radius * 1e-6, |level| level.error);
            let first = made.indices.len();
            let runs = parts.iter().map(|indices| {
                made.indices.extend_from_slice(indices);
                (made.indices.len() - indices.len()) as u32..made.indices.len() as u32
            });
            let runs = runs.collect();
            let measured = farthest(&self.positions, &used, &made.indices[first..], (source_error + error).max(before));
            made.levels.push(Level { error: measured, parts: runs });
            if made.levels.len() == LEVELS - 1 {
                break;
            }
            if latest_count > LARGE_INDEX_COUNT {
                (source, source_error) = (parts.into(), source_error + error);
            }
            latest_count = count;
        }
        made
    }

    /// Those parts with fewer triangles, and the simplifier's guess at how far they stray.
    fn thin(&self, parts: &[Vec<u32>], allowed: f32) -> (Vec<Vec<u32>>, f32) {
        let Ok(positions) = VertexDataAdapter::new(bytemuck::cast_slice(&self.positions), size_of::<Vec3>(), 0) else {
            return Default::default();
        };
        // Parts are simplified apart, so the edges where they meet must stay.
        let mut options = SimplifyOptions::Sparse | SimplifyOptions::ErrorAbsolute;
        options.set(SimplifyOptions::LockBorder, parts.len() > 1);
        let (locks, mut worst) = (vec![false; self.positions.len()], 0.0_f32);
        let thin = |indices: &Vec<u32>| {
            // A tetrahedron is the least that still shows from every side.
            let (least, mut error) = (indices.len().min(12), 0.0);
            let fewer = meshopt::simplify_with_attributes_and_locks(
                indices,
                &positions,
                self.looks.as_flattened(),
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
        (parts.iter().map(thin).collect(), worst)
    }
}

fn index_count(parts: &[Vec<u32>]) -> usize {
    parts.iter().map(Vec::len).sum()
}

impl Shape {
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

//! Scales and turns a model of unknown origin to stand in for an aircraft.

use std::{collections::HashSet, str::FromStr};

use alula::{
    formats::Model,
    math::{IVec3, Mat3, Mat4, Vec3},
};
use alula_flight::Airframe;
use anyhow::{Result, ensure};
use serde::Deserialize;

/// The axis along which a model's nose points, in Alula's axes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Nose(Vec3);

impl Nose {
    /// As the game flies it.
    pub(super) const AHEAD: Self = Self(Vec3::NEG_Z);
}

impl FromStr for Nose {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (sign, axis) = text.strip_prefix('-').map_or((1.0, text.trim_start_matches('+')), |axis| (-1.0, axis));
        let index = ["x", "y", "z"].iter().position(|name| name.eq_ignore_ascii_case(axis));
        Ok(Self(Vec3::AXES[index.ok_or("expected x, y, z, -x, -y or -z")?] * sign))
    }
}

impl TryFrom<String> for Nose {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// A small piece of a model's skin.
struct Patch {
    /// From the middle of the model's box, as a share of the way to its sides.
    at: Vec3,
    normal: Vec3,
    area: f32,
}

/// Puts the nose along -Z and the top along Y, and makes the model about as big as the airframe.
pub fn fit_model(model: &mut Model, airframe: &Airframe, nose: Option<Nose>) -> Result<()> {
    let bounds = model.bounds();
    ensure!(!bounds.is_empty() && bounds.size().max_element() > 0.0, "the model has no triangles to show");
    let (forward, up) = guess_axes(model, nose);
    let turn = Mat3::from_cols(forward.cross(up), up, -forward).transpose();
    let size = (turn * bounds.size().as_vec3()).abs();
    let scale = 1.05 * airframe.wing.span as f32 / (size * Vec3::new(1.0, 2.5, 1.0)).max_element();
    // A tall model is raised, so that it does not stand in the runway.
    let lift = Vec3::Y * (0.5 * size.y * scale - airframe.stance() as f32).max(0.0);
    let fit = Mat4::from_translation(lift)
        * Mat4::from_mat3(turn * scale)
        * Mat4::from_translation(-bounds.center().as_vec3());
    for node in model.nodes.iter_mut().filter(|node| node.parent.is_none()) {
        node.local = fit * node.local;
    }
    Ok(())
}

/// The axes along which a model's nose and top point.
///
/// An aircraft is its own mirror image from side to side, is longer than it is tall, and carries a fin at the very back.
pub fn guess_axes(model: &Model, nose: Option<Nose>) -> (Vec3, Vec3) {
    let (size, patches) = (model.bounds().size().as_vec3(), patches(model));
    let cell = |at: Vec3| (at * 9.49).round().as_ivec3();
    let filled: HashSet<IVec3> = patches.iter().map(|patch| cell(patch.at)).collect();
    let symmetry = |axis: Vec3| {
        let mirrored = filled.iter().filter(|cell| filled.contains(&(**cell * (1 - 2 * axis.as_ivec3()))));
        // Most files have X across and Y up, so that wins a near tie.
        mirrored.count() as f32 / filled.len() as f32 + 0.04 * (axis.x - axis.y)
    };
    let free = |taken: Vec3| Vec3::AXES.into_iter().filter(move |axis| axis.dot(taken) == 0.0);
    let given = nose.map_or(Vec3::ZERO, |nose| nose.0);
    let across = free(given).max_by(|a, b| symmetry(*a).total_cmp(&symmetry(*b))).unwrap_or(Vec3::X);
    let tallness = |axis: Vec3| size.dot(axis) * (1.0 - 0.4 * axis.y);
    let up = free(across + given).min_by(|a, b| tallness(*a).total_cmp(&tallness(*b))).unwrap_or(Vec3::Y);
    let along = across.cross(up);

    let sum = |weight: &dyn Fn(&Patch) -> f32| patches.iter().map(|patch| patch.area * weight(patch)).sum::<f32>();
    let middle = sum(&|patch| patch.at.dot(up)) / sum(&|_| 1.0);
    let at_end = |patch: &Patch| patch.at.dot(along).powi(7);
    let fin = |patch: &Patch| patch.normal.dot(across).powi(8) * (patch.at.dot(up) - middle);
    let up = if up != Vec3::Y && sum(&|patch| fin(patch) * at_end(patch).abs()) < 0.0 { -up } else { up };
    // A slender end counts for more, or a helicopter's cabin would outweigh its tail.
    let fin_at = |end: f32| {
        let weight = |patch: &Patch| (end * at_end(patch)).max(0.0);
        sum(&|patch| weight(patch) * (fin(patch) * up.element_sum()).max(0.0)) / sum(&weight).sqrt()
    };
    (nose.map_or(if fin_at(1.0) > fin_at(-1.0) { -along } else { along }, |nose| nose.0), up)
}

/// Cuts the model's triangles, however large, into pieces of about a fortieth of its size.
fn patches(model: &Model) -> Vec<Patch> {
    let (bounds, matrices) = (model.bounds(), model.rest_matrices());
    let (centre, half) = (bounds.center().as_vec3(), (0.5 * bounds.size().as_vec3()).max(Vec3::splat(1e-12)));
    let (mut patches, mut positions) = (Vec::new(), Vec::new());
    for (node, mesh) in model.placements() {
        mesh.write_posed_positions(node, &matrices, &mut positions);
        for corners in mesh.triangles() {
            let [a, b, c] = corners.map(|vertex| (positions[vertex as usize] - centre) / half.max_element());
            let (normal, area) = (b - a).cross(c - a).normalize_and_length();
            let [a, b, c] = [a, b, c].map(|corner| corner * half.max_element() / half);
            let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
            let cuts = if patches.len() < 2_000_000 { (20.0 * longest).ceil().clamp(1.0, 40.0) as u32 } else { 1 };
            for (i, j) in (0..cuts).flat_map(|i| (0..cuts - i).map(move |j| (i, j))) {
                let at = a + ((b - a) * (i as f32 + 0.33) + (c - a) * (j as f32 + 0.33)) / cuts as f32;
                patches.push(Patch { at, normal, area: area / (cuts * (cuts + 1)) as f32 });
            }
        }
    }
    patches
}

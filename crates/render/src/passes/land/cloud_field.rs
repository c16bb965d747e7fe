//! Where the clouds are and what shape they have. Each is a heap of round puffs on a flat base.

use std::{f32::consts::TAU, sync::LazyLock};

use alula_math::{DVec2, DVec3, IVec2, Vec2, Vec3};
use alula_terrain::{Landscape, ShadeMap};
use fastrand::Rng;

use super::on_map;
use crate::Clouds;

/// Each square of this many metres a side may hold a cloud.
const CELL: f64 = 2700.0;
/// The puffs of each size in a cloud, and their radius. Each sits on one of the size before.
const TIERS: [(usize, f32); 3] = [(10, 0.38), (20, 0.22), (42, 0.125)];
/// A map wider than this many metres has texels too large to show a cloud's shadow.
const WIDEST: f64 = 1e6;
const SHAPES: u64 = 16;

/// A ball of cloud. In a shape, the base is at height 0 and the whole cloud's radius is about 1.
#[derive(Clone, Copy)]
pub(super) struct Puff {
    pub centre: Vec3,
    pub radius: f32,
    /// The cloud has its size without the others.
    pub core: bool,
}

/// The largest puffs come first.
static SHAPE_PUFFS: LazyLock<Vec<Vec<Puff>>> =
    LazyLock::new(|| (0..SHAPES).map(|seed| heap(&mut Rng::with_seed(seed))).collect());

fn heap(rng: &mut Rng) -> Vec<Puff> {
    let (tower, narrow) = (0.04 + 0.26 * rng.f32(), 0.5 + 0.4 * rng.f32());
    let mut puffs: Vec<Puff> = Vec::new();
    for (tier, (count, size)) in TIERS.into_iter().enumerate() {
        let bearers = puffs.len();
        for index in 0..count {
            let (mut radius, turn) =
                (size * (0.75 + 0.5 * rng.f32()), Vec2::from_angle(2.4 * index as f32 + rng.f32()));
            let centre = if tier == 0 {
                let out = (index as f32 / (count - 1) as f32).powf(0.7);
                radius *= 1.15 - 0.5 * out;
                Vec3::new(
                    0.76 * out * turn.x,
                    0.15 * radius + tower * (1.0 - 1.6 * out).max(0.0),
                    0.76 * narrow * out * turn.y,
                )
            } else {
                let bearer = puffs[bearers - 1 - index % TIERS[tier - 1].0];
                let way = (Vec3::new(turn.x, 0.9 * rng.f32(), turn.y) + 0.8 * bearer.centre).normalize();
                bearer.centre + way * bearer.radius * 0.58
            };
            puffs.push(Puff { centre, radius, core: tier == 0 });
        }
    }
    puffs
}

#[derive(Clone, Copy)]
pub(super) struct Cloud {
    /// The middle of its base.
    pub foot: DVec3,
    pub radius: f32,
    turn: Vec2,
    shape: usize,
}

impl Cloud {
    /// No puff reaches farther from the foot than this many radii.
    pub(super) const REACH: f32 = 1.5;

    /// Its puffs in metres from its foot, roughly the largest first.
    pub(super) fn puffs(self) -> impl Iterator<Item = Puff> {
        SHAPE_PUFFS[self.shape].iter().map(move |puff| {
            let across = self.turn.rotate(Vec2::new(puff.centre.x, puff.centre.z));
            Puff {
                centre: Vec3::new(across.x, puff.centre.y, across.y) * self.radius,
                radius: puff.radius * self.radius,
                ..*puff
            }
        })
    }
}

/// An endless layer of cumulus that keeps clear of a landscape's mountains.
#[derive(Clone, Copy)]
pub(super) struct CloudField<'a> {
    landscape: &'a Landscape,
    clouds: Clouds,
}

impl<'a> CloudField<'a> {
    pub(super) fn new(landscape: &'a Landscape, clouds: Clouds) -> Self {
        Self { landscape, clouds: clouds.usable() }
    }

    /// The clouds whose cells lie between two corners, at the layer's own height.
    pub(super) fn between(self, low: DVec2, high: DVec2) -> impl Iterator<Item = Cloud> {
        let [first, last] = [low, high].map(|corner| (corner / CELL).floor().as_ivec2());
        let rows = (first.y..=last.y).filter(move |_| self.clouds.cover > 0.0 && (high - low).max_element() < WIDEST);
        rows.flat_map(move |z| (first.x..=last.x).filter_map(move |x| self.cloud(IVec2::new(x, z))))
    }

    fn cloud(self, cell: IVec2) -> Option<Cloud> {
        let seed = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
        let mut rng =
            Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ u64::from(self.landscape.scenery().seed));
        // Clouds gather in drifts with clear sky between. One that is only just wanted is small, so they grow smoothly.
        let place = cell.as_vec2();
        let drift = (0.61 * place.x + 0.23 * place.y).sin() * (0.47 * place.y - 0.31 * place.x + 1.0).sin();
        let vigour = self.clouds.cover * (1.0 + 1.2 * drift) - rng.f32();
        if vigour <= 0.0 {
            return None;
        }
        let radius = (300.0 + 2200.0 * vigour.min(0.7) * (0.25 + 0.75 * rng.f32())) * (vigour * 30.0).min(1.0);
        let place = (cell.as_dvec2() + DVec2::new(rng.f64(), rng.f64())) * CELL;
        let foot = DVec3::new(place.x, f64::from(self.clouds.base) + 120.0 * rng.f64(), place.y);
        Some(Cloud { foot, radius, turn: Vec2::from_angle(rng.f32() * TAU), shape: rng.usize(..SHAPES as usize) })
    }

    /// Whether a cloud is too near the ground to exist.
    pub(super) fn is_grounded(self, cloud: &Cloud) -> bool {
        let reach = 0.7 * f64::from(cloud.radius);
        let mut around = [DVec2::ZERO, DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y]
            .into_iter()
            .map(|way| on_map(cloud.foot) + way * reach);
        around.any(|place| self.landscape.terrain().rough_height(place.x, place.y) > cloud.foot.y - 60.0)
    }

    /// Dims the places of a shade map that lie in a cloud's shadow.
    pub(super) fn cast_shadows(self, map: &ShadeMap, to_sun: Vec3, unclouded: &mut [f32]) {
        // A low sun's shadows fall so far off, and so thinly spread, that they are better left out.
        let darkness = 0.8 * ((to_sun.y - 0.1) / 0.15).min(1.0);
        if darkness <= 0.0 {
            return;
        }
        let (slant, last) = (on_map(to_sun.as_dvec3()) / f64::from(to_sun.y), map.size().as_ivec2() - 1);
        let margin = slant.abs() * f64::from(self.clouds.base.abs()) + CELL;
        let clouds = self.between(map.origin - margin, map.origin + last.as_dvec2() * map.spacing + margin);
        for cloud in clouds.filter(|cloud| !self.is_grounded(cloud)) {
            let fall = |height: f64| on_map(cloud.foot) - slant * (cloud.foot.y - height.max(0.0));
            let guess = fall(self.landscape.terrain().rough_height(cloud.foot.x, cloud.foot.z));
            let foot = fall(self.landscape.terrain().rough_height(guess.x, guess.y));
            for puff in cloud.puffs().take(TIERS[0].0 + TIERS[1].0) {
                let centre = (foot + on_map(puff.centre.as_dvec3()) - slant * f64::from(puff.centre.y) - map.origin)
                    / map.spacing;
                let (centre, radius) = (centre.as_vec2(), puff.radius / map.spacing.as_vec2());
                let (low, high) =
                    ((centre - radius).as_ivec2().max(IVec2::ZERO), (centre + radius).as_ivec2().min(last));
                for at in (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z))) {
                    let thickness = (1.0 - ((at.as_vec2() - centre) / radius).length_squared()).max(0.0);
                    let light = &mut unclouded[(at.y * (last.x + 1) + at.x) as usize];
                    *light -= (*light - 1.0 + darkness) * thickness * thickness;
                }
            }
        }
    }
}

//! Trees and rocks, placed by rule a plot at a time.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use alula_math::{Aabb, DVec2, DVec3, IVec2, Ray, Vec3};

use super::{
    Ground, Landscape,
    cover::{Cover, Spot},
    sheet::{Region, ramp, white_noise},
};

/// Sites along a plot's side. Each may hold one prop.
const SITES: i32 = 32;
/// Metres between sites.
const SITE: f64 = 8.0;
/// Collision queries remember this many plots.
const REMEMBERED: usize = 256;

/// What a [`Prop`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropKind {
    /// A spruce.
    Conifer,
    /// A tree with a round crown.
    Broadleaf,
    /// A boulder.
    Rock,
}

/// A tree or a rock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    /// What it is.
    pub kind: PropKind,
    /// Where it stands on the ground.
    pub foot: DVec3,
    /// In metres.
    pub height: f32,
    /// From 0 to 1, to tell it from its neighbours: its turn and its hue.
    pub variety: f32,
    /// The share of the sky's light that reaches it.
    pub sky: f32,
    /// How light its colour is, from 0 to 2.
    pub lightness: f32,
    /// The normal of the hillside that it stands on.
    pub hillside: Vec3,
}

impl Prop {
    /// No prop is taller than this many metres.
    pub const TALLEST: f64 = 30.0;

    /// The solid part, as a line and the metres around it. Twigs and tips are left out.
    pub fn capsule(&self) -> ([DVec3; 2], f64) {
        let (top, radius) = match self.kind {
            PropKind::Conifer => (0.72, 0.11),
            PropKind::Broadleaf => (0.64, 0.28),
            PropKind::Rock => (0.2, 0.65),
        };
        let height = f64::from(self.height);
        ([self.foot, self.foot + DVec3::Y * top * height], radius * height)
    }
}

/// The props of one square of the land.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    /// Holds them all. Empty if there are none.
    pub bounds: Aabb,
    /// The tallest first.
    pub props: Vec<Prop>,
}

impl Plot {
    /// Metres along a side. Plot (0, 0) lies south-east of the world's origin.
    pub const SIDE: f64 = SITE * SITES as f64;
}

#[derive(Default)]
pub(super) struct Plots(Mutex<HashMap<IVec2, Arc<Plot>>>);

impl Landscape {
    /// Places the trees and rocks of a plot.
    pub fn plot(&self, at: IVec2) -> Plot {
        let (terrain, seed) = (self.terrain(), self.scenery().seed);
        let (grid, corner) = (terrain.grid(), at.as_dvec2() * Plot::SIDE);
        let mut plot = Plot { bounds: Aabb::EMPTY, props: Vec::new() };
        let off_map = ((corner + 0.5 * Plot::SIDE).abs() - 0.5 * Plot::SIDE).cmpgt(0.5 * grid.size()).any();
        if off_map || matches!(self.scenery().ground, Ground::Plain(_)) {
            return plot;
        }

        let level = (SITE / grid.cell.min_element()).log2().round();
        let texel = |place: DVec2| (grid.to_sample(place) / level.exp2()).floor().as_ivec2();
        let region = Region { origin: texel(corner), size: texel(corner + Plot::SIDE) - texel(corner) + 1 };
        let cover = Cover::new(self, level as i32, region);
        for site in Region::square(at * SITES, SITES).texels() {
            let [x, z, luck, size] = (white_noise(site, seed ^ 0x7EE5) * 0.5 + 0.5).to_array();
            let [variety, species, shade, _] = (white_noise(site, seed ^ 0x5EED) * 0.5 + 0.5).to_array();
            let place = (site.as_dvec2() + DVec2::new(x.into(), z.into()) * 0.9 + 0.05) * SITE;
            let spot = cover.at(texel(place));
            let Some((kind, height)) = choose(&spot, luck, species, size) else { continue };
            if terrain.contains(place.x, place.y)
                && self.water_level(place.x, place.y).is_none()
                && !self.is_cleared(place)
            {
                let foot = DVec3::new(place.x, terrain.height(place.x, place.y), place.y);
                let hillside = Vec3::new(-spot.gradient.x, 1.0, -spot.gradient.y).normalize();
                plot.bounds = plot.bounds.union(Aabb::around(foot, DVec3::splat(height.into())));
                plot.props.push(Prop {
                    kind,
                    foot,
                    height,
                    variety,
                    sky: spot.sky,
                    lightness: spot.foliage() * (0.75 + 0.5 * shade),
                    hillside,
                });
            }
        }
        plot.props.sort_by(|a, b| b.height.total_cmp(&a.height));
        plot
    }

    /// The first tree or rock that a sphere touches as its centre moves from `from` to `to`, and how far it got.
    pub fn sweep_props(&self, from: DVec3, to: DVec3, radius: f64) -> Option<(f64, Prop)> {
        let (reach, ray) = (from.distance(to), Ray { origin: from, direction: (to - from).normalize_or(DVec3::NEG_Y) });
        let map = self.terrain().bounds().grown(radius + Prop::TALLEST);
        let (mut start, end) = ray.span_in_aabb(map).filter(|_| reach.is_finite() && radius.is_finite())?;
        // A long path is taken a plot's length at a time, so that it visits only the plots beside it.
        while start <= end.min(reach) {
            let stop = (start + Plot::SIDE).min(reach);
            let path = Aabb::new(ray.at(start), ray.at(stop)).grown(radius);
            let near = path.grown(Prop::TALLEST / 3.0);
            let [first, last] = [near.min.max(map.min), near.max.min(map.max)]
                .map(|it| (DVec2::new(it.x, it.z) / Plot::SIDE).floor().as_ivec2());
            let touches = Region { origin: first, size: last - first + 1 }.texels().filter_map(|at| {
                let plot = Some(self.remembered_plot(at)).filter(|plot| plot.bounds.intersects(path))?;
                let beside = plot.props.iter().filter(|prop| near.contains(prop.foot.with_y(path.min.y)));
                let touches = beside.filter_map(|prop| {
                    let (line, girth) = prop.capsule();
                    Some((ray.hit_capsule(line, girth + radius).filter(|&distance| distance <= stop)?, *prop))
                });
                touches.min_by(|a, b| a.0.total_cmp(&b.0))
            });
            if let Some(touch) = touches.min_by(|a, b| a.0.total_cmp(&b.0)) {
                return Some(touch);
            }
            start += Plot::SIDE;
        }
        None
    }

    fn remembered_plot(&self, at: IVec2) -> Arc<Plot> {
        let mut plots = self.0.plots.0.lock().unwrap_or_else(PoisonError::into_inner);
        if plots.len() > REMEMBERED {
            plots.clear();
        }
        plots.entry(at).or_insert_with(|| Arc::new(self.plot(at))).clone()
    }

    fn is_cleared(&self, place: DVec2) -> bool {
        self.scenery().clearings.iter().any(|clearing| clearing.distance(place) <= 0.0)
    }
}

/// What stands at a site, and how tall it is. The other arguments are random, from 0 to 1.
fn choose(spot: &Spot, luck: f32, species: f32, size: f32) -> Option<(PropKind, f32)> {
    let open = (1.0 - spot.cleared) * (1.0 - spot.snow) * (1.0 - spot.farmed) * (1.0 - spot.beach);
    if luck < (0.86 + 0.12 * spot.grain.min(1.0)) * spot.forest + spot.stragglers * open {
        // Trees are stunted at the edge of a wood and towards the tree line.
        let vigour = (0.7 + 0.3 * spot.forest)
            * (1.0 - 0.45 * ramp(0.0, 0.5, spot.alpine))
            * (0.5 + 0.5 * size)
            * (0.85 + 0.15 * (spot.grain + 0.5).clamp(-1.0, 1.0));
        Some(if species < spot.broadleaf {
            (PropKind::Broadleaf, 24.0 * vigour)
        } else {
            (PropKind::Conifer, 30.0 * vigour)
        })
    } else {
        let stony = (0.05 * spot.scree + 0.03 * spot.alpine + 0.03 * spot.rock + 0.004)
            * ramp(1.1, 0.7, spot.gradient.length());
        (1.0 - luck < stony * open - 0.002).then_some((PropKind::Rock, 0.7 + 3.0 * size.powi(3)))
    }
}

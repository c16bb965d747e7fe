//! The rules for what grows and lies where. Both the ground's colours and the trees follow them.

use alula_assets::{Color, Image};
use alula_math::{DVec2, IVec2, Vec2, Vec4};

use super::{
    Clearing, Ground, Lake, Landscape,
    relief::Relief,
    sheet::{Region, ramp, saturate},
};

/// All that is known of one texel of the land. Shares run from 0 to 1.
pub(crate) struct Spot {
    /// The world's X and Z.
    pub place: DVec2,
    pub height: f32,
    /// Metres above the water that is or would be here.
    pub above_water: f32,
    pub gradient: Vec2,
    pub hollow: f32,
    pub wet: f32,
    pub sky: f32,
    pub patches: f32,
    pub grain: f32,
    pub mottle: f32,
    pub crowns: f32,
    /// How far above the tree line it is, as a share.
    pub alpine: f32,
    /// The share of the trees that have broad leaves.
    pub broadleaf: f32,
    pub rock: f32,
    pub scree: f32,
    pub snow: f32,
    pub beach: f32,
    pub forest: f32,
    /// The chance of a lone tree outside the forest.
    pub stragglers: f32,
    pub farmed: f32,
    pub cleared: f32,
    /// What a clearing or a picture paints over all else, in linear light, premultiplied.
    pub paint: Vec4,
}

impl Spot {
    /// How light the trees here are, around 1. Whole stands differ, as their age and kind do.
    #[inline]
    pub(crate) fn foliage(&self) -> f32 {
        (1.0 + 0.22 * self.mottle - 0.12 * self.grain).clamp(0.55, 1.55)
    }
}

/// Applies the rules over a rectangle of texels.
pub(crate) struct Cover<'a> {
    landscape: &'a Landscape,
    relief: Relief,
    /// The world's X and Z at the middle of texel 0.
    origin: DVec2,
    /// A wide texel hides the slopes within it, and holds both wood and open ground. These make up for that.
    steepening: f32,
    sharpness: f32,
    lakes: Vec<&'a Lake>,
    clearings: Vec<&'a Clearing>,
}

/// Metres by which the edge of a meadow clearing wanders outwards.
const RAGGED_EDGE: f32 = 45.0;

impl<'a> Cover<'a> {
    pub(crate) fn new(landscape: &'a Landscape, level: i32, region: Region) -> Self {
        let relief = Relief::new(landscape, level, region);
        let spacing = relief.spacing.as_dvec2();
        let origin = landscape.terrain().grid().to_world(DVec2::ZERO) + 0.5 * spacing;
        let [low, high] = [region.origin - 1, region.origin + region.size].map(|at| origin + at.as_dvec2() * spacing);
        let near = |[a, b]: [DVec2; 2], reach: f64| {
            (a.min(b) - reach).cmple(high).all() && (a.max(b) + reach).cmpge(low).all()
        };
        let lakes = landscape.lakes().iter().filter(|lake| near(lake.bounds(), 0.0)).collect();
        let clearings = landscape.scenery().clearings.iter();
        let clearings = clearings.filter(|it| near(it.ends, it.radius + 2.0 * f64::from(RAGGED_EDGE))).collect();
        let coarseness = (relief.spacing.min_element() / 60.0).max(1.0);
        let (steepening, sharpness) = (coarseness.powf(0.3), coarseness.powf(-1.3));
        Self { landscape, relief, origin, steepening, sharpness, lakes, clearings }
    }

    /// Metres across a texel.
    pub(crate) fn spacing(&self) -> Vec2 {
        self.relief.spacing
    }

    /// Whether no light comes back from the ground there.
    #[inline]
    pub(crate) fn is_deep_sea(&self, at: IVec2) -> bool {
        self.landscape.scenery().sea && self.relief.heights[at] < -40.0
    }

    #[inline]
    pub(crate) fn at(&self, at: IVec2) -> Spot {
        let (relief, scenery, snow_line) = (&self.relief, self.landscape.scenery(), self.landscape.snow_line());
        let place = self.origin + at.as_dvec2() * relief.spacing.as_dvec2();
        let (height, gradient) = (relief.heights[at], relief.heights.gradient(at, relief.spacing));
        let [patches, grain, mottle, crowns] = relief.noise[at].to_array();
        let ([hollow, wet, sky, basin], broad_slope) = (relief.lie[at].to_array(), relief.broad_slope[at]);
        let hollow = hollow.clamp(-0.4, 0.4);
        let water = match self.lakes.iter().find(|lake| lake.covers(place)) {
            Some(lake) => lake.height() as f32,
            None if scenery.sea => 0.0,
            None => -1e7,
        };
        let (slope, broad_slope) = (gradient.length() * self.steepening, broad_slope * self.steepening);
        let above_water = height - water;

        // Each rule sums its causes and ramps across a threshold. Coldness is 1 at the snow line.
        let north_facing = gradient.y / slope.max(0.2) * broad_slope.min(0.8);
        let cold = (height + 110.0 * north_facing + 70.0 * patches + 14.0 * grain) / snow_line;
        let alpine = ramp(0.68, 0.92, cold);
        let surf = ramp(14.0, 2.0, above_water + 4.0 * grain);
        let steep =
            0.5 * (slope + broad_slope) + 0.08 * grain + 0.08 * patches - 0.6 * hollow + 0.3 * alpine + 0.4 * surf;
        let rock = ramp(0.98, 1.14, steep);
        let shattered = 1.15 * ramp(0.55, 1.1, cold) + broad_slope.min(0.8);
        let scree = ramp(1.05, 1.35, shattered + 0.08 * mottle + 0.06 * grain + 0.7 * basin + 0.2 * wet);
        let sliding = 0.25 * slope + 0.4 * broad_slope - 1.8 * basin.clamp(-0.2, 0.2) - 0.7 * hollow + 0.06 * grain
            - 0.6 * (cold - 1.0).clamp(-0.1, 0.3);
        let snow =
            ramp(0.99, 1.01, cold + (0.6 * basin).min(0.12) + 0.08 * hollow + 0.04 * wet) * ramp(0.86, 0.76, sliding);
        let lakeside = 0.02 * water.clamp(0.0, 90.0);
        let beach = ramp(3.2, 1.8, above_water + 0.8 * grain + 1.1 * patches + 6.0 * slope + lakeside);

        let sheltered = 1.1 * saturate(2.5 * broad_slope) + 0.4 * north_facing + 1.2 * basin.min(0.25) + 0.35 * wet;
        let exposed = 3.2 * ramp(0.55, 0.86, cold) + 2.5 * ramp(16.0, 2.0, above_water);
        let wooded = 3.6 * scenery.forest - 2.35 + 0.9 * patches + 0.22 * grain + sheltered - exposed;
        let soil = ramp(1.12, 0.94, steep) * (1.0 - scree) * (1.0 - beach) * (1.0 - snow);
        let forest = ramp(-0.12, 0.16, wooded * self.sharpness) * soil * saturate(20.0 * scenery.forest);
        let stragglers = 0.05 * ramp(-0.9, 0.0, wooded) * soil * scenery.forest;
        let broadleaf = ramp(0.5, 0.05, cold + 0.17 * mottle + 0.1 * grain).max(0.03 * (1.0 - ramp(0.5, 0.7, cold)));

        let arable = ramp(0.16, 0.07, broad_slope) * ramp(0.5, 0.38, cold) * ramp(4.0, 9.0, above_water);
        let tilled =
            ramp(-0.15, 0.15, 2.4 * scenery.farmland - 1.2 - 0.6 * patches) * saturate(20.0 * scenery.farmland);
        let farmed = arable * tilled;

        #[rustfmt::skip]
        let mut spot = Spot {
            place, height, above_water, gradient, hollow, wet, sky, patches, grain, mottle, crowns, alpine, broadleaf,
            rock, scree, snow, beach, forest, stragglers, farmed, cleared: 0.0, paint: Vec4::ZERO,
        };
        match &scenery.ground {
            Ground::Natural | Ground::Plain(_) => {}
            Ground::Colors(image) => {
                spot.paint = self.sample(image, place, |pixel| premultiplied(Color::from_srgb8(pixel)))
            }
            Ground::Splat(image) => {
                let shares = self.sample(image, place, |pixel| Vec4::from_array(pixel.map(f32::from)) / 255.0);
                [spot.rock, spot.forest, spot.snow, _] = shares.to_array();
                (spot.scree, spot.farmed, spot.forest) = (0.0, 0.0, spot.forest * (1.0 - beach));
            }
        }
        self.clearings.iter().for_each(|clearing| self.clear(&mut spot, clearing));
        spot
    }

    fn clear(&self, spot: &mut Spot, clearing: &Clearing) {
        let (outside, blur) = (clearing.distance(spot.place) as f32, self.relief.spacing.max_element());
        let ragged = if let Some(color) = clearing.color {
            // A line thinner than a texel fades instead of breaking up.
            let inside = saturate(0.5 - outside / blur) * saturate(2.0 * clearing.radius as f32 / blur);
            let paint = premultiplied(color) * inside;
            spot.paint = paint + spot.paint * (1.0 - paint.w);
            0.0
        } else {
            RAGGED_EDGE * saturate(0.4 + 0.4 * spot.grain)
        };
        let wild = saturate((outside - ragged) / 8.0);
        (spot.forest, spot.farmed, spot.cleared) =
            (spot.forest * wild, spot.farmed * wild, spot.cleared.max(1.0 - wild));
    }

    /// Interpolates a picture that is stretched over the map.
    fn sample(&self, image: &Image, place: DVec2, decode: impl Fn([u8; 4]) -> Vec4) -> Vec4 {
        let last = Vec2::new(image.width as f32, image.height as f32) - 1.0;
        let pixel = ((place / self.landscape.terrain().grid().size() + 0.5).as_vec2() * (last + 1.0) - 0.5)
            .clamp(Vec2::ZERO, last);
        let (low, high, share) = (pixel.as_uvec2(), pixel.ceil().as_uvec2(), pixel.fract());
        let row = |y| decode(image.pixel(low.x, y)).lerp(decode(image.pixel(high.x, y)), share.x);
        row(low.y).lerp(row(high.y), share.y)
    }
}

fn premultiplied(color: Color) -> Vec4 {
    Vec4::new(color.r, color.g, color.b, 1.0) * color.a
}

//! Paints the ground's colours and normals into tiles, so that drawing a pixel of it takes two texture reads.

use alula_assets::Color;
use alula_math::{IVec2, UVec2, Vec2, Vec3A, Vec4};

use super::{
    Ground, Landscape, Palette,
    cover::{Cover, Spot},
    sheet::{Region, ramp, saturate, white_noise},
};
use crate::{PATCH_QUADS, Patch};

/// Names a square of [`TileKey::TEXELS`] texels a side, each of which spans `2^level` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileKey {
    /// Below 0, texels are smaller than cells.
    pub level: i32,
    /// Its column and row among that level's tiles.
    pub at: UVec2,
}

impl TileKey {
    /// Texels along a side, without the apron.
    pub const TEXELS: u32 = 256;
    /// Texels of its neighbours on each side, for filtering: one in the smallest mipmap.
    pub const APRON: u32 = 1 << (Self::MIPMAPS - 1);
    /// Texels along a side, with the apron.
    pub const SIDE: u32 = Self::TEXELS + 2 * Self::APRON;
    /// How many mipmaps a tile has.
    pub const MIPMAPS: u32 = 4;

    /// The tile under a patch, of that level or else the finest that holds the whole patch.
    pub fn under(patch: &Patch, level: i32) -> Self {
        let level = level.max(patch.level as i32 - (Self::TEXELS / PATCH_QUADS).ilog2() as i32);
        Self { level, at: patch.origin / Self { level, at: UVec2::ZERO }.cells() }
    }

    /// The tile of the next coarser level that holds it.
    pub fn parent(self) -> Self {
        Self { level: self.level + 1, at: self.at / 2 }
    }

    /// Cells along a side.
    pub fn cells(self) -> u32 {
        1 << (Self::TEXELS.ilog2() as i32 + self.level)
    }
}

/// One mipmap of a tile, row by row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Texels {
    /// The square roots of the linear colour, and the share of the sky's light that arrives. Empty on plain ground.
    pub colors: Vec<[u8; 4]>,
    /// The normal's X and Z, mapped from -1..1; how stony the ground is; and how smooth, as snow and water are.
    pub normals: Vec<[u8; 4]>,
}

impl Landscape {
    /// The level of the one tile that covers the map.
    pub fn coarsest_tile_level(&self) -> i32 {
        self.terrain().layout().top as i32 - (TileKey::TEXELS / PATCH_QUADS).ilog2() as i32
    }

    /// The finest level of tiles that has more to show than the one above it, with texels no smaller than `metres`.
    pub fn finest_tile_level(&self, metres: f64) -> i32 {
        let level = (metres / self.terrain().grid().cell.min_element()).log2().ceil() as i32;
        let plain = matches!(self.scenery().ground, Ground::Plain(_));
        level.max(if plain { 0 } else { -5 }).min(self.coarsest_tile_level())
    }

    /// Paints a tile's mipmaps. Each is exactly what the tiles of its level show, so a change of tile can't be seen.
    pub fn paint(&self, key: TileKey) -> [Texels; TileKey::MIPMAPS as usize] {
        let origin = (key.at * TileKey::TEXELS).as_ivec2() - TileKey::APRON as i32;
        std::array::from_fn(|mipmap| {
            let (level, region) =
                (key.level + mipmap as i32, Region::square(origin >> mipmap as i32, TileKey::SIDE as i32 >> mipmap));
            match self.scenery().ground {
                Ground::Plain(_) => self.paint_plain(level, region),
                _ => self.paint_natural(level, region),
            }
        })
    }

    fn paint_plain(&self, level: i32, region: Region) -> Texels {
        let (heights, spacing) =
            (self.terrain().texel_heights(level.max(-1), region.grown(1)), self.terrain().spacing(level));
        let normals = region.texels().map(|at| encode_normal(heights.gradient(at, spacing), 0.0, 1.0)).collect();
        Texels { colors: Vec::new(), normals }
    }

    fn paint_natural(&self, level: i32, region: Region) -> Texels {
        let cover = Cover::new(self, level, region);
        let brush =
            Brush { palette: &self.scenery().palette, texel: cover.spacing().max_element(), seed: self.scenery().seed };
        let deep = (encode(rgb(brush.palette.water).sqrt().extend(1.0)), encode_normal(Vec2::ZERO, 0.0, 1.0));
        let (colors, normals) =
            region.texels().map(|at| if cover.is_deep_sea(at) { deep } else { brush.paint(&cover.at(at)) }).unzip();
        Texels { colors, normals }
    }
}

struct Brush<'a> {
    palette: &'a Palette,
    /// Metres across a texel.
    texel: f32,
    seed: u32,
}

impl Brush<'_> {
    #[inline]
    fn paint(&self, spot: &Spot) -> ([u8; 4], [u8; 4]) {
        let palette = self.palette;
        let mut color = self.grass(spot);
        if spot.farmed > 0.0 {
            color = color.lerp(self.field(spot), spot.farmed);
        }
        color = color.lerp(rgb(palette.scree) * (1.0 + 0.13 * spot.mottle + 0.08 * spot.crowns), spot.scree);
        color = color.lerp(
            rgb(palette.sand) * (1.0 + 0.05 * spot.mottle) * (0.6 + 0.4 * ramp(0.1, 0.7, spot.above_water)),
            spot.beach,
        );
        if spot.rock > 0.0 {
            color = color.lerp(self.cliff(spot), spot.rock);
        }
        let canopy = rgb(palette.forest).lerp(rgb(palette.broadleaf), spot.broadleaf);
        color =
            color.lerp(canopy * (0.72 * spot.foliage() + 0.42 * spot.crowns + 0.1 * spot.grain).max(0.15), spot.forest);
        color = color.lerp(rgb(palette.snow) * (1.0 + 0.03 * spot.mottle), spot.snow);
        color = color * (1.0 - spot.paint.w) + Vec3A::from_vec4(spot.paint);

        let (mut gradient, mut smooth) = (spot.gradient, spot.snow);
        let mut sky = saturate(spot.sky * (1.0 - 1.3 * spot.hollow.max(-0.05)) * (1.0 - 0.25 * spot.forest));
        // Snow passes light on from slope to slope.
        sky += (1.0 - sky) * 0.85 * spot.snow;
        if spot.above_water < 0.0 {
            // Water takes red first, so a sandy bed turns turquoise before it fades.
            let clear = (Vec3A::new(0.6, 0.24, 0.2) * spot.above_water).exp();
            color = rgb(palette.water) + (color - rgb(palette.water)) * clear;
            (gradient, smooth, sky) = (gradient * clear.x, 1.0 - clear.x, 1.0 + (sky - 1.0) * clear.z);
        }
        let stony = spot.rock.max(0.7 * spot.scree) * (1.0 - spot.forest);
        (encode(color.max(Vec3A::ZERO).sqrt().extend(sky)), encode_normal(gradient, stony, smooth))
    }

    fn grass(&self, spot: &Spot) -> Vec3A {
        let dry = 0.33 + 0.22 * spot.mottle + 0.10 * spot.grain
            - 0.1 * spot.patches
            - 0.35 * spot.wet
            - 1.4 * spot.hollow
            - 0.2 * spot.gradient.y
            + 0.45 * spot.alpine;
        let grass = rgb(self.palette.meadow).lerp(rgb(self.palette.dry_grass), saturate(dry));
        let worn = ramp(0.75, 1.15, spot.gradient.length() + 0.16 * spot.grain + 0.1 * spot.crowns - 0.8 * spot.hollow);
        grass.lerp(rgb(self.palette.soil), 0.7 * worn) * (1.0 + 0.07 * spot.crowns + 0.06 * spot.grain)
    }

    /// Layers of rock that dip and waver.
    fn cliff(&self, spot: &Spot) -> Vec3A {
        let depth = spot.height + 0.07 * spot.place.x as f32 + 14.0 * spot.patches + 1.5 * spot.grain;
        let layers = |thickness: f32| {
            let (layer, visible) = (depth / thickness + 1e4, ramp(1.2, 0.4, self.texel / thickness));
            let shade = |layer: i32| white_noise(IVec2::new(layer, thickness as i32), self.seed).x;
            let (below, above) = (shade(layer as i32), shade(layer as i32 + 1));
            visible * (below + (above - below) * ramp(0.25, 0.75, layer - layer as i32 as f32))
        };
        let light =
            0.48 + 0.26 * layers(37.0) + 0.2 * layers(7.0) + 0.17 * spot.mottle + 0.1 * spot.grain - 0.8 * spot.hollow;
        rgb(self.palette.rock[0]).lerp(rgb(self.palette.rock[1]), saturate(light))
    }

    /// A patchwork of crops between hedges: rows of fields, each row with its own width of field.
    fn field(&self, spot: &Spot) -> Vec3A {
        const ROW: f32 = 210.0;
        let place = spot.place.as_vec2();
        let bend = 90.0 * Vec2::new((place.y * 0.0013).sin(), (place.x * 0.0011).sin());
        let place = Vec2::from_angle(0.5).rotate(place + bend);
        let row = (place.y / ROW).floor();
        let width = 170.0 + 80.0 * white_noise(IVec2::new(0, row as i32), self.seed).x;
        let column = (place.x / width).floor();
        let [crop, shade, hedged, _] = white_noise(IVec2::new(column as i32, row as i32), !self.seed).to_array();

        let palette = self.palette;
        let color = match crop {
            ..-0.82 => rgb(palette.soil).lerp(rgb(palette.dry_grass), 0.3),
            ..-0.5 => rgb(palette.dry_grass).lerp(rgb(palette.sand), 0.15),
            _ => rgb(palette.meadow).lerp(rgb(palette.dry_grass), 0.45 - 0.45 * crop),
        } * (1.0 + 0.2 * shade + 0.06 * spot.mottle);
        let within = place - Vec2::new(column * width, row * ROW);
        let to_edge = within.min(Vec2::new(width, ROW) - within).min_element();
        let hedge = saturate((2.5 - to_edge) / self.texel + 0.5)
            * saturate(5.0 / self.texel)
            * saturate(0.8 + hedged + spot.crowns);
        let average = rgb(palette.meadow).lerp(rgb(palette.dry_grass), 0.5);
        color.lerp(rgb(palette.broadleaf) * 0.7, hedge).lerp(average, ramp(60.0, 200.0, self.texel))
    }
}

#[inline]
fn rgb(color: Color) -> Vec3A {
    Vec3A::new(color.r, color.g, color.b)
}

#[inline]
fn encode(shares: Vec4) -> [u8; 4] {
    (shares * 255.0 + 0.5).to_array().map(|value| value as u8)
}

#[inline]
fn encode_normal(gradient: Vec2, stony: f32, smooth: f32) -> [u8; 4] {
    let normal = gradient * (-0.5 / (1.0 + gradient.length_squared()).sqrt()) + 0.5;
    encode(Vec4::new(normal.x, normal.y, stony, smooth))
}

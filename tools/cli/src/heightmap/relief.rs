//! A heightmap as a shaded and tinted picture.

use alula_assets::{Heightmap, Image, heightmap::Sizing};
use alula_math::{Vec3, vec3};
use anyhow::Result;

/// Larger maps are shrunk to this many pixels a side.
const LARGEST: u32 = 4096;
/// From the north-west, as on printed maps: light from below makes ridges look like valleys.
const SUN: Vec3 = vec3(-0.5, 0.707, -0.5);
const TINTS: [Vec3; 5] = [
    vec3(0.42, 0.58, 0.36),
    vec3(0.66, 0.70, 0.44),
    vec3(0.76, 0.66, 0.48),
    vec3(0.72, 0.68, 0.66),
    vec3(1.0, 1.0, 1.0),
];
const WATER: Vec3 = vec3(0.38, 0.58, 0.76);
const VOID: Vec3 = vec3(1.0, 0.0, 1.0);

/// One pixel for each sample, north at the top.
pub(super) fn draw(map: &Heightmap) -> Result<Image> {
    let shrink = map.width.max(map.height).div_ceil(LARGEST);
    let map =
        if shrink > 1 { map.resample((map.width / shrink).max(2), (map.height / shrink).max(2))? } else { map.clone() };
    let field = map.clone().into_field(Sizing::default());
    let metres = |column: u32, row: u32| field.metres[(row * field.width + column) as usize];
    let land = || field.metres.iter().map(|metres| metres.max(0.0));
    let (low, high) = (land().fold(f32::MAX, f32::min), land().fold(0.0, f32::max));
    let cell = field.cell.as_vec2();

    Ok(Image::from_fn(map.width, map.height, |column, row| {
        let (west, east) = (column.saturating_sub(1), (column + 1).min(field.width - 1));
        let (north, south) = (row.saturating_sub(1), (row + 1).min(field.height - 1));
        let to_east = (metres(east, row) - metres(west, row)) / ((east - west) as f32 * cell.x);
        let to_south = (metres(column, south) - metres(column, north)) / ((south - north) as f32 * cell.y);
        let light = 0.25 + 0.9 * vec3(-to_east, 1.0, -to_south).normalize().dot(SUN).max(0.0);

        let height = metres(column, row);
        let band = ((height - low) / (high - low).max(1e-3)).clamp(0.0, 0.999) * (TINTS.len() - 1) as f32;
        let ground =
            if height < 0.0 { WATER } else { TINTS[band as usize].lerp(TINTS[band as usize + 1], band.fract()) };
        let colour = if map.get(column, row).is_some() { ground } else { ground.lerp(VOID, 0.45) };
        (colour * light * 255.0).extend(255.0).to_array().map(|channel| channel as u8)
    }))
}

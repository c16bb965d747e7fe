//! Ridgeline's island: `maps/island.png`, its heights, and `maps/island.toml`, its places.

mod course;
mod layout;
mod sites;

use std::{fs, path::Path};

use alula_assets::{HeightField, Heightmap, file, heightmap::WriteOptions};
use anyhow::Result;

use self::{layout::Layout, sites::Sites};

const SEED: u64 = 7;
const SIDE: usize = 3073;
const CELL: f32 = 10.0;
/// Metres between the stored levels. Finer ones would only make the file larger.
const STEP: f32 = 0.125;

pub(crate) fn make(assets: &Path) -> Result<()> {
    let layout = Layout::new(SEED);
    let mut land = alula_landforms::generate(&layout, SIDE, CELL, SEED, |done| eprintln!("{:4.0} %", done * 100.0));
    let sites = Sites::build(&mut land, &layout)?;

    let maps = assets.join("maps");
    fs::create_dir_all(&maps)?;
    file::write(&maps.join("island.toml"), sites.to_toml(&land, &layout).as_bytes())?;
    let options = WriteOptions { step: Some(STEP), ..WriteOptions::default() };
    Heightmap::from(HeightField::from(land)).save(maps.join("island.png"), &options)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use alula_landforms::Grid;
    use alula_math::{Vec2, Vec3, Vec3Swizzles};

    use super::*;

    #[test]
    fn the_stored_places_lie_on_the_stored_map() {
        let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/maps");
        let map = Heightmap::load(maps.join("island.png")).unwrap();
        assert_eq!((map.width as usize, map.cell.unwrap().x as f32), (SIDE, CELL));
        let land = Grid { side: SIDE, cell: CELL, heights: map.samples };
        let places: toml::Table = toml::from_str(&fs::read_to_string(maps.join("island.toml")).unwrap()).unwrap();
        let points = |place: &str, key: &str| -> Vec<Vec3> { places[place][key].clone().try_into().unwrap() };

        for place in ["runway", "apron", "strip"] {
            let (ends, radius) = (points(place, "ends"), places[place]["level_radius"].as_float().unwrap() as f32);
            for step in 0..=200 {
                let along = ends[0].lerp(ends[1], step as f32 / 200.0);
                let beside = along.xz() + Vec2::from_angle(step as f32) * radius;
                assert_eq!(land.height(beside), ends[0].y, "{place}");
            }
        }
        // An aircraft can follow each line at 20 m.
        for place in ["valley", "canyon", "glen"] {
            for pair in points(place, "line").windows(2) {
                let between = (0..20).map(|step| pair[0].lerp(pair[1], step as f32 / 20.0));
                between.for_each(|at| assert!(land.height(at.xz()) < at.y + 20.0, "{place} at {at}"));
            }
        }
        let bridge = points("bridge", "ends");
        assert!(bridge.iter().all(|end| land.height(end.xz()) == end.y));
        // The game's tests check the room round the gate that stands here.
        assert!(land.height(bridge[0].midpoint(bridge[1]).xz()) < bridge[0].y - 50.0);
    }
}

use std::fs;

use alula_math::{DVec2, DVec3, Ray, UVec2};
use alula_terrain::{Grid, Landscape, Scenery, Terrain, TerrainMesh, TileKey, Viewer};
use fastrand::Rng;

use crate::{above, hills};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn vertices(terrain: &Terrain) -> Vec<u8> {
    let mut mesh = TerrainMesh::default();
    mesh.update(
        terrain,
        &Viewer { eye: DVec3::ZERO, frustum: None, sharpness: 200.0, floor: f64::MIN, occlusion: false },
    );
    bytemuck::cast_slice(mesh.vertices().as_flattened()).to_vec()
}

#[test]
fn a_baked_terrain_is_the_one_made_in_memory() {
    let (mut rng, folder) = (Rng::with_seed(10), tempfile::tempdir().unwrap());
    let path = folder.path().join("hills.terrain");
    for _ in 0..5 {
        let field = hills(&mut rng, 300);
        let mut rows = field.metres.chunks(field.width as usize);
        Terrain::bake(&path, Grid::of(&field).unwrap(), &[], |_, row| row.copy_from_slice(rows.next().unwrap()))
            .unwrap();
        let (baked, direct) = (Terrain::open(&path).unwrap(), Terrain::new(&field).unwrap());
        assert_eq!((baked.grid(), vertices(&baked)), (direct.grid(), vertices(&direct)));
        let place = above(&mut rng, &direct, 0.0);
        assert_eq!(baked.height(place.x, place.z), place.y);
    }
}

fn fixture_height(column: u32, row: u32) -> f32 {
    ((column * column + 7 * row) % 199) as f32 - 5.0
}

const FIXTURE_LAKE: DVec3 = DVec3::new(-745.0, 30.0, -690.0);

/// Users keep baked files, so each fixture must open for ever. None may be made again.
#[test]
fn a_file_of_every_format_opens_whole() {
    for (format, lakes) in [(1, &[][..]), (2, &[FIXTURE_LAKE])] {
        let terrain = Terrain::open(format!("{FIXTURES}/format-{format}.terrain")).unwrap();
        for (column, row) in (0..150).flat_map(|column| (0..70).map(move |row| (column, row))) {
            let place = terrain.grid().to_world(UVec2::new(column, row).as_dvec2());
            assert_eq!(terrain.height(place.x, place.y) as f32, fixture_height(column, row));
        }
        assert_eq!(terrain.lakes(), lakes);
        assert_eq!(Landscape::new(terrain, Scenery { sea: false, ..Scenery::default() }).lakes().len(), lakes.len());
    }
}

/// If this fails, the format has changed and needs a new version and a new fixture.
#[test]
fn baking_writes_the_latest_format() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("format.terrain");
    let grid = Grid::new(UVec2::new(150, 70), DVec2::new(10.0, 20.0), -5.0, 200.0).unwrap();
    let fill = |row, metres: &mut [f32]| (0..).zip(metres).for_each(|(column, it)| *it = fixture_height(column, row));
    Terrain::bake(&path, grid, &[FIXTURE_LAKE], fill).unwrap();
    assert!(fs::read(&path).unwrap() == fs::read(format!("{FIXTURES}/format-2.terrain")).unwrap());
}

#[test]
fn a_file_that_is_cut_short_or_altered_anywhere_is_refused() {
    let (mut rng, folder) = (Rng::with_seed(12), tempfile::tempdir().unwrap());
    let (path, whole) =
        (folder.path().join("broken.terrain"), fs::read(format!("{FIXTURES}/format-2.terrain")).unwrap());
    let places = (0..64).chain(whole.len() - 64..whole.len()).chain((0..200).map(|_| rng.usize(..whole.len())));
    for place in places {
        let mut altered = whole.clone();
        altered[place] ^= 1 << (place % 8);
        for bytes in [&altered, &whole[..place]] {
            fs::write(&path, bytes).unwrap();
            let message = Terrain::open(&path).expect_err(&format!("byte {place}")).to_string();
            assert!(["damaged", "not baked", "in format"].iter().any(|cause| message.contains(cause)), "{message}");
        }
    }
}

/// Format 1 has no checksum.
#[test]
fn a_damaged_file_is_refused_by_name_or_else_harmless() {
    let (mut rng, folder) = (Rng::with_seed(11), tempfile::tempdir().unwrap());
    let path = folder.path().join("broken.terrain");
    let whole = fs::read(format!("{FIXTURES}/format-1.terrain")).unwrap();
    let open = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        Terrain::open(&path)
    };
    let newer = [&whole[..12], &[3], &whole[13..]].concat();
    for (bytes, cause) in [(&[][..], "not baked"), (&whole[..whole.len() - 2], "bytes long"), (&newer, "format 3")] {
        let message = open(bytes).unwrap_err().to_string();
        assert!(message.contains("broken.terrain") && message.contains(cause), "{message}");
    }
    let mut opened = 0;
    for round in 0..40 {
        let mut bytes = whole.clone();
        let place = if round % 2 == 0 { rng.usize(16..56) } else { whole.len() - rng.usize(1..80) };
        bytes[place] = rng.u8(..);
        if let Ok(terrain) = open(&bytes) {
            vertices(&terrain);
            terrain.cast_ray(Ray::new([0.0, 99.0, 0.0], [1.0, -1.0, 0.0]), 1e3);
            Landscape::from(terrain).paint(TileKey { level: 0, at: UVec2::ZERO });
            opened += 1;
        }
    }
    assert!(opened >= 20);
}

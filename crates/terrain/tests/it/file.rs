use std::fs;

use alula_math::{DVec2, DVec3, Ray, UVec2};
use alula_terrain::{Grid, Landscape, Terrain, TerrainMesh, TileKey, Viewer};
use fastrand::Rng;

use crate::{above, hills};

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
        Terrain::bake(&path, Grid::of(&field).unwrap(), |_, row| row.copy_from_slice(rows.next().unwrap())).unwrap();
        let (baked, direct) = (Terrain::open(&path).unwrap(), Terrain::new(&field).unwrap());
        assert_eq!((baked.grid(), vertices(&baked)), (direct.grid(), vertices(&direct)));
        let place = above(&mut rng, &direct, 0.0);
        assert_eq!(baked.height(place.x, place.z), place.y);
    }
}

/// Users keep baked files. If this fails, the format has changed and needs a new version and a migration.
#[test]
fn format_1_is_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("format.terrain");
    let grid = Grid::new(UVec2::new(150, 70), DVec2::new(10.0, 20.0), -5.0, 200.0).unwrap();
    let height = |column: u32, row: u32| ((column * column + 7 * row) % 199) as f32 - 5.0;
    Terrain::bake(&path, grid, |row, metres| (0..).zip(metres).for_each(|(column, it)| *it = height(column, row)))
        .unwrap();
    let bytes = fs::read(&path).unwrap();
    let checksum = bytes.iter().fold(0_u32, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!((&bytes[..16], bytes.len(), checksum), (&b"AlulaTerrain\x01\0\0\0"[..], 101_900, 2_236_252_350));
}

#[test]
fn a_damaged_file_is_refused_by_name_or_else_harmless() {
    let (mut rng, folder) = (Rng::with_seed(11), tempfile::tempdir().unwrap());
    let path = folder.path().join("broken.terrain");
    Terrain::bake(&path, Grid::new(UVec2::splat(40), DVec2::splat(30.0), 0.0, 50.0).unwrap(), |row, it| {
        it.fill(row as f32)
    })
    .unwrap();
    let whole = fs::read(&path).unwrap();
    let open = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        Terrain::open(&path)
    };
    let newer = [&whole[..12], &[2], &whole[13..]].concat();
    for (bytes, cause) in [(&[][..], "not baked"), (&whole[..whole.len() - 2], "bytes long"), (&newer, "format 2")] {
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

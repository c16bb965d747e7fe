//! `terrain bake`.

use alula_terrain::Terrain;

use crate::desk::Desk;

const SLOPE: &str = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1000\n300 400 500\n600 700 800\n";

#[test]
fn a_baked_map_keeps_its_heights_and_gains_a_coast_unless_it_is_cut() {
    let desk = Desk::new();
    desk.write("slope.asc", SLOPE);
    assert!(desk.run("terrain bake slope.asc", 0).out.contains("slope.terrain"));
    desk.run("terrain bake slope.asc new/cut.terrain --cut-edges", 0);
    let [whole, cut] = ["slope.terrain", "new/cut.terrain"].map(|name| Terrain::open(desk.path(name)).unwrap());
    for terrain in [&whole, &cut] {
        assert_eq!([terrain.height(-1000.0, -500.0), terrain.height(0.0, 500.0)], [300.0, 700.0]);
    }
    assert!(whole.height(1e6, 0.0) < 0.0 && cut.height(1e6, 0.0) == 650.0);
    assert!(desk.run("terrain bake slope.asc tiny.terrain --cell 5", 0).err.contains("lowered by 290 m"));
    assert_eq!(desk.inspect("new/cut.terrain")["max"], 800.0);
}

#[test]
fn a_mistake_is_named_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("slope.asc", SLOPE);
    desk.fails("terrain bake slope.asc slope.asc", 2, "must end in .terrain");
    desk.fails("terrain bake none.asc", 1, "none.asc");
    desk.fails("terrain bake slope.terrain", 1, "already baked");
    assert_eq!(desk.read("slope.asc"), SLOPE.as_bytes());
}

#[test]
#[cfg(target_os = "linux")]
fn a_map_too_large_for_the_memory_allowed_bakes_as_it_would_in_memory_and_leaves_no_scratch() {
    use alula_assets::heightmap::{Heightmap, Sizing};
    use alula_terrain::Surround;

    const SIDE: usize = 4097;
    let height = |column: usize, row: usize| match (column, row) {
        (..40, ..900) | (2000..2100, 3000..3050) => f32::NAN,
        (..300, _) => 0.0,
        _ => 0.25 * column as f32 + 0.125 * row.abs_diff(1500) as f32,
    };
    let desk = Desk::new();
    let samples: Vec<[u8; 4]> = (0..SIDE * SIDE).map(|at| height(at % SIDE, at / SIDE).to_le_bytes()).collect();
    desk.write("wide.r32", samples.as_flattened());

    // The file and its samples take 128 MiB together.
    let line = "ulimit -d 112000 && exec \"$0\" terrain bake wide.r32 --cell 10";
    let run = desk.shell(line);
    assert!(run.status.success(), "{run:?}");
    desk.fails("terrain bake wide.r32 new/bad.terrain --cell 1e9 --cut-edges", 1, "cannot bake");
    assert_eq!(desk.path("").read_dir().unwrap().count(), 2);

    let mut field =
        Heightmap::load(desk.path("wide.r32")).unwrap().into_field(Sizing { cell: Some(10.0), height: None });
    let surround = Surround::new(&mut field).unwrap();
    Terrain::bake(desk.path("held.terrain"), surround.grid(), surround.lakes(), |row, metres| {
        surround.fill_row(row, metres)
    })
    .unwrap();
    assert!(desk.read("wide.terrain") == desk.read("held.terrain"));
}

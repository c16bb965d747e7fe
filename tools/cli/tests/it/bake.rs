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

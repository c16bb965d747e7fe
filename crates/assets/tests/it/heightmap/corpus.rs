//! Real files against the figures that GDAL and others read from them.

use std::path::PathBuf;

use alula_assets::heightmap::{Heightmap, Sizing};

#[test]
#[ignore = "needs ALULA_CORPUS"]
fn every_file_reads_right_with_no_options() {
    let folder = PathBuf::from(std::env::var_os("ALULA_CORPUS").unwrap()).join("heightmaps");
    let table = std::fs::read_to_string(folder.join("EXPECTED.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    assert!(rows.len() > 1);
    for row in &rows[1..] {
        let name = row[0];
        let number = |column: &str| row[rows[0].iter().position(|title| *title == column).unwrap()].parse::<f64>().ok();
        // The table has Terragen's stored samples, with their scale in a note.
        let scale = row.last().unwrap().strip_prefix("metres = ").and_then(|note| note.split_once(" + value * "));
        let (base, step) = scale.map_or((0.0, 1.0), |(base, step)| (base.parse().unwrap(), step.parse().unwrap()));
        let tolerance = if name.ends_with(".jpg") { 2.0 } else { 1e-3 };
        let check = |column: &str, found: Option<f64>| match (found, number(column)) {
            (Some(found), Some(stored)) => {
                assert!((found - (base + stored * step)).abs() <= tolerance, "{name} {column}: {found}")
            }
            (found, expected) => assert_eq!(found, expected, "{name} {column}"),
        };

        let map = Heightmap::load(folder.join(name)).unwrap();
        let summary = map.summary();
        let counts = [map.width.into(), map.height.into(), summary.voids as f64].map(Some);
        assert_eq!(counts, ["width", "height", "voids"].map(number), "{name}");
        check("min", Some(summary.min.into()));
        check("max", Some(summary.max.into()));
        check("mean", Some(summary.mean));
        for probe in 1..=3 {
            let [column, row] = ["col", "row"].map(|axis| number(&format!("{axis}{probe}")).unwrap() as u32);
            check(&format!("value{probe}"), map.get(column, row).map(f64::from));
        }
        match (map.cell, number("cell_x_m").zip(number("cell_y_m"))) {
            (Some(cell), Some(expected)) => assert!(cell.abs_diff_eq(expected.into(), cell.x * 5e-4), "{name}: {cell}"),
            (cell, expected) => assert_eq!(cell.map(Into::into), expected, "{name}"),
        }

        let field = map.into_field(Sizing::default());
        assert!(field.metres.iter().all(|metres| (-100.0..4500.0).contains(metres)), "{name}");
        if name.ends_with("nz_elev.tif") {
            let sea = field.metres.iter().filter(|metres| **metres < 0.0).count();
            assert!(sea > summary.voids * 99 / 100, "only {sea} samples of the Pacific are sea");
        }
    }
}

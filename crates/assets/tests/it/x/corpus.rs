//! Real files, against the figures in `x/EXPECTED.tsv`.

use std::{collections::HashMap, env, fs, path::PathBuf};

use alula_assets::{
    Model,
    model::{Extent, Folders, XEncoding},
};
use alula_math::DVec3;
use alula_xfile::Document;

type Row = HashMap<String, String>;

fn corpus() -> Vec<(PathBuf, Row)> {
    let folder = PathBuf::from(env::var_os("ALULA_CORPUS").expect("ALULA_CORPUS names the corpus")).join("x");
    let table = fs::read_to_string(folder.join("EXPECTED.tsv")).unwrap();
    let mut lines = table.lines().map(|line| line.split('\t').map(String::from));
    let columns = lines.next().unwrap();
    let rows = lines.map(|cells| columns.clone().zip(cells).collect::<Row>());
    let files: Vec<_> = rows.map(|row| (folder.join(&row["file"]), row)).collect();
    assert!(files.len() >= 77);
    files
}

/// The ways in which `model` differs from its row.
fn misfits(model: &Model, row: &Row) -> Vec<String> {
    let mut misfits = Vec::new();
    let unskinned = model.unskinned_extent();
    let mut bones: Vec<_> = model.bones().into_iter().map(|bone| &model.nodes[bone].name).collect();
    bones.sort();
    bones.dedup();
    let counts = [
        ("triangles", unskinned.triangles),
        ("textures", model.textures.len()),
        ("bones", bones.len()),
        ("animation_sets", model.clips.len()),
    ];
    for (column, count) in counts.into_iter().filter(|(column, count)| row[*column] != count.to_string()) {
        misfits.push(format!("{}: {count} {column}, not {}", row["file"], row[column]));
    }
    let mut compare = |extent: Extent, [min, max, area]: [&str; 3]| {
        let corner =
            |column: &str| DVec3::from_slice(&row[column].split(' ').map(|n| n.parse().unwrap()).collect::<Vec<f64>>());
        let (min, max, area) = (corner(min), corner(max), row[area].parse::<f64>().unwrap());
        let (min, max) = (min.with_z(-max.z), max.with_z(-min.z));
        let tolerance = (max - min).max_element() * 1e-3;
        let box_fits = extent.bounds.min.abs_diff_eq(min, tolerance) && extent.bounds.max.abs_diff_eq(max, tolerance);
        // The table fans each face out from its first corner, which covers too much of a concave one.
        let least_area = if row["file"] == "blitz3d/ship.x" { 0.995 } else { 0.999 } * area;
        if !box_fits || !(least_area..=area * 1.001).contains(&extent.area) {
            misfits.push(format!("{}: {extent:?}, not {min} to {max} with area {area}", row["file"]));
        }
    };
    if unskinned.triangles > 0 {
        compare(unskinned, ["bbox_min", "bbox_max", "area"]);
    }
    if row["pose_min"] != "-" {
        compare(model.extent(&model.rest_matrices()), ["pose_min", "pose_max", "pose_area"]);
    }
    misfits
}

#[test]
#[ignore = "needs ALULA_CORPUS"]
fn every_file_has_the_expected_figures() {
    let mut all_misfits = Vec::new();
    for (path, row) in corpus() {
        match Model::load(&path) {
            Ok(model) => all_misfits.extend(misfits(&model, &row)),
            Err(error) => all_misfits.push(error.to_string()),
        }
    }
    assert!(all_misfits.is_empty(), "{}", all_misfits.join("\n"));
}

#[test]
#[ignore = "needs ALULA_CORPUS"]
fn every_model_keeps_its_figures_when_written_and_read_back() {
    let mut all_misfits = Vec::new();
    for ((path, row), encoding) in corpus().into_iter().zip(XEncoding::ALL.into_iter().cycle()) {
        let written = Model::load_with(&path, &Folders::default()).unwrap().to_x(encoding).unwrap();
        all_misfits.extend(misfits(&Model::from_bytes(&written, &path, &Folders::default()).unwrap(), &row));
    }
    assert!(all_misfits.is_empty(), "{}", all_misfits.join("\n"));
}

#[test]
#[ignore = "needs ALULA_CORPUS"]
fn every_document_keeps_its_figures_in_another_encoding() {
    let mut all_misfits = Vec::new();
    for ((path, row), encoding) in corpus().into_iter().zip(XEncoding::ALL.into_iter().cycle()) {
        let mut document = Document::parse(&fs::read(&path).unwrap()).unwrap();
        document.header.encoding = encoding;
        match document.to_bytes() {
            Ok(written) => {
                all_misfits.extend(misfits(&Model::from_bytes(&written, &path, &Folders::default()).unwrap(), &row))
            }
            // Dropping the surplus would lose data.
            Err(error) if row["file"] == "nssm/morwa_statue.x" => assert!(error.message().contains("24 more values")),
            Err(error) => all_misfits.push(format!("{}: {error}", row["file"])),
        }
    }
    assert!(all_misfits.is_empty(), "{}", all_misfits.join("\n"));
}

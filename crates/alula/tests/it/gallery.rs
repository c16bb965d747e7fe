//! Runs every example as `docs/examples.md` says to.

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    thread,
};

use alula::{json::Value, prelude::*};

use crate::{doc, repository};

/// Each example in the gallery, with its arguments.
fn gallery() -> BTreeMap<String, Vec<String>> {
    let entry = |cell: &str| {
        let mut words = cell.split('`').nth(1).unwrap().split(' ').map(str::to_owned);
        (words.next().unwrap(), words.collect())
    };
    doc("examples.md").lines().filter(|line| line.starts_with("| ![")).map(entry).collect()
}

fn metadata() -> Value {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(repository()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    alula::json::from_slice(&output.stdout).unwrap()
}

/// Where `cargo test` has put the examples. This test is in the build folder, which may be a different one.
fn programs() -> PathBuf {
    let (test, metadata) = (env::current_exe().unwrap(), metadata());
    let profile = test.ancestors().nth(2).unwrap();
    let [build, target] = ["build_directory", "target_directory"].map(|key| Path::new(metadata[key].as_str().unwrap()));
    profile.strip_prefix(build).map_or(profile.to_owned(), |rest| target.join(rest)).join("examples")
}

fn check(program: &Path, arguments: &[String]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [picture, report] = ["picture.png", "report.json"].map(|name| folder.path().join(name));
    let output = Command::new(program)
        .args(arguments)
        .args(["--headless", "--validate", "--quality", "low", "--size", "160x90"])
        .args([Path::new("--screenshot"), &picture, Path::new("--report"), &report])
        .env("RUST_LOG", "warn")
        .current_dir(repository())
        .output()
        .context("it is not built; `cargo test` builds examples only when no target is named")?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success() && !log.contains("ERROR"), "{}: {log}", output.status);
    let report: Value = alula::json::from_slice(&fs::read(report)?)?;
    ensure!(report["validation_errors"] == 0, "validation complained: {log}");
    ensure!(!is_blank(&Image::load(picture)?), "its picture is blank");
    Ok(())
}

/// Whether it has hardly an edge below its caption. An empty sky changes only from top to bottom.
fn is_blank(picture: &Image) -> bool {
    let is_edge = |x, y| std::iter::zip(picture.pixel(x - 1, y), picture.pixel(x, y)).any(|(a, b)| a.abs_diff(b) > 12);
    let rows = picture.height / 2..picture.height;
    rows.map(|y| (1..picture.width).filter(|&x| is_edge(x, y)).count()).sum::<usize>() < 20
}

#[test]
fn the_gallery_has_a_small_picture_of_every_example() {
    let metadata = metadata();
    let package = metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == "alula").unwrap();
    let examples = package["targets"].as_array().unwrap().iter().filter(|target| target["kind"][0] == "example");
    let examples: BTreeSet<_> = examples.map(|target| target["name"].as_str().unwrap().to_owned()).collect();
    assert_eq!(gallery().into_keys().collect::<BTreeSet<_>>(), examples, "docs/examples.md must list each example");
    for name in examples {
        let picture = format!("images/{name}.jpg");
        assert!(doc("examples.md").contains(&format!("]({picture})")), "the gallery does not show {picture}");
        let path = repository().join("docs").join(&picture);
        assert!(!is_blank(&Image::load(&path).unwrap()), "{picture} is blank");
        assert!(path.metadata().unwrap().len() < 40_000, "{picture} is too large");
    }
}

#[test]
fn every_example_draws_something_and_passes_validation() {
    let (programs, gallery) = (programs(), Vec::from_iter(gallery()));
    let faults_of = |(name, arguments): &(String, Vec<String>)| {
        let program = programs.join(name).with_extension(env::consts::EXE_EXTENSION);
        check(&program, arguments).err().map(|error| format!("{name}: {error:#}\n"))
    };
    let faults: String = thread::scope(|scope| {
        let shares = gallery.chunks(gallery.len().div_ceil(3));
        let work = |share: &[_]| share.iter().filter_map(faults_of).collect::<String>();
        let workers: Vec<_> = shares.map(|share| scope.spawn(move || work(share))).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).collect()
    });
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_bare_sky_is_blank() {
    let mut stage = crate::Stage::new();
    (stage.renderer.environment, stage.camera) = Default::default();
    assert!(is_blank(&stage.screenshot().unwrap()));
}

//! Finds the player's files, and tells what each is for.

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use alula::formats::file;
use alula_data::{TomlFile, is_same_name};
use anyhow::{Context, Result};
use serde::de::IgnoredAny;

/// More than any hand-written file needs.
const LARGEST_FILE: u64 = 1 << 20;
/// Models that people often have, and that the game cannot read.
const OTHER_MODELS: [&str; 5] = ["fbx", "dae", "3ds", "stl", "blend"];

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Mission,
    Aircraft,
    Model,
    Replay,
    /// Heightmaps have too many endings to list, so any other file is taken for one.
    Terrain,
}

impl FileKind {
    /// Goes by the file's name and, for TOML, by its tables. One that cannot be read says why when it is loaded.
    pub(crate) fn of(path: &Path) -> Self {
        match file::extension_of(path).as_str() {
            "toml" if describes_aircraft(path) => Self::Aircraft,
            "toml" => Self::Mission,
            "x" | "gltf" | "glb" | "obj" => Self::Model,
            other if OTHER_MODELS.contains(&other) => Self::Model,
            "json" => Self::Replay,
            _ => Self::Terrain,
        }
    }
}

fn describes_aircraft(path: &Path) -> bool {
    let keys = read_toml(path).ok().and_then(|file| file.read::<BTreeMap<String, IgnoredAny>>().ok());
    keys.unwrap_or_default().keys().any(|key| ["mass", "wing", "lift"].iter().any(|ours| is_same_name(key, ours)))
}

pub(super) fn id_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn read_toml(path: &Path) -> Result<TomlFile> {
    Ok(TomlFile::new(path, &file::read(path, LARGEST_FILE).with_context(|| path.display().to_string())?)?)
}

/// A folder's entries, in order.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// What a path from any system names in `folder`, whatever its letter case.
pub(super) fn find_file(folder: &Path, name: &str) -> Option<PathBuf> {
    let name = name.replace('\\', "/");
    let inside = |folder: PathBuf, part: &OsStr| {
        let exact = Some(folder.join(part)).filter(|path| path.exists());
        exact.or_else(|| {
            entries(&folder).into_iter().find(|path| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(part)))
        })
    };
    Path::new(&name).iter().try_fold(folder.to_owned(), inside)
}

/// The files in a folder, and in up to `depth` levels of folders within it.
pub(super) fn files_under(folder: &Path, depth: u32) -> Vec<PathBuf> {
    // macOS leaves a hidden `._NAME` beside each file that it copies.
    let shown = entries(folder).into_iter().filter(|path| !id_of(path).starts_with('.'));
    let files = |path: PathBuf| match depth.checked_sub(1) {
        _ if !path.is_dir() => vec![path],
        Some(depth) => files_under(&path, depth),
        None => Vec::new(),
    };
    shown.flat_map(files).collect()
}

/// Whether it is what a modelling program saved, with its export beside it.
pub(super) fn has_been_exported(model: &Path) -> bool {
    let is_source = |path: &Path| OTHER_MODELS.contains(&file::extension_of(path).as_str());
    let is_export =
        |path: &PathBuf| id_of(path) == id_of(model) && !is_source(path) && FileKind::of(path) == FileKind::Model;
    is_source(model) && entries(file::folder_of(model)).iter().any(is_export)
}

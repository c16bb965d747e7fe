//! Which files there are, what they hold, and working through many.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use alula_assets::{Heightmap, Image, Model, Printable, file};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::output;

/// What a file holds, going by its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Model,
    /// A texture or, in most formats, perhaps a heightmap.
    Image,
    Heightmap,
}

impl Kind {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        match file::extension_of(path).as_str() {
            extension if Model::EXTENSIONS.contains(&extension) => Some(Self::Model),
            extension if Image::EXTENSIONS.contains(&extension) => Some(Self::Image),
            _ => Heightmap::is_named_like_one(path).then_some(Self::Heightmap),
        }
    }
}

/// The files in a folder tree, in order. Hidden files and folders are left out, and links to folders are not followed.
pub(crate) fn below(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let shown =
        entries.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files = Vec::new();
    for entry in shown {
        let path = entry.map_err(|error| anyhow::anyhow!("{error}")).context("cannot list the files")?.into_path();
        files.extend(Some(path).filter(|path| !path.is_dir()));
    }
    Ok(files)
}

/// Does `work` to every file, on all cores and under a progress bar. The results keep the files' order.
pub(crate) fn each<T: Send>(doing: &'static str, files: &[PathBuf], work: impl Fn(&Path) -> T + Sync) -> Vec<T> {
    let bar = output::progress(doing, files.len());
    let step = |path: &PathBuf| {
        bar.set_message(Printable(&path.to_string_lossy()).to_string());
        let result = work(path);
        bar.inc(1);
        result
    };
    files.par_iter().with_max_len(1).map(step).collect()
}

pub(crate) fn make_folder_for(output: &Path) -> Result<()> {
    let folder = file::folder_of(output);
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))
}

/// The files that a command reads, and so must not write.
pub(crate) struct Inputs(HashSet<PathBuf>);

impl Inputs {
    pub(crate) fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self(paths.into_iter().filter_map(|path| path.as_ref().canonicalize().ok()).collect())
    }

    /// Makes the folder for `output`, and fails if that file is an input, by any name.
    pub(crate) fn make_way_for(&self, output: &Path) -> Result<()> {
        // The folder comes first, since `new/../input` leads nowhere until it exists.
        make_folder_for(output)?;
        let is_input = output.canonicalize().is_ok_and(|real| self.0.contains(&real));
        ensure!(!is_input, "{} is an input, and is never overwritten; choose another name", output.display());
        Ok(())
    }
}

//! A zip file that unpacks into one folder, and is written whole or not at all.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;
use walkdir::WalkDir;
use zip::{ZipWriter, write::SimpleFileOptions};

const PROGRAM_MODE: u32 = 0o755;
const FILE_MODE: u32 = 0o644;

pub(super) struct Archive {
    zip: ZipWriter<NamedTempFile>,
    top: PathBuf,
    destination: PathBuf,
}

impl Archive {
    /// Starts `folder/name.zip`.
    pub(super) fn create(folder: &Path, name: &str) -> Result<Self> {
        // Made like any other file, since a temporary one would be readable only by its owner.
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        Ok(Self { zip: ZipWriter::new(file), top: name.into(), destination: folder.join(format!("{name}.zip")) })
    }

    pub(super) fn add_program(&mut self, path: &Path) -> Result<()> {
        self.add_file(path, Path::new(path.file_name().unwrap_or_default()), PROGRAM_MODE)
    }

    /// Adds a file, or all but the hidden files of a folder, under its own name.
    pub(super) fn add_tree(&mut self, path: &Path) -> Result<()> {
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let entry = entry.with_context(|| format!("cannot pack {}", path.display()))?;
            if entry.file_type().is_file() {
                self.add_file(entry.path(), entry.path().strip_prefix(path.parent().unwrap_or(path))?, FILE_MODE)?;
            }
        }
        Ok(())
    }

    pub(super) fn add_text(&mut self, name: &str, text: &str) -> Result<()> {
        self.start(Path::new(name), FILE_MODE, text.len() as u64)?;
        Ok(self.zip.write_all(text.as_bytes())?)
    }

    /// Puts the archive in its place, which it returns.
    pub(super) fn finish(self) -> Result<PathBuf> {
        self.zip.finish()?.persist(&self.destination)?;
        Ok(self.destination)
    }

    fn add_file(&mut self, path: &Path, name: &Path, mode: u32) -> Result<()> {
        let mut add = || {
            let mut file = File::open(path)?;
            self.start(name, mode, file.metadata()?.len())?;
            io::copy(&mut file, &mut self.zip)?;
            anyhow::Ok(())
        };
        add().with_context(|| format!("cannot pack {}", path.display()))
    }

    fn start(&mut self, name: &Path, mode: u32, bytes: u64) -> Result<()> {
        let options = SimpleFileOptions::default().unix_permissions(mode).large_file(bytes > i32::MAX as u64);
        Ok(self.zip.start_file_from_path(self.top.join(name), options)?)
    }
}

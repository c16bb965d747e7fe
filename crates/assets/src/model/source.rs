//! Where a model's textures and other companion files come from.

use std::{
    cmp::Reverse,
    collections::{HashMap, VecDeque},
    io,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use crate::file;

/// The most bytes that a model, or any one file that it names, may hold.
pub const MAX_FILE_BYTES: u64 = 2 << 30;
/// How many files and folders a search looks at under each root, nearest first.
const MAX_ENTRIES: usize = 50_000;
/// Textures often get converted while the model keeps the old name. The best stand-in comes first.
const IMAGE_EXTENSIONS: [&str; 6] = ["png", "dds", "tga", "bmp", "jpg", "jpeg"];

/// A file that a model names.
#[derive(Clone, Debug)]
pub struct FoundFile {
    /// Where it was, which may differ from what the model says.
    pub path: PathBuf,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// Supplies the files that a model names. [`Folders`] searches the disk, and a closure such as
/// `|name: &str| Some(bytes)` serves embedded files.
pub trait FileSource {
    /// Fetches a file by the name that the model gives it.
    ///
    /// # Errors
    /// [`io::ErrorKind::NotFound`] if there is none, or the reason why it cannot be read.
    fn fetch(&self, name: &str) -> io::Result<FoundFile>;
}

/// The closure is asked for the name with forward slashes, then for ever shorter tails of it: `art/wing.png`, then
/// `wing.png`.
impl<F: Fn(&str) -> Option<B>, B: Into<Vec<u8>>> FileSource for F {
    fn fetch(&self, name: &str) -> io::Result<FoundFile> {
        let parts = path_parts(name);
        let mut tails = (0..parts.len()).map(|first| parts[first..].join("/"));
        let found = tails.find_map(|tail| Some(FoundFile { bytes: self(&tail)?.into(), path: tail.into() }));
        found.ok_or(io::ErrorKind::NotFound.into())
    }
}

/// Finds files on disk despite the author's absolute paths, backslashes, letter case and code page. Nothing outside
/// its folders is ever opened, whatever a model names.
///
/// The default has no folders and finds nothing.
#[derive(Debug, Default)]
pub struct Folders {
    roots: Vec<Root>,
}

#[derive(Debug)]
struct Root {
    /// With links resolved, so that paths can be tested for lying within it.
    path: PathBuf,
    /// Every file below, nearest first, by its name in lower case. Only listed when a plain look-up fails.
    index: OnceLock<HashMap<String, Vec<PathBuf>>>,
}

impl Folders {
    /// Searches the folder tree that holds `model`.
    pub fn beside(model: &Path) -> Self {
        Self::default().and(file::folder_of(model))
    }

    /// Searches this folder tree too, after the earlier ones. A folder that does not exist is left out.
    #[must_use]
    pub fn and(mut self, folder: impl AsRef<Path>) -> Self {
        self.roots.extend(folder.as_ref().canonicalize().map(|path| Root { path, index: OnceLock::new() }));
        self
    }

    /// The file that `name` most likely means.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        self.roots.first()?;
        let parts = path_parts(name);
        let relative = parts.join("/");
        let as_written = self.roots.iter().find_map(|root| self.admit(&root.path.join(&relative)));
        as_written.or_else(|| {
            let file_name = parts.last()?.to_lowercase();
            let image = file_name.rsplit_once('.').filter(|(_, extension)| IMAGE_EXTENSIONS.contains(extension));
            let stand_ins = image.iter().flat_map(|(stem, _)| IMAGE_EXTENSIONS.map(|other| format!("{stem}.{other}")));
            [file_name.clone()].into_iter().chain(stand_ins).find_map(|file_name| self.search(&file_name, &parts))
        })
    }

    /// Of the files with this name, the nearest one whose folders best repeat those in `parts`.
    fn search(&self, file_name: &str, parts: &[&str]) -> Option<PathBuf> {
        let shared_folders = |path: &Path| {
            let pairs = path.iter().rev().zip(parts.iter().rev()).skip(1);
            pairs.take_while(|(folder, part)| folder.to_string_lossy().to_lowercase() == part.to_lowercase()).count()
        };
        self.roots.iter().find_map(|root| {
            let namesakes = root.index.get_or_init(|| list_files(&root.path)).get(file_name)?;
            let below_root = |path: &Path| shared_folders(path.strip_prefix(&root.path).unwrap_or(path));
            namesakes.iter().filter_map(|path| self.admit(path)).min_by_key(|path| Reverse(below_root(path)))
        })
    }

    /// The real path of a file, if it lies within one of the roots.
    fn admit(&self, path: &Path) -> Option<PathBuf> {
        let real = path.canonicalize().ok()?;
        (real.is_file() && self.roots.iter().any(|root| real.starts_with(&root.path))).then_some(real)
    }
}

impl FileSource for Folders {
    fn fetch(&self, name: &str) -> io::Result<FoundFile> {
        let path = self.find(name).ok_or(io::ErrorKind::NotFound)?;
        Ok(FoundFile { bytes: file::read(&path, MAX_FILE_BYTES)?, path })
    }
}

/// The folders and the file in a path from any system, without its drive or leading separators.
pub(crate) fn path_parts(name: &str) -> Vec<&str> {
    name.trim().split(['/', '\\', ':']).filter(|part| !matches!(*part, "" | ".")).collect()
}

fn list_files(root: &Path) -> HashMap<String, Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut folders = VecDeque::from([root.to_owned()]);
    let mut budget = MAX_ENTRIES;
    while let Some(folder) = folders.pop_front().filter(|_| budget > 0) {
        let mut entries: Vec<_> = folder.read_dir().into_iter().flatten().flatten().take(budget).collect();
        entries.sort_by_cached_key(|entry| entry.file_name());
        budget -= entries.len();
        for entry in entries {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push_back(entry.path());
            } else {
                files.push(entry.path());
            }
        }
    }
    let mut index = HashMap::<_, Vec<_>>::new();
    for path in files {
        // Unpacking an old archive leaves names in its author's code page.
        let name = alula_xfile::decode_text(path.file_name().unwrap_or_default().as_encoded_bytes()).to_lowercase();
        index.entry(name).or_default().push(path);
    }
    index
}

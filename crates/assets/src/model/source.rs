//! Where a model's textures and other companion files come from.

use std::{
    cmp::Reverse,
    collections::{HashMap, VecDeque},
    io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use crate::{Image, file, image::ImageError};

/// The most bytes that a model, or any one file that it names, may hold.
pub const MAX_FILE_BYTES: u64 = 2 << 30;
/// How many files and folders a search looks at under each root, nearest first.
const MAX_ENTRIES: usize = 50_000;

/// A file that a model names.
#[derive(Clone, Debug)]
pub struct FoundFile {
    /// Where it was, which may differ from what the model says.
    pub path: PathBuf,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl FoundFile {
    /// Reads a file of up to [`MAX_FILE_BYTES`].
    pub fn read(path: PathBuf) -> io::Result<Self> {
        Ok(Self { bytes: file::read(&path, MAX_FILE_BYTES)?, path })
    }
}

/// Supplies the files that a model names. [`Folders`] searches the disk, and a closure such as
/// `|name: &str| Some(bytes)` serves embedded files.
pub trait FileSource {
    /// Fetches a file by the name that the model gives it.
    ///
    /// # Errors
    /// [`io::ErrorKind::NotFound`] if there is none, or the reason why it cannot be read.
    fn fetch(&self, name: &str) -> io::Result<FoundFile>;

    /// Decodes a texture. A source that serves many models can keep the pictures that they share.
    fn decode(&self, file: &FoundFile) -> Result<Arc<Image>, ImageError> {
        Image::decode(&file.bytes, &file.path).map(Arc::new)
    }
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
            let file_name = parts.last()?;
            let lower = file_name.to_lowercase();
            // Textures often get converted while the model keeps the old name.
            let image = lower.rsplit_once('.').filter(|(_, extension)| Image::EXTENSIONS.contains(extension));
            let stand_ins =
                image.iter().flat_map(|(stem, _)| Image::EXTENSIONS.iter().map(move |it| format!("{stem}.{it}")));
            let mut spellings = [lower.clone()].into_iter().chain(stand_ins).chain(in_other_code_pages(file_name));
            spellings.find_map(|file_name| self.search(&file_name, &parts))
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
        FoundFile::read(self.find(name).ok_or(io::ErrorKind::NotFound)?)
    }
}

/// The folders and the file in a path from any system, without its drive or leading separators.
pub(crate) fn path_parts(name: &str) -> Vec<&str> {
    name.trim().split(['/', '\\', ':']).filter(|part| !matches!(*part, "" | ".")).collect()
}

/// What the bytes of `name` spell on other systems, in lower case. One short name is too little to tell a code page by,
/// but the name of the file settles it.
fn in_other_code_pages(name: &str) -> impl Iterator<Item = String> {
    const CODE_PAGES: &str = "utf-8 cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 dos-874 sjis gbk big5 \
        euc-kr euc-jp cp866 koi8-u latin2 latin4 cyrillic greek hebrew arabic iso-8859-13";
    let code_pages = || CODE_PAGES.split(' ').filter_map(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    let is_telling = !name.is_ascii() && name.len() < 256;
    let encoded = code_pages().take_while(move |_| is_telling).map(|page| page.encode(name));
    encoded.filter(|&(_, _, is_lossy)| !is_lossy).flat_map(move |(bytes, ..)| {
        code_pages().map(move |page| page.decode_without_bom_handling(&bytes).0.to_lowercase())
    })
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

//! Reading files within a limit, and writing them whole or not at all.

use std::{
    fs::{File, Metadata},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

/// Reads a whole file.
///
/// # Errors
/// Fails, without reading, if `path` is not an ordinary file or holds more than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // Asked before opening, since opening a pipe waits for a writer.
    let metadata = path.metadata()?;
    check_ordinary(&metadata)?;
    if metadata.len() > limit {
        let message = format!("it holds {} MiB, and the limit is {} MiB", metadata.len() >> 20, limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check_ordinary(metadata: &Metadata) -> io::Result<()> {
    let kind = if metadata.is_dir() { "it is a folder" } else { "it is not an ordinary file" };
    if metadata.is_file() { Ok(()) } else { Err(io::Error::other(kind)) }
}

/// Creates or replaces a file, keeping its permissions and any link to it. After a failure, whatever was at `path` is
/// untouched. On Linux, not even a kill leaves a draft behind.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

/// Like [`write()`], for contents that `fill` streams out.
pub fn write_with<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut file, draft) = Draft::start(path)?;
    fill(&mut file)?;
    Ok(draft.finish(file)?)
}

/// A file that is being written, and takes its place only when it is whole.
struct Draft {
    target: PathBuf,
    /// `None` while the file has no name, so that it vanishes however the program ends.
    name: Option<TempPath>,
}

impl Draft {
    fn start(path: &Path) -> io::Result<(BufWriter<File>, Self)> {
        let old = path.metadata().ok();
        old.as_ref().map(check_ordinary).transpose()?;
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        let (file, name) = match nameless::create(folder_of(&target)) {
            Some(file) => (file, None),
            None => with_draft_name(&target, |name| File::create_new(name)).map(|(file, name)| (file, Some(name)))?,
        };
        if let Some(old) = old {
            // Some file systems have no permissions to set.
            _ = file.set_permissions(old.permissions());
        }
        Ok((BufWriter::new(file), Self { target, name }))
    }

    fn finish(self, file: BufWriter<File>) -> io::Result<()> {
        let file = file.into_inner()?;
        file.sync_all()?;
        let name = match self.name {
            Some(name) => name,
            None => with_draft_name(&self.target, |name| nameless::link(&file, name))?.1,
        };
        drop(file);
        Ok(name.persist(&self.target)?)
    }
}

/// Calls `make` with a free, hidden name beside `target`. The name is removed when it is dropped.
fn with_draft_name<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    Ok(tempfile::Builder::new().make_in(folder_of(target), make)?.into_parts())
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::{fs::File, io, os::fd::AsRawFd, path::Path};

    use rustix::fs::{AtFlags, CWD, OFlags};

    /// A file with no name can be given one only by way of this folder.
    const OPEN_FILES: &str = "/proc/self/fd";

    pub(super) fn create(folder: &Path) -> Option<File> {
        Path::new(OPEN_FILES).exists().then_some(())?;
        rustix::fs::open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, 0o666.into()).ok().map(File::from)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, format!("{OPEN_FILES}/{}", file.as_raw_fd()), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::{fs::File, io, path::Path};

    pub(super) fn create(_: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The extension of `path` in lower case, or nothing.
pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        write(&path, b"old").unwrap();
        let failed = write_with(&path, |file| file.write_all(b"half").and(Err(io::Error::other("disk full"))));
        assert!(failed.is_err());
        assert_eq!(read(&path, 3).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        assert_eq!(read(&path, 2).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
    }

    #[test]
    #[cfg(unix)]
    fn replacing_keeps_permissions_and_links_and_spares_what_is_no_file() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [real, link, socket] = ["real", "link", "socket"].map(|name| folder.path().join(name));
        write(&real, b"old").unwrap();
        std::fs::set_permissions(&real, PermissionsExt::from_mode(0o600)).unwrap();
        symlink(&real, &link).unwrap();
        write(&link, b"new").unwrap();
        assert_eq!(read(&real, 3).unwrap(), b"new");
        assert_eq!((link.is_symlink(), real.metadata().unwrap().permissions().mode() & 0o777), (true, 0o600));

        let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
        assert_eq!(write(&socket, b"").unwrap_err().to_string(), "it is not an ordinary file");
    }
}

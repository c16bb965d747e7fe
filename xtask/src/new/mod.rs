//! `cargo xtask new`: a copy of `tools/starter` that stands on its own.

mod name;

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Write},
    path::{self, Component, Path, PathBuf},
};

use toml_writer::ToTomlValue;

use crate::{Result, cargo::checkout};

/// A game to be made.
pub(crate) struct Request {
    folder: PathBuf,
    /// Where Alula comes from, if not from this checkout.
    git: Option<String>,
}

impl Request {
    /// Reads `PATH [--git URL]`.
    pub(crate) fn parse(args: &[OsString]) -> Result<Self, lexopt::Error> {
        use lexopt::prelude::*;

        let (mut folder, mut git) = (None, None);
        let mut parser = lexopt::Parser::from_args(args);
        while let Some(arg) = parser.next()? {
            match arg {
                Long("git") => git = Some(parser.value()?.string()?),
                Value(path) if folder.is_none() && !path.is_empty() => folder = Some(path.into()),
                Value(_) => return Err("`new` takes one folder; put quotes around a name with spaces".into()),
                _ => return Err(arg.unexpected()),
            }
        }
        if git.as_ref().is_some_and(|url| !url.contains("://")) {
            return Err("--git takes a URL that starts with https://, ssh:// or file://".into());
        }
        Ok(Self { folder: folder.ok_or("`new` needs a folder, such as ../my-game")?, git })
    }

    /// Makes the game, in a folder that is new or empty.
    pub(crate) fn create(&self) -> Result<()> {
        let shown = self.folder.display();
        let folder = resolve(&self.folder)?;
        if folder.starts_with(checkout().canonicalize()?) {
            return Err(
                format!("{shown} is inside Alula's checkout; name a folder outside it, such as ../my-game").into()
            );
        }
        // A repository that was just made or cloned counts as empty.
        let is_empty = |mut entries: fs::ReadDir| entries.all(|entry| entry.is_ok_and(|it| it.file_name() == ".git"));
        if folder.exists() && !folder.read_dir().is_ok_and(is_empty) {
            return Err(format!("{shown} exists and is not an empty folder; nothing was changed").into());
        }
        for (name, contents) in self.files(&folder.file_name().unwrap_or_default().to_string_lossy())? {
            let path = folder.join(name);
            write_new(&path, &contents).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        }
        println!("Made a game in {shown}. Go there, and play it with `cargo run`.");
        Ok(())
    }

    fn files(&self, folder_name: &str) -> Result<[(&'static str, String); 7]> {
        let read = |name: &str| {
            let path = checkout().join(name);
            fs::read_to_string(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))
        };
        let starter = |name| read(&format!("tools/starter/{name}"));
        // The versions that Alula is tested with. Cargo drops those that the game doesn't use.
        let lock = read("Cargo.lock")?;
        let source = match &self.git {
            Some(url) => format!("git = {}", url.to_toml_value()),
            None => format!("path = {}", checkout().join("crates/alula").to_string_lossy().to_toml_value()),
        };
        let manifest = include_str!("manifest.toml").replace("{name}", &name::package(folder_name, &lock));
        let title = name::title(folder_name);
        Ok([
            ("Cargo.toml", manifest.replace("{source}", &source)),
            ("Cargo.lock", lock),
            ("rustfmt.toml", read("rustfmt.toml")?),
            (".gitignore", "/target\n*.new.png\n".into()),
            ("README.md", starter("README.md")?.replacen("Starter", &markdown_text(&title), 1)),
            ("src/main.rs", starter("src/main.rs")?.replacen("\"Starter\"", &format!("{title:?}"), 1)),
            ("assets/dart.x", starter("assets/dart.x")?),
        ])
    }
}

/// Like `canonicalize`, for a path whose end may not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in path::absolute(path)?.components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        if resolved.has_root() && resolved.exists() {
            resolved = resolved.canonicalize()?;
        }
    }
    Ok(resolved)
}

fn write_new(path: &Path, contents: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(contents.as_bytes())
}

fn markdown_text(text: &str) -> String {
    text.chars().flat_map(|c| r"\`*_[]<>#&~".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

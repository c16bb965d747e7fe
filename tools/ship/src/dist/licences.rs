//! The notices that must go with a program.

use std::{
    collections::BTreeMap,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use cargo_metadata::Package;
use spdx::{Expression, ParseMode};
use walkdir::WalkDir;

use super::folder_of;

pub(super) const FILE_NAME: &str = "THIRD-PARTY-LICENCES.txt";

const INTRODUCTION: &str = "\
This program is built with the Rust standard library (MIT OR Apache-2.0, copyright The Rust Project Developers)
and the packages listed here. The texts of their licences follow the list.
";

/// No licence is this short. A link to one is, where git has checked it out as a file that holds a path.
const MIN_TEXT_BYTES: usize = 64;

/// The licence files directly in `folder`.
pub(super) fn beside(folder: &Path) -> Result<Vec<PathBuf>> {
    find(folder, 1)
}

/// Lists the packages, then gives each distinct licence text once. Warns of those that ask for more than that.
pub(super) fn notices(packages: &[&Package]) -> Result<String> {
    let mut notices = String::from(INTRODUCTION);
    let mut users_of: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in packages {
        let name = format!("{} {}", package.name, package.version);
        let licence = package.license.as_deref().unwrap_or("no licence named");
        let terms = Expression::parse_mode(licence, ParseMode::LAX).ok();
        writeln!(notices, "\n{name} ({licence})")?;
        if !package.authors.is_empty() {
            writeln!(notices, "    By {}", package.authors.join(", "))?;
        }
        if let Some(repository) = &package.repository {
            writeln!(notices, "    {repository}")?;
        }
        if terms.as_ref().is_some_and(is_copyleft) {
            let published = package.source.as_ref().is_some_and(|source| source.is_crates_io());
            let place = if published { "crates.io, under that name and version" } else { "this program's makers" };
            writeln!(notices, "    Its source code is available under that licence from {place}.")?;
            eprintln!("warning: {name} is under {licence}, so players have a right to its source; read its terms");
        }

        let mut texts = own_texts(package).with_context(|| format!("cannot read the licences of {name}"))?;
        if texts.iter().all(|(path, _)| path.parent() != Some(folder_of(package))) {
            let named = terms.iter().flat_map(Expression::requirements).filter_map(|it| it.req.license.id());
            texts.extend(named.map(|id| (PathBuf::new(), id.text().to_owned())));
        }
        if texts.is_empty() && package.source.is_some() {
            eprintln!("warning: {name} has no licence; ask its authors whether you may ship it");
        }
        for (_, text) in texts {
            users_of.entry(text.replace('\r', "").trim_matches('\n').into()).or_default().push(name.clone());
        }
    }
    for (text, mut users) in users_of {
        users.dedup();
        write!(notices, "\n{rule}\n{}\n{rule}\n\n{text}\n", users.join("\n"), rule = "=".repeat(79))?;
    }
    Ok(notices)
}

/// Whether every choice that the terms give obliges one to share source code, as the MPL and the GPL do.
fn is_copyleft(terms: &Expression) -> bool {
    !terms.evaluate(|need| need.license.id().is_none_or(|id| !id.is_copyleft()))
}

/// The texts that a package carries, including those of what it bundles.
fn own_texts(package: &Package) -> Result<Vec<(PathBuf, String)>> {
    let mut texts = Vec::new();
    for path in find(folder_of(package), 3)?.into_iter().chain(package.license_file().map(Into::into)) {
        let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        texts.extend((text.len() >= MIN_TEXT_BYTES).then_some((path, text)));
    }
    Ok(texts)
}

fn find(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let is_licence = |path: &Path| {
        let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy().to_lowercase();
        let starts = ["licence", "license", "unlicense", "copying", "copyright", "notice"];
        let is_named = name.split(['/', '\\']).any(|part| starts.iter().any(|start| part.starts_with(start)));
        is_named && !name.ends_with(".rs") && path.is_file()
    };
    let walk = WalkDir::new(folder).max_depth(depth).sort_by_file_name();
    let paths: Vec<_> = walk.into_iter().map(|entry| Ok(entry?.into_path())).collect::<Result<_>>()?;
    Ok(paths.into_iter().filter(|path| is_licence(path)).collect())
}

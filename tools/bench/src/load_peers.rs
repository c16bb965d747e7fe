//! `load-peers`: reading `.x` and OBJ files, against Irrlicht and Assimp.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::{load, statistics::median};

/// Times Alula and the faster peer in turn on a folder of .x and .obj files, and prints the geometric mean for each encoding.
///
/// Needs g++, libassimp-dev and libirrlicht-dev. If the folder has an EXPECTED.tsv, the files are those that it says
/// the peer reads correctly.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder of models.
    folder: PathBuf,
    /// How many times to run each program on each file. The median counts.
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

/// Each kind of file, and its peer. Irrlicht is the faster on `.x`, but reads no compressed files.
const GROUPS: [(&str, &str); 4] =
    [("text", "irrlicht"), ("binary", "irrlicht"), ("compressed", "assimp"), ("OBJ", "assimp")];

fn group_of(file: &Path) -> Option<&'static str> {
    match fs::read(file).ok()?.get(8..12)? {
        _ if alula_assets::file::extension_of(file) == "obj" => Some("OBJ"),
        b"txt " => Some("text"),
        b"bin " => Some("binary"),
        b"tzip" | b"bzip" => Some("compressed"),
        _ => None,
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let peer_program = build_peer(scratch.path())?;
    let mut summary = Vec::new();
    println!("{:>10} {:>10} {:>7}  file", "peer ms", "alula ms", "ratio");
    for (group, peer) in GROUPS {
        let mut ratios = Vec::new();
        for file in files_for(&args.folder, peer)?.into_iter().filter(|file| group_of(file) == Some(group)) {
            let (mut theirs, mut ours) = (Vec::new(), Vec::new());
            for _ in 0..args.rounds {
                theirs
                    .extend(load::figures::<1>(Command::new(&peer_program).arg(peer).arg(&file)).into_iter().flatten());
                ours.extend(load::figures::<1>(&mut load::command(&file)?)?);
            }
            let name = file.strip_prefix(&args.folder)?.display();
            match median(theirs).zip(median(ours)) {
                Some((theirs, ours)) => {
                    println!("{theirs:10.4} {ours:10.4} {:7.2}  {name}", theirs / ours);
                    ratios.push(theirs / ours);
                }
                None => eprintln!("{peer} cannot read {name}"),
            }
        }
        if let Some(least) = ratios.iter().copied().reduce(f64::min) {
            let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
            summary.push(format!("{group}: {mean:.2}x {peer} over {} files, and at least {least:.2}x", ratios.len()));
        }
    }
    ensure!(!summary.is_empty(), "{} holds no .x or .obj file that a peer reads", args.folder.display());
    println!("\n{}", summary.join("\n"));
    Ok(())
}

fn build_peer(folder: &Path) -> Result<PathBuf> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../peers/x/x-peers.cpp");
    let program = folder.join("x-peers");
    let status =
        Command::new("g++").arg("-O2").arg(source).arg("-o").arg(&program).args(["-lassimp", "-lIrrlicht"]).status();
    ensure!(
        status.is_ok_and(|status| status.success()),
        "cannot build the peer: install g++, libassimp-dev and libirrlicht-dev"
    );
    Ok(program)
}

fn files_for(folder: &Path, peer: &str) -> Result<Vec<PathBuf>> {
    let Ok(table) = fs::read_to_string(folder.join("EXPECTED.tsv")) else {
        let entries = folder.read_dir().with_context(|| format!("cannot list {}", folder.display()))?;
        let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        files.sort();
        return Ok(files);
    };
    let mut lines = table.lines().map(|line| line.split('\t'));
    let columns = lines.next().context("EXPECTED.tsv is empty")?;
    let rows = lines.map(|cells| columns.clone().zip(cells).collect::<HashMap<_, _>>());
    let correct = rows.filter(|row| row.get(format!("{peer}_matches").as_str()) == Some(&"yes"));
    Ok(correct.filter_map(|row| Some(folder.join(row.get("file")?))).collect())
}

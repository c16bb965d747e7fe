//! `load-scaling`: whether reading `.x` files stays linear in time and memory.

use std::{fs, path::PathBuf};

use alula_assets::{
    Model,
    model::{Clip, Keys, Node, Track, XEncoding},
    shapes,
};
use anyhow::Result;

use crate::load;

/// Makes ever larger .x files, up to 300 MB and 100,000 frames, and prints the time and peak memory to read each.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Keeps the files in this folder, for `load-peers`.
    #[arg(long)]
    keep: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = args.keep.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(folder)?;
    let spheres = [120, 380, 1200].map(|rings| (format!("sphere-{rings}"), sphere as fn(u32) -> Model, rings));
    let crowds = [1000, 10_000, 100_000].map(|frames| (format!("frames-{frames}"), crowd as fn(u32) -> Model, frames));
    println!("{:22} {:>8} {:>9} {:>7} {:>12}", "file", "MB", "ms", "MB/s", "memory/file");
    for (name, make, size) in spheres.into_iter().chain(crowds) {
        let model = make(size);
        for encoding in [XEncoding::Text, XEncoding::Binary] {
            let name = format!("{name}-{encoding}.x");
            let file = folder.join(&name);
            fs::write(&file, model.to_x(encoding)?)?;
            let [ms, peak] = load::figures(load::command(&file)?.args(["--memory", "--runs", "3"]))?;
            let bytes = file.metadata()?.len() as f64;
            println!("{name:22} {:8.1} {ms:9.2} {:7.0} {:12.2}", bytes / 1e6, bytes / 1e3 / ms, peak / bytes);
        }
    }
    Ok(())
}

/// One large mesh.
fn sphere(rings: u32) -> Model {
    shapes::sphere(100.0, rings, rings).into()
}

/// A tree of frames, each with a small mesh and an animation.
fn crowd(frames: u32) -> Model {
    let mut model = Model::from(shapes::plane([1.0, 1.0], 1));
    let node = |index: usize| Node {
        name: format!("part{index}"),
        parent: index.checked_sub(1).map(|above| above / 4),
        meshes: vec![0],
        ..Node::default()
    };
    model.nodes = (0..frames as usize).map(node).collect();
    let translation = Keys { times: vec![0.0, 1.0], values: vec![[0.0; 3].into(), [1.5; 3].into()] };
    let tracks = (0..frames as usize).map(|node| Track { node, translation: translation.clone(), ..Track::default() });
    model.clips.push(Clip { name: "drift".into(), duration: 1.0, tracks: tracks.collect() });
    model
}

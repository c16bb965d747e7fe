//! Alula's benchmarks. `docs/performance.md` says how to read them.

mod game;
mod lap;
mod load;
mod load_peers;
mod load_scaling;
mod scene;
mod scene_peers;
mod statistics;
mod text;
mod world;

use std::process::ExitCode;

use clap::Parser;

/// Alula's benchmarks.
#[derive(Parser)]
#[command(name = "alula-bench")]
enum Command {
    Scene(scene::Args),
    ScenePeers(scene_peers::Args),
    Text(text::Args),
    World(world::Args),
    #[command(hide = true)]
    BakeWorld(world::Map),
    Game(game::Args),
    Load(load::Args),
    LoadPeers(load_peers::Args),
    LoadScaling(load_scaling::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Scene(args) => scene::run(&args),
        Command::ScenePeers(args) => scene_peers::run(&args),
        Command::Text(args) => text::run(&args),
        Command::World(args) => world::run(&args),
        Command::BakeWorld(map) => world::bake(&map),
        Command::Game(args) => game::run(&args),
        Command::Load(args) => load::run(&args),
        Command::LoadPeers(args) => load_peers::run(&args),
        Command::LoadScaling(args) => load_scaling::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

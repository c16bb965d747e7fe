//! All that can be settled, and refused, before a device is opened.

use alula_assets::file;
use alula_render::GpuOptions;
use anyhow::{Result, ensure};
use etcetera::BaseStrategy;

use super::Blueprint;
use crate::{Launch, Options, Replay, Saves, UsageError, Window};

pub(super) struct Plan {
    pub options: Options,
    pub window: Window,
    pub gpu: GpuOptions,
    pub saves: Saves,
    pub replay: Option<Replay>,
}

impl Plan {
    /// `None` if the game has already done all that was asked.
    pub(super) fn new(title: &str, game: Blueprint, mut options: Options) -> Result<Option<Self>> {
        let replay = options.replay.as_ref().map(Replay::load).transpose()?;
        replay.iter().for_each(|replay| options.fill_in(&replay.flags));
        if (game.configure)(&mut options)? == Launch::Exit {
            return Ok(None);
        }
        check_outputs(&options)?;

        let home = etcetera::base_strategy::choose_native_strategy().ok().filter(|_| !options.headless);
        let saves = if options.headless { Saves::in_memory() } else { Saves::of_player(title) };
        let cache_folder = home.map(|home| home.cache_dir().join(folder_name(title)));
        Ok(Some(Self {
            window: Window::new(title, &options),
            gpu: GpuOptions { device: options.gpu.clone(), validate: options.validate, cache_folder },
            saves: saves.versioned(game.save_version, game.migrate),
            replay,
            options,
        }))
    }
}

/// An hour's flight must not end with nowhere to put its replay, or with one output on top of another.
fn check_outputs(options: &Options) -> Result<()> {
    let Options { screenshot, wav, record, report, replay, .. } = options;
    if let Some(path) = screenshot.as_ref().filter(|path| !["png", "jpg", "jpeg"].contains(&&*file::extension_of(path)))
    {
        let message = format!("--screenshot writes PNG or JPEG, so end {} with .png or .jpg", path.display());
        return Err(UsageError(message).into());
    }
    let mut taken = Vec::from_iter(replay);
    for path in [screenshot, wav, record, report].into_iter().flatten() {
        ensure!(file::folder_of(path).is_dir(), "cannot write {}: its folder does not exist", path.display());
        ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
        ensure!(!taken.contains(&path), UsageError(format!("two flags name the file {}", path.display())));
        taken.push(path);
    }
    Ok(())
}

/// "Tower Defence: II" gives `tower-defence-ii`.
pub(crate) fn folder_name(title: &str) -> String {
    let words: Vec<_> = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "alula".to_owned() } else { words.join("-").to_lowercase() }
}

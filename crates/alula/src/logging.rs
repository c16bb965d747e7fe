//! Logs on standard error, and traces for Perfetto.

use std::{fs::File, io::IsTerminal, path::Path};

use anyhow::{Context as _, Result};
use tracing::{Level, level_filters::LevelFilter};
use tracing_chrome::{ChromeLayerBuilder, FlushGuard};
use tracing_subscriber::{Layer, filter::Targets, fmt, prelude::*};

/// Starts logging at the levels that `RUST_LOG` names. The trace is complete once the guard is dropped.
///
/// A game that has set its own subscriber, as for Tracy, keeps it.
pub(crate) fn start(trace: Option<&Path>) -> Result<Option<FlushGuard>> {
    let wanted = std::env::var("RUST_LOG").ok().and_then(|levels| levels.parse().ok());
    let usual = || Targets::new().with_default(Level::INFO).with_targets(NOISY);
    let levels: Targets = wanted.unwrap_or_else(usual);
    let log = fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .without_time()
        .with_target(false)
        .with_filter(levels);

    let create = |path: &Path| File::create(path).with_context(|| format!("cannot write {}", path.display()));
    let file = trace.map(create).transpose()?;
    let (trace, guard) = file.map(|file| ChromeLayerBuilder::new().writer(file).include_args(true).build()).unzip();
    let trace = trace.map(|trace| trace.with_filter(Targets::new().with_default(Level::DEBUG)));
    tracing_subscriber::registry().with(log).with(trace).try_init().ok();
    Ok(guard)
}

/// Libraries whose routine messages mean nothing to a player.
const NOISY: [(&str, LevelFilter); 5] = [
    ("winit", LevelFilter::ERROR),
    ("sctk", LevelFilter::ERROR),
    ("gpu_allocator", LevelFilter::ERROR),
    ("gilrs", LevelFilter::ERROR),
    // It goes on trying to rumble a gamepad that has been unplugged.
    ("gilrs_core::platform::platform::ff", LevelFilter::OFF),
];

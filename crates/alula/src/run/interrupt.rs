//! Ctrl-C and the system's request to end, which a game answers as it does its window closing.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag, low_level,
};

/// The signal that came, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on the first signal is only noted. A second ends the program at once, in case the game hangs.
pub(super) fn watch() {
    let is_second = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        let watched = flag::register_conditional_default(signal, is_second.clone())
            .and_then(|_| flag::register(signal, is_second.clone()))
            .and_then(|_| flag::register_usize(signal, SIGNAL.clone(), signal as usize));
        if let Err(error) = watched {
            tracing::warn!("an interrupt will end the game without saving: {error}");
        }
    }
}

pub(super) fn has_come() -> bool {
    SIGNAL.load(Relaxed) != 0
}

/// Ends the program by the signal, if one came, so that a script that runs it stops too.
pub(super) fn pass_on() {
    if has_come() {
        low_level::emulate_default_handler(SIGNAL.load(Relaxed) as i32).ok();
    }
}

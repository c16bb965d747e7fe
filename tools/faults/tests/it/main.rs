//! Each test starts the probe on a desktop of its own, does something to it, and sees how it copes.

#![cfg(target_os = "linux")]

mod desktop;
mod devices;
mod gpu;
mod probe;
mod storage;
mod time;
mod window;

use std::{
    process::{Child, Command},
    time::{Duration, Instant},
};

/// Generous, for a busy machine that draws on its processor.
const PATIENCE: Duration = Duration::from_secs(120);

/// A process that does not outlive a failed test.
struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Self {
        let name = command.get_program().to_owned();
        Self(command.spawn().unwrap_or_else(|error| panic!("{name:?}: {error}; run `cargo xtask setup`")))
    }

    fn signal(&self, name: &str) {
        assert!(succeeds(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())])));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn succeeds(command: &mut Command) -> bool {
    Process::start(command).0.wait().unwrap().success()
}

#[track_caller]
fn wait_for(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

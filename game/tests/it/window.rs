//! The real window, on a display of its own, driven by real key events. Needs Xvfb and xdotool.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use alula::{json::Value, prelude::*};

/// Generous, for a busy machine that draws on its processor.
const PATIENCE: Duration = Duration::from_secs(120);

/// A process that does not outlive a failed test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Desktop {
    display: String,
    _server: Process,
}

impl Desktop {
    fn open() -> Self {
        // Without `-noreset`, the server restarts each time xdotool leaves, and may turn the game away.
        let args = ["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"];
        let server = Command::new("Xvfb").args(args).stdout(Stdio::piped()).spawn();
        let mut server = Process(server.expect("Xvfb is missing: run `cargo xtask setup`"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), _server: server }
    }

    /// What xdotool printed, if it succeeded.
    fn xdotool(&self, args: &str) -> Option<String> {
        let output = Command::new("xdotool").env("DISPLAY", &self.display).args(args.split(' ')).output();
        let output = output.expect("xdotool is missing: run `cargo xtask setup`");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// The game, with `folder` for its home, so that it stays away from the player's own files.
fn ridgeline(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ridgeline"));
    command.current_dir(folder).args(args.split(' ')).args(["--quality", "low", "--size", "320x180"]);
    command.env("XDG_DATA_HOME", folder).env("XDG_CACHE_HOME", folder).env_remove("WAYLAND_DISPLAY");
    command
}

fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn keys_fly_the_aircraft_in_a_window_that_can_be_resized() {
    let (folder, desktop) = (tempfile::tempdir().unwrap(), Desktop::open());
    let folder = folder.path();
    let report = |name: &str| alula::json::from_slice::<Value>(&fs::read(folder.join(name)).unwrap()).unwrap();

    let mut game = ridgeline(folder, "free --seconds 4 --validate --record run --report flown --screenshot last.png");
    let mut game = Process(game.env("DISPLAY", &desktop.display).spawn().unwrap());
    let window = wait_for("a window called Ridgeline", || {
        assert_eq!(game.0.try_wait().unwrap(), None, "the game ended early");
        desktop.xdotool("search --onlyvisible --name Ridgeline")
    });
    desktop.xdotool(&format!("windowfocus --sync {window} keydown s windowsize {window} 200 300")).unwrap();
    desktop.xdotool(&format!("sleep 0.3 windowsize {window} 400 220")).unwrap();
    assert!(wait_for("the end of the flight", || game.0.try_wait().unwrap()).success());

    let (flown, picture) = (report("flown"), Image::load(folder.join("last.png")).unwrap());
    assert_eq!((&flown["validation_errors"], picture.width, picture.height), (&0.into(), 400, 220));

    for args in ["free --seconds 4 --headless --report idle", "--replay run --headless --report replayed"] {
        assert!(ridgeline(folder, args).status().unwrap().success());
    }
    let height = |report: &Value| report["position"][1].as_f64().unwrap();
    assert!(height(&flown) > height(&report("idle")) + 10.0, "S pulls the nose up");
    assert_eq!(report("replayed")["state_hash"], flown["state_hash"]);
}

#[test]
fn losing_the_focus_pauses_the_flight() {
    let (folder, desktop) = (tempfile::tempdir().unwrap(), Desktop::open());
    let _game =
        Process(ridgeline(folder.path(), "free --from runway").env("DISPLAY", &desktop.display).spawn().unwrap());
    let window = wait_for("a window", || desktop.xdotool("search --onlyvisible --name Ridgeline"));
    let after = |actions: &str, title: &str| {
        desktop.xdotool(actions).unwrap();
        wait_for(title, || desktop.xdotool(&format!("getwindowname {window}")).filter(|name| name == title));
    };
    after(&format!("windowfocus --sync {window} key Escape"), "Ridgeline (paused)");
    after("key Escape", "Ridgeline");
    // Window 0 is none at all.
    after("keydown w windowfocus 0", "Ridgeline (paused)");
}

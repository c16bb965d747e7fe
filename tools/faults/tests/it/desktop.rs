//! Xvfb and Weston.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use tempfile::TempDir;

use crate::{Process, succeeds, wait_for};

pub(crate) struct Desktop {
    /// The variable by which a program finds it.
    pub address: (&'static str, String),
    /// A window manager goes before its server.
    programs: Vec<Process>,
    folder: TempDir,
}

impl Desktop {
    /// With no window manager.
    pub(crate) fn x11() -> Self {
        // Without `-noreset`, the server restarts each time xdotool leaves, and may turn the game away.
        let args = ["-displayfd", "1", "-screen", "0", "400x300x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Process::start(Command::new("Xvfb").args(args).stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let address = ("DISPLAY", format!(":{}", number.trim()));
        Self { address, programs: vec![server], folder: tempfile::tempdir().unwrap() }
    }

    pub(crate) fn openbox() -> Self {
        let mut desktop = Self::x11();
        let manager = Process::start(desktop.command("openbox").args(["--sm-disable", "--startup", "touch ready"]));
        desktop.programs.insert(0, manager);
        wait_for("Openbox", || desktop.folder.path().join("ready").exists());
        desktop
    }

    /// A screen of 400 x 300 pixels, at two to a point.
    pub(crate) fn weston() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let socket = folder.path().join("wayland");
        let address = ("WAYLAND_DISPLAY", socket.display().to_string());
        let mut desktop = Self { address, programs: Vec::new(), folder };
        let args = "--backend=headless-backend.so --no-config --socket=wayland --width=200 --height=150 --scale=2";
        let mut weston = desktop.command("weston");
        desktop.programs.push(Process::start(weston.args(args.split(' ')).env_remove("WAYLAND_DISPLAY")));
        wait_for("Weston", || socket.exists());
        desktop
    }

    pub(crate) fn crash(&mut self) {
        self.programs.clear();
    }

    /// A program on this desktop, which stays away from the user's own.
    pub(crate) fn command(&self, program: &str) -> Command {
        let (mut command, folder) = (Command::new(program), self.folder.path());
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env(self.address.0, &self.address.1);
        command.env("HOME", folder).env("XDG_RUNTIME_DIR", folder).current_dir(folder);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// Runs xdotool's commands on the probe's window, once that is shown.
    #[track_caller]
    pub(crate) fn xdotool(&self, commands: &str) {
        let words = "search --sync --onlyvisible --name Probe".split(' ').chain(commands.split(' '));
        assert!(succeeds(self.command("xdotool").args(words)), "{commands}");
    }
}

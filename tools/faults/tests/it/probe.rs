//! The game under test, with a folder for its home.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver},
};

use alula::{Saves, json::Value};
use tempfile::TempDir;

use crate::{PATIENCE, Process, desktop::Desktop, wait_for};

const PROGRAM: &str = env!("CARGO_BIN_EXE_probe");

/// One of this package's examples.
pub(crate) fn stand_in(name: &str) -> PathBuf {
    let library = Path::new(PROGRAM).with_file_name(format!("examples/lib{name}.so"));
    assert!(library.exists(), "`cargo test` builds {name} only when no target is named");
    library
}

/// A probe that has not yet started. It has no sound card.
pub(crate) struct Setup {
    pub command: Command,
    pub home: TempDir,
}

impl Setup {
    pub(crate) fn on(desktop: &Desktop, args: &str) -> Self {
        let mut setup = Self::after("true", args);
        setup.command.env(desktop.address.0, &desktop.address.1);
        setup
    }

    /// With no desktop, after a shell command.
    pub(crate) fn after(prelude: &str, args: &str) -> Self {
        let (mut command, home) = (Command::new("sh"), tempfile::tempdir().unwrap());
        command.args(["-c", &format!("{prelude}; exec \"$@\""), "sh", PROGRAM, "--quality", "low", "--size", "96x64"]);
        command.args(args.split_whitespace()).current_dir(&home);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("RUST_LOG");
        command.env("XDG_DATA_HOME", home.path()).env("XDG_CACHE_HOME", home.path());
        command.env("ALSA_CONFIG_PATH", home.path().join("alsa.conf"));
        fs::write(home.path().join("alsa.conf"), "").unwrap();
        Self { command, home }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub(crate) fn start(mut self) -> Probe {
        let log = File::create(self.path("log")).unwrap();
        let mut process = Process::start(self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log));
        let (lines, (sender, answers)) = (BufReader::new(process.0.stdout.take().unwrap()).lines(), mpsc::channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Probe { process, answers, home: self.home }
    }
}

pub(crate) struct Probe {
    pub process: Process,
    answers: Receiver<String>,
    home: TempDir,
}

impl Probe {
    /// One that has drawn its first frames.
    pub(crate) fn on(desktop: &Desktop, args: &str) -> Self {
        let mut probe = Setup::on(desktop, args).start();
        probe.draws();
        probe
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }

    pub(crate) fn saves(&self) -> Saves {
        Saves::in_folder(self.path("probe"))
    }

    pub(crate) fn tell(&mut self, command: &str) {
        writeln!(self.process.0.stdin.as_mut().unwrap(), "{command}").ok();
    }

    /// Its state after the oldest command that it has not yet answered.
    #[track_caller]
    pub(crate) fn answer(&mut self) -> Value {
        let Ok(answer) = self.answers.recv_timeout(PATIENCE) else { panic!("no answer: {}", self.log()) };
        answer.parse().unwrap()
    }

    #[track_caller]
    pub(crate) fn ask(&mut self, command: &str) -> Value {
        self.tell(command);
        self.answer()
    }

    /// Waits for a part of its state to have a value.
    #[track_caller]
    pub(crate) fn expect(&mut self, key: &str, value: impl Into<Value>) {
        let value = value.into();
        wait_for(&format!("{key} to be {value}"), || self.ask("state")[key] == value);
    }

    /// Waits for a count to go up.
    #[track_caller]
    pub(crate) fn goes_on(&mut self, key: &str, by: u64) {
        let goal = self.ask("state")[key].as_u64().unwrap() + by;
        wait_for(&format!("more {key}"), || self.ask("state")[key].as_u64().unwrap() >= goal);
    }

    #[track_caller]
    pub(crate) fn draws(&mut self) {
        self.goes_on("draws", 3);
    }

    /// It steps, and soon draws nothing.
    #[track_caller]
    pub(crate) fn goes_on_unseen(&mut self) {
        self.goes_on("steps", 30);
        let draws = self.ask("state")["draws"].clone();
        self.goes_on("steps", 30);
        assert_eq!(self.ask("state")["draws"], draws);
    }

    #[track_caller]
    pub(crate) fn wait(&mut self) -> ExitStatus {
        wait_for("the end of the game", || self.process.0.try_wait().unwrap().is_some());
        self.process.0.wait().unwrap()
    }

    /// It ends with its progress saved, and with no warning, from validation or anything else.
    #[track_caller]
    pub(crate) fn ends_well(&mut self) {
        let (status, log) = (self.wait(), self.log());
        assert!(status.success() && log.lines().all(|line| line.contains("INFO")), "{status}: {log}");
        self.assert_saved();
    }

    #[track_caller]
    pub(crate) fn quit(&mut self) {
        self.ask("quit");
        self.ends_well();
    }

    /// It ends with status 1 and one message.
    #[track_caller]
    pub(crate) fn fails_with(&mut self, words: &str) {
        let (status, log) = (self.wait(), self.log());
        let errors: Vec<_> = log.lines().filter(|line| line.starts_with("error: ")).collect();
        let is_clear = matches!(errors[..], [error] if error.contains(words)) && !log.contains("panicked");
        assert!(status.code() == Some(1) && is_clear, "{status}: {log}");
    }

    #[track_caller]
    pub(crate) fn assert_saved(&self) {
        assert!(self.saves().load::<u64>("progress") > 0, "its progress is lost: {}", self.log());
    }
}

//! A scratch folder to run the tools in.

use std::{fs, path::PathBuf, process::Command};

use alula_assets::Image;
use serde_json::Value;

/// A textured slope, 2 wide and 5 long, that rises by 3 towards -Z.
pub(crate) const RAMP: &str =
    "mtllib ramp.mtl\no ramp\nv 0 0 0\nv 2 0 0\nv 2 3 -4\nv 0 3 -4\nvt 0 0\nusemtl wood\nf 1/1 2/1 3/1 4/1\n";

pub(crate) struct Desk(tempfile::TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `ramp.obj`, `ramp.mtl` and `wood.png` in `folder`.
    pub(crate) fn with_ramp(self, folder: &str) -> Self {
        self.write(&format!("{folder}/ramp.obj"), RAMP);
        self.write(&format!("{folder}/ramp.mtl"), "newmtl wood\nmap_Kd wood.png");
        self.write(&format!("{folder}/wood.png"), Image::filled(2, 2, [150, 90, 30, 255]).encode_png().unwrap());
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn run_words(&self, words: &[&str]) -> Run {
        let output = Command::new(env!("CARGO_BIN_EXE_alula-tools")).args(words).current_dir(&self.0).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), out, err }
    }

    /// Runs a shell line, in which `$0` is the tool.
    #[cfg(target_os = "linux")]
    pub(crate) fn shell(&self, line: &str) -> std::process::Output {
        Command::new("sh").args(["-c", line, env!("CARGO_BIN_EXE_alula-tools")]).current_dir(&self.0).output().unwrap()
    }

    /// Runs a line of words that are separated by spaces, and checks its exit status.
    #[track_caller]
    pub(crate) fn run(&self, line: &str, status: i32) -> Run {
        let run = self.run_words(&line.split(' ').collect::<Vec<_>>());
        assert_eq!(run.status, status, "{line}: {run:?}");
        run
    }

    /// Checks that a line fails with this status and a message that holds `cause`.
    #[track_caller]
    pub(crate) fn fails(&self, line: &str, status: i32, cause: &str) {
        let run = self.run(line, status);
        assert!(run.err.contains(cause), "{line}: {run:?}");
    }

    #[track_caller]
    pub(crate) fn inspect(&self, name: &str) -> Value {
        let run = self.run_words(&["inspect", name, "--json"]);
        serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"))
    }
}

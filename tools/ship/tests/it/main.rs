//! Tests of `cargo xtask dist`, on games too small to need the framework.

use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs::{self, File},
    path::Path,
    process::Command,
};

use zip::ZipArchive;

const GAME: &str = "[package]\nname = 'tiny'\nversion = '1.2.3'\nedition = '2024'\n";
const MAIN: &str = r#"fn main() {
    let asset = std::env::current_exe().unwrap().with_file_name("assets/levels/première étape.txt");
    print!("{}", std::fs::read_to_string(asset).unwrap());
}"#;
const OWN_TERMS: &str = "Copyright The Plain authors. Anyone may use this, so long as this notice goes with it.";

fn write(folder: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

/// The exit status, standard output and standard error.
fn dist(game: &Path) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_alula-ship"));
    let output = command.arg("dist").arg(game).env("CARGO_TARGET_DIR", game.join("target")).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_packed_game_runs_with_its_assets_and_carries_its_licences() {
    let home = tempfile::tempdir().unwrap();
    let mut manifest = format!("{GAME}metadata.dist.include = ['../manual.txt', 'LICENSE']\n");
    for (name, table, licence) in [
        ("plain", "dependencies", "MIT"),
        ("weak", "dependencies", "MPL-2.0"),
        ("either", "dependencies", "MPL-2.0/Zlib"),
        ("unused", "dev-dependencies", "GPL-3.0-only"),
    ] {
        let library = format!("[package]\nname = '{name}'\nedition = '2024'\nlicense = '{licence}'");
        write(&home.path().join(name), &[("Cargo.toml", &library), ("src/lib.rs", "")]);
        manifest += &format!("[{table}.{name}]\npath = '../{name}'\n");
    }
    write(home.path(), &[("plain/LICENSE.md", OWN_TERMS), ("either/LICENSE", "../LICENSE"), ("manual.txt", "Fly.")]);
    let game = home.path().join("My Game");
    write(&game, &[("Cargo.toml", &manifest), ("src/main.rs", MAIN), ("LICENSE", "Mine."), ("notes.txt", "")]);
    write(&game.join("assets"), &[("levels/première étape.txt", "hills"), (".git/config", "")]);

    let (status, path, warnings) = dist(&game);
    assert_eq!(status, 0, "{warnings}");
    assert!(warnings.contains("warning: weak 0.0.0 is under MPL-2.0") && !warnings.contains("warning: either"));
    let top = format!("tiny-1.2.3-{OS}-{ARCH}");
    assert!(Path::new(path.trim_end()).ends_with(format!("target/dist/{top}.zip")));

    let mut archive = ZipArchive::new(File::open(path.trim_end()).unwrap()).unwrap();
    archive.extract(home.path()).unwrap();
    fs::remove_dir_all(&game).unwrap();
    let unpacked = home.path().join(top);
    assert_eq!(Command::new(unpacked.join(format!("tiny{EXE_SUFFIX}"))).output().unwrap().stdout, b"hills");
    let read = |name| fs::read_to_string(unpacked.join(name)).unwrap();
    assert_eq!([read("LICENSE"), read("manual.txt")], ["Mine.", "Fly."]);
    assert_eq!(archive.len(), 5, "the program, an asset, the manual and two files of licences");

    let notices = read("THIRD-PARTY-LICENCES.txt");
    for words in [OWN_TERMS, "Mozilla Public License", "zlib License", "weak 0.0.0 (MPL-2.0)\n    Its source code is"] {
        assert!(notices.contains(words), "{words}");
    }
    assert!(!notices.contains("unused") && !notices.contains("../LICENSE"));
}

#[test]
fn mistakes_are_named_and_leave_no_archive() {
    let (game, empty) = (("Cargo.toml", GAME), ("src/main.rs", "fn main() {}"));
    let including = |list| format!("{GAME}metadata.dist.include = {list}");
    for (files, words) in [
        (&[][..], "no Cargo.toml"),
        (&[("Cargo.toml", "[package")], "cannot read the game"),
        (
            &[("Cargo.toml", "[workspace]\nmembers = ['a']"), ("a/Cargo.toml", GAME), ("a/src/lib.rs", "")],
            "a workspace",
        ),
        (&[game, ("src/lib.rs", "")], "no program"),
        (&[game, empty, ("src/bin/editor.rs", "")], "default-run"),
        (&[game, ("src/main.rs", "fn main() {")], "does not build"),
        (&[("Cargo.toml", &including("'manual.txt'")), empty], "a list of paths"),
        (&[("Cargo.toml", &including("['gone.txt']")), empty], "gone.txt"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), files);
        let (status, path, errors) = dist(folder.path());
        assert!(status == 1 && path.is_empty() && errors.contains(words), "{words}: {status}, {errors}");
        assert_eq!(folder.path().join("target/dist").read_dir().into_iter().flatten().count(), 0);
    }
}

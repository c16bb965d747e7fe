use std::{fs, path::Path, process::Command};

use serde_json::Value;

/// The exit status and standard error of `cargo xtask new`, run in `folder`.
fn new(folder: &Path, args: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_xtask")).arg("new").args(args).current_dir(folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn metadata(game: &Path, flag: &str) -> Value {
    let args = ["metadata", "--format-version=1", "--filter-platform=host-tuple", flag];
    let output = Command::new(env!("CARGO")).args(args).current_dir(game).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn any_folder_name_gives_a_package_and_a_title() {
    let home = tempfile::tempdir().unwrap();
    for (folder, package, title) in [
        ("coin-run", "coin-run", r#""Coin Run""#),
        ("deep/er/../space_race/", "space-race", r#""Space Race""#),
        ("Bob's Game of X-Wings!", "bobs-game-of-x-wings", r#""Bob's Game of X-Wings!""#),
        ("2048", "game-2048", r#""2048""#),
        ("match", "match-game", r#""Match""#),
        ("Test", "test-game", r#""Test""#),
        ("build", "build-game", r#""Build""#),
        ("alula", "alula-game", r#""Alula""#),
        ("Café Über", "cafe-uber", r#""Café Über""#),
        ("полёт", "poliot", r#""Полёт""#),
        ("___", "game", r#""Game""#),
        #[cfg(unix)]
        (r#"A "{source}" \n"#, "a-source-n", r#""A \"{source}\" \\n""#),
    ] {
        assert_eq!(new(home.path(), &[folder]), (0, String::new()));
        let game = home.path().join(folder.replace("er/../", ""));
        assert_eq!(metadata(&game, "--no-deps")["packages"][0]["name"], package);
        let code = fs::read_to_string(game.join("src/main.rs")).unwrap();
        assert!(code.contains(&format!("const TITLE: &str = {title};")), "{folder}");
    }
}

#[test]
fn a_game_has_all_the_starters_files_and_our_versions() {
    let game = tempfile::tempdir().unwrap();
    fs::create_dir(game.path().join(".git")).unwrap();
    assert_eq!(new(game.path(), &["."]).0, 0);

    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for folder in ["", "src", "assets"] {
        for entry in checkout.join("tools/starter").join(folder).read_dir().unwrap().map(Result::unwrap) {
            assert!(game.path().join(folder).join(entry.file_name()).exists(), "{entry:?} is not copied");
        }
    }
    let lock = fs::read_to_string(checkout.join("Cargo.lock")).unwrap();
    let packages = metadata(game.path(), "--offline")["packages"].as_array().unwrap().clone();
    assert!(packages.iter().any(|package| package["name"] == "alula"));
    for package in packages.iter().filter(|package| !package["source"].is_null()) {
        let entry = format!("name = {}\nversion = {}\n", package["name"], package["version"]);
        assert!(lock.contains(&entry), "{entry}");
    }
}

#[test]
fn a_git_url_takes_the_place_of_the_path() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(new(home.path(), &["--git", "file:///repositories/alula", "game"]).0, 0);
    let game = metadata(&home.path().join("game"), "--no-deps");
    assert_eq!(game["packages"][0]["dependencies"][0]["source"], "git+file:///repositories/alula");
}

#[test]
fn mistakes_are_named_and_change_nothing() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("README.md"), "mine").unwrap();
    for (args, status, words) in [
        (&["."][..], 1, "not an empty folder"),
        (&["README.md"], 1, "not an empty folder"),
        (&["missing/.."], 1, "not an empty folder"),
        (&["README.md/game"], 1, "cannot write"),
        (&[concat!(env!("CARGO_MANIFEST_DIR"), "/../tools/mine")], 1, "inside Alula's checkout"),
        (&[], 2, "needs a folder"),
        (&["My", "Game"], 2, "quotes"),
        (&["game", "--git"], 2, "--git"),
        (&["game", "--git", "../alula"], 2, "file://"),
    ] {
        let (found, errors) = new(home.path(), args);
        assert!(found == status && errors.lines().next().unwrap().contains(words), "{args:?}: {found}, {errors}");
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 1);
    assert_eq!(fs::read_to_string(home.path().join("README.md")).unwrap(), "mine");
}

use std::process::Command;

const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// The exit status, and the cargo commands that were run.
fn xtask(args: &[&str], variables: &[(&str, &str)]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(args)
        .env_clear()
        .env("CARGO", format!("{HERE}/tests/it/echo-cargo"))
        .env("ALULA_SKIP_SETUP", "1")
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn words_reach_the_right_program_unchanged() {
    for (args, expected) in [
        (&["play", "free", "--model", "my plane.x"][..], "alula-ridgeline|--|free|--model|my plane.x"),
        (&["convert", "$a.x", "--help"], "alula-tools|--|convert|$a.x|--help"),
        (&["view", "a.x"], "alula-view|--|a.x"),
        (&["bench", "load"], "alula-bench|--|load"),
    ] {
        assert_eq!(xtask(args, &[]), (0, format!("|run|--release|--package|{expected}|\n")));
    }
}

#[test]
fn exit_statuses_are_passed_on() {
    assert_eq!(xtask(&["check", "."], &[("STATUS", "1")]).0, 1);
    assert_eq!(xtask(&["check"], &[("STATUS", "2")]).0, 2);
    assert_eq!(xtask(&["test"], &[("STATUS", "101"), ("ALULA_CORPUS", "src")]).0, 101);
}

#[test]
fn bad_usage_is_status_2_and_runs_nothing() {
    for args in [&[][..], &["fly"], &["setup", "now"]] {
        assert_eq!(xtask(args, &[]), (2, String::new()));
    }
}

#[test]
fn corpus_tests_run_only_when_a_corpus_is_named() {
    assert_eq!(xtask(&["test"], &[]).1, "|test|--workspace|--no-fail-fast|\n");
    let (_, commands) = xtask(&["test"], &[("ALULA_CORPUS", "src")]);
    let last = commands.lines().nth(1).unwrap();
    assert!(
        last.starts_with('/') && last.ends_with("/src|test|--workspace|--no-fail-fast|--tests|--|--ignored|corpus|")
    );
    assert_eq!(xtask(&["test"], &[("ALULA_CORPUS", "nowhere")]), (1, String::new()));
}

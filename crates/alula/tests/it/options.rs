use alula::prelude::*;

use crate::{Empty, assert_says};

const FLAGS: &[Flag] =
    &[Flag::positional("mission", ""), Flag::switch("autopilot", ""), Flag::value("cell", "METRES", "")];

fn parse(line: &str) -> Result<Options, UsageError> {
    Options::parse(FLAGS, line.split_whitespace())
}

#[test]
fn flags_are_read_as_people_type_them() {
    let options = parse("--size=640X360 --quality HIGH free --cell -2.5 --autopilot --seconds .5").unwrap();
    assert_eq!((options.size, options.quality), (Some([640, 360].into()), Some(Quality::High)));
    assert_eq!((options.text("mission"), options.has("autopilot"), options.seconds), (Some("free"), true, Some(0.5)));
    assert_eq!(options.value("cell").unwrap(), Some(-2.5));
    assert_says(options.value::<u32>("cell"), &["--cell", "-2.5"]);
}

#[test]
fn each_mistake_is_named() {
    for (line, named) in [
        ("--sise 1x1", "--sise"),
        ("free another", "another"),
        ("--autopilot=yes", "--autopilot"),
        ("--size 0x100", "1280x720"),
        ("--size 100000x100000", "8192"),
        ("--seconds NaN", "NaN"),
        ("--seconds -1", "-1"),
        ("--quality best", "ultra"),
        ("--record --headless", "--record needs a value"),
        ("--wav", "--wav needs a value"),
    ] {
        assert_says(parse(line), &[named]);
    }
}

#[test]
fn outputs_that_cannot_work_are_refused_before_the_run() {
    assert_says(Headless::<Empty>::start(["--record", "no/such/folder/run"]), &["no/such/folder/run", "folder"]);
    assert_says(Headless::<Empty>::start(["--record", "same", "--report", "same"]), &["two flags", "same"]);
    assert_says(Headless::<Empty>::start(["--screenshot", "shot.gif"]), &[".png"]);
    assert_says(Headless::<Empty>::start(["--replay", "Cargo.toml"]), &["Cargo.toml", "damaged"]);
}

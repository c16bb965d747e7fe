use std::fs;

use alula::json::json;

use crate::{Process, desktop::Desktop, probe::Probe, succeeds, wait_for};

#[test]
fn a_thousand_resizes_end_at_the_last() {
    let desktop = Desktop::x11();
    let mut probe = Probe::on(&desktop, "--validate");
    let resize = |index| format!("windowsize {} {} sleep 0.002 ", 1 + index * 37 % 200, 1 + index * 53 % 150);
    desktop.xdotool(&((0..1000).map(resize).collect::<String>() + "windowsize 120 90"));
    probe.expect("size", json!([120, 90]));
    probe.draws();
    probe.quit();
}

#[test]
fn fullscreen_and_minimising_are_followed() {
    let desktop = Desktop::openbox();
    let mut probe = Probe::on(&desktop, "--validate");
    probe.expect("has_focus", true);
    for size in [[400, 300], [96, 64], [400, 300], [96, 64]] {
        desktop.xdotool("key --window 0 F11");
        probe.expect("size", json!(size));
        assert_eq!(probe.ask("state")["fullscreen"], size[0] == 400);
        probe.draws();
    }

    desktop.xdotool("windowminimize --sync");
    probe.expect("has_focus", false);
    probe.goes_on_unseen();
    assert!(succeeds(desktop.command("xdotool").args(["search", "--name", "Probe", "windowactivate"])));
    probe.draws();
    probe.quit();
}

#[test]
fn a_new_dpi_is_followed() {
    let desktop = Desktop::x11();
    let settings = tempfile::NamedTempFile::new().unwrap();
    let set_dpi = |dpi: u32| fs::write(&settings, format!("Xft/DPI {}\n", dpi * 1024)).unwrap();
    set_dpi(96);
    let daemon = Process::start(desktop.command("xsettingsd").arg("-c").arg(settings.path()));
    wait_for("xsettingsd", || succeeds(&mut desktop.command("dump_xsettings")));
    let mut probe = Probe::on(&desktop, "--validate");
    for (dpi, scale, size) in [(192, 2.0, [192, 128]), (144, 1.5, [144, 96])] {
        set_dpi(dpi);
        daemon.signal("HUP");
        probe.expect("scale", scale);
        probe.expect("size", json!(size));
        probe.draws();
    }
    probe.quit();
}

#[test]
fn keys_held_when_the_focus_goes_are_let_go() {
    let desktop = Desktop::x11();
    let mut probe = Probe::on(&desktop, "");
    probe.ask("capture");
    desktop.xdotool("windowfocus --sync keydown --window 0 d");
    probe.expect("roll", 1.0);
    assert!(succeeds(desktop.command("xdotool").args(["search", "--maxdepth", "0", "--name", "", "windowfocus"])));
    probe.expect("has_focus", false);
    probe.expect("roll", 0.0);

    desktop.xdotool("keyup --window 0 d windowfocus --sync");
    probe.expect("has_focus", true);
    assert_eq!(probe.ask("state")["roll"], 0.0);
    probe.quit();
}

#[test]
fn closing_does_not_wait_for_a_load() {
    let desktop = Desktop::openbox();
    let mut probe = Probe::on(&desktop, "");
    probe.expect("has_focus", true);
    assert_eq!(probe.ask("load")["loaded"], 0.0);
    // The first injected key changes the keyboard map, and Openbox is deaf while it reads the new one.
    wait_for("Alt+F4 to end the game", || {
        assert!(succeeds(desktop.command("xdotool").args(["key", "alt+F4", "sleep", "0.5"])));
        probe.process.0.try_wait().unwrap().is_some()
    });
    probe.ends_well();
}

#[test]
fn a_window_that_is_destroyed_under_the_game_costs_no_progress() {
    let desktop = Desktop::x11();
    let mut probe = Probe::on(&desktop, "");
    desktop.xdotool("windowclose");
    let (status, log) = (probe.wait(), probe.log());
    assert!(matches!(status.code(), Some(0 | 1)) && !log.contains("panicked"), "{status}: {log}");
    probe.assert_saved();
}

#[test]
fn wayland_scales_resizes_and_fills_the_screen() {
    let desktop = Desktop::weston();
    let mut probe = Probe::on(&desktop, "--validate");
    probe.expect("scale", 2.0);
    (0..30).for_each(|index| _ = probe.ask(&format!("resize {}", 1 + index * 37 % 150)));
    probe.ask("resize 100");
    probe.expect("size", json!([100, 100]));
    for size in [[400, 300], [100, 100]] {
        probe.ask("fullscreen");
        probe.expect("size", json!(size));
        probe.draws();
    }
    probe.ask("load");
    probe.quit();
}

#[test]
fn a_compositor_that_crashes_costs_no_progress() {
    let mut desktop = Desktop::weston();
    let mut probe = Probe::on(&desktop, "");
    desktop.crash();
    probe.fails_with("");
    probe.assert_saved();
}

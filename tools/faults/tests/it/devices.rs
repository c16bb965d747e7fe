use std::{
    fs::{self, File},
    io::{Read, Write},
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    desktop::Desktop,
    probe::{Probe, Setup, stand_in},
    succeeds, wait_for,
};

fn make_pipe(path: &Path) {
    assert!(succeeds(Command::new("mkfifo").arg(path)));
}

/// ALSA plays into the pipe `card/pcm`, while there is one.
const SOUND_CARD: &str = r#"pcm.default { type file; slave.pcm { type null }; file "card/pcm"; format raw }"#;

/// Plugs in the sound card, listens to a tenth of a second of the probe's hum, and pulls the card out.
fn hear_hum(probe: &Probe) {
    let [new, card] = ["new", "card"].map(|name| probe.path(name));
    fs::create_dir(&new).unwrap();
    make_pipe(&new.join("pcm"));
    fs::rename(new, &card).unwrap();
    let pipe = card.join("pcm");
    let listener = std::thread::spawn(move || {
        let (mut pipe, mut bytes) = (File::open(pipe).unwrap(), vec![0; 8 * 4800]);
        // The first are skipped, for the hum fades in.
        (0..3).for_each(|_| pipe.read_exact(&mut bytes).unwrap());
        fs::remove_dir_all(card).unwrap();
        bytes.as_chunks().0.iter().step_by(2).map(|&sample| f32::from_ne_bytes(sample)).collect::<Vec<_>>()
    });
    wait_for("sound", || listener.is_finished());
    let left = listener.join().unwrap();
    let cycles = left.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    let peak = left.iter().copied().fold(0.0, f32::max);
    assert!((47..=48).contains(&cycles) && (peak - 0.5).abs() < 0.01, "{cycles} cycles up to {peak}");
}

#[test]
fn sound_plays_whenever_there_is_a_card() {
    let desktop = Desktop::x11();
    let setup = Setup::on(&desktop, "");
    fs::write(setup.path("alsa.conf"), SOUND_CARD).unwrap();
    let mut probe = setup.start();
    probe.ask("hum");
    for _ in 0..2 {
        probe.draws();
        hear_hum(&probe);
    }
    probe.quit();
}

/// One of the evdev stand-in's devices.
struct Device(File, PathBuf);

impl Device {
    fn plug(probe: &Probe, number: u32) -> Self {
        let device = Self::plug_unseen(probe, number);
        let pipe = device.1.canonicalize().unwrap();
        let files = || fs::read_dir(format!("/proc/{}/fd", probe.process.0.id())).unwrap().flatten();
        wait_for("the game to open it", || files().any(|file| file.path().read_link().is_ok_and(|to| to == pipe)));
        device
    }

    /// It does not wait for the game.
    fn plug_unseen(probe: &Probe, number: u32) -> Self {
        let path = probe.path(&format!("input/event{number}"));
        make_pipe(&path);
        Self(File::options().read(true).write(true).open(&path).unwrap(), path)
    }

    fn send(&mut self, kind: u16, code: u16, value: i32) {
        let event = [&[0; 16][..], &kind.to_ne_bytes(), &code.to_ne_bytes(), &value.to_ne_bytes()].concat();
        self.0.write_all(&event).unwrap();
    }

    fn axis(&mut self, code: u16, value: i32) {
        self.send(3, code, value);
    }

    fn button(&mut self, code: u16, is_down: bool) {
        self.send(1, code, is_down.into());
    }

    fn unplug(self) {
        fs::remove_file(&self.1).unwrap();
    }
}

fn with_devices(desktop: &Desktop) -> Probe {
    let mut setup = Setup::on(desktop, "");
    fs::create_dir(setup.path("input")).unwrap();
    // The variable is split at spaces, which the checkout's path may have.
    let library = setup.path("evdev.so");
    std::os::unix::fs::symlink(stand_in("evdev"), &library).unwrap();
    setup.command.env("LD_PRELOAD", library).env("GILRS_DISABLE_UDEV", "1");
    let mut probe = setup.start();
    probe.draws();
    probe
}

#[test]
fn a_gamepad_unplugged_in_a_turn_lets_go_and_can_come_back() {
    let desktop = Desktop::x11();
    let mut probe = with_devices(&desktop);
    for _ in 0..2 {
        let mut pad = Device::plug(&probe, 0);
        // Up on the hat, and then the south button.
        for (value, run) in [(-1, 1.0), (0, 0.0)] {
            pad.axis(0x11, value);
            probe.expect("run", run);
        }
        pad.button(0x130, true);
        pad.axis(0, -1000);
        probe.expect("roll", -1.0);
        probe.expect("run", 1.0);

        fs::remove_file(probe.path("rumble")).ok();
        probe.ask("rumble");
        let levels = [u16::MAX, u16::MAX / 2].map(u16::to_ne_bytes).concat();
        wait_for("rumble", || fs::read(probe.path("rumble")).is_ok_and(|felt| felt == levels));

        pad.unplug();
        probe.expect("roll", 0.0);
        probe.expect("run", 0.0);
    }
    probe.quit();
}

#[test]
fn a_flight_stick_works_unbound_and_pedals_do_not_pass_for_one() {
    let desktop = Desktop::x11();
    let mut probe = with_devices(&desktop);
    let [mut pedals, mut stick] = [3, 1].map(|number| Device::plug(&probe, number));
    pedals.axis(0, -1000);
    // Right, forward and clockwise, with the throttle open, which is the low end of its axis.
    [(0, 1000), (1, -1000), (5, 1000), (6, -1000)].into_iter().for_each(|(code, value)| stick.axis(code, value));
    stick.button(0x120, true);
    probe.expect("run", 1.0);
    probe.expect("stick", [1.0; 4]);
    stick.unplug();
    probe.expect("stick", [0.0; 4]);
    probe.quit();
}

#[test]
fn devices_that_come_and_go_within_one_frame_are_all_noticed() {
    let desktop = Desktop::x11();
    let mut probe = with_devices(&desktop);
    probe.ask("stall");
    let [mut pad, mut stick] = [0, 1].map(|number| Device::plug_unseen(&probe, number));
    probe.draws();
    pad.axis(0, 1000);
    stick.axis(0, 1000);
    probe.expect("roll", 1.0);
    probe.expect("stick", [1.0, 0.0, 0.0, 0.0]);

    probe.ask("stall");
    pad.unplug();
    stick.unplug();
    probe.expect("roll", 0.0);
    probe.expect("stick", [0.0; 4]);
    probe.quit();
}

#[test]
fn unmapped_axes_are_bound_by_moving_them_and_stay_with_their_stick() {
    /// The kernel has no better name for it than `ABS_MISC`.
    const SLIDER: u16 = 0x28;
    let desktop = Desktop::x11();
    let mut probe = with_devices(&desktop);
    let [mut first, mut second] = [1, 2].map(|number| Device::plug(&probe, number));
    second.axis(SLIDER, -1000);
    probe.draws();
    probe.ask("listen throttle");
    second.axis(SLIDER, 0);
    probe.expect("is_listening", false);
    second.axis(SLIDER, 1000);
    probe.expect("throttle", 1.0);

    first.axis(SLIDER, -1000);
    first.axis(0, 1000);
    probe.draws();
    let state = probe.ask("state");
    assert!(state["throttle"] == 1.0 && state["roll"] == 0.0, "{state}");

    first.unplug();
    probe.draws();
    second.axis(SLIDER, -1000);
    probe.expect("throttle", 0.0);
    probe.quit();
    assert_eq!(probe.saves().load::<alula::json::Value>("bindings")["throttle"][0]["travel"], "Lever");
}

use std::{fs, os::unix::fs::symlink, process::Command};

use crate::{
    desktop::Desktop,
    probe::{Probe, Setup, stand_in},
    wait_for,
};

const OUT_OF_MEMORY: &str = "-2";
const DEVICE_LOST: &str = "-4";
const SURFACE_LOST: &str = "-1000000000";
const OUT_OF_DATE: &str = "-1000001004";

/// With the stand-in for the Vulkan loader.
fn fallible(mut setup: Setup) -> Setup {
    let libraries = String::from_utf8(Command::new("/sbin/ldconfig").arg("-p").output().unwrap().stdout).unwrap();
    let real = libraries.lines().find(|line| line.contains("libvulkan.so.1 ")).unwrap().rsplit(' ').next().unwrap();
    symlink(stand_in("loader"), setup.path("libvulkan.so.1")).unwrap();
    fs::create_dir(setup.path("fail")).unwrap();
    setup.command.env("LD_LIBRARY_PATH", setup.home.path()).env("REAL_LOADER", real);
    setup
}

fn playing(desktop: &Desktop, args: &str) -> Probe {
    let mut probe = fallible(Setup::on(desktop, args)).start();
    probe.draws();
    probe
}

fn fail(probe: &Probe, function: &str, code: &str) {
    fs::write(probe.path("fail").join(function), code).unwrap();
}

#[test]
fn what_is_missing_at_the_start_is_named() {
    let mut no_loader = Setup::after("true >libvulkan.so.1", "--headless");
    no_loader.command.env("LD_LIBRARY_PATH", no_loader.home.path());
    no_loader.start().fails_with("apt-get install libvulkan1");

    let mut no_device = Setup::after("true", "--headless");
    no_device.command.env("VK_DRIVER_FILES", "none.json").env("VK_ICD_FILENAMES", "none.json");
    no_device.start().fails_with("no usable Vulkan");

    let no_memory = fallible(Setup::after("true", "--headless"));
    fs::write(no_memory.path("fail/vkAllocateMemory"), OUT_OF_MEMORY).unwrap();
    no_memory.start().fails_with("out of memory");

    Setup::after("true", "").start().fails_with("pass --headless");
}

#[test]
fn a_lost_device_ends_the_game_with_its_progress_and_replay() {
    let desktop = Desktop::x11();
    for first in ["vkQueueSubmit2", "vkQueuePresentKHR", "vkAcquireNextImageKHR"] {
        let mut probe = playing(&desktop, "--record run.json --screenshot last.png");
        fail(&probe, first, DEVICE_LOST);
        probe.fails_with("the GPU stopped responding");
        probe.assert_saved();
        assert!(alula::Replay::load(probe.path("run.json")).unwrap().steps() > 0);
    }
}

#[test]
fn a_device_that_refuses_everything_is_no_worse() {
    let desktop = Desktop::x11();
    let mut probe = playing(&desktop, "--screenshot last.png");
    for function in ["vkDeviceWaitIdle", "vkWaitSemaphores", "vkQueueSubmit2"] {
        fail(&probe, function, DEVICE_LOST);
    }
    probe.fails_with("the GPU stopped responding");
    probe.assert_saved();
}

#[test]
fn running_out_of_memory_ends_the_game_with_its_progress() {
    let desktop = Desktop::x11();
    for function in ["vkCreateImage", "vkCreateSwapchainKHR"] {
        let mut probe = playing(&desktop, "");
        fail(&probe, function, OUT_OF_MEMORY);
        probe.tell("resize 200");
        probe.fails_with("out of memory");
        probe.assert_saved();
    }
}

#[test]
fn a_surface_that_is_lost_or_out_of_date_is_made_again() {
    for desktop in [Desktop::x11(), Desktop::weston()] {
        let mut probe = playing(&desktop, "");
        for function in ["vkAcquireNextImageKHR.once", "vkQueuePresentKHR.once"] {
            for code in [SURFACE_LOST, OUT_OF_DATE] {
                fail(&probe, function, code);
                wait_for("the fault", || !probe.path("fail").join(function).exists());
                probe.draws();
            }
        }
        probe.quit();
    }
}

#[test]
fn the_game_goes_on_unseen_while_its_surface_has_no_area() {
    let desktop = Desktop::x11();
    let mut probe = playing(&desktop, "--validate");
    fail(&probe, "area", "");
    probe.ask("resize 50");
    probe.expect("size", [50, 50]);
    probe.goes_on_unseen();
    fs::remove_file(probe.path("fail/area")).unwrap();
    probe.draws();
    probe.quit();
}

//! Preloaded, it makes the pipes in `./input` pass for the kernel's devices in `/dev/input`.
//!
//! `event0` is an Xbox 360 pad, `event3` is pedals, and the others are flight sticks of one unknown make. Rumble goes
//! to `./rumble`.

#![cfg(target_os = "linux")]
#![allow(unsafe_code, reason = "it stands in for a C library")]

use std::{
    ffi::{CStr, c_char, c_int, c_ulong},
    fs,
    path::Path,
};

/// Drops `/dev/` from the front of the paths that are ours.
unsafe fn redirect(path: *const c_char) -> *const c_char {
    // SAFETY: the caller passes a C string.
    unsafe { if CStr::from_ptr(path).to_bytes().starts_with(b"/dev/input") { path.add("/dev/".len()) } else { path } }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn open64(path: *const c_char, flags: c_int, mode: c_int) -> c_int {
    // SAFETY: the caller has kept to the real function's rules, here and below.
    unsafe { libc::syscall(libc::SYS_openat, libc::AT_FDCWD, redirect(path), flags, mode) as c_int }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn open(path: *const c_char, flags: c_int, mode: c_int) -> c_int {
    // SAFETY: as above.
    unsafe { open64(path, flags, mode) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn opendir(path: *const c_char) -> *mut libc::DIR {
    // SAFETY: as above.
    unsafe { libc::fdopendir(open64(path, libc::O_DIRECTORY | libc::O_CLOEXEC, 0)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn inotify_add_watch(watcher: c_int, path: *const c_char, mask: u32) -> c_int {
    // SAFETY: as above.
    unsafe { libc::syscall(libc::SYS_inotify_add_watch, watcher, redirect(path), mask) as c_int }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ioctl(file: c_int, request: c_ulong, data: *mut u8) -> c_int {
    let (number, kind, size) = (request as u8, (request >> 8) as u8, (request >> 16 & 0x3fff) as usize);
    if kind != b'E' {
        // SAFETY: as above.
        return unsafe { libc::syscall(libc::SYS_ioctl, file, request, data) as c_int };
    }
    // This one takes an effect's number, not a pointer.
    if number != 0x81 {
        let path = fs::read_link(format!("/proc/self/fd/{file}")).unwrap_or_default();
        // SAFETY: a request holds the size of its data.
        answer(&path, number, unsafe { std::slice::from_raw_parts_mut(data, size) });
    }
    0
}

/// The numbers are those of `linux/input.h`.
fn answer(device: &Path, number: u8, data: &mut [u8]) {
    let range = |least: i32, most: i32| [0, least, most].map(i32::to_ne_bytes).concat();
    let reply = match (number, device.ends_with("event0")) {
        // Its bus, maker, model and version; its name.
        (0x02, true) => [3, 0x045e, 0x028e, 0x0114].map(u16::to_ne_bytes).concat(),
        (0x02, false) => [3, 0xfff0, 0xfff1, 1].map(u16::to_ne_bytes).concat(),
        (0x06, _) if device.ends_with("event3") => b"Rudder Pedals".to_vec(),
        (0x06, _) => b"Stand-in".to_vec(),
        // Its buttons, axes and kinds of rumble.
        (0x21, true) => bits(&[0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e]),
        (0x21, false) => bits(&[0x120, 0x121]),
        (0x23, true) => bits(&[0, 1, 2, 3, 4, 5, 0x10, 0x11]),
        (0x23, false) => bits(&[0, 1, 5, 6, 0x28]),
        (0x35, true) => bits(&[0x50, 0x58, 0x59, 0x5a, 0x60]),
        // The range of its hat, and of any other axis.
        (0x50 | 0x51, _) => range(-1, 1),
        (0x40..0x80, _) => range(-1000, 1000),
        (0x80, _) => return drop(fs::write("rumble", &data[16..20])),
        _ => Vec::new(),
    };
    data.fill(0);
    data.iter_mut().zip(reply).for_each(|(slot, byte)| *slot = byte);
}

fn bits(set: &[usize]) -> Vec<u8> {
    let mut bytes = vec![0; 96];
    set.iter().for_each(|bit| bytes[bit / 8] |= 1 << (bit % 8));
    bytes
}

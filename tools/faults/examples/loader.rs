//! A `libvulkan.so.1` that passes every call to the one that `REAL_LOADER` names, until it is told to fail some.
//!
//! A file `fail/vkName` in the current folder holds the error for that function; `fail/vkName.once` is used up by it.
//! While `fail/area` exists, every surface has a size of zero, as a minimised window has on Windows.

#![cfg(target_os = "linux")]
#![allow(unsafe_code, reason = "it stands in for a C library")]

use std::{
    ffi::{CStr, c_char},
    fs,
    mem::transmute,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

/// Takes a handle and a name, and gives a function's address.
type Lookup = unsafe extern "C" fn(usize, *const c_char) -> usize;

static DEVICE: AtomicUsize = AtomicUsize::new(0);
static DEVICE_LOOKUP: AtomicUsize = AtomicUsize::new(0);
static SURFACE_LIMITS: AtomicUsize = AtomicUsize::new(0);

/// Defines `wrap`, which gives the stand-in for a function. Every argument of these is a word.
macro_rules! fallible {
    ($($name:ident($($argument:ident),*);)*) => {
        fn wrap(name: &CStr, real: usize) -> usize {
            $(if real != 0 && name.to_bytes() == stringify!($name).as_bytes() {
                static REAL: AtomicUsize = AtomicUsize::new(0);
                unsafe extern "C" fn stand_in($($argument: usize),*) -> i32 {
                    type Real = unsafe extern "C" fn($($argument: usize),*) -> i32;
                    // SAFETY: it is the real function, and the caller has kept to its rules.
                    let call = || unsafe { transmute::<usize, Real>(REAL.load(Relaxed))($($argument),*) };
                    failure(stringify!($name)).unwrap_or_else(call)
                }
                REAL.store(real, Relaxed);
                return stand_in as *const () as usize;
            })*
            real
        }
    };
}

fallible! {
    vkAcquireNextImageKHR(device, chain, timeout, semaphore, fence, index);
    vkAllocateMemory(device, info, allocator, memory);
    vkCreateImage(device, info, allocator, image);
    vkCreateSwapchainKHR(device, info, allocator, chain);
    vkDeviceWaitIdle(device);
    vkQueuePresentKHR(queue, info);
    vkQueueSubmit2(queue, count, submits, fence);
    vkWaitSemaphores(device, info, timeout);
}

fn failure(name: &str) -> Option<i32> {
    let once = format!("fail/{name}.once");
    let code = fs::read_to_string(&once).or_else(|_| fs::read_to_string(format!("fail/{name}"))).ok()?.parse().ok()?;
    fs::remove_file(once).ok();
    // A lost device runs nothing more, so the real one must not be left with work.
    // SAFETY: the device is alive, since it is being called, and only one thread calls it.
    unsafe {
        let (device, lookup) = (DEVICE.load(Relaxed), transmute::<usize, Lookup>(DEVICE_LOOKUP.load(Relaxed)));
        transmute::<usize, unsafe extern "C" fn(usize) -> i32>(lookup(device, c"vkDeviceWaitIdle".as_ptr()))(device);
    }
    Some(code)
}

/// `limits` begins with two counts and three sizes.
unsafe extern "C" fn surface_limits(adapter: usize, surface: usize, limits: *mut [u32; 8]) -> i32 {
    type Real = unsafe extern "C" fn(usize, usize, *mut [u32; 8]) -> i32;
    // SAFETY: the real function was stored before this one was handed out, and it fills `limits` if it succeeds.
    unsafe {
        let result = transmute::<usize, Real>(SURFACE_LIMITS.load(Relaxed))(adapter, surface, limits);
        if result == 0 && fs::exists("fail/area").is_ok_and(|exists| exists) {
            (&mut *limits)[2..].fill(0);
        }
        result
    }
}

unsafe extern "C" fn device_lookup(device: usize, name: *const c_char) -> usize {
    DEVICE.store(device, Relaxed);
    // SAFETY: the real lookup was stored before this one was handed out, and `name` is a C string.
    unsafe { wrap(CStr::from_ptr(name), transmute::<usize, Lookup>(DEVICE_LOOKUP.load(Relaxed))(device, name)) }
}

#[unsafe(export_name = "vkGetInstanceProcAddr")]
unsafe extern "C" fn instance_lookup(instance: usize, name: *const c_char) -> usize {
    // SAFETY: the test has named a real loader, and `name` is a C string.
    let (name, real) = unsafe {
        let loader = libc::dlopen(libc::getenv(c"REAL_LOADER".as_ptr()), libc::RTLD_NOW);
        let lookup = libc::dlsym(loader, c"vkGetInstanceProcAddr".as_ptr()) as usize;
        (CStr::from_ptr(name), transmute::<usize, Lookup>(lookup)(instance, name))
    };
    let (slot, stand_in) = match name.to_bytes() {
        b"vkGetDeviceProcAddr" => (&DEVICE_LOOKUP, device_lookup as *const ()),
        b"vkGetPhysicalDeviceSurfaceCapabilitiesKHR" => (&SURFACE_LIMITS, surface_limits as *const ()),
        _ => return wrap(name, real),
    };
    slot.store(real, Relaxed);
    stand_in as usize
}

//! What the workspace needs from a Linux system, and what each distribution calls it.

use Probe::*;

/// What is about to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The tools that use no devices.
    AssetTools,
    /// A program that draws off screen.
    Headless,
    /// A program that opens a window.
    Window,
    /// All the tests.
    Tests,
}

/// How to tell that something is installed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Probe {
    /// A program on the `PATH`.
    Program(&'static str),
    /// A pkg-config module.
    Headers(&'static str),
    /// A library that is opened at run time.
    Library(&'static str),
    /// Any Vulkan driver.
    Driver,
    /// Mesa's software Vulkan driver.
    Lavapipe,
    /// The Khronos validation layer.
    ValidationLayer,
}

/// Distributions that share a package manager and package names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Debian,
    Fedora,
    Arch,
    Suse,
}

impl Family {
    /// From the text of `/etc/os-release`.
    pub(super) fn of(os_release: &str) -> Option<Self> {
        let ids = os_release.lines().filter_map(|line| line.strip_prefix("ID=").or(line.strip_prefix("ID_LIKE=")));
        ids.flat_map(|ids| ids.split(['"', '\'', ' '])).find_map(|id| match id {
            "debian" | "ubuntu" => Some(Self::Debian),
            "fedora" | "rhel" => Some(Self::Fedora),
            "arch" => Some(Self::Arch),
            "suse" | "opensuse" => Some(Self::Suse),
            _ => None,
        })
    }

    /// The commands, for root, that install `packages`.
    pub(super) fn commands(self, packages: &[&'static str]) -> Vec<Vec<&'static str>> {
        let install = |words: &[&'static str]| [words, packages].concat();
        match self {
            // A fresh system has no package lists.
            Self::Debian => {
                vec![vec!["apt-get", "update"], install(&["apt-get", "install", "-y", "--no-install-recommends"])]
            }
            Self::Fedora => vec![install(&["dnf", "install"])],
            Self::Arch => vec![install(&["pacman", "-S", "--needed"])],
            Self::Suse => vec![install(&["zypper", "install"])],
        }
    }
}

/// One thing from the system.
#[derive(Clone, Copy, Debug)]
pub(super) struct Need {
    pub(super) probe: Probe,
    /// Its package in each [`Family`], in that order.
    packages: [&'static str; 4],
}

impl Need {
    pub(super) fn package(self, family: Family) -> &'static str {
        self.packages[family as usize]
    }

    pub(super) fn description(self) -> String {
        match self.probe {
            Program(name) | Library(name) => name.into(),
            Headers(module) => format!("the {module} headers"),
            Driver => "a Vulkan driver".into(),
            Lavapipe => "lavapipe".into(),
            ValidationLayer => "the Vulkan validation layers".into(),
        }
    }
}

/// All that `purpose` needs on a Wayland desktop, or else on X11.
pub(super) fn of(purpose: Purpose, wayland: bool) -> Vec<Need> {
    let desktop = if wayland { WAYLAND } else { X11 };
    match purpose {
        Purpose::AssetTools => COMPILER.to_vec(),
        Purpose::Headless => [COMPILER, DEVICES].concat(),
        Purpose::Window => [COMPILER, DEVICES, KEYBOARD, desktop].concat(),
        Purpose::Tests => [COMPILER, DEVICES, KEYBOARD, X11, WAYLAND, TESTS].concat(),
    }
}

const fn need(probe: Probe, packages: [&'static str; 4]) -> Need {
    Need { probe, packages }
}

/// For meshoptimizer.
const COMPILER: &[Need] = &[need(Program("c++"), ["g++", "gcc-c++", "gcc", "gcc-c++"])];

const DEVICES: &[Need] = &[
    need(Program("pkg-config"), ["pkg-config", "pkgconf-pkg-config", "pkgconf", "pkgconf-pkg-config"]),
    need(Headers("alsa"), ["libasound2-dev", "alsa-lib-devel", "alsa-lib", "alsa-devel"]),
    need(Headers("libudev"), ["libudev-dev", "systemd-devel", "systemd-libs", "systemd-devel"]),
    need(Library("libvulkan.so.1"), ["libvulkan1", "vulkan-loader", "vulkan-icd-loader", "libvulkan1"]),
    need(Driver, ["mesa-vulkan-drivers", "mesa-vulkan-drivers", "vulkan-driver", "libvulkan_lvp"]),
];

const KEYBOARD: &[Need] =
    &[need(Library("libxkbcommon.so.0"), ["libxkbcommon0", "libxkbcommon", "libxkbcommon", "libxkbcommon0"])];

const X11: &[Need] = &[
    need(Library("libX11.so.6"), ["libx11-6", "libX11", "libx11", "libX11-6"]),
    need(Library("libX11-xcb.so.1"), ["libx11-xcb1", "libX11-xcb", "libx11", "libX11-xcb1"]),
    need(Library("libXcursor.so.1"), ["libxcursor1", "libXcursor", "libxcursor", "libXcursor1"]),
    need(Library("libXi.so.6"), ["libxi6", "libXi", "libxi", "libXi6"]),
    need(
        Library("libxkbcommon-x11.so.0"),
        ["libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11", "libxkbcommon-x11-0"],
    ),
];

const WAYLAND: &[Need] = &[need(
    Library("libwayland-client.so.0"),
    ["libwayland-client0", "libwayland-client", "wayland", "libwayland-client0"],
)];

const TESTS: &[Need] = &[
    need(Lavapipe, ["mesa-vulkan-drivers", "mesa-vulkan-drivers", "vulkan-swrast", "libvulkan_lvp"]),
    need(
        ValidationLayer,
        ["vulkan-validationlayers", "vulkan-validation-layers", "vulkan-validation-layers", "vulkan-validationlayers"],
    ),
    need(Program("Xvfb"), ["xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb", "xorg-x11-server-Xvfb"]),
    need(Program("xauth"), ["xauth", "xorg-x11-xauth", "xorg-xauth", "xauth"]),
    need(Program("xdotool"), ["xdotool"; 4]),
    need(Program("xsettingsd"), ["xsettingsd"; 4]),
    need(Program("openbox"), ["openbox"; 4]),
    need(Program("weston"), ["weston"; 4]),
];

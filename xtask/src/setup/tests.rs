use super::*;

const DEBIAN: &str = "PRETTY_NAME=\"Debian GNU/Linux 12 (bookworm)\"\nVERSION_ID=\"12\"\nID=debian\n";
const INSTALL_TO_PLAY: &str = "apt-get install -y --no-install-recommends g++ libasound2-dev libudev-dev libvulkan1 \
    libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libxkbcommon0 mesa-vulkan-drivers pkg-config";

/// A machine with nothing but what has been installed on it.
#[derive(Default)]
struct Fresh {
    os_release: &'static str,
    wayland: bool,
    root: bool,
    sudo: bool,
    agrees: bool,
    /// Commands that hold this word fail.
    failing: Option<&'static str>,
    installed: Vec<String>,
    asked: Vec<String>,
    ran: Vec<String>,
}

fn debian() -> Fresh {
    Fresh { os_release: DEBIAN, ..Fresh::default() }
}

impl Fresh {
    fn ensure(&mut self, purpose: Purpose) -> Result<(), String> {
        ensure_on(self, purpose, Consent::Ask)
    }
}

impl System for Fresh {
    fn os_release(&self) -> String {
        self.os_release.into()
    }

    fn uses_wayland(&self) -> bool {
        self.wayland
    }

    fn is_root(&self) -> bool {
        self.root
    }

    fn has(&self, probe: Probe) -> bool {
        let need = needs::of(Purpose::Tests, true).into_iter().find(|need| need.probe == probe);
        need.map_or(self.sudo, |need| self.installed.iter().any(|name| name == need.package(Family::Debian)))
    }

    fn confirm(&mut self, question: &str) -> bool {
        self.asked.push(question.into());
        self.agrees
    }

    fn run(&mut self, words: &[&str]) -> bool {
        self.ran.push(words.join(" "));
        let succeeds = self.failing.is_none_or(|word| !words.contains(&word));
        if succeeds {
            self.installed.extend(words.iter().map(|word| word.to_string()));
        }
        succeeds
    }
}

#[test]
fn root_installs_without_asking_and_only_once() {
    let mut machine = Fresh { root: true, ..debian() };
    machine.ensure(Purpose::Window).unwrap();
    machine.ensure(Purpose::Window).unwrap();
    assert_eq!(machine.ran, ["apt-get update", INSTALL_TO_PLAY]);
    assert!(machine.asked.is_empty());

    machine.ensure(Purpose::Tests).unwrap();
    let to_test = "libwayland-client0 openbox vulkan-validationlayers weston xauth xdotool xsettingsd xvfb";
    assert!(machine.ran[3].ends_with(&format!("--no-install-recommends {to_test}")));
}

#[test]
fn sudo_runs_just_what_the_user_agreed_to() {
    let mut machine = Fresh { sudo: true, agrees: true, ..debian() };
    machine.ensure(Purpose::Window).unwrap();
    assert_eq!(machine.ran, ["sudo apt-get update".to_owned(), format!("sudo {INSTALL_TO_PLAY}")]);
    assert!(machine.asked[0].contains(&machine.ran.join(" && ")));
}

#[test]
fn a_refusal_runs_nothing_and_gives_the_line() {
    let mut machine = Fresh { sudo: true, ..debian() };
    let advice = machine.ensure(Purpose::Window).unwrap_err();
    assert!(advice.contains(&format!("    sudo apt-get update && sudo {INSTALL_TO_PLAY}\n")), "{advice}");
    assert!(machine.ran.is_empty());
}

#[test]
fn consent_given_beforehand_is_not_asked_for_again() {
    let mut machine = Fresh { sudo: true, ..debian() };
    ensure_on(&mut machine, Purpose::Tests, Consent::Given).unwrap();
    assert!(machine.asked.is_empty());
}

#[test]
fn without_root_or_sudo_the_line_is_for_root() {
    let mut machine = Fresh { agrees: true, ..debian() };
    let advice = machine.ensure(Purpose::Window).unwrap_err();
    assert!(advice.ends_with(&format!("as root:\n\n    apt-get update && {INSTALL_TO_PLAY}\n")), "{advice}");
    assert!(machine.ran.is_empty() && machine.asked.is_empty());
}

#[test]
fn a_failed_update_is_survived_and_a_failed_install_is_reported() {
    Fresh { root: true, failing: Some("update"), ..debian() }.ensure(Purpose::Window).unwrap();
    let advice = Fresh { root: true, failing: Some("install"), ..debian() }.ensure(Purpose::Window).unwrap_err();
    assert!(advice.starts_with("installing failed") && advice.contains(INSTALL_TO_PLAY), "{advice}");
}

#[test]
fn each_purpose_asks_for_no_more_than_it_uses() {
    let advice = |purpose, wayland| Fresh { wayland, ..debian() }.ensure(purpose).unwrap_err();
    assert!(advice(Purpose::AssetTools, false).ends_with("--no-install-recommends g++\n"));
    assert!(!advice(Purpose::Headless, false).contains("libx"));
    let on_wayland = advice(Purpose::Window, true);
    assert!(on_wayland.contains("libwayland-client0") && !on_wayland.contains("libx11"));
}

#[test]
fn other_distributions_get_their_own_line() {
    for (os_release, line) in [
        ("ID=linuxmint\nID_LIKE=\"ubuntu debian\"", "sudo apt-get update && sudo apt-get install"),
        ("ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"", "sudo dnf install alsa-lib-devel gcc-c++ mesa-vulkan-drivers"),
        ("ID=manjaro\nID_LIKE=arch", "sudo pacman -S --needed alsa-lib gcc pkgconf systemd-libs vulkan-driver"),
        ("ID=\"opensuse-leap\"\nID_LIKE=\"suse opensuse\"", "sudo zypper install alsa-devel gcc-c++ libvulkan1"),
        ("ID=nixos", "the alsa headers, the libudev headers, libvulkan.so.1, a Vulkan driver. Install them"),
    ] {
        let mut machine = Fresh { os_release, sudo: true, ..Fresh::default() };
        let advice = machine.ensure(Purpose::Headless).unwrap_err();
        assert!(advice.contains(line) && machine.ran.is_empty(), "{advice}");
    }
}

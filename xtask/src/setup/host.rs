//! The real machine.

use std::{
    env, fs,
    io::{self, IsTerminal},
    path::PathBuf,
    process::Command,
};

use super::{System, needs::Probe};

pub(super) struct Host;

impl System for Host {
    fn os_release(&self) -> String {
        fs::read_to_string("/etc/os-release").unwrap_or_default()
    }

    fn uses_wayland(&self) -> bool {
        is_set("WAYLAND_DISPLAY")
    }

    fn is_root(&self) -> bool {
        output_of("id", &["-u"]).is_some_and(|id| id.trim() == "0")
    }

    fn has(&self, probe: Probe) -> bool {
        match probe {
            Probe::Program(name) => is_in_folders("PATH", name),
            Probe::Headers(module) => output_of("pkg-config", &["--exists", module]).is_some(),
            Probe::Library(name) => is_in_folders("LD_LIBRARY_PATH", name) || is_known_to_the_linker(name),
            Probe::Driver => {
                is_set("VK_DRIVER_FILES") || is_set("VK_ICD_FILENAMES") || !manifests("icd.d", "").is_empty()
            }
            Probe::Lavapipe => lavapipe().is_some(),
            Probe::ValidationLayer => {
                let name = "VkLayer_khronos_validation.json";
                is_in_folders("VK_LAYER_PATH", name) || !manifests("explicit_layer.d", name).is_empty()
            }
        }
    }

    fn confirm(&mut self, question: &str) -> bool {
        if !io::stdin().is_terminal() {
            return false;
        }
        eprint!("{question} [y/N] ");
        let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
        matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
    }

    fn run(&mut self, words: &[&str]) -> bool {
        eprintln!("$ {}", words.join(" "));
        let mut command = Command::new(words[0]);
        // Standard output is kept for the results of whatever runs next.
        command.args(&words[1..]).env("DEBIAN_FRONTEND", "noninteractive").stdout(io::stderr());
        command.status().is_ok_and(|status| status.success())
    }
}

/// The manifest of Mesa's software Vulkan driver.
pub(crate) fn lavapipe() -> Option<PathBuf> {
    // The name may carry an architecture, and a 32-bit driver may lie beside ours.
    let names = [format!("lvp_icd.{}.json", env::consts::ARCH), "lvp_icd.json".into()];
    names.iter().flat_map(|name| manifests("icd.d", name)).next()
}

/// The manifests of one kind whose names start with `prefix`, from where the Vulkan loader looks.
fn manifests(kind: &str, prefix: &str) -> Vec<PathBuf> {
    let chosen = env::var_os("XDG_DATA_DIRS").unwrap_or_default();
    let roots = env::split_paths(&chosen).chain(["/etc", "/usr/local/share", "/usr/share"].map(PathBuf::from));
    let files = roots.flat_map(|root| root.join("vulkan").join(kind).read_dir()).flatten().flatten();
    files.filter(|file| file.file_name().to_string_lossy().starts_with(prefix)).map(|file| file.path()).collect()
}

fn is_known_to_the_linker(library: &str) -> bool {
    // An ordinary user's `PATH` often lacks /sbin.
    let cache = ["/sbin/ldconfig", "ldconfig"].iter().find_map(|ldconfig| output_of(ldconfig, &["-p"]));
    cache.is_some_and(|cache| cache.lines().any(|line| line.split_whitespace().next() == Some(library)))
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn is_in_folders(variable: &str, file: &str) -> bool {
    env::var_os(variable).is_some_and(|folders| env::split_paths(&folders).any(|folder| folder.join(file).is_file()))
}

/// What a program prints, if it exists and succeeds.
fn output_of(program: &str, args: &[&str]) -> Option<String> {
    let output = Command::new(program).args(args).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

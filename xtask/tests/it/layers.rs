//! The layer rules of `docs/architecture.md`. Dependencies of tests and examples are free.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    process::Command,
};

use serde_json::Value;

const VULKAN: &[&str] = &["ash", "ash-window", "gpu-allocator", "alula-gpu", "alula-render"];
const WINDOWS: &[&str] = &["winit", "raw-window-handle", "alula-input"];
const ECS: &[&str] = &["hecs", "alula-ecs"];
const AUDIO: &[&str] = &["rodio", "cpal", "alula-audio"];
const GAME: &[&str] = &["alula-ridgeline", "alula-ridgeline-assets"];
const SCENES_AND_ASSETS: &[&str] = &["alula-render", "alula-terrain", "alula-assets", "alula-xfile"];
/// Stands for every package of the workspace.
const OURS: &[&str] = &["*"];

/// What each package never names.
const NEVER_NAMES: &[(&str, &[&[&str]])] = &[
    ("alula-math", &[OURS]),
    ("alula-xfile", &[OURS]),
    ("alula-data", &[OURS]),
    ("alula-assets", &[VULKAN, WINDOWS, ECS, GAME]),
    ("alula-terrain", &[VULKAN, WINDOWS, ECS, GAME]),
    ("alula-flight", &[VULKAN, WINDOWS, ECS, GAME]),
    ("alula-gpu", &[SCENES_AND_ASSETS, &["winit"], ECS, GAME]),
    ("alula-render", &[&["ash", "winit"], ECS, GAME]),
    ("alula-input", &[VULKAN, ECS, GAME]),
    ("alula-audio", &[VULKAN, WINDOWS, ECS, GAME]),
    ("alula-ecs", &[VULKAN, WINDOWS, AUDIO, GAME]),
    ("alula-ui", &[&["ash", "winit"], ECS, GAME]),
    ("alula", &[GAME]),
    ("alula-shaders", &[OURS]),
    ("alula-ridgeline-assets", &[OURS]),
    ("alula-ridgeline", &[DEVICES]),
    ("xtask", &[OURS]),
];

const DEVICES: &[&str] = &["ash", "winit", "rodio", "gilrs"];

/// The packages that build and run on a machine with no devices, so reach none of [`DEVICES`] by any path.
const DEVICE_FREE: &[&str] = &[
    "alula-math",
    "alula-xfile",
    "alula-data",
    "alula-assets",
    "alula-terrain",
    "alula-flight",
    "alula-ecs",
    "alula-tools",
    "xtask",
];

/// Who depends on whom, by name.
#[derive(Default)]
struct Graph {
    ours: BTreeSet<String>,
    /// Those of `ours` that live under `tools/`, and may name anything.
    tools: BTreeSet<String>,
    edges: BTreeMap<String, BTreeSet<String>>,
}

impl Graph {
    fn of_workspace() -> Self {
        let args = ["metadata", "--format-version=1", "--all-features", "--filter-platform=host-tuple"];
        let output = Command::new(env!("CARGO")).args(args).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
        let list = |value: &Value| value.as_array().unwrap().clone();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let packages = list(&metadata["packages"]);
        let names: BTreeMap<_, _> = packages.iter().map(|p| (text(&p["id"]), text(&p["name"]))).collect();

        let mut graph = Self::default();
        for node in list(&metadata["resolve"]["nodes"]) {
            let built =
                list(&node["deps"]).into_iter().filter(|d| list(&d["dep_kinds"]).iter().any(|k| k["kind"] != "dev"));
            graph.link(&names[&text(&node["id"])], built.map(|d| names[&text(&d["pkg"])].clone()));
        }
        let tools = Path::new(&text(&metadata["workspace_root"])).join("tools");
        let members = list(&metadata["workspace_members"]);
        for package in packages.iter().filter(|package| members.contains(&package["id"])) {
            let name = text(&package["name"]);
            // A manifest also lists what is used only on other platforms.
            graph.link(
                &name,
                list(&package["dependencies"]).iter().filter(|d| d["kind"] != "dev").map(|d| text(&d["name"])),
            );
            if Path::new(&text(&package["manifest_path"])).starts_with(&tools) {
                graph.tools.insert(name.clone());
            }
            graph.ours.insert(name);
        }
        graph
    }

    fn link(&mut self, package: &str, dependencies: impl IntoIterator<Item = String>) {
        self.edges.entry(package.into()).or_default().extend(dependencies);
    }

    fn named_by(&self, package: &str) -> impl Iterator<Item = &str> {
        self.edges.get(package).into_iter().flatten().map(String::as_str)
    }

    /// Each package that `package` reaches, with a way to it.
    fn reached_by<'a>(&'a self, package: &'a str) -> BTreeMap<&'a str, String> {
        let mut ways = BTreeMap::from([(package, package.to_owned())]);
        let mut open = vec![package];
        while let Some(from) = open.pop() {
            for to in self.named_by(from) {
                if !ways.contains_key(to) {
                    ways.insert(to, format!("{} -> {to}", ways[from]));
                    open.push(to);
                }
            }
        }
        ways
    }

    fn violations(&self) -> Vec<String> {
        let mut found = Vec::new();
        for package in self.ours.difference(&self.tools) {
            let Some((_, groups)) = NEVER_NAMES.iter().find(|(name, _)| name == package) else {
                found.push(format!("{package} has no layer rule"));
                continue;
            };
            let forbidden = |name: &&str| {
                groups.iter().any(|&group| if group == OURS { self.ours.contains(*name) } else { group.contains(name) })
            };
            found.extend(self.named_by(package).filter(forbidden).map(|name| format!("{package} names {name}")));
        }
        for package in DEVICE_FREE {
            let needs_system = |name: &str| DEVICES.contains(&name) || *package == "xtask" && name.ends_with("-sys");
            found.extend(
                self.reached_by(package).into_iter().filter(|(name, _)| needs_system(name)).map(|(_, way)| way),
            );
        }
        found
    }
}

#[test]
fn every_package_keeps_to_its_layer() {
    let graph = Graph::of_workspace();
    assert!(DEVICE_FREE.iter().all(|package| graph.ours.contains(*package)), "a rule names a package that is gone");
    assert_eq!(graph.violations(), [""; 0]);
}

#[test]
fn each_kind_of_breach_is_caught() {
    for (package, dependency, expected) in [
        ("alula-render", "ash", "alula-render names ash"),
        ("alula-xfile", "alula-math", "alula-xfile names alula-math"),
        ("glam", "winit", "alula-math -> glam -> winit"),
        ("xtask", "alsa-sys", "xtask -> alsa-sys"),
    ] {
        let mut graph = Graph::of_workspace();
        graph.link(package, [dependency.to_owned()]);
        assert!(graph.violations().iter().any(|violation| violation == expected), "{expected}");
    }
}

#[test]
fn the_x_parser_never_touches_the_file_system() {
    let mut open = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/xfile/src")];
    while let Some(path) = open.pop() {
        if path.is_dir() {
            open.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = fs::read_to_string(&path).unwrap();
            let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
            let mut words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
            assert!(!words.any(|word| word == "fs"), "{} uses std::fs", path.display());
        }
    }
}

//! What cargo knows about a game: its program, and the packages that go into it.

use std::{
    collections::HashSet,
    io::BufReader,
    path::{Path, PathBuf},
    process::Stdio,
};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Message, MetadataCommand, Package};

use super::folder_of;

pub(super) struct Game {
    pub package: Package,
    /// The name of its binary target.
    pub program: String,
    pub target_folder: PathBuf,
    /// All that it might use, whatever the features.
    known: Vec<Package>,
}

pub(super) struct Built<'a> {
    pub executable: PathBuf,
    /// All that was compiled for it. Macros and build scripts count, since they can put their code in the program.
    pub dependencies: Vec<&'a Package>,
}

impl Game {
    pub(super) fn in_folder(folder: &Path) -> Result<Self> {
        let shown = folder.display();
        ensure!(folder.join("Cargo.toml").is_file(), "{shown} is not a game's folder: it holds no Cargo.toml");
        let mut command = MetadataCommand::new();
        command.current_dir(folder).other_options(["--filter-platform=host-tuple".into()]).verbose(true);
        let metadata = command.exec().with_context(|| format!("cargo cannot read the game in {shown}"))?;
        let Some(package) = metadata.root_package().cloned() else {
            bail!("{shown} is a workspace; name the folder of the game in it");
        };
        let programs: Vec<_> = package.targets.iter().filter(|it| it.is_bin()).map(|it| &it.name).collect();
        let program = match (&package.default_run, &programs[..]) {
            (Some(program), _) | (None, &[program]) => program.clone(),
            (None, []) => bail!("{shown} has no program to pack"),
            (None, _) => bail!("{shown} has several programs; name the game as `default-run` in its Cargo.toml"),
        };
        Ok(Self { package, program, target_folder: metadata.target_directory.into(), known: metadata.packages })
    }

    pub(super) fn build(&self) -> Result<Built<'_>> {
        let mut cargo = crate::cargo_in(folder_of(&self.package))
            .args(["build", "--release", "--message-format=json-render-diagnostics"])
            .args(["--package", &self.package.id.repr, "--bin", &self.program])
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot start cargo")?;
        let (mut executable, mut compiled) = (None, HashSet::new());
        for message in Message::parse_stream(BufReader::new(cargo.stdout.take().context("cannot hear cargo")?)) {
            if let Message::CompilerArtifact(artifact) = message? {
                executable = artifact.executable.or(executable);
                compiled.insert(artifact.package_id);
            }
        }
        ensure!(cargo.wait()?.success(), "the game does not build");
        compiled.remove(&self.package.id);
        Ok(Built {
            executable: executable.context("cargo built no program")?.into(),
            dependencies: self.known.iter().filter(|package| compiled.contains(&package.id)).collect(),
        })
    }
}

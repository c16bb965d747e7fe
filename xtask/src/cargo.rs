//! Running cargo on this workspace, from the user's own folder so that their relative paths hold.

use std::{
    env,
    ffi::OsString,
    path::{self, Path, PathBuf},
    process::{Command, ExitCode},
};

use crate::{Result, setup};

const CORPUS: &str = "ALULA_CORPUS";

/// The workspace's folder.
pub(crate) fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

/// Builds a package's program, optimised, and runs it.
pub(crate) fn run(package: &str, args: &[OsString]) -> Result<ExitCode> {
    finish(cargo("run").args(["--release", "--package", package, "--"]).args(args))
}

/// The folder of real files to test against, if the user named one.
pub(crate) fn corpus() -> Result<Option<PathBuf>> {
    let Some(folder) = env::var_os(CORPUS).filter(|folder| !folder.is_empty()) else { return Ok(None) };
    if !Path::new(&folder).is_dir() {
        return Err(format!("{CORPUS} names {}, which is not a folder", folder.display()).into());
    }
    // Each test runs in its own package's folder.
    Ok(Some(path::absolute(folder)?))
}

/// Runs every test, or what `args` choose, on lavapipe where there is one, so that pictures are the same everywhere.
pub(crate) fn test(args: &[OsString], corpus: Option<&Path>) -> Result<ExitCode> {
    let lavapipe = setup::lavapipe();
    let test = || {
        let mut command = cargo("test");
        command.envs(corpus.map(|folder| (CORPUS, folder)));
        if let Some(driver) = &lavapipe {
            // Loaders before 1.3.207 know only the second name.
            command.env("VK_DRIVER_FILES", driver).env("VK_ICD_FILENAMES", driver);
        }
        command
    };
    if !args.is_empty() {
        return finish(test().args(args));
    }
    let outcome = finish(test().args(["--workspace", "--no-fail-fast"]))?;
    if corpus.is_none() {
        eprintln!("The corpus tests were skipped: {CORPUS} is not set.");
        return Ok(outcome);
    }
    let on_corpus = finish(test().args(["--workspace", "--no-fail-fast", "--tests", "--", "--ignored", "corpus"]))?;
    Ok(if outcome == ExitCode::SUCCESS { on_corpus } else { outcome })
}

fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.arg(subcommand).arg("--manifest-path").arg(checkout().join("Cargo.toml"));
    command
}

/// Waits for `command` and passes on its exit status.
fn finish(command: &mut Command) -> Result<ExitCode> {
    let status = command.status().map_err(|error| format!("cannot start cargo: {error}"))?;
    let code = status.code().ok_or_else(|| format!("the program was stopped ({status})"))?;
    Ok(u8::try_from(code).map_or(ExitCode::FAILURE, ExitCode::from))
}

//! Finds the missing system packages and installs them, or says how to.

mod host;
mod needs;
#[cfg(test)]
mod tests;

use std::env;

use self::needs::{Family, Need, Probe};
pub(crate) use self::{host::lavapipe, needs::Purpose};

const SKIP: &str = "ALULA_SKIP_SETUP";

/// Whether sudo may be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Consent {
    Ask,
    Given,
}

/// What set-up asks of a machine.
trait System {
    fn os_release(&self) -> String;
    fn uses_wayland(&self) -> bool;
    fn is_root(&self) -> bool;
    fn has(&self, probe: Probe) -> bool;
    /// No, if there is nobody to ask.
    fn confirm(&mut self, question: &str) -> bool;
    /// Whether the command succeeded.
    fn run(&mut self, words: &[&str]) -> bool;
}

/// Makes this machine ready for `purpose`. Windows and macOS have no packages to install.
pub(crate) fn ensure(purpose: Purpose, consent: Consent) -> Result<(), String> {
    if !cfg!(target_os = "linux") || env::var_os(SKIP).is_some() {
        return Ok(());
    }
    ensure_on(&mut host::Host, purpose, consent)
}

fn ensure_on(system: &mut impl System, purpose: Purpose, consent: Consent) -> Result<(), String> {
    let mut missing = needs::of(purpose, system.uses_wayland());
    missing.retain(|need| !system.has(need.probe));
    if missing.is_empty() {
        return Ok(());
    }
    let Some(family) = Family::of(&system.os_release()) else {
        return Err(format!("{} Install them, or set {SKIP}=1 if you have them.", lacking(&missing)));
    };

    let mut packages: Vec<_> = missing.iter().map(|need| need.package(family)).collect();
    packages.sort_unstable();
    packages.dedup();
    let root = system.is_root();
    let sudo = !root && system.has(Probe::Program("sudo"));
    let mut commands = family.commands(&packages);
    if sudo {
        commands.iter_mut().for_each(|words| words.insert(0, "sudo"));
    }
    let line = commands.iter().map(|words| words.join(" ")).collect::<Vec<_>>().join(" && ");
    let who = if root || sudo { "" } else { " as root" };
    let advice = format!("{} To install them, run this{who}:\n\n    {line}\n", lacking(&missing));

    // Other families' package managers have questions of their own, such as which driver suits the card.
    let may_install = family == Family::Debian
        && (root || sudo && (consent == Consent::Given || system.confirm(&format!("Set-up: {advice}\nRun it now?"))));
    if !may_install {
        return Err(advice);
    }
    // Only the last command decides: one unreachable repository fails an update, yet the packages may be there.
    let installed = commands.iter().fold(false, |_, words| system.run(words));
    if !installed {
        return Err(format!("installing failed, so {advice}"));
    }
    missing.retain(|need| !system.has(need.probe));
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!("the packages were installed, but {} Set {SKIP}=1 to go on anyway.", lacking(&missing)))
}

fn lacking(missing: &[Need]) -> String {
    let descriptions: Vec<_> = missing.iter().map(|need| need.description()).collect();
    format!("these are missing: {}.", descriptions.join(", "))
}

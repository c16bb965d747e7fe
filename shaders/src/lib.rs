//! Alula's WGSL shaders, compiled to SPIR-V when this crate is built.
//!
//! Each file `wgsl/NAME.wgsl` is a module here, and each of its entry points a static in upper case.
//!
//! Two things are added to WGSL:
//! - A line `#include "NAME"` brings in `wgsl/lib/NAME.wgsl`, once however often it is named.
//! - `variant() -> u32` gives a number that is fixed when a pipeline is made, so a branch on it costs nothing.
//!
//! With the `compiler` feature, a game's build script compiles its own shaders in the same way.

#[cfg(feature = "compiler")]
mod compiler;

#[cfg(feature = "compiler")]
pub use compiler::{CompileError, EntryPoint};

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

/// One of a game's shader files, as it was when the game was built.
#[derive(Debug)]
pub struct ShaderFile {
    /// Its name, without `.wgsl`.
    pub name: &'static str,
    /// Where it is on the machine that built the game.
    pub path: &'static str,
    /// Each entry point's name and SPIR-V.
    pub entry_points: &'static [(&'static str, &'static [u32])],
}

#[cfg(feature = "compiler")]
const LIBRARY: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// For a build script: compiles each `.wgsl` file in `folder`, and fails the build if one is wrong.
///
/// `include!(concat!(env!("OUT_DIR"), "/shaders.rs"))` then declares a module for each file, and `FILES`, which lists
/// them for hot reload in a debug build. The files may include each other as well as Alula's library.
#[cfg(feature = "compiler")]
pub fn build(folder: impl AsRef<std::path::Path>) {
    compiler::build_folder(folder.as_ref(), LIBRARY, Some("alula::shaders::ShaderFile"));
}

/// Like [`compile`], for a shader that may also include `others`, each a name and its text.
#[cfg(feature = "compiler")]
pub fn compile_among(name: &str, source: &str, others: &[(&str, &str)]) -> Result<Vec<EntryPoint>, CompileError> {
    compiler::compile(name, source, &[LIBRARY, others].concat())
}

/// Compiles each entry point of `source`, which may include Alula's library. `name` names it in errors.
#[cfg(feature = "compiler")]
pub fn compile(name: &str, source: &str) -> Result<Vec<EntryPoint>, CompileError> {
    compile_among(name, source, &[])
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

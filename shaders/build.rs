//! Compiles `wgsl/*.wgsl`, and lists `wgsl/lib/*.wgsl` for games' shaders to include.

#[allow(unreachable_pub, reason = "the library exports these items")]
#[path = "src/compiler.rs"]
mod compiler;

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let out = env::var("OUT_DIR")?;
    let library = compiler::read_folder(Path::new("wgsl/lib"))?;
    let library: Vec<_> = library.iter().map(|(name, source)| (name.as_str(), source.as_str())).collect();
    fs::write(Path::new(&out).join("library.rs"), format!("&{library:?}"))?;
    compiler::build_folder(Path::new("wgsl"), &library, None);
    Ok(())
}

//! Compiling a game's shaders again when their files are edited.

use alula_shaders::ShaderFile;
use anyhow::Result;

use super::Context;
use crate::Live;

#[derive(Default)]
pub(super) struct WatchedShaders {
    files: Vec<(&'static ShaderFile, Live<String>)>,
    /// Why the latest edit did not compile.
    pub broken_edit: Option<String>,
}

impl Context {
    /// Has edits to a game's shaders show as it runs. Pass the `FILES` that its build script made.
    ///
    /// It takes the `hot-shaders` feature, which links the compiler, and [`hot_reload`](crate::Assets::hot_reload).
    /// Without either it does nothing.
    pub fn watch_shaders(&mut self, files: &'static [ShaderFile]) -> Result<()> {
        if cfg!(feature = "hot-shaders") && self.assets.hot_reload {
            for file in files {
                self.shaders.files.push((file, self.assets.load(file.path)?));
            }
        }
        Ok(())
    }

    pub(super) fn reload_shaders(&mut self) {
        // Files include each other, so an edit to one may change all.
        if self.shaders.files.iter_mut().fold(false, |any, (_, source)| source.changed() || any) {
            self.shaders.broken_edit = self.compile_watched().err().map(|error| error.to_string());
        }
    }

    #[cfg(feature = "hot-shaders")]
    fn compile_watched(&mut self) -> Result<()> {
        let sources: Vec<_> = self.shaders.files.iter().map(|(file, source)| (file.name, source.as_str())).collect();
        let mut replacements = Vec::new();
        for (file, source) in &self.shaders.files {
            let compiled = alula_shaders::compile_among(file.name, source, &sources)?;
            for (name, built) in file.entry_points {
                let entry = compiled.iter().find(|entry| entry.name == *name);
                let entry =
                    entry.ok_or_else(|| anyhow::anyhow!("{}.wgsl has lost its entry point {name}", file.name))?;
                replacements.push((*built, entry.spirv.clone()));
            }
        }
        replacements.into_iter().for_each(|(built, spirv)| self.renderer.replace_shader(built, spirv));
        Ok(())
    }

    #[cfg(not(feature = "hot-shaders"))]
    fn compile_watched(&mut self) -> Result<()> {
        anyhow::bail!("{} cannot be compiled without the hot-shaders feature", self.shaders.files[0].0.path)
    }
}

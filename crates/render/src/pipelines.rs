//! Pipelines, compiled when first asked for.

use std::cell::RefCell;

use alula_gpu::{Gpu, Pipeline, PipelineDesc, TargetFormat};
use foldhash::HashMap;

use crate::{Renderer, Result};

/// A compiled shader: one entry point in SPIR-V, as `alula-shaders` makes it.
pub type Spirv = &'static [u32];

/// A description whose shaders are known by address, which is quicker to hash than their code.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    shaders: [Option<*const u32>; 2],
    state: PipelineDesc<'static>,
}

pub(crate) struct Pipelines {
    gpu: Gpu,
    compiled: RefCell<HashMap<Key, Pipeline>>,
    /// What is compiled in place of a shader that has been edited.
    replacements: HashMap<*const u32, Vec<u32>>,
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), compiled: RefCell::default(), replacements: HashMap::default() }
    }

    pub(crate) fn get(&self, desc: &PipelineDesc<'static>) -> Result<Pipeline> {
        let shaders = [Some(desc.vertex), desc.fragment].map(|spirv| spirv.map(<[u32]>::as_ptr));
        let key = Key { shaders, state: PipelineDesc { vertex: &[], fragment: None, ..*desc } };
        let mut compiled = self.compiled.borrow_mut();
        if let Some(pipeline) = compiled.get(&key) {
            return Ok(pipeline.clone());
        }
        let latest = |spirv: Spirv| self.replacements.get(&spirv.as_ptr()).map_or(spirv, Vec::as_slice);
        let pipeline = self.gpu.pipeline(&PipelineDesc {
            vertex: latest(desc.vertex),
            fragment: desc.fragment.map(latest),
            ..*desc
        })?;
        compiled.insert(key, pipeline.clone());
        Ok(pipeline)
    }

    pub(crate) fn count(&self) -> usize {
        self.compiled.borrow().len()
    }
}

impl Renderer {
    /// Draws with `spirv` wherever `shader` is named, as when its file has been edited.
    pub fn replace_shader(&mut self, shader: Spirv, spirv: Vec<u32>) {
        self.pipelines.compiled.get_mut().retain(|key, _| !key.shaders.contains(&Some(shader.as_ptr())));
        self.pipelines.replacements.insert(shader.as_ptr(), spirv);
    }
}

/// A pipeline that runs `fragment` for every pixel, when three vertices are drawn.
pub(crate) fn full_screen(
    name: &'static str,
    fragment: Spirv,
    target: TargetFormat,
    variant: u32,
) -> PipelineDesc<'static> {
    PipelineDesc { variant, ..PipelineDesc::new(name, alula_shaders::screen::VERTEX, fragment, target) }
}

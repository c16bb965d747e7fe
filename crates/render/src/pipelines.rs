//! Pipelines, compiled when first asked for.

use std::{cell::RefCell, collections::HashMap};

use alula_gpu::{Gpu, Pipeline, PipelineDesc, TargetFormat};

use crate::Result;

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
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), compiled: RefCell::default() }
    }

    pub(crate) fn get(&self, desc: &PipelineDesc<'static>) -> Result<Pipeline> {
        let shaders = [Some(desc.vertex), desc.fragment].map(|spirv| spirv.map(<[u32]>::as_ptr));
        let key = Key { shaders, state: PipelineDesc { vertex: &[], fragment: None, ..*desc } };
        let mut compiled = self.compiled.borrow_mut();
        if let Some(pipeline) = compiled.get(&key) {
            return Ok(pipeline.clone());
        }
        let pipeline = self.gpu.pipeline(desc)?;
        compiled.insert(key, pipeline.clone());
        Ok(pipeline)
    }

    pub(crate) fn count(&self) -> usize {
        self.compiled.borrow().len()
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

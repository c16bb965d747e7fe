//! Shader modules, and the slots that their SPIR-V says they use.

use std::{collections::HashMap, ffi::CString};

use ash::vk;

use crate::{
    Error, Gpu, Result,
    bindings::{SLOTS, SlotKind, SlotKinds},
    device::{Garbage, Owned},
};

const HEADER_WORDS: usize = 5;
const MAGIC: u32 = 0x0723_0203;

mod op {
    pub(super) const ENTRY_POINT: u32 = 15;
    pub(super) const TYPE_IMAGE: u32 = 25;
    pub(super) const TYPE_SAMPLER: u32 = 26;
    pub(super) const TYPE_POINTER: u32 = 32;
    pub(super) const VARIABLE: u32 = 59;
    pub(super) const DECORATE: u32 = 71;
}
const BINDING: u32 = 33;
const DESCRIPTOR_SET: u32 = 34;
const UNIFORM: u32 = 2;
const STORAGE_BUFFER: u32 = 12;

/// One entry point, ready to go into a pipeline.
pub(crate) struct Shader {
    pub module: Owned<vk::ShaderModule>,
    pub entry: CString,
}

impl Shader {
    /// Makes the module, and adds the slots that it uses to `slots`.
    pub(crate) fn new(gpu: &Gpu, spirv: &[u32], slots: &mut SlotKinds) -> Result<Self> {
        let entry = reflect(spirv, slots).map_err(|fault| Error::Unsupported(format!("a shader that {fault}")))?;
        let info = vk::ShaderModuleCreateInfo::default().code(spirv);
        // SAFETY: SPIR-V is trusted as code is.
        let module = unsafe { gpu.device().raw.create_shader_module(&info, None) }?;
        Ok(Self { module: Owned::new(gpu.device(), module, Garbage::ShaderModule), entry })
    }
}

/// Notes the kind of each bound variable, and returns the entry point's name.
fn reflect(spirv: &[u32], slots: &mut SlotKinds) -> Result<CString, String> {
    let mut rest = spirv.get(HEADER_WORDS..).filter(|_| spirv[0] == MAGIC).ok_or("is not SPIR-V")?;
    let mut entry = None;
    let mut bindings = HashMap::new();
    let mut kinds = HashMap::new();
    while let Some(first) = rest.first() {
        let instruction = rest.split_off(..(first >> 16).max(1) as usize).ok_or("is cut short")?;
        match (first & 0xffff, &instruction[1..]) {
            (op::ENTRY_POINT, [_, _, name @ ..]) => {
                entry = std::ffi::CStr::from_bytes_until_nul(bytemuck::cast_slice(name)).ok();
            }
            (op::DECORATE, &[_, DESCRIPTOR_SET, (1..)]) => return Err("uses a group other than 0".into()),
            (op::DECORATE, &[variable, BINDING, slot]) => _ = bindings.insert(variable, slot as usize),
            (op::TYPE_SAMPLER, &[id]) => _ = kinds.insert(id, SlotKind::Sampler),
            (op::TYPE_IMAGE, &[id, _, dimension, _, arrayed, multisampled, sampled, ..]) => {
                let shape = match (dimension, arrayed, multisampled, sampled) {
                    (1, 0, 0, 1) => vk::ImageViewType::TYPE_2D,
                    (1, _, 0, 1) => vk::ImageViewType::TYPE_2D_ARRAY,
                    (3, 0, 0, 1) => vk::ImageViewType::CUBE,
                    _ => {
                        return Err("uses an image other than a sampled 2D texture, an array of those or a cube".into());
                    }
                };
                kinds.insert(id, SlotKind::Image(shape));
            }
            (op::TYPE_POINTER, &[id, UNIFORM, _]) => _ = kinds.insert(id, SlotKind::Uniforms),
            (op::TYPE_POINTER, &[id, STORAGE_BUFFER, _]) => _ = kinds.insert(id, SlotKind::Storage),
            (op::TYPE_POINTER, &[id, _, pointee]) => kinds.extend(kinds.get(&pointee).map(|kind| (id, *kind))),
            (op::VARIABLE, &[pointer, variable, ..]) => {
                let (Some(&slot), Some(&kind)) = (bindings.get(&variable), kinds.get(&pointer)) else { continue };
                let known = slots.get_mut(slot).ok_or_else(|| format!("uses binding {slot}, of {SLOTS}"))?;
                if *known.get_or_insert(kind) != kind {
                    return Err(format!("uses binding {slot} for two kinds of resource"));
                }
            }
            _ => {}
        }
    }
    Ok(entry.ok_or("has no entry point")?.to_owned())
}

//! The table of resources that a pass offers to its shaders.

use arrayvec::ArrayVec;
use ash::vk;
use bytemuck::Pod;

use crate::{Buffer, BufferSlice, Gpu, Image, ImageUse, Pipeline, Sampler};

/// Every device can push this many descriptors.
pub(crate) const SLOTS: usize = 32;
/// Every device has this much room for push constants.
pub(crate) const CONSTANT_BYTES: usize = 128;

/// What a shader expects in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SlotKind {
    Uniforms,
    Storage,
    Sampler,
    Image(vk::ImageViewType),
}

pub(crate) type SlotKinds = [Option<SlotKind>; SLOTS];

impl SlotKind {
    pub(crate) fn descriptor_type(self) -> vk::DescriptorType {
        match self {
            Self::Uniforms => vk::DescriptorType::UNIFORM_BUFFER,
            Self::Storage => vk::DescriptorType::STORAGE_BUFFER,
            Self::Sampler => vk::DescriptorType::SAMPLER,
            Self::Image(_) => vk::DescriptorType::SAMPLED_IMAGE,
        }
    }
}

/// Anything that can go in a slot.
#[derive(Clone)]
pub enum Resource {
    /// Uniforms or storage.
    Buffer(BufferSlice),
    /// A texture.
    Image(Image),
    /// A sampler.
    Sampler(Sampler),
}

impl From<&Buffer> for Resource {
    fn from(buffer: &Buffer) -> Self {
        Self::Buffer(buffer.into())
    }
}

impl From<&BufferSlice> for Resource {
    fn from(slice: &BufferSlice) -> Self {
        Self::Buffer(slice.clone())
    }
}

impl From<&Image> for Resource {
    fn from(image: &Image) -> Self {
        Self::Image(image.clone())
    }
}

impl From<&Sampler> for Resource {
    fn from(sampler: &Sampler) -> Self {
        Self::Sampler(sampler.clone())
    }
}

impl Resource {
    fn is(&self, other: &Self) -> bool {
        use std::rc::Rc;
        match (self, other) {
            (Self::Buffer(a), Self::Buffer(b)) => Rc::ptr_eq(&a.buffer.0, &b.buffer.0) && a.range == b.range,
            (Self::Image(a), Self::Image(b)) => Rc::ptr_eq(&a.0, &b.0),
            (Self::Sampler(a), Self::Sampler(b)) => Rc::ptr_eq(&a.0, &b.0),
            _ => false,
        }
    }
}

enum Descriptor {
    Buffer([vk::DescriptorBufferInfo; 1]),
    Image([vk::DescriptorImageInfo; 1]),
}

/// A pass's pipeline, slots and constants. They reach the driver at a draw, and only if they changed.
pub(crate) struct Bindings<'a> {
    pub gpu: &'a Gpu,
    pub commands: vk::CommandBuffer,
    pub pipeline: Option<Pipeline>,
    slots: [Option<Resource>; SLOTS],
    constants: [u8; CONSTANT_BYTES],
    slots_changed: bool,
    constants_changed: bool,
}

impl<'a> Bindings<'a> {
    pub(crate) fn new(gpu: &'a Gpu, commands: vk::CommandBuffer) -> Self {
        let (slots, constants) = ([const { None }; SLOTS], [0; CONSTANT_BYTES]);
        Self { gpu, commands, pipeline: None, slots, constants, slots_changed: true, constants_changed: true }
    }

    pub(crate) fn set_pipeline(&mut self, pipeline: &Pipeline) {
        let raw = self.gpu.own(&pipeline.0.handle);
        if self.pipeline.as_ref().is_none_or(|bound| bound.0.handle.raw != raw) {
            // SAFETY: the pass checked that the pipeline suits it.
            unsafe { self.gpu.device().raw.cmd_bind_pipeline(self.commands, pipeline.bind_point(), raw) };
            self.pipeline = Some(pipeline.clone());
            (self.slots_changed, self.constants_changed) = (true, true);
        }
    }

    pub(crate) fn set_slot(&mut self, slot: u32, resource: Resource) {
        let held = &mut self.slots[slot as usize];
        self.slots_changed |= held.as_ref().is_none_or(|held| !held.is(&resource));
        *held = Some(resource);
    }

    pub(crate) fn set_constants<T: Pod>(&mut self, constants: &T) {
        const { assert!(size_of::<T>() <= CONSTANT_BYTES, "constants take at most 128 bytes") };
        let (held, new) = (&mut self.constants[..size_of::<T>()], bytemuck::bytes_of(constants));
        self.constants_changed |= held != new;
        held.copy_from_slice(new);
    }

    /// Gives the driver all that the next draw or dispatch needs.
    pub(crate) fn flush(&mut self) {
        let pipeline = self.pipeline.as_ref().expect("set a pipeline first");
        let (device, layout) = (self.gpu.device(), pipeline.0.layout.raw);
        if std::mem::take(&mut self.constants_changed) {
            // SAFETY: every layout has this one range of constants.
            unsafe { device.raw.cmd_push_constants(self.commands, layout, pipeline.stages(), 0, &self.constants) };
        }
        if !std::mem::take(&mut self.slots_changed) {
            return;
        }
        let used = (0..).zip(&pipeline.0.slots).filter_map(|(slot, kind)| Some((slot, (*kind)?)));
        let descriptors: ArrayVec<_, SLOTS> =
            used.clone().map(|(slot, kind)| self.descriptor(pipeline, slot, kind)).collect();
        let writes: ArrayVec<_, SLOTS> = used
            .zip(&descriptors)
            .map(|((slot, kind), descriptor)| {
                let write = vk::WriteDescriptorSet::default().dst_binding(slot).descriptor_type(kind.descriptor_type());
                match descriptor {
                    Descriptor::Buffer(info) => write.buffer_info(info),
                    Descriptor::Image(info) => write.image_info(info),
                }
            })
            .collect();
        if !writes.is_empty() {
            // SAFETY: each write was checked against what the layout has in its slot.
            unsafe {
                device.push_descriptor.cmd_push_descriptor_set(self.commands, pipeline.bind_point(), layout, 0, &writes)
            };
        }
    }

    fn descriptor(&self, pipeline: &Pipeline, slot: u32, kind: SlotKind) -> Descriptor {
        let (gpu, name, limits) = (self.gpu, pipeline.0.name, self.gpu.device().limits());
        let buffer = |slice: &BufferSlice, alignment: u64, most: u32| {
            assert!(
                slice.offset().is_multiple_of(alignment),
                "{name}: slot {slot} must start at a multiple of 256 bytes"
            );
            assert!(slice.bytes() > 0, "{name}: slot {slot} holds no bytes");
            let range = slice.bytes().min(most as usize) as u64;
            Descriptor::Buffer([vk::DescriptorBufferInfo {
                buffer: gpu.raw_buffer(slice),
                offset: slice.offset(),
                range,
            }])
        };
        match (kind, &self.slots[slot as usize]) {
            (SlotKind::Uniforms, Some(Resource::Buffer(slice))) => {
                buffer(slice, limits.min_uniform_buffer_offset_alignment, limits.max_uniform_buffer_range)
            }
            (SlotKind::Storage, Some(Resource::Buffer(slice))) => {
                buffer(slice, limits.min_storage_buffer_offset_alignment, limits.max_storage_buffer_range)
            }
            (SlotKind::Sampler, Some(Resource::Sampler(sampler))) => {
                Descriptor::Image([vk::DescriptorImageInfo::default().sampler(gpu.own(&sampler.0))])
            }
            (SlotKind::Image(shape), Some(Resource::Image(image))) => {
                let desc = image.desc();
                let fits = desc.usage != ImageUse::Attachment && desc.view_type() == shape && desc.samples == 1;
                assert!(fits, "{name}: slot {slot} needs {kind:?}, not {desc:?}");
                assert!(!image.0.busy.get(), "{name}: slot {slot} holds an image that this pass draws into");
                let info = vk::DescriptorImageInfo::default().image_view(gpu.own(&image.0.view));
                Descriptor::Image([info.image_layout(desc.resting_layout())])
            }
            _ => panic!("{name}: slot {slot} needs {kind:?}"),
        }
    }
}

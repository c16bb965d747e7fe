//! The one kind of barrier that is used: everything before it, then everything after it.
//!
//! A frame has a dozen passes, and each needs the one before, so finer barriers would gain little. Between commands an
//! image rests in one layout; a command that needs another changes it and changes it back.

use ash::vk;

use crate::device::Device;

const EVERYTHING: vk::PipelineStageFlags2 = vk::PipelineStageFlags2::ALL_COMMANDS;
const WRITES: vk::AccessFlags2 = vk::AccessFlags2::MEMORY_WRITE;
const ACCESSES: vk::AccessFlags2 = vk::AccessFlags2::from_raw(WRITES.as_raw() | vk::AccessFlags2::MEMORY_READ.as_raw());

pub(crate) type Transition = vk::ImageMemoryBarrier2<'static>;

pub(crate) fn transition(
    image: vk::Image,
    range: vk::ImageSubresourceRange,
    from: vk::ImageLayout,
    to: vk::ImageLayout,
) -> Transition {
    Transition::default()
        .src_stage_mask(EVERYTHING)
        .src_access_mask(WRITES)
        .dst_stage_mask(EVERYTHING)
        .dst_access_mask(ACCESSES)
        .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
        .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
        .old_layout(from)
        .new_layout(to)
        .image(image)
        .subresource_range(range)
}

/// # Safety
/// `commands` is recording and outside a pass, and each image is in the layout that its transition starts from.
pub(crate) unsafe fn barrier(device: &Device, commands: vk::CommandBuffer, transitions: &[Transition]) {
    let memory = [vk::MemoryBarrier2::default()
        .src_stage_mask(EVERYTHING)
        .src_access_mask(WRITES)
        .dst_stage_mask(EVERYTHING | vk::PipelineStageFlags2::HOST)
        .dst_access_mask(ACCESSES)];
    let info = vk::DependencyInfo::default().memory_barriers(&memory).image_memory_barriers(transitions);
    // SAFETY: as the caller promised.
    unsafe { device.raw.cmd_pipeline_barrier2(commands, &info) }
}

//! Compute passes.

use bytemuck::Pod;

use crate::{BufferSlice, Error, Gpu, Pipeline, Resource, Result, barrier::barrier, bindings::Bindings};

/// Records dispatches. Each sees the results of all before it.
pub struct ComputePass<'a> {
    bindings: Bindings<'a>,
}

impl Gpu {
    /// Runs a compute pass whose dispatches `record` makes. `name` names it in [`Gpu::pass_times`].
    pub fn compute<T, E: From<Error>>(
        &self,
        name: &'static str,
        record: impl FnOnce(&mut ComputePass<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        self.timed_pass(name, |commands| record(&mut ComputePass { bindings: Bindings::new(self, commands) }))
    }
}

impl ComputePass<'_> {
    /// Offers `resource` to shaders as `@group(0) @binding(slot)`. There are 32 slots.
    pub fn bind(&mut self, slot: u32, resource: impl Into<Resource>) {
        self.bindings.set_slot(slot, resource.into());
    }

    /// Sets the shaders' `var<immediate>`, of at most 128 bytes.
    pub fn set_constants<T: Pod>(&mut self, constants: &T) {
        self.bindings.set_constants(constants);
    }

    /// Fills whole words with zeros.
    pub fn clear(&mut self, words: impl Into<BufferSlice>) {
        let (slice, Bindings { gpu, commands, .. }) = (words.into(), &self.bindings);
        assert!(slice.bytes() > 0 && (slice.range.start | slice.range.end).is_multiple_of(4), "clear whole words");
        let raw = gpu.raw_buffer(&slice);
        // SAFETY: no render pass is open, and the range is aligned and within the buffer.
        unsafe {
            barrier(gpu.device(), *commands, &[]);
            gpu.device().raw.cmd_fill_buffer(*commands, raw, slice.offset(), slice.bytes() as u64, 0);
        }
    }

    /// Runs that many workgroups of `pipeline`. Every device allows 65,535 along each axis.
    pub fn dispatch(&mut self, pipeline: &Pipeline, groups: [u32; 3]) {
        let (device, name) = (self.bindings.gpu.device(), pipeline.0.name);
        assert!(pipeline.0.target.is_none(), "{name} is not a compute pipeline");
        let most = device.limits().max_compute_work_group_count;
        assert!(groups.iter().zip(most).all(|(&count, most)| count <= most), "{name}: too many workgroups");
        self.bindings.set_pipeline(pipeline);
        self.bindings.flush();
        // SAFETY: no render pass is open, and all that the pipeline uses is bound.
        unsafe {
            barrier(device, self.bindings.commands, &[]);
            device.raw.cmd_dispatch(self.bindings.commands, groups[0], groups[1], groups[2]);
        }
    }
}

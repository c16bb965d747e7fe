//! The logical device, its memory, and the deferred destruction of all that is made on it.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    mem::ManuallyDrop,
    rc::Rc,
};

use ash::{khr, vk};
use gpu_allocator::{
    AllocationSizes, MemoryLocation,
    vulkan::{Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc},
};

use crate::{
    Error, Format, Result,
    adapter::Adapter,
    instance::{Instance, has_extension},
};

const MIB: u64 = 1 << 20;

/// Something that the device may still be using.
pub(crate) enum Garbage {
    Buffer(vk::Buffer),
    Image(vk::Image),
    View(vk::ImageView),
    Memory(Allocation),
    Sampler(vk::Sampler),
    Pipeline(vk::Pipeline),
    PipelineLayout(vk::PipelineLayout),
    SetLayout(vk::DescriptorSetLayout),
    ShaderModule(vk::ShaderModule),
    PipelineCache(vk::PipelineCache),
    CommandPool(vk::CommandPool),
    QueryPool(vk::QueryPool),
    Semaphore(vk::Semaphore),
}

/// Every resource holds one of these, so the device outlives them all. `Rc` keeps all calls on one thread, which is
/// the external synchronization that Vulkan asks for.
pub(crate) struct Device {
    pub raw: ash::Device,
    pub push_descriptor: khr::push_descriptor::Device,
    pub queue: vk::Queue,
    pub adapter: Adapter,
    /// The number of the frame being recorded. The first is 1.
    pub frame_number: Cell<u64>,
    pub bytes_in_use: Cell<u64>,
    allocator: ManuallyDrop<RefCell<Allocator>>,
    /// Each item with the number of the last frame that can have used it, oldest first.
    garbage: RefCell<VecDeque<(u64, Garbage)>>,
    pub instance: Rc<Instance>,
}

impl Device {
    pub(crate) fn new(instance: Rc<Instance>, adapter: Adapter, presents: bool) -> Result<Rc<Self>> {
        let mut extensions = vec![khr::push_descriptor::NAME.as_ptr()];
        if presents {
            extensions.push(khr::swapchain::NAME.as_ptr());
        }
        // MoltenVK allows only those parts of Vulkan, such as shadow samplers, that are asked for here.
        let is_subset = has_extension(&adapter.extensions, khr::portability_subset::NAME);
        let mut subset = vk::PhysicalDevicePortabilitySubsetFeaturesKHR::default();
        if is_subset {
            extensions.push(khr::portability_subset::NAME.as_ptr());
            let mut all = vk::PhysicalDeviceFeatures2::default().push_next(&mut subset);
            // SAFETY: a query, for an extension that the adapter has.
            unsafe { instance.raw.get_physical_device_features2(adapter.raw, &mut all) };
        }
        let features = vk::PhysicalDeviceFeatures {
            robust_buffer_access: vk::TRUE,
            multi_draw_indirect: vk::TRUE,
            draw_indirect_first_instance: vk::TRUE,
            depth_clamp: vk::TRUE,
            sampler_anisotropy: adapter.features.sampler_anisotropy,
            fill_mode_non_solid: adapter.features.fill_mode_non_solid,
            texture_compression_bc: adapter.features.texture_compression_bc,
            ..Default::default()
        };
        // Every Vulkan 1.3 device has these.
        let mut features_12 =
            vk::PhysicalDeviceVulkan12Features::default().timeline_semaphore(true).host_query_reset(true);
        let mut features_13 = vk::PhysicalDeviceVulkan13Features::default()
            .dynamic_rendering(true)
            .synchronization2(true)
            .maintenance4(true)
            .robust_image_access(true);
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(adapter.queue_family).queue_priorities(&[1.0])];
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&features)
            .push_next(&mut features_12)
            .push_next(&mut features_13);
        let info = if is_subset { info.push_next(&mut subset) } else { info };
        // SAFETY: the adapter was checked for all that `info` enables.
        let raw = unsafe { instance.raw.create_device(adapter.raw, &info, None) }?;

        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: raw.clone(),
            physical_device: adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes: AllocationSizes::new(16 * MIB, 16 * MIB).with_max_device_memblock_size(256 * MIB),
        })
        // SAFETY: nothing has been made on the device.
        .inspect_err(|_| unsafe { raw.destroy_device(None) })?;

        Ok(Rc::new(Self {
            push_descriptor: khr::push_descriptor::Device::new(&instance.raw, &raw),
            // SAFETY: one queue of this family was asked for.
            queue: unsafe { raw.get_device_queue(adapter.queue_family, 0) },
            raw,
            adapter,
            frame_number: Cell::new(1),
            bytes_in_use: Cell::new(0),
            allocator: ManuallyDrop::new(RefCell::new(allocator)),
            garbage: RefCell::default(),
            instance,
        }))
    }

    pub(crate) fn limits(&self) -> &vk::PhysicalDeviceLimits {
        &self.adapter.properties.limits
    }

    /// Whether images of that format have all those features.
    pub(crate) fn format_has(&self, format: Format, features: vk::FormatFeatureFlags) -> bool {
        // SAFETY: a query on the live device.
        let properties =
            unsafe { self.instance.raw.get_physical_device_format_properties(self.adapter.raw, format.raw()) };
        properties.optimal_tiling_features.contains(features)
    }

    pub(crate) fn allocate(
        &self,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Allocation> {
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let desc = AllocationCreateDesc { name: "", requirements, location, linear, allocation_scheme };
        let attempt = || self.allocator.borrow_mut().allocate(&desc).map_err(Error::from);
        let allocation = match attempt() {
            // Earlier frames may still hold what has been dropped, such as the images of a window that is being resized.
            Err(Error::OutOfMemory) => {
                self.wait_idle()?;
                // SAFETY: every frame before the one being recorded was submitted, and the device is idle.
                unsafe { self.collect_garbage(self.frame_number.get() - 1) };
                attempt()?
            }
            allocation => allocation?,
        };
        self.bytes_in_use.update(|bytes| bytes + allocation.size());
        Ok(allocation)
    }

    /// Destroys `garbage` once the frame now being recorded has been drawn.
    pub(crate) fn discard(&self, garbage: Garbage) {
        self.garbage.borrow_mut().push_back((self.frame_number.get(), garbage));
    }

    /// # Safety
    /// The device has finished all frames up to and including `finished`.
    pub(crate) unsafe fn collect_garbage(&self, finished: u64) {
        let mut queue = self.garbage.borrow_mut();
        while let Some((_, garbage)) = queue.pop_front_if(|(frame, _)| *frame <= finished) {
            // SAFETY: its owner gave it up, and the last frame that could use it is finished.
            unsafe {
                match garbage {
                    Garbage::Buffer(raw) => self.raw.destroy_buffer(raw, None),
                    Garbage::Image(raw) => self.raw.destroy_image(raw, None),
                    Garbage::View(raw) => self.raw.destroy_image_view(raw, None),
                    Garbage::Sampler(raw) => self.raw.destroy_sampler(raw, None),
                    Garbage::Pipeline(raw) => self.raw.destroy_pipeline(raw, None),
                    Garbage::PipelineLayout(raw) => self.raw.destroy_pipeline_layout(raw, None),
                    Garbage::SetLayout(raw) => self.raw.destroy_descriptor_set_layout(raw, None),
                    Garbage::ShaderModule(raw) => self.raw.destroy_shader_module(raw, None),
                    Garbage::PipelineCache(raw) => self.raw.destroy_pipeline_cache(raw, None),
                    Garbage::CommandPool(raw) => self.raw.destroy_command_pool(raw, None),
                    Garbage::QueryPool(raw) => self.raw.destroy_query_pool(raw, None),
                    Garbage::Semaphore(raw) => self.raw.destroy_semaphore(raw, None),
                    Garbage::Memory(allocation) => self.free(allocation),
                }
            }
        }
    }

    fn free(&self, allocation: Allocation) {
        self.bytes_in_use.update(|bytes| bytes - allocation.size());
        if let Err(error) = self.allocator.borrow_mut().free(allocation) {
            tracing::error!("GPU memory could not be freed: {error}");
        }
    }

    pub(crate) fn wait_idle(&self) -> Result<()> {
        // SAFETY: no other thread can reach the queue.
        Ok(unsafe { self.raw.device_wait_idle() }?)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // Waiting fails only on a lost device, which runs nothing more.
        let _ = self.wait_idle();
        // SAFETY: the device is idle and no resource is left. The allocator calls the device, so it goes first.
        unsafe {
            self.collect_garbage(u64::MAX);
            ManuallyDrop::drop(&mut self.allocator);
            self.raw.destroy_device(None);
        }
    }
}

/// A handle that is discarded when dropped, so that an early return leaks nothing.
pub(crate) struct Owned<T: Copy> {
    pub raw: T,
    pub device: Rc<Device>,
    kind: fn(T) -> Garbage,
}

impl<T: Copy> Owned<T> {
    pub(crate) fn new(device: &Rc<Device>, raw: T, kind: fn(T) -> Garbage) -> Self {
        Self { raw, device: device.clone(), kind }
    }
}

impl<T: Copy> Drop for Owned<T> {
    fn drop(&mut self) {
        self.device.discard((self.kind)(self.raw));
    }
}

/// An allocation that is discarded when dropped.
pub(crate) struct Memory {
    pub allocation: Allocation,
    pub device: Rc<Device>,
}

impl Drop for Memory {
    fn drop(&mut self) {
        self.device.discard(Garbage::Memory(std::mem::take(&mut self.allocation)));
    }
}

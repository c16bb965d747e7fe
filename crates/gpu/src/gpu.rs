//! The handle through which all else is made.

use std::{
    cell::{Cell, RefCell},
    path::PathBuf,
    rc::Rc,
    sync::Arc,
};

use crate::{
    DeviceInfo, Result, Swapchain, Window, adapter::Adapter, device::Device, frame::Frames, instance::Instance,
    pipeline_cache::PipelineCache, swapchain::Surface,
};

/// How to open a [`Gpu`].
#[derive(Clone, Debug, Default)]
pub struct GpuOptions {
    /// A device's index, or part of its name. By default: discrete, then integrated, then software.
    pub device: Option<String>,
    /// Turns on Vulkan's validation, of synchronization too. See [`Gpu::validation_messages`].
    pub validate: bool,
    /// A folder in which compiled pipelines are kept from one run to the next.
    pub cache_folder: Option<PathBuf>,
}

/// An open device. Clones share it.
#[derive(Clone)]
pub struct Gpu(pub(crate) Rc<Shared>);

pub(crate) struct Shared {
    pub frames: RefCell<Frames>,
    pub in_pass: Cell<bool>,
    /// Set while the frame holds a window's image.
    pub presenting: Cell<bool>,
    pub draw_calls: Cell<u32>,
    pub pipeline_cache: PipelineCache,
    pub device: Rc<Device>,
}

impl Gpu {
    /// The machine's devices, usable or not.
    pub fn devices() -> Result<Vec<DeviceInfo>> {
        Ok(Adapter::all(&Instance::new(None, false)?, None)?.into_iter().map(|adapter| adapter.info).collect())
    }

    /// Opens a device that draws only into images.
    pub fn headless(options: &GpuOptions) -> Result<Self> {
        Self::open(Rc::new(Instance::new(None, options.validate)?), None, options)
    }

    /// Opens a device that can draw to `window`.
    pub fn for_window(options: &GpuOptions, window: Arc<dyn Window>) -> Result<(Self, Swapchain)> {
        let instance = Rc::new(Instance::new(Some(window.display_handle()?.as_raw()), options.validate)?);
        let surface = Surface::new(instance.clone(), window)?;
        let gpu = Self::open(instance, Some(&surface), options)?;
        Ok((gpu.clone(), Swapchain::new(gpu, surface)?))
    }

    fn open(instance: Rc<Instance>, surface: Option<&Surface>, options: &GpuOptions) -> Result<Self> {
        let adapter = Adapter::choose(&instance, surface, options.device.as_deref())?;
        tracing::info!("drawing on {}", adapter.info.name);
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        if adapter.info.kind == crate::DeviceKind::Software {
            keep_freed_memory();
        }
        let device = Device::new(instance, adapter, surface.is_some())?;
        Ok(Self(Rc::new(Shared {
            frames: RefCell::new(Frames::new(&device)?),
            in_pass: Cell::new(false),
            presenting: Cell::new(false),
            draw_calls: Cell::new(0),
            pipeline_cache: PipelineCache::open(&device, options.cache_folder.as_deref())?,
            device,
        })))
    }

    /// Which device this is.
    pub fn info(&self) -> &DeviceInfo {
        &self.device().adapter.info
    }

    /// The longest side that an image may have.
    pub fn max_image_side(&self) -> u32 {
        self.device().limits().max_image_dimension2_d
    }

    /// The most bytes that a shader may see as one storage buffer.
    pub fn max_storage_bytes(&self) -> usize {
        self.device().limits().max_storage_buffer_range as usize
    }

    /// Whether the BC formats can be used.
    pub fn reads_bc_textures(&self) -> bool {
        self.device().adapter.features.texture_compression_bc != 0
    }

    /// The memory held by buffers and images.
    pub fn bytes_in_use(&self) -> u64 {
        self.device().bytes_in_use.get()
    }

    /// How many draw calls have been made. The count wraps around.
    pub fn draw_calls(&self) -> u32 {
        self.0.draw_calls.get()
    }

    /// All that validation has complained of so far.
    pub fn validation_messages(&self) -> Vec<String> {
        self.device().instance.messages()
    }

    pub(crate) fn device(&self) -> &Rc<Device> {
        &self.0.device
    }

    /// The raw handle of a resource, which must have been made by this `Gpu`.
    pub(crate) fn own<T: Copy>(&self, resource: &crate::device::Owned<T>) -> T {
        assert!(Rc::ptr_eq(self.device(), &resource.device), "this resource belongs to another Gpu");
        resource.raw
    }
}

/// The thresholds of glibc's allocator that opening a software device sets for the process, unless the environment has
/// the variable of that name.
///
/// Lavapipe frees its triangle bins after each pass. By default glibc hands them back to the kernel, and faulting them
/// in again takes a sixth of the frame.
pub const SOFTWARE_MALLOC: [(&str, i32); 3] =
    [("MALLOC_TRIM_THRESHOLD_", 128 << 20), ("MALLOC_TOP_PAD_", 64 << 20), ("MALLOC_MMAP_THRESHOLD_", 4 << 20)];

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn keep_freed_memory() {
    let thresholds = [libc::M_TRIM_THRESHOLD, libc::M_TOP_PAD, libc::M_MMAP_THRESHOLD];
    let unset = SOFTWARE_MALLOC.into_iter().zip(thresholds).filter(|((name, _), _)| std::env::var_os(name).is_none());
    for ((_, bytes), option) in unset {
        // SAFETY: these set thresholds under the allocator's own lock, and any value of them is sound.
        unsafe { libc::mallopt(option, bytes) };
    }
}

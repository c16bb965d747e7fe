//! Showing frames in a window.

use std::{rc::Rc, sync::Arc};

use ash::{khr, vk};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::{
    Error, Format, Gpu, Image, ImageDesc, ImageUse, Result,
    barrier::barrier,
    device::{Device, Garbage, Owned},
    frame::{Presentation, slot},
    instance::Instance,
};

/// Any window that Vulkan can draw to.
pub trait Window: HasWindowHandle + HasDisplayHandle {}
impl<T: HasWindowHandle + HasDisplayHandle> Window for T {}

pub(crate) struct Surface {
    raw: vk::SurfaceKHR,
    api: khr::surface::Instance,
    instance: Rc<Instance>,
    /// The window must outlive its surface.
    window: Arc<dyn Window>,
}

impl Surface {
    pub(crate) fn new(instance: Rc<Instance>, window: Arc<dyn Window>) -> Result<Self> {
        let (display, handle) = (window.display_handle()?.as_raw(), window.window_handle()?.as_raw());
        // SAFETY: the handles stay valid, because the surface keeps the window.
        let raw = unsafe { ash_window::create_surface(&instance.entry, &instance.raw, display, handle, None) }?;
        Ok(Self { raw, api: khr::surface::Instance::new(&instance.entry, &instance.raw), instance, window })
    }

    pub(crate) fn suits(&self, device: vk::PhysicalDevice, queue_family: u32) -> bool {
        // SAFETY: a query on the live surface.
        unsafe { self.api.get_physical_device_surface_support(device, queue_family, self.raw) }.unwrap_or(false)
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: each chain keeps its surface alive, so none is left.
        unsafe { self.api.destroy_surface(self.raw, None) }
    }
}

struct RawChain {
    raw: vk::SwapchainKHR,
    api: khr::swapchain::Device,
    device: Rc<Device>,
    _surface: Rc<Surface>,
}

impl Drop for RawChain {
    fn drop(&mut self) {
        // Waiting fails only on a lost device, which runs nothing more.
        let _ = self.device.wait_idle();
        // SAFETY: the device is idle, and the chain's images are drawn into only by frames that were submitted.
        unsafe { self.api.destroy_swapchain(self.raw, None) }
    }
}

/// The images for one size of window.
struct Chain {
    /// Each image with the semaphore that its presentation waits on.
    images: Vec<(Image, Owned<vk::Semaphore>)>,
    handle: Rc<RawChain>,
    window_size: [u32; 2],
    stale: bool,
}

/// The images that a window shows in turn. It follows the window's size by itself.
pub struct Swapchain {
    chain: Option<Chain>,
    /// One for each frame in flight.
    acquired: [Owned<vk::Semaphore>; 2],
    surface: Rc<Surface>,
    format: Format,
    vsync: bool,
    /// Whether the latest frame was shown on a chain that could suit the window better.
    suboptimal: bool,
    before_showing: Box<dyn Fn()>,
    gpu: Gpu,
}

impl Swapchain {
    pub(crate) fn new(gpu: Gpu, surface: Surface) -> Result<Self> {
        let device = gpu.device();
        // SAFETY: a query on the live surface.
        let offered = unsafe { surface.api.get_physical_device_surface_formats(device.adapter.raw, surface.raw) }?;
        let format = [Format::Bgra8Srgb, Format::Rgba8Srgb]
            .into_iter()
            .find(|format| offered.contains(&vk::SurfaceFormatKHR::default().format(format.raw())))
            .ok_or_else(|| Error::Window("it offers no 8-bit sRGB format".into()))?;
        let acquired = [semaphore(device)?, semaphore(device)?];
        let (surface, before_showing) = (Rc::new(surface), Box::new(|| {}));
        Ok(Self { chain: None, acquired, surface, format, vsync: true, suboptimal: false, before_showing, gpu })
    }

    /// Calls `notify` just before each frame that waits for the display is shown, and not for a frame that is skipped.
    pub fn before_showing(&mut self, notify: impl Fn() + 'static) {
        self.before_showing = Box::new(notify);
    }

    /// Whether frames wait for the display's refresh, as they do at first.
    pub fn set_vsync(&mut self, vsync: bool) {
        if std::mem::replace(&mut self.vsync, vsync) != vsync {
            self.mark_stale();
        }
    }

    /// Has `draw` fill the window's next image, then submits the frame and shows it. `draw` itself must not submit.
    ///
    /// Returns false if nothing was shown, as while the window has no area or is between two sizes.
    pub fn present<E: From<Error>>(
        &mut self,
        window_size: [u32; 2],
        draw: impl FnOnce(&Image) -> Result<(), E>,
    ) -> Result<bool, E> {
        let Some((chain, index)) = self.acquire(window_size)? else { return Ok(false) };
        let (image, drawn) = &chain.images[index as usize];
        let (device, resting) = (self.gpu.device(), image.desc().resting_layout());
        let commands = self.gpu.between_passes()?;

        // SAFETY: the image is acquired, and the frame waits for that.
        unsafe { barrier(device, commands, &[image.transition(vk::ImageLayout::UNDEFINED, resting)]) };
        image.0.busy.set(false);
        self.gpu.0.presenting.set(true);
        let result = draw(image);
        self.gpu.0.presenting.set(false);
        image.0.busy.set(true);
        // SAFETY: nothing was submitted, so `commands` is still recording.
        unsafe { barrier(device, commands, &[image.transition(resting, vk::ImageLayout::PRESENT_SRC_KHR)]) };
        self.gpu.submit_for(Some(Presentation { acquired: self.acquired[slot(device)].raw, drawn: drawn.raw }))?;

        let (waits, chains, indices) = ([drawn.raw], [chain.handle.raw], [index]);
        let info = vk::PresentInfoKHR::default().wait_semaphores(&waits).swapchains(&chains).image_indices(&indices);
        if self.vsync {
            (self.before_showing)();
        }
        // SAFETY: the frame just submitted signals `drawn`.
        let shown = unsafe { chain.handle.api.queue_present(device.queue, &info) };
        self.chain = Some(chain);
        // Some surfaces stay suboptimal whatever the chain, so a new one is tried only once.
        let shown = self.recover(shown)?;
        let suboptimal = shown == Some(true);
        if !std::mem::replace(&mut self.suboptimal, suboptimal) && suboptimal {
            self.mark_stale();
        }
        result.map(|()| shown.is_some())
    }

    /// Takes the chain, made anew if need be, with the index of its next image.
    fn acquire(&mut self, window_size: [u32; 2]) -> Result<Option<(Chain, u32)>> {
        if window_size.contains(&0) {
            return Ok(None);
        }
        if self.chain.as_ref().is_none_or(|chain| chain.stale || chain.window_size != window_size) {
            let old = self.chain.take();
            self.chain = match self.build(window_size, old) {
                Err(Error::SurfaceLost) => self.recover(Err(vk::Result::ERROR_SURFACE_LOST_KHR))?,
                chain => chain?,
            };
        }
        // Beginning the frame waits for the one that last used this slot's semaphore.
        self.gpu.between_passes()?;
        let Some(chain) = &self.chain else { return Ok(None) };
        let acquired = self.acquired[slot(self.gpu.device())].raw;
        // SAFETY: the semaphore is unsignalled, with nothing pending on it.
        let next =
            unsafe { chain.handle.api.acquire_next_image(chain.handle.raw, u64::MAX, acquired, vk::Fence::null()) };
        let Some((index, _)) = self.recover(next)? else { return Ok(None) };
        Ok(self.chain.take().map(|chain| (chain, index)))
    }

    /// Turns the failures that a new chain or surface cures into `None`.
    fn recover<T>(&mut self, result: Result<T, vk::Result>) -> Result<Option<T>> {
        match result {
            Ok(value) => return Ok(Some(value)),
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.mark_stale(),
            Err(vk::Result::ERROR_SURFACE_LOST_KHR) => {
                self.chain = None;
                self.surface = Rc::new(Surface::new(self.surface.instance.clone(), self.surface.window.clone())?);
            }
            Err(error) => return Err(error.into()),
        }
        Ok(None)
    }

    fn mark_stale(&mut self) {
        if let Some(chain) = &mut self.chain {
            chain.stale = true;
        }
    }

    fn build(&self, window_size: [u32; 2], old: Option<Chain>) -> Result<Option<Chain>> {
        let (device, surface) = (self.gpu.device(), &self.surface);
        // SAFETY: queries on the live surface.
        let (limits, modes) = unsafe {
            (
                surface.api.get_physical_device_surface_capabilities(device.adapter.raw, surface.raw)?,
                surface.api.get_physical_device_surface_present_modes(device.adapter.raw, surface.raw)?,
            )
        };
        // Where the window's size is not ours to choose, both limits equal it.
        let (least, most) = (limits.min_image_extent, limits.max_image_extent);
        let size = [window_size[0].max(least.width).min(most.width), window_size[1].max(least.height).min(most.height)];
        if size.contains(&0) {
            return Ok(None);
        }
        let unsynced = [vk::PresentModeKHR::MAILBOX, vk::PresentModeKHR::IMMEDIATE];
        let mode = unsynced.into_iter().find(|mode| !self.vsync && modes.contains(mode));
        let most_images = if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
        // The lowest bit is the opaque mode, where there is one.
        let alpha_modes = limits.supported_composite_alpha.as_raw();
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface.raw)
            .min_image_count(limits.min_image_count.max(3).min(most_images))
            .image_format(self.format.raw())
            .image_extent(vk::Extent2D { width: size[0], height: size[1] })
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
            .pre_transform(limits.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(alpha_modes & alpha_modes.wrapping_neg()))
            .present_mode(mode.unwrap_or(vk::PresentModeKHR::FIFO))
            .clipped(true)
            .old_swapchain(old.as_ref().map_or(vk::SwapchainKHR::null(), |old| old.handle.raw));
        let api = khr::swapchain::Device::new(&device.instance.raw, &device.raw);
        // SAFETY: every value is one that the surface just offered.
        let raw = match unsafe { api.create_swapchain(&info, None) } {
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => return Ok(None),
            made => made?,
        };
        let handle = Rc::new(RawChain { raw, api, device: device.clone(), _surface: surface.clone() });

        let desc = ImageDesc::new(size, self.format, ImageUse::Attachment);
        // SAFETY: a query on the chain just made.
        let images = unsafe { handle.api.get_swapchain_images(raw) }?.into_iter().map(|raw| {
            let image = Image::wrap(device, raw, desc, handle.clone())?;
            image.0.busy.set(true);
            Ok((image, semaphore(device)?))
        });
        Ok(Some(Chain { images: images.collect::<Result<_>>()?, handle, window_size, stale: false }))
    }
}

fn semaphore(device: &Rc<Device>) -> Result<Owned<vk::Semaphore>> {
    // SAFETY: a plain semaphore has no preconditions.
    let raw = unsafe { device.raw.create_semaphore(&vk::SemaphoreCreateInfo::default(), None) }?;
    Ok(Owned::new(device, raw, Garbage::Semaphore))
}

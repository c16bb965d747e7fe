//! The renderer: its device, and where its frames go.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use alula_assets::Image;
use alula_gpu::{DeviceInfo, Format, Gpu, GpuOptions, ImageDesc, ImageRegion, ImageUse, PassTime, Swapchain, Window};

use crate::{
    Canvas, Effects, Environment, Quality, Result, Settings, View, frame::Passes, pipelines::Pipelines, scene::Scene,
};

/// Holds a scene, and draws it.
///
/// The scene is retained: add models, objects and lights once, and afterwards say only what changes. A handle to
/// something that has been removed is ignored.
pub struct Renderer {
    /// The sun, the sky and the film.
    pub environment: Environment,
    /// What is traded for speed. It starts as the preset that suits the device.
    pub settings: Settings,
    /// Smoke, fire, sparks and trails.
    pub effects: Effects,
    pub(crate) scene: Scene,
    pub(crate) passes: Passes,
    pub(crate) pipelines: Pipelines,
    pub(crate) gpu: Gpu,
    swapchain: Option<Swapchain>,
    off_screen: Option<alula_gpu::Image>,
    stats: Stats,
}

/// What to draw this time.
pub struct Frame<'a> {
    /// The picture's width and height in pixels. For a window, its present size.
    pub size: [u32; 2],
    /// The cameras. Those that draw into textures go first, and the rest in order, each over the last.
    pub views: &'a [View],
    /// What goes over them all.
    pub canvas: &'a mut Canvas,
    /// The game's time, for whatever moves by itself.
    pub seconds: f64,
}

/// The work behind the latest frame.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// The device's time for each pass, of the latest frame that it has finished.
    pub passes: Vec<PassTime>,
    /// The processor's time to record it, without any wait for the device.
    pub host_time: Duration,
    /// Draw calls. One indirect call makes many draws.
    pub draw_calls: u32,
    /// Objects in the scene, seen or not.
    pub objects: usize,
    /// The triangles of the terrain in the first view.
    pub terrain_triangles: usize,
    /// Bytes sent to the device.
    pub bytes_sent: usize,
    /// The memory that buffers and images hold.
    pub device_bytes: u64,
    /// Pipelines compiled since the start.
    pub pipelines: usize,
}

/// The machine's devices, usable or not.
pub fn devices() -> Result<Vec<DeviceInfo>> {
    Ok(Gpu::devices()?)
}

impl Renderer {
    /// A renderer with no window.
    pub fn headless(options: &GpuOptions) -> Result<Self> {
        Self::new(Gpu::headless(options)?, None)
    }

    /// A renderer that draws into `window`.
    pub fn for_window(options: &GpuOptions, window: Arc<dyn Window>) -> Result<Self> {
        let (gpu, swapchain) = Gpu::for_window(options, window)?;
        Self::new(gpu, Some(swapchain))
    }

    fn new(gpu: Gpu, swapchain: Option<Swapchain>) -> Result<Self> {
        Ok(Self {
            environment: Environment::default(),
            settings: Quality::suiting(gpu.info().kind).into(),
            effects: Effects::default(),
            scene: Scene::new(&gpu)?,
            passes: Passes::new(&gpu)?,
            pipelines: Pipelines::new(&gpu),
            gpu,
            swapchain,
            off_screen: None,
            stats: Stats::default(),
        })
    }

    /// Draws a frame into the window, or off screen if there is none. It returns before the device has finished.
    ///
    /// False means that nothing was shown, because the window has no area or is between two sizes.
    pub fn draw(&mut self, frame: Frame<'_>) -> Result<bool> {
        let _span = tracing::trace_span!("draw").entered();
        if frame.size.contains(&0) {
            return Ok(false);
        }
        let Some(mut swapchain) = self.swapchain.take() else {
            self.record_off_screen(frame)?;
            self.gpu.submit()?;
            return Ok(true);
        };
        let shown = swapchain.present(frame.size, |image| self.record_and_count(image, frame));
        self.swapchain = Some(swapchain);
        shown
    }

    /// Draws a frame off screen with all the landscape and all levels of detail ready, waits for it, and returns it.
    pub fn screenshot(&mut self, frame: Frame<'_>) -> Result<Image> {
        self.passes.complete = true;
        let image = self.record_off_screen(frame);
        self.passes.complete = false;
        let image = image?;
        let mut pixels = self.gpu.read_image(&image, ImageRegion::default())?;
        pixels.chunks_exact_mut(4).for_each(|pixel| pixel[3] = u8::MAX);
        Ok(Image::from_rgba8(image.size()[0], image.size()[1], pixels))
    }

    /// Waits until the device has drawn all that it was given.
    pub fn finish(&self) -> Result<()> {
        Ok(self.gpu.finish()?)
    }

    /// Whether a window's frames wait for the display's refresh, as they do at first.
    pub fn set_vsync(&mut self, vsync: bool) {
        if let Some(swapchain) = &mut self.swapchain {
            swapchain.set_vsync(vsync);
        }
    }

    /// Calls `notify` just before each frame is shown with vsync on. It is the place for winit's `pre_present_notify`.
    pub fn before_showing(&mut self, notify: impl Fn() + 'static) {
        if let Some(swapchain) = &mut self.swapchain {
            swapchain.before_showing(notify);
        }
    }

    /// The device that draws.
    pub fn device(&self) -> &DeviceInfo {
        self.gpu.info()
    }

    /// The work behind the latest frame.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// How many triangles of solid objects the latest view drew. It waits for the device, which did the culling.
    pub fn count_triangles(&self) -> Result<u64> {
        self.passes.culling.count_triangles(&self.gpu)
    }

    /// All that validation has complained of, if [`GpuOptions::validate`] was set.
    pub fn validation_messages(&self) -> Vec<String> {
        self.gpu.validation_messages()
    }

    fn record_off_screen(&mut self, frame: Frame<'_>) -> Result<alula_gpu::Image> {
        let desc = ImageDesc::new(frame.size, Format::Rgba8Srgb, ImageUse::Target);
        let image = reuse_image(&self.gpu, &mut self.off_screen, desc)?;
        self.record_and_count(&image, frame)?;
        Ok(image)
    }

    fn record_and_count(&mut self, picture: &alula_gpu::Image, frame: Frame<'_>) -> Result<()> {
        // This waits for the device, if it is behind, before the clock starts.
        self.gpu.bytes_sent()?;
        let (calls_before, started) = (self.gpu.draw_calls(), Instant::now());
        self.record(picture, frame)?;
        self.stats.host_time = started.elapsed();
        self.gpu.pass_times(&mut self.stats.passes);
        self.stats.draw_calls = self.gpu.draw_calls().wrapping_sub(calls_before);
        self.stats.objects = self.scene.objects.count();
        self.stats.terrain_triangles = self.passes.land.as_ref().map_or(0, |land| land.ground_triangles(0));
        self.stats.bytes_sent = self.gpu.bytes_sent()?;
        self.stats.device_bytes = self.gpu.bytes_in_use();
        self.stats.pipelines = self.pipelines.count();
        Ok(())
    }
}

/// The image in `kept` if it matches `desc`, or else a new one, which is then kept.
pub(crate) fn reuse_image(gpu: &Gpu, kept: &mut Option<alula_gpu::Image>, desc: ImageDesc) -> Result<alula_gpu::Image> {
    match kept {
        Some(image) if *image.desc() == desc => Ok(image.clone()),
        _ => Ok(kept.insert(gpu.image(desc)?).clone()),
    }
}

//! Two frames in flight: their command buffers, and the pacing between host and device.

use std::{cell::RefMut, rc::Rc};

use ash::vk;

use crate::{
    Gpu, PassTime, Result,
    barrier::barrier,
    device::{Device, Garbage, Owned},
    stream::Stream,
    timing::Stopwatch,
};

const FRAMES_IN_FLIGHT: u64 = 2;

/// What one frame records into.
pub(crate) struct Frame {
    pool: Owned<vk::CommandPool>,
    /// Runs before `passes`, so that uploads can be made in the middle of one.
    pub uploads: vk::CommandBuffer,
    pub passes: vk::CommandBuffer,
    pub stream: Stream,
    pub stopwatch: Stopwatch,
}

pub(crate) struct Frames {
    slots: Vec<Frame>,
    /// Counts the frames that the device has finished.
    finished: Owned<vk::Semaphore>,
    recording: bool,
    /// Why a frame could not be submitted. Later frames rest on its uploads, so none may follow.
    failure: Option<vk::Result>,
    pub times: Vec<PassTime>,
}

/// The semaphores that tie a frame to a swapchain image.
pub(crate) struct Presentation {
    pub acquired: vk::Semaphore,
    pub drawn: vk::Semaphore,
}

impl Frame {
    fn new(device: &Rc<Device>) -> Result<Self> {
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(device.adapter.queue_family);
        // SAFETY: the device has a queue of this family.
        let pool = Owned::new(device, unsafe { device.raw.create_command_pool(&info, None) }?, Garbage::CommandPool);
        let info = vk::CommandBufferAllocateInfo::default().command_pool(pool.raw).command_buffer_count(2);
        // SAFETY: the pool was just made.
        let buffers = unsafe { device.raw.allocate_command_buffers(&info) }?;
        let (stream, stopwatch) = (Stream::new(device), Stopwatch::new(device)?);
        Ok(Self { pool, uploads: buffers[0], passes: buffers[1], stream, stopwatch })
    }
}

impl Frames {
    pub(crate) fn new(device: &Rc<Device>) -> Result<Self> {
        let mut timeline = vk::SemaphoreTypeCreateInfo::default().semaphore_type(vk::SemaphoreType::TIMELINE);
        let info = vk::SemaphoreCreateInfo::default().push_next(&mut timeline);
        // SAFETY: timeline semaphores are enabled.
        let finished = Owned::new(device, unsafe { device.raw.create_semaphore(&info, None) }?, Garbage::Semaphore);
        let slots = (0..FRAMES_IN_FLIGHT).map(|_| Frame::new(device)).collect::<Result<_>>()?;
        Ok(Self { slots, finished, recording: false, failure: None, times: Vec::new() })
    }

    fn wait_for(&self, device: &Device, frame_number: u64) -> Result<()> {
        let (semaphores, values) = ([self.finished.raw], [frame_number]);
        let info = vk::SemaphoreWaitInfo::default().semaphores(&semaphores).values(&values);
        // SAFETY: that frame was submitted, and once the wait returns it is finished.
        unsafe {
            device.raw.wait_semaphores(&info, u64::MAX)?;
            device.collect_garbage(frame_number);
        }
        Ok(())
    }

    fn begin(&mut self, device: &Device) -> Result<()> {
        self.failure.map_or(Ok(()), Err)?;
        let _span = tracing::trace_span!("wait for GPU").entered();
        self.wait_for(device, device.frame_number.get().saturating_sub(FRAMES_IN_FLIGHT))?;
        let frame = &mut self.slots[slot(device)];
        let once = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the last frame that used this slot is finished.
        unsafe {
            frame.stopwatch.collect(&mut self.times)?;
            frame.stream.rewind();
            device.raw.reset_command_pool(frame.pool.raw, vk::CommandPoolResetFlags::empty())?;
            device.raw.begin_command_buffer(frame.uploads, &once)?;
            device.raw.begin_command_buffer(frame.passes, &once)?;
        }
        self.recording = true;
        Ok(())
    }
}

/// Which of the frames in flight is being recorded.
pub(crate) fn slot(device: &Device) -> usize {
    (device.frame_number.get() % FRAMES_IN_FLIGHT) as usize
}

impl Gpu {
    /// Hands the frame's uploads and passes to the device. The next call that records waits, if two frames are ahead.
    pub fn submit(&self) -> Result<()> {
        assert!(!self.0.presenting.get(), "a window's frame is submitted when it is shown, and not before");
        self.submit_for(None)
    }

    /// Submits, and waits until the device has done everything.
    pub fn finish(&self) -> Result<()> {
        self.submit()?;
        self.0.frames.borrow().wait_for(self.device(), self.device().frame_number.get() - 1)
    }

    /// The frame being recorded. It begins as late as it can, so that the host works while the device does.
    pub(crate) fn frame(&self) -> Result<RefMut<'_, Frame>> {
        let mut frames = self.0.frames.borrow_mut();
        if !frames.recording {
            frames.begin(self.device())?;
        }
        Ok(RefMut::map(frames, |frames| &mut frames.slots[slot(self.device())]))
    }

    /// The command buffer for passes, outside any pass.
    pub(crate) fn between_passes(&self) -> Result<vk::CommandBuffer> {
        assert!(!self.0.in_pass.get(), "a pass is still being recorded");
        Ok(self.frame()?.passes)
    }

    pub(crate) fn submit_for(&self, presentation: Option<Presentation>) -> Result<()> {
        let device = self.device();
        let passes = self.between_passes()?;
        let buffers = [self.frame()?.uploads, passes];
        let mut frames = self.0.frames.borrow_mut();
        frames.recording = false;

        let all = vk::PipelineStageFlags2::ALL_COMMANDS;
        let semaphore = |raw| vk::SemaphoreSubmitInfo::default().semaphore(raw).stage_mask(all);
        let finished = semaphore(frames.finished.raw).value(device.frame_number.get());
        let (waits, signals): (&[_], &[_]) = match presentation {
            Some(Presentation { acquired, drawn }) => (&[semaphore(acquired)], &[finished, semaphore(drawn)]),
            None => (&[], &[finished]),
        };
        let commands = buffers.map(|raw| vk::CommandBufferSubmitInfo::default().command_buffer(raw));
        let info = vk::SubmitInfo2::default()
            .wait_semaphore_infos(waits)
            .command_buffer_infos(&commands)
            .signal_semaphore_infos(signals);
        // SAFETY: both buffers are recording and outside a pass; what they use is kept until this frame is finished.
        let submitted = unsafe {
            barrier(device, buffers[0], &[]);
            let ended = buffers.into_iter().try_for_each(|buffer| device.raw.end_command_buffer(buffer));
            ended.and_then(|()| device.raw.queue_submit2(device.queue, &[info], vk::Fence::null()))
        };
        submitted.inspect_err(|&error| frames.failure = Some(error))?;
        device.frame_number.update(|number| number + 1);
        Ok(())
    }
}

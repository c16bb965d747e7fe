//! Keeps the mixer playing on a device.

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use rodio::{
    DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, Source,
    cpal::{BufferSize, ErrorKind},
    nz,
};

use crate::{BLOCK, SAMPLE_RATE, mixer::SharedMixer};

/// About 21 ms. rodio's default of 50 is late enough to feel.
const BUFFER_FRAMES: u32 = 1024;

const RETRY_AFTER: Duration = Duration::from_secs(2);

enum Message {
    Lost,
    Close,
}

/// A thread that owns the device, since opening one can take long enough to drop frames.
pub(crate) struct Speaker {
    connected: Arc<AtomicBool>,
    messages: SyncSender<Message>,
    thread: Option<JoinHandle<()>>,
}

impl Speaker {
    pub(crate) fn open(mixer: SharedMixer) -> Self {
        // While the first device opens, a game's first sounds wait for it.
        let connected = Arc::new(AtomicBool::new(true));
        // A broken device complains without a pause, and once is enough.
        let (messages, inbox) = mpsc::sync_channel(1);
        let (flag, errors) = (connected.clone(), messages.clone());
        let thread = thread::spawn(move || keep_open(|| open_device(&mixer, &errors), &inbox, &flag, RETRY_AFTER));
        Self { connected, messages, thread: Some(thread) }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.connected.load(Relaxed)
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.messages.send(Message::Close).ok();
        self.thread.take().map(JoinHandle::join);
    }
}

/// Holds a device open, and keeps trying for one while there is none.
fn keep_open<Device, Error: std::fmt::Display>(
    mut open: impl FnMut() -> Result<Device, Error>,
    inbox: &Receiver<Message>,
    connected: &AtomicBool,
    retry_after: Duration,
) {
    let mut device = open().inspect_err(|error| tracing::info!("no sound device for now: {error}")).ok();
    loop {
        connected.store(device.is_some(), Relaxed);
        match inbox.recv_timeout(retry_after) {
            Ok(Message::Lost) => device = None,
            Err(RecvTimeoutError::Timeout) => device = device.or_else(|| open().ok()),
            Ok(Message::Close) | Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn open_device(mixer: &SharedMixer, errors: &SyncSender<Message>) -> Result<MixerDeviceSink, DeviceSinkError> {
    hush_alsa();
    let (errors, mut trouble) = (errors.clone(), Trouble::default());
    let mut sink = DeviceSinkBuilder::from_default_device()?
        .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
        .with_error_callback(move |error| {
            tracing::debug!("sound device: {error}");
            if trouble.is_fatal(error.kind(), Instant::now()) {
                errors.try_send(Message::Lost).ok();
            }
            if error.kind() != ErrorKind::Xrun {
                // cpal tries again at once, which would take a whole core.
                thread::sleep(Duration::from_millis(2));
            }
        })
        .open_sink_or_fallback()?;
    sink.log_on_drop(false);
    sink.mixer().add(Samples { mixer: mixer.clone(), block: [[0.0; 2]; BLOCK], next: 0, has_begun: false });
    Ok(sink)
}

/// When the present run of errors began, and when its latest came.
#[derive(Clone, Default)]
struct Trouble(Option<(Instant, Instant)>);

impl Trouble {
    /// PulseAudio gives the same nameless error while a stream starts as after its server has gone, but not for as long.
    const LONGEST: Duration = Duration::from_secs(3);
    /// A pause this long ends a run of errors.
    const PAUSE: Duration = Duration::from_millis(500);

    fn is_fatal(&mut self, error: ErrorKind, now: Instant) -> bool {
        match error {
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => true,
            ErrorKind::Xrun => false,
            _ => {
                let began = self.0.filter(|(_, latest)| now - *latest < Self::PAUSE).map_or(now, |(began, _)| began);
                self.0 = Some((began, now));
                now - began > Self::LONGEST
            }
        }
    }
}

/// ALSA would print a page of complaints at each try. This collects them instead, for the calling thread only.
fn hush_alsa() {
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler().ok();
}

/// The mix as one endless source.
struct Samples {
    mixer: SharedMixer,
    block: [[f32; 2]; BLOCK],
    next: usize,
    has_begun: bool,
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == 0 {
            if !std::mem::replace(&mut self.has_begun, true) {
                hush_alsa();
            }
            self.block = self.mixer.lock().next_block();
        }
        let sample = self.block.as_flattened()[self.next];
        self.next = (self.next + 1) % (2 * BLOCK);
        Some(sample)
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> NonZero<u16> {
        nz!(2)
    }

    fn sample_rate(&self) -> NonZero<u32> {
        const { NonZero::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_errors_that_go_on_lose_the_device() {
        let start = Instant::now();
        let first_fatal = |error, every_ms: u64| {
            let mut trouble = Trouble::default();
            (0..100).find(|count| trouble.is_fatal(error, start + Duration::from_millis(count * every_ms)))
        };
        assert_eq!(first_fatal(ErrorKind::DeviceNotAvailable, 100), Some(0));
        assert_eq!(first_fatal(ErrorKind::BackendError, 100), Some(31));
        assert_eq!([first_fatal(ErrorKind::BackendError, 1000), first_fatal(ErrorKind::Xrun, 100)], [None; 2]);
    }

    #[test]
    fn a_lost_device_is_sought_until_one_opens() {
        let (messages, inbox) = mpsc::channel();
        let (connected, mut tries) = (AtomicBool::new(true), 0);
        let open = || {
            tries += 1;
            assert_eq!(connected.load(Relaxed), tries == 1);
            match tries {
                1 => messages.send(Message::Lost).map_err(|_| "closed"),
                2 | 3 => Err("unplugged"),
                _ => messages.send(Message::Close).map_err(|_| "closed"),
            }
        };
        keep_open(open, &inbox, &connected, Duration::from_millis(1));
        assert!(tries == 4 && connected.load(Relaxed));
    }
}

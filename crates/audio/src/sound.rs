//! Recorded sounds.

use std::{fmt, sync::Arc};

use crate::{SAMPLE_RATE, SoundError, decode::Decoder};

/// About 45 minutes of stereo. Anything near that long should be streamed.
const MAX_SAMPLES: usize = 1 << 28;

/// Something to play, in mono or stereo. Clones share their samples.
#[derive(Clone)]
pub struct Sound {
    pub(crate) data: Data,
    pub(crate) rate: u32,
    pub(crate) channels: usize,
}

#[derive(Clone)]
pub(crate) enum Data {
    /// One list for each channel.
    Decoded(Arc<[Vec<f32>]>),
    Encoded(Arc<[u8]>),
}

impl Sound {
    /// Decodes a whole WAV or Ogg Vorbis file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SoundError> {
        let Decoder { rate, channels, samples: decoded } = Decoder::open(bytes.into())?;
        let mut samples = vec![Vec::new(); channels];
        for (index, sample) in decoded.enumerate() {
            if index == MAX_SAMPLES {
                return Err(SoundError::TooLong);
            }
            samples[index % channels].push(sample);
        }
        Ok(Self::decoded(rate, samples))
    }

    /// Keeps a WAV or Ogg Vorbis file as it is, and decodes it as it plays. For music.
    pub fn streamed(bytes: impl Into<Arc<[u8]>>) -> Result<Self, SoundError> {
        let bytes = bytes.into();
        let Decoder { rate, channels, .. } = Decoder::open(bytes.clone())?;
        Ok(Self { data: Data::Encoded(bytes), rate, channels })
    }

    /// Mono samples from -1 to 1, `rate` of them for each second.
    pub fn from_samples(rate: u32, samples: Vec<f32>) -> Self {
        Self::decoded(rate.max(1), vec![samples])
    }

    /// A mono sound computed once, from a function of the time in seconds.
    pub fn from_fn(seconds: f32, mut wave: impl FnMut(f32) -> f32) -> Self {
        let length = ((seconds * SAMPLE_RATE as f32).round() as usize).min(MAX_SAMPLES);
        Self::from_samples(SAMPLE_RATE, (0..length).map(|index| wave(index as f32 / SAMPLE_RATE as f32)).collect())
    }

    /// How long it plays. A streamed sound doesn't know.
    pub fn seconds(&self) -> Option<f32> {
        match &self.data {
            Data::Decoded(channels) => Some(channels[0].len() as f32 / self.rate as f32),
            Data::Encoded(_) => None,
        }
    }

    fn decoded(rate: u32, mut channels: Vec<Vec<f32>>) -> Self {
        // A file may be cut off between the left sample and the right.
        let length = channels.iter().map(Vec::len).min().unwrap_or(0);
        for samples in &mut channels {
            samples.truncate(length);
            samples.shrink_to_fit();
            silence_non_finite(samples);
        }
        Self { rate, channels: channels.len(), data: Data::Decoded(channels.into()) }
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Sound").field("rate", &self.rate).field("channels", &self.channels).finish_non_exhaustive()
    }
}

/// One NaN would otherwise silence the whole mix.
pub(crate) fn silence_non_finite(samples: &mut [f32]) {
    for sample in samples {
        *sample = if sample.is_finite() { *sample } else { 0.0 };
    }
}

//! Writing the mix to a file.

use std::{
    fs::File,
    io::{self, BufWriter},
    path::Path,
};

use crate::SAMPLE_RATE;

/// A 16-bit stereo WAV file that grows as samples arrive.
pub struct WavWriter(hound::WavWriter<BufWriter<File>>);

impl WavWriter {
    /// Starts a file, replacing any that is there.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format };
        hound::WavWriter::create(path, spec).map(Self).map_err(io::Error::other)
    }

    /// Adds what [`Audio::take_samples`](crate::Audio::take_samples) gave.
    pub fn append(&mut self, samples: &[[f32; 2]]) -> io::Result<()> {
        if self.0.len() as usize + 2 * samples.len() > i32::MAX as usize - 64 {
            return Err(io::Error::other("a WAV file holds only six hours"));
        }
        let mut levels = samples.as_flattened().iter().map(|sample| (sample * f32::from(i16::MAX)).round() as i16);
        levels.try_for_each(|level| self.0.write_sample(level)).map_err(io::Error::other)
    }

    /// Completes the file. Dropping the writer does so too, but hides any error.
    pub fn finish(self) -> io::Result<()> {
        self.0.finalize().map_err(io::Error::other)
    }
}

//! Where a voice's samples come from.

use std::sync::Arc;

use crate::{
    Knobs, SAMPLE_RATE, Sound,
    decode::{Decoder, Samples},
    sound::{Data, silence_non_finite},
};

pub(crate) type Synth = Box<dyn FnMut(&Knobs, &mut [f32]) + Send>;

pub(crate) struct Feed {
    pub rate: u32,
    pub channels: usize,
    pub looped: bool,
    /// It has given its last sample, and gives silence from here on.
    pub ended: bool,
    source: Source,
}

enum Source {
    Decoded { channels: Arc<[Vec<f32>]>, next: usize },
    Stream { bytes: Arc<[u8]>, samples: Samples },
    Synth(Synth),
}

impl Feed {
    pub(crate) fn sound(sound: &Sound) -> Self {
        let source = match sound.data.clone() {
            Data::Decoded(channels) => Source::Decoded { channels, next: 0 },
            Data::Encoded(bytes) => Source::Stream { samples: from_start(&bytes), bytes },
        };
        Self { rate: sound.rate, channels: sound.channels, looped: false, ended: false, source }
    }

    pub(crate) fn synth(synth: Synth) -> Self {
        Self { rate: SAMPLE_RATE, channels: 1, looped: true, ended: false, source: Source::Synth(synth) }
    }

    /// Fills `out[0]` and, if the feed is stereo, `out[1]`. They are equally long.
    pub(crate) fn read(&mut self, knobs: &Knobs, mut out: [&mut [f32]; 2]) {
        let wanted = out[0].len();
        let (mut filled, mut just_rewound) = (0, false);
        while filled < wanted && !self.ended {
            let count = self.read_to_end(knobs, out.each_mut().map(|channel| &mut channel[filled..]));
            filled += count;
            if filled < wanted {
                // An empty sound must not loop for ever.
                self.ended = !self.looped || (just_rewound && count == 0);
                just_rewound = true;
                self.rewind();
            }
        }
        out.iter_mut().for_each(|channel| channel[filled..].fill(0.0));
    }

    /// Moves on unheard. Endless feeds whose position doesn't matter stay where they are.
    pub(crate) fn skip(&mut self, frames: usize) {
        match &mut self.source {
            Source::Decoded { channels, next } => {
                let length = channels[0].len();
                self.ended |= length == 0 || (!self.looped && *next + frames >= length);
                *next = (*next + frames) % length.max(1);
            }
            Source::Stream { samples, .. } if !self.looped && frames > 0 => {
                self.ended |= samples.nth(frames * self.channels - 1).is_none();
            }
            _ => {}
        }
    }

    fn read_to_end(&mut self, knobs: &Knobs, out: [&mut [f32]; 2]) -> usize {
        let wanted = out[0].len();
        match &mut self.source {
            Source::Decoded { channels, next } => {
                let count = wanted.min(channels[0].len() - *next);
                for (out, samples) in out.into_iter().zip(channels.iter()) {
                    out[..count].copy_from_slice(&samples[*next..][..count]);
                }
                *next += count;
                count
            }
            Source::Stream { samples, .. } => {
                let mut count = 0;
                for sample in samples.take(wanted * self.channels) {
                    out[count % self.channels][count / self.channels] = sample;
                    count += 1;
                }
                out.into_iter().for_each(silence_non_finite);
                count / self.channels
            }
            Source::Synth(synth) => {
                out[0].fill(0.0);
                synth(knobs, out[0]);
                silence_non_finite(out[0]);
                wanted
            }
        }
    }

    fn rewind(&mut self) {
        match &mut self.source {
            Source::Decoded { next, .. } => *next = 0,
            Source::Stream { bytes, samples } if !self.ended => *samples = from_start(bytes),
            _ => {}
        }
    }
}

fn from_start(bytes: &Arc<[u8]>) -> Samples {
    Decoder::open(bytes.clone()).map_or_else(|_| Box::new(std::iter::empty()) as Samples, |decoder| decoder.samples)
}

#![doc = include_str!("../README.md")]

mod audio;
mod decode;
mod feed;
mod limiter;
mod mixer;
mod sound;
mod space;
mod speaker;
mod voice;
mod wav;

pub use self::{
    audio::Audio,
    decode::SoundError,
    sound::Sound,
    space::Listener,
    voice::{Bus, Knobs, Voice, VoiceMut},
    wav::WavWriter,
};

/// The mixer's samples per second, on each of its two channels.
pub const SAMPLE_RATE: u32 = 48_000;

/// How many samples of each channel are mixed at a time. Settings change between blocks, 375 times a second.
const BLOCK: usize = 128;

/// A block's left and right channels.
type Block = [[f32; BLOCK]; 2];

//! WAV and Ogg Vorbis, as a stream of samples. rodio's own decoders panic on some damaged headers.

use std::{io::Cursor, sync::Arc};

use hound::SampleFormat;

/// Why a file cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum SoundError {
    /// It is damaged, or in another format.
    #[error("not a playable sound ({0}): save it as Ogg Vorbis, or as WAV with up to 32 bits a sample")]
    Format(String),
    /// It has more than two channels.
    #[error("it has {0} channels: save it as mono or stereo")]
    Channels(usize),
    /// Decoded, it would take more than a gibibyte.
    #[error("it is too long to hold in memory: stream it")]
    TooLong,
}

fn unreadable(cause: impl ToString) -> SoundError {
    SoundError::Format(cause.to_string())
}

/// The channels' samples in turn. They end early where a file is cut off.
pub(crate) type Samples = Box<dyn Iterator<Item = f32> + Send>;

pub(crate) struct Decoder {
    pub rate: u32,
    pub channels: usize,
    pub samples: Samples,
}

impl Decoder {
    pub(crate) fn open(bytes: Arc<[u8]>) -> Result<Self, SoundError> {
        let decoder = if bytes.starts_with(b"OggS") { Self::vorbis(bytes) } else { Self::wav(bytes) }?;
        match decoder {
            Self { rate: 0, .. } => Err(unreadable("its sample rate is 0")),
            Self { channels: 1 | 2, .. } => Ok(decoder),
            Self { channels, .. } => Err(SoundError::Channels(channels)),
        }
    }

    fn wav(bytes: Arc<[u8]>) -> Result<Self, SoundError> {
        let reader = hound::WavReader::new(Cursor::new(bytes)).map_err(unreadable)?;
        let spec = reader.spec();
        let samples: Samples = match (spec.sample_format, spec.bits_per_sample) {
            (SampleFormat::Float, 32) => Box::new(reader.into_samples().map_while(Result::ok)),
            (SampleFormat::Int, bits @ (8 | 16 | 24 | 32)) => {
                let scale = 0.5f32.powi(i32::from(bits) - 1);
                Box::new(reader.into_samples::<i32>().map_while(move |sample| Some(sample.ok()? as f32 * scale)))
            }
            (_, bits) => return Err(unreadable(format!("its samples have {bits} bits"))),
        };
        Ok(Self { rate: spec.sample_rate, channels: spec.channels.into(), samples })
    }

    fn vorbis(bytes: Arc<[u8]>) -> Result<Self, SoundError> {
        let mut reader = lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes)).map_err(unreadable)?;
        let (rate, channels) = (reader.ident_hdr.audio_sample_rate, reader.ident_hdr.audio_channels.into());
        let packets = std::iter::from_fn(move || reader.read_dec_packet_itl().ok().flatten());
        Ok(Self {
            rate,
            channels,
            samples: Box::new(packets.flatten().map(|sample| f32::from(sample) / 32768.0).fuse()),
        })
    }
}

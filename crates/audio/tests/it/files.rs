use std::io::Cursor;

use alula_audio::{Audio, Sound, SoundError, WavWriter};
use hound::{SampleFormat, WavSpec};

use crate::{hertz, listen, peaks, settled, tone};

/// A tenth of a second of a half-scale square wave, in the first channel only.
fn wav(channels: u16, bits: u16, sample_format: SampleFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let spec = WavSpec { channels, sample_rate: 48_000, bits_per_sample: bits, sample_format };
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for frame in 0..4800 {
        for channel in 0..channels {
            let sign = if channel == 0 { frame / 48 % 2 * 2 - 1 } else { 0 };
            match sample_format {
                SampleFormat::Int => writer.write_sample(sign << (bits - 2)).unwrap(),
                SampleFormat::Float => writer.write_sample(sign as f32 * 0.5).unwrap(),
            }
        }
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

fn looped(sound: &Sound) -> Vec<[f32; 2]> {
    let mut audio = Audio::offline();
    audio.play(sound).looped();
    settled(&mut audio)
}

#[test]
fn every_wav_depth_sounds_the_same_whole_or_streamed() {
    for (bits, format) in
        [8, 16, 24, 32].map(|bits| (bits, SampleFormat::Int)).into_iter().chain([(32, SampleFormat::Float)])
    {
        let bytes = wav(2, bits, format);
        let samples = looped(&Sound::from_bytes(&bytes).unwrap());
        let [left, right] = peaks(&samples);
        assert!((left - 0.5).abs() < 0.01 && right == 0.0 && (hertz(&samples) - 500.0).abs() < 3.0, "{bits} bits");
        assert!(samples == looped(&Sound::streamed(bytes).unwrap()));
    }
}

#[test]
fn ogg_plays_whole_or_streamed() {
    let bytes = include_bytes!("440hz.ogg");
    for sound in [Sound::from_bytes(bytes).unwrap(), Sound::streamed(&bytes[..]).unwrap()] {
        assert!((hertz(&looped(&sound)) - 440.0).abs() < 6.0);
        let mut audio = Audio::silent();
        audio.play(&sound);
        audio.update(0.6);
        assert_eq!(audio.voice_count(), 0);
    }
}

#[test]
fn a_placed_stereo_sound_is_averaged() {
    let mut audio = Audio::offline();
    audio.play(&Sound::from_bytes(&wav(2, 16, SampleFormat::Int)).unwrap()).looped().at([0.0, 0.0, -1.0]);
    assert!(peaks(&settled(&mut audio)).iter().all(|peak| (peak - 0.25).abs() < 0.01));
}

#[test]
fn damaged_files_give_an_error_or_play_what_is_left() {
    assert!(matches!(Sound::from_bytes(b"ID3 not a sound"), Err(SoundError::Format(_))));
    assert!(matches!(Sound::from_bytes(&wav(6, 16, SampleFormat::Int)), Err(SoundError::Channels(6))));
    for whole in [&wav(2, 16, SampleFormat::Int)[..], include_bytes!("440hz.ogg")] {
        for length in (0..whole.len()).step_by(whole.len() / 40) {
            if let Ok(sound) = Sound::from_bytes(&whole[..length]) {
                assert!(peaks(&looped(&sound))[0] < 1.0);
            }
        }
    }
    let mut no_rate = wav(1, 16, SampleFormat::Int);
    no_rate[24..32].fill(0);
    assert!(matches!(Sound::from_bytes(&no_rate), Err(SoundError::Format(_))));
}

#[test]
fn a_written_mix_reads_back() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let (mut audio, mut writer) = (Audio::offline(), WavWriter::create(&path).unwrap());
    audio.play(&tone(440.0));
    writer.append(&listen(&mut audio, 1.0)).unwrap();
    writer.finish().unwrap();
    let sound = Sound::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
    assert_eq!(sound.seconds(), Some(1.0));
    assert!((hertz(&looped(&sound)) - 440.0).abs() < 3.0);
}

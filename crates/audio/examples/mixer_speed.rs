//! Prints the share of a core that mixing 256 moving, resampled voices takes.

use std::time::Instant;

use alula_audio::{Audio, Sound};

fn main() {
    let mut audio = Audio::offline();
    let noise = |_| Sound::from_samples(44_100, (0..88_200).map(|_| fastrand::f32() - 0.5).collect());
    let sounds: Vec<_> = (0..256).map(noise).collect();
    let voices: Vec<_> = sounds.iter().map(|sound| audio.play(sound).looped().id()).collect();

    let mut one_second = || {
        let start = Instant::now();
        for frame in 0..60 {
            for (index, &voice) in voices.iter().enumerate() {
                let (x, z) = (index as f64 + f64::from(frame) / 60.0).sin_cos();
                audio
                    .voice(voice)
                    .at([30.0 * x, 0.0, 30.0 * z])
                    .velocity([50.0, 0.0, 0.0])
                    .pitch(0.5 + fastrand::f32());
            }
            audio.update(1.0 / 60.0);
            std::hint::black_box(audio.take_samples());
        }
        start.elapsed()
    };
    let mut times: Vec<_> = (0..21).map(|_| one_second()).collect();
    times.sort();
    let [best, median] = [0, 10].map(|rank| 100.0 * times[rank].as_secs_f64());
    println!("256 voices: {median:.2} % of a core (median of 21 seconds of sound; best {best:.2} %)");
}

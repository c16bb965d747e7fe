//! The mixer, judged by the samples that it makes.

mod files;

use std::f32::consts::TAU;

use alula_audio::{Audio, Bus, SAMPLE_RATE, Sound};
use alula_math::dvec3;

/// One second at half scale, at a rate that must be resampled.
fn tone(hertz: f32) -> Sound {
    Sound::from_samples(
        22_050,
        (0..22_050).map(|i| 0.5 * (TAU * (hertz * i as f32 / 22_050.0).fract()).sin()).collect(),
    )
}

fn listen(audio: &mut Audio, seconds: f64) -> Vec<[f32; 2]> {
    audio.update(seconds);
    audio.take_samples()
}

/// Half a second, once changes have settled.
fn settled(audio: &mut Audio) -> Vec<[f32; 2]> {
    listen(audio, 0.25);
    listen(audio, 0.5)
}

fn peaks(samples: &[[f32; 2]]) -> [f32; 2] {
    [0, 1].map(|ear| samples.iter().fold(0.0, |peak, sample| sample[ear].abs().max(peak)))
}

fn hertz(samples: &[[f32; 2]]) -> f32 {
    let rises = samples.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
    rises as f32 * SAMPLE_RATE as f32 / samples.len() as f32
}

/// The sharpest bend in the wave. A click is a kink, however quiet.
fn sharpest_bend(samples: &[[f32; 2]]) -> f32 {
    let bends: Vec<_> = samples.windows(3).map(|w| [0, 1].map(|ear| w[0][ear] - 2.0 * w[1][ear] + w[2][ear])).collect();
    peaks(&bends).into_iter().fold(0.0, f32::max)
}

#[test]
fn resampling_keeps_pitch_and_level_and_adds_little() {
    let mut audio = Audio::offline();
    audio.play(&tone(500.0)).looped().pitch(1.5);
    let samples = settled(&mut audio);
    let project = |wave: fn(f32) -> f32| {
        let terms = samples.iter().enumerate().map(|(i, sample)| sample[0] * wave(TAU * (i % 64) as f32 / 64.0));
        2.0 * terms.map(f64::from).sum::<f64>() / samples.len() as f64
    };
    let level = project(f32::sin).hypot(project(f32::cos));
    let total = 2.0 * samples.iter().map(|sample| f64::from(sample[0]).powi(2)).sum::<f64>() / samples.len() as f64;
    assert!((level - 0.5).abs() < 1e-3, "750 Hz has a level of {level}");
    assert!(total - level * level < 1e-6 * total, "noise is within 60 dB");
}

#[test]
fn pan_follows_the_listeners_head_and_gain_halves_with_twice_the_distance() {
    let mut audio = Audio::offline();
    audio.listener.transform.translation = dvec3(1e5, 0.0, 0.0);
    let voice = audio.play(&tone(440.0)).looped().at([1e5 + 10.0, 0.0, 0.0]).id();
    let [left, right] = peaks(&settled(&mut audio));
    assert!(right > 4.0 * left && left > 0.0);

    audio.listener.transform.rotate_y(TAU / 2.0);
    audio.voice(voice).at([1e5 + 20.0, 0.0, 0.0]);
    let [turned_left, turned_right] = peaks(&settled(&mut audio));
    assert!((turned_left / right - 0.5).abs() < 0.01 && (turned_right / left - 0.5).abs() < 0.01);
}

#[test]
fn doppler_follows_the_formula() {
    for (source, listener, expected) in
        [(68.0, 0.0, 1250.0), (-68.0, 0.0, 833.3), (0.0, -68.0, 1200.0), (90.0, 90.0, 1e3)]
    {
        let mut audio = Audio::offline();
        audio.listener.velocity.z = listener;
        audio.play(&tone(1000.0)).looped().at([0.0, 0.0, -50.0]).velocity([0.0, 0.0, source]);
        assert!((hertz(&settled(&mut audio)) - expected).abs() < 3.0, "{source} {listener}");
    }
}

#[test]
fn no_change_clicks() {
    let (mut audio, mut rng) = (Audio::offline(), fastrand::Rng::with_seed(2));
    let voice = audio.play(&Sound::from_fn(0.1, |t| 0.5 * (TAU * 100.0 * t).cos())).looped().id();
    let mut samples = Vec::new();
    for frame in 0..200 {
        let x = if rng.bool() { 3.0 } else { -3.0 };
        audio.voice(voice).gain(rng.f32()).pitch(0.5 + rng.f32()).at([x, 0.0, 0.0]);
        audio.set_paused(Bus::EFFECTS, (50..80).contains(&frame));
        if frame == 190 {
            audio.voice(voice).stop();
        }
        samples.extend(listen(&mut audio, 1.0 / 60.0));
    }
    assert!(peaks(&samples)[0] > 0.3 && !audio.is_playing(voice));
    assert!(sharpest_bend(&samples) < 0.003, "{}", sharpest_bend(&samples));
}

#[test]
fn the_limiter_neither_clips_nor_lingers() {
    let mut audio = Audio::offline();
    audio.play(&tone(100.0)).looped();
    let sound = tone(100.0);
    for _ in 0..40 {
        audio.play(&sound);
    }
    let loud = listen(&mut audio, 0.9);
    assert!((0.9..1.0).contains(&peaks(&loud)[0]));
    assert!(sharpest_bend(&loud[4800..]) < 0.001, "the wave keeps its shape");
    listen(&mut audio, 2.0);
    assert!((peaks(&settled(&mut audio))[0] - 0.5).abs() < 0.01);
}

#[test]
fn buses_scale_and_pause_their_own_voices() {
    let mut audio = Audio::offline();
    audio.play(&tone(440.0)).looped().bus(Bus::MUSIC);
    let effect = audio.play(&tone(100.0)).id();
    audio.set_volume(Bus::MUSIC, 0.5);
    audio.set_volume(Bus::MASTER, 0.5);
    audio.set_paused(Bus::EFFECTS, true);
    listen(&mut audio, 2.0);
    assert!((peaks(&settled(&mut audio))[0] - 0.125).abs() < 0.002 && audio.is_playing(effect));
    audio.stop(Bus::MASTER);
    assert_eq!((peaks(&settled(&mut audio)), audio.voice_count()), ([0.0; 2], 0));
}

#[test]
fn voices_end_on_time_with_or_without_an_output() {
    for mut audio in [Audio::silent(), Audio::offline()] {
        let voice = audio.play(&tone(440.0)).pitch(2.0).id();
        audio.play(&Sound::from_samples(8000, Vec::new())).looped();
        audio.update(0.48);
        assert!(audio.is_playing(voice));
        audio.update(0.04);
        assert_eq!(audio.voice_count(), 0);
        audio.voice(voice).gain(1.0).stop();
    }
}

#[test]
fn a_synthesiser_follows_its_knobs_and_bad_numbers_harm_no_other_voice() {
    let (mut audio, mut phase) = (Audio::offline(), 0.0);
    let synth = audio.play_synth(move |knobs, out| {
        for sample in out {
            phase = (phase + knobs[0] / SAMPLE_RATE as f32) % 1.0;
            *sample = 0.5 * (TAU * phase).sin();
        }
    });
    let synth = synth.knob(0, 200.0).id();
    audio.play_synth(|_, out| out.fill(f32::NAN));
    audio.play(&tone(100.0)).looped().at([f64::NAN; 3]).pitch(f32::INFINITY);
    assert!((hertz(&settled(&mut audio)) - 200.0).abs() < 3.0);
    audio.voice(synth).knob(0, 600.0);
    assert!((hertz(&settled(&mut audio)) - 600.0).abs() < 3.0);
}

use std::f32::consts::TAU;

use alula::prelude::*;

/// A 1 kHz siren that passes from left to right at 68 m/s, 5 m ahead, two seconds in. A second later it is gone.
struct Pass(Entity);

impl Game for Pass {
    fn start(cx: &mut Context) -> Result<Self> {
        let siren = cx.world.spawn((Transform::from_xyz(-136.0, 0.0, -5.0),));
        cx.play_on(siren, &Sound::from_fn(0.01, |t| 0.5 * (TAU * 1000.0 * t).sin())).looped().reach(30.0);
        Ok(Self(siren))
    }

    fn step(&mut self, cx: &mut Context) {
        match cx.time.steps() {
            ..360 => cx.world.transform_mut(self.0).translation.x += 68.0 / 120.0,
            _ => cx.world.despawn(self.0),
        }
    }

    fn frame(&mut self, cx: &mut Context) {
        // A cut to another camera is not motion.
        cx.camera.transform.translation.x = if cx.time.seconds() < 0.6 { 4.0 } else { 0.0 };
    }
}

#[test]
fn the_wav_of_a_fly_by_has_pan_and_doppler_and_no_click() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut run = Headless::<Pass>::start(["--wav", path.to_str().unwrap()]).unwrap();
    run.play(3.5);
    assert_eq!(run.cx.audio.voice_count(), 0);
    run.finish().unwrap();

    let samples: Vec<i16> = hound::WavReader::open(&path).unwrap().into_samples().map(Result::unwrap).collect();
    let frames: Vec<[f32; 2]> =
        samples.as_chunks().0.iter().map(|frame| frame.map(|s| f32::from(s) / 32768.0)).collect();
    assert_eq!(frames.len() / 4800, 35);
    for (from, hertz, near_ear) in [(0.5, 1250.0, 0), (2.45, 834.0, 1)] {
        let half_second = &frames[(from * 48_000.0) as usize..][..24_000];
        let rises = half_second.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
        assert!((2.0 * rises as f32 - hertz).abs() < 5.0, "{} Hz", 2 * rises);
        let energy = |ear: usize| half_second.iter().map(|frame| frame[ear].powi(2)).sum::<f32>();
        assert!(energy(near_ear) > 10.0 * energy(1 - near_ear));
    }
    // The tone's own sharpest bend is 0.019.
    assert!(frames.windows(3).all(|w| (0..2).all(|ear| (w[0][ear] - 2.0 * w[1][ear] + w[2][ear]).abs() < 0.022)));
}

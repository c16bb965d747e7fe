//! Sounds that follow entities, and ears that follow the camera.

use alula_audio::{Listener, Sound, Voice, VoiceMut};
use alula_ecs::Entity;
use alula_math::DVec3;

use super::Context;

#[derive(Default)]
pub(super) struct Sounds {
    ears: Speedometer,
    attached: Vec<(Voice, Entity, Speedometer)>,
}

/// Finds a velocity from positions. It gives the median of the last three, so that a cut or a teleport doesn't chirp.
#[derive(Default)]
struct Speedometer {
    last: Option<DVec3>,
    recent: Option<[DVec3; 3]>,
}

impl Speedometer {
    fn measure(&mut self, position: DVec3, seconds: f32) -> DVec3 {
        if let Some(last) = self.last.replace(position).filter(|_| seconds > 0.0) {
            let now = (position - last) / f64::from(seconds);
            self.recent = Some(self.recent.map_or([now; 3], |[_, older, old]| [older, old, now]));
        }
        self.recent.map_or(DVec3::ZERO, |[a, b, c]| a.min(b).max(a.max(b).min(c)))
    }
}

impl Context {
    /// Plays a sound that follows an entity, with Doppler. If it is looped, it ends with the entity.
    pub fn play_on(&mut self, entity: Entity, sound: &Sound) -> VoiceMut<'_> {
        let voice = self.audio.play(sound).id();
        self.attach_voice(entity, voice);
        self.audio.voice(voice)
    }

    /// Makes any voice, such as a synthesiser, follow an entity as in [`play_on`](Self::play_on).
    pub fn attach_voice(&mut self, entity: Entity, voice: Voice) {
        // The entity may be gone before the next frame places the voice.
        self.world.global_transform(entity).inspect(|place| _ = self.audio.voice(voice).at(place.translation));
        self.sounds.attached.retain(|(other, ..)| *other != voice);
        self.sounds.attached.push((voice, entity, Speedometer::default()));
    }

    pub(super) fn place_sounds(&mut self) {
        let (audio, seconds, transform) = (&mut self.audio, self.time.delta(), self.camera.transform);
        audio.listener = Listener { transform, velocity: self.sounds.ears.measure(transform.translation, seconds) };
        self.sounds.attached.retain_mut(|(voice, entity, speedometer)| {
            let place = self.world.drawn_transform(*entity).map(|place| place.translation);
            match place {
                Some(place) => _ = audio.voice(*voice).at(place).velocity(speedometer.measure(place, seconds)),
                None if audio.is_looped(*voice) => audio.voice(*voice).fade_out(0.1),
                None => {}
            }
            place.is_some() && audio.is_playing(*voice)
        });
    }
}

//! Playing a model's clips.

use std::sync::Arc;

use alula_assets::{Model, model::Pose};

/// More clips than this fading at once cannot be told apart.
const MAX_LAYERS: usize = 4;

/// A component that plays a model's clips and fades from one to the next.
///
/// Steps advance it, so [`is_finished`](Self::is_finished) can drive a game's rules. Only drawn frames work out a pose.
#[derive(Clone, Debug)]
pub struct Animator {
    /// Seconds of clip for each second of game time. Negative plays backwards.
    pub speed: f32,
    /// How many seconds the next change of clip takes.
    pub fade: f32,
    model: Arc<Model>,
    /// Each is laid over those before it, by its weight.
    layers: Vec<Layer>,
    pose: Pose,
    scratch: Pose,
    /// The last unknown name, so that a step that asks for it gets one warning and not 120 a second.
    missing: Option<String>,
}

#[derive(Clone, Copy, Debug)]
struct Layer {
    clip: usize,
    duration: f32,
    seconds: f32,
    looped: bool,
    weight: f32,
    fade: f32,
}

impl Layer {
    fn after(self, seconds: f32, speed: f32) -> Self {
        let time = self.seconds + seconds * speed;
        let wraps = self.looped && self.duration > 0.0;
        Self {
            seconds: if wraps { time.rem_euclid(self.duration) } else { time.min(self.duration).max(0.0) },
            weight: if self.weight < 1.0 { (self.weight + seconds / self.fade).clamp(0.0, 1.0) } else { 1.0 },
            ..self
        }
    }
}

impl Animator {
    /// Holds the model at rest.
    pub fn new(model: Arc<Model>) -> Self {
        let pose = Pose::rest(&model);
        Self { speed: 1.0, fade: 0.2, model, layers: Vec::new(), scratch: pose.clone(), pose, missing: None }
    }

    /// The same, already looping a clip.
    #[must_use]
    pub fn playing(mut self, clip: &str) -> Self {
        self.play(clip);
        self.layers.iter_mut().for_each(|layer| layer.weight = 1.0);
        self
    }

    /// Fades to a clip and loops it. Asking for the clip that is already looping does nothing, so a step may always
    /// say what should play. An unknown name gets a warning that lists the model's clips.
    pub fn play(&mut self, clip: &str) {
        if self.clip() != Some(clip) || self.layers.last().is_some_and(|layer| !layer.looped) {
            self.start(clip, true);
        }
    }

    /// Fades to the start of a clip, plays it once and holds its last pose.
    pub fn play_once(&mut self, clip: &str) {
        self.start(clip, false);
    }

    /// The name of the latest clip.
    pub fn clip(&self) -> Option<&str> {
        self.layers.last().map(|layer| self.model.clips[layer.clip].name.as_str())
    }

    /// How far into that clip it is.
    pub fn seconds(&self) -> f32 {
        self.layers.last().map_or(0.0, |layer| layer.seconds)
    }

    /// Jumps to a moment in that clip, as to keep a crowd out of step.
    pub fn seek(&mut self, seconds: f32) {
        if let Some(layer) = self.layers.last_mut() {
            *layer = Layer { seconds, ..*layer }.after(0.0, 0.0);
        }
    }

    /// Whether there is no clip, or one that was played once has reached its end.
    pub fn is_finished(&self) -> bool {
        let is_at_end = |layer: &Layer| layer.seconds == if self.speed < 0.0 { 0.0 } else { layer.duration };
        self.layers.last().is_none_or(|layer| !layer.looped && is_at_end(layer))
    }

    /// Goes on with another version of the model, in the clip of the same name.
    pub fn set_model(&mut self, model: Arc<Model>) {
        let latest = self.clip().and_then(|name| model.find_clip(name)).zip(self.layers.last());
        let layer =
            latest.map(|(clip, &layer)| Layer { clip, duration: model.clips[clip].duration, weight: 1.0, ..layer });
        *self = Self { speed: self.speed, fade: self.fade, layers: Vec::from_iter(layer), ..Self::new(model) };
    }

    /// Lets time pass. The `alula` crate does this in each step.
    pub fn advance(&mut self, seconds: f32) {
        self.layers.iter_mut().for_each(|layer| *layer = layer.after(seconds, self.speed));
        let covered = self.layers.iter().rposition(|layer| layer.weight >= 1.0).unwrap_or(0);
        self.layers.drain(..covered);
    }

    /// The pose as it was `seconds_ago`, which is less than a step for a frame that lies between two.
    pub fn pose(&mut self, seconds_ago: f32) -> &Pose {
        self.pose.reset();
        for held in &self.layers {
            let is_held = !held.looped && held.seconds == held.duration;
            let layer = held.after(-seconds_ago, if is_held { 0.0 } else { self.speed });
            let clip = &self.model.clips[layer.clip];
            if layer.weight >= 1.0 {
                self.pose.sample(clip, layer.seconds);
            } else {
                self.scratch.reset();
                self.scratch.sample(clip, layer.seconds);
                self.pose.blend(&self.scratch, layer.weight * layer.weight * (3.0 - 2.0 * layer.weight));
            }
        }
        &self.pose
    }

    fn start(&mut self, name: &str, looped: bool) {
        let Some(clip) = self.model.clips.iter().position(|clip| clip.name == name) else {
            if self.missing.replace(name.to_owned()).as_deref() != Some(name) {
                let names: Vec<_> = self.model.clips.iter().map(|clip| &clip.name).collect();
                tracing::warn!("the model has no clip {name:?}; it has {names:?}");
            }
            return;
        };
        if self.layers.len() == MAX_LAYERS {
            self.layers.remove(0);
            self.layers[0].weight = 1.0;
        }
        let duration = self.model.clips[clip].duration;
        let seconds = if self.speed < 0.0 && !looped { duration } else { 0.0 };
        self.layers.push(Layer { clip, duration, seconds, looped, weight: 0.0, fade: self.fade.max(1e-6) });
    }
}

//! The game's side of the mixer.

use slotmap::SlotMap;

use crate::{
    Bus, Knobs, Listener, SAMPLE_RATE, Sound, Voice, VoiceMut,
    feed::Feed,
    mixer::{Mix, Playing, SharedMixer},
    speaker::Speaker,
    voice::{SHORTEST_FADE, Settings, finite},
};

/// More than anyone can tell apart. Past it, new sounds are not played.
const MAX_VOICES: usize = 2048;

/// Plays sounds. It behaves the same with a device or without, so a game never needs to ask.
pub struct Audio {
    /// Where placed voices are heard from.
    pub listener: Listener,
    voices: SlotMap<Voice, Settings>,
    starting: Vec<(Voice, Feed)>,
    buses: Vec<BusState>,
    mixer: SharedMixer,
    output: Output,
}

enum Output {
    Nowhere,
    Speaker(Speaker),
    /// `owed` is how many samples the mixer is behind the game's clock.
    Memory {
        samples: Vec<[f32; 2]>,
        owed: f64,
    },
}

#[derive(Clone, Copy)]
struct BusState {
    bus: Bus,
    volume: f32,
    paused: bool,
}

impl Audio {
    /// Plays on the default device, whenever there is one, and is [silent](Self::silent) in between.
    pub fn open() -> Self {
        let silent = Self::silent();
        Self { output: Output::Speaker(Speaker::open(silent.mixer.clone())), ..silent }
    }

    /// Plays nothing, at next to no cost. Voices still end when they should.
    pub fn silent() -> Self {
        Self {
            listener: Listener::default(),
            voices: SlotMap::default(),
            starting: Vec::new(),
            buses: Vec::new(),
            mixer: SharedMixer::default(),
            output: Output::Nowhere,
        }
    }

    /// Mixes into memory, at the pace of [`update`](Self::update), for [`take_samples`](Self::take_samples).
    pub fn offline() -> Self {
        Self { output: Output::Memory { samples: Vec::new(), owed: 0.0 }, ..Self::silent() }
    }

    /// Starts a sound.
    pub fn play(&mut self, sound: &Sound) -> VoiceMut<'_> {
        self.start(Feed::sound(sound))
    }

    /// Starts a sound that is computed as it plays, until it is stopped.
    ///
    /// `synth` runs on the device's thread and fills its slice with the next mono samples at [`SAMPLE_RATE`]. The game
    /// steers it with [`VoiceMut::knob`]. It is not called while the voice is inaudible.
    pub fn play_synth(&mut self, synth: impl FnMut(&Knobs, &mut [f32]) + Send + 'static) -> VoiceMut<'_> {
        self.start(Feed::synth(Box::new(synth))).looped()
    }

    /// A voice that was started earlier.
    pub fn voice(&mut self, id: Voice) -> VoiceMut<'_> {
        VoiceMut { id, settings: self.voices.get_mut(id) }
    }

    /// Whether the voice has not yet ended.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.voices.contains_key(voice)
    }

    /// Whether the voice goes on until it is stopped.
    pub fn is_looped(&self, voice: Voice) -> bool {
        self.voices.get(voice).is_some_and(|settings| settings.looped)
    }

    /// How many voices have not yet ended.
    pub fn voice_count(&self) -> usize {
        self.voices.len()
    }

    /// A bus's volume; 1 at first.
    pub fn volume(&self, bus: Bus) -> f32 {
        self.bus(bus).volume
    }

    /// Sets what a bus's voices are multiplied by.
    pub fn set_volume(&mut self, bus: Bus, volume: f32) {
        self.set_bus(BusState { volume: finite(volume).clamp(0.0, 1000.0), ..self.bus(bus) });
    }

    /// Holds a bus's voices where they are, or lets them go on.
    pub fn set_paused(&mut self, bus: Bus, paused: bool) {
        self.set_bus(BusState { paused, ..self.bus(bus) });
    }

    /// Ends every voice on a bus.
    pub fn stop(&mut self, bus: Bus) {
        for settings in self.voices.values_mut().filter(|settings| bus == settings.bus || bus == Bus::MASTER) {
            settings.fade_out = Some(SHORTEST_FADE);
        }
    }

    /// Hands the mixer all changes since the last call, `seconds` ago. A main loop calls it once a frame.
    pub fn update(&mut self, seconds: f64) {
        let mut starting = std::mem::take(&mut self.starting);
        let shared = self.mixer.clone();
        let mut mixer = shared.lock();
        for (id, feed) in starting.drain(..) {
            let settings = &self.voices[id];
            // A loop may start anywhere in its wave, but a one-shot's attack must stay sharp.
            let fades_in = settings.looped || settings.fade_in.is_some();
            mixer.playing.push(Playing::new(id, feed, self.mix(settings), fades_in));
        }
        self.starting = starting;
        for voice in &mut mixer.playing {
            let settings = &self.voices[voice.id];
            (voice.target, voice.feed.looped) = (self.mix(settings), settings.looped);
        }

        match &mut self.output {
            Output::Speaker(speaker) if speaker.is_connected() => {}
            Output::Memory { samples, owed } => {
                *owed += seconds * f64::from(SAMPLE_RATE);
                while *owed > 0.5 {
                    let block = mixer.next_block();
                    *owed -= block.len() as f64;
                    samples.extend(block);
                }
            }
            _ => mixer.playing.iter_mut().for_each(|voice| voice.skip(seconds as f32)),
        }
        for voice in mixer.playing.extract_if(.., |voice| voice.is_over()) {
            self.voices.remove(voice.id);
        }
    }

    /// The left and right samples that an [offline](Self::offline) mixer has made since the last call.
    pub fn take_samples(&mut self) -> Vec<[f32; 2]> {
        match &mut self.output {
            Output::Memory { samples, .. } => std::mem::take(samples),
            _ => Vec::new(),
        }
    }

    fn start(&mut self, feed: Feed) -> VoiceMut<'_> {
        if self.voices.len() >= MAX_VOICES {
            return self.voice(Voice::default());
        }
        let id = self.voices.insert(Settings::default());
        self.starting.push((id, feed));
        self.voice(id)
    }

    fn bus(&self, bus: Bus) -> BusState {
        let untouched = BusState { bus, volume: 1.0, paused: false };
        self.buses.iter().copied().find(|state| state.bus == bus).unwrap_or(untouched)
    }

    fn set_bus(&mut self, state: BusState) {
        self.buses.retain(|other| other.bus != state.bus);
        self.buses.push(state);
    }

    fn mix(&self, settings: &Settings) -> Mix {
        let buses = self.buses.iter().filter(|state| state.bus == settings.bus || state.bus == Bus::MASTER);
        let paused = buses.clone().any(|state| state.paused);
        let gain = if paused { 0.0 } else { settings.gain * buses.map(|state| state.volume).product::<f32>() };
        let heard = settings.position.map(|position| self.listener.hear(position, settings.velocity, settings.reach));
        let (ears, doppler) = heard.unwrap_or(([1.0; 2], 1.0));
        let fade_seconds = settings.fade_out.map(|seconds| -seconds).or(settings.fade_in);
        Mix {
            gains: ears.map(|ear| ear * gain),
            pitch: settings.pitch * doppler,
            knobs: settings.knobs,
            fade_rate: fade_seconds.unwrap_or(SHORTEST_FADE).recip(),
            is_point: heard.is_some(),
            paused,
        }
    }
}

//! Voices in space, mixed to stereo. The [`Mixer`] runs on the audio thread and its [`Remote`] on the game's.
//!
//! They share two wait-free queues and nothing else. The remote builds each voice, and gets it back to free it.

mod channel;
mod reverb;
mod space;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use paddock_formats::sound::Sound;
pub use reverb::Reverb;
use rtrb::{Consumer, Producer, PushError, RingBuffer};
pub use space::{Listener, Place};

use self::channel::Channel;
use self::reverb::Reverberator;
use crate::block::{BLOCK, Block, SILENCE, samples};
use crate::dsp::Limiter;
use crate::voice::{CEILING, RECOVERY};
use crate::{Error, Voice};

/// The most voices that sound at once.
pub const MAX_VOICES: usize = 64;
/// Room for several frames' worth of commands with every voice playing.
const QUEUE: usize = 4096;
/// Seconds that the gain takes from none to full, so that a change makes no click.
const GAIN_TIME: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VoiceId(u64);

enum Command {
    Listen(Listener),
    Gain(f32),
    Start(Box<Channel>),
    Change(VoiceId, Change),
}

enum Change {
    Move(Place),
    Volume(f32),
    Set { input: usize, value: f32 },
    Stop,
}

pub struct Mixer {
    commands: Consumer<Command>,
    finished: Producer<Box<Channel>>,
    /// A slot for each voice.
    channels: [Option<Box<Channel>>; MAX_VOICES],
    listener: Listener,
    reverberator: Reverberator,
    limiter: Limiter,
    /// As it is, and as it is to be.
    gain: [f32; 2],
    rate: f32,
    ears: [Block; 2],
    /// How much of `ears` has been handed out.
    used: usize,
}

pub struct Remote {
    commands: Producer<Command>,
    finished: Consumer<Box<Channel>>,
    /// Starts, stops and gains that found the queue full. Other commands are dropped then, as newer ones will follow.
    waiting: VecDeque<Command>,
    playing: BTreeMap<VoiceId, Arc<Sound>>,
    started: u64,
    rate: u32,
}

impl Mixer {
    pub fn new(rate: u32) -> (Self, Remote) {
        let ((to_mixer, commands), (finished, from_mixer)) = (RingBuffer::new(QUEUE), RingBuffer::new(MAX_VOICES));
        let mixer = Self {
            commands,
            finished,
            channels: [const { None }; MAX_VOICES],
            listener: Listener::default(),
            reverberator: Reverberator::new(rate as f32),
            limiter: Limiter::default(),
            gain: [1.0; 2],
            rate: rate as f32,
            ears: [SILENCE; 2],
            used: BLOCK,
        };
        let (waiting, playing) = Default::default();
        (mixer, Remote { commands: to_mixer, finished: from_mixer, waiting, playing, started: 0, rate })
    }

    /// Fills `frames` with left and right, within full scale. It never allocates, frees or locks.
    pub fn render(&mut self, frames: &mut [[f32; 2]]) {
        while let Ok(command) = self.commands.pop() {
            self.obey(command);
        }
        for frame in frames {
            if self.used == BLOCK {
                self.process();
            }
            let ([gain, wanted], most) = (&mut self.gain, 1.0 / (GAIN_TIME * self.rate));
            *gain += (*wanted - *gain).clamp(-most, most);
            *frame = self.ears.each_ref().map(|ear| samples(ear)[self.used] * *gain);
            self.used += 1;
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Listen(listener) => self.listener = listener,
            Command::Gain(gain) => self.gain[1] = gain,
            Command::Start(channel) => {
                // The remote starts no more voices than there are slots.
                if let Some(slot) = self.channels.iter_mut().find(|slot| slot.is_none()) {
                    *slot = Some(channel);
                }
            }
            Command::Change(id, change) => {
                let Some(channel) = self.channels.iter_mut().flatten().find(|channel| channel.id == id) else { return };
                match change {
                    Change::Move(place) => channel.place = place,
                    Change::Volume(volume) => channel.volume = volume,
                    Change::Set { input, value } => channel.voice.set(input, value),
                    Change::Stop => channel.voice.stop(),
                }
            }
        }
    }

    fn process(&mut self) {
        (self.ears, self.used) = ([SILENCE; 2], 0);
        for slot in &mut self.channels {
            if let Some(channel) = slot.take_if(|channel| channel.voice.finished())
                && let Err(PushError::Full(channel)) = self.finished.push(channel)
            {
                *slot = Some(channel);
            }
            if let Some(channel) = slot {
                channel.add_to(&self.listener, &mut self.ears);
            }
        }
        self.reverberator.process(self.listener.reverb, &mut self.ears);
        self.limiter.process(&mut self.ears, CEILING, 1.0 / (RECOVERY * self.rate));
    }
}

/// Names that are not inputs of the sound are ignored, and so are voices that have finished.
impl Remote {
    pub fn listen(&mut self, listener: Listener) {
        self.send(Command::Listen(listener));
    }

    /// Multiplies all that is heard, by 0 to 1.
    pub fn set_gain(&mut self, gain: f32) {
        self.send(Command::Gain(if gain > 0.0 { gain.min(1.0) } else { 0.0 }));
    }

    /// Starts a voice with these inputs. If [`MAX_VOICES`] are playing already, it is not heard.
    pub fn start(&mut self, sound: &Arc<Sound>, place: Place, inputs: &[(&str, f32)]) -> Result<VoiceId, Error> {
        self.started += 1;
        let id = VoiceId(self.started);
        if self.voices() < MAX_VOICES {
            let mut voice = Voice::varied(sound, self.rate, self.started)?;
            for (name, value) in inputs {
                voice.input(name).inspect(|input| voice.set(*input, *value));
            }
            self.playing.insert(id, sound.clone());
            self.send(Command::Start(Box::new(Channel::new(id, voice, place, sound.radius, self.rate))));
        }
        Ok(id)
    }

    pub fn place(&mut self, voice: VoiceId, place: Place) {
        self.send(Command::Change(voice, Change::Move(place)));
    }

    /// Multiplies one voice, which starts at 1.
    pub fn set_volume(&mut self, voice: VoiceId, volume: f32) {
        self.send(Command::Change(voice, Change::Volume(volume.max(0.0))));
    }

    /// As [`Voice::set`].
    pub fn set(&mut self, voice: VoiceId, input: &str, value: f32) {
        if let Some(input) = self.playing.get(&voice).and_then(|sound| sound.inputs.get_index_of(input)) {
            self.send(Command::Change(voice, Change::Set { input, value }));
        }
    }

    /// As [`Voice::stop`].
    pub fn stop(&mut self, voice: VoiceId) {
        if self.playing.contains_key(&voice) {
            self.send(Command::Change(voice, Change::Stop));
        }
    }

    /// Frees the voices that have finished, and counts the rest.
    pub fn voices(&mut self) -> usize {
        while let Ok(channel) = self.finished.pop() {
            self.playing.remove(&channel.id);
        }
        self.playing.len()
    }

    fn send(&mut self, command: Command) {
        self.waiting.push_back(command);
        while let Some(command) = self.waiting.pop_front() {
            if let Err(PushError::Full(command)) = self.commands.push(command) {
                self.waiting.push_front(command);
                self.waiting.retain(|command| {
                    matches!(command, Command::Start(_) | Command::Gain(_) | Command::Change(_, Change::Stop))
                });
                return;
            }
        }
    }
}

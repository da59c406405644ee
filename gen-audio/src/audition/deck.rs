//! The audio thread's half of an audition: one voice, a crossfade when it is replaced, and a rival to switch to.

use paddock_synth::Voice;
use rtrb::{Consumer, Producer, RingBuffer};

/// In seconds: long enough for a new engine's pipes to fill, and for a one-shot to be cut off without a click.
const CROSSFADE: f32 = 0.15;
const CUT: f32 = 0.02;
/// The time constant, in seconds, of a switch to the rival and of its gain.
const SWITCH: f32 = 0.01;
/// Seconds of sound that the screen and the recorder may fall behind by.
const BACKLOG: usize = 8;

enum Command {
    Set {
        input: usize,
        value: f32,
    },
    Replace {
        voice: Box<Voice>,
        carry_on: bool,
    },
    Rival(Box<Voice>),
    SetRival {
        input: usize,
        value: f32,
    },
    /// Of the voice and of its rival.
    Gains([f32; 2]),
}

pub(super) struct Deck {
    commands: Consumer<Command>,
    retired: Producer<Box<Voice>>,
    heard: Producer<f32>,
    voice: Box<Voice>,
    /// The voice on its way out, how far it has faded, and whether the new one fades in against it.
    leaving: Option<(Box<Voice>, f32, bool)>,
    /// It plays on while it is not heard, so that it stays in step and its loudness is known.
    rival: Option<Box<Voice>>,
    both: Producer<[f32; 2]>,
    /// As they are, and as they are to be.
    gains: [[f32; 2]; 2],
    rate: f32,
}

pub(super) struct Desk {
    commands: Producer<Command>,
    retired: Consumer<Box<Voice>>,
    /// All that the deck has played.
    pub(super) heard: Consumer<f32>,
    /// The voice and its rival, before their gains.
    pub(super) both: Consumer<[f32; 2]>,
    fading: bool,
}

pub(super) fn connect(voice: Voice, rate: u32) -> (Deck, Desk) {
    let ((to_deck, commands), (retired, from_deck)) = (RingBuffer::new(4096), RingBuffer::new(1));
    let (tap, heard) = RingBuffer::new(BACKLOG * rate as usize);
    let ((pairs, both), voice, gains) = (RingBuffer::new(BACKLOG * rate as usize), Box::new(voice), [[1.0, 0.0]; 2]);
    let deck = Deck {
        commands,
        retired,
        heard: tap,
        voice,
        leaving: None,
        rival: None,
        both: pairs,
        gains,
        rate: rate as f32,
    };
    (deck, Desk { commands: to_deck, retired: from_deck, heard, both, fading: false })
}

impl Desk {
    /// If the device has stalled, the value is dropped: it is sent again each frame.
    pub(super) fn set(&mut self, input: usize, value: f32) {
        let _ = self.commands.push(Command::Set { input, value });
    }

    /// Call it once at the most, when [`Self::ready`].
    pub(super) fn add_rival(&mut self, voice: Voice) {
        let _ = self.commands.push(Command::Rival(Box::new(voice)));
    }

    pub(super) fn set_rival(&mut self, input: usize, value: f32) {
        let _ = self.commands.push(Command::SetRival { input, value });
    }

    /// Plays the rival at `gain`, or else the voice.
    pub(super) fn compare(&mut self, is_rival: bool, gain: f32) {
        let _ = self.commands.push(Command::Gains(if is_rival { [0.0, gain] } else { [1.0, 0.0] }));
    }

    /// Whether the last replacement is over.
    pub(super) fn ready(&mut self) -> bool {
        self.fading &= self.retired.pop().is_err();
        !self.fading && !self.commands.is_full()
    }

    /// Call it only when [`Self::ready`]. With `carry_on`, the new voice takes up where the old one is.
    pub(super) fn replace(&mut self, voice: Voice, carry_on: bool) {
        self.fading = self.commands.push(Command::Replace { voice: Box::new(voice), carry_on }).is_ok();
    }
}

impl Deck {
    pub(super) fn render(&mut self, frames: &mut [[f32; 2]]) {
        while let Ok(command) = self.commands.pop() {
            match command {
                Command::Set { input, value } => self.voice.set(input, value),
                Command::Rival(mut voice) => {
                    voice.take_over(&self.voice);
                    self.rival = Some(voice);
                }
                Command::SetRival { input, value } => self.rival.iter_mut().for_each(|rival| rival.set(input, value)),
                Command::Gains(gains) => self.gains[1] = gains,
                Command::Replace { mut voice, carry_on } => {
                    if carry_on {
                        voice.take_over(&self.voice);
                    }
                    self.leaving = Some((std::mem::replace(&mut self.voice, voice), 0.0, carry_on));
                }
            }
        }
        for frames in frames.chunks_mut(256) {
            let mut buffers = [[0.0; 256]; 2];
            let [new, old] = buffers.each_mut().map(|buffer| &mut buffer[..frames.len()]);
            self.voice.render(new);
            if let Some((voice, along, carry_on)) = &mut self.leaving {
                voice.render(old);
                for (new, old) in new.iter_mut().zip(&*old) {
                    *along = (*along + 1.0 / (self.rate * if *carry_on { CROSSFADE } else { CUT })).min(1.0);
                    let share = *along * *along * (3.0 - 2.0 * *along);
                    *new = (*new * if *carry_on { share } else { 1.0 } + *old * (1.0 - share)).clamp(-1.0, 1.0);
                }
            }
            if let Some((voice, ..)) = self.leaving.take_if(|(_, along, _)| *along == 1.0) {
                // There is room, since the desk sends no other voice until it has this one back.
                let _ = self.retired.push(voice);
            }
            if let Some(rival) = &mut self.rival {
                rival.render(old);
                let [gains, wanted] = &mut self.gains;
                for (own, rival) in new.iter_mut().zip(&*old) {
                    let _ = self.both.push([*own, *rival]);
                    gains.iter_mut().zip(*wanted).for_each(|(gain, to)| *gain += (to - *gain) / (SWITCH * self.rate));
                    *own = (*own * gains[0] + *rival * gains[1]).clamp(-1.0, 1.0);
                }
            }
            for (frame, sample) in frames.iter_mut().zip(new) {
                *frame = [*sample; 2];
                let _ = self.heard.push(*sample);
            }
        }
    }
}

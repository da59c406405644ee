//! One playing copy of a sound.

use std::ops::RangeInclusive;

use paddock_formats::Baked;
use paddock_formats::sound::{Input, NodeKind, Sound};

use crate::block::{BLOCK, Block, Glide, SILENCE, samples, samples_mut};
use crate::dsp::{Limiter, SlowMean, approach};
use crate::graph::Graph;

/// The sample rates that a voice plays at, in hertz.
pub const RATES: RangeInclusive<u32> = 4_000..=768_000;

/// The most that a voice or a mixer puts out: just under full scale.
pub(crate) const CEILING: f32 = 0.99;
/// How long their limiters take to let go, in seconds.
pub(crate) const RECOVERY: f32 = 0.1;
/// An offset is followed through two lags of this many seconds, and taken away.
const OFFSET_LAG: f32 = 0.035;
/// How many firings of one trigger may wait at once.
const QUEUED_TRIGGERS: usize = 16;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the sound cannot be played: {0}")]
    Invalid(String),
    #[error("a sample rate of {0} Hz is outside {low} to {high} Hz", low = RATES.start(), high = RATES.end())]
    Rate(u32),
}

struct LiveInput {
    name: String,
    spec: Input,
    /// The target, and three lags in a row that follow it. The patch hears the last.
    stages: [f32; 4],
    step: f32,
    /// The frames on which it is to fire.
    due: Vec<u64>,
}

impl LiveInput {
    fn smooth(&mut self) -> f32 {
        if self.stages == [self.stages[0]; 4] {
            return self.stages[0];
        }
        for stage in 1..self.stages.len() {
            let (target, value) = (self.stages[stage - 1], self.stages[stage]);
            let next = value + (target - value) * self.step;
            self.stages[stage] = if next == value || (target - next).abs() < 1e-9 { target } else { next };
        }
        self.stages[3]
    }
}

/// Plays a [`Sound`] in mono. After [`Voice::new`], nothing allocates or locks.
///
/// The output is always finite and within full scale. It does not depend on how it is cut into buffers.
/// An input is known by its index in [`Sound::inputs`].
pub struct Voice {
    graph: Graph,
    rate: f32,
    inputs: Vec<LiveInput>,
    offset: (SlowMean, Glide),
    limiter: Limiter,
    /// In frames.
    fade_in: f32,
    fade_out: f32,
    fade: Glide,
    /// The frame by which the fade-out is over.
    end: Option<u64>,
    block: Block,
    /// Frames handed out so far.
    frame: u64,
}

impl Voice {
    pub fn new(sound: &Sound, rate: u32) -> Result<Self, Error> {
        Self::varied(sound, rate, 0)
    }

    /// Each `variation` has noise of its own, so that no two footsteps are the same.
    pub(crate) fn varied(sound: &Sound, rate: u32, variation: u64) -> Result<Self, Error> {
        if !RATES.contains(&rate) {
            return Err(Error::Rate(rate));
        }
        sound.validate().map_err(Error::Invalid)?;
        let mut clips = sound.nodes.values().filter(|node| node.kind == NodeKind::Player).flat_map(|node| node.clip);
        if clips.any(|clip| clip.start.saturating_add(clip.frames) > sound.samples.len()) {
            return Err(Error::Invalid("a player's recording was not loaded with it".to_owned()));
        }
        let rate = rate as f32;
        let inputs = sound.inputs.iter().map(|(name, spec)| LiveInput {
            name: name.clone(),
            spec: *spec,
            stages: [spec.default; 4],
            step: approach(spec.smoothing / 3.0, rate / BLOCK as f32),
            due: Vec::with_capacity(if spec.trigger { QUEUED_TRIGGERS } else { 0 }),
        });
        Ok(Self {
            graph: Graph::new(sound, rate, variation),
            rate,
            inputs: inputs.collect(),
            offset: (SlowMean::new(OFFSET_LAG, rate), Glide::default()),
            limiter: Limiter::default(),
            fade_in: sound.fade_in * rate,
            fade_out: sound.fade_out * rate,
            fade: Glide::default(),
            end: sound.duration.map(|seconds| (seconds * rate) as u64),
            block: SILENCE,
            frame: 0,
        })
    }

    pub fn input(&self, name: &str) -> Option<usize> {
        self.inputs.iter().position(|input| input.name == name)
    }

    /// Clamps `value` to the input's range, and ignores NaN. The patch glides to it from the next block of 64
    /// frames, or starts at it if nothing has been rendered. A trigger fires if `value` is over a half.
    pub fn set(&mut self, input: usize, value: f32) {
        let started = self.frame > 0;
        match self.inputs.get_mut(input) {
            Some(live) if live.spec.trigger && value > 0.5 => self.trigger_at(input, 0),
            Some(live) if !value.is_nan() => {
                let stages = if started { &mut live.stages[..1] } else { &mut live.stages };
                stages.fill(value.clamp(live.spec.range[0], live.spec.range[1]));
            }
            _ => {}
        }
    }

    /// Fires a trigger on an exact frame, counted from the voice's start, or as soon after as it still can.
    pub fn trigger_at(&mut self, input: usize, frame: u64) {
        if let Some(live) = self.inputs.get_mut(input)
            && live.spec.trigger
            && live.due.len() < QUEUED_TRIGGERS
        {
            live.due.push(frame);
        }
    }

    /// Sets the input `running`, if there is one, to zero, and fades out.
    pub fn stop(&mut self) {
        if let Some(running) = self.input("running") {
            self.set(running, 0.0);
        }
        let end = self.frame.next_multiple_of(BLOCK as u64) + (self.fade_out as u64).max(BLOCK as u64);
        self.end = Some(self.end.map_or(end, |earlier| earlier.min(end)));
    }

    /// Whether it has been stopped or has run its duration, and is silent from now on.
    pub fn finished(&self) -> bool {
        self.end.is_some_and(|end| self.frame >= end.next_multiple_of(BLOCK as u64))
    }

    /// Carries on from an earlier version of the same sound: inputs and oscillators of the same name stand where
    /// they stood, so that the two can be crossfaded without cancelling. Call it before rendering.
    pub fn take_over(&mut self, earlier: &Self) {
        for live in &mut self.inputs {
            if let Some(old) = earlier.inputs.iter().find(|old| old.name == live.name) {
                live.stages = old.stages.map(|value| value.clamp(live.spec.range[0], live.spec.range[1]));
            }
        }
        for (name, phase) in &self.graph.phases {
            earlier.graph.phases.get(name).inspect(|old| phase.set(old.get()));
        }
        self.fade_in = 0.0;
        // The earlier voice's phases are those at the end of the block that it is part way through.
        self.frame = earlier.frame % BLOCK as u64;
    }

    pub fn render(&mut self, mut out: &mut [f32]) {
        while !out.is_empty() {
            let at = (self.frame % BLOCK as u64) as usize;
            if at == 0 {
                self.process();
            }
            let now;
            (now, out) = out.split_at_mut(out.len().min(BLOCK - at));
            now.copy_from_slice(&samples(&self.block)[at..][..now.len()]);
            self.frame += now.len() as u64;
        }
    }

    fn process(&mut self) {
        let (first, after) = (self.frame, self.frame + BLOCK as u64);
        let mut triggers = 0;
        for (index, input) in self.inputs.iter_mut().enumerate() {
            if input.spec.trigger {
                let samples = samples_mut(self.graph.trigger(triggers));
                samples.fill(0.0);
                for frame in input.due.extract_if(.., |frame| *frame < after) {
                    samples[frame.saturating_sub(first) as usize] = 1.0;
                }
                triggers += 1;
            } else {
                self.graph.values()[index] = input.smooth();
            }
        }
        self.graph.process(&mut self.block);
        self.offset.1.ramp(self.offset.0.process(&self.block)).each(&mut self.block, |lanes, offset| *lanes -= offset);
        self.limiter.process(std::slice::from_mut(&mut self.block), CEILING, 1.0 / (RECOVERY * self.rate));

        let ease = |done: f32, length: f32| {
            let along = if done >= length { 1.0 } else { done / length };
            along * along * (3.0 - 2.0 * along)
        };
        let left = self.end.map_or(f32::MAX, |end| end.saturating_sub(after) as f32);
        let fade = ease(after as f32, self.fade_in) * ease(left, self.fade_out.max(1.0));
        self.fade.ramp(fade).scale(&mut self.block);
    }
}

//! Plays a recording at any pitch and sample rate, through a windowed sinc that widens as the pitch rises.

use std::ops::Range;
use std::sync::Arc;

use super::Edge;
use crate::block::{Block, samples, samples_mut};
use crate::dsp::{Kernels, kernels};
use crate::graph::Processor;
use crate::wiring::{Control, Sources, Stream, Wiring};

/// The sinc is never stretched more than this, which bounds the work for each sample.
const WIDEST: f32 = 8.0;

#[derive(Clone)]
pub(super) struct Player {
    trigger: Stream,
    pitch: Control,
    looping: Control,
    samples: Arc<[f32]>,
    clip: Range<usize>,
    /// Frames of the recording for each frame played, at its own pitch.
    speed: f64,
    kernels: &'static Kernels,
    edge: Edge,
    position: Option<f64>,
}

impl Player {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        let clip = wiring.node.clip.expect("a validated player has a clip");
        Self {
            trigger: wiring.stream("trigger"),
            pitch: wiring.control("pitch"),
            looping: wiring.control("loop"),
            samples: wiring.sound.samples.clone(),
            clip: clip.start..clip.start + clip.frames,
            speed: f64::from(clip.rate) / f64::from(wiring.rate),
            kernels: kernels(),
            edge: Edge::default(),
            position: None,
        }
    }
}

impl Processor for Player {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        let (step, looping) = (self.speed * f64::from(self.pitch.value(sources)), self.looping.value(sources) > 0.5);
        let clip = &self.samples[self.clip.clone()];
        let frame = |index: i64| {
            let index = if looping { index.rem_euclid(clip.len() as i64) } else { index };
            usize::try_from(index).ok().and_then(|index| clip.get(index)).copied().unwrap_or_default()
        };
        let width = (step as f32).clamp(1.0, WIDEST);
        let reach = (Kernels::REACH as f32 * width) as i64;
        for (out, trigger) in samples_mut(out).iter_mut().zip(samples(self.trigger.block(sources))) {
            if self.edge.rises(*trigger) {
                self.position = Some(0.0);
            }
            *out = 0.0;
            let Some(position) = self.position else { continue };
            let (whole, fraction) = (position as i64, position.fract() as f32);
            for tap in -reach..=reach + 1 {
                *out += frame(whole + tap) * self.kernels.impulse_at((tap as f32 - fraction) / width) / width;
            }
            let (next, end) = (position + step, clip.len() as f64);
            self.position = if looping { Some(next % end) } else { (next < end).then_some(next) };
        }
    }
}

//! Oscillators whose frequency may change on every sample. Phases are `f64`, so that two of them stay in step.

use paddock_formats::sound::NodeKind;
use wide::f32x8;

use crate::block::{Block, map, samples, samples_mut, sine};
use crate::dsp::Edges;
use crate::graph::Processor;
use crate::wiring::{Control, Phase, Sources, Stream, Wiring};

/// Turns a sample, held under half the sample rate.
#[inline]
fn step(frequency: f32, period: f64) -> f64 {
    (f64::from(frequency) * period).clamp(0.0, 0.499)
}

#[derive(Clone)]
pub(super) struct Sine {
    frequency: Stream,
    period: f64,
    phase: Phase,
}

impl Sine {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        Self {
            frequency: wiring.stream("frequency"),
            period: 1.0 / f64::from(wiring.rate),
            phase: wiring.phase.clone(),
        }
    }
}

impl Processor for Sine {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        let mut phase = self.phase.get();
        for (turns, frequency) in samples_mut(out).iter_mut().zip(samples(self.frequency.block(sources))) {
            *turns = phase as f32;
            phase += step(*frequency, self.period);
        }
        self.phase.set(phase - libm::floor(phase));
        *out = map(out, sine);
    }
}

/// A straight piece of a wave: `start + slope * phase`, until the phase is `end`.
#[derive(Clone, Copy)]
struct Piece {
    start: f64,
    slope: f64,
    end: f64,
}

/// A saw, triangle or pulse: straight pieces, with each join band-limited. None has an offset.
#[derive(Clone)]
pub(super) struct Angular {
    kind: NodeKind,
    frequency: Stream,
    width: Option<Control>,
    period: f64,
    phase: Phase,
    piece: Option<Piece>,
    edges: Edges,
}

impl Angular {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        let kind = wiring.node.kind;
        Self {
            kind,
            frequency: wiring.stream("frequency"),
            width: (kind == NodeKind::Pulse).then(|| wiring.control("width")),
            period: 1.0 / f64::from(wiring.rate),
            phase: wiring.phase.clone(),
            piece: None,
            edges: Edges::new(),
        }
    }
}

/// The piece that begins at the phase `from`. A pulse takes up a new width at the start of a cycle.
fn piece_from(kind: NodeKind, from: f64, width: f64) -> Piece {
    match (kind, from == 0.0) {
        (NodeKind::Pulse, true) => Piece { start: 2.0 - 2.0 * width, slope: 0.0, end: width },
        (NodeKind::Pulse, false) => Piece { start: -2.0 * from, slope: 0.0, end: 1.0 },
        (NodeKind::Triangle, true) => Piece { start: -1.0, slope: 4.0, end: 0.5 },
        (NodeKind::Triangle, false) => Piece { start: 3.0, slope: -4.0, end: 1.0 },
        _ => Piece { start: -1.0, slope: 2.0, end: 1.0 },
    }
}

impl Processor for Angular {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        let width = self.width.as_ref().map_or(0.5, |width| f64::from(width.value(sources)));
        let mut piece = self.piece.unwrap_or_else(|| piece_from(self.kind, 0.0, width));
        let mut phase = self.phase.get();
        phase -= libm::floor(phase);
        let (frequencies, fastest) = (self.frequency.block(sources), f32x8::splat((0.499 / self.period) as f32));
        for (nth, lanes) in frequencies.iter().enumerate() {
            // Eight samples on a flat piece need no phases of their own.
            let [a, b, c, d, e, f, g, h] = lanes.fast_max(f32x8::ZERO).fast_min(fastest).to_array();
            let after = phase + f64::from(((a + e) + (c + g)) + ((b + f) + (d + h))) * self.period;
            if piece.slope == 0.0 && after < piece.end {
                (8 * nth..8 * nth + 8).for_each(|at| self.edges.add_sample(at, piece.start as f32));
                phase = after;
                continue;
            }
            for (at, frequency) in (8 * nth..).zip(lanes.as_array()) {
                self.edges.add_sample(at, (piece.start + piece.slope * phase) as f32);
                let step = step(*frequency, self.period);
                phase += step;
                while phase >= piece.end {
                    let fraction = (1.0 - (phase - piece.end) / step.max(1e-12)) as f32;
                    let from = if piece.end < 1.0 { piece.end } else { 0.0 };
                    let next = piece_from(self.kind, from, width);
                    let height = (next.start + next.slope * from) - (piece.start + piece.slope * piece.end);
                    self.edges.add_step(at, fraction, height as f32);
                    self.edges.add_corner(at, fraction, ((next.slope - piece.slope) * step) as f32);
                    phase -= piece.end - from;
                    piece = next;
                }
            }
        }
        self.phase.set(phase);
        self.piece = Some(piece);
        self.edges.finish_block(out);
    }
}

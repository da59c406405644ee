//! All that a match may change of the engine, as one list of numbers.

use std::f32::consts::PI;
use std::ops::Range;

use paddock_formats::sound::{Cylinder, EngineLayout, Input, Node, NodeKind, Resonance, Signal, Sound};
use paddock_synth::engine_harshness;

use crate::take::RATE;

/// The engine's node in `road_engine`. Its name seeds its noise.
pub(super) const MOTOR: &str = "motor";

/// One number, with the range that it may take.
#[derive(Clone, Copy)]
pub(super) struct Knob {
    pub(super) name: &'static str,
    range: [f64; 2],
    usual: f64,
    /// How far from the usual real ones stray: as a difference, or as the logarithm of a ratio.
    spread: f64,
    is_ratio: bool,
}

const fn plain(name: &'static str, range: [f64; 2], usual: f64, spread: f64) -> Knob {
    Knob { name, range, usual, spread, is_ratio: false }
}

const fn ratio(name: &'static str, range: [f64; 2], usual: f64, spread: f64) -> Knob {
    Knob { name, range, usual, spread, is_ratio: true }
}

/// The engine's ports, in the groups below.
const PORTS: [Knob; 14] = [
    ratio("exhaust_length", [0.5, 6.0], 2.0, 0.8),
    plain("bank_offset", [0.0, 1.5], 0.0, 0.6),
    ratio("tailpipe_length", [0.1, 2.0], 0.6, 0.8),
    ratio("intake_length", [0.1, 1.2], 0.4, 0.8),
    plain("resonance", [0.0, 0.9], 0.45, 0.15),
    plain("muffler", [0.1, 1.0], 0.5, 0.2),
    ratio("sharpness", [0.4, 3.0], 1.0, 0.35),
    plain("intake", [0.0, 1.0], 0.3, 0.25),
    plain("rasp", [0.0, 1.0], 0.5, 0.25),
    plain("clatter", [0.0, 1.0], 0.2, 0.4),
    plain("turbulence", [0.02, 1.0], 0.4, 0.4),
    plain("variation", [0.04, 1.0], 0.3, 0.3),
    plain("turbo", [0.0, 1.0], 0.0, 0.5),
    ratio("turbo_pitch", [2500.0, 11_000.0], 6000.0, 1.0),
];
pub(super) const PIPES: Range<usize> = 0..4;
pub(super) const BANK_OFFSET: usize = 1;
pub(super) const TONE: Range<usize> = 4..9;
pub(super) const NOISES: Range<usize> = 9..12;
pub(super) const TURBO: Range<usize> = 12..14;
/// What is in the recordings and is no part of the recipe: the throttle as the revs fall, and the noise of wind and
/// road, which grows with a power of the revs and has a level in decibels at each of some pitches.
pub(super) const OVERRUN: usize = 14;
pub(super) const ROAD: Range<usize> = 15..28;
const ROAD_GROWTH: Knob = plain("", [2.0, 7.0], 4.5, 0.5);
const ROAD_LEVEL: Knob = plain("", [-70.0, 10.0], -45.0, 25.0);
const HEADER: Knob = plain("", [0.02, 1.45], 0.5, 0.2);
const STRENGTH: Knob = plain("", [0.2, 1.8], 1.0, 0.16);
const RESONANCE: [Knob; 3] =
    [ratio("", [45.0, 9000.0], 600.0, 4.0), plain("", [-18.0, 15.0], 0.0, 6.0), ratio("", [0.4, 6.0], 1.3, 0.8)];

impl Knob {
    /// A value as the search has it: in spreads from the usual.
    pub(super) fn place(&self, value: f64) -> f64 {
        (if self.is_ratio { libm::log(value / self.usual) } else { value - self.usual }) / self.spread
    }

    fn value(&self, place: f64) -> f64 {
        if self.is_ratio { self.usual * libm::exp(place * self.spread) } else { self.usual + place * self.spread }
    }

    pub(super) fn bounds(&self) -> [f64; 2] {
        self.range.map(|end| self.place(end))
    }
}

/// What cannot be changed by degrees. The cylinders are numbered in the order that they fire.
#[derive(Clone, PartialEq)]
pub(super) struct Build {
    pub(super) strokes: u8,
    /// Each cylinder's.
    pub(super) banks: Vec<usize>,
    /// Of a twin: the share of the cycle from its first firing to its second.
    pub(super) split: Option<f32>,
}

impl Build {
    /// The ways in which engines of this many cylinders are made.
    pub(super) fn all(cylinders: usize, strokes: u8) -> Vec<Self> {
        let mut patterns: Vec<&[usize]> = vec![&[0]];
        if cylinders.is_multiple_of(2) {
            patterns.push(&[0, 1]);
        }
        match cylinders {
            // A boxer's two sides, and a cross-plane V8's.
            4 => patterns.push(&[0, 0, 1, 1]),
            8 => patterns.push(&[0, 1, 1, 0, 1, 0, 0, 1]),
            _ => {}
        }
        // A 45-degree V, a 90-degree one, and a parallel twin with its pins opposed.
        let uneven = [315.0, 270.0, 180.0].map(|degrees| Some(degrees / 720.0));
        let splits = std::iter::once(None).chain(uneven.into_iter().filter(|_| (cylinders, strokes) == (2, 4)));
        let build = |split, pattern: &[usize]| Self {
            strokes,
            banks: pattern.iter().copied().cycle().take(cylinders).collect(),
            split,
        };
        splits.flat_map(|split| patterns.iter().map(move |pattern| build(split, pattern))).collect()
    }

    pub(super) fn has_banks(&self) -> bool {
        self.banks.contains(&1)
    }
}

#[derive(Clone)]
pub(super) struct Design {
    pub(super) build: Build,
    /// Of the ports, the recordings' own numbers, each cylinder's header and strength, and each resonance.
    pub(super) places: Vec<f64>,
}

impl Design {
    pub(super) fn usual(build: Build) -> Self {
        // A broad resonance, as yet flat, lets the bass be fitted along with the pipes.
        let mut design = Self { places: vec![0.0; ROAD.end + 2 * build.banks.len()], build }.ringing_at(100.0, 0.0);
        design.places.last_mut().into_iter().for_each(|q| *q = RESONANCE[2].place(0.6));
        design
    }

    pub(super) fn cylinders(&self) -> Range<usize> {
        ROAD.end..ROAD.end + 2 * self.build.banks.len()
    }

    pub(super) fn resonance_knobs(&self) -> Range<usize> {
        self.cylinders().end..self.places.len()
    }

    pub(super) fn knob(&self, index: usize) -> Knob {
        match index {
            _ if index < PORTS.len() => PORTS[index],
            OVERRUN => plain("", [0.0, 0.8], 0.1, 0.2),
            _ if index == ROAD.start => ROAD_GROWTH,
            _ if ROAD.contains(&index) => ROAD_LEVEL,
            _ if self.cylinders().contains(&index) => [HEADER, STRENGTH][(index - ROAD.end) % 2],
            _ => RESONANCE[(index - self.cylinders().end) % 3],
        }
    }

    pub(super) fn value(&self, index: usize) -> f64 {
        self.knob(index).value(self.places[index])
    }

    /// With one number at another place, or as near as its range allows.
    pub(super) fn with(mut self, index: usize, place: f64) -> Self {
        let [low, high] = self.knob(index).bounds();
        self.places[index] = place.clamp(low, high);
        self
    }

    /// With the second bank's pulses later, by so many metres of pipe.
    pub(super) fn delayed(self, metres: f64) -> Self {
        let headers = self.cylinders().step_by(2).zip(self.build.banks.clone());
        headers.fold(self, |design, (header, bank)| {
            let length = design.value(header) + metres * (bank as f64 - 0.5);
            design.with(header, HEADER.place(length))
        })
    }

    /// With one more resonance.
    pub(super) fn ringing_at(mut self, frequency: f64, gain: f64) -> Self {
        self.places.extend([RESONANCE[0].place(frequency), RESONANCE[1].place(gain), 0.0]);
        self
    }

    pub(super) fn resonances(&self) -> Vec<Resonance> {
        let resonance = |first: usize| {
            let [frequency, gain, q] = [0, 1, 2].map(|key| self.value(first + key) as f32);
            Resonance { frequency, gain, q }
        };
        self.resonance_knobs().step_by(3).map(resonance).collect()
    }

    /// Whether the two would render alike but for their resonances.
    pub(super) fn has_engine_of(&self, other: &Self) -> bool {
        let is_same = |range: Range<usize>| self.places[range.clone()] == other.places[range];
        self.build == other.build && is_same(0..ROAD.start) && is_same(self.cylinders())
    }

    pub(super) fn layout(&self) -> EngineLayout {
        let Build { strokes, banks, split } = &self.build;
        // The second bank's longer pipe also delays it. That is made up for, so that its pitch can be sought by itself.
        let detour = if self.build.has_banks() { self.value(BANK_OFFSET) } else { 0.0 };
        let cylinder = |(nth, first): (usize, usize)| Cylinder {
            fires_at: nth as f32 * split.unwrap_or(1.0 / banks.len() as f32) * PI * f32::from(*strokes),
            bank: banks[nth],
            header: (self.value(first) + if banks[nth] == 0 { detour } else { 0.0 }) as f32,
            strength: self.value(first + 1) as f32,
        };
        let cylinders = self.cylinders().step_by(2).enumerate().map(cylinder).collect();
        EngineLayout { strokes: *strokes, cylinders, resonances: self.resonances() }
    }

    /// Over 1, the synthesiser has to oversample it.
    pub(super) fn harshness(&self) -> f64 {
        let port = |name: &str| self.value(PORTS.iter().position(|port| port.name == name).unwrap_or_default()) as f32;
        engine_harshness(&self.layout(), port("muffler"), port("rasp"), port("sharpness"), RATE as f32).into()
    }

    /// The engine alone, and too quiet for the voice's limiter to act. Without `noise` each cycle is like the last.
    pub(super) fn sound(&self, noise: bool) -> Sound {
        let ports = PORTS.iter().enumerate().map(|(index, port)| {
            let is_silenced = !noise && ["turbulence", "variation", "turbo"].contains(&port.name);
            (port.name, Signal::Number(if is_silenced { 0.0 } else { self.value(index) as f32 }))
        });
        let inputs = ["rpm", "throttle"];
        let fixed =
            [("imbalance", 0.0), ("gain", QUIET), ("rev_limit", 1e5)].map(|(port, to)| (port, Signal::Number(to)));
        let ports = ports.chain(fixed).chain(inputs.map(|name| (name, Signal::Name(name.to_owned()))));
        let ports = ports.map(|(name, signal)| (name.to_owned(), signal)).collect();
        let input = Input { range: [0.0, 1e5], default: 0.0, smoothing: 0.0, trigger: false };
        Sound {
            duration: None,
            fade_in: 0.0,
            fade_out: 0.0,
            radius: 1.0,
            redline: None,
            inputs: inputs.iter().map(|name| ((*name).to_owned(), input)).collect(),
            nodes: [(MOTOR.to_owned(), Node { ports, layout: Some(self.layout()), ..Node::new(NodeKind::Engine) })]
                .into(),
            output: Signal::Name(MOTOR.to_owned()),
            measured: Default::default(),
            samples: Default::default(),
        }
    }
}

/// The gain of [`Design::sound`].
pub(super) const QUIET: f32 = 0.05;

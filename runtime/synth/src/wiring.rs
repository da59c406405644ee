//! A node's ports: formulas compiled to read the channels of the graph.
//!
//! Channel 0 holds the patch's inputs, one to a sample, as they stand at the end of the block. Whatever depends on
//! them alone is worked out once a block and ramped. Only the rest is worked out for each sample.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use paddock_formats::sound::{Function, MAX_SIGNAL, Node, Signal, Sound};
use wide::f32x8;

use crate::block::{BLOCK, Block, Glide, Ramp, SILENCE, is_silent, multiply, samples, samples_mut, sanitise};
use crate::dsp::Dice;

/// The graph's channels.
pub(crate) struct Sources<'a>(pub(crate) &'a [Box<Block>]);

impl Sources<'_> {
    #[inline]
    fn block(&self, channel: usize) -> &Block {
        &self.0[channel]
    }
}

/// A formula's value at the end of a block.
#[derive(Clone)]
enum Scalar {
    Number(f32),
    Sample { channel: usize, at: usize },
    Call(Function, Box<[Scalar; 3]>),
}

impl Scalar {
    #[inline(always)]
    fn value(&self, sources: &Sources) -> f32 {
        match self {
            Self::Number(number) => *number,
            Self::Sample { channel, at } => samples(sources.block(*channel))[*at],
            Self::Call(function, arguments) => Self::call(*function, arguments, sources),
        }
    }

    #[inline(never)]
    fn call(function: Function, [a, b, c]: &[Self; 3], sources: &Sources) -> f32 {
        let (a, b) = (a.value(sources), b.value(sources));
        // The commonest are spared a call.
        match function {
            Function::Add => a + b,
            Function::Multiply => a * b,
            _ => function.apply(a, b, c.value(sources)),
        }
    }
}

#[inline]
fn held(value: f32, [low, high]: [f32; 2]) -> f32 {
    let value = if value.is_nan() { 0.0 } else { value };
    let value = if value < low { low } else { value };
    if value > high { high } else { value }
}

/// A port that is read once a block.
#[derive(Clone)]
pub(crate) struct Control {
    formula: Scalar,
    range: [f32; 2],
}

impl Control {
    fn new(formula: Scalar, range: [f32; 2]) -> Self {
        match formula {
            Scalar::Number(number) => Self { formula: Scalar::Number(held(number, range)), range },
            _ => Self { formula, range },
        }
    }

    #[inline(always)]
    pub(crate) fn value(&self, sources: &Sources) -> f32 {
        if let Scalar::Number(number) = self.formula {
            return number;
        }
        held(self.formula.value(sources), self.range)
    }

    /// The most that it can ever be.
    pub(crate) fn highest(&self) -> f32 {
        match self.formula {
            Scalar::Number(number) => number,
            _ => self.range[1],
        }
    }

    /// The least that it can ever be.
    pub(crate) fn lowest(&self) -> f32 {
        if matches!(self.formula, Scalar::Number(_)) { self.highest() } else { self.range[0] }
    }
}

/// A port that is read for every sample.
#[derive(Clone)]
pub(crate) enum Stream {
    Channel(usize),
    /// `span` is where the ramp in `block` starts and ends.
    Slow {
        control: Control,
        span: Option<[f32; 2]>,
        block: Box<Block>,
    },
    Call {
        function: Function,
        arguments: Box<[Stream]>,
        outermost: bool,
        block: Box<Block>,
    },
}

impl Stream {
    #[inline]
    pub(crate) fn block<'a>(&'a mut self, sources: &'a Sources) -> &'a Block {
        match self {
            Self::Channel(channel) => sources.block(*channel),
            _ => self.work_out(sources),
        }
    }

    #[inline(never)]
    fn work_out<'a>(&'a mut self, sources: &'a Sources) -> &'a Block {
        match self {
            Self::Channel(channel) => sources.block(*channel),
            Self::Slow { control, span, block } => {
                let to = control.value(sources);
                let from = span.map_or(to, |[_, end]| end);
                if span.replace([from, to]) != Some([from, to]) {
                    Ramp::new(from, to).each(block, |lanes, ramp| *lanes = ramp);
                }
                block
            }
            Self::Call { function, arguments, outermost, block } => {
                call(*function, arguments, sources, block);
                if *outermost {
                    sanitise(block);
                }
                block
            }
        }
    }

    /// Into a block that is yet to be sanitised.
    pub(crate) fn write(&mut self, sources: &Sources, out: &mut Block) {
        match self {
            Self::Call { function, arguments, .. } => call(*function, arguments, sources, out),
            _ => *out = *self.block(sources),
        }
    }
}

fn call(function: Function, arguments: &mut [Stream], sources: &Sources, out: &mut Block) {
    let mut arguments = arguments.iter_mut();
    let mut next = || arguments.next().map_or(&SILENCE, |argument| argument.block(sources));
    apply(function, [next(), next(), next()], out);
}

/// A node's `gain`. One that depends on the inputs alone needs no block.
pub(crate) enum Gain {
    Slow(Control, Glide),
    Fast(Stream),
}

/// A gain during one block.
pub(crate) enum Level<'a> {
    Ramp(Ramp),
    Samples(&'a Block),
}

impl Gain {
    #[inline]
    pub(crate) fn next<'a>(&'a mut self, sources: &'a Sources) -> Level<'a> {
        match self {
            Self::Slow(control, glide) => Level::Ramp(glide.ramp(control.value(sources))),
            Self::Fast(stream) => Level::Samples(stream.block(sources)),
        }
    }
}

impl Level<'_> {
    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        match self {
            Self::Ramp(ramp) => ramp.is_flat_at(0.0),
            Self::Samples(block) => is_silent(block),
        }
    }

    #[inline]
    pub(crate) fn apply(&self, out: &mut Block) {
        match self {
            Self::Ramp(ramp) => ramp.scale(out),
            Self::Samples(block) => multiply(out, block),
        }
    }
}

#[inline]
fn apply(function: Function, [a, b, c]: [&Block; 3], out: &mut Block) {
    #[inline(always)]
    fn lanes(a: &Block, b: &Block, out: &mut Block, operation: impl Fn(f32x8, f32x8) -> f32x8) {
        out.iter_mut().zip(a).zip(b).for_each(|((out, a), b)| *out = operation(*a, *b));
    }
    match function {
        Function::Add => lanes(a, b, out, |a, b| a + b),
        Function::Subtract => lanes(a, b, out, |a, b| a - b),
        Function::Multiply => lanes(a, b, out, |a, b| a * b),
        Function::Divide => lanes(a, b, out, |a, b| a / b),
        _ => {
            for (at, out) in samples_mut(out).iter_mut().enumerate() {
                *out = function.apply(samples(a)[at], samples(b)[at], samples(c)[at]);
            }
        }
    }
}

/// Where an oscillator or a crank stands, in turns. The voice holds it too, to hand it to a successor.
#[derive(Clone, Default)]
pub(crate) struct Phase(Arc<AtomicU64>);

impl Phase {
    pub(crate) fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Ordering::Relaxed))
    }

    pub(crate) fn set(&self, turns: f64) {
        self.0.store(turns.to_bits(), Ordering::Relaxed);
    }
}

/// What a node is built from. It notes which nodes and triggers the node's ports hear.
pub(crate) struct Wiring<'a> {
    pub(crate) sound: &'a Sound,
    pub(crate) name: &'a str,
    pub(crate) node: &'a Node,
    pub(crate) rate: f32,
    pub(crate) variation: u64,
    pub(crate) channels: &'a BTreeMap<String, usize>,
    pub(crate) heard: Vec<usize>,
    pub(crate) phase: Phase,
}

impl Wiring<'_> {
    pub(crate) fn dice(&self) -> Dice {
        Dice::named(self.name, self.variation)
    }

    pub(crate) fn control(&mut self, port: &str) -> Control {
        let (signal, range) = self.port(port);
        Control::new(self.scalar(&signal), range)
    }

    pub(crate) fn stream(&mut self, port: &str) -> Stream {
        let (signal, _) = self.port(port);
        self.stream_of(&signal)
    }

    pub(crate) fn stream_of(&mut self, signal: &Signal) -> Stream {
        self.compile(signal, true)
    }

    pub(crate) fn gain(&mut self) -> Gain {
        match self.stream("gain") {
            Stream::Slow { control, .. } => Gain::Slow(control, Glide::default()),
            fast => Gain::Fast(fast),
        }
    }

    pub(crate) fn formula(&mut self, signal: &Signal) -> Control {
        Control::new(self.scalar(signal), [-MAX_SIGNAL, MAX_SIGNAL])
    }

    pub(crate) fn channel(&mut self, name: &str) -> usize {
        self.heard.push(self.channels[name]);
        self.channels[name]
    }

    fn port(&self, name: &str) -> (Signal, [f32; 2]) {
        let port = self.node.kind.port(name).expect("nodes ask only for the ports of their kind");
        let default = Signal::Number(port.default.unwrap_or_default());
        (self.node.ports.get(name).cloned().unwrap_or(default), port.range)
    }

    fn smooth_input(&self, name: &str) -> Option<usize> {
        self.sound.inputs.get_full(name).filter(|(_, _, input)| !input.trigger).map(|(index, ..)| index)
    }

    fn scalar(&mut self, signal: &Signal) -> Scalar {
        match signal {
            Signal::Number(number) => Scalar::Number(*number),
            Signal::Name(name) => match self.smooth_input(name) {
                Some(at) => Scalar::Sample { channel: 0, at },
                None => Scalar::Sample { channel: self.channel(name), at: BLOCK - 1 },
            },
            Signal::Call(function, arguments) => {
                let argument = |nth: usize| arguments.get(nth).map_or(Scalar::Number(0.0), |it| self.scalar(it));
                Scalar::Call(*function, Box::new(std::array::from_fn(argument)))
            }
        }
    }

    fn compile(&mut self, signal: &Signal, outermost: bool) -> Stream {
        let slow = signal.names().all(|name| self.smooth_input(name).is_some());
        match signal {
            Signal::Name(name) if !slow => Stream::Channel(self.channel(name)),
            Signal::Call(function, arguments) if !slow => {
                let arguments = arguments.iter().map(|argument| self.compile(argument, false)).collect();
                Stream::Call { function: *function, arguments, outermost, block: Box::new(SILENCE) }
            }
            _ => Stream::Slow { control: self.formula(signal), span: None, block: Box::new(SILENCE) },
        }
    }
}

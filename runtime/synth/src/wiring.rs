//! A node's ports: formulas compiled to read the channels that the graph brings to it.
//!
//! Channel 0 holds the patch's inputs, one to a sample, as they stand at the end of the block. Whatever depends on
//! them alone is worked out once a block and ramped. Only the rest is worked out for each sample.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fundsp::buffer::BufferRef;
use paddock_formats::sound::{Function, MAX_SIGNAL, Node, Signal, Sound};
use wide::f32x8;

use crate::block::{BLOCK, Block, SILENCE, ramp, samples, samples_mut, sanitise};
use crate::dsp::Dice;

/// The channels that reach a node.
pub(crate) struct Sources<'a>(pub(crate) &'a BufferRef<'a>);

impl Sources<'_> {
    #[inline]
    fn block(&self, channel: usize) -> &Block {
        self.0.channel(channel).try_into().unwrap_or(&SILENCE)
    }
}

/// A formula's value at the end of a block.
#[derive(Clone)]
enum Scalar {
    Number(f32),
    Sample { channel: usize, at: usize },
    Call(Function, Box<[Scalar]>),
}

impl Scalar {
    #[inline]
    fn value(&self, sources: &Sources) -> f32 {
        match self {
            Self::Number(number) => *number,
            Self::Sample { channel, at } => samples(sources.block(*channel))[*at],
            Self::Call(function, arguments) => Self::call(*function, arguments, sources),
        }
    }

    fn call(function: Function, arguments: &[Self], sources: &Sources) -> f32 {
        let argument = |index: usize| arguments.get(index).map_or(0.0, |argument| argument.value(sources));
        function.apply(argument(0), argument(1), argument(2))
    }
}

/// A port that is read once a block.
#[derive(Clone)]
pub(crate) struct Control {
    formula: Scalar,
    range: [f32; 2],
}

impl Control {
    #[inline]
    pub(crate) fn value(&self, sources: &Sources) -> f32 {
        let value = self.formula.value(sources);
        (if value.is_nan() { 0.0 } else { value }).clamp(self.range[0], self.range[1])
    }

    /// The most that it can ever be.
    pub(crate) fn highest(&self) -> f32 {
        match self.formula {
            Scalar::Number(number) => number.clamp(self.range[0], self.range[1]),
            _ => self.range[1],
        }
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
    pub(crate) fn block<'a>(&'a mut self, sources: &'a Sources) -> &'a Block {
        match self {
            Self::Channel(channel) => sources.block(*channel),
            Self::Slow { control, span, block } => {
                let to = control.value(sources);
                let from = span.map_or(to, |[_, end]| end);
                if span.replace([from, to]) != Some([from, to]) {
                    **block = ramp(from, to);
                }
                block
            }
            Self::Call { function, arguments, outermost, block } => {
                let mut arguments = arguments.iter_mut();
                let mut next = || arguments.next().map_or(&SILENCE, |argument| argument.block(sources));
                apply(*function, [next(), next(), next()], block);
                if *outermost {
                    sanitise(block);
                }
                block
            }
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
    /// By channel, from channel 1.
    pub(crate) heard: Vec<String>,
    pub(crate) phase: Phase,
}

impl Wiring<'_> {
    pub(crate) fn dice(&self) -> Dice {
        Dice::named(self.name, self.variation)
    }

    pub(crate) fn control(&mut self, port: &str) -> Control {
        let (signal, range) = self.port(port);
        Control { formula: self.scalar(&signal), range }
    }

    pub(crate) fn stream(&mut self, port: &str) -> Stream {
        let (signal, _) = self.port(port);
        self.compile(&signal, true)
    }

    pub(crate) fn formula(&mut self, signal: &Signal) -> Control {
        Control { formula: self.scalar(signal), range: [-MAX_SIGNAL, MAX_SIGNAL] }
    }

    pub(crate) fn channel(&mut self, name: &str) -> usize {
        1 + self.heard.iter().position(|heard| heard == name).unwrap_or_else(|| {
            self.heard.push(name.to_owned());
            self.heard.len() - 1
        })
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
                Scalar::Call(*function, arguments.iter().map(|argument| self.scalar(argument)).collect())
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

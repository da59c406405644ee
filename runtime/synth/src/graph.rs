//! A patch as a list of its nodes, each after those that it hears. They read each other's blocks where they lie.
//!
//! The list has no cycles. A `delay` that hears itself gets its input a block later, from a channel of its own.

use std::collections::BTreeMap;

use paddock_formats::sound::{Node, NodeKind, Signal, Sound};

use crate::block::{Block, SILENCE, samples_mut, sanitise};
use crate::nodes;
use crate::wiring::{Gain, Phase, Sources, Stream, Wiring};

/// What a kind of node does. It must not allocate or lock.
pub(crate) trait Processor: Send + Sync + 'static {
    /// Whether nobody could tell if it stood still while its gain is zero.
    const CAN_PAUSE: bool = false;

    fn process(&mut self, sources: &Sources, out: &mut Block);
}

/// A processor with what all nodes share: a gain, and a guard against NaN and overflow.
pub(crate) trait Vertex: Send + Sync {
    fn run(&mut self, sources: &Sources, out: &mut Block);
}

impl<P: Processor> Vertex for (P, Option<Gain>) {
    fn run(&mut self, sources: &Sources, out: &mut Block) {
        let (processor, gain) = self;
        let gain = gain.as_mut().map(|gain| gain.next(sources));
        if P::CAN_PAUSE && gain.as_ref().is_some_and(|gain| gain.is_zero()) {
            *out = SILENCE;
            return;
        }
        processor.process(sources, out);
        gain.inspect(|gain| gain.apply(out));
        sanitise(out);
    }
}

pub(crate) fn vertex(processor: impl Processor, wiring: &mut Wiring) -> Box<dyn Vertex> {
    Box::new((processor, wiring.node.ports.contains_key("gain").then(|| wiring.gain())))
}

/// The name under which a feedback delay hears its own input. No node can be called that.
pub(crate) fn returned(delay: &str) -> String {
    format!("<{delay}")
}

pub(crate) struct Graph {
    /// The smoothed inputs, each trigger, each node's output, and what each feedback delay was sent in the last block.
    #[allow(clippy::vec_box, reason = "a node's block is swapped for the spare, by its pointer, while it is written")]
    channels: Vec<Box<Block>>,
    spare: Box<Block>,
    /// Each with its channel.
    vertices: Vec<(usize, Box<dyn Vertex>)>,
    output: Stream,
    /// What each feedback delay is sent, and a block to hold that until all the others have been worked out too.
    sends: Vec<(Stream, Block)>,
    pub(crate) phases: BTreeMap<String, Phase>,
}

impl Graph {
    /// `sound` has been validated.
    pub(crate) fn new(sound: &Sound, rate: f32, variation: u64) -> Self {
        let triggers = sound.inputs.iter().filter(|(_, input)| input.trigger).map(|(name, _)| name.clone());
        let feedback: Vec<&String> = sound.nodes.keys().filter(|name| sound.feeds_back(name)).collect();
        let names = triggers.chain(sound.nodes.keys().cloned()).chain(feedback.iter().map(|name| returned(name)));
        let channels: &BTreeMap<String, usize> = &names.zip(1..).collect();
        let wiring = |name, node| {
            let (heard, phase) = Default::default();
            Wiring { sound, name, node, rate, variation, channels, heard, phase }
        };

        let (mut phases, mut waiting) = (BTreeMap::new(), Vec::new());
        for (name, node) in &sound.nodes {
            let mut wiring = wiring(name, node);
            waiting.push((channels[name], nodes::build(&mut wiring), wiring.heard));
            phases.insert(name.clone(), wiring.phase);
        }
        let mut vertices = Vec::new();
        while !waiting.is_empty() {
            let is_ready = |heard: &Vec<usize>| waiting.iter().all(|(channel, ..)| !heard.contains(channel));
            let next = waiting.iter().position(|(.., heard)| is_ready(heard)).expect("a delay breaks each cycle");
            let (channel, vertex, _) = waiting.remove(next);
            vertices.push((channel, vertex));
        }
        let plain = Node::new(NodeKind::Signal);
        let stream = |signal: &Signal| wiring("", &plain).stream_of(signal);
        Self {
            channels: vec![Box::new(SILENCE); 1 + channels.len()],
            spare: Box::new(SILENCE),
            vertices,
            output: stream(&sound.output),
            sends: feedback.iter().map(|name| (stream(&sound.nodes[*name].ports["in"]), SILENCE)).collect(),
            phases,
        }
    }

    /// The value of each input by its index, for the coming block.
    pub(crate) fn values(&mut self) -> &mut [f32] {
        samples_mut(&mut self.channels[0])
    }

    /// The samples of the nth trigger, for the coming block.
    pub(crate) fn trigger(&mut self, nth: usize) -> &mut Block {
        &mut self.channels[1 + nth]
    }

    pub(crate) fn process(&mut self, out: &mut Block) {
        for (channel, vertex) in &mut self.vertices {
            vertex.run(&Sources(&self.channels), &mut self.spare);
            std::mem::swap(&mut self.channels[*channel], &mut self.spare);
        }
        let sources = Sources(&self.channels);
        self.output.write(&sources, out);
        sanitise(out);
        self.sends.iter_mut().for_each(|(stream, block)| *block = *stream.block(&sources));
        let returns = self.channels.iter_mut().rev();
        returns.zip(self.sends.iter().rev()).for_each(|(channel, (_, block))| **channel = *block);
    }
}

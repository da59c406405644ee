//! A patch as a fundsp network, with one vertex for each node.
//!
//! The network has no cycles. A `delay` that hears itself sends its input out of the network, and gets it back
//! through one of the network's inputs a block later.

use std::collections::BTreeMap;

use fundsp::audiounit::AudioUnit;
use fundsp::buffer::{BufferMut, BufferRef, BufferVec};
use fundsp::net::{Net, NodeId, Source};
use fundsp::signal::SignalFrame;
use paddock_formats::sound::{Node, NodeKind, Signal, Sound};

use crate::block::{BLOCK, Block, SILENCE, is_silent, multiply, sanitise};
use crate::nodes;
use crate::wiring::{Phase, Sources, Stream, Wiring};

/// What a kind of node does. It must not allocate or lock.
pub(crate) trait Processor: Clone + Send + Sync + 'static {
    /// Whether nobody could tell if it stood still while its gain is zero.
    const CAN_PAUSE: bool = false;

    fn process(&mut self, sources: &Sources, out: &mut Block);
}

/// A processor with what all nodes share: a gain, and a guard against NaN and overflow.
#[derive(Clone)]
struct Vertex<P> {
    processor: P,
    gain: Option<Stream>,
    channels: usize,
}

pub(crate) fn vertex(processor: impl Processor, wiring: &mut Wiring) -> Box<dyn AudioUnit> {
    let gain = wiring.node.ports.contains_key("gain").then(|| wiring.stream("gain"));
    Box::new(Vertex { processor, gain, channels: 1 + wiring.heard.len() })
}

impl<P: Processor> AudioUnit for Vertex<P> {
    fn process(&mut self, size: usize, input: &BufferRef, output: &mut BufferMut) {
        debug_assert_eq!(size, BLOCK);
        let Ok(out) = <&mut Block>::try_from(output.channel_mut(0)) else { return };
        let sources = Sources(input);
        let gain = self.gain.as_mut().map(|gain| gain.block(&sources));
        if P::CAN_PAUSE && gain.is_some_and(is_silent) {
            *out = SILENCE;
            return;
        }
        self.processor.process(&sources, out);
        gain.inspect(|gain| multiply(out, gain));
        sanitise(out);
    }

    fn tick(&mut self, _: &[f32], _: &mut [f32]) {
        unreachable!("a graph is only ever run in whole blocks");
    }

    fn inputs(&self) -> usize {
        self.channels
    }

    fn outputs(&self) -> usize {
        1
    }

    fn route(&mut self, _: &SignalFrame, _: f64) -> SignalFrame {
        SignalFrame::new(1)
    }

    fn get_id(&self) -> u64 {
        u64::from_be_bytes(*b"paddock!")
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
    }
}

/// The name under which a feedback delay hears its own input. No node can be called that.
pub(crate) fn returned(delay: &str) -> String {
    format!("<{delay}")
}

pub(crate) struct Graph {
    net: Net,
    /// The smoothed inputs, then each trigger, then what each feedback delay sent out in the last block.
    inputs: BufferVec,
    /// The sound, then what each feedback delay is sent.
    outputs: BufferVec,
    pub(crate) phases: BTreeMap<String, Phase>,
}

impl Graph {
    /// `sound` has been validated.
    pub(crate) fn new(sound: &Sound, rate: f32, variation: u64) -> Self {
        let triggers = sound.inputs.iter().filter(|(_, input)| input.trigger).map(|(name, _)| name.clone());
        let feedback: Vec<&String> = sound.nodes.keys().filter(|name| sound.feeds_back(name)).collect();
        let outside: Vec<String> = triggers.chain(feedback.iter().map(|name| returned(name))).collect();
        let mut net = Net::new(1 + outside.len(), 1 + feedback.len());

        let (mut phases, mut listeners) = (BTreeMap::new(), Vec::new());
        let mut add = |name: &str, node: &Node| -> NodeId {
            let mut wiring = Wiring { sound, name, node, rate, variation, heard: Vec::new(), phase: Phase::default() };
            let id = net.push(nodes::build(&mut wiring));
            phases.insert(name.to_owned(), wiring.phase);
            listeners.push((id, wiring.heard));
            id
        };
        let mut sources: BTreeMap<&str, Source> =
            sound.nodes.iter().map(|(name, node)| (name.as_str(), Source::Local(add(name, node), 0))).collect();
        sources.extend(outside.iter().zip(1..).map(|(name, channel)| (name.as_str(), Source::Global(channel))));
        let sent = std::iter::once(&sound.output).chain(feedback.iter().map(|name| &sound.nodes[*name].ports["in"]));
        let sent: Vec<NodeId> = sent.map(|signal| add("", &formula_node(signal))).collect();

        for (id, heard) in listeners {
            net.set_source(id, 0, Source::Global(0));
            for (name, channel) in heard.iter().zip(1..) {
                net.set_source(id, channel, sources[name.as_str()]);
            }
        }
        for (channel, id) in sent.into_iter().enumerate() {
            net.connect_output(id, 0, channel);
        }
        net.allocate();
        Self { inputs: BufferVec::new(net.inputs()), outputs: BufferVec::new(net.outputs()), net, phases }
    }

    /// The value of each input by its index, for the coming block.
    pub(crate) fn values(&mut self) -> &mut [f32] {
        self.inputs.channel_f32_mut(0)
    }

    /// The samples of the nth trigger, for the coming block.
    pub(crate) fn trigger(&mut self, nth: usize) -> &mut [f32] {
        self.inputs.channel_f32_mut(1 + nth)
    }

    pub(crate) fn process(&mut self) -> Block {
        self.net.process(BLOCK, &self.inputs.buffer_ref(), &mut self.outputs.buffer_mut());
        let before_feedback = self.inputs.channels() - self.outputs.channels();
        for channel in 1..self.outputs.channels() {
            self.inputs.channel_mut(before_feedback + channel).copy_from_slice(self.outputs.channel(channel));
        }
        self.outputs.channel(0).try_into().unwrap_or(SILENCE)
    }
}

fn formula_node(signal: &Signal) -> Node {
    let mut node = Node::new(NodeKind::Signal);
    node.ports.insert("in".to_owned(), signal.clone());
    node
}

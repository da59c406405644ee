//! White, pink and brown noise, seeded by the node's name.

use fundsp::audiounit::AudioUnit;
use fundsp::buffer::{BufferMut, BufferRef};
use fundsp::prelude32::{lowpole_hz, pinkpass};
use paddock_formats::sound::NodeKind;

use crate::block::{BLOCK, Block};
use crate::dsp::White;
use crate::graph::Processor;
use crate::wiring::{Sources, Wiring};

#[derive(Clone)]
pub(super) struct Noise {
    white: White,
    colour: Option<Box<dyn AudioUnit>>,
}

impl Noise {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        let mut colour: Option<Box<dyn AudioUnit>> = match wiring.node.kind {
            NodeKind::PinkNoise => Some(Box::new(pinkpass())),
            // The gain brings it to about the level of the pink.
            NodeKind::BrownNoise => Some(Box::new(lowpole_hz(20.0) * 9.0)),
            _ => None,
        };
        colour.iter_mut().for_each(|filter| filter.set_sample_rate(f64::from(wiring.rate)));
        Self { white: White::new(&mut wiring.dice(), wiring.rate), colour }
    }
}

impl Processor for Noise {
    const CAN_PAUSE: bool = true;

    fn process(&mut self, _: &Sources, out: &mut Block) {
        match &mut self.colour {
            Some(filter) => filter.process(BLOCK, &BufferRef::new(&self.white.block()), &mut BufferMut::new(out)),
            None => self.white.fill(out),
        }
    }
}

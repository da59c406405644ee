//! White, pink and brown noise, seeded by the node's name.

use std::f32::consts::TAU;

use paddock_formats::sound::NodeKind;

use crate::block::Block;
use crate::dsp::White;
use crate::graph::Processor;
use crate::wiring::{Sources, Wiring};

/// Paul Kellett's pink filter (music-dsp, 1999) is a sum of low-passes, each of which has a pole and a gain, and of this
/// sample and the last.
const PINK_POLES: [f32; 6] = [0.99886, 0.99332, 0.969, 0.8665, 0.55, -0.7616];
const PINK_GAINS: [f32; 6] = [0.055_517_9, 0.075_075_9, 0.153_852, 0.310_485_6, 0.532_952_2, -0.016_898];
const PINK_DIRECT: [f32; 2] = [0.5362, 0.115_926];
const PINK_LEVEL: f32 = 0.115_830_42;
/// Brown noise falls away from this many hertz. The gain brings it to about the level of the pink.
const BROWN_CORNER: f32 = 20.0;
const BROWN_LEVEL: f32 = 9.0;

#[derive(Clone)]
pub(super) struct Noise {
    white: White,
    colour: Colour,
}

#[derive(Clone)]
enum Colour {
    White,
    Pink { lows: [f32; 6], last: f32 },
    Brown { pole: f32, low: f32 },
}

impl Noise {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        let colour = match wiring.node.kind {
            NodeKind::PinkNoise => Colour::Pink { lows: [0.0; 6], last: 0.0 },
            NodeKind::BrownNoise => Colour::Brown { pole: libm::expf(-TAU * BROWN_CORNER / wiring.rate), low: 0.0 },
            _ => Colour::White,
        };
        Self { white: White::new(&mut wiring.dice(), wiring.rate), colour }
    }
}

impl Processor for Noise {
    const CAN_PAUSE: bool = true;

    fn process(&mut self, _: &Sources, out: &mut Block) {
        self.white.fill(out);
        let samples: &mut [f32] = bytemuck::cast_slice_mut(out);
        match &mut self.colour {
            Colour::White => {}
            Colour::Pink { lows, last } => {
                for sample in samples {
                    *lows = std::array::from_fn(|index| PINK_POLES[index] * lows[index] + *sample * PINK_GAINS[index]);
                    let sum = lows.iter().sum::<f32>() + *last * PINK_DIRECT[1] + *sample * PINK_DIRECT[0];
                    *last = std::mem::replace(sample, sum * PINK_LEVEL);
                }
            }
            Colour::Brown { pole, low } => {
                for sample in samples {
                    *low = (1.0 - *pole) * *sample + *pole * *low;
                    *sample = *low * BROWN_LEVEL;
                }
            }
        }
    }
}

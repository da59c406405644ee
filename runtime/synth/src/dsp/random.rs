//! Random numbers that depend on a node's name, and not on the graph around it.

use wide::{f32x8, u32x8};

use crate::block::{Block, Ramp, SILENCE};

/// SplitMix64, for choices made once a firing or less.
#[derive(Clone)]
pub(crate) struct Dice(u64);

impl Dice {
    pub(crate) fn named(name: &str, variation: u64) -> Self {
        Self(name.bytes().fold(Self(variation).bits(), |seed, byte| Self(seed ^ u64::from(byte)).bits()))
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// From 0 to 1.
    pub(crate) fn chance(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// Bell-shaped about zero with a deviation of one, and never beyond 2.45.
    pub(crate) fn spread(&mut self) -> f32 {
        (self.chance() - self.chance()) * 2.45
    }
}

/// White noise, from a xorshift generator in each lane. There are two sets, so that one need not wait for the other.
#[derive(Clone)]
pub(crate) struct White {
    states: [u32x8; 2],
    level: f32,
}

impl White {
    /// It spans -1 to 1 at 48 kHz, and has the same power in each hertz at any other rate.
    pub(crate) fn new(dice: &mut Dice, rate: f32) -> Self {
        let states = [(); 2].map(|()| u32x8::from_array(std::array::from_fn(|_| dice.bits() as u32 | 1)));
        Self { states, level: (rate / 48_000.0).sqrt() }
    }

    #[inline]
    pub(crate) fn fill(&mut self, block: &mut Block) {
        let (mut states, level) = (self.states, self.level);
        for pair in block.as_chunks_mut::<2>().0 {
            for (lanes, state) in pair.iter_mut().zip(&mut states) {
                *state ^= *state << 13;
                *state ^= *state >> 17;
                *state ^= *state << 5;
                // These bits are a float from 2 to 4.
                let float: f32x8 = bytemuck::cast((*state >> 9) | u32x8::splat(0x4000_0000));
                *lanes = (float - 3.0) * level;
            }
        }
        self.states = states;
    }

    /// Adds noise in proportion to each sample, as the hiss of a gas is to its flow.
    #[inline]
    pub(crate) fn roughen(&mut self, flow: &mut Block, depth: Ramp) {
        let mut hiss = self.block();
        depth.scale(&mut hiss);
        flow.iter_mut().zip(&hiss).for_each(|(flow, hiss)| *flow += *flow * *hiss);
    }

    #[inline]
    pub(crate) fn block(&mut self) -> Block {
        let mut block = SILENCE;
        self.fill(&mut block);
        block
    }
}

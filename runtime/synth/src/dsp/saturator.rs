//! The soft clipper `x / sqrt(1 + x²)`, averaged over each step between samples so that it aliases less (Parker,
//! Zavalishin and Le Bivic's antiderivative method). With F = sqrt(1 + x²), that mean is (x0 + x1) / (F0 + F1).

use wide::f32x8;

use crate::block::{BLOCK, Block, SILENCE, samples, samples_mut};

#[derive(Clone, Default)]
pub(crate) struct Saturator {
    last: f32,
}

impl Saturator {
    pub(crate) fn process(&mut self, block: &mut Block) {
        let mut before = SILENCE;
        samples_mut(&mut before)[0] = std::mem::replace(&mut self.last, samples(block)[BLOCK - 1]);
        samples_mut(&mut before)[1..].copy_from_slice(&samples(block)[..BLOCK - 1]);
        let integral = |x: f32x8| (x * x + 1.0).sqrt();
        for (now, before) in block.iter_mut().zip(before) {
            *now = (*now + before) / (integral(*now) + integral(before));
        }
    }
}

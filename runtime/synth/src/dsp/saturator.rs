//! The soft clipper `x / sqrt(1 + x²)`, averaged over each step between samples so that it aliases less (Parker,
//! Zavalishin and Le Bivic's antiderivative method). With F = sqrt(1 + x²), that mean is (x0 + x1) / (F0 + F1).
//!
//! That is not enough for a hard drive, under which it also runs at a multiple of the sample rate.

use super::Cascade;
use crate::block::{BLOCK, Block, SILENCE, map, samples, samples_mut};

#[derive(Clone)]
struct Clipper {
    /// The last sample, and F of it.
    last: [f32; 2],
}

impl Clipper {
    #[inline]
    fn process(&mut self, block: &mut Block) {
        let earlier = |block: &Block, last: &mut f32| {
            let mut earlier = SILENCE;
            samples_mut(&mut earlier)[0] = std::mem::replace(last, samples(block)[BLOCK - 1]);
            samples_mut(&mut earlier)[1..].copy_from_slice(&samples(block)[..BLOCK - 1]);
            earlier
        };
        let integral = map(block, |x| (x * x + 1.0).sqrt());
        let before = [earlier(block, &mut self.last[0]), earlier(&integral, &mut self.last[1])];
        for (at, now) in block.iter_mut().enumerate() {
            *now = (*now + before[0][at]) / (integral[at] + before[1][at]);
        }
    }
}

#[derive(Clone)]
pub(crate) struct Saturator {
    clipper: Clipper,
    factor: usize,
    /// On the way up to the higher rate, and on the way down.
    filters: Option<Box<[Cascade; 2]>>,
}

impl Saturator {
    /// It runs at `factor` times the sample rate, which is a power of two up to 64.
    pub(crate) fn new(factor: usize) -> Self {
        let filters = (factor > 1).then(|| Box::new([(); 2].map(|()| Cascade::steep_lowpass(0.5 / factor as f32))));
        Self { clipper: Clipper { last: [0.0, 1.0] }, factor, filters }
    }

    pub(crate) fn process(&mut self, block: &mut Block) {
        let Some([up, down]) = self.filters.as_deref_mut() else { return self.clipper.process(block) };
        for part in samples_mut(block).chunks_mut(BLOCK / self.factor) {
            let mut fast = SILENCE;
            for (fast, sample) in samples_mut(&mut fast).iter_mut().step_by(self.factor).zip(&*part) {
                *fast = sample * self.factor as f32;
            }
            up.process(&mut fast);
            self.clipper.process(&mut fast);
            down.process(&mut fast);
            part.iter_mut().zip(samples(&fast).iter().step_by(self.factor)).for_each(|(sample, fast)| *sample = *fast);
        }
    }
}

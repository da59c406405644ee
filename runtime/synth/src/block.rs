//! The unit of all processing: 64 samples, in vector lanes.
//!
//! Only operations that IEEE 754 defines exactly are used on lanes (no fused multiply-add, no reciprocal
//! estimate, no sum across lanes), so every CPU gives the same samples.

use paddock_formats::sound::MAX_SIGNAL;
use wide::f32x8;

/// Samples in a block. Control values change once a block.
pub(crate) const BLOCK: usize = 64;

pub(crate) type Block = [f32x8; BLOCK / 8];

pub(crate) const SILENCE: Block = [f32x8::ZERO; BLOCK / 8];

/// 0, 1, 2 and so on.
pub(crate) const INDEX: Block = {
    let mut index = SILENCE;
    let mut at = 0;
    while at < index.len() {
        let n = (at * 8) as f32;
        index[at] = f32x8::from_array([n, n + 1.0, n + 2.0, n + 3.0, n + 4.0, n + 5.0, n + 6.0, n + 7.0]);
        at += 1;
    }
    index
};

#[inline]
pub(crate) fn samples(block: &Block) -> &[f32; BLOCK] {
    bytemuck::cast_ref(block)
}

#[inline]
pub(crate) fn samples_mut(block: &mut Block) -> &mut [f32; BLOCK] {
    bytemuck::cast_mut(block)
}

/// A straight line that leaves one value just before the block, and reaches another on its last sample.
#[derive(Clone, Copy)]
pub(crate) struct Ramp {
    first: f32,
    step: f32,
}

impl Ramp {
    #[inline]
    pub(crate) fn new(from: f32, to: f32) -> Self {
        let step = (to - from) / BLOCK as f32;
        Self { first: from + step, step }
    }

    #[inline]
    pub(crate) fn is_flat_at(self, value: f32) -> bool {
        self.step == 0.0 && self.first == value
    }

    /// Changes each of a block's lanes by the line's values there.
    #[inline(always)]
    pub(crate) fn each(self, block: &mut Block, change: impl Fn(&mut f32x8, f32x8)) {
        block.iter_mut().zip(&INDEX).for_each(|(lanes, index)| change(lanes, *index * self.step + self.first));
    }

    #[inline]
    pub(crate) fn scale(self, block: &mut Block) {
        if self.step != 0.0 {
            self.each(block, |lanes, gain| *lanes *= gain);
        } else if self.first != 1.0 {
            block.iter_mut().for_each(|lanes| *lanes *= f32x8::splat(self.first));
        }
    }
}

#[inline]
pub(crate) fn ramp(from: f32, to: f32) -> Block {
    let Ramp { first, step } = Ramp::new(from, to);
    map(&INDEX, |index| index * step + first)
}

/// As an array's `map`, which is not reliably inlined.
#[inline(always)]
pub(crate) fn map(block: &Block, mut change: impl FnMut(f32x8) -> f32x8) -> Block {
    let mut changed = *block;
    for lanes in &mut changed {
        *lanes = change(*lanes);
    }
    changed
}

/// A gain that moves to each new value over a block, and so never clicks.
#[derive(Clone, Default)]
pub(crate) struct Glide(Option<f32>);

impl Glide {
    #[inline]
    pub(crate) fn to(&mut self, value: f32) -> Block {
        ramp(self.0.replace(value).unwrap_or(value), value)
    }

    #[inline]
    pub(crate) fn ramp(&mut self, value: f32) -> Ramp {
        Ramp::new(self.0.replace(value).unwrap_or(value), value)
    }
}

#[inline]
pub(crate) fn multiply(block: &mut Block, by: &Block) {
    block.iter_mut().zip(by).for_each(|(lanes, by)| *lanes *= *by);
}

#[inline]
pub(crate) fn add(sum: &mut Block, from: &Block) {
    sum.iter_mut().zip(from).for_each(|(sum, from)| *sum += *from);
}

/// Adds `from` times `gain` to `sum`.
#[inline]
pub(crate) fn mix(sum: &mut Block, from: &Block, gain: &Block) {
    sum.iter_mut().zip(from).zip(gain).for_each(|((sum, from), gain)| *sum += *from * *gain);
}

/// Silences NaN and brings all else within [`MAX_SIGNAL`].
#[inline]
pub(crate) fn sanitise(block: &mut Block) {
    let limit = f32x8::splat(MAX_SIGNAL);
    // Looking is quicker than mending. NaN fails the comparison.
    let sizes = |half: &[f32x8]| half.iter().fold(f32x8::ZERO, |sum, lanes| sum + lanes.abs());
    if (sizes(&block[..BLOCK / 16]) + sizes(&block[BLOCK / 16..])).simd_lt(limit).all() {
        return;
    }
    for lanes in block {
        *lanes = (*lanes & lanes.simd_eq(*lanes)).fast_min(limit).fast_max(-limit);
    }
}

#[inline]
pub(crate) fn is_silent(block: &Block) -> bool {
    block.iter().all(|lanes| *lanes == f32x8::ZERO)
}

#[inline]
pub(crate) fn exceeds(block: &Block, level: f32) -> bool {
    block.iter().fold(f32x8::ZERO, |peak, lanes| peak.fast_max(lanes.abs())).simd_gt(f32x8::splat(level)).any()
}

/// Zero in place of a value so small that it is about to become denormal, which is slow on many CPUs.
#[inline]
pub(crate) fn flush(value: f32) -> f32 {
    if value.abs() < 1e-15 { 0.0 } else { value }
}

/// The sine of a number of turns, which must be under four million. The error is below -110 dB.
#[inline(always)]
pub(crate) fn sine(turns: f32x8) -> f32x8 {
    // Adding 1.5 * 2^23 leaves no bits for a fraction, so this rounds to the nearest whole turn.
    let round = f32x8::splat(12_582_912.0);
    let x = turns - ((turns + round) - round);
    let square = x * x;
    // A least-sizes fit on Chebyshev points over half a turn each way.
    const FIT: [f32; 6] = [6.2831826, -41.34142, 81.59614, -76.57969, 41.203743, -12.26886];
    x * (((((square * FIT[5] + FIT[4]) * square + FIT[3]) * square + FIT[2]) * square + FIT[1]) * square + FIT[0])
}

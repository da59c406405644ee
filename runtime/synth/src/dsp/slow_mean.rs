//! The slow part of a signal, for a fraction of what a filter costs.

use wide::f32x8;

use super::approach;
use crate::block::{BLOCK, Block, INDEX, flush};

/// A mean under a triangular window two blocks wide, which has a double zero at every frequency that could alias
/// to nothing, and then two lags at the rate of blocks.
#[derive(Clone)]
pub(crate) struct SlowMean {
    /// What the last block adds under the window's rising side.
    rising: f32,
    lags: [f32; 2],
    step: f32,
}

impl SlowMean {
    /// `seconds` is the time constant of each lag.
    pub(crate) fn new(seconds: f32, rate: f32) -> Self {
        Self { rising: 0.0, lags: [0.0; 2], step: approach(seconds, rate / BLOCK as f32) }
    }

    #[inline]
    pub(crate) fn process(&mut self, block: &Block) -> f32 {
        let (mut plain, mut weighted) = (f32x8::ZERO, f32x8::ZERO);
        for (lanes, index) in block.iter().zip(&INDEX) {
            plain += *lanes;
            weighted += *lanes * *index;
        }
        let mean = |lanes: f32x8| lanes.to_array().iter().sum::<f32>() / BLOCK as f32;
        let rising = mean(weighted) / BLOCK as f32;
        let mut value = std::mem::replace(&mut self.rising, rising) + mean(plain) - rising;
        for lag in &mut self.lags {
            *lag = flush(*lag + (value - *lag) * self.step);
            value = *lag;
        }
        value
    }
}

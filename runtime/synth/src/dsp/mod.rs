//! The parts that nodes are made of.

mod cascade;
mod delay_line;
mod limiter;
mod random;
mod saturator;
mod sinc;
mod slow_mean;
mod svf;

pub(crate) use cascade::Cascade;
pub(crate) use delay_line::{DelayLine, Resonator, hermite};
pub(crate) use limiter::Limiter;
pub(crate) use random::{Dice, White};
pub(crate) use saturator::Saturator;
pub(crate) use sinc::{Edges, Kernels, kernels};
pub(crate) use slow_mean::SlowMean;
pub(crate) use svf::{Svf, Tuning};

/// The share of the way to its target that a lag of time constant `seconds` covers in one step of `1 / rate`.
pub(crate) fn approach(seconds: f32, rate: f32) -> f32 {
    -libm::expm1f(-1.0 / (seconds * rate).max(1e-6))
}

//! A peak limiter that adds no delay: the gain drops on the very sample that needs it, and recovers slowly.

use crate::block::{BLOCK, Block, exceeds, samples, samples_mut};

#[derive(Clone, Default)]
pub(crate) struct Limiter {
    /// One minus the gain, which keeps its precision as it dies away.
    reduction: f32,
}

impl Limiter {
    /// All channels share one gain. `recovery` is the share of the reduction that each sample gives back.
    pub(crate) fn process(&mut self, channels: &mut [Block], ceiling: f32, recovery: f32) {
        if self.reduction < 1e-6 && !channels.iter().any(|channel| exceeds(channel, ceiling)) {
            self.reduction = 0.0;
            return;
        }
        for at in 0..BLOCK {
            let peak = channels.iter().fold(ceiling, |peak, channel| peak.max(samples(channel)[at].abs()));
            self.reduction = (self.reduction * (1.0 - recovery)).max(1.0 - ceiling / peak);
            for channel in channels.iter_mut() {
                let sample = &mut samples_mut(channel)[at];
                *sample = (*sample * (1.0 - self.reduction)).clamp(-ceiling, ceiling);
            }
        }
    }
}

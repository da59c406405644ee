//! Fits an engine's sound to the revs of the vehicle that plays it.

use super::{Function, MAX_RPM, NodeKind, Signal, Sound};
use crate::motion::CHANGE_UP_FLAT_OUT;

/// The share of the redline to which a rev limiter is moved, if it would cut in before the gearbox changes up.
const MOVED_LIMITER: f32 = 1.02;

impl Sound {
    /// This sound for an engine that runs from `idle` to `redline`, whatever range it was written for. Nothing holds
    /// its `rpm` to that range, and no rev limiter cuts in short of the redline. One with no `rpm` is left as it is.
    pub fn fitted_to(&self, [idle, redline]: [f32; 2]) -> Self {
        let mut sound = self.clone();
        let Some(rpm) = sound.inputs.get_mut("rpm").filter(|rpm| !rpm.trigger) else { return sound };
        (rpm.range, rpm.default) = ([rpm.range[0].min(idle), rpm.range[1].max(MAX_RPM)], idle);
        sound.redline = Some(redline);
        for (name, node) in &mut sound.nodes {
            // This is how a sub-patch's input is held to its own range.
            if name.ends_with(".rpm")
                && node.kind == NodeKind::Signal
                && let Some(Signal::Call(Function::Clamp, arguments)) = node.ports.get_mut("in")
                && let [_, Signal::Number(low), Signal::Number(high)] = &mut arguments[..]
            {
                (*low, *high) = (low.min(idle), high.max(MAX_RPM));
            }
            let Some(port) = node.kind.port("rev_limit") else { continue };
            let limit = node.ports.get(port.name).map_or(port.default, Signal::number);
            if limit.is_some_and(|limit| limit < CHANGE_UP_FLAT_OUT * redline) {
                node.ports.insert(port.name.to_owned(), Signal::Number(MOVED_LIMITER * redline));
            }
        }
        sound
    }
}

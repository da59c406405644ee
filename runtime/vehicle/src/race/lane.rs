//! Where across the road a driver means to be: on the line, at a fixed offset, or on the way between them.

use paddock_formats::track::Sample;

use crate::scalar::Bounded;

/// In m/s: how fast a driver moves across the road.
const SIDESTEP: f32 = 2.4;
/// In metres. A smaller move than this takes as long as this one, so that it is not a jerk.
const LEAST_MOVE: f32 = 1.5;
/// Metres between the body and the road's edge, off the line.
const VERGE: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lane {
    fixed: f32,
    /// From 0 on the line to 1 at `fixed`.
    pub(super) hold: f32,
}

impl Lane {
    pub(super) fn at(offset: f32) -> Self {
        Self { fixed: offset, hold: 1.0 }
    }

    pub(super) fn is_held(&self) -> bool {
        self.hold > 0.0
    }

    /// The offset that the driver has set out for, or else `otherwise`. A choice of side that follows it stays made.
    pub(super) fn leaning(&self, otherwise: f32) -> f32 {
        if self.is_held() { self.fixed } else { otherwise }
    }

    /// Moves towards `wanted`, or back to the `line`, for `seconds`.
    pub(super) fn change(&mut self, wanted: Option<f32>, line: f32, seconds: f32) {
        let step = SIDESTEP * seconds;
        if let Some(wanted) = wanted {
            // While the offset counts for little, it can move further for the same sidestep.
            let most = step / self.hold.max(f32::EPSILON);
            self.fixed += (wanted - self.fixed).bounded(-most, most);
        }
        let share = step / (self.fixed - line).abs().max(LEAST_MOVE);
        self.hold = (self.hold + if wanted.is_some() { share } else { -share }).clamp(0.0, 1.0);
    }

    /// The offset to drive at on `road`, where the line's is `line`.
    pub(super) fn offset(&self, line: f32, road: &Sample, half_width: f32) -> f32 {
        line + (Self::within_road(self.fixed, road, half_width) - line) * self.hold
    }

    /// The nearest to `offset` that a driver will go.
    pub(super) fn within_road(offset: f32, road: &Sample, half_width: f32) -> f32 {
        let margin = half_width + VERGE;
        offset.min((road.left_width - margin).max(0.0)).max((margin - road.right_width).min(0.0))
    }
}

//! Seats that adjust. `paddock-rig` chooses how for each rider, and a host moves the seat's groups to match.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::model::{GroupPose, Joint, Model};
use crate::require;
use crate::vehicle::{Seat, Vehicle};

/// Metres up the spine from the hips to the middle of the head.
const SPINE: f32 = 0.7;

/// How far a seat is from where its recipe puts it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    /// Forward.
    pub slide: f32,
    pub height: f32,
    /// Further back, about the hips.
    pub recline: f32,
    /// Of the steering wheel along its column, towards the rider.
    pub reach: f32,
}

/// How far a seat can go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Adjust {
    /// None is above zero.
    pub least: Adjustment,
    /// None is below zero.
    pub most: Adjustment,
    /// The seat's mesh. It reclines whole, unless it has a `back`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// A group within that one, which reclines alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub back: Option<String>,
    /// The steering wheel.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wheel: Option<String>,
    /// [`Seat::headroom`] with the head at each end of [`Self::head_travel`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub headroom: Option<[f32; 2]>,
}

impl Adjustment {
    pub fn to_array(self) -> [f32; 4] {
        [self.slide, self.height, self.recline, self.reach]
    }

    pub fn from_array([slide, height, recline, reach]: [f32; 4]) -> Self {
        Self { slide, height, recline, reach }
    }

    /// How far forward it takes the head.
    fn head(self) -> f32 {
        self.slide - SPINE * self.recline
    }
}

impl Adjust {
    /// The furthest back and forward that the head goes.
    pub fn head_travel(&self) -> [f32; 2] {
        [(self.least, self.most), (self.most, self.least)]
            .map(|(own, other)| Adjustment { recline: other.recline, ..own }.head())
    }

    pub(crate) fn validate(&self, model: &Model, seat: &str) -> Result<(), String> {
        [&self.group, &self.back, &self.wheel].into_iter().try_for_each(|it| model.require_group(it.as_ref(), seat))?;
        let mut ranges = self.least.to_array().into_iter().zip(self.most.to_array());
        require(ranges.all(|(least, most)| (-2.0..=0.0).contains(&least) && (0.0..=2.0).contains(&most)), || {
            format!("each range of the seat `{seat}` must hold zero, and reach no further than 2")
        })
    }
}

impl Seat {
    pub fn adjusted_hips(&self, by: Adjustment) -> Vec3 {
        self.hips + Quat::from_rotation_y(self.facing) * Vec3::new(0.0, by.height, by.slide)
    }

    /// The height of the roof over the head, where there is one.
    pub fn roof(&self, by: Adjustment) -> Option<f32> {
        let (usual, end) = (self.headroom?, usize::from(by.head() > 0.0));
        let there = self.adjust.as_ref().and_then(|it| Some((it.head_travel()[end], it.headroom?[end])));
        let change =
            there.filter(|(travel, _)| *travel != 0.0).map(|(travel, room)| (room - usual) * by.head() / travel);
        Some(self.hips.y + usual + change.unwrap_or(0.0))
    }

    /// The way that `reach` moves its steering wheel, or zero.
    pub fn column(&self, model: &Model) -> Vec3 {
        let wheel = self.adjust.as_ref().and_then(|adjust| model.groups.get(adjust.wheel.as_ref()?));
        match wheel.map(|wheel| (wheel.joint, self.hips - wheel.pivot)) {
            Some((Joint::Steer { axis, .. }, to_rider)) => axis * axis.dot(to_rider.with_y(0.0)).signum(),
            _ => Vec3::ZERO,
        }
    }
}

impl Vehicle {
    /// Moves the mesh of the seat with this index, and its steering wheel. `poses` are in the order of the groups.
    pub fn adjust_seat(&self, seat: usize, by: Adjustment, poses: &mut [GroupPose]) {
        let Some((seat, adjust)) = self.seats.get_index(seat).and_then(|(_, it)| Some((it, it.adjust.as_ref()?)))
        else {
            return;
        };
        let find = |name: &Option<String>| {
            let (index, _, group) = self.model.groups.get_full(name.as_ref()?)?;
            (index < poses.len()).then_some((index, group.pivot))
        };
        let [group, back, wheel] = [&adjust.group, &adjust.back, &adjust.wheel].map(find);
        let shift = seat.adjusted_hips(by) - seat.hips;
        let rotation = Quat::from_axis_angle(Quat::from_rotation_y(seat.facing) * Vec3::X, -by.recline);
        let reclined = |pivot: Vec3, shift: Vec3| {
            let from_hips = pivot - seat.hips;
            GroupPose { rotation, offset: shift + rotation * from_hips - from_hips }
        };
        if let Some((index, pivot)) = group {
            let slid = GroupPose { rotation: Quat::IDENTITY, offset: shift };
            poses[index] = if back.is_some() { slid } else { reclined(pivot, shift) };
        }
        if let Some((index, pivot)) = back {
            poses[index] = reclined(pivot, if group.is_some() { Vec3::ZERO } else { shift });
        }
        if let Some((index, _)) = wheel {
            poses[index].offset = seat.column(&self.model) * by.reach;
        }
    }
}

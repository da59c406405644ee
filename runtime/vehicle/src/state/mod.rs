//! What a vehicle's telemetry means for its sounds, effects and lamps. Every host gets it from here.

mod effects;
mod lamps;
mod sounds;
mod surface_sounds;

pub use effects::Emission;
pub use lamps::{CastLight, Lamps};
pub use sounds::OneShot;
pub use surface_sounds::{GroundTracker, HeldSound};

use glam::Vec3;
use paddock_formats::model::GroupPose;
use paddock_formats::vehicle::Vehicle;

use crate::{Telemetry, Transform, group_motion};

/// A vehicle after a step, whatever moves it.
#[derive(Clone, Copy, Debug)]
pub struct VehicleState<'a> {
    pub vehicle: &'a Vehicle,
    pub transform: Transform,
    pub velocity: Vec3,
    /// In the order of the model's groups.
    pub groups: &'a [GroupPose],
    pub telemetry: &'a Telemetry,
    /// A driver is seated.
    pub driven: bool,
}

impl VehicleState<'_> {
    /// Takes a point of `group`, in the model at rest, to where it is in the level now.
    pub fn group_frame(&self, group: Option<&str>) -> Transform {
        self.transform * group_motion(&self.vehicle.model, self.groups, group)
    }

    /// Where the pivot of the group with this index is in the level now.
    pub fn pivot(&self, group: usize) -> Option<Vec3> {
        let (_, group) = self.vehicle.model.groups.get_index(group)?;
        Some(self.group_frame(group.parent.as_deref()).point(group.pivot))
    }

    /// Where the socket `name` is in the level now, and the way that it faces.
    pub fn socket(&self, name: &str) -> Option<(Vec3, Vec3)> {
        let socket = self.vehicle.model.sockets.get(name)?;
        let frame = self.group_frame(socket.group.as_deref());
        Some((frame.point(socket.position), frame.rotation * socket.rotation * Vec3::Z))
    }
}

//! Between Paddock's transforms and rapier's.

use paddock_vehicle::BodyState;
pub(crate) use paddock_vehicle::scalar::{approach, ease, level};
pub(crate) use paddock_vehicle::{Transform, heading_of, wrap_angle};
use rapier3d::prelude::{Pose, RigidBody};

pub(crate) trait AsPose {
    fn from_pose(pose: &Pose) -> Self;
    fn pose(&self) -> Pose;
}

impl AsPose for Transform {
    fn from_pose(pose: &Pose) -> Self {
        Self { translation: pose.translation, rotation: pose.rotation }
    }

    fn pose(&self) -> Pose {
        Pose::from_parts(self.translation, self.rotation)
    }
}

pub(crate) fn state_of(body: &RigidBody) -> BodyState {
    let mut state = BodyState::new(Transform::from_pose(body.position()), body.linvel(), body.angvel());
    state.asleep = body.is_sleeping();
    state
}

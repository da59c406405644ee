//! Turns the groups that follow the steering: a steering wheel, or a handlebar with its wheel.

use glam::Quat;
use paddock_formats::model::Joint;
use paddock_formats::motion::Motion;

use super::Mount;

/// The cosine of the greatest rake that a fork has, 45 degrees.
const UPRIGHT: f32 = 0.707;

impl Mount {
    pub(super) fn turn_steering(&mut self) {
        if self.turn_fork().is_some() {
            return;
        }
        for (pose, group) in self.groups.iter_mut().zip(self.vehicle.model.groups.values()) {
            if let Joint::Steer { lock, .. } = group.joint {
                pose.rotation = group.joint.rotation(lock * self.telemetry.steer);
            }
        }
    }

    /// A single track's handlebar holds its wheel, so the two turn as one, about the handlebar's axis.
    fn turn_fork(&mut self) -> Option<()> {
        let Motion::Wheeled(wheeled) = &self.vehicle.motion else { return None };
        let (groups, _) = (&self.vehicle.model.groups, wheeled.steering.lean?);
        let (wheel, now) = self.vehicle.wheels.values().zip(&self.telemetry.wheels).find(|it| it.0.lock != 0.0)?;
        let fork = groups.values().position(|it| matches!(it.joint, Joint::Steer { axis, .. } if axis.y > UPRIGHT))?;
        let turn = groups[fork].joint.rotation(now.steer);
        self.groups[fork].rotation = turn;
        let pose = &mut self.groups[groups.get_index_of(&wheel.group)?];
        pose.rotation = turn * Quat::from_rotation_y(-now.steer) * pose.rotation;
        Some(())
    }
}

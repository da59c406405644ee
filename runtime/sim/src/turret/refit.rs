//! A new turret takes over from an old one.

use super::Turret;
use crate::physics::Physics;
use crate::transform::AsPose;
use paddock_vehicle::group_motion;

impl Turret {
    /// Each axis goes on from where the old one of its name had got to.
    pub(crate) fn carry_on(&mut self, physics: &mut Physics, old: &Self) {
        for motor in &mut self.motors {
            let Some((name, group)) = self.model.groups.get_index(motor.group) else { continue };
            let index = old.model.groups.get_index_of(name);
            if let Some(old) = old.motors.iter().find(|old| Some(old.group) == index) {
                (motor.angle, motor.rate, motor.swing) = (old.angle, old.rate, old.swing);
                self.poses[motor.group].rotation = group.joint.rotation(motor.angle);
            }
        }
        for (collider, rest, group) in &self.body.colliders {
            let motion = group_motion(&self.model, &self.poses, group.as_deref());
            physics.world.colliders[*collider].set_position_wrt_parent(motion.pose() * *rest);
        }
    }
}

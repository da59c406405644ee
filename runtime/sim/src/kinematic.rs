//! The body of a mount that is moved by its own rules, and not by forces.

use paddock_formats::model::Model;
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, Pose, RigidBodyBuilder, RigidBodyHandle};

use crate::Transform;
use crate::physics::{self, Physics};
use crate::transform::AsPose;

pub(crate) struct Kinematic {
    pub(crate) handle: RigidBodyHandle,
    /// Each collider, its pose at rest, and its group.
    pub(crate) colliders: Vec<(ColliderHandle, Pose, Option<String>)>,
}

impl Kinematic {
    pub(crate) fn new(model: &Model, physics: &mut Physics, at: Transform) -> Self {
        let handle = physics.world.insert_body(RigidBodyBuilder::kinematic_position_based().pose(at.pose()));
        let colliders = model.colliders.values().filter_map(|collider| {
            let (pose, shape) = physics::solid(&collider.shape)?;
            let inserted = physics.world.insert_collider(ColliderBuilder::new(shape).position(pose), Some(handle));
            Some((inserted, pose, collider.group.clone()))
        });
        Self { handle, colliders: colliders.collect() }
    }

    pub(crate) fn place(&self, physics: &mut Physics, at: Transform) {
        physics.world.bodies[self.handle].set_position(at.pose(), true);
    }
}

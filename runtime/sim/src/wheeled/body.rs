//! The rapier body, and what it hits.

use glam::Vec3;
use paddock_formats::model::Model;
use paddock_formats::motion::Wheeled;
use paddock_vehicle::{BODY_BOUNCE, BODY_FRICTION, BodyContact};
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, MassProperties, Pose, RigidBodyBuilder, RigidBodyHandle,
};

use super::hull::Hull;
use crate::physics::{self, Physics};

/// Metres that contacts keep between the body and what it touches. Without it, rapier's guard against tunnelling
/// stops a body that slides along a rail at each new triangle.
const SKIN: f32 = 0.025;

pub(super) fn insert(physics: &mut Physics, spec: &Wheeled, model: &Model, pose: Pose) -> RigidBodyHandle {
    let mass = MassProperties::new(spec.centre_of_mass, spec.mass, spec.inertia);
    let body = physics.world.insert_body(RigidBodyBuilder::dynamic().pose(pose).additional_mass_properties(mass));
    for (pose, shape) in model.colliders.values().filter_map(|collider| physics::solid(&collider.shape)) {
        let collider = ColliderBuilder::new(Hull::quickened(shape))
            .position(pose)
            .density(0.0)
            .contact_skin(SKIN)
            .friction(BODY_FRICTION)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .restitution(BODY_BOUNCE);
        physics.world.insert_collider(collider, Some(body));
    }
    body
}

/// The hardest of the last step's contacts.
pub(super) fn contact(physics: &Physics, handle: RigidBodyHandle) -> Option<BodyContact> {
    let (world, body) = (&physics.world, &physics.world.bodies[handle]);
    let (mut hardest, mut impulse) = (None, 0.0);
    for &collider in body.colliders() {
        for pair in world.contact_pairs_with(collider).filter(|pair| pair.has_any_active_contact()) {
            let size = pair.total_impulse_magnitude();
            impulse += size;
            if size > hardest.map_or(0.0, |(most, _, _)| most) {
                hardest = Some((size, pair, pair.collider1 == collider));
            }
        }
    }
    let (_, pair, first) = hardest?;
    let manifold = pair.solver_manifolds().iter().find(|it| !it.data.solver_contacts.is_empty())?;
    let (point, _) = manifold.data.solver_contact_world_points(&manifold.data.solver_contacts[0], &world.bodies);
    let other = if first { manifold.data.rigid_body2 } else { manifold.data.rigid_body1 };
    let its_velocity = other.map_or(Vec3::ZERO, |other| world.bodies[other].velocity_at_point(point));
    let normal = if first { -manifold.data.normal } else { manifold.data.normal };
    Some(BodyContact { point, normal, velocity: body.velocity_at_point(point) - its_velocity, impulse })
}

//! The rapier body, and what it hits.

use glam::Vec3;
use paddock_formats::model::Model;
use paddock_formats::motion::Wheeled;
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, MassProperties, Pose, RigidBodyBuilder, RigidBodyHandle,
};

use crate::physics::{self, Physics};
use crate::replica::Tape;
use crate::telemetry::Scrape;

/// Of bodywork. It is low, so that a glancing blow on a rail costs some speed and does not spin the car.
const FRICTION: f32 = 0.2;
const BOUNCE: f32 = 0.1;
/// Metres that contacts keep between the body and what it touches. Without it, rapier's guard against tunnelling
/// stops a body that slides along a rail at each new triangle.
const SKIN: f32 = 0.025;
/// The cosine of the least slope that counts as a wall.
const SIDEWAYS: f32 = 0.75;
/// In m/s. Slower rubbing makes no sparks.
const SCRAPE_SPEED: f32 = 2.0;

pub(super) fn insert(physics: &mut Physics, spec: &Wheeled, model: &Model, pose: Pose) -> RigidBodyHandle {
    let mass = MassProperties::new(spec.centre_of_mass, spec.mass, spec.inertia);
    let body = physics.world.insert_body(RigidBodyBuilder::dynamic().pose(pose).additional_mass_properties(mass));
    for (pose, shape) in model.colliders.values().filter_map(|collider| physics::solid(&collider.shape)) {
        let collider = ColliderBuilder::new(shape)
            .position(pose)
            .density(0.0)
            .contact_skin(SKIN)
            .friction(FRICTION)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .restitution(BOUNCE);
        physics.world.insert_collider(collider, Some(body));
    }
    body
}

/// The hardest of a step's contacts.
#[derive(Clone, Copy, Default)]
pub(super) struct Touch {
    pub(super) point: Vec3,
    /// Towards this body.
    normal: Vec3,
    /// Of this body over the other, at the point.
    velocity: Vec3,
    /// Of all the contacts together.
    pub(super) impulse: f32,
}

impl Touch {
    pub(super) fn of(physics: &Physics, handle: RigidBodyHandle) -> Option<Self> {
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
        Some(Self { point, normal, velocity: body.velocity_at_point(point) - its_velocity, impulse })
    }

    /// Only what the next step reads.
    pub(super) fn transcribe(touch: &mut Option<Self>, tape: &mut Tape) {
        let mut touching = touch.is_some();
        tape.flag(&mut touching);
        *touch = touching.then(|| touch.unwrap_or_default());
        if let Some(touch) = touch {
            tape.numbers([&mut touch.normal.y, &mut touch.impulse]);
        }
    }

    /// Whether it is a wall or another vehicle that is touched, rather than the ground.
    pub(super) fn is_sideways(self) -> bool {
        self.normal.y.abs() < SIDEWAYS
    }

    pub(super) fn scrape(self) -> Option<Scrape> {
        let velocity = self.velocity.reject_from_normalized(self.normal);
        (velocity.length() > SCRAPE_SPEED).then_some(Scrape { point: self.point, normal: self.normal, velocity })
    }
}

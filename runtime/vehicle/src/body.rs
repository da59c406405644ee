//! What passes between a vehicle and the rigid body that its host owns. All is in the level's frame.

use glam::Vec3;
use paddock_formats::motion::GRAVITY;
use serde::{Deserialize, Serialize};

use crate::{Scrape, Snapshot, Transform};

/// For the body's colliders. The friction is low, so that a glancing blow on a rail costs some speed and does not spin
/// the car.
pub const BODY_FRICTION: f32 = 0.2;
pub const BODY_BOUNCE: f32 = 0.1;

/// The cosine of the least slope that counts as a wall.
const SIDEWAYS: f32 = 0.75;
/// In m/s. Slower rubbing makes no sparks.
const SCRAPE_SPEED: f32 = 2.0;
/// In seconds. The tyres are solved for the end of a step, and are stable up to this length.
const LONGEST_STEP: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BodyState {
    /// Of the vehicle's origin, which is on the ground midway between its axles.
    #[serde(flatten)]
    pub transform: Transform,
    /// Of the centre of mass.
    pub velocity: Vec3,
    pub angular_velocity: Vec3,
    /// Whether the physics engine has put it to sleep.
    #[serde(default)]
    pub asleep: bool,
}

/// What a step is taken under, besides the driver's input.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conditions {
    /// The length of the step, in seconds.
    pub dt: f32,
    /// What the host will add to the body. The assists take +Y for up, whichever way it points.
    pub gravity: Vec3,
    /// The share of its drive that damage leaves it. With 0, as when it is out of fuel, the engine is off.
    pub power: f32,
    /// Of the water that its origin is under.
    pub water_depth: f32,
    /// It is allowed no level speed, as on a lift that is moving.
    pub chocked: bool,
}

/// What the host is to do to the body for one step, in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Forces {
    pub wake: bool,
    /// Each replaces the body's own, at once: for a speed cap, water, a hop or the push that frees it when beached.
    pub velocity: Option<Vec3>,
    pub angular_velocity: Option<Vec3>,
    /// At the centre of mass, without gravity. Hold both through the step: as impulses they would not balance gravity
    /// through a physics engine's substeps, and a parked vehicle would creep.
    pub force: Vec3,
    pub torque: Vec3,
}

/// The hardest of the contacts that the body's own colliders had in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct BodyContact {
    pub point: Vec3,
    /// Towards this body.
    pub normal: Vec3,
    /// Of this body over the other, at the point.
    pub velocity: Vec3,
    /// Of all the contacts together, in newton seconds.
    pub impulse: f32,
}

impl BodyState {
    pub fn new(transform: Transform, velocity: Vec3, angular_velocity: Vec3) -> Self {
        Self { transform, velocity, angular_velocity, asleep: false }
    }

    /// Forwards.
    pub fn speed(&self) -> f32 {
        self.velocity.dot(self.transform.forward())
    }

    /// What is wrong with it, if anything. A [`crate::Controller`] does nothing with a state that has a fault.
    pub fn fault(&self) -> Option<&'static str> {
        if !(self.transform.translation + self.velocity + self.angular_velocity).is_finite() {
            return Some("the body's position or velocity is not finite");
        }
        let is_unit = (self.transform.rotation.length_squared() - 1.0).abs() < 0.01;
        (!is_unit).then_some("the body's rotation is not a unit quaternion")
    }

    #[doc(hidden)]
    pub fn serialise(&mut self, snapshot: &mut Snapshot) {
        snapshot.vector(&mut self.transform.translation);
        snapshot.rotation(&mut self.transform.rotation);
        snapshot.vector(&mut self.velocity);
        snapshot.vector(&mut self.angular_velocity);
        snapshot.flag(&mut self.asleep);
    }
}

impl Conditions {
    /// Dry land on Earth, with nothing wrong with the vehicle.
    pub fn new(dt: f32) -> Self {
        Self { dt, gravity: Vec3::NEG_Y * GRAVITY, power: 1.0, water_depth: 0.0, chocked: false }
    }

    /// As [`BodyState::fault`].
    pub fn fault(&self) -> Option<&'static str> {
        if !(self.dt > 0.0 && self.dt <= LONGEST_STEP) {
            return Some("a step must be above 0 and at most 0.1 seconds");
        }
        let is_sound = (self.gravity + self.power + self.water_depth).is_finite() && self.power >= 0.0;
        (!is_sound).then_some("the gravity, power or water depth is not finite, or the power is negative")
    }
}

impl BodyContact {
    /// Whether it is a wall or another vehicle that is touched, rather than the ground.
    pub(crate) fn is_sideways(self) -> bool {
        self.normal.y.abs() < SIDEWAYS
    }

    pub(crate) fn scrape(self) -> Option<Scrape> {
        let velocity = self.velocity.reject_from_normalized(self.normal);
        (velocity.length() > SCRAPE_SPEED).then_some(Scrape { point: self.point, normal: self.normal, velocity })
    }
}

//! A mount that floats on a soft floor. It takes no force, and goes only as far as a sweep of its hull finds clear,
//! so no length of step takes it through anything.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use paddock_formats::flight;
use paddock_formats::motion::GRAVITY;
use paddock_formats::vehicle::Vehicle;
use paddock_vehicle::{Governor, Headway, Restraint};
use rapier3d::parry::shape::Cuboid;
use rapier3d::prelude::{Pose, RigidBodyHandle, SharedShape};

use crate::kinematic::Kinematic;
use crate::locomotion::{Controls, Locomotion, Output};
use crate::physics::Physics;
use crate::replica::{MountView, Snapshot};
use crate::space::{SKIN, Space};
use crate::transform::AsPose;
use crate::transform::{approach, level, wrap_angle};
use crate::{DriveInput, MountEvent, Transform};

/// Metres over the floor within which its spring holds the mount, from above as well as below.
const CUSHION: f32 = 0.8;
/// Seconds of travel by which the floor is felt ahead of the nose, so that it rises in time for a ramp.
const FORESIGHT: f32 = 0.12;
/// Metres. With no floor this near, it falls.
const DEEPEST_FLOOR: f32 = 2000.0;
/// In m/s²: how fast it takes up a climb or a descent.
const VERTICAL_THRUST: f32 = 12.0;
/// In full locks a second.
const STEER_RATE: f32 = 4.0;
/// Seconds in which its lean, its pitch and its revs follow.
const LAG: f32 = 0.2;
/// Metres that it keeps from other mounts. Nearer, their contacts would yield to it, and it would follow and crush them.
const BERTH: f32 = 0.12;
/// Enough to follow a wall into a corner and stop there.
const MOST_SLIDES: usize = 4;
/// In m/s: the least loss of speed that counts as an impact.
const IMPACT_SPEED: f32 = 1.5;

pub(crate) struct Hover {
    spec: flight::Hover,
    governor: Governor,
    /// For the step in hand.
    restraint: Restraint,
    body: Kinematic,
    /// An upright box round its colliders, up to the top of its model, and the middle of that.
    hull: Cuboid,
    middle: Vec3,
    /// Of its origin, were it upright.
    position: Vec3,
    velocity: Vec3,
    heading: f32,
    steer: f32,
    /// Nose down, and left side up.
    pitch: f32,
    roll: f32,
    rpm: f32,
    input: DriveInput,
    airborne: bool,
    impact: Option<MountEvent>,
}

impl Hover {
    pub(crate) fn new(spec: &flight::Hover, vehicle: &Vehicle, physics: &mut Physics, at: Transform) -> Self {
        let model = &vehicle.model;
        let body = Kinematic::new(model, physics, at);
        let mut bounds = physics.hull(body.handle).unwrap_or(model.bounds);
        bounds.max.y = bounds.max.y.max(model.bounds.max.y);
        Self {
            spec: *spec,
            governor: Governor::new(vehicle.traits),
            restraint: Restraint::default(),
            body,
            hull: Cuboid::new((bounds.max - bounds.min) / 2.0),
            middle: bounds.min.midpoint(bounds.max),
            position: at.translation,
            velocity: Vec3::ZERO,
            heading: at.heading(),
            steer: 0.0,
            pitch: 0.0,
            roll: 0.0,
            rpm: 0.0,
            input: DriveInput::default(),
            airborne: false,
            impact: None,
        }
    }

    /// Takes over from whatever the mount was before.
    pub(crate) fn carry_on(&mut self, old: Option<&Self>, velocity: Vec3) {
        old.inspect(|old| self.governor.carry_on(&old.governor));
        self.velocity = velocity;
    }

    fn upright(&self, heading: f32) -> Transform {
        Transform::upright(self.position, heading)
    }

    fn hull_pose(&self, heading: f32) -> Pose {
        Transform::upright(self.upright(heading).point(self.middle), heading).pose()
    }

    /// It leans about its middle, which keeps it near its hull.
    fn transform(&self) -> Transform {
        let lean = Quat::from_rotation_x(self.pitch) * Quat::from_rotation_z(self.roll);
        self.upright(self.heading) * Transform { translation: self.middle - lean * self.middle, rotation: lean }
    }

    /// Goes as much of `travel` as is clear, along whatever it meets, and loses its speed into that.
    fn slide(&mut self, space: &Space, mut travel: Vec3) {
        for _ in 0..MOST_SLIDES {
            let (pose, padded) = (self.hull_pose(self.heading), Cuboid::new(self.hull.half_extents + BERTH));
            let hits = [
                space.scenery().sweep_from(&self.hull, &pose, travel),
                space.mounts().sweep_from(&padded, &pose, travel),
            ];
            let Some(hit) = hits.into_iter().flatten().min_by(|a, b| a.distance.total_cmp(&b.distance)) else {
                self.position += travel;
                return;
            };
            let gone = travel.normalize() * hit.distance;
            self.position += gone;
            let closing = (-self.velocity.dot(hit.normal)).max(0.0);
            self.velocity += hit.normal * closing;
            if closing > IMPACT_SPEED && !hit.is_footing() {
                self.impact = Some(MountEvent::Impact { position: hit.point, speed: closing });
            }
            // Veering off a little keeps the next sweep from meeting the same face at once.
            travel = (travel - gone).reject_from_normalized(hit.normal) + hit.normal * 0.0005;
        }
    }

    /// Turns to `heading` if it can make room for that. This also gets it out of whatever has moved into it.
    fn turn_to(&mut self, space: &Space, heading: f32) {
        let overlap = |hover: &Self| space.overlap(&hover.hull, &hover.hull_pose(heading));
        if let Some(hit) = overlap(self) {
            self.slide(space, hit.normal * (hit.distance + SKIN));
            if overlap(self).is_some() {
                return;
            }
        }
        self.heading = heading;
    }

    /// The heights of the floor under its tail, its middle, and just ahead of it.
    fn floors(&self, space: &Space) -> [Option<f32>; 3] {
        let (at, half) = (self.upright(self.heading), self.hull.half_extents.z);
        let ahead = self.velocity.dot(at.forward()) * FORESIGHT;
        [-half + ahead.min(0.0), 0.0, half + ahead.max(0.0)].map(|along| {
            let hit = space.scenery().below(at.point(self.middle + Vec3::Z * along), DEEPEST_FLOOR)?;
            hit.is_footing().then_some(hit.point.y)
        })
    }

    fn push_along(&mut self, controls: &Controls, dt: f32) {
        let (spec, input, forward) = (&self.spec, &controls.input, self.upright(self.heading).forward());
        let (drive, mut ahead) = (self.restraint.drive(self.velocity, forward), self.velocity.dot(forward));
        let sideways = (level(self.velocity) - forward * ahead) / (1.0 + spec.grip * dt);
        ahead = (ahead + spec.thrust * input.throttle * drive * dt) / (1.0 + spec.drag * dt);
        if !controls.driven || (input.throttle == 0.0 && input.brake == 0.0 && ahead.abs() < 1.0) {
            ahead = approach(ahead, 0.0, spec.braking * dt / 2.0);
        }
        let backwards = -spec.reverse_speed * f32::from(self.restraint.power > 0.0);
        if ahead > backwards {
            ahead = approach(ahead, backwards, spec.braking * input.brake * dt);
        }
        self.velocity = (forward * ahead + sideways).with_y(self.velocity.y);
        self.velocity = self.restraint.apply(self.velocity, forward, dt);
    }

    /// `gap` is its height over the floor.
    fn push_up(&mut self, controls: &Controls, gap: f32, dt: f32) {
        let (spec, runs) = (&self.spec, controls.driven && self.restraint.power > 0.0);
        let wanted = if runs && controls.input.handbrake && gap >= 0.0 {
            // It slows for the ceiling as v² = 2 a s has it.
            let room = spec.ceiling - gap;
            (VERTICAL_THRUST * room.abs()).sqrt().min(spec.climb).min(room.abs() / dt).copysign(room)
        } else if gap > CUSHION {
            let dives = !runs || controls.input.descend || gap > spec.ceiling + CUSHION;
            -(if dives { spec.climb } else { spec.sink }).min(gap / dt)
        } else {
            // A critically damped spring, taken at the end of the step so that it is stable for any step.
            let rate = TAU * spec.floor_frequency;
            self.velocity.y = (self.velocity.y - rate * rate * gap * dt) / ((1.0 + rate * dt) * (1.0 + rate * dt));
            return;
        };
        self.velocity.y = approach(self.velocity.y, wanted, VERTICAL_THRUST * dt);
    }

    /// Its lean, its pitch and its revs, which are only seen and heard.
    fn look_the_part(&mut self, controls: &Controls, floors: [Option<f32>; 3], dt: f32) {
        let (spec, follows) = (&self.spec, dt / (LAG + dt));
        let speed = level(self.velocity).length();
        let lean = libm::atanf(speed * self.steer * spec.turn_rate / GRAVITY).clamp(-spec.bank, spec.bank);
        let slope = match floors {
            [Some(tail), _, Some(nose)] if !self.airborne => {
                libm::atan2f(tail - nose, 2.0 * self.hull.half_extents.z + speed * FORESIGHT).clamp(-0.5, 0.5)
            }
            _ => -0.15 * self.velocity.y.clamp(-spec.climb, spec.climb) / spec.climb,
        };
        self.roll += (-lean - self.roll) * follows;
        self.pitch += (slope - self.pitch) * follows;
        let effort = controls.input.throttle.max(f32::from(controls.input.handbrake) / 2.0);
        let share = 0.45 * effort + 0.55 * (speed * spec.drag / spec.thrust).min(1.0);
        let runs = controls.driven && self.restraint.power > 0.0;
        let rpm = spec.rpm[0] + (spec.rpm[1] - spec.rpm[0]) * share;
        self.rpm = if runs { self.rpm + (rpm - self.rpm) * follows } else { 0.0 };
    }
}

impl Locomotion for Hover {
    fn body(&self) -> RigidBodyHandle {
        self.body.handle
    }

    fn before_physics(&mut self, physics: &mut Physics, controls: Controls, dt: f32) {
        let space = Space::of(physics).without(self.body.handle);
        let headway = Headway::without_wheels(&controls.input, self.velocity.dot(self.upright(self.heading).forward()));
        (self.input, self.restraint) =
            (controls.input, self.governor.step(&controls.input, &controls.conditions, headway));
        self.steer = approach(self.steer, controls.input.steer, STEER_RATE * dt);
        self.turn_to(&space, wrap_angle(self.heading + self.steer * self.spec.turn_rate * dt));
        self.push_along(&controls, dt);
        let floors = self.floors(&space);
        let gap = floors.into_iter().flatten().reduce(f32::max).map(|floor| self.position.y - floor);
        match gap {
            Some(gap) => self.push_up(&controls, gap, dt),
            None => self.velocity.y -= GRAVITY * dt,
        }
        self.airborne = gap.is_none_or(|gap| gap > CUSHION);
        self.slide(&space, self.velocity * dt);
        self.look_the_part(&controls, floors, dt);
        physics.world.bodies[self.body.handle].set_next_kinematic_position(self.transform().pose());
    }

    fn after_physics(&mut self, _physics: &Physics, _dt: f32, output: &mut Output) {
        output.events.extend(self.impact.take());
        let telemetry = &mut *output.telemetry;
        telemetry.speed = self.velocity.dot(self.upright(self.heading).forward());
        (telemetry.steer, telemetry.throttle, telemetry.brake) = (self.steer, self.input.throttle, self.input.brake);
        (telemetry.rpm, telemetry.redline_rpm) = (self.rpm, self.spec.rpm[1]);
        (telemetry.engine_load, telemetry.airborne) = (self.input.throttle, self.airborne);
        telemetry.gear = if telemetry.speed < -0.1 { -1 } else { 1 };
    }

    fn place(&mut self, physics: &mut Physics, at: Transform) {
        (self.position, self.heading, self.velocity) = (at.translation, at.heading(), Vec3::ZERO);
        (self.pitch, self.roll) = (0.0, 0.0);
        self.body.place(physics, self.transform());
    }

    fn moving_shape(&self) -> Option<(Pose, SharedShape)> {
        Some((Pose::from_translation(self.middle), SharedShape::new(self.hull)))
    }

    fn raise(&mut self, physics: &mut Physics, by: f32) {
        self.position.y += by;
        self.body.place(physics, self.transform());
    }

    fn serialise(&mut self, physics: &mut Physics, snapshot: &mut Snapshot) {
        snapshot.vector(&mut self.position);
        snapshot.vector(&mut self.velocity);
        snapshot.numbers([&mut self.heading, &mut self.steer, &mut self.pitch, &mut self.roll, &mut self.rpm]);
        self.governor.serialise(snapshot);
        if snapshot.is_restoring() {
            self.body.place(physics, self.transform());
        }
    }

    fn mimic(&mut self, _physics: &Physics, _view: &MountView, _dt: f32, output: &mut Output) {
        output.telemetry.redline_rpm = self.spec.rpm[1];
    }
}

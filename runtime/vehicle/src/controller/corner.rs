//! One wheel: its contact with the ground, its suspension and its tyre.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};
use paddock_formats::model::GroupPose;
use paddock_formats::motion::Corner;
use paddock_formats::vehicle::Wheel;

use super::chassis::{BodyFrame, Chassis, Line};
use super::tyre::{self, Outcome, Patch, Rotor};
use crate::scalar::ramp;
use crate::{Snapshot, TyreContact, WheelContact, WheelProbe, WheelTelemetry};

/// In m/s. A damper's valve opens here, so that a sharp edge does not hammer the body.
const BLOW_OFF: f32 = 1.5;
/// In m/s: the fastest that a bump stop pushes back. It can lift the body by a centimetre, and so never launches it.
const STOP_RECOVERY: f32 = 0.4;
/// Seconds in which a bump stop gives back a small squash.
const STOP_TIME: f32 = 0.1;
/// In m/s. Below the first a tyre climbs an edge; by the second its sidewall swallows it.
const EDGE_SPEEDS: [f32; 2] = [1.0, 5.0];
/// In resting loads. A blow to the bump stop is too brief to give grip.
const MOST_GRIPPING_LOAD: f32 = 6.0;
/// In newtons. A tyre with less on it gives nothing.
const LEAST_LOAD: f32 = 0.01;
/// In m/s: how fast an unloaded wheel drops, in the picture.
const DROP_SPEED: f32 = 1.5;

#[derive(Clone, Debug)]
pub(super) struct RoadWheel {
    pub(super) spec: Corner,
    pub(super) fitting: Wheel,
    /// The index of its group in the model.
    pub(super) group: usize,
    /// The index of the wheel opposite.
    pub(super) partner: Option<usize>,
    pub(super) steer: f32,
    /// Above the resting place.
    pub(super) rise: f32,
    pub(super) rotor: Rotor,
    pub(super) outcome: Outcome,
    pub(super) contact: Option<WheelContact>,
    constraint: Option<Constraint>,
    load: f32,
    angle: f32,
    shown_rise: f32,
    scaled_slip: f32,
    slip_speed: f32,
    /// The share of the friction limit in use.
    usage: f32,
    /// In this step it is asked for some drive, but less than its drag, so it says nothing of the traction.
    pub(super) is_coasting: bool,
}

/// A contact as the solver has it, through one step.
#[derive(Clone, Copy, Debug)]
struct Constraint {
    normal: Line,
    along: Line,
    across: Line,
    /// Suspension travel for each metre along the normal.
    leverage: f32,
    /// The sideways speed that is only the wheel's heading turning within the step.
    turned: f32,
    grip: f32,
    /// Rolling resistance, as a share of the load.
    drag: f32,
}

impl RoadWheel {
    pub(super) fn new(spec: Corner, fitting: Wheel, group: usize, partner: Option<usize>) -> Self {
        Self {
            rotor: Rotor { inertia: spec.tyre.inertia, radius: fitting.radius, ..Rotor::default() },
            load: spec.load,
            spec,
            fitting,
            group,
            partner,
            steer: 0.0,
            rise: 0.0,
            outcome: Outcome::default(),
            contact: None,
            constraint: None,
            angle: 0.0,
            shown_rise: 0.0,
            scaled_slip: 0.0,
            slip_speed: 0.0,
            usage: 0.0,
            is_coasting: false,
        }
    }

    /// Forgets all that has happened to it, and rolls at `speed`.
    pub(super) fn reset(&mut self, speed: f32) {
        self.rotor = Rotor { spin: speed / self.fitting.radius, inertia: self.spec.tyre.inertia, ..self.rotor };
        (self.outcome, self.contact, self.constraint, self.load) = (Outcome::default(), None, None, self.spec.load);
        [self.steer, self.rise, self.angle, self.shown_rise, self.scaled_slip, self.slip_speed, self.usage] = [0.0; 7];
    }

    /// The spring is slack once the wheel has dropped by its sag.
    pub(super) fn droop(&self) -> f32 {
        self.spec.load / self.spec.suspension.spring
    }

    /// The hub's speed over the ground, along the wheel, at the end of the step.
    pub(super) fn road_speed(&self, chassis: &Chassis) -> Option<f32> {
        self.constraint.as_ref().map(|constraint| chassis.speed_without(&constraint.along, 0.0))
    }

    pub(super) fn rolling_resistance(&self) -> f32 {
        self.constraint.as_ref().map_or(0.0, |constraint| constraint.drag * self.load * self.fitting.radius)
    }

    pub(super) fn probe(&self, body: &BodyFrame) -> WheelProbe {
        let BodyFrame { forward, left, up, .. } = *body;
        let (sin, cos) = if self.steer == 0.0 { (0.0, 1.0) } else { libm::sincosf(self.steer) };
        let (forward, left) = (forward * cos + left * sin, left * cos - forward * sin);
        WheelProbe {
            hub: body.place(self.fitting.hub),
            forward,
            up,
            left,
            radius: self.fitting.radius,
            droop: self.droop(),
        }
    }

    /// Takes the ground that was found, `dt` after it last did.
    pub(super) fn stand_on(&mut self, contact: Option<WheelContact>, dt: f32) {
        self.contact = contact;
        self.rise = self.contact.map_or(-self.droop(), |contact| contact.rise);
        self.shown_rise = self.rise.max(self.shown_rise - DROP_SPEED * dt).min(self.spec.suspension.bump);
    }

    /// Sets up the step's contact, and starts from the last step's forces.
    pub(super) fn touch(&mut self, chassis: &mut Chassis) {
        let Some(contact) = self.contact else {
            (self.constraint, self.load, self.outcome.force) = (None, 0.0, Vec2::ZERO);
            return;
        };
        let WheelProbe { forward, left, up, .. } = self.probe(&chassis.body);
        let normal = contact.edge_slope.map_or(contact.normal, |slope| {
            let felt = 1.0 - ramp(chassis.body.speed().abs(), EDGE_SPEEDS[0], EDGE_SPEEDS[1]);
            let sideways = contact.normal.dot(left) / contact.normal.dot(up);
            (up + (left * sideways - forward * slope) * felt).normalize()
        });
        let along = left.cross(normal).normalize();
        let line = |direction: Vec3| chassis.line(contact.point, direction);
        let along_line = line(along);
        let constraint = Constraint {
            normal: line(normal),
            along: along_line,
            across: line(normal.cross(along)),
            leverage: 1.0 / normal.dot(up),
            turned: chassis.body.turning.dot(normal) * chassis.dt * along_line.speed,
            grip: contact.material.grip,
            drag: contact.material.drag.max(0.0),
        };
        chassis.push(&constraint.normal, self.load);
        chassis.push(&constraint.along, self.outcome.force.x);
        chassis.push(&constraint.across, self.outcome.force.y);
        self.constraint = Some(constraint);
    }

    /// One pass at the spring, the damper and the bump stop. `opposite` is the rise across the anti-roll bar.
    pub(super) fn carry(&mut self, chassis: &mut Chassis, opposite: f32) {
        let Some(Constraint { normal, leverage, .. }) = &self.constraint else { return };
        let (suspension, dt) = (&self.spec.suspension, chassis.dt);
        let closing = -chassis.speed_without(normal, self.load) * leverage;
        let response = normal.response * leverage;

        let travel = self.rise.min(suspension.bump);
        let bar = suspension.anti_roll * (travel - opposite.min(suspension.bump));
        let sprung = self.spec.load + suspension.spring * travel + bar;
        let damper = if normal.speed < 0.0 { suspension.bump_damper } else { suspension.rebound_damper };
        // The spring is taken halfway through the step, which keeps a stiff one stable.
        let resistance = damper + (suspension.spring + 2.0 * suspension.anti_roll) * dt / 2.0;
        let damped = ((sprung + resistance * closing) / (1.0 + resistance * response)).min(sprung + damper * BLOW_OFF);

        let room = suspension.bump - self.rise;
        let allowed = if room > 0.0 { room / dt } else { (room / STOP_TIME).max(-STOP_RECOVERY) };
        let load = damped.max((closing - allowed) / response).max(0.0);
        chassis.push(normal, load - self.load);
        self.load = load;
    }

    /// One pass at the tyre and the wheel's spin.
    pub(super) fn grip(&mut self, chassis: &mut Chassis, mean_load: f32) {
        let Some(constraint) = &self.constraint else {
            self.outcome = self.rotor.in_air(chassis.dt);
            return;
        };
        let (tyre, before) = (&self.spec.tyre, self.outcome.force);
        let load = self.load.min(MOST_GRIPPING_LOAD * self.spec.load);
        let limit = tyre.peak_force(load, mean_load) * constraint.grip * tyre::friction_left(tyre, self.scaled_slip);
        if limit > LEAST_LOAD {
            let along = chassis.speed_without(&constraint.along, before.x);
            let across = chassis.speed_without(&constraint.across, before.y) - constraint.turned;
            let patch = Patch {
                velocity: Vec2::new(along, across),
                response: Vec2::new(constraint.along.response, constraint.across.response),
                give: tyre::give(tyre::stiffness(tyre), load, constraint.along.speed, self.usage),
                limit,
            };
            self.outcome = self.rotor.on_ground(&patch, chassis.dt);
            self.usage = self.usage.midpoint(self.outcome.force.length() / limit);
        } else {
            self.outcome = self.rotor.in_air(chassis.dt);
        }
        chassis.push(&constraint.along, self.outcome.force.x - before.x);
        chassis.push(&constraint.across, self.outcome.force.y - before.y);
    }

    pub(super) fn finish(&mut self, chassis: &Chassis) {
        self.rotor.spin = self.outcome.spin;
        self.angle = (self.angle + self.rotor.spin * chassis.dt).rem_euclid(TAU);

        (self.scaled_slip, self.slip_speed) = self.constraint.as_ref().map_or((0.0, 0.0), |constraint| {
            let along = chassis.speed_without(&constraint.along, 0.0);
            let across = chassis.speed_without(&constraint.across, 0.0) - constraint.turned;
            let slip = Vec2::new(self.rotor.spin * self.fitting.radius - along, across);
            (tyre::scaled_slip(&self.spec.tyre, slip, along), slip.length())
        });
    }

    pub(super) fn serialise(&mut self, snapshot: &mut Snapshot) {
        snapshot.numbers([&mut self.steer, &mut self.rotor.spin, &mut self.load, &mut self.angle]);
        snapshot.numbers([&mut self.scaled_slip, &mut self.usage]);
        snapshot.numbers(self.outcome.force.as_mut());
    }

    /// What [`Self::serialise`] leaves to be found again.
    pub(super) fn serialise_ground(&mut self, snapshot: &mut Snapshot) {
        snapshot.numbers([&mut self.rise, &mut self.shown_rise, &mut self.slip_speed]);
        snapshot.optional(&mut self.contact, |WheelContact { rise, point, normal, edge_slope, material }, snapshot| {
            snapshot.numbers([rise, &mut material.grip, &mut material.drag]);
            snapshot.numbers([point, normal].into_iter().flat_map(Vec3::as_mut));
            snapshot.optional(edge_slope, |slope, snapshot| snapshot.number(slope));
            snapshot.whole(&mut material.surface);
        });
    }

    /// Turns as it is told to, with no force.
    pub(super) fn roll(&mut self, told: &WheelTelemetry, dt: f32) {
        self.steer = told.steer;
        self.angle = (self.angle + told.spin * dt).rem_euclid(TAU);
    }

    pub(super) fn pose(&self) -> GroupPose {
        let rotation = Quat::from_rotation_y(self.steer) * Quat::from_rotation_x(self.angle);
        GroupPose { rotation, offset: Vec3::Y * self.shown_rise }
    }

    pub(super) fn telemetry(&self, body: &BodyFrame) -> WheelTelemetry {
        let contact = self.contact.map(|WheelContact { point, normal, material, .. }| TyreContact {
            point,
            normal,
            surface: material.surface,
            velocity: body.velocity_at(point),
        });
        WheelTelemetry {
            contact,
            skid: tyre::skid(self.scaled_slip, self.slip_speed) * ramp(self.load, 0.0, self.spec.load / 4.0),
            slip_speed: self.slip_speed,
            load: self.load,
            rise: self.rise,
            steer: self.steer,
            spin: self.rotor.spin,
        }
    }
}

//! A mount on legs. It moves as a character does, and the key that is a car's handbrake makes it jump.

mod gait;
mod refit;
mod wander;

use glam::{Quat, Vec3};
use paddock_formats::motion::GRAVITY;
use paddock_formats::mount_motion;
use paddock_formats::vehicle::Vehicle;
use paddock_vehicle::{Governor, Headway, Restraint};
use rapier3d::prelude::{Pose, RigidBodyHandle, SharedShape};

use gait::{Legs, Pace};
use wander::Wander;

use crate::character::Mover;
use crate::kinematic::Kinematic;
use crate::locomotion::{Controls, Locomotion, Output};
use crate::physics::Physics;
use crate::replica::Snapshot;
use crate::space::{Clearance, Space};
use crate::transform::AsPose;
use crate::transform::{approach, level, wrap_angle};
use crate::{DriveInput, MountEvent, Transform};

/// The reins go from slack to fully pulled in a fifth of a second, so a key does not jerk the head round.
const REIN_RATE: f32 = 5.0;
/// How fast the body tilts to follow the ground, in rad/s.
const PITCH_RATE: f32 = 1.8;

pub(crate) struct Walker {
    spec: mount_motion::Walker,
    governor: Governor,
    body: Kinematic,
    mover: Mover,
    legs: Legs,
    wander: Option<Wander>,
    /// From the middle to the furthest leg, fore or aft.
    half_length: f32,
    heading: f32,
    /// Nose down.
    pitch: f32,
    speed: f32,
    reins: f32,
    turn_rate: f32,
    /// The fastest gait that the throttle asks for. The gear keys change it.
    top_gait: usize,
    input: DriveInput,
}

impl Walker {
    pub(crate) fn new(
        name: &str,
        spec: &mount_motion::Walker,
        vehicle: &Vehicle,
        physics: &mut Physics,
        at: Transform,
    ) -> Self {
        let (model, clearance) = (&vehicle.model, Clearance { radius: spec.radius, height: spec.height });
        Self {
            spec: spec.clone(),
            governor: Governor::new(vehicle.traits),
            body: Kinematic::new(model, physics, at),
            mover: Mover::new(clearance, spec.step_height, at.translation),
            legs: Legs::new(spec, model),
            wander: spec.wander.map(|wander| Wander::new(name, wander, at.translation)),
            half_length: spec.legs.keys().map(|leg| model.groups[leg].pivot.z.abs()).fold(spec.radius, f32::max),
            heading: at.heading(),
            pitch: 0.0,
            speed: 0.0,
            reins: 0.0,
            turn_rate: 0.0,
            top_gait: spec.gaits.len() - 1,
            input: DriveInput::default(),
        }
    }

    fn transform(&self) -> Transform {
        let rotation = Quat::from_rotation_y(self.heading) * Quat::from_rotation_x(self.pitch);
        Transform { translation: self.mover.feet, rotation }
    }

    fn top_speed(&self) -> f32 {
        self.spec.gaits[self.spec.gaits.len() - 1].speed
    }

    fn answer(&mut self, input: DriveInput, restraint: &Restraint, dt: f32) {
        let spec = &self.spec;
        self.top_gait = self.top_gait.saturating_add_signed(input.shift.into()).min(spec.gaits.len() - 1);
        self.reins = approach(self.reins, input.steer, REIN_RATE * dt);
        let [slow, fast] = spec.turn_rate;
        self.turn_rate = self.reins * (slow + (fast - slow) * self.speed.abs() / self.top_speed());
        if self.mover.grounded {
            let wanted = input.throttle * spec.gaits[self.top_gait].speed * (1.0 - input.brake)
                - input.brake * spec.reverse_speed;
            let wanted = wanted * restraint.power;
            let gaining = wanted * self.speed >= 0.0 && wanted.abs() > self.speed.abs();
            let rate =
                if gaining { spec.acceleration * restraint.power } else { spec.braking * (0.5 + 0.5 * input.brake) };
            self.speed = approach(self.speed, wanted, rate * dt);
            self.speed = restraint.apply(Vec3::Z * self.speed, Vec3::Z, dt).z;
            if restraint.push != 0.0 {
                self.mover.jump(restraint.push * restraint.push / (2.0 * GRAVITY));
            }
            if input.handbrake && !self.input.handbrake && spec.jump_height > 0.0 {
                self.mover.jump(spec.jump_height);
            }
        } else {
            self.turn_rate = 0.0;
        }
        self.heading = wrap_angle(self.heading + self.turn_rate * dt);
        self.input = input;
    }

    /// The capsule is only the middle of the animal. This backs its head and rump out of whatever they are in.
    fn keep_ends_clear(&mut self, space: &Space, physics: &Physics, dt: f32) {
        // It undoes no more than its own movement, or it would give way to a car and never stop one.
        let most = 1.5 * (self.speed.abs() + 3.0 * self.half_length * self.turn_rate.abs()) * dt;
        for (collider, rest, _) in &self.body.colliders {
            let shape = physics.world.colliders[*collider].shape();
            let overlap = space.overlap(shape, &(self.transform().pose() * *rest));
            if let Some(wall) = overlap.filter(|overlap| !overlap.is_footing()) {
                self.mover.shove(space, level(wall.normal) * wall.distance.clamp(0.0, most));
            }
        }
    }

    fn follow_slope(&mut self, space: &Space, dt: f32) {
        let upright = Transform::upright(self.mover.feet, self.heading);
        let ground = |along: f32| {
            let above = upright.point(Vec3::new(0.0, self.half_length, along));
            space.below(above, 2.0 * self.half_length).map_or(self.mover.feet.y, |ground| ground.point.y)
        };
        // In the air the body holds its pose.
        if self.mover.grounded {
            let slope = libm::atan2f(ground(-self.half_length) - ground(self.half_length), 2.0 * self.half_length);
            self.pitch = approach(self.pitch, slope, PITCH_RATE * dt);
        }
    }
}

impl Locomotion for Walker {
    fn body(&self) -> RigidBodyHandle {
        self.body.handle
    }

    fn before_physics(&mut self, physics: &mut Physics, controls: Controls, dt: f32) {
        let (at, top_speed) = (self.transform(), self.top_speed());
        if !controls.driven {
            self.top_gait = self.spec.gaits.len() - 1;
        }
        let input = match &mut self.wander {
            Some(wander) if !controls.occupied => wander.input(at, top_speed, dt),
            Some(wander) => {
                wander.interrupt(at.translation);
                controls.input
            }
            None => controls.input,
        };
        let restraint =
            self.governor.step(&controls.input, &controls.conditions, Headway::without_wheels(&input, self.speed));
        self.answer(input, &restraint, dt);

        let space = Space::of(physics).without(self.body.handle);
        let forward = Transform::upright(Vec3::ZERO, self.heading).forward();
        self.mover.come_clear(&space.scenery());
        let start = self.mover.feet;
        self.mover.advance(&space, forward * self.speed, dt);
        self.follow_slope(&space, dt);
        self.keep_ends_clear(&space, physics, dt);
        // Against a wall it stops, and does not gallop on the spot. In the air it keeps its way, to clear a fence.
        let achieved = (self.mover.feet - start).dot(forward) / dt;
        if self.mover.grounded && (achieved - self.speed).abs() > 0.3 * self.speed.abs() {
            self.speed = achieved.clamp(self.speed.min(0.0), self.speed.max(0.0));
        }
        physics.world.bodies[self.body.handle].set_next_kinematic_position(self.transform().pose());
    }

    fn after_physics(&mut self, _physics: &Physics, dt: f32, output: &mut Output) {
        let gaits = &self.spec.gaits;
        let gait = gaits.values().position(|gait| self.speed.abs() <= gait.speed).unwrap_or(gaits.len() - 1);
        let pace = Pace { speed: self.speed, turn_rate: self.turn_rate, airborne: !self.mover.grounded };
        let (at, speed) = (self.transform(), self.speed.abs());
        let landed = self.legs.pose(&gaits[gait], self.top_speed(), &pace, dt, output.groups);
        output.events.extend(landed.into_iter().map(|foot| MountEvent::Footfall { position: at.point(foot), speed }));

        let telemetry = &mut *output.telemetry;
        (telemetry.speed, telemetry.steer, telemetry.airborne) = (self.speed, self.reins, pace.airborne);
        (telemetry.throttle, telemetry.brake) = (self.input.throttle, self.input.brake);
        telemetry.gear = if speed < 0.05 { 0 } else { (gait + 1) as i8 * self.speed.signum() as i8 };
    }

    fn place(&mut self, physics: &mut Physics, at: Transform) {
        self.mover = Mover::new(self.mover.clearance, self.mover.step_height, at.translation);
        (self.heading, self.pitch, self.speed) = (at.heading(), 0.0, 0.0);
        self.wander.iter_mut().for_each(|wander| wander.interrupt(at.translation));
        self.body.place(physics, self.transform());
    }

    /// Its capsule, lifted over what is so low that the round end would ride up it whatever its shape.
    /// It is a little wider, as brushing against a post can stop it.
    fn moving_shape(&self) -> Option<(Pose, SharedShape)> {
        let Clearance { radius, height } = self.mover.clearance;
        let lift = radius / 4.0;
        let upper = Clearance { radius: 1.1 * radius, height: height - lift };
        Some((Pose::from_translation(upper.centre(Vec3::Y * lift)), SharedShape::new(upper.shape())))
    }

    fn raise(&mut self, physics: &mut Physics, by: f32) {
        self.mover.feet.y += by;
        self.body.place(physics, self.transform());
    }

    fn serialise(&mut self, physics: &mut Physics, snapshot: &mut Snapshot) {
        self.mover.serialise(snapshot);
        snapshot.numbers([&mut self.heading, &mut self.pitch, &mut self.speed, &mut self.reins]);
        snapshot.count(&mut self.top_gait, self.spec.gaits.len() - 1);
        snapshot.flag(&mut self.input.handbrake);
        self.legs.serialise(snapshot);
        self.governor.serialise(snapshot);
        if snapshot.is_restoring() {
            self.body.place(physics, self.transform());
        }
    }
}

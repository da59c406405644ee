//! A wheeled vehicle in a replica: restored to a checkpoint, or shown.

use paddock_formats::model::GroupPose;
use rapier3d::prelude::RigidBodyType;

use super::Car;
use super::body::Touch;
use super::chassis::Stance;
use crate::Telemetry;
use crate::physics::Physics;
use crate::replica::{MountView, Tape};

impl Car {
    pub(super) fn transcribe_state(&mut self, physics: &mut Physics, tape: &mut Tape) {
        let body = &mut physics.world.bodies[self.body];
        let (mut pose, mut velocity, mut turning) = (*body.position(), body.linvel(), body.angvel());
        let mut asleep = body.is_sleeping();
        tape.vector(&mut pose.translation);
        tape.rotation(&mut pose.rotation);
        tape.vector(&mut velocity);
        tape.vector(&mut turning);
        tape.flag(&mut asleep);
        tape.flag(&mut self.coasting);
        tape.numbers([&mut self.allowance, &mut self.climb, &mut self.dials.steer]);
        tape.vector(&mut self.acceleration);
        tape.numbers(&mut self.motors);
        tape.flag(&mut self.dials.handbrake);
        self.drivetrain.transcribe(&self.spec, tape);
        self.wheels.iter_mut().for_each(|wheel| wheel.transcribe(tape));
        Touch::transcribe(&mut self.touch, tape);
        if tape.is_restoring() {
            body.set_position(pose, true);
            body.set_linvel(velocity, true);
            body.set_angvel(turning, true);
            if asleep {
                body.sleep();
            }
            self.find_ground(physics);
        }
    }

    pub(super) fn set_dynamic(&self, physics: &mut Physics, dynamic: bool) {
        let kind = if dynamic { RigidBodyType::Dynamic } else { RigidBodyType::KinematicPositionBased };
        physics.world.bodies[self.body].set_body_type(kind, true);
    }

    /// Steers and rolls the wheels as `telemetry` has them, sets them on the ground, and says where they touch it.
    pub(super) fn stand_wheels(
        &mut self,
        physics: &Physics,
        view: &MountView,
        dt: f32,
        telemetry: &mut Telemetry,
        groups: &mut [GroupPose],
    ) {
        let stance = Stance::at(view.transform.pose(), view.velocity, view.turning, &self.spec);
        telemetry.redline_rpm = self.redline();
        self.spinners.turn(telemetry, dt, groups);
        telemetry.wheels.resize(self.wheels.len(), Default::default());
        self.wheels.iter_mut().zip(&telemetry.wheels).for_each(|(wheel, told)| wheel.roll(told, dt));
        self.find_ground_under(physics, &stance);
        for (wheel, told) in self.wheels.iter().zip(&mut telemetry.wheels) {
            let found = wheel.telemetry(&stance);
            (told.contact, told.rise) = (found.contact, found.rise);
            if let Some(group) = groups.get_mut(wheel.group) {
                *group = wheel.pose();
            }
        }
    }
}

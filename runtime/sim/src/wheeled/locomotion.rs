//! A wheeled vehicle as a mount.

use rapier3d::prelude::RigidBodyHandle;

use super::Car;
use crate::locomotion::{Controls, Locomotion, Output};
use crate::physics::Physics;
use crate::replica::{MountView, Tape};
use crate::{MountEvent, Transform};

impl Locomotion for Car {
    fn body(&self) -> RigidBodyHandle {
        self.body
    }

    fn before_physics(&mut self, physics: &mut Physics, controls: Controls, _dt: f32) {
        self.drive(physics, controls.driven.then_some(controls.input), &controls.restraint);
    }

    fn after_physics(&mut self, physics: &Physics, _dt: f32, output: &mut Output) {
        let before = output.telemetry.gear;
        let impact = self.show(physics, output.telemetry, output.groups);
        output.events.extend(impact.map(|impact| MountEvent::Impact { position: impact.point, speed: impact.speed }));
        let gear = output.telemetry.gear;
        if gear != before && output.telemetry.rpm > 0.0 && self.spec.pedals.is_none() {
            output.events.push(MountEvent::Shift { gear });
        }
    }

    fn place(&mut self, physics: &mut Physics, at: Transform) {
        self.put(physics, at.pose(), 0.0);
    }

    fn raise(&mut self, physics: &mut Physics, by: f32) {
        physics.raise_body(self.body, by);
        self.find_ground(physics);
    }

    fn transcribe(&mut self, physics: &mut Physics, tape: &mut Tape) {
        self.transcribe_state(physics, tape);
    }

    fn set_simulated(&mut self, physics: &mut Physics, simulated: bool) {
        self.set_dynamic(physics, simulated);
    }

    fn mimic(&mut self, physics: &Physics, view: &MountView, dt: f32, output: &mut Output) {
        self.stand_wheels(physics, view, dt, output.telemetry, output.groups);
    }
}

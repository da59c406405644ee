//! A wheeled vehicle as a mount: `paddock-vehicle`'s controller on a body of rapier's.

mod body;
mod hull;

use glam::Vec3;
use paddock_formats::vehicle::Vehicle;
use paddock_vehicle::{BodyState, Controller, Forces, Ground, NotWheeled, WheelContact};
use rapier3d::prelude::{RigidBodyHandle, RigidBodyType};

use crate::Transform;
use crate::locomotion::{Controls, Locomotion, Output};
use crate::physics::Physics;
use crate::replica::{MountView, Snapshot};
use crate::transform::{AsPose, state_of};

pub(crate) struct Car {
    body: RigidBodyHandle,
    controller: Controller,
    planned: Option<Forces>,
    /// Scratch space: the faces under the wheels, and where each wheel touches them.
    nearby: Vec<u32>,
    contacts: Vec<Option<WheelContact>>,
}

impl Car {
    pub(crate) fn new(physics: &mut Physics, vehicle: &Vehicle, at: Transform) -> Result<Self, NotWheeled> {
        let controller = Controller::new(vehicle)?;
        let body = body::insert(physics, controller.spec(), &vehicle.model, at.pose());
        let mut car = Self { body, controller, planned: None, nearby: Vec::new(), contacts: Vec::new() };
        car.stand(physics);
        Ok(car)
    }

    pub(crate) fn state(&self, physics: &Physics) -> BodyState {
        state_of(&physics.world.bodies[self.body])
    }

    /// Stands the vehicle at `at`, rolling forwards at `speed`.
    pub(crate) fn put(&mut self, physics: &mut Physics, at: Transform, speed: f32) {
        self.set_state(physics, &BodyState::new(at, at.forward() * speed, Vec3::ZERO));
        self.controller.reset(speed);
        self.stand(physics);
    }

    /// Sets the body going, with the gear, revs, steering and wheelspin of `old` if that was a car.
    pub(crate) fn carry_on(&mut self, physics: &mut Physics, old: Option<&Self>, [velocity, turning]: [Vec3; 2]) {
        let state = BodyState::new(self.state(physics).transform, velocity, turning);
        self.set_state(physics, &state);
        self.controller.carry_on(old.map(|old| &old.controller), &state);
        self.stand(physics);
    }

    fn set_state(&self, physics: &mut Physics, state: &BodyState) {
        let body = &mut physics.world.bodies[self.body];
        body.set_position(state.transform.pose(), true);
        body.set_linvel(state.velocity, true);
        body.set_angvel(state.angular_velocity, true);
        if state.asleep {
            body.sleep();
        }
    }

    fn find_contacts(&mut self, physics: &Physics, state: &BodyState) {
        let bounds = self.controller.ground_bounds(state);
        physics.ground.gather(bounds.min, bounds.max, &mut self.nearby);
        self.contacts.clear();
        self.contacts.extend(self.controller.probes(state).map(|wheel| physics.touch(&self.nearby, &wheel)));
    }

    /// Finds the ground, after the body has been put somewhere.
    fn stand(&mut self, physics: &Physics) {
        let state = self.state(physics);
        self.find_contacts(physics, &state);
        self.controller.set_ground(&state, Ground::Contacts(&self.contacts), physics.dt());
    }

    fn show(&self, output: &mut Output) {
        output.telemetry.clone_from(self.controller.telemetry());
        self.controller.pose(output.groups);
    }
}

impl Locomotion for Car {
    fn body(&self) -> RigidBodyHandle {
        self.body
    }

    fn plan(&mut self, physics: &Physics, controls: Controls) {
        let input = controls.driven.then_some(controls.input);
        self.planned = Some(self.controller.step(&self.state(physics), &controls.conditions, input));
    }

    fn before_physics(&mut self, physics: &mut Physics, _: Controls, _dt: f32) {
        let Some(forces) = self.planned.take() else { return };
        let body = &mut physics.world.bodies[self.body];
        if forces.wake {
            body.wake_up(true);
        }
        forces.velocity.into_iter().for_each(|velocity| body.set_linvel(velocity, false));
        forces.angular_velocity.into_iter().for_each(|turning| body.set_angvel(turning, false));
        body.reset_forces(false);
        body.reset_torques(false);
        body.add_force(forces.force, false);
        body.add_torque(forces.torque, false);
    }

    fn after_physics(&mut self, physics: &Physics, dt: f32, output: &mut Output) {
        let state = self.state(physics);
        if !state.asleep {
            self.find_contacts(physics, &state);
        }
        self.controller.update(&state, Ground::Contacts(&self.contacts), body::contact(physics, self.body), dt);
        self.show(output);
        output.events.extend(self.controller.events());
    }

    fn place(&mut self, physics: &mut Physics, at: Transform) {
        self.put(physics, at, 0.0);
    }

    fn raise(&mut self, physics: &mut Physics, by: f32) {
        physics.raise_body(self.body, by);
        self.stand(physics);
    }

    fn serialise(&mut self, physics: &mut Physics, snapshot: &mut Snapshot) {
        let mut state = self.state(physics);
        state.serialise(snapshot);
        self.controller.serialise(snapshot);
        if snapshot.is_restoring() {
            self.set_state(physics, &state);
            self.stand(physics);
        }
    }

    fn set_simulated(&mut self, physics: &mut Physics, simulated: bool) {
        let kind = if simulated { RigidBodyType::Dynamic } else { RigidBodyType::KinematicPositionBased };
        physics.world.bodies[self.body].set_body_type(kind, true);
    }

    fn resume(&mut self, physics: &mut Physics, view: &MountView) -> bool {
        self.set_simulated(physics, true);
        self.set_state(physics, &BodyState::new(view.transform, view.velocity, view.turning));
        self.controller.resume(&view.telemetry);
        self.stand(physics);
        true
    }

    fn mimic(&mut self, physics: &Physics, view: &MountView, dt: f32, output: &mut Output) {
        let state = BodyState::new(view.transform, view.velocity, view.turning);
        self.controller.mimic(&view.telemetry, dt);
        self.find_contacts(physics, &state);
        self.controller.mimic_ground(&state, Ground::Contacts(&self.contacts), physics.dt());
        self.show(output);
    }
}

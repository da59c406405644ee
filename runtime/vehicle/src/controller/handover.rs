//! A controller takes its state from elsewhere: from a save, from one with other numbers, or from another machine.

use glam::Vec3;

use super::Controller;
use super::chassis::BodyFrame;
use crate::{BodyState, Ground, Snapshot, Telemetry};

impl Controller {
    /// Adds all its state to `numbers`, which is always as many for one vehicle. It changes nothing: it borrows mutably
    /// only because it shares its code with [`Self::restore`].
    pub fn save(&mut self, numbers: &mut Vec<f32>) {
        self.serialise_whole(&mut Snapshot::Saving(numbers));
    }

    /// Goes back to a save that this version of Paddock made of the same vehicle. With the body put back too, the same
    /// inputs then give the same forces, bit for bit. Any other numbers give a state that is odd, but safe.
    pub fn restore(&mut self, numbers: &[f32]) {
        self.serialise_whole(&mut Snapshot::Restoring(numbers));
    }

    pub(crate) fn serialise_whole(&mut self, snapshot: &mut Snapshot) {
        if snapshot.is_restoring() {
            self.events = [None; 2];
        }
        self.serialise(snapshot);
        self.wheels.iter_mut().for_each(|wheel| wheel.serialise_ground(snapshot));
        self.joints.serialise(snapshot);
        self.dials.serialise(snapshot);
        self.telemetry.serialise(snapshot);
        snapshot.numbers(self.wrench.iter_mut().flat_map(Vec3::as_mut));
    }

    /// Only what the next step reads, less the ground. It is small enough to send over a network.
    #[doc(hidden)]
    pub fn serialise(&mut self, snapshot: &mut Snapshot) {
        snapshot.flag(&mut self.coasting);
        snapshot.numbers([&mut self.allowance, &mut self.climb, &mut self.dials.steer, &mut self.dials.throttle]);
        snapshot.vector(&mut self.acceleration);
        snapshot.numbers(&mut self.motors);
        snapshot.flag(&mut self.dials.handbrake);
        self.drivetrain.serialise(&self.spec, snapshot);
        self.wheels.iter_mut().for_each(|wheel| wheel.serialise(snapshot));
        snapshot.optional(&mut self.contact, |it, snapshot| snapshot.numbers([&mut it.normal.y, &mut it.impulse]));
        self.governor.serialise(snapshot);
    }

    /// Takes over a `body` that is moving, with the gear, revs, steering and wheelspin of the `old` controller if it had
    /// one. It is for a vehicle whose numbers have been tuned. Give it the ground next.
    pub fn carry_on(&mut self, old: Option<&Self>, body: &BodyState) {
        self.wheels.iter_mut().for_each(|wheel| wheel.rotor.spin = body.speed() / wheel.fitting.radius);
        let Some(old) = old else { return };
        if self.spec.corners.keys().eq(old.spec.corners.keys()) {
            for (wheel, old) in self.wheels.iter_mut().zip(&old.wheels) {
                let new = std::mem::replace(wheel, old.clone());
                wheel.rotor.spin *= wheel.rotor.radius / new.rotor.radius;
                (wheel.rotor.inertia, wheel.rotor.radius) = (new.rotor.inertia, new.rotor.radius);
                (wheel.spec, wheel.fitting, wheel.group, wheel.partner) =
                    (new.spec, new.fitting, new.group, new.partner);
                wheel.steer *= f32::from(wheel.fitting.lock != 0.0);
            }
        }
        self.drivetrain = old.drivetrain;
        self.drivetrain.gear =
            self.drivetrain.gear.min(i8::try_from(self.spec.gearbox.ratios.len()).unwrap_or(i8::MAX));
        self.governor.carry_on(&old.governor);
        (self.allowance, self.acceleration) = (old.allowance, old.acceleration);
        self.motors.iter_mut().zip(&old.motors).for_each(|(motor, old)| *motor = *old);
        (self.climb, self.contact, self.telemetry.gear) = (old.climb, old.contact, old.telemetry.gear);
        self.dials.clone_from(&old.dials);
    }

    /// For a vehicle that is simulated elsewhere: takes its telemetry, and steers and rolls the wheels by that for `dt`.
    /// Call [`Self::mimic_ground`] next.
    #[doc(hidden)]
    pub fn mimic(&mut self, told: &Telemetry, dt: f32) {
        self.telemetry.clone_from(told);
        self.telemetry.redline_rpm = self.redline();
        self.telemetry.wheels.resize(self.wheels.len(), Default::default());
        self.telemetry.motors.resize(self.motors.len(), 0.0);
        self.joints.advance(&self.telemetry, dt);
        self.wheels.iter_mut().zip(&self.telemetry.wheels).for_each(|(wheel, told)| wheel.roll(told, dt));
    }

    /// Goes on from where such a vehicle's telemetry has it, as nearly as that tells. Give it the ground next.
    #[doc(hidden)]
    pub fn resume(&mut self, told: &Telemetry) {
        self.reset(told.speed);
        for (wheel, told) in self.wheels.iter_mut().zip(&told.wheels) {
            (wheel.steer, wheel.rotor.spin) = (told.steer, told.spin);
        }
        self.drivetrain.resume(&self.spec, told.gear, told.rpm);
        (self.dials.steer, self.dials.throttle) = (told.steer, told.throttle);
    }

    /// Sets the wheels on the ground, and says in the telemetry where they touch it.
    #[doc(hidden)]
    pub fn mimic_ground(&mut self, body: &BodyState, ground: Ground, dt: f32) {
        self.set_ground(body, ground, dt);
        let body = BodyFrame::of(body, &self.spec);
        for (wheel, told) in self.wheels.iter().zip(&mut self.telemetry.wheels) {
            let found = wheel.telemetry(&body);
            (told.contact, told.rise) = (found.contact, found.rise);
        }
    }
}

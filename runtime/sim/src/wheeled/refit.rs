//! A new car takes over from an old one.

use glam::Vec3;

use super::Car;
use crate::physics::Physics;

impl Car {
    /// Sets the body going, with the gear, revs, steering and wheelspin of `old` if that was a car.
    pub(crate) fn carry_on(&mut self, physics: &mut Physics, old: Option<&mut Self>, [velocity, turning]: [Vec3; 2]) {
        let body = &mut physics.world.bodies[self.body];
        body.set_linvel(velocity, true);
        body.set_angvel(turning, true);
        let speed = velocity.dot(*body.rotation() * Vec3::Z);
        self.wheels.iter_mut().for_each(|wheel| wheel.rotor.spin = speed / wheel.fitting.radius);
        let Some(old) = old else { return };

        if self.spec.corners.keys().eq(old.spec.corners.keys()) {
            for (wheel, new) in self.wheels.iter_mut().zip(&mut old.wheels) {
                std::mem::swap(wheel, new);
                wheel.rotor.spin *= wheel.rotor.radius / new.rotor.radius;
                (wheel.rotor.inertia, wheel.rotor.radius) = (new.rotor.inertia, new.rotor.radius);
                (wheel.spec, wheel.fitting) = (new.spec.clone(), new.fitting.clone());
                (wheel.group, wheel.partner) = (new.group, new.partner);
                wheel.steer *= f32::from(wheel.fitting.lock != 0.0);
            }
        }
        std::mem::swap(&mut self.drivetrain, &mut old.drivetrain);
        let top_gear = i8::try_from(self.spec.gearbox.ratios.len()).unwrap_or(i8::MAX);
        self.drivetrain.gear = self.drivetrain.gear.min(top_gear);
        (self.allowance, self.acceleration) = (old.allowance, old.acceleration);
        self.motors.iter_mut().zip(&old.motors).for_each(|(motor, old)| *motor = *old);
        (self.climb, self.touch) = (old.climb, old.touch);
        std::mem::swap(&mut self.dials, &mut old.dials);
        self.find_ground(physics);
    }
}

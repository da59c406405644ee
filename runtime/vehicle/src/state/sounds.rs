//! What a vehicle's sounds are given.

use glam::Vec3;

use super::VehicleState;
use crate::Event;

const SPEED: &str = "speed";
const SHUT: &str = "shut";

/// A sound to play once, by its name in `out/`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OneShot<'a> {
    pub sound: &'a str,
    pub position: Vec3,
    pub input: (&'static str, f32),
}

impl OneShot<'_> {
    /// Every name that `input` can have.
    pub const INPUTS: [&'static str; 2] = [SPEED, SHUT];
}

impl Event {
    /// The trigger of the vehicle's own sound that it fires.
    pub fn trigger(&self) -> Option<&'static str> {
        matches!(self, Self::Shift { .. }).then_some("shift")
    }
}

impl<'a> VehicleState<'a> {
    /// The inputs of the vehicle's own `sound`, which should first be fitted to its `Motion::rev_range`.
    pub fn sound_inputs(&self) -> [(&'static str, f32); 4] {
        let telemetry = self.telemetry;
        // A mount with no engine and no wheels has a motor that follows its slew.
        let travels = telemetry.redline_rpm > 0.0 || !telemetry.wheels.is_empty();
        let speed = if travels { telemetry.speed.abs() } else { telemetry.slew.abs() };
        // Halfway, so that the rev limiter and traction control are heard without cutting the engine dead.
        let throttle = telemetry.throttle.midpoint(telemetry.engine_load);
        [("rpm", telemetry.rpm), ("throttle", throttle), ("skid", telemetry.skid), ("speed", speed)]
    }

    /// Where its own sound and its horn come from.
    pub fn sound_position(&self) -> Vec3 {
        let bounds = self.vehicle.model.bounds;
        self.transform.point(bounds.min.midpoint(bounds.max))
    }

    /// The sound that plays while the horn is pressed.
    pub fn horn(&self) -> Option<&'a str> {
        self.vehicle.sounds.get("horn").map(String::as_str)
    }

    pub fn one_shot(&self, event: &Event) -> Option<OneShot<'a>> {
        match *event {
            Event::Footfall { position, speed } => self.sound_for("step", position, (SPEED, speed)),
            Event::Impact { position, speed } => self.sound_for("impact", position, (SPEED, speed)),
            Event::Shift { .. } => None,
        }
    }

    /// For the latch of a door whose hinge is at `position`.
    pub fn door_sound(&self, position: Vec3, opened: bool) -> Option<OneShot<'a>> {
        self.sound_for("door", position, (SHUT, f32::from(!opened)))
    }

    fn sound_for(&self, occasion: &str, position: Vec3, input: (&'static str, f32)) -> Option<OneShot<'a>> {
        Some(OneShot { sound: self.vehicle.sounds.get(occasion)?, position, input })
    }
}

//! What a vehicle's sounds are given.

use glam::Vec3;
use paddock_formats::palette::SurfaceSounds;

use super::{GroundTracker, VehicleState};
use crate::Event;

pub(super) const SPEED: &str = "speed";
const SHUT: &str = "shut";
/// A seated rider's ears are about this many metres above their hips.
const EAR_HEIGHT: f32 = 0.65;
/// A listener within this many metres of that, in a seat that has a roof, is in the cabin.
const EAR_REACH: f32 = 0.55;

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
    /// `listener` is where it is heard from, and `surface` gives the sounds of a [`crate::GroundMaterial::surface`].
    pub fn sound_inputs(
        &self,
        listener: Option<Vec3>,
        ground: GroundTracker,
        surface: impl Fn(u16) -> Option<&'a SurfaceSounds> + Copy,
    ) -> [(&'static str, f32); 7] {
        let telemetry = self.telemetry;
        // A mount with no engine and no wheels has a motor that follows its slew.
        let travels = telemetry.redline_rpm > 0.0 || !telemetry.wheels.is_empty();
        let speed = if travels { telemetry.speed.abs() } else { telemetry.slew.abs() };
        // Halfway, so that the rev limiter and traction control are heard without cutting the engine dead.
        let throttle = telemetry.throttle.midpoint(telemetry.engine_load);
        // It has the sound of only those tyres that are on ground with none of its own.
        let (mut skid, mut roar) = (0.0_f32, 0.0);
        for wheel in &telemetry.wheels {
            let Some([rolling, sliding]) = ground.under(wheel, surface) else { continue };
            skid = skid.max(wheel.skid * f32::from(sliding.is_none()));
            roar += f32::from(rolling.is_none()) / telemetry.wheels.len() as f32;
        }
        let listener = listener.filter(|at| at.is_finite());
        let inside = listener.is_some_and(|at| self.has_in_cabin(at));
        let towards = listener.filter(|_| !inside).map(|at| (at - self.sound_position()).normalize_or_zero());
        let behind = towards.map_or(0.0, |towards| towards.dot(self.transform.rotation * Vec3::NEG_Z));
        [
            ("rpm", telemetry.rpm),
            ("throttle", throttle),
            ("skid", skid),
            ("speed", speed),
            ("tyre_roar", roar),
            ("behind", behind),
            ("inside", f32::from(inside)),
        ]
    }

    fn has_in_cabin(&self, point: Vec3) -> bool {
        self.vehicle.seats.values().filter(|seat| seat.headroom.is_some()).any(|seat| {
            let ears = self.group_frame(seat.group.as_deref()).point(seat.hips + Vec3::Y * EAR_HEIGHT);
            ears.distance(point) < EAR_REACH
        })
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

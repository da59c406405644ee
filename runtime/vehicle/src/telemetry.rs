//! What a vehicle shows of itself, for the HUD, sound and effects.

use glam::Vec3;
use serde::Serialize;

use crate::Snapshot;

#[derive(Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Telemetry {
    /// Forwards, in m/s.
    pub speed: f32,
    /// From -1 (right) to 1 (left): the value that the tyres get, after the rate limit.
    pub steer: f32,
    /// The pedals, from 0 to 1. In an automatic's reverse the two inputs have changed places.
    pub throttle: f32,
    pub brake: f32,
    pub handbrake: bool,
    /// Zero with no driver.
    pub rpm: f32,
    /// Zero for a vehicle with no engine.
    pub redline_rpm: f32,
    /// From 1 up; 0 is neutral and -1 is reverse.
    pub gear: i8,
    /// The throttle that reaches the engine, after assists, gear changes and the rev limiter.
    pub engine_load: f32,
    /// The angle from the nose to the direction of travel, positive to the left.
    pub slip_angle: f32,
    /// The greatest [`WheelTelemetry::skid`].
    pub skid: f32,
    /// The share of the throttle that traction control is taking away.
    pub traction_effort: f32,
    /// How hard the stability assist is working, from 0 to 1.
    pub stability_effort: f32,
    pub airborne: bool,
    /// How fast a turret's quickest part turns, as a share of its limit.
    pub slew: f32,
    /// Where the body is rubbing on something.
    pub scrape: Option<Scrape>,
    /// In the order of the vehicle's wheels.
    pub wheels: Vec<WheelTelemetry>,
    /// Each motor's share of its full speed, in the order of the vehicle's.
    pub motors: Vec<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WheelTelemetry {
    pub contact: Option<TyreContact>,
    /// From 0 for a tyre that grips to 1 for one that smokes.
    pub skid: f32,
    /// Of the tread over the ground, in m/s.
    pub slip_speed: f32,
    /// In newtons.
    pub load: f32,
    /// Of the hub above its resting place.
    pub rise: f32,
    /// Radians to the left.
    pub steer: f32,
    /// In radians a second, forwards.
    pub spin: f32,
}

/// In the level's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TyreContact {
    pub point: Vec3,
    pub normal: Vec3,
    /// That of the [`crate::GroundMaterial`].
    pub surface: u16,
    /// Of the body at the point.
    pub velocity: Vec3,
}

/// In the level's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Scrape {
    pub point: Vec3,
    /// Away from what is rubbed.
    pub normal: Vec3,
    /// Of the body over it.
    pub velocity: Vec3,
}

/// Something that a vehicle did in a step. Positions are in the level's frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Event {
    /// A foot met the ground, with the mount moving at `speed`.
    Footfall { position: Vec3, speed: f32 },
    /// The body hit something, and its velocity changed by `speed`.
    Impact { position: Vec3, speed: f32 },
    /// The gearbox changed to `gear`.
    Shift { gear: i8 },
}

impl Clone for Telemetry {
    fn clone(&self) -> Self {
        Self { wheels: self.wheels.clone(), motors: self.motors.clone(), ..*self }
    }

    /// It keeps its vectors, and so does not allocate.
    fn clone_from(&mut self, source: &Self) {
        *self = Self { wheels: std::mem::take(&mut self.wheels), motors: std::mem::take(&mut self.motors), ..*source };
        self.wheels.clone_from(&source.wheels);
        self.motors.clone_from(&source.motors);
    }
}

impl Telemetry {
    pub(crate) fn serialise(&mut self, snapshot: &mut Snapshot) {
        snapshot.numbers([&mut self.speed, &mut self.steer, &mut self.throttle, &mut self.brake, &mut self.rpm]);
        snapshot.numbers([&mut self.redline_rpm, &mut self.engine_load, &mut self.slip_angle, &mut self.skid]);
        snapshot.numbers([&mut self.traction_effort, &mut self.stability_effort]);
        snapshot.numbers(&mut self.motors);
        snapshot.flag(&mut self.handbrake);
        snapshot.flag(&mut self.airborne);
        snapshot.whole(&mut self.gear);
        snapshot.optional(&mut self.scrape, |Scrape { point, normal, velocity }, snapshot| {
            snapshot.numbers([point, normal, velocity].into_iter().flat_map(Vec3::as_mut));
        });
        for WheelTelemetry { contact, skid, slip_speed, load, rise, steer, spin } in &mut self.wheels {
            snapshot.numbers([skid, slip_speed, load, rise, steer, spin]);
            snapshot.optional(contact, |TyreContact { point, normal, surface, velocity }, snapshot| {
                snapshot.numbers([point, normal, velocity].into_iter().flat_map(Vec3::as_mut));
                snapshot.whole(surface);
            });
        }
    }
}

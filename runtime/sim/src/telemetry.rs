//! What a mount shows of itself, for the HUD, sound and effects.

use glam::Vec3;

#[derive(Clone, Debug, Default, PartialEq)]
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
    /// Zero for a mount with no engine.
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TyreContact {
    pub point: Vec3,
    pub normal: Vec3,
    /// An index into the `surfaces` of the level's collision.
    pub surface: u16,
    /// Of the body at the point.
    pub velocity: Vec3,
}

/// In the level's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scrape {
    pub point: Vec3,
    /// Away from what is rubbed.
    pub normal: Vec3,
    /// Of the body over it.
    pub velocity: Vec3,
}

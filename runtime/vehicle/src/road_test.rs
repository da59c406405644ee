//! A road test: acceleration, braking, skidpad and top speed, on level, dry tarmac.
//!
//! Run it on your own [`Host`], and compare it with `paddock play --proving-ground`, to check how you apply the forces.

use std::fmt;

use glam::{Quat, Vec3};
use paddock_formats::motion::{GRAVITY, Motion, Wheeled};
use paddock_formats::vehicle::Vehicle;
use serde::Serialize;

use crate::race::controls::{Controls, Senses};
use crate::{BodyState, DriveInput};

const KMH: f32 = 1.0 / 3.6;
const MPH: f32 = 0.447_04;
const FOOT: f32 = 0.3048;
/// In metres: the 300 ft circle of road tests.
const SKIDPAD_RADIUS: f32 = 45.72;
/// Metres from the circle within which a vehicle is holding it.
const SKIDPAD_LANE: f32 = 2.0;
/// How fast the skidpad's speed is raised, in m/s². It takes almost none of the grip.
const SKIDPAD_RAMP: f32 = 0.12;
/// Seconds over which the cornering is averaged.
const SKIDPAD_WINDOW: f32 = 3.0;
/// A run is at its top speed once this many seconds gain under this many m/s.
const LEVELLED_OFF: (f32, f32) = (4.0, 0.02);
/// Seconds after which any test gives up.
const PATIENCE: f32 = 240.0;

/// One vehicle on a rigid body, on ground that is level at height zero and has the default [`crate::GroundMaterial`].
pub trait Host: Sized {
    /// With the vehicle at `position`, rolling along +Z at `speed`. `dt` is the step in seconds.
    fn start(vehicle: &Vehicle, position: Vec3, speed: f32, dt: f32) -> Option<Self>;
    fn advance(&mut self, input: DriveInput);
    fn body(&self) -> BodyState;
}

/// What a vehicle did, with all its assists on. A figure is `None` if the vehicle never got there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RoadTest {
    pub zero_to_100_kmh_s: Option<f32>,
    pub zero_to_60_mph_s: Option<f32>,
    /// The time to cover the first foot, which American magazines take off their figures.
    pub rollout_s: Option<f32>,
    pub braking_from_100_kmh_m: Option<f32>,
    pub braking_from_70_mph_m: Option<f32>,
    pub skidpad_g: f32,
    pub top_speed_kmh: f32,
    /// If it has a turbo. No other figure uses it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turbo_top_speed_kmh: Option<f32>,
}

impl RoadTest {
    /// Runs the tests at a step of `dt` seconds. `None` for a vehicle that is not wheeled.
    pub fn run<H: Host>(vehicle: &Vehicle, dt: f32) -> Option<Self> {
        let Motion::Wheeled(spec) = &vehicle.motion else { return None };
        let speeds = flat_out::<H>(vehicle, false, dt)?;
        let boosted = vehicle.traits.turbo.and_then(|_| flat_out::<H>(vehicle, true, dt));
        let top_speed = speeds.iter().copied().fold(0.0, f32::max);
        let time_to = |speed: f32| {
            let step = speeds.windows(2).position(|pair| pair[1] >= speed)?;
            Some((step as f32 + (speed - speeds[step]) / (speeds[step + 1] - speeds[step])) * dt)
        };
        let mut covered = 0.0;
        let rollout = speeds.iter().enumerate().find_map(|(step, speed)| {
            covered += speed * dt;
            (covered >= FOOT).then(|| step as f32 * dt - (covered - FOOT) / speed)
        });
        let braking_from = |speed: f32| stopping_distance::<H>(vehicle, speed, dt).filter(|_| speed <= top_speed);
        Some(Self {
            zero_to_100_kmh_s: time_to(100.0 * KMH),
            zero_to_60_mph_s: time_to(60.0 * MPH),
            rollout_s: rollout,
            braking_from_100_kmh_m: braking_from(100.0 * KMH),
            braking_from_70_mph_m: braking_from(70.0 * MPH),
            skidpad_g: skidpad::<H>(vehicle, spec, dt)?,
            top_speed_kmh: top_speed / KMH,
            turbo_top_speed_kmh: boosted.map(|speeds| speeds.into_iter().fold(0.0, f32::max) / KMH),
        })
    }
}

impl fmt::Display for RoadTest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = [
            ("0 to 100 km/h", self.zero_to_100_kmh_s, 2, "s"),
            ("0 to 60 mph", self.zero_to_60_mph_s, 2, "s"),
            ("first foot", self.rollout_s, 2, "s"),
            ("100 km/h to 0", self.braking_from_100_kmh_m, 1, "m"),
            ("70 mph to 0", self.braking_from_70_mph_m, 1, "m"),
            ("skidpad", Some(self.skidpad_g), 2, "g"),
            ("top speed", Some(self.top_speed_kmh), 0, "km/h"),
        ];
        let turbo = self.turbo_top_speed_kmh.map(|speed| ("with turbo", Some(speed), 0, "km/h"));
        rows.into_iter().chain(turbo).try_for_each(|(name, figure, decimals, unit)| match figure {
            Some(figure) => writeln!(out, "{name:<15}{figure:.decimals$} {unit}"),
            None => writeln!(out, "{name:<15}not reached"),
        })
    }
}

/// The speed after each step from a standing start, until it levels off.
fn flat_out<H: Host>(vehicle: &Vehicle, turbo: bool, dt: f32) -> Option<Vec<f32>> {
    let mut host = H::start(vehicle, Vec3::ZERO, 0.0, dt)?;
    let (mut speeds, window) = (vec![0.0], (LEVELLED_OFF.0 / dt) as usize);
    for step in 1..(PATIENCE / dt) as usize {
        host.advance(DriveInput { turbo, ..Controls::input(0.0, [1.0, 0.0]) });
        speeds.push(host.body().speed());
        if step > window && speeds[step] - speeds[step - window] < LEVELLED_OFF.1 {
            break;
        }
    }
    Some(speeds)
}

fn stopping_distance<H: Host>(vehicle: &Vehicle, speed: f32, dt: f32) -> Option<f32> {
    let mut host = H::start(vehicle, Vec3::ZERO, speed, dt)?;
    (0..(PATIENCE / dt) as usize).find_map(|_| {
        host.advance(Controls::input(0.0, [0.0, 1.0]));
        (host.body().speed() < 0.05).then(|| host.body().transform.translation.z)
    })
}

/// Drives round the circle ever faster, and returns the best cornering held before running wide.
fn skidpad<H: Host>(vehicle: &Vehicle, spec: &Wheeled, dt: f32) -> Option<f32> {
    let sheet = &spec.spec_sheet;
    let expected = sheet.grip.min(sheet.rollover_threshold.unwrap_or(f32::MAX));
    let first_speed = (0.5 * expected * GRAVITY * SKIDPAD_RADIUS).sqrt().min(0.8 * sheet.top_speed);
    let mut host = H::start(vehicle, Vec3::NEG_X * SKIDPAD_RADIUS, first_speed, dt)?;
    let mut controls = Controls::new(spec, &vehicle.wheels);
    let (mut cornering, mut best, window) = (Vec::new(), 0.0_f32, (SKIDPAD_WINDOW / dt) as usize);
    for step in 0..(PATIENCE / dt) as usize {
        let senses = Senses::of(&host.body());
        let from_centre = senses.position.with_y(0.0);
        let tipping = (host.body().transform.rotation * Vec3::Y).y < 0.95 && spec.steering.lean.is_none();
        if (from_centre.length() - SKIDPAD_RADIUS).abs() > SKIDPAD_LANE || tipping {
            break;
        }
        let circle =
            |ahead: f32| Quat::from_rotation_y(ahead / SKIDPAD_RADIUS) * from_centre.normalize() * SKIDPAD_RADIUS;
        let steer = controls.steer(&senses, senses.follow(circle), dt);
        let wanted = first_speed + SKIDPAD_RAMP * step as f32 * dt;
        host.advance(Controls::input(steer, controls.pedals(senses.speed(), wanted, 0.0, [0.0, sheet.traction_limit])));
        let (before, after) = (senses.velocity, host.body().velocity);
        cornering.push(before.normalize_or_zero().cross(after).y / dt / GRAVITY);
        if let Some(start) = cornering.len().checked_sub(window) {
            best = best.max(cornering[start..].iter().sum::<f32>() / window as f32);
        }
    }
    Some(best)
}

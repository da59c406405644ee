//! The numbers of a vehicle's recipe that its baked ones follow from, and the formulas between them.
//!
//! The generator and the game's tuning panel both run these, so a tuned vehicle is the one that its recipe then gives.

use std::f32::consts::TAU;

use glam::{Mat2, Vec2, Vec3, Vec3Swizzles};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::model::Bounds;
use crate::motion::{Corner, GRAVITY, Suspension, Tyre};
use crate::require;
use crate::vehicle::{Vehicle, Wheel};

/// The least share of an even load that a wheel must carry at rest.
pub const LEAST_LOAD: f32 = 0.05;
/// A wheel's moment of inertia, as a share of a hoop's of the same mass and radius.
const HOOP_SHARE: f32 = 0.55;
/// A vehicle's inertia, as a share of a solid box's of its size: its mass is gathered towards the middle.
pub const BOX_SHARE: f32 = 0.8;

/// Metres from the vehicle's bounds to where a rider stands: a rider's radius, and a hand's breadth.
const STANDING_ROOM: f32 = 0.42;
/// A rider stands this far behind the hips, clear of the open door.
const BEHIND_DOOR: f32 = 0.15;
/// A seat nearer the centre line than this is entered from both sides.
const CENTRAL: f32 = 0.15;
/// Metres up the spine from the hips.
pub const SHOULDERS: f32 = 0.56;

type Wheels = IndexMap<String, Wheel>;

/// The simulation reads none of it. A seat or a wheel that `repeat` made has no key of its own, and is left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// Where the vehicle's origin is in the recipe's frame.
    pub origin: Vec3,
    pub seats: IndexMap<String, SeatSetup>,
    /// The recipe's key for each steered wheel.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub steered: IndexMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub running_gear: Option<RunningGear>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatSetup {
    /// The recipe's key, which mirror images share.
    pub key: String,
    /// -1 on each axis of the recipe's frame in which it is a mirror image, and otherwise 1.
    pub mirror: Vec3,
    /// Those of its places that the recipe gives. The rest are its [`UsualPlaces`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<SeatPlace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatPlace {
    Entries,
    Exits,
    Camera,
}

/// What a seat has where its recipe does not say.
#[non_exhaustive]
pub struct UsualPlaces {
    pub entries: Vec<Vec3>,
    pub exits: Vec<Vec3>,
    pub camera: Vec3,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunningGear {
    /// Whether the recipe gives the inertia. If not, it is [`BOX_SHARE`] of [`box_inertia`].
    pub inertia_given: bool,
    /// What the shares of the engine's curve multiply.
    pub torque: f32,
    /// The decelerations that the pedal and the lever would give, were there grip enough.
    pub pedal: f32,
    pub handbrake: f32,
    /// Keyed by [`axle_of`].
    pub axles: IndexMap<String, Axle>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axle {
    /// Its share of the torque, against the other axles'. So are the next two.
    pub drive: f32,
    /// With none, each wheel brakes by its share of the weight.
    pub brake: Option<f32>,
    pub handbrake: f32,
    pub spring: Spring,
    /// From the slack spring to the bump stop.
    pub travel: f32,
    /// In bump and in rebound, as shares of critical damping.
    pub damping: [f32; 2],
    /// As a share of the spring's rate.
    pub anti_roll: f32,
    pub tyres: Tyres,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spring {
    Frequency(f32),
    Rate(f32),
}

/// As [`Tyre`], with one wheel's mass for its inertia.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tyres {
    pub grip: f32,
    pub sliding_grip: f32,
    pub cornering_stiffness: f32,
    pub slip_stiffness: f32,
    pub load_sensitivity: f32,
    pub mass: f32,
}

/// `front` for the wheels `front_left`, `front_right` and `front`.
pub fn axle_of(wheel: &str) -> &str {
    wheel.strip_suffix("_left").or(wheel.strip_suffix("_right")).unwrap_or(wheel)
}

/// Each wheel's share of the weight, as equal springs under a rigid body would have it: it varies linearly over
/// the plan, and balances about the centre of mass.
pub fn weight_shares(wheels: &Wheels, centre_of_mass: Vec3) -> Vec<f32> {
    let even = 1.0 / wheels.len() as f32;
    let middle = wheels.values().map(|wheel| wheel.hub.xz()).sum::<Vec2>() * even;
    let arms = || wheels.values().map(|wheel| wheel.hub.xz() - middle);
    // The small diagonal lets wheels in one line, as a bike's are, have an answer.
    let spread = arms().fold(Mat2::IDENTITY * 1e-6, |sum, arm| sum + Mat2::from_cols(arm * arm.x, arm * arm.y));
    let tilt = spread.inverse() * (centre_of_mass.xz() - middle);
    arms().map(|arm| even + tilt.dot(arm)).collect()
}

/// Of a solid box that fills `bounds`: pitch, yaw and roll.
pub fn box_inertia(bounds: Bounds, mass: f32) -> Vec3 {
    let size = bounds.max - bounds.min;
    (size.length_squared() - size * size) * mass / 12.0
}

impl Spring {
    /// In N/m, under `load` newtons.
    pub fn rate(self, load: f32) -> f32 {
        match self {
            Self::Frequency(frequency) => load / GRAVITY * (TAU * frequency) * (TAU * frequency),
            Self::Rate(rate) => rate,
        }
    }
}

impl UsualPlaces {
    /// For hips at `hips`, in a vehicle that fills `bounds` and stands at the height `ground`.
    pub fn of(bounds: Bounds, hips: Vec3, ground: f32) -> Self {
        let (min, max) = (bounds.min - STANDING_ROOM, bounds.max + STANDING_ROOM);
        let [own, far] = if hips.x > -CENTRAL { [max.x, min.x] } else { [min.x, max.x] };
        let beside = hips.z - BEHIND_DOOR;
        let exits =
            [(own, beside), (far, beside), (hips.x, min.z), (hips.x, max.z)].map(|(x, z)| Vec3::new(x, ground, z));
        Self {
            entries: exits[..if hips.x.abs() < CENTRAL { 2 } else { 1 }].to_vec(),
            exits: exits.to_vec(),
            camera: Vec3::new(0.0, hips.y + SHOULDERS, hips.z),
        }
    }
}

impl RunningGear {
    /// Each wheel's load, suspension, tyre and torques. A wheel whose axle is not listed has none.
    pub fn corners(&self, wheels: &Wheels, mass: f32, centre_of_mass: Vec3) -> IndexMap<String, Corner> {
        let mut corners = IndexMap::new();
        for ((name, wheel), share) in wheels.iter().zip(weight_shares(wheels, centre_of_mass)) {
            let Some(axle) = self.axles.get(axle_of(name)) else { continue };
            let on_axle = wheels.keys().filter(|other| axle_of(other) == axle_of(name)).count() as f32;
            let load = share.max(LEAST_LOAD / wheels.len() as f32) * mass * GRAVITY;
            let corner = Corner {
                axle: axle_of(name).to_owned(),
                load,
                drive: axle.drive / on_axle,
                brake: axle.brake.map_or(share, |brake| brake / on_axle),
                handbrake: axle.handbrake / on_axle,
                suspension: axle.suspension(load, wheel),
                tyre: axle.tyres.on(wheel),
            };
            corners.insert(name.clone(), corner);
        }
        let total = |of: fn(&Corner) -> f32| corners.values().map(of).sum::<f32>().max(f32::MIN_POSITIVE);
        let (drive, brake, handbrake) = (total(|it| it.drive), total(|it| it.brake), total(|it| it.handbrake));
        for (name, corner) in &mut corners {
            corner.drive /= drive;
            corner.brake = corner.brake / brake * self.pedal * mass * wheels[name].radius;
            corner.handbrake = corner.handbrake / handbrake * self.handbrake * mass * wheels[name].radius;
        }
        corners
    }
}

impl Axle {
    fn suspension(&self, load: f32, wheel: &Wheel) -> Suspension {
        let spring = self.spring.rate(load);
        let critical = 2.0 * (spring * (load / GRAVITY)).sqrt();
        Suspension {
            spring,
            bump_damper: critical * self.damping[0],
            rebound_damper: critical * self.damping[1],
            anti_roll: spring * self.anti_roll,
            bump: (self.travel - load / spring).min(wheel.bump).max(0.0),
        }
    }
}

impl Tyres {
    fn on(self, wheel: &Wheel) -> Tyre {
        let Self { grip, sliding_grip, cornering_stiffness, slip_stiffness, load_sensitivity, mass } = self;
        let inertia = HOOP_SHARE * mass * wheel.radius * wheel.radius;
        Tyre { grip, sliding_grip, cornering_stiffness, slip_stiffness, load_sensitivity, inertia }
    }
}

impl Setup {
    pub(crate) fn validate(&self, vehicle: &Vehicle) -> Result<(), String> {
        let has_seats = self.seats.keys().all(|seat| vehicle.seats.contains_key(seat));
        let has_wheels = self.steered.keys().all(|wheel| vehicle.wheels.contains_key(wheel));
        let fits = |gear: &RunningGear| vehicle.wheels.keys().all(|wheel| gear.axles.contains_key(axle_of(wheel)));
        require(has_seats && has_wheels && self.running_gear.iter().all(fits), || {
            "the `setup` does not match the seats and wheels".to_owned()
        })
    }
}

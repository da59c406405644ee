//! The numbers of a vehicle on sprung wheels. Engine speeds are in RPM; all else is SI.

use glam::Vec3;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::SpecSheet;
use crate::flight::Flight;
use crate::model::Model;
use crate::require;
use crate::vehicle::Wheel;

pub const MOST_WHEELS: usize = 64;
/// Under this share of a motor's top speed, its regeneration fades out.
const REGENERATION_FADE: f32 = 0.03;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Wheeled {
    /// For review: what follows from the rest by formula.
    pub spec_sheet: SpecSheet,
    pub mass: f32,
    pub centre_of_mass: Vec3,
    /// About the centre of mass: pitch, yaw and roll.
    pub inertia: Vec3,
    /// One for each of the vehicle's wheels, with the same names in the same order.
    pub corners: IndexMap<String, Corner>,
    pub steering: Steering,
    pub engine: Engine,
    pub gearbox: Gearbox,
    pub aero: Aero,
    pub assists: Assists,
    /// Where they are, the `engine` is the rider's legs, and its revs are the crank's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pedals: Option<Pedals>,
    /// The `engine` is a motor: it has no idle, and its `braking` is regeneration.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub electric: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hop: Option<Hop>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub righting: Option<Righting>,
    #[serde(default, skip_serializing_if = "Flight::is_none")]
    pub flight: Flight,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Pedals {
    /// The group that turns with them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crank: Option<String>,
}

/// A jump, on the key that is otherwise the handbrake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Hop {
    pub height: f32,
    /// How far ahead of the centre of mass the push is.
    pub ahead: f32,
}

/// Turns the body upright, on the ground and in the air.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Righting {
    /// The tilt past which it acts.
    pub from: f32,
    /// In radians a second, for each radian past that.
    pub rate: f32,
}

/// One wheel's suspension, tyre and share of the work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Corner {
    /// Wheels on one axle share an anti-roll bar and a differential.
    pub axle: String,
    /// The weight on the wheel at rest.
    pub load: f32,
    pub suspension: Suspension,
    pub tyre: Tyre,
    /// The wheel's share of the gearbox's torque. The shares add up to one.
    pub drive: f32,
    /// Torque with the pedal down.
    pub brake: f32,
    /// Torque with the lever up.
    pub handbrake: f32,
}

/// Rates are at the wheel.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Suspension {
    pub spring: f32,
    pub bump_damper: f32,
    pub rebound_damper: f32,
    /// Force for each metre that the wheel stands above the other on its axle.
    pub anti_roll: f32,
    /// How far the hub can rise from rest before it meets the bump stop.
    pub bump: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Tyre {
    /// The peak friction coefficient on dry tarmac, under the vehicle's mean wheel load.
    pub grip: f32,
    /// The share of `grip` that is left in a full slide.
    pub sliding_grip: f32,
    /// Side force over load, per radian of slip angle.
    pub cornering_stiffness: f32,
    /// Driving force over load, per unit of slip ratio.
    pub slip_stiffness: f32,
    /// How fast friction falls as load rises: at twice the mean load it is `grip / (1 + load_sensitivity)`.
    pub load_sensitivity: f32,
    /// Of the whole wheel, about its axle.
    pub inertia: f32,
}

/// Points joined by straight lines, and level beyond both ends. The first numbers rise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Curve(pub Vec<[f32; 2]>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Steering {
    /// 0 keeps steered wheels parallel; 1 points each along its own circle.
    pub ackermann: f32,
    /// By speed, the share of the tightest turn that full input asks for.
    pub by_speed: Curve,
    /// How far a vehicle on a single track leans into a turn. It is held up, and never falls over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lean: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Engine {
    /// At full throttle, by RPM.
    pub torque: Curve,
    pub idle_rpm: f32,
    /// Where the slipping clutch holds the engine at full throttle, until the wheels catch up.
    pub launch_rpm: f32,
    pub redline_rpm: f32,
    /// The drag at the redline with the throttle shut. A motor's is at its greatest while its torque is.
    pub braking: f32,
    pub inertia: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Gearbox {
    pub automatic: bool,
    /// First gear first.
    pub ratios: Vec<f32>,
    pub reverse: f32,
    pub final_drive: f32,
    /// The share of the engine's torque that reaches the wheels.
    pub efficiency: f32,
    /// Seconds that each change takes.
    pub shift_time: f32,
    /// The share of the drive that is kept meanwhile.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub shift_drive: f32,
    /// The share of an axle's torque that its differential can move to the slower wheel. 0 is open.
    pub differential_lock: f32,
}

/// Each area is a coefficient times the frontal area.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Aero {
    pub drag_area: f32,
    pub downforce_area: f32,
    /// How far ahead of the centre of mass the downforce acts.
    pub downforce_ahead: f32,
}

/// An assist that is `None` is not fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Assists {
    pub steering_rate: Option<SteeringRate>,
    pub turn_in: Option<TurnIn>,
    pub traction: Option<Traction>,
    pub stability: Option<Stability>,
    pub anti_lock: Option<AntiLock>,
}

/// Turns a key's step into a ramp. Rates are in full locks a second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SteeringRate {
    pub at_rest: f32,
    pub at_speed: f32,
    /// Where the rate has fallen to `at_speed`.
    pub speed: f32,
    /// How many times faster the steering returns towards the centre.
    pub unwind: f32,
}

/// Yaw from the steering itself. It fades in from `from` to twice that, and is gone at the top speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct TurnIn {
    /// Yaw acceleration at full lock.
    pub strength: f32,
    pub from: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Traction {
    /// The slip ratio past which throttle is taken away.
    pub slip: f32,
    /// Seconds to give all of it back.
    pub release: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Stability {
    /// The slip angle that is left to the driver.
    pub free_slip: f32,
    /// The slip angle at which the assist works its hardest.
    pub full_slip: f32,
    /// Yaw acceleration towards the direction of travel, at full effort.
    pub strength: f32,
    /// The rate at which a growing slide is bled off, at full effort.
    pub damping: f32,
    /// The share of the throttle that is lifted at full effort.
    pub lift: f32,
    /// How quickly the body comes level in the air, in radians a second for each radian of tilt.
    pub levelling: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct AntiLock {
    /// The slip ratio past which a brake is eased.
    pub slip: f32,
}

impl Curve {
    pub fn at(&self, x: f32) -> f32 {
        let next = self.0.partition_point(|point| point[0] <= x);
        match (next.checked_sub(1).map(|last| self.0[last]), self.0.get(next)) {
            (Some([x0, y0]), Some([x1, y1])) => y0 + (y1 - y0) * (x - x0) / (x1 - x0),
            (Some([_, y]), None) | (None, Some(&[_, y])) => y,
            (None, None) => 0.0,
        }
    }

    fn validate(&self, name: &str) -> Result<(), String> {
        let rises = !self.0.is_empty() && self.0.is_sorted_by(|a, b| a[0] < b[0]);
        require(rises && self.0.iter().all(|point| point[1] >= 0.0), || {
            format!("`{name}` needs points in rising order, none of them negative")
        })
    }
}

impl Tyre {
    /// The most force that the tyre gives under `load` on dry tarmac.
    pub fn peak_force(&self, load: f32, mean_load: f32) -> f32 {
        load * self.grip / (1.0 + self.load_sensitivity * (load / mean_load - 1.0))
    }
}

impl Wheeled {
    /// The share of the engine's `braking` that it gives at `rpm`.
    pub fn braking_share(&self, rpm: f32) -> f32 {
        let Engine { torque, idle_rpm, redline_rpm, .. } = &self.engine;
        if !self.electric {
            return ((rpm - idle_rpm) / (redline_rpm - idle_rpm)).max(0.0);
        }
        (rpm / (REGENERATION_FADE * redline_rpm)).clamp(0.0, 1.0) * torque.at(rpm) / torque.at(0.0).max(f32::EPSILON)
    }

    pub(crate) fn validate(&self, wheels: &IndexMap<String, Wheel>, model: &Model) -> Result<(), String> {
        self.flight.validate(model)?;
        model.require_group(self.pedals.as_ref().and_then(|pedals| pedals.crank.as_ref()), "pedals")?;
        require((2..=MOST_WHEELS).contains(&wheels.len()), || {
            format!("a wheeled vehicle has from 2 to {MOST_WHEELS} wheels")
        })?;
        require(self.corners.keys().eq(wheels.keys()), || "the corners do not match the wheels".to_owned())?;
        let (engine, gearbox) = (&self.engine, &self.gearbox);
        engine.torque.validate("torque")?;
        self.steering.by_speed.validate("by_speed")?;
        let mut positive = vec![
            ("mass", self.mass),
            ("inertia", self.inertia.min_element().min(engine.inertia)),
            ("idle_rpm", if self.electric { 1.0 } else { engine.idle_rpm }),
            ("redline_rpm - idle_rpm", engine.redline_rpm - engine.idle_rpm),
            ("ratios", gearbox.ratios.iter().copied().reduce(f32::min).unwrap_or_default()),
            ("reverse", gearbox.reverse),
            ("final_drive", gearbox.final_drive),
            ("efficiency", gearbox.efficiency),
            ("drive", self.corners.values().map(|corner| corner.drive).sum()),
            ("top_speed", self.spec_sheet.top_speed),
            ("grip", self.spec_sheet.grip),
        ];
        let mut not_negative = vec![
            ("idle_rpm", engine.idle_rpm),
            ("braking", engine.braking),
            ("shift_drive", gearbox.shift_drive.min(1.0 - gearbox.shift_drive)),
            ("differential_lock", gearbox.differential_lock),
            ("drag_area", self.aero.drag_area),
            ("lean", self.steering.lean.unwrap_or_default()),
        ];
        for Corner { load, suspension, tyre, drive, brake, handbrake, .. } in self.corners.values() {
            positive.extend([
                ("load", *load),
                ("spring", suspension.spring),
                ("grip", tyre.grip.min(tyre.sliding_grip)),
                ("stiffness", tyre.cornering_stiffness.min(tyre.slip_stiffness)),
                ("1 - load_sensitivity", 1.0 - tyre.load_sensitivity),
                ("inertia", tyre.inertia),
            ]);
            not_negative.extend([
                ("damper", suspension.bump_damper.min(suspension.rebound_damper)),
                ("bump", suspension.bump),
                ("load_sensitivity", tyre.load_sensitivity),
                ("drive", *drive),
                ("brake", brake.min(*handbrake)),
            ]);
        }
        let assists = &self.assists;
        let rates = assists.steering_rate.iter().flat_map(|it| [it.at_rest, it.at_speed, it.speed, it.unwind]);
        positive.extend(rates.map(|rate| ("steering_rate", rate)));
        positive.extend(assists.turn_in.map(|it| ("turn_in", it.from)));
        positive.extend(assists.traction.map(|it| ("traction", it.slip.min(it.release))));
        positive.extend(assists.stability.map(|it| ("full_slip - free_slip", it.full_slip - it.free_slip)));
        positive.extend(assists.anti_lock.map(|it| ("anti_lock", it.slip)));
        positive.extend(self.hop.map(|it| ("hop", it.height)));
        positive.extend(self.righting.map(|it| ("righting", it.rate)));
        for (name, value) in positive {
            require(value > 0.0 && value.is_finite(), || format!("the motion's `{name}` must be above zero"))?;
        }
        for (name, value) in not_negative {
            require(value >= 0.0 && value.is_finite(), || format!("the motion's `{name}` must not be negative"))?;
        }
        Ok(())
    }
}

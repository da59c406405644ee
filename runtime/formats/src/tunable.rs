//! The key, unit and range of each tunable number of a wheeled vehicle.
//!
//! The generator refuses a recipe, and the tuning panel a slider, by this one table.

use crate::setup::Spring;
use crate::unit::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tunable {
    /// In the map that holds it. It may have dots.
    pub key: &'static str,
    pub unit: Unit,
    /// These two are in `unit`.
    pub least: f64,
    pub most: f64,
}

pub const fn tunable(key: &'static str, unit: Unit, least: f64, most: f64) -> Tunable {
    Tunable { key, unit, least, most }
}

// The body.
pub const MASS: Tunable = tunable("mass", KG, 1.0, 1e6);
pub const DRAG_AREA: Tunable = tunable("drag_area", M2, 0.0, 100.0);
pub const DOWNFORCE_AREA: Tunable = tunable("downforce_area", M2, -20.0, 20.0);
pub const DOWNFORCE_AHEAD: Tunable = tunable("downforce_ahead", CM, -1000.0, 1000.0);

// The engine.
pub const TORQUE: Tunable = tunable("torque", NM, 0.1, 1e6);
pub const CURVE: Tunable = tunable("curve", PLAIN, 0.0, 1.0);
pub const IDLE: Tunable = tunable("idle", RPM, 1.0, 1e4);
pub const ENGINE_BRAKING: Tunable = tunable("braking", NM, 0.0, 1e6);
pub const FLYWHEEL: Tunable = tunable("flywheel", KG_M2, 1e-4, 1000.0);

// An electric motor.
pub const MOTOR_RATIO: Tunable = tunable("ratio", PLAIN, 0.1, 100.0);
pub const REGENERATION: Tunable = tunable("regeneration", NM, 0.0, 1e6);

// The gearbox.
pub const RATIO: Tunable = tunable("ratios", PLAIN, 0.1, 100.0);
pub const REVERSE: Tunable = tunable("reverse", PLAIN, 0.1, 100.0);
pub const FINAL_DRIVE: Tunable = tunable("final_drive", PLAIN, 0.1, 100.0);
pub const EFFICIENCY: Tunable = tunable("efficiency", PLAIN, 0.1, 1.0);
pub const SHIFT_TIME: Tunable = tunable("shift_time", MS, 0.0, 5000.0);
pub const SHIFT_DRIVE: Tunable = tunable("shift_drive", PLAIN, 0.0, 1.0);
pub const DIFFERENTIAL_LOCK: Tunable = tunable("differential_lock", PLAIN, 0.0, 1.0);

// Brakes and steering.
pub const PEDAL: Tunable = tunable("pedal", G, 0.0, 25.0);
pub const HANDBRAKE: Tunable = tunable("handbrake", G, 0.0, 25.0);
pub const LOCK: Tunable = tunable("lock", DEG, 0.0, 80.0);
pub const ACKERMANN: Tunable = tunable("ackermann", PLAIN, 0.0, 1.0);
pub const LEAN: Tunable = tunable("lean", DEG, 0.0, 45.0);
pub const BY_SPEED: Tunable = tunable("by_speed", PLAIN, 0.0, 1.0);

// An axle.
pub const DRIVE_SHARE: Tunable = tunable("drive", PLAIN, 0.0, 100.0);
pub const BRAKE_SHARE: Tunable = tunable("brake", PLAIN, 0.0, 100.0);
pub const HANDBRAKE_SHARE: Tunable = tunable("handbrake", PLAIN, 0.0, 100.0);
pub const FREQUENCY: Tunable = tunable("suspension.spring.frequency", HZ, 0.5, 8.0);
pub const TRAVEL: Tunable = tunable("suspension.travel", CM, 0.0, 300.0);
pub const DAMPING: Tunable = tunable("suspension.damping", PLAIN, 0.05, 2.0);
pub const ANTI_ROLL: Tunable = tunable("anti_roll", PLAIN, 0.0, 3.0);

// Tyres.
pub const GRIP: Tunable = tunable("grip", PLAIN, 0.1, 5.0);
pub const SLIDING_GRIP: Tunable = tunable("sliding_grip", PLAIN, 0.3, 1.0);
pub const CORNERING_STIFFNESS: Tunable = tunable("cornering_stiffness", PLAIN, 2.0, 100.0);
pub const SLIP_STIFFNESS: Tunable = tunable("slip_stiffness", PLAIN, 2.0, 100.0);
pub const LOAD_SENSITIVITY: Tunable = tunable("load_sensitivity", FINE, 0.0, 0.5);
pub const WHEEL_MASS: Tunable = tunable("mass", KG, 0.01, 1e4);

// Assists.
pub const RATE_AT_REST: Tunable = tunable("at_rest", PLAIN, 0.1, 100.0);
pub const RATE_AT_SPEED: Tunable = tunable("at_speed", PLAIN, 0.1, 100.0);
pub const RATE_SPEED: Tunable = tunable("speed", KMH, 3.6, 720.0);
pub const UNWIND: Tunable = tunable("unwind", PLAIN, 0.1, 100.0);
pub const TURN_IN_STRENGTH: Tunable = tunable("strength", DEG_S2, 0.0, 1000.0);
pub const TURN_IN_FROM: Tunable = tunable("from", KMH, 0.36, 360.0);
pub const TRACTION_SLIP: Tunable = tunable("slip", FINE, 0.01, 2.0);
pub const TRACTION_RELEASE: Tunable = tunable("release", MS, 10.0, 1e4);
pub const FREE_SLIP: Tunable = tunable("free_slip", DEG, 0.0, 80.0);
pub const STABILITY_STRENGTH: Tunable = tunable("strength", DEG_S2, 0.0, 2000.0);
pub const STABILITY_DAMPING: Tunable = tunable("damping", PLAIN, 0.0, 20.0);
pub const LIFT: Tunable = tunable("lift", PLAIN, 0.0, 1.0);
pub const LEVELLING: Tunable = tunable("levelling", PLAIN, 0.0, 10.0);
pub const ANTI_LOCK_SLIP: Tunable = tunable("slip", FINE, 0.01, 0.9);

/// About the axis that `key` names, of a body whose solid box has the inertia `of_box`.
pub fn inertia(key: &'static str, of_box: f32) -> Tunable {
    let of_box = f64::from(of_box);
    tunable(key, KG_M2, (of_box / 10.0).floor().max(0.01), (of_box * 10.0).ceil())
}

pub fn redline(idle: f32) -> Tunable {
    tunable("redline", RPM, RPM.shown(idle) + 100.0, 5e4)
}

pub fn launch(idle: f32, redline: f32) -> Tunable {
    tunable("launch", RPM, RPM.shown(idle), RPM.shown(redline))
}

/// What gives a [`FREQUENCY`] that is in range under each of the `loads`.
pub fn spring_rate(loads: &[f32]) -> Tunable {
    let rates = |hertz: f64| loads.iter().map(move |load| f64::from(Spring::Frequency(hertz as f32).rate(*load)));
    let (least, most) = (rates(FREQUENCY.least).fold(1.0, f64::max), rates(FREQUENCY.most).fold(f64::MAX, f64::min));
    tunable("suspension.spring.rate", N_M, least.floor(), most.ceil())
}

pub fn full_slip(free_slip: f32) -> Tunable {
    tunable("full_slip", DEG, DEG.shown(free_slip).round() + 1.0, 90.0)
}

impl Tunable {
    /// The nearest value that is in range, if `value` is not. Both are in its unit.
    pub fn correction(&self, value: f64) -> Option<f64> {
        let allowed = value.min(self.most).max(self.least);
        // A limit that is written in another unit may round to just outside itself.
        ((value - allowed).abs() > 1e-5 * allowed.abs()).then_some(allowed)
    }

    /// Such as `from 0 deg to 45 deg`.
    pub fn range_text(&self) -> String {
        format!("from {} to {}", self.unit.text(self.least), self.unit.text(self.most))
    }
}

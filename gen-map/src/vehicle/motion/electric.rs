//! The recipe's `electric`: a motor on one fixed gear.

use std::f32::consts::TAU;

use paddock_formats::motion::{Curve, Engine, Gearbox};
use paddock_formats::tunable;
use paddock_pipeline::Spanned;
use paddock_pipeline::units::{Power, Rpm, Torque};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::checks::Checks;

/// The curve of constant power has a point each time the speed has grown by this factor, which keeps it within 0.3%.
const CURVE_STEP: f32 = 1.1;
const MOST_POINTS: usize = 100;
/// The inertia of a rotor, in kg m² for each Nm of its torque.
const ROTOR: f32 = 1.5e-4;
const USUAL_REGENERATION: f32 = 0.35;
/// In reverse it is geared as if by this much more, which stands for the limit that a real one has.
const REVERSE: f32 = 4.0;

#[derive(Deserialize, JsonSchema)]
pub(super) struct ElectricSpec {
    /// The most that the motor gives. It has its full `torque` from rest up to the speed at which that makes this power.
    power: Spanned<Power>,
    /// The torque from rest.
    torque: Spanned<Torque>,
    /// The motor's highest speed.
    redline: Spanned<Rpm>,
    /// Turns of the motor for one of the wheels.
    ratio: Spanned<f32>,
    /// The torque with which it brakes when the throttle is lifted. That charges a `battery`. Default: 35% of `torque`.
    regeneration: Option<Spanned<Torque>>,
}

impl ElectricSpec {
    /// With the peak torque.
    pub(super) fn drivetrain(&self, checks: &mut Checks) -> (Engine, Gearbox, Spanned<f32>) {
        let (power, torque) = (checks.within(&self.power, 10.0..=1e8), checks.tunable(&self.torque, tunable::TORQUE));
        let redline_rpm = checks.tunable(&self.redline, tunable::redline(0.0));
        let base_rpm = power / torque * 60.0 / TAU;
        let speeds = std::iter::successors(Some(base_rpm.max(1.0)), |rpm| Some(rpm * CURVE_STEP));
        let speeds = speeds.take(MOST_POINTS).take_while(|rpm| rpm + 1.0 < redline_rpm).chain([redline_rpm]);
        let points = [0.0].into_iter().chain(speeds).map(|rpm| [rpm, torque * (base_rpm / rpm).min(1.0)]);
        let regeneration = self.regeneration.as_ref().map(|it| checks.tunable(it, tunable::REGENERATION));
        let engine = Engine {
            torque: Curve(points.collect()),
            idle_rpm: 0.0,
            launch_rpm: 0.0,
            redline_rpm,
            braking: regeneration.unwrap_or(USUAL_REGENERATION * torque),
            inertia: (ROTOR * torque).max(1e-4),
        };
        let gearbox = Gearbox {
            automatic: true,
            ratios: vec![1.0],
            reverse: REVERSE,
            final_drive: checks.tunable(&self.ratio, tunable::MOTOR_RATIO),
            efficiency: 0.96,
            shift_time: 0.0,
            shift_drive: 0.0,
            differential_lock: 0.3,
        };
        (engine, gearbox, Spanned { value: torque, span: self.torque.span.clone() })
    }
}

//! The recipe's `pedals`: a rider's legs, as an engine that turns at the crank's speed.

use std::f32::consts::TAU;

use paddock_formats::model::Model;
use paddock_formats::motion::{Curve, Engine, Gearbox, Pedals};
use paddock_pipeline::units::{Power, Rpm};
use paddock_pipeline::{Diagnostic, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use super::flight::spinning;
use crate::checks::Checks;

/// The share of the greatest torque that is left at the fastest cadence. Between, it falls in a straight line, as a
/// muscle's does.
const LAST_TORQUE: f32 = 0.25;

#[derive(Deserialize, JsonSchema)]
pub(super) struct PedalsSpec {
    /// The most that the rider gives.
    power: Spanned<Power>,
    /// The fastest that the rider pedals.
    cadence: Spanned<Rpm>,
    /// Turns of the wheel for one of the pedals, in up to 24 gears, lowest first. They change by themselves.
    gears: Spanned<Vec<Spanned<f32>>>,
    /// A group with a `spin`, which turns with the pedals. Groups on it that spin stay level, as pedals do.
    crank: Option<Spanned<String>>,
}

impl PedalsSpec {
    pub(super) fn fitting(&self, model: &Model, checks: &mut Checks) -> Pedals {
        Pedals { crank: self.crank.as_ref().map(|name| spinning(name, model, checks)) }
    }

    /// With the peak torque.
    pub(super) fn drivetrain(&self, checks: &mut Checks) -> (Engine, Gearbox, Spanned<f32>) {
        let cadence = checks.within(&self.cadence, 20.0..=300.0);
        // A torque of T (1 - k w / W) gives its greatest power, T W / 4 k, at w = W / 2 k.
        let torque = checks.within(&self.power, 10.0..=100_000.0) * 4.0 * (1.0 - LAST_TORQUE) / (cadence * TAU / 60.0);
        let gears: Vec<f32> = self.gears.iter().map(|gear| checks.within(gear, 0.1..=10.0)).collect();
        if !(1..=24).contains(&gears.len()) || !gears.is_sorted_by(|a, b| a < b) {
            let error =
                Diagnostic::error(&self.gears.span, "pedals have from 1 to 24 gears, each higher than the last");
            checks.fault(error.hint("such as `[1.4, 2.2, 3.2]`"));
        }
        let ratios: Vec<f32> = gears.into_iter().map(f32::recip).collect();
        let engine = Engine {
            torque: Curve(vec![[0.0, torque], [cadence, LAST_TORQUE * torque]]),
            idle_rpm: 1.0,
            launch_rpm: 1.0,
            redline_rpm: cadence,
            // It freewheels.
            braking: 0.0,
            inertia: 0.1,
        };
        let gearbox = Gearbox {
            automatic: true,
            // Backwards, the rider paddles at a walk.
            reverse: 2.0 * ratios.first().copied().unwrap_or(1.0),
            ratios,
            final_drive: 1.0,
            efficiency: 0.96,
            shift_time: 0.0,
            shift_drive: 0.0,
            differential_lock: 0.0,
        };
        (engine, gearbox, Spanned { value: torque, span: self.power.span.clone() })
    }
}

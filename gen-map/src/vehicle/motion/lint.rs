//! Warnings about running gear that builds, but will drive badly.

use indexmap::IndexMap;
use paddock_formats::motion::Wheeled;
use paddock_formats::vehicle::Wheel;
use paddock_pipeline::{Diagnostic, Span};

use super::corners::RunningGear;

/// Bump travel, as a share of the sag. With less, the weight that plain braking moves puts it on its stops.
const LEAST_BUMP: f32 = 0.3;
/// How far the rollover threshold must be above the grip. Body roll and a quick weave take this much.
const ROLLOVER_MARGIN: f32 = 1.1;
/// The same for rearing. The springs of a short vehicle rock it hard, and the light end must still steer.
const PITCH_MARGIN: f32 = 1.8;

/// The height of the centre of mass, lowered if need be until the tyres slide before it rolls, rears or pitches over.
pub(super) fn steady_height(car: &Wheeled, wheels: &IndexMap<String, Wheel>) -> f32 {
    let (sheet, centre) = (&car.spec_sheet, car.centre_of_mass);
    let Some(threshold) = sheet.rollover_threshold else { return centre.y };
    let to_axle = |sign: f32| wheels.values().map(|wheel| sign * (wheel.hub.z - centre.z)).fold(0.0, f32::max);
    let grip = sheet.axles.values().map(|axle| axle.grip).fold(0.0, f32::max);
    let rolling = match threshold < ROLLOVER_MARGIN * sheet.grip {
        true => centre.y * threshold / (ROLLOVER_MARGIN * ROLLOVER_MARGIN * sheet.grip),
        false => centre.y,
    };
    (rolling.min(to_axle(1.0).min(to_axle(-1.0)) / (PITCH_MARGIN * grip)) * 1000.0).round().max(10.0) / 1000.0
}

pub(super) fn check(car: &Wheeled, gear: &RunningGear, span: &Span) -> Vec<Diagnostic> {
    let (sheet, mut warnings) = (&car.spec_sheet, Vec::new());
    let cm = |metres: f32| format!("{:.1} cm", metres * 100.0);
    for (name, axle) in sheet.axles.iter().filter(|(_, axle)| axle.bump_travel < LEAST_BUMP * axle.sag) {
        let (sag, left) = (cm(axle.sag), cm(axle.bump_travel));
        let message = format!("the `{name}` axle rides on its bump stops: it sags {sag}, and has {left} left");
        let hint = format!(
            "stiffen the spring, or give it a `travel` of {} and its wheels a `bump` of {}",
            cm(2.0 * axle.sag),
            cm(axle.sag)
        );
        warnings.push(Diagnostic::warning(gear.travel_span(name), message).hint(hint));
    }
    if let Some(threshold) = sheet.rollover_threshold.filter(|threshold| *threshold < ROLLOVER_MARGIN * sheet.grip) {
        let fate = if threshold < sheet.grip { "will roll before it slides" } else { "may roll in a quick weave" };
        let message = format!("it {fate}: it tips at {threshold:.2} g, and grips to {:.2} g", sheet.grip);
        let height = car.centre_of_mass.y * threshold / (ROLLOVER_MARGIN * ROLLOVER_MARGIN * sheet.grip);
        let hint =
            format!("lower the centre of mass to {}, widen the track, or give the tyres less `grip`", cm(height));
        warnings.push(Diagnostic::warning(&gear.centre_of_mass.span, message).hint(hint));
    }
    let bump = sheet.axles.values().map(|axle| axle.bump_travel).fold(0.0, f32::max);
    if sheet.ground_clearance < bump {
        let clearance = cm(sheet.ground_clearance);
        let message =
            format!("the body will drag: a collider is {clearance} off the ground, and can drop {}", cm(bump));
        warnings
            .push(Diagnostic::warning(span, message).hint("raise the colliders, so that only wheels touch the ground"));
    }
    warnings
}

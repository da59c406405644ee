//! Which end of a model is its front, and how large its units are.

use std::ops::RangeInclusive;

use glam::Vec3;
use paddock_pipeline::{Diagnostic, Result};

use super::disc::Disc;
use super::islands::{Islands, centre_of};
use super::names::Label;
use super::spec::{BodySpec, Direction};
use super::stance::Stance;
use crate::checks::Checks;

/// Metres to each unit that files come in, the likeliest first. A conversion from FBX often scales by 0.01 twice.
const UNITS: [(f32, &str); 5] =
    [(1.0, "metres"), (0.01, "centimetres"), (0.001, "millimetres"), (0.0254, "inches"), (100.0, "hundreds of metres")];
/// The likely and the usual height of a tyre, in metres: from a scooter's to a lorry's.
const TYRE: (RangeInclusive<f32>, f32) = (0.42..=1.3, 0.66);
/// The same for the length of a vehicle that has no wheels to go by.
const LENGTH: (RangeInclusive<f32>, f32) = (1.5..=15.0, 4.0);
/// In metres: from a kart's to a tractor's.
const POSSIBLE_TYRE: RangeInclusive<f32> = 0.2..=2.2;
/// The sine of the angle past which a wheel has been steered, 4 degrees.
const TURNED: f32 = 0.07;

/// Something that was found out about a model.
pub(super) struct Finding<T> {
    pub value: T,
    pub reason: String,
    pub is_guess: bool,
}

fn known<T>(value: T, reason: impl Into<String>) -> Finding<T> {
    Finding { value, reason: reason.into(), is_guess: false }
}

/// `middle` and `length` are the model's, in its file's frame.
pub(super) fn forward(
    spec: &BodySpec,
    islands: &Islands,
    labels: &[Label],
    stance: &Stance,
    (middle, length): (Vec3, f32),
) -> Result<Finding<Vec3>> {
    let along = stance.along;
    if let Some(given) = &spec.forward {
        let share = given.vec3().dot(along);
        if share.abs() < 0.5 {
            let [one, other] = [along, -along].map(Direction::nearest);
            let error = Diagnostic::error(&given.span, format!("`{}` cannot go towards {given}", spec.file));
            return Err(error.hint(format!("it lies from {one} to {other}; write one of those")).into());
        }
        return Ok(known(along * share.signum(), "the recipe says so"));
    }

    // Each patch votes for the end that it is at, and more surely the further out it is.
    let (mut named, mut red) = (0.0, 0.0);
    for own in islands.all.chunk_by(|a, b| a.patch == b.patch) {
        let offset = ((centre_of(own) - middle).dot(along) / (0.3 * length)).clamp(-1.0, 1.0);
        named += labels[own[0].patch].end.unwrap_or(0.0) * offset;
        let material = &islands.contents.materials[islands.contents.patches[own[0].patch].material];
        let is_red = |colour: Vec3| colour.x > 0.1 && colour.x > 5.0 * colour.y.max(colour.z);
        if offset.abs() == 1.0 && (is_red(material.colour) || is_red(material.emissive)) {
            red -= offset;
        }
    }
    // Toe turns the two wheels of an axle opposite ways, and steering turns them alike.
    let steering = |axle: Option<&Vec<Disc>>| {
        let across = stance.up.cross(along);
        let turns = axle.into_iter().flatten().map(|wheel| wheel.axis.dot(along) * wheel.axis.dot(across).signum());
        f32::from(u8::from(turns.sum::<f32>().abs() > TURNED))
    };
    let steered = steering(stance.axles.last()) - steering(stance.axles.first());
    let clues = [
        (named, "names such as `front` and `rear` say so"),
        (steered, "the wheels at that end are steered"),
        (red, "the other end has red lamps"),
    ];
    Ok(match clues.into_iter().find(|(vote, _)| vote.abs() > 0.5) {
        Some((vote, reason)) => known(along * vote.signum(), reason),
        None => {
            // glTF's models face +Z. With no such rule to go by, a bonnet is lower than a tail.
            let tallest = islands.all.iter().flat_map(|island| islands.points(island));
            let top = tallest.max_by(|a, b| a.dot(stance.up).total_cmp(&b.dot(stance.up))).unwrap_or(middle);
            let sign = if along.z.abs() > 0.7 { along.z } else { (middle - top).dot(along) };
            Finding {
                value: along * sign.signum(),
                reason: "nothing shows which end is the front".into(),
                is_guess: true,
            }
        }
    })
}

/// Metres to one of the file's units, in which `length` is.
pub(super) fn scale(spec: &BodySpec, stance: &Stance, length: f32) -> Result<Finding<f32>> {
    let mut checks = Checks::default();
    let given = match (&spec.scale, &spec.length) {
        (Some(_), Some(length)) => {
            let error = Diagnostic::error(&length.span, "the body has both `scale` and `length`");
            return Err(error.hint("keep one").into());
        }
        (Some(scale), None) => Some(checks.within(scale, 1e-6..=1e6)),
        (None, Some(given)) => Some(checks.within(given, 0.3..=100.0) / length),
        (None, None) => None,
    };
    if let Some(scale) = given {
        return checks.finish(known(scale, "the recipe says so"));
    }
    // The smallest, since a tractor's rear wheels are of no usual size.
    let (what, size, (likely, usual)) = match stance.wheels().map(|wheel| 2.0 * wheel.radius).reduce(f32::min) {
        Some(height) => ("its tyres are", height, TYRE),
        None => ("its length is", length, LENGTH),
    };
    let unit = UNITS.into_iter().find(|(metres, _)| likely.contains(&(size * metres)));
    Ok(match unit {
        Some((metres, unit)) => known(metres, format!("in {unit}, {what} {:.0} cm", size * metres * 100.0)),
        // A kart or a monster truck, or else a model that was scaled to fit a box.
        None if LENGTH.0.contains(&length) && POSSIBLE_TYRE.contains(&size) => Finding {
            value: 1.0,
            reason: format!("in metres, {what} an unusual {:.0} cm", size * 100.0),
            is_guess: true,
        },
        None => Finding { value: usual / size, reason: format!("{what} {size:.3} in no usual unit"), is_guess: true },
    })
}

//! How large a model's units are: a usual unit if that makes it a real vehicle's size, or else whatever does.

use std::ops::RangeInclusive;

use glam::Vec3;
use paddock_pipeline::{Diagnostic, Result};

use super::cabin;
use super::heightmap::Heightmap;
use super::layout::Finding;
use super::spec::BodySpec;
use super::stance::Stance;
use crate::checks::Checks;

/// In metres. The last comes of an exporter that applies its 0.01 twice.
const UNITS: [(f32, &str); 5] =
    [(1.0, "metres"), (0.01, "centimetres"), (0.001, "millimetres"), (0.0254, "inches"), (100.0, "hundreds of metres")];
/// The likely height of a tyre, in metres: from a scooter's to a lorry's.
const TYRE: RangeInclusive<f32> = 0.42..=1.3;
/// The likely and the usual length of a vehicle that has no wheels to go by.
const LENGTH: (RangeInclusive<f32>, f32) = (1.5..=15.0, 4.0);
/// How much larger a model may be made than its kind, to have room for a driver.
const GROWTH: [f32; 7] = [1.0, 1.04, 1.08, 1.12, 1.16, 1.2, 1.25];

/// Typical vehicles, in metres: the smallest tyre, the largest, the length, the width over the mirrors, and the height.
const KINDS: [(&str, [f32; 5]); 14] = [
    ("saloon", [0.66, 0.66, 4.5, 2.0, 1.43]),
    ("sports car", [0.65, 0.68, 4.4, 2.0, 1.2]),
    ("small car", [0.62, 0.62, 3.7, 1.85, 1.55]),
    ("four-by-four", [0.82, 0.82, 4.2, 2.05, 1.9]),
    ("van", [0.72, 0.72, 4.9, 2.3, 2.4]),
    ("lorry", [1.0, 1.0, 7.5, 2.8, 3.3]),
    ("bus", [1.0, 1.0, 12.0, 2.8, 3.2]),
    ("tractor", [0.95, 1.5, 4.0, 2.3, 2.7]),
    ("monster truck", [1.68, 1.68, 5.3, 3.8, 3.3]),
    ("roadster", [0.62, 0.62, 4.0, 1.85, 1.2]),
    ("racing car", [0.66, 0.68, 4.9, 1.9, 1.0]),
    ("kart", [0.26, 0.28, 1.85, 1.35, 0.62]),
    ("quad bike", [0.6, 0.6, 2.0, 1.2, 1.2]),
    ("motorbike", [0.62, 0.64, 2.1, 0.8, 1.15]),
];
/// So many of them may have a roof, and from this one on they may lack one.
const ROOFED: usize = 9;
const OPEN_FROM: usize = 7;

/// The kind whose proportions are most like `measures`, and the scale that makes the model its size.
fn likest(measures: [f32; 5], kinds: &[(&'static str, [f32; 5])]) -> (&'static str, f32) {
    let compare = |&(name, usual): &(&'static str, [f32; 5])| {
        let ratios: [f32; 5] = std::array::from_fn(|at| libm::logf(usual[at] / measures[at]));
        // The two tyres count as one measure, since stylised models swell them.
        let weights = [0.125, 0.125, 0.25, 0.25, 0.25];
        let mean: f32 = ratios.iter().zip(weights).map(|(ratio, weight)| ratio * weight).sum();
        let spread: f32 = ratios.iter().map(|ratio| (ratio - mean) * (ratio - mean)).sum();
        (spread, name, libm::expf(mean))
    };
    kinds.iter().map(compare).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(("vehicle", 1.0), |it| (it.1, it.2))
}

/// Metres to one of the file's units. `map` is in those, facing forward, and `wheels` gives its wheels at a scale.
pub(super) fn scale(
    spec: &BodySpec,
    stance: &Stance,
    size: Vec3,
    (map, wheels): (impl FnOnce() -> Heightmap, impl Fn(f32) -> Vec<cabin::Tyre>),
) -> Result<Finding<f32>> {
    let mut checks = Checks::default();
    let given = match (&spec.scale, &spec.length) {
        (Some(_), Some(length)) => {
            let error = Diagnostic::error(&length.span, "the body has both `scale` and `length`");
            return Err(error.hint("keep one").into());
        }
        (Some(scale), None) => Some(checks.within(scale, 1e-6..=1e6)),
        (None, Some(given)) => Some(checks.within(given, 0.3..=100.0) / size.z),
        (None, None) => None,
    };
    if let Some(scale) = given {
        return checks.finish(Finding::known(scale, "the recipe says so"));
    }
    let tyres = || stance.wheels().map(|wheel| 2.0 * wheel.radius);
    let Some((tyre, largest)) = tyres().reduce(f32::min).zip(tyres().reduce(f32::max)) else {
        return Ok(by_length(size.z));
    };

    let (map, is_bike) = (map(), stance.axles.iter().all(|axle| axle.len() == 1));
    let is_roofed = !is_bike && cabin::has_roof(&map, &wheels(1.0));
    let kinds = match (is_bike, is_roofed) {
        (true, _) => &KINDS[KINDS.len() - 1..],
        (false, true) => &KINDS[..ROOFED],
        (false, false) => &KINDS[OPEN_FROM..KINDS.len() - 1],
    };
    let (kind, typical) = likest([tyre, largest, size.z, size.x, size.y], kinds);
    let is_real = |metres: f32| {
        let (size, against_kind) = (size * metres, metres / typical);
        // A cabin that nobody could get into, or a car in miniature. A pod under 2 m long is neither.
        let is_toy = is_roofed && (size.y < 1.0 || size.y < 1.5 && (2.0..2.9).contains(&size.z));
        let is_giant = (is_bike || size.x > 2.8) && against_kind > 1.35;
        (0.85..=1.2).contains(&against_kind) && !is_toy || TYRE.contains(&(tyre * metres)) && !is_toy && !is_giant
    };
    if let Some((metres, unit)) = UNITS.into_iter().find(|(metres, _)| is_real(*metres)) {
        let reason =
            format!("in {unit} it is {:.1} m long, on tyres of {:.0} cm", size.z * metres, tyre * metres * 100.0);
        return Ok(Finding::known(metres, reason));
    }
    let has_room = |scale: &f32| !is_roofed || cabin::has_room(&map.scaled(*scale), &wheels(*scale));
    let value =
        GROWTH.map(|more| typical * more).into_iter().find(has_room).unwrap_or(typical * GROWTH[GROWTH.len() - 1]);
    let reason = format!("no usual unit makes it a real size, and its shape is most like a {kind}'s");
    // To three figures, which a recipe can repeat.
    Ok(Finding { value: format!("{value:.2e}").parse().unwrap_or(value), reason, is_guess: true })
}

fn by_length(length: f32) -> Finding<f32> {
    match UNITS.into_iter().find(|(metres, _)| LENGTH.0.contains(&(length * metres))) {
        Some((metres, unit)) => Finding::known(metres, format!("in {unit} it is {:.1} m long", length * metres)),
        None => Finding {
            value: LENGTH.1 / length,
            reason: format!("it is {length:.3} long, in no usual unit"),
            is_guess: true,
        },
    }
}

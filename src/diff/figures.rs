//! The measurements that a designer would ask about, in the units that they would use.

use std::collections::BTreeMap;

use paddock_pipeline::Kind;
use serde_json::Value;

use super::fact::{Fact, Unit};
use super::values::keys;

const CENTIMETRES: Unit = Unit::new(" cm", 100.0, 0);
const METRES: Unit = Unit::new(" m", 1.0, 1);
const G: Unit = Unit::new(" g", 1.0, 2);
const DEGREES: Unit = Unit::new(" deg", 180.0 / std::f64::consts::PI, 0);
const PERCENT: Unit = Unit::new("%", 100.0, 0);
const COUNT: Unit = Unit::new("", 1.0, 0);

/// What it is called, its JSON pointer, and its unit.
type Figure = (&'static str, &'static str, Unit);

const SPEC_SHEET: [Figure; 11] = [
    ("rollover threshold", "/rollover_threshold", G),
    ("cornering grip", "/grip", G),
    ("traction limit", "/traction_limit", G),
    ("braking", "/braking", G),
    ("power", "/peak_power", Unit::new(" kW", 0.001, 0)),
    ("top speed", "/top_speed", Unit::new(" km/h", 3.6, 0)),
    ("top speed under turbo", "/turbo_top_speed", Unit::new(" km/h", 3.6, 0)),
    ("ground clearance", "/ground_clearance", CENTIMETRES),
    ("approach angle", "/approach_angle", DEGREES),
    ("departure angle", "/departure_angle", DEGREES),
    ("turning radius", "/turning_radius", METRES),
];
const AXLE: [Figure; 3] = [
    ("share of weight", "/weight_share", PERCENT),
    ("sag", "/sag", CENTIMETRES),
    ("ride frequency", "/ride_frequency", Unit::new(" Hz", 1.0, 1)),
];
const TRACK: [Figure; 2] =
    [("tightest radius", "/tightest_radius", METRES), ("steepest grade", "/steepest_grade", PERCENT)];

pub(super) fn between(kind: Kind, both: [&Value; 2]) -> Vec<Fact> {
    match kind {
        Kind::Vehicle => vehicle(both),
        Kind::Prop => size(both),
        Kind::Track => track(both),
        Kind::Rig => compare("", both, &[("height", "/height", CENTIMETRES)]),
        _ => Vec::new(),
    }
}

pub(super) fn at<'a>(both: [&'a Value; 2], pointer: &str) -> [&'a Value; 2] {
    both.map(|data| data.pointer(pointer).unwrap_or(&Value::Null))
}

/// The members of two maps that both have, by name.
pub(super) fn shared(maps: [&Value; 2]) -> impl Iterator<Item = (&str, [&Value; 2])> {
    keys(maps).filter_map(move |name| Some((name, [maps[0].get(name)?, maps[1].get(name)?])))
}

fn compare(whose: &str, both: [&Value; 2], figures: &[Figure]) -> Vec<Fact> {
    let fact = |&(what, pointer, unit): &Figure| {
        Fact::measured(format!("{whose}{what}"), at(both, pointer).map(Value::as_f64), unit)
    };
    figures.iter().filter_map(fact).collect()
}

fn size(models: [&Value; 2]) -> Vec<Fact> {
    let extent = |model: &Value, axis: usize| {
        Some(model["bounds"]["max"][axis].as_f64()? - model["bounds"]["min"][axis].as_f64()?)
    };
    let fact = |(what, axis): (&str, usize)| {
        let values = models.map(|model| extent(model, axis));
        Fact::measured(what, values, if values[1] > Some(10.0) { METRES } else { CENTIMETRES })
    };
    [("length", 2), ("width", 0), ("height", 1)].into_iter().filter_map(fact).collect()
}

fn vehicle(both: [&Value; 2]) -> Vec<Fact> {
    let wheelbase = |vehicle: &Value| {
        let along =
            || vehicle["wheels"].as_object().into_iter().flatten().filter_map(|(_, wheel)| wheel["hub"][2].as_f64());
        Some(along().reduce(f64::max)? - along().reduce(f64::min)?)
    };
    let (wheeled, sheets) = (at(both, "/motion/wheeled"), at(both, "/motion/wheeled/spec_sheet"));
    let mut facts = size(at(both, "/model"));
    facts.extend(Fact::measured("wheelbase", both.map(wheelbase), CENTIMETRES));
    facts.extend(compare("", wheeled, &[("mass", "/mass", Unit::new(" kg", 1.0, 0))]));
    facts.extend(compare("", sheets, &SPEC_SHEET));
    facts
        .extend(shared(at(sheets, "/axles")).flat_map(|(axle, both)| compare(&format!("{axle} axle's "), both, &AXLE)));
    facts
}

fn track(both: [&Value; 2]) -> Vec<Fact> {
    let mut facts = Vec::new();
    if let [Some(old), Some(new)] = at(both, "/length").map(Value::as_f64)
        && (new - old).abs() >= 0.05
    {
        let gain = Unit::new(" m", 1.0, 0).show((new - old).abs(), usize::from((new - old).abs() < 1.0));
        facts.push(Fact::said(format!("{gain} {}", if new > old { "longer" } else { "shorter" })));
    }
    facts.extend(compare("", both, &TRACK));
    let slots = at(both, "/grid").map(|grid| grid.as_array().map(|slots| slots.len() as f64));
    facts.extend(Fact::measured("places on the grid", slots, COUNT));
    let dressing = at(both, "/dressing");
    let count = |name| Fact::measured(name, dressing.map(|all| all[name].as_f64().or(Some(0.0))), COUNT);
    facts.extend(keys(dressing).filter_map(count));
    facts
}

/// How the riders of a vehicle sit. Each side's fits are by rig.
pub(super) fn riders([old, new]: &[BTreeMap<&str, &Value>; 2]) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (rig, both) in new.iter().filter_map(|(rig, fit)| Some((rig, [*old.get(rig)?, *fit]))) {
        for (seat, fits) in shared(at(both, "/seats")) {
            let rider = if new.len() > 1 { format!("{rig} as {seat}") } else { seat.to_owned() };
            facts.extend(compare(&format!("{rider}'s "), fits, &[("headroom", "/head_clearance", CENTIMETRES)]));
            let poses = at(fits, "/pose").map(|pose| pose.as_str().unwrap_or_default().to_owned());
            facts.extend((poses[0] != poses[1]).then(|| Fact::changed(format!("{rider}'s pose"), poses)));
            match at(fits, "/warnings/0").map(Value::as_str) {
                [None, Some(cause)] => facts.push(Fact::said(format!("{rider} no longer fits: {cause}"))),
                [Some(_), None] => facts.push(Fact::said(format!("{rider} now fits"))),
                _ => {}
            }
        }
    }
    facts
}

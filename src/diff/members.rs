//! Which of an asset's named things came, went or moved.

use paddock_pipeline::Kind;
use serde_json::Value;

use super::fact::Fact;
use super::figures::{at, shared};
use super::values::keys;

/// The keys that say where a thing is.
const PLACE: [&str; 6] = ["min", "max", "position", "heading", "hips", "hub"];
/// Metres or radians. Baked text is rounded, so less than this may be no move at all.
const LEAST_MOVE: f64 = 0.0005;

/// What one is called, and the JSON pointer of their map.
fn collections(kind: Kind) -> &'static [(&'static str, &'static str)] {
    match kind {
        Kind::Vehicle => &[("part", "/model/parts"), ("seat", "/seats"), ("wheel", "/wheels")],
        Kind::Prop => &[("part", "/parts")],
        Kind::Level => &[("prop", "/props"), ("vehicle", "/vehicles"), ("racer", "/race/racers"), ("pool", "/water")],
        Kind::Track => &[("section", "/sections"), ("lake", "/water")],
        Kind::Sound => &[("node", "/nodes"), ("input", "/inputs")],
        Kind::Effect => &[("module", "/modules")],
        Kind::Palette => &[("material", "/materials")],
        _ => &[],
    }
}

pub(super) fn between(kind: Kind, both: [&Value; 2]) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (noun, pointer) in collections(kind) {
        let maps = at(both, pointer);
        let absent_from =
            |side: usize| keys(maps).filter(|name| maps[side].get(name).is_none()).map(str::to_owned).collect();
        let those = |holds: fn([&Value; 2]) -> bool| {
            shared(maps).filter(|(_, both)| holds(*both)).map(|(name, _)| name.to_owned()).collect()
        };
        let groups = [
            (absent_from(0), "added"),
            (absent_from(1), "removed"),
            (those(|[old, new]| PLACE.iter().any(|key| has_moved(&old[key], &new[key]))), "moved"),
            (those(|[old, new]| old["material"] != new["material"]), "in another material"),
            (those(|[old, new]| ["colours", "number"].iter().any(|key| old[key] != new[key])), "repainted"),
        ];
        facts.extend(groups.into_iter().filter_map(|(names, verb)| Fact::counted(names, noun, verb)));
    }
    facts
}

fn has_moved(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Array(old), Value::Array(new)) => old.iter().zip(new).any(|(old, new)| has_moved(old, new)),
        _ => old.as_f64().zip(new.as_f64()).is_some_and(|(old, new)| (old - new).abs() >= LEAST_MOVE),
    }
}

//! What OpenStreetMap's tags say of a way. The keys and values are those of its wiki.

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::track::road::Structure;

/// The only keys that are kept.
const KEYS: [&str; 29] = [
    "abandoned",
    "area",
    "bridge",
    "building",
    "building:levels",
    "covered",
    "disused",
    "height",
    "highway",
    "historic",
    "junction",
    "landuse",
    "lanes",
    "layer",
    "leisure",
    "location",
    "name",
    "natural",
    "oneway",
    "raceway",
    "roof:shape",
    "route",
    "service",
    "sport",
    "surface",
    "tunnel",
    "type",
    "waterway",
    "width",
];
/// Characters of a value that are kept.
const LONGEST_VALUE: usize = 80;
/// A pit lane's name has one of the first in it, or is one of the second. "Pit Straight" is part of the lap.
const PIT_NAMES: ([&str; 13], [&str; 7]) = (
    [
        "pitlane",
        "pitroad",
        "pitentr",
        "pitexit",
        "pitstraat",
        "boxengasse",
        "boxenein",
        "boxenaus",
        "voiedesstands",
        "corsiabox",
        "calledeboxes",
        "ピットレーン",
        "ピットロード",
    ],
    ["pit", "pits", "pitin", "pitout", "box", "boxes", "stands"],
);
/// The ends of names such as "Pit Entry Corner".
const OF_THE_LAP: [&str; 5] = ["corner", "curve", "kurve", "bend", "chicane"];
/// Parts of the names of sports that are not raced in cars.
const MINOR_SPORTS: [&str; 9] = ["kart", "cross", "rc_", "model", "bmx", "cycling", "horse", "running", "athletics"];

#[derive(Clone, Debug, Default)]
pub(in crate::track) struct Tags(Vec<(&'static str, String)>);

/// A name as a recipe can write it: `La Source` is `la_source`, and `130R` is `turn_130r`.
pub(in crate::track) fn identifier(name: &str) -> String {
    let mut plain = String::new();
    for letter in name.nfd().flat_map(char::to_lowercase) {
        // A mark on a letter of another script may be a vowel.
        if !is_combining_mark(letter) || !plain.ends_with(|it: char| it.is_ascii()) {
            plain.push(letter);
        }
    }
    let plain: String = plain.nfc().collect();
    let words = plain.split(|it: char| !it.is_alphanumeric() && !is_combining_mark(it)).filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("_");
    if joined.starts_with(|it: char| !it.is_alphabetic()) { format!("turn_{joined}") } else { joined }
}

/// Whether a placemark or a waypoint of this name marks the start line.
pub(in crate::track) fn is_start_name(name: &str) -> bool {
    let names =
        ["start_finish", "start_finish_line", "start_line", "finish_line", "startfinish", "s_f", "start_ziel", "start"];
    names.contains(&identifier(name).as_str())
}

/// `7`, `7.5 m`, `7,5` or `24 ft`.
pub(super) fn metres(text: &str) -> Option<f64> {
    let end = text.find(|it: char| !it.is_ascii_digit() && !['.', ','].contains(&it)).unwrap_or(text.len());
    let unit = match text[end..].trim() {
        "" | "m" => 1.0,
        feet if feet == "ft" || feet.starts_with('\'') => 0.3048,
        _ => return None,
    };
    text[..end].replace(',', ".").parse::<f64>().ok().map(|number| number * unit).filter(|it| it.is_finite())
}

impl Tags {
    pub(in crate::track) fn named(name: Option<&str>) -> Self {
        let mut tags = Self::default();
        tags.insert("name", name.unwrap_or_default());
        tags
    }

    /// Control characters are left out, as a name may be printed on a terminal.
    pub(in crate::track) fn insert(&mut self, key: &str, value: &str) {
        let Some(key) = KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key)) else { return };
        let value: String = value.trim().chars().filter(|it| !it.is_control()).take(LONGEST_VALUE).collect();
        self.0.retain(|(known, _)| *known != key);
        self.0.extend((!value.is_empty()).then(|| (key, if key == "name" { value } else { value.to_lowercase() })));
    }

    pub(in crate::track) fn insert_json(&mut self, key: &str, value: &Value) {
        match value {
            Value::String(text) => self.insert(key, text),
            Value::Number(_) | Value::Bool(_) => self.insert(key, &value.to_string()),
            _ => {}
        }
    }

    pub(in crate::track) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::track) fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| *known == key).map(|(_, value)| value.as_str())
    }

    pub(in crate::track) fn is(&self, key: &str, values: &[&str]) -> bool {
        self.get(key).is_some_and(|value| values.contains(&value))
    }

    /// Whether it has `key`, with any value but a no.
    pub(super) fn has(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| !["no", "false"].contains(&value))
    }

    pub(in crate::track) fn is_raceway(&self) -> bool {
        self.is("highway", &["raceway"])
    }

    /// Whether it is a public road, which is closed for the race.
    pub(in crate::track) fn is_street(&self) -> bool {
        self.has("highway") && !self.is_raceway()
    }

    /// Of a relation.
    pub(in crate::track) fn is_circuit(&self) -> bool {
        self.is("type", &["circuit"])
            || self.is("type", &["route"]) && (self.is("route", &["raceway"]) || self.is_raceway())
    }

    pub(in crate::track) fn is_start(&self) -> bool {
        self.get("raceway").is_some_and(|value| value.starts_with("start") || value.starts_with("finish"))
    }

    /// Its name in lower case, with only the letters.
    pub(super) fn squashed_name(&self) -> String {
        identifier(self.get("name").unwrap_or_default()).replace('_', "")
    }

    pub(super) fn is_pit_lane(&self) -> bool {
        let name = self.squashed_name();
        ["raceway", "service"].iter().any(|key| self.get(key).is_some_and(|value| value.starts_with("pit")))
            || PIT_NAMES.0.iter().any(|part| name.contains(part)) && !OF_THE_LAP.iter().any(|end| name.ends_with(end))
            || PIT_NAMES.1.contains(&name.as_str())
    }

    /// Whether it is mapped as a pit lane. A village may have a street of that name, but not a service road.
    pub(in crate::track) fn is_pit_road(&self) -> bool {
        self.is("highway", &["raceway", "service"]) && self.is_pit_lane()
    }

    /// Whether it is a ruin, or is for something other than cars.
    pub(super) fn is_minor(&self) -> bool {
        let sport = self.get("sport").unwrap_or_default().replace("motorcycling", "");
        ["disused", "abandoned"].iter().any(|key| self.has(key))
            || self.is("historic", &["ruins"])
            || MINOR_SPORTS.iter().any(|minor| sport.contains(minor))
            || self.squashed_name().contains("kart")
    }

    /// Whether its name says that it is a chicane or a loop for motorcycles.
    pub(super) fn is_for_motorcycles(&self) -> bool {
        let name = identifier(self.get("name").unwrap_or_default());
        name.split('_').any(|word| ["moto", "motos", "motogp", "motorcycle", "motorrad", "bike"].contains(&word))
    }

    /// 1 if it is driven as it is drawn, -1 if the other way, and 0 if it does not say.
    pub(super) fn direction(&self) -> f64 {
        match self.get("oneway") {
            Some("yes" | "true" | "1") => 1.0,
            Some("-1" | "reverse") => -1.0,
            _ => 0.0,
        }
    }

    pub(super) fn structure(&self) -> Structure {
        match () {
            _ if self.has("tunnel") || self.has("covered") => Structure::Tunnel,
            _ if self.has("bridge") => Structure::Bridge,
            _ => Structure::None,
        }
    }

    /// Metres. A street's tags count its lanes, and not the parking and pavements that a race takes too.
    pub(super) fn width(&self) -> Option<f64> {
        const LANE: f64 = 3.3;
        const STREET: [f64; 2] = [9.0, 15.0];
        let given = self.get("width").and_then(metres).filter(|width| (3.0..=40.0).contains(width));
        let of_lanes = || self.get("lanes").and_then(metres).map_or(0.0, |lanes| lanes * LANE);
        if self.is_street() { Some(given.unwrap_or_else(of_lanes).clamp(STREET[0], STREET[1])) } else { given }
    }
}

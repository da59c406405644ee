//! Any text in the place of a number gives a finite number, or a message with its place.

use paddock_pipeline::units::{Angle, Decibels, Length};
use paddock_pipeline::{Node, Recipe, Result};
use serde::Deserialize;

use crate::{Target, assert_explained};

pub const EXPRESSION: Target = Target { name: "expression", check, more_seeds };

const LETS: &str =
    "kind: prop\nlet: { wheel: 30 cm, arch: wheel * 2, sides: 4, lock: 35 deg, word: paint, again: value }";

fn more_seeds() -> Vec<Vec<u8>> {
    let seeds = [
        "arch + 2 * 4 cm - wheel / sides",
        "-2^3^2 * 1 mm + 1_000 in * 50%",
        "hypot(3 m, 4 ft) * cos(lock) + sqrt(9 m2)",
        "clamp(lerp(1 m, 2 m, 0.25), min(0, wheel), max(arch, 1e-2 km))",
        "atan2(1 m, 100 cm) + asin(0.5) + mod(400°, 1 turn)",
        "36 km/h * 2 s + 45 N / 3 N/mm",
        "round(2.5) + floor(pi) * ceil(abs(-1.5)) + tan(1 rad)",
        "-6 dB",
        "300 + rpm * 0.35 + db(-3) * engine.left",
        "$arch",
    ];
    seeds.map(Vec::from).into()
}

#[derive(Deserialize)]
struct Holder {
    value: Node,
}

fn check(input: &[u8]) -> bool {
    // JSON's quoting is YAML's too, and brings any text to the expression parser whole.
    let quoted = serde_json::Value::from(String::from_utf8_lossy(input));
    let node = Recipe::parse("trial", &format!("{LETS}\nvalue: {quoted}\n")).and_then(|recipe| recipe.decode());
    let Ok(Holder { value }) = node.inspect_err(|errors| assert_explained(errors, &["trial.yaml:"])) else {
        return false;
    };
    let readings: [Result<f32>; 6] = [
        value.decode(),
        value.decode().map(|Length(metres)| metres),
        value.decode().map(|Angle(radians)| radians),
        value.decode().map(|Decibels(level)| level),
        value.decode().map(|count: u16| count.into()),
        value.expression().map(|_| 0.0),
    ];
    for reading in &readings {
        match reading {
            Ok(number) => assert!(number.is_finite(), "it came to {number}"),
            Err(errors) => assert_explained(errors, &["trial.yaml:"]),
        }
    }
    readings.iter().any(Result::is_ok)
}

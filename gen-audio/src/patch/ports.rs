//! The schema of each kind of node, from the tables that reading it goes by.

use paddock_formats::sound::{MAX_SIGNAL, NodeKind, Port};
use schemars::Schema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::formula::{is_switch, symbol};
use super::setting;
use super::spec::Formula;

/// Gives each variant that names a kind of node the keys of that kind.
pub(super) fn describe(variants: &mut Schema) {
    let variants = variants.get_mut("oneOf").and_then(Value::as_array_mut).into_iter().flatten();
    for (name, content) in variants.filter_map(|variant| variant["properties"].as_object_mut()).flatten() {
        if let Some(kind) = NodeKind::ALL.into_iter().find(|kind| kind.name() == *name) {
            *content = json!({ "type": "object", "properties": keys(kind) });
        }
    }
}

fn keys(kind: NodeKind) -> Map<String, Value> {
    let mut generator = SchemaSettings::default().with(|settings| settings.inline_subschemas = true).into_generator();
    let formula = generator.subschema_for::<Formula>();
    let settings = setting::keys(kind).iter().map(|key| {
        (key.name.to_owned(), json!({ "description": key.meaning, "allOf": [(key.schema)(&mut generator)] }))
    });
    let ports = kind.ports().iter().map(|port| {
        let forms = if is_switch(port) { json!([formula, { "type": "boolean" }]) } else { json!([formula]) };
        let schema = json!({ "description": description(kind, port), "anyOf": forms });
        (port.name.to_owned(), schema)
    });
    settings.chain(ports).collect()
}

fn description(kind: NodeKind, port: &Port) -> Option<String> {
    let unit = symbol(port.unit).map_or(String::new(), |symbol| format!(" {symbol}"));
    let [low, high] = port.range;
    let range = if high < MAX_SIGNAL { format!(" From {low} to {high}{unit}.") } else { String::new() };
    let default = port.default.map_or("Required.".to_owned(), |number| format!("Default: `{number}{unit}`."));
    Some(format!("{}{range} {default}", meaning(kind, port.name)?))
}

fn meaning(kind: NodeKind, port: &str) -> Option<&'static str> {
    Some(match (kind, port) {
        (_, "in") => "The signal that it works on.",
        (_, "gain") => "Multiplies its output.",
        (_, "frequency") => "Its pitch.",
        (_, "width") => "The share of each cycle that it is high.",
        (_, "base") => "The frequency of order 1.",
        (_, "cutoff") => "The edge of what it passes.",
        (_, "centre") => "The middle of the band.",
        (_, "q") => "How sharply it is tuned. Higher rings longer.",
        (NodeKind::Ladder, "resonance") => "How hard it rings at the cutoff.",
        (_, "trigger") => "It fires as this rises through 0.5, so by default at the start.",
        (_, "gate") => "It sounds while this is high.",
        (NodeKind::Compressor, "attack") => "How soon it turns a loud passage down.",
        (NodeKind::Compressor | NodeKind::Limiter, "release") => "How soon it lets the level back up.",
        (_, "attack") => "The time to rise.",
        (_, "hold") => "The time at the top.",
        (_, "decay") => "The time to fall 60 dB.",
        (_, "sustain") => "The level that it decays to while the gate is open.",
        (_, "release") => "The time to fall 60 dB once the gate shuts.",
        (_, "time") => "How much later the signal comes.",
        (_, "feedback") => "The share of each echo that goes round again.",
        (_, "damping") => "Above this, each echo is duller than the last.",
        (_, "length") => "Longer is deeper.",
        (_, "reflection") => {
            "The share that comes back from the end. A negative one is a pipe that is open at one end."
        }
        (_, "drive") => "Multiplies the input, to saturate it harder.",
        (_, "threshold") => "The level above which it acts.",
        (_, "ratio") => "The decibels over the threshold that go in for each that comes out.",
        (_, "ceiling") => "The highest peak.",
        (_, "pitch") => "Multiplies its speed and pitch.",
        (_, "loop") => "At 1, or `true`, it repeats.",
        (_, "rpm") => "The crank's speed.",
        (_, "throttle") => "The load.",
        (_, "running") => "At 0 it runs down, and at 1 again it restarts.",
        (_, "starter") => "Whether the sound begins with cranking.",
        (_, "starter_time") => "How long cranking lasts, unless `rpm` rises by half first.",
        (_, "cut") => "Over 0.5 there is no spark.",
        (_, "rev_limit") => "At or above this the spark is cut 14 times a second.",
        (_, "exhaust_length") => "The first bank's pipe. Longer is deeper.",
        (_, "bank_offset") => "How much longer each bank's pipe is than the last. At 0 the two kinds of V8 are alike.",
        (_, "tailpipe_length") => "The pipe after the banks join. Longer is deeper.",
        (_, "intake_length") => "The intake's pipe. Longer is deeper.",
        (_, "resonance") => "How hard the exhaust rings.",
        (_, "muffler") => "Lowers the muffler's cutoff from 7 kHz to 700 Hz.",
        (_, "sharpness") => "How short each pulse is, against the usual. Higher brings out the high orders.",
        (_, "intake") => "Induction roar.",
        (_, "clatter") => "Valve ticks.",
        (_, "rasp") => "Saturation.",
        (_, "turbulence") => "Noise in each pulse.",
        (_, "variation") => "The difference between firings.",
        (_, "imbalance") => "The difference between cylinders.",
        (_, "pops") => "Bangs above 2,000 RPM, for a second or so after lifting and when the spark is cut.",
        (_, "turbo") => "The level of the turbo's whistle.",
        (_, "turbo_pitch") => "The whistle's pitch at full boost.",
        (_, "blow_off") => "The level of the blow-off valve.",
        (_, "anti_lag") => "With the throttle shut above 2,000 RPM, it goes on banging and the turbo keeps its speed.",
        (_, "behind") => "Where it is heard from: -1 is dead ahead, 0 the side and 1 dead astern.",
        (_, "inside") => "At 1 it is heard from the cabin.",
        _ => return None,
    })
}

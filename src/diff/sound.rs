//! How a sound's measurements changed.

use serde_json::Value;

use super::fact::{Fact, Unit};
use super::figures::{at, shared};

/// Loudness is baked to a tenth of a unit, so one step may be only rounding.
const LEAST_GAIN: f64 = 0.15;
/// Gains within this many units of each other are told as one.
const ALIKE: f64 = 0.55;

pub(super) fn between(both: [&Value; 2]) -> Vec<Fact> {
    let states: Vec<_> = shared(at(both, "/measured")).collect();
    let rise = |state: [&Value; 2], key: &str| Some(state[1][key].as_f64()? - state[0][key].as_f64()?);
    let gains: Vec<(&str, f64)> =
        states.iter().filter_map(|(name, state)| Some((*name, rise(*state, "loudness_lufs")?))).collect();
    let mean = gains.iter().map(|(_, gain)| gain).sum::<f64>() / gains.len() as f64;
    let louder = |gain: f64, when: &str| {
        let words = format!("{:.1} LU {}{when}", gain.abs(), if gain > 0.0 { "louder" } else { "quieter" });
        (gain.abs() >= LEAST_GAIN).then(|| Fact::said(words))
    };
    let mut facts: Vec<Fact> = if gains.iter().all(|(_, gain)| (gain - mean).abs() <= ALIKE / 2.0) {
        louder(mean, "").into_iter().collect()
    } else {
        gains.iter().filter_map(|(state, gain)| louder(*gain, &at_state(state))).collect()
    };
    let peak = |side: usize| states.iter().filter_map(|(_, state)| state[side]["peak_db"].as_f64()).reduce(f64::max);
    facts.extend(Fact::measured("peak", [peak(0), peak(1)], Unit::new(" dB", 1.0, 1)));
    for (what, pointer, unit) in [
        ("strongest order", "/strongest_orders/0/0", Unit::new("", 1.0, 1)),
        ("strongest band", "/strongest_bands/0/0", Unit::new(" Hz", 1.0, 0)),
    ] {
        let fact = |(name, state): &(&str, [&Value; 2])| {
            let when = if states.len() > 1 { at_state(name) } else { String::new() };
            Fact::measured(format!("{what}{when}"), at(*state, pointer).map(Value::as_f64), unit)
        };
        facts.extend(states.iter().filter_map(fact));
    }
    facts
}

fn at_state(state: &str) -> String {
    format!(" at {}", state.replace("mid_", "mid revs ").replace('_', " "))
}

//! One thing that a change did.

use serde::Serialize;

/// How many of the things that a fact counts are named in a line of text.
const NAMED: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Fact {
    pub(super) what: String,
    /// Before and after, with their units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) values: Option<[String; 2]>,
    /// The things that `what` counts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) names: Vec<String>,
}

/// How a baked number is shown.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    /// With the space before it.
    pub(super) suffix: &'static str,
    pub(super) per_baked: f64,
    pub(super) decimals: usize,
}

impl Unit {
    pub(super) const fn new(suffix: &'static str, per_baked: f64, decimals: usize) -> Self {
        Self { suffix, per_baked, decimals }
    }

    pub(super) fn show(self, baked: f64, more_decimals: usize) -> String {
        let digits = format!("{:.*}", self.decimals + more_decimals, baked * self.per_baked);
        let is_zero = digits.parse() == Ok(0.0);
        format!("{}{}", if is_zero { digits.trim_start_matches('-') } else { &digits }, self.suffix)
    }
}

impl Fact {
    pub(super) fn said(what: impl Into<String>) -> Self {
        Self { what: what.into(), ..Self::default() }
    }

    pub(super) fn changed(what: impl Into<String>, values: [String; 2]) -> Self {
        Self { values: Some(values), ..Self::said(what) }
    }

    /// `None` if the two differ by less than a tenth of the unit's last digit, which is no news.
    pub(super) fn measured(what: impl Into<String>, values: [Option<f64>; 2], unit: Unit) -> Option<Self> {
        let shown = |more| values.map(|value| value.map_or_else(|| "none".to_owned(), |value| unit.show(value, more)));
        let digits_apart = match values {
            [Some(old), Some(new)] => (new - old).abs() * unit.per_baked * f64::from(10_u32.pow(unit.decimals as u32)),
            _ => f64::MAX,
        };
        // One whole digit apart can work out as a hair under 1.
        let values = shown(usize::from(digits_apart < 0.999));
        (digits_apart >= 0.099 && values[0] != values[1]).then(|| Self::changed(what, values))
    }

    /// Such as "2 parts moved". `None` for none.
    pub(super) fn counted(names: Vec<String>, noun: &str, verb: &str) -> Option<Self> {
        let what = format!("{} {noun}{} {verb}", names.len(), if names.len() == 1 { "" } else { "s" });
        (!names.is_empty()).then(|| Self { names, ..Self::said(what) })
    }

    /// `quote` is given each piece that may hold a user's text.
    pub(super) fn phrase(&self, quote: impl Fn(&str) -> String, arrow: &str) -> String {
        let mut text = quote(&self.what);
        if let Some([before, after]) = &self.values {
            text += &format!(" {} {arrow} {}", quote(before), quote(after));
        }
        if (1..=NAMED).contains(&self.names.len()) {
            text += &format!(" ({})", self.names.iter().map(|name| quote(name)).collect::<Vec<_>>().join(", "));
        }
        text
    }
}

/// With line ends and terminal escapes spelt out.
pub(super) fn on_one_line(text: &str) -> String {
    text.chars()
        .map(|letter| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() })
        .collect()
}

#[test]
fn a_small_step_gets_one_more_digit_and_noise_gets_no_fact() {
    let phrase = |old, new| {
        Fact::measured("gap", [Some(old), Some(new)], Unit::new(" cm", 100.0, 0))
            .map(|fact| fact.phrase(on_one_line, "->"))
    };
    assert_eq!(phrase(0.09, 0.05).unwrap(), "gap 9 cm -> 5 cm");
    assert_eq!(phrase(0.094, 0.096).unwrap(), "gap 9.4 cm -> 9.6 cm");
    assert_eq!(phrase(0.02, -0.001).unwrap(), "gap 2 cm -> 0 cm");
    assert_eq!(phrase(0.14, 0.15).unwrap(), "gap 14 cm -> 15 cm");
    assert_eq!(phrase(0.09499, 0.09501), None);
}

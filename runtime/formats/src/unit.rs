//! The units in which a vehicle's tunable numbers are written.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    /// As it follows a number in a recipe.
    pub name: &'static str,
    /// In the unit that the baked vehicle holds.
    pub size: f64,
    /// The least that a slider reaches, each way.
    pub reach: f64,
    /// Others that the console takes, and their sizes in this one.
    others: &'static [(&'static str, f64)],
}

const fn unit(name: &'static str, size: f64, reach: f64, others: &'static [(&'static str, f64)]) -> Unit {
    Unit { name, size, reach, others }
}

const DEGREE: f64 = std::f64::consts::PI / 180.0;
/// The recipe language's `g`, in m/s².
const STANDARD_GRAVITY: f64 = 9.80665;

pub const PLAIN: Unit = unit("", 1.0, 1.0, &[("%", 0.01)]);
/// For plain numbers that are seldom above a half.
pub const FINE: Unit = unit("", 1.0, 0.3, &[("%", 0.01)]);
pub const CM: Unit = unit("cm", 0.01, 25.0, &[("m", 100.0), ("mm", 0.1)]);
pub const KG: Unit = unit("kg", 1.0, 10.0, &[("t", 1000.0)]);
pub const DEG: Unit = unit("deg", DEGREE, 20.0, &[]);
pub const DEG_S2: Unit = unit("deg/s2", DEGREE, 100.0, &[]);
pub const G: Unit = unit("g", STANDARD_GRAVITY, 1.0, &[("m/s2", 1.0 / STANDARD_GRAVITY)]);
pub const HZ: Unit = unit("Hz", 1.0, 1.5, &[]);
pub const KMH: Unit = unit("km/h", 1.0 / 3.6, 30.0, &[("m/s", 3.6)]);
pub const KG_M2: Unit = unit("kg*m2", 1.0, 0.3, &[]);
pub const M2: Unit = unit("m2", 1.0, 2.0, &[]);
pub const MS: Unit = unit("ms", 0.001, 300.0, &[("s", 1000.0)]);
pub const NM: Unit = unit("Nm", 1.0, 100.0, &[]);
pub const N_M: Unit = unit("N/m", 1.0, 1000.0, &[("kN/m", 1000.0)]);
pub const RPM: Unit = unit("rpm", 1.0, 1000.0, &[]);

/// How far a number in `out/` may be from what its recipe said: five decimals or seven digits, rounded twice.
pub fn rounding(held: f64) -> f64 {
    1.2e-5 + 1e-6 * held.abs()
}

/// Without the noise of a slider's or a unit's arithmetic.
pub fn tidy(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

impl Unit {
    /// 0 is `false`, and 1 is `true`.
    pub const SWITCH: Self = unit("", 1.0, 0.0, &[]);

    /// The shortest number in this unit that `out/` would hold as `held`.
    pub fn shown(self, held: f32) -> f64 {
        let held = f64::from(held);
        let mut rounded = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5].into_iter().map(|by| (held / self.size * by).round() / by);
        tidy(rounded.find(|value| (value * self.size - held).abs() <= rounding(held)).unwrap_or(held / self.size))
    }

    pub fn text(self, value: f64) -> String {
        match self {
            Self::SWITCH => (value != 0.0).to_string(),
            _ => format!("{} {}", tidy(value), self.name).trim_end().to_owned(),
        }
    }

    /// A bare number is in this unit.
    pub fn read(self, text: &str) -> Result<f64, String> {
        let text = text.trim().to_lowercase();
        if self == Self::SWITCH {
            let state = [["false", "off"], ["true", "on"]].iter().position(|words| words.contains(&&*text));
            return state.map(|state| state as f64).ok_or_else(|| format!("expected `true` or `false`, not `{text}`"));
        }
        let number = |(name, size): (&str, f64)| {
            Some(text.strip_suffix(&name.to_lowercase())?.trim_end().parse::<f64>().ok()? * size)
        };
        let mut units = [("", 1.0), (self.name, 1.0)].into_iter().chain(self.others.iter().copied());
        let value = units.find_map(number).filter(|value| value.is_finite());
        value.ok_or_else(|| format!("`{text}` is not a number such as {}", self.text(2.5)))
    }
}

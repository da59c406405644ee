//! Numbers with a dimension, and the table of units.

use std::f64::consts::{PI, TAU};

use crate::{Diagnostic, Span};

/// Powers of length, mass, time, angle and level.
pub(crate) type Dimension = [i32; 5];

pub(super) const PLAIN: Dimension = [0; 5];
pub(super) const ANGLE: Dimension = [0, 0, 0, 1, 0];
pub(super) const LENGTH: Dimension = [1, 0, 0, 0, 0];
const VOLUME: Dimension = [3, 0, 0, 0, 0];
const MASS: Dimension = [0, 1, 0, 0, 0];
const TIME: Dimension = [0, 0, 1, 0, 0];
const FREQUENCY: Dimension = [0, 0, -1, 0, 0];
const SPEED: Dimension = [1, 0, -1, 0, 0];
const FORCE: Dimension = [1, 1, -2, 0, 0];
const POWER: Dimension = [2, 1, -3, 0, 0];
const TURN_RATE: Dimension = [0, 0, -1, 1, 0];
const LEVEL: Dimension = [0, 0, 0, 0, 1];

/// Each unit's size in SI. `g` is standard gravity, as it is in any road test, and `hp` is mechanical horsepower.
pub(super) const UNITS: &[(&str, f64, Dimension)] = &[
    ("m", 1.0, LENGTH),
    ("cm", 0.01, LENGTH),
    ("mm", 0.001, LENGTH),
    ("km", 1000.0, LENGTH),
    ("in", 0.0254, LENGTH),
    ("ft", 0.3048, LENGTH),
    ("mi", 1609.344, LENGTH),
    ("l", 0.001, VOLUME),
    ("cc", 1e-6, VOLUME),
    ("deg", PI / 180.0, ANGLE),
    ("°", PI / 180.0, ANGLE),
    ("rad", 1.0, ANGLE),
    ("turn", TAU, ANGLE),
    ("s", 1.0, TIME),
    ("ms", 0.001, TIME),
    ("min", 60.0, TIME),
    ("h", 3600.0, TIME),
    ("Hz", 1.0, FREQUENCY),
    ("kHz", 1000.0, FREQUENCY),
    ("rpm", TAU / 60.0, TURN_RATE),
    ("mph", 0.44704, SPEED),
    ("kph", 1.0 / 3.6, SPEED),
    ("g", 9.80665, [1, 0, -2, 0, 0]),
    ("kg", 1.0, MASS),
    ("t", 1000.0, MASS),
    ("lb", 0.453_592_37, MASS),
    ("lbs", 0.453_592_37, MASS),
    ("N", 1.0, FORCE),
    ("kN", 1000.0, FORCE),
    ("Ns", 1.0, [1, 1, -1, 0, 0]),
    ("Nm", 1.0, [2, 1, -2, 0, 0]),
    ("W", 1.0, POWER),
    ("kW", 1000.0, POWER),
    ("hp", 745.699_872, POWER),
    ("bhp", 745.699_872, POWER),
    ("PS", 735.498_75, POWER),
    ("lbft", 1.355_817_948, [2, 1, -2, 0, 0]),
    ("kWh", 3.6e6, [2, 1, -2, 0, 0]),
    ("dB", 1.0, LEVEL),
    ("%", 0.01, PLAIN),
];

/// A number in SI, with its dimension.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    pub(crate) value: f64,
    pub(crate) dimension: Dimension,
    /// No unit had a part in it, so it may take a field's own.
    pub(crate) bare: bool,
}

impl Quantity {
    pub(super) fn number(value: f64) -> Self {
        Self { value, dimension: PLAIN, bare: true }
    }

    /// The plain number that a sound graph uses: SI, except that a rate of turn is in rpm and decibels become a gain.
    pub fn signal(self) -> f64 {
        match self.dimension {
            LEVEL => libm::pow(10.0, self.value / 20.0),
            TURN_RATE => self.value * 60.0 / TAU,
            _ => self.value,
        }
    }

    /// Whether it has no unit, or one of the same kind as `unit`, such as `Hz`.
    pub fn fits(self, unit: &str) -> bool {
        self.dimension == PLAIN || Self::unit(unit).is_some_and(|unit| unit.dimension == self.dimension)
    }

    pub(crate) fn plain(self, span: &Span) -> Result<f64, Diagnostic> {
        if self.dimension == PLAIN {
            return Ok(self.value);
        }
        let error = Diagnostic::error(span, format!("expected a plain number, found {}", self.description()));
        Err(error.hint("leave the unit out, or divide by a value of the same kind"))
    }

    pub(crate) fn description(self) -> &'static str {
        match crate::units::describe(self.dimension) {
            _ if self.dimension == PLAIN => "a number with no unit",
            Some((what, _)) => what,
            None => "a mix of units",
        }
    }

    /// `self` times `other` to the power `power`.
    pub(super) fn times(self, other: Self, power: i32) -> Self {
        let value = match power {
            1 => self.value * other.value,
            -1 => self.value / other.value,
            _ => self.value * libm::pow(other.value, power.into()),
        };
        let exponent = |at: usize| self.dimension[at].saturating_add(other.dimension[at].saturating_mul(power));
        Self { value, dimension: std::array::from_fn(exponent), bare: self.bare && other.bare }
    }

    /// One of a unit such as `km/h`.
    pub(crate) fn unit(text: &str) -> Option<Self> {
        Self::leading_unit(text).filter(|&(_, length)| length == text.len()).map(|(unit, _)| unit)
    }

    /// The unit that `text` starts with, and its length in bytes. A unit has no spaces in it, so `10 m/s` is a
    /// speed and `10 m / s` divides by the name `s`.
    pub(super) fn leading_unit(text: &str) -> Option<(Self, usize)> {
        let is_spelt = |it: &&str| text.get(..it.len()).is_some_and(|start| start.eq_ignore_ascii_case(it));
        let mut torque = ["lb ft", "lb-ft", "ft lb", "ft-lb", "ft-lbs"].into_iter().filter(is_spelt);
        if let Some(spelling) = torque.find(|it| !text[it.len()..].starts_with(super::is_name_character)) {
            return Self::unit("lbft").map(|unit| (unit, spelling.len()));
        }
        let mut unit = Self::number(1.0);
        let mut rest = text;
        loop {
            let first = rest.len() == text.len();
            let (sign, factor) = match rest.strip_prefix('/') {
                Some(factor) => (-1, Some(factor)),
                None if first => (1, Some(rest)),
                None => (1, rest.strip_prefix(['*', '·'])),
            };
            let Some((factor, power, after)) = factor.and_then(Self::factor) else {
                return (!first).then_some((unit, text.len() - rest.len()));
            };
            unit = unit.times(factor, sign * power);
            rest = after;
        }
    }

    /// One unit with its power, as in `s2`, `s^2` or `s²`, and the text after it.
    fn factor(text: &str) -> Option<(Self, i32, &str)> {
        let end = text.find(|letter: char| !(letter.is_alphabetic() || "_%°".contains(letter))).unwrap_or(text.len());
        let (name, rest) = text.split_at(end);
        let &(_, value, dimension) = UNITS.iter().find(|(unit, ..)| unit.eq_ignore_ascii_case(name))?;
        let powers = [("2", 2), ("^2", 2), ("²", 2), ("3", 3), ("^3", 3), ("³", 3)];
        let power = powers.into_iter().find_map(|(mark, power)| Some((power, rest.strip_prefix(mark)?)));
        let (power, rest) = power.unwrap_or((1, rest));
        (!rest.starts_with(super::is_name_character)).then_some((Self { value, dimension, bare: false }, power, rest))
    }
}

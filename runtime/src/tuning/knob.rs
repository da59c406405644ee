//! One number of a recipe that can be tuned.

use std::ops::RangeInclusive;

use paddock_formats::tunable::Tunable;
use paddock_formats::unit::{Unit, rounding, tidy};

use super::Changes;

/// The panel's pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    #[default]
    Body,
    Engine,
    Gears,
    Brakes,
    Steering,
    Springs,
    Tyres,
    Assists,
    Seats,
}

#[derive(Clone, Debug)]
pub(crate) struct Knob {
    /// Its key path, from under `motion.wheeled` if it is there. The items of a list count from 1.
    pub(crate) name: String,
    pub(crate) section: Section,
    /// Of the knobs that it is shown among.
    pub(crate) heading: String,
    pub(crate) label: String,
    pub(crate) unit: Unit,
    /// These three are in its unit.
    pub(crate) value: f64,
    pub(crate) built: f64,
    pub(crate) limits: RangeInclusive<f64>,
    pub(crate) turned: bool,
    pub(super) key: Vec<String>,
    pub(super) within: Option<Within>,
}

/// A knob's place in the list or the map at its key, which an override has to give whole.
#[derive(Clone, Debug)]
pub(super) enum Within {
    Item(usize),
    /// The second half of a curve's point, with the text of the first.
    Point(usize, String),
    Field(&'static str),
}

impl Knob {
    /// What a slider covers, and its step. The limits are mostly far wider than anyone would tune over.
    pub(crate) fn travel(&self) -> (RangeInclusive<f64>, f64) {
        let reach = self.unit.reach.max(0.75 * self.built.abs());
        let (least, most) = (self.limits.start().max(self.built - reach), self.limits.end().min(self.built + reach));
        let step = libm::pow(10.0, libm::log10((most - least).max(1e-3) / 40.0).floor());
        (tidy((least / step).ceil() * step)..=tidy((most / step).floor() * step), step)
    }

    pub(super) fn was_built_as(&self, value: f64) -> bool {
        (self.built - value).abs() * self.unit.size <= 2.0 * rounding(value * self.unit.size)
    }
}

/// Visits each number of a vehicle that has a knob: notes the knob, and makes the change if there is one.
pub(super) struct Turner<'a> {
    changes: &'a Changes,
    pub(super) knobs: Vec<Knob>,
    /// The first reason why the recipe would not build.
    pub(super) fault: Option<String>,
    section: Section,
    heading: String,
    /// The key of the map that the next knobs are in.
    key: Vec<String>,
}

const WHEELED: [&str; 2] = ["motion", "wheeled"];

impl<'a> Turner<'a> {
    pub(super) fn new(changes: &'a Changes) -> Self {
        let (section, heading) = Default::default();
        Self { changes, knobs: Vec::new(), fault: None, section, heading, key: Vec::new() }
    }

    /// Moves to the map at `key`, from the top of the recipe.
    pub(super) fn at(&mut self, section: Section, heading: &str, key: &[&str]) -> &mut Self {
        (self.section, self.heading) = (section, heading.replace('_', " "));
        self.key = key.iter().map(|key| (*key).to_owned()).collect();
        self
    }

    /// Moves to the map at `key`, from `motion.wheeled`.
    pub(super) fn under(&mut self, section: Section, heading: &str, key: &[&str]) -> &mut Self {
        self.at(section, heading, &[&WHEELED, key].concat())
    }

    pub(super) fn turn(&mut self, number: Tunable, held: &mut f32) -> &mut Self {
        self.visit(number, None, held)
    }

    pub(super) fn visit(&mut self, number: Tunable, within: Option<Within>, held: &mut f32) -> &mut Self {
        let (Tunable { key, unit, .. }, limits) = (number, number.least..=number.most);
        let label = key.rsplit('.').next().unwrap_or(key).replace('_', " ");
        let key: Vec<String> = self.key.iter().cloned().chain(key.split('.').map(str::to_owned)).collect();
        let stem = key[if key[0] == WHEELED[0] { WHEELED.len() } else { 0 }..].join(".");
        let (name, label) = match &within {
            None => (stem, label),
            Some(Within::Item(index)) => (format!("{stem}.{}", index + 1), format!("gear {}", index + 1)),
            Some(Within::Point(index, at)) => (format!("{stem}.{}", index + 1), format!("at {at}")),
            Some(Within::Field(field)) => (format!("{stem}.{field}"), format!("{field} {label}")),
        };
        let (built, change) = (unit.shown(*held), self.changes.get(&name).copied());
        let value = change.unwrap_or(built);
        change.into_iter().for_each(|value| *held = (value * unit.size) as f32);
        if number.correction(value).is_some() {
            self.refuse(format!("`{name}` would be {}, and must be {}", unit.text(value), number.range_text()));
        }
        let (section, heading, turned) = (self.section, self.heading.clone(), change.is_some());
        self.knobs.push(Knob { name, section, heading, label, unit, value, built, limits, turned, key, within });
        self
    }

    /// Names the last knob in the panel, where its key would not do.
    pub(super) fn labelled(&mut self, label: &str) -> &mut Self {
        self.knobs.last_mut().into_iter().for_each(|knob| knob.label = label.replace('_', " "));
        self
    }

    /// Whether any of the last `count` knobs has been turned.
    pub(super) fn turned(&self, count: usize) -> bool {
        self.knobs.iter().rev().take(count).any(|knob| knob.turned)
    }

    pub(super) fn refuse(&mut self, cause: String) {
        self.fault.get_or_insert(cause);
    }
}

//! A vehicle with some of its recipe's numbers changed, and those changes as edits to the recipe.

mod knob;
mod lines;
mod running_gear;
mod saver;
mod seats;

use std::collections::BTreeMap;
use std::sync::Arc;

use paddock_files::edit::Edit;
use paddock_formats::Baked;
use paddock_formats::unit;
pub(crate) use paddock_formats::unit::Unit;
use paddock_formats::vehicle::Vehicle;

use self::knob::Turner;
pub(crate) use self::knob::{Knob, Section};
pub(crate) use self::saver::{Saver, Saving};

/// By [`Knob::name`], in each knob's unit.
pub(crate) type Changes = BTreeMap<String, f64>;

#[derive(Clone)]
pub(crate) struct Tune {
    built: Arc<Vehicle>,
    changes: Changes,
    vehicle: Arc<Vehicle>,
    knobs: Vec<Knob>,
}

impl Tune {
    pub(crate) fn new(built: Arc<Vehicle>) -> Self {
        let knobs = turn(&mut Vehicle::clone(&built), &Changes::new()).knobs;
        Self { vehicle: built.clone(), built, changes: Changes::new(), knobs }
    }

    pub(crate) fn built(&self) -> &Vehicle {
        &self.built
    }

    pub(crate) fn vehicle(&self) -> &Arc<Vehicle> {
        &self.vehicle
    }

    pub(crate) fn changes(&self) -> &Changes {
        &self.changes
    }

    pub(crate) fn knobs(&self) -> &[Knob] {
        &self.knobs
    }

    pub(crate) fn knob(&self, name: &str) -> Option<&Knob> {
        self.knobs.iter().find(|knob| knob.name == name)
    }

    /// Nothing changes if the recipe would not build with that value.
    pub(crate) fn set(&mut self, name: &str, value: f64) -> Result<(), String> {
        let (mut changes, value) = (self.changes.clone(), unit::tidy(value));
        match self.knob(name) {
            Some(knob) if knob.built != value => changes.insert(name.to_owned(), value),
            _ => changes.remove(name),
        };
        self.change_to(changes)
    }

    pub(crate) fn reset(&mut self) {
        *self = Self::new(self.built.clone());
    }

    /// Moves the changes onto a new build. Where the recipe now has another value, that wins, unless it is one that
    /// was `saved` from here. All are dropped if they no longer fit, and the error says why.
    pub(crate) fn rebase(&mut self, built: Arc<Vehicle>, saved: &Changes) -> Result<(), String> {
        let old = std::mem::replace(self, Self::new(built));
        let mut changes = old.changes.clone();
        changes.retain(|name, value| {
            let knobs = self.knob(name).zip(old.knob(name));
            knobs.is_some_and(|(new, old)| {
                !new.was_built_as(*value)
                    && (new.built == old.built || saved.get(name).is_some_and(|saved| new.was_built_as(*saved)))
            })
        });
        self.change_to(changes)
    }

    pub(crate) fn edits(&self) -> Vec<Edit> {
        lines::edits(&self.knobs)
    }

    /// The changes, as they would stand in a recipe that extends the vehicle's.
    pub(crate) fn lines(&self) -> String {
        lines::of(&self.edits())
    }

    /// It always starts from the built vehicle, so no rounding gathers.
    fn change_to(&mut self, changes: Changes) -> Result<(), String> {
        if changes.is_empty() {
            self.reset();
            return Ok(());
        }
        let mut vehicle = Vehicle::clone(&self.built);
        let Turner { knobs, fault, .. } = turn(&mut vehicle, &changes);
        fault.map_or_else(|| vehicle.validate(), Err)?;
        (self.vehicle, self.changes, self.knobs) = (Arc::new(vehicle), changes, knobs);
        Ok(())
    }
}

/// Makes `changes` in `vehicle`, with all that follows from them.
fn turn<'a>(vehicle: &mut Vehicle, changes: &'a Changes) -> Turner<'a> {
    let mut turner = Turner::new(changes);
    running_gear::turn(vehicle, &mut turner);
    seats::turn(vehicle, &mut turner);
    turner
}

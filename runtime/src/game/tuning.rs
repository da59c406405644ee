//! Tuning the player's vehicle. The panel and the console make the same requests.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use paddock_formats::Out;
use paddock_formats::vehicle::Vehicle;
use paddock_sim::Mount;

use super::Game;
use crate::tuning::{Changes, Saver, Saving, Section, Tune};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TuneRequest {
    /// A knob by name, and a value in its unit.
    Set(String, f64),
    ResetAll,
    Print,
    Save,
    Open(Section),
}

#[derive(Default)]
pub(crate) struct Tuning {
    /// By asset, for each that has been tuned or looked at.
    tunes: BTreeMap<String, Tune>,
    pub(crate) section: Section,
    /// What came of the last request, if there is anything to say.
    pub(crate) status: Option<Result<String, String>>,
    pub(crate) saver: Option<Saver>,
    saving: Option<Saving>,
    /// The asset that was last sent to be saved, with its changes then.
    saved: (String, Changes),
}

impl Tuning {
    pub(crate) fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    /// By asset, the tunes that have changes.
    pub(crate) fn changed(&self) -> impl Iterator<Item = (&String, &Tune)> {
        self.tunes.iter().filter(|(_, tune)| !tune.changes().is_empty())
    }

    /// Those whose changes no save has taken.
    pub(crate) fn unsaved(&self) -> impl Iterator<Item = (&String, &Tune)> {
        self.changed().filter(|(asset, tune)| (*asset, tune.changes()) != (&self.saved.0, &self.saved.1))
    }
}

impl Game {
    pub(crate) fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    pub(super) fn save_tuning_with(&mut self, saver: Option<Saver>) {
        self.tuning.saver = saver;
    }

    /// Every way to tune comes through here. The error is why the player cannot.
    fn tuned_mount(&self) -> Result<&Mount, String> {
        self.require_alone("tuning")?;
        self.mount().ok_or_else(|| "get into a vehicle to tune it".to_owned())
    }

    /// The asset of the player's mount, and its tune.
    pub(crate) fn tune(&self) -> Result<(&str, Cow<'_, Tune>), String> {
        let mount = self.tuned_mount()?;
        let untouched = || Cow::Owned(Tune::new(mount.vehicle().clone()));
        Ok((mount.asset(), self.tuning.tunes.get(mount.asset()).map_or_else(untouched, Cow::Borrowed)))
    }

    /// With no state, it changes it.
    pub(super) fn show_tuning(&mut self, state: Option<bool>) -> Result<(), String> {
        let open = state.unwrap_or(!self.shown.tuning);
        if open {
            self.tune_mut()?;
        }
        self.shown.tuning = open;
        Ok(())
    }

    /// The panel shows the outcome too.
    pub(crate) fn request_tuning(&mut self, request: TuneRequest) -> Result<(), String> {
        self.tuning.status = None;
        let outcome = self.answer(request);
        outcome.inspect_err(|cause| self.tuning.status = Some(Err(cause.clone())))
    }

    fn tune_mut(&mut self) -> Result<(String, &mut Tune), String> {
        let (asset, vehicle) = self.tuned_mount().map(|mount| (mount.asset().to_owned(), mount.vehicle().clone()))?;
        Ok((asset.clone(), self.tuning.tunes.entry(asset).or_insert_with(|| Tune::new(vehicle))))
    }

    fn answer(&mut self, request: TuneRequest) -> Result<(), String> {
        let (asset, tune) = self.tune_mut()?;
        match request {
            TuneRequest::Set(name, value) => tune.set(&name, value)?,
            TuneRequest::ResetAll => tune.reset(),
            TuneRequest::Open(section) => self.tuning.section = section,
            TuneRequest::Print => {
                let lines = if tune.changes().is_empty() { "# Nothing is tuned.".to_owned() } else { tune.lines() };
                self.print(format!("# {asset}\n{lines}"));
                self.tuning.status = Some(Ok("Printed to the terminal and the console".to_owned()));
            }
            TuneRequest::Save if tune.changes().is_empty() => return Err("nothing is tuned".to_owned()),
            TuneRequest::Save => {
                let (edits, changes) = (tune.edits(), tune.changes().clone());
                let saver = self.tuning.saver.as_ref().ok_or(NO_RECIPES)?;
                if self.tuning.is_saving() {
                    return Err("the last save has not finished".to_owned());
                }
                self.tuning.saving = Some(saver.start(asset.clone(), edits));
                self.tuning.saved = (asset, changes);
            }
        }
        self.fit_tunes();
        Ok(())
    }

    /// Once a step: closes the panel of a player who has got out, and hears of a save that has ended.
    pub(super) fn follow_tuning(&mut self) {
        self.shown.tuning = self.shown.tuning && self.tune_mut().is_ok();
        let Some(outcome) = self.tuning.saving.as_mut().and_then(Saving::outcome) else { return };
        let (Ok(said) | Err(said)) = &outcome;
        self.announce(said);
        if outcome.is_err() {
            self.tuning.saved = Default::default();
        }
        (self.tuning.saving, self.tuning.status) = (None, Some(outcome));
    }

    /// Gives each mount its asset's tune. AI drivers have planned for their cars as built, and so keep them.
    pub(super) fn fit_tunes(&mut self) {
        let own = self.mount().map(Mount::id);
        let is_ai = |id| self.world.race().and_then(|race| race.standing(id)).is_some_and(|(_, it)| it.ai);
        let stale = self.world.mounts().filter_map(|mount| {
            let tune = self.tuning.tunes.get(mount.asset())?;
            let is_due = !Arc::ptr_eq(tune.vehicle(), mount.vehicle()) && tune.vehicle() != mount.vehicle();
            let is_tuned = **mount.vehicle() != *tune.built();
            (is_due && (is_tuned || Some(mount.id()) == own || !is_ai(mount.id())))
                .then(|| (mount.id(), tune.vehicle().clone()))
        });
        stale.collect::<Vec<_>>().into_iter().for_each(|(id, vehicle)| self.world.refit(id, vehicle));
    }

    /// Keeps the unsaved changes through a reload from `old`. It says which had to be dropped, and prints those.
    pub(super) fn rebase_tuning(&mut self, old: &Out) -> anyhow::Result<Vec<String>> {
        let (built, mut dropped) = (self.out.names::<Vehicle>(), Vec::new());
        let Tuning { tunes, saved, .. } = &mut self.tuning;
        for (asset, tune) in tunes.iter_mut() {
            if built.contains(asset) && self.out.differs_from(old, &format!("map/{asset}.json")) {
                let (lines, none) = (tune.lines(), Changes::new());
                let saved = if saved.0 == *asset { &saved.1 } else { &none };
                if let Err(cause) = tune.rebase(Arc::new(self.out.load(asset)?), saved) {
                    eprintln!("# {asset}\n{lines}");
                    dropped.push(format!("the tuning of `{asset}` is dropped, as {cause}"));
                }
            }
        }
        self.fit_tunes();
        Ok(dropped)
    }
}

const NO_RECIPES: &str = "there are no recipes to save into: run `paddock play` in the project, or print the lines";

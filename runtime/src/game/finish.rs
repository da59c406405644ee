//! The end of the player's race: a best time is kept, the racing driver takes their car round, and the results come up.

use paddock_sim::{Autopilot, DriveInput, MountId, Request, Standing};
use paddock_vehicle::race::TimeTrial;

use super::{Game, Home};

/// Seconds from the line to the results. By then the player has stopped pressing keys that the menu would take.
const RESULTS_AFTER: f64 = 2.0;
/// The share of its grip that the car is driven at.
const PACE: f32 = paddock_formats::level::USUAL_PACE;

#[derive(Default)]
pub(super) struct Finish {
    /// The mount that has had its results, or soon will, in this race.
    finished: Option<MountId>,
    /// The world's time at which they are due.
    due: Option<f64>,
    /// By the command `autopilot`.
    pub(super) is_asked_to_drive: bool,
    pilot: Option<Autopilot>,
}

impl Finish {
    /// For when the car has been put somewhere else, or the road has changed.
    pub(super) fn forget_the_road(&mut self) {
        self.pilot = None;
    }
}

impl Game {
    /// The position and the standing of the player's mount.
    pub(crate) fn standing(&self) -> Option<(usize, &Standing)> {
        self.world.race()?.standing(self.mount()?.id())
    }

    pub(crate) fn time_trial(&self) -> &TimeTrial {
        &self.time_trial
    }

    /// After each step.
    pub(super) fn follow_time_trial(&mut self) {
        let had_one = self.time_trial.best().is_some();
        if paddock_presentation::follow_time_trial(&mut self.time_trial, &self.world, self.player) {
            if had_one {
                self.notify("a new best time");
            }
            let kept = self.keeper.as_mut().map(|keeper| keeper.keep_best_times(self.time_trial.best_times()));
            kept.and_then(Result::err).into_iter().for_each(|cause| self.announce(&format!("{cause:#}")));
        }
    }

    /// After each step.
    pub(super) fn follow_finish(&mut self) {
        let is_over =
            |mount| self.world.race().and_then(|it| it.standing(mount)).is_some_and(|(_, it)| it.finish_time.is_some());
        let own = self.mount().map(|mount| mount.id()).filter(|mount| is_over(*mount));
        if self.finish.finished.is_some_and(|mount| !is_over(mount)) {
            // The race has started again.
            (self.finish.finished, self.finish.due) = (None, None);
            self.front.take_if(|menu| menu.home() == Some(Home::Results));
        }
        if own.is_some() && own != self.finish.finished {
            (self.finish.finished, self.finish.due) = (own, Some(self.world.time() + RESULTS_AFTER));
        }
        let (now, is_free) = (self.world.time(), self.front.is_none());
        if self.finish.due.take_if(|due| is_free && now >= *due).is_some() && own.is_some() {
            self.open_front(Home::Results);
        }
    }

    /// What the racing driver does with the player's car, while it has it.
    pub(super) fn autopilot_input(&mut self) -> Option<DriveInput> {
        let is_wanted =
            self.finish.is_asked_to_drive || self.finish.due.is_some() || self.home() == Some(Home::Results);
        let mount = self.mount().map(|mount| mount.id()).filter(|_| is_wanted && self.is_driving());
        self.finish.pilot.take_if(|pilot| Some(pilot.mount()) != mount);
        if self.finish.pilot.as_ref().is_some_and(Autopilot::needs_rescue) && self.ask(Request::Reset).is_ok() {
            self.cut();
        }
        if self.finish.pilot.is_none() {
            self.finish.pilot = Autopilot::new(&self.world, mount?, PACE);
        }
        Some(self.finish.pilot.as_mut()?.drive(&self.world))
    }
}

//! What a new build does to the race.

use paddock_formats::level::Level;
use paddock_formats::{Error, Out};

use super::Race;
use crate::{Mount, World};

impl World {
    /// `rehearsal` is an empty world in which the race of `level` has been started. This world's race goes on, with
    /// those drivers, if it has the same course, laps and field. Returns whether it had to begin again.
    pub(crate) fn revise_race(&mut self, mut rehearsal: World, out: &Out, level: &Level) -> Result<bool, Error> {
        let fresh = rehearsal.race.take();
        let goes_on = self.race.as_ref().zip(fresh.as_ref()).is_some_and(|(race, fresh)| {
            let terms =
                |Race { timing, racers, .. }: &Race| (timing.course_key, timing.laps, timing.interval, racers.len());
            let same_field = race.racers.iter().zip(&fresh.racers).all(|(racer, new)| {
                let has_seat = self.rider(racer.rider).is_some_and(|rider| rider.seat().is_some());
                has_seat && rehearsal.mount(new.mount).map(Mount::name) == self.mount(racer.mount).map(Mount::name)
            });
            race.course == fresh.course && terms(race) == terms(fresh) && same_field
        });
        let Some((race, fresh)) = self.race.as_mut().zip(fresh).filter(|_| goes_on) else {
            self.end_race();
            self.start_level_race(out, level)?;
            return Ok(self.race.as_ref().is_some_and(|race| !race.racers.is_empty()));
        };
        race.pole = fresh.pole;
        for ((racer, mut new), slot) in race.racers.iter_mut().zip(fresh.racers).zip(1..) {
            race.progress.get(&racer.mount).into_iter().for_each(|progress| new.driver.begin(progress.place));
            new.driver.finished = racer.driver.finished;
            race.timing.stagger(&mut new.driver, slot, -race.countdown.min(0.0));
            (racer.driver, racer.slot) = (new.driver, new.slot);
            if let (Some(rider), Some(new)) = (&mut self.riders[racer.rider.0], rehearsal.rider(new.rider)) {
                new.rig().clone_into(&mut rider.rig);
            }
        }
        Ok(false)
    }
}

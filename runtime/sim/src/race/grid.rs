//! Setting a race up: from a level, or from its parts.

use std::sync::Arc;

use indexmap::IndexMap;
use paddock_formats::level::{Level, Line};
use paddock_formats::track::{Course, Track};
use paddock_formats::vehicle::{Role, Vehicle};
use paddock_formats::{Error, Out};
use paddock_vehicle::race::{Driver, grid_slots};

use super::{Race, Racer};
use crate::{MountId, World};

/// For the players who are not on pole.
pub(super) const SPARE_SLOTS: usize = 15;

/// An AI driver and its car.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// The names in `out/` of the vehicle, and of the driver's rig.
    pub asset: String,
    pub rig: String,
    pub vehicle: Arc<Vehicle>,
    pub line: Line,
    /// The share of the car's grip that the driver uses.
    pub pace: f32,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RaceError {
    #[error("the racer `{name}` needs a wheeled vehicle with a driver's seat")]
    CannotRace { name: String },
    #[error("the road has room on its grid for {room} racers")]
    GridFull { room: usize },
}

impl World {
    /// Puts `entries` on the grid behind pole, each beside its driver, and starts the countdown once all are seated.
    /// With zero `laps` it is practice, which never ends. An open road is one lap.
    pub fn start_race(&mut self, track: &Track, course: Course, laps: u32, entries: &[Entry]) -> Result<(), RaceError> {
        let mut race = Race::new(track, course, laps);
        let length = |entry: &Entry| entry.vehicle.model.bounds.max.z - entry.vehicle.model.bounds.min.z;
        let longest = entries.iter().map(length).reduce(f32::max);
        let grid = grid_slots(track, &race.course, entries.len() + 1 + SPARE_SLOTS, longest);
        if !entries.is_empty() && grid.len() <= entries.len() {
            return Err(RaceError::GridFull { room: grid.len().saturating_sub(1) });
        }
        let mut planned = IndexMap::new();
        let mut drivers = Vec::new();
        for entry in entries {
            let seat = entry.vehicle.seats.values().position(|seat| seat.role == Role::Driver);
            let key = (Arc::as_ptr(&entry.vehicle), entry.line == Line::Racing, entry.pace.to_bits());
            let driver =
                planned.entry(key).or_insert_with(|| Driver::new(&race.course, &entry.vehicle, entry.line, entry.pace));
            drivers
                .push(driver.clone().ok().zip(seat).ok_or_else(|| RaceError::CannotRace { name: entry.name.clone() })?);
        }

        self.end_race();
        for ((entry, (driver, index)), &slot) in entries.iter().zip(drivers).zip(grid.iter().skip(1)) {
            let mount = self.add_mount(&entry.name, &entry.asset, entry.vehicle.clone(), slot);
            let seat = &entry.vehicle.seats[index];
            let door = slot.point(seat.entries.first().copied().unwrap_or(seat.hips));
            let rider = self.add_rider(&entry.name, &entry.rig, door, slot.heading());
            // A door may be against a rail on a narrow road. Nothing else can refuse a new rider with these tags.
            let _ = self.set_tags(rider, seat.requires.clone());
            let _ =
                self.request_mount(rider, mount.seat(index)).or_else(|_| self.seat_at_once(rider, mount.seat(index)));
            race.racers.push(Racer { mount, rider, driver, slot });
        }
        race.pole = grid.first().copied();
        race.spare_slots = grid.iter().skip(entries.len() + 1).copied().collect();
        race.line_up(self, None);
        self.race = Some(race);
        Ok(())
    }

    /// Starts the race of `level`, or practice if it has a track and no race.
    pub(crate) fn start_level_race(&mut self, out: &Out, level: &Level) -> Result<(), Error> {
        let Some(name) = level.race.as_ref().map(|race| &race.track).or(level.tracks.first()) else { return Ok(()) };
        let (track, course) = Course::load(out, name)?;

        let mut vehicles: IndexMap<&str, Arc<Vehicle>> = IndexMap::new();
        let mut entries = Vec::new();
        for (name, racer) in level.race.iter().flat_map(|race| &race.racers) {
            if !vehicles.contains_key(racer.vehicle.as_str()) {
                vehicles.insert(&racer.vehicle, Arc::new(out.load(&racer.vehicle)?));
            }
            entries.push(Entry {
                name: name.clone(),
                asset: racer.vehicle.clone(),
                rig: racer.rig.clone(),
                vehicle: vehicles[racer.vehicle.as_str()].clone(),
                line: racer.line,
                pace: racer.pace,
            });
        }
        let laps = level.race.as_ref().map_or(0, |race| race.laps);
        self.start_race(&track, course.on(&track, &level.surfaces), laps, &entries)
            .map_err(|error| out.damaged(&format!("map/{name}.json"), error))?;
        self.set_race_interval(level.race.as_ref().map_or(0.0, |race| race.interval));
        let racers: Vec<_> = self.race.iter().flat_map(|race| &race.racers).map(|racer| racer.mount).collect();
        racers.into_iter().filter(|_| level.headlights).for_each(|mount| self.light_up(mount));
        Ok(())
    }

    /// Makes a race that has yet to start one against the clock, whose cars go `seconds` apart.
    pub fn set_race_interval(&mut self, seconds: f32) {
        let Some(race) = &mut self.race else { return };
        race.timing.interval = seconds;
        (1..).zip(&mut race.racers).for_each(|(slot, racer)| race.timing.stagger(&mut racer.driver, slot, 0.0));
    }

    /// Puts the racers back on the grid, with `pole` ahead of them, and counts down again.
    pub fn restart_race(&mut self, pole: Option<MountId>) {
        if let Some(mut race) = self.race.take() {
            race.line_up(self, pole);
            self.race = Some(race);
        }
    }

    /// Takes the racers and their cars away.
    pub(super) fn end_race(&mut self) {
        for racer in self.race.take().into_iter().flat_map(|race| race.racers) {
            self.remove_rider(racer.rider);
            self.remove_mount(racer.mount);
        }
    }
}

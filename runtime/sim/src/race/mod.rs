//! The race: who is where, and the AI drivers. They are ordinary riders, and drive as a player does.

mod autopilot;
mod grid;
mod guests;
mod revision;
mod spare_cars;
mod standings;

pub use autopilot::Autopilot;
pub use grid::{Entry, RaceError};
pub use standings::{CarReport, RaceReport, Standing};

use std::collections::BTreeMap;

use paddock_formats::motion::Motion;
use paddock_formats::track::{Course, Track};
use paddock_vehicle::BodyState;
use paddock_vehicle::race::{COUNTDOWN, Driver, POLE_REACH, Progress, Timing, Traffic, on_road};

use crate::reset::AHEAD;
use crate::space::Space;
use crate::transform::state_of;
use crate::{Mount, MountId, Phase, RiderId, Transform, World, parallel};

/// Metres outside the tarmac within which a vehicle is reset onto it: any vehicle, and one in the standings.
const RESET_REACH: (f32, f32) = (12.0, 40.0);

pub struct Race {
    course: Course,
    timing: Timing,
    racers: Vec<Racer>,
    pole: Option<Transform>,
    /// The player who called this start, and has pole.
    starter: Option<RiderId>,
    /// The mount that had a driver in it on pole at this start.
    on_pole_at_start: Option<MountId>,
    /// The slots behind the racers, and the other players' mounts that were put in them.
    spare_slots: Vec<Transform>,
    guests: Vec<MountId>,
    /// For the second player and on.
    spare_cars: Vec<MountId>,
    /// Seconds to the start, and after it minus those since.
    countdown: f32,
    /// Of every mount.
    progress: BTreeMap<MountId, Progress>,
    standings: Vec<Standing>,
}

struct Racer {
    mount: MountId,
    rider: RiderId,
    driver: Driver,
    slot: Transform,
}

impl Race {
    fn new(track: &Track, course: Course, laps: u32) -> Self {
        Self {
            timing: Timing::new(track, &course, laps),
            course,
            racers: Vec::new(),
            pole: None,
            starter: None,
            on_pole_at_start: None,
            spare_slots: Vec::new(),
            guests: Vec::new(),
            spare_cars: Vec::new(),
            countdown: 0.0,
            progress: BTreeMap::new(),
            standings: Vec::new(),
        }
    }

    pub fn course(&self) -> &Course {
        &self.course
    }

    pub fn timing(&self) -> &Timing {
        &self.timing
    }

    /// Zero in practice.
    pub fn laps(&self) -> u32 {
        self.timing.laps
    }

    /// Seconds to the start, until it comes.
    pub fn countdown(&self) -> Option<f32> {
        (self.countdown > 0.0).then_some(self.countdown)
    }

    /// The leader first.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// A mount's position, from 1, and its standing.
    pub fn standing(&self, mount: MountId) -> Option<(usize, &Standing)> {
        (1..).zip(&self.standings).find(|(_, standing)| standing.mount == mount)
    }

    pub fn report(&self) -> RaceReport {
        RaceReport { cars: self.standings.iter().map(Standing::report).collect() }
    }

    fn line_up(&mut self, world: &mut World, pole: Option<MountId>) {
        self.timing.restart();
        self.progress.clear();
        self.standings.clear();
        let pole = pole.filter(|mount| self.racers.iter().all(|racer| racer.mount != *mount)).zip(self.pole);
        (self.starter, self.on_pole_at_start) = (None, None);
        self.guests.clear();
        self.countdown = if self.racers.is_empty() && pole.is_none() { 0.0 } else { COUNTDOWN };
        if let Some((mount, slot)) = pole {
            // Whatever was left there changes places with it.
            let parked = self.on_pole(world).filter(|other| *other != mount);
            if let Some((other, vacated)) = parked.zip(world.mount(mount).map(Mount::transform)) {
                world.place_mount(other, vacated);
            }
            world.place_mount(mount, slot);
        }
        for (slot, racer) in (1..).zip(&mut self.racers) {
            let Some(mount) = world.mount(racer.mount) else { continue };
            let progress = Progress::new(&self.course, racer.slot.translation);
            let to_line = self.course.wrap(self.timing.start - progress.place.distance);
            self.standings.push(Standing::new(racer.mount, mount.name(), true, -to_line));
            self.progress.insert(racer.mount, progress);
            racer.driver.begin(progress.place);
            self.timing.stagger(&mut racer.driver, slot, 0.0);
            world.place_mount(racer.mount, racer.slot);
        }
    }

    fn on_pole(&self, world: &World) -> Option<MountId> {
        let pole = self.pole?.translation;
        let mut others = world.mounts().filter(|mount| self.racer(mount.id()).is_none());
        others.find(|mount| mount.transform().translation.distance(pole) < POLE_REACH).map(Mount::id)
    }

    /// Before a step: the drivers give their input.
    pub(crate) fn drive(&mut self, world: &mut World) {
        let dt = world.dt();
        if self.countdown > 0.0 {
            let getting_in = |racer: &Racer| world.rider(racer.rider).is_some_and(|it| it.phase() == Phase::Entering);
            if !self.racers.iter().any(getting_in) {
                self.countdown -= dt;
            }
            let is_driven = |mount: &MountId| world.riders().any(|it| world.mount_driven_by(it.id()) == Some(*mount));
            self.on_pole_at_start = self.on_pole(world).filter(is_driven);
            // Whoever is on pole waits for the start with the rest.
            let waiting = self.on_pole(world).into_iter().chain(self.guests.iter().copied());
            let aboard = waiting
                .filter_map(|mount| world.mount(mount))
                .flat_map(|mount| (0..mount.vehicle().seats.len()).filter_map(|seat| mount.occupant(seat)));
            for rider in self.racers.iter().map(|racer| racer.rider).chain(aboard).collect::<Vec<_>>() {
                // A passenger, or a rider who is not yet seated, is refused and has nothing to do.
                let _ = world.drive(rider, Driver::waiting());
            }
            return;
        }
        self.countdown -= dt;
        if world.replica.is_some() {
            return;
        }
        let mut traffic: Vec<(MountId, Traffic)> = Vec::with_capacity(self.progress.len());
        let in_play = self.progress.iter().filter(|(id, it)| it.on_road || self.racer(**id).is_some());
        traffic.extend(in_play.filter_map(|(id, it)| Some((*id, self.traffic(world.mount(*id)?, it)))));
        Traffic::sort(&mut traffic);

        let mut places = vec![None; self.racers.len()];
        for (place, (id, _)) in traffic.iter().enumerate() {
            self.racer(*id).into_iter().for_each(|racer| places[racer] = Some(place));
        }
        let drivers = self.racers.iter_mut().zip(places).filter_map(|(racer, place)| Some((place?, racer, None)));
        let mut drivers: Vec<_> = drivers.collect();
        drivers.sort_unstable_by_key(|(place, ..)| *place);
        let (mounts, bodies) = (&world.mounts, &world.physics.world.bodies);
        parallel::for_each(&mut drivers, |(place, racer, input)| {
            let (Some(mount), mut near) = (&mounts[racer.mount.0], Vec::new()) else { return };
            Traffic::watched(&self.course, &traffic, *place, &mut near);
            *input =
                Some(racer.driver.drive(&self.course, &state_of(&bodies[mount.body()]), &traffic[*place].1, &near, dt));
        });
        let mut stranded = Vec::new();
        for (_, racer, input) in drivers {
            let is_driving = input.is_some_and(|input| world.drive(racer.rider, input).is_ok());
            if is_driving && (racer.driver.needs_rescue() || self.progress[&racer.mount].cut) {
                stranded.push(racer.mount);
            }
        }
        for mount in stranded {
            self.reset(world, mount);
        }
    }

    /// After a step: the standings follow the cars.
    pub(crate) fn score(&mut self, world: &World) {
        let (now, dt) = (world.time(), world.dt());
        self.progress.retain(|id, _| world.mount(*id).is_some());
        self.standings.retain(|standing| world.mount(standing.mount).is_some());
        let mut gains = BTreeMap::new();
        for mount in world.mounts() {
            let position = mount.transform().translation;
            let progress = self.progress.entry(mount.id()).or_insert_with(|| Progress::new(&self.course, position));
            let gain = progress.follow(&self.course, position);
            let past_line = self.course.gap(self.timing.start, progress.credited);
            let cut = progress.cut;
            let is_car = matches!(mount.vehicle().motion, Motion::Wheeled(_)) && mount.input().is_some();
            if is_car && (0.0..gain).contains(&past_line) && self.standing(mount.id()).is_none() {
                let (covered, took_grid) = (past_line - gain, self.took_grid(world, mount.id()));
                self.standings.push(Standing::joining(mount.id(), mount.name(), covered, -self.countdown, took_grid));
            } else if cut && self.standing(mount.id()).is_none_or(|(_, it)| it.finish_time.is_some()) {
                // A mount that is not racing may join the road where it likes.
                self.progress.remove(&mount.id());
            }
            gains.insert(mount.id(), gain);
        }
        for standing in self.standings.iter_mut().filter(|standing| !standing.ai || self.countdown <= 0.0) {
            let (Some(mount), Some(progress)) = (world.mount(standing.mount), self.progress.get(&standing.mount))
            else {
                continue;
            };
            standing.laps.watch(&self.course, progress, mount.velocity());
            if standing.finish_time.is_none() {
                standing.name_driver(world);
            }
            self.timing.credit(&mut standing.laps, gains[&standing.mount], now, dt);
            if let Ok(racer) = self.racers.binary_search_by_key(&standing.mount, |racer| racer.mount) {
                self.racers[racer].driver.finished = standing.finish_time.is_some();
            }
        }
        self.standings.sort_by(|a, b| a.order(b));
    }

    /// Puts a mount on the road where it left it, clear of the others and of any prop. Returns whether it was near enough.
    pub(crate) fn reset(&mut self, world: &mut World, id: MountId) -> bool {
        let (Some(mount), Some(progress)) = (world.mount(id), self.progress.get(&id)) else { return false };
        let racing = self.standing(id).is_some_and(|(_, standing)| standing.finish_time.is_none());
        let reach = if racing { RESET_REACH.1 } else { RESET_REACH.0 };
        if progress.outside > reach && self.racer(id).is_none() {
            return false;
        }
        let from = if racing { progress.credited } else { progress.place.distance };
        let size = |mount: &Mount| mount.vehicle().model.bounds.min.distance(mount.vehicle().model.bounds.max);
        let clear = |at: &Transform| {
            let mut others = world.mounts().filter(|other| other.id() != id);
            others.all(|it| it.transform().translation.distance(at.translation) > (size(it) + size(mount)) / 2.0)
        };
        let scenery = Space::of(&world.physics).scenery();
        let can_leave = |at: &Transform| {
            let resting = mount.resting(&world.physics, at.translation, at.heading());
            resting.is_some_and(|resting| world.can_leave(mount, &scenery, resting, &[AHEAD]))
        };
        let spot = |back: u8| on_road(&self.course.at(from - 2.0 * f32::from(back)), 0.0);
        let on_road = (0..100).map(spot).find(|at| clear(at) && can_leave(at));
        let at = on_road.or_else(|| world.free_place_near(mount, spot(0))).unwrap_or(spot(0));
        world.place_mount(id, at);

        let progress = Progress::new(&self.course, at.translation);
        if let Some(standing) = self.standings.iter_mut().find(|standing| standing.mount == id) {
            standing.laps.count_reset(&self.course, from, progress.credited);
        }
        if let Some(racer) = self.racer(id) {
            self.racers[racer].driver.begin(progress.place);
        }
        self.progress.insert(id, progress);
        true
    }

    /// Racers are in the order of their mounts.
    fn racer(&self, mount: MountId) -> Option<usize> {
        self.racers.binary_search_by_key(&mount, |racer| racer.mount).ok()
    }

    fn traffic(&self, mount: &Mount, progress: &Progress) -> Traffic {
        let body = BodyState::new(mount.transform(), mount.velocity(), glam::Vec3::ZERO);
        let driver = self.racer(mount.id()).map(|racer| &self.racers[racer].driver);
        Traffic::new(
            &self.course,
            progress.place,
            &body,
            mount.vehicle().model.bounds,
            mount.telemetry().throttle,
            driver,
        )
    }
}

impl World {
    pub fn race(&self) -> Option<&Race> {
        self.race.as_ref()
    }
}

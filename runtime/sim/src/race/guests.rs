//! The race with several players in it, and as a replica has it.

use super::{Race, Standing};
use crate::replica::Snapshot;
use crate::{MountId, RiderId, Transform, World};

/// A slot is taken if a mount is within this many metres of it.
const SLOT_REACH: f32 = 4.0;

impl World {
    /// Starts the race afresh with the `mount` of `driver` on pole, and the other players who were racing or on the
    /// grid behind the AI. During another player's countdown, it only takes the next slot.
    pub(crate) fn enter_race(&mut self, driver: RiderId, mount: MountId) {
        let Some(mut race) = self.race.take() else { return };
        if race.countdown > 0.0 && race.starter.is_some_and(|starter| starter != driver) {
            race.admit(self, mount);
        } else {
            let waiting = race.on_pole(self).into_iter().chain(race.guests.iter().copied());
            let racing = race.standings.iter().map(|standing| standing.mount).chain(waiting);
            let racing = racing.chain(race.spare_cars.iter().copied());
            let driven = |id: &MountId| self.riders().any(|rider| self.mount_driven_by(rider.id()) == Some(*id));
            let others: Vec<_> = racing.filter(|other| *other != mount).filter(driven).collect();
            race.line_up(self, Some(mount));
            race.starter = Some(driver);
            others.into_iter().for_each(|other| race.admit(self, other));
        }
        self.race = Some(race);
    }
}

impl Race {
    /// The first slot behind the racers in which `mount` would have no other.
    pub(super) fn free_slot(&self, world: &World, mount: MountId) -> Option<Transform> {
        let others = || world.mounts().filter(|other| other.id() != mount).map(|other| other.transform().translation);
        self.spare_slots.iter().copied().find(|slot| others().all(|at| at.distance(slot.translation) > SLOT_REACH))
    }

    fn admit(&mut self, world: &mut World, mount: MountId) {
        let slot = self.free_slot(world, mount);
        if let Some(slot) = slot.filter(|_| self.racer(mount).is_none() && !self.guests.contains(&mount)) {
            world.place_mount(mount, slot);
            self.progress.remove(&mount);
            self.standings.retain(|standing| standing.mount != mount);
            self.guests.push(mount);
        }
    }

    /// Whether a player asked for this start, or was on its grid, in `mount`.
    pub(super) fn took_grid(&self, world: &World, mount: MountId) -> bool {
        let starter = self.starter.and_then(|rider| world.mount_driven_by(rider));
        self.guests.contains(&mount) || [starter, self.on_pole_at_start].contains(&Some(mount))
    }

    pub(crate) fn show(&mut self, standings: Vec<Standing>) {
        self.standings = standings;
    }

    /// The countdown, and whether `driven` is held for it behind the racers.
    pub(crate) fn serialise(&mut self, driven: Option<MountId>, snapshot: &mut Snapshot) {
        let mut countdown = self.countdown.max(0.0);
        let mut held = countdown > 0.0 && driven.is_some_and(|mount| self.guests.contains(&mount));
        snapshot.number(&mut countdown);
        snapshot.flag(&mut held);
        if snapshot.is_restoring() {
            self.countdown = countdown;
            self.guests = driven.filter(|_| held).into_iter().collect();
        }
    }
}

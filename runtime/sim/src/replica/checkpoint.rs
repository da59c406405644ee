//! The exact state of one rider, the mount that they drive, and the lifts.

use super::Snapshot;
use crate::mounting::{self, Stage};
use crate::{Mount, MountId, RiderId, World};

/// From one of these, the same inputs give the same motion in any world of the same level, until something that is
/// not in it gets in the way. Its numbers mean something only to this version of this crate.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checkpoint(pub Vec<f32>);

#[doc(hidden)]
impl World {
    /// It changes nothing. It borrows mutably only because it shares its code with [`World::restore`].
    pub fn checkpoint(&mut self, rider: RiderId) -> Checkpoint {
        let mut numbers = Vec::new();
        self.serialise(rider, &mut Snapshot::Saving(&mut numbers));
        Checkpoint(numbers)
    }

    /// In a replica: returns `rider` to `checkpoint`, and from now on simulates the mount that they drove then.
    pub fn restore(&mut self, rider: RiderId, checkpoint: &Checkpoint) {
        self.vacate(rider);
        self.serialise(rider, &mut Snapshot::Restoring(&checkpoint.0));
        self.pending.clear();
        self.physics.refresh();
    }

    /// The mount that a replica's own rider drives.
    pub fn simulated_mount(&self) -> Option<MountId> {
        self.mounts().find(|mount| mount.shown.is_none() && mount.held.is_none()).map(Mount::id)
    }

    fn serialise(&mut self, id: RiderId, snapshot: &mut Snapshot) {
        let driven = if self.replica.is_some() { self.simulated_mount() } else { self.mount_driven_by(id) };
        let mut driven = driven.map(|mount| mount.0);
        snapshot.index(&mut driven, self.mounts.len());
        if snapshot.is_restoring() {
            (0..self.mounts.len()).for_each(|index| self.set_simulated(MountId(index), driven == Some(index)));
        }
        for (index, lift) in self.lifts.iter_mut().enumerate() {
            lift.serialise(snapshot);
            if snapshot.is_restoring() {
                self.physics.raise_deck(index, lift.height());
            }
        }
        if let Some(mount) = driven.and_then(|index| self.mounts[index].as_mut()) {
            mount.serialise(&mut self.physics, snapshot);
        }
        if let Some(race) = &mut self.race {
            race.serialise(driven.map(MountId), snapshot);
        }

        let Some(Some(rider)) = self.riders.get_mut(id.0) else { return };
        rider.character.serialise(snapshot);
        let mut last_mount = rider.last_mount.map(|mount| mount.0);
        snapshot.index(&mut last_mount, self.mounts.len());
        rider.last_mount = last_mount.map(MountId);
        Stage::serialise(&mut rider.stage, &self.mounts, snapshot);
        if snapshot.is_restoring() {
            let look = rider.state.look;
            rider.state = match rider.seat().and_then(|seat| Some((seat, self.mounts[seat.mount.0].as_mut()?))) {
                Some((seat, mount)) => {
                    mount.occupants[seat.index] = Some(id);
                    mounting::state(rider, mount)
                }
                None => rider.character.state(),
            };
            rider.state.look = look;
        }
    }
}

//! Who is who among all the players that a world has had, in this game and in those that it was saved from.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Refusal, RiderId, World};

/// Past this many guests, those who have gone and left nothing behind are forgotten.
const MOST_GUESTS: usize = 4096;

/// The owner of a pack, a lock or a carried vehicle. It is never given to another player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlayerId(pub u32);

/// The player who plays alone or hosts, and so owns the save. The others are guests.
pub const HOST: PlayerId = PlayerId(1);

impl PlayerId {
    /// The highest that is given out.
    pub const LAST: Self = Self(i32::MAX.cast_unsigned());
}

/// What a guest is known again by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuestRecord {
    /// Public. Whoever enrols a guest has first had proof that it is theirs.
    pub key: [u8; 32],
    pub name: Option<String>,
}

impl World {
    /// Makes a rider this player, who owns that player's pack, locks and carried vehicles. Only players burn fuel and
    /// do damage. `nickname` is what the standings call them.
    pub fn set_player(&mut self, rider: RiderId, player: PlayerId, nickname: Option<&str>) -> Result<(), Refusal> {
        let rider = self.rider_mut(rider)?;
        (rider.player, rider.nickname) = (Some(player), nickname.map(str::to_owned));
        if !self.supplies.packs.contains_key(&player) {
            self.supplies.restock(player);
        }
        Ok(())
    }

    pub fn guests(&self) -> &BTreeMap<PlayerId, GuestRecord> {
        &self.supplies.guests
    }

    /// For restoring a save, along with a [pack](World::set_pack) for every player that it mentions.
    pub fn set_guest(&mut self, player: PlayerId, record: GuestRecord) {
        self.supplies.guests.insert(player, record);
    }

    /// The guest who has this record's key, or else a new one. `None` if there is room for no more.
    pub fn enrol(&mut self, record: GuestRecord) -> Option<PlayerId> {
        let known = self.guests().iter().find(|(_, guest)| guest.key == record.key).map(|(player, _)| *player);
        let player = known.or_else(|| self.add_guest())?;
        self.set_guest(player, record);
        Some(player)
    }

    fn add_guest(&mut self) -> Option<PlayerId> {
        let newest = self.packs().last_key_value().map_or(HOST, |(player, _)| HOST.max(*player));
        if self.guests().len() >= MOST_GUESTS {
            self.forget_visitors(newest);
        }
        let player = (self.guests().len() < MOST_GUESTS && newest < PlayerId::LAST).then(|| PlayerId(newest.0 + 1))?;
        self.supplies.restock(player);
        Some(player)
    }

    /// The `newest` stays, as the next id is counted from it.
    fn forget_visitors(&mut self, newest: PlayerId) {
        let keypads = self.all_mounts().filter_map(|mount| mount.condition.keypad.as_ref());
        let friends = keypads.flat_map(|keypad| keypad.friends.iter().copied().chain([keypad.owner]));
        let owners = self.all_mounts().filter_map(|mount| mount.condition.locked_by).chain(friends);
        let kept: BTreeSet<_> = owners.chain(self.riders().filter_map(|rider| rider.player)).chain([newest]).collect();
        let (untouched, supplies) = (self.supplies.starting_pack().collect(), &mut self.supplies);
        supplies.guests.retain(|player, _| {
            let stays = kept.contains(player) || supplies.packs.get(player) != Some(&untouched);
            stays || supplies.packs.remove(player).is_none()
        });
        supplies.hunger.retain(|player, _| supplies.packs.contains_key(player));
    }
}

#[test]
fn a_full_roster_forgets_only_those_who_left_nothing_and_gives_no_id_twice() {
    let mut world = World::new(crate::STEP, &Default::default(), &Default::default());
    let record = |seed: usize| GuestRecord { key: std::array::from_fn(|at| (seed >> (at % 2 * 8)) as u8), name: None };
    let all: Vec<_> = (0..MOST_GUESTS).map(|seed| world.enrol(record(seed)).unwrap()).collect();
    world.set_pack(all[7], [("can".to_owned(), 1)].into());
    let last = world.enrol(record(MOST_GUESTS)).unwrap();
    assert!(all[0] > HOST && all.is_sorted_by(|a, b| a < b) && last > all[MOST_GUESTS - 1]);
    assert_eq!(world.guests().keys().copied().collect::<Vec<_>>(), [all[7], all[MOST_GUESTS - 1], last]);
    assert_eq!(world.enrol(record(7)), Some(all[7]));
}

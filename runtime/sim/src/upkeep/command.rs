//! What a player may do to a mount, when they may, and what comes of it.

use glam::Vec3;
use paddock_formats::upkeep::Item;
use serde::{Deserialize, Serialize};

use super::{Items, Keypad, PlayerId};
use crate::transform::{heading_of, wrap_angle};
use crate::{Cone, Mount, MountId, Phase, Refusal, Rider, RiderId, World};

/// Metres from a mount's hull within which a rider on foot can tend it.
const REACH: f32 = 2.5;
/// In m/s. A mount is not worked on, nor reached from outside, at a greater speed.
const FASTEST: f32 = 1.0;
/// A tank with more than this share is full.
const FULL: f32 = 0.99;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Nobody can then get in or tend it without its code, until the same player unlocks it, or the host does once they
    /// have gone.
    Lock,
    Unlock,
    /// Each takes one item from the player's pack, if the level has one for the job.
    Refuel,
    Repair,
    /// Switches the headlights on or off.
    Lights,
    /// In sRGB. With none, it has its own colour again.
    Paint(Option<[u8; 3]>),
    /// One of the item at this index in [`World::items`] goes from the pack to the store, or back.
    Store(u8),
    Take(u8),
    PickUp,
    /// Of a mount that the player carries: puts it down at the [`World::berth`] for this point and heading.
    Place(Vec3, f32),
    /// Of a mount that the player has locked. Those who knew the last code must enter the new one.
    SetCode(Option<u16>),
    EnterCode(u16),
    /// One of the item at this index goes from the pack onto the mount, to enlarge its store, or back.
    Fit(u8),
    Unfit(u8),
    /// At a mount that takes its driver's food.
    Eat,
}

pub(super) fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

fn take_one(items: &mut Items, name: &str) {
    items.get_mut(name).into_iter().for_each(|count| *count = count.saturating_sub(1));
    items.retain(|_, count| *count > 0);
}

impl World {
    /// The mount that a rider sits in, or else the one within reach that is nearest the middle of `cone`.
    pub fn mount_at_hand(&self, rider: RiderId, cone: Cone) -> Option<MountId> {
        let rider = self.rider(rider)?;
        if let Some(seat) = rider.seat() {
            return Some(seat.mount);
        }
        let feet = rider.character.mover.feet;
        let angle = |mount: &Mount| {
            let marks = [mount.transform().translation, mount.nearest_point(feet)];
            marks.map(|mark| wrap_angle(heading_of(mark - feet) - cone.heading).abs()).into_iter().fold(4.0, f32::min)
        };
        let seen = self.mounts().filter(|mount| self.reaches(rider, mount) && angle(mount) <= cone.half_angle);
        seen.min_by(|a, b| angle(a).total_cmp(&angle(b))).map(Mount::id)
    }

    fn reaches(&self, rider: &Rider, mount: &Mount) -> bool {
        let chest = rider.character.mover.feet + Vec3::Y;
        let nearest = mount.nearest_point(chest);
        match rider.seat() {
            Some(seat) => seat.mount == mount.id(),
            None => {
                nearest.distance(chest) <= REACH
                    && crate::space::Space::of(&self.physics).scenery().is_open(chest, nearest, 0.02)
            }
        }
    }

    /// Whether a rider can get at a mount's store.
    pub fn may_open(&self, rider: RiderId, mount: MountId) -> Result<(), Refusal> {
        let (player, mount) = self.at_hand(rider, mount)?;
        let (upkeep, condition) = (&mount.vehicle().upkeep, &mount.condition);
        require(condition.admits(Some(player)), Refusal::Locked)?;
        let has_things = !condition.store.is_empty() || !condition.fitted.is_empty();
        require(upkeep.storage > 0 || upkeep.expansions > 0 || has_things, Refusal::NotFitted)
    }

    /// The player, and the mount, if it is within their reach.
    fn at_hand(&self, rider: RiderId, mount: MountId) -> Result<(PlayerId, &Mount), Refusal> {
        let rider = self.rider(rider).ok_or(Refusal::NoSuchRider)?;
        let mount = self.mount(mount).filter(|mount| self.reaches(rider, mount)).ok_or(Refusal::NoVehicle)?;
        require(rider.seat().is_some() || mount.velocity().length() <= FASTEST, Refusal::TooFast)?;
        Ok((rider.player.ok_or(Refusal::NoSuchRider)?, mount))
    }

    /// Whether [`crate::Request::Tend`] would be granted now.
    pub fn may_tend(&self, rider: RiderId, id: MountId, command: Command) -> Result<(), Refusal> {
        if let Command::Place(point, heading) = command {
            return self.berth_for(rider, id, point, heading).and_then(|berth| berth.refusal.map_or(Ok(()), Err));
        }
        let (player, mount) = self.at_hand(rider, id)?;
        let (upkeep, condition) = (&mount.vehicle().upkeep, &mount.condition);
        let has = |items: &Items, index: u8| self.item_name(index).is_some_and(|name| items.contains_key(name));
        if let Some(answer) = self.may_work_lock(player, mount, command) {
            return answer;
        }
        let adds = |index: u8| self.items().get_index(index.into()).and_then(|(_, item)| item.storage);
        match command {
            Command::Eat => {
                require(upkeep.food.is_some(), Refusal::NotFitted)?;
                return require(self.food(player) < FULL, Refusal::NoNeed)
                    .and(self.supply(player, |it| it.food).map(drop));
            }
            Command::Fit(index) => {
                self.may_open(rider, id)?;
                require(adds(index).is_some() && upkeep.expansions > 0, Refusal::NotFitted)?;
                require(self.packs().get(&player).is_some_and(|pack| has(pack, index)), Refusal::NoneLeft)?;
                return require(self.count(&condition.fitted, |_| Some(1)) < upkeep.expansions, Refusal::NoRoomToFit);
            }
            Command::Unfit(index) => {
                self.may_open(rider, id).and(require(has(&condition.fitted, index), Refusal::NoneLeft))?;
                let left = self.store_size(mount).saturating_sub(adds(index).unwrap_or_default());
                return require(self.stored(mount) <= left, Refusal::StoreTooFull);
            }
            Command::Store(index) => {
                self.may_open(rider, id)?;
                require(self.packs().get(&player).is_some_and(|pack| has(pack, index)), Refusal::NoneLeft)?;
                return require(self.stored(mount) < self.store_size(mount), Refusal::StoreFull);
            }
            Command::Take(index) => {
                return self.may_open(rider, id).and(require(has(&condition.store, index), Refusal::NoneLeft));
            }
            _ => {}
        }
        let is_inside = mount.occupants.contains(&Some(rider));
        let is_allowed = match command {
            Command::Lights => is_inside || condition.admits(Some(player)),
            Command::Refuel | Command::Repair => condition.admits(Some(player)),
            _ => condition.locked_by.is_none(),
        };
        require(is_allowed, Refusal::Locked)?;
        let mut others = mount.occupants.iter().flatten().filter(|other| **other != rider);
        require(!others.any(|other| self.mount_driven_by(*other).is_some()), Refusal::InUse)?;
        let is_still = require(mount.velocity().length() <= FASTEST, Refusal::TooFast);
        match command {
            Command::Lock => require(upkeep.lockable, Refusal::NotFitted),
            Command::Lights => require(upkeep.headlights.is_some(), Refusal::NotFitted),
            Command::Paint(_) => require(!upkeep.paint.is_empty(), Refusal::NotFitted).and(is_still),
            Command::Refuel => {
                require(condition.fuel < FULL * upkeep.fuel.ok_or(Refusal::NotFitted)?.capacity, Refusal::NoNeed)?;
                is_still.and(self.fuel_for(player, mount).map(drop))
            }
            Command::Repair => {
                require(condition.health < 1.0, Refusal::NoNeed)?;
                is_still.and(self.supply(player, |item| item.repairs).map(drop))
            }
            _ => {
                require(upkeep.portable, Refusal::NotFitted)?;
                require(mount.occupants.iter().all(Option::is_none), Refusal::InUse)
            }
        }
    }

    /// How many of the level's items are in a mount's store.
    pub fn stored(&self, mount: &Mount) -> u32 {
        self.count(&mount.condition.store, |_| Some(1))
    }

    /// How many it holds, with what is fitted to it.
    pub fn store_size(&self, mount: &Mount) -> u32 {
        mount.vehicle().upkeep.storage.saturating_add(self.count(&mount.condition.fitted, |item| item.storage))
    }

    /// Adds up `each` over those of `items` that the level has.
    fn count(&self, items: &Items, each: fn(&Item) -> Option<u32>) -> u32 {
        let counts = self.items().iter().filter_map(|(name, item)| Some(items.get(name)?.saturating_mul(each(item)?)));
        counts.fold(0, u32::saturating_add)
    }

    /// As [`Self::supply`]. A battery takes no item, and is charged at a depot if the level has any.
    fn fuel_for(&self, player: PlayerId, mount: &Mount) -> Result<(Option<String>, f32), Refusal> {
        if mount.vehicle().upkeep.fuel.is_none_or(|fuel| !fuel.electric) {
            return self.supply(player, |item| item.fuel);
        }
        let depots = &self.supplies.depots;
        let is_near =
            depots.iter().any(|depot| mount.nearest_point(depot.position).distance(depot.position) < depot.reach);
        require(is_near || depots.is_empty(), Refusal::NoCharger).map(|()| (None, f32::MAX))
    }

    fn item_name(&self, index: u8) -> Option<&String> {
        self.items().get_index(index.into()).map(|(name, _)| name)
    }

    /// The first item in a player's pack that `gives` something, and how much. With none in the level, it is free.
    fn supply(&self, player: PlayerId, gives: fn(&Item) -> Option<f32>) -> Result<(Option<String>, f32), Refusal> {
        let useful = || self.items().iter().filter_map(|(name, item)| Some((name, gives(item)?)));
        let Some((first, _)) = useful().next() else { return Ok((None, f32::MAX)) };
        let found = useful().find(|(name, _)| self.packs().get(&player).is_some_and(|pack| pack.contains_key(*name)));
        found.map(|(name, amount)| (Some(name.clone()), amount)).ok_or_else(|| Refusal::Lacks(first.replace('_', " ")))
    }

    pub(crate) fn tend(&mut self, rider: RiderId, id: MountId, command: Command) -> Result<(), Refusal> {
        self.may_tend(rider, id, command)?;
        let player = self.rider(rider).and_then(|rider| rider.player).ok_or(Refusal::NoSuchRider)?;
        if self.replica.is_some() {
            return Ok(());
        }
        let mut condition = self.any_mount(id).ok_or(Refusal::NoVehicle)?.condition.clone();
        let mut pack = self.packs().get(&player).cloned().unwrap_or_default();
        match command {
            Command::Lock => {
                condition.locked_by = Some(player);
                condition.keypad.take_if(|keypad| keypad.owner != player);
            }
            Command::SetCode(code) => {
                condition.keypad = code.map(|code| Keypad { owner: player, code, ..Keypad::default() });
            }
            Command::EnterCode(code) => {
                let now = self.time();
                self.mounts[id.0].iter_mut().try_for_each(|mount| mount.try_code(code, now))?;
                condition.keypad.iter_mut().for_each(|keypad| _ = keypad.friends.insert(player));
            }
            Command::Eat => {
                let (item, amount) = self.supply(player, |item| item.food)?;
                self.set_hunger(player, 1.0 - self.food(player) - amount);
                item.iter().for_each(|item| take_one(&mut pack, item));
            }
            Command::Unlock => condition.locked_by = None,
            Command::Lights => condition.lights = !condition.lights,
            Command::Paint(colour) => condition.paint = colour,
            Command::Refuel | Command::Repair => {
                let (level, (item, amount)) = match command {
                    Command::Refuel => {
                        (&mut condition.fuel, self.fuel_for(player, self.mount(id).ok_or(Refusal::NoVehicle)?)?)
                    }
                    _ => (&mut condition.health, self.supply(player, |item| item.repairs)?),
                };
                *level += amount;
                item.iter().for_each(|item| take_one(&mut pack, item));
            }
            Command::Store(index) | Command::Take(index) | Command::Fit(index) | Command::Unfit(index) => {
                let name = self.item_name(index).ok_or(Refusal::NoneLeft)?;
                let (from, to) = match command {
                    Command::Store(_) => (&mut pack, &mut condition.store),
                    Command::Take(_) => (&mut condition.store, &mut pack),
                    Command::Fit(_) => (&mut pack, &mut condition.fitted),
                    _ => (&mut condition.fitted, &mut pack),
                };
                take_one(from, name);
                to.entry(name.clone()).and_modify(|count| *count = count.saturating_add(1)).or_insert(1);
            }
            Command::PickUp => (condition.carried_by, condition.lights) = (Some(player), false),
            Command::Place(point, heading) => {
                self.place_mount(id, self.berth_for(rider, id, point, heading)?.transform);
                (condition.carried_by, condition.placed) = (None, true);
            }
        }
        self.set_pack(player, pack);
        self.set_condition(id, condition);
        Ok(())
    }

    /// The mounts that a rider has picked up.
    pub fn carried_by(&self, rider: RiderId) -> impl Iterator<Item = &Mount> {
        let player = self.rider(rider).filter(|rider| rider.phase() == Phase::OnFoot).and_then(|rider| rider.player);
        self.all_mounts().filter(move |mount| player.is_some() && mount.condition.carried_by == player)
    }
}

//! Living with a vehicle: its condition, what players carry, and what they may do with both.

mod berth;
mod command;
mod lock;
mod roster;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use paddock_formats::motion::Motion;
use paddock_formats::upkeep::{Depot, Item, Upkeep};

pub use berth::Berth;
pub use command::Command;
pub use lock::{CODES, Keypad};
pub use roster::{GuestRecord, HOST, PlayerId};

use crate::{Event, Mount, MountEvent, MountId, RiderId, World};

/// In m/s. An engine that idles burns as it would at this speed.
const IDLE_SPEED: f32 = 1.0;
/// The share of its drive that a vehicle has with the last of its health.
const WEAKEST: f32 = 0.5;
/// The share of their strength that a rider who has no food left pedals with.
const FAMISHED: f32 = 0.5;
/// The share of the energy that gets from a battery to its motor's shaft, or back.
const ELECTRIC_EFFICIENCY: f32 = 0.9;
const JOULES_IN_A_MWH: f32 = 3.6e9;
/// Steps between two draws on a battery or a rider's food. One step's would be lost in rounding.
const DRAW_EVERY: u64 = 6;

/// How many there are of each item, by its name in the level. None is listed at zero.
pub type Items = BTreeMap<String, u32>;

/// What has become of a mount.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Condition {
    /// In the unit of its `capacity`.
    pub fuel: f32,
    /// From 0, wrecked, to 1.
    pub health: f32,
    pub lights: bool,
    /// In sRGB.
    pub paint: Option<[u8; 3]>,
    pub store: Items,
    /// The items that enlarge its store.
    pub fitted: Items,
    pub locked_by: Option<PlayerId>,
    /// It is kept while the mount is unlocked, for when its owner locks it again.
    pub keypad: Option<Keypad>,
    /// While it is carried, it is not among the world's [mounts](World::mounts).
    pub carried_by: Option<PlayerId>,
    /// A player has put it down, so it is no longer where the level has it.
    pub placed: bool,
}

impl Condition {
    /// As it is when the level starts.
    pub fn new(upkeep: &Upkeep) -> Self {
        Self { fuel: upkeep.fuel.map_or(0.0, |fuel| fuel.capacity * fuel.start), health: 1.0, ..Self::default() }
    }

    /// What it leaves of a vehicle's drive.
    pub(crate) fn power(&self, upkeep: &Upkeep) -> f32 {
        let runs = self.health > 0.0 && (upkeep.fuel.is_none() || self.fuel > 0.0);
        if runs { WEAKEST + (1.0 - WEAKEST) * self.health } else { 0.0 }
    }

    /// Brings it within what a vehicle with `upkeep` can have. What is in its store stays, to be taken out.
    pub(crate) fn fit(&mut self, upkeep: &Upkeep) {
        self.fuel = paddock_vehicle::scalar::within(self.fuel, 0.0, upkeep.fuel.map_or(0.0, |fuel| fuel.capacity));
        self.health =
            if upkeep.damage.is_some() { paddock_vehicle::scalar::within(self.health, 0.0, 1.0) } else { 1.0 };
        self.lights &= upkeep.headlights.is_some();
    }
}

/// The level's items, and who has them.
#[derive(Default)]
pub(crate) struct Supplies {
    pub(crate) items: IndexMap<String, Item>,
    pub(crate) depots: Vec<Depot>,
    /// A player's pack outlasts their rider.
    packs: BTreeMap<PlayerId, Items>,
    /// The share of their food that players have used up. None is listed at zero.
    hunger: BTreeMap<PlayerId, f32>,
    guests: BTreeMap<PlayerId, GuestRecord>,
}

impl Supplies {
    fn starting_pack(&self) -> impl Iterator<Item = (String, u32)> {
        self.items.iter().filter(|(_, item)| item.carried > 0).map(|(name, item)| (name.clone(), item.carried))
    }

    /// Tops a player's pack up to what they start with.
    fn restock(&mut self, player: PlayerId) {
        let mut pack = self.packs.remove(&player).unwrap_or_default();
        for (name, carried) in self.starting_pack() {
            pack.entry(name).and_modify(|count| *count = carried.max(*count)).or_insert(carried);
        }
        self.packs.insert(player, pack);
    }
}

impl World {
    /// The kinds of item in the level.
    pub fn items(&self) -> &IndexMap<String, Item> {
        &self.supplies.items
    }

    /// What each player carries.
    pub fn packs(&self) -> &BTreeMap<PlayerId, Items> {
        &self.supplies.packs
    }

    pub fn set_pack(&mut self, player: PlayerId, pack: Items) {
        self.supplies.packs.insert(player, pack);
    }

    /// The share of their food that each hungry player has used up.
    pub fn hunger(&self) -> &BTreeMap<PlayerId, f32> {
        &self.supplies.hunger
    }

    /// From 0 to 1.
    pub fn food(&self, player: PlayerId) -> f32 {
        1.0 - self.hunger().get(&player).unwrap_or(&0.0)
    }

    pub fn set_hunger(&mut self, player: PlayerId, share: f32) {
        self.supplies.hunger.insert(player, paddock_vehicle::scalar::within(share, 0.0, 1.0));
        self.supplies.hunger.retain(|_, share| *share > 0.0);
    }

    /// Each mount that takes its driver's food, with that player.
    fn hungry_work(&self) -> Vec<(MountId, PlayerId)> {
        let driving = self.riders().filter_map(|rider| Some((rider.player?, self.mount_driven_by(rider.id())?)));
        let takes_food = |id: MountId| self.mount(id).is_some_and(|mount| mount.vehicle().upkeep.food.is_some());
        driving.filter(|(_, id)| takes_food(*id)).map(|(player, id)| (id, player)).collect()
    }

    /// Before a step: weakens the pedals under those who have no food left.
    pub(crate) fn tire(&mut self) {
        let mut famished = self.hungry_work();
        famished.retain(|(_, player)| self.food(*player) <= 0.0);
        for mount in self.mounts.iter_mut().flatten() {
            let has_pedals = matches!(&mount.vehicle().motion, Motion::Wheeled(car) if car.pedals.is_some());
            mount.vigour = if has_pedals && famished.iter().any(|(id, _)| *id == mount.id()) { FAMISHED } else { 1.0 };
        }
    }

    /// Gives a mount `condition`, as far as its vehicle can have it. If it is carried, its riders are stood beside it.
    pub fn set_condition(&mut self, id: MountId, mut condition: Condition) {
        let Some(Some(mount)) = self.mounts.get_mut(id.0) else { return };
        condition.fit(&mount.vehicle().upkeep);
        let (was_carried, riders) = (mount.is_carried(), mount.occupants.clone());
        mount.condition = condition;
        if mount.is_carried() != was_carried {
            mount.show_to_physics(&mut self.physics);
            for rider in riders.into_iter().flatten() {
                self.unseat(rider);
                self.settle_rider(rider);
            }
        }
    }

    /// Puts what a departing guest carries back where they took it from, or else where the level has it.
    pub(crate) fn leave_behind(&mut self, rider: RiderId) {
        let guest = self.rider(rider).and_then(|rider| rider.player).filter(|it| *it != HOST && self.replica.is_none());
        let carried = self.all_mounts().filter(|mount| guest.is_some() && mount.condition.carried_by == guest);
        for id in carried.map(Mount::id).collect::<Vec<_>>() {
            let Some(mount) = self.any_mount(id) else { continue };
            let berth = self.berth(mount, mount.transform().translation, mount.transform().heading());
            let place = if berth.refusal.is_none() { berth.transform } else { mount.home };
            let condition = Condition { carried_by: None, ..mount.condition.clone() };
            self.place_mount(id, place);
            self.set_condition(id, condition);
        }
    }

    /// After a step: burns fuel and food, counts crashes, and tops up the packs of those at a depot.
    pub(crate) fn wear(&mut self, dt: f32) {
        let drawn = if self.tick().is_multiple_of(DRAW_EVERY) { DRAW_EVERY as f32 * dt } else { 0.0 };
        for (id, player) in self.hungry_work() {
            let Some(mount) = self.mount(id) else { continue };
            let Some(food) = mount.vehicle().upkeep.food else { continue };
            let is_sprinting = mount.controls.input.turbo && mount.vehicle().traits.turbo.is_some();
            let eaten = mount.telemetry().throttle * drawn / if is_sprinting { food.under_turbo } else { food.lasts };
            self.set_hunger(player, self.hunger().get(&player).unwrap_or(&0.0) + eaten);
        }
        for mount in self.mounts.iter_mut().flatten().filter(|mount| mount.controls.by_player) {
            if let Some(battery) = mount.vehicle().upkeep.fuel.filter(|fuel| fuel.electric) {
                let left = mount.condition.fuel - mount.battery_power() * drawn / JOULES_IN_A_MWH;
                mount.condition.fuel = paddock_vehicle::scalar::within(left, 0.0, battery.capacity);
            } else if let Some(fuel) = mount.vehicle().upkeep.fuel {
                let (input, power) = (&mount.controls.input, mount.controls.conditions.power);
                let turbo = paddock_vehicle::Governor::turbo(&mount.vehicle().traits, input, power).unwrap_or(1.0);
                let pace = mount.velocity().length().max(IDLE_SPEED) * (power * turbo).max(1.0);
                mount.condition.fuel = (mount.condition.fuel - fuel.capacity * pace * dt / fuel.range).max(0.0);
            }
        }
        for event in &self.pending {
            if let Event::Mount { mount, event: MountEvent::Impact { speed, .. } } = *event
                && let Some(mount) =
                    self.mounts[mount.0].as_mut().filter(|it| it.controls.by_player || !it.controls.driven)
                && let Some(damage) = mount.vehicle().upkeep.damage
            {
                let harm = (speed - damage.from).max(0.0) / (damage.wrecked_by - damage.from);
                mount.condition.health = (mount.condition.health - harm).max(0.0);
            }
        }
        for rider in self.riders.iter().flatten() {
            let is_near = |depot: &Depot| depot.position.distance(rider.state().transform.translation) < depot.reach;
            if let Some(player) = rider.player.filter(|_| self.supplies.depots.iter().any(is_near)) {
                self.supplies.restock(player);
            }
        }
    }
}

impl Mount {
    pub fn condition(&self) -> &Condition {
        &self.condition
    }

    /// Whether it has the fuel and the health to go.
    pub fn runs(&self) -> bool {
        self.condition.power(&self.vehicle().upkeep) > 0.0
    }

    /// The watts that its motor takes from the battery. They are negative as it regenerates.
    fn battery_power(&self) -> f32 {
        let (Motion::Wheeled(car), now) = (&self.vehicle().motion, self.telemetry()) else { return 0.0 };
        let driving = now.engine_load * car.engine.torque.at(now.rpm);
        let braking = (1.0 - now.throttle) * car.engine.braking * car.braking_share(now.rpm);
        let shaft = (driving - braking) * now.rpm * std::f32::consts::TAU / 60.0;
        if shaft > 0.0 { shaft / ELECTRIC_EFFICIENCY } else { shaft * ELECTRIC_EFFICIENCY }
    }

    pub(crate) fn is_carried(&self) -> bool {
        self.condition.carried_by.is_some()
    }
}

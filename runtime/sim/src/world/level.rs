//! Fills a world from a built level.

use std::collections::BTreeMap;
use std::sync::Arc;

use paddock_formats::collision::Collision;
use paddock_formats::level::{Level, Player};
use paddock_formats::vehicle::{Role, Vehicle};
use paddock_formats::{Error, Out};

use crate::{MountId, RiderId, Transform, World};

impl World {
    /// The world of `level` with its vehicles in place, and the rider who is the player.
    pub fn from_level(out: &Out, level: &Level, collision: &Collision, dt: f32) -> Result<(Self, RiderId), Error> {
        let mut world = Self::new(dt, collision, &level.surfaces);
        world.furnish(level);
        let mut vehicles: BTreeMap<&str, Arc<Vehicle>> = BTreeMap::new();
        for (name, placement) in &level.vehicles {
            let vehicle = match vehicles.get(placement.asset.as_str()) {
                Some(vehicle) => vehicle.clone(),
                None => Arc::new(out.load(&placement.asset)?),
            };
            vehicles.insert(&placement.asset, vehicle.clone());
            world.add_mount(name, &placement.asset, vehicle, Transform::upright(placement.position, placement.heading));
        }

        world.start_level_race(out, level)?;

        let player = world.add_player("player", &level.player);
        let _ = world.set_player(player, crate::HOST, None);
        let own = world.rider(player).and_then(|rider| rider.seat()).filter(|_| level.headlights);
        own.into_iter().for_each(|seat| world.light_up(seat.mount));
        Ok((world, player))
    }

    /// Turns on a mount's headlights, if it has any.
    pub(crate) fn light_up(&mut self, id: MountId) {
        if let Some(mut condition) = self.mount(id).map(|mount| mount.condition().clone()) {
            condition.lights = true;
            self.set_condition(id, condition);
        }
    }

    /// Gives it the level's lifts, water, items and depots, in place of any that it has.
    pub(crate) fn furnish(&mut self, level: &Level) {
        self.lifts = crate::lift::install(&level.lifts, &self.lifts, &mut self.physics);
        self.water = level.water.values().copied().collect();
        (self.supplies.items, self.supplies.depots) = (level.items.clone(), level.depots.values().copied().collect());
    }

    /// Adds a rider where a level has its player start.
    pub fn add_player(&mut self, name: &str, start: &Player) -> RiderId {
        let player = self.add_rider(name, &start.rig, start.position, start.heading);
        if let Some(mount) = start.seated_in.as_deref().and_then(|name| self.mount_named(name)) {
            let mut seats: Vec<_> = mount.seats().map(|(id, _, seat)| (seat.role != Role::Driver, id)).collect();
            seats.sort();
            // A player whom no seat admits starts on foot.
            seats.into_iter().any(|(_, seat)| self.seat_at_once(player, seat).is_ok());
        }
        player
    }
}

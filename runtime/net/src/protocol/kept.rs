//! What a snapshot says of each mount's condition and each player's pack. A client takes these as they come.

use paddock_sim::{Condition, Items, MountId, World};

use super::row::{FINE, Row};
use super::{Key, Table};

/// Steps to a cubic metre. One is a hundredth of a litre.
const CENTILITRES: f32 = 1e5;

pub(super) fn describe(world: &World, mounts: &[MountId]) -> Vec<(Key, Vec<i32>)> {
    let conditions = world.all_mounts().filter_map(|mount| {
        let key = Key::Condition(mounts.binary_search(&mount.id()).ok()?.try_into().ok()?);
        Some((key, Row::write(mount.condition().clone(), |row, it| condition(row, it, world))))
    });
    let is_news = !world.items().is_empty() || world.all_mounts().any(|mount| mount.vehicle().upkeep.food.is_some());
    let packs = world.riders().filter(|_| is_news).filter_map(|rider| {
        let (&player, own) = world.packs().get_key_value(&rider.player()?)?;
        Some((Key::Pack(player), Row::write((own.clone(), world.food(player)), |row, it| pack(row, it, world))))
    });
    conditions.chain(packs).collect()
}

pub(crate) fn show_kept(table: &Table, world: &mut World, mounts: &[MountId]) {
    for (key, numbers) in &table.0 {
        match *key {
            Key::Condition(index) if usize::from(index) < mounts.len() => {
                let read = Row::read(numbers, Condition::default(), |row, it| condition(row, it, world));
                world.set_condition(mounts[usize::from(index)], read);
            }
            Key::Pack(player) => {
                let (own, food) = Row::read(numbers, Default::default(), |row, it| pack(row, it, world));
                world.set_pack(player, own);
                world.set_hunger(player, 1.0 - food);
            }
            _ => {}
        }
    }
}

fn condition(row: &mut Row, condition: &mut Condition, world: &World) {
    rounded_up(row, &mut condition.fuel, CENTILITRES);
    rounded_up(row, &mut condition.health, FINE);
    row.flags([&mut condition.lights, &mut condition.placed]);
    row.option(&mut condition.paint, |row, colour| colour.iter_mut().for_each(|channel| row.whole(channel)));
    row.option(&mut condition.locked_by, |row, player| row.whole(&mut player.0));
    row.option(&mut condition.carried_by, |row, player| row.whole(&mut player.0));
    items(row, &mut condition.store, world);
    items(row, &mut condition.fitted, world);
    // The code stays on the server.
    row.option(&mut condition.keypad, |row, keypad| {
        let mut friends = Vec::from_iter(keypad.friends.iter().copied());
        row.whole(&mut keypad.owner.0);
        row.list(&mut friends, |row, player| row.whole(&mut player.0));
        keypad.friends = friends.into_iter().collect();
    });
}

/// With its player's food.
fn pack(row: &mut Row, (own, food): &mut (Items, f32), world: &World) {
    items(row, own, world);
    rounded_up(row, food, FINE);
}

/// So that what runs on the server runs on the client.
fn rounded_up(row: &mut Row, value: &mut f32, steps: f32) {
    let mut count = (*value * steps).ceil() as i32;
    row.whole(&mut count);
    *value = count as f32 / steps;
}

/// A count for each of the level's.
fn items(row: &mut Row, items: &mut Items, world: &World) {
    let counted = world.items().keys().filter_map(|name| {
        let mut count = items.get(name).copied().unwrap_or_default();
        row.whole(&mut count);
        (count > 0).then(|| (name.clone(), count))
    });
    *items = counted.collect();
}

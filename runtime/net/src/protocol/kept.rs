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
    let packs = world.riders().filter(|_| !world.items().is_empty()).filter_map(|rider| {
        let (&player, pack) = world.packs().get_key_value(&rider.player()?)?;
        Some((Key::Pack(player), Row::write(pack.clone(), |row, it| items(row, it, world))))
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
                world.set_pack(player, Row::read(numbers, Items::new(), |row, it| items(row, it, world)))
            }
            _ => {}
        }
    }
}

fn condition(row: &mut Row, condition: &mut Condition, world: &World) {
    // Both are rounded up, so that what runs on the server runs on the client.
    for (value, steps) in [(&mut condition.fuel, CENTILITRES), (&mut condition.health, FINE)] {
        let mut count = (*value * steps).ceil() as i32;
        row.whole(&mut count);
        *value = count as f32 / steps;
    }
    row.flags([&mut condition.lights, &mut condition.placed]);
    row.option(&mut condition.paint, |row, colour| colour.iter_mut().for_each(|channel| row.whole(channel)));
    row.option(&mut condition.locked_by, |row, player| row.whole(&mut player.0));
    row.option(&mut condition.carried_by, |row, player| row.whole(&mut player.0));
    items(row, &mut condition.store, world);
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

//! A world as rows of whole numbers, and one such table as its changes from another. What stands still costs nothing.

use std::collections::BTreeMap;

use paddock_sim::PlayerId;
use serde::{Deserialize, Serialize};

use super::require;
use crate::Fault;

/// Far more than any level needs. They bound what a false server can make a client hold.
const MOST_ROWS: usize = 8192;
const MOST_NUMBERS: usize = 1 << 18;

/// Mounts and the level's own riders go by their place among the world's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Key {
    /// The checkpoint of the player whom the table is for.
    Own,
    Mount(u16),
    Racer(u16),
    /// By number.
    Player(u8),
    /// Each of these two is by mount. Lap times are apart because they are many and seldom change.
    Standing(u16),
    Laps(u16),
    /// By mount.
    Condition(u16),
    /// Of a player who is in the game.
    Pack(PlayerId),
    /// By player's number.
    Badge(u8),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Table(pub(crate) BTreeMap<Key, Vec<i32>>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Delta {
    removed: Vec<Key>,
    changed: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Change {
    key: Key,
    length: u16,
    /// A bit for each number, which is set if it has a difference.
    mask: Vec<u8>,
    /// postcard writes a small one in a byte.
    differences: Vec<i32>,
}

impl Table {
    pub(crate) fn changes_from(&self, old: &Self) -> Delta {
        let removed = old.0.keys().filter(|key| !self.0.contains_key(key)).copied().collect();
        let changed = self.0.iter().filter(|(key, row)| old.0.get(key) != Some(row)).map(|(&key, row)| {
            let (mut mask, mut differences) = (vec![0; row.len().div_ceil(8)], Vec::new());
            let before = old.0.get(&key).into_iter().flatten().chain(std::iter::repeat(&0));
            for (index, (now, before)) in row.iter().zip(before).enumerate().filter(|(_, (now, before))| now != before)
            {
                mask[index / 8] |= 1 << (index % 8);
                differences.push(now.wrapping_sub(*before));
            }
            Change { key, length: row.len() as u16, mask, differences }
        });
        Delta { removed, changed: changed.collect() }
    }

    pub(crate) fn changed(&self, delta: &Delta) -> Result<Self, Fault> {
        let mut rows = self.0.clone();
        delta.removed.iter().for_each(|key| drop(rows.remove(key)));
        for Change { key, length, mask, differences } in &delta.changed {
            let (row, length) = (rows.entry(*key).or_default(), usize::from(*length));
            require(mask.len() == length.div_ceil(8), Fault::Malformed)?;
            row.resize(length, 0);
            let mut differences = differences.iter();
            for index in (0..length).filter(|index| mask[index / 8] >> (index % 8) & 1 == 1) {
                row[index] = row[index].wrapping_add(*differences.next().ok_or(Fault::Malformed)?);
            }
            require(differences.next().is_none(), Fault::Malformed)?;
        }
        let numbers: usize = rows.values().map(Vec::len).sum();
        require(rows.len() <= MOST_ROWS && numbers <= MOST_NUMBERS, Fault::Oversized)?;
        Ok(Self(rows))
    }
}

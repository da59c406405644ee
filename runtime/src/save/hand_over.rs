//! `--hand-over`: what a host does for a player who can no longer prove who they were.

use std::str::FromStr;

use anyhow::{Result, ensure};
use paddock_sim::{HOST, PlayerId};

use super::file::Save;

#[derive(Clone, Copy, Debug)]
pub(crate) struct HandOver {
    from: PlayerId,
    to: PlayerId,
}

impl FromStr for HandOver {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let id = |text: &str| text.trim().parse().ok().map(PlayerId);
        let ids = text.split_once(':').and_then(|(from, to)| Some(Self { from: id(from)?, to: id(to)? }));
        ids.filter(|ids| ids.from != ids.to).ok_or("give two players' ids from the save, as in 2:5. The host's is 1")
    }
}

impl HandOver {
    /// Returns what to tell the player. After an error, `save` is as it was.
    pub(super) fn apply(self, save: &mut Save) -> Result<String> {
        let Self { from, to } = self;
        ensure!(save.packs.contains_key(&from), "the save has no player with the id {}", from.0);
        ensure!(to == HOST || save.guests.contains_key(&to), "no guest in the save has the id {}", to.0);
        // An empty pack stays, so that the id is not given out again.
        for (item, count) in save.packs.insert(from, Default::default()).unwrap_or_default() {
            let held = save.packs.entry(to).or_default().entry(item).or_default();
            *held = held.saturating_add(count);
        }
        let owners = save.vehicles.values_mut().flat_map(|kept| [&mut kept.locked_by, &mut kept.carried_by]);
        owners.filter(|owner| **owner == Some(from)).for_each(|owner| *owner = Some(to));
        for keypad in save.vehicles.values_mut().filter_map(|kept| kept.keypad.as_mut()) {
            keypad.owner = if keypad.owner == from { to } else { keypad.owner };
            let was_friend = keypad.friends.remove(&from);
            keypad.friends.extend(was_friend.then_some(to));
        }
        Ok(format!("the pack and the locks of id {} now belong to id {}", from.0, to.0))
    }
}

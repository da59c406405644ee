//! What a snapshot says of who each player is.

use paddock_sim::{PlayerId, Rider, RiderId, World};

use super::row::Row;
use crate::Name;

#[derive(Clone, Default)]
pub(crate) struct Badge {
    player: PlayerId,
    name: Option<Name>,
}

impl Badge {
    pub(super) fn describe(rider: &Rider) -> Vec<i32> {
        let name = rider.nickname().and_then(|name| name.parse().ok());
        Row::write(Self { player: rider.player().unwrap_or_default(), name }, Self::fields)
    }

    pub(crate) fn read(numbers: &[i32]) -> Self {
        Row::read(numbers, Self::default(), Self::fields)
    }

    pub(crate) fn pin_on(&self, rider: RiderId, world: &mut World) {
        let _ = world.set_player(rider, self.player, self.name.as_ref().map(Name::as_str));
    }

    /// What is no [`Name`] is read as none.
    fn fields(row: &mut Row, badge: &mut Self) {
        row.whole(&mut badge.player.0);
        let mut letters: Vec<u32> = badge.name.iter().flat_map(|name| name.as_str().chars()).map(u32::from).collect();
        row.list(&mut letters, Row::whole);
        badge.name = letters.into_iter().filter_map(char::from_u32).collect::<String>().parse().ok();
    }
}

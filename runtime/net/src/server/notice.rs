//! Who has come and gone, for a host's log.

use std::fmt;

use crate::{Fault, Name};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// With `again`, they were still in the game and have taken over from their old connection.
    Joined {
        player: usize,
        name: Option<Name>,
        again: bool,
    },
    Left {
        player: usize,
        why: Departure,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Departure {
    Quit,
    TimedOut,
    Dropped(Fault),
}

impl fmt::Display for Notice {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Joined { player, name, again } => {
                write!(text, "player {player} joined{}", if *again { " again" } else { "" })?;
                name.iter().try_for_each(|name| write!(text, " as {name}"))
            }
            Self::Left { player, why: Departure::Quit } => write!(text, "player {player} left"),
            Self::Left { player, why: Departure::TimedOut } => write!(text, "player {player} timed out"),
            Self::Left { player, why: Departure::Dropped(it) } => write!(text, "player {player} was dropped for {it}"),
        }
    }
}

//! The messages, and the checks that each must pass.
//!
//! Inputs and snapshots go unreliably, as the next one makes up for a loss. The invitation, the joining and refusals go
//! reliably.

mod badge;
mod command;
mod connection;
mod fuzzing;
mod greeting;
mod kept;
mod row;
mod scene;
mod table;
#[cfg(test)]
mod tests;

use paddock_sim::Refusal;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) use badge::Badge;
pub(crate) use command::{Command, Wish};
pub(crate) use connection::{Channel, Connection};
pub use fuzzing::decode_every_way;
pub(crate) use greeting::{GREETING_ASKED, Greeting, REFUSED, is_asking};
pub(crate) use kept::show_kept;
pub(crate) use scene::{Happening, Scene, describe, describe_own};
pub(crate) use table::{Delta, Key, Table};

use crate::error::Dismissal;
use crate::{Fault, Invitation, MOST_PLAYERS};

/// Steps from one snapshot to the next.
pub(crate) const SNAPSHOT_EVERY: u32 = 3;
/// How many snapshots a server keeps to write the next as a change from. That is 1.6 s of them.
pub(crate) const BASELINES: usize = 32;
/// An input repeats the commands that the server may lack, up to so many.
pub(crate) const MOST_COMMANDS: usize = 10;
/// Of one player, that are not yet answered.
pub(crate) const MOST_REQUESTS: usize = 8;
/// In one snapshot.
pub(crate) const MOST_HAPPENINGS: usize = 32;
/// The most steps that a client may be ahead of the server.
pub(crate) const FURTHEST_AHEAD: u32 = 120;
/// In bytes. The longest honest input is about 400.
const LONGEST_TO_SERVER: usize = 512;
const LONGEST_TO_CLIENT: usize = 1 << 22;
/// Bounds that leave the arithmetic on ticks and milliseconds room. Each is over a year.
const LAST_TICK: u32 = u32::MAX / 2;
const LAST_MILLISECOND: u64 = 1 << 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ToServer {
    /// The level is loaded. `clock` is the client's own, in milliseconds.
    Join {
        clock: u64,
    },
    Input(Input),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Input {
    /// Of the last command, and when that was due by the client's clock.
    pub(crate) tick: u32,
    pub(crate) clock: u64,
    /// For consecutive ticks.
    pub(crate) commands: Vec<Command>,
    /// Yaw and pitch.
    pub(crate) look: [f32; 2],
    /// The tick of the newest snapshot that the client has.
    pub(crate) seen: u32,
    /// How many requests came before these, which are all that are unanswered, each with its tick.
    pub(crate) answered: u32,
    pub(crate) requests: Vec<(u32, Wish)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ToClient {
    Invitation(Invitation),
    Snapshot(Snapshot),
    Refused(Refusal),
    Dismissed(Dismissal),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub(crate) tick: u32,
    /// The tick of the snapshot that `changes` are from. With none, they are from nothing.
    pub(crate) baseline: Option<u32>,
    /// The player's, from 1.
    pub(crate) number: u8,
    /// The most that the server's clock was ahead of a command's when that arrived, since the last snapshot.
    pub(crate) lag: i64,
    /// The tick of the newest command that has arrived, and how many requests have been answered.
    pub(crate) heard: u32,
    pub(crate) answered: u32,
    pub(crate) changes: Delta,
    pub(crate) happenings: Vec<Happening>,
}

pub(crate) trait Message: Serialize + DeserializeOwned {
    const LONGEST: usize;

    fn check(&self) -> Result<(), Fault>;

    fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a message is plain data")
    }

    fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        require(bytes.len() <= Self::LONGEST, Fault::Oversized)?;
        let Ok((message, [])) = postcard::take_from_bytes::<Self>(bytes) else { return Err(Fault::Malformed) };
        message.check().map(|()| message)
    }
}

pub(crate) fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

/// Text from the other end is shown in a terminal, which must not take it for commands.
fn require_plain(text: &str) -> Result<(), Fault> {
    require(text.len() <= 256 && !text.contains(char::is_control), Fault::Malformed)
}

impl Message for ToServer {
    const LONGEST: usize = LONGEST_TO_SERVER;

    fn check(&self) -> Result<(), Fault> {
        let input = match self {
            Self::Join { clock } => return require(*clock <= LAST_MILLISECOND, Fault::Malformed),
            Self::Input(input) => input,
        };
        require(input.look.iter().all(|angle| angle.is_finite()), Fault::NotFinite)?;
        require(input.requests.iter().all(|(_, wish)| wish.is_finite()), Fault::NotFinite)?;
        require(input.commands.len() <= MOST_COMMANDS && input.requests.len() <= MOST_REQUESTS, Fault::Oversized)?;
        let in_range = (input.commands.len() as u32..=LAST_TICK).contains(&input.tick);
        require(in_range && input.clock <= LAST_MILLISECOND, Fault::Malformed)
    }
}

impl Message for ToClient {
    const LONGEST: usize = LONGEST_TO_CLIENT;

    fn check(&self) -> Result<(), Fault> {
        match self {
            Self::Invitation(invitation) => require_plain(&invitation.level),
            Self::Refused(reason) => require_plain(&reason.to_string()),
            Self::Dismissed(_) => Ok(()),
            Self::Snapshot(snapshot) => {
                require(snapshot.happenings.len() <= MOST_HAPPENINGS, Fault::Oversized)?;
                require((1..=MOST_PLAYERS).contains(&snapshot.number.into()), Fault::Malformed)?;
                require(snapshot.tick <= LAST_TICK && snapshot.lag.unsigned_abs() <= LAST_MILLISECOND, Fault::Malformed)
            }
        }
    }
}

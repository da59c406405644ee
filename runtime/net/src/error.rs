//! Why a game could not be hosted or joined, or has ended. The messages are written for the player.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use crate::MOST_PLAYERS;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot listen on {address}: {cause}")]
    CannotListen { address: SocketAddr, cause: std::io::Error },
    #[error("cannot reach {address}: {cause}")]
    CannotReach { address: SocketAddr, cause: std::io::Error },
    #[error("no game answers at {0}: check the address, and that the host listens there and lets UDP in")]
    NoAnswer(SocketAddr),
    #[error("the host runs {host}, and this is {here}: both need the same")]
    Protocol { host: String, here: String },
    #[error("the host needs a password: give it with --password")]
    NeedsPassword,
    #[error("the host refused the password")]
    WrongPassword,
    #[error(
        "the host has no password, so it may not be the one you meant: to join it anyway, give neither --password nor \
         PADDOCK_PASSWORD"
    )]
    NoPassword,
    #[error("the host's save has room for no more players")]
    RosterFull,
    #[error("you have joined again from another copy of the game: to play as two, give each its own --name")]
    Replaced,
    #[error("the game is full: it has {MOST_PLAYERS} players")]
    Full,
    #[error(
        "the host plays the level `{0}`, which is not in your out/: build the same recipes, or give the same --track"
    )]
    NoSuchLevel(String),
    /// These files of `out/` are not the same as the host's.
    #[error("your out/ differs from the host's in {}: build it from the same recipes", some_of(.0))]
    Differs(Vec<String>),
    #[error("the host dropped you for {0}")]
    Dropped(Fault),
    #[error("the host sent {0}")]
    BadHost(Fault),
    #[error("the host has closed the game")]
    Closed,
    #[error("the host has stopped answering")]
    TimedOut,
}

/// Why a server has done with a peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Dismissal {
    Dropped(Fault),
    Full,
    RosterFull,
    Replaced,
}

impl From<Dismissal> for Error {
    fn from(why: Dismissal) -> Self {
        match why {
            Dismissal::Dropped(fault) => Self::Dropped(fault),
            Dismissal::Full => Self::Full,
            Dismissal::RosterFull => Self::RosterFull,
            Dismissal::Replaced => Self::Replaced,
        }
    }
}

/// What costs a sender the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    #[error("a malformed message")]
    Malformed,
    #[error("an oversized message")]
    Oversized,
    #[error("a number that is not finite")]
    NotFinite,
    #[error("too many messages")]
    TooFrequent,
}

fn some_of(files: &[String]) -> String {
    const LISTED: usize = 8;
    let listed = files[..files.len().min(LISTED)].join(", ");
    if files.len() > LISTED { format!("{listed} and {} more", files.len() - LISTED) } else { listed }
}

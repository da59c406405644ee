//! Paddock's world, shared over a network.
//!
//! A [`Server`] owns the world. A [`Client`] keeps a replica of it, in which it predicts its own rider and the mount
//! that they drive, and shows everything else between two snapshots. Both take packets in and give packets out, and
//! know no socket or clock. [`Host`] and [`Guest`] run them over UDP, and [`SimulatedNetwork`] in one thread.

mod client;
mod error;
mod identity;
mod invitation;
mod protocol;
mod server;
mod simulated;
mod udp;

pub use client::Client;
pub use error::{Error, Fault};
pub use identity::{Identity, Name, Profile, random_secret};
pub use invitation::Invitation;
#[doc(hidden)]
pub use protocol::decode_every_way;
pub use server::{Departure, Notice, Server};
pub use simulated::{Link, Participant, SimulatedNetwork};
pub use udp::{DEFAULT_PORT, Guest, Host};

/// With the host's own, if it has one.
pub const MOST_PLAYERS: usize = 16;

/// The name of the rider of the player with this `number`, in a world where they are not the local one.
pub(crate) fn player_name(number: usize) -> String {
    format!("player_{number}")
}

//! The server and the client over UDP, in real time. netcode encrypts and authenticates every packet of a connection.
//!
//! netcode expects a matchmaker that shares a key with the host, and seals a connect token with it for each client.
//! Here the key is made from the password, so a client who knows that seals their own.

mod guest;
mod host;

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::time::Duration;

use argon2::{Argon2, Block};

pub use guest::Guest;
pub use host::Host;

pub const DEFAULT_PORT: u16 = 7233;

/// After this much silence, the other end is taken to have gone.
const TIMEOUT: Duration = Duration::from_secs(5);
/// netcode's name for the game. It never changes, as the greeting has compared versions already.
const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"PADDOCK\0");
/// A token must list an address that the host has, but a host behind a router does not know its own. So both use this,
/// to which nothing is sent.
const NOMINAL_ADDRESS: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 0));
/// The most datagrams that are read at a time, so that a flood cannot stop the game's steps.
const MOST_DATAGRAMS: usize = 4096;

/// Argon2id, so that each guess at a recorded token costs 19 MiB and tens of milliseconds, and is good for one run of
/// one host.
fn key(password: Option<&str>, salt: [u8; 32]) -> [u8; 32] {
    let mut key = salt;
    if let Some(password) = password {
        let argon2 = Argon2::default();
        let memory = vec![Block::new(); argon2.params().block_count()];
        let hashed = argon2.hash_password_into_with_memory(password.as_bytes(), &salt, &mut key, memory);
        hashed.expect("the salt and the key are of lengths that Argon2 takes");
    }
    key
}

/// Whether a datagram has room for the sequence number that its first byte promises, and for a seal. renetcode 2.0
/// takes both on trust, and panics.
fn is_whole(datagram: &[u8]) -> bool {
    const LONGEST_SEQUENCE: usize = 8;
    const SEAL: usize = 16;
    let sequence = datagram.first().map_or(0, |prefix| usize::from(prefix >> 4));
    sequence <= LONGEST_SEQUENCE && datagram.len() > sequence + SEAL
}

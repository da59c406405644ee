//! The server and the client over UDP, in real time. netcode encrypts and authenticates every packet of a connection.
//!
//! netcode expects a matchmaker that shares a key with the host, and seals a connect token with it for each client.
//! Here each client agrees on a key with the host, in the [`handshake`], and seals their own.

mod guest;
mod handshake;
mod host;
mod session;
#[cfg(test)]
mod tests;

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4, UdpSocket};
use std::time::Duration;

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
/// Seconds for which a connect token is good.
const TOKEN_LIFE: u64 = 30;
/// Two of netcode's [kinds](kind) of packet.
const CONNECTION_REQUEST: u8 = 0;
const RESPONSE: u8 = 3;

/// Of a datagram that [is whole](is_whole).
fn kind(datagram: &[u8]) -> u8 {
    datagram[0] & 0xf
}

/// A datagram that cannot be sent is one more that is lost.
fn send(socket: &UdpSocket, datagram: &[u8], to: SocketAddr) {
    let _ = socket.send_to(datagram, to);
}

/// Whether a datagram has room for the sequence number that its first byte promises, and for a seal. renetcode 2.0
/// takes both on trust, and panics.
fn is_whole(datagram: &[u8]) -> bool {
    const LONGEST_SEQUENCE: usize = 8;
    const SEAL: usize = 16;
    let sequence = datagram.first().map_or(0, |prefix| usize::from(prefix >> 4));
    sequence <= LONGEST_SEQUENCE && datagram.len() > sequence + SEAL
}

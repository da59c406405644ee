//! A host's end of one netcode connection.
//!
//! Each has a netcode server to itself, as each has its own key for the connect token.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};

use super::handshake::{Key, UserData};
use super::{CONNECTION_REQUEST, NOMINAL_ADDRESS, PROTOCOL_ID, RESPONSE, TIMEOUT, kind, send};

/// A guest asks four times a second, for five seconds.
const MOST_CHALLENGES: u32 = 64;
/// netcode sends a keep-alive when it has sent nothing for this long.
const KEEP_ALIVE: Duration = Duration::from_millis(250);

pub(super) enum Heard {
    Nothing,
    Connected(Box<UserData>),
    Packet(Vec<u8>),
    Goodbye,
}

pub(super) struct Session {
    pub(super) address: SocketAddr,
    /// The guest's public key for this connection, and what that gives.
    pub(super) guest: Key,
    pub(super) token_key: Key,
    netcode: NetcodeServer,
    opened: Duration,
    challenges: u32,
    /// netcode's name for the guest, once they are connected.
    client: Option<u64>,
    stage: Stage,
}

/// A guest reads no payload until they have had a keep-alive, which netcode does not send between payloads.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Welcomed,
    /// They are still answering the challenge, so payloads are held back.
    MissedWelcome,
    Playing,
}

impl Session {
    /// `now` is by the clock that tokens expire on.
    pub(super) fn new(address: SocketAddr, guest: Key, token_key: Key, now: Duration) -> Self {
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: now,
            max_clients: 1,
            protocol_id: PROTOCOL_ID,
            public_addresses: vec![NOMINAL_ADDRESS],
            authentication: ServerAuthentication::Secure { private_key: token_key },
        });
        Self { address, guest, token_key, netcode, opened: now, challenges: 0, client: None, stage: Stage::Welcomed }
    }

    pub(super) fn is_connected(&self) -> bool {
        self.client.is_some()
    }

    /// Answers a connection request, and says whether it did.
    pub(super) fn challenge(&mut self, request: &mut [u8], socket: &UdpSocket) -> bool {
        if self.is_connected() || self.challenges >= MOST_CHALLENGES {
            return false;
        }
        let ServerResult::PacketToSend { payload, .. } = self.netcode.process_packet(self.address, request) else {
            return false;
        };
        send(socket, payload, self.address);
        self.challenges += 1;
        true
    }

    /// Takes any other datagram. After a goodbye, the session must not be used again.
    pub(super) fn take(&mut self, datagram: &[u8], socket: &UdpSocket) -> Heard {
        debug_assert_ne!(kind(datagram), CONNECTION_REQUEST);
        if self.is_connected() && self.stage != Stage::Playing {
            self.stage = if kind(datagram) == RESPONSE { Stage::MissedWelcome } else { Stage::Welcomed };
        }
        match self.netcode.process_packet(self.address, &mut datagram.to_vec()) {
            ServerResult::ClientConnected { client_id, user_data, .. } => {
                self.welcome(client_id, socket);
                Heard::Connected(user_data)
            }
            ServerResult::Payload { payload, .. } => {
                self.stage = Stage::Playing;
                Heard::Packet(payload.to_vec())
            }
            ServerResult::ClientDisconnected { .. } => Heard::Goodbye,
            ServerResult::None | ServerResult::PacketToSend { .. } => Heard::Nothing,
        }
    }

    /// A packet's sequence number is its nonce. renetcode 2.0.0 numbers its challenges from zero, and then the packets
    /// of the connection from zero again under the same key. So as many of those as there were challenges are made
    /// and never sent, of which netcode's own welcome was the first.
    fn welcome(&mut self, client: u64, socket: &UdpSocket) {
        self.client = Some(client);
        for _ in 1..self.challenges {
            let _ = self.netcode.generate_payload_packet(client, &[]);
        }
        self.tend(KEEP_ALIVE, socket);
    }

    pub(super) fn send(&mut self, packet: &[u8], socket: &UdpSocket) {
        if let Some(client) = self.client.filter(|_| self.stage != Stage::MissedWelcome)
            && let Ok((_, datagram)) = self.netcode.generate_payload_packet(client, packet)
        {
            send(socket, datagram, self.address);
        }
    }

    /// Lets `time` pass, and keeps the connection alive. Says whether the guest is still there.
    pub(super) fn tend(&mut self, time: Duration, socket: &UdpSocket) -> bool {
        self.netcode.update(time);
        let Some(client) = self.client else { return self.netcode.current_time() - self.opened <= TIMEOUT };
        if let ServerResult::PacketToSend { payload, .. } = self.netcode.update_client(client) {
            send(socket, payload, self.address);
        }
        // netcode's own timeout is whatever the token says, and the guest made that.
        self.netcode.time_since_last_received_packet(client).is_some_and(|silence| silence <= TIMEOUT)
    }

    pub(super) fn close(mut self, socket: &UdpSocket) {
        let closed = self.client.map(|client| self.netcode.disconnect(client));
        if let Some(ServerResult::ClientDisconnected { payload: Some(goodbye), .. }) = closed {
            send(socket, goodbye, self.address);
        }
    }
}

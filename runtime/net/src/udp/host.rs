//! A server on a socket.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use paddock_sim::STEP;
use renetcode::NETCODE_MAX_PACKET_BYTES;

use super::handshake::{HostKeys, Key};
use super::session::{Heard, Session};
use super::{CONNECTION_REQUEST, MOST_DATAGRAMS, TOKEN_LIFE, is_whole, kind, send};
use crate::protocol::{Greeting, REFUSED, is_asking};
use crate::{Departure, Error, MOST_PLAYERS, Server};

/// The most that a host catches up on. After a longer stall the game goes on from where it was.
const LONGEST_STALL: Duration = Duration::from_secs(1);
/// With those who are joining, rejoining, or being told why they cannot.
const MOST_SESSIONS: usize = 8 * MOST_PLAYERS;
/// New connection requests that are looked at in a step, as each costs a key exchange.
const MOST_KNOCKS: usize = MOST_PLAYERS;
/// In a connection request, the bytes before the second at which its token expires.
const BEFORE_EXPIRY: usize = 22;

/// Dropping it tells its clients that the game is closed.
pub struct Host {
    socket: UdpSocket,
    address: SocketAddr,
    keys: HostKeys,
    needs_password: bool,
    time: Duration,
    /// By their numbers as the server's peers, which count up.
    sessions: BTreeMap<u64, Session>,
    next_peer: u64,
    /// The keys of the guests whose tokens have been opened, with the second at which each token expires. One that was
    /// recorded and sent again would start a second session with the keys and the nonces of the first.
    spent: BTreeMap<Key, u64>,
    knocks_left: usize,
    server: Server,
}

impl Host {
    /// Listens on `address`. With port 0, the system chooses one.
    pub fn bind(address: SocketAddr, password: Option<&str>, server: Server) -> Result<Self, Error> {
        let open = || {
            let socket = UdpSocket::bind(address)?;
            socket.set_nonblocking(true)?;
            Ok((socket.local_addr()?, socket))
        };
        let (address, socket) = open().map_err(|cause| Error::CannotListen { address, cause })?;
        Ok(Self {
            socket,
            address,
            keys: HostKeys::new(password),
            needs_password: password.is_some(),
            time: Duration::ZERO,
            sessions: BTreeMap::new(),
            next_peer: 0,
            spent: BTreeMap::new(),
            knocks_left: 0,
            server,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn server(&self) -> &Server {
        &self.server
    }

    /// Steps in real time, for as long as `go_on` says to after each step.
    pub fn run(&mut self, mut go_on: impl FnMut(&mut Server) -> bool) {
        let (step, mut due) = (Duration::from_secs_f32(STEP), Instant::now());
        while go_on(&mut self.server) {
            due += step;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            if due.elapsed() > LONGEST_STALL {
                due = Instant::now();
            }
            self.time += step;
            self.spent.retain(|_, expiry| self.time.as_secs() < *expiry);
            self.listen();
            self.let_go(step);
            for (peer, packet) in self.server.step() {
                self.sessions.get_mut(&peer).into_iter().for_each(|session| session.send(&packet, &self.socket));
            }
        }
    }

    fn listen(&mut self) {
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        self.knocks_left = MOST_KNOCKS;
        for _ in 0..MOST_DATAGRAMS {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, from)) => self.take(&mut buffer[..length], from),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows reports a datagram that was too long, and a client that has gone, as errors here.
                Err(_) => {}
            }
        }
    }

    fn take(&mut self, datagram: &mut [u8], from: SocketAddr) {
        if is_asking(datagram) {
            let (key, seconds) = (self.keys.public, self.time.as_secs() as u32);
            return send(&self.socket, &Greeting { key, needs_password: self.needs_password, seconds }.encode(), from);
        }
        if !is_whole(datagram) {
            return;
        }
        if kind(datagram) == CONNECTION_REQUEST {
            return self.answer_request(datagram, from);
        }
        // One who rejoins may do so from the address of their old session. Only the right one can open the datagram.
        let mut ended = Vec::new();
        for (&peer, session) in self.sessions.iter_mut().filter(|(_, session)| session.address == from) {
            match session.take(datagram, &self.socket) {
                Heard::Nothing => {}
                Heard::Packet(packet) => self.server.receive(peer, &packet),
                Heard::Goodbye => ended.push(peer),
                Heard::Connected(user_data) => match self.keys.verify(&session.token_key, &user_data) {
                    Some(profile) => drop(self.server.connect(peer, profile)),
                    None => ended.push(peer),
                },
            }
        }
        ended.into_iter().for_each(|peer| self.end(peer, Departure::Quit));
    }

    fn answer_request(&mut self, datagram: &mut [u8], from: SocketAddr) {
        let Some((request, &mut guest)) = datagram.split_last_chunk_mut() else { return };
        if self.spent.contains_key(&guest) {
            let again = self.sessions.values_mut().find(|session| (session.guest, session.address) == (guest, from));
            if let Some(session) = again {
                session.challenge(request, &self.socket);
            }
            return;
        }
        let expiry = request.get(BEFORE_EXPIRY..).and_then(<[u8]>::first_chunk).copied().map(u64::from_le_bytes);
        let is_current = |expiry: &u64| (1..=TOKEN_LIFE).contains(&expiry.saturating_sub(self.time.as_secs()));
        let Some(expiry) = expiry.filter(is_current).filter(|_| self.knocks_left > 0) else { return };
        self.knocks_left -= 1;
        let mut session = Session::new(from, guest, self.keys.token_key(guest), self.time);
        if session.challenge(request, &self.socket) {
            self.spent.insert(guest, expiry);
            self.next_peer += 1;
            self.sessions.insert(self.next_peer, session);
        } else if self.needs_password {
            send(&self.socket, REFUSED, from);
        }
        if self.sessions.len() > MOST_SESSIONS {
            let oldest_waiting = self.sessions.iter().find(|(_, session)| !session.is_connected());
            self.end(oldest_waiting.map_or(self.next_peer, |(peer, _)| *peer), Departure::TimedOut);
        }
    }

    /// Ends the sessions that are silent or that the server has done with, and keeps the rest alive.
    fn let_go(&mut self, step: Duration) {
        let over = self.sessions.iter_mut().filter_map(|(&peer, session)| {
            let is_wanted = !session.is_connected() || self.server.is_connected(peer);
            (!is_wanted || !session.tend(step, &self.socket)).then_some(peer)
        });
        over.collect::<Vec<_>>().into_iter().for_each(|peer| self.end(peer, Departure::TimedOut));
    }

    fn end(&mut self, peer: u64, why: Departure) {
        self.sessions.remove(&peer).into_iter().for_each(|session| session.close(&self.socket));
        self.server.disconnect(peer, why);
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        std::mem::take(&mut self.sessions).into_values().for_each(|session| session.close(&self.socket));
    }
}

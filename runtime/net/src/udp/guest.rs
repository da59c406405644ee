//! A client on a socket.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use paddock_sim::{Refusal, Request, RiderId, STEP, World};
use renetcode::{ClientAuthentication, ConnectToken, DisconnectReason, NETCODE_MAX_PACKET_BYTES, NetcodeClient};

use super::handshake::{Key, Opening};
use super::{CONNECTION_REQUEST, MOST_DATAGRAMS, NOMINAL_ADDRESS, PROTOCOL_ID, TIMEOUT, TOKEN_LIFE, is_whole, kind};
use crate::protocol::{GREETING_ASKED, Greeting, REFUSED};
use crate::{Client, Error, Identity, Invitation};

/// How often the greeting is asked for, and for how long. A host that was started at the same time needs a while.
const ASK_EVERY: Duration = Duration::from_millis(200);
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// How often the connection is tended, by a thread of its own. So it outlasts the loading of a level or a slow frame.
const TEND_EVERY: Duration = Duration::from_millis(20);
/// Bytes of IPv4 and UDP around a datagram.
const HEADERS: usize = 28;

/// Dropping it leaves the game.
pub struct Guest {
    client: Client,
    invitation: Invitation,
    wire: Arc<Mutex<Wire>>,
}

struct Wire {
    socket: UdpSocket,
    netcode: NetcodeClient,
    /// See [`Opening::public`].
    public: Key,
    opened: Instant,
    /// Each packet with the time that it came.
    inbox: VecDeque<(Vec<u8>, Duration)>,
    bytes_received: usize,
    refused: bool,
}

impl Guest {
    /// Connects, and waits to be told what the host plays.
    pub fn connect(address: SocketAddr, password: Option<&str>, identity: &Identity) -> Result<Self, Error> {
        let unreachable = |cause| Error::CannotReach { address, cause };
        let socket = open(address).map_err(unreachable)?;
        let greeting = greet(&socket).ok_or(Error::NoAnswer(address))??;
        socket.set_nonblocking(true).map_err(unreachable)?;
        if greeting.needs_password != password.is_some() {
            return Err(if greeting.needs_password { Error::NeedsPassword } else { Error::NoPassword });
        }
        let opening = Opening::new(identity, greeting.key, password);
        let netcode = netcode(&greeting, &opening).map_err(|error| unreachable(std::io::Error::other(error)))?;
        let wire = Wire {
            socket,
            netcode,
            public: opening.public,
            opened: Instant::now(),
            inbox: VecDeque::new(),
            bytes_received: 0,
            refused: false,
        };
        let mut guest =
            Self { client: Client::default(), invitation: Invitation::default(), wire: Arc::new(Mutex::new(wire)) };
        let wire = Arc::downgrade(&guest.wire);
        std::thread::spawn(move || {
            while wire.upgrade().map(|wire| lock(&wire).tend()).is_some() {
                std::thread::sleep(TEND_EVERY);
            }
        });
        guest.invitation = guest.wait_for(|client, _| client.invitation().cloned())?;
        Ok(guest)
    }

    pub fn invitation(&self) -> &Invitation {
        &self.invitation
    }

    /// Waits for a place in the game, and takes the first step in it. See [`Client::join`].
    pub fn join(&mut self, world: &mut World, player: RiderId) -> Result<(), Error> {
        let now = lock(&self.wire).opened.elapsed();
        self.client.join(world, player, now);
        self.wait_for(|client, now| (client.owed(now) >= STEP).then_some(()))?;
        self.step(world);
        Ok(())
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    /// From the host, with the headers of IPv4 and UDP.
    pub fn bytes_received(&self) -> usize {
        lock(&self.wire).bytes_received
    }

    /// Takes what has arrived, and returns the seconds of steps that are due. After an error, the game is over.
    pub fn owed(&mut self) -> Result<f32, Error> {
        let now = self.listen()?;
        Ok(self.client.owed(now))
    }

    /// See [`Client::request`].
    pub fn request(&mut self, world: &mut World, request: Request) -> Result<(), Refusal> {
        self.client.request(world, request)
    }

    /// In place of [`World::step`].
    pub fn step(&mut self, world: &mut World) {
        self.client.step(world);
        self.send();
    }

    fn listen(&mut self) -> Result<Duration, Error> {
        let mut wire = lock(&self.wire);
        wire.tend();
        wire.inbox.drain(..).try_for_each(|(packet, time)| self.client.receive(&packet, time))?;
        match wire.netcode.disconnect_reason() {
            None if wire.refused && wire.netcode.is_connecting() => Err(Error::WrongPassword),
            None => Ok(wire.opened.elapsed()),
            Some(DisconnectReason::DisconnectedByServer) => Err(Error::Closed),
            Some(_) => Err(Error::TimedOut),
        }
    }

    fn send(&mut self) {
        let Wire { socket, netcode, opened, .. } = &mut *lock(&self.wire);
        for packet in self.client.packets(opened.elapsed()) {
            // One that cannot be sent is one more that is lost.
            let _ = netcode.generate_payload_packet(&packet).map(|(_, datagram)| socket.send(datagram));
        }
    }

    fn wait_for<T>(&mut self, mut found: impl FnMut(&mut Client, Duration) -> Option<T>) -> Result<T, Error> {
        let started = Instant::now();
        while started.elapsed() < 2 * LONGEST_WAIT {
            let now = self.listen()?;
            self.send();
            if let Some(found) = found(&mut self.client, now) {
                return Ok(found);
            }
            std::thread::sleep(Duration::from_secs_f32(STEP / 2.0));
        }
        Err(Error::TimedOut)
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        let Wire { socket, netcode, .. } = &mut *lock(&self.wire);
        let _ = netcode.disconnect().map(|(_, datagram)| socket.send(datagram));
    }
}

impl Wire {
    fn tend(&mut self) {
        let (now, mut buffer) = (self.opened.elapsed(), [0; NETCODE_MAX_PACKET_BYTES]);
        for _ in 0..MOST_DATAGRAMS {
            let datagram = match self.socket.recv(&mut buffer) {
                Ok(length) => &mut buffer[..length],
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Word that nothing listens there is as easily forged as sent, so the timeout decides.
                Err(_) => continue,
            };
            self.bytes_received += datagram.len() + HEADERS;
            self.refused |= datagram == REFUSED;
            if is_whole(datagram) {
                self.inbox.extend(self.netcode.process_packet(datagram).map(|packet| (packet.to_vec(), now)));
            }
        }
        self.inbox.drain(..self.inbox.len().saturating_sub(MOST_DATAGRAMS));
        if let Some((datagram, _)) = self.netcode.update(now.saturating_sub(self.netcode.current_time())) {
            let tail = if kind(datagram) == CONNECTION_REQUEST { &self.public[..] } else { &[] };
            let _ = self.socket.send(&[datagram, tail].concat());
        }
    }
}

fn lock(wire: &Mutex<Wire>) -> MutexGuard<'_, Wire> {
    wire.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A socket that hears from `host` alone, and is on loopback if that is.
fn open(host: SocketAddr) -> std::io::Result<UdpSocket> {
    let here: IpAddr = match (host.is_ipv4(), host.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let socket = UdpSocket::bind((here, 0))?;
    socket.connect(host)?;
    socket.set_read_timeout(Some(ASK_EVERY))?;
    Ok(socket)
}

fn greet(socket: &UdpSocket) -> Option<Result<Greeting, Error>> {
    let (started, mut buffer) = (Instant::now(), [0; NETCODE_MAX_PACKET_BYTES]);
    while started.elapsed() < LONGEST_WAIT {
        let asked = Instant::now();
        let answer = socket.send(&GREETING_ASKED).and_then(|_| socket.recv(&mut buffer));
        if let Some(greeting) = answer.ok().and_then(|length| Greeting::decode(&buffer[..length])) {
            return Some(greeting);
        }
        std::thread::sleep(ASK_EVERY.saturating_sub(asked.elapsed()));
    }
    None
}

fn netcode(greeting: &Greeting, opening: &Opening) -> Result<NetcodeClient, renetcode::NetcodeError> {
    let connect_token = ConnectToken::generate(
        Duration::from_secs(greeting.seconds.into()),
        PROTOCOL_ID,
        TOKEN_LIFE,
        u64::from_le_bytes(renetcode::generate_random_bytes()),
        TIMEOUT.as_secs() as i32,
        vec![NOMINAL_ADDRESS],
        Some(&opening.user_data),
        &opening.token_key,
    )?;
    NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token })
}

//! A server on a socket.

use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use paddock_sim::STEP;
use renetcode::{NETCODE_MAX_PACKET_BYTES, NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};

use super::{MOST_DATAGRAMS, NOMINAL_ADDRESS, PROTOCOL_ID, TIMEOUT, is_whole, key};
use crate::protocol::{Greeting, REFUSED, is_asking};
use crate::{Departure, Error, MOST_PLAYERS, Server};

/// The most that a host catches up on. After a longer stall the game goes on from where it was.
const LONGEST_STALL: Duration = Duration::from_secs(1);
/// The first byte of netcode's request for a connection.
const CONNECTION_REQUEST: u8 = 0;

/// Dropping it tells its clients that the game is closed.
pub struct Host {
    socket: UdpSocket,
    address: SocketAddr,
    netcode: NetcodeServer,
    greeting: Greeting,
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
        let salt = renetcode::generate_random_bytes();
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: MOST_PLAYERS,
            protocol_id: PROTOCOL_ID,
            public_addresses: vec![NOMINAL_ADDRESS],
            authentication: ServerAuthentication::Secure { private_key: key(password, salt) },
        });
        let greeting = Greeting { salt, needs_password: password.is_some(), seconds: 0 };
        Ok(Self { socket, address, netcode, greeting, server })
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
            self.netcode.update(step);
            self.listen();
            self.let_go();
            for (peer, packet) in self.server.step() {
                if let Ok((address, datagram)) = self.netcode.generate_payload_packet(peer, &packet) {
                    send(&self.socket, datagram, address);
                }
            }
        }
    }

    fn listen(&mut self) {
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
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
            let greeting = Greeting { seconds: self.netcode.current_time().as_secs() as u32, ..self.greeting };
            return send(&self.socket, &greeting.encode(), from);
        }
        if !is_whole(datagram) {
            return;
        }
        let is_stranger = || self.netcode.clients_id_iter().all(|id| self.netcode.client_addr(id) != Some(from));
        let knocks = datagram[0] == CONNECTION_REQUEST && is_stranger();
        match self.netcode.process_packet(from, datagram) {
            ServerResult::None if knocks && self.greeting.needs_password => send(&self.socket, REFUSED, from),
            result => answer(result, &self.socket, &mut self.server, Departure::Quit),
        }
    }

    /// Ends the connections that are silent or that the server has done with, and keeps the rest alive.
    fn let_go(&mut self) {
        for peer in self.netcode.clients_id() {
            // netcode's own timeout is whatever the token says, and the client made that.
            let silent = self.netcode.time_since_last_received_packet(peer).is_some_and(|silence| silence > TIMEOUT);
            let result = match silent || !self.server.is_connected(peer) {
                true => self.netcode.disconnect(peer),
                false => self.netcode.update_client(peer),
            };
            answer(result, &self.socket, &mut self.server, Departure::TimedOut);
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        for peer in self.netcode.clients_id() {
            answer(self.netcode.disconnect(peer), &self.socket, &mut self.server, Departure::Quit);
        }
    }
}

/// `why` is the reason if `result` is that a client has gone.
fn answer(result: ServerResult, socket: &UdpSocket, server: &mut Server, why: Departure) {
    match result {
        ServerResult::None => {}
        ServerResult::PacketToSend { addr, payload } => send(socket, payload, addr),
        ServerResult::Payload { client_id, payload } => server.receive(client_id, payload),
        ServerResult::ClientConnected { client_id, addr, payload, .. } => {
            server.connect(client_id);
            send(socket, payload, addr);
        }
        ServerResult::ClientDisconnected { client_id, addr, payload } => {
            server.disconnect(client_id, why);
            payload.into_iter().for_each(|payload| send(socket, payload, addr));
        }
    }
}

/// A datagram that cannot be sent is one more that is lost.
fn send(socket: &UdpSocket, datagram: &[u8], to: SocketAddr) {
    let _ = socket.send_to(datagram, to);
}

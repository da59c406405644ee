//! A host and its guests on loopback, with a relay between them that sees each datagram and may lose it.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec3;
use paddock_formats::level::Player;
use paddock_sim::{STEP, World};

use super::*;
use crate::{Error, Identity, Invitation, Server};

const CHALLENGE: u8 = 2;
const KEEP_ALIVE: u8 = 4;
const PAYLOAD: u8 = 5;
const DISCONNECT: u8 = 6;

/// Gives `test` a relay to a host, which serves until it returns.
fn hosted(password: Option<&str>, test: impl FnOnce(Relay) + Send) {
    let world = World::new(STEP, &Default::default(), &Default::default());
    let start = Player { rig: String::new(), position: Vec3::ZERO, heading: 0.0, seated_in: None };
    let server = Server::new(world, start, Invitation::default());
    let mut host = Host::bind((Ipv4Addr::LOCALHOST, 0).into(), password, server).unwrap();
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    socket.set_read_timeout(Some(Duration::from_millis(100))).unwrap();
    let relay = Relay { socket, host: host.address() };
    std::thread::scope(|scope| {
        let test = scope.spawn(|| test(relay));
        host.run(|_| !test.is_finished());
    });
}

struct Relay {
    socket: UdpSocket,
    host: SocketAddr,
}

impl Relay {
    /// Has a guest connect and leave. Returns netcode's datagrams from the guest, and those from the host, of which
    /// the ones that `loses` picks did not arrive.
    fn visit(&self, password: Option<&str>, mut loses: impl FnMut(&[u8]) -> bool) -> [Vec<Vec<u8>>; 2] {
        let (mut seen, mut guest, mut buffer) = ([Vec::new(), Vec::new()], None, [0; 2048]);
        let has_left = AtomicBool::new(false);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let joined = Guest::connect(self.socket.local_addr().unwrap(), password, &Identity::random(None));
                let error = joined.err();
                has_left.store(true, Ordering::Relaxed);
                assert!(error.is_none(), "{error:?}");
            });
            loop {
                let had_left = has_left.load(Ordering::Relaxed);
                let Ok((length, from)) = self.socket.recv_from(&mut buffer) else {
                    if had_left { break } else { continue }
                };
                let (datagram, is_hosts) = (&buffer[..length], from == self.host);
                let is_netcodes = !datagram.starts_with(b"PADDOCK");
                seen[usize::from(is_hosts)].extend(is_netcodes.then(|| datagram.to_vec()));
                let to = if is_hosts { guest.unwrap() } else { (guest.insert(from), self.host).1 };
                if !(is_hosts && is_netcodes && loses(datagram)) {
                    self.socket.send_to(datagram, to).unwrap();
                }
            }
        });
        seen
    }
}

/// All that one end seals in a connection is under one key, with the sequence number for its nonce.
#[track_caller]
fn assert_no_nonce_twice(datagrams: &[Vec<u8>], kinds: &[u8]) {
    let mut nonces = BTreeSet::new();
    for datagram in datagrams.iter().filter(|datagram| kind(datagram) != CONNECTION_REQUEST) {
        let sequence = &datagram[1..][..usize::from(datagram[0] >> 4)];
        assert!(nonces.insert(sequence), "a packet of kind {} has the nonce {sequence:?} again", kind(datagram));
    }
    assert!(kinds.iter().all(|wanted| datagrams.iter().any(|datagram| kind(datagram) == *wanted)));
}

#[test]
fn no_two_packets_share_a_nonce_whatever_the_handshake_loses() {
    for lost in [&[][..], &[CHALLENGE, CHALLENGE], &[KEEP_ALIVE], &[CHALLENGE, KEEP_ALIVE, KEEP_ALIVE]] {
        hosted(None, |relay| {
            let mut lost = lost.iter().peekable();
            let [guests, hosts] = relay.visit(None, |datagram| lost.next_if_eq(&&kind(datagram)).is_some());
            assert_eq!(lost.next(), None);
            assert_no_nonce_twice(&hosts, &[CHALLENGE, KEEP_ALIVE, PAYLOAD]);
            assert_no_nonce_twice(&guests, &[RESPONSE, DISCONNECT]);
        });
    }
}

#[test]
fn a_recorded_connection_cannot_be_started_again_with_its_keys() {
    hosted(Some("sesame"), |relay| {
        let [recorded, _] = relay.visit(Some("sesame"), |_| false);
        assert_eq!(kind(&recorded[0]), CONNECTION_REQUEST);
        for datagram in &recorded {
            relay.socket.send_to(datagram, relay.host).unwrap();
        }
        // The host answers in order, so all that it has to say to those comes before its greeting.
        relay.socket.send_to(&crate::protocol::GREETING_ASKED, relay.host).unwrap();
        let mut buffer = [0; 2048];
        assert!((0..600).any(|_| relay.socket.recv(&mut buffer).is_ok()));
        assert!(buffer.starts_with(b"PADDOCK!"), "it sealed a packet of kind {}", kind(&buffer));
        relay.visit(Some("sesame"), |_| false);
    });
}

#[test]
fn a_guest_with_a_password_refuses_a_host_that_has_none() {
    hosted(None, |relay| {
        assert!(matches!(Guest::connect(relay.host, Some("sesame"), &Identity::random(None)), Err(Error::NoPassword)));
    });
}

//! A server and its clients in one thread, joined by links that delay, reorder and lose packets. One seed always gives
//! the same game, as fast as it can be worked out.

use std::collections::BTreeMap;
use std::time::Duration;

use paddock_sim::{RiderId, STEP, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::{Client, Error, Profile, Server};

/// What a real packet gains in bytes: 28 for IPv4 and UDP, and 20 for netcode's header and seal.
const ENVELOPE: usize = 48;

/// Times are in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    pub round_trip: f32,
    /// Each packet takes up to this much more or less than half the round trip.
    pub jitter: f32,
    /// The share of packets that is lost, each way.
    pub loss: f32,
}

#[non_exhaustive]
pub struct Participant {
    pub client: Client,
    pub world: World,
    pub player: RiderId,
    pub link: Link,
    pub profile: Profile,
    /// What has been sent to it, as it would be on the wire.
    pub bytes_received: usize,
    /// Why its game is over.
    pub ended: Option<Error>,
    joined: bool,
}

/// A participant's place in the list is its number as a peer of the server.
pub struct SimulatedNetwork {
    pub server: Server,
    pub participants: Vec<Participant>,
    time: Duration,
    random: Pcg32,
    /// By when each arrives and then the order of sending: its participant, and whether it is to the server.
    in_flight: BTreeMap<(Duration, u64), (usize, bool, Vec<u8>)>,
    sent: u64,
}

impl SimulatedNetwork {
    pub fn new(server: Server, seed: u64) -> Self {
        let random = Pcg32::seed_from_u64(seed);
        Self { server, participants: Vec::new(), time: Duration::ZERO, random, in_flight: BTreeMap::new(), sent: 0 }
    }

    /// Starts a new player's client, with a `world` like the server's at its start and `player` in it. The first is
    /// the host's own. Returns its place.
    pub fn connect(&mut self, world: World, player: RiderId, link: Link) -> usize {
        let key = blake3::hash(&self.participants.len().to_le_bytes()).into();
        if self.participants.is_empty() {
            self.server.set_host(key);
        }
        self.connect_as(Profile { key, name: None }, world, player, link)
    }

    /// The same for a player who may have been here before.
    pub fn connect_as(&mut self, profile: Profile, world: World, player: RiderId, link: Link) -> usize {
        let place = self.participants.len();
        let ended = (!self.server.connect(place as u64, profile.clone())).then_some(Error::Full);
        let client = Client::default();
        self.participants.push(Participant {
            client,
            world,
            player,
            link,
            profile,
            bytes_received: 0,
            ended,
            joined: false,
        });
        place
    }

    /// Lets one step's time pass. `play` is called before each step that a participant takes, with its place.
    pub fn step(&mut self, mut play: impl FnMut(usize, &mut Participant)) {
        self.time += Duration::from_secs_f32(STEP);
        let now = self.time;
        while let Some(entry) = self.in_flight.first_entry().filter(|entry| entry.key().0 <= now) {
            let (place, to_server, packet) = entry.remove();
            match &mut self.participants[place] {
                _ if to_server => self.server.receive(place as u64, &packet),
                Participant { client, ended: ended @ None, .. } => *ended = client.receive(&packet, now).err(),
                _ => {}
            }
        }
        for (peer, packet) in self.server.step() {
            // Whoever has the server may have connected other peers to it.
            if let Some(participant) = self.participants.get_mut(peer as usize) {
                participant.bytes_received += packet.len() + ENVELOPE;
                self.send(peer as usize, false, packet);
            }
        }
        for place in 0..self.participants.len() {
            let it = &mut self.participants[place];
            if it.ended.is_some() {
                continue;
            }
            if it.client.invitation().is_some() && !std::mem::replace(&mut it.joined, true) {
                it.client.join(&mut it.world, it.player, now);
            }
            while it.client.owed(now) >= STEP {
                play(place, it);
                it.client.step(&mut it.world);
            }
            it.client.packets(now).into_iter().for_each(|packet| self.send(place, true, packet));
        }
    }

    fn send(&mut self, place: usize, to_server: bool, packet: Vec<u8>) {
        let Link { round_trip, jitter, loss } = self.participants[place].link;
        let delay = round_trip / 2.0 + jitter * (2.0 * self.random.random::<f32>() - 1.0);
        self.sent += 1;
        if self.random.random::<f32>() >= loss {
            let arrival = self.time + Duration::try_from_secs_f32(delay).unwrap_or_default();
            self.in_flight.insert((arrival, self.sent), (place, to_server, packet));
        }
    }
}

//! The one world that counts, and the peers who play in it.

mod notice;
mod player;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use glam::Vec3;
use paddock_formats::Out;
use paddock_formats::collision::Collision;
use paddock_formats::level::{self, Level};
use paddock_sim::{Event, GuestRecord, HOST, Mount, MountId, Rider, RiderId, STEP, Transform, World};

use crate::error::Dismissal;
use crate::protocol::{
    Channel, Connection, Happening, Key, MOST_HAPPENINGS, Message, SNAPSHOT_EVERY, ToClient, ToServer, describe,
};
use crate::{Fault, Invitation, MOST_PLAYERS, Name, Profile, player_name};
pub use notice::{Departure, Notice};
use player::Player;

/// Each packet and each message costs a peer one of these. An honest one spends three a step, so the store lasts
/// through ten seconds' worth that the network delivers at once.
const ALLOWANCE: u32 = 2000;
const ALLOWANCE_A_STEP: u32 = 6;
/// Steps that a peer has to load the level in.
const TIME_TO_JOIN: u32 = 3600;
/// Steps for which a dismissed peer is kept, so that the reason reaches them.
const TIME_TO_EXPLAIN: u32 = 45;
/// Players start in rows of four, this many metres apart.
const SPACING: f32 = 1.2;

struct Peer {
    connection: Connection,
    profile: Profile,
    allowance: u32,
    player: Option<Player>,
    dismissed: Option<Dismissal>,
    /// Until it is let go, while it has no player.
    steps_left: u32,
}

impl Peer {
    fn is(&self, profile: &Profile) -> bool {
        self.dismissed.is_none() && self.profile.key == profile.key
    }

    /// From now on it is only told `why`. Returns the player that it had.
    fn dismiss(&mut self, why: Dismissal) -> Option<Player> {
        // renet sends nothing more on a connection that has had a bad packet.
        (self.connection, self.dismissed, self.steps_left) = (Connection::new(), Some(why), TIME_TO_EXPLAIN);
        self.player.take()
    }
}

/// Peers are named by whatever number their transport gives them.
pub struct Server {
    world: World,
    start: level::Player,
    invitation: Invitation,
    host: Option<[u8; 32]>,
    mounts: Vec<MountId>,
    racers: Vec<RiderId>,
    peers: BTreeMap<u64, Peer>,
    /// Since the last snapshot.
    happenings: Vec<Happening>,
    notices: Vec<Notice>,
}

impl Server {
    /// Serves `world`, which has no player in it. Each who joins begins at `start`.
    pub fn new(world: World, start: level::Player, invitation: Invitation) -> Self {
        Self {
            mounts: world.all_mounts().map(Mount::id).collect(),
            racers: world.riders().map(Rider::id).collect(),
            world,
            start,
            invitation,
            host: None,
            peers: BTreeMap::new(),
            happenings: Vec::new(),
            notices: Vec::new(),
        }
    }

    /// Serves `level`, which is the one that `invitation` names.
    pub fn of_level(
        out: &Out,
        level: &Level,
        collision: &Collision,
        invitation: Invitation,
    ) -> Result<Self, paddock_formats::Error> {
        let (mut world, nobody) = World::from_level(out, level, collision, STEP)?;
        world.add_spare_cars(nobody);
        world.remove_rider(nobody);
        Ok(Self::new(world, level.player.clone(), invitation))
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// For changes that add and remove nothing, such as restoring a save.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The rider of `peer`, once they have joined.
    pub fn rider(&self, peer: u64) -> Option<&Rider> {
        self.world.rider(self.peers.get(&peer)?.player.as_ref()?.rider)
    }

    /// Makes whoever has this key the [`HOST`]. Without that, every player is a guest.
    pub fn set_host(&mut self, key: [u8; 32]) {
        self.host = Some(key);
    }

    /// Invites a new peer, who has proved that `profile` is theirs, or tells them that there is no room. Says whether
    /// there was. There is always room for one who is here already, and they take over from that peer as they join.
    pub fn connect(&mut self, peer: u64, profile: Profile) -> bool {
        self.disconnect(peer, Departure::Quit);
        let waiting = self.peers.values_mut().filter(|other| other.is(&profile) && other.player.is_none());
        waiting.for_each(|other| drop(other.dismiss(Dismissal::Replaced)));
        let others = self.peers.values().filter(|other| other.dismissed.is_none() && !other.is(&profile));
        let admitted = others.map(|other| other.profile.key).collect::<BTreeSet<_>>().len() < MOST_PLAYERS;
        let connection = Connection::new();
        let mut new =
            Peer { connection, profile, allowance: ALLOWANCE, player: None, dismissed: None, steps_left: TIME_TO_JOIN };
        match admitted {
            true => new.connection.send(Channel::Reliable, &ToClient::Invitation(self.invitation.clone())),
            false => drop(new.dismiss(Dismissal::Full)),
        }
        self.peers.insert(peer, new);
        admitted
    }

    /// Once this is false, the transport should let the peer go.
    pub(crate) fn is_connected(&self, peer: u64) -> bool {
        self.peers.contains_key(&peer)
    }

    /// Forgets a peer, and frees their seat.
    pub fn disconnect(&mut self, peer: u64, why: Departure) {
        let player = self.peers.remove(&peer).and_then(|peer| peer.player);
        self.remove(player, why);
    }

    /// Takes a packet. One with a fault in it gets its sender dropped.
    pub fn receive(&mut self, from: u64, packet: &[u8]) {
        let Some(mut peer) = self.peers.remove(&from) else { return };
        if peer.dismissed.is_none()
            && let Err(fault) = self.read(&mut peer, packet)
        {
            self.remove(peer.dismiss(Dismissal::Dropped(fault)), Departure::Dropped(fault));
        }
        self.peers.insert(from, peer);
    }

    /// Moves the world on by a step. Returns the packets to send, each with its peer.
    pub fn step(&mut self) -> Vec<(u64, Vec<u8>)> {
        let tick = self.world.tick() as u32 + 1;
        let mut turns: Vec<_> = self.peers.values_mut().collect();
        // The first to ask for a seat gets it, so nobody is always first.
        let first = tick as usize % turns.len().max(1);
        turns.rotate_left(first);
        for Peer { connection, player, allowance, steps_left, .. } in turns {
            connection.advance(Duration::from_secs_f32(STEP));
            *allowance = ALLOWANCE.min(*allowance + ALLOWANCE_A_STEP);
            match player {
                Some(player) => player.act(&mut self.world, &self.mounts, connection),
                None => *steps_left -= 1,
            }
        }
        self.peers.retain(|_, peer| peer.steps_left > 0);
        self.world.step();
        let happenings = self.world.events().iter().filter_map(|event| {
            let Event::Mount { mount, event } = event else { return None };
            Happening::new(tick, self.mounts.binary_search(mount).ok()? as u16, event)
        });
        self.happenings.extend(happenings);
        // Every batch of packets has one of acknowledgements with it, so nothing is sent between snapshots.
        if tick.is_multiple_of(SNAPSHOT_EVERY) { self.publish() } else { Vec::new() }
    }

    /// Who has come and gone since this was last called.
    pub fn notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    fn read(&mut self, peer: &mut Peer, packet: &[u8]) -> Result<(), Fault> {
        let spend =
            |peer: &mut Peer| peer.allowance.checked_sub(1).map(|left| peer.allowance = left).ok_or(Fault::TooFrequent);
        spend(peer)?;
        peer.connection.receive_small(packet)?;
        while let Some(message) = peer.connection.next_message() {
            spend(peer)?;
            match (ToServer::decode(&message)?, &mut peer.player) {
                (ToServer::Input(input), Some(player)) => player.hear(&input, &self.world)?,
                (ToServer::Join { clock }, None) => match self.admit(&peer.profile, clock) {
                    None => drop(peer.dismiss(Dismissal::RosterFull)),
                    player => peer.player = player,
                },
                _ => return Err(Fault::Malformed),
            }
        }
        Ok(())
    }

    /// `profile` is of a peer who is not among `self.peers` for the moment.
    fn admit(&mut self, profile: &Profile, clock: u64) -> Option<Player> {
        let record = GuestRecord { key: profile.key, name: profile.name.as_ref().map(Name::to_string) };
        let id = if self.host == Some(profile.key) { HOST } else { self.world.enrol(record)? };
        let old = self.peers.values_mut().find(|old| old.is(profile)).and_then(|old| old.dismiss(Dismissal::Replaced));
        let (number, rider) = old.as_ref().map_or_else(|| self.add_rider(), |old| (old.number, old.rider));
        let is_taken =
            |name: &Name| self.world.riders().any(|it| it.id() != rider && it.nickname() == Some(name.as_str()));
        let name = profile.name.clone().map(|name| if is_taken(&name) { name.numbered(number) } else { name });
        let _ = self.world.set_player(rider, id, name.as_ref().map(Name::as_str));
        self.notices.push(Notice::Joined { player: number.into(), name, again: old.is_some() });
        Some(Player::new(number, rider, clock, &self.world))
    }

    /// With the lowest number that is free.
    fn add_rider(&mut self) -> (u8, RiderId) {
        let taken = |number: &usize| self.players().any(|player| usize::from(player.number) == *number);
        let number = (1..).find(|number| !taken(number)).unwrap_or_default();
        let (row, column) = ((number - 1) / 4, [0.0, -1.0, 1.0, -2.0][(number - 1) % 4]);
        let place = Vec3::new(column, 0.0, -(row as f32)) * SPACING;
        let position = Transform::upright(self.start.position, self.start.heading).point(place);
        let own_car = self.world.bring_out_spare_car(number).and_then(|car| self.world.mount(car));
        let seated_in = own_car.map(|car| car.name().to_owned()).or_else(|| self.start.seated_in.clone());
        let start = level::Player { position, seated_in, ..self.start.clone() };
        (number as u8, self.world.add_player(&player_name(number), &start))
    }

    fn remove(&mut self, player: Option<Player>, why: Departure) {
        if let Some(player) = player {
            self.world.remove_rider(player.rider);
            self.world.put_away_spare_car(player.number.into());
            self.notices.push(Notice::Left { player: player.number.into(), why });
        }
    }

    fn players(&self) -> impl Iterator<Item = &Player> {
        self.peers.values().filter_map(|peer| peer.player.as_ref())
    }

    fn publish(&mut self) -> Vec<(u64, Vec<u8>)> {
        let racers = (0..=u16::MAX).map(Key::Racer).zip(self.racers.iter().copied());
        let players = self.players().map(|player| (Key::Player(player.number), player.rider));
        let table = describe(&self.world, &self.mounts, racers.chain(players));
        let mut happenings = std::mem::take(&mut self.happenings);
        happenings.truncate(MOST_HAPPENINGS);
        let mut packets = Vec::new();
        for (&id, Peer { connection, player, dismissed, .. }) in &mut self.peers {
            dismissed.iter().for_each(|why| connection.send(Channel::Unreliable, &ToClient::Dismissed(*why)));
            if let Some(player) = player {
                let snapshot = player.snapshot(&mut self.world, table.clone(), happenings.clone());
                connection.send(Channel::Unreliable, &ToClient::Snapshot(snapshot));
            }
            packets.extend(connection.packets().into_iter().map(|packet| (id, packet)));
        }
        packets
    }
}

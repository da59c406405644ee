//! The one world that counts, and the peers who play in it.

mod player;

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use glam::Vec3;
use paddock_formats::Out;
use paddock_formats::collision::Collision;
use paddock_formats::level::{self, Level};
use paddock_sim::{Event, Mount, MountId, Rider, RiderId, STEP, Transform, World};

use crate::protocol::{
    Channel, Connection, Happening, Key, MOST_HAPPENINGS, Message, SNAPSHOT_EVERY, ToClient, ToServer, describe,
};
use crate::{Fault, Invitation, MOST_PLAYERS, player_name};
use player::Player;

/// Each packet and each message costs a peer one of these. An honest one spends three a step, so the store lasts
/// through ten seconds' worth that the network delivers at once.
const ALLOWANCE: u32 = 2000;
const ALLOWANCE_A_STEP: u32 = 6;
/// Steps that a peer has to load the level in.
const TIME_TO_JOIN: u32 = 3600;
/// Steps for which a dropped peer is kept, so that the reason reaches them.
const TIME_TO_EXPLAIN: u32 = 45;
/// Players start in rows of four, this many metres apart.
const SPACING: f32 = 1.2;

/// Something for the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    Joined { player: usize },
    Left { player: usize, why: Departure },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Departure {
    Quit,
    TimedOut,
    Dropped(Fault),
}

impl fmt::Display for Notice {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Joined { player } => write!(text, "player {player} joined"),
            Self::Left { player, why: Departure::Quit } => write!(text, "player {player} left"),
            Self::Left { player, why: Departure::TimedOut } => write!(text, "player {player} timed out"),
            Self::Left { player, why: Departure::Dropped(it) } => write!(text, "player {player} was dropped for {it}"),
        }
    }
}

struct Peer {
    connection: Connection,
    allowance: u32,
    player: Option<Player>,
    dropped: Option<Fault>,
    /// Until it is let go, while it has no player.
    steps_left: u32,
}

/// Peers are named by whatever number their transport gives them.
pub struct Server {
    world: World,
    start: level::Player,
    invitation: Invitation,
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

    /// Invites a new peer, unless there is no room. Says whether there was.
    pub fn connect(&mut self, peer: u64) -> bool {
        let admitted = self.peers.len() < MOST_PLAYERS && !self.is_connected(peer);
        if admitted {
            let mut connection = Connection::new();
            connection.send(Channel::Reliable, &ToClient::Invitation(self.invitation.clone()));
            let new = Peer { connection, allowance: ALLOWANCE, player: None, dropped: None, steps_left: TIME_TO_JOIN };
            self.peers.insert(peer, new);
        }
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
        if peer.dropped.is_none()
            && let Err(fault) = self.read(&mut peer, packet)
        {
            // renet sends nothing more on a connection that has had a bad packet.
            (peer.connection, peer.dropped, peer.steps_left) = (Connection::new(), Some(fault), TIME_TO_EXPLAIN);
            self.remove(peer.player.take(), Departure::Dropped(fault));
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
        let mut spend = || peer.allowance.checked_sub(1).map(|left| peer.allowance = left).ok_or(Fault::TooFrequent);
        spend()?;
        peer.connection.receive_small(packet)?;
        while let Some(message) = peer.connection.next_message() {
            spend()?;
            match (ToServer::decode(&message)?, &mut peer.player) {
                (ToServer::Input(input), Some(player)) => player.hear(&input, &self.world)?,
                (ToServer::Join { clock }, None) => peer.player = Some(self.admit(clock)),
                _ => return Err(Fault::Malformed),
            }
        }
        Ok(())
    }

    fn admit(&mut self, clock: u64) -> Player {
        let taken = |number: &usize| self.players().any(|player| usize::from(player.number) == *number);
        let number = (1..).find(|number| !taken(number)).unwrap_or_default();
        let (row, column) = ((number - 1) / 4, [0.0, -1.0, 1.0, -2.0][(number - 1) % 4]);
        let place = Vec3::new(column, 0.0, -(row as f32)) * SPACING;
        let position = Transform::upright(self.start.position, self.start.heading).point(place);
        let rider = self.world.add_player(&player_name(number), &level::Player { position, ..self.start.clone() });
        let _ = self.world.set_number(rider, number as u8);
        self.notices.push(Notice::Joined { player: number });
        Player::new(number as u8, rider, clock, &self.world)
    }

    fn remove(&mut self, player: Option<Player>, why: Departure) {
        if let Some(player) = player {
            self.world.remove_rider(player.rider);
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
        for (&id, Peer { connection, player, dropped, .. }) in &mut self.peers {
            dropped.iter().for_each(|fault| connection.send(Channel::Unreliable, &ToClient::Dropped(*fault)));
            if let Some(player) = player {
                let snapshot = player.snapshot(&mut self.world, table.clone(), happenings.clone());
                connection.send(Channel::Unreliable, &ToClient::Snapshot(snapshot));
            }
            packets.extend(connection.packets().into_iter().map(|packet| (id, packet)));
        }
        packets
    }
}

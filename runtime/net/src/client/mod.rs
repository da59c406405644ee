//! One player's end: a replica of the server's world, kept a little ahead of it.

mod blend;
mod clock;
mod playback;
mod prediction;
mod smoothing;

use std::collections::BTreeMap;
use std::time::Duration;

use paddock_sim::{Event, Mount, MountId, Refusal, Request, RiderId, STEP, World};

use crate::protocol::{
    BASELINES, Badge, Channel, Command, Connection, Input, Key, Message, Scene, Snapshot, Table, ToClient, ToServer,
    show_kept,
};
use crate::{Error, Fault, Invitation};
use clock::Clock;
use playback::Playback;
use prediction::Prediction;
use smoothing::Smoothing;

/// The most steps that a client catches up on after a slow frame, or waits for after the server has stalled. It leaps
/// over more.
const FURTHEST_ADRIFT: f64 = 60.0;
/// Refusals that wait for a step to give them.
const MOST_REFUSALS: usize = 16;

/// Times are from any fixed moment, and must not go back.
///
/// Give it packets as they come. Once it has its [`Client::invitation`], load that level and [`Client::join`]. Then
/// call [`Client::step`] in place of [`World::step`] while [`Client::owed`] is a step or more, and make requests
/// through [`Client::request`]. Walking, driving and looking are set on the world as when playing alone.
pub struct Client {
    connection: Connection,
    time: Duration,
    invitation: Option<Invitation>,
    game: Option<Game>,
}

struct Game {
    player: RiderId,
    number: Option<usize>,
    mounts: Vec<MountId>,
    /// By tick: the snapshots that the next may be a change from.
    tables: BTreeMap<u32, Table>,
    /// The tick of the one whose conditions and packs the world has.
    kept: Option<u32>,
    clock: Clock,
    playback: Playback,
    prediction: Prediction,
    smoothing: Smoothing,
    refusals: Vec<Refusal>,
    correction: Option<f32>,
}

impl Default for Client {
    fn default() -> Self {
        Self { connection: Connection::new(), time: Duration::ZERO, invitation: None, game: None }
    }
}

impl Client {
    /// Takes a packet that arrived at `time`. After an error, the game is over.
    pub fn receive(&mut self, packet: &[u8], time: Duration) -> Result<(), Error> {
        self.advance(time);
        self.connection.receive(packet).map_err(Error::BadHost)?;
        while let Some(message) = self.connection.next_message() {
            match (ToClient::decode(&message).map_err(Error::BadHost)?, &mut self.game) {
                (ToClient::Dismissed(why), _) => return Err(why.into()),
                (ToClient::Invitation(invitation), None) => self.invitation = Some(invitation),
                (ToClient::Snapshot(snapshot), Some(game)) => game.take(snapshot, time).map_err(Error::BadHost)?,
                (ToClient::Refused(reason), Some(game)) if game.refusals.len() < MOST_REFUSALS => {
                    game.refusals.push(reason);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// What there is to send at `time`.
    pub fn packets(&mut self, time: Duration) -> Vec<Vec<u8>> {
        self.advance(time);
        self.connection.packets()
    }

    pub fn invitation(&self) -> Option<&Invitation> {
        self.invitation.as_ref()
    }

    /// Asks for a place in the game. `world` is the invitation's level as it starts, with `player` in it.
    pub fn join(&mut self, world: &mut World, player: RiderId, time: Duration) {
        self.connection.send(Channel::Reliable, &ToServer::Join { clock: time.as_millis() as u64 });
        world.add_spare_cars(player);
        let mounts: Vec<_> = world.all_mounts().map(Mount::id).collect();
        self.game = Some(Game {
            player,
            number: None,
            playback: Playback::new(world, player, mounts.clone()),
            prediction: Prediction::new(player, mounts.clone()),
            mounts,
            tables: BTreeMap::new(),
            kept: None,
            clock: Clock::default(),
            smoothing: Smoothing::default(),
            refusals: Vec::new(),
            correction: None,
        });
        world.make_replica(player);
    }

    /// This player's, from 1, once the server has let them in.
    pub fn number(&self) -> Option<usize> {
        self.game.as_ref()?.number
    }

    /// Each other player's number and rider.
    pub fn others(&self) -> impl Iterator<Item = (usize, RiderId)> {
        self.game.iter().flat_map(|game| game.playback.players())
    }

    /// In seconds.
    pub fn round_trip(&self) -> f32 {
        self.connection.round_trip()
    }

    /// The seconds by which the world is behind where it should be at `time`.
    pub fn owed(&mut self, time: Duration) -> f32 {
        let Some(game) = self.game.as_mut().filter(|game| game.number.is_some()) else { return 0.0 };
        let due = game.clock.tick_at(time);
        let behind = due - f64::from(game.prediction.tick());
        if !game.prediction.has_begun() || behind < -FURTHEST_ADRIFT {
            game.prediction.leap((due as u32).saturating_sub(1));
        } else if behind > FURTHEST_ADRIFT {
            game.prediction.leap((due - FURTHEST_ADRIFT).ceil() as u32);
        }
        (due - f64::from(game.prediction.tick())).max(0.0) as f32 * STEP
    }

    /// Grants or refuses a request at once, as far as this end can tell. If the server then refuses it, the rider
    /// is put back and a later step gives an [`Event::Refused`].
    pub fn request(&mut self, world: &mut World, request: Request) -> Result<(), Refusal> {
        self.game.as_mut().ok_or(Refusal::NoSuchRider)?.prediction.request(world, request)
    }

    pub fn step(&mut self, world: &mut World) {
        if let Some(input) = self.game.as_mut().and_then(|game| game.step(world)) {
            self.connection.send(Channel::Unreliable, &ToServer::Input(input));
        }
    }

    /// If the last step checked the prediction against a snapshot: the metres by which that moved the player.
    pub fn correction(&self) -> Option<f32> {
        self.game.as_ref()?.correction
    }

    fn advance(&mut self, time: Duration) {
        self.connection.advance(time.saturating_sub(self.time));
        self.time = self.time.max(time);
    }
}

impl Game {
    fn take(&mut self, snapshot: Snapshot, time: Duration) -> Result<(), Fault> {
        let nothing = Table::default();
        // Only a packet that was delayed for seconds can be from a baseline that has been forgotten.
        let Some(baseline) = snapshot.baseline.map_or(Some(&nothing), |tick| self.tables.get(&tick)) else {
            return Ok(());
        };
        let table = baseline.changed(&snapshot.changes)?;
        let mut scene = Scene::read(&table, &self.mounts);
        self.tables.insert(snapshot.tick, table);
        if self.tables.len() > 2 * BASELINES {
            self.tables.pop_first();
        }
        self.number = Some(snapshot.number.into());
        self.clock.observe(&snapshot, time);
        self.prediction.hear(&snapshot, std::mem::take(&mut scene.own));
        self.playback.add(snapshot.tick, scene, snapshot.happenings);
        Ok(())
    }

    fn step(&mut self, world: &mut World) -> Option<Input> {
        let rider = world.rider(self.player).filter(|_| self.prediction.has_begun())?;
        let (command, look) = (Command::of(rider), rider.state().look);
        if let Some(((&tick, table), number)) = self.tables.last_key_value().zip(self.number)
            && self.kept.replace(tick) != Some(tick)
        {
            table
                .0
                .get(&Key::Badge(number as u8))
                .into_iter()
                .for_each(|row| Badge::read(row).pin_on(self.player, world));
            show_kept(table, world, &self.mounts);
        }
        self.playback.follow(world, self.player, self.clock.steps_behind());
        self.correction = self
            .prediction
            .reconcile(world, &self.playback)
            .map(|replayed| if replayed { self.smoothing.absorb(world, self.player) } else { 0.0 });
        self.prediction.step(world, &self.playback, command);
        self.playback.show_the_rest(world);
        world.announce_seats();
        self.refusals.drain(..).for_each(|reason| world.add_event(Event::Refused { rider: self.player, reason }));
        self.smoothing.apply(world, self.player);

        let clock = self.clock.time_of(self.prediction.tick()).as_millis() as u64;
        self.clock.slew();
        let seen = self.tables.last_key_value().map_or(0, |(tick, _)| *tick);
        Some(Input { clock, seen, look: [look.yaw, look.pitch], ..self.prediction.input() })
    }
}

//! What the server keeps for one player: their commands until each is due, and what they have been told.

use std::collections::{BTreeMap, VecDeque};

use paddock_sim::{Look, MountId, Refusal, RiderId, STEP, World};

use crate::Fault;
use crate::protocol::{
    BASELINES, Channel, Command, Connection, FURTHEST_AHEAD, Happening, Input, Key, MOST_REQUESTS, Snapshot, Table,
    ToClient, Wish, describe_own, require,
};

/// Steps for which the last command holds when no other comes. After that the player lets go of everything.
const HOLD: u32 = 30;
/// A search for a way out can take milliseconds, so requests are answered at one in so many steps, after a burst of
/// so many.
const REQUEST_EVERY: u32 = 6;
const REQUEST_BURST: u32 = 4;

pub(super) struct Player {
    pub(super) number: u8,
    pub(super) rider: RiderId,
    /// By tick.
    commands: BTreeMap<u32, Command>,
    /// The last that was obeyed, and how many steps ago.
    held: (Command, u32),
    heard: u32,
    look: Look,
    requests: VecDeque<(u32, Wish)>,
    answered: u32,
    /// Steps saved up towards answering requests.
    patience: u32,
    /// As a snapshot gives it, and whether it has been in one.
    lag: (i64, bool),
    /// By tick, from the newest that the client is known to have.
    tables: VecDeque<(u32, Table)>,
    seen: u32,
}

fn milliseconds(tick: u32) -> i64 {
    (f64::from(tick) * f64::from(STEP) * 1000.0) as i64
}

fn next_tick(world: &World) -> u32 {
    world.tick() as u32 + 1
}

impl Player {
    pub(super) fn new(number: u8, rider: RiderId, clock: u64, world: &World) -> Self {
        Self {
            number,
            rider,
            commands: BTreeMap::new(),
            held: (Command::Rest, 0),
            heard: 0,
            look: Look::default(),
            requests: VecDeque::new(),
            answered: 0,
            patience: REQUEST_EVERY * REQUEST_BURST,
            lag: (milliseconds(next_tick(world)) - clock.cast_signed(), false),
            tables: VecDeque::new(),
            seen: 0,
        }
    }

    pub(super) fn hear(&mut self, input: &Input, world: &World) -> Result<(), Fault> {
        let now = next_tick(world);
        require(input.seen < now && input.answered <= self.answered, Fault::Malformed)?;
        self.seen = self.seen.max(input.seen);
        let known = (self.answered - input.answered) as usize + self.requests.len();
        self.requests.extend(input.requests.iter().skip(known).map(|&(tick, it)| (tick.min(now + FURTHEST_AHEAD), it)));
        require(self.requests.len() <= MOST_REQUESTS, Fault::TooFrequent)?;

        let first = input.tick + 1 - input.commands.len() as u32;
        let heard = self.heard;
        for (tick, command) in (first..).zip(&input.commands).filter(|(tick, _)| *tick > heard) {
            let lag = milliseconds(now) - (input.clock.cast_signed() - milliseconds(input.tick - tick));
            self.lag = (if self.lag.1 { lag } else { lag.max(self.lag.0) }, false);
            // A client is that far ahead only after the server has stalled, and the lag brings it back.
            if tick <= now + FURTHEST_AHEAD {
                self.commands.insert(tick, *command);
                (self.heard, self.look) = (tick, Look { yaw: input.look[0], pitch: input.look[1] });
            }
        }
        Ok(())
    }

    /// Does what is due in the next step, by the calls that a local player's keys make. The world judges each.
    pub(super) fn act(&mut self, world: &mut World, mounts: &[MountId], connection: &mut Connection) {
        let now = next_tick(world);
        self.patience = (self.patience + 1).min(REQUEST_EVERY * REQUEST_BURST);
        while let Some((_, wish)) =
            self.requests.pop_front_if(|(tick, _)| *tick <= now && self.patience >= REQUEST_EVERY)
        {
            (self.answered, self.patience) = (self.answered + 1, self.patience - REQUEST_EVERY);
            let request = wish.request(mounts).ok_or(Refusal::NoSuchSeat);
            if let Err(reason) = request.and_then(|request| world.request(self.rider, request)) {
                connection.send(Channel::Reliable, &ToClient::Refused(reason));
            }
        }
        let due = self.commands.extract_if(..=now, |_, _| true).map(|(_, command)| command);
        self.held = match due.reduce(|late, command| command.after(late)) {
            Some(command) => (command, 0),
            None if self.held.1 < HOLD => (self.held.0.held(), self.held.1 + 1),
            None => (Command::Rest, HOLD),
        };
        self.held.0.apply(world, self.rider);
        let _ = world.look(self.rider, self.look);
    }

    /// `table` is of the whole world, as it is now.
    pub(super) fn snapshot(&mut self, world: &mut World, mut table: Table, happenings: Vec<Happening>) -> Snapshot {
        table.0.remove(&Key::Player(self.number));
        table.0.insert(Key::Own, describe_own(world.checkpoint(self.rider)));
        while self.tables.len() >= BASELINES || self.tables.front().is_some_and(|(tick, _)| *tick < self.seen) {
            self.tables.pop_front();
        }
        let (baseline, nothing) = (self.tables.front().filter(|(tick, _)| *tick == self.seen), Table::default());
        let snapshot = Snapshot {
            tick: world.tick() as u32,
            baseline: baseline.map(|(tick, _)| *tick),
            number: self.number,
            lag: self.lag.0,
            heard: self.heard,
            answered: self.answered,
            changes: table.changes_from(baseline.map_or(&nothing, |(_, table)| table)),
            happenings,
        };
        self.lag.1 = true;
        self.tables.push_back((snapshot.tick, table));
        snapshot
    }
}

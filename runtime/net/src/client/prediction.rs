//! Runs the player's own rider and mount ahead of the server. Where a snapshot disagrees with what was predicted for
//! its tick, it goes back to that and takes the steps since then again. So it does at every snapshot while another car is
//! near enough to touch, as that one is predicted too.

use std::collections::{BTreeMap, VecDeque};

use paddock_sim::replica::Checkpoint;
use paddock_sim::{MountId, Refusal, Request, RiderId, World};

use super::playback::Playback;
use crate::protocol::{Command, FURTHEST_AHEAD, Input, MOST_COMMANDS, MOST_REQUESTS, SNAPSHOT_EVERY, Snapshot, Wish};

/// Steps of history, which is also the most that one correction takes again.
const REMEMBERED: usize = 2 * FURTHEST_AHEAD as usize;
/// Steps for which a prediction may have to last, as the next snapshot or two may be lost.
const LOOK_AHEAD: u32 = 3 * SNAPSHOT_EVERY;
/// Steps past its last snapshot for which another car is driven on.
const LONGEST_GUESS: u32 = 45;

pub(super) struct Prediction {
    player: RiderId,
    mounts: Vec<MountId>,
    /// Of the last step. There is none before the first leap.
    tick: Option<u32>,
    /// By tick: what the player did, and what came of it.
    history: BTreeMap<u32, (Command, Checkpoint)>,
    /// By tick: what the server says came of it, and how many requests it had answered by then.
    verdicts: BTreeMap<u32, (Checkpoint, u32)>,
    /// The tick of the last verdict that was used.
    checked: Option<u32>,
    /// Those after the first `answered`, each with the tick that it was made for.
    requests: VecDeque<(u32, Wish)>,
    answered: u32,
    /// The tick of the newest command that the server has.
    heard: u32,
}

impl Prediction {
    pub(super) fn new(player: RiderId, mounts: Vec<MountId>) -> Self {
        let (history, verdicts, requests) = Default::default();
        Self { player, mounts, tick: None, history, verdicts, checked: None, requests, answered: 0, heard: 0 }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.tick.is_some()
    }

    pub(super) fn tick(&self) -> u32 {
        self.tick.unwrap_or_default()
    }

    /// Goes to `tick` without the steps between.
    pub(super) fn leap(&mut self, tick: u32) {
        self.tick = Some(tick);
        self.history.clear();
        self.requests.iter_mut().for_each(|(due, _)| *due = tick.min(*due));
    }

    pub(super) fn hear(&mut self, snapshot: &Snapshot, own: Checkpoint) {
        self.heard = self.heard.max(snapshot.heard);
        if Some(snapshot.tick) > self.checked {
            self.verdicts.insert(snapshot.tick, (own, snapshot.answered));
        }
        if self.verdicts.len() > REMEMBERED {
            self.verdicts.pop_first();
        }
    }

    pub(super) fn request(&mut self, world: &mut World, request: Request) -> Result<(), Refusal> {
        if self.requests.len() == MOST_REQUESTS {
            return Err(Refusal::InTransition);
        }
        let wish = Wish::of(request, &self.mounts).ok_or(Refusal::NoSuchSeat)?;
        world.request(self.player, request)?;
        self.requests.push_back((self.tick() + 1, wish));
        Ok(())
    }

    /// If there is a new verdict: whether it disagreed, and so the world was put right.
    pub(super) fn reconcile(&mut self, world: &mut World, playback: &Playback) -> Option<bool> {
        let now = self.tick();
        // A slow frame's steps are taken late, when snapshots of their future have come.
        let (then, (verdict, answered)) = self.verdicts.extract_if(..=now, |_, _| true).last()?;
        self.checked = Some(then);
        while self.answered < answered && self.requests.pop_front().is_some() {
            self.answered += 1;
        }
        let agreed = self.history.get(&then).is_some_and(|(_, predicted)| *predicted == verdict);
        let rivals = playback.rivals(world, then, now - then + LOOK_AHEAD);
        let agreed = agreed && rivals.is_empty() && world.predicted_mounts().next().is_none();
        if agreed || (now - then) as usize > REMEMBERED {
            return agreed.then_some(false);
        }
        world.restore(self.player, &verdict);
        playback.show_mounts(world, then);
        rivals.into_iter().for_each(|(id, view)| world.predict_mount(id, view));
        for tick in then + 1..=now {
            // A request that reached the server late is still to come.
            self.request_again(world, |due| due.max(then + 1) == tick);
            let command = self.history.get(&tick).map_or(Command::Rest, |(command, _)| *command);
            playback.aim_mounts(world, tick);
            command.apply(world, self.player);
            world.replay_step();
            self.history.insert(tick, (command, world.checkpoint(self.player)));
        }
        self.request_again(world, |due| due.max(then + 1) == now + 1);
        Some(true)
    }

    pub(super) fn step(&mut self, world: &mut World, playback: &Playback, command: Command) {
        let tick = self.tick() + 1;
        if self.checked.is_some_and(|checked| tick > checked + LONGEST_GUESS) {
            world.stop_predicting();
        }
        playback.aim_mounts(world, tick);
        command.apply(world, self.player);
        world.set_tick(self.tick().into());
        world.step();
        self.tick = Some(tick);
        self.history.insert(tick, (command, world.checkpoint(self.player)));
        while self.history.len() > REMEMBERED {
            self.history.pop_first();
        }
    }

    /// All that the server may lack.
    pub(super) fn input(&self) -> Input {
        let tick = self.tick();
        let unheard = self.history.range(tick.min(self.heard.saturating_add(1))..=tick).rev().take(MOST_COMMANDS);
        let mut commands: Vec<_> = unheard.map(|(_, (command, _))| *command).collect();
        commands.reverse();
        Input { tick, commands, answered: self.answered, requests: self.requests.clone().into(), ..Input::default() }
    }

    fn request_again(&self, world: &mut World, is_due: impl Fn(u32) -> bool) {
        let due = self.requests.iter().filter(|(due, _)| is_due(*due));
        // If one now fails, the server will say why.
        due.filter_map(|(_, wish)| wish.request(&self.mounts)).for_each(|it| drop(world.request(self.player, it)));
    }
}

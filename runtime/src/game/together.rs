//! What differs when the world is a replica of a host's.

use std::collections::BTreeMap;

use anyhow::Result;
use paddock_net::Name;
use paddock_sim::{HOST, MountId, Refusal, Request, RiderId};

use super::Game;
use crate::interrupt;
use crate::network::Session;

/// Nothing covers this many metres in a step. A player who seems to has been put somewhere else by the host.
const LEAP: f32 = 5.0;
/// Seconds after joining by which everyone who was already playing has been seen.
const SETTLING_TIME: f64 = 0.5;

impl Game {
    /// Takes a place in the game that `session` is connected to, which must be of this level.
    pub(crate) fn join(&mut self, mut session: Session) -> Result<()> {
        unless_interrupted(session.guest.join(&mut self.world, self.player))?;
        let number = session.guest.client().number().unwrap_or_default();
        self.session = Some(session);
        self.began = self.world.time();
        self.cut();
        self.announce(&format!("you are player {number}\nreloading and tuning are off in a network game"));
        Ok(())
    }

    /// For a game alone. In any other, the host passes names on.
    pub(crate) fn name_player(&mut self, name: Option<&Name>) {
        let _ = self.world.set_player(self.player, HOST, name.map(Name::as_str));
    }

    /// What another player is called.
    pub(crate) fn name_of(&self, (number, rider): (usize, RiderId)) -> String {
        let nickname = self.world.rider(rider).and_then(|rider| rider.nickname());
        nickname.map_or_else(|| format!("Player {number}"), str::to_owned)
    }

    pub(crate) fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    /// The seconds of steps that are due, if the host keeps the time. The error is why the game is over.
    pub(crate) fn owed(&mut self) -> Result<Option<f32>> {
        self.session.as_mut().map(|session| unless_interrupted(session.guest.owed())).transpose()
    }

    /// A pause stops the world, unless it is the host's.
    pub(crate) fn is_stopped(&self) -> bool {
        self.paused() && self.session.is_none()
    }

    /// Refuses `what` if others play in this world too.
    pub(super) fn require_alone(&self, what: &str) -> Result<(), String> {
        self.session.is_none().then_some(()).ok_or_else(|| format!("{what} is off in a network game"))
    }

    /// Seconds since this player came in.
    pub(crate) fn played(&self) -> f64 {
        self.world.time() - self.began
    }

    /// Each other player's number and rider.
    pub(crate) fn others(&self) -> impl Iterator<Item = (usize, RiderId)> {
        self.session.iter().flat_map(|session| session.guest.client().others())
    }

    /// The name of the other player who has a mount's controls.
    pub(crate) fn other_driver(&self, mount: MountId) -> Option<String> {
        self.others()
            .find(|(_, rider)| self.world.mount_driven_by(*rider) == Some(mount))
            .map(|other| self.name_of(other))
    }

    pub(super) fn ask(&mut self, request: Request) -> Result<(), Refusal> {
        match &mut self.session {
            Some(session) => session.guest.request(&mut self.world, request),
            None => self.world.request(self.player, request),
        }
    }

    pub(super) fn step_world(&mut self) {
        let names = |game: &Self| game.others().map(|other| (other.0, game.name_of(other))).collect::<BTreeMap<_, _>>();
        let (before, from) = (names(self), self.rider().state().transform.translation);
        let Some(session) = &mut self.session else { return self.world.step() };
        session.step(&mut self.world);
        let after = names(self);
        // Those who were there first are no news.
        let settled = self.played() > SETTLING_TIME;
        for (now, then, news) in [(&before, &after, "left"), (&after, &before, "joined")] {
            let changed = now.iter().filter(|(number, _)| settled && !then.contains_key(number));
            changed.for_each(|(_, name)| self.notify(&format!("{name} {news}")));
        }
        if self.rider().state().transform.translation.distance(from) > LEAP {
            self.cut();
        }
    }
}

/// An interrupt stops a host's server before its own player, for whom that is no failure.
fn unless_interrupted<T: Default>(result: Result<T, paddock_net::Error>) -> Result<T> {
    if interrupt::is_asked() { Ok(result.unwrap_or_default()) } else { Ok(result?) }
}

//! Who may use a mount that is locked: nobody, unless its keypad has a code.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::command::require;
use super::{Command, Condition, HOST, PlayerId};
use crate::{Mount, Refusal, World};

/// A code has four digits.
pub const CODES: u16 = 10_000;
/// Seconds for which a keypad takes no other code after a wrong one. Trying them all takes over eight hours.
const LOCKOUT: f32 = 3.0;
/// More than a server has room for at once.
const MOST_FRIENDS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keypad {
    pub owner: PlayerId,
    /// A replica is not told it.
    pub code: u16,
    /// Those who have entered it.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub friends: BTreeSet<PlayerId>,
}

impl Condition {
    /// Whether `player` may get in, and get at its store and its tank.
    pub fn admits(&self, player: Option<PlayerId>) -> bool {
        let knows = |(keypad, player): (&Keypad, PlayerId)| keypad.owner == player || keypad.friends.contains(&player);
        self.locked_by.is_none() || self.keypad.as_ref().zip(player).is_some_and(knows)
    }
}

impl World {
    /// `None` for a command that is not the lock's own.
    pub(super) fn may_work_lock(
        &self,
        player: PlayerId,
        mount: &Mount,
        command: Command,
    ) -> Option<Result<(), Refusal>> {
        let Condition { locked_by, keypad, .. } = &mount.condition;
        let has_gone = |owner: PlayerId| self.riders().all(|rider| rider.player != Some(owner));
        Some(match (command, *locked_by) {
            (Command::SetCode(_) | Command::EnterCode(_), _) if !mount.vehicle().upkeep.keypad => {
                Err(Refusal::NotFitted)
            }
            (Command::Unlock | Command::SetCode(_) | Command::EnterCode(_), None) => Err(Refusal::NoNeed),
            (Command::Unlock, Some(by)) => {
                require(by == player || (player == HOST && has_gone(by)), Refusal::NotYourLock)
            }
            (Command::SetCode(code), Some(by)) => {
                require(by == player, Refusal::NotYourLock).and(require(code < Some(CODES), Refusal::WrongCode))
            }
            (Command::EnterCode(_), _) => {
                require(keypad.as_ref().is_some_and(|it| it.friends.len() < MOST_FRIENDS), Refusal::Locked)
                    .and(require(!mount.condition.admits(Some(player)), Refusal::NoNeed))
            }
            _ => return None,
        })
    }
}

impl Mount {
    /// `now` is the world's time.
    pub(super) fn try_code(&mut self, code: u16, now: f64) -> Result<(), Refusal> {
        require(now >= self.keypad_ready, Refusal::KeypadWaiting)?;
        let is_right = self.condition.keypad.as_ref().is_some_and(|keypad| keypad.code == code);
        self.keypad_ready = if is_right { now } else { now + f64::from(LOCKOUT) };
        require(is_right, Refusal::WrongCode)
    }
}

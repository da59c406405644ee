//! Walks and drives to a place for a script, by turning the view and working the pad as a player would.

use glam::{Quat, Vec2, Vec3};
use paddock_sim::{Clearance, Phase, heading_of, wrap_angle};

use super::words::Result;
use crate::game::{Game, Pad};

/// A walk ends this near its goal, in metres.
const WALK_ARRIVAL: f32 = 0.12;
/// A walker turns aside from what is within this many metres ahead.
const LOOK_AHEAD: f32 = 2.0;
/// A drive ends this near its goal, without stopping.
const DRIVE_ARRIVAL: f32 = 2.0;

impl Game {
    /// Steers for one step, and says whether the player has arrived. `side` remembers the way round an obstacle.
    pub(super) fn walk_towards(&mut self, goal: Vec3, side: &mut f32) -> Result<bool> {
        if self.rider().phase() != Phase::OnFoot {
            return Err("the player is not on foot".to_owned());
        }
        let feet = self.rider().state().transform.translation;
        let way = (goal - feet).with_y(0.0);
        if way.length() < WALK_ARRIVAL {
            self.pad(Pad::default());
            return Ok(true);
        }
        let (waist, reach) = (feet + Vec3::Y * 0.75, way.length().min(LOOK_AHEAD));
        let is_clear = |turn: f32| {
            let ahead = Quat::from_rotation_y(turn) * way.normalize() * reach;
            self.world.free_distance(waist, waist + ahead, Clearance::RIDER.radius - 0.02, true) > reach - 0.05
        };
        let is_stuck = self.world.tick().is_multiple_of(30) && self.rider().state().velocity.length() < 0.1;
        let turns = (0..=12).flat_map(|step| [1.0, -1.0].map(|sign| sign * 0.2 * step as f32));
        let turn = turns.filter(|turn| turn * *side >= 0.0).find(|turn| is_clear(*turn)).unwrap_or(0.0);
        // Having walked into a dead end, it tries the other way round.
        *side = if is_stuck && turn != 0.0 { -turn } else { turn };
        self.turn_view(Vec2::new(wrap_angle(heading_of(way) + turn - self.rig.heading()), 0.0));
        self.pad(Pad { left: Vec2::Y * (0.25 + 1.5 * way.length()).min(1.0), ..Pad::default() });
        Ok(false)
    }

    /// Steers for one step, and says whether the mount has arrived.
    pub(super) fn drive_towards(&mut self, goal: Vec3, speed: f32) -> Result<bool> {
        let mount = self.mount().filter(|_| self.is_driving()).ok_or("the player is not in a driver's seat")?;
        let way = (goal - mount.transform().translation).with_y(0.0);
        let turn = wrap_angle(heading_of(way) - mount.transform().heading());
        let lacking = speed / (1.0 + turn.abs()) - mount.telemetry().speed;
        let arrived = way.length() < DRIVE_ARRIVAL;
        let pad = Pad {
            left: Vec2::NEG_X * (2.5 * turn).clamp(-1.0, 1.0),
            throttle: (0.3 + lacking).clamp(0.0, 1.0),
            brake: (-0.5 - 0.5 * lacking).clamp(0.0, 1.0),
            ..Pad::default()
        };
        self.pad(if arrived { Pad::default() } else { pad });
        Ok(arrived)
    }
}

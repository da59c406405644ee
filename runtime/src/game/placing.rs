//! Putting down a vehicle that the player carries. It is shown ahead of them, where it would stand.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::Vec3;
use paddock_sim::{Berth, Command, Mount, MountId, Request, Transform};

use super::Game;
use super::keys::{Action, Key};

/// Metres between the player and the nearest that the vehicle can come, however it is turned.
const GAP: f32 = 1.0;
/// Radians to the right of the view, so that the player's own back does not hide it.
const ASIDE: f32 = 0.4;

#[derive(Clone, Copy)]
pub(super) struct Placing {
    mount: MountId,
    /// To the left of the view.
    turn: f32,
}

impl Game {
    pub(super) fn begin_placing(&mut self, mount: MountId) {
        self.placing = Some(Placing { mount, turn: FRAC_PI_2 });
    }

    /// The mount that is being placed, the point that is meant, and its heading.
    fn aim(&self) -> Option<(&Mount, Vec3, f32)> {
        let Placing { mount, turn } = self.placing?;
        let mount = self.world.carried_by(self.player).find(|carried| carried.id() == mount)?;
        let bounds = mount.vehicle().model.bounds;
        let reach = GAP + bounds.min.abs().max(bounds.max.abs()).with_y(0.0).length();
        let view = Transform::upright(self.rider().state().transform.translation, self.rig.heading() - ASIDE);
        Some((mount, view.point(Vec3::Z * reach), self.rig.heading() + turn))
    }

    /// The mount that is being placed, and where it would stand.
    pub(crate) fn preview(&self) -> Option<(&Mount, Berth)> {
        let (mount, point, heading) = self.aim()?;
        Some((mount, self.world.berth_for(self.player, mount.id(), point, heading).ok()?))
    }

    /// Takes a key that went down. Returns whether it was for the placing.
    pub(super) fn placing_key(&mut self, key: Key, action: Option<Action>) -> bool {
        let Some((mount, point, heading)) = self.aim().map(|(mount, point, heading)| (mount.id(), point, heading))
        else {
            self.placing = None;
            return false;
        };
        match (key.name(), action) {
            ("MouseLeft", _) | (_, Some(Action::Use)) => {
                match self.ask(Request::Tend(mount, Command::Place(point, heading))) {
                    Ok(()) => self.placing = None,
                    Err(reason) => self.notify(&reason.to_string()),
                }
            }
            (_, Some(Action::Shuffle)) => self.placing.iter_mut().for_each(|placing| placing.turn += FRAC_PI_4),
            ("Escape", _) | (_, Some(Action::Menu)) => self.placing = None,
            _ => return false,
        }
        true
    }
}

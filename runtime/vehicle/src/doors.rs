//! Doors swing while a rider holds them, and shut by themselves.

use paddock_formats::model::{GroupPose, Joint, Model};
use paddock_formats::vehicle::Vehicle;

use crate::Snapshot;
use crate::scalar::{approach, ease};

#[derive(Clone, Copy, Debug, Default)]
struct Door {
    /// Into the model's groups.
    group: usize,
    /// From 0 (shut) to 1.
    open: f32,
    held: bool,
    latch_moved: bool,
}

/// A vehicle's doors. Seats that share a door share its state.
#[derive(Clone, Debug)]
pub struct Doors(Vec<Door>);

impl Doors {
    /// Seconds from shut to wide open, and back.
    pub const SWING_TIME: f32 = 0.3;

    pub fn new(vehicle: &Vehicle) -> Self {
        let is_door = |name: &String| vehicle.seats.values().any(|seat| seat.door.as_ref() == Some(name));
        let groups = vehicle.model.groups.keys().enumerate().filter(|(_, name)| is_door(name));
        Self(groups.map(|(group, _)| Door { group, ..Door::default() }).collect())
    }

    /// Keeps the door that is the model's `group` opening through the next swing.
    pub fn hold(&mut self, group: usize) {
        self.0.iter_mut().filter(|door| door.group == group).for_each(|door| door.held = true);
    }

    pub fn swing(&mut self, dt: f32) {
        for door in &mut self.0 {
            let was_open = door.open > 0.0;
            door.open = approach(door.open, f32::from(std::mem::take(&mut door.held)), dt / Self::SWING_TIME);
            door.latch_moved = was_open != (door.open > 0.0);
        }
    }

    /// Each door that started to open, or shut, in the last swing: its group, and whether it opened.
    pub fn latches(&self) -> impl Iterator<Item = (usize, bool)> {
        self.0.iter().filter(|door| door.latch_moved).map(|door| (door.group, door.open > 0.0))
    }

    /// `poses` are in the order of the model's groups.
    pub fn pose(&self, model: &Model, poses: &mut [GroupPose]) {
        for door in &self.0 {
            if let (Some((_, group)), Some(pose)) = (model.groups.get_index(door.group), poses.get_mut(door.group))
                && let Joint::Hinge { range: [shut, wide], .. } = group.joint
            {
                pose.rotation = group.joint.rotation(shut + (wide - shut) * ease(door.open));
            }
        }
    }

    pub(crate) fn serialise(&mut self, snapshot: &mut Snapshot) {
        if snapshot.is_restoring() {
            self.0.iter_mut().for_each(|door| (door.held, door.latch_moved) = (false, false));
        }
        snapshot.numbers(self.0.iter_mut().map(|door| &mut door.open));
    }
}

//! Doors swing while a rider holds them, and shut by themselves.

use paddock_formats::model::{GroupPose, Joint, Model};
use paddock_formats::vehicle::Vehicle;

use crate::transform::{approach, ease};

/// Seconds from shut to wide open, and back.
pub(super) const SWING_TIME: f32 = 0.3;

struct Door {
    /// Into the model's groups.
    group: usize,
    /// From 0 (shut) to 1.
    open: f32,
    held: bool,
}

/// A mount's doors. Seats that share a door share its state.
pub(crate) struct Doors(Vec<Door>);

impl Doors {
    pub(crate) fn new(vehicle: &Vehicle) -> Self {
        let is_door = |name: &String| vehicle.seats.values().any(|seat| seat.door.as_ref() == Some(name));
        let groups = vehicle.model.groups.keys().enumerate().filter(|(_, name)| is_door(name));
        Self(groups.map(|(group, _)| Door { group, open: 0.0, held: false }).collect())
    }

    /// Keeps the door that is the model's `group` opening for this step.
    pub(super) fn hold(&mut self, group: usize) {
        self.0.iter_mut().filter(|door| door.group == group).for_each(|door| door.held = true);
    }

    /// Moves and poses every door. Returns each latch that sounded: its group, and whether it opened.
    pub(crate) fn swing(&mut self, model: &Model, poses: &mut [GroupPose], dt: f32) -> Vec<(usize, bool)> {
        let mut latches = Vec::new();
        for door in &mut self.0 {
            let was_open = door.open > 0.0;
            door.open = approach(door.open, f32::from(std::mem::take(&mut door.held)), dt / SWING_TIME);
            if was_open != (door.open > 0.0) {
                latches.push((door.group, !was_open));
            }
            let joint = model.groups[door.group].joint;
            if let Joint::Hinge { range: [shut, wide], .. } = joint {
                poses[door.group].rotation = joint.rotation(shut + (wide - shut) * ease(door.open));
            }
        }
        latches
    }
}

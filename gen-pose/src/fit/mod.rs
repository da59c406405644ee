//! A rig in a vehicle's seat: how well it fits, a drawing of it, and its pose as animations.

mod advice;
mod append;
mod report;
mod section;
pub(crate) mod side_view;

use glam::Affine3A;
use paddock_formats::model::{GroupPose, Joint};
use paddock_formats::pose::Side;
use paddock_formats::vehicle::Vehicle;
use paddock_rig::{Character, Place, Posture, Seating, Targets};
use serde_json::json;

use crate::clip::Clip;

pub(crate) use advice::describe_move;

const SWEEP_SECONDS: f32 = 4.0;
/// A sweep has a frame for each degree of the wheel, up to two whole turns each way.
const MOST_STEPS: f32 = 720.0;

/// One character in one seat.
#[derive(Clone, Copy)]
pub(crate) struct Rider<'a> {
    pub(crate) character: &'a Character,
    pub(crate) vehicle: &'a Vehicle,
    pub(crate) seat: usize,
    seating: Seating,
}

impl<'a> Rider<'a> {
    /// `None` if no pose matches the seat.
    pub(crate) fn new(character: &'a Character, vehicle: &'a Vehicle, seat: usize) -> Option<Self> {
        Some(Self { character, vehicle, seat, seating: character.seating(vehicle, seat)? })
    }

    pub(crate) fn groups(&self, steering: f32) -> Vec<Affine3A> {
        let turned = |group: &paddock_formats::model::Group| match group.joint {
            Joint::Steer { lock, .. } => {
                GroupPose { rotation: group.joint.rotation(lock * steering), ..GroupPose::default() }
            }
            _ => GroupPose::default(),
        };
        self.adjusted(self.vehicle.model.groups.values().map(turned).collect())
    }

    fn adjusted(&self, mut poses: Vec<GroupPose>) -> Vec<Affine3A> {
        self.vehicle.adjust_seat(self.seat, self.seating.adjustment(), &mut poses);
        self.vehicle.model.group_transforms(&poses)
    }

    /// `steering` is from -1 at full right to 1 at full left.
    pub(crate) fn at(&self, steering: f32) -> (Posture, Targets) {
        let groups = self.groups(steering);
        (self.seating.solve(&groups, steering), self.seating.targets(&groups, steering))
    }

    /// With each hinge in turn at each end of its range, for those that move a target and are no door: a gun's
    /// elevation, say.
    fn at_hinge_limits(&self) -> impl Iterator<Item = (Posture, Targets)> {
        let (model, rest) = (&self.vehicle.model, self.at(0.0).1);
        let is_door = |name: &String| self.vehicle.seats.values().any(|seat| seat.door.as_ref() == Some(name));
        let limits = model.groups.iter().enumerate().flat_map(move |(index, (name, group))| match group.joint {
            Joint::Hinge { range, .. } if !is_door(name) => {
                range.map(|angle| (index, group.joint.rotation(angle))).to_vec()
            }
            _ => Vec::new(),
        });
        let solved = limits.map(|(index, rotation)| {
            let mut poses = vec![GroupPose::default(); model.groups.len()];
            poses[index].rotation = rotation;
            let groups = self.adjusted(poses);
            (self.seating.solve(&groups, 0.0), self.seating.targets(&groups, 0.0))
        });
        solved.filter(move |(_, targets)| *targets != rest)
    }

    /// The steering of each frame from full right to full left, or none if this rider holds no wheel.
    fn sweep(&self) -> Vec<f32> {
        let Some(lock) = self.seating.lock().filter(|lock| *lock > 0.0) else { return Vec::new() };
        let steps = lock.to_degrees().round().clamp(1.0, MOST_STEPS) as i32;
        (-steps..=steps).map(|step| step as f32 / steps as f32).collect()
    }

    /// How the seat's groups and the wheel's have moved for this rider, for an engine that has only the files.
    fn moved_groups(&self) -> serde_json::Map<String, serde_json::Value> {
        let groups = &self.vehicle.model.groups;
        let mut poses = vec![GroupPose::default(); groups.len()];
        self.vehicle.adjust_seat(self.seat, self.seating.adjustment(), &mut poses);
        let moved = groups.keys().zip(poses).filter(|(_, pose)| *pose != GroupPose::default());
        moved.map(|(name, it)| (name.clone(), json!({ "offset": it.offset, "rotation": it.rotation }))).collect()
    }

    /// The pose, held, and then the sweep if there is one. `grips` are the nodes that mark the hands' targets.
    pub(crate) fn clips(&self, name: &str, grips: [Option<usize>; 2]) -> Vec<Clip> {
        let clip = |name: String, seconds: f32, steering: &[f32], extras| {
            let (postures, targets): (Vec<_>, Vec<Targets>) =
                steering.iter().map(|&steering| self.at(steering)).unzip();
            let marker = |side: Side| {
                let places: Option<Vec<Place>> = targets.iter().map(|targets| targets.hands[side as usize]).collect();
                grips[side as usize].zip(places)
            };
            Clip { name, seconds, postures, markers: Side::BOTH.into_iter().filter_map(marker).collect(), extras }
        };
        let mut clips = vec![clip(name.to_owned(), 1.0, &[0.0, 0.0], json!({ "groups": self.moved_groups() }))];
        let (sweep, lock) = (self.sweep(), self.seating.lock().unwrap_or_default());
        if !sweep.is_empty() {
            clips.push(clip(format!("{name}.sweep"), SWEEP_SECONDS, &sweep, json!({"wheel": [-lock, lock]})));
        }
        clips
    }
}

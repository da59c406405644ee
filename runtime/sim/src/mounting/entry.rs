//! Whether a rider may take a seat from where they stand, and by which entry.

use glam::Vec3;
use paddock_formats::vehicle::Seat;

use super::Refusal;
use super::exit::stand_beside;
use crate::space::Space;
use crate::transform::level;
use crate::{Mount, Rider};

/// How far from a door a rider may ask for its seat, measured level.
pub(super) const REACH: f32 = 3.5;
/// How far above or below the rider's feet the entry may be.
const REACH_UP: f32 = 1.5;
/// In m/s. Nobody gets into a mount that is outrunning them, and no driver leaves one.
pub(super) const FASTEST: f32 = 6.0;
/// The walk to the entry is checked with a small ball at this height: over a kerb, but not over a car's bonnet.
const KNEE: f32 = 0.55;
const KNEE_RADIUS: f32 = 0.1;

/// One way into a seat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Doorway {
    /// As the seat gives it.
    pub(super) entry: Vec3,
    /// In the world, midway between where the rider would stand and where they would sit.
    pub(super) door: Vec3,
    /// From the rider to the door, measured level.
    pub(super) distance: f32,
}

/// The seat's doorways that are within the rider's reach, and what comes of asking by each.
pub(super) fn doorways<'a>(
    space: &'a Space,
    rider: &'a Rider,
    mount: &'a Mount,
    index: usize,
) -> impl Iterator<Item = (Doorway, Result<Vec3, Refusal>)> + 'a {
    let seat = &mount.vehicle().seats[index];
    let (frame, feet) = (mount.seat_frame(seat), rider.character.mover.feet);
    seat.entries.iter().filter_map(move |&entry| {
        let door = frame.point(entry.midpoint(seat.hips));
        let doorway = Doorway { entry, door, distance: level(door - feet).length() };
        // An overturned mount's entries are up in the air, and its seats are then the lower.
        let height = frame.point(entry).y.min(frame.point(seat.hips).y);
        let in_reach = doorway.distance <= REACH && (height - feet.y).abs() <= REACH_UP;
        in_reach.then(|| (doorway, admit(space, rider, mount, index, entry)))
    })
}

/// Where the rider would stand before sliding in.
fn admit(space: &Space, rider: &Rider, mount: &Mount, index: usize, entry: Vec3) -> Result<Vec3, Refusal> {
    let seat = &mount.vehicle().seats[index];
    if mount.condition.locked_by.is_some() {
        return Err(Refusal::Locked);
    }
    is_open_to(rider, mount, index)?;
    if mount.velocity().length() > FASTEST {
        return Err(Refusal::TooFast);
    }
    let stand = stand_beside(space, mount, seat, entry).ok_or(Refusal::DoorBlocked)?;
    let knee = Vec3::Y * KNEE;
    let walkable = space.is_open(rider.character.mover.feet + knee, stand + knee, KNEE_RADIUS);
    if walkable { Ok(stand) } else { Err(Refusal::OutOfReach) }
}

/// Whether the seat is free, and its access rules let this rider have it.
pub(super) fn is_open_to(rider: &Rider, mount: &Mount, index: usize) -> Result<(), Refusal> {
    let Seat { requires, .. } = &mount.vehicle().seats[index];
    match requires.iter().find(|tag| !rider.tags.contains(tag)) {
        Some(tag) => Err(Refusal::Needs(tag.clone())),
        None if mount.occupant(index).is_some() => Err(Refusal::Taken),
        None => Ok(()),
    }
}

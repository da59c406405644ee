//! Whether a rider may take a seat from where they stand, and by which entry.

use glam::Vec3;
use paddock_formats::vehicle::Seat;
use paddock_vehicle::boarding::{self, Doorway, FASTEST};

use super::Refusal;
use super::exit::stand_beside;
use crate::space::Space;
use crate::{Mount, Rider};

/// The walk to the entry is checked with a small ball at this height: over a kerb, but not over a car's bonnet.
const KNEE: f32 = 0.55;
const KNEE_RADIUS: f32 = 0.1;

/// The seat's doorways that are within the rider's reach, and what comes of asking by each.
pub(super) fn doorways<'a>(
    space: &'a Space,
    rider: &'a Rider,
    mount: &'a Mount,
    index: usize,
) -> impl Iterator<Item = (Doorway, Result<Vec3, Refusal>)> + 'a {
    let seat = &mount.vehicle().seats[index];
    let within_reach = boarding::doorways(seat, mount.seat_frame(seat), rider.character.mover.feet);
    within_reach.map(move |doorway| (doorway, admit(space, rider, mount, index, doorway.entry)))
}

/// Where the rider would stand before sliding in.
fn admit(space: &Space, rider: &Rider, mount: &Mount, index: usize, entry: Vec3) -> Result<Vec3, Refusal> {
    let seat = &mount.vehicle().seats[index];
    if !mount.condition.admits(rider.player) {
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

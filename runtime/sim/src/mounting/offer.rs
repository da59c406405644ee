//! Which seat a rider means: the one whose door they look at or, with no view given, the best within reach.

use std::cmp::Reverse;

use glam::Vec3;
use paddock_formats::vehicle::Role;
use paddock_vehicle::boarding;

use super::Refusal;
use super::entry::doorways;
use crate::space::Space;
use crate::transform::{heading_of, wrap_angle};
use crate::{Phase, RiderId, SeatId, World};

/// Doors closer together in the view than this, in radians, are equally meant. It is one degree.
const TIE: f32 = 0.0175;

/// A rider's view, measured level: looking up or down changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    pub heading: f32,
    /// How far it reaches to either side.
    pub half_angle: f32,
}

impl Cone {
    /// The cone of the prompt, which reaches 38 degrees to either side of `heading`.
    pub fn prompt(heading: f32) -> Self {
        Self { heading, half_angle: 38_f32.to_radians() }
    }
}

/// What to show a rider, and what to request if they accept.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub seat: SeatId,
    /// Midway between where the rider would stand and where they would sit.
    pub door: Vec3,
    /// Why the seat cannot be had. It is only given when no other seat can.
    pub refusal: Option<Refusal>,
}

struct Candidate {
    offer: Offer,
    /// From the middle of the view.
    angle: f32,
    distance: f32,
    /// Whether it drives, then its priority.
    rank: (bool, i32),
}

impl World {
    /// The seat that a rider on foot would take now.
    ///
    /// With a `cone`, that is the door nearest the middle of the view, and a driver's seat or a higher priority only
    /// breaks a tie. Without one they decide, and the nearer door breaks a tie.
    pub fn offer(&self, rider: RiderId, cone: Option<Cone>) -> Option<Offer> {
        let rider = self.rider(rider).filter(|rider| rider.phase() == Phase::OnFoot)?;
        let (space, feet) = (Space::of(&self.physics), rider.character.mover.feet);
        let mut candidates = Vec::new();
        for mount in self.mounts() {
            let bounds = mount.vehicle().model.bounds;
            if mount.transform().translation.distance(feet) > bounds.min.distance(bounds.max) + 2.0 * boarding::REACH {
                continue;
            }
            for (id, _, seat) in mount.seats() {
                let doorways: Vec<_> = doorways(&space, rider, mount, id.index).collect();
                // A request goes by whichever entry has room, so one that has is enough for all the seat's doors.
                let is_open = doorways.iter().any(|(_, admission)| admission.is_ok());
                for (doorway, admission) in doorways {
                    let angle =
                        cone.map_or(0.0, |cone| wrap_angle(heading_of(doorway.door - feet) - cone.heading).abs());
                    if cone.is_none_or(|cone| angle <= cone.half_angle) && admission != Err(Refusal::OutOfReach) {
                        let offer =
                            Offer { seat: id, door: doorway.door, refusal: admission.err().filter(|_| !is_open) };
                        let rank = (seat.role == Role::Driver, seat.priority);
                        candidates.push(Candidate { offer, angle, distance: doorway.distance, rank });
                    }
                }
            }
        }
        // A free seat comes first. Then one that is free but cannot be had, since only that needs explaining.
        let grade = |candidate: &Candidate| candidate.offer.refusal.as_ref().map(|reason| *reason == Refusal::Taken);
        let best_grade = candidates.iter().map(grade).min()?;
        candidates.retain(|candidate| grade(candidate) == best_grade);
        let middle = candidates.iter().map(|candidate| candidate.angle).min_by(f32::total_cmp)?;
        let meant = candidates.into_iter().filter(|candidate| candidate.angle <= middle + TIE);
        let best = meant.min_by(|a, b| Reverse(a.rank).cmp(&Reverse(b.rank)).then(a.distance.total_cmp(&b.distance)));
        best.map(|candidate| candidate.offer)
    }
}

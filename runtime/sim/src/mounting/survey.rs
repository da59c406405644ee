//! Where a rider fits around a mount right now, by the same tests that getting in and out use.

use glam::Vec3;

use super::exit::{self, stand_beside};
use crate::space::Space;
use crate::{MountId, RiderId, SeatId, World};

/// An entry or an exit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub feet: Vec3,
    pub fits: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeatSurvey {
    pub seat: SeatId,
    pub hips: Vec3,
    pub occupant: Option<RiderId>,
    pub entries: Vec<Spot>,
    pub exits: Vec<Spot>,
}

impl SeatSurvey {
    /// It is free, and there is room at one of its entries.
    pub fn is_offered(&self) -> bool {
        self.occupant.is_none() && self.entries.iter().any(|entry| entry.fits)
    }
}

impl World {
    /// One for each of the mount's seats.
    pub fn survey(&self, mount: MountId) -> Vec<SeatSurvey> {
        let Some(mount) = self.mount(mount) else { return Vec::new() };
        let space = Space::of(&self.physics);
        let survey = mount.seats().map(|(id, _, seat)| {
            let spot = |point: &Vec3| match stand_beside(&space, mount, seat, *point) {
                Some(feet) => Spot { feet, fits: true },
                None => Spot { feet: mount.seat_frame(seat).point(*point), fits: false },
            };
            SeatSurvey {
                seat: id,
                hips: mount.hips(seat).translation,
                occupant: mount.occupant(id.index),
                entries: seat.entries.iter().map(spot).collect(),
                exits: seat.exits.iter().map(spot).collect(),
            }
        });
        survey.collect()
    }

    /// Where a rider who left `seat` now would stand, fallback included.
    pub fn exit_for(&self, seat: SeatId) -> Option<Vec3> {
        let (mount, seat) = self.seat(seat)?;
        exit::find(&Space::of(&self.physics), mount, seat).map(|exit| exit.feet)
    }
}

//! Where a rider has got to in getting in or out.

use super::transition::{Entering, Leaving};
use crate::replica::Snapshot;
use crate::{Mount, Phase, SeatId};

/// A rider's phase with its working data: the seat held, the seconds spent in the phase, and its plan.
#[derive(Clone, Debug)]
pub(crate) enum Stage {
    OnFoot,
    Entering(SeatId, f32, Entering),
    Seated(SeatId),
    /// The plan is the index of the seat left.
    Shuffling(SeatId, f32, usize),
    Leaving(SeatId, f32, Leaving),
    /// The rider is simulated elsewhere.
    Shown(Phase, Option<SeatId>),
}

impl Stage {
    /// Moves the places of a slide up with the lift that it happens on.
    pub(crate) fn raise(&mut self, by: f32) {
        match self {
            Self::Entering(.., plan) => plan.raise(by),
            Self::Leaving(.., plan) => plan.raise(by),
            _ => {}
        }
    }

    pub(crate) fn phase(&self) -> Phase {
        match self {
            Self::OnFoot => Phase::OnFoot,
            Self::Entering(..) => Phase::Entering,
            Self::Seated(_) => Phase::Seated,
            Self::Shuffling(..) => Phase::Shuffling,
            Self::Leaving(..) => Phase::Leaving,
            Self::Shown(phase, _) => *phase,
        }
    }

    pub(crate) fn seat(&self) -> Option<SeatId> {
        match *self {
            Self::OnFoot => None,
            Self::Shown(_, seat) => seat,
            Self::Entering(seat, ..) | Self::Seated(seat) | Self::Shuffling(seat, ..) | Self::Leaving(seat, ..) => {
                Some(seat)
            }
        }
    }

    pub(crate) fn serialise(&mut self, mounts: &[Option<Mount>], snapshot: &mut Snapshot) {
        let (mut mount, mut index) = (self.seat().map(|seat| seat.mount.0), self.seat().map(|seat| seat.index));
        snapshot.index(&mut mount, mounts.len());
        let mount = mount.and_then(|mount| mounts[mount].as_ref());
        let seats = mount.map_or(0, |mount| mount.occupants.len());
        snapshot.index(&mut index, seats);
        let mut phase = self.phase() as usize;
        snapshot.count(&mut phase, Phase::Leaving as usize);
        if snapshot.is_restoring() {
            *self = match mount.zip(index).map(|(mount, index)| mount.id().seat(index)) {
                None => Self::OnFoot,
                Some(seat) if phase == Phase::Entering as usize => Self::Entering(seat, 0.0, Entering::default()),
                Some(seat) if phase == Phase::Shuffling as usize => Self::Shuffling(seat, 0.0, 0),
                Some(seat) if phase == Phase::Leaving as usize => Self::Leaving(seat, 0.0, Leaving::default()),
                Some(seat) => Self::Seated(seat),
            };
        }
        match self {
            Self::Entering(_, elapsed, plan) => {
                snapshot.number(elapsed);
                plan.serialise(snapshot);
            }
            Self::Shuffling(_, elapsed, from) => {
                snapshot.number(elapsed);
                snapshot.count(from, seats - 1);
            }
            Self::Leaving(_, elapsed, plan) => {
                snapshot.number(elapsed);
                plan.serialise(snapshot);
            }
            Self::OnFoot | Self::Seated(_) | Self::Shown(..) => {}
        }
    }
}

//! What happened during a step, for sound, effects and game rules.

use glam::Vec3;

use crate::{MountEvent, MountId, Refusal, RiderId, SeatId};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A rider has finished getting in or changing seats.
    Seated {
        rider: RiderId,
        seat: SeatId,
    },
    /// A rider who was seated no longer holds that seat.
    Left {
        rider: RiderId,
        seat: SeatId,
    },
    /// A rider could not finish getting out, and is sitting back down.
    Refused {
        rider: RiderId,
        reason: Refusal,
    },
    /// A latch, at the door's hinge: on the step that the door starts to open, and on the step that it shuts.
    Door {
        mount: MountId,
        position: Vec3,
        open: bool,
    },
    Mount {
        mount: MountId,
        event: MountEvent,
    },
}

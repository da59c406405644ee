//! What a player may ask for with one press of a key.

use paddock_formats::vehicle::Role;

use crate::{Command, MountId, Phase, Refusal, RiderId, SeatId, World};

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    Mount(SeatId),
    Dismount,
    Shuffle,
    /// Of a driver: to have their mount put back on its wheels.
    Reset,
    /// Of a driver: to start the race afresh from pole, or to join the grid if another has just done so.
    Race,
    Tend(MountId, Command),
    /// Of one who is aboard a lift, or at its [`crate::Landing`] on that floor: to send it there.
    Lift {
        lift: usize,
        floor: usize,
    },
}

impl World {
    /// Answers a player, near or far. A replica only checks a `Reset`, a `Race` or a `Tend`, and is shown the rest.
    pub fn request(&mut self, rider: RiderId, request: Request) -> Result<(), Refusal> {
        match request {
            Request::Mount(seat) => self.request_mount(rider, seat),
            Request::Dismount => self.request_dismount(rider),
            Request::Shuffle => self.request_shuffle(rider).map(drop),
            Request::Tend(mount, command) => self.tend(rider, mount, command),
            Request::Lift { lift, floor } => self.send_lift(rider, lift, floor),
            Request::Reset | Request::Race => {
                let asker = self.rider(rider).ok_or(Refusal::NoSuchRider)?;
                let (mount, seat) = asker.seat().and_then(|seat| self.seat(seat)).ok_or(Refusal::NotMounted)?;
                if seat.role != Role::Driver {
                    return Err(Refusal::NotDriver);
                }
                if asker.phase() != Phase::Seated {
                    return Err(Refusal::InTransition);
                }
                match (request, mount.id()) {
                    (Request::Race, _) if self.race.is_none() => return Err(Refusal::NoTrack),
                    (Request::Race, _) if mount.vehicle().wheels.is_empty() => return Err(Refusal::NoWheels),
                    _ if self.replica.is_some() => {}
                    (Request::Race, mount) => self.enter_race(rider, mount),
                    (_, mount) => self.reset_mount(mount),
                }
                Ok(())
            }
        }
    }
}

//! Getting in, changing seats and getting out. Nothing here knows what kind of mount a seat is on.
//!
//! A request is answered at once, and a granted one holds its seat from that moment. So of two requests for one
//! seat between the same two steps, the first is granted and the second is told that the seat is taken.

mod entry;
mod exit;
mod offer;
mod stage;
mod survey;
mod transition;

use glam::Vec3;
use paddock_formats::vehicle::{Role, Seat};
use serde::{Deserialize, Serialize};

pub use offer::{Cone, Offer};
pub(crate) use stage::Stage;
pub use survey::{SeatSurvey, Spot};
pub(crate) use transition::state;
use transition::{Entering, Leaving};

use crate::character::Character;
use crate::locomotion::Controls;
use crate::space::{Clearance, Space};
use crate::{DriveInput, Event, Look, Mount, MountId, Phase, Rider, RiderId, RiderState, SeatId, World};
use paddock_vehicle::scalar::within;

/// Why a request was not granted. The messages are written for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    #[error("there is no such rider")]
    NoSuchRider,
    #[error("that seat is no longer there")]
    NoSuchSeat,
    #[error("you are already in a seat")]
    AlreadyMounted,
    #[error("you are not in a seat")]
    NotMounted,
    #[error("you are still getting in or out")]
    InTransition,
    #[error("no seat is within reach")]
    OutOfReach,
    #[error("that seat is taken")]
    Taken,
    /// The seat requires this tag, which the rider lacks.
    #[error("that seat needs `{0}`")]
    Needs(String),
    #[error("there is no room to stand at that door")]
    DoorBlocked,
    #[error("it is moving too fast")]
    TooFast,
    #[error("there is no room to get out here")]
    NoRoom,
    #[error("there is no other free seat")]
    NoFreeSeat,
    #[error("only the driver can drive")]
    NotDriver,
    #[error("this level has no track")]
    NoTrack,
    #[error("only what has wheels can take pole position")]
    NoWheels,
    #[error("land before you get out")]
    TooHigh,
    #[error("it is locked")]
    Locked,
    #[error("another player locked it")]
    NotYourLock,
    #[error("no vehicle is within reach")]
    NoVehicle,
    #[error("someone is using it")]
    InUse,
    #[error("this one cannot do that")]
    NotFitted,
    #[error("it does not need that")]
    NoNeed,
    /// The player has none of this item.
    #[error("you have no {0}")]
    Lacks(String),
    #[error("there are none left")]
    NoneLeft,
    #[error("the store is full")]
    StoreFull,
    #[error("the ground there is too steep or uneven")]
    NoGround,
    #[error("something is in the way")]
    InTheWay,
    #[error("no lift is within reach")]
    NoLift,
    #[error("a vehicle is over the edge of the lift")]
    OverTheEdge,
    #[error("that is not the code")]
    WrongCode,
    #[error("the keypad is waiting after a wrong code")]
    KeypadWaiting,
    #[error("there is no room to fit another")]
    NoRoomToFit,
    #[error("take more out of the store first")]
    StoreTooFull,
    #[error("charge it at a depot")]
    NoCharger,
}

impl World {
    /// A seat's mount and data, while the mount exists.
    pub fn seat(&self, id: SeatId) -> Option<(&Mount, &Seat)> {
        let mount = self.mount(id.mount)?;
        Some((mount, mount.vehicle().seats.get_index(id.index)?.1))
    }

    /// Starts a rider getting into `seat`, by the nearest of its entries that has room.
    pub fn request_mount(&mut self, rider: RiderId, seat: SeatId) -> Result<(), Refusal> {
        let plan = self.plan_entry(rider, seat)?;
        self.enter_stage(rider, Stage::Entering(seat, 0.0, plan));
        Ok(())
    }

    /// Whether [`World::request_mount`] would be granted now.
    pub fn may_mount(&self, rider: RiderId, seat: SeatId) -> Result<(), Refusal> {
        self.plan_entry(rider, seat).map(drop)
    }

    fn plan_entry(&self, rider: RiderId, seat: SeatId) -> Result<Entering, Refusal> {
        let (walker, mount) = (self.on_foot(rider)?, self.seat(seat).ok_or(Refusal::NoSuchSeat)?);
        let space = Space::of(&self.physics);
        let doorways = entry::doorways(&space, walker, mount.0, seat.index);
        let best = doorways.min_by(|a, b| a.1.is_err().cmp(&b.1.is_err()).then(a.0.distance.total_cmp(&b.0.distance)));
        let (doorway, admission) = best.ok_or(Refusal::OutOfReach)?;
        Ok(Entering::new(mount.1, doorway.entry, walker.character.mover.feet, admission?))
    }

    /// Seats a rider from anywhere, with no transition, as at the start of a level.
    pub fn seat_at_once(&mut self, rider: RiderId, seat: SeatId) -> Result<(), Refusal> {
        let (walker, (mount, _)) = (self.on_foot(rider)?, self.seat(seat).ok_or(Refusal::NoSuchSeat)?);
        entry::is_open_to(walker, mount, seat.index)?;
        self.enter_stage(rider, Stage::Seated(seat));
        self.pending.push(Event::Seated { rider, seat });
        Ok(())
    }

    /// Starts a seated rider getting out.
    pub fn request_dismount(&mut self, rider: RiderId) -> Result<(), Refusal> {
        let (_, id, mount) = self.seated(rider)?;
        let seat = &mount.vehicle().seats[id.index];
        let is_fast = mount.velocity().length() > paddock_vehicle::boarding::FASTEST;
        let above = mount.transform().point(mount.hull.min.midpoint(mount.hull.max));
        let has_floor = || Space::of(&self.physics).without(mount.body()).below(above, HIGHEST_EXIT).is_some();
        if seat.role == Role::Driver
            && mount.telemetry().airborne
            && mount.vehicle().motion.flies()
            && (is_fast || !has_floor())
        {
            return Err(Refusal::TooHigh);
        }
        // A passenger cannot slow the mount down, so to refuse one could trap them for ever.
        if seat.role == Role::Driver && is_fast {
            return Err(Refusal::TooFast);
        }
        let exit = exit::find(&Space::of(&self.physics), mount, seat).ok_or(Refusal::NoRoom)?;
        self.enter_stage(rider, Stage::Leaving(id, 0.0, Leaving::new(mount, seat, exit)));
        Ok(())
    }

    /// Moves a seated rider to the mount's next free seat, giving up one and taking the other in the same call.
    pub fn request_shuffle(&mut self, rider: RiderId) -> Result<SeatId, Refusal> {
        let (sitter, from, mount) = self.seated(rider)?;
        let count = mount.occupants.len();
        let mut others = (1..count).map(|offset| (from.index + offset) % count);
        let next = others.find(|&index| entry::is_open_to(sitter, mount, index).is_ok());
        let to = from.mount.seat(next.ok_or(Refusal::NoFreeSeat)?);
        self.enter_stage(rider, Stage::Shuffling(to, 0.0, from.index));
        self.pending.push(Event::Left { rider, seat: from });
        Ok(to)
    }

    /// Sets what a seated driver's mount receives, until it is set again or the driver leaves the seat.
    pub fn drive(&mut self, rider: RiderId, input: DriveInput) -> Result<(), Refusal> {
        let (_, id, mount) = self.seated(rider)?;
        if mount.vehicle().seats[id.index].role != Role::Driver {
            return Err(Refusal::NotDriver);
        }
        self.rider_mut(rider)?.drive = input.clamped();
        Ok(())
    }

    /// Turns a rider's head, as far as their seat allows, and returns where it ended up.
    pub fn look(&mut self, rider: RiderId, look: Look) -> Result<Look, Refusal> {
        let seat = self.rider(rider).and_then(Rider::seat).and_then(|seat| self.seat(seat));
        let free = (std::f32::consts::PI, std::f32::consts::FRAC_PI_2);
        let (yaw, pitch) = seat.map_or(free, |(_, seat)| (seat.look.yaw.abs(), seat.look.pitch.abs()));
        let look = Look { yaw: within(look.yaw, -yaw, yaw), pitch: within(look.pitch, -pitch, pitch) };
        self.rider_mut(rider)?.state.look = look;
        Ok(look)
    }

    fn on_foot(&self, rider: RiderId) -> Result<&Rider, Refusal> {
        let rider = self.rider(rider).ok_or(Refusal::NoSuchRider)?;
        match rider.phase() {
            Phase::OnFoot => Ok(rider),
            Phase::Seated => Err(Refusal::AlreadyMounted),
            _ => Err(Refusal::InTransition),
        }
    }

    fn seated(&self, rider: RiderId) -> Result<(&Rider, SeatId, &Mount), Refusal> {
        let rider = self.rider(rider).ok_or(Refusal::NoSuchRider)?;
        match rider.stage {
            Stage::Seated(seat) => Ok((rider, seat, self.mount(seat.mount).ok_or(Refusal::NoSuchSeat)?)),
            Stage::OnFoot => Err(Refusal::NotMounted),
            _ => Err(Refusal::InTransition),
        }
    }

    /// The one place where a seat is taken, so the rider's record and the mount's cannot part.
    fn enter_stage(&mut self, id: RiderId, stage: Stage) {
        let (Some(rider), Some(seat)) = (&mut self.riders[id.0], stage.seat()) else { return };
        let Some(mount) = &mut self.mounts[seat.mount.0] else { return };
        if let Some(held) = rider.seat() {
            mount.occupants[held.index] = None;
        }
        mount.occupants[seat.index] = Some(id);
        rider.stage = stage;
        rider.drive = DriveInput::default();
        rider.state = RiderState { look: rider.state.look, ..transition::state(rider, mount) };
    }

    /// Takes a rider out of their seat at once, whatever their phase, to where they are or last stood. They may
    /// then be inside something, until [`settle`] moves them.
    pub(crate) fn unseat(&mut self, id: RiderId) {
        let Some(Some(rider)) = self.riders.get_mut(id.0) else { return };
        let Some(Some(mount)) = rider.seat().map(|seat| &mut self.mounts[seat.mount.0]) else { return };
        let feet = match (&rider.stage, rider.seat()) {
            (Stage::Entering(..), _) | (_, None) => rider.character.mover.feet,
            (_, Some(seat)) => mount.hips(&mount.vehicle().seats[seat.index]).translation - Vec3::Y * CROUCH,
        };
        transition::stand(rider, mount, feet, &mut self.pending);
        rider.state = rider.character.state();
    }

    /// Brings the riders of a mount that has been put somewhere else along with it.
    pub(crate) fn carry_riders(&mut self, mount: MountId) {
        let Some(mount) = &self.mounts[mount.0] else { return };
        for rider in mount.occupants.iter().flatten() {
            if let Some(rider) = &mut self.riders[rider.0] {
                rider.state = RiderState { look: rider.state.look, ..transition::state(rider, mount) };
            }
        }
    }

    /// Tells each mount who is aboard, and hands it the input of its first seated driver.
    pub(crate) fn gather_controls(&mut self) {
        for mount in self.mounts.iter_mut().flatten() {
            let mut controls = Controls::default();
            for (seat, occupant) in mount.vehicle().seats.values().zip(&mount.occupants) {
                let Some(rider) = occupant.and_then(|id| self.riders[id.0].as_mut()) else { continue };
                controls.occupied = true;
                if !controls.driven && seat.role == Role::Driver && rider.phase() == Phase::Seated {
                    (controls.driven, controls.input, controls.by_player) = (true, rider.drive, rider.player.is_some());
                }
                rider.drive.shift = 0;
            }
            mount.controls = controls;
        }
    }

    /// Moves every rider, once the mounts have moved.
    pub(crate) fn move_riders(&mut self, dt: f32) {
        let space = Space::of(&self.physics);
        for rider in self.riders.iter_mut().flatten().filter(|rider| !rider.is_shown()) {
            rider.door = None;
            let state = match rider.seat().and_then(|seat| self.mounts[seat.mount.0].as_mut()) {
                Some(mount) => {
                    transition::advance(rider, mount, &space, dt, &mut self.pending);
                    transition::state(rider, mount)
                }
                None => {
                    rider.character.mover.come_clear(&space);
                    rider.character.step(&space, &rider.walk, dt);
                    rider.walk.jump = false;
                    settle(rider, &space);
                    rider.character.state()
                }
            };
            rider.state = RiderState { look: rider.state.look, ..state };
        }
    }

    pub(crate) fn swing_doors(&mut self) {
        for rider in self.riders.iter().flatten() {
            if let Some((seat, door)) = rider.seat().zip(rider.door) {
                self.mounts[seat.mount.0].iter_mut().for_each(|mount| mount.doors.hold(door));
            }
        }
        let dt = self.dt();
        self.mounts.iter_mut().flatten().for_each(|mount| mount.swing_doors(dt, &mut self.pending));
    }
}

/// Metres under a flyer's middle within which there must be a floor, for its driver to get out.
const HIGHEST_EXIT: f32 = 3.0;

/// How far above the feet the search for a way out starts. It is below a car's seat, so a rider who is taken from
/// one starts from the hips.
const CROUCH: f32 = 0.4;

/// Makes sure that a rider on foot is inside nothing, as when a car has pinned them to a wall, and has not fallen
/// out of the level.
pub(crate) fn settle(rider: &mut Rider, space: &Space) {
    let mover = &mut rider.character.mover;
    let (start, lost) = (mover.feet, mover.rise < -crate::world::LOST_SPEED);
    if !lost && (space.fits(Clearance::RIDER, start) || mover.come_clear(space)) {
        return;
    }
    let near = |feet: Vec3| exit::nearest_ground(space, feet + Vec3::Y * CROUCH).map(|exit| exit.feet);
    let feet = near(start).or_else(|| near(rider.home)).unwrap_or(rider.home);
    rider.character = Character::new(feet, rider.character.heading);
}

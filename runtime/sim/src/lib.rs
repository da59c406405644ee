//! Paddock's world at a fixed step: mounting, vehicles, characters and the race.
//!
//! A [`World`] holds [`Mount`]s, which have seats, and [`Rider`]s, who walk and sit in them. Requests and inputs go
//! in between steps, and state and [`Event`]s come out. It knows no window, clock or device, so the same inputs
//! always give the same [`World::state_hash`].

mod character;
mod event;
mod hover;
mod input;
mod kinematic;
mod lift;
mod locomotion;
mod mount;
mod mounting;
mod parallel;
mod physics;
mod placement;
pub mod proving_ground;
mod race;
#[doc(hidden)]
pub mod replica;
mod request;
mod reset;
mod rider;
mod space;
mod transform;
mod turret;
mod upkeep;
mod walker;
mod wheeled;
mod world;

pub use event::Event;
pub use input::{Look, WalkInput};
pub use lift::{Landing, Lift};
pub use mount::{Mount, MountId, SeatId};
pub use mounting::{Cone, Offer, Refusal, SeatSurvey, Spot};
pub use paddock_vehicle::{
    Aids, DriveInput, Event as MountEvent, Scrape, Telemetry, Transform, TyreContact, WheelTelemetry, heading_of,
    wrap_angle,
};
pub use race::{Autopilot, CarReport, Entry, Race, RaceError, RaceReport, Standing};
pub use request::Request;
pub use rider::{Phase, Rider, RiderId, RiderState};
pub use space::Clearance;
pub use upkeep::{Berth, CODES, Command, Condition, GuestRecord, HOST, Items, Keypad, PlayerId};
pub use world::{Revision, STEP, World};

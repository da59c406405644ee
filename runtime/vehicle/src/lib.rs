//! Paddock's cars, bikes and gyrocopters, with no physics engine under them.
//!
//! The host owns the rigid body. Round each of its physics steps, it calls a [`VehicleInstance`] twice:
//!
//! 1. [`VehicleInstance::step`] takes the [`BodyState`] and the [`DriveInput`], and gives the [`Forces`] to apply.
//! 2. After the physics step, [`VehicleInstance::update`] takes the new state and the [`Ground`] under the wheels.
//!
//! [`VehicleState`] then says what that means for sounds, effects and lamps, and [`race`] has the racing driver and lap
//! timing. All is plain data in SI units, with +Y up, +Z forward and +X left. No step allocates.

mod acoustics;
pub mod boarding;
mod body;
mod controller;
mod doors;
mod governor;
mod ground;
mod input;
mod instance;
mod joints;
pub mod race;
pub mod road_test;
#[doc(hidden)]
pub mod scalar;
mod snapshot;
mod state;
mod telemetry;
mod transform;
mod water;

pub use acoustics::Acoustics;
pub use body::{BODY_BOUNCE, BODY_FRICTION, BodyContact, BodyState, Conditions, Forces};
pub use controller::{Aids, Controller, NotWheeled};
pub use doors::Doors;
pub use ground::{Ground, GroundMaterial, Triangle, WheelContact, WheelProbe};
pub use input::DriveInput;
pub use instance::VehicleInstance;
pub use state::{CastLight, Emission, GroundTracker, HeldSound, Lamps, OneShot, VehicleState};
pub use telemetry::{Event, Scrape, Telemetry, TyreContact, WheelTelemetry};
pub use transform::{Transform, heading_of, wrap_angle};
pub use water::water_depth;
// For mounts that have no wheels, which `paddock-sim` moves itself.
#[doc(hidden)]
pub use {
    governor::{Governor, Headway, Restraint},
    joints::{follow_telemetry, group_motion},
    snapshot::Snapshot,
};

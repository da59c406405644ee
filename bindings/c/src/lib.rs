//! Paddock's core behind `include/paddock.h`, which is generated from these files and is the manual.
//!
//! It only converts. A pointer to one value is an `Option` of a reference, so that NULL is an error and not a crash.
#![allow(clippy::missing_safety_doc, reason = "the header's opening gives the one rule: pointers are NULL or valid")]

// The header has them in this order.
mod boundary;
mod math;

mod vehicle;

mod telemetry;

mod race;

mod time_trial;

mod voice;

mod effect;

mod world_sound;

mod rider;

pub use boundary::{PaddockBytes, PaddockResult, paddock_last_error, paddock_version};
pub use effect::*;
pub use math::*;
pub use race::*;
pub use rider::*;
pub use telemetry::*;
pub use time_trial::*;
pub use vehicle::*;
pub use voice::*;
pub use world_sound::*;

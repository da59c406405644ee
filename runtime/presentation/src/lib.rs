//! What there is to see and hear of a `paddock_sim::World`, as plain data. It knows no renderer or sound device, so
//! Paddock's own player and the web package show the same game.
//!
//! After each step of the world, step the [`Riders`], [`Effects`], [`CameraRig`] and [`Sounds`]. To draw, make a
//! [`Frame`] between the last two steps, and ask each of them about that.

mod camera;
mod effects;
mod frame;
mod ghost;
mod livery;
mod riders;
mod sound_bank;
mod sounds;

pub use camera::{Camera, CameraRig};
pub use effects::Effects;
pub use frame::{Frame, MountFrame, RiderFrame};
pub use ghost::{follow_time_trial, ghost};
pub use livery::livery;
pub use riders::{Posed, Riders};
pub use sound_bank::{Library, SoundBank};
pub use sounds::{Cue, Sounds};

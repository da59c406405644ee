//! Plays a Paddock sound patch into a buffer, alone as a [`Voice`] or in space through a [`Mixer`].
//!
//! The same patch and inputs give the same samples on every CPU.

mod block;
#[cfg(feature = "device")]
pub mod device;
mod dsp;
mod engine;
mod graph;
mod mixer;
mod nodes;
mod shared_inputs;
mod voice;
mod wiring;

pub use engine::engine_harshness;
pub use mixer::{Listener, MAX_VOICES, Mixer, Place, Remote, Reverb, VoiceId};
pub use shared_inputs::SharedInputs;
pub use voice::{Error, RATES, Voice};

/// In air at 20 °C, in metres a second.
const SPEED_OF_SOUND: f32 = 343.0;

//! Steps a Paddock particle effect. The game and `fx preview` both run this code.
//!
//! Make one [`System`] for each effect. Before each [`System::step`], call [`System::emit`] for every emitter that
//! is running; one that is left out has stopped. Then draw [`System::quads`], or the [`System::sprites`] and
//! [`System::segments`] that those are made of.

mod batch;
mod cloud;
mod curl;
mod emitter;
mod program;
mod quad;
mod ribbon;
mod shading;
mod system;

pub use cloud::Sprite;
pub use emitter::Emitter;
pub use quad::{Quad, Vertex};
pub use ribbon::{Edge, Segment};
pub use system::System;

#[cfg(test)]
mod tests;

//! Paddock's one reader of glTF 2.0, for the generators, the player and the Godot add-on.
//!
//! A [`Document`] is raw JSON and one buffer. Each part is checked as it is read, so nothing that Paddock has no use
//! for can make a file unreadable, and it all passes through intact when the document is written again.
//!
//! It holds no decoder. `paddock-pipeline` opens users' files, with their URIs and compression, and hands over a plain
//! document.

mod accessor;
pub mod container;
mod document;
mod fault;
mod geometry;
mod material;
mod mesh;
mod tree;

pub use document::{Document, FLOAT, Target, UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_SHORT};
pub use fault::Fault;
pub use geometry::{Geometry, bounds_of};
pub use material::{Alpha, Channels, ClearCoat, Material, MaterialWriter, Slot, Texture, Wrap, media_type};
pub use mesh::{Influence, Level, Mesh, Primitive, Skin};
pub use tree::{Node, Tree};

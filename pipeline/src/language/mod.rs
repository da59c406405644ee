//! The recipe language: YAML becomes a tree with positions, trees are merged, and the result is decoded into types.

mod axes;
mod decode;
mod digest;
pub(crate) mod edit;
pub(crate) mod expression;
mod limits;
mod merge;
mod node;
pub(crate) mod plain;
mod recipe;
mod schema;
mod scope;
mod surprises;
mod tree;
pub mod units;
mod yaml;

pub use axes::{Axis, Point};
pub use decode::{Form, Named, OneOf, Pairs};
pub use node::Node;
pub(crate) use recipe::{Document, Override};
pub use recipe::{Kind, Recipe};

/// Of one recipe. Finding a fault's line takes time, and more are nearly always copies of these.
const MAX_FAULTS: usize = 50;

#[cfg(test)]
mod tests;

//! Vehicles to and from 7 Days to Die.
//!
//! [`import`] reads a `vehicles.xml` as recipes, and [`export`] makes a mod of a recipe. Both give their files in
//! memory, for the caller to write.

mod bake;
mod export;
mod game;
mod import;
mod names;
mod xml;

pub use export::{Export, Pull, export};
pub use game::speed::Spelling;
pub use import::{Import, Imported, import};

/// Serialises a map of files as their names.
fn keys<S: serde::Serializer, T>(files: &std::collections::BTreeMap<String, T>, into: S) -> Result<S::Ok, S::Error> {
    into.collect_seq(files.keys())
}

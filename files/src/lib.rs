//! Users' files: the one way in which Paddock's commands write and delete them, and read their [`text`].
//!
//! A [`Writer`] takes all the files of a run, and puts them in place whole or not at all. Each comes with a [`Claim`],
//! which decides whether a file that is there already may be replaced.

pub mod edit;
mod error;
mod merge;
mod paths;
mod patience;
mod receipt;
mod stage;
pub mod text;
mod writer;

pub use error::Error;
pub use paths::{canonical, check_extension, real_path, shown};
pub use patience::patiently;
pub use receipt::{Purpose, is_same};
pub use writer::{Changes, Claim, PurposeId, Writer};

#[cfg(test)]
mod tests;

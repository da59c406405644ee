//! The types of everything in a Paddock project's `out/` folder, and the code that loads them.
//!
//! All data is SI, with angles in radians, in glTF's axes: +Y up, +Z forward, +X left.
//!
//! An asset loads from a folder with [`Out::load`], or from the bytes of its file with [`Baked::from_bytes`]. Its types
//! are `non_exhaustive`, so that a later Paddock can add keys and variants. What is hidden from these pages serves
//! Paddock's own crates, and may change in any release.

pub mod adjust;
pub mod best_times;
pub mod bulk;
pub mod collision;
pub mod effect;
mod error;
pub mod flight;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod json;
pub mod level;
pub mod livery;
#[doc(hidden)]
pub mod manifest;
pub mod model;
pub mod motion;
pub mod mount_motion;
mod needs;
mod out;
pub mod palette;
pub mod pose;
#[doc(hidden)]
pub mod setup;
pub mod sound;
pub mod track;
pub mod traits;
#[doc(hidden)]
pub mod tunable;
#[doc(hidden)]
pub mod unit;
pub mod upkeep;
pub mod vehicle;

pub use error::Error;
#[doc(hidden)]
pub use error::REBUILD;
pub use needs::needed_files;
pub use out::Out;

use serde::{Serialize, de::DeserializeOwned};

/// The format version that this build writes, and the newest that it reads.
pub const VERSION: u32 = 1;

/// The content of one JSON file in `out/`.
pub trait Baked: Serialize + DeserializeOwned {
    /// The file's `format` field, such as `paddock/vehicle`.
    const FORMAT: &'static str;
    /// The folder of `out/` that holds it.
    const FOLDER: &'static str;

    /// Checks what the types cannot: that names resolve and numbers are in range. Code that gets a value from
    /// [`Out::load`] may rely on it. The error names the field and the cause.
    fn validate(&self) -> Result<(), String>;

    /// Reads and validates the bytes of a JSON file of `out/`. It needs no folder and no manifest.
    fn from_bytes(json: &[u8]) -> Result<Self, Error> {
        from_text(json, format!("the {}'s JSON", Self::FORMAT.trim_start_matches("paddock/")).as_ref())
    }
}

/// A baked file's text: its format and version, then `value`, laid out for review.
#[doc(hidden)]
pub fn to_text<T: Baked>(value: &T) -> Result<String, String> {
    #[derive(Serialize)]
    struct File<'a, T> {
        format: &'static str,
        version: u32,
        #[serde(flatten)]
        value: &'a T,
    }
    json::to_text(&File { format: T::FORMAT, version: VERSION, value })
}

/// Reads and validates a baked file's text. `path` is only for messages.
pub fn from_text<T: Baked>(text: &[u8], path: &std::path::Path) -> Result<T, Error> {
    let damaged = |cause: String| Error::Damaged { path: path.to_owned(), cause };
    let header = json::Header::read(text).map_err(|error| damaged(error.to_string()))?;
    if header.format != T::FORMAT {
        return Err(damaged(format!("it holds a {}, not a {}", header.format, T::FORMAT)));
    }
    if header.version > VERSION {
        return Err(Error::Newer { path: path.to_owned(), version: header.version });
    }
    let value: T = serde_json::from_slice(json::bare(text)).map_err(|error| damaged(error.to_string()))?;
    value.validate().map_err(damaged)?;
    Ok(value)
}

/// For [`Baked::validate`]: an error with `cause` unless `holds`.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(crate) fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause()) }
}

/// For [`Baked::validate`]: an error unless all the numbers of the field `name` are above zero.
pub(crate) fn require_positive(name: &str, numbers: impl IntoIterator<Item = f32>) -> Result<(), String> {
    // Else the compiler compares the content of a `None` before it looks at the tag, and valgrind tells users so.
    let holds = numbers.into_iter().map(std::hint::black_box).all(|number| number > 0.0 && number.is_finite());
    require(holds, || format!("the numbers of `{name}` must be above zero"))
}

//! The types of everything in a Paddock project's `out/` folder, and the code that loads them.
//!
//! All data is SI, with angles in radians, in glTF's axes: +Y up, +Z forward, +X left.

pub mod bulk;
pub mod collision;
pub mod edit;
pub mod effect;
mod error;
pub mod flight;
pub mod json;
pub mod level;
pub mod manifest;
pub mod model;
pub mod motion;
pub mod mount_motion;
mod out;
pub mod palette;
pub mod pose;
pub mod setup;
pub mod sound;
#[doc(hidden)]
pub mod text;
pub mod track;
pub mod traits;
pub mod upkeep;
pub mod vehicle;

pub use error::Error;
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
}

/// A baked file's text: its format and version, then `value`, laid out for review.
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
    let value: T = serde_json::from_slice(text).map_err(|error| damaged(error.to_string()))?;
    value.validate().map_err(damaged)?;
    Ok(value)
}

/// For [`Baked::validate`]: an error with `cause` unless `holds`.
pub(crate) fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause()) }
}

/// For [`Baked::validate`]: an error unless all the numbers of the field `name` are above zero.
pub(crate) fn require_positive(name: &str, numbers: impl IntoIterator<Item = f32>) -> Result<(), String> {
    let holds = numbers.into_iter().all(|number| number > 0.0 && number.is_finite());
    require(holds, || format!("the numbers of `{name}` must be above zero"))
}

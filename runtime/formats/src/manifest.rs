//! `out/manifest.json`: every file of the last build, with its hash.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::{Baked, require};

pub const FILE_NAME: &str = "manifest.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// Keyed by the path under `out/`, with forward slashes.
    pub files: BTreeMap<String, Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// From `hash`. It is empty for a file that was handed over as bytes.
    pub hash: String,
    /// The recipe that made it.
    pub recipe: String,
    /// A baked JSON file's [`Baked::FORMAT`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<String>,
}

/// The first 128 bits of the BLAKE3 hash, in hexadecimal.
#[cfg(feature = "folder")]
pub fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..32].to_owned()
}

/// The [`hash`] of all that is left in `reader`.
#[cfg(feature = "folder")]
pub fn hash_stream(reader: impl std::io::Read) -> std::io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(reader)?.finalize().to_hex()[..32].to_owned())
}

impl Baked for Manifest {
    const FORMAT: &'static str = "paddock/manifest";
    const FOLDER: &'static str = "";

    fn validate(&self) -> Result<(), String> {
        // A build deletes files that the manifest lists, so none may lie outside the folder.
        self.files.keys().try_for_each(|path| {
            let inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
            require(inside, || format!("`{path}` is not a path inside the folder"))
        })
    }
}

//! What a server plays, which it tells each client before they join.

use std::collections::BTreeMap;

use paddock_formats::Out;
use paddock_formats::level::Level;
use serde::{Deserialize, Serialize};

use crate::Error;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Invitation {
    pub level: String,
    /// Of the race, in place of the level's own.
    pub laps: Option<u32>,
    /// The hash of each JSON file in `out/`. Text is the same on every platform, and binaries need not be.
    pub(crate) files: BTreeMap<String, String>,
}

impl Invitation {
    pub fn new(out: &Out, level: &str, laps: Option<u32>) -> Self {
        let texts = out.manifest().files.iter().filter(|(_, entry)| entry.format.is_some());
        Self { level: level.to_owned(), laps, files: texts.map(|(file, it)| (file.clone(), it.hash.clone())).collect() }
    }

    /// Whether `out` gives the same game. A file that only one side has does not count: the level would differ if it
    /// used that.
    pub fn check(&self, out: &Out) -> Result<(), Error> {
        if !out.names::<Level>().contains(&self.level) {
            return Err(Error::NoSuchLevel(self.level.clone()));
        }
        let ours = out.manifest().files.iter();
        let differing = ours.filter(|(file, entry)| self.files.get(*file).is_some_and(|hash| *hash != entry.hash));
        let differing: Vec<_> = differing.map(|(file, _)| file.clone()).collect();
        if differing.is_empty() { Ok(()) } else { Err(Error::Differs(differing)) }
    }
}

//! What must hold for any input at all, for each kind of file or message that Paddock reads.
//!
//! `fuzz/` hands these checks to libFuzzer. The tests here run them on the seeds and on seeded mutations of those.

pub mod c_api;
mod expression;
mod message;
mod model_file;
mod mutation;
mod out_file;
mod recipe;
#[cfg(test)]
mod tests;
mod track_file;
mod vehicles_xml;

use std::fs;
use std::path::{Path, PathBuf};

pub use c_api::C_API;
pub use expression::EXPRESSION;
pub use message::MESSAGE;
pub use model_file::MODEL_FILE;
pub use mutation::mutate;
pub use out_file::OUT_FILE;
use paddock_pipeline::Diagnostics;
pub use recipe::RECIPE;
pub use track_file::{FIT, GEOTIFF, KML, NMEA, OSM_PBF, OSM_XML, OVERPASS, SRTM, SVG, TCX, TERRARIUM, TRACK_FILE, VBO};
pub use vehicles_xml::VEHICLES_XML;

pub struct Target {
    pub name: &'static str,
    /// Panics if the product mishandles the input. Gives whether the input was accepted.
    pub check: fn(&[u8]) -> bool,
    /// Seeds that are not files in `seeds/NAME`.
    more_seeds: fn() -> Vec<Vec<u8>>,
}

impl Target {
    /// Inputs to start from, with every one that has ever shown a fault.
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        let folder = format!("tests/robustness/seeds/{}", self.name);
        let own =
            checkout().join(&folder).exists().then(|| files(&folder)).into_iter().flatten().map(|(_, bytes)| bytes);
        own.chain((self.more_seeds)()).collect()
    }

    /// Adds the seeds to the corpus that `cargo fuzz run` keeps.
    pub fn sow(&self) {
        let corpus = checkout().join("fuzz/corpus").join(self.name);
        fs::create_dir_all(&corpus).unwrap();
        for seed in self.seeds() {
            fs::write(corpus.join(paddock_formats::manifest::hash(&seed)), seed).unwrap();
        }
    }
}

fn checkout() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

/// Every file under a folder of the checkout, in order of name.
fn files(folder: &str) -> impl Iterator<Item = (PathBuf, Vec<u8>)> + use<> {
    let entries = walkdir::WalkDir::new(checkout().join(folder)).sort_by_file_name().into_iter().map(Result::unwrap);
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| (entry.path().into(), fs::read(entry.path()).unwrap()))
}

/// A refusal must be an error, which can be shown, and which names one of `files`.
#[track_caller]
fn assert_explained(errors: &Diagnostics, files: &[&str]) {
    let message = errors.to_string();
    assert!(errors.has_errors() && files.iter().any(|file| message.contains(file)), "{message}");
}

//! `paddock map inspect`: what is in a glTF file, and what a vehicle's `body` would make of it.

mod findings;
mod listing;

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use paddock_formats::model::Bounds;
use paddock_pipeline::{Diagnostic, ProjectArgs, Result, Spanned, gltf_file};
use serde::Serialize;

use super::MOST_TRIANGLES;
use super::spec::BodySpec;
use crate::imported;
use crate::solid::bounds_of;
use findings::Findings;
use listing::Listing;

/// As for a file that a recipe names.
const MOST_BYTES: u64 = 512 << 20;

#[derive(clap::Args, Debug)]
pub(crate) struct Args {
    /// A .glb or .gltf
    file: PathBuf,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    listing: Listing,
    #[serde(flatten)]
    findings: Option<Findings>,
    /// Why it can be no body as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
}

fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    // A pipe has no size to go by.
    if file.metadata()?.len() <= MOST_BYTES && file.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 <= MOST_BYTES {
        return Ok(bytes);
    }
    Err(std::io::Error::other(format!("it is larger than the limit of {} MiB", MOST_BYTES >> 20)))
}

pub(crate) fn run(args: &Args, project: &ProjectArgs) -> Result<()> {
    let file = Spanned::argument("the command", &args.file.to_string_lossy());
    let bytes = read(&args.file).map_err(|cause| Diagnostic::failure(format!("cannot read `{file}`: {cause}")))?;
    let sibling = |name: &str, resource| {
        let path = args.file.with_file_name(name);
        gltf_file::confine(&path, resource, &args.file, project.recipes_folder().as_deref())?;
        read(&path).map_err(|cause| cause.to_string())
    };
    let contents = imported::parse(&file, bytes, &sibling, MOST_TRIANGLES)?;
    let listing = Listing::of(&contents);
    // A file that makes no vehicle is still listed, since its names are what the recipe needs to mend that.
    let findings = Findings::of(contents, &BodySpec::of(file.clone()));
    let findings = findings.map_err(|faults| faults.iter().map(Diagnostic::message).collect::<Vec<_>>().join("; "));
    let found = findings.as_ref().map_or_else(|fault| format!("  {fault}"), Findings::text);
    let text = format!("{file}: {}\n\nAs a vehicle's body\n{found}", listing.text());
    project.print(&Report { listing, fault: findings.as_ref().err().cloned(), findings: findings.ok() }, &text);
    Ok(())
}

fn union(all: impl Iterator<Item = Bounds>) -> Option<Bounds> {
    bounds_of(all.flat_map(|bounds| [bounds.min, bounds.max]))
}

fn list(names: &BTreeSet<String>) -> String {
    names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

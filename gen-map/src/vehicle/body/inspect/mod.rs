//! `paddock map inspect`: what is in a glTF file, and what a vehicle's `body` would make of it.

mod drawing;
mod findings;
mod listing;

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use paddock_files::{Claim, Writer};
use paddock_formats::model::Bounds;
use paddock_pipeline::{Diagnostic, ProjectArgs, Result, Spanned, gltf_file};
use serde::Serialize;

use super::MOST_TRIANGLES;
use super::loose_wheel::LooseWheel;
use super::spec::BodySpec;
use crate::imported::{self, Contents};
use crate::solid::bounds_of;
use findings::Findings;
use listing::Listing;

/// As for a file that a recipe names.
const MOST_BYTES: u64 = 512 << 20;

#[derive(clap::Args, Debug)]
pub(crate) struct Args {
    /// A .glb or .gltf
    file: PathBuf,
    /// A file of one wheel, for a body that has none
    #[arg(long, value_name = "FILE")]
    wheel: Option<PathBuf>,
    /// Draw what was found, from the side and from above
    #[arg(long, value_name = "X.svg")]
    draw: Option<PathBuf>,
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

fn open(model: &Path, project: &ProjectArgs) -> Result<(Spanned<String>, Contents)> {
    let file = Spanned::argument("the command", &model.to_string_lossy());
    let bytes = read(model).map_err(|cause| Diagnostic::failure(format!("cannot read `{file}`: {cause}")))?;
    let sibling = |name: &str, resource| {
        let path = model.with_file_name(name);
        gltf_file::confine(&path, resource, model, project.recipes_folder().as_deref())?;
        read(&path).map_err(|cause| cause.to_string())
    };
    let contents = imported::parse(&file, bytes, &sibling, MOST_TRIANGLES)?;
    Ok((file, contents))
}

pub(crate) fn run(args: &Args, project: &ProjectArgs) -> Result<()> {
    if let Some(path) =
        args.draw.as_ref().filter(|it| !it.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg")))
    {
        let path = Spanned::argument("--draw", &path.to_string_lossy());
        return Err(Diagnostic::error(&path.span, "the drawing's name must end in .svg").into());
    }
    let (file, mut contents) = open(&args.file, project)?;
    let listing = Listing::of(&contents);
    let wheel = args.wheel.as_ref().map(|wheel| open(wheel, project)).transpose()?;
    let loose = wheel.map(|(file, wheel)| LooseWheel::of(wheel, &file, &mut contents.materials)).transpose()?;
    // A file that makes no vehicle is still listed, since its names are what the recipe needs to mend that.
    let findings = Findings::of(contents, &BodySpec::of(file.clone()), loose.as_ref());
    if let Some(path) = &args.draw {
        let drawing = &findings.as_ref().map_err(Clone::clone)?.drawing;
        Writer::new(project.force).save(path, drawing.as_bytes(), Claim::Named(&["svg"]))?;
    }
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

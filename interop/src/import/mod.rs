//! A `vehicles.xml` to recipes.

mod devices;
mod layout;
mod reading;
mod yaml;

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::io::Read;
use std::path::Path;

use paddock_pipeline::{Builtins, Diagnostic, Diagnostics, Project, Result, Source, Spanned, shown};
use serde::Serialize;

pub(crate) use self::reading::Reading;
use self::yaml::{block, quoted};
use crate::game::modlet::{self, Modlet};
use crate::game::properties::{excerpt, short};
use crate::game::speed::Spelling;
use crate::names;
use crate::xml::Element;

const LARGEST_FILE: u64 = 8 << 20;
/// Of the XML that one recipe keeps, under each key. A recipe may be 2 MiB.
const LARGEST_KEPT: usize = 512 << 10;
/// Metres between the vehicles in the yard.
const GAP: f32 = 3.0;

/// Recipes. It serialises as a report, without their text.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Import {
    pub vehicles: Vec<Imported>,
    /// The level in which they are parked.
    pub level: String,
    /// How many patches were not applied. The first vehicle's recipe keeps them.
    pub other_patches: usize,
    /// By file name.
    #[serde(serialize_with = "crate::keys")]
    pub files: BTreeMap<String, String>,
    #[serde(skip)]
    pub warnings: Diagnostics,
}

#[derive(Serialize)]
#[non_exhaustive]
pub struct Imported {
    /// Its name in the game.
    pub name: String,
    pub recipe: String,
    pub spelling: Spelling,
    /// The properties that the recipe only keeps for export, as `name` or `part.name`.
    pub unused: Vec<String>,
}

/// Reads the vehicles of `file`, and checks that each builds on `builtins`. No recipe gets a name in `taken`.
pub fn import(file: &Path, taken: &[String], builtins: &Builtins) -> Result<Import> {
    let source = read(file)?;
    let Modlet { vehicles, comments, other_patches, mut warnings } = modlet::read(&source)?;
    let readings: Vec<_> = vehicles.iter().map(|vehicle| Reading::of(vehicle, &source)).collect();
    readings.iter().filter_map(|each| each.as_ref().err()).flat_map(Clone::clone).collect::<Diagnostics>().or_ok(())?;

    let (stock, mut taken) =
        (Project::builtin("", builtins.clone()), taken.iter().map(|name| name.to_lowercase()).collect());
    let (mut imported, mut files, mut parked, mut across) = (Vec::new(), BTreeMap::new(), String::new(), 0.0);
    for ((vehicle, comments), reading) in vehicles.iter().zip(&comments).zip(readings.into_iter().flatten()) {
        let name = vehicle.attribute("name").unwrap_or_default();
        let recipe = free_name(&names::for_recipe(name), &mut taken, &stock);
        let patches = if imported.is_empty() { &other_patches[..] } else { &[] };
        let text =
            format!("{}{}{}", heading(name, &recipe), reading.recipe, exports(vehicle, comments, patches, &source)?);
        let unbuilt = |errors: Diagnostics| {
            let error = Diagnostic::error(&source.span(vehicle.place.clone()), "this vehicle's recipe would not build");
            errors.iter().filter(|each| each.is_error()).fold(error, |error, cause| error.hint(cause.message()))
        };
        let bounds = reading.bake(builtins).map_err(unbuilt)?.model.bounds;
        across += if imported.is_empty() { 0.0 } else { GAP - bounds.min.x };
        parked += &format!("  {recipe}: {{ use: {recipe}, at: {{ across: {} m }} }}\n", short(across.round()));
        across += bounds.max.x;
        files.insert(format!("{recipe}.yaml"), text);
        warnings.extend(reading.warnings);
        imported.push(Imported {
            name: name.to_owned(),
            recipe,
            spelling: reading.speed.spelling,
            unused: reading.unused,
        });
    }
    let first = &imported[0].recipe;
    // Late in the alphabet, as `paddock play` takes a project's first level.
    let level = free_name(&format!("yard_{first}"), &mut taken, &stock);
    files.insert(format!("{level}.yaml"), yard(first, &parked, across));
    let other_patches = other_patches.iter().filter(|patch| !patch.is_comment()).count();
    Ok(Import { vehicles: imported, level, other_patches, files, warnings })
}

fn read(file: &Path) -> Result<Source, Diagnostic> {
    let unreadable = |cause: &dyn fmt::Display| Diagnostic::failure(format!("cannot read {}: {cause}", shown(file)));
    if file.is_dir() {
        return Err(unreadable(&"it is a folder").hint("name the mod's Config/vehicles.xml"));
    }
    let mut bytes = Vec::new();
    let read = std::fs::File::open(file).and_then(|opened| opened.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| unreadable(&cause))? as u64 > LARGEST_FILE {
        return Err(unreadable(&format!("it is larger than the limit of {} MiB", LARGEST_FILE >> 20)));
    }
    Ok(Source::decoded(shown(file), paddock_pipeline::xml::decode(&bytes)))
}

/// A built-in recipe's name is not free either, as the project's would then stand in for it.
fn free_name(wanted: &str, taken: &mut HashSet<String>, stock: &Project) -> String {
    let numbered = (2..).map(|number| format!("{wanted}_{number}"));
    let mut candidates = [wanted.to_owned(), format!("{wanted}_7dtd")].into_iter().chain(numbered);
    let is_free = |name: &String| stock.kind_of(&Spanned::argument("", name)).is_err() && taken.insert(name.clone());
    candidates.find(is_free).unwrap_or_default()
}

fn heading(name: &str, recipe: &str) -> String {
    format!(
        "# {} from 7 Days to Die, on a stand-in body.\n# `paddock export 7dtd {recipe} -o DIR` writes it back, with your edits.\n",
        names::for_assets(name)
    )
}

fn exports(
    vehicle: &Element,
    comments: &[Element],
    patches: &[Element],
    source: &Source,
) -> Result<String, Diagnostic> {
    let kept = |text: String, about: &Element| {
        if text.len() > LARGEST_KEPT {
            let message = format!("this comes to more than the {} KiB of XML that a recipe keeps", LARGEST_KEPT >> 10);
            return Err(Diagnostic::error(&source.span(about.place.clone()), message));
        }
        Ok(block(&text, 6))
    };
    let mut text = format!(
        "
exports:
  7dtd:
    name: {}
    # An export starts from this, and changes only what differs above. Edit it here to change what is not used above.
    imported: {}",
        quoted(vehicle.attribute("name").unwrap_or_default()),
        kept(comments.iter().chain([vehicle]).map(Element::to_string).collect(), vehicle)?
    );
    if let Some(first) = patches.first() {
        text += "    # The file's patches that were not applied. An export writes them beside the vehicle.\n";
        text += &format!(
            "    patches: {}",
            kept(Element::new("configs", &[]).with(patches.iter().cloned()).to_string(), first)?
        );
    }
    Ok(text)
}

fn yard(first: &str, parked: &str, width: f32) -> String {
    let size = (2.0 * width + 100.0).max(2000.0).ceil();
    format!(
        "# Level ground for the imported vehicles, with you in the first.
kind: level
extends: builtin:outdoors
ground: {{ size: {size} m, material: concrete }}
vehicles:
{parked}player: {{ seated_in: {first} }}
"
    )
}

impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Imported { name, recipe, spelling, unused } in &self.vehicles {
            let spelling = if *spelling == Spelling::Current { "current".to_owned() } else { format!("{spelling:?}") };
            writeln!(f, "{} is the recipe `{recipe}`, read in the {spelling} spelling", excerpt(name))?;
            if !unused.is_empty() {
                writeln!(f, "  Not used, and kept for export:")?;
            }
            let unused: Vec<_> = unused.iter().map(|name| name.split_once('.').unwrap_or(("", name))).collect();
            for of_part in unused.chunk_by(|a, b| a.0 == b.0) {
                let names: Vec<String> = of_part.iter().map(|(_, name)| excerpt(name)).collect();
                let part = if of_part[0].0.is_empty() { String::new() } else { excerpt(of_part[0].0) + ": " };
                writeln!(f, "    {part}{}", names.join(", "))?;
            }
        }
        match self.other_patches {
            0 => Ok(()),
            count => writeln!(f, "Patches not applied, and kept for export with the first: {count}"),
        }
    }
}

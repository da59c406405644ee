//! A vehicle's recipe to a mod.

mod configs;
mod devices;
mod machine;
mod merge;
mod meshes;
mod physics;
mod prediction;
mod prefab;
mod seats;
mod settings;
mod sheet;
mod sounds;
mod vehicle;

use std::collections::BTreeMap;
use std::fmt;

use paddock_formats::vehicle::Vehicle;
use paddock_pipeline::scene::Profile;
use paddock_pipeline::{Builtins, Diagnostic, Diagnostics, Kind, Project, Result, Source, Span, Spanned};
use serde::Serialize;

use self::configs::Listing;
use self::machine::Machine;
use self::physics::Physics;
pub use self::prediction::Pull;
use self::settings::Settings;
use self::sounds::Clip;
use self::vehicle::{Basis, Derived};
use crate::bake::{Baked, bake};
use crate::game::gear::ENGINE;
use crate::game::properties::{self, OWN, Properties, excerpt};
use crate::game::speed::{CAPS, Spelling, TORQUES};
use crate::game::{Poses, modlet, properties::list};
use crate::import::Reading;
use crate::names;
use crate::xml::{self, Element, XPath};

/// A mod. It serialises as a report, without the content of its files.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Export {
    /// The vehicle's name in the game.
    pub name: String,
    #[serde(skip)]
    pub recipe: String,
    /// By path in the mod's folder, with forward slashes.
    #[serde(serialize_with = "crate::keys")]
    pub files: BTreeMap<String, Vec<u8>>,
    /// For a vehicle that was imported: the properties that edits to its recipe have changed.
    pub changed: Option<Vec<String>>,
    /// Sounds that it names and does not bring, which must be the game's or those of the mod that it came from.
    pub other_sounds: Vec<String>,
    pub without_turbo: Pull,
    pub with_turbo: Pull,
    #[serde(skip)]
    pub warnings: Diagnostics,
    prefab: Physics,
}

/// The `<vehicle>` with no new sound in it yet.
struct Draft {
    xml: Element,
    /// The comments that stood outside it.
    comments: Vec<Element>,
    changed: Option<Vec<String>>,
    notes: Vec<String>,
    /// The vehicle as it was imported, whose sounds stand for the mod's own.
    imported: Option<Vehicle>,
}

/// Makes a mod of `vehicle`, which is a recipe's name or the name that a recipe has in the game.
/// `builtins` are those that the project was opened with.
pub fn export(project: &mut Project, vehicle: &str, builtins: &Builtins) -> Result<Export> {
    project.set_profile(Profile::Default);
    let recipe = recipe_called(project, vehicle);
    let (Baked { vehicle, scene }, (settings, place)) =
        bake(project, &recipe, |recipe| Ok((Settings::of(recipe)?, recipe.span().clone())))?;
    let refuse = |cause: &str| Diagnostic::error(&place, format!("`{recipe}` cannot be exported: {cause}"));
    let machine = Machine::of(&vehicle).map_err(refuse)?;
    if let Some(seat) = settings.poses.keys().find(|seat| !vehicle.seats.contains_key(seat.as_str())) {
        return Err(Diagnostic::unknown(&seat.span, "seat", seat, vehicle.seats.keys().map(String::as_str)).into());
    }

    let plain_name = recipe.trim_start_matches("builtin:");
    let mut draft = match &settings.imported {
        Some(imported) => Draft::edited(&machine, &settings, imported, builtins)?,
        None => Draft::fresh(&machine, &settings),
    };
    let own_name = settings.name.as_deref().map(String::as_str).or(draft.xml.attribute("name"));
    let name = own_name.map_or_else(|| names::for_game(plain_name), str::to_owned);
    draft.xml.attributes.insert("name".to_owned(), name.clone());
    if names::is_stock(&name) {
        draft.notes.push(format!("the game has its own `{name}`, so give this one another `name` under `exports`"));
    }
    let (stem, physics) = (names::for_assets(&name), Physics::of(&machine));
    let predict = |xml: &Element| Pull::predict(&mut Properties::new(xml, &Source::new("", "")), &physics);
    // The gears are chosen by how it pulls, and then their upshifts count in that.
    let clips = draft.add_sounds(project, &machine, &stem, &predict(&draft.xml)[0])?;
    let pulls = predict(&draft.xml);

    let title = settings.title.clone().unwrap_or_else(|| names::for_people(plain_name));
    let listing = Listing { name: &name, stem: &stem, title, settings: &settings, machine: &machine };
    let mut files: BTreeMap<_, _> =
        listing.files(&clips).into_iter().map(|(path, bytes)| (path.into(), bytes)).collect();
    let model = prefab::glb(&stem, &machine, &physics, &Properties::new(&draft.xml, &Source::new("", "")), &scene);
    files.insert(format!("Unity/{stem}.glb"), model.map_err(|cause| refuse(&cause))?);
    files.insert("Unity/PREFAB.md".to_owned(), sheet::text(&stem, &physics, &pulls).into_bytes());
    let mut other_sounds = sounds::named_by(&draft.xml);
    other_sounds.retain(|name| clips.iter().all(|clip| clip.name != *name));
    files.extend(clips.into_iter().map(|clip| (format!("Unity/Sounds/{}.wav", clip.name), clip.wav)));
    let patches = settings.patches.as_ref().map(|patches| xml::parse(&kept(patches))).transpose()?;
    // Those that were understood did not touch this vehicle, and from before it they cannot.
    let is_understood = |patch: &Element| patch.attribute("xpath").and_then(XPath::parse).is_some();
    let with_comments = patches.iter().flat_map(|root| root.children.chunk_by(|a, b| a.leads() || b.trails));
    let (before, after): (Vec<_>, Vec<_>) = with_comments.partition(|entry| entry.iter().any(is_understood));
    let mut list = configs::appended("/vehicles", draft.comments.into_iter().chain([draft.xml])).with(after.concat());
    list.children.splice(..0, before.concat());
    files.insert("Config/vehicles.xml".to_owned(), list.document());

    let [without_turbo, with_turbo] = pulls;
    let (changed, warnings) = (draft.changed, warnings(&place, draft.notes));
    let recipe = plain_name.to_owned();
    Ok(Export { name, recipe, files, changed, other_sounds, without_turbo, with_turbo, warnings, prefab: physics })
}

fn recipe_called(project: &Project, name: &str) -> String {
    if project.kind_of(&Spanned::argument("the command", name)).is_ok() {
        return name.to_owned();
    }
    let has_name = |recipe: &String| {
        let settings = project.with_job(recipe, Kind::Vehicle, |job| Settings::of(job.recipe())).result;
        let own = settings.ok().and_then(|settings| settings.name);
        own.map_or_else(|| names::for_game(recipe), |own| own.value).eq_ignore_ascii_case(name)
    };
    project.names(Kind::Vehicle).into_iter().find(has_name).unwrap_or_else(|| name.to_owned())
}

/// XML that a recipe holds. Messages count its own lines.
fn kept(text: &Spanned<String>) -> Source {
    Source::new("the XML under `exports`", text.as_str())
}

fn warnings(place: &Span, notes: Vec<String>) -> Diagnostics {
    notes.into_iter().map(|note| Diagnostic::warning(place, note)).collect()
}

impl Draft {
    fn fresh(machine: &Machine, settings: &Settings) -> Self {
        let basis = Basis { poses: &settings.poses_over(Poses::new()), peak_scales: [1.0; 2], within_grip: true };
        let (Derived { table, notes }, mut xml) = (Derived::of(machine, &basis), Element::new("vehicle", &[]));
        for (part, values) in &table {
            values.iter().for_each(|(name, value)| properties::set(&mut xml, part, name, value));
        }
        Self { xml, comments: Vec::new(), changed: None, notes, imported: None }
    }

    fn edited(machine: &Machine, settings: &Settings, text: &Spanned<String>, builtins: &Builtins) -> Result<Self> {
        let source = kept(text);
        let mut file = modlet::read(&source)?;
        let (mut xml, comments) = (file.vehicles.swap_remove(0), file.comments.swap_remove(0));
        let reading = Reading::of(&xml, &source)?;
        let imported = reading.bake(builtins)?;
        if reading.speed.spelling != Spelling::Current {
            // The game now reads only these, so they go in beside the old ones.
            for (name, values) in [(TORQUES, reading.speed.torques), (CAPS, reading.speed.caps)] {
                if Properties::new(&xml, &source).peek(OWN, name).is_none() {
                    properties::set(&mut xml, OWN, name, &list(values));
                }
            }
        }
        let basis = Basis { poses: &reading.poses, peak_scales: reading.peak_scales, within_grip: false };
        let before = Derived::of(&Machine::of(&imported).map_err(Diagnostic::failure)?, &basis);
        let mut now = Derived::of(machine, &Basis { poses: &settings.poses_over(reading.poses.clone()), ..basis });
        let changed = merge::apply(&mut xml, &before.table, &now.table);
        for (index, (seat, _)) in machine.seats.iter().enumerate() {
            if let Some(pose) = settings.poses.get(seat.as_str()) {
                properties::set(&mut xml, &format!("seat{index}"), "pose", &pose.to_string());
            }
        }
        now.notes.retain(|note| !before.notes.contains(note));
        Ok(Self { xml, comments, changed: Some(changed), notes: now.notes, imported: Some(imported) })
    }

    /// An imported vehicle keeps the mod's sounds until its recipe names others.
    fn add_sounds(&mut self, project: &Project, machine: &Machine, stem: &str, pull: &Pull) -> Result<Vec<Clip>> {
        let (vehicle, mut clips) = (machine.vehicle, Vec::new());
        if self.imported.as_ref().is_none_or(|imported| imported.sound != vehicle.sound) && !machine.has_pedals() {
            sounds::silence_engine(&mut self.xml);
            if let Some(sound) = &vehicle.sound {
                clips = sounds::add_engine(project, sound, (&mut self.xml, stem), machine.motion, pull)?;
            } else {
                self.notes.push("it has no `sound`, so its engine has no gear strings and is silent".to_owned());
            }
            self.changed.iter_mut().for_each(|changed| changed.push(format!("the sounds of {ENGINE}")));
        }
        let horn = vehicle.sounds.get("horn");
        if self.imported.as_ref().is_none_or(|imported| imported.sounds.get("horn") != horn) {
            properties::remove(&mut self.xml, OWN, "hornSound");
            clips.extend(horn.map(|horn| sounds::add_horn(project, horn, (&mut self.xml, stem))).transpose()?);
            self.changed.iter_mut().for_each(|changed| changed.push("hornSound".to_owned()));
        }
        Ok(clips)
    }
}

impl fmt::Display for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |all: &[String]| all.iter().map(|name| excerpt(name)).collect::<Vec<_>>().join(", ");
        writeln!(f, "{} in {} files", excerpt(&self.name), self.files.len())?;
        match self.changed.as_deref() {
            Some([]) => writeln!(f, "  Its values are as they were imported")?,
            Some(changed) => writeln!(f, "  Changed since the import: {}", names(changed))?,
            None => {}
        }
        if !self.other_sounds.is_empty() {
            writeln!(f, "  Sounds that the game or another mod must have: {}", names(&self.other_sounds))?;
        }
        writeln!(f, "  Predicted without turbo: {}\n  Predicted with turbo: {}", self.without_turbo, self.with_turbo)?;
        writeln!(f, "The game cannot load it until its model and sounds are bundled in Unity: see Unity/PREFAB.md.")
    }
}

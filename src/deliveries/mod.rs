//! `paddock.yaml`: what a team ships, kept current in their game's own folders.

mod spec;
mod unreceipted;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use paddock_files::{Claim, Purpose, Writer, is_same, real_path};
use paddock_formats::Out;
use paddock_formats::manifest::{self, hash};
use paddock_pipeline::scene::Profile;
use paddock_pipeline::{
    Diagnostic, Diagnostics, OneOf, Progress, Project, ProjectArgs, Receipt, Result, Spanned, shown,
};
use serde::{Deserialize, Serialize};

pub(crate) use self::spec::Settings;
use self::spec::{Address, Content, GodotSpec};
use self::unreceipted::FormerText;
use crate::embedded::builtins;
use crate::godot;

/// In `out/`.
const RECORDS: &str = ".cache/deliveries.json";

type Delivery = OneOf<Content, Address>;

/// Where a project's settings may be: beside its recipes.
pub(crate) fn places(recipes: &Path) -> [PathBuf; 2] {
    let recipes = std::path::absolute(recipes).unwrap_or_else(|_| recipes.to_owned());
    ["paddock.yaml", "paddock.yml"].map(|name| recipes.with_file_name(name))
}

pub(crate) struct Deliveries<'a> {
    flags: &'a ProjectArgs,
    project: &'a Project,
    file: PathBuf,
    /// Of that file's text.
    hash: String,
    settings: Settings,
    /// Only in a fresh clone.
    former: Option<FormerText>,
}

/// What a delivery last wrote on this machine, and from what. Its receipt may be another machine's, brought by git.
#[derive(Clone, Serialize, Deserialize)]
struct Record {
    #[serde(flatten)]
    placed: Placed,
    settings: String,
    receipt: Receipt,
    warnings: Vec<Diagnostic>,
}

/// The part of a [`Record`] that every version of Paddock can read.
#[derive(Clone, Serialize, Deserialize)]
struct Placed {
    to: PathBuf,
    hashes: BTreeMap<PathBuf, String>,
}

impl Placed {
    /// The same files at another place, for a delivery or a whole project that has moved.
    fn moved_to(&self, place: &Path) -> impl Iterator<Item = (PathBuf, String)> {
        let moved = move |file: &Path| Some(place.iter().chain(file.strip_prefix(&self.to).ok()?).collect());
        self.hashes.iter().filter_map(move |(file, hash)| Some((moved(file)?, hash.clone())))
    }
}

struct Made {
    record: Record,
    files: Vec<(PathBuf, Vec<u8>)>,
}

/// What [`Deliveries::deliver`] did.
#[derive(Default)]
pub(crate) struct Delivered {
    /// The files that were written or removed, as messages show them.
    pub(crate) changed: Vec<String>,
    pub(crate) all: Vec<PathBuf>,
}

impl<'a> Deliveries<'a> {
    /// `None` if the project has no `paddock.yaml`.
    pub(crate) fn of(project: &'a Project, flags: &'a ProjectArgs) -> Result<Option<Self>> {
        let Some((file, settings)) = Settings::of(project)? else { return Ok(None) };
        let assets = settings.deliveries.values().filter_map(|delivery| delivery.variant.asset());
        let former = (!project.has_cache()).then(|| FormerText::read(project.out(), assets));
        Ok(Some(Self { flags, project, hash: hash(&fs::read(&file).unwrap_or_default()), file, settings, former }))
    }

    /// Nothing is written unless every delivery can be made.
    pub(crate) fn deliver(&self, sources: &mut BTreeSet<PathBuf>, warnings: &mut Diagnostics) -> Result<Delivered> {
        let path = self.project.out().join(RECORDS);
        let stored = fs::read(&path).unwrap_or_default();
        // Records that cannot be read only cost a rebuild.
        let all = self.make_all(|_| true, &serde_json::from_slice(&stored).unwrap_or_default(), sources)?;
        let mut before: BTreeMap<String, Placed> = serde_json::from_slice(&stored).unwrap_or_default();
        if let Some(former) = &self.former {
            before.extend(all.iter().filter_map(|(name, made)| self.recognise(name, made, former, warnings)));
            // At once, as a refusal below would leave a clone that is no longer fresh.
            Writer::default().save(&path, &serde_json::to_vec(&before).map_err(Diagnostic::failure)?, Claim::Own)?;
        }
        let mut writer = self.project.writer();
        writer.spare(&*sources, "it is one of the project's sources");
        for (name, made) in &all {
            warnings.extend(made.record.warnings.iter().cloned());
            let (mut purpose, placed) = (self.purpose(name, made), &made.record.placed);
            purpose.vouch_for(before.get(*name).into_iter().flat_map(|own| own.moved_to(&placed.to)));
            // A delivery that was renamed keeps its files.
            let others = before.values().flat_map(|other| other.hashes.clone());
            purpose.vouch_for(others.filter(|(file, _)| placed.hashes.contains_key(file)));
            let claim = Claim::Generated(writer.purpose(purpose));
            made.files.iter().try_for_each(|(file, bytes)| writer.write(file, bytes, claim))?;
        }
        let records: BTreeMap<_, _> = all.iter().map(|(name, made)| (name, &made.record)).collect();
        if let Some(text) = serde_json::to_vec(&records).ok().filter(|text| *text != stored) {
            writer.write(&path, &text, Claim::Own)?;
        }
        let mut all: Vec<PathBuf> = all.into_values().flat_map(|made| made.record.placed.hashes.into_keys()).collect();
        if let Some((project, recipes)) = self.godot_project(warnings)?.zip(self.project.recipes()) {
            let out = Out::open(self.project.out()).map_err(Diagnostic::failure)?;
            all.extend(godot::write(&out, recipes, &project, &mut writer)?);
        }
        // A watcher should try again when a file that is in the way is moved.
        let changes = writer.commit().inspect_err(|_| sources.extend(all.iter().cloned()))?;
        let changed = changes.written.iter().chain(&changes.removed).filter(|file| **file != path);
        Ok(Delivered { changed: changed.map(|file| shown(file)).collect(), all })
    }

    /// The folder of the Godot project that is to be kept current with this build's `out/`.
    fn godot_project(&self, notes: &mut Diagnostics) -> Result<Option<PathBuf>> {
        let Some(GodotSpec { project }) = &self.settings.godot else { return Ok(None) };
        if self.flags.profile != Profile::Default {
            notes.push(Diagnostic::note("the Godot project is left as it is, since it takes the default profile"));
            return Ok(None);
        }
        let folder = self.place(project)?;
        if !folder.join(godot::project::FILE).is_file() {
            let error =
                Diagnostic::error(&project.span, format!("there is no {}", shown(&folder.join(godot::project::FILE))));
            return Err(error.hint("name the folder of a Godot project").into());
        }
        Ok(Some(folder))
    }

    /// What a path in the settings comes to.
    fn place(&self, to: &Spanned<String>) -> Result<PathBuf> {
        if let Some(cause) = foreign_root(to) {
            let error = Diagnostic::error(&to.span, cause);
            return Err(error.hint("write the path from the folder of this file, such as `../game`").into());
        }
        Ok(real_path(&self.file.with_file_name(".").join(to.replace('\\', "/"))))
    }

    fn purpose(&self, name: &str, made: &Made) -> Purpose {
        let Placed { to, hashes } = &made.record.placed;
        self.settings.deliveries[name].variant.purpose(to, hashes.contains_key(to))
    }

    /// What version 0.1 left at the place of a delivery that has no receipt.
    fn recognise(
        &self,
        name: &str,
        made: &Made,
        former: &FormerText,
        notes: &mut Diagnostics,
    ) -> Option<(String, Placed)> {
        if self.purpose(name, made).has_receipt() {
            return None;
        }
        let (asset, now) = (self.settings.deliveries[name].variant.asset(), &made.record.placed);
        let hashes: BTreeMap<_, _> = unreceipted::recognise(&made.files, former, asset).into_iter().collect();
        if hashes.iter().any(|(file, hash)| now.hashes.get(file) != Some(hash)) {
            let place = shown(&now.to);
            notes.push(Diagnostic::note(format!(
                "{place} had no receipt, and was taken for an older delivery `{name}`"
            )));
        }
        Some((name.to_owned(), Placed { to: now.to.clone(), hashes }))
    }

    /// The delivered files that are not what the recipes give. In a fresh clone, one that is missing may just be
    /// ignored by git, so it does not count.
    pub(crate) fn stale(&self, warnings: &mut Diagnostics) -> Result<Vec<String>> {
        let is_fresh_clone = !self.project.out().join(manifest::FILE_NAME).exists();
        let is_checked = |delivery: &Delivery| delivery.rest.check != Some(false);
        let all = self.make_all(is_checked, &BTreeMap::new(), &mut BTreeSet::new())?;
        warnings.extend(all.values().flat_map(|made| made.record.warnings.clone()));
        let differs =
            |(file, bytes): &&(PathBuf, Vec<u8>)| fs::read(file).map_or(!is_fresh_clone, |it| !is_same(&it, bytes));
        let delivered = all.values().flat_map(|made| &made.files).filter(differs).map(|(file, _)| shown(file));
        // The scenes are made from `out/`, so there are none to compare with until that is built and whole.
        let built = self.godot_project(warnings)?.zip(Out::open(self.project.out()).ok());
        Ok(delivered
            .chain(built.and_then(|(project, out)| godot::stale(&out, &project).ok()).into_iter().flatten())
            .collect())
    }

    fn make_all(
        &self,
        is_wanted: impl Fn(&Delivery) -> bool,
        before: &BTreeMap<String, Record>,
        sources: &mut BTreeSet<PathBuf>,
    ) -> Result<BTreeMap<&str, Made>> {
        let wanted: Vec<_> = self.settings.deliveries.iter().filter(|(_, delivery)| is_wanted(delivery)).collect();
        let (mut all, mut errors) = (BTreeMap::new(), Diagnostics::default());
        for (name, delivery) in &wanted {
            let mut project = self.flags.open(builtins())?;
            project.set_profile(delivery.variant.profile());
            let made = self.make(name, delivery, &mut project, before.get(name.as_str()));
            sources.extend(project.sources());
            all.extend(made.map(|made| (name.as_str(), made)).map_err(|faults| errors.extend(faults)));
        }
        let sources: BTreeSet<PathBuf> = sources.iter().map(|path| real_path(path)).collect();
        let ours: Vec<_> = self.project.recipes().into_iter().chain([self.project.out()]).map(real_path).collect();
        let mut writers = BTreeMap::new();
        for (name, delivery) in wanted {
            let mut files = all.get(name.as_str()).into_iter().flat_map(|made| made.record.placed.hashes.keys());
            let clash = files.find_map(|file| {
                let cause = match writers.insert(file.to_string_lossy().to_lowercase(), name) {
                    Some(other) => format!("the delivery `{other}` writes it too"),
                    None if sources.contains(file) => "it is one of the project's sources".to_owned(),
                    None => format!("it is in {}", shown(ours.iter().find(|folder| file.starts_with(folder))?)),
                };
                Some(Diagnostic::error(&delivery.rest.to.span, format!("will not write {}: {cause}", shown(file))))
            });
            errors.extend(clash.map(|error| error.hint("deliver it to another place")));
        }
        errors.or_ok(all)
    }

    fn make(&self, name: &str, delivery: &Delivery, project: &mut Project, before: Option<&Record>) -> Result<Made> {
        let to = &delivery.rest.to;
        let place = self.place(to)?;
        let holds = |record: &&Record| {
            record.settings == self.hash && record.placed.to == place && project.is_current(&record.receipt)
        };
        let in_place = |record: &Record| {
            let read = |(file, last): (&PathBuf, &String)| {
                Some((file.clone(), fs::read(file).ok().filter(|now| hash(now) == *last)?))
            };
            Some(Made { files: record.placed.hashes.iter().map(read).collect::<Option<_>>()?, record: record.clone() })
        };
        if let Some(made) = before.filter(holds).and_then(in_place) {
            return Ok(made);
        }
        let _progress = Progress::new(name);
        let outcome = delivery.variant.make(project, to)?;
        outcome.result?;
        let files = delivery.variant.address(outcome.files, &place, to)?;
        let hashes = files.iter().map(|(file, bytes)| (file.clone(), hash(bytes))).collect();
        let record = Record {
            placed: Placed { to: place, hashes },
            settings: self.hash.clone(),
            receipt: outcome.receipt,
            warnings: outcome.warnings.into_iter().collect(),
        };
        Ok(Made { record, files })
    }
}

/// Why the start of `to` would not lead where its writer meant, if it would not.
fn foreign_root(to: &str) -> Option<&'static str> {
    let first = to.split(['/', '\\']).next()?;
    let is_drive = matches!(first.as_bytes(), [letter, b':'] if letter.is_ascii_alphabetic());
    if first == "~" {
        Some("only a shell takes `~` for the home folder")
    } else if !cfg!(windows) && (is_drive || to.starts_with(r"\\")) {
        Some("only Windows has drives and network shares")
    } else {
        None
    }
}

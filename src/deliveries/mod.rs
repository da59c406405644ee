//! `paddock.yaml`: what a team ships, kept current in their game's own folders.

mod spec;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use paddock_formats::manifest::{self, hash};
use paddock_pipeline::{Diagnostic, Diagnostics, OneOf, Progress, Project, ProjectArgs, Receipt, Result, shown};
use serde::{Deserialize, Serialize};

pub(crate) use self::spec::Settings;
use self::spec::{Address, Content};
use crate::embedded::builtins;
use crate::files::{real_path, replace, replace_all};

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
}

/// What a delivery last wrote, and from what.
#[derive(Clone, Serialize, Deserialize)]
struct Record {
    settings: String,
    /// In full, so that a copy of a project does not tidy the original's deliveries.
    to: PathBuf,
    receipt: Receipt,
    hashes: BTreeMap<PathBuf, String>,
    warnings: Vec<Diagnostic>,
}

struct Made {
    record: Record,
    /// Empty if they are all in place already.
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl<'a> Deliveries<'a> {
    /// `None` if the project has no `paddock.yaml`.
    pub(crate) fn of(project: &'a Project, flags: &'a ProjectArgs) -> Result<Option<Self>> {
        let mut found = project.recipes().into_iter().flat_map(places).filter(|file| file.exists());
        let Some(file) = found.next() else { return Ok(None) };
        if let Some(other) = found.next() {
            let error = Diagnostic::failure(format!("there is both a {} and a {}", shown(&file), shown(&other)));
            return Err(error.hint("keep one of them").into());
        }
        let settings = project.decode_file(&file)?;
        Ok(Some(Self { flags, project, hash: hash(&fs::read(&file).unwrap_or_default()), file, settings }))
    }

    /// Gives the files that changed. Nothing is written unless every delivery can be made.
    pub(crate) fn deliver(&self, sources: &mut BTreeSet<PathBuf>, warnings: &mut Diagnostics) -> Result<Vec<String>> {
        let path = self.project.out().join(RECORDS);
        let stored = fs::read(&path).unwrap_or_default();
        // Records that cannot be read only cost a rebuild.
        let before: BTreeMap<String, Record> = serde_json::from_slice(&stored).unwrap_or_default();
        let all = self.make_all(|_| true, &before, sources)?;
        let kept: BTreeSet<&PathBuf> = all.values().flat_map(|made| made.record.hashes.keys()).collect();
        let mut fresh: Vec<(&Path, &[u8])> = Vec::new();
        for Made { record, files } in all.values() {
            let differing = files.iter().filter(|(file, _)| !is_in_place(file, &record.hashes[file]));
            fresh.extend(differing.map(|(file, bytes)| (file.as_path(), bytes.as_slice())));
        }
        replace_all(&fresh)?;
        let mut changed: Vec<String> = fresh.iter().map(|&(file, _)| shown(file)).collect();
        for (name, Made { record, .. }) in &all {
            // Such as the rungs that a ladder no longer has. One that someone has edited since is theirs.
            let old = before.get(*name).filter(|old| old.to == record.to).into_iter().flat_map(|old| &old.hashes);
            for (file, _) in old.filter(|(file, hash)| !kept.contains(file) && is_in_place(file, hash)) {
                fs::remove_file(file)
                    .map_err(|cause| Diagnostic::failure(format!("cannot remove {}: {cause}", shown(file))))?;
                changed.push(shown(file));
            }
            warnings.extend(record.warnings.iter().cloned());
        }
        let records: BTreeMap<_, _> = all.iter().map(|(name, made)| (name, &made.record)).collect();
        match serde_json::to_vec(&records) {
            Ok(text) if text != stored => replace(&path, &text).map(|()| changed),
            _ => Ok(changed),
        }
    }

    /// The delivered files that are not what the recipes give. In a fresh clone, one that is missing may just be
    /// ignored by git, so it does not count.
    pub(crate) fn stale(&self, warnings: &mut Diagnostics) -> Result<Vec<String>> {
        let is_fresh_clone = !self.project.out().join(manifest::FILE_NAME).exists();
        let is_checked = |delivery: &Delivery| delivery.rest.check != Some(false);
        let all = self.make_all(is_checked, &BTreeMap::new(), &mut BTreeSet::new())?;
        warnings.extend(all.values().flat_map(|made| made.record.warnings.clone()));
        let differs = |(file, bytes): &&(PathBuf, Vec<u8>)| match fs::read(file) {
            Err(_) => !is_fresh_clone,
            // Git on Windows may check text out with CRLF.
            Ok(stored) => {
                stored != *bytes
                    && !str::from_utf8(&stored).is_ok_and(|text| text.replace("\r\n", "\n").as_bytes() == bytes)
            }
        };
        Ok(all.values().flat_map(|made| &made.files).filter(differs).map(|(file, _)| shown(file)).collect())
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
            let mut files = all.get(name.as_str()).into_iter().flat_map(|made| made.record.hashes.keys());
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
        if let Some(cause) = foreign_root(to) {
            let error = Diagnostic::error(&to.span, cause);
            return Err(error.hint("write the path from the folder of this file, such as `../game`").into());
        }
        let place = real_path(&self.file.with_file_name(".").join(to.replace('\\', "/")));
        let holds = |record: &&Record| {
            record.settings == self.hash
                && record.to == place
                && project.is_current(&record.receipt)
                && record.hashes.iter().all(|(file, hash)| is_in_place(file, hash))
        };
        if let Some(record) = before.filter(holds) {
            return Ok(Made { record: record.clone(), files: Vec::new() });
        }
        let _progress = Progress::new(name);
        let outcome = delivery.variant.make(project, to)?;
        outcome.result?;
        let files = delivery.variant.address(outcome.files, &place, to)?;
        let record = Record {
            settings: self.hash.clone(),
            to: place,
            receipt: outcome.receipt,
            hashes: files.iter().map(|(file, bytes)| (file.clone(), hash(bytes))).collect(),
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

fn is_in_place(file: &Path, expected: &str) -> bool {
    fs::read(file).is_ok_and(|bytes| hash(&bytes) == expected)
}

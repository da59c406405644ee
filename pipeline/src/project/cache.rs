//! What each job read and wrote last time, and whether any of it has changed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, OnceLock};

use paddock_formats::manifest::{self, Entry};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Project;
use super::assets::Assets;
use super::catalogue::{RecipeFile, plain_name};
use super::stamps::Stamps;
use crate::memo::locked;
use crate::{Diagnostic, Diagnostics, Kind, Result, Spanned};

pub(super) const FOLDER: &str = ".cache";
pub(super) const FILE: &str = "jobs.json";
/// The folder of the [`Store`](crate::memo::Store).
pub(super) const STEPS: &str = "steps";

/// Tells this program, which holds the code and the built-in recipes, from any other.
pub(super) static PROGRAM: LazyLock<String> = LazyLock::new(|| {
    let program = std::env::current_exe().and_then(std::fs::metadata);
    format!("{:?}", program.and_then(|exe| Ok((exe.len(), exe.modified()?))))
});

/// Something that a job's output depends on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Input {
    /// The kind and text of the project's recipe of this name, or that there is none.
    Recipe(String),
    /// What a recipe and its bases come to, apart from some top-level keys.
    Part { name: String, kind: String, omitted: Vec<String> },
    /// Only what kind of asset has this name. The job's files refer to it, so it must be built too.
    Need(String),
    /// The list of assets of this kind.
    Names(String),
    /// Relative to the recipes, or absolute.
    File(PathBuf),
    /// A path in `out/`.
    Baked(String),
    /// The folder of recipes as messages show it, which depends on the current folder.
    ShownFolder,
}

impl Input {
    pub(super) fn path(&self, project: &Project) -> Option<PathBuf> {
        match self {
            Self::Recipe(name) => Some(project.catalogue.own.get(name)?.path()?.to_owned()),
            Self::File(path) => Some(project.recipes().map_or_else(|| path.clone(), |root| root.join(path))),
            _ => None,
        }
    }

    /// The files whose change could change it.
    pub(super) fn paths(&self, project: &Project) -> Vec<PathBuf> {
        let Self::Part { name, kind, .. } = self else { return self.path(project).into_iter().collect() };
        let mut names = vec![name.clone()];
        if let Some(file) = find(project, name, kind) {
            let _ = project.catalogue.chain(file, &mut |base| names.push(base.to_owned()));
        }
        names.into_iter().filter_map(|name| Self::Recipe(plain_name(&name).to_owned()).path(project)).collect()
    }
}

fn find<'a>(project: &'a Project, name: &str, kind: &str) -> Option<&'a RecipeFile> {
    let candidates = project.catalogue.candidates(&Spanned::argument("the cache", name));
    candidates.into_iter().flatten().find(|file| project.catalogue.kind(file).is_ok_and(|it| it.to_string() == kind))
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    /// From [`Cache::setup`].
    pub(super) setup: String,
    pub(super) inputs: Vec<(Input, String)>,
    /// By path in `out/`.
    pub(super) outputs: BTreeMap<String, Entry>,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Record {
    fn inputs(&self) -> impl Iterator<Item = (&Input, &String)> {
        self.inputs.iter().map(|(input, print)| (input, print))
    }

    /// The assets that its files refer to.
    pub(super) fn needs(&self) -> impl Iterator<Item = &str> {
        self.inputs.iter().filter_map(|(input, _)| if let Input::Need(name) = input { Some(&**name) } else { None })
    }
}

/// What a job's result depended on. It can be stored, but is of use only to the program that made it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Receipt {
    pub(super) setup: String,
    pub(super) inputs: Vec<(Input, String)>,
}

/// By recipe.
pub(super) type Records = BTreeMap<String, Record>;

/// With a checksum, as a changed letter could leave them readable and wrong.
pub(super) fn records_text(records: &Records) -> serde_json::Result<Vec<u8>> {
    let text = serde_json::value::to_raw_value(records)?;
    serde_json::to_vec(&(manifest::hash(text.get().as_bytes()), text))
}

/// What a build can see: the project's inputs as they are now, the last build's records, and what it has made so far.
pub(super) struct Cache<'a> {
    project: &'a Project,
    /// Worked out when first asked for, as that reads every recipe.
    assets: OnceLock<Vec<(String, Kind)>>,
    records: OnceLock<Records>,
    setup: String,
    /// Many jobs read the same things.
    fingerprints: Mutex<BTreeMap<Input, String>>,
    pub(super) stamps: Stamps,
    /// The hash of each file of this build so far.
    pub(super) made: BTreeMap<String, String>,
    /// Those that jobs wrote, which are not in `out/` yet.
    pub(super) fresh: BTreeMap<String, Vec<u8>>,
}

impl<'a> Cache<'a> {
    pub(super) fn open(project: &'a Project) -> Self {
        let overrides: Vec<_> = project.overrides.iter().map(|set| (&set.recipe, &*set.name, &*set.value)).collect();
        let setup = manifest::hash(format!("{} {overrides:?} {:?}", *PROGRAM, project.profile).as_bytes());
        let (assets, records, fingerprints, stamps, made, fresh) = Default::default();
        Self { project, assets, records, setup, fingerprints, stamps, made, fresh }
    }

    pub(super) fn records_path(project: &Project) -> PathBuf {
        project.out.join(FOLDER).join(FILE)
    }

    /// Records that cannot be read only cost a rebuild.
    pub(super) fn records(&self) -> &Records {
        let read = || {
            let text = std::fs::read(Self::records_path(self.project)).ok()?;
            let (checksum, records): (&str, &RawValue) = serde_json::from_slice(&text).ok()?;
            serde_json::from_str(Some(records.get()).filter(|text| manifest::hash(text.as_bytes()) == checksum)?).ok()
        };
        self.records.get_or_init(|| read().unwrap_or_default())
    }

    /// A cache on which `assets` stand for all of the project's.
    pub(super) fn with_assets(project: &'a Project, assets: &Assets) -> Self {
        Self { assets: listed(assets).into(), ..Self::open(project) }
    }

    fn assets(&self) -> &[(String, Kind)] {
        self.assets.get_or_init(|| listed(&self.project.assets()))
    }

    pub(super) fn names(&self, kind: &str) -> Vec<String> {
        self.assets().iter().filter(|(_, each)| each.to_string() == kind).map(|(name, _)| name.clone()).collect()
    }

    /// All that a result depends on besides its inputs: the program, and the command's options.
    pub(super) fn setup(&self) -> &str {
        &self.setup
    }

    pub(super) fn fingerprint(&self, input: &Input) -> String {
        if let Some(print) = locked(&self.fingerprints).get(input) {
            return print.clone();
        }
        let (project, catalogue) = (self.project, &self.project.catalogue);
        let print = match input {
            Input::Recipe(name) => catalogue.own.get(name).map(|file| {
                format!("{} {}", catalogue.kind(file).map(|kind| kind.to_string()).unwrap_or_default(), file.hash())
            }),
            Input::Part { name, kind, omitted } => find(project, name, kind).and_then(|file| {
                let part = catalogue.recipe(file, &project.overrides, None, &mut |_| {}).ok()?.without(omitted).ok()?;
                Some(manifest::hash(part.digest()))
            }),
            Input::Need(name) => catalogue.own.get(name).map(|file| {
                format!("{:?} {:?}", catalogue.kind(file).ok(), file.document().map(|each| each.is_abstract).ok())
            }),
            Input::Names(kind) => Some(self.names(kind).join("/")),
            Input::File(_) => input.path(project).and_then(|path| project.open_named_file(path).ok()).map(|it| it.1),
            Input::ShownFolder => project.recipes().map(super::shown),
            // This build may be yet to make it.
            Input::Baked(file) => return self.baked_hash(file).cloned().unwrap_or_default(),
        };
        locked(&self.fingerprints).entry(input.clone()).or_insert(print.unwrap_or_default()).clone()
    }

    /// What the wording of `diagnostics` depends on: their paths, and the recipes whose lines any edit could move.
    pub(super) fn quoted_by(&self, diagnostics: &Diagnostics) -> Vec<(Input, String)> {
        let placed: Vec<_> = diagnostics.iter().filter(|it| it.has_place() && !it.is_in_builtin()).collect();
        let is_quoted = |file: &&RecipeFile| {
            placed.iter().any(|each| file.document().is_ok_and(|document| each.is_in(document.span().path())))
        };
        let inputs = self.project.catalogue.own.values().filter(is_quoted).map(|file| Input::Recipe(file.name.clone()));
        let inputs = inputs.chain((!diagnostics.is_empty()).then_some(Input::ShownFolder));
        inputs.map(|input| (input.clone(), self.fingerprint(&input))).collect()
    }

    pub(super) fn all_hold<'i>(&self, inputs: impl IntoIterator<Item = (&'i Input, &'i String)>) -> bool {
        inputs.into_iter().all(|(input, print)| self.fingerprint(input) == *print)
    }

    pub(super) fn is_in_out(&self, file: &str, hash: &str) -> bool {
        self.stamps.hash(&self.project.out, file).is_some_and(|found| found == hash)
    }

    /// The record of `recipe`, if running its job again would change nothing.
    pub(super) fn current(&self, recipe: &str) -> Option<&Record> {
        self.records().get(recipe).filter(|record| {
            record.setup == self.setup
                && self.all_hold(record.inputs())
                && record.outputs.iter().all(|(file, entry)| self.is_in_out(file, &entry.hash))
        })
    }

    /// Of a file of another generator, from this build or from one whose recipes have not changed since. The error
    /// says what is wrong with the file.
    fn baked_hash(&self, file: &str) -> Result<&String, &'static str> {
        if let Some(hash) = self.made.get(file) {
            return Ok(hash);
        }
        let made = self.records().values().find_map(|record| Some((record, &record.outputs.get(file)?.hash)));
        let (record, hash) = made.filter(|(_, hash)| self.is_in_out(file, hash)).ok_or("has not been built")?;
        self.all_hold(record.inputs()).then_some(hash).ok_or("is older than its recipes")
    }

    pub(super) fn bytes(&self, file: &str) -> Result<Vec<u8>> {
        if let Some(bytes) = self.fresh.get(file) {
            return Ok(bytes.clone());
        }
        let read = |hash: &String| {
            let bytes = std::fs::read(self.project.out.join(file)).ok();
            bytes.filter(|bytes| manifest::hash(bytes) == *hash).ok_or("has not been built")
        };
        let state = match self.baked_hash(file).and_then(read) {
            Ok(bytes) => return Ok(bytes),
            Err(state) => state,
        };
        let folder = file.split('/').next().unwrap_or_default();
        let error = Diagnostic::failure(format!("{} {state}", super::shown(&self.project.out.join(file))));
        Err(error
            .hint(format!("run `paddock {folder}` first (in Paddock's checkout: `cargo run -p gen-{folder}`)"))
            .into())
    }
}

fn listed(assets: &Assets) -> Vec<(String, Kind)> {
    assets.iter().map(|(name, asset)| ((*name).to_owned(), asset.kind)).collect()
}

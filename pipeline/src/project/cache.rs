//! What each job read and wrote last time, and whether any of it has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use paddock_formats::manifest::{self, Entry};
use serde::{Deserialize, Serialize};

use super::Project;
use super::assets::Assets;
use crate::{Diagnostic, Kind, Result};

pub(super) const FOLDER: &str = ".cache";
pub(super) const FILE: &str = "jobs.json";

/// Something that a job's output depends on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Input {
    /// The kind and text of the project's recipe of this name, or that there is none.
    Recipe(String),
    /// Only what kind of asset has this name. The job's files refer to it, so it must be built too.
    Need(String),
    /// The list of assets of this kind.
    Names(String),
    /// Relative to the recipes, or absolute.
    File(PathBuf),
    /// A path in `out/`.
    Baked(String),
    /// A GLB in `out/`, apart from its materials.
    Shape(String),
}

impl Input {
    pub(super) fn path(&self, project: &Project) -> Option<PathBuf> {
        match self {
            Self::Recipe(name) => Some(project.catalogue.own.get(name)?.path()?.to_owned()),
            Self::File(path) => Some(project.recipes().map_or_else(|| path.clone(), |root| root.join(path))),
            _ => None,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    /// From [`Cache::setup`].
    pub(super) setup: String,
    pub(super) inputs: Vec<(Input, String)>,
    /// By path in `out/`.
    pub(super) outputs: BTreeMap<String, Entry>,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) notes: BTreeSet<String>,
}

impl Record {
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

/// What a build can see: the project's inputs as they are now, the last build's records, and what it has made so far.
pub(super) struct Cache<'a> {
    project: &'a Project,
    /// Worked out when first asked for, as that reads every recipe.
    assets: OnceLock<Vec<(String, Kind)>>,
    records: OnceLock<Records>,
    /// Files of this build that are not in `out/` yet.
    pub(super) fresh: BTreeMap<String, Arc<[u8]>>,
}

impl<'a> Cache<'a> {
    pub(super) fn open(project: &'a Project) -> Self {
        Self { project, assets: OnceLock::new(), records: OnceLock::new(), fresh: BTreeMap::new() }
    }

    pub(super) fn records_path(project: &Project) -> PathBuf {
        project.out.join(FOLDER).join(FILE)
    }

    /// Records that cannot be read only cost a rebuild.
    pub(super) fn records(&self) -> &Records {
        let read = || serde_json::from_slice(&std::fs::read(Self::records_path(self.project)).ok()?).ok();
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

    /// All that a result depends on besides its inputs: the program, which holds the code and the built-in recipes,
    /// and the command's options.
    pub(super) fn setup(&self) -> String {
        let program =
            std::env::current_exe().and_then(std::fs::metadata).and_then(|exe| Ok((exe.len(), exe.modified()?)));
        let overrides: Vec<_> =
            self.project.overrides.iter().map(|set| (&set.recipe, &*set.name, &*set.value)).collect();
        manifest::hash(format!("{program:?} {overrides:?} {:?}", self.project.profile).as_bytes())
    }

    pub(super) fn fingerprint(&self, input: &Input) -> String {
        let catalogue = &self.project.catalogue;
        let print = match input {
            Input::Recipe(name) => catalogue.own.get(name).map(|file| {
                format!("{} {}", catalogue.kind(file).map(|kind| kind.to_string()).unwrap_or_default(), file.hash())
            }),
            Input::Need(name) => catalogue.own.get(name).map(|file| {
                format!("{:?} {:?}", catalogue.kind(file).ok(), file.document().map(|each| each.is_abstract).ok())
            }),
            Input::Names(kind) => Some(self.names(kind).join("/")),
            Input::File(_) => {
                input.path(self.project).and_then(|path| self.project.open_named_file(path).ok()).map(|(_, hash)| hash)
            }
            Input::Baked(file) => self.bytes(file).ok().map(|bytes| manifest::hash(&bytes)),
            Input::Shape(file) => self.bytes(file).ok().and_then(|glb| crate::scene::shape_hash(&glb)),
        };
        print.unwrap_or_default()
    }

    pub(super) fn all_hold(&self, inputs: &[(Input, String)]) -> bool {
        inputs.iter().all(|(input, print)| self.fingerprint(input) == *print)
    }

    pub(super) fn stored(&self, file: &str, entry: &Entry) -> Option<Vec<u8>> {
        std::fs::read(self.project.out.join(file)).ok().filter(|bytes| manifest::hash(bytes) == entry.hash)
    }

    /// The record of `recipe`, if running its job again would change nothing.
    pub(super) fn current(&self, recipe: &str, setup: &str) -> Option<&Record> {
        self.records().get(recipe).filter(|record| {
            record.setup == setup
                && self.all_hold(&record.inputs)
                && record.outputs.iter().all(|(file, entry)| self.stored(file, entry).is_some())
        })
    }

    /// A file of another generator, from this build or from one whose recipes have not changed since.
    pub(super) fn bytes(&self, file: &str) -> Result<Vec<u8>> {
        if let Some(bytes) = self.fresh.get(file) {
            return Ok(bytes.to_vec());
        }
        let made = self.records().values().find_map(|record| Some((record, record.outputs.get(file)?)));
        let state = match made.and_then(|(record, entry)| Some((record, self.stored(file, entry)?))) {
            Some((record, bytes)) if self.all_hold(&record.inputs) => return Ok(bytes),
            Some(_) => "is older than its recipes",
            None => "has not been built",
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

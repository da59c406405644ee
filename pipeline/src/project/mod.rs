//! A folder of recipes, the `out/` beside it, and the builds between them.

mod assets;
mod build;
mod cache;
mod catalogue;
mod commit;
mod edit;
mod job;
mod stamps;
mod step;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use paddock_files::Writer;

pub use build::{Built, Generator};
use cache::Cache;
pub use cache::Receipt;
pub use catalogue::Builtins;
pub use edit::Edited;
pub use job::{Job, Outcome, Stream};
pub use paddock_files::shown;

use self::catalogue::Catalogue;
use crate::language::{Override, plain};
use crate::scene::Profile;
use crate::source::Home;
use crate::{Diagnostic, Diagnostics, Kind, Result, Spanned};

const MAX_FILE_BYTES: u64 = 512 << 20;
/// For a file that is read a piece at a time. The map of a large country is about half this.
const MAX_STREAM_BYTES: u64 = 8 << 30;

pub struct Project {
    catalogue: Catalogue,
    out: PathBuf,
    overrides: Vec<Override>,
    profile: Profile,
    force: bool,
    /// The files that recipes named, found or not.
    sought: Mutex<BTreeSet<PathBuf>>,
}

impl Project {
    /// Finds the recipes under `recipes`. They are read when first needed.
    pub fn open(recipes: impl AsRef<Path>, out: impl Into<PathBuf>, builtins: Builtins) -> Result<Self> {
        let mut project = Self::builtin(out, builtins);
        project.catalogue.discover(recipes.as_ref())?;
        Ok(project)
    }

    /// A project with no recipes of its own, for commands that run anywhere.
    pub fn builtin(out: impl Into<PathBuf>, builtins: Builtins) -> Self {
        Self {
            catalogue: Catalogue::new(builtins),
            out: out.into(),
            overrides: Vec::new(),
            profile: Profile::default(),
            force: false,
            sought: Mutex::default(),
        }
    }

    /// The folder of recipes, if it has one.
    pub fn recipes(&self) -> Option<&Path> {
        self.catalogue.root.as_deref()
    }

    pub fn out(&self) -> &Path {
        &self.out
    }

    pub fn set_out(&mut self, out: impl Into<PathBuf>) {
        self.out = out.into();
    }

    pub fn set_profile(&mut self, profile: Profile) {
        self.profile = profile;
    }

    /// Lets a build replace files in `out/` that no build wrote.
    pub fn set_force(&mut self, force: bool) {
        self.force = force;
    }

    /// A writer for what is made from this project, which spares every source that has been read so far.
    pub fn writer(&self) -> Writer {
        let mut writer = Writer::new(self.force);
        writer.spare(self.sources(), "it is one of the project's sources");
        writer
    }

    /// Whether a build has ever finished in this `out/`. In a fresh clone none has.
    pub fn has_cache(&self) -> bool {
        Cache::records_path(self).exists()
    }

    /// Adds a recipe that is in no file, in place of any other of its name. The names in it mean the project's
    /// recipes, or else the built-in ones, and its paths are relative to the current folder.
    pub fn overlay(&mut self, name: &str, text: impl Into<String>) -> Result<()> {
        Ok(self.catalogue.overlay(name, text.into())?)
    }

    /// Overrides a `let`: `name=value` in every recipe that has it, `recipe.name=value` in one.
    pub fn set(&mut self, setting: &str) -> Result<()> {
        let setting = Override::parse(setting)?;
        let recipes = match &setting.recipe {
            Some(name) => vec![self.catalogue.find(&Spanned::argument("--set", name), "recipe")?],
            None => self.catalogue.all().collect(),
        };
        let chains = recipes.into_iter().filter_map(|file| self.catalogue.chain(file, &mut |_| {}).ok());
        let documents = chains.flat_map(|(bases, own)| bases.into_iter().chain([own]));
        let names: indexmap::IndexSet<String> =
            documents.flat_map(|each| each.let_names().map(|name| name.value.clone()).collect::<Vec<_>>()).collect();
        if !names.contains(&setting.name.value) {
            let known = names.iter().map(String::as_str);
            return Err(Diagnostic::unknown(&setting.name.span, "`let`", &setting.name, known).into());
        }
        self.overrides.push(setting);
        Ok(())
    }

    /// The project's assets of a kind, sorted.
    pub fn names(&self, kind: Kind) -> Vec<String> {
        Cache::open(self).names(&kind.to_string())
    }

    /// The kind of the recipe that `name` means where it was written. It may be abstract, or inherit its kind.
    pub fn kind_of(&self, name: &Spanned<String>) -> Result<Kind> {
        self.catalogue.kind(self.catalogue.find(name, "recipe")?)
    }

    /// An error unless `name`, where it was written, means a recipe of this kind.
    pub fn expect_kind(&self, name: &Spanned<String>, kind: Kind) -> Result<()> {
        self.catalogue.find_of_kind(name, kind).map(drop)
    }

    /// Decodes a file that is written in the recipe language but is not a recipe. Its names mean what they would in
    /// a recipe, and its paths start at its own folder.
    pub fn decode_file<T: serde::de::DeserializeOwned>(&self, path: &Path) -> Result<T> {
        let mut folder = std::path::absolute(path).map_err(|cause| file_error("read", path, cause))?;
        folder.pop();
        plain::decode_source(&catalogue::read_source(path, Home::Project(folder))?)
    }

    /// Its recipes, and every other file that its jobs have read or looked for so far, whether or not they succeeded.
    pub fn sources(&self) -> BTreeSet<PathBuf> {
        let mut all = self.sought.lock().unwrap_or_else(PoisonError::into_inner).clone();
        all.extend(self.catalogue.own.values().filter_map(|file| Some(file.path()?.to_owned())));
        all
    }

    fn read_named_file(&self, path: PathBuf) -> std::io::Result<Vec<u8>> {
        let bytes = catalogue::read_limited(&path, MAX_FILE_BYTES);
        self.sought.lock().unwrap_or_else(PoisonError::into_inner).insert(path);
        bytes
    }

    /// The file at its start, and its hash. Only a pipe or a device is held in memory, as it cannot be read twice.
    fn open_named_file(&self, path: PathBuf) -> std::io::Result<(Box<dyn Stream>, String)> {
        let Some(size) = std::fs::metadata(&path).ok().filter(|it| it.is_file()).map(|it| it.len()) else {
            let bytes = self.read_named_file(path)?;
            let hash = paddock_formats::manifest::hash(&bytes);
            return Ok((Box::new(std::io::Cursor::new(bytes)), hash));
        };
        let file = std::fs::File::open(&path);
        self.sought.lock().unwrap_or_else(PoisonError::into_inner).insert(path);
        if size > MAX_STREAM_BYTES {
            let cause = format!("it is larger than the limit of {} GiB", MAX_STREAM_BYTES >> 30);
            return Err(std::io::Error::other(cause));
        }
        let mut file = file?;
        let hash = paddock_formats::manifest::hash_stream(&file)?;
        std::io::Seek::rewind(&mut file)?;
        Ok((Box::new(file), hash))
    }

    /// Whether the job that gave `receipt` would give the same again.
    pub fn is_current(&self, receipt: &Receipt) -> bool {
        let cache = Cache::open(self);
        receipt.setup == cache.setup() && cache.all_hold(receipt.inputs.iter().map(|(input, print)| (input, print)))
    }

    /// Runs `work` as the job of the recipe `name`, the project's or else a built-in one. Nothing goes to `out/`.
    pub fn with_job<T>(&self, name: &str, kind: Kind, work: impl FnOnce(&Job) -> Result<T>) -> Outcome<T> {
        match self.catalogue.find_of_kind(&Spanned::argument("the command", name), kind) {
            Ok(file) => Job::run(self, file, &Cache::open(self), work),
            Err(errors) => Outcome::failed(errors),
        }
    }
}

/// An error about a file, with the cause that the system gave.
fn file_error(action: &str, path: &Path, cause: impl std::fmt::Display) -> Diagnostics {
    Diagnostic::failure(format!("cannot {action} {}: {cause}", shown(path))).into()
}

#[cfg(test)]
mod tests;

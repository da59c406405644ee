//! One recipe's build. Everything that a generator reads or writes goes through its [`Job`], which is what lets the
//! cache know when to run it again.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use paddock_formats::{Baked, manifest};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::Project;
use super::cache::{Cache, Input, Receipt};
use super::catalogue::{RecipeFile, plain_name};
use crate::gltf_file::{self, Resource};
use crate::scene::Profile;
use crate::source::Home;
use crate::{Diagnostic, Diagnostics, Kind, Node, Recipe, Result, Span, Spanned};

pub struct Job<'a> {
    pub(super) project: &'a Project,
    pub(super) cache: &'a Cache<'a>,
    /// Its folder of `out/`, where a file that is there already need not be made again.
    pub(super) folder: Option<&'static str>,
    recipe: Recipe,
    /// It is a step of a job that had reported an error.
    follows_an_error: bool,
    trace: Mutex<Trace>,
}

/// A file that is read a piece at a time.
pub trait Stream: Read + Seek + Send {}
impl<T: Read + Seek + Send> Stream for T {}

/// What a job has done so far.
#[derive(Default)]
pub(super) struct Trace {
    /// Each with its fingerprint.
    pub(super) inputs: BTreeMap<Input, String>,
    /// By file name.
    pub(super) outputs: BTreeMap<String, Output>,
    pub(super) diagnostics: Diagnostics,
}

impl Trace {
    pub(super) fn append(&mut self, later: Self) {
        later.inputs.into_iter().for_each(|(input, print)| self.read(input, print));
        self.outputs.extend(later.outputs);
        self.diagnostics.extend(later.diagnostics);
    }

    fn read(&mut self, input: Input, print: String) {
        let known = self.inputs.entry(input).or_insert_with(|| print.clone());
        if *known != print {
            *known = NEVER_CURRENT.to_owned();
        }
    }
}

/// A fingerprint that no input has.
const NEVER_CURRENT: &str = "unknown";

#[derive(Serialize, Deserialize)]
pub(super) struct Output {
    /// `None` if the file in `out/` has them.
    #[serde(skip)]
    pub(super) bytes: Option<Vec<u8>>,
    pub(super) hash: String,
    pub(super) format: Option<String>,
}

/// What came of [`Project::with_job`].
#[non_exhaustive]
pub struct Outcome<T> {
    /// The errors come with the warnings.
    pub result: Result<T>,
    /// Empty if it failed.
    pub warnings: Diagnostics,
    /// Every recipe and file that it read or tried to, for a watcher.
    pub read: Vec<PathBuf>,
    /// What it wrote, by file name.
    pub files: BTreeMap<String, Vec<u8>>,
    /// For [`Project::is_current`].
    pub receipt: Receipt,
}

impl<T> Outcome<T> {
    pub(super) fn failed(errors: Diagnostics) -> Self {
        let (warnings, read, files, receipt) = Default::default();
        Self { result: Err(errors), warnings, read, files, receipt }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        let Self { result, warnings, read, files, receipt } = self;
        Outcome { result: result.map(change), warnings, read, files, receipt }
    }

    /// Prints the warnings and gives the result.
    pub fn finish(self) -> Result<T> {
        self.warnings.print();
        self.result
    }
}

impl<'a> Job<'a> {
    /// The value is `None` if the trace holds an error.
    pub(super) fn traced<T>(
        project: &'a Project,
        file: &RecipeFile,
        cache: &'a Cache<'a>,
        folder: Option<&'static str>,
        work: impl FnOnce(&Job) -> Result<T>,
    ) -> (Option<T>, Trace) {
        let mut trace = Trace::default();
        let mut seen = |name: &str| {
            let input = Input::Recipe(plain_name(name).to_owned());
            trace.inputs.insert(input.clone(), cache.fingerprint(&input));
        };
        seen(&file.name);
        let recipe = match project.catalogue.recipe(file, &project.overrides, None, &mut seen) {
            Ok(recipe) => recipe,
            Err(diagnostics) => return (None, Trace { diagnostics, ..trace }),
        };
        let job = Self { project, cache, folder, recipe, follows_an_error: false, trace: Mutex::new(trace) };
        let result = work(&job);
        let mut lints = job.recipe.lint_lets();
        lints.extend(job.recipe.lint_deletions());
        let mut trace = job.trace.into_inner().unwrap_or_else(PoisonError::into_inner);
        let value = result.map_err(|errors| trace.diagnostics.extend(errors)).ok();
        // A misspelt name leaves its `let` unused, which is no news beside the error.
        trace.diagnostics.extend(lints.into_iter().filter(|lint| lint.is_error() || value.is_some()));
        trace.diagnostics = explained(trace.diagnostics, &job.recipe);
        trace.inputs.extend(cache.quoted_by(&trace.diagnostics));
        trace.diagnostics.sort();
        if value.is_none() && !trace.diagnostics.has_errors() {
            trace.diagnostics.push(Diagnostic::error(job.recipe.span(), "this recipe could not be built"));
        }
        (value.filter(|_| !trace.diagnostics.has_errors()), trace)
    }

    pub(super) fn run<T>(
        project: &'a Project,
        file: &RecipeFile,
        cache: &'a Cache<'a>,
        work: impl FnOnce(&Job) -> Result<T>,
    ) -> Outcome<T> {
        let (value, Trace { inputs, outputs, diagnostics }) = Self::traced(project, file, cache, None, work);
        let read = inputs.keys().flat_map(|input| input.paths(project)).collect();
        let files = outputs.into_iter().filter_map(|(name, output)| Some((name, output.bytes?))).collect();
        let receipt = Receipt { setup: cache.setup().to_owned(), inputs: inputs.into_iter().collect() };
        match value {
            Some(value) => Outcome { result: Ok(value), warnings: diagnostics, read, files, receipt },
            None => Outcome { read, ..Outcome::failed(diagnostics) },
        }
    }

    /// Runs `work` as a job for `recipe`, of which this one learns nothing.
    pub(super) fn apart<T>(&self, recipe: &Recipe, work: impl FnOnce(&Job) -> T) -> (T, Trace) {
        let (recipe, follows_an_error) = (recipe.clone(), self.stop_on_error().is_err());
        let job = Job { recipe, follows_an_error, trace: Mutex::default(), ..*self };
        (work(&job), job.trace.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn trace(&self) -> MutexGuard<'_, Trace> {
        self.trace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn depend_on(&self, input: Input) {
        let fingerprint = self.cache.fingerprint(&input);
        self.trace().read(input, fingerprint);
    }

    pub fn name(&self) -> &str {
        self.recipe.name()
    }

    pub fn kind(&self) -> Kind {
        self.recipe.kind()
    }

    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    pub fn profile(&self) -> Profile {
        self.project.profile
    }

    pub fn load(&self, name: &Spanned<String>, kind: Kind) -> Result<Recipe> {
        self.load_with(name, kind, None)
    }

    /// Another recipe, with its `let`s overridden by the map `with`.
    pub fn load_with(&self, name: &Spanned<String>, kind: Kind, with: Option<&Node>) -> Result<Recipe> {
        let mut seen = |name: &str| self.depend_on(Input::Recipe(plain_name(name).to_owned()));
        seen(name);
        let file = self.project.catalogue.find_of_kind(name, kind)?;
        self.project.catalogue.recipe(file, &self.project.overrides, with, &mut seen)
    }

    /// Another recipe [without](Recipe::without) some keys. A change to those alone does not run this job again.
    #[doc(hidden)]
    pub fn load_without(&self, name: &Spanned<String>, kind: Kind, keys: &[&str]) -> Result<Recipe> {
        let omitted = keys.iter().map(|&key| key.to_owned()).collect();
        let input = Input::Part { name: name.value.clone(), kind: kind.to_string(), omitted };
        // Only the reading of the whole names the files that an error may be in.
        let (part, whole) = self.apart(&self.recipe, |job| job.load(name, kind)?.without(keys));
        match &part {
            Ok(part) => self.trace().read(input, manifest::hash(part.digest())),
            Err(_) => self.trace().append(whole),
        }
        part
    }

    /// The project's recipe of this name, or else the built-in one. `builtin:NAME` is always the built-in one.
    pub fn stock(&self, name: &str, kind: Kind) -> Result<Recipe> {
        self.load(&Spanned::argument("a default", name), kind)
    }

    /// Declares that this job's files refer to the asset `name`, so that a build of this one has that one too. It
    /// reports an error unless there is such an asset of this kind, and gives the name that it has in `out/`.
    pub fn need(&self, name: &Spanned<String>, kind: Kind) -> String {
        self.depend_on(Input::Need(plain_name(name).to_owned()));
        match self.project.catalogue.find_of_kind(name, kind) {
            Ok(file) if file.document().is_ok_and(|document| document.is_abstract) => self.report(
                Diagnostic::error(&name.span, format!("`{name}` is abstract, so it is not built"))
                    .hint("name a recipe that extends it"),
            ),
            Ok(file) if file.is_builtin() && self.project.catalogue.own.contains_key(&file.name) => self.report(
                Diagnostic::error(&name.span, format!("the project has a `{}` of its own in out/", file.name))
                    .hint(format!("rename that recipe, or name a new one that has `extends: builtin:{}`", file.name)),
            ),
            Ok(_) => {}
            Err(errors) => self.report(errors),
        }
        plain_name(name).to_owned()
    }

    /// The project's assets of a kind, sorted. Load one with [`Self::stock`].
    pub fn names(&self, kind: Kind) -> Vec<String> {
        self.depend_on(Input::Names(kind.to_string()));
        self.cache.names(&kind.to_string())
    }

    /// A file that a recipe names. A relative path starts at the folder of the recipe in which it was written.
    pub fn read_file(&self, path: &Spanned<String>) -> Result<Vec<u8>> {
        self.read(path).map_err(|cause| self.unreadable(path, &cause))
    }

    /// The same, for a file that may be too large to hold in memory.
    pub fn open_file(&self, path: &Spanned<String>) -> Result<Box<dyn Stream>> {
        let Some(input) = self.on_disk(path) else { return Ok(Box::new(Cursor::new(self.read_file(path)?))) };
        let opened = self.project.open_named_file(input.path(self.project).unwrap_or_default());
        self.trace().read(input, opened.as_ref().map(|(_, hash)| hash.clone()).unwrap_or_default());
        opened.map(|(stream, _)| stream).map_err(|cause| self.unreadable(path, &cause.to_string()))
    }

    fn unreadable(&self, path: &Spanned<String>, cause: &str) -> Diagnostics {
        let error = Diagnostic::error(&path.span, format!("cannot read `{path}`: {cause}"));
        error.hint(format!("looked for {}", self.shown_path(path))).into()
    }

    /// The [`Siblings`](gltf_file::Siblings) of the glTF file `model`, which the job has read.
    #[doc(hidden)]
    pub fn read_sibling(&self, model: &Spanned<String>, path: &str, resource: Resource) -> Result<Vec<u8>, String> {
        let folder = &model[..model.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        let path = Spanned { value: format!("{folder}{path}"), span: model.span.clone() };
        if let (Some(file), Some(model)) = (self.on_disk(&path), self.on_disk(model)) {
            let [file_path, model_path] = [&file, &model].map(|input| input.path(self.project).unwrap_or_default());
            gltf_file::confine(&file_path, resource, &model_path, self.project.recipes()).inspect_err(|_| {
                // No hash says where a link leads, so a job that goes on without the file is never taken as current.
                self.trace().read(model, NEVER_CURRENT.to_owned());
            })?;
        }
        self.read(&path)
    }

    fn read(&self, path: &Spanned<String>) -> Result<Vec<u8>, String> {
        if let Some(file) = built_in(path) {
            return Ok(self.project.catalogue.builtin_file(&file).ok_or("it is not built in")?.to_vec());
        }
        let input = self.on_disk(path).ok_or("that is no path")?;
        let bytes = self.project.read_named_file(input.path(self.project).unwrap_or_default());
        self.trace().read(input, bytes.as_deref().map(manifest::hash).unwrap_or_default());
        bytes.map_err(|cause| cause.to_string())
    }

    /// The file that `path` means, unless it is built in.
    fn on_disk(&self, path: &Spanned<String>) -> Option<Input> {
        let written = portable(path);
        match path.span.source.home() {
            _ if built_in(path).is_some() => None,
            Home::Project(folder) => {
                // A recipe's text is read with its accents composed, but a file from macOS may have them apart.
                let apart = Input::File(folder.join(written.to_string_lossy().nfd().collect::<String>()));
                let is_apart = !path.is_ascii() && apart.path(self.project).is_some_and(|file| file.exists());
                Some(if is_apart { apart } else { Input::File(folder.join(written)) })
            }
            _ => std::path::absolute(written).ok().map(Input::File),
        }
    }

    /// Where [`Self::read_file`] looks, for messages about what is in the file.
    pub fn shown_path(&self, path: &Spanned<String>) -> String {
        match (path.span.source.home(), self.project.recipes()) {
            (Home::Project(folder), Some(root)) => super::shown(&root.join(folder).join(portable(path))),
            _ => path.value.clone(),
        }
    }

    /// Another generator's asset. If it is missing or stale, the error says what to run.
    pub fn baked<T: Baked>(&self, name: &str) -> Result<T> {
        let file = format!("{}/{name}.json", T::FOLDER);
        Ok(paddock_formats::from_text(&self.baked_bytes(&file)?, &self.project.out.join(file))?)
    }

    /// Another generator's file, such as `map/car.glb`.
    pub fn baked_bytes(&self, file: &str) -> Result<Vec<u8>> {
        self.depend_on(Input::Baked(file.to_owned()));
        self.cache.bytes(file)
    }

    /// Records warnings or errors and carries on. An error fails the job when it ends.
    pub fn report(&self, diagnostics: impl Into<Diagnostics>) {
        self.trace().diagnostics.extend(diagnostics.into());
    }

    /// Shorthand for an error with a hint.
    pub fn error(&self, span: &Span, message: impl Into<String>, hint: impl Into<String>) {
        self.report(Diagnostic::error(span, message).hint(hint));
    }

    /// `Err` if an error has been reported, for work that must not go on from bad values.
    pub fn stop_on_error(&self) -> Result<()> {
        if self.follows_an_error || self.trace().diagnostics.has_errors() {
            Err(Diagnostics::default())
        } else {
            Ok(())
        }
    }

    /// Writes `NAME.json`, after checking that it loads again.
    pub fn write_baked<T: Baked>(&self, name: &str, value: &T) -> Result<()> {
        // What was made from bad values would only be reported a second time, less clearly.
        self.stop_on_error()?;
        let unusable = |cause: String| {
            Diagnostic::error(self.recipe.span(), format!("`{name}` comes out unusable: {cause}"))
                .hint("look for a size of zero, or a value far out of the ordinary")
        };
        let text = paddock_formats::to_text(value).map_err(unusable)?;
        paddock_formats::from_text::<T>(text.as_bytes(), Path::new(name)).map_err(|error| match error {
            paddock_formats::Error::Damaged { cause, .. } => unusable(cause),
            other => unusable(other.to_string()),
        })?;
        self.add_output(&format!("{name}.json"), text.into_bytes(), Some(T::FORMAT.to_owned()));
        Ok(())
    }

    /// Writes a file in the generator's folder of `out/`.
    pub fn write(&self, file_name: &str, bytes: impl Into<Vec<u8>>) {
        self.add_output(file_name, bytes.into(), None);
    }

    fn add_output(&self, file_name: &str, bytes: Vec<u8>, format: Option<String>) {
        if file_name.contains(['/', '\\', ':']) || file_name.starts_with('.') {
            self.report(Diagnostic::error(self.recipe.span(), format!("`{file_name}` cannot be a file's name")));
        } else {
            let output = Output { hash: manifest::hash(&bytes), bytes: Some(bytes), format };
            self.trace().outputs.insert(file_name.to_owned(), output);
        }
    }
}

/// What is wrong in a built-in recipe comes of the user's values, if `recipe` is one of theirs. If not, a warning is
/// nothing that they could act on.
pub(super) fn explained(diagnostics: Diagnostics, recipe: &Recipe) -> Diagnostics {
    const CAUSE: &str = "this built-in line is being built with the values in";
    let explain = |each: Diagnostic| match (each.is_in_builtin(), recipe.span().is_in_project()) {
        (true, true) if !each.has_hint(CAUSE) => Some(each.hint(format!("{CAUSE} {}", recipe.path()))),
        (true, false) => each.is_error().then_some(each),
        _ => Some(each),
    };
    diagnostics.into_iter().filter_map(explain).collect()
}

/// A recipe written on Windows builds everywhere.
fn portable(path: &Spanned<String>) -> PathBuf {
    if path.span.is_in_project() { path.replace('\\', "/").into() } else { path.as_str().into() }
}

/// Its path among the built-in files, if it means one of those.
fn built_in(path: &Spanned<String>) -> Option<PathBuf> {
    let Home::Builtin(folder) = path.span.source.home() else { return None };
    Some(portable(path)).filter(|written| written.is_relative()).map(|written| without_dots(&folder.join(written)))
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut clean, part| {
        match part {
            Component::ParentDir => drop(clean.pop()),
            Component::CurDir => {}
            part => clean.push(part),
        }
        clean
    })
}

//! Runs generators over a project's assets, in parallel, skipping what has not changed.

use std::collections::BTreeMap;

use paddock_formats::manifest::{self, Entry};
use rayon::prelude::*;
use schemars::{Schema, SchemaGenerator};
use serde::Serialize;

use super::assets::{Asset, Assets};
use super::cache::{self, Cache, Record, Records};
use super::catalogue::RecipeFile;
use super::commit::{self, Changes};
use super::job::Output;
use super::stamps::Stamps;
use super::{Job, Outcome, Project};
use crate::memo::Store;
use crate::{Diagnostic, Diagnostics, Kind, Progress, Result, Spanned};

#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Generator {
    /// Its package's name.
    pub name: &'static str,
    /// Its folder of `out/`.
    pub folder: &'static str,
    pub kinds: &'static [Kind],
    /// Must be a pure function of what it reads through the job.
    pub build: fn(&Job) -> Result<()>,
    /// The schema of the type that it decodes for one of its kinds.
    pub schema: fn(Kind, &mut SchemaGenerator) -> Schema,
}

impl Generator {
    /// Its schema admits anything.
    pub const fn new(
        name: &'static str,
        folder: &'static str,
        kinds: &'static [Kind],
        build: fn(&Job) -> Result<()>,
    ) -> Self {
        Self { name, folder, kinds, build, schema: |_, _| Schema::default() }
    }

    #[must_use]
    pub const fn with_schema(self, schema: fn(Kind, &mut SchemaGenerator) -> Schema) -> Self {
        Self { schema, ..self }
    }
}

/// What a build did. Paths are within `out/`.
#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct Built {
    /// Recipes whose jobs ran.
    pub built: Vec<String>,
    /// Recipes that the cache showed to be unchanged.
    pub cached: Vec<String>,
    pub written: Vec<String>,
    pub removed: Vec<String>,
    /// How many times each kind of work within the jobs was done, and not taken from the cache.
    pub steps: BTreeMap<String, usize>,
    /// With the notes, which the JSON lists apart.
    #[serde(flatten, serialize_with = "as_lists")]
    pub warnings: Diagnostics,
    /// The same, by the recipe whose job gave them.
    #[serde(skip)]
    pub warnings_of: BTreeMap<String, Diagnostics>,
}

impl std::fmt::Display for Built {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let count = |number: usize, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        let (built, written) = (count(self.built.len(), "recipe"), count(self.written.len(), "file"));
        write!(f, "{built} built, {} up to date; {written} changed", self.cached.len())?;
        if self.removed.is_empty() { Ok(()) } else { write!(f, ", {} removed", self.removed.len()) }
    }
}

fn as_lists<S: serde::Serializer>(diagnostics: &Diagnostics, serializer: S) -> Result<S::Ok, S::Error> {
    let (notes, warnings): (Vec<_>, Vec<_>) = diagnostics.iter().partition(|each| each.is_note());
    serializer.collect_map([("warnings", warnings), ("notes", notes)])
}

/// Which assets a run builds.
enum Scope<'a> {
    Only(Assets<'a>),
    /// And every asset that one of their jobs turns out to [need](Job::need).
    WithNeeds(Assets<'a>),
}

/// The results of a set of jobs, before anything is written.
struct Run<'a> {
    cache: Cache<'a>,
    records: Records,
    report: Built,
}

impl Project {
    /// Brings the generators' folders of `out/` up to date. With `names`, builds only those assets and leaves the
    /// rest as they are. If any recipe fails, nothing changes.
    pub fn build(&self, generators: &[Generator], names: &[String]) -> Result<Built> {
        let _lock = commit::lock(&self.out)?;
        if !names.is_empty() {
            let scope = Scope::Only(self.selection(generators, names)?);
            return self.update((generators, &[]), scope, Cache::open(self), Diagnostics::default());
        }
        let assets = self.assets();
        let cache = Cache::with_assets(self, &assets);
        self.update((generators, generators), Scope::WithNeeds(assets), cache, self.unreadable())
    }

    /// Builds `names` and every asset that they need, and nothing else.
    pub fn build_with_needs(&self, generators: &[Generator], names: &[String]) -> Result<Built> {
        let _lock = commit::lock(&self.out)?;
        let assets = self.reachable(self.named(names)?);
        let cache = Cache::with_assets(self, &assets);
        self.update((generators, &[]), Scope::WithNeeds(assets), cache, Diagnostics::default())
    }

    /// Runs the jobs and puts their files in `out/`. `complete` are the generators all of whose assets are in `scope`.
    fn update<'a>(
        &'a self,
        (generators, complete): (&[Generator], &[Generator]),
        scope: Scope<'a>,
        mut cache: Cache<'a>,
        errors: Diagnostics,
    ) -> Result<Built> {
        let store = Store::new(self.out.join(cache::FOLDER).join(cache::STEPS), &cache::PROGRAM);
        cache.stamps = Stamps::load(&store);
        let folders: Vec<&str> = complete.iter().map(|generator| generator.folder).collect();
        // Steps that went well are kept even if a recipe failed, but not if the disk did.
        let run = store.install(|| self.run(generators, scope, cache, errors, true));
        let Run { cache, records, report } = run.inspect_err(|_| drop(store.save()))?;
        let Changes { written, removed } = commit::commit(self, &cache, records, &folders)?;
        let steps = store.save();
        written.iter().for_each(|file| cache.stamps.add(&self.out, file, &cache.made[file]));
        cache.stamps.save(&store, &removed);
        Ok(Built { written, removed, steps, ..report })
    }

    /// The text files in `out/` that are missing, left over, or not what the recipes give, with the build's warnings.
    /// It writes nothing and trusts no cache.
    pub fn check(&self, generators: &[Generator]) -> Result<(Vec<String>, Diagnostics)> {
        let run = self.run(generators, Scope::WithNeeds(self.assets()), Cache::open(self), self.unreadable(), false)?;
        let fresh = &run.cache.fresh;
        let differs = |file: &&String| {
            !std::fs::read(self.out.join(file)).is_ok_and(|stored| paddock_files::is_same(&stored, &fresh[*file]))
        };
        let mut stale: Vec<String> =
            fresh.keys().filter(|file| commit::is_text(file)).filter(differs).cloned().collect();
        let manifest = commit::last_manifest(&self.out).ok_or_else(|| {
            let path = super::shown(&self.out.join(manifest::FILE_NAME));
            Diagnostic::failure(format!("{path} was not written by Paddock")).hint("give `--out` a folder of its own")
        })?;
        let ours =
            generators.iter().flat_map(|generator| commit::written_before(&self.out, &manifest, generator.folder));
        let left_over =
            |file: &String| commit::is_text(file) && !fresh.contains_key(file) && self.out.join(file).exists();
        let pulled = generators.iter().flat_map(|generator| commit::baked_text(&self.out, generator.folder));
        stale.extend(ours.chain(pulled).filter(left_over));
        stale.sort();
        stale.dedup();
        Ok((stale, run.report.warnings))
    }

    /// As [`Self::with_job`], after `generators` have built `needs` in memory for [`Job::baked`] to read.
    pub fn with_job_after<T>(
        &self,
        (generators, needs): (&[Generator], &[String]),
        name: &str,
        kind: Kind,
        work: impl FnOnce(&Job) -> Result<T>,
    ) -> Outcome<T> {
        let prepare = || -> Result<(Run, &RecipeFile)> {
            let file = self.catalogue.find_of_kind(&Spanned::argument("the command", name), kind)?;
            let chosen = Scope::Only(self.selection(generators, needs)?);
            Ok((self.run(generators, chosen, Cache::open(self), Diagnostics::default(), false)?, file))
        };
        match prepare() {
            Ok((run, file)) => Job::run(self, file, &run.cache, work),
            Err(errors) => Outcome::failed(errors),
        }
    }

    fn selection(&self, generators: &[Generator], names: &[String]) -> Result<Assets<'_>> {
        let mut assets = Assets::new();
        for file in self.named(names)? {
            let kind = self.catalogue.kind(file)?;
            let refusal = if file.document()?.is_abstract {
                "abstract, so it is not built".to_owned()
            } else if generators.iter().any(|generator| generator.kinds.contains(&kind)) {
                assets.insert(&file.name, Asset { file, kind });
                continue;
            } else {
                format!("of kind `{kind}`, which this command does not build")
            };
            return Err(Diagnostic::failure(format!("`{}` is {refusal}", file.name)).into());
        }
        Ok(assets)
    }

    fn run<'a>(
        &'a self,
        generators: &[Generator],
        scope: Scope<'a>,
        cache: Cache<'a>,
        mut diagnostics: Diagnostics,
        use_cache: bool,
    ) -> Result<Run<'a>> {
        let mut run = Run { cache, records: Records::new(), report: Built::default() };
        let (mut assets, follows_needs) = match scope {
            Scope::Only(assets) => (assets, false),
            Scope::WithNeeds(assets) => (assets, true),
        };
        let generator_of = |asset: &Asset| generators.iter().find(|generator| generator.kinds.contains(&asset.kind));
        let progress = Progress::of_steps(assets.values().filter_map(generator_of).count());
        loop {
            let waiting = assets.values().filter(|asset| !run.records.contains_key(&asset.file.name));
            let jobs = waiting.filter_map(|asset| Some((asset, generator_of(asset)?)));
            // Rigs and poses read the baked vehicles, so they go last.
            let (last, first): (Vec<_>, Vec<_>) =
                jobs.partition(|(asset, _)| matches!(asset.kind, Kind::Rig | Kind::Pose));
            let Some(wave) = [first, last].into_iter().find(|wave| !wave.is_empty()) else { break };
            let failed_before = diagnostics.has_errors();
            let job = |&(asset, generator): &(&Asset, &Generator)| {
                progress.doing(&asset.file.name);
                let result = match use_cache.then(|| run.cache.current(&asset.file.name)).flatten() {
                    Some(record) => (record.clone(), None),
                    None => {
                        let (record, files) = self.execute(asset.file, generator, &run.cache, use_cache);
                        (record, Some(files))
                    }
                };
                progress.step_done();
                result
            };
            // One job a task, as jobs differ in cost by a thousand times.
            let results: Vec<_> = wave.par_iter().with_max_len(1).map(job).collect();
            for ((asset, _), (record, files)) in wave.iter().zip(results) {
                // After a vehicle has failed, that it "has not been built" is no news.
                diagnostics.extend(record.warnings.iter().filter(|each| !failed_before || each.has_place()).cloned());
                run.report.warnings_of.insert(asset.file.name.clone(), record.warnings.iter().cloned().collect());
                let list = if files.is_some() { &mut run.report.built } else { &mut run.report.cached };
                list.push(asset.file.name.clone());
                run.cache.fresh.extend(files.into_iter().flatten());
                run.cache.made.extend(record.outputs.iter().map(|(file, entry)| (file.clone(), entry.hash.clone())));
                run.records.insert(asset.file.name.clone(), record);
            }
            if follows_needs && !diagnostics.has_errors() {
                let needs = run.records.values().flat_map(Record::needs).filter(|name| !assets.contains_key(name));
                let files = needs.filter_map(|name| self.catalogue.own.get(name).or(self.catalogue.builtin.get(name)));
                let mut more = self.reachable(files.collect());
                assets.append(&mut more);
            }
        }
        diagnostics.sort();
        run.report.warnings = diagnostics.clone();
        diagnostics.or_ok(run)
    }

    /// A failed job's record has its errors among the warnings, and is never stored.
    fn execute(&self, file: &RecipeFile, generator: &Generator, cache: &Cache, use_cache: bool) -> (Record, Files) {
        let (_, trace) = Job::traced(self, file, cache, use_cache.then_some(generator.folder), generator.build);
        let (mut outputs, mut files) = (BTreeMap::new(), Files::new());
        for (name, Output { bytes, hash, format }) in trace.outputs {
            let path = format!("{}/{name}", generator.folder);
            outputs.insert(path.clone(), Entry { hash, recipe: file.name.clone(), format });
            files.extend(bytes.map(|bytes| (path, bytes)));
        }
        let (inputs, warnings) = (trace.inputs.into_iter().collect(), trace.diagnostics.into_iter().collect());
        (Record { setup: cache.setup().to_owned(), inputs, outputs, warnings }, files)
    }
}

/// By path in `out/`.
type Files = BTreeMap<String, Vec<u8>>;

//! `paddock watch`. It only decides when to build: the cache decides what.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Event, EventKind, RecursiveMode, Watcher};
use paddock_files::real_path;
use paddock_pipeline::{Diagnostic, Diagnostics, ProjectArgs, Result};
use serde_json::json;

use crate::build::{Report, build};
use crate::deliveries;
use crate::embedded::builtins;

/// A save is often a write, a rename and a removal, and a checkout is many. They are over after this much quiet.
const SETTLE: Duration = Duration::from_millis(60);
/// A file that never stops changing does not hold up a build for longer than this.
const MOST_SETTLING: Duration = Duration::from_secs(2);

pub(crate) fn run(flags: &ProjectArgs) -> Result<()> {
    let Some(recipes) = flags.recipes_folder().filter(|folder| folder.is_dir()) else {
        return flags.open(builtins()).map(drop);
    };
    eprintln!("Watching {}. Press Ctrl+C to stop.", paddock_pipeline::shown(&recipes));
    follow(flags, &recipes, true)
}

/// Builds whenever a source changes or an output goes, for ever. `announce` is whether to report a first build that had
/// nothing to do.
pub(crate) fn follow(flags: &ProjectArgs, recipes: &Path, mut announce: bool) -> Result<()> {
    let mut flags = flags.clone();
    // Were it to go for a moment, another folder of that name further up would be found.
    flags.recipes = Some(recipes.to_owned());
    let (mut sources, mut outputs, mut last_errors) = (BTreeSet::new(), BTreeSet::new(), None);
    loop {
        // Events arrive late, and a dropped watch loses those on their way. So each watch starts before its build,
        // which reads every earlier save, and is dropped only when another build is due.
        let mut watch = Watch::start(recipes, &sources, &outputs)?;
        let mut read = BTreeSet::new();
        match build(&flags, &[], &mut read) {
            Ok(report) => {
                let built = &report.built;
                let idle = built.built.is_empty() && built.removed.is_empty() && report.delivered.is_empty();
                if last_errors.take().is_some() || announce || !idle {
                    print_report(&flags, &report);
                }
                outputs = report.outputs.iter().map(|path| real_path(path)).collect();
            }
            Err(errors) if last_errors.as_ref() == Some(&errors) => {}
            Err(errors) => print_failure(&flags, last_errors.insert(errors)),
        }
        // `--force` was given for the files that were in the way then, and not for edits that are yet to be made.
        (announce, flags.force) = (false, false);
        // A file that was not being watched may have changed since the build saw it, so the build is run once more.
        if watch.adopt(&outputs) && read.iter().all(|path| watch.covers(path)) {
            watch.wait()?;
        }
        sources = read;
        watch.settle();
    }
}

fn print_report(flags: &ProjectArgs, report: &Report) {
    report.built.warnings.print();
    print_line(flags, &json!(report), &report.to_string());
}

fn print_failure(flags: &ProjectArgs, errors: &Diagnostics) {
    errors.print();
    print_line(flags, &json!({ "errors": errors.iter().collect::<Vec<_>>() }), "The build failed. Waiting for a fix.");
}

/// One line for each build, in JSON too, so that a program can follow them.
fn print_line(flags: &ProjectArgs, value: &serde_json::Value, text: &str) {
    ProjectArgs::default().print(&(), &if flags.json { value.to_string() } else { text.to_owned() });
}

/// Folders are watched, never files, as an editor may save by renaming a new file over the old.
struct Watch {
    _watcher: notify::RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    recipes: PathBuf,
    files: BTreeSet<PathBuf>,
    /// These matter only if they go. Another build may be changing them, and should not be undone.
    outputs: BTreeSet<PathBuf>,
    folders: BTreeMap<PathBuf, RecursiveMode>,
}

impl Watch {
    fn start(recipes: &Path, sources: &BTreeSet<PathBuf>, outputs: &BTreeSet<PathBuf>) -> Result<Self> {
        let settings = deliveries::places(recipes);
        let recipes = real_path(recipes);
        let files: BTreeSet<PathBuf> = sources.iter().chain(&settings).map(|path| real_path(path)).collect();
        let cannot = |cause| Diagnostic::failure(format!("cannot watch for saves: {cause}"));
        loop {
            let (sender, events) = mpsc::channel();
            let mut watcher = notify::recommended_watcher(sender).map_err(cannot)?;
            let folders = folders_to_watch(&recipes, files.union(outputs));
            let watched = folders.iter().try_for_each(|(folder, mode)| watcher.watch(folder, *mode));
            // A folder that came or went meanwhile would go unnoticed.
            if folders == folders_to_watch(&recipes, files.union(outputs)) {
                watched.map_err(cannot)?;
                return Ok(Self { _watcher: watcher, events, recipes, files, outputs: outputs.clone(), folders });
            }
        }
    }

    /// Takes a new build's outputs, and says whether their folders are all being watched.
    fn adopt(&mut self, outputs: &BTreeSet<PathBuf>) -> bool {
        self.outputs.clone_from(outputs);
        folders_to_watch(&self.recipes, outputs.iter()).keys().all(|folder| self.folders.contains_key(folder))
    }

    fn covers(&self, path: &Path) -> bool {
        self.matters(&real_path(path))
    }

    fn matters(&self, path: &Path) -> bool {
        let is_yaml =
            path.extension().is_some_and(|end| ["yaml", "yml"].iter().any(|yaml| end.eq_ignore_ascii_case(yaml)));
        let holds_a_source = self.files.iter().chain([&self.recipes]).any(|file| file.starts_with(path));
        holds_a_source || (path.starts_with(&self.recipes) && (is_yaml || path.is_dir()))
    }

    fn has_lost(&self, path: &Path) -> bool {
        self.outputs.iter().any(|file| file.starts_with(path) && !file.exists())
    }

    fn is_news(&self, event: &notify::Result<Event>) -> bool {
        match event {
            // The build's own reads fire these.
            Ok(Event { kind: EventKind::Access(_), .. }) => false,
            Ok(event) => {
                event.need_rescan() || event.paths.iter().any(|path| self.matters(path) || self.has_lost(path))
            }
            Err(_) => true,
        }
    }

    fn wait(&self) -> Result<()> {
        let news = self.events.iter().find(|event| self.is_news(event));
        Ok(news.map(drop).ok_or_else(|| Diagnostic::failure("the system stopped reporting saves"))?)
    }

    fn settle(&self) {
        let start = Instant::now();
        loop {
            std::thread::sleep(SETTLE);
            let news = self.events.try_iter().filter(|event| self.is_news(event)).count();
            if news == 0 || start.elapsed() > MOST_SETTLING {
                return;
            }
        }
    }
}

/// All of `recipes`, and the nearest folder that exists above it and above each file outside it.
fn folders_to_watch<'a>(
    recipes: &'a Path,
    files: impl Iterator<Item = &'a PathBuf>,
) -> BTreeMap<PathBuf, RecursiveMode> {
    let outside = files.map(PathBuf::as_path).filter(|file| !file.starts_with(recipes)).chain([recipes]);
    let above = outside.filter_map(|file| file.ancestors().skip(1).find(|folder| folder.is_dir()));
    let above = above.map(|folder| (folder.to_owned(), RecursiveMode::NonRecursive));
    above.chain(recipes.is_dir().then(|| (recipes.to_owned(), RecursiveMode::Recursive))).collect()
}

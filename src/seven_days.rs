//! `paddock import 7dtd` and `paddock export 7dtd`: where their files go, and what they may replace.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use paddock_formats::manifest::hash;
use paddock_pipeline::{Diagnostic, Project, ProjectArgs, Result, shown};

use crate::embedded::builtins;
use crate::files::{real_path, replace_all};

pub(crate) const IMPORT_EXAMPLES: &str = "\
Examples:
  paddock import 7dtd MyMod/Config/vehicles.xml -o garage    # a new project
  paddock import 7dtd vehicles.xml -o recipes/imported       # into this one";

pub(crate) const EXPORT_EXAMPLES: &str = "\
Examples:
  paddock export 7dtd car -o MyCar
  paddock export 7dtd bobcat --set top_speed=18m/s -o FastBobcat";

/// In a mod's folder: the hash of each file that the last export wrote, so that the next knows which are its own.
const RECEIPT: &str = ".paddock-export.json";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Game {
    /// 7 Days to Die
    #[value(name = "7dtd")]
    SevenDays,
}

#[derive(clap::Args)]
pub(crate) struct ImportArgs {
    game: Game,
    /// A mod's vehicles.xml, or the game's own
    file: PathBuf,
    /// A project's folder, which is made if need be, or a folder among its recipes
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Replace recipes that are there already
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(clap::Args)]
pub(crate) struct ExportArgs {
    game: Game,
    /// The vehicle's recipe, or its name in the game
    vehicle: String,
    /// The mod's folder
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Replace files that were edited since the last export, or that it did not write
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    project: ProjectArgs,
}

pub(crate) fn import(arguments: &ImportArgs) -> Result<()> {
    let ImportArgs { game: Game::SevenDays, file, output, force, project: flags } = arguments;
    let (real, named) = (real_path(output), flags.recipes.as_deref().map(real_path));
    let is_recipes = |folder: &&Path| folder.ends_with("recipes") || Some(*folder) == named.as_deref();
    let (folder, recipes) = match real.ancestors().find(is_recipes) {
        Some(recipes) => (output.clone(), recipes.to_owned()),
        None => (output.join("recipes"), real.join("recipes")),
    };
    // Names are unique across a project's folders. One in this folder is of an earlier import, or the user's to keep.
    let existing = recipes.is_dir().then(|| Project::open(&recipes, "", builtins())).transpose()?;
    let elsewhere = existing.iter().flat_map(Project::sources).filter(|path| {
        path.parent() != Some(&real_path(&folder)) || path.extension().is_none_or(|ending| ending != "yaml")
    });
    let taken: Vec<String> = elsewhere.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect();

    let import = paddock_interop::import(file, &taken, &builtins())?;
    let files: Vec<_> = import.files.iter().map(|(name, text)| (folder.join(name), text.as_bytes())).collect();
    write(&files, |_, _| *force)?;
    import.warnings.print();
    let place = real_path(&recipes.with_file_name(""));
    let next = format!("Run `paddock build` and `paddock play --level {}` in {}", import.level, shown_folder(&place));
    flags.print(&import, &format!("{import}\nThe recipes are in {}. {next}.", folder.display()));
    Ok(())
}

pub(crate) fn export(arguments: &ExportArgs) -> Result<()> {
    let ExportArgs { game: Game::SevenDays, vehicle, output, force, project: flags } = arguments;
    let mut project = flags.open_with(builtins(), &[])?;
    let export = paddock_interop::export(&mut project, vehicle, &builtins())?;

    let receipt = fs::read(output.join(RECEIPT)).ok().and_then(|text| serde_json::from_slice(&text).ok());
    let earlier: BTreeMap<String, String> = receipt.unwrap_or_default();
    let is_inside = |name: &&String| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let is_own = |path: &Path, found: &[u8]| {
        earlier.iter().any(|(name, written)| output.join(name) == path && *written == hash(found))
    };
    let hashes: BTreeMap<_, _> = export.files.iter().map(|(name, bytes)| (name, hash(bytes))).collect();
    let receipt = paddock_formats::json::to_text(&hashes).map_err(Diagnostic::failure)?;
    let mut files: Vec<_> = export.files.iter().map(|(name, bytes)| (output.join(name), bytes.as_slice())).collect();
    files.push((output.join(RECEIPT), receipt.as_bytes()));
    write(&files, |path, found| *force || path.ends_with(RECEIPT) || is_own(path, found))?;

    // Such as the loops of an engine that it no longer has. One that will not go does no harm.
    let old = earlier.keys().filter(is_inside).filter(|name| !hashes.contains_key(name)).map(|name| output.join(name));
    for path in old.filter(|path| path.is_file() && fs::read(path).is_ok_and(|found| is_own(path, &found))) {
        let _ = fs::remove_file(path);
    }
    export.warnings.print();
    flags.print(&export, &format!("{}: {export}", output.display()));
    Ok(())
}

/// Writes all or none. A file that is there with other content stops it, unless `may_replace` its path and content.
fn write(files: &[(PathBuf, &[u8])], may_replace: impl Fn(&Path, &[u8]) -> bool) -> Result<()> {
    let is_in_the_way = |(path, bytes): &&(PathBuf, &[u8])| {
        path.is_file() && !fs::read(path).is_ok_and(|found| found == *bytes || may_replace(path, &found))
    };
    let in_the_way: Vec<String> = files.iter().filter(is_in_the_way).map(|(path, _)| shown(path)).collect();
    if !in_the_way.is_empty() {
        let error = Diagnostic::failure(format!("this would replace {}, so nothing is written", in_the_way.join(", ")));
        return Err(error.hint("choose another folder, or pass `--force`").into());
    }
    replace_all(&files.iter().map(|(path, bytes)| (path.as_path(), *bytes)).collect::<Vec<_>>())
}

fn shown_folder(folder: &Path) -> String {
    let path = shown(folder);
    if path.is_empty() { "this folder".to_owned() } else { path }
}

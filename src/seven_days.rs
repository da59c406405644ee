//! `paddock import 7dtd` and `paddock export 7dtd`: where their files go, and what they may replace.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use paddock_files::{Claim, Purpose, Writer, real_path};
use paddock_interop::Export;
use paddock_pipeline::{Project, ProjectArgs, Result, shown};

use crate::embedded::builtins;

pub(crate) const IMPORT_EXAMPLES: &str = "\
Examples:
  paddock import 7dtd MyMod/Config/vehicles.xml -o garage    # a new project
  paddock import 7dtd vehicles.xml -o recipes/imported       # into this one";

pub(crate) const EXPORT_EXAMPLES: &str = "\
Examples:
  paddock export 7dtd car -o MyCar
  paddock export 7dtd bobcat --set top_speed=18m/s -o FastBobcat";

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
    #[command(flatten)]
    project: ProjectArgs,
}

pub(crate) fn import(arguments: &ImportArgs) -> Result<()> {
    let ImportArgs { game: Game::SevenDays, file, output, project: flags } = arguments;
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
    let mut writer = Writer::new(flags.force);
    writer.spare([file], "it is the file that is being imported");
    // Recipes are the user's from the moment that they are written, so they get no receipt.
    import.files.iter().try_for_each(|(name, text)| writer.write(&folder.join(name), text.as_bytes(), Claim::New))?;
    writer.commit()?;
    import.warnings.print();
    let place = real_path(&recipes.with_file_name(""));
    let next = format!("Run `paddock build` and `paddock play --level {}` in {}", import.level, shown_folder(&place));
    flags.print(&import, &format!("{import}\nThe recipes are in {}. {next}.", folder.display()));
    Ok(())
}

pub(crate) fn export(arguments: &ExportArgs) -> Result<()> {
    let ExportArgs { game: Game::SevenDays, vehicle, output, project: flags } = arguments;
    let mut project = flags.open_with(builtins(), &[])?;
    let export = paddock_interop::export(&mut project, vehicle, &builtins())?;
    let mut writer = project.writer();
    let claim = Claim::Generated(writer.purpose(purpose(output, &export)));
    export.files.iter().try_for_each(|(name, bytes)| writer.write(&output.join(name), bytes, claim))?;
    writer.commit()?;
    export.warnings.print();
    flags.print(&export, &format!("{}: {export}", output.display()));
    Ok(())
}

fn purpose(folder: &Path, export: &Export) -> Purpose {
    let mut purpose = Purpose::new(folder, "export", format!("the mod of `{}`", export.recipe));
    // Version 0.1 wrote a bare map of hashes. The name of the model in it says which vehicle's it is.
    let text = fs::read(purpose.receipt_path()).unwrap_or_default();
    let hashes: BTreeMap<String, String> = serde_json::from_slice(&text).unwrap_or_default();
    if hashes.keys().any(|file| file.ends_with(".glb") && export.files.contains_key(file)) {
        purpose.vouch_for(hashes);
    }
    purpose
}

fn shown_folder(folder: &Path) -> String {
    let path = shown(folder);
    if path.is_empty() { "this folder".to_owned() } else { path }
}

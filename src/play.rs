//! `paddock play`. The runtime reads only a built folder, so whatever needs building first is built here.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use paddock_files::real_path;
use paddock_formats::Out;
use paddock_formats::game::Game;
use paddock_formats::level::Level;
use paddock_pipeline::{Diagnostic, Diagnostics, Kind, Project, ProjectArgs, Result, Spanned, exit_code};
use serde_json::Value;

use crate::GENERATORS;
use crate::deliveries::Settings;
use crate::embedded::builtins;

// The names of the recipes that `--track` and `--character` make.
const LEVEL: &str = "played_level";
const TRACK: &str = "played_track";
const RIG: &str = "played_character";

/// The abstract level that `--track` extends, and the level that the runtime prefers.
const TRACK_DAY: &str = "track_day";
const USUAL_LEVEL: &str = "demo";

#[derive(Parser)]
pub(crate) struct Args {
    /// Starts on the grid of the circuit in this map, log, survey or drawing
    #[arg(long, value_name = "FILE", conflicts_with = "level")]
    track: Option<PathBuf>,
    #[command(flatten)]
    reading: gen_map::TrackFileArgs,
    /// Plays as the character in this .glb, .gltf or .vrm file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["host", "join"])]
    character: Option<PathBuf>,
    /// That character's real height, if the file is not to scale: "176 cm"
    #[arg(long, value_name = "LENGTH", requires = "character")]
    height: Option<String>,
    /// Chooses the node of one of its bones, by name, as #INDEX, or as `none`: hand.l=wrist_L
    #[arg(long = "bone", value_name = "BONE=NODE", requires = "character", value_parser = parse_bone)]
    bones: Vec<(String, String)>,
    /// The project's recipes [default: the nearest `recipes`, here or above]
    #[arg(long, value_name = "DIR")]
    recipes: Option<PathBuf>,
    #[command(flatten)]
    game: runtime::Cli,
}

fn parse_bone(text: &str) -> Result<(String, String), &'static str> {
    let (bone, node) = text.split_once('=').ok_or("expected BONE=NODE, such as hand.l=wrist_L")?;
    Ok((bone.trim().to_lowercase(), node.trim().to_owned()))
}

/// What `paddock` does with no command.
pub(crate) fn build_and_run() -> ExitCode {
    let flags = ProjectArgs::default();
    if let Some(recipes) = flags.recipes_folder() {
        if let Err(errors) = crate::build::run(&flags, &[]) {
            return exit_code(Err(errors));
        }
        // The game goes on without it, if it fails.
        std::thread::spawn(move || exit_code(crate::watch::follow(&flags, &recipes, false)));
    }
    run(Args::parse_from(["paddock"]))
}

pub(crate) fn run(mut arguments: Args) -> ExitCode {
    match prepare(&mut arguments) {
        Ok(_built_here) => runtime::run(arguments.game),
        Err(errors) => exit_code(Err(errors)),
    }
}

/// Points the game at a built folder. If that is a temporary one, it lasts as long as the result.
fn prepare(arguments: &mut Args) -> Result<Option<tempfile::TempDir>> {
    let game = &mut arguments.game;
    let brings_files = arguments.track.is_some() || arguments.character.is_some();
    let mut flags = ProjectArgs::default();
    flags.recipes = arguments.recipes.clone();
    if !brings_files {
        link_to_project(game, flags.clone());
    }
    if !brings_files && (game.out.is_some() || game.viewed_file().is_some()) {
        return Ok(None);
    }
    let mut project = flags.open_with(builtins(), &[])?;
    if !brings_files && (project.recipes().is_some() || project.out().join("manifest.json").exists()) {
        game.out = Some(project.out().to_owned());
        return Ok(None);
    }

    let base = if arguments.track.is_some() { TRACK_DAY.to_owned() } else { level_name(&project, game) };
    let mut level = format!("extends: {}\n", Value::from(base.as_str()));
    if let Some(file) = &arguments.track {
        project.overlay(TRACK, arguments.reading.recipe(file, &game.take_heights()))?;
        level += &format!("let: {{ track: {TRACK} }}\n");
    }
    if let Some(file) = &arguments.character {
        let height = arguments.height.as_deref().map(|height| format!("height: {}\n", Value::from(height)));
        let bones: Value = arguments.bones.iter().cloned().collect();
        let recipe = format!("{}bones: {bones}\n{}", gen_pose::character_recipe(file), height.unwrap_or_default());
        project.overlay(RIG, recipe)?;
        level += &format!("player: {{ rig: {RIG} }}\n");
    }
    let level = if brings_files { project.overlay(LEVEL, level).map(|()| LEVEL.to_owned())? } else { base };
    let mut needs = game.assets_named();
    if brings_files || (game.view.is_none() && game.proving_ground.is_none()) {
        needs.push(level.clone());
    }
    let out = paddock_pipeline::scratch::folder()?;
    project.set_out(out.path());
    project.build_with_needs(&GENERATORS, &needs)?.warnings.print();
    let built = Out::open(out.path())?;
    if let (Some(file), Ok(played)) = (&arguments.character, built.load::<Level>(LEVEL)) {
        gen_pose::player_misfits(&built, &played, &Spanned::argument("--character", &file.to_string_lossy()))?.print();
    }
    game.spare(project.sources());
    game.out = Some(out.path().to_owned());
    game.level = Some(level);
    // There is no project to keep one in.
    game.no_save = true;
    Ok(Some(out))
}

/// If the folder that is played is the one that the recipes build, the game gets their title and levels, and its tuning
/// panel can save.
fn link_to_project(game: &mut runtime::Cli, mut flags: ProjectArgs) {
    if flags.recipes.is_some() {
        flags.out = game.out.clone();
    }
    let Ok(project) = flags.open(builtins()) else { return };
    if game.out.as_ref().is_none_or(|out| real_path(out) == real_path(project.out())) {
        let spec = Settings::of(&project).map(|settings| settings.and_then(|(_, settings)| settings.game));
        // What has been built can still be played.
        game.game = spec.and_then(|spec| spec.map(|spec| spec.game(&project)).transpose()).unwrap_or_else(|errors| {
            errors.print();
            None
        });
        game.game.iter().zip(Out::open(project.out())).for_each(|(game, out)| unbuilt(game, &out).print());
        game.save_tuning_with(move |vehicle, edits| crate::save_edits::save_tuning(&flags, vehicle, edits));
    }
}

/// A build makes a built-in level or vehicle only if a recipe uses it.
fn unbuilt(game: &Game, out: &Out) -> Diagnostics {
    let named = game.level.iter().chain(game.levels.iter().chain(&game.vehicles).flatten());
    let missing: BTreeSet<_> = named.filter(|name| !out.contains(&format!("map/{name}.json"))).collect();
    let note = |name| {
        Diagnostic::note(format!("`{name}` of paddock.yaml is not in out/, so only a packed game will offer it"))
    };
    missing.into_iter().map(note).collect()
}

/// The same choice that the runtime makes among built levels.
fn level_name(project: &Project, game: &mut runtime::Cli) -> String {
    let asked = game.level.take().or_else(|| game.game.as_ref()?.level.clone());
    let levels = project.names(Kind::Level);
    let first = levels.first().filter(|_| !levels.iter().any(|name| name == USUAL_LEVEL));
    asked.or(first.cloned()).unwrap_or_else(|| USUAL_LEVEL.to_owned())
}

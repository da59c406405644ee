//! `paddock pack`: a folder that plays by a double click, on a machine that has neither Paddock nor the project.

mod player;
mod spec;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use paddock_files::{Claim, Purpose};
use paddock_formats::game::{self, Game};
use paddock_formats::level::Level;
use paddock_formats::manifest::{self, Manifest};
use paddock_formats::vehicle::Vehicle;
use paddock_formats::{Out, needed_files};
use paddock_pipeline::scene::Profile;
use paddock_pipeline::{Diagnostic, Diagnostics, Kind, Project, ProjectArgs, Result, shown};
use serde_json::json;

use self::player::Player;
pub(crate) use self::spec::GameSpec;
use crate::GENERATORS;
use crate::deliveries::Settings;
use crate::embedded::builtins;

pub(crate) const EXAMPLES: &str = "\
Examples:
  paddock pack ../my-game
  paddock pack ../for-windows --player paddock-x86_64-pc-windows-msvc/paddock-player.exe
  paddock pack ../one-race --level race_day";

/// How the names of a project's own terms and credits start, in any case.
const TERMS: [&str; 5] = ["licence", "license", "copying", "credits", "notice"];
/// Words in the name of a secret or of data, as in `license.key` and `notice_board.yaml`.
const NOT_TERMS: [&str; 9] = ["key", "keys", "lic", "pem", "yaml", "yml", "json", "gltf", "svg"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to write. One that was packed before is brought up to date
    dir: PathBuf,
    /// Packs this level. Repeat it for more [default: those that paddock.yaml lists, or else all]
    #[arg(long = "level", value_name = "NAME")]
    levels: Vec<String>,
    /// The `paddock-player` of the platform that the game is for [default: the one beside this program]
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

pub(crate) fn run(Args { dir, levels, player, project: flags }: &Args) -> Result<()> {
    if flags.profile != Profile::Default {
        return Err(Diagnostic::failure("the player reads only the default profile")
            .hint("leave out `--profile`")
            .into());
    }
    let mut project = flags.open(builtins())?;
    let mut spec = Settings::of(&project)?.and_then(|(_, settings)| settings.game).unwrap_or_default();
    spec.choose_levels(levels);
    let mut game = spec.game(&project)?;
    let player = Player::read(player.as_deref())?;

    // The project's own `out/` is left alone, as it must hold neither more nor less than its recipes give.
    let (scratch, own_out) = (paddock_pipeline::scratch::folder()?, project.out().to_owned());
    let out = build(&mut project, &spec, &mut game, scratch.path())?;
    let mut files = data(&out, &game).map_err(Diagnostic::failure)?;
    files.extend(own_terms(&project)?);
    files.insert(Path::new(game::LICENCES).join("paddock-player.txt"), player.licences.into_bytes());

    let mut writer = project.writer();
    writer.spare(project.recipes(), "it is among the project's recipes");
    writer.spare([own_out], "the project is built there");
    writer.spare([&player.path], "it is the player that is being packed");
    let claim = Claim::Generated(writer.purpose(Purpose::new(dir, "pack", "a packed game")));
    let program = dir.join(game.file_name() + if player.is_for_windows { ".exe" } else { "" });
    writer.write_program(&program, &player.program, claim)?;
    files.iter().try_for_each(|(file, bytes)| writer.write(&dir.join(file), bytes, claim))?;
    writer.commit()?;

    if cfg!(windows) && !player.is_for_windows {
        let note =
            format!("Windows cannot mark {} as a program: its player must run `chmod +x` on it", shown(&program));
        Diagnostics::from(Diagnostic::note(note)).print();
    }
    let bytes = player.program.len() + files.values().map(Vec::len).sum::<usize>();
    let (levels, title) = (game.levels.unwrap_or_default(), game.title);
    let text = format!(
        "Packed {title} ({}), {:.0} MB. Start it with {}",
        levels.join(", "),
        bytes as f64 / 1e6,
        shown(&program)
    );
    flags.print(&json!({ "title": title, "program": shown(&program), "levels": levels, "bytes": bytes }), &text);
    Ok(())
}

/// Builds the game into `folder`, and lists its levels if nothing has.
fn build(project: &mut Project, spec: &GameSpec, game: &mut Game, folder: &Path) -> Result<Out> {
    let is_listed = game.levels.is_some();
    let levels = game.levels.get_or_insert_with(|| project.names(Kind::Level));
    // A rig's text tells of every vehicle, and must be the same as the project's for the two to play together.
    let mut wanted = project.names(Kind::Vehicle);
    wanted
        .extend(levels.iter().filter(|_| !is_listed).cloned().chain(spec.recipes().map(|(_, name)| name.to_string())));
    if let Some(first) = game.level.as_ref().filter(|_| !is_listed) {
        levels.retain(|name| name != first);
        levels.insert(0, first.clone());
    }
    if levels.is_empty() {
        let hint = if is_listed { "name one in `levels` of paddock.yaml" } else { "write a recipe with `kind: level`" };
        return Err(Diagnostic::failure("there is no level to pack").hint(hint).into());
    }
    project.set_out(folder);
    project.build_with_needs(&GENERATORS, &wanted)?.warnings.print();
    let out = Out::open(folder).map_err(Diagnostic::failure)?;
    let built = [out.names::<Level>(), out.names::<Vehicle>()].concat();
    let unbuilt = spec.recipes().filter(|(_, name)| !built.contains(&spec::plain(name)));
    let abstracts =
        unbuilt.map(|(_, name)| Diagnostic::error(&name.span, format!("`{name}` is abstract, so it cannot be played")));
    abstracts.collect::<Diagnostics>().or_ok(out)
}

/// The files that the game's levels and vehicles need, with a manifest of those alone, by their paths in the pack.
fn data(out: &Out, game: &Game) -> anyhow::Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut needed = BTreeSet::new();
    for level in game.levels.iter().flatten() {
        needed.extend(needed_files(out, level, game.vehicles.as_deref().unwrap_or_default())?);
    }
    let manifest = Manifest {
        files: out.manifest().files.clone().into_iter().filter(|(file, _)| needed.contains(file)).collect(),
    };
    let path = |file: &str| Path::new(game::FOLDER).join(file);
    let mut files = BTreeMap::new();
    for file in manifest.files.keys() {
        files.insert(path(file), out.bytes(file)?);
    }
    let texts =
        [(manifest::FILE_NAME, paddock_formats::to_text(&manifest)), (game::FILE_NAME, paddock_formats::to_text(game))];
    for (file, text) in texts {
        files.insert(path(file), text.map_err(anyhow::Error::msg)?.into_bytes());
    }
    Ok(files)
}

/// The licences and credits that are beside the recipes, such as those of a downloaded model. One may be a folder.
fn own_terms(project: &Project) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let Some(folder) = project.recipes().map(|recipes| paddock_files::real_path(recipes).with_file_name("")) else {
        return Ok(Vec::new());
    };
    let is_named_so = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_other = name.split(|it: char| !it.is_alphanumeric()).any(|word| NOT_TERMS.contains(&word));
        // The last may be an earlier pack's, in this very folder.
        !is_other
            && name != "paddock-player.txt"
            && (entry.depth() > 1 || TERMS.iter().any(|start| name.starts_with(start)))
    };
    let mut terms = Vec::new();
    for entry in walkdir::WalkDir::new(&folder).min_depth(1).into_iter().filter_entry(is_named_so).flatten() {
        let path = entry.path();
        let cannot = |cause| Diagnostic::failure(format!("cannot read {}: {cause}", shown(path)));
        let bytes = if path.is_file() { fs::read(path).map_err(cannot)? } else { continue };
        let name = path.strip_prefix(folder.join(game::LICENCES)).or(path.strip_prefix(&folder)).unwrap_or(path);
        if !paddock_files::text::decode(&bytes).text.contains('\0') && !terms.iter().any(|(_, it)| *it == bytes) {
            terms.push((Path::new(game::LICENCES).join(name), bytes));
        }
    }
    Ok(terms)
}

//! What `paddock.yaml` says of the game: its title, and what its menu offers.

use paddock_formats::game::Game;
use paddock_pipeline::{Diagnostic, Diagnostics, Kind, Project, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct GameSpec {
    /// On its window and its menu. It also names a packed game's program and its folder of saves. Default: the name of the project's folder.
    title: Option<Spanned<String>>,
    /// The level that it opens on. Default: the first of `levels`, or `demo`, or the first by name.
    level: Option<Spanned<String>>,
    /// The levels that it has, in the order of its menu. Default: all of the project's.
    levels: Option<Vec<Spanned<String>>>,
    /// The vehicles that a player may choose from. Default: those that its levels have.
    vehicles: Option<Vec<Spanned<String>>>,
}

/// As `out/` has it.
pub(super) fn plain(name: &str) -> String {
    name.trim_start_matches("builtin:").to_owned()
}

impl GameSpec {
    /// `chosen` take the place of `levels`. The first of them is opened on, unless `level` is among them.
    pub(super) fn choose_levels(&mut self, chosen: &[String]) {
        if !chosen.is_empty() {
            self.level.take_if(|level| chosen.iter().all(|name| plain(name) != plain(level)));
            self.levels = Some(chosen.iter().map(|name| Spanned::argument("--level", name)).collect());
        }
    }

    /// The recipes that it names, as it names them.
    pub(super) fn recipes(&self) -> impl Iterator<Item = (Kind, &Spanned<String>)> {
        let levels = self.level.iter().chain(self.levels.iter().flatten()).map(|name| (Kind::Level, name));
        levels.chain(self.vehicles.iter().flatten().map(|name| (Kind::Vehicle, name)))
    }

    pub(crate) fn game(&self, project: &Project) -> Result<Game> {
        let mut errors: Diagnostics =
            self.recipes().filter_map(|(kind, name)| project.expect_kind(name, kind).err()).flatten().collect();
        let blank = self.title.iter().filter(|title| title.trim().is_empty());
        errors.extend(blank.map(|title| Diagnostic::error(&title.span, "the title is empty")));
        let folder = project.recipes().map(paddock_files::real_path);
        let folder = folder.and_then(|recipes| Some(recipes.parent()?.file_name()?.display().to_string()));
        let title = self.title.as_ref().map(ToString::to_string).or(folder).unwrap_or_else(|| "Paddock".to_owned());

        let listed = |names: &Vec<Spanned<String>>| -> Vec<_> {
            names.iter().map(|name| plain(name)).collect::<indexmap::IndexSet<_>>().into_iter().collect()
        };
        let (level, mut levels) = (self.level.as_ref().map(|name| plain(name)), self.levels.as_ref().map(listed));
        if let Some((level, levels)) = level.clone().zip(levels.as_mut()).filter(|(it, all)| !all.contains(it)) {
            levels.insert(0, level);
        }
        errors.or_ok(Game {
            title: title.split_whitespace().collect::<Vec<_>>().join(" "),
            level: level.or_else(|| levels.as_ref()?.first().cloned()),
            levels,
            vehicles: self.vehicles.as_ref().map(listed),
        })
    }
}

//! Edits to a project's recipe, held in memory so that a build can try them before the file changes.

use std::collections::BTreeSet;
use std::path::PathBuf;

use paddock_files::edit::Edit;
use paddock_files::text::{decode, splice};

use super::catalogue::{BUILTIN_PREFIX, RecipeFile, read_recipe};
use super::{Project, shown};
use crate::language::edit::{apply, side_effect};
use crate::language::plain::find_scalar;
use crate::{Diagnostic, Kind, Result, Source, Spanned};

/// What to write, to make [`Project::edit`] last.
#[non_exhaustive]
pub struct Edited {
    pub path: PathBuf,
    /// `None` if the file is new.
    pub before: Option<Vec<u8>>,
    /// In the encoding that the file has.
    pub after: Vec<u8>,
}

impl Project {
    /// Makes `edits` in the recipe `name`, keeping its comments and layout. A value that it inherits or computes is
    /// overridden, and a built-in recipe is extended by a new one. Builds of this `Project` see them; no file changes.
    pub fn edit(&mut self, name: &str, edits: &[Edit]) -> Result<Edited> {
        let root = self.recipes().ok_or_else(|| Diagnostic::failure("there is no `recipes` folder to save into"))?;
        let wanted = Spanned::argument("the edit", name);
        let file = self.catalogue.find(&wanted, "recipe")?;
        let old = self.catalogue.recipe(file, &[], None, &mut |_| {})?;
        let before = file.path().map(read_recipe).transpose()?;
        let path = file.path().map_or_else(|| root.join(format!("{name}.yaml")), PathBuf::from);

        let mut after = before.clone().unwrap_or_else(|| format!("extends: builtin:{name}\n").into());
        edits.iter().try_for_each(|edit| apply(&shown(&path), &mut after, edit))?;
        self.catalogue.stand_in(name, &path, &after);
        let new = self.catalogue.recipe(self.catalogue.find(&wanted, "recipe")?, &[], None, &mut |_| {})?;
        if let Some(key) = side_effect(&old, &new, edits)? {
            let error = Diagnostic::failure(format!("editing {} would also change `{key}`", shown(&path)));
            return Err(error
                .hint("an alias, a `$name` or a `null` ties them together: make the change by hand")
                .into());
        }
        Ok(Edited { path, before, after })
    }

    /// Changes `builtin:NAME` to `NAME` in the project's levels and rigs, and in the files of `settings` that exist. It
    /// is for when [`Self::edit`] has made a recipe of that name, which takes the built-in one's place in `out/`. As
    /// there, no file changes.
    pub fn use_own(&mut self, name: &str, settings: &[PathBuf]) -> Result<Vec<Edited>> {
        let places_assets = |file: &&RecipeFile| matches!(self.catalogue.kind(file), Ok(Kind::Level | Kind::Rig));
        let recipes = self.catalogue.own.values().filter(places_assets);
        let recipes = recipes.filter_map(|file| Some((Some(file.name.clone()), file.path()?.to_owned())));
        let settings = settings.iter().filter(|path| path.exists()).map(|path| (None, path.clone()));
        let mut all = Vec::new();
        for (recipe, path) in recipes.chain(settings).collect::<Vec<_>>() {
            let before = read_recipe(&path)?;
            let found =
                find_scalar(&Source::decoded(shown(&path), decode(&before)), &format!("{BUILTIN_PREFIX}{name}"))?;
            let starts: BTreeSet<usize> =
                found.iter().filter_map(|span| Some(span.start + span.text().find(BUILTIN_PREFIX)?)).collect();
            let mut after = before.clone();
            starts.iter().rev().for_each(|start| splice(&mut after, *start..start + BUILTIN_PREFIX.len(), ""));
            if after != before {
                recipe.inspect(|recipe| self.catalogue.stand_in(recipe, &path, &after));
                all.push(Edited { path, before: Some(before), after });
            }
        }
        Ok(all)
    }
}

//! Edits to a project's recipe, held in memory so that a build can try them before the file changes.

use std::collections::BTreeSet;
use std::path::PathBuf;

use paddock_formats::edit::Edit;
use paddock_formats::text::splice;

use super::catalogue::{BUILTIN_PREFIX, read_recipe};
use super::{Project, shown};
use crate::language::edit::{apply, side_effect};
use crate::{Diagnostic, Kind, Result, Spanned};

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

    /// Changes `builtin:NAME` to `NAME` in the project's levels and rigs, for when [`Self::edit`] has made a recipe of
    /// that name. `out/` has room for only one of the two. As there, no file changes.
    pub fn use_own(&mut self, name: &str) -> Result<Vec<Edited>> {
        let (builtin, mut all) = (format!("{BUILTIN_PREFIX}{name}"), Vec::new());
        for file in self.catalogue.own.values() {
            let Some(path) = file.path().filter(|_| matches!(self.catalogue.kind(file), Ok(Kind::Level | Kind::Rig)))
            else {
                continue;
            };
            let scalars = self.catalogue.recipe(file, &[], None, &mut |_| {})?.scalars();
            let here = scalars.iter().filter(|text| text.value == builtin && text.span.source.path() == shown(path));
            let starts: BTreeSet<usize> =
                here.filter_map(|text| Some(text.span.start + text.span.text().find(BUILTIN_PREFIX)?)).collect();
            if !starts.is_empty() {
                let before = read_recipe(path)?;
                let mut after = before.clone();
                starts.iter().rev().for_each(|start| splice(&mut after, *start..start + BUILTIN_PREFIX.len(), ""));
                all.push((file.name.clone(), Edited { path: path.to_owned(), before: Some(before), after }));
            }
        }
        all.iter().for_each(|(name, edited)| self.catalogue.stand_in(name, &edited.path, &edited.after));
        Ok(all.into_iter().map(|(_, edited)| edited).collect())
    }
}

//! Edits to a project's recipe, held in memory so that a build can try them before the file changes.

use std::path::PathBuf;

use paddock_formats::edit::Edit;

use super::catalogue::read_recipe;
use super::{Project, shown};
use crate::language::edit::{apply, side_effect};
use crate::{Diagnostic, Result, Spanned};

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
}

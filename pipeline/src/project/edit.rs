//! Edits to a project's recipe, held in memory so that a build can try them before the file changes.

use std::path::PathBuf;

use paddock_formats::edit::Edit;

use super::{Project, file_error, shown};
use crate::language::edit::{apply, side_effect};
use crate::{Diagnostic, Result, Spanned};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// What to write, to make [`Project::edit`] last.
#[non_exhaustive]
pub struct Edited {
    pub path: PathBuf,
    /// `None` if the file is new.
    pub before: Option<String>,
    pub after: String,
}

impl Project {
    /// Makes `edits` in the recipe `name`, keeping its comments and layout. A value that it inherits or computes is
    /// overridden, and a built-in recipe is extended by a new one. Builds of this `Project` see them; no file changes.
    pub fn edit(&mut self, name: &str, edits: &[Edit]) -> Result<Edited> {
        let root = self.recipes().ok_or_else(|| Diagnostic::failure("there is no `recipes` folder to save into"))?;
        let wanted = Spanned::argument("the edit", name);
        let file = self.catalogue.find(&wanted, "recipe")?;
        let old = self.catalogue.recipe(file, &[], None, &mut |_| {})?;
        let read = |path| std::fs::read_to_string(path).map_err(|cause| file_error("read", path, cause));
        let before = file.path().map(read).transpose()?;
        let path = file.path().map_or_else(|| root.join(format!("{name}.yaml")), PathBuf::from);

        let whole = before.clone().unwrap_or_else(|| format!("extends: builtin:{name}\n"));
        let (mark, text) = whole.split_at(whole.len() - whole.trim_start_matches(BYTE_ORDER_MARK).len());
        let text = edits.iter().try_fold(text.to_owned(), |text, edit| apply(&shown(&path), &text, edit))?;
        let after = format!("{mark}{text}");
        self.catalogue.stand_in(name, &path, text);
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

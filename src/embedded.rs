//! The recipes, and the Godot add-on, that are compiled into the command.

use std::path::PathBuf;

use include_dir::{Dir, include_dir};
use paddock_pipeline::Builtins;

/// The demo, which is also the library that `builtin:NAME` draws on.
pub(crate) static DEMO: Dir = include_dir!("$CARGO_MANIFEST_DIR/recipes");
/// The recipes of a new project.
pub(crate) static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter");
/// What a Godot project gets as `res://addons/paddock`.
pub(crate) static GODOT_ADDON: Dir = include_dir!("$CARGO_MANIFEST_DIR/bindings/godot-addon");

pub(crate) fn builtins() -> Builtins {
    Builtins::new(files(&DEMO))
}

pub(crate) fn files(dir: &'static Dir) -> Vec<(PathBuf, &'static [u8])> {
    let own = dir.files().map(|file| (file.path().to_owned(), file.contents()));
    own.chain(dir.dirs().flat_map(files)).collect()
}

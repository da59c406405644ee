//! Reading a node's files, and saying what is wrong with them.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::{FileAccess, Json};
use godot::prelude::*;
use paddock_formats::Baked;

use crate::import::{MARK, mark_of};
use crate::tree::tag;

/// What a node's configuration warning says, and its one error when the game runs.
pub(crate) type Fault = String;

thread_local! {
    /// Each GLB's mark, with the time of the file that it was taken from. It outlives Godot, so it has no type of Godot's.
    static MARKS: RefCell<HashMap<String, (u64, String)>> = RefCell::default();
}

/// The resource is only a reference that Godot exports and checks. It has lost the order of the keys, so the file is read.
pub(crate) fn load<T: Baked>(json: &Option<Gd<Json>>, property: &str) -> Result<T, Fault> {
    let kind = T::FORMAT.trim_start_matches("paddock/");
    let path = json.as_ref().map(|json| json.get_path()).filter(|path| FileAccess::file_exists(path));
    let path = path.ok_or_else(|| {
        format!(
            "`{property}` needs the {kind}'s JSON file, from res://paddock/{}. `paddock build` writes those.",
            T::FOLDER
        )
    })?;
    let bytes = FileAccess::get_file_as_bytes(&path);
    paddock_formats::from_text(bytes.as_slice(), path.to_string().as_ref()).map_err(|error| error.to_string())
}

/// What is wrong with a `model` that is an instance of one of Paddock's GLBs. An exported game has no GLB to compare.
pub(crate) fn staleness(model: &Gd<Node>) -> Option<Fault> {
    let path = model.get_scene_file_path();
    let mark = tag::<String>(model, MARK)?;
    let time = FileAccess::file_exists(&path).then(|| FileAccess::get_modified_time(&path))?;
    let is_current = MARKS.with_borrow_mut(|marks| {
        let known = marks.entry(path.to_string()).or_default();
        if known.0 != time || known.1 != mark {
            *known = (time, mark_of(&path));
        }
        known.1 == mark
    });
    (!is_current).then(|| {
        format!(
            "{path} is stale: it or Paddock has changed since Godot imported it. Reimport it in the FileSystem dock."
        )
    })
}

pub(crate) fn report(node: &Gd<Node>, fault: &str) {
    godot_error!("{}: {fault}", node.get_path());
}

pub(crate) fn warnings(faults: impl IntoIterator<Item = Fault>) -> PackedStringArray {
    faults.into_iter().map(|fault| GString::from(&fault)).collect()
}

/// For a node that Paddock places things from, and that must therefore be life size.
pub(crate) fn scaling(node: &Gd<Node3D>) -> Option<Fault> {
    let transform = if node.is_inside_tree() { node.get_global_transform() } else { node.get_transform() };
    let is_scaled = transform.basis.get_scale().distance_to(Vector3::ONE) > 1e-3;
    is_scaled.then(|| {
        "It is scaled, or is under a node that is. Set that scale to 1, and change the size in the recipe.".into()
    })
}

//! Keeps a Godot project current with `out/`: the add-on, a scene for each asset, and the files that those use.

mod level;
mod library;
mod parts;
pub(crate) mod project;
mod tscn;
mod vehicle;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use paddock_files::{Claim, Purpose, Writer, is_same};
use paddock_formats::effect::Effect;
use paddock_formats::level::Level;
use paddock_formats::pose::Rig;
use paddock_formats::sound::Sound;
use paddock_formats::vehicle::Vehicle;
use paddock_formats::{Baked, Error, Out};
use paddock_pipeline::{Diagnostic, Result, shown};

use self::tscn::{Document, Value};
use crate::embedded::{GODOT_ADDON, files};

/// From the project's folder.
const SCENES: &str = "paddock";
const ADDON: &str = "addons/paddock";

/// What goes in `res://paddock`. Only the files of `out/` that a scene uses are taken, so no drawing reaches the game.
struct Scenes<'a> {
    out: &'a Out,
    files: BTreeMap<String, Vec<u8>>,
}

impl<'a> Scenes<'a> {
    fn of(out: &'a Out) -> Result<BTreeMap<String, Vec<u8>>, Error> {
        let mut all = Self { out, files: BTreeMap::new() };
        out.names::<Sound>().iter().try_for_each(|name| parts::sound(&mut all, name))?;
        out.names::<Effect>().iter().try_for_each(|name| parts::effect(&mut all, name))?;
        out.names::<Rig>().iter().try_for_each(|name| parts::rig(&mut all, name))?;
        out.names::<Vehicle>().iter().try_for_each(|name| vehicle::vehicle(&mut all, name))?;
        out.names::<Level>().iter().try_for_each(|name| level::level(&mut all, name))?;
        Ok(all.files)
    }

    /// Copies a `file` of `out/`, for `document` to use as a resource of the type `kind`.
    fn copy(&mut self, document: &mut Document, kind: &str, file: String) -> Result<Value, Error> {
        let used = document.external(kind, &format!("res://{SCENES}/{file}"));
        if !self.files.contains_key(&file) {
            self.files.insert(file.clone(), self.out.bytes(&file)?);
        }
        Ok(used)
    }

    fn json<T: Baked>(&mut self, document: &mut Document, name: &str) -> Result<Value, Error> {
        self.copy(document, "JSON", format!("{}/{name}.json", T::FOLDER))
    }

    fn glb<T: Baked>(&mut self, document: &mut Document, name: &str) -> Result<Value, Error> {
        self.copy(document, "PackedScene", format!("{}/{name}.glb", T::FOLDER))
    }

    fn add_scene(&mut self, name: &str, document: &Document) {
        self.files.insert(format!("{name}.tscn"), document.to_scene(&scene_path(name)).into());
    }
}

fn scene_path(asset: &str) -> String {
    format!("res://{SCENES}/{asset}.tscn")
}

/// The scene of an `asset`, for `document` to instance.
fn scene_of(document: &mut Document, asset: &str) -> Value {
    document.external("PackedScene", &scene_path(asset))
}

/// Files that one receipt lists.
struct Folder {
    path: PathBuf,
    wording: &'static str,
    files: Vec<(PathBuf, Vec<u8>)>,
}

fn portable_folders(out: &Out, project: &Path) -> Result<[Folder; 2]> {
    let scenes = Scenes::of(out).map_err(Diagnostic::failure)?.into_iter().map(|(file, bytes)| (file.into(), bytes));
    let addon = files(&GODOT_ADDON).into_iter().map(|(file, bytes)| (file, bytes.to_vec()));
    Ok([
        Folder { path: project.join(SCENES), wording: "the Godot scenes", files: scenes.collect() },
        Folder { path: project.join(ADDON), wording: "the Godot add-on", files: addon.collect() },
    ])
}

/// Adds all that the Godot `project` should have to `writer`, and returns the paths.
pub(crate) fn write(out: &Out, recipes: &Path, project: &Path, writer: &mut Writer) -> Result<Vec<PathBuf>> {
    // From the project if it can be, so that the two can be moved or copied together.
    let recipes = paddock_files::real_path(recipes);
    let (library, mut all) = (library::folder(project, recipes.strip_prefix(project).unwrap_or(&recipes))?, Vec::new());
    for Folder { path, wording, files } in portable_folders(out, project)?.into_iter().chain(library) {
        let claim = Claim::Generated(writer.purpose(Purpose::new(&path, "godot", wording)));
        for (file, bytes) in files {
            all.push(path.join(file));
            writer.write(&all[all.len() - 1], &bytes, claim)?;
        }
    }
    let marker = out.dir().join(project::IGNORED);
    // A folder that `--out` names may hold the game's own files too.
    let is_usual = paddock_files::real_path(out.dir()) == recipes.with_file_name("out");
    if is_usual && recipes.starts_with(project) && !marker.exists() {
        writer.write(&marker, &[], Claim::New)?;
    }
    Ok(all)
}

/// The files of the Godot `project` that are not what `out` gives. One that is missing may just be ignored by git.
pub(crate) fn stale(out: &Out, project: &Path) -> Result<Vec<String>> {
    let folders = portable_folders(out, project)?;
    let all =
        folders.iter().flat_map(|folder| folder.files.iter().map(|(file, bytes)| (folder.path.join(file), bytes)));
    Ok(all
        .filter(|(path, bytes)| std::fs::read(path).is_ok_and(|it| !is_same(&it, bytes)))
        .map(|(path, _)| shown(&path))
        .collect())
}

//! The demo, the vehicles in `tests/driving`, and real circuits, built by `gen-map`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use paddock_formats::Out;
use paddock_formats::motion::{Motion, Wheeled};
use paddock_formats::vehicle::Vehicle;
use paddock_pipeline::{Builtins, Diagnostics, Project};

/// The level in each of the [`real_circuits`].
pub(super) const TRACK_DAY: &str = "day";

pub(super) fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join(path)
}

/// With its warnings.
pub(super) fn build(recipes: &Path, out: &Path) -> (Out, Diagnostics) {
    static BUILTINS: LazyLock<Builtins> = LazyLock::new(|| {
        let folder = checkout("recipes");
        let files =
            walkdir::WalkDir::new(&folder).into_iter().map(|it| it.unwrap().into_path()).filter(|it| it.is_file());
        Builtins::new(
            files.map(|file| (file.strip_prefix(&folder).unwrap().to_owned(), &*fs::read(&file).unwrap().leak())),
        )
    });
    let built = Project::open(recipes, out, BUILTINS.clone()).and_then(|it| it.build(&[gen_map::GENERATOR], &[]));
    let warnings = built.unwrap_or_else(|errors| panic!("{errors}")).warnings;
    (Out::open(out).unwrap(), warnings)
}

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub(super) fn out() -> &'static Out {
    static OUT: LazyLock<Out> = LazyLock::new(|| build(&checkout("recipes"), &kept("demo_map")).0);
    &OUT
}

/// With the test recipes.
pub(super) fn tests_out() -> &'static Out {
    static OUT: LazyLock<Out> = LazyLock::new(|| build(&checkout("tests/driving"), &kept("driving")).0);
    &OUT
}

/// Writes `files` into `folder` as a project, and builds it.
pub(super) fn project(folder: &Path, files: &[(&str, &str)]) -> (Out, Diagnostics) {
    fs::create_dir_all(folder.join("recipes")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.join("recipes").join(name), text).unwrap());
    build(&folder.join("recipes"), &folder.join("out"))
}

pub(super) fn vehicle(name: &str) -> Arc<Vehicle> {
    Arc::new(tests_out().load(name).or_else(|_| out().load(name)).unwrap())
}

pub(super) fn spec(name: &str) -> Wheeled {
    let Motion::Wheeled(spec) = &vehicle(name).motion else { panic!("`{name}` is not wheeled") };
    (**spec).clone()
}

/// Calls `visit` with the name and the build of each TUMFTM circuit.
pub(super) fn real_circuits(mut visit: impl FnMut(&str, &Out)) {
    let corpus = std::env::var_os("PADDOCK_CORPUS").expect("set PADDOCK_CORPUS to the folder of real files");
    let files = fs::read_dir(Path::new(&corpus).join("circuits/tumftm")).unwrap().map(|entry| entry.unwrap().path());
    let (files, folder) = (
        files.filter(|it| it.extension().is_some_and(|end| end == "csv")).collect::<Vec<_>>(),
        tempfile::tempdir().unwrap(),
    );
    assert!(!files.is_empty());
    for file in files {
        let recipes = [
            ("real.yaml", "kind: track\nextends: builtin:dressed_track\ncentreline: { file: real.csv }\n"),
            ("day.yaml", "kind: level\nextends: builtin:track_day\nlet: { track: real }\n"),
            ("real.csv", &fs::read_to_string(&file).unwrap()),
        ];
        visit(&file.file_name().unwrap().to_string_lossy(), &project(folder.path(), &recipes).0);
    }
}

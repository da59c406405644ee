//! The demo, the vehicles in `tests/driving`, and real circuits, built by the command.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use paddock_formats::Out;
use paddock_formats::motion::{Motion, Wheeled};
use paddock_formats::vehicle::Vehicle;

use crate::support::{Sandbox, corpus, demo, files_under, root, run};

/// The level in each of the [`real_circuits`].
pub(super) const TRACK_DAY: &str = "day";

pub(super) fn out() -> &'static Out {
    static OUT: LazyLock<Out> = LazyLock::new(|| Out::open(demo()).unwrap());
    &OUT
}

/// With the test recipes.
pub(super) fn tests_out() -> &'static Out {
    static OUT: LazyLock<Out> = LazyLock::new(|| {
        let (recipes, out) = (root().join("tests/driving"), Path::new(env!("CARGO_TARGET_TMPDIR")).join("driving"));
        run(crate::support::paddock().args(["map", "--recipes"]).arg(recipes).arg("--out").arg(&out));
        Out::open(out).unwrap()
    });
    &OUT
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
    let (folder, project) = (corpus().join("circuits/tumftm"), Sandbox::new());
    project.write("recipes/real.yaml", "kind: track\nextends: builtin:dressed_track\ncentreline: { file: real.csv }\n");
    project.write("recipes/day.yaml", "kind: level\nextends: builtin:track_day\nlet: { track: real }\n");
    let files: Vec<String> =
        files_under(&folder).into_iter().filter(|it| it.ends_with(".csv") && !it.contains('/')).collect();
    assert!(!files.is_empty());
    for file in files {
        project.write("recipes/real.csv", std::fs::read(folder.join(&file)).unwrap());
        run(project.paddock().arg("map"));
        visit(&file, &Out::open(project.dir().join("out")).unwrap());
    }
}

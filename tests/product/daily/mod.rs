//! The daily loop: edit, build, watch, review and deliver.

mod caching;
mod deliveries;
mod godot;
mod interruptions;
mod points;
mod review;
mod watching;
#[cfg(unix)]
mod writing;

use std::collections::BTreeMap;
use std::process::Command;

use crate::support::{Sandbox, exits, files_under, paddock, root, run};

fn small_project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&root().join("tests/small-project"), ".");
    sandbox
}

/// The hash of each file in a folder of the sandbox, the cache apart.
fn hashes(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, String> {
    let folder = sandbox.dir().join(folder);
    let files = files_under(&folder).into_iter().filter(|file| !file.starts_with(".cache"));
    files
        .map(|file| (file.clone(), paddock_formats::manifest::hash(&std::fs::read(folder.join(file)).unwrap())))
        .collect()
}

/// What a build from nothing gives.
fn cold(sandbox: &Sandbox, flags: &[&str]) -> BTreeMap<String, String> {
    let _ = std::fs::remove_dir_all(sandbox.dir().join("cold"));
    run(sandbox.paddock().args(["build", "--out", "cold"]).args(flags));
    hashes(sandbox, "cold")
}

fn git_command(sandbox: &Sandbox) -> Command {
    let mut git = Command::new("git");
    git.current_dir(sandbox.dir()).env("GIT_CONFIG_GLOBAL", sandbox.dir().join("none")).env("GIT_CONFIG_NOSYSTEM", "1");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]);
    git
}

fn git(sandbox: &Sandbox, arguments: &[&str]) -> String {
    run(git_command(sandbox).args(arguments))
}

fn build_and_commit(sandbox: &Sandbox) {
    run(sandbox.paddock().arg("build"));
    git(sandbox, &["add", "-A"]);
    git(sandbox, &["commit", "-m", "Edit"]);
}

fn committed(sandbox: Sandbox) -> Sandbox {
    sandbox.write(".gitignore", std::fs::read(root().join(".gitignore")).unwrap());
    git(&sandbox, &["init", "--initial-branch", "main"]);
    build_and_commit(&sandbox);
    sandbox
}

#[test]
fn branches_that_edit_different_assets_merge_with_no_conflict() {
    let sandbox = committed(small_project());
    git(&sandbox, &["switch", "--create", "sound"]);
    sandbox.replace("recipes/hum.yaml", "gain: 0.1", "gain: 0.2");
    sandbox.replace("recipes/palette.yaml", "#8a6a40", "#a0a0a0");
    sandbox.write("recipes/big_crate.yaml", "extends: crate\nlet: { side: 2 m }");
    build_and_commit(&sandbox);
    git(&sandbox, &["switch", "main"]);
    sandbox.replace("recipes/crate.yaml", "side: 80 cm", "side: 90 cm");
    sandbox.replace("survey/loop.csv", "\n60.0,0.0", "\n70.0,0.0");
    sandbox.write("recipes/big_hum.yaml", "extends: hum\nnodes: { crank: { partials: { gain: 0.3 } } }");
    build_and_commit(&sandbox);
    git(&sandbox, &["merge", "--no-edit", "sound"]);
    run(sandbox.paddock().arg("check"));
    run(sandbox.paddock().arg("build"));
    assert_eq!(git(&sandbox, &["status", "--porcelain"]), "");
}

#[test]
fn props_that_are_neighbours_in_a_level_both_grow_and_merge() {
    let sandbox = small_project();
    sandbox.write("recipes/chest.yaml", "extends: crate\nlet: { side: 1 m }");
    sandbox.replace(
        "recipes/yard.yaml",
        "  sign:",
        "  chest: { use: chest, at: { along: 3 m, across: 4 m } }\n  sign:",
    );
    let sandbox = committed(sandbox);
    git(&sandbox, &["switch", "--create", "crate"]);
    // It outgrows the chest.
    sandbox.replace("recipes/crate.yaml", "side: 80 cm", "side: 120 cm");
    build_and_commit(&sandbox);
    git(&sandbox, &["switch", "main"]);
    sandbox.replace("recipes/chest.yaml", "side: 1 m", "side: 110 cm");
    build_and_commit(&sandbox);
    git(&sandbox, &["merge", "--no-edit", "crate"]);
    run(sandbox.paddock().arg("check"));
}

#[test]
fn a_restyled_car_merges_with_a_circuit_that_moves_its_grid() {
    let sandbox = Sandbox::new();
    run(sandbox.paddock().args(["new", "."]));
    let sandbox = committed(sandbox);
    git(&sandbox, &["switch", "--create", "car"]);
    sandbox.replace("recipes/car.yaml", "height: 1.29 m", "height: 1.33 m");
    build_and_commit(&sandbox);
    git(&sandbox, &["switch", "main"]);
    sandbox.replace("recipes/circuit.yaml", "width: 12 m", "width: 14 m");
    build_and_commit(&sandbox);
    git(&sandbox, &["merge", "--no-edit", "car"]);
    run(sandbox.paddock().arg("check"));
}

#[test]
fn check_names_the_text_of_a_recipe_that_someone_else_built_and_deleted() {
    let sandbox = small_project();
    run(sandbox.paddock().arg("build"));
    for extension in ["json", "svg"] {
        sandbox.write(&format!("out/map/box.{extension}"), sandbox.read(&format!("out/map/crate.{extension}")));
    }
    let stale = String::from_utf8(exits(sandbox.paddock().arg("check"), 3).stdout).unwrap();
    assert!(stale.contains("\n  map/box.json\n  map/box.svg\n") && stale.contains("delete any"), "{stale}");
}

#[test]
fn a_folder_of_other_files_loses_none_to_a_build() {
    let sandbox = small_project();
    let theirs = ["notes.txt", "map/town.json", "map/town.glb", "map/town.svg", "audio/song.wav", "src/main.rs"];
    theirs.iter().for_each(|file| drop(sandbox.write(&format!("game/{file}"), "{}")));
    run(sandbox.paddock().args(["build", "--out", "game"]));
    std::fs::remove_file(sandbox.dir().join("recipes/hum.yaml")).unwrap();
    run(sandbox.paddock().args(["build", "--out", "game"]));
    assert!(!sandbox.dir().join("game/audio/hum.wav").exists());
    theirs.iter().for_each(|file| assert_eq!(sandbox.read(&format!("game/{file}")), "{}"));
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let script = run(paddock().args(["completions", "bash"]));
    let complete =
        "\nCOMP_WORDS=(paddock diff --ma); COMP_CWORD=2; _paddock paddock --ma diff; echo \"${COMPREPLY[@]}\"";
    let sandbox = Sandbox::new();
    assert_eq!(run(Command::new("bash").arg(sandbox.write("try.bash", script + complete))), "--markdown\n");
}

//! `paddock.yaml`.

use std::fs;

use super::{build_and_commit, committed, git, hashes, small_project};
use crate::support::{Sandbox, demo, exits, fails, run};

const SETTINGS: &str = "\
deliveries:
  level:
    asset: { name: yard, profile: godot }
    to: my game/levels
  engine:
    ladder: { sound: hum, rungs: 3, seconds: 200 ms }
    to: my game\\engine
  gunner:
    fit: { file: art/hero.glb, vehicle: builtin:turret }
    to: my game/hero.glb
";

fn project() -> Sandbox {
    let sandbox = small_project();
    sandbox.write("art/hero.glb", fs::read(demo().join("pose/mannequin.glb")).unwrap());
    sandbox.write("paddock.yaml", SETTINGS);
    sandbox
}

fn delivered(sandbox: &Sandbox) -> Vec<String> {
    let report = run(sandbox.paddock().current_dir(sandbox.dir().join("survey")).args(["build", "--json"]));
    serde_json::from_value(serde_json::from_str::<serde_json::Value>(&report).unwrap()["delivered"].take()).unwrap()
}

#[test]
fn each_is_what_its_own_command_gives() {
    let sandbox = project();
    delivered(&sandbox);
    run(sandbox.paddock().args(["build", "--profile", "godot", "--out", "godot", "yard"]));
    run(sandbox.paddock().args(["audio", "ladder", "hum", "--rungs", "3", "--seconds", "0.2", "-o", "loops"]));
    run(sandbox.paddock().args(["pose", "fit", "art/hero.glb", "--vehicle", "turret", "-o", "fitted/hero.glb"]));
    let mut level = hashes(&sandbox, "godot/map");
    level.remove("yard.svg");
    let mut delivered = hashes(&sandbox, "my game/levels");
    assert!(delivered.remove(".paddock-asset-yard.json").is_some());
    assert_eq!(delivered, level);
    assert_ne!(level["yard.glb"], hashes(&sandbox, "out/map")["yard.glb"]);
    assert_eq!(hashes(&sandbox, "my game/engine"), hashes(&sandbox, "loops"));
    assert_eq!(hashes(&sandbox, "my game")["hero.glb"], hashes(&sandbox, "fitted")["hero.glb"]);
}

#[test]
fn build_keeps_them_current_and_check_names_those_that_are_not() {
    let sandbox = project();
    sandbox.write("my game/engine/notes.txt", "mine");
    assert!(delivered(&sandbox).len() > 10);
    assert_eq!(delivered(&sandbox), [""; 0]);
    run(sandbox.paddock().arg("check"));

    // Lettering is in no committed text, so only the delivery shows this.
    sandbox.replace("recipes/yard.yaml", "WELCOME", "GOODBYE");
    fs::remove_file(sandbox.dir().join("my game/hero.glb")).unwrap();
    let before = hashes(&sandbox, "my game");
    let stale = String::from_utf8(exits(sandbox.paddock().arg("check"), 3).stdout).unwrap();
    assert!(stale.contains("yard.glb") && stale.contains("hero.glb") && !stale.contains(".wav"), "{stale}");
    assert_eq!(hashes(&sandbox, "my game"), before);
    assert_eq!(delivered(&sandbox).len(), 2);

    sandbox.replace("paddock.yaml", "rungs: 3", "rungs: 2");
    delivered(&sandbox);
    let loops = hashes(&sandbox, "my game/engine");
    assert_eq!(loops.keys().filter(|file| file.starts_with("on_")).count(), 3);
    assert!(loops.contains_key("notes.txt"));

    // As a fresh clone, whose game is ignored by git.
    fs::remove_dir_all(sandbox.dir().join("my game")).unwrap();
    fs::remove_dir_all(sandbox.dir().join("out/.cache")).unwrap();
    fs::remove_file(sandbox.dir().join("out/manifest.json")).unwrap();
    run(sandbox.paddock().arg("check"));
}

#[test]
fn a_build_mends_a_merge_of_committed_deliveries_and_a_lost_receipt() {
    let sandbox = small_project();
    sandbox.write("paddock.yaml", "deliveries: { crate: { asset: { name: crate }, to: game } }");
    let sandbox = committed(sandbox);
    git(&sandbox, &["switch", "--create", "beacon"]);
    sandbox.replace("recipes/crate.yaml", "radius: 8 cm", "radius: 9 cm");
    build_and_commit(&sandbox);
    git(&sandbox, &["switch", "main"]);
    sandbox.replace("recipes/crate.yaml", "side: 80 cm", "side: 90 cm");
    build_and_commit(&sandbox);
    exits(super::git_command(&sandbox).args(["merge", "beacon"]), 1);
    assert!(sandbox.read("game/crate.json").contains("<<<<<<<"));
    run(sandbox.paddock().arg("build"));
    run(sandbox.paddock().arg("check"));

    let whole = hashes(&sandbox, "game");
    fs::remove_file(sandbox.dir().join("game/.paddock-asset-crate.json")).unwrap();
    run(sandbox.paddock().arg("build"));
    assert_eq!(hashes(&sandbox, "game"), whole);
}

#[test]
fn a_fault_is_named_with_its_line_and_nothing_is_delivered() {
    let sandbox = project();
    let hero = hashes(&sandbox, "art");
    for (from, to, line, cause) in [
        ("name: yard", "name: yrad", 3, "did you mean `yard`?"),
        ("profile: godot", "profil: godot", 3, "did you mean `profile`?"),
        ("my game/levels", "my game/level.wav", 4, "has no .wav file"),
        ("my game/levels", "my game/level.fbx", 4, "has no .fbx file"),
        ("my game/levels", "~/game", 4, "only a shell takes `~`"),
        ("my game/levels", "out/map", 4, "it is in out"),
        ("sound: hum", "sound: crate", 6, "is of kind `prop`"),
        ("rungs: 3", "rungs: 0", 6, "must be from 1 to 64"),
        ("builtin:turret", "builtin:turret, seat: boot", 9, "unknown seat `boot`"),
        ("my game/hero.glb", "my game/hero.fbx", 10, "must end in .glb"),
        ("my game/hero.glb", "art/hero.glb", 10, "one of the project's sources"),
        ("my game/hero.glb", "my game/levels/yard.glb", 10, "the delivery `level` writes it too"),
    ] {
        sandbox.write("paddock.yaml", SETTINGS.replace(from, to));
        let message = fails(sandbox.paddock().arg("build"));
        assert!(message.contains(&format!("paddock.yaml:{line}:")) && message.contains(cause), "{message}");
        assert!(!sandbox.dir().join("my game").exists());
    }
    assert_eq!(hashes(&sandbox, "art"), hero);
}

#[test]
fn a_write_that_fails_leaves_every_place_as_it_was() {
    let sandbox = small_project();
    sandbox.write("game/old.glb", "old");
    sandbox.write("game/taken.glb/notes.txt", "mine");
    let before = hashes(&sandbox, "game");
    let delivery = |name: &str, to: &str| format!("  {name}: {{ asset: {{ name: crate }}, to: {to} }}\n");
    // A file where a folder is wanted, a folder where a file is, and a folder that another delivery wants as a file.
    for blocked in ["paddock.yaml/x", "game/taken.glb", "game/new/c.glb/x"] {
        let deliveries = [delivery("a", "game/old.glb"), delivery("b", "game/new/c.glb"), delivery("c", blocked)];
        sandbox.write("paddock.yaml", format!("deliveries:\n{}", deliveries.concat()));
        let message = fails(sandbox.paddock().args(["build", "--force"]));
        assert!(message.contains("cannot write"), "{message}");
        assert_eq!(hashes(&sandbox, "game"), before, "{blocked}");
        assert!(!sandbox.dir().join("game/new").exists(), "{blocked}");
    }
}

#[test]
#[cfg(not(windows))]
fn a_drive_of_windows_is_refused_elsewhere() {
    let sandbox = small_project();
    sandbox.write("paddock.yaml", "deliveries:\n  a:\n    asset: { name: crate }\n    to: 'C:\\game'\n");
    let message = fails(sandbox.paddock().arg("build"));
    assert!(message.contains("paddock.yaml:4:") && message.contains("only Windows has drives"), "{message}");
    assert!(!sandbox.dir().join("C:").exists());
}

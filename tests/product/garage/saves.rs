//! A save keeps what a player did, outlives a rebuild, and is never lost.

use std::fs;

use crate::support::{Sandbox, exits, files_under, root, run};

const LEVEL: &str = "kind: level
extends: builtin:outdoors
ground: { size: 200 m, material: tarmac }
player: { rig: builtin:mannequin, at: { along: -2 m } }
items: { fuel_can: { fuel: 2 l, carried: 2 } }
vehicles:
  bike: { use: bike, heading: 90 deg }
  spare: { use: bike, at: { along: 30 m }, heading: 90 deg }
";

const LIVE: &str = "press F
choose Refuel
choose Storage
choose Store fuel can
press F
press F
choose Paint
choose Paint it
press F
choose Pick up
teleport 20,0
press F
choose Place bike
press E
wait 1 s
press L
press F
choose Lock
teleport spare+2,0,0 facing -90
press F
choose Pick up";

const AS_LEFT: &str = "expect bike.fuel between 9.19 and 9.21
expect bike.store.fuel_can is 1
expect pack.fuel_can is 0
expect bike.paint is rgb-217-104-22
expect bike.locked
expect bike.lights
expect bike.x between 18 and 20
expect spare.carried";

fn project() -> Sandbox {
    let project = Sandbox::new();
    project.write("recipes/bike.yaml", "extends: builtin:motorbike\n");
    project.write("recipes/yard.yaml", LEVEL);
    run(project.paddock().arg("build"));
    project
}

/// The stderr of a script that must pass.
fn play(project: &Sandbox, script: &str) -> String {
    let script = project.write("a.play", script);
    let mut command = project.paddock();
    command.args(["play", "--headless", "--save", "saves/yard.json", "--script"]).arg(script);
    String::from_utf8(exits(&mut command, 0).stderr).unwrap()
}

#[test]
fn a_save_holds_through_a_restart_and_through_rebuilds() {
    let project = project();
    play(&project, LIVE);
    assert_eq!(play(&project, AS_LEFT), "");

    // A vehicle that goes from the level for a while is as it was when it comes back.
    project.write("recipes/yard.yaml", LEVEL.replace("  bike:", "  other:"));
    run(project.paddock().arg("build"));
    play(&project, "expect not other.locked\nfuel other 0.1");
    project.write("recipes/yard.yaml", LEVEL);
    fs::remove_dir_all(project.dir().join("out")).unwrap();
    run(project.paddock().arg("build"));
    play(&project, AS_LEFT);

    project.write("recipes/bike.yaml", "extends: builtin:motorbike\nfuel: { capacity: 5 l }\n");
    let wall = "props: { wall: { use: builtin:wall, at: { along: 2 m, across: 19 m } } }\n";
    project.write("recipes/yard.yaml", format!("{LEVEL}{wall}"));
    run(project.paddock().arg("build"));
    let said = play(&project, "expect bike.fuel between 4.99 and 5.01\nexpect bike.x is 0\nexpect bike.locked");
    assert!(said.contains("`bike` is back where the level has it"), "{said}");
}

#[test]
fn a_vehicle_that_is_left_on_a_raised_lift_is_there_next_time() {
    let project = project();
    let lift =
        "lifts: { lift: { use: builtin:lift_platform, at: { along: -20 m }, floors: { low: 0 m, high: 3 m } } }\n";
    project.write("recipes/yard.yaml", format!("{LEVEL}{lift}"));
    run(project.paddock().arg("build"));
    let ride = "sit bike\nteleport lift+0,0.06,0\npress H\nchoose High\nwait 4 s\npress F\nchoose Lock";
    play(&project, ride);
    assert_eq!(play(&project, "wait 1 s\nexpect lift.floor is high\nexpect bike.y between 3 and 3.1"), "");
}

#[test]
fn the_first_version_of_a_save_opens_whole() {
    let project = project();
    project.write("saves/yard.json", fs::read(root().join("tests/product/garage/version-1.json")).unwrap());
    assert_eq!(play(&project, AS_LEFT), "");
}

#[test]
fn a_save_that_cannot_be_read_is_reported_and_never_overwritten() {
    let (project, whole) = (project(), fs::read_to_string(root().join("tests/product/garage/version-1.json")).unwrap());
    let damaged = [&whole[..whole.len() / 2], "", &whole.replace("true", "7"), &whole.replace("9.2", "1e30")];
    for (number, text) in (1..).zip(damaged) {
        project.write("saves/yard.json", text);
        let said = play(&project, "expect notice contains damaged\nexpect not bike.locked\nfuel bike 0.1");
        let aside = format!("yard.damaged-{number}.json");
        assert!(said.contains("yard.json: ") && said.contains(&aside), "{said}");
        assert_eq!(project.read(&format!("saves/{aside}")), text);
        play(&project, "expect bike.fuel between 1.19 and 1.21");
    }
    for (text, cause) in
        [(&*whole.replace(": 1,\n", ": 3,\n"), "newer Paddock"), (r#"{"name": "x"}"#, "not a Paddock save")]
    {
        let before = files_under(&project.dir().join("saves"));
        project.write("saves/yard.json", text);
        let said = play(&project, "fuel bike 0.3");
        assert!(said.contains("not saved") && said.contains(cause), "{said}");
        assert_eq!(
            (project.read("saves/yard.json").as_str(), files_under(&project.dir().join("saves"))),
            (text, before)
        );
    }
}

#[test]
fn a_second_game_leaves_the_first_ones_save_alone_and_a_script_keeps_none_unasked() {
    let project = project();
    let script = project.write("a.play", "fuel bike 0.3");
    run(project.paddock().args(["play", "--headless", "--script"]).arg(script));
    assert!(!project.dir().join("saves").exists());

    let first_game = fs::File::open(project.write("saves/yard.json.lock", "")).unwrap();
    first_game.lock().unwrap();
    assert!(play(&project, "fuel bike 0.3").contains("another game is using it"));
    assert!(!project.dir().join("saves/yard.json").exists());
}

#[test]
fn a_code_a_fitted_box_and_hunger_are_kept() {
    let project = Sandbox::new();
    project.write(
        "recipes/bike.yaml",
        "extends: builtin:bicycle\nkeypad: true\nlockable: true\nstorage: 1\nexpansions: 1\nfood: { lasts: 10 s }",
    );
    let items = "items: { pannier: { storage: 2, carried: 2 }, bun: { food: 30%, carried: 4 } }";
    project.write("recipes/yard.yaml", LEVEL.replace("items: { fuel_can: { fuel: 2 l, carried: 2 } }", items));
    run(project.paddock().arg("build"));
    play(
        &project,
        "press F\nchoose Storage\nchoose Store bun\nchoose Store bun\nexpect notice contains full
choose Fit pannier\nchoose Fit pannier\nexpect notice contains another
choose Store bun\nchoose Store bun\nexpect bike.store.bun is 3
choose Remove pannier\nexpect notice contains first\npress F
press F\nchoose Lock\npress F\nchoose Keypad\npress 4\npress 0\npress 7\npress ArrowLeft\nchoose Set the code
press F\nchoose Drive\nwait 3 s\nexpect mount is bike
hold W for 5 s\nexpect food between 0.48 and 0.52\nhold W for 6 s\nexpect food is 0\nhold S for 4 s\nwait 1 s
press F\nchoose Eat\nexpect food between 0.29 and 0.31",
    );
    let save: serde_json::Value = serde_json::from_str(&project.read("saves/yard.json")).unwrap();
    assert_eq!(save["vehicles"]["bike"]["keypad"], serde_json::json!({ "owner": 1, "code": 4079 }));
    let after = "expect food between 0.29 and 0.31\nexpect pack.pannier is 1\nexpect pack.bun is 0\nexpect bike.locked";
    assert_eq!(play(&project, after), "");
    let again: serde_json::Value = serde_json::from_str(&project.read("saves/yard.json")).unwrap();
    assert_eq!(again["vehicles"]["bike"]["fitted"], serde_json::json!({ "pannier": 1 }));
}

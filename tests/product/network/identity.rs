//! A guest's pack and locks are theirs alone, through a crash, a rejoin and a restart of the host.

use std::process::Command;

use serde_json::{Value, json};

use super::processes::{Host, Process};
use crate::support::{Sandbox, exits, fails, root, run};

const TO_THE_CAR: &str = "walk to 0,3.8\nlook at car\nwait 0.3 s\npress F\nwait 0.2 s\n";
/// One of the two cans that a player starts with goes into the car, which is then locked.
const STORE_AND_LOCK: &str = "choose Storage\nchoose Store fuel can\nwait until pack.fuel_can < 2\npress Esc\nwait 0.3 s\n\
                              press F\nchoose Lock\nwait until car.locked\n";

pub(super) fn yard() -> Sandbox {
    let project = Sandbox::new();
    project.copy_in(&root().join("tests/product/network/rejoin/recipes"), "recipes");
    run(project.paddock().arg("build"));
    project
}

/// As the user whose data is in the folder `user` of `machine`.
pub(super) fn game(project: &Sandbox, machine: &Sandbox, user: &str) -> Command {
    let (mut command, data) = (project.paddock(), machine.dir().join(user));
    command
        .env("XDG_DATA_HOME", &data)
        .env("APPDATA", data)
        .env_remove("PADDOCK_PASSWORD")
        .args(["play", "--headless"]);
    command
}

/// `game` with a script, in a file that no other script shares.
pub(super) fn playing(mut game: Command, machine: &Sandbox, script: &str) -> Command {
    let file = format!("{}.play", paddock_formats::manifest::hash(script.as_bytes()));
    if !machine.dir().join(&file).exists() {
        machine.write(&file, script);
    }
    game.arg("--script").arg(machine.dir().join(file));
    game
}

/// Returns once the car is locked, with the game still running.
pub(super) fn lock_the_car(game: Command, machine: &Sandbox, flags: &[&str]) -> Process {
    let script = format!("{TO_THE_CAR}{STORE_AND_LOCK}print car.locked\nwait 5 min");
    let mut owner = Process::start(playing(game, machine, &script).args(flags));
    owner.prints("car.locked = true");
    owner
}

pub(super) fn save(project: &Sandbox) -> Value {
    serde_json::from_str(&project.read("saves/yard.json")).unwrap()
}

fn is_a_stranger() -> String {
    format!(
        "expect pack.fuel_can is 2\nexpect car.locked\n{TO_THE_CAR}expect notice contains locked\nexpect menu.rows is none"
    )
}

fn unlocks() -> String {
    format!(
        "expect pack.fuel_can is 1\n{TO_THE_CAR}choose Unlock\nwait until not car.locked\nexpect car.store.fuel_can is 1"
    )
}

#[test]
fn with_no_names_a_killed_game_rejoins_as_itself_and_a_second_copy_is_another_player() {
    let project = yard();
    let mut host = Host::start(&mut game(&project, &project, "me"));
    let join = ["--join", &host.address.clone()];
    drop(lock_the_car(game(&project, &project, "me"), &project, &join));
    let script = format!(
        "print pack.fuel_can\nwait until players > 1 within 90 s\nwait until players < 2 within 90 s\n{}",
        unlocks()
    );
    let mut again = Process::start(playing(game(&project, &project, "me"), &project, &script).args(join));
    again.prints("pack.fuel_can = 1");
    run(playing(game(&project, &project, "me"), &project, &is_a_stranger()).args(join));
    again.ends_with(0);
    host.says("player 1 joined");
}

#[test]
fn a_name_is_claimed_only_by_its_user_in_its_project_and_outlasts_the_host() {
    let (project, other_project) = (yard(), Sandbox::new());
    other_project.copy_in(&project.dir().join("out"), "out");
    let mut host = Host::start(&mut game(&project, &project, "host"));
    let as_ann = ["--join", &host.address.clone(), "--name", "Ann"];
    let first = lock_the_car(game(&project, &project, "ann"), &project, &as_ann);
    let strangers = [(&project, "eve", "Ann"), (&other_project, "ann", "Ann"), (&project, "ann", "Bob")].map(
        |(place, user, name)| {
            let mut stranger =
                playing(game(place, &project, user), &project, "expect pack.fuel_can is 2\nexpect car.locked");
            Process::start(stranger.args(["--join", &host.address, "--name", name]))
        },
    );
    strangers.into_iter().for_each(|stranger| drop(stranger.ends_with(0)));
    run(playing(game(&project, &project, "ann"), &project, "expect pack.fuel_can is 1\nexpect player_number is 1")
        .args(as_ann));
    assert!(first.fails().contains("you have joined again from another copy of the game"));
    host.says("player 1 joined as Ann");
    assert!(host.log.by_ref().any(|line| line.unwrap() == "player 1 joined again as Ann"));

    let is_saved =
        || project.dir().join("saves/yard.json").exists() && save(&project)["vehicles"]["car"]["locked_by"] == 2;
    assert!((0..900).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(100))).any(|_| is_saved()));
    drop(host);
    assert_eq!(save(&project)["guests"]["2"]["name"], "Ann");
    assert!(!project.read("saves/yard.json").contains(project.read("ann/paddock/identity.key").trim()));
    let host = Host::start(&mut game(&project, &project, "host"));
    for (user, script) in [("eve", is_a_stranger()), ("ann", unlocks())] {
        run(playing(game(&project, &project, user), &project, &script).args([
            "--join",
            &host.address,
            "--name",
            "Ann",
        ]));
    }
}

#[test]
fn a_version_1_saves_guests_keep_their_things_until_the_host_hands_them_over() {
    let project = yard();
    let old = json!({
        "format": "paddock/save", "version": 1,
        "vehicles": { "car": { "store": { "fuel_can": 1 }, "locked_by": 2 }, "gone": { "locked_by": 4 } },
        "packs": { "1": { "fuel_can": 7 }, "2": { "fuel_can": 5 } },
    });
    project.write("saves/yard.json", old.to_string());
    let play = |script: &str| playing(game(&project, &project, "me"), &project, script);
    let hosting = "expect pack.fuel_can is 7\nwait until players > 1 within 90 s\nwait until players < 2 within 90 s";
    let mut host = Host::start(play(hosting).args(["--save", "saves/yard.json"]));
    host.says("the save has guests who were known only by number: 2, 4");
    run(play(&is_a_stranger()).args(["--join", &host.address]));
    host.process.ends_with(0);
    let new = save(&project);
    assert_eq!(
        new["packs"],
        json!({ "1": { "fuel_can": 7 }, "2": { "fuel_can": 5 }, "4": {}, "5": { "fuel_can": 2 } })
    );
    assert_eq!((&new["version"], &new["vehicles"]["gone"]["locked_by"]), (&json!(2), &json!(4)));

    let said = exits(play("expect pack.fuel_can is 7").args(["--hand-over", "2:4", "--hand-over", "2:5"]), 0).stderr;
    assert!(String::from_utf8_lossy(&said).contains("nothing was handed over: no guest in the save has the id 4"));
    let host = Host::start(&mut game(&project, &project, "me"));
    run(play(&unlocks().replacen("is 1", "is 7", 1)).args(["--join", &host.address]));
}

#[test]
fn a_bad_name_or_a_damaged_key_is_refused_and_the_key_is_left_alone() {
    let (project, host) = (Sandbox::new(), Host::start(&mut super::processes::headless()));
    let join = || {
        let mut command = game(&project, &project, "me");
        command.args(["--join", &host.address, "--out"]).arg(crate::support::demo());
        command
    };
    for name in ["", "two\nlines", "\u{1b}[2J", &"x".repeat(25)] {
        assert!(String::from_utf8_lossy(&exits(join().args(["--name", name]), 2).stderr).contains("a name "));
    }
    project.write("me/paddock/identity.key", "abc");
    assert!(fails(&mut join()).contains("identity.key is damaged"));
    assert_eq!(project.read("me/paddock/identity.key"), "abc");
    let said = fails(super::processes::headless().args(["--join", &host.address, "--password", "sesame"]));
    assert!(said.starts_with("error: the host has no password"), "{said}");
}

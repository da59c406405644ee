//! The spine with real key presses, in a real window on a private X server, heard through a private sound server.

mod live;
mod packed;

use std::process::{Command, Stdio};

use super::{QUICK, assert_fires_at, fires_at, is_red, picture, play, share};
use crate::desk::{Desk, Running};
use crate::support::{root, run};

/// On a busy machine the recording lags the game and has gaps, so this listens for up to five seconds.
fn assert_settles_at(desk: &Desk, rpm: f32, tolerance: f32) {
    if !(0..4).any(|_| fires_at(&desk.listen(), rpm, tolerance)) {
        assert_fires_at(&desk.listen(), rpm, tolerance);
    }
}

#[test]
fn real_keys_play_the_spine_in_a_real_window_and_it_is_heard() {
    let desk = Desk::new();
    let mut game = desk.joined(play(&desk.sandbox));
    game.args(QUICK)
        .args(["--shot", "last.png", "--script"])
        .arg(root().join("tests/product/runtime/watch_the_keys.play"));
    let mut game = Running::start(game.stdout(Stdio::piped()));
    let mut lines = game.lines();
    // The script presses nothing. It prints a fact when it has seen what the last keys should have done.
    let mut cue = |fact: &str| {
        let line = lines.next().unwrap_or_else(|| panic!("the script ended before it printed `{fact}`")).unwrap();
        line.strip_prefix(&format!("{fact} = ")).unwrap_or_else(|| panic!("expected `{fact}`, not `{line}`")).to_owned()
    };

    assert_eq!(cue("phase"), "on_foot");
    let window = desk.xdotool("search --sync --name Paddock").trim().to_owned();
    desk.xdotool(&format!("windowfocus --sync {window} keydown w"));
    assert_eq!(cue("prompt"), "car.driver");
    desk.xdotool("keyup w key e");
    let idle: f32 = cue("rpm").parse().unwrap();
    assert_settles_at(&desk, idle, 0.03);

    desk.xdotool("key z keydown w");
    let revs: f32 = cue("rpm").parse().unwrap();
    assert!(revs > 5.0 * idle, "{revs} rpm");
    // It bounces off the rev limiter.
    assert_settles_at(&desk, revs, 0.06);

    desk.xdotool("key x");
    cue("speed");
    desk.xdotool("keyup w keydown space keydown d");
    cue("particles.tyre_smoke");
    desk.xdotool("keyup d");
    cue("speed");
    desk.xdotool("keyup space key e");
    assert_eq!(cue("phase"), "on_foot");

    desk.xdotool("mousemove_relative 150 0");
    cue("camera.heading");
    desk.xdotool(&format!("windowunmap --sync {window} sleep 0.5 windowmap --sync {window}"));
    desk.xdotool(&format!("windowsize --sync {window} 400 300 windowfocus --sync {window} sleep 0.5 key v"));
    assert_eq!(cue("camera"), "first-person");
    assert!(game.0.wait().unwrap().success());
    let last = picture(&desk.sandbox, "last.png");
    assert_eq!(last.dimensions(), (400, 300));
    assert!(share(&last, [0.3, 0.7], is_red) > 0.03, "the car is not in the last picture");
}

#[test]
fn sigterm_closes_the_window_of_a_bare_paddock_and_saves() {
    let desk = Desk::new();
    desk.sandbox.copy_in(&root().join("tests/product/network/rejoin/recipes"), "recipes");
    desk.sandbox.write("controls.play", "fuel bike 0.5\nprint players\n");
    let mut game = Running::start(desk.joined(desk.sandbox.paddock()).stdout(Stdio::piped()));
    let mut lines = game.lines();
    assert!(lines.any(|line| line.unwrap() == "players = 1"));
    run(Command::new("sh").args(["-c", &format!("kill {}", game.0.id())]));
    assert!(game.0.wait().unwrap().success());
    assert!(desk.sandbox.read("saves/yard.json").contains("litres"));
}

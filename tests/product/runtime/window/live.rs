//! The tuning panel under a real mouse and keys, and reloading in a real window.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::desk::{Desk, Running, wait_for};
use crate::runtime::project::{CAR, Playing, append, build, project};
use crate::runtime::{is_red, share};

/// At this size a pixel is two of the panel's points.
const WINDOW: [&str; 4] = ["--quality", "low", "--size", "480x360"];

const WATCH_THE_PANEL: &str = "print phase
    wait until tuning within 1 min\nprint tuning
    wait until tune.mass > 2000 within 1 min\nprint tune.mass
    wait until tune.mass is 1200 within 1 min\nexpect tuning\nprint tune.mass
    wait until speed > 3 within 1 min\nprint speed
    wait until builds is 1 within 1 min\nexpect tune.changes is 0\nexpect tune.mass is 1200\nexpect phase is seated";

#[test]
fn a_slider_a_typed_value_and_the_save_button_change_the_recipe_while_the_keys_drive() {
    let (desk, sandbox) = (Desk::new(), project(&[]));
    let mut game = desk.joined(sandbox.paddock());
    game.args(["play", "--script"]).arg(sandbox.write("test.play", WATCH_THE_PANEL)).args(WINDOW);
    let mut game = Playing::start(&mut game);
    game.cue("phase");
    let window = desk.xdotool("search --sync --name Paddock").trim().to_owned();
    // The panel acts once a frame, and a busy machine draws few.
    let click = |x: u32, y: u32| desk.xdotool(&format!("mousemove --window {window} {x} {y} sleep 1 click 1 sleep 2"));
    desk.xdotool(&format!("windowfocus --sync {window} key t"));
    game.cue("tuning");
    click(132, 46);
    game.cue("tune.mass");
    click(165, 46);
    // The `t` would close the panel, if the game heard it.
    desk.xdotool("key 1 period 2 space t Return");
    game.cue("tune.mass");
    desk.xdotool("keydown w");
    game.cue("speed");
    desk.xdotool("keyup w");
    click(40, 266);
    game.passes();
    assert_eq!(sandbox.read(CAR), "extends: builtin:car\n\nmotion:\n  wheeled:\n    mass: 1200 kg\n");
}

#[test]
fn the_turntable_shows_each_new_build() {
    let (desk, sandbox) = (Desk::new(), project(&[]));
    let mut viewer = desk.joined(sandbox.paddock());
    viewer.args(["play", "--view", "car"]).args(WINDOW).stderr(Stdio::piped());
    let mut viewer = Running::start(&mut viewer);
    let mut said = BufReader::new(viewer.0.stderr.take().unwrap()).lines();
    let window = desk.xdotool("search --sync --name Paddock").trim().to_owned();
    let shows = |paint: fn([i32; 3]) -> bool| {
        wait_for("the car's paint", || share(&desk.screen(), [0.1, 0.6], paint) > 0.01);
    };
    shows(is_red);
    append(&sandbox, CAR, "let: { paint: paint_green }");
    build(&sandbox);
    assert!(said.any(|line| line.unwrap().starts_with("reloaded car")));
    shows(|[red, green, blue]| green > 50 && 2 * green > 3 * red && 4 * green > 5 * blue);
    desk.xdotool(&format!("windowfocus --sync {window} key Escape"));
    assert!(viewer.0.wait().unwrap().success());
}

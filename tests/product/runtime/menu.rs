//! The game's own menu: the pause, its levels, vehicles and settings, and the results.

use std::sync::OnceLock;

use super::project::headless;
use super::{is_red, picture, printed, share};
use crate::game;
use crate::support::{Sandbox, exits, run};

fn built() -> Sandbox {
    static FILES: OnceLock<Vec<(String, Vec<u8>)>> = OnceLock::new();
    let files = FILES.get_or_init(|| {
        let project = game::project();
        run(project.paddock().arg("build"));
        let read = |file: String| (file.clone(), std::fs::read(project.dir().join(file)).unwrap());
        crate::support::files_under(project.dir()).into_iter().map(read).collect()
    });
    let sandbox = Sandbox::new();
    files.iter().for_each(|(file, bytes)| drop(sandbox.write(file, bytes)));
    sandbox
}

fn plays(script: &str) -> String {
    run(&mut headless(&built(), script))
}

#[test]
fn the_keys_and_the_pad_work_every_row() {
    let rows = "expect menu.rows is \"Resume, Restart, Level, Vehicle, Quality, Volume, Quit\"";
    for [pause, up, down, left, choose, back] in [
        ["Esc", "Up", "Down", "Left", "Enter", "Esc"],
        ["Esc", "W", "S", "A", "E", "Esc"],
        ["PadStart", "PadDPadUp", "PadDPadDown", "PadDPadLeft", "PadSouth", "PadEast"],
    ] {
        let said = plays(&format!(
            "expect level is sprint\nwait 1 s\npress {pause}\nexpect menu is Paused\n{rows}
            press {up}\npress {up}\nexpect menu.cursor is Volume\npress {left}\npress {left}\nexpect volume is 0.8
            press {up}\nexpect quality is low\npress {choose}\nexpect quality is high
            press {up}\npress {up}\npress {choose}\nexpect menu.rows is \"Sprint, Yard, Back\"
            press {back}\nexpect menu.cursor is Level\npress {back}\nexpect not paused\nexpect time > 1
            press {pause}\npress {down}\npress {choose}\nexpect time < 0.1\nexpect not paused\nexpect volume is 0.8
            press {pause}\nchoose Level\npress {down}\npress {choose}\nexpect level is yard\nexpect phase is on_foot
            press {pause}\npress {up}\nprint level\npress {choose}\nprint level"
        ));
        assert_eq!(said, "level = yard\n", "Quit should end it");
    }
}

#[test]
fn a_push_of_the_stick_is_one_step() {
    plays(
        "press PadStart\npad left 0 -1\nwait 1 s\nexpect menu.cursor is Restart
        pad left 0 -0.5\nwait 0.1 s\npad left 0 -0.7\nwait 0.1 s\nexpect menu.cursor is Restart
        pad left 0 0\nwait 0.1 s\npad left 0 -1\nwait 0.1 s\nexpect menu.cursor is Level",
    );
}

#[test]
fn a_chosen_vehicle_takes_the_players_place_in_each_level_that_it_suits() {
    plays(
        "bind J pause\ncamera first-person
        press J\nchoose Vehicle\nexpect menu.rows is \"Car, Car blue, Motorbike, Back\"\nchoose Motorbike
        expect mount is your_motorbike\nexpect seat is driver\nexpect camera is first-person
        wait until time > 1\nexpect speed < 0.2\nexpect tilt < 60
        press J\nchoose Level\nchoose Yard\nexpect mount is your_motorbike\nexpect bike.z > 5
        press J\nchoose Vehicle\nexpect menu.rows is \"On foot, Car blue, Motorbike, Horse, Back\"\nchoose Horse
        hold S for 0.5 s\nexpect mount is your_horse
        press J\nchoose Level\nchoose Sprint\nexpect mount is car",
    );
}

#[test]
fn a_restart_fills_the_tank_and_each_level_keeps_its_own_save() {
    let sandbox = built();
    let script = "press Esc\nchoose Vehicle\nchoose Motorbike\nfuel mount 0\nexpect fuel is 0
        press Esc\nchoose Restart\nexpect fuel > 1\nfuel mount 0.25
        press Esc\nchoose Level\nchoose Yard\nfuel bike 0.5\nwait 4 s";
    run(headless(&sandbox, script).args(["--save", "sprint.json"]));
    let save = sandbox.read("sprint.json");
    assert!(save.contains("your_motorbike") && !save.contains("\"bike\""), "{save}");
}

#[test]
fn a_level_that_cannot_be_read_leaves_the_player_where_they_are() {
    let sandbox = built();
    sandbox.write("out/map/yard.glb", "damaged");
    let script = "press Esc\nchoose Level\nchoose Yard\nexpect notice contains cannot\nexpect level is sprint";
    run(&mut headless(&sandbox, script));
}

#[test]
fn what_the_settings_name_and_no_recipe_uses_is_noted_and_passed_over() {
    let sandbox = built();
    sandbox.write("paddock.yaml", "game: { levels: [builtin:demo, yard], vehicles: [builtin:bicycle] }");
    let said = String::from_utf8(exits(&mut headless(&sandbox, "expect level is yard"), 0).stderr).unwrap();
    assert!(said.contains("`bicycle` of paddock.yaml is not in out/") && said.contains("`demo`"), "{said}");
}

#[test]
fn only_the_keys_that_apply_are_listed() {
    let said = plays(
        "print keys\npress Esc\nchoose Level\nchoose Yard\nprint keys\nsit pony\nprint keys
        press PadSouth\nprint keys",
    );
    let [car, on_foot, horse, pad] = said.lines().collect::<Vec<_>>()[..] else { panic!("{said}") };
    for (keys, listed, unlisted) in [
        (car, ["W / Up: Accelerate", "Space: Handbrake", "G: Start a race"], ["Walk", "Descend", "Turbo"]),
        (on_foot, ["W / Up: Walk forward", "Shift: Run", "E: Get in"], ["Gear", "Horn", "race"]),
        (horse, ["Space: Jump", "X: Faster gait", "E: Get out"], ["Handbrake", "Headlights", "race"]),
        (pad, ["RT: Accelerate", "A: Jump", "Right stick: Look"], ["Space", "Mouse", "Console"]),
    ] {
        assert!(listed.iter().all(|it| keys.contains(it)) && !unlisted.iter().any(|it| keys.contains(it)), "{keys}");
    }
}

#[test]
fn the_volume_scales_the_sound_and_a_new_quality_or_level_is_drawn() {
    let sandbox = built();
    let script =
        "wait 2 s\nshot low.png\npress Esc\npress 6\nhold Left\nrelease all\npress Left\npress Left\npress Left
        press Left\nexpect volume is 0.5\nchoose Quality\nchoose Restart\nwait 2 s\nshot high.png
        press Esc\nchoose Level\nchoose Yard\nshot yard.png";
    run(headless(&sandbox, script).args(["--wav", "heard.wav"]));
    let mut wav = hound::WavReader::open(sandbox.dir().join("heard.wav")).unwrap();
    let samples: Vec<f64> = wav.samples::<i16>().step_by(2).map(|sample| sample.unwrap().into()).collect();
    let level = |second: usize| samples[second * 48_000..][..45_000].iter().map(|it| it * it).sum::<f64>().sqrt();
    assert!((0.2..0.3).contains(&(level(3) / level(1))), "{} against {}", level(3), level(1));
    let [low, high, yard] = ["low.png", "high.png", "yard.png"].map(|file| picture(&sandbox, file));
    let grass = |picture| share(picture, [0.4, 0.7], |[red, green, blue]| green > red + 10 && green > blue + 20);
    let (cars, grass) = ([&low, &high].map(|it| share(it, [0.4, 0.8], is_red)), [&high, &yard].map(grass));
    assert!(low != high && cars.iter().all(|car| *car > 0.02), "{cars:?}");
    assert!(grass[0] > 0.05 && grass[1] < 0.01, "the yard is all concrete, but grass has {grass:?}");
}

#[test]
fn a_race_ends_on_its_results_while_the_car_drives_itself() {
    let said = plays(
        "autopilot on\nwait until race.time > 0 within 2 min\nautopilot off\nprint race.time\nexpect menu is none
        wait until menu is Results within 3 s\nexpect not paused\nexpect not mouse_held
        expect menu.rows is \"Race again, Next level, Drive on, Level, Vehicle, Quit\"
        watch speed\nwait 15 s\nexpect speed.min > 3
        press Esc\nwait 5 s\nexpect menu is none
        press G\nwait 15 s\nexpect race.laps is 0\nautopilot on\nwait until menu is Results within 2 min
        print race.time\nexpect race.position > 1
        choose Race again\nexpect race.laps is 0\nexpect menu is none\nwait 1 s\npress Esc\nchoose Restart\nwait 15 s
        autopilot on\nwait until menu is Results within 2 min\nprint race.time\nexpect race.position > 1
        choose Next level\nexpect level is yard",
    );
    // A player who sits on pole after the start is timed from the start, however they came to be there.
    let times = printed(&said, "race.time");
    assert!(times[1] > times[0] + 6.0 && times[2] > times[0] + 6.0, "{times:?}");
}

//! Real builds change `out/` under a running game. Each script prints `builds` when it is ready for the next.

use std::fs;

use super::project::{CAR, LEVEL, Playing, append, build, headless, project};
use super::{SAMPLE_RATE, assert_fires_at, is_red, picture, report, share};
use crate::support::{Sandbox, fails, run};

const NEXT: &str = "print builds\nwait for build within 5 min";

fn rebuild(game: &mut Playing, sandbox: &Sandbox, change: impl FnOnce()) {
    game.cue("builds");
    change();
    build(sandbox);
}

#[test]
fn a_car_at_speed_takes_a_new_shape_and_engine_and_drives_on() {
    let sandbox = project(&[]);
    let script = format!(
        "hold W for 4 s\nhold W\nmark before\nprint speed gear\nshot before.png\n{NEXT}\nshot after.png
         expect phase is seated\nexpect seat is driver\nexpect distance.before is 0\nexpect notice contains reloaded
         expect tune.engine.torque is 150\nwait 50 ms\nprint speed gear\nwait 1 s\nprint speed"
    );
    let mut game = Playing::start(&mut headless(&sandbox, &script));
    let (speed, gear) = (game.number("speed"), game.number("gear"));
    let lines = "let: { paint: paint_blue, roof: 140 cm }\nmotion: { wheeled: { engine: { torque: 150 Nm } } }";
    rebuild(&mut game, &sandbox, || append(&sandbox, CAR, lines));
    assert!(speed > 20.0 && gear > 1.0 && (game.number("speed") - speed).abs() < 0.3);
    assert_eq!(game.number("gear"), gear);
    // The engine that it had would have gained some 6 m/s.
    assert!((game.number("speed") - speed).abs() < 1.5);
    game.passes();
    let [before, after] = ["before.png", "after.png"].map(|file| share(&picture(&sandbox, file), [0.35, 0.8], is_red));
    assert!(before > 0.01 && after < before / 4.0, "red was {before} of the picture, and is {after}");
}

#[test]
fn sounds_effects_and_poses_change_as_they_play() {
    let tone = "kind: sound\ninputs: { rpm: { range: [0, 9000], default: 850 } }
nodes: { note: { partials: { base: rpm / 60, gain: 0.3, orders: { 3: 1 } } } }\noutput: note\n";
    let sandbox = project(&[
        (CAR, "extends: builtin:car\nsound: tone\neffects: { always: { effect: haze, when: running } }\n"),
        ("recipes/tone.yaml", tone),
        ("recipes/haze.yaml", "extends: builtin:tyre_smoke\ncap: 2\n"),
        ("recipes/driving.yaml", "extends: builtin:driving\n"),
    ]);
    let script = format!(
        "camera first-person\nwait 2 s\nexpect particles.haze between 1 and 2\nprint eyes.y\n{NEXT}
         wait 3 s\nexpect particles.haze > 4\nprint eyes.y"
    );
    let mut game = Playing::start(headless(&sandbox, &script).args(["--wav", "heard.wav"]));
    let eyes = game.number("eyes.y");
    rebuild(&mut game, &sandbox, || {
        sandbox.replace("recipes/tone.yaml", "3: 1", "9: 1");
        sandbox.replace("recipes/haze.yaml", "cap: 2", "cap: 200");
        append(&sandbox, "recipes/driving.yaml", "torso: { slouch: 40 deg, nod: 30 deg }");
    });
    assert!((game.number("eyes.y") - eyes).abs() > 0.01);
    game.passes();
    let mut wav = hound::WavReader::open(sandbox.dir().join("heard.wav")).unwrap();
    let heard: Vec<f32> = wav.samples::<i16>().step_by(2).map(|sample| f32::from(sample.unwrap())).collect();
    let second = |start: usize| &heard[start * SAMPLE_RATE as usize..][..SAMPLE_RATE as usize];
    assert_fires_at(second(1), 850.0, 0.03);
    assert_fires_at(second(4), 3.0 * 850.0, 0.03);
}

#[test]
fn vehicles_come_move_and_go_with_the_level_and_a_lost_seat_puts_the_player_down() {
    let sandbox = project(&[]);
    let script = format!(
        "sit car.rear_left\n{NEXT}\nexpect seat is rear_left\nexpect spare.x is 10\nexpect distance.wall > 0
         {NEXT}\nexpect spare.x is 20\nexpect phase is on_foot\nexpect fits\nexpect notice contains \"seat is gone\"
         sit spare\nhold W for 2 s\nmark there
         {NEXT}\nexpect phase is on_foot\nexpect notice contains \"seat is gone\"
         wait 1 s\nexpect fits\nexpect y between -0.1 and 0.1\nexpect distance.there < 5"
    );
    let mut game = Playing::start(&mut headless(&sandbox, &script));
    let spare = "  spare: { use: car, at: { across: 10 m } }\n";
    rebuild(&mut game, &sandbox, || {
        append(&sandbox, CAR, "seats: { passenger: null }");
        append(&sandbox, LEVEL, &format!("{spare}props: {{ wall: {{ use: builtin:wall, at: {{ along: -20 m }} }} }}"));
    });
    rebuild(&mut game, &sandbox, || {
        sandbox.replace(CAR, "passenger", "rear");
        sandbox.replace(LEVEL, "10 m", "20 m");
    });
    rebuild(&mut game, &sandbox, || sandbox.replace(LEVEL, &spare.replace("10", "20"), ""));
    game.passes();
}

#[test]
fn a_race_goes_on_until_its_road_changes_and_cars_rise_with_the_road() {
    let points = [(0, 0), (150, 0), (200, 70), (100, 140), (-150, 120), (-140, 0)];
    let points = points.map(|(along, across)| {
        format!("    p{}_{across}: {{ along: {along}, across: {across}, up: high }}\n", along + 200)
    });
    let track = format!("kind: track\nlet: {{ high: 0 m }}\nwidth: 12 m\ncentreline:\n  points:\n{}", points.concat());
    let level = "extends: builtin:outdoors\ntracks: [loop]\nplayer: { seated_in: car }
vehicles: { car: { use: car, grid: 1 } }\nrace: { laps: 3, racers: { rival: { use: car, pace: 0.9 } } }\n";
    let sandbox = project(&[("recipes/loop.yaml", &track), (LEVEL, level)]);
    let script = format!(
        "wait until rival.speed > 0.5\nhold W for 2 s\nhold Space\nwait until speed < 0.05\nwait until rival.distance.car > 60
         mark rival_was at rival\nprint race.position\n{NEXT}
         expect rival.distance.rival_was is 0\nwait 1 s\nexpect rival.speed > 5\nprint race.position\nmark was
         {NEXT}\nexpect notice contains \"race starts again\"\nexpect rival.speed < 0.1
         wait 2 s\nexpect phase is seated\nexpect distance.was < 0.5\nexpect car.y between 2.8 and 3.3
         wait until rival.speed > 5"
    );
    let mut game = Playing::start(&mut headless(&sandbox, &script));
    assert_eq!(game.number("race.position"), 2.0);
    rebuild(&mut game, &sandbox, || {
        append(&sandbox, CAR, "motion: { wheeled: { mass: 1300 kg } }");
        append(&sandbox, LEVEL, "props: { wall: { use: builtin:wall, at: { along: 0, across: 60 m } } }");
    });
    assert_eq!(game.number("race.position"), 2.0);
    rebuild(&mut game, &sandbox, || sandbox.replace("recipes/loop.yaml", "0 m }", "3 m }"));
    game.passes();
}

#[test]
fn a_horse_keeps_its_pace_and_a_turret_its_aim() {
    let [horse, turret] = ["recipes/horse.yaml", "recipes/turret.yaml"];
    let level = "extends: builtin:outdoors\nground: { size: 400 m, material: concrete }
vehicles: { horse: { use: horse, at: { along: 9 m } }, turret: { use: turret, at: { across: 9 m } } }\n";
    let files = [(horse, "extends: builtin:horse\n"), (turret, "extends: builtin:turret\n"), (LEVEL, level)];
    let sandbox = project(&files);
    let script = format!(
        "sit turret\nhold A for 1 s\nwait 1 s\nprint heading\nsit horse\nhold W\nwait 3 s\nprint speed\n{NEXT}
         wait 50 ms\nprint speed\nsit turret\nwait 50 ms\nprint heading"
    );
    let mut game = Playing::start(&mut headless(&sandbox, &script));
    let (aim, pace) = (game.number("heading"), game.number("speed"));
    rebuild(&mut game, &sandbox, || {
        [horse, turret].into_iter().for_each(|it| append(&sandbox, it, "fallback_exit: false"))
    });
    assert!(pace > 5.0 && (game.number("speed") - pace).abs() < 0.5);
    assert!(aim > 10.0 && (game.number("heading") - aim).abs() < 0.1);
    game.passes();
}

#[test]
fn no_part_of_a_broken_build_is_played_and_all_of_it_is_once_it_is_mended() {
    let sandbox = project(&[]);
    let broken = "print builds\nwait for broken build within 5 min";
    let script = format!(
        "{broken}\nexpect build.fault contains manifest.json\n{broken}\nexpect build.fault contains yard.glb
         expect tune.mass is 1500\nspawn car as spare at 10,0\nhold W for 1 s\nexpect speed > 3\nshot kept.png
         {NEXT}\nexpect build.fault is none\nexpect builds is 1\nexpect tune.mass is 1200"
    );
    let mut game = Playing::start(&mut headless(&sandbox, &script));
    append(&sandbox, CAR, "let: { paint: paint_blue }\nmotion: { wheeled: { mass: 1200 kg } }");
    sandbox.replace(LEVEL, "900 m", "800 m");
    run(sandbox.paddock().args(["build", "--out", "next"]));
    let put = |file: &str, bytes: &[u8]| {
        fs::rename(sandbox.write("staged", bytes), sandbox.dir().join("out").join(file)).unwrap();
    };
    let next = |file: &str| fs::read(sandbox.dir().join("next").join(file)).unwrap();

    game.cue("builds");
    put("manifest.json", &next("manifest.json")[..100]);
    game.cue("builds");
    let files = crate::support::files_under(&sandbox.dir().join("next"));
    files.iter().filter(|file| *file != "manifest.json").for_each(|file| put(file, &next(file)));
    put("map/yard.glb", &next("map/yard.glb")[..100]);
    put("manifest.json", &next("manifest.json"));
    // The manifest stays as it is: only the damaged file is written again.
    rebuild(&mut game, &sandbox, || {});
    game.passes();
    assert!(share(&picture(&sandbox, "kept.png"), [0.35, 0.8], is_red) > 0.01, "the old, red car is not drawn");
}

#[test]
fn a_script_ends_the_same_however_long_it_waited_for_the_build() {
    let sandbox = project(&[]);
    let script = format!("hold W D for 1 s\n{NEXT}\nhold W for 1 s");
    let hashes = [0, 400].map(|delay| {
        sandbox.write(CAR, "extends: builtin:car\n");
        build(&sandbox);
        let mut game = Playing::start(headless(&sandbox, &script).args(["--report", "report.json"]));
        rebuild(&mut game, &sandbox, || {
            std::thread::sleep(std::time::Duration::from_millis(delay));
            append(&sandbox, CAR, "motion: { wheeled: { mass: 1200 kg } }");
        });
        game.passes();
        report(&sandbox)["state_hash"].clone()
    });
    assert!(hashes[0].is_string() && hashes[0] == hashes[1], "{hashes:?}");
    let message = fails(&mut headless(&sandbox, "wait for build within 100 ms"));
    assert!(message.contains("gave up after 0.1 s: out/ holds the build that is playing"), "{message}");
}

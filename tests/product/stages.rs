//! A stage as a player meets it: best times, the ghost, and the weather.

use serde_json::Value;

use crate::support::{Sandbox, exits, run};

/// A level `sprint` on 500 m of gravel, whose `extends` has `skies` too.
fn sprint(skies: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let road =
        "centreline: { closed: false, points: [{ along: 0 }, { along: 250 m }, { along: 500 m, across: 40 m }] }";
    sandbox.write(
        "recipes/road.yaml",
        format!("kind: track\nmaterial: dirt\nwidth: 8 m\nrace: {{ grid_slots: 2 }}\n{road}"),
    );
    let level = "tracks: [road]\nvehicles: { car: { use: builtin:car, grid: 1 } }\nplayer: { seated_in: car }\nrace: { racers: {} }";
    sandbox.write("recipes/sprint.yaml", format!("extends: [builtin:outdoors{skies}]\n{level}"));
    run(sandbox.paddock().arg("build"));
    sandbox
}

fn play(sandbox: &Sandbox, script: &str) -> String {
    sandbox.write("run.play", script);
    let flags = ["play", "--headless", "--size", "320x180", "--script", "run.play", "--save", "saves/sprint.json"];
    let output = exits(sandbox.paddock().args(flags), 0);
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_best_time_is_saved_with_a_ghost_and_only_a_better_one_replaces_it() {
    let sandbox = sprint("");
    let best = || serde_json::from_str::<Value>(&sandbox.read("saves/sprint.best.json")).unwrap()["runs"][0].take();
    let finish = "autopilot on\nwait until race.time > 0 within 90 s\nwait 1 s\n";
    // A slow run, which sets off and then dawdles.
    play(
        &sandbox,
        &format!("expect race.best is 0\nwait 5 s\nhold W for 2 s\nwait 4 s\nexpect not race.ghost\n{finish}"),
    );
    let slow = best();
    assert!(slow["splits"].as_array().unwrap().len() == 2 && slow["vehicle"] == "car", "{slow}");
    play(&sandbox, &format!("autopilot on\nwait 9 s\nexpect race.best > 10\nexpect race.ghost\n{finish}"));
    let quick = best();
    assert!(quick["time"].as_f64().unwrap() < slow["time"].as_f64().unwrap() - 1.0);
    play(&sandbox, &format!("wait 5 s\nhold W for 2 s\nwait 8 s\n{finish}"));
    assert_eq!(best(), quick);

    sandbox.replace("recipes/road.yaml", "across: 40 m", "across: 60 m");
    run(sandbox.paddock().arg("build"));
    play(&sandbox, "autopilot on\nwait 9 s\nexpect race.best is 0\nexpect not race.ghost");
    assert_eq!(best(), quick, "a time on the road as it was is kept");

    sandbox.write("saves/sprint.best.json", "{ cut short");
    assert!(play(&sandbox, finish).contains("sprint.best.json"));
    assert!(
        crate::support::files_under(&sandbox.dir().join("saves"))
            .iter()
            .any(|file| sandbox.read(&format!("saves/{file}")) == "{ cut short")
    );
}

#[test]
fn on_a_wet_night_rain_falls_tyres_spray_and_the_headlights_light_the_road() {
    let sandbox = sprint(", builtin:night, builtin:rain");
    let level: Value = serde_json::from_str(&sandbox.read("out/map/sprint.json")).unwrap();
    assert!((level["surfaces"]["dirt.packed"]["grip"].as_f64().unwrap() - 0.68 * 0.85).abs() < 1e-3);
    let look = "hide hud\ncamera free car+0,9,4 at car+0,0,14\nwait 0.5 s";
    let drive = "autopilot on\nwait until speed > 15\nexpect particles.raindrops > 1000\nexpect particles.spray > 5";
    play(&sandbox, &format!("{look}\nexpect car.lights\nshot on.png\npress L\nwait 0.5 s\nshot off.png\n{drive}"));
    let ahead = |file: &str| {
        let picture = image::open(sandbox.dir().join(file)).unwrap().into_luma8();
        (150..170)
            .flat_map(|x| (80..100).map(move |y| (x, y)))
            .map(|(x, y)| f32::from(picture.get_pixel(x, y).0[0]))
            .sum::<f32>()
            / 400.0
    };
    assert!(ahead("on.png") > ahead("off.png") + 60.0, "{} and {}", ahead("on.png"), ahead("off.png"));
}

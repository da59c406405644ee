//! `paddock diff`.

use std::fs;

use serde_json::{Value, json};

use super::{committed, git, hashes, small_project};
use crate::support::{Sandbox, exits, fails, node, run};

fn diff(sandbox: &Sandbox, arguments: &[&str]) -> String {
    String::from_utf8(exits(sandbox.paddock().arg("diff").args(arguments), 3).stdout).unwrap()
}

fn line<'a>(text: &'a str, asset: &str) -> &'a str {
    text.lines().find(|line| line.starts_with(&format!("{asset}: "))).unwrap_or_else(|| panic!("no {asset} in\n{text}"))
}

#[test]
fn it_tells_edits_and_their_effects_and_writes_nothing() {
    let sandbox = committed(small_project());
    assert_eq!(run(sandbox.paddock().arg("diff")), "No asset differs from HEAD\n");
    let length = |sandbox: &Sandbox| {
        serde_json::from_str::<Value>(&sandbox.read("out/map/loop.json")).unwrap()["length"].as_f64().unwrap()
    };
    let (built, old_length) = (hashes(&sandbox, "out"), length(&sandbox));
    sandbox.replace("recipes/crate.yaml", "side: 80 cm", "side: 1 m");
    sandbox.replace("recipes/hum.yaml", "gain: 0.1", "gain: 0.05");
    sandbox.replace("survey/loop.csv", "\n60.0,0.0", "\n70.0,0.0");
    sandbox.write("recipes/box.yaml", "extends: crate");
    let status = git(&sandbox, &["status", "--porcelain"]);

    let text = diff(&sandbox, &[]);
    assert_eq!((hashes(&sandbox, "out"), git(&sandbox, &["status", "--porcelain"])), (built, status));
    let told = "crate: side 80 cm -> 1 m; 3 parts moved (body, hatch, beacon); length 80 cm -> 100 cm; width 80 cm -> 100 cm; height 88 cm -> 108 cm";
    assert_eq!(line(&text, "crate"), told);
    assert!(line(&text, "hum").starts_with("hum: nodes.crank.partials.gain 0.1 -> 0.05; 6.0 LU quieter"), "{text}");
    assert_eq!((line(&text, "box"), line(&text, "yard")), ("box: new prop", "yard: its geometry changed"));
    run(sandbox.paddock().arg("build"));
    assert!(line(&text, "loop").contains(&format!("; {:.0} m longer", length(&sandbox) - old_length)), "{text}");
    assert_eq!(diff(&sandbox, &["main"]), text);

    let report: Value = serde_json::from_str(&diff(&sandbox, &["--json"])).unwrap();
    let change =
        report["changes"].as_array().unwrap().iter().find(|change| change["names"] == json!(["crate"])).unwrap();
    assert_eq!(change["edits"], json!([{ "what": "side", "values": ["80 cm", "1 m"] }]));
    assert!(diff(&sandbox, &["--markdown"]).contains("**`crate`** (prop)\n\n- side 80 cm → 1 m\n"));
}

#[test]
fn cars_that_change_alike_are_told_once_with_their_handling_and_headroom() {
    let sandbox = Sandbox::new();
    sandbox.write("recipes/car.yaml", "extends: builtin:car");
    sandbox.write("recipes/taxi.yaml", "extends: car\nlet: { paint: paint_yellow }");
    sandbox.write("recipes/driver.yaml", "extends: builtin:mannequin");
    let sandbox = committed(sandbox);
    let change = "\nlet: { roof: 133 cm }\nmotion: { wheeled: { centre_of_mass: { up: 30 cm } } }";
    sandbox.write("recipes/car.yaml", format!("extends: builtin:car{change}"));
    let text = diff(&sandbox, &[]);
    assert_eq!(text.lines().count(), 1, "{text}");
    // The threshold goes inversely with the height of the centre of mass, which was 42 cm.
    for fact in [
        "car, taxi: roof 128 cm -> 133 cm",
        " parts moved",
        "height 145 cm -> 150 cm",
        "rollover threshold 1.85 g -> 2.58 g",
        "passenger's headroom 5 cm -> 10 cm",
    ] {
        assert!(text.contains(fact), "no {fact} in {text}");
    }
}

#[test]
fn two_folders_are_compared_with_or_without_their_binaries() {
    let sandbox = small_project();
    run(sandbox.paddock().args(["build", "--out", "before"]));
    sandbox.replace("recipes/palette.yaml", "#8a6a40", "#a0a0a0");
    fs::remove_file(sandbox.dir().join("recipes/hum.yaml")).unwrap();
    run(sandbox.paddock().arg("build"));
    let text = diff(&sandbox, &["--old", "before"]);
    assert_eq!(line(&text, "palette"), "palette: materials.timber.colour #8a6a40 -> #a0a0a0");
    assert_eq!(
        (line(&text, "crate"), line(&text, "hum")),
        ("crate: 1 material changed (timber)", "hum: sound removed")
    );
    assert_eq!(diff(&sandbox, &["--old", "before", "--out", "out"]), text);

    fs::remove_file(sandbox.dir().join("before/manifest.json")).unwrap();
    let output = exits(sandbox.paddock().args(["diff", "--old", "before"]), 3);
    assert!(String::from_utf8_lossy(&output.stderr).contains("only its text is compared"));
    assert_eq!(line(&String::from_utf8_lossy(&output.stdout), "crate"), "crate: its drawing changed");
}

#[test]
fn what_cannot_be_compared_is_said() {
    let sandbox = small_project();
    assert!(
        fails(sandbox.paddock().arg("diff").env("GIT_CEILING_DIRECTORIES", std::env::temp_dir())).contains("--old DIR")
    );
    assert!(
        fails(sandbox.paddock().args(["diff", "--old", "survey"])).contains("survey has nothing that Paddock built")
    );
    let sandbox = committed(sandbox);
    assert!(fails(sandbox.paddock().args(["diff", "--", "--output=x"])).contains("no revision `--output=x`"));
    assert!(fails(sandbox.paddock().args(["diff", "--html", "recipes/hum.yaml"])).contains("end its name in `.html`"));
    sandbox.replace("recipes/hum.yaml", "gain: 0.1", "gian: 0.2");
    assert!(fails(sandbox.paddock().arg("diff")).contains("hum.yaml:7:"));
    git(&sandbox, &["commit", "-am", "Break it"]);
    sandbox.replace("recipes/hum.yaml", "gian", "gain");
    let output = exits(sandbox.paddock().arg("diff"), 3);
    assert!(String::from_utf8_lossy(&output.stderr).contains("the recipes at HEAD do not build"));
    assert!(String::from_utf8_lossy(&output.stdout).starts_with("hum: 6.0 LU louder"));
}

#[test]
fn the_page_shows_and_plays_both_sides_in_a_browser_and_users_text_stays_text() {
    const TITLE: &str = "</td><script>alert(1)</script> `@all` [a](b)";
    let sandbox = committed(small_project());
    sandbox.replace("recipes/yard.yaml", "WELCOME", &json!(TITLE).to_string());
    sandbox.replace("recipes/hum.yaml", "gain: 0.1", "gain: 0.2");
    sandbox.write("recipes/a&amp;'b.yaml", "extends: crate");
    let comment = diff(&sandbox, &["--markdown", "--html", "review/page.html"]);
    assert!(comment.contains(&format!("WELCOME → `` {TITLE} ``")) && comment.contains("**`a&amp;'b`**"), "{comment}");

    let seen: Value =
        serde_json::from_str(&run(node().arg("checks/review_page.mjs").arg(sandbox.dir().join("review/page.html"))))
            .unwrap();
    let text = seen["text"].as_str().unwrap();
    assert!(
        text.contains(TITLE) && text.contains("a&amp;'b") && text.contains("6.0 LU louder") && !text.contains("Note:"),
        "{text}"
    );
    assert_eq!(seen["scripts"], 0);
    assert_eq!(seen["key_wrapping"], "normal", "a key must not break within a word");
    assert_eq!(seen["after_colour"], "rgb(26, 86, 176)", "blue says neither good nor bad");
    // The spectrograms, the level's pictures, and the new prop's picture and drawing.
    let pictures = ["hum, Before", "hum, After", "yard, Before", "yard, After", "a&amp;'b, After", "a&amp;'b, After"];
    assert_eq!(seen["pictures"], json!(pictures));
    let [before, after] = [0, 1].map(|side| seen["sound_levels"][side].as_f64().unwrap());
    assert!((after / before - 2.0).abs() < 0.02, "{before} {after}");
}

#[test]
fn a_change_to_a_road_a_surface_the_weather_or_a_car_is_told_in_lap_time_and_other_assets_keep_quiet() {
    let sandbox = Sandbox::new();
    let points = "[{ along: 0 }, { along: 200 }, { along: 400 }, { along: 470, across: 70 }, { along: 400, across: 140 }, \
                  { along: 200, across: 140 }, { along: 0, across: 140 }, { along: -70, across: 70 }]";
    sandbox.write(
        "recipes/ring.yaml",
        format!("kind: track\nterrain: {{ extent: 100 m }}\ncentreline: {{ points: {points} }}"),
    );
    sandbox.write("recipes/car.yaml", "extends: builtin:car");
    sandbox.write(
        "recipes/day.yaml",
        "extends: builtin:outdoors\ntracks: [ring]\nvehicles: { car: { use: car, grid: 1 } }",
    );
    sandbox.write("recipes/kite.yaml", "kind: prop\nparts: { a: { sphere: { centre: { up: 1 }, radius: 1 }, material: iron }, b: { sphere: { centre: { up: 9 }, radius: 1 }, material: iron } }");
    assert!(String::from_utf8(exits(sandbox.paddock().arg("build"), 0).stderr).unwrap().contains("kite.yaml"));
    let sandbox = committed(sandbox);
    // How much longer a lap takes after `edit`, as the line of `asset` tells it.
    let slower = |(file, from, to): (&str, &str, &str), asset: &str, fact: &str| {
        let before = sandbox.read(file);
        sandbox.replace(file, from, to);
        let output = exits(sandbox.paddock().arg("diff").args((asset == "ring").then_some("--html=review.html")), 3);
        sandbox.write(file, before);
        assert!(!String::from_utf8(output.stderr).unwrap().contains("kite"));
        let text = String::from_utf8(output.stdout).unwrap();
        let times = line(&text, asset).split_once(fact).unwrap_or_else(|| panic!("no {fact} in {text}")).1;
        let seconds: Vec<f32> = times.split(' ').filter_map(|word| word.parse().ok()).collect();
        (seconds[1] - seconds[0], text)
    };
    let (by, text) = slower(("recipes/ring.yaml", "along: 470", "along: 530"), "ring", "predicted lap time of car");
    assert!(by > 1.0 && text.contains("of road moved, by up to 6"), "{text}");
    let page = sandbox.read("review.html");
    assert!(page.contains("The old line over the new") && page.contains("<h3>At 5"));
    assert!(
        slower(
            ("recipes/ring.yaml", "kind: track", "kind: track\nmaterial: snow"),
            "ring",
            "predicted lap time of car"
        )
        .0 > 8.0
    );
    assert!(slower(("recipes/day.yaml", "tracks:", "wet: 1\ntracks:"), "day", "predicted lap time of car").0 > 2.0);
    let heavier = ("recipes/car.yaml", "builtin:car", "builtin:car\nmotion: { wheeled: { mass: 1900 kg } }");
    assert!(slower(heavier, "car", "predicted lap time on ring").0 > 0.1);
}

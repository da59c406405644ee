//! `examples/three`, played in headless Chromium.

use std::path::Path;

use realfft::RealFftPlanner;
use serde_json::Value;

use crate::support::{node, root, run};
use crate::{assets, browser_folder};

/// Runs one of the sessions of `tests/checks/game.mjs`, whose pictures go into the target folder.
fn play(session: &str) -> Value {
    let mut browse = node();
    browse.args(["checks/game.mjs", session]).arg(browser_folder().join("site")).arg(assets());
    serde_json::from_str(&run(browse.arg(env!("CARGO_TARGET_TMPDIR")))).unwrap()
}

pub(crate) fn number(value: &Value) -> f32 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number")) as f32
}

/// The revs of a four-stroke, whose sound repeats every two turns: those whose orders are loudest.
pub(crate) fn revs_heard(samples: &[f32], rate: f32, shown: f32) -> f32 {
    const PADDED: usize = 1 << 18;
    let hann = |index: usize| 1.0 - libm::cosf(std::f32::consts::TAU * index as f32 / samples.len() as f32);
    let mut windowed: Vec<f32> = samples.iter().enumerate().map(|(index, sample)| sample * hann(index)).collect();
    windowed.resize(PADDED, 0.0);
    let transform = RealFftPlanner::new().plan_fft_forward(PADDED);
    let mut bins = transform.make_output_vec();
    transform.process(&mut windowed, &mut bins).unwrap();
    let strength = |rpm: &f32| {
        (1..=32_u8)
            .map(|order| bins[(f32::from(order) * rpm / 120.0 * PADDED as f32 / rate).round() as usize].norm())
            .sum::<f32>()
    };
    (700..1400_u16)
        .map(|share| shown * f32::from(share) / 1000.0)
        .max_by(|a, b| strength(a).total_cmp(&strength(b)))
        .unwrap()
}

/// The share of the pixels between these shares of the width and of the height whose colour passes `test`.
pub(crate) fn share(picture: &image::RgbImage, across: [f32; 2], down: [f32; 2], test: fn([f32; 3]) -> bool) -> f32 {
    let span = |ends: [f32; 2], size: u32| (ends[0] * size as f32) as u32..(ends[1] * size as f32) as u32;
    let pixels = span(across, picture.width()).flat_map(|x| span(down, picture.height()).map(move |y| (x, y)));
    let passes: Vec<bool> = pixels.map(|(x, y)| test(picture.get_pixel(x, y).0.map(f32::from))).collect();
    passes.iter().filter(|passes| **passes).count() as f32 / passes.len() as f32
}

fn picture(name: &str) -> image::RgbImage {
    image::open(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("game_{name}.png"))).unwrap().to_rgb8()
}

#[test]
fn a_lap_on_the_keys_is_timed_seen_and_heard() {
    let report = play("lap");
    let text = |key: &str| report[key].as_str().unwrap();
    println!("{}, {}", text("banner"), report["own"]);
    assert!(report["progress"].as_array().unwrap().len() > 3 && text("countdown") == "3", "{}", report["progress"]);
    assert!(text("banner").starts_with("You finished") && report["own"]["resets"] == 0);
    assert!((35.0..80.0).contains(&number(&report["own"]["lapTimes"][0])) && number(&report["rivalsCovered"]) > 500.0);
    assert!(number(&report["smoke"]) > 20.0 && number(&report["marks"]) > 20.0 && number(&report["handMoved"]) > 0.05);

    assert!(
        (number(&report["best"]) - number(&report["own"]["lapTimes"][0])).abs() < 0.01 && report["ghost"].is_object()
    );

    let notes = report["notes"].as_array().unwrap();
    let shown = |note: &Value| note["shown"].as_str().unwrap().strip_suffix(" RPM").unwrap().parse::<f32>().unwrap();
    assert!(
        notes.len() == 3
            && notes.iter().any(|note| shown(note) > 1.3 * shown(&notes[0]) || shown(note) < shown(&notes[0]) / 1.3)
    );
    for note in notes {
        let samples: Vec<f32> = note["samples"].as_array().unwrap().iter().map(number).collect();
        let heard = revs_heard(&samples, number(&note["rate"]), shown(note));
        println!("{heard:.0} RPM is heard for {} shown", shown(note));
        assert!((heard / shown(note) - 1.0).abs() < 0.01);
    }

    let grid = picture("grid");
    let car = share(&grid, [0.42, 0.58], [0.55, 0.8], |[r, g, b]| r > 60.0 && r > 2.0 * g.max(b));
    let sky = share(&grid, [0.3, 0.8], [0.0, 0.1], |[r, g, b]| b > 150.0 && b > g && g > r);
    assert!(car > 0.2 && sky > 0.3, "car {car}, sky {sky}");
    if std::env::var_os("PADDOCK_BLESS").is_some() {
        picture("racing").save(root().join("docs/gallery/three.png")).unwrap();
    }
}

#[test]
fn the_stage_is_driven_and_drawn_from_the_forest_to_the_snow() {
    let own = &play("stage")["own"];
    assert!(number(&own["covered"]) > 2000.0 && own["splits"].as_array().unwrap().len() == 2, "{own}");
    let green = share(&picture("forest"), [0.0, 0.25], [0.3, 0.6], |[r, g, b]| g > r && g > b);
    let white = share(&picture("snow"), [0.7, 0.95], [0.45, 0.6], |colour| colour.iter().all(|it| *it > 140.0));
    assert!(green > 0.5 && white > 0.5, "green {green}, white {white}");
}

#[test]
fn a_gamepad_and_two_thumbs_drive_too() {
    let report = play("hands");
    for hands in ["pad", "touch"] {
        assert!(number(&report[hands]["speed"]) > 5.0 && number(&report[hands]["steer"]) > 0.3, "{report}");
    }
    assert!(number(&report["pad"]["throttle"]) == 0.5 && number(&report["lifted"]) == 0.0, "{report}");
}

#[test]
fn the_page_says_what_it_lacks() {
    let report = play("faults");
    let says = |fault: &str, words: &str| assert!(report[fault].as_str().unwrap().contains(words), "{report}");
    says("noWebgl", "needs WebGL 2");
    says("noFile", "/assets/map/car.glb: the server answered 404");
    says("noScript", "main.js");
    says("noVehicle", "the level has no vehicle `<b>cart</b>`");
}

//! The game, played by scripts and by real keys, and judged by its pictures and its sound.

mod built_folder;
mod lod;
mod menu;
mod pictures;
mod project;
mod reloading;
mod starting;
mod tuning;
#[cfg(target_os = "linux")]
mod window;

use std::process::Command;

use image::RgbImage;
use realfft::RealFftPlanner;
use serde_json::Value;

use crate::support::{Sandbox, corpus, demo, root, run};

const SAMPLE_RATE: f32 = 48_000.0;

/// Small and plain, since the tests draw without a graphics card.
const QUICK: [&str; 4] = ["--quality", "low", "--size", "320x180"];

fn play(sandbox: &Sandbox) -> Command {
    let mut command = sandbox.paddock();
    command.args(["play", "--out"]).arg(demo()).env("XDG_RUNTIME_DIR", sandbox.dir());
    command
}

/// Plays `script` headless, and returns what it printed.
fn play_script(sandbox: &Sandbox, script: &str, flags: &[&str]) -> String {
    run(play(sandbox).args(["--headless", "--script"]).arg(sandbox.write("test.play", script)).args(flags))
}

fn picture(sandbox: &Sandbox, file: &str) -> RgbImage {
    image::open(sandbox.dir().join(file)).unwrap().into_rgb8()
}

fn report(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read("report.json")).unwrap()
}

/// The share of the pixels in `rows`, which runs from 0 at the top to 1, for which `test` holds.
fn share(picture: &RgbImage, rows: [f32; 2], test: impl Fn([i32; 3]) -> bool) -> f32 {
    let [first, last] = rows.map(|row| (row * picture.height() as f32) as usize * picture.width() as usize);
    let pixels = picture.pixels().take(last).skip(first);
    pixels.filter(|pixel| test(pixel.0.map(i32::from))).count() as f32 / (last - first) as f32
}

/// The share of the pixels whose mean level is higher in `picture` than in `other`, by more than `levels`.
fn brighter(picture: &RgbImage, other: &RgbImage, levels: i32) -> f32 {
    let sum = |pixel: &image::Rgb<u8>| pixel.0.map(i32::from).iter().sum::<i32>();
    let pairs = picture.pixels().zip(other.pixels());
    pairs.filter(|(a, b)| sum(a) - sum(b) > 3 * levels).count() as f32 / picture.pixels().len() as f32
}

fn is_red([red, green, blue]: [i32; 3]) -> bool {
    red > 70 && red > 2 * green && red > 2 * blue
}

/// Every value that a script printed for `fact`.
fn printed(output: &str, fact: &str) -> Vec<f32> {
    let values = output.lines().filter_map(|line| line.strip_prefix(fact)?.strip_prefix(" = "));
    values.map(|value| value.parse().unwrap()).collect()
}

/// The strongest frequency in `samples`, from below any idle to above any red line.
fn loudest_frequency(samples: &[f32]) -> f32 {
    let fft = RealFftPlanner::new().plan_fft_forward(1 << 18);
    let (mut padded, mut spectrum) = (fft.make_input_vec(), fft.make_output_vec());
    for (index, (slot, sample)) in padded.iter_mut().zip(samples).enumerate() {
        *slot = sample * (1.0 - libm::cosf(std::f32::consts::TAU * index as f32 / samples.len() as f32));
    }
    fft.process(&mut padded, &mut spectrum).unwrap();
    let bins = spectrum
        .iter()
        .enumerate()
        .map(|(bin, level)| (bin as f32 * SAMPLE_RATE / padded.len() as f32, level.norm_sqr()));
    bins.filter(|(hertz, _)| (15.0..1500.0).contains(hertz)).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

/// A four-stroke six fires three times a revolution.
fn fires_at(samples: &[f32], rpm: f32, tolerance: f32) -> bool {
    (loudest_frequency(samples) / (rpm / 60.0 * 3.0) - 1.0).abs() < tolerance
}

fn assert_fires_at(samples: &[f32], rpm: f32, tolerance: f32) {
    assert!(fires_at(samples, rpm, tolerance), "at {rpm} rpm, {} Hz is loudest", loudest_frequency(samples));
}

#[test]
fn the_spine_is_heard_at_its_revs_and_leaves_smoke_and_rubber() {
    let sandbox = Sandbox::new();
    let mut command = play(&sandbox);
    command
        .args(QUICK)
        .args(["--headless", "--wav", "spine.wav", "--script"])
        .arg(root().join("tests/play/spine.play"));
    let output = run(&mut command);

    let mut wav = hound::WavReader::open(sandbox.dir().join("spine.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().sample_rate as f32), (2, SAMPLE_RATE));
    let left: Vec<f32> = wav.samples::<i16>().step_by(2).map(|sample| f32::from(sample.unwrap())).collect();
    let (times, revs) = (printed(&output, "time"), printed(&output, "rpm"));
    assert!(revs.len() == 2 && revs[1] > 2.0 * revs[0], "the script should print an idle, then a cruise: {revs:?}");
    for (time, rpm) in times.into_iter().zip(revs) {
        let [from, to] = [time - 0.2, time + 0.2].map(|seconds| (seconds * SAMPLE_RATE) as usize);
        assert_fires_at(&left[from..to], rpm, 0.02);
    }

    let slide = picture(&sandbox, "spine-slide.png");
    assert!(share(&slide, [0.35, 0.7], is_red) > 0.02, "the car is not in the middle of the picture");
    let (marked, clean) = (picture(&sandbox, "spine-marked.png"), picture(&sandbox, "spine-clean.png"));
    let rubber = brighter(&clean, &marked, 30);
    assert!(rubber > 0.005, "rubber darkens {rubber} of the ground");
    assert!(brighter(&marked, &clean, 30) < rubber / 10.0, "something besides the rubber changed");
}

#[test]
fn the_demo_stays_within_300_draw_calls_and_reports_its_time_by_part() {
    let sandbox = Sandbox::new();
    let script = "shot plaza.png\ncamera free 0,40,-60 at 0,0,200\nshot above.png\n";
    play_script(&sandbox, script, &["--size", "480x270", "--report", "report.json"]);
    let report = report(&sandbox);
    assert_eq!(report["frames"], 2);
    assert!((30..=300).contains(&report["draws"].as_u64().unwrap()), "{report:#}");
    assert!(report["triangles"].as_u64().unwrap() > 100_000, "{report:#}");
    for part in ["simulation", "scene", "draw"] {
        assert!(report["parts"][part]["mean_ms"].as_f64().unwrap() > 0.0, "{report:#}");
    }
    let sky = share(&picture(&sandbox, "plaza.png"), [0.0, 0.1], |[red, _, blue]| blue > red + 40);
    assert!(sky > 0.2, "{sky} of the top of the first picture is blue");
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn spa_stays_within_300_draw_calls() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.paddock();
    command
        .args(["play", "--track"])
        .arg(corpus().join("circuits/tumftm/Spa.csv"))
        .env("XDG_RUNTIME_DIR", sandbox.dir());
    let script = sandbox.write("spa.play", "expect phase is seated\nshot grid.png\n");
    run(command.args(["--headless", "--size", "480x270", "--report", "report.json", "--script"]).arg(script));
    assert!((30..=300).contains(&report(&sandbox)["draws"].as_u64().unwrap()), "{:#}", report(&sandbox));
    assert!(share(&picture(&sandbox, "grid.png"), [0.45, 0.8], is_red) > 0.01, "the player's car is not in view");
}

#[test]
fn a_headless_run_can_draw_every_few_steps_and_reports_each_pass_of_the_gpu() {
    let sandbox = Sandbox::new();
    let flags = ["--size", "160x90", "--quality", "low", "--draw", "10", "--report", "report.json"];
    play_script(&sandbox, "wait 0.4 s", &flags);
    let report = report(&sandbox);
    let mean = |pass: &str| report["gpu"][pass]["mean_ms"].as_f64().unwrap_or_else(|| panic!("{report:#}"));
    assert!(report["frames"] == 3 && report["gpu"]["whole"]["calls"] == 3, "{report:#}");
    for pass in ["shadows", "reflections", "depth", "occlusion", "shading", "glow", "hud"] {
        assert!((0.0..=mean("whole")).contains(&mean(pass)), "{report:#}");
    }
    assert!(mean("shading") > 0.0 && report["adapter_is_software"].is_boolean());
}

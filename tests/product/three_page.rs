//! `examples/three`, in headless Chromium.

use std::path::Path;

use realfft::RealFftPlanner;
use serde::Deserialize;

use crate::support::{Sandbox, node, root, run};

/// None is on a rung, so each is a fade between two loops that are both off their own pitch.
const SPEEDS: [f32; 4] = [1400.0, 2500.0, 4100.0, 6200.0];
/// Of a four-stroke six.
const FIRINGS_A_TURN: f32 = 3.0;

#[derive(Deserialize)]
struct Report {
    before: String,
    revving: String,
    lifted: String,
    /// A second of sound at each of the speeds.
    on_load: Vec<Vec<f32>>,
    off_load: Vec<Vec<f32>>,
}

/// The strongest frequency within a quarter of `near`. A second of samples has a bin for each hertz.
fn pitch(samples: &[f32], near: f32) -> f32 {
    let transform = RealFftPlanner::new().plan_fft_forward(samples.len());
    let mut bins = transform.make_output_vec();
    transform.process(&mut samples.to_vec(), &mut bins).unwrap();
    let band = (0.75 * near) as usize..(1.25 * near) as usize;
    band.max_by(|a, b| bins[*a].norm_sqr().total_cmp(&bins[*b].norm_sqr())).unwrap() as f32
}

fn decibels(samples: &[f32]) -> f32 {
    10.0 * libm::log10f(samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32)
}

/// The level of the patch itself, once it has settled.
fn live_level(sandbox: &Sandbox, rpm: f32, throttle: u8) -> f32 {
    let inputs = [format!("--set=rpm={rpm}"), format!("--set=throttle={throttle}")];
    run(sandbox.paddock().args(["audio", "render", "six", "--seconds=3", "--float", "-o", "live.wav"]).args(inputs));
    let wav = hound::WavReader::open(sandbox.dir().join("live.wav")).unwrap();
    decibels(&wav.into_samples().skip(96_000).map(Result::unwrap).collect::<Vec<f32>>())
}

/// The share of the pixels between these shares of the width and of the height whose colour passes `test`.
fn share(picture: &image::RgbImage, across: [f32; 2], down: [f32; 2], test: fn([f32; 3]) -> bool) -> f32 {
    let span = |ends: [f32; 2], size: u32| (ends[0] * size as f32) as u32..(ends[1] * size as f32) as u32;
    let pixels = span(across, picture.width()).flat_map(|x| span(down, picture.height()).map(move |y| (x, y)));
    let passes: Vec<bool> = pixels.map(|(x, y)| test(picture.get_pixel(x, y).0.map(f32::from))).collect();
    passes.iter().filter(|passes| **passes).count() as f32 / passes.len() as f32
}

#[test]
fn the_page_shows_the_level_and_revs_the_engine() {
    let sandbox = Sandbox::new();
    let level = ["map", "--profile=web", "--out=assets", "--recipes"];
    run(sandbox.paddock().args(level).arg(root().join("recipes")));
    run(sandbox.paddock().args(["audio", "ladder", "six", "-o", "assets/ladder"]));
    let shot = Path::new(env!("CARGO_TARGET_TMPDIR")).join("three_page.png");
    let mut browse = node();
    browse.arg("checks/three_page.mjs").arg(sandbox.dir().join("assets")).arg(&shot);
    let report: Report = serde_json::from_str(&run(browse.args(SPEEDS.map(|rpm| rpm.to_string())))).unwrap();

    let picture = image::open(&shot).unwrap().to_rgb8();
    let car = share(&picture, [0.35, 0.65], [0.4, 0.65], |[r, g, b]| r > 60.0 && r > 2.0 * g.max(b));
    let sky = share(&picture, [0.0, 1.0], [0.0, 0.1], |[r, g, b]| b > 150.0 && b > g && g > r);
    let plants = share(&picture, [0.0, 1.0], [0.1, 0.5], |[r, g, b]| g > r && g > 1.3 * b);
    assert!(car > 0.25 && sky > 0.3 && plants > 0.05, "car {car}, sky {sky}, plants {plants} in {}", shot.display());

    if std::env::var_os("PADDOCK_BLESS").is_some() {
        std::fs::copy(&shot, root().join("docs/gallery/three.png")).unwrap();
    }

    let shown = |text: &str| text.strip_suffix(" RPM").unwrap().parse::<f32>().unwrap();
    assert_eq!(report.before, "Engine off");
    assert!(shown(&report.revving) > 5000.0 && shown(&report.lifted) < 3000.0);

    for (index, rpm) in SPEEDS.into_iter().enumerate() {
        let firing = rpm / 60.0 * FIRINGS_A_TURN;
        for (throttle, heard) in [(0, &report.off_load[index]), (1, &report.on_load[index])] {
            let (pitch, louder) = (pitch(heard, firing), decibels(heard) - live_level(&sandbox, rpm, throttle));
            println!("{rpm} RPM, throttle {throttle}: {pitch} Hz for {firing}, and {louder:+.1} dB from the patch");
            assert!((pitch - firing).abs() <= 1.0 && louder.abs() < 3.0);
        }
    }
}

#[test]
fn the_example_asks_for_the_three_js_that_is_tested() {
    let package = |file: &str| -> serde_json::Value {
        serde_json::from_slice(&std::fs::read(root().join(file)).unwrap()).unwrap()
    };
    let tested = &package("tests/package.json")["devDependencies"]["three"];
    assert!(tested.is_string() && package("examples/three/package.json")["dependencies"]["three"] == *tested);
}

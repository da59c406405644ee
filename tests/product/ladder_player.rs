//! `examples/ladder.js`, in headless Chromium.

use realfft::RealFftPlanner;
use serde::Deserialize;

use crate::support::{Sandbox, node, run};

/// None is on a rung, so each is a fade between two loops that are both off their own pitch.
const SPEEDS: [f32; 4] = [1400.0, 2500.0, 4100.0, 6200.0];
/// Of a four-stroke six.
const FIRINGS_A_TURN: f32 = 3.0;

#[derive(Deserialize)]
struct Report {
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

#[test]
fn a_ladder_in_web_audio_has_the_patchs_note_and_level() {
    let sandbox = Sandbox::new();
    run(sandbox.paddock().args(["audio", "ladder", "six", "-o", "assets/ladder"]));
    let mut browse = node();
    browse.arg("checks/ladder_player.mjs").arg(sandbox.dir().join("assets"));
    let report: Report = serde_json::from_str(&run(browse.args(SPEEDS.map(|rpm| rpm.to_string())))).unwrap();

    for (index, rpm) in SPEEDS.into_iter().enumerate() {
        let firing = rpm / 60.0 * FIRINGS_A_TURN;
        for (throttle, heard) in [(0, &report.off_load[index]), (1, &report.on_load[index])] {
            let (pitch, louder) = (pitch(heard, firing), decibels(heard) - live_level(&sandbox, rpm, throttle));
            println!("{rpm} RPM, throttle {throttle}: {pitch} Hz for {firing}, and {louder:+.1} dB from the patch");
            assert!((pitch - firing).abs() <= 1.0 && louder.abs() < 3.0);
        }
    }
}

//! Who hears what in the game. The sounds themselves are measured in `gen-audio/tests`.

use crate::support::{Sandbox, demo, run};

/// Left and right, for a script played in the demo.
fn listen(script: &str) -> Vec<[f32; 2]> {
    let sandbox = Sandbox::new();
    sandbox.write("listen.play", script);
    let flags = ["play", "--headless", "--script", "listen.play", "--wav", "heard.wav", "--out"];
    run(sandbox.paddock().args(flags).arg(demo()));
    let samples = hound::WavReader::open(sandbox.dir().join("heard.wav")).unwrap().into_samples::<i16>();
    samples.map(|sample| f32::from(sample.unwrap()) / 32_768.0).collect::<Vec<_>>().as_chunks().0.to_vec()
}

fn rms(frames: &[[f32; 2]], from: f32, to: f32) -> f32 {
    let span = frames[(from * 48_000.0) as usize..(to * 48_000.0) as usize].as_flattened();
    (span.iter().map(|sample| sample * sample).sum::<f32>() / span.len() as f32).sqrt()
}

#[test]
fn the_engine_runs_for_a_driver_and_not_for_a_lone_passenger() {
    let heard = listen("sit car.passenger\nwait 2 s\nsit car.driver\nwait 2 s\npress E\nwait 3 s");
    let [passenger, driver, gone] = [(0.5, 1.9), (3.0, 3.9), (6.0, 6.9)].map(|(from, to)| rms(&heard, from, to));
    // All that is left is the other cars, far off on the circuit.
    assert!(driver > 0.05 && passenger < driver / 4.0 && gone < driver / 4.0, "{passenger} {driver} {gone}");
}

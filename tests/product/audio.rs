//! Who hears what in the game. The sounds themselves are measured in `gen-audio/tests`.

use crate::play::loudest_frequency;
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

/// A hum at three times the crank's rate, for a range that is narrower than any vehicle's at both ends.
const HUM: &str = "kind: sound
inputs: { rpm: { range: [1500, 3000], default: 1500 } }
nodes: { hum: { sine: { frequency: rpm / 20, gain: 0.3 } } }
output: hum
";

/// What is heard in a truck with this sound, and its revs, for a second at idle and a second at the redline.
fn idle_and_redline(sound: &str, tuning: &str) -> [(Vec<f32>, f32); 2] {
    let project = Sandbox::new();
    project.write("recipes/hum.yaml", HUM);
    project.write("recipes/note.yaml", sound);
    project.copy_in(&crate::support::root().join("tests/driving"), "gear");
    project.write("recipes/mule.yaml", project.read("gear/mule.yaml"));
    project.write("recipes/truck.yaml", "extends: [mule, \"builtin:utility_gear\"]\nsound: note\n");
    let level = "ground: { size: 200 m, material: tarmac }\nvehicles: { t: { use: truck } }\nplayer: { seated_in: t }";
    project.write("recipes/pad.yaml", format!("extends: builtin:outdoors\n{level}\n"));
    let neutral = "assist automatic off\nwait 0.5 s\npress Z\nwait 4.5 s\nexpect gear is 0";
    project.write("go.play", format!("{neutral}\nprint rpm\n{tuning}\nhold W for 4 s\nprint rpm\n"));
    run(project.paddock().arg("build"));
    let printed = run(project.paddock().args(["play", "--headless", "--script", "go.play", "--wav", "go.wav"]));
    let revs: Vec<f32> = printed.lines().filter_map(|line| line.strip_prefix("rpm = ")?.parse().ok()).collect();
    let samples = hound::WavReader::open(project.dir().join("go.wav")).unwrap().into_samples::<i16>();
    let left: Vec<f32> = samples.step_by(2).map(|sample| f32::from(sample.unwrap())).collect();
    [(4, revs[0]), (8, revs[1])].map(|(second, rpm)| (left[second * 48_000..][..45_000].to_vec(), rpm))
}

#[track_caller]
fn assert_fires_three_times_a_turn((heard, rpm): &(Vec<f32>, f32), expected_rpm: f32) {
    let note = loudest_frequency(heard);
    assert!(
        (rpm / expected_rpm - 1.0).abs() < 0.01 && (note * 20.0 / rpm - 1.0).abs() < 0.02,
        "{note} Hz at {rpm} RPM"
    );
}

#[test]
fn the_note_follows_the_revs_past_both_ends_of_a_sounds_range_and_of_its_sub_patchs() {
    let nested = "kind: sound\ninputs: { rpm: { range: [0, 3500] } }\nnodes: { inner: { use: hum } }\noutput: inner\n";
    for sound in ["extends: hum\n", nested] {
        let [idle, redline] = idle_and_redline(sound, "");
        assert_fires_three_times_a_turn(&idle, 850.0);
        assert_fires_three_times_a_turn(&redline, 6000.0);
    }
}

#[test]
fn a_slow_engines_sound_follows_a_fast_vehicle_with_no_limiter_even_as_that_is_tuned() {
    let diesel = "extends: builtin:six\nlet: { idle: 650 rpm, top: 3200 rpm }\n";
    for (tuning, rpm) in [("", 6000.0), ("tune engine.redline 8000", 8000.0)] {
        let [_, redline] = idle_and_redline(diesel, tuning);
        assert_fires_three_times_a_turn(&redline, rpm);
        // A limiter would cut the level fourteen times a second.
        let levels = redline.0.chunks_exact(1200).map(|part| part.iter().map(|it| it * it).sum::<f32>().sqrt());
        let (least, most) = levels.fold((f32::MAX, 0.0_f32), |(least, most), it| (least.min(it), most.max(it)));
        assert!(least > 0.65 * most, "the level swings from {least} to {most}");
    }
}

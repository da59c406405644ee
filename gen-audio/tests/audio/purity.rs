//! What must not be heard: aliasing, zipper noise, offsets, NaN and overload.

use gen_audio::Take;
use paddock_formats::sound::Signal;
use paddock_synth::Voice;

use crate::support::*;

const LIMIT: f64 = -70.0;
const SUSTAINED: [&str; 9] =
    ["straight_six", "six", "v8", "four", "flat_plane_v8", "v_twin", "two_stroke", "horn", "turret_motor"];

#[test]
fn engines_do_not_alias() {
    let hard = [("rasp", 1.0), ("muffler", 0.0), ("sharpness", 4.0)];
    let drives: [&[(&str, f32)]; 4] = [&[], &[("rasp", 0.8), ("muffler", 0.2)], &hard[..2], &hard];
    for (name, _) in ENGINES {
        let mut sound = without_noise(shipped(name));
        // A fan or a blower is not in step with the crank.
        if sound.nodes.contains_key("motor") {
            sound.output = Signal::Name("motor".to_owned());
        }
        for (drive, rpm) in drives.iter().flat_map(|it| [(it, 2477.0), (it, sound.redline.unwrap() - 13.0)]) {
            let spectrum = Spectrum::of(&steady(&with_ports(sound.clone(), drive), &[("rpm", rpm), ("throttle", 1.0)]));
            let stray = spectrum.between_harmonics(f64::from(rpm) / 120.0);
            assert_below(&format!("{name} at {rpm} with {drive:?}"), stray, LIMIT);
        }
    }
}

#[test]
fn a_shaper_does_not_alias_at_any_drive() {
    for drive in [0.2, 0.6, 1.4, 3.8, 8.6, 30.0, 100.0] {
        for hertz in [347.3, 1871.9, 7019.7] {
            let sound = patch(&format!(
                "nodes: {{ s: {{ sine: {{ frequency: {hertz} }} }}, x: {{ shaper: {{ in: s, drive: {drive} }} }} }}\noutput: x / 2"
            ));
            let stray = Spectrum::of(&steady(&sound, &[])).between_harmonics(hertz);
            assert_below(&format!("a shaper's drive of {drive} at {hertz}"), stray, LIMIT);
        }
    }
}

#[test]
fn oscillators_do_not_alias() {
    let nodes = [
        "sine: { frequency: f }",
        "saw: { frequency: f }",
        "triangle: { frequency: f }",
        "pulse: { frequency: f, width: 12 % }",
        "partials: { base: f, orders: { 1: 0.5, 7: 0.5, 31: 0.5, 90: 0.5 } }",
    ];
    for node in nodes {
        let sound =
            patch(&format!("inputs: {{ f: {{ range: [0, 20000] }} }}\nnodes: {{ x: {{ {node} }} }}\noutput: x * 0.3"));
        for hertz in [347.3, 1871.9, 7019.7] {
            let spectrum = Spectrum::of(&steady(&sound, &[("f", hertz)]));
            assert_below(&format!("{node} at {hertz}"), spectrum.between_harmonics(hertz.into()), LIMIT);
        }
    }
}

/// Two seconds in which `input` follows a slow wave from `low` to `high`, in 60 steps a second.
fn stepped(
    sound: &paddock_formats::sound::Sound,
    input: &str,
    [low, high]: [f32; 2],
    held: &[(&str, f32)],
) -> Vec<f32> {
    let mut take = Take::new(3.0, held);
    take.changes.extend((0..180).map(|frame| {
        let time = f64::from(frame) / 60.0;
        (time, input.to_owned(), low + (high - low) * (0.5 - 0.5 * libm::cos(time * 2.0)) as f32)
    }));
    take.render(sound).unwrap().split_off(RATE)
}

#[test]
fn inputs_set_once_a_frame_leave_no_zipper_noise() {
    let zipper = |node: &str, smoothing: &str| {
        let inputs = format!("inputs: {{ x: {{ {smoothing} }} }}");
        let sound = patch(&format!(
            "{inputs}\nnodes: {{ tone: {{ sine: {{ frequency: 1 kHz, gain: 0.5 }} }}, y: {node} }}\noutput: y"
        ));
        let spectrum = Spectrum::of(&stepped(&sound, "x", [0.1, 1.0], &[]));
        spectrum.level_where(|hertz| (hertz - 1000.0).abs() > 30.0) - spectrum.level_where(|_| true)
    };
    for node in [
        "tone * x",
        "{ lowpass: { in: tone, cutoff: 500 + 1000 * x } }",
        "{ highpass: { in: tone, cutoff: 500 + 1000 * x } }",
        "{ ladder: { in: tone, cutoff: 1000 + 1000 * x } }",
    ] {
        assert_below(node, zipper(node, "range: [0, 1]"), LIMIT);
    }
    assert!(zipper("tone * x", "smoothing: 0 s") > -50.0, "the measure does not see steps");
}

#[test]
fn a_throttle_set_once_a_frame_leaves_no_zipper_noise_in_an_engine() {
    for name in ["straight_six", "six", "v8", "four"] {
        // The orders are 50 Hz apart, so sidebands 60 and 120 Hz from them fall in the gaps.
        let samples = stepped(&without_noise(shipped(name)), "throttle", [0.0, 1.0], &[("rpm", 6000.0)]);
        let spectrum = Spectrum::of(&samples);
        let in_gap = |hertz: f64| (hertz - (hertz / 50.0).round() * 50.0).abs() > 7.0;
        assert_below(name, spectrum.level_where(in_gap) - spectrum.level_where(|_| true), LIMIT);
    }
}

#[test]
fn no_sound_has_an_offset() {
    let mean =
        |samples: &[f32]| (samples.iter().map(|sample| f64::from(*sample)).sum::<f64>() / samples.len() as f64).abs();
    for name in SUSTAINED {
        let sound = shipped(name);
        for inputs in [[].as_slice(), &[("rpm", 4321.0), ("throttle", 1.0), ("skid", 1.0), ("speed", 50.0)]] {
            assert_below(name, mean(&Take::new(4.0, inputs).render(&sound).unwrap()), 0.001);
        }
    }
    for name in ["door", "impact", "hoofbeats"] {
        let sound = shipped(name);
        assert_below(name, mean(&play(&sound, sound.duration.unwrap().into(), &[])), 0.001);
    }
    assert_below("a constant", mean(&steady(&patch("output: 0.5"), &[])), 0.001);
}

#[test]
fn no_patch_gets_nan_or_overload_to_the_speaker() {
    let nodes = [
        "n / (x - x)",
        "exp(n * 1000) - exp(n * 999)",
        "(n - 2) ^ 0.5 + sqrt(0 - x)",
        "n * 1000000 * 1000000",
        "{ delay: { in: y * 50 + n, time: x / 1000 } }",
        "{ lowpass: { in: n / x, cutoff: 1 / n, q: 1 / x } }",
        "{ ladder: { in: n * 1000, cutoff: 30000 * n, resonance: 5 * x } }",
        "{ comb: { in: n * 100, time: n, feedback: 3 * x, damping: 1 / n } }",
        "{ pipe: { in: n, length: x / 1000, reflection: 0 - 9 * x } }",
        "{ compressor: { in: 1 / n, threshold: 1 / n, ratio: 1 / x, attack: 0, release: n } }",
        "{ pulse: { frequency: 1000000 * n, width: n * 9, gain: 1 / x } }",
        "{ partials: { base: 1000000 * x, orders: { 1: 1 / x, 3: 5, 9999: 1 } } }",
        "{ adsr: { gate: n, attack: n, decay: 1 / x, release: 0, gain: 1000 } }",
        "{ engine: { cylinders: 24, strokes: 2, rpm: 90000 * n, throttle: n * 5, running: n + 0.9, turbo: 1, pops: 1,
                     exhaust_length: 40 * n, bank_offset: 9 * n, resonance: 1, gain: 100 } }",
    ];
    for node in nodes {
        let sound = patch(&format!(
            "inputs: {{ x: {{ smoothing: 0 s }} }}\nnodes:\n  n: {{ noise: {{}} }}\n  y: {node}\noutput: y"
        ));
        for rate in [4000, 48_000] {
            let mut voice = Voice::new(&sound, rate).unwrap();
            for value in [0.0, 1.0, f32::NAN, 1e-30, f32::NEG_INFINITY, 0.5, f32::INFINITY] {
                let mut samples = [0.0; 2000];
                voice.set(0, value);
                voice.render(&mut samples);
                assert!(samples.iter().all(|sample| sample.abs() <= 1.0), "{node} at {value}");
            }
        }
    }
}

#[test]
fn the_samples_are_the_same_on_every_machine_and_however_they_are_asked_for() {
    let sound = patch(
        "nodes:
  motor: { engine: { rpm: 3000 + wobble, cylinders: 5, turbo: 1, starter: 1, starter_time: 0.1 s } }
  wobble: { sine: { frequency: 2, gain: 1000 } }
  tones: { partials: { base: 100 + wobble / 20, orders: { 1: 1, 2.5: 0.5, 3.3: 0.2 } } }
  buzz: { pulse: { frequency: 90 } }
  hiss: { pink_noise: {} }
  soft: { ladder: { in: tones + buzz + hiss, cutoff: 2000 + wobble, resonance: 0.5 } }
  even: { compressor: { in: soft } }
output: motor + even",
    );
    let whole = play(&sound, 1.0, &[]);
    let (mut voice, mut pieces) = (Voice::new(&sound, 48_000).unwrap(), vec![0.0; RATE]);
    pieces.chunks_mut(37).for_each(|piece| voice.render(piece));
    assert!(whole == pieces);
    let bytes: Vec<u8> = whole.iter().flat_map(|sample| (sample + 0.0).to_le_bytes()).collect();
    assert_eq!(paddock_formats::manifest::hash(&bytes), "e5127475b2bd95a6f664a06a09870db1");
}

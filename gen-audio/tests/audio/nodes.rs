//! Each kind of node against its theory.

use std::f64::consts::PI;

use gen_audio::Take;
use paddock_synth::Voice;

use crate::support::*;

/// The gain in decibels of `node`, whose input is `x`, for a quiet sine.
fn response(node: &str, hertz: f64, rate: u32) -> f64 {
    let sound =
        patch(&format!("nodes: {{ x: {{ sine: {{ frequency: {hertz}, gain: 0.01 }} }}, y: {{ {node} }} }}\noutput: y"));
    let mut take = Take::new(1.0, &[]);
    take.rate = rate;
    Spectrum::at_rate(&take.render(&sound).unwrap()[rate as usize / 2..], rate as usize).tone(hertz) + 40.0
}

#[test]
fn filters_have_their_textbook_gains_at_any_sample_rate() {
    let cases = [
        ("lowpass: { in: x, cutoff: 400 }", 400.0, -3.01),
        ("lowpass: { in: x, cutoff: 100, q: 4 }", 100.0, 12.04),
        ("lowpass: { in: x, cutoff: 100 }", 400.0, -24.1),
        ("highpass: { in: x, cutoff: 400 }", 100.0, -24.1),
        ("bandpass: { in: x, centre: 3 kHz, q: 9 }", 3000.0, 0.0),
        ("bandpass: { in: x, centre: 200, q: 4 }", 400.0, -15.68),
        ("ladder: { in: x, cutoff: 1 kHz }", 1000.0, -12.04),
        // (1 + 4r) / |(1 + j)⁴ + 4r| is 4 for r = 3/4.
        ("ladder: { in: x, cutoff: 1 kHz, resonance: 0.75 }", 1000.0, 12.04),
        ("comb: { in: x, time: 10 ms, feedback: 0.5, damping: 24 kHz }", 200.0, 6.02),
        ("comb: { in: x, time: 10 ms, feedback: 0.5, damping: 24 kHz }", 250.0, -3.52),
        // A quarter wave of 343 Hz.
        ("pipe: { in: x, length: 25 cm, reflection: -0.5, damping: 24 kHz }", 343.0, 6.02),
    ];
    for (node, hertz, expected) in cases {
        for rate in [22_050, 48_000, 96_000] {
            assert_near(&format!("{node} at {rate}"), response(node, hertz, rate), expected, 0.2);
        }
    }
}

#[test]
fn oscillators_have_their_fourier_series() {
    let harmonic = |node: &str, nth: f64| {
        Spectrum::of(&steady(&patch(&format!("nodes: {{ x: {{ {node} }} }}\noutput: x / 10")), &[])).tone(220.0 * nth)
            + 20.0
    };
    let cases = [
        ("saw: { frequency: 220 }", 4.0, 2.0 / PI / 4.0),
        ("triangle: { frequency: 220 }", 3.0, 8.0 / (PI * PI * 9.0)),
        ("pulse: { frequency: 220, width: 25 % }", 2.0, 4.0 / PI / 2.0),
        ("partials: { base: 220, orders: { 1.5: 0.3, 2.7: 0.6 } }", 1.5, 0.3),
        ("partials: { base: 220, orders: { 1.5: 0.3, 2.7: -6 dB } }", 2.7, 0.501),
    ];
    for (node, nth, amplitude) in cases {
        assert_near(node, harmonic(node, nth), decibels(amplitude * amplitude), 0.05);
    }
}

#[test]
fn noises_have_their_slopes_and_depend_on_their_names_alone() {
    for (kind, slope) in [("noise", 3.0), ("pink_noise", 0.0), ("brown_noise", -3.0)] {
        let spectrum =
            Spectrum::of(&steady(&patch(&format!("nodes: {{ n: {{ {kind}: {{}} }} }}\noutput: n / 4")), &[]));
        assert_near(kind, (spectrum.band(3200.0, 6400.0) - spectrum.band(200.0, 400.0)) / 4.0, slope, 0.3);
    }
    let noise =
        |nodes: &str, output: &str| play(&patch(&format!("nodes: {{ {nodes} }}\noutput: ({output}) / 4")), 1.0, &[]);
    let both = "b: { noise: {} }, a: { noise: {} }";
    assert!(noise("a: { noise: {} }", "a") == noise(both, "a + 0 * b"));
    assert_near("two noises", level(&noise(both, "a + b")) - level(&noise(both, "a")), 3.01, 0.1);
}

#[test]
fn a_trigger_starts_an_envelope_on_its_very_sample() {
    let sound = patch(
        "inputs: { hit: trigger }
nodes: { e: { envelope: { trigger: hit, attack: 0 s, decay: 100 ms } }, tone: { sine: { frequency: 3 kHz } } }
output: e * (0.5 + tone / 3)",
    );
    for frame in [0, 1, 63, 64, 1001] {
        let (mut voice, mut samples) = (Voice::new(&sound, 48_000).unwrap(), vec![0.0; 9000]);
        voice.trigger_at(0, frame as u64);
        voice.render(&mut samples);
        assert_eq!(samples.iter().position(|sample| sample.abs() > 0.01), Some(frame));
        let tone = |from: usize| Spectrum::of(&samples[frame + from..][..480]).tone(3000.0);
        assert_near("half the decay", tone(2500) - tone(100), -30.0, 0.1);
    }
}

#[test]
fn an_adsr_sustains_until_its_gate_shuts() {
    let sound = patch(
        "inputs: { key: { smoothing: 0 s } }
nodes: { e: { adsr: { gate: key, attack: 0.1 s, decay: 0.1 s, sustain: 0.5, release: 0.2 s } },
         tone: { sine: { frequency: 1 kHz, gain: e / 2 } } }
output: tone",
    );
    let samples = play(&sound, 1.5, &[(0.2, "key", 1.0), (1.0, "key", 0.0)]);
    for (time, expected) in [(0.1, 0.0), (0.25, 0.25), (0.3, 0.5), (0.9, 0.25), (1.1, 0.008)] {
        assert_near(&format!("at {time}"), peak(during(&samples, time - 0.001, time + 0.001)).into(), expected, 0.012);
    }
}

#[test]
fn a_delay_in_a_loop_echoes_on_time() {
    let sound = patch(
        "inputs: { hit: trigger }\nnodes: { echo: { delay: { in: hit / 2 + echo / 2, time: 10 ms } } }\noutput: echo",
    );
    let samples = play(&sound, 0.035, &[(0.0, "hit", 1.0)]);
    let echoes: Vec<_> = samples.iter().enumerate().filter(|(_, sample)| sample.abs() > 0.01).collect();
    assert_eq!(echoes.iter().map(|(at, _)| *at).collect::<Vec<_>>(), [480, 960, 1440]);
    assert_near("the third echo", f64::from(*echoes[2].1), 0.125, 0.002);
}

#[test]
fn dynamics_follow_their_curves() {
    let through = |node: &str| {
        steady(
            &patch(&format!("nodes: {{ x: {{ sine: {{ frequency: 500, gain: 2 }} }}, y: {{ {node} }} }}\noutput: y")),
            &[],
        )
    };
    // The sine's RMS is 3 dB, which is 23 dB over.
    assert_near(
        "compressor",
        level(&through("compressor: { in: x, threshold: -20 dB, ratio: 4 }")),
        -20.0 + 23.01 / 4.0,
        0.1,
    );
    assert_near("limiter", peak(&through("limiter: { in: x, ceiling: -12 dB }")).into(), 0.2512, 0.001);
    assert_near("shaper", peak(&through("shaper: { in: x, drive: 0.5 }")).into(), 0.5_f64.sqrt(), 0.005);
}

#[test]
fn a_sub_patch_takes_inputs_by_name_or_formula_and_lets_by_with() {
    let tyres = |node: &str, inputs: &[(&str, f32)]| {
        steady(
            &patch(&format!("inputs: {{ skid: {{}}, grip: {{}} }}\nnodes: {{ t: {{ {node} }} }}\noutput: t")),
            inputs,
        )
    };
    let by_name = tyres("use: tyre_noise", &[("skid", 1.0)]);
    assert!(level(&by_name) > -30.0);
    assert!(by_name == tyres("use: tyre_noise, inputs: { skid: 5 - grip }", &[]), "the formula is clamped to 1");
    let higher = tyres("use: tyre_noise, with: { squeal_pitch: 2 kHz }", &[("skid", 1.0)]);
    assert_near("the squeal", Spectrum::of(&higher).strongest(500.0, 5000.0), 2080.0, 200.0);
}

#[test]
fn an_engine_sounds_alike_at_any_sample_rate() {
    let bands = |rate: u32| {
        let mut take = Take::new(4.0, &[("rpm", 4000.0), ("throttle", 1.0)]);
        take.rate = rate;
        let spectrum = Spectrum::at_rate(&take.render(&shipped("v8")).unwrap(), rate as usize);
        [125.0, 500.0, 2000.0].map(|low| spectrum.band(low, 2.0 * low))
    };
    let usual = bands(48_000);
    for rate in [22_050, 44_100, 192_000] {
        bands(rate)
            .iter()
            .zip(usual)
            .for_each(|(band, usual)| assert_near(&format!("at {rate} Hz"), *band, usual, 1.5));
    }
}

//! The engines, measured by order.

use paddock_formats::sound::Cylinder;

use crate::support::*;

#[test]
fn six_v8_and_four_measure_like_recordings() {
    const CHECK: &str = "import sys, engine
cases = zip(*[iter(sys.argv[1:])] * 3)
faults = [(wav, engine.out_of_range(engine.measure(wav, float(rpm), int(count)))) for wav, rpm, count in cases]
sys.exit(str([fault for fault in faults if fault[1]]) if any(names for _, names in faults) else 0)";
    let folder = tempfile::tempdir().unwrap();
    let mut python = python();
    python.args(["-c", CHECK]);
    for (name, cylinders) in [("six", "6"), ("v8", "8"), ("four", "4")] {
        for rpm in ["2500", "3217", "3950", "4680", "5440", "6205", "7000"] {
            for throttle in [0, 1] {
                let wav = folder.path().join(format!("{name}-{rpm}-{throttle}.wav"));
                let inputs = [format!("--set=rpm={rpm}"), format!("--set=throttle={throttle}")];
                exits(command(&recipes()).args(["render", name, "--seconds", "6", "-o"]).arg(&wav).args(inputs), 0);
                python.arg(wav).args([rpm, cylinders]);
            }
        }
    }
    exits(&mut python, 0);
}

#[test]
fn the_firing_frequency_is_within_half_a_percent() {
    for (name, firings) in ENGINES {
        let sound = shipped(name);
        for rpm in [2430.0, 3777.0, 5600.0_f32].map(|rpm| rpm.min(sound.redline.unwrap())) {
            let expected = f64::from(rpm) / 60.0 * firings;
            let samples = play(&sound, 6.0, &[(0.0, "rpm", rpm), (0.0, "throttle", 1.0)]);
            let found = Spectrum::of(&samples).strongest(0.9 * expected, 1.1 * expected);
            assert_below(&format!("{name} at {rpm}"), (found / expected - 1.0).abs(), 0.005);
        }
    }
}

/// The orders 0.5 to 4 of a V8's first bank alone, in decibels against order 4, with all that filters them undone.
fn orders_of_one_bank(name: &str) -> Vec<f64> {
    // With the spark cut, the pulses are too gentle to saturate.
    let plain = ["imbalance", "rasp", "resonance", "intake", "clatter"].map(|port| (port, 0.0));
    let engine = with_ports(with_ports(without_noise(shipped(name)), &plain), &[("cut", 1.0)]);
    let orders = |angles: Vec<f32>| {
        let mut sound = engine.clone();
        let cylinders = angles.into_iter().map(|fires_at| Cylinder { fires_at, bank: 0, header: 0.5, strength: 1.0 });
        sound.nodes["motor"].layout.as_mut().unwrap().cylinders = cylinders.collect();
        let spectrum = Spectrum::of(&steady(&sound, &[("rpm", 3000.0)]));
        (1..=8).map(|half| spectrum.tone(25.0 * f64::from(half))).collect::<Vec<_>>()
    };
    let cylinders = &engine.nodes["motor"].layout.as_ref().unwrap().cylinders;
    let bank = orders(cylinders.iter().filter(|each| each.bank == 0).map(|each| each.fires_at).collect());
    // Firings at these thirteenths of a cycle are a difference set, which drives each of these orders equally.
    let even = orders([0.0, 1.0, 3.0, 9.0].map(|step| step / 13.0 * 4.0 * std::f32::consts::PI).to_vec());
    bank.iter().zip(&even).map(|(order, filter)| (order - filter) - (bank[7] - even[7])).collect()
}

#[test]
fn one_bank_of_each_v8_has_the_orders_that_its_firing_gives() {
    let cross = orders_of_one_bank("v8");
    for (half, expected) in [(1, -11.4), (3, -3.7), (5, -3.7), (7, -11.4)] {
        assert_near(&format!("cross-plane order {half}/2"), cross[half - 1], expected, 1.0);
    }
    let flat = orders_of_one_bank("flat_plane_v8");
    assert_near("flat-plane order 2", flat[3], 0.0, 1.0);
    for half in [1, 2, 3, 5, 6, 7] {
        assert_below(&format!("flat-plane order {half}/2"), flat[half - 1], -60.0);
    }
}

#[test]
fn the_cross_plane_v8_burbles_and_the_flat_plane_does_not() {
    for rpm in [3000.0, 4200.0, 6000.0] {
        let burble = |name: &str| {
            let spectrum = Spectrum::of(&steady(&shipped(name), &[("rpm", rpm), ("throttle", 1.0)]));
            let orders = |orders: [f64; 4]| {
                spectrum
                    .level_where(|hertz| orders.iter().any(|order| (hertz - order * f64::from(rpm) / 60.0).abs() < 2.0))
            };
            orders([1.5, 2.5, 5.5, 6.5]) - orders([2.0, 4.0, 6.0, 8.0])
        };
        assert_below("the flat-plane's half orders", burble("flat_plane_v8"), -18.0);
        assert_below("the cross-plane's even orders", -burble("v8"), 10.0);
    }
}

#[test]
fn resonances_stay_put_as_the_revs_double() {
    // An open pipe of 1.2 m in gas of 480 m/s rings at 100, 300, 500 Hz and so on.
    let sound = patch(
        "inputs: { rpm: { range: [0, 9000] } }
nodes: { motor: { engine: { rpm: rpm, cylinders: 4, exhaust_length: 1.2 m, tailpipe_length: 5 cm, resonance: 1,
                            turbulence: 1, variation: 1, rasp: 0, intake: 0, cut: 1 } } }
output: motor",
    );
    for rpm in [2150.0, 4300.0] {
        let spectrum = Spectrum::of(&play(&sound, 20.0, &[(0.0, "rpm", rpm)]));
        let cycle = f64::from(rpm) / 120.0;
        // Between the orders there is only noise, which the pipe alone colours.
        let floor = |centre: f64| {
            let near = |hertz: f64| (hertz - centre).abs() < 15.0;
            spectrum.level_where(|hertz| near(hertz) && (hertz - (hertz / cycle).round() * cycle).abs() > 0.3)
        };
        for expected in [300.0, 500.0, 700.0] {
            let floors = (-20..=20).map(|step| expected + 4.0 * f64::from(step)).map(|hertz| (hertz, floor(hertz)));
            let found = floors.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0;
            assert_near(&format!("a resonance at {rpm} RPM"), found, expected, 12.0);
            assert_below("the trough beside it", floor(expected + 100.0) - floor(expected), -8.0);
        }
    }
}

#[test]
fn it_cranks_catches_settles_and_runs_down() {
    let samples = play(&shipped("six"), 10.0, &[(0.0, "starter", 1.0), (7.0, "running", 0.0)]);
    let [cranking, catching, idling] =
        [(0.2, 0.65), (0.8, 1.1), (4.5, 7.0)].map(|(from, to)| during(&samples, from, to));
    assert_below("cranking against catching", level(cranking) - level(catching), -6.0);
    assert_near("the starter's whine", Spectrum::of(cranking).strongest(200.0, 1500.0), 572.0, 220.0);
    assert_near("the second harmonic at idle", Spectrum::of(idling).strongest(78.0, 92.0), 85.0, 0.5);
    assert_below("dying against idling", level(during(&samples, 7.1, 7.5)) - level(idling), -3.0);
    assert_below("stopped", level(during(&samples, 9.0, 10.0)), -100.0);
}

#[test]
fn the_limiter_chops_the_sound_above_its_limit_only() {
    let chop = |rpm: f32| {
        let samples = steady(&shipped("six"), &[("rpm", rpm), ("throttle", 1.0)]);
        let spectrum = Spectrum::of(&samples.iter().map(|sample| sample * sample).collect::<Vec<_>>());
        spectrum.band(12.0, 16.0) - spectrum.band(0.0, 2.0)
    };
    assert_below("at the redline", chop(7000.0), -25.0);
    assert_below("past it", -chop(7200.0), 12.0);
}

#[test]
fn lifting_off_pops_and_blows_off_and_then_is_quiet() {
    let lift = |ports: &[(&str, f32)]| {
        let changes = [(0.0, "rpm", 5500.0), (0.0, "throttle", 1.0), (1.0, "throttle", 0.0)];
        play(&with_ports(shipped("four"), ports), 6.0, &changes)
    };
    let (plain, popping) = (lift(&[("pops", 0.0), ("turbo", 0.0)]), lift(&[("pops", 1.0), ("turbo", 0.0)]));
    let treble = |samples: &[f32], from, to| Spectrum::of(during(samples, from, to)).band(2500.0, 9000.0);
    assert_below("without pops", treble(&plain, 1.1, 2.0) - treble(&popping, 1.1, 2.0), -6.0);
    assert_near("long after", treble(&popping, 4.0, 6.0), treble(&plain, 4.0, 6.0), 1.0);

    let (boosted, shut) = (lift(&[("pops", 0.0)]), lift(&[("pops", 0.0), ("blow_off", 0.0)]));
    let whistle = 6500.0 * (0.25 + 0.75 * 5500.0 / 6000.0);
    assert_near("the whistle", Spectrum::of(during(&boosted, 0.2, 1.0)).strongest(4000.0, 9000.0), whistle, 5.0);
    assert_below("without the valve", treble(&shut, 1.0, 1.25) - treble(&boosted, 1.0, 1.25), -6.0);
}

#[test]
fn anti_lag_bangs_and_keeps_the_turbo_spinning_long_after_the_throttle_shuts() {
    let [plain, banging] = [0.0, 1.0].map(|amount| {
        let changes = [(0.0, "rpm", 6000.0), (0.0, "throttle", 1.0), (1.0, "throttle", 0.0)];
        Spectrum::of(during(&play(&with_ports(shipped("five"), &[("anti_lag", amount)]), 7.0, &changes), 4.0, 7.0))
    });
    assert_below("without the bangs", plain.band(2500.0, 6000.0) - banging.band(2500.0, 6000.0), -6.0);
    assert_near("the whistle", banging.strongest(5000.0, 9000.0), 7000.0, 5.0);
    assert_below("without the whistle", plain.tone(7000.0) - banging.tone(7000.0), -20.0);
}

#[test]
fn a_supercharger_whines_with_the_crank_and_the_final_drive_with_the_road() {
    let spectrum = |name: &str, inputs: &[(&str, f32)]| Spectrum::of(&steady(&shipped(name), inputs));
    // Eight lobes, on a pulley of 2.1.
    let whine = 5000.0 / 60.0 * 2.1 * 8.0;
    let [plain, off, on] = [("v8", 1.0), ("supercharged_v8", 0.0), ("supercharged_v8", 1.0)]
        .map(|(name, throttle)| spectrum(name, &[("rpm", 5000.0), ("throttle", throttle)]).tone(whine));
    assert_below("with no blower", plain - on, -15.0);
    assert_below("off the throttle", off - on, -10.0);
    for (rpm, speed) in [(6000.0, 30.0), (4000.0, 30.0), (4000.0, 50.0)] {
        let found = spectrum("gear_whine", &[("rpm", rpm), ("speed", speed)]).strongest(100.0, 9000.0);
        assert_near("the crown wheel's 41 teeth", found, f64::from(speed) / 2.0 * 41.0, 1.0);
    }
}

#[test]
fn the_exhaust_is_heard_behind_and_the_intake_and_the_bay_ahead_and_inside() {
    let heard = |intake: f32, clatter: f32| {
        // With the spark cut and no rasp, the parts add without saturating.
        let ports = [("intake", intake), ("clatter", clatter), ("cut", 1.0), ("rasp", 0.0)];
        let sound = with_ports(without_noise(shipped("six")), &ports);
        let places = [("behind", -1.0), ("behind", 1.0), ("inside", 1.0)];
        places.map(|place| steady(&sound, &[("rpm", 4000.0), ("throttle", 1.0), place]))
    };
    let exhaust = heard(0.0, 0.0);
    let [ahead, behind, inside] = exhaust.each_ref().map(|samples| level(samples));
    assert_below("the exhaust ahead", ahead - behind, -5.0);
    assert_below("the exhaust inside", inside - behind, -3.0);
    for (part, with) in [("intake", heard(0.5, 0.0)), ("bay", heard(0.0, 1.0))] {
        let added = |at: usize| level(&with[at].iter().zip(&exhaust[at]).map(|(a, b)| a - b).collect::<Vec<_>>());
        assert_below(&format!("the {part} behind"), added(1) - added(0).min(added(2)), -6.0);
    }
}

#[test]
fn a_resonance_has_its_gain_at_its_pitch_at_any_revs_and_leaves_the_rest() {
    let engine = |keys: &str| {
        let node = format!("{{ engine: {{ rpm: rpm, cylinders: 4, gain: 0.3, {keys} }} }}");
        patch(&format!("inputs: {{ rpm: {{ range: [0, 9000] }} }}\nnodes: {{ motor: {node} }}\noutput: motor"))
    };
    let rung =
        engine("resonances: [{ frequency: 400 Hz, gain: 9 dB, q: 6 }, { frequency: 2 kHz, gain: -12 dB, q: 6 }]");
    for rpm in [3000.0, 6000.0] {
        let [plain, rung] = [&engine(""), &rung].map(|sound| Spectrum::of(&steady(sound, &[("rpm", rpm)])));
        for (hertz, gain) in [(400.0, 9.0), (2000.0, -12.0), (1000.0, 0.0)] {
            assert_near(&format!("{hertz} Hz at {rpm}"), rung.tone(hertz) - plain.tone(hertz), gain, 0.3);
        }
    }
}

#[test]
fn every_engine_is_louder_on_load_and_carries_tyres_and_wind() {
    for (name, _) in ENGINES {
        let sound = shipped(name);
        let spectrum = |inputs: &[(&str, f32)]| Spectrum::of(&steady(&sound, &[&[("rpm", 2500.0)], inputs].concat()));
        let (off, on) = (spectrum(&[]), spectrum(&[("throttle", 1.0)]));
        assert_below(name, off.band(500.0, 8000.0) - on.band(500.0, 8000.0), -1.0);
        for input in ["skid", "speed"] {
            let alone = steady(&sound, &[("rpm", 0.0), (input, 80.0)]);
            assert_near(&format!("{name}'s {input}"), level(&alone), -24.0, 7.0);
        }
    }
}

#[test]
fn a_door_shuts_lower_than_it_opens() {
    let pitches = |shut: f32| {
        let spectrum =
            Spectrum::of(&[vec![0.0; 16_000], play(&shipped("door"), 0.35, &[(0.0, "shut", shut)])].concat());
        (spectrum.strongest(40.0, 200.0), spectrum.band(1500.0, 2300.0) - spectrum.band(2300.0, 3500.0))
    };
    let (opening, shutting) = (pitches(0.0), pitches(1.0));
    assert_near("the thump", shutting.0 / opening.0, 0.8, 0.04);
    assert_below("the click", opening.1 - shutting.1, -3.0);
}

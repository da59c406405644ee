//! `ladder`, judged from its files alone, as another game engine would use them.

use std::path::Path;

use serde_json::Value;

use crate::support::*;

/// The folder, its table and the command's messages.
fn bake(name: &str, flags: &[&str]) -> (tempfile::TempDir, Value, String) {
    let folder = tempfile::tempdir().unwrap();
    let said = exits(command(&recipes()).args(["ladder", name, "-o"]).arg(folder.path()).args(flags), 0);
    let table = serde_json::from_slice(&std::fs::read(folder.path().join("ladder.json")).unwrap()).unwrap();
    (folder, table, said)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn assert_seamless(path: &Path) {
    let samples = read_wav(path);
    let bytes = std::fs::read(path).unwrap();
    let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let chunk = bytes.len() - 68;
    assert_eq!((&bytes[chunk..chunk + 4], word(4)), (b"smpl".as_slice(), bytes.len() - 8));
    assert_eq!([36, 52, 56].map(|at| word(chunk + at)), [1, 0, samples.len() - 1], "one loop, over it all");

    // A click is a sharp bend.
    let bend = |three: &[f32]| (three[0] - 2.0 * three[1] + three[2]).abs();
    let seam = [&samples[samples.len() - 2..], &samples[..2]].concat();
    let [seam, inside] = [&seam, &samples].map(|samples| samples.windows(3).map(bend).fold(0.0, f32::max));
    assert!(seam <= inside, "{}: {seam} at the seam, {inside} inside", path.display());
}

/// The level of two rungs played together at `rpm`, by linear interpolation.
fn mixed(parts: [(&[f32], &Value, f64); 2], rpm: f64) -> f64 {
    let sample = |frame: usize| {
        let part = |(samples, rung, gain): &(&[f32], &Value, f64)| {
            let position = frame as f64 * rpm / number(&rung["rpm"]);
            let [a, b] = [0, 1].map(|next| f64::from(samples[(position as usize + next) % samples.len()]));
            gain * (a + (b - a) * position.fract())
        };
        parts.iter().map(part).sum::<f64>() as f32
    };
    level(&(0..3 * RATE).step_by(7).map(sample).collect::<Vec<_>>())
}

#[test]
fn loops_are_whole_cycles_and_seamless_and_fade_at_an_even_level() {
    for (name, turns) in [("straight_six", 2.0), ("v8", 2.0), ("two_stroke", 1.0)] {
        let (folder, table, said) = bake(name, &[]);
        let (rungs, windows) = (list(&table["rungs"]), list(&table["windows"]));
        assert_eq!((rungs.len(), windows.len()), (8, 7));
        assert!(said.contains("times its pitch") && said.contains("--rungs"), "{said}");
        let step = number(&rungs[1]["rpm"]) / number(&rungs[0]["rpm"]);
        assert!(step <= 1.5);
        for file in [&table["tyres"]["file"], &table["wind"]["file"]] {
            assert_seamless(&folder.path().join(file.as_str().unwrap()));
        }
        for load in ["on_load", "off_load"] {
            let paths: Vec<_> = rungs.iter().map(|rung| folder.path().join(rung[load].as_str().unwrap())).collect();
            paths.iter().for_each(|path| assert_seamless(path));
            let loops: Vec<_> = paths.iter().map(|path| read_wav(path)).collect();
            for (rung, samples) in rungs.iter().zip(&loops) {
                let cycles = samples.len() as f64 / RATE as f64 * number(&rung["rpm"]) / 60.0 / turns;
                assert_near("cycles in a loop", cycles, number(&rung["cycles"]), 0.001);
            }
            let mut worst: f64 = 0.0;
            for (lower, window) in windows.iter().enumerate() {
                assert_eq!(window["rungs"], serde_json::json!([lower, lower + 1]));
                assert_near("the spacing", number(&window["rpm"][1]) / number(&window["rpm"][0]), step, 0.001);
                let rows = list(&window[load]);
                let [from, to] = [level(&loops[lower]), level(&loops[lower + 1])];
                // On each row, and halfway between rows.
                for half in 0..2 * rows.len() - 1 {
                    let cell = |column: usize| {
                        (number(&rows[half / 2][column]) + number(&rows[half.div_ceil(2)][column])) / 2.0
                    };
                    let parts =
                        [0, 1].map(|side| (loops[lower + side].as_slice(), &rungs[lower + side], cell(1 + side)));
                    let even = from + (to - from) * half as f64 / (2 * rows.len() - 2) as f64;
                    worst = worst.max((mixed(parts, cell(0)) - even).abs());
                }
            }
            assert_below(&format!("{name} {load}: decibels from even"), worst, 1.0);
        }
    }
}

#[test]
fn every_loop_starts_at_the_same_crank_angle() {
    let (folder, table, _) = bake("six", &["--seconds", "0.5"]);
    for rung in list(&table["rungs"]) {
        let cut = read_wav(&folder.path().join(rung["on_load"].as_str().unwrap()));
        // A voice starts with its crank at zero.
        let live = play(
            &without_noise(shipped("six")),
            0.6,
            &[(0.0, "rpm", number(&rung["rpm"]) as f32), (0.0, "throttle", 1.0)],
        );
        let product: f32 = cut.iter().zip(&live).map(|(a, b)| a * b).sum();
        let likeness = decibels(f64::from(product.abs()) / cut.len() as f64) - (level(&cut) + level(&live)) / 2.0;
        assert_below("how unlike the live engine", -likeness, 1.0);
    }
}

#[test]
fn more_rungs_end_the_warning_and_the_loops_drive_like_the_patch() {
    let (folder, table, said) = bake("four", &["--rungs", "12", "--seconds", "1"]);
    assert_eq!((list(&table["rungs"]).len(), said.as_str()), (13, ""));
    let read = |name: &str| read_wav(&folder.path().join(name));
    for one_shot in ["start", "stop", "shift"] {
        let samples = read(table[one_shot].as_str().unwrap());
        assert!(peak(&samples) > 0.02 && peak(&samples[samples.len() - 48..]) < 0.002, "{one_shot}");
    }
    let (live, loops) = (read("drive_live.wav"), read("drive_loops.wav"));
    let pairs = || live.chunks(RATE / 2).zip(loops.chunks(RATE / 2));
    let apart = pairs().map(|(live, loops)| (level(live) - level(loops)).abs()).sum::<f64>() / pairs().count() as f64;
    assert_below("mean decibels apart", apart, 1.5);
    let note = |samples: &[f32]| Spectrum::of(&samples[..4800]).strongest(110.0, 240.0);
    let in_tune = pairs().skip(6).filter(|(live, loops)| (note(live) - note(loops)).abs() <= 10.0).count();
    assert!(in_tune * 10 >= (pairs().count() - 6) * 9, "{in_tune}");
}

#[test]
fn a_second_ladder_removes_only_the_loops_of_the_first() {
    let (folder, ..) = bake("six", &["--rungs", "4", "--seconds", "0.2"]);
    let (fresh, ..) = bake("six", &["--rungs", "2", "--seconds", "0.2"]);
    for folder in [&folder, &fresh] {
        std::fs::write(folder.path().join("on_09_9000.wav"), "mine").unwrap();
    }

    exits(command(&recipes()).args(["ladder", "six", "--rungs", "2", "--seconds", "0.2", "-o"]).arg(folder.path()), 0);
    let names = |folder: &Path| -> std::collections::BTreeSet<_> {
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect()
    };
    assert_eq!(names(folder.path()), names(fresh.path()));
}

#[test]
fn a_motor_with_no_idle_has_a_ladder_that_starts_low() {
    let (folder, table, _) = bake("electric_motor", &["--seconds", "1"]);
    let rungs = list(&table["rungs"]);
    assert!(number(&rungs[0]["rpm"]) < 1000.0, "{}", rungs[0]);
    assert_near("the top rung", number(&rungs[rungs.len() - 1]["rpm"]), 16_000.0, 20.0);
    for rung in rungs {
        let path = folder.path().join(rung["on_load"].as_str().unwrap());
        assert_seamless(&path);
        let whine = Spectrum::of(&read_wav(&path)).strongest(20.0, 9000.0);
        assert_near("the whine of eight poles", whine / (number(&rung["rpm"]) / 60.0 * 8.0), 1.0, 0.01);
    }
}

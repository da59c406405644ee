//! The command as a user runs it.

use std::fs;

use paddock_formats::Out;
use paddock_formats::sound::{NodeKind, Sound};

use crate::support::*;

#[test]
fn a_build_gives_a_patch_that_plays_as_it_was_baked_and_says_how_it_sounds() {
    let out = tempfile::tempdir().unwrap();
    exits(command(&recipes()).arg("--out").arg(out.path()).args(["straight_six", "door"]), 0);
    let built = Out::open(out.path()).unwrap();
    let six = Sound::load(&built, "straight_six").unwrap();
    assert_eq!(six.measured["mid_on_load"].strongest_orders[0][0], 3.0);
    assert!(six.measured["idle"].loudness_lufs.unwrap() > -30.0, "the compressor keeps the idle audible");

    let (door, baked) = (Sound::load(&built, "door").unwrap(), read_wav(&out.path().join("audio/door.wav")));
    assert!(baked.iter().zip(play(&door, 0.35, &[])).all(|(baked, live)| (baked - live).abs() < 1e-4));
    assert_near("the peak", door.measured["bake"].peak_db.into(), 2.0 * decibels(peak(&baked).into()), 0.06);
    assert!(image::open(out.path().join("audio/door.png")).unwrap().width() > 600);
}

#[test]
fn a_player_plays_the_users_wav_at_its_pitch_from_out() {
    let project = tempfile::tempdir().unwrap();
    let (recipes, out) = (project.path().join("recipes"), project.path().join("out"));
    fs::create_dir(&recipes).unwrap();
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: 22_050,
        bits_per_sample: 24,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(recipes.join("tone.wav"), spec).unwrap();
    for frame in 0..11_025 {
        let sample = libm::sin(std::f64::consts::TAU * 1000.0 * f64::from(frame) / 22_050.0) * f64::from(1 << 22);
        [sample as i32, 0].into_iter().try_for_each(|sample| wav.write_sample(sample)).unwrap();
    }
    wav.finalize().unwrap();
    let recipe = "kind: sound\ninputs: { pitch: { range: [0, 8] }, again: {} }
nodes: { tone: { player: { file: tone.wav, pitch: pitch, loop: again } } }\noutput: tone";
    fs::write(recipes.join("mine.yaml"), recipe).unwrap();
    for truth in ["true", "false"] {
        let recipe = format!(
            "kind: sound\nnodes:\n  tone:\n    player:\n      file: tone.wav\n      loop: {truth}\noutput: tone"
        );
        fs::write(recipes.join(format!("loop_{truth}.yaml")), recipe).unwrap();
    }
    let over_its_source = exits(command(&recipes).args(["render", "mine", "-o"]).arg(recipes.join("tone.wav")), 1);
    assert!(over_its_source.contains("the sound is made from that file"));
    exits(&mut command(&recipes), 0);

    let out = Out::open(out).unwrap();
    for (truth, repeats) in [("true", true), ("false", false)] {
        let heard = play(&Sound::load(&out, &format!("loop_{truth}")).unwrap(), 1.0, &[]);
        assert_eq!(peak(during(&heard, 0.6, 0.9)) > 0.2, repeats, "loop: {truth}");
    }
    let sound = Sound::load(&out, "mine").unwrap();
    for pitch in [0.731, 1.0, 3.17] {
        let spectrum = Spectrum::of(&steady(&sound, &[("pitch", pitch), ("again", 1.0)]));
        assert_near("half of one channel", spectrum.tone(1000.0 * f64::from(pitch)), -12.04, 0.05);
        assert_below("aliasing", spectrum.between_harmonics(1000.0 * f64::from(pitch)), -70.0);
    }
    let once = play(&sound, 1.0, &[(0.0, "pitch", 1.0)]);
    assert!(peak(during(&once, 0.4, 0.5)) > 0.2 && peak(during(&once, 0.51, 1.0)) < 0.001);
}

#[test]
fn render_takes_inputs_with_units_lets_and_timed_changes() {
    let folder = tempfile::tempdir().unwrap();
    let render = |args: &[&str]| {
        let wav = folder.path().join("new/x.wav");
        exits(command(&recipes()).arg("render").args(args).arg("-o").arg(&wav), 0);
        read_wav(&wav)
    };
    assert!(render(&["wind_noise", "--set", "speed=72 km/h"]) == render(&["wind_noise", "--set", "speed=20"]));
    assert_near(
        "a let",
        Spectrum::of(&render(&["horn", "--set", "low_note=300 Hz"])).strongest(250.0, 340.0),
        300.0,
        0.5,
    );
    let knock = render(&["gear_change", "--seconds", "1", "--at", "0.5:shift"]);
    assert_eq!((knock.len(), knock.iter().position(|sample| *sample != 0.0).unwrap() / 10), (RATE, 2400));
    let sweep = render(&["straight_six", "--sweep"]);
    assert_near("the top of a sweep", Spectrum::of(during(&sweep, 4.95, 5.1)).strongest(100.0, 500.0), 348.0, 8.0);
}

#[test]
fn bad_arguments_say_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let cases: [(&[&str], i32, &str); 12] = [
        (&["render", "sx"], 1, "did you mean `six`?"),
        (&["render", "six", "--set", "rpm=20000"], 1, "`rpm` must be a number from 0 to 9100"),
        (&["render", "six", "--set", "rpm=nan"], 1, "`rpm` must be a number"),
        (&["render", "six", "--set", "rmp=3000"], 1, "did you mean `rpm`?"),
        (&["render", "six", "--set", "low_note=300"], 1, "unknown input or `let` `low_note`"),
        (&["render", "six", "-o", "x.mp3"], 1, "end its name in `.wav`"),
        (&["render", "six", "--at", "1:throtle=1"], 1, "did you mean `throttle`?"),
        (&["render", "six", "--at", "99:throttle=1"], 1, "expected seconds from 0 to 6"),
        (&["render", "six", "--seconds", "1e9"], 2, "expected seconds"),
        (&["render", "six", "--rate", "12"], 2, "expected whole hertz"),
        (&["ladder", "six", "-o", "x", "--rungs", "64", "--seconds", "30"], 1, "lower `--rungs`"),
        (&["ladder", "door", "-o", "x"], 1, "`door` is not an engine"),
    ];
    for (args, status, expected) in cases {
        let said = exits(command(&recipes()).current_dir(folder.path()).args(args), status);
        assert!(said.contains(expected), "{args:?}: {said}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_reference_names_every_node_and_port() {
    let manual = fs::read_to_string(root().join("docs/reference/sound.md")).unwrap();
    // A recipe writes a `signal` as a bare formula.
    for kind in NodeKind::ALL.into_iter().filter(|kind| *kind != NodeKind::Signal) {
        for name in kind.ports().iter().map(|port| port.name.to_owned()).chain([kind.name()]) {
            assert!(manual.contains(&format!("`{name}`")), "the reference lacks `{name}`");
        }
    }
}

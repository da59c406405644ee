//! Surfaces, ambience, reverberation and the listener's place, as they come out in a recording of the game.

use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use paddock_formats::Baked;
use paddock_formats::sound::Sound;
use paddock_synth::{Listener, Mixer, Place, Reverb};
use realfft::RealFftPlanner;

use crate::support::{Sandbox, demo, root, run};

const RATE: f32 = 48_000.0;

/// What a script heard, left and right, and the numbers that it printed.
struct Recording {
    frames: Vec<[f32; 2]>,
    printed: Vec<f32>,
}

impl Recording {
    fn of(out: &Path, flags: &[&str], script: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("go.play", script);
        let mut play = sandbox.paddock();
        play.args(["play", "--headless", "--script", "go.play", "--wav", "go.wav"]).args(flags).arg("--out").arg(out);
        let printed = run(&mut play).lines().filter_map(|line| line.split_once(" = ")?.1.parse().ok()).collect();
        let samples = hound::WavReader::open(sandbox.dir().join("go.wav")).unwrap().into_samples::<i16>();
        let samples: Vec<f32> = samples.map(|sample| f32::from(sample.unwrap()) / 32_768.0).collect();
        Self { frames: samples.as_chunks().0.to_vec(), printed }
    }

    /// The mean of the ears, or with a `sign` of -1 half their difference.
    fn channel(&self, seconds: Range<f32>, sign: f32) -> Vec<f32> {
        // A printed time is rounded, and may be a frame past the end.
        let frames = &self.frames[(seconds.start * RATE) as usize..(seconds.end * RATE) as usize - 4];
        frames.iter().map(|[left, right]| left.midpoint(sign * right)).collect()
    }

    fn mono(&self, seconds: Range<f32>) -> Vec<f32> {
        self.channel(seconds, 1.0)
    }

    /// In decibels.
    fn band(&self, seconds: Range<f32>, hertz: Range<f32>) -> f32 {
        band(&self.mono(seconds), hertz)
    }

    /// In the half second before the `index`th time that was printed.
    fn before(&self, index: usize, hertz: Range<f32>) -> f32 {
        self.band(self.printed[index] - 0.5..self.printed[index], hertz)
    }
}

/// Each frequency's share of the mean square.
fn spectrum(samples: &[f32]) -> Vec<(f32, f32)> {
    let (count, padded) = (samples.len() as f32, (4 * samples.len()).next_power_of_two());
    let hann = |index: usize| 1.0 - libm::cosf(std::f32::consts::TAU * index as f32 / count);
    let mut signal: Vec<f32> = samples.iter().enumerate().map(|(index, sample)| sample * hann(index)).collect();
    signal.resize(padded, 0.0);
    let transform = RealFftPlanner::<f32>::new().plan_fft_forward(padded);
    let mut bins = transform.make_output_vec();
    transform.process(&mut signal, &mut bins).unwrap();
    // The window's mean square is 1.5.
    let scale = 2.0 / (1.5 * count * padded as f32);
    bins.iter().enumerate().map(|(bin, value)| (bin as f32 * RATE / padded as f32, value.norm_sqr() * scale)).collect()
}

fn band(samples: &[f32], hertz: Range<f32>) -> f32 {
    let power: f32 = spectrum(samples).iter().filter(|(at, _)| hertz.contains(at)).map(|(_, power)| power).sum();
    10.0 * libm::log10f(power + 1e-14)
}

const ALL: Range<f32> = 20.0..20_000.0;

/// The rate from 4 to 20 Hz at which the loudness beats most, and the share of its mean by which it does.
fn beat(samples: &[f32]) -> (f32, f32) {
    let mean = samples.iter().map(|sample| sample.abs()).sum::<f32>() / samples.len() as f32;
    let swings: Vec<f32> = samples.iter().map(|sample| sample.abs() / mean - 1.0).collect();
    let slow = spectrum(&swings).into_iter().filter(|(at, _)| (4.0..20.0).contains(at));
    let (rate, _) = slow.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    (rate, libm::exp10f(band(&swings, rate - 1.0..rate + 1.0) / 20.0) * std::f32::consts::SQRT_2)
}

#[test]
fn a_drive_over_tarmac_a_kerb_and_gravel_and_through_the_tunnel_is_heard_as_each() {
    let script = std::fs::read_to_string(root().join("tests/play/surfaces.play")).unwrap();
    let heard = Recording::of(demo(), &[], &script);
    let &[tarmac, kerb, kerb_speed, gravel, tunnel] = &heard.printed[..] else { panic!("{:?}", heard.printed) };
    let second = |end: f32| end - 1.0..end;

    let crunch = [tarmac, gravel].map(|end| heard.band(second(end), 2500.0..8000.0));
    let [(_, smooth), (rate, rumble)] = [tarmac, kerb].map(|end| beat(&heard.mono(second(end))));
    // Reverberation differs between the ears, and the car, which is straight ahead, does not.
    let width = [tarmac, tunnel].map(|end| band(&heard.channel(second(end), -1.0), ALL) - heard.band(second(end), ALL));
    let figures = format!("crunch {crunch:?} dB, beats {smooth} and {rumble} at {rate} Hz, width {width:?} dB");
    println!("{figures}, kerb at {kerb_speed} m/s");
    assert!(crunch[1] > crunch[0] + 10.0, "{figures}");
    assert!((rate * 2.0 / kerb_speed - 1.0).abs() < 0.08 && rumble > 3.0 * smooth, "{figures}");
    assert!(width[1] > width[0] + 10.0 && width[1] > -12.0, "{figures}");
}

/// A vehicle's sound with a tone for each input, so that its level tells the value.
const PROBE: &str = "kind: sound
radius: 100 m
inputs: { skid: {}, tyre_roar: {}, behind: { range: [-1, 1] }, inside: {} }
nodes:
  tones: { partials: { base: 100, orders: { 3: skid, 4: tyre_roar, 5: 1 + behind, 5.5: 1, 6: inside }, gain: 0.1 } }
output: tones
";

const PALETTE: &str = "extends: builtin:palette
materials:
  bare: { colour: grey, surface: { sounds: { rolling: none } } }
  tuned: { colour: grey, surface: { sounds: { rolling: pip, sliding: pip, scrape: pip_2, landing: pip_3, wet: pip_4 } } }
";

/// A level for each of several grounds, with a car whose own sound is the probe.
static PADS: LazyLock<std::path::PathBuf> = LazyLock::new(|| {
    let (project, out) = (Sandbox::new(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("pads"));
    project.write("recipes/probe.yaml", PROBE);
    project.write("recipes/palette.yaml", PALETTE);
    project.write("recipes/probed.yaml", "extends: builtin:car\nsound: probe\n");
    for (name, hertz) in [("pip", 2000), ("pip_2", 3000), ("pip_3", 4000), ("pip_4", 5000)] {
        let once = if name == "pip_3" { "duration: 0.3 s\n" } else { "" };
        let nodes = format!("nodes: {{ tone: {{ sine: {{ frequency: {hertz}, gain: 0.1 }} }} }}\noutput: tone\n");
        project.write(&format!("recipes/{name}.yaml"), format!("kind: sound\nradius: 20 m\n{once}{nodes}"));
    }
    let level = |name: &str, base: &str, material: &str, rest: &str| {
        let text = format!("extends: {base}\nground: {{ size: 2 km, material: {material} }}\n{rest}\n");
        project.write(&format!("recipes/{name}.yaml"), text);
    };
    let driven = "ambience: null\nvehicles: { car: { use: probed } }\nplayer: { seated_in: car }";
    for material in ["tarmac", "gravel", "bare"] {
        level(&format!("on_{material}"), "builtin:outdoors", material, driven);
    }
    let furniture = "water: { ford: { at: { across: 300 m }, length: 200 m, width: 50 m, depth: 10 cm } }";
    level("on_tuned", "builtin:outdoors", "tuned", &format!("{driven}\n{furniture}"));
    level("soaked", "builtin:outdoors", "tuned", &format!("{driven}\nwet: 1"));
    level("meadow", "builtin:outdoors", "grass", "ambience: { fans: { use: pip, at: { across: 40 m }, volume: 0.5 } }");
    level("downpour", "[builtin:outdoors, builtin:rain]", "grass", "");
    run(project.paddock().arg("build").arg("--out").arg(&out));
    out
});

fn on(level: &str, script: &str) -> Recording {
    Recording::of(&PADS, &["--level", level], script)
}

fn near(hertz: f32) -> Range<f32> {
    hertz * 0.96..hertz * 1.04
}

/// The probe's `skid`, `tyre_roar`, `behind` and `inside`, before the `index`th time that was printed.
fn probed(heard: &Recording, index: usize) -> [f32; 4] {
    let value = |hertz: f32| libm::exp10f((heard.before(index, near(hertz)) - heard.before(index, near(550.0))) / 20.0);
    [value(300.0), value(400.0), value(500.0) - 1.0, value(600.0)]
}

const SLIDE: &str = "hold W\nwait until speed > 20\nrelease W\nwait 1 s\nprint time
    assist anti_lock off\nhold Space S\nwait 0.8 s\nexpect skid > 0.8\nprint time";

#[test]
fn a_vehicles_own_tyre_sound_is_heard_only_on_ground_that_has_none() {
    let jump = "release all\nteleport 0,30,0\nhold W\nwait 1 s\nexpect airborne\nprint time";
    for (level, squeals, roars) in [("on_tarmac", true, false), ("on_gravel", false, false), ("on_bare", true, true)] {
        let heard = on(level, &format!("{SLIDE}\n{jump}"));
        let [rolling, sliding, flying] = [0, 1, 2].map(|moment| probed(&heard, moment));
        let figures = format!("{level}: {rolling:?} {sliding:?} {flying:?}");
        assert!(if squeals { sliding[0] > 0.7 } else { sliding[0] < 0.15 }, "{figures}");
        assert!(if roars { rolling[1] > 0.9 } else { rolling[1] < 0.15 }, "{figures}");
        assert!(flying[0] < 0.02 && flying[1] < 0.02, "{figures}");
    }
}

#[test]
fn each_sound_of_a_surface_comes_on_its_occasion_and_has_one_voice() {
    let script = format!(
        "wait 1.5 s\nprint time\n{SLIDE}\nexpect voices is 2\nrelease all
        teleport 0,3,0\nwait until airborne\nwait until not airborne\nwait 0.4 s\nprint time
        teleport 300,0,-80\nhold W for 2 s\nprint time
        teleport 0,0,0\nwait 1.5 s\nspawn probed as other at 0,0,60 facing 90\nhold W\nwait until speed > 12
        put other at mount+0,0,7 facing 30\nwait 0.7 s\nprint time"
    );
    let heard = on("on_tuned", &script);
    let playing =
        |moment: usize| [2000.0, 3000.0, 4000.0, 5000.0].map(|hertz| heard.before(moment, near(hertz)) > -45.0);
    let [parked, rolling, sliding, landed, wading, scraping] = std::array::from_fn(playing);
    assert_eq!(parked, [false; 4]);
    assert_eq!([rolling, sliding], [[true, false, false, false]; 2]);
    assert!(landed[2] && !landed[3] && scraping[1], "{landed:?} {scraping:?}");
    assert_eq!(wading, [false, false, false, true]);

    let wet = on("soaked", "hold W for 2 s\nprint time");
    assert!(wet.before(0, near(5000.0)) > -45.0 && wet.before(0, near(2000.0)) < -70.0);
}

#[test]
fn a_vehicles_sound_is_told_where_it_is_heard_from() {
    let cameras = ["free car+0,0.7,20 at car", "free car+20,0.7,0 at car", "free car+0,0.7,-20 at car", "first-person"];
    let heard = on("on_tarmac", &cameras.map(|camera| format!("camera {camera}\nwait 1.5 s\nprint time\n")).concat());
    for (moment, (behind, inside)) in [(-1.0, 0.0), (0.0, 0.0), (1.0, 0.0), (0.0, 1.0)].into_iter().enumerate() {
        let found = probed(&heard, moment);
        // The cabin's filter tilts the tones a little.
        assert!((found[2] - behind).abs() < 0.1 && (found[3] - inside).abs() < 0.1, "{}: {found:?}", cameras[moment]);
    }
}

#[test]
fn ambience_is_quiet_and_all_round_or_comes_from_its_place() {
    let script =
        "camera free 0,2,0 at 0,2,9\nwait 20 s\nprint time\ncamera free -40,2,0 at -40,2,9\nwait 1 s\nprint time";
    let [fine, rain] = ["meadow", "downpour"].map(|level| on(level, script));
    let [wind, birds, downpour] = [(&fine, 20.0..1000.0), (&fine, 2500.0..5500.0), (&rain, 2500.0..5500.0)]
        .map(|(it, at)| it.band(2.0..20.0, at));
    let figures = format!("wind {wind}, birds {birds}, rain {downpour} dB");
    println!("{figures}");
    assert!((-60.0..-42.0).contains(&wind) && (-66.0..-45.0).contains(&birds), "{figures}");
    assert!((birds + 6.0..-36.0).contains(&downpour), "{figures}");
    assert!(band(&rain.channel(2.0..20.0, -1.0), ALL) > rain.band(2.0..20.0, ALL) - 12.0, "the rain is in mono");

    // A tone of 0.1 at half volume, from twice its radius, to the left, and then from twice as far.
    let [close, far] = [0, 1].map(|moment| fine.before(moment, near(2000.0)));
    let ear =
        |side: usize| band(&fine.frames[48_000..96_000].iter().map(|it| it[side]).collect::<Vec<_>>(), near(2000.0));
    assert!((close + 39.0).abs() < 1.0 && (close - far - 6.0).abs() < 0.5, "{close} and {far} dB");
    assert!(ear(0) > ear(1) + 8.0);
}

/// Four seconds from a mixer that plays the built-in door, which is a click.
fn slam(reverb: Reverb) -> Recording {
    let door = Sound::from_bytes(&std::fs::read(root().join("out/audio/door.json")).unwrap()).unwrap();
    let ((mut mixer, mut remote), mut frames) = (Mixer::new(48_000), vec![[0.0; 2]; 4 * 48_000]);
    remote.listen(Listener { reverb, ..Listener::default() });
    mixer.render(&mut frames);
    remote.start(&Arc::new(door), Place::default(), &[]).unwrap();
    mixer.render(&mut frames);
    Recording { frames, printed: Vec::new() }
}

#[test]
fn the_reverb_has_the_level_and_the_decay_that_it_is_given_and_none_is_silence() {
    let dry = slam(Reverb::default());
    assert!(dry.frames[24_000..].iter().all(|frame| *frame == [0.0; 2]));
    let energy = |frames: &mut dyn Iterator<Item = f32>| 10.0 * libm::log10f(frames.map(|it| it * it).sum());
    for decay in [1.0, 2.5] {
        let wet = slam(Reverb { level: 0.5, decay });
        let fall = wet.band(0.5..0.9, 50.0..1000.0) - wet.band(1.0..1.4, 50.0..1000.0);
        let added = wet.frames.as_flattened().iter().zip(dry.frames.as_flattened());
        let level = energy(&mut added.map(|(wet, dry)| wet - dry)) - energy(&mut dry.frames.iter().flatten().copied());
        println!("{decay} s: measured {} s, at {level} dB", 30.0 / fall);
        assert!((30.0 / fall / decay - 1.0).abs() < 0.2 && (level + 6.0).abs() < 3.0, "{fall} dB, {level} dB");
    }
    let wild = slam(Reverb { level: f32::INFINITY, decay: f32::NAN });
    assert!(wild.frames.iter().flatten().all(|sample| sample.abs() <= 1.0));
}

//! Compiling recipes, running the command, and measuring samples with none of the generator's own code.

use std::f64::consts::TAU;
use std::path::{Path, PathBuf};
use std::process::Command;

use gen_audio::Take;
use paddock_formats::sound::{NodeKind, Signal, Sound};
use paddock_pipeline::{Builtins, Kind, Project};

pub(crate) const RATE: usize = 48_000;

/// Each with its firings a turn.
pub(crate) const ENGINES: [(&str, f64); 16] = [
    ("straight_six", 3.0),
    ("six", 3.0),
    ("v8", 4.0),
    ("four", 2.0),
    ("flat_plane_v8", 4.0),
    ("v_twin", 1.0),
    ("two_stroke", 1.0),
    ("five", 2.5),
    ("flat_four", 2.0),
    ("flat_six", 3.0),
    ("v10", 5.0),
    ("v12", 6.0),
    ("rotary", 2.0),
    ("diesel", 3.0),
    ("turbo_diesel", 2.0),
    ("supercharged_v8", 4.0),
];

pub(crate) fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

pub(crate) fn recipes() -> PathBuf {
    root().join("recipes/sounds")
}

/// One of the demo's sounds.
pub(crate) fn shipped(name: &str) -> Sound {
    let project = Project::open(recipes(), "unused", Builtins::default()).unwrap();
    project.with_job(name, Kind::Sound, gen_audio::compile).result.unwrap()
}

/// The sound whose recipe is `text`, with no fade-in. It may use the demo's.
pub(crate) fn patch(text: &str) -> Sound {
    let mut project = Project::open(recipes(), "unused", Builtins::default()).unwrap();
    project.overlay("test", format!("kind: sound\nfade_in: 0 s\n{text}")).unwrap();
    project.with_job("test", Kind::Sound, gen_audio::compile).result.unwrap()
}

/// `sound` with these ports set in every engine node.
pub(crate) fn with_ports(mut sound: Sound, ports: &[(&str, f32)]) -> Sound {
    for node in sound.nodes.values_mut().filter(|node| node.kind == NodeKind::Engine) {
        node.ports.extend(ports.iter().map(|(port, value)| ((*port).to_owned(), Signal::Number(*value))));
    }
    sound
}

pub(crate) fn without_noise(sound: Sound) -> Sound {
    let mut sound = with_ports(sound, &[("turbulence", 0.0), ("variation", 0.0), ("turbo", 0.0), ("pops", 0.0)]);
    for node in sound.nodes.values_mut().filter(|node| node.kind == NodeKind::Noise) {
        node.ports.insert("gain".to_owned(), Signal::Number(0.0));
    }
    sound
}

pub(crate) fn play(sound: &Sound, seconds: f64, changes: &[(f64, &str, f32)]) -> Vec<f32> {
    let mut take = Take::new(seconds, &[]);
    take.changes = changes.iter().map(|(time, name, value)| (*time, (*name).to_owned(), *value)).collect();
    take.render(sound).unwrap()
}

/// Two seconds, after one to settle.
pub(crate) fn steady(sound: &Sound, inputs: &[(&str, f32)]) -> Vec<f32> {
    Take::new(3.0, inputs).render(sound).unwrap().split_off(RATE)
}

pub(crate) fn during(samples: &[f32], from: f64, to: f64) -> &[f32] {
    &samples[(from * RATE as f64) as usize..(to * RATE as f64) as usize]
}

pub(crate) fn command(recipes: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gen-audio"));
    command.env("NO_COLOR", "1").arg("--recipes").arg(recipes);
    command
}

/// Python, in the folder of the checks that share no code with Paddock.
pub(crate) fn python() -> Command {
    let mut python = Command::new(std::env::var_os("PADDOCK_PYTHON").unwrap_or_else(|| "/usr/bin/python3".into()));
    python.current_dir(root().join("tests/checks")).env("OMP_NUM_THREADS", "1").arg("-B");
    python
}

/// The stderr of a command that must exit with `status`.
pub(crate) fn exits(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{stdout}\n{stderr}");
    stderr
}

pub(crate) fn read_wav(path: &Path) -> Vec<f32> {
    let samples = hound::WavReader::open(path).unwrap().into_samples::<i16>();
    samples.map(|sample| f32::from(sample.unwrap()) / 32_768.0).collect()
}

pub(crate) fn decibels(power: f64) -> f64 {
    10.0 * libm::log10(power.max(1e-30))
}

/// RMS, in decibels.
pub(crate) fn level(samples: &[f32]) -> f64 {
    decibels(samples.iter().map(|sample| f64::from(sample * sample)).sum::<f64>() / samples.len() as f64)
}

pub(crate) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// Power by frequency, under a Blackman-Harris window, whose leakage is below -92 dB.
pub(crate) struct Spectrum {
    bins: Vec<f64>,
    step: f64,
}

impl Spectrum {
    pub(crate) fn of(samples: &[f32]) -> Self {
        Self::at_rate(samples, RATE)
    }

    pub(crate) fn at_rate(samples: &[f32], rate: usize) -> Self {
        let size = samples.len();
        let window = |at: usize| {
            let cosine = |times: f64| libm::cos(TAU * times * at as f64 / size as f64);
            0.35875 - 0.48829 * cosine(1.0) + 0.14128 * cosine(2.0) - 0.01168 * cosine(3.0)
        };
        let mut windowed: Vec<f64> =
            samples.iter().enumerate().map(|(at, sample)| window(at) * f64::from(*sample)).collect();
        let fft = realfft::RealFftPlanner::new().plan_fft_forward(size);
        let mut bins = fft.make_output_vec();
        fft.process(&mut windowed, &mut bins).unwrap();
        // The window's mean square is 0.258, and a full-scale sine is to come to one.
        let scale = 4.0 / (0.257_96 * (size * size) as f64);
        Self { bins: bins.iter().map(|bin| bin.norm_sqr() * scale).collect(), step: rate as f64 / size as f64 }
    }

    fn lines(&self) -> impl Iterator<Item = (f64, f64)> {
        self.bins.iter().enumerate().map(|(bin, power)| (bin as f64 * self.step, *power))
    }

    /// Decibels in all the frequencies that `wanted` picks.
    pub(crate) fn level_where(&self, wanted: impl Fn(f64) -> bool) -> f64 {
        decibels(self.lines().filter(|(hertz, _)| wanted(*hertz)).map(|(_, power)| power).sum())
    }

    pub(crate) fn band(&self, low: f64, high: f64) -> f64 {
        self.level_where(|hertz| (low..high).contains(&hertz))
    }

    pub(crate) fn tone(&self, hertz: f64) -> f64 {
        self.band(hertz - 4.5 * self.step, hertz + 4.5 * self.step)
    }

    /// The frequency of the strongest tone in a band.
    pub(crate) fn strongest(&self, low: f64, high: f64) -> f64 {
        let within = self.lines().filter(|(hertz, _)| (low..high).contains(hertz));
        within.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
    }

    /// All that is not a harmonic of `fundamental`, in decibels against the whole.
    pub(crate) fn between_harmonics(&self, fundamental: f64) -> f64 {
        let stray = |hertz: f64| (hertz - (hertz / fundamental).round() * fundamental).abs() > 4.5 * self.step;
        self.level_where(stray) - self.level_where(|_| true)
    }
}

#[track_caller]
pub(crate) fn assert_near(what: &str, measured: f64, expected: f64, tolerance: f64) {
    assert!((measured - expected).abs() <= tolerance, "{what}: {measured} is not {expected} ± {tolerance}");
}

#[track_caller]
pub(crate) fn assert_below(what: &str, measured: f64, limit: f64) {
    println!("{what}: {measured:.4}");
    assert!(measured < limit, "{what}: {measured} is not below {limit}");
}

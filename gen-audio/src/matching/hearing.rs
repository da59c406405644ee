//! What is in a recording: an engine with its revs, or something that cannot be matched.

use std::ops::RangeInclusive;
use std::path::Path;

use paddock_pipeline::{Diagnostic, Result, shown};

use super::cylinders;
use super::profile::{CYCLES, Cells};
use crate::decode::Recording;
use crate::revs::window::{Planner, Window};
use crate::revs::{self, Lines, Track, quantile};
use crate::spectrum::decibels;

const RATES: RangeInclusive<u32> = 8000..=384_000;
const LEAST_SECONDS: f64 = 0.45;
/// The RMS of the loudest tenth of a second, in decibels.
const SILENT: f64 = -66.0;
/// The share of the samples that may lie flat at the peak.
const MOST_CLIPPED: f64 = 0.02;
/// A stretch is used if this share of its power is in the engine's orders, and it is this near the loudest in decibels.
const CLEAR: f64 = 0.3;
const LOUD: f64 = -30.0;
const LEAST_LINES: usize = 4;
const PLAUSIBLE_RPM: RangeInclusive<f64> = 350.0..=20_000.0;
/// A recording is steady if its revs stay within this ratio.
const STEADY: f64 = 1.08;
/// The share of a steady recording that may stray from that, and is then left out.
const STRAYING: f64 = 0.25;
const SLOWEST_IDLE: f64 = 550.0;
/// Revs that fall faster than this share a second, or stay under these, are taken to have the throttle shut.
const FALLING: f64 = 0.06;
const IDLING_RPM: f64 = 1250.0;

/// What the user says of the engine.
#[derive(Clone, Copy)]
pub(crate) struct Told {
    pub(crate) cylinders: usize,
    pub(crate) strokes: u8,
    pub(crate) rpm: Option<f64>,
    /// Whatever the recording seems to say.
    pub(crate) is_sure: bool,
}

impl Told {
    pub(crate) fn rpm_a_hertz(&self) -> f64 {
        30.0 * f64::from(self.strokes)
    }
}

pub(crate) struct Heard {
    pub(crate) name: String,
    pub(crate) recording: Recording,
    /// Of the engine's cycle.
    pub(crate) track: Track,
    /// The cycles at which the windows start in which the engine is clear. They are half a window apart, or more.
    pub(super) clear: Vec<f64>,
    /// The lowest and highest cycle rate in those.
    pub(crate) range: [f64; 2],
    /// What speaks against the count of cylinders, though not enough to refuse it.
    pub(super) doubt: Option<String>,
}

/// What was heard, and what to do about it.
type Refusal = (String, String);

fn refuse<T>(heard: impl Into<String>, hint: impl Into<String>) -> Result<T, Refusal> {
    Err((heard.into(), hint.into()))
}

impl Heard {
    pub(crate) fn from_file(path: &Path, told: Told) -> Result<Self> {
        let (name, recording) = (shown(path), Recording::from_file(path)?);
        let heard = Self::new(name.clone(), recording, told);
        Ok(heard.map_err(|(heard, hint)| Diagnostic::failure(format!("{name} {heard}")).hint(hint))?)
    }

    fn new(name: String, recording: Recording, told: Told) -> Result<Self, Refusal> {
        check_recording(&recording)?;
        let samples = recording.at_rate(revs::RATE);
        let pitch = Track::of_pitch(&samples);
        let lines = Lines::new(&samples, &pitch);
        let multiple = cylinders::pitch_multiple(&lines, &pitch, told);
        let track = pitch.divided(&samples, multiple);
        if is_speech(&samples) && lines.to_a_pitch == 1 {
            return refuse(
                "sounds like speech: a pitch that comes and goes in syllables",
                "cut it to the engine alone",
            );
        }
        let (mut clear, loud) = clear_windows(&samples, &track);
        if lines.count() < LEAST_LINES {
            let heard = match lines.count() {
                _ if clear.len() * 3 < loud => "is noise, with no steady pitch in it".to_owned(),
                count => format!("has too few clear tones: {count}, where an engine has dozens"),
            };
            return refuse(heard, "record the engine from nearer, out of the wind");
        }
        if loud == 0 {
            let heard = format!("is too short: it has {:.0} cycles of the engine", track.periods_by(f64::MAX));
            return refuse(heard, format!("{CYCLES} are needed, and a few seconds are better"));
        }
        if clear.len() * 3 < loud {
            let heard = format!("has an engine's even note for only {}% of its length", 100 * clear.len() / loud);
            return refuse(heard, "cut it to where one engine is heard alone, above the wind and the road");
        }
        let rates = |start: &f64| [0.25, 0.5, 0.75].map(|share| track.at(track.time_of(start + share * CYCLES as f64)));
        let middle = quantile(clear.iter().flat_map(rates), 0.5);
        let is_near = |start: &f64| rates(start).iter().all(|rate| (rate / middle).max(middle / rate) < STEADY.sqrt());
        if clear.iter().filter(|start| !is_near(start)).count() as f64 <= STRAYING * clear.len() as f64 {
            clear.retain(is_near);
        }
        let range = [0.0, 1.0].map(|share| quantile(clear.iter().flat_map(rates), share));
        let is_cycle = multiple == lines.to_a_pitch as f64;
        let doubt = cylinders::doubt(&lines, told.cylinders).filter(|_| is_cycle && !told.is_sure);
        let mut heard = Self { name, recording, track, clear, range, doubt };
        heard.check_told(&lines, is_cycle, told)?;
        if heard.is_steady() {
            // What is left of its wavering is the engine's own roughness.
            let even = heard.track.within(range).smoothed(0.12);
            heard.clear.iter_mut().for_each(|start| *start = even.periods_by(heard.track.time_of(*start)));
            heard.track = even;
        }
        Ok(heard)
    }

    /// Whether the engine is heard at this time, so that the track means something.
    pub(super) fn is_clear_at(&self, time: f64) -> bool {
        let cycles = self.track.periods_by(time);
        self.clear.iter().any(|start| (start - 1.0..start + 1.5 * CYCLES as f64).contains(&cycles))
    }

    pub(super) fn is_steady(&self) -> bool {
        self.range[1] < STEADY * self.range[0]
    }

    /// Whether the throttle seems to be open at this time.
    pub(crate) fn is_on_load(&self, time: f64, told: Told) -> bool {
        let rise = libm::log(self.track.at(time + 0.15) / self.track.at(time - 0.15)) / 0.3;
        let (hertz, rise) = if self.is_steady() { (self.range[0], 0.0) } else { (self.track.at(time), rise) };
        rise > if hertz * told.rpm_a_hertz() < IDLING_RPM { FALLING } else { -FALLING }
    }

    /// As "4130 RPM" or "900 to 6900 RPM".
    pub(crate) fn revs(&self, told: Told) -> String {
        let [low, high] = self.range.map(|hertz| hertz * told.rpm_a_hertz());
        let tens = |rpm: f64| (rpm / 10.0).round() * 10.0;
        if self.is_steady() {
            format!("{} RPM", tens(low.midpoint(high)))
        } else {
            format!("{} to {} RPM", tens(low), tens(high))
        }
    }

    fn check_told(&self, lines: &Lines, is_cycle: bool, told: Told) -> Result<(), Refusal> {
        if let Some(heard) = cylinders::other_count(lines, told.cylinders).filter(|_| is_cycle && !told.is_sure) {
            let given = told.cylinders;
            let heard_text = format!("sounds like {heard} cylinders at {}, and not like {given}", self.revs(told));
            return refuse(heard_text, format!("pass `--cylinders {heard}`, or `--sure` if it does have {given}"));
        }
        // If the engine is very even, what was taken for its cycle may be one firing.
        let slower = self.range[1] * told.rpm_a_hertz() / told.cylinders as f64;
        let is_in_doubt = told.cylinders > 2 && is_cycle && cylinders::are_alike(lines);
        if told.rpm.is_none() && is_in_doubt && slower > SLOWEST_IDLE {
            let heard = format!("has no firing order that stands out: it may be at {}, or slower", self.revs(told));
            return refuse(heard, "give its revs, roughly, with `--rpm`");
        }
        let [low, high] = self.range.map(|hertz| hertz * told.rpm_a_hertz());
        if let Some(rpm) = told.rpm.filter(|rpm| !(0.8 * low..1.25 * high).contains(rpm)) {
            let hint = "leave out `--rpm`, or check `--cylinders` and `--strokes`";
            return refuse(format!("sounds like {}, and not like {rpm}", self.revs(told)), hint);
        }
        if !PLAUSIBLE_RPM.contains(&low) || !PLAUSIBLE_RPM.contains(&high) {
            let hint = "check `--cylinders` and `--strokes`, or give `--rpm`";
            return refuse(format!("would be at {}, which is no such engine's speed", self.revs(told)), hint);
        }
        Ok(())
    }
}

fn check_recording(recording: &Recording) -> Result<(), Refusal> {
    let Recording { samples, rate } = recording;
    if !RATES.contains(rate) {
        let hint = format!("save it at {} to {} Hz", RATES.start(), RATES.end());
        return refuse(format!("has a sample rate of {rate} Hz"), hint);
    }
    if recording.seconds() < LEAST_SECONDS {
        let hint = format!("{LEAST_SECONDS} s is the least, and a few seconds are better");
        return refuse(format!("is too short: it lasts {:.2} s", recording.seconds()), hint);
    }
    if levels(samples, *rate as usize / 10).into_iter().all(|level| level < SILENT) {
        return refuse(
            format!("is silent: it stays under {SILENT} dB"),
            "check the microphone, and that its channels do not cancel",
        );
    }
    let ends = [0.0005, 0.9995].map(|share| quantile(samples.iter().map(|sample| f64::from(*sample)), share) as f32);
    let span = ends[1] - ends[0];
    let is_flat = |three: &&[f32]| {
        ends.iter().any(|end| (three[1] - end).abs() < 0.1 * span)
            && three.iter().all(|sample| (sample - three[1]).abs() < 0.0005 * span)
    };
    let clipped = samples.windows(3).filter(is_flat).count() as f64 / samples.len() as f64;
    if clipped > MOST_CLIPPED {
        let heard = format!("is heavily clipped: {:.0}% of its samples lie flat at the peak", 100.0 * clipped);
        return refuse(heard, "that adds a rasp that the engine does not have, so record it again at a lower gain");
    }
    Ok(())
}

/// Of each stretch of so many samples, about its mean, in decibels.
fn levels(samples: &[f32], stretch: usize) -> Vec<f64> {
    let level = |stretch: &[f32]| {
        let mean = |of: fn(f64) -> f64| stretch.iter().map(|it| of(f64::from(*it))).sum::<f64>() / stretch.len() as f64;
        decibels(mean(|it| it * it) - libm::pow(mean(|it| it), 2.0))
    };
    samples.chunks_exact(stretch).map(level).collect()
}

/// Whether the level falls deep between peaks about once a second or more, as it does between syllables.
fn is_speech(samples: &[f32]) -> bool {
    const DEPTH: f64 = 14.0;
    let levels = levels(samples, revs::RATE as usize / 25);
    let loudest = |range: std::ops::Range<usize>| levels[range].iter().copied().fold(f64::MIN, f64::max);
    let top = loudest(0..levels.len());
    let is_gap = |at: usize| {
        let sides = loudest(at.saturating_sub(8)..at).min(loudest(at..levels.len().min(at + 9)));
        sides > top - 20.0 && levels[at] < sides - DEPTH
    };
    let gaps = (1..levels.len()).filter(|at| is_gap(*at) && !is_gap(at - 1)).count() as f64;
    let seconds = levels.iter().filter(|level| **level > top - 20.0).count() as f64 / 25.0;
    // A slow single falls silent between its firings too, but more often than anybody speaks.
    (0.8..=7.0).contains(&(gaps / seconds))
}

/// The starts of the loud windows in which the engine is clear, and how many loud ones there are.
fn clear_windows(samples: &[f32], track: &Track) -> (Vec<f64>, usize) {
    let mut planner = Planner::new();
    let starts = (0..).map(|nth| (nth * CYCLES / 2) as f64);
    let starts = starts.take_while(|start| start + CYCLES as f64 <= track.periods_by(f64::MAX));
    let mut measure = |start: f64| {
        let cells = Cells::of(&Window::new(track, start, CYCLES, revs::RATE, &mut planner), samples);
        (start, cells.total(), cells.harmonic_share())
    };
    let mut windows: Vec<(f64, f64, f64)> = starts.map(&mut measure).collect();
    let loudest = windows.iter().map(|window| window.1).fold(0.0, f64::max);
    windows.retain(|window| decibels(window.1 / loudest) > LOUD);
    (windows.iter().filter(|window| window.2 > CLEAR).map(|window| window.0).collect(), windows.len())
}

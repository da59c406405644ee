//! How far a design is from the recordings.

use std::f64::consts::PI;
use std::sync::atomic::{AtomicU64, Ordering};

use paddock_formats::sound::{Resonance, Sound};
use paddock_pipeline::Result;
use serde::Serialize;

use super::design::{Design, OVERRUN, ROAD};
use super::hearing::{Heard, Told};
use super::passage::{Excerpt, Passage, Played, Target, View};
use super::profile::{CELLS, Cells, Figure, MAIN_LINES};
use crate::revs::between;
use crate::spectrum::decibels;

/// Whatever is this share of the strongest of its kind is masked by it.
const MASKED: f64 = 1e-4;
/// An error counts in full up to about this many decibels, and less beyond, so that one pop does not bend the match.
const OUTLIER: f64 = 5.0;
/// The lowest pitch at which the road's noise has a level, and the octaves from each to the next.
const ROAD_PITCHES: [f64; 2] = [50.0, 2.0 / 3.0];
/// Recordings whose revs span this ratio let the road's noise be told from the engine's.
const WIDE: f64 = 1.5;
/// The most decibels of crest that are aimed for. More is the recording's own clicks.
const MOST_CREST: f64 = 10.0;
/// A design pays this many decibels for each logarithm of harshness over the most, which leaves room for rounding.
const HARSH: f64 = 100.0;
const MOST_HARSHNESS: f64 = 0.9;

/// The passages at one sample rate, with or without the engine's noise.
pub(super) struct Study {
    passages: Vec<Passage>,
    rate: u32,
    has_noise: bool,
    told: Told,
    /// For each recording that has the road in it: its highest cycle rate, and the mean power of a view.
    roads: Vec<Option<[f64; 2]>>,
    /// Samples played so far.
    work: AtomicU64,
}

/// A design as it was played.
#[derive(Clone)]
pub(super) struct Performance {
    design: Design,
    passages: Vec<Played>,
}

/// RMS differences in decibels, whatever the loudness.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Distance {
    pub(super) bands_db: f64,
    pub(super) orders_db: f64,
}

/// A figure of the recording and of the match, in decibels under the strongest of its kind.
pub(super) type Pair = (Figure, [f64; 2]);

/// The power gain of a resonance at a frequency whose tangent is `warped`, as the synthesiser's filter has it.
fn response(resonance: &Resonance, rate: f64) -> impl Fn(f64) -> f64 + use<> {
    let centre = libm::tan(PI * (f64::from(resonance.frequency) / rate).min(0.49));
    let (gain, width) = (libm::exp10(f64::from(resonance.gain) / 20.0), libm::pow(resonance.q.into(), -2.0));
    move |warped| {
        let square = warped * warped / (centre * centre);
        let off = (1.0 - square) * (1.0 - square);
        (off + square * width * gain) / (off + square * width / gain)
    }
}

fn kind(target: &Target) -> usize {
    usize::from(matches!(target.figure, Figure::Band(_)))
}

impl Study {
    pub(super) fn new(all: &[Heard], excerpts: &[Excerpt], told: Told, rate: u32, has_noise: bool) -> Self {
        let mut passages = Vec::new();
        for (source, heard) in all.iter().enumerate() {
            let samples = heard.recording.at_rate(rate);
            let own = excerpts.iter().filter(|excerpt| excerpt.source == source);
            passages.extend(own.map(|excerpt| Passage::new(excerpt, heard, (&samples, rate), has_noise)));
        }
        // The pipes are found sooner without the weak pulses of the overrun.
        let on_load: usize = passages.iter().filter(|it| it.is_on_load).map(|it| it.views.len()).sum();
        passages.retain(|passage| has_noise || passage.is_on_load || on_load < 12);
        let road = |(source, heard): (usize, &Heard)| {
            let views = || passages.iter().filter(|it| it.source == source).flat_map(|it| &it.views);
            let bands = views().flat_map(|view| &view.targets).filter(|target| kind(target) == 1);
            let power = bands.map(|target| target.power).sum::<f64>() / views().count() as f64;
            (has_noise && heard.range[1] > WIDE * heard.range[0]).then_some([heard.range[1], power])
        };
        let roads = all.iter().enumerate().map(road).collect();
        Self { passages, rate, has_noise, told, roads, work: AtomicU64::new(0) }
    }

    pub(super) fn has_road(&self) -> bool {
        self.roads.iter().any(Option::is_some)
    }

    pub(super) fn has_overrun(&self) -> bool {
        self.passages.iter().any(|passage| !passage.is_on_load && !passage.is_steady)
    }

    /// The samples that it has played.
    pub(super) fn work(&self) -> u64 {
        self.work.load(Ordering::Relaxed)
    }

    pub(super) fn perform(&self, design: &Design) -> Result<Performance> {
        self.perform_with(design, &design.sound(self.has_noise))
    }

    /// As played by `sound`, which was made from the design.
    pub(super) fn perform_with(&self, design: &Design, sound: &Sound) -> Result<Performance> {
        let play = |passage: &Passage| {
            self.work.fetch_add((passage.seconds() * f64::from(self.rate)) as u64, Ordering::Relaxed);
            let shut = if passage.is_steady { 0.0 } else { design.value(OVERRUN) };
            passage.play(sound, self.rate, self.told, if passage.is_on_load { 1.0 } else { shut })
        };
        Ok(Performance { design: design.clone(), passages: self.passages.iter().map(play).collect::<Result<_>>()? })
    }

    /// The performance of a design that differs from an `earlier` one's only after the engine, worked out from that.
    pub(super) fn adapt(&self, design: &Design, earlier: &Performance) -> Option<Performance> {
        if !design.has_engine_of(&earlier.design) {
            return None;
        }
        let (rate, new, old) = (f64::from(self.rate), design.resonances(), earlier.design.resonances());
        let only = |these: &[Resonance], others: &[Resonance]| -> Vec<_> {
            these.iter().filter(|it| !others.contains(it)).map(|it| response(it, rate)).collect()
        };
        let (added, removed, mut passages) = (only(&new, &old), only(&old, &new), earlier.passages.clone());
        for cells in passages.iter_mut().flat_map(|played| &mut played.views) {
            // A cell costs about as much as a sample.
            self.work.fetch_add(cells.power.len() as u64, Ordering::Relaxed);
            for cell in (1..cells.power.len()).filter(|_| new != old) {
                let warped = libm::tan(PI * cells.frequency(cell) / rate);
                cells.power[cell] *= added.iter().map(|response| response(warped)).product::<f64>()
                    / removed.iter().map(|response| response(warped)).product::<f64>();
            }
        }
        Some(Performance { design: design.clone(), passages })
    }

    /// The recording's noise of wind and road at these revs.
    fn road(&self, design: &Design, source: usize, like: &Cells) -> Option<Cells> {
        let [top, mean] = self.roads[source]?;
        let scale = mean * libm::pow(like.hertz / top, design.value(ROAD.start)) * like.hertz / CELLS as f64;
        let density = |(nth, knob): (usize, usize)| {
            let pitch = ROAD_PITCHES[0] * libm::exp2(ROAD_PITCHES[1] * nth as f64);
            scale * libm::exp10(design.value(knob) / 10.0) / pitch
        };
        let densities: Vec<f64> = ROAD.skip(1).enumerate().map(density).collect();
        let at = |cell: usize| {
            between(
                &densities,
                f64::from(libm::log2f((like.frequency(cell.max(1)) / ROAD_PITCHES[0]) as f32)) / ROAD_PITCHES[1],
            )
        };
        Some(Cells { power: (0..like.power.len()).map(at).collect(), hertz: like.hertz })
    }

    /// The power of each of a view's figures as it was played, at the recording's loudness.
    fn powers(&self, design: &Design, source: usize, view: &View, played: &Cells) -> Vec<f64> {
        let road = self.road(design, source, played);
        let beside = |target: &Target| match &road {
            Some(road) => road.sum(target.figure),
            None if self.has_noise => 0.0,
            None => target.noise,
        };
        let lines = || view.targets.iter().filter(|target| matches!(target.figure, Figure::Line(_)));
        let recorded: f64 = lines().map(|line| (line.power - beside(line)).max(0.1 * line.power).sqrt()).sum();
        let ratio = recorded / lines().map(|line| played.sum(line.figure).sqrt()).sum::<f64>().max(1e-30);
        view.targets.iter().map(|target| ratio * ratio * played.sum(target.figure) + beside(target)).collect()
    }

    /// What is to be made small: errors in decibels, and how unusual the design is.
    pub(super) fn errors(&self, Performance { design, passages }: &Performance) -> Vec<f64> {
        let mut errors = design.places.clone();
        // A resonance can give the same brightness for less work.
        errors.push(HARSH * libm::log(design.harshness() / MOST_HARSHNESS).max(0.0));
        for (passage, played) in self.passages.iter().zip(passages) {
            let trust = if passage.is_steady {
                1.0
            } else if passage.is_on_load {
                0.5
            } else {
                0.3
            };
            for (view, cells) in passage.views.iter().zip(&played.views) {
                let mut floors = [1e-30_f64; 2];
                view.targets.iter().for_each(|it| floors[kind(it)] = floors[kind(it)].max(0.5 * MASKED * it.power));
                let powers = self.powers(design, passage.source, view, cells);
                let error = |(target, power): (&Target, f64)| {
                    decibels((power + floors[kind(target)]) / (target.power + floors[kind(target)]))
                };
                let each: Vec<f64> = view.targets.iter().zip(powers).map(error).collect();
                let weights = || view.targets.iter().map(|target| target.weight);
                let mean = weights().zip(&each).map(|(weight, error)| weight * weight * error).sum::<f64>()
                    / weights().map(|weight| weight * weight).sum::<f64>();
                let eased = |error: f64| error / libm::hypot(1.0, error / OUTLIER).sqrt();
                errors.extend(weights().zip(&each).map(|(weight, error)| trust * weight * eased(error - mean)));
            }
            if let Some((recorded, played)) = passage.texture.zip(played.texture) {
                errors.push(trust * 4.0 * libm::log((played.unsteadiness + 0.005) / (recorded.unsteadiness + 0.005)));
                errors.push(trust * 1.5 * (played.crest - recorded.crest.min(MOST_CREST)));
            }
        }
        errors
    }

    /// The bands and the main lines of each view of one recording, with the view's cycle rate.
    pub(super) fn compare(&self, performance: &Performance, source: usize) -> Vec<(f64, [Vec<Pair>; 2])> {
        let passages = self.passages.iter().zip(&performance.passages).filter(|(passage, _)| passage.source == source);
        let views = passages.flat_map(|(passage, played)| passage.views.iter().zip(&played.views));
        let compare = |(view, cells): (&View, &Cells)| {
            let powers = self.powers(&performance.design, source, view, cells);
            let of_kind = |is_wanted: fn(Figure) -> bool| -> Vec<Pair> {
                let all = view.targets.iter().zip(&powers).filter(|(target, _)| is_wanted(target.figure));
                let all = all.map(|(target, power)| (target.figure, [target.power, *power]));
                let most = [0, 1].map(|side| all.clone().map(|pair| pair.1[side]).fold(1e-30, f64::max));
                let level = |powers: [f64; 2]| [0, 1].map(|side| decibels((powers[side] / most[side]).max(MASKED)));
                all.map(|(figure, powers)| (figure, level(powers))).collect()
            };
            let bands = of_kind(|figure| matches!(figure, Figure::Band(_)));
            (view.hertz, [bands, of_kind(|figure| matches!(figure, Figure::Line(line) if line <= MAIN_LINES))])
        };
        views.map(compare).collect()
    }

    pub(super) fn distance(&self, performance: &Performance, source: usize) -> Distance {
        let views = self.compare(performance, source);
        let variance = |pairs: &[Pair]| {
            let mean = |of: fn(f64) -> f64| pairs.iter().map(|(_, [a, b])| of(a - b)).sum::<f64>() / pairs.len() as f64;
            mean(|it| it * it) - libm::pow(mean(|it| it), 2.0)
        };
        let rms =
            |kind: usize| (views.iter().map(|view| variance(&view.1[kind])).sum::<f64>() / views.len() as f64).sqrt();
        let [bands_db, orders_db] = [0, 1].map(|kind| (10.0 * rms(kind)).round() / 10.0);
        Distance { bands_db, orders_db }
    }
}

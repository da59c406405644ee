//! The pitch of a note over time: the likeliest path through how well each pitch's harmonics explain each moment.
//!
//! The measure is that of Camacho's SWIPE, and the path is Viterbi's. An engine has many pitches that explain it, a
//! simple ratio apart. They all move together, so a path that moves otherwise pays for it, and keeps to one of them.

use super::{HOP, RATE, between};
use crate::spectrum::Analyser;

/// The lowest pitch in hertz, how many there are, and the logarithm of the ratio between neighbours.
const LOWEST: f64 = 12.0;
const PITCHES: usize = 500;
const STEP: f64 = 0.01;
const HARMONICS: usize = 10;
/// A pitch is judged in a window of about this many of its periods.
const PERIODS: f64 = 7.0;
/// The shortest window in samples, and how many there are, each twice the last.
const SHORTEST: usize = 128;
const WINDOWS: usize = 6;
/// Seconds between frames, and the most steps of pitch from one to the next.
const FRAME: f64 = 2.0 * HOP;
const LEAP: usize = 14;
/// What a path pays for a move that leaves no likeness between two frames, and for each step of any move.
const AGAINST_THE_FLOW: f32 = 25.0;
const MOVING: f32 = 0.01;

fn hertz(pitch: usize) -> f64 {
    LOWEST * libm::exp(STEP * pitch as f64)
}

/// For each pitch, how far its harmonics stand above what is between them.
fn salience(analysers: &[Analyser], samples: &[f32], centre: usize) -> Vec<f32> {
    let spectra = analysers.iter().map(|analyser| analyser.around(samples, centre));
    let spectra: Vec<(Vec<f64>, f64)> = spectra
        .map(|spectrum| {
            let whole = spectrum.total(20.0, f64::from(RATE)) + 1e-12;
            (spectrum.power.iter().map(|power| (power / whole).sqrt().sqrt()).collect(), spectrum.bins_a_hertz)
        })
        .collect();
    let of = |pitch: usize| {
        let hertz = hertz(pitch);
        let in_window = |(heights, bins_a_hertz): &(Vec<f64>, f64)| {
            let height = |harmonic: f64| between(heights, harmonic * hertz * bins_a_hertz);
            let harmonics = (1..=HARMONICS.min((0.45 * f64::from(RATE) / hertz) as usize)).map(|nth| nth as f64);
            harmonics.map(|nth| (height(nth) - height(nth - 0.5).midpoint(height(nth + 0.5))) / nth.sqrt()).sum::<f64>()
        };
        let ideal = libm::log2(PERIODS * f64::from(RATE) / hertz / SHORTEST as f64).clamp(0.0, (WINDOWS - 1) as f64);
        let shorter = (ideal as usize).min(WINDOWS - 2);
        between(&[shorter, shorter + 1].map(|window| in_window(&spectra[window])), ideal - shorter as f64) as f32
    };
    (0..PITCHES).map(of).collect()
}

/// What each move from `-LEAP` to `LEAP` costs between two frames.
fn costs(before: &[f32], now: &[f32]) -> Vec<f32> {
    let peaks = |frame: &[f32]| -> Vec<f32> { frame.iter().map(|it| it.max(0.0) * it.max(0.0)).collect() };
    let (before, now) = (peaks(before), peaks(now));
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let scale = (dot(&before, &before) * dot(&now, &now)).sqrt() + 1e-12;
    let cost = |leap: usize| {
        let likeness = dot(&before[LEAP.saturating_sub(leap)..], &now[leap.saturating_sub(LEAP)..]) / scale;
        MOVING * leap.abs_diff(LEAP) as f32 - AGAINST_THE_FLOW * likeness
    };
    (0..=2 * LEAP).map(cost).collect()
}

/// The pitch in each frame, of the path that gathers the most `scores` for the least `costs` between frames.
fn best_path(scores: &[Vec<f32>], costs: &[Vec<f32>]) -> Vec<usize> {
    let (mut totals, mut origins, pitches) = (scores[0].clone(), Vec::new(), scores[0].len());
    for (now, costs) in scores[1..].iter().zip(costs) {
        let best = |to: usize| {
            let origins = to.saturating_sub(LEAP)..(to + LEAP + 1).min(pitches);
            let reached = origins.map(|from| (totals[from] - costs[to + LEAP - from] + now[to], from as u16));
            reached.fold((f32::MIN, 0), |best, next| if next.0 > best.0 { next } else { best })
        };
        let (reached, from): (Vec<f32>, Vec<u16>) = (0..pitches).map(best).unzip();
        let top = reached.iter().copied().fold(f32::MIN, f32::max);
        totals = reached.iter().map(|total| total - top).collect();
        origins.push(from);
    }
    let mut path = vec![(0..pitches).max_by(|a, b| totals[*a].total_cmp(&totals[*b])).unwrap_or_default()];
    origins.iter().rev().for_each(|from| path.push(from[path[path.len() - 1]].into()));
    path.reverse();
    path
}

/// In hertz, at each [`HOP`].
pub(super) fn follow(samples: &[f32]) -> Vec<f64> {
    let analysers: Vec<Analyser> = (0..WINDOWS).map(|nth| Analyser::padded(SHORTEST << nth, 2, RATE)).collect();
    let stride = (FRAME * f64::from(RATE)) as usize;
    let centres = (0..=samples.len().max(stride)).step_by(stride);
    let frames: Vec<Vec<f32>> = centres.map(|centre| salience(&analysers, samples, centre)).collect();
    let costs: Vec<Vec<f32>> = frames.windows(2).map(|pair| costs(&pair[0], &pair[1])).collect();
    let path: Vec<f64> = best_path(&frames, &costs).into_iter().map(hertz).collect();
    (0..2 * path.len() - 1).map(|at| between(&path, at as f64 / 2.0)).collect()
}

//! A track, mended where it strayed: each moment's revs and their rate of change are carried on to the next, and kept there
//! if the engine's lines come out sharper for it. That follows a quick rise from idle, which blurs any plain spectrum.

use super::window::{Planner, Window};
use super::{HOP, RATE, Track, between, cycles_in_a_window};

/// Points of the track from one moment to the next.
const STRIDE: usize = 4;
const PADDING: usize = 4;
/// The lines that are judged are those under this many hertz, or else this many.
const TOP: f64 = 700.0;
const LEAST_LINES: usize = 12;
/// How far the rate is sought either side of a guess, as a share, and in how many steps.
const SPAN: f64 = 0.025;
const STEPS: i32 = 12;
/// The changes of slope that are tried, as shares of the rate in a window.
const BENDS: [f64; 5] = [0.0, -0.012, 0.012, -0.04, 0.04];
/// A moment keeps what it has unless the other is this many times as sharp. If keeping it means a leap of over this share,
/// the other need only be the second figure as sharp.
const SHARPER: [f64; 2] = [1.03, 0.7];
const LEAP: f64 = 0.1;

#[derive(Clone, Copy)]
struct Chirp {
    hertz: f64,
    /// Hertz a second.
    slope: f64,
    /// How far the lines stand above the gaps between them, up to 1.
    sharpness: f64,
}

/// The best rate near `hertz`, at this slope.
fn judge(samples: &[f32], time: f64, hertz: f64, slope: f64, planner: &mut Planner) -> Chirp {
    let periods = cycles_in_a_window(hertz);
    let reach = periods as f64 / hertz;
    let first = ((time - reach).max(0.0) / HOP).floor() * HOP;
    let points = (0..=((time + reach - first) / HOP) as usize + 1).map(|at| first + at as f64 * HOP - time);
    let track = Track::new(points.map(|later| (hertz + slope * later).max(0.3 * hertz)).collect());
    let start = track.periods_by(time - first) - periods as f64 / 2.0;
    let samples = samples.get((first * f64::from(RATE)).round() as usize..).unwrap_or_default();
    let power = Window::padded(&track, start, periods, RATE, PADDING, planner).power(samples);
    let heights: Vec<f64> = power.iter().map(|power| power.sqrt()).collect();
    let lines = ((TOP / hertz) as usize).max(LEAST_LINES).min((0.4 * f64::from(RATE) / hertz) as usize);
    let at = |ratio: f64| {
        let height = |line: f64| between(&heights, ratio * line * (periods * PADDING) as f64) * line.sqrt();
        let [on, off] = [0.0, 0.5].map(|gap| (1..=lines).map(|line| height(line as f64 + gap)).sum::<f64>());
        Chirp { hertz: ratio * hertz, slope: ratio * slope, sharpness: (on - off) / (on + off + 1e-12) }
    };
    sharpest((-STEPS..=STEPS).map(|step| at(1.0 + SPAN * f64::from(step) / f64::from(STEPS))))
}

fn sharpest(chirps: impl Iterator<Item = Chirp>) -> Chirp {
    chirps.max_by(|a, b| a.sharpness.total_cmp(&b.sharpness)).expect("some are always tried")
}

/// The cycle rate at each [`HOP`]. `samples` are at [`RATE`].
pub(super) fn mend(rough: &Track, samples: &[f32]) -> Vec<f64> {
    let (mut planner, step, points) = (Planner::new(), STRIDE as f64 * HOP, rough.hertz.len());
    let own = |nth: usize| {
        let time = nth as f64 * step;
        judge(
            samples,
            time,
            rough.at(time),
            (rough.at(time + step) - rough.at(time - step)) / (2.0 * step),
            &mut planner,
        )
    };
    let mut chirps: Vec<Chirp> = (0..=points.div_ceil(STRIDE)).map(own).collect();
    let forwards = (1..chirps.len()).map(|to| (to - 1, to));
    for (from, to) in forwards.clone().chain(forwards.rev().map(|(to, from)| (from, to))) {
        let (Chirp { hertz, slope, .. }, later) = (chirps[from], (to as f64 - from as f64) * step);
        let bent = |bend: f64| {
            let slope = slope + bend * hertz * hertz / cycles_in_a_window(hertz) as f64;
            judge(samples, to as f64 * step, (hertz + slope * later).clamp(2.0, 800.0), slope, &mut planner)
        };
        let carried = sharpest(BENDS.into_iter().map(bent));
        // A window that is cut short by an end is no judge.
        let room = if to > from { rough.seconds() - to as f64 * step } else { to as f64 * step };
        let sharper = SHARPER[usize::from((chirps[to].hertz / carried.hertz - 1.0).abs() > LEAP)];
        if carried.sharpness > sharper * chirps[to].sharpness || room * hertz < cycles_in_a_window(hertz) as f64 / 2.0 {
            chirps[to] = carried;
        }
    }
    let rates: Vec<f64> = chirps.iter().map(|chirp| chirp.hertz).collect();
    (0..points).map(|at| between(&rates, at as f64 / STRIDE as f64)).collect()
}

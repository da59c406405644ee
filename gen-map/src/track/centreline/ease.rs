//! Opens out corners that are too tight for the road's width.
//!
//! The turning that a knot has in excess is handed to its neighbours, so the corner keeps its angle and takes longer
//! over it. That would shift the whole road beyond, so the shift is shared between both approaches and faded out.
//! A square corner is cut, and a hairpin swells like a light bulb.

use glam::DVec2;

use super::spline::Curve;
use crate::track::road::{LEFT, RIGHT};
use crate::track::series::{Series, smoothstep};
use crate::track::survey::rotor;

/// The least radius, in widths of the road's inner half. The inner edge then has a quarter of that width as its own.
const LEAST_RADIUS: f64 = 1.25;
/// Corners within this factor of the limit are left alone, so that the rounds come to an end.
const SLACK: f64 = 1.06;
/// The shift fades over this many least radii.
const FADE: f64 = 6.0;
const ROUNDS: usize = 6;

/// Eases `curve`, whose half widths at any progress are given by `widths`. Returns how many corners were too tight.
pub(super) fn ease(curve: &mut Curve, widths: impl Fn(f64) -> [f64; 2]) -> usize {
    let mut corners = 0;
    for round in 0..ROUNDS {
        let (series, turns) = (curve.series(), curve.turns());
        let limit = |progress: f64| widths(progress).map(|width| (curve.step / (LEAST_RADIUS * width)).min(0.5));
        let limits: Vec<[f64; 2]> = curve.knots.iter().map(|knot| limit(knot.progress)).collect();
        let tight = |at: usize| turns[at] > limits[at][LEFT] * SLACK || -turns[at] > limits[at][RIGHT] * SLACK;
        let found = (0..series.count).filter(|&at| tight(at) && (at == 0 || !tight(at - 1))).count();
        if found == 0 {
            break;
        }
        if round == 0 {
            corners = found;
        }
        let swings = swings(series, &turns, &limits);
        let mut positions = curve.positions();
        for span in (0..series.segments()).filter(|&span| swings[span].abs() > 1e-9) {
            let chord = curve.knots[series.shifted(span, 1)].at - curve.knots[span].at;
            let reach = FADE / limits[span][LEFT].min(limits[span][RIGHT]);
            spread(series, &mut positions, span, rotor(swings[span]).rotate(chord) - chord, reach);
        }
        curve.move_to(positions);
        *curve = curve.clone().evened();
    }
    corners
}

/// How far each span must swing to the left for no knot to turn past its limit: the excess that is carried
/// backwards across it, less what is carried forwards.
fn swings(series: Series, turns: &[f64], limits: &[[f64; 2]]) -> Vec<f64> {
    let allowed = |at: usize, turn: f64| turn.clamp(-limits[at][RIGHT], limits[at][LEFT]);
    let mut settled: Vec<f64> = (0..series.count).map(|at| allowed(at, turns[at])).collect();
    let excess: Vec<f64> = turns.iter().zip(&settled).map(|(turn, settled)| turn - settled).collect();
    let mut swings = vec![0.0; series.count];
    for forwards in [true, false] {
        let mut carried = 0.0;
        for step in 0..series.count * if series.closed { 2 } else { 1 } {
            let at = if forwards { step % series.count } else { series.count - 1 - step % series.count };
            carried += if step < series.count { excess[at] / 2.0 } else { 0.0 };
            let taken = allowed(at, settled[at] + carried) - settled[at];
            settled[at] += taken;
            carried -= taken;
            if forwards {
                swings[at] -= carried;
            } else if let Some(span) = series.get(at as isize - 1) {
                swings[span] += carried;
            }
        }
    }
    swings
}

/// Lengthens one span by `change`, moving the knots on either side apart by less and less over `reach` steps.
fn spread(series: Series, positions: &mut [DVec2], span: usize, change: DVec2, reach: f64) {
    let reach = reach.min(series.count as f64 / 2.0);
    for away in 0..reach as isize {
        let shift = change * (0.5 - 0.5 * smoothstep(away as f64 / reach));
        for (index, shift) in [(span as isize + 1 + away, shift), (span as isize - away, -shift)] {
            if let Some(index) = series.get(index) {
                positions[index] += shift;
            }
        }
    }
}

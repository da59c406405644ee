//! The minimum-curvature racing line (Braghin et al. 2008; Heilmeier et al. 2020).
//!
//! Each node may slide along its station's normal, between the edges. The line minimises the integral of its
//! squared curvature, which is the sum over nodes of `turn² / length`, plus a little of its own length. That is
//! solved by Gauss-Newton steps inside a primal-dual interior-point method, so the curvature is linearised afresh
//! at every step, and each step is one banded solve.

use glam::DVec2;

use super::banded::Ring;
use crate::track::road::{LEFT, RIGHT, Road};
use crate::track::series::Series;
use crate::track::survey::turn;

/// Stations from one node to the next.
pub(super) const STRIDE: usize = 2;
/// A metre of length costs as much as a metre of a bend of this radius. A bend much wider is taken flat out,
/// so there the shorter way is the quicker.
const FLAT_OUT_RADIUS: f64 = 160.0;
/// Length costs more where the car is slow: this many times the square of the road's curvature, averaged over so
/// many nodes. Without it the line takes hairpins wide, and loses up to 2% of a lap.
const SLOW_CORNER_COST: f64 = 1.5;
const SLOW_CORNER_NODES: f64 = 10.0;
const ROUNDS: usize = 18;
/// The barrier's first weight, and what each round multiplies it by.
const FIRST_BARRIER: f64 = 1e-3;
const BARRIER_DECAY: f64 = 0.46;
/// The most of the way to a bound that one step may go.
const BOUNDARY_SHARE: f64 = 0.9;

pub(in crate::track) struct RacingLine {
    /// To the left of every `STRIDE`th station.
    pub(super) offsets: Vec<f64>,
    pub(super) curvatures: Vec<f64>,
}

impl RacingLine {
    /// Its offset and curvature at a station.
    pub(in crate::track) fn at(&self, road: &Road, index: usize) -> (f64, f64) {
        let nodes = Series { count: self.offsets.len(), closed: road.closed };
        let [before, after] = [index / STRIDE, index.div_ceil(STRIDE)].map(|node| nodes.held(node as isize));
        (self.offsets[before].midpoint(self.offsets[after]), self.curvatures[before])
    }
}

/// The line that stays `margin` inside both edges, or in the middle where the road is too narrow for that.
pub(in crate::track) fn solve(road: &Road, margin: f64) -> RacingLine {
    // Worked in units of the road's scale, so that a model of a circuit has the same line as the circuit.
    let nodes: Vec<(DVec2, DVec2)> =
        road.stations.iter().step_by(STRIDE).map(|at| (at.at / road.scale, at.left)).collect();
    let series = Series { count: nodes.len(), closed: road.closed };
    let bounds = |node: usize| {
        let around = [-1, 0, 1].map(|by| road.stations[road.series().shifted(node * STRIDE, by)].widths);
        let width = |side: usize| around.iter().map(|widths| widths[side] / road.scale).fold(f64::INFINITY, f64::min);
        let (middle, slack) =
            ((width(LEFT) - width(RIGHT)) / 2.0, ((width(LEFT) + width(RIGHT)) / 2.0 - margin).max(0.01));
        [middle - slack, middle + slack]
    };
    let bounds: Vec<[f64; 2]> = (0..series.count).map(bounds).collect();
    let mut offsets: Vec<f64> = bounds.iter().map(|[low, high]| (low + high) / 2.0).collect();
    let mut pressures: Vec<[f64; 2]> =
        bounds.iter().map(|[low, high]| [2.0 * FIRST_BARRIER / (high - low); 2]).collect();
    let points =
        |offsets: &[f64]| nodes.iter().zip(offsets).map(|((at, left), by)| at + left * *by).collect::<Vec<_>>();
    let bends: Vec<f64> = road.stations.iter().step_by(STRIDE).map(|at| at.curvature.abs() * road.scale).collect();
    let length_cost = |bend: f64| (1.0 / (FLAT_OUT_RADIUS * FLAT_OUT_RADIUS) + SLOW_CORNER_COST * bend * bend) / 2.0;
    let length_costs: Vec<f64> = series.blurred(&bends, SLOW_CORNER_NODES).into_iter().map(length_cost).collect();
    let mut barrier = FIRST_BARRIER;
    for _ in 0..ROUNDS {
        barrier *= BARRIER_DECAY;
        let (mut hessian, mut descent) = linearise(series, &nodes, &points(&offsets), &length_costs);
        let gaps = |node: usize, offset: f64| [offset - bounds[node][0], bounds[node][1] - offset];
        for (node, [below, above]) in pressures.iter().enumerate() {
            let [low, high] = gaps(node, offsets[node]);
            hessian.add(node, node, below / low + above / high);
            descent[node] += barrier / low - barrier / high;
        }
        let steps = hessian.solve(&descent);
        // One step length for the whole lap would let its worst corner hold up all the others.
        let limit = |(node, step): (usize, &f64)| {
            BOUNDARY_SHARE * gaps(node, offsets[node])[usize::from(*step > 0.0)] / step.abs()
        };
        let mut shares: Vec<f64> = steps.iter().enumerate().map(limit).map(|share| share.min(1.0)).collect();
        series.erode(&mut shares, 0.02);
        for node in 0..series.count {
            let (gaps, step) = (gaps(node, offsets[node]), steps[node]);
            for (bound, widening) in [step, -step].into_iter().enumerate() {
                let pressure = &mut pressures[node][bound];
                let target = (barrier - *pressure * widening) / gaps[bound];
                *pressure = target.max((1.0 - BOUNDARY_SHARE) * *pressure);
            }
            offsets[node] += step * shares[node];
        }
    }
    let points = points(&offsets);
    let curvature = |node: isize| {
        let [a, b, c] = [-1, 0, 1].map(|by| series.extended(&points, node + by));
        2.0 * turn(b - a, c - b) / ((a.distance(b) + b.distance(c)) * road.scale)
    };
    let curvatures = (0..series.count as isize).map(curvature).collect();
    RacingLine { offsets: offsets.into_iter().map(|offset| offset * road.scale).collect(), curvatures }
}

/// The Gauss-Newton Hessian of half the cost, and its downhill gradient, with respect to the offsets.
fn linearise(series: Series, nodes: &[(DVec2, DVec2)], points: &[DVec2], length_costs: &[f64]) -> (Ring, Vec<f64>) {
    let (mut hessian, mut descent) = (Ring::new(series.count), vec![0.0; series.count]);

    for node in 0..series.count as isize {
        let (Some(a), b, Some(c)) = (series.get(node - 1), node as usize, series.get(node + 1)) else { continue };
        let ((into, before), (out, after)) =
            ((points[b] - points[a]).normalize_and_length(), (points[c] - points[b]).normalize_and_length());
        let (angle, length, length_cost) = (turn(into, out), (before + after) / 2.0, length_costs[b]);
        // How the turn and the length change as each of the three points moves.
        let by_turn = [into.perp() / before, -into.perp() / before - out.perp() / after, out.perp() / after];
        let by_length = [-into / 2.0, (into - out) / 2.0, out / 2.0];
        let trio = [a, b, c];
        let slopes =
            [0, 1, 2].map(|at| (by_turn[at] - by_length[at] * (angle / (2.0 * length))).dot(nodes[trio[at]].1));
        for (at, &unknown) in trio.iter().enumerate() {
            descent[unknown] -= slopes[at] * angle / length + length_cost * by_length[at].dot(nodes[unknown].1);
            (0..=at).for_each(|other| hessian.add(unknown, trio[other], slopes[at] * slopes[other] / length));
        }
        // The length of the span ahead grows with the square of its ends' difference in offset.
        let [near, far] = [b, c].map(|end| out.perp().dot(nodes[end].1));
        let stiffness = length_cost / after;
        hessian.add(b, b, stiffness * near * near);
        hessian.add(c, c, stiffness * far * far);
        hessian.add(b, c, -stiffness * near * far);
    }
    (hessian, descent)
}

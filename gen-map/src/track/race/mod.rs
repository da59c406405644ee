//! What a race needs of a road: the grid, the checkpoints and the course with its racing line.

mod banded;
mod racing_line;

use paddock_formats::track::{Checkpoint, Sample, Slot};

use super::road::{LEFT, RIGHT, Road};
use super::survey::to_world;

/// Metres from the start line back to pole, and from the last slot back to an open road's beginning.
const POLE_GAP: f64 = 6.0;
/// Metres of an open road that lie past its finish.
const RUN_OUT: f64 = 30.0;
/// Each column of the grid stands this share of the road's width from its middle, or at most so many metres.
const COLUMN_SHARE: f64 = 0.16;
const WIDEST_COLUMN: f64 = 3.5;
/// Keeps a long road's text short.
const MOST_CHECKPOINTS: f64 = 200.0;

/// Where a race starts and ends, by distance.
pub(super) struct Start {
    pub(super) line: f64,
    /// On an open road.
    pub(super) finish: Option<f64>,
    /// Each slot's distance and offset.
    pub(super) slots: Vec<(f64, f64)>,
}

impl Start {
    /// A staggered grid of as many of `slots` as fit in a third of the road, and at least one.
    pub(super) fn new(road: &Road, slots: usize, spacing: f64) -> Self {
        let (gap, spacing) = ((POLE_GAP * road.scale).min(road.length() / 6.0), spacing * road.scale);
        let slots = slots.min((road.length() / 3.0 / spacing) as usize).max(1);
        let line = if road.closed { 0.0 } else { 2.0 * gap + (slots - 1) as f64 * spacing };
        // Pole is on the inside of the first corner.
        let ahead = (0..road.steps(600.0 * road.scale)).map(|by| road.series().shifted(road.index_at(line), by));
        let mut turned = ahead.scan(0.0, |turned, index| {
            *turned += road.stations[index].curvature * road.step;
            Some(*turned)
        });
        let pole = turned.find(|turned: &f64| turned.abs() > 0.5).map_or(1.0, f64::signum);
        let slot = |slot: usize| {
            let distance = road.wrap(line - gap - slot as f64 * spacing);
            let station = road.at(distance);
            let column =
                (COLUMN_SHARE * station.width()).min(WIDEST_COLUMN) * if slot.is_multiple_of(2) { pole } else { -pole };
            (distance, (station.widths[LEFT] - station.widths[RIGHT]) / 2.0 + column)
        };
        let finish = (!road.closed).then(|| road.length() - (RUN_OUT * road.scale).min(road.length() / 6.0));
        Self { line, finish, slots: (0..slots).map(slot).collect() }
    }

    pub(super) fn grid(&self, road: &Road) -> Vec<Slot> {
        let slot = |&(distance, offset): &(f64, f64)| {
            let station = road.at(distance);
            let heading = libm::atan2(station.forward().x, -station.forward().y) as f32;
            Slot { position: station.point_at(offset), heading, distance: distance as f32 }
        };
        self.slots.iter().map(slot).collect()
    }

    pub(super) fn checkpoints(&self, road: &Road, spacing: f64) -> Vec<Checkpoint> {
        let length = self.finish.unwrap_or(road.length()) - self.line;
        let gaps = (length / (spacing * road.scale)).round().clamp(3.0, MOST_CHECKPOINTS);
        let gate = |gate: usize| {
            let distance = self.line + length * gate as f64 / gaps;
            let station = road.at(distance);
            let [left, right] = [LEFT, RIGHT].map(|side| station.point(side, station.widths[side]));
            Checkpoint { distance: distance as f32, left, right }
        };
        (0..gaps as usize + usize::from(!road.closed)).map(gate).collect()
    }
}

/// The road's course, with a racing line that stays `margin` inside its edges.
pub(super) fn course(road: &Road, margin: f64) -> Vec<Sample> {
    let line = racing_line::solve(road, margin);
    let sample = |node: usize| {
        let (index, held) = (road.series().held((node * racing_line::STRIDE) as isize), node % line.offsets.len());
        let station = &road.stations[index];
        Sample {
            distance: ((node * racing_line::STRIDE) as f64 * road.step) as f32,
            position: to_world(station.at, station.height),
            forward: to_world(station.forward(), road.grade(index)).normalize(),
            left_width: station.widths[LEFT] as f32,
            right_width: station.widths[RIGHT] as f32,
            banking: libm::atan(station.crossfall) as f32,
            curvature: station.curvature as f32,
            line_offset: line.offsets[held] as f32,
            line_curvature: line.curvatures[held] as f32,
        }
    };
    (0..line.offsets.len() + usize::from(road.closed)).map(sample).collect()
}

//! What a race needs of a road: the grid, the checkpoints and the course with its racing line.

mod banded;
mod racing_line;

use indexmap::IndexMap;
use paddock_formats::track::{Checkpoint, Sample, Slot};
use paddock_pipeline::{Diagnostic, Result};

pub(super) use self::racing_line::{RacingLine, solve};
use super::context::Context;
use super::distance::Ruler;
use super::road::{LEFT, RIGHT, Road};
use super::spec::{Distance, RaceSpec};
use super::survey::to_world;

/// Metres from the start line back to pole, and from the last slot back to an open road's beginning.
const POLE_GAP: f64 = 6.0;
/// Metres of an open road that lie past its finish: the least, and more for each car of a full grid to stop in.
const RUN_OUT: f64 = 20.0;
const PARKING: f64 = 8.0;
const MOST_SPLITS: usize = 100;
/// Each column of the grid stands this share of the road's width from its middle, or at most so many metres.
const COLUMN_SHARE: f64 = 0.16;
const WIDEST_COLUMN: f64 = 3.5;
/// Keeps a long road's text short.
const MOST_CHECKPOINTS: f64 = 200.0;

/// Where a race starts and ends, by distance.
#[derive(Default)]
pub(super) struct Start {
    pub(super) line: f64,
    /// On an open road.
    pub(super) finish: Option<f64>,
    /// Each slot's distance and offset.
    pub(super) slots: Vec<(f64, f64)>,
}

impl Start {
    /// A staggered grid of as many slots as fit in a third of the road, or behind a line that is placed, and at least one.
    pub(super) fn read(context: &Context, spec: &RaceSpec, start: Option<&Distance>, ruler: &Ruler) -> Result<Self> {
        let (road, length) = (ruler.road, ruler.road.length());
        let refuse =
            |place: &Distance, cause: String, hint: &str| Err(Diagnostic::error(place.span(), cause).hint(hint).into());
        if let Some(place) = spec.finish.as_ref().filter(|_| road.closed) {
            let hint = "for a stage, give its `centreline` `closed: false`";
            return refuse(place, "a circuit finishes at its start line".to_owned(), hint);
        }
        let gap = (POLE_GAP * road.scale).min(length / 6.0);
        let spacing = context.size(spec.grid_spacing.as_ref(), 8.0, 2.0..=100.0) * road.scale;
        let [start, finish] = [start.filter(|_| !road.closed), spec.finish.as_ref()]
            .map(|place| place.map(|it| ruler.distance(it).map(|at| (it, at))));
        let (start, finish) = (start.transpose()?, finish.transpose()?);
        let room = start.map_or(length / 3.0, |(_, line)| line - 2.0 * gap + spacing);
        let slots = usize::from(spec.grid_slots.unwrap_or(12).min(100)).min((room / spacing) as usize).max(1);
        let usual_line = if road.closed { 0.0 } else { 2.0 * gap + (slots - 1) as f64 * spacing };
        let usual_finish = length - ((RUN_OUT + PARKING * slots as f64) * road.scale).min(length / 5.0);
        let (line, end) = (start.map_or(usual_line, |(_, at)| at), finish.map_or(usual_finish, |(_, at)| at));
        match (start, finish) {
            (_, Some((place, _))) | (Some((place, _)), None) if (line..line + gap).contains(&end) => {
                let cause = format!("a stage must be at least {gap:.0} m long, and this is {:.0} m", end - line);
                return refuse(place, cause, "move the start back, or the finish on");
            }
            (_, Some((place, _))) | (Some((place, _)), None) if end < line => {
                let cause =
                    format!("the finish, at {end:.0} m, must be further along the road than the start, at {line:.0} m");
                return refuse(place, cause, "a stage runs in the order of its points");
            }
            (Some((place, _)), _) if line < 2.0 * gap => {
                let cause =
                    format!("a car needs {:.0} m of road behind the start, and this leaves {line:.0} m", 2.0 * gap);
                return refuse(place, cause, "move the start on, or add a point before the first");
            }
            (_, Some((place, _))) if length - end < (RUN_OUT * road.scale).min(length / 5.0) => {
                let cause = format!(
                    "a car needs {:.0} m past the finish to stop in, and this leaves {:.0} m",
                    RUN_OUT * road.scale,
                    length - end
                );
                return refuse(place, cause, "move the finish back, or add a point after the last");
            }
            _ => {}
        }
        // Pole is on the inside of the first corner.
        let pole = if road.turns_left_from(road.nearest_to(line), 600.0) { 1.0 } else { -1.0 };
        let slot = |slot: usize| {
            let distance = road.wrap(line - gap - slot as f64 * spacing);
            let station = road.at(distance);
            let column =
                (COLUMN_SHARE * station.width()).min(WIDEST_COLUMN) * if slot.is_multiple_of(2) { pole } else { -pole };
            (distance, (station.widths[LEFT] - station.widths[RIGHT]) / 2.0 + column)
        };
        Ok(Self { line, finish: (!road.closed).then_some(end), slots: (0..slots).map(slot).collect() })
    }

    /// In driving order.
    pub(super) fn splits(&self, spec: &RaceSpec, ruler: &Ruler) -> Result<IndexMap<String, f32>> {
        let Some(named) = &spec.splits else {
            let third = |finish: f64, nth: u8| {
                (format!("split_{nth}"), (self.line + (finish - self.line) * f64::from(nth) / 3.0) as f32)
            };
            return Ok(self.finish.into_iter().flat_map(|finish| [1, 2].map(|nth| third(finish, nth))).collect());
        };
        if let Some((name, _)) = named.get_index(MOST_SPLITS) {
            return Err(Diagnostic::error(&name.span, format!("a race may have at most {MOST_SPLITS} splits")).into());
        }
        let (mut splits, finish) = (IndexMap::new(), self.finish.unwrap_or(ruler.road.length()));
        for (name, place) in named {
            let distance = ruler.distance(place)?;
            if distance <= self.line || distance >= finish {
                let cause =
                    format!("this is at {distance:.0} m, and the race runs from {:.0} m to {finish:.0} m", self.line);
                return Err(Diagnostic::error(place.span(), cause).into());
            }
            splits.insert(name.value.clone(), distance as f32);
        }
        splits.sort_by(|_, a, _, b| a.total_cmp(b));
        Ok(splits)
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

pub(super) fn course(road: &Road, line: &RacingLine) -> Vec<Sample> {
    let sample = |node: usize| {
        let (index, held) = (road.series().held((node * racing_line::STRIDE) as isize), node % line.offsets.len());
        let station = &road.stations[index];
        Sample {
            distance: road.distance_at((node * racing_line::STRIDE) as isize) as f32,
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

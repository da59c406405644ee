//! One cross-section of a road's ribbon, from the outer edge of its right verge to that of its left.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};

use super::ground::{Ground, Vertex};
use super::strip::Ribbon;
use crate::track::noise::Noise;
use crate::track::road::{LEFT, RIGHT, SIDES, SIGN};

/// The width of an edge line, in metres.
const LINE_WIDTH: f64 = 0.2;
/// Metres from the racing line, each with its share of the wear: one band of rubber, and two wheel tracks.
const RUBBER: [(f64, f32); 3] = [(-2.1, 0.0), (0.0, 1.0), (2.1, 0.0)];
const WHEEL_TRACKS: [(f64, f32); 6] = [(-1.35, 0.0), (-0.8, 1.0), (-0.25, 0.0), (0.25, 0.0), (0.8, 1.0), (1.35, 0.0)];
/// What full wear takes from a road's colour. Rubber has this in the tightest corners, and half of it on a straight.
const DARKEST: f32 = 0.75;
/// Metres by which a loose road's edge wanders outward, and over which its stones thin out in the verge.
const RAGGED: f64 = 0.55;
const SPILL: f64 = 0.45;
/// A ditch and a bank, as shares of the open verge's width and of their own height.
const DITCH: [(f64, f64); 2] = [(0.4, 0.0), (0.7, 1.0)];
const BANK: [(f64, f64); 3] = [(0.27, 0.12), (0.5, 0.92), (0.72, 1.0)];

/// The bands of one side, from the road's middle band outward.
pub(super) const BANDS: usize = 4;
pub(super) const LINE: usize = 0;
pub(super) const KERB: usize = 1;
pub(super) const RUN_OFF: usize = 2;
pub(super) const OPEN: usize = 3;

/// Its vertices are numbered in order from its right end to its left.
#[derive(Clone, Copy)]
pub(super) struct Rib {
    pub(super) station: usize,
    /// For each side, the vertex at which the middle band ends, and how many further out each other band does.
    inner: [u32; 2],
    ends: [[u32; BANDS]; 2],
}

/// A point of a verge: its distance out, its height above the road's edge, and what has spilt on it.
type Point = (f64, f64, (Vec3, f32));

impl Rib {
    fn vertex(&self, side: usize, out: u32) -> u32 {
        if side == LEFT { self.inner[side] + out } else { self.inner[side] - out }
    }

    pub(super) fn outermost(&self, side: usize) -> u32 {
        self.vertex(side, self.ends[side][OPEN])
    }

    /// The road between its edge lines.
    pub(super) fn middle(&self) -> RangeInclusive<u32> {
        self.inner[RIGHT]..=self.inner[LEFT]
    }

    pub(super) fn band(&self, side: usize, band: usize) -> RangeInclusive<u32> {
        let inner = self.vertex(side, if band == 0 { 0 } else { self.ends[side][band - 1] });
        let outer = self.vertex(side, self.ends[side][band]);
        inner.min(outer)..=inner.max(outer)
    }

    pub(super) fn add(ground: &mut Ground, ribbon: &Ribbon, index: usize) -> Self {
        let (road, coat) = (ribbon.road, &ribbon.surfacing.coats[index]);
        let station = &road.stations[index];
        let colour = ribbon.surfacing.colours.get(index).copied().unwrap_or(Vec3::ONE);
        let inside_lines = station.widths.map(|edge| edge - (LINE_WIDTH * road.scale).min(edge / 3.0));
        let mut ends = [[0; BANDS]; 2];
        let [left, right] = SIDES.map(|side| verge_points(ribbon, index, side, colour, &mut ends[side]));
        let mut add = |offset: f64, rise: f64, worn: f32, (land_colour, spill): (Vec3, f32)| {
            let (side, position) = (usize::from(offset < 0.0), station.point_at(offset) + Vec3::Y * rise as f32);
            let mottle = if coat.is_loose { 0.12 * Noise(3).at(station.beside(side, offset.abs()) / 2.5) } else { 0.0 };
            let vertex = Vertex {
                uv: Vec2::new(offset as f32, station.distance as f32),
                road_colour: colour * (1.0 - DARKEST * coat.wear * worn) * (1.0 + mottle as f32 * (0.4 + worn)),
                from_road: (offset.abs() - station.widths[side]).max(0.0) as f32,
                land_colour,
                spill,
                is_verge: true,
                ..Vertex::default()
            };
            ground.add_vertex(position, vertex)
        };
        right.iter().rev().for_each(|&(out, rise, spill)| _ = add(-out, rise, 0.0, spill));
        let first = add(-inside_lines[RIGHT], 0.0, 0.0, Default::default());
        middle_points(ribbon, index, inside_lines)
            .into_iter()
            .for_each(|(at, worn)| _ = add(at, 0.0, worn, Default::default()));
        let last = add(inside_lines[LEFT], 0.0, 0.0, Default::default());
        left.iter().for_each(|&(out, rise, spill)| _ = add(out, rise, 0.0, spill));
        Self { station: index, inner: [last, first], ends }
    }
}

/// The offsets between the edge lines that need a vertex, from right to left, each with its share of the wear.
fn middle_points(ribbon: &Ribbon, index: usize, [left, right]: [f64; 2]) -> Vec<(f64, f32)> {
    let (road, coat) = (ribbon.road, &ribbon.surfacing.coats[index]);
    let (line, bend) = ribbon.racing_line.map_or((0.0, 0.0), |line| line.at(road, index));
    let (marks, middle, strength): (&[_], _, _) = match ribbon.racing_line {
        _ if coat.wear == 0.0 => (&[], 0.0, 0.0),
        _ if coat.is_loose => (&WHEEL_TRACKS, 0.6 * line, 1.1),
        Some(_) => (&RUBBER, line, 0.5 + 0.5 * (bend.abs() * road.scale * 80.0).min(1.0) as f32),
        None => (&[], 0.0, 0.0),
    };
    let gap = 0.2 * road.scale;
    let marks = marks.iter().map(|(at, worn)| (middle + at * road.scale, worn * strength));
    let mut points: Vec<(f64, f32)> = marks.filter(|(at, _)| (gap - right..left - gap).contains(at)).collect();
    // Tarmac that banks or climbs is cut into at least four, so that each piece twists only a little.
    let twists = road.stations[index].crossfall.abs() > 1e-9 || road.grade(index).abs() > 1e-9;
    let worn = points.first().zip(points.last()).map(|(first, last)| first.0 - 4.0 * gap..last.0 + 4.0 * gap);
    let even = [-right / 2.0, 0.0, left / 2.0].into_iter().filter(|at| twists || *at == 0.0 && worn.is_none());
    points.extend(even.filter(|at| worn.as_ref().is_none_or(|worn| !worn.contains(at))).map(|at| (at, 0.0)));
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    points
}

/// The points of one side from the tarmac's edge outward. `ends` is given the number of them that each band ends at.
fn verge_points(ribbon: &Ribbon, index: usize, side: usize, colour: Vec3, ends: &mut [u32; BANDS]) -> Vec<Point> {
    let (station, verge, scale) = (&ribbon.road.stations[index], &ribbon.verges[side][index], ribbon.road.scale);
    let (edge, open, clean) = (station.widths[side], verge.open_to() - verge.run_off, (Vec3::ZERO, 0.0));
    let chance = |nth: u64, size: f64| Noise(nth).at(station.edge(side) / (size * scale) + SIGN[side]);
    let is_ragged =
        ribbon.surfacing.coats[index].is_loose && verge.run_off == edge && !station.deck && open > 1.4 * scale;
    let room = (open / (3.0 * scale)).min(1.0) * scale;
    let wander = if is_ragged {
        RAGGED * room * (0.5 + 0.4 * chance(1, 1.7) + 0.4 * chance(2, 9.0)).clamp(0.0, 1.0)
    } else {
        0.0
    };
    let snow = verge.bank_style.filter(|_| verge.relief > 0.0).map(|material| ribbon.bank_colours[&material]);
    let snow = snow.map(|colour| (colour, (verge.relief / (0.25 * scale)).min(1.0) as f32));

    let mut points: Vec<Point> =
        vec![(edge + wander, 0.0, if is_ragged { (colour, 1.0) } else { snow.unwrap_or(clean) })];
    ends[LINE] = 1;
    for (band, out) in [(KERB, verge.kerb), (RUN_OFF, verge.run_off), (OPEN, verge.outer)] {
        if band == KERB && verge.kerb_share > 0.25 {
            let (ridge, rise) =
                (&ribbon.kerbs[usize::from(verge.kerb_style)].ridge, f64::from(verge.kerb_share) * scale);
            points.extend(ridge.iter().map(|(share, height)| (edge + share * (out - edge), height * rise, clean)));
        }
        if band == OPEN && snow.is_none() && is_ragged {
            points.push((edge + wander + SPILL * room, 0.0, clean));
        }
        if band == OPEN && verge.relief != 0.0 {
            let lumps = 1.0 + 0.22 * chance(4, 2.6) + 0.2 * chance(5, 11.0);
            let shape: &[_] = if verge.relief > 0.0 { &BANK } else { &DITCH };
            let point = |(share, height): &(f64, f64)| {
                (verge.run_off + share * open, height * verge.relief * lumps, snow.unwrap_or(clean))
            };
            points.extend(shape.iter().map(point));
            points.extend((verge.open_to() < out - 0.1 * scale).then_some((verge.open_to(), 0.0, clean)));
        }
        if out > points[points.len() - 1].0 {
            points.push((out, 0.0, clean));
        }
        ends[band] = points.len() as u32;
    }
    points
}

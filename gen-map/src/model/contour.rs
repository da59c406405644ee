//! What is seen of each piece from one side, as outlines.
//!
//! Pieces interlock, so no order of drawing them is right. They go into a depth buffer, and the regions are traced.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, Vec3};

/// Cells that a traced outline may stray by.
const TOLERANCE: f32 = 0.9;
/// A region with fewer cells than this round its edge is too small to draw.
const SHORTEST: usize = 10;
/// The share of a triangle by which it is widened, so that rounding leaves no gap between two.
const SEAM: f32 = 1e-4;

/// A depth buffer, whose cells hold the label of what is nearest.
pub(super) struct Picture<L> {
    origin: IVec2,
    size: IVec2,
    cell: f32,
    depths: Vec<f32>,
    /// Each counts from 1 in `labels`, or is 0 for nothing.
    cells: Vec<u32>,
    labels: Vec<L>,
}

impl<L: Copy + Ord> Picture<L> {
    /// The cells lie on a grid through zero, so that a change in one place leaves the other outlines as they were.
    pub(super) fn new(min: Vec2, max: Vec2, cell: f32) -> Self {
        let origin = (min / cell).floor().as_ivec2() - 1;
        let size = (max / cell).ceil().as_ivec2() + 1 - origin;
        let count = size.element_product() as usize;
        Self { origin, size, cell, depths: vec![f32::NEG_INFINITY; count], cells: vec![0; count], labels: Vec::new() }
    }

    /// Z is towards the viewer.
    pub(super) fn draw(&mut self, triangle: [Vec3; 3], label: L) {
        let [a, b, c] = triangle.map(|corner| corner.truncate() / self.cell - self.origin.as_vec2() - 0.5);
        let area = (b - a).perp_dot(c - a);
        if area.abs() < 1e-6 {
            return;
        }
        let first = a.min(b).min(c).ceil().as_ivec2().max(IVec2::ZERO);
        let last = a.max(b).max(c).floor().as_ivec2().min(self.size - 1);
        if first.cmpgt(last).any() {
            return;
        }
        self.labels.extend(Some(label).filter(|label| self.labels.last() != Some(label)));
        let number = self.labels.len() as u32;
        let depths = Vec3::from(triangle.map(|corner| corner.z));
        // Each corner's weight is a plane over the page, so the cells of a row in which all three are positive are a run.
        let slopes = Vec3::new(b.y - c.y, c.y - a.y, a.y - b.y) / area;
        for y in first.y..=last.y {
            let p = IVec2::new(first.x, y).as_vec2();
            let weights = Vec3::new((c - b).perp_dot(p - b), (a - c).perp_dot(p - c), (b - a).perp_dot(p - a)) / area;
            let (mut from, mut to) = (0.0_f32, (last.x - first.x) as f32);
            for (weight, slope) in (weights + SEAM).to_array().into_iter().zip(slopes.to_array()) {
                if slope > 0.0 {
                    from = from.max(-weight / slope);
                } else if slope < 0.0 {
                    to = to.min(-weight / slope);
                } else if weight < 0.0 {
                    to = -1.0;
                }
            }
            if to < from {
                continue;
            }
            let (row, depth, climb) = ((y * self.size.x + first.x) as usize, weights.dot(depths), slopes.dot(depths));
            let start = from as usize + usize::from(from > from as usize as f32);
            let run = row + start..row + to as usize + 1;
            for (step, (nearest, cell)) in self.depths[run.clone()].iter_mut().zip(&mut self.cells[run]).enumerate() {
                let depth = depth + climb * (start + step) as i32 as f32;
                (*nearest, *cell) = if depth > *nearest { (depth, number) } else { (*nearest, *cell) };
            }
        }
    }

    /// Takes the outlines of every label, and keeps the depths, so that what is drawn next is still hidden by them.
    pub(super) fn trace(&mut self) -> BTreeMap<L, Vec<Vec<Vec2>>> {
        // The edges between unlike cells, each from a corner in a direction, with its own cell on the left.
        let mut edges: BTreeMap<L, Vec<([i32; 2], IVec2)>> = BTreeMap::new();
        let mut part = |cells: [u32; 2], corner: IVec2, direction: IVec2| {
            let labels = cells.map(|cell| Some(self.labels[cell.checked_sub(1)? as usize]));
            let sides = labels.into_iter().zip([(corner, direction), (corner + direction, -direction)]);
            for (own, (corner, direction)) in sides.filter(|_| labels[0] != labels[1]) {
                own.into_iter().for_each(|own| edges.entry(own).or_default().push((corner.to_array(), direction)));
            }
        };
        let rows = || self.cells.chunks(self.size.x as usize);
        for (y, (above, row)) in (1..).zip(rows().zip(rows().skip(1))).filter(|_| !self.labels.is_empty()) {
            for_each_unlike(row, above, |x, cells| part(cells, IVec2::new(x, y), IVec2::X));
            for_each_unlike(row, &row[1..], |x, cells| part(cells, IVec2::new(x + 1, y), IVec2::Y));
        }
        if !std::mem::take(&mut self.labels).is_empty() {
            self.cells.fill(0);
        }
        let outlines = |mut edges: Vec<([i32; 2], IVec2)>| {
            edges.sort_by_key(|(corner, _)| *corner);
            let (mut outlines, mut is_walked) = (Vec::new(), vec![false; edges.len()]);
            for (first, &(start, _)) in edges.iter().enumerate() {
                if is_walked[first] {
                    continue;
                }
                let (mut at, mut middles) = (IVec2::from(start), Vec::new());
                let leaving = |at: IVec2| {
                    let first = edges.partition_point(|(corner, _)| *corner < at.to_array());
                    (first..edges.len()).zip(&edges[first..]).take_while(move |(_, edge)| edge.0 == at.to_array())
                };
                while let Some((index, &(_, direction))) = leaving(at).find(|(index, _)| !is_walked[*index]) {
                    is_walked[index] = true;
                    middles.push((at + self.origin).as_vec2() + direction.as_vec2() / 2.0);
                    at += direction;
                }
                if middles.len() >= SHORTEST {
                    outlines.push(simplified(&middles, TOLERANCE).into_iter().map(|point| point * self.cell).collect());
                }
            }
            outlines
        };
        edges.into_iter().map(|(label, edges)| (label, outlines(edges))).collect()
    }
}

/// Nearly all of two neighbouring rows is alike, so they are compared a block at a time.
fn for_each_unlike(first: &[u32], second: &[u32], mut visit: impl FnMut(i32, [u32; 2])) {
    const BLOCK: usize = 16;
    for (start, (first, second)) in (0..).step_by(BLOCK).zip(first.chunks(BLOCK).zip(second.chunks(BLOCK))) {
        if first.iter().zip(second).fold(0, |unlike, (a, b)| unlike | (a ^ b)) != 0 {
            (start..)
                .zip(first.iter().zip(second))
                .filter(|(_, (a, b))| a != b)
                .for_each(|(x, (a, b))| visit(x, [*a, *b]));
        }
    }
}

/// The points that a line needs to stay within `tolerance` of itself (Douglas and Peucker, 1973).
pub(crate) fn simplified(line: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let mut kept = vec![line[0]];
    let mut waiting = vec![(0, line.len() - 1)];
    while let Some((from, to)) = waiting.pop() {
        let chord = line[to] - line[from];
        let stray = |index: usize| {
            let offset = line[index] - line[from];
            offset.distance(chord * (offset.dot(chord) / chord.length_squared().max(1e-9)).clamp(0.0, 1.0))
        };
        match (from + 1..to).map(|index| (index, stray(index))).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((worst, distance)) if distance > tolerance => waiting.extend([(worst, to), (from, worst)]),
            _ => kept.push(line[to]),
        }
    }
    kept
}

//! Flat outlines: rounding their corners, moving their edges, and filling them.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use paddock_pipeline::units::Length;
use schemars::JsonSchema;
use serde::Deserialize;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::mesh::Builder;
use super::{Fault, LEAST, MOST_POINTS, require};

/// Metres that chords may stray from the curve that they stand for.
pub(super) const CHORD_ERROR: f32 = 0.0015;

/// Two lengths, `[x, y]`, or `[x, y, round]`, where `round` is how far from the corner its rounding begins.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<Length>")]
#[schemars(title = "corner", with = "Vec<Length>", extend("minItems" = 2, "maxItems" = 3))]
pub(crate) struct Corner {
    pub point: Vec2,
    /// How far from the corner its rounding begins. At a right angle this is the radius.
    pub round: Option<f32>,
}

impl TryFrom<Vec<Length>> for Corner {
    type Error = &'static str;

    fn try_from(numbers: Vec<Length>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, y] => Ok(Self { point: Vec2::new(x.0, y.0), round: None }),
            [x, y, round] if round.0 >= 0.0 => Ok(Self { point: Vec2::new(x.0, y.0), round: Some(round.0) }),
            [_, _, _] => Err("a corner's rounding cannot be negative"),
            _ => Err("a corner is two lengths, and a third if it is rounded"),
        }
    }
}

/// A line of points, flat or not, with a rounding distance at each.
#[derive(Clone, Debug)]
pub(super) struct Path {
    pub points: Vec<Vec3>,
    pub rounds: Vec<f32>,
    pub closed: bool,
}

impl Path {
    /// Leaves out a point that repeats the one before, as the last of a closed outline often does the first.
    pub(super) fn new(corners: impl IntoIterator<Item = (Vec3, f32)>, closed: bool) -> Result<Self, Fault> {
        let mut corners: Vec<_> = corners.into_iter().collect();
        corners.dedup_by(|a, b| a.0.distance(b.0) < LEAST);
        if closed && corners.len() > 1 && corners[0].0.distance(corners[corners.len() - 1].0) < LEAST {
            corners.pop();
        }
        let fewest = if closed { 3 } else { 2 };
        require(corners.len() >= fewest, || format!("it needs at least {fewest} different points"))?;
        require(corners.len() <= MOST_POINTS, || format!("it has more than {MOST_POINTS} points"))?;
        let (points, rounds) = corners.into_iter().unzip();
        Ok(Self { points, rounds, closed })
    }

    pub(super) fn flat(corners: &[Corner], round: f32, closed: bool) -> Result<Self, Fault> {
        Self::new(corners.iter().map(|corner| (corner.point.extend(0.0), corner.round.unwrap_or(round))), closed)
    }

    pub(super) fn reverse(&mut self) {
        self.points.reverse();
        self.rounds.reverse();
    }

    fn round(&self, index: usize) -> f32 {
        let is_end = !self.closed && (index == 0 || index + 1 == self.points.len());
        if is_end || self.rounds[index] < LEAST { 0.0 } else { self.rounds[index] }
    }

    /// The straight part of the edge after a corner. Roundings that do not fit share the edge in proportion.
    fn straight(&self, index: usize) -> [Vec3; 2] {
        let next = (index + 1) % self.points.len();
        let (from, to, first, second) = (self.points[index], self.points[next], self.round(index), self.round(next));
        let length = from.distance(to);
        if first + second > 0.0 && first + second > (0.97 * length).min(length - LEAST) {
            return [if second == 0.0 { to } else { from + (to - from) * (first / (first + second)) }; 2];
        }
        let direction = (to - from).normalize_or_zero();
        [from + direction * first, to - direction * second]
    }

    /// Where a corner's rounding starts, the corner, and where the rounding ends.
    fn arc(&self, index: usize) -> [Vec3; 3] {
        let before = (index + self.points.len() - 1) % self.points.len();
        [self.straight(before)[1], self.points[index], self.straight(index)[0]]
    }

    /// How many chords each corner needs. None for a sharp one.
    pub(super) fn steps(&self) -> Vec<usize> {
        let steps = |index: usize| {
            let [start, corner, end] = self.arc(index);
            let cosine = (corner - start).normalize_or_zero().dot((end - corner).normalize_or_zero());
            let turn = libm::acosf(cosine.clamp(-1.0, 1.0));
            let length = start.distance(corner) + corner.distance(end);
            // A chord of an arc that turns by `a` over a length `l` strays by about a * l / 8.
            (turn * length / (8.0 * CHORD_ERROR)).sqrt().max(turn / 0.53).ceil().clamp(1.0, 16.0) as usize
        };
        (0..self.points.len()).map(|index| if self.round(index) > 0.0 { steps(index) } else { 0 }).collect()
    }

    /// The rounded line, with one point more than its steps for each corner. Neighbours may coincide.
    pub(super) fn traced(&self, steps: &[usize]) -> Vec<Vec3> {
        let mut line = Vec::new();
        for (index, &steps) in steps.iter().enumerate() {
            let [start, corner, end] = self.arc(index);
            if steps == 0 || self.round(index) == 0.0 {
                line.extend(std::iter::repeat_n(corner, steps + 1));
                continue;
            }
            // A rational quadratic weighted by the cosine of half the turn is a circular arc.
            let cosine = (corner - start).normalize_or_zero().dot((end - corner).normalize_or_zero());
            let weight = ((1.0 + cosine) / 2.0).max(0.25).sqrt();
            line.push(start);
            line.extend((1..steps).map(|step| conic([start, corner, end], weight, step as f32 / steps as f32)));
            line.push(end);
        }
        line
    }

    /// The rounded line, with no point repeated.
    pub(super) fn rounded(&self) -> Vec<Vec3> {
        distinct(self.traced(&self.steps()), self.closed)
    }

    pub(super) fn outline(&self) -> Vec<Vec2> {
        self.rounded().into_iter().map(Vec3::truncate).collect()
    }
}

/// The point at `t` of a curve that leaves `start` towards `corner` and arrives at `end` from it.
pub(super) fn conic([start, corner, end]: [Vec3; 3], weight: f32, t: f32) -> Vec3 {
    let (a, b, c) = ((1.0 - t) * (1.0 - t), 2.0 * weight * t * (1.0 - t), t * t);
    corner + ((start - corner) * a + (end - corner) * c) / (a + b + c)
}

pub(super) fn distinct<T: PartialEq>(mut line: Vec<T>, closed: bool) -> Vec<T> {
    line.dedup();
    if closed && line.len() > 1 && line.first() == line.last() {
        line.pop();
    }
    line
}

pub(crate) fn edges<T: Copy>(outline: &[T]) -> impl Iterator<Item = (T, T)> + '_ {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// Positive for an anticlockwise outline.
pub(super) fn area(outline: &[Vec2]) -> f32 {
    let origin = outline.first().copied().unwrap_or_default();
    edges(outline).map(|(a, b)| (a - origin).perp_dot(b - origin)).sum::<f32>() / 2.0
}

pub(super) fn wound(mut outline: Vec<Vec2>, anticlockwise: bool) -> Vec<Vec2> {
    if (area(&outline) > 0.0) != anticlockwise {
        outline.reverse();
    }
    outline
}

/// Moves every edge to its left, or gives nothing if an edge would vanish.
pub(super) fn inset(outline: &[Vec2], distance: f32) -> Option<Vec<Vec2>> {
    let count = outline.len();
    let left = |index: usize| (outline[(index + 1) % count] - outline[index]).normalize_or_zero().perp();
    let moved = |index: usize| {
        let (before, after) = (left((index + count - 1) % count), left(index));
        outline[index] + (before + after) * (distance / (1.0 + before.dot(after)).max(0.1))
    };
    let result: Vec<Vec2> = (0..count).map(moved).collect();
    let kept = |((a, b), (c, d)): ((Vec2, Vec2), (Vec2, Vec2))| (b - a).dot(d - c) > 0.05 * (b - a).length_squared();
    let is_whole = edges(outline).zip(edges(&result)).all(kept);
    is_whole.then_some(result)
}

/// Anticlockwise triangles over outlines that have the inside on their left, as indices into all their points.
/// A constrained Delaunay triangulation keeps points in a straight run without making flat triangles of them.
pub(super) fn fill(outlines: &[Vec<Vec2>]) -> Result<Vec<[usize; 3]>, Fault> {
    let crosses = || Fault::new("its outline crosses or touches itself").hint("list the corners in order round it");
    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    let mut boundary = Vec::new();
    for outline in outlines {
        let mut handles = Vec::new();
        for point in outline {
            let count = mesh.num_vertices();
            let point = spade::mitigate_underflow(Point2::new(f64::from(point.x), f64::from(point.y)));
            handles.push(mesh.insert(point).ok().filter(|handle| handle.index() == count).ok_or_else(crosses)?);
        }
        boundary.extend(edges(&handles));
    }
    for &(from, to) in &boundary {
        if from == to || mesh.try_add_constraint(from, to).len() != 1 {
            return Err(crosses());
        }
    }
    let walls: Vec<_> = boundary.iter().filter_map(|&(from, to)| mesh.get_edge_from_neighbors(from, to)).collect();
    let mut inside = BTreeSet::new();
    let mut waiting: Vec<_> = walls.iter().map(|wall| wall.face()).collect();
    while let Some(face) = waiting.pop() {
        let face = face.as_inner().ok_or_else(|| Fault::new("a hole lies outside its outline, or it has no area"))?;
        if inside.insert(face.fix()) {
            let open = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
            waiting.extend(open.map(|edge| edge.rev().face()));
        }
    }
    let is_buried = walls.iter().filter_map(|wall| wall.rev().face().as_inner()).any(|f| inside.contains(&f.fix()));
    require(!is_buried, || "one hole lies inside another".to_owned())?;
    Ok(inside.into_iter().map(|face| mesh.face(face).vertices().map(|vertex| vertex.fix().index())).collect())
}

/// Closes the first or the last ring of a skin with a flat face. `place` lifts an outline's point into space.
pub(super) fn cap(
    builder: &mut Builder,
    outlines: &[Vec<Vec2>],
    is_last: bool,
    place: impl Fn(Vec2) -> Vec3,
) -> Result<(), Fault> {
    let points: Vec<Vec3> = outlines.iter().flatten().map(|&point| place(point)).collect();
    let triangles = fill(outlines)?.into_iter().map(|[a, b, c]| if is_last { [a, b, c] } else { [a, c, b] });
    let triangles: Vec<[Vec3; 3]> = triangles.map(|triangle| triangle.map(|index| points[index])).collect();
    let normal = triangles.iter().map(|&triangle| super::area_vector(triangle)).sum::<Vec3>().normalize_or_zero();
    triangles.into_iter().for_each(|triangle| builder.flat(triangle, normal));
    Ok(())
}

/// Anticlockwise triangles that fill an outline, with its corners rounded.
pub(crate) fn triangles(corners: &[Corner]) -> Result<Vec<[Vec2; 3]>, Fault> {
    let points = wound(Path::flat(corners, 0.0, true)?.outline(), true);
    Ok(fill(std::slice::from_ref(&points))?.into_iter().map(|corners| corners.map(|at| points[at])).collect())
}

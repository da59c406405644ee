//! The surface over a row of rings, which is the side of nearly every solid.

use glam::{Vec2, Vec3};

use super::mesh::{Builder, Vertex};
use super::{Fault, MOST_TRIANGLES};

/// The cosine of 40 degrees. Edges that turn by more are creases; rounded corners turn by at most 30 a step.
const SMOOTH: f32 = 0.766;

/// Each ring has the same number of points, anticlockwise when the next ring is nearer the viewer. Neighbouring
/// points may coincide, and a ring may shrink to one point.
pub(super) struct Skin {
    pub rings: Vec<Vec<Vec3>>,
    /// Whether the last ring joins the first.
    pub looped: bool,
    /// Whether the rings stand for circles, and so have no creases however few their points.
    pub circular: bool,
}

/// The direction of a line of points at `at`, as seen from the edge ahead of it or the one behind. The sum of two
/// edges leans towards the longer, which keeps a flat face flat beside a bevel.
fn tangent(count: usize, looped: bool, at: usize, ahead: bool, smooth: f32, point: impl Fn(usize) -> Vec3) -> Vec3 {
    let here = point(at);
    let differs = |step: &Vec3| *step != Vec3::ZERO;
    let (forward, backward) = if looped { (count, count) } else { (count - at, at + 1) };
    let after = (1..forward).map(|step| point((at + step) % count) - here).find(differs);
    let before = (1..backward).map(|step| here - point((at + count - step) % count)).find(differs);
    match (before, after) {
        (Some(before), Some(after)) if before.normalize().dot(after.normalize()) > smooth => before + after,
        _ if ahead => after.or(before).unwrap_or_default(),
        _ => before.or(after).unwrap_or_default(),
    }
}

/// The distance to each point of a line, and on round to the first.
fn distances(count: usize, point: impl Fn(usize) -> Vec3) -> Vec<f32> {
    let steps = (0..count).map(|index| point(index).distance(point((index + 1) % count)));
    let sums = steps.scan(0.0, |sum, step| {
        *sum += step;
        Some(*sum)
    });
    std::iter::once(0.0).chain(sums).collect()
}

impl Skin {
    /// Refuses one that is too large, before its points take any memory.
    pub(super) fn check_size(rings: usize, points: usize) -> Result<(), Fault> {
        if 2 * rings * points <= MOST_TRIANGLES {
            return Ok(());
        }
        Err(Fault::new(format!("it has over {MOST_TRIANGLES} triangles"))
            .hint("give it fewer points or `segments`, or less rounding"))
    }

    pub(super) fn add_to(&self, builder: &mut Builder) {
        let (rows, columns) = (self.rings.len(), self.rings[0].len());
        let round: Vec<_> = self.rings.iter().map(|ring| distances(columns, |column| ring[column])).collect();
        let along: Vec<_> = (0..columns).map(|column| distances(rows, |row| self.rings[row][column])).collect();
        for row in 0..rows - usize::from(!self.looped) {
            for column in 0..columns {
                let vertex = |down: usize, right: usize| {
                    let (r, c) = ((row + down) % rows, (column + right) % columns);
                    let u = round[r][column + right] - round[r][columns] / 2.0;
                    let normal = self.normal(r, c, down == 0, right == 0, round[r][columns] == 0.0);
                    Vertex { position: self.rings[r][c], normal, uv: Vec2::new(u, -along[c][row + down]) }
                };
                let [a, b, c, d] = [vertex(0, 0), vertex(0, 1), vertex(1, 1), vertex(1, 0)];
                // Splitting along the shorter diagonal treats the two halves of a symmetric solid alike.
                let short = a.position.distance_squared(c.position) <= b.position.distance_squared(d.position);
                for triangle in if short { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] } {
                    builder.triangle(triangle);
                }
            }
        }
    }

    fn normal(&self, row: usize, column: usize, row_ahead: bool, column_ahead: bool, is_pole: bool) -> Vec3 {
        let (rows, columns) = (self.rings.len(), self.rings[0].len());
        let along = tangent(rows, self.looped, row, row_ahead, SMOOTH, |row| self.rings[row][column]);
        let beside = (if row_ahead { row + 1 } else { row + rows - 1 }) % rows;
        let ring = &self.rings[if is_pole { beside } else { row }];
        let smooth = if self.circular { -0.9 } else { SMOOTH };
        let normal = tangent(columns, true, column, column_ahead, smooth, |column| ring[column]).cross(along);
        if is_pole {
            // The top of a dome has one normal. The tip of a cone has one for each side.
            let axis = (ring[columns / 3] - ring[0]).cross(ring[2 * columns / 3] - ring[0]).normalize_or_zero();
            let agreement = axis.dot(normal.normalize_or_zero());
            if agreement.abs() > 0.9 {
                return axis * agreement;
            }
        }
        normal
    }
}

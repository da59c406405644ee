//! Outlines for the side view: a cut through a vehicle, and the silhouettes of a rider's limbs.
//!
//! Points are whole millimetres, sorted before use, so the order of a mesh's triangles cannot change a drawing.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, Vec3};

/// Detail under this many millimetres is dropped.
const DETAIL: f32 = 3.0;

type Key = (i32, i32);

/// A point in the rider's frame as (along, up).
pub(super) fn seen_from_the_side(point: Vec3) -> IVec2 {
    (glam::Vec2::new(point.z, point.y) * 1000.0)
        .round()
        .clamp(glam::Vec2::splat(-1e5), glam::Vec2::splat(1e5))
        .as_ivec2()
}

/// The lines along which the plane X = 0 cuts `triangles`.
pub(super) fn cut(triangles: impl Iterator<Item = [Vec3; 3]>) -> Vec<Vec<IVec2>> {
    let mut links: BTreeMap<Key, BTreeSet<Key>> = BTreeMap::new();
    for corners in triangles {
        let crossing = |edge: usize| {
            let (a, b) = (corners[edge], corners[(edge + 1) % 3]);
            let (left, right) = if a.x > b.x { (a, b) } else { (b, a) };
            (left.x > 0.0 && right.x <= 0.0)
                .then(|| Key::from(seen_from_the_side(left.lerp(right, left.x / (left.x - right.x)))))
        };
        let mut ends = (0..3).filter_map(crossing);
        if let Some((a, b)) = ends.next().zip(ends.next()).filter(|(a, b)| a != b) {
            links.entry(a).or_default().insert(b);
            links.entry(b).or_default().insert(a);
        }
    }
    let mut lines = Vec::new();
    while let Some((&start, _)) = links.first_key_value() {
        let mut line = vec![start];
        while let Some(next) = line.last().and_then(|at| links.get_mut(at)?.pop_first()) {
            links.entry(next).and_modify(|back| _ = back.remove(&line[line.len() - 1]));
            line.push(next);
        }
        if line.len() == 1 {
            links.remove(&start);
        } else {
            lines.push(simplified(&line.into_iter().map(IVec2::from).collect::<Vec<_>>()));
        }
    }
    lines
}

/// The convex hull, by Andrew's monotone chain.
pub(super) fn hull(points: impl Iterator<Item = IVec2>) -> Vec<IVec2> {
    let mut sorted: Vec<IVec2> = points.collect();
    sorted.sort_unstable_by_key(|point| i64::from(point.x) << 32 | i64::from(point.y.cast_unsigned() ^ 1 << 31));
    sorted.dedup();
    let half = |points: &mut dyn Iterator<Item = &IVec2>| {
        let mut chain: Vec<IVec2> = Vec::new();
        for &point in points {
            while let [.., a, b] = chain[..]
                && (b - a).as_i64vec2().perp_dot((point - a).as_i64vec2()) <= 0
            {
                chain.pop();
            }
            chain.push(point);
        }
        simplified(&chain)
    };
    [half(&mut sorted.iter()), half(&mut sorted.iter().rev())].concat()
}

/// By Ramer, Douglas and Peucker.
fn simplified(line: &[IVec2]) -> Vec<IVec2> {
    let mut kept: Vec<IVec2> = line.first().copied().into_iter().collect();
    let mut spans = vec![(0, line.len().saturating_sub(1))];
    while let Some((from, to)) = spans.pop().filter(|(from, to)| from < to) {
        let (start, chord) = (line[from].as_vec2(), (line[to] - line[from]).as_vec2());
        let off = |&at: &usize| {
            let offset = line[at].as_vec2() - start;
            offset.distance(chord * (offset.dot(chord) / chord.length_squared().max(1.0)).clamp(0.0, 1.0))
        };
        match (from + 1..to).max_by(|a, b| off(a).total_cmp(&off(b))).filter(|at| off(at) > DETAIL) {
            Some(farthest) => spans.extend([(farthest, to), (from, farthest)]),
            None => kept.push(line[to]),
        }
    }
    kept
}

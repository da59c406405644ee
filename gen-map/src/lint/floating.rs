//! A part that touches nothing, or only others that touch nothing.

use std::collections::BinaryHeap;

use glam::Vec3;
use paddock_pipeline::Diagnostic;
use parry3d::bounding_volume::BoundingVolume;
use parry3d::math::Pose;
use parry3d::query;
use parry3d::shape::RoundShape;

use super::body::Body;
use super::{MOST_FINDINGS, Rule, Survey, allows, cm, warning};

/// Metres. Paint is laid a few millimetres over its surface, and nobody sees a gap this small.
pub(super) const TOUCHING: f32 = 0.006;
/// The most pairs of parts that are measured, to say how far a cluster is from the rest.
const MOST_MEASURED: usize = 200;

fn touch(a: &Body, b: &Body) -> bool {
    if a.piece.host == Some(b.index) || b.piece.host == Some(a.index) {
        return true;
    }
    let Some(shared) = a.aabb(TOUCHING).intersection(&b.aabb(TOUCHING)) else { return false };
    let (small, large) = if a.piece.solid.faces.len() < b.piece.solid.faces.len() { (a, b) } else { (b, a) };
    let reaches = |face: usize| {
        large.crosses(
            &RoundShape { inner_shape: small.mesh.triangle(face as u32), border_radius: TOUCHING },
            &Pose::IDENTITY,
        )
    };
    a.contains(b.triangle(0)[0]) || b.contains(a.triangle(0)[0]) || small.faces_in(shared).into_iter().any(reaches)
}

/// Moves `first`, and all that it touches directly or through others, out of `loose`.
fn cluster<'a>(first: Vec<&'a Body<'a>>, loose: &mut Vec<&'a Body<'a>>) -> Vec<&'a Body<'a>> {
    let mut joined = first;
    let mut next = 0;
    while let Some(&body) = joined.get(next) {
        joined.extend(loose.extract_if(.., |other| touch(body, other)));
        next += 1;
    }
    joined
}

/// The model is what `stands`, or else its largest cluster. What is `sprung`, as a wheel is, needs to touch nothing.
pub(super) fn check(
    survey: &Survey,
    stands: impl Fn(&Body) -> bool,
    sprung: impl Fn(&Body) -> bool,
) -> Vec<Diagnostic> {
    let mut loose: Vec<&Body> = survey.bodies.iter().collect();
    let standing = loose.extract_if(.., |body| stands(body)).collect();
    let mut held = cluster(standing, &mut loose);
    let mut clusters = Vec::new();
    while !loose.is_empty() {
        clusters.push(cluster(vec![loose.remove(0)], &mut loose));
    }
    clusters.retain(|cluster| !cluster.iter().all(|body| sprung(body)));
    let size = |index: &usize| clusters[*index].iter().map(|body| body.aabb(0.0).volume()).sum::<f32>();
    if let Some(largest) =
        (0..clusters.len()).rev().max_by(|a, b| size(a).total_cmp(&size(b))).filter(|_| held.is_empty())
    {
        held = clusters.remove(largest);
    }
    clusters.retain(|cluster| !cluster.iter().any(|body| sprung(body) || allows(body.piece, Rule::Floating)));
    clusters.iter().filter_map(|cluster| finding(cluster, &held)).take(MOST_FINDINGS).collect()
}

/// The pairs whose bounds are nearest, as indices into the two lists and in their order.
fn likely_nearest(cluster: &[&Body], held: &[&Body]) -> Vec<(usize, usize)> {
    let mut nearest = BinaryHeap::new();
    for (first, a) in cluster.iter().enumerate() {
        for (second, b) in held.iter().enumerate() {
            let gap = (a.bounds.min - b.bounds.max).max(b.bounds.min - a.bounds.max).max(Vec3::ZERO);
            // Floats that are not negative sort as their bits do.
            let entry = (gap.length_squared().to_bits(), first, second);
            if nearest.len() < MOST_MEASURED {
                nearest.push(entry);
            } else if let Some(mut furthest) = nearest.peek_mut().filter(|furthest| entry < **furthest) {
                *furthest = entry;
            }
        }
    }
    let mut pairs: Vec<_> = nearest.into_iter().map(|(_, first, second)| (first, second)).collect();
    pairs.sort_unstable();
    pairs
}

fn finding(cluster: &[&Body], held: &[&Body]) -> Option<Diagnostic> {
    let mut nearest: Option<(f32, &Body, &Body)> = None;
    for (body, other) in likely_nearest(cluster, held).into_iter().map(|(first, second)| (cluster[first], held[second]))
    {
        if nearest.is_none_or(|(gap, ..)| body.aabb(gap).intersects(&other.aabb(0.0))) {
            let gap = query::distance(&Pose::IDENTITY, &body.mesh, &Pose::IDENTITY, &other.mesh).ok()?.distance;
            nearest = nearest.filter(|&(least, ..)| least <= gap).or(Some((gap, body, other)));
        }
    }
    let (gap, body, other) = nearest?;
    let (name, other) = (&body.piece.part, &other.piece.part);
    let mut with: Vec<&str> =
        cluster.iter().map(|body| body.piece.part.as_str()).filter(|part| *part != name.as_str()).collect();
    with.dedup();
    let message = match with[..] {
        [] => format!("`{name}` touches nothing: it is {} from `{other}`", cm(gap)),
        _ => format!("`{name}` floats, with `{}`: it is {} from `{other}`", with.join("`, `"), cm(gap)),
    };
    Some(warning(name, Rule::Floating, message, format!("move or lengthen it by {} to reach `{other}`", cm(gap))))
}

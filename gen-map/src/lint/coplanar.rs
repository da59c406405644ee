//! Faces of two materials that lie in one plane and look the same way, so that a renderer cannot choose.

use glam::Vec3;
use paddock_pipeline::Diagnostic;
use parry3d::bounding_volume::{Aabb, BoundingVolume};

use super::body::Body;
use super::{MOST_FINDINGS, Rule, Survey, allows, warning};
use crate::model::clipped;
use crate::solid::{area_vector, edges};

/// Metres between two faces that a depth buffer cannot be trusted to tell apart.
const SAME_PLANE: f32 = 0.0003;
/// Square metres of overlap worth a warning.
const LEAST_AREA: f32 = 0.0001;

/// The area that two triangles share, and its middle, if they lie in one plane and face the same way.
fn shared(a: [Vec3; 3], b: [Vec3; 3]) -> Option<(f32, Vec3)> {
    let normal = area_vector(a).try_normalize()?;
    if area_vector(b).try_normalize()?.dot(normal) < 0.9999 {
        return None;
    }
    let side = |(from, to): (Vec3, Vec3)| ((to - from).cross(normal), (to - from).cross(normal).dot(from));
    let overlap = edges(&a).map(side).fold(b.to_vec(), |kept, plane| clipped(&kept, plane));
    let first = *overlap.first()?;
    let area = edges(&overlap).map(|(from, to)| area_vector([first, from, to]).length()).sum::<f32>() / 2.0;
    let is_level = overlap.iter().all(|point| (point - a[0]).dot(normal).abs() < SAME_PLANE);
    is_level.then(|| (area, overlap.iter().sum::<Vec3>() / overlap.len() as f32))
}

/// Faces that are buried in another part, or in the `ground`, are never seen and do not count.
pub(super) fn check(survey: &Survey, ground: Option<f32>) -> Vec<Diagnostic> {
    let materials = &survey.draft.materials;
    let hides = |body: &Body, point| !materials.is_clear(body.piece.solid.faces[0].material) && body.contains(point);
    let is_seen = |point: Vec3| {
        ground.is_none_or(|ground| point.y > ground) && !survey.bodies.iter().any(|body| hides(body, point))
    };
    let checked: Vec<&Body> = survey.bodies.iter().filter(|body| !allows(body.piece, Rule::Coplanar)).collect();
    let mut findings = Vec::new();
    for (later, body) in checked.iter().enumerate() {
        for other in checked[..later].iter().filter(|other| body.material.is_none() || body.material != other.material)
        {
            if findings.len() == MOST_FINDINGS {
                return findings;
            }
            let Some(region) = body.aabb(SAME_PLANE).intersection(&other.aabb(SAME_PLANE)) else { continue };
            let (mut total, mut facing) = (0.0, Vec3::ZERO);
            for face in body.faces_in(region) {
                let (triangle, material) = (body.triangle(face), body.piece.solid.faces[face].material);
                let near = other.faces_in(Aabb::from_points(triangle).loosened(SAME_PLANE));
                let unlike = near.into_iter().filter(|&face| other.piece.solid.faces[face].material != material);
                for (area, middle) in unlike.filter_map(|face| shared(triangle, other.triangle(face))) {
                    let normal = area_vector(triangle).normalize();
                    if area > LEAST_AREA / 1000.0 && is_seen(middle + normal * 0.001) {
                        total += area;
                        facing += normal.abs() * area;
                    }
                }
            }
            if total >= LEAST_AREA {
                let (name, other) = (&body.piece.part, &other.piece.part);
                let message =
                    format!("`{name}` and `{other}` share {:.0} cm² of one surface, which will flicker", total * 1e4);
                let axis = ["across", "up", "along"][facing.max_position()];
                let fix = format!("move that face by 2 mm or more in `{axis}`, or inlay it with `out_of: {other}`");
                findings.push(warning(name, Rule::Coplanar, message, fix));
            }
        }
    }
    findings
}

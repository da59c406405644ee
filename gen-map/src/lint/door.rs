//! A door that swings through the body.

use glam::Vec3;
use paddock_formats::model::Joint;
use paddock_formats::vehicle::Seat;
use paddock_pipeline::Diagnostic;

use super::body::Body;
use super::{Fitted, Rule, Survey, allows, cm, warning};
use crate::model::about;

/// Metres that a door may sink into the body unseen. The inner corner of a thick door always sweeps a little wide.
const TOLERANCE: f32 = 0.02;
const STEPS: u8 = 16;
/// A part's surface is probed at about this many places along its longest side.
const PROBES: f32 = 16.0;

/// Points spread over a body's surface, one to a cell.
fn probes(body: &Body) -> Vec<Vec3> {
    let spacing = (body.bounds.max - body.bounds.min).max_element() / PROBES;
    let mut cells = std::collections::BTreeMap::new();
    for face in 0..body.piece.solid.faces.len() {
        let [a, b, c] = body.triangle(face);
        let steps = (a.distance(b).max(b.distance(c)).max(c.distance(a)) / spacing).ceil().max(1.0) as u16;
        for (i, j) in (0..=steps).flat_map(|i| (0..=steps - i).map(move |j| (i, j))) {
            let point = a + ((b - a) * f32::from(i) + (c - a) * f32::from(j)) / f32::from(steps);
            cells.entry((point / spacing).floor().as_ivec3().to_array()).or_insert(point);
        }
    }
    cells.into_values().collect()
}

pub(super) fn check(survey: &Survey, seats: &[Fitted<Seat>]) -> Vec<Diagnostic> {
    let is_door = |name: &String| seats.iter().any(|seat| seat.value.door.as_ref() == Some(name));
    let doors = survey.draft.model.groups.iter().filter(|(name, _)| is_door(name));
    let finding = |(name, group): (&String, &paddock_formats::model::Group)| {
        let Joint::Hinge { range: [shut, open], .. } = group.joint else { return None };
        let checked = survey.bodies.iter().filter(|body| !allows(body.piece, Rule::Door));
        let (moving, fixed): (Vec<&Body>, Vec<&Body>) = checked.partition(|body| survey.moves_with(body, name));
        let probes: Vec<(&Body, Vec3)> =
            moving.iter().flat_map(|&body| probes(body).into_iter().map(move |at| (body, at))).collect();
        let swing = |angle: f32| about(group.pivot, group.joint.rotation(angle));
        let mut deepest = (TOLERANCE, None);
        for angle in (1..=STEPS).map(|step| shut + (open - shut) * f32::from(step) / f32::from(STEPS)) {
            let (closed, swung) = (swing(shut), swing(angle));
            for &(door, point) in &probes {
                let moved = swung.transform_point3(point);
                for body in fixed.iter().filter(|body| body.aabb(0.0).contains_local_point(moved)) {
                    // What was already inside when shut is how the door was fitted, and does not count.
                    let depth = body.depth(moved);
                    let gained =
                        if depth > deepest.0 { depth - body.depth(closed.transform_point3(point)) } else { 0.0 };
                    if gained > deepest.0 + 0.001 {
                        deepest = (gained, Some((door, *body, angle)));
                    }
                }
            }
        }
        let (door, body, angle) = deepest.1?;
        let (door, body, angle) = (&door.piece.part, &body.piece.part, (angle - shut).abs().to_degrees().round());
        let message = format!("`{door}` swings {} into `{body}` when it is open by {angle} deg", cm(deepest.0));
        let fix = "put the group's `pivot` on the door's outer edge, and check the sign of the hinge's `range`";
        Some(warning(door, Rule::Door, message, fix))
    };
    doors.filter_map(finding).collect()
}

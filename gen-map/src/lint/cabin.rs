//! A dashboard outside the cabin, and a seat that no rider fits.

use glam::{Quat, Vec3};
use paddock_formats::vehicle::Seat;
use paddock_pipeline::Diagnostic;
use parry3d::math::Pose;
use parry3d::shape::Cuboid;

use super::body::{Body, first_contact};
use super::{Fitted, Rule, Survey, allows, cm, warning};
use crate::solid::LEAST;

/// A stretch of a rider of 176 cm: its ends up the spine from the hips, its width and its depth. The boxes are
/// slimmer than a person, since a seat's padding gives.
struct Clearance {
    what: &'static str,
    span: [f32; 2],
    width: f32,
    depth: f32,
}

const RIDER: [Clearance; 2] = [
    Clearance { what: "body", span: [0.0, 0.56], width: 0.32, depth: 0.14 },
    Clearance { what: "head", span: [0.56, 0.82], width: 0.16, depth: 0.16 },
];

/// Looks at the parts named `dashboard` and `windscreen`.
pub(super) fn dashboard(survey: &Survey) -> Option<Diagnostic> {
    let foremost = |name: &str| {
        let named = survey.bodies.iter().filter(|body| body.piece.part.as_str() == name);
        named.max_by(|a, b| a.bounds.max.z.total_cmp(&b.bounds.max.z))
    };
    let (dashboard, windscreen) = (foremost("dashboard")?, foremost("windscreen")?);
    let ahead = dashboard.bounds.max.z - windscreen.bounds.max.z;
    (ahead > LEAST && !allows(dashboard.piece, Rule::Dashboard)).then(|| {
        let message = format!("`dashboard` reaches {} ahead of `windscreen`, into the engine bay", cm(ahead));
        let fix =
            format!("end it at `along` {}; if that leaves it no room, raise the beltline", cm(windscreen.bounds.max.z));
        warning(&dashboard.piece.part, Rule::Dashboard, message, fix)
    })
}

pub(super) fn seat(survey: &Survey, seat: &Fitted<Seat>) -> Option<Diagnostic> {
    if seat.allow.contains(&Rule::Seat) {
        return None;
    }
    let (name, Seat { hips, facing, recline, .. }) = (&seat.name, &seat.value);
    let rotation = Quat::from_rotation_y(*facing) * Quat::from_rotation_x(-recline);
    RIDER.iter().find_map(|&Clearance { what, span: [from, to], width, depth }| {
        let (free, body) = first_contact(to - from, |height| {
            let shape = Cuboid::new(Vec3::new(width, height.max(LEAST), depth) / 2.0);
            let pose = Pose::from_parts(hips + rotation * Vec3::Y * (from + height / 2.0), rotation);
            survey.bodies.iter().find(|body: &&Body| !allows(body.piece, Rule::Seat) && body.meets(&shape, &pose))
        })?;
        let (part, needed) = (&body.piece.part, RIDER[RIDER.len() - 1].span[1]);
        let message = format!(
            "the seat `{name}` has no room for its rider's {what}: `{part}` is {} above the hips",
            cm(from + free)
        );
        let fix = format!(
            "a rider needs {} along the back and {} across; move the seat or `{part}`",
            cm(needed),
            cm(RIDER[0].width)
        );
        Some(warning(name, Rule::Seat, message, fix))
    })
}

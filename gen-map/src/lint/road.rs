//! Bodywork that meets the road, and tyres that meet the bodywork.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};
use paddock_formats::vehicle::Wheel;
use paddock_pipeline::Diagnostic;
use parry3d::math::Pose;
use parry3d::shape::{Cylinder, RoundShape};

use super::body::{Body, first_contact};
use super::{Fitted, Rule, allows, cm, warning};
use crate::solid::{LEAST, shoulder_radius};

pub(super) fn grounded(bodywork: &[&Body], ground: f32) -> Vec<Diagnostic> {
    let low = bodywork.iter().filter(|body| body.bounds.min.y < ground + LEAST && !allows(body.piece, Rule::Grounded));
    let finding = |body: &&Body| {
        let (name, depth) = (&body.piece.part, ground - body.bounds.min.y);
        let place = if depth < LEAST { "level with".to_owned() } else { format!("{} under", cm(depth)) };
        let fix = format!("raise its underside clear of the road, which is at {}", cm(ground));
        warning(name, Rule::Grounded, format!("`{name}` is {place} the road"), fix)
    };
    low.map(finding).collect()
}

pub(super) fn tyre(bodywork: &[&Body], wheel: &Fitted<Wheel>) -> Option<Diagnostic> {
    if wheel.allow.contains(&Rule::Tyre) {
        return None;
    }
    let (name, Wheel { hub, radius, width, lock, bump, .. }) = (&wheel.name, &wheel.value);
    let shoulder = shoulder_radius(*radius, *width);
    let tyre =
        RoundShape { inner_shape: Cylinder::new(width / 2.0 - shoulder, radius - shoulder), border_radius: shoulder };
    let obstacle = |steer: f32, rise: f32| {
        // Parry's cylinder stands on its end.
        let pose =
            Pose::from_parts(hub + Vec3::Y * rise, Quat::from_rotation_y(steer) * Quat::from_rotation_z(FRAC_PI_2));
        let body = bodywork.iter().find(|body| !allows(body.piece, Rule::Tyre) && body.meets(&tyre, &pose))?;
        Some(&body.piece.part)
    };
    let (message, fix) = if let Some(part) = obstacle(0.0, 0.0) {
        (
            format!("the `{name}` tyre is in `{part}` even at rest"),
            format!("`cut` a well in `{part}`, more than {} across", cm(2.0 * radius)),
        )
    } else if let Some((rise, part)) = first_contact(*bump, |rise| obstacle(0.0, rise)) {
        let message = format!("the `{name}` tyre hits `{part}` after {} of its {} of bump", cm(rise), cm(*bump));
        (message, format!("raise or hollow `{part}` by {}, or lower `bump`", cm(bump - rise)))
    } else {
        let (angle, part) = first_contact(*lock, |angle| obstacle(angle, 0.0).or_else(|| obstacle(-angle, 0.0)))?;
        let [angle, lock] = [angle, *lock].map(|angle| angle.to_degrees().round());
        let message = format!("the `{name}` tyre hits `{part}` at {angle} deg of its {lock} deg of lock");
        (message, format!("widen the well in `{part}`, or lower `lock`"))
    };
    Some(warning(name, Rule::Tyre, message, fix))
}

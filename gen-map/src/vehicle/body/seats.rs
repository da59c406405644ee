//! The seats that a body suggests, as the text of a recipe, so that they can be copied into one and changed.

use glam::Vec3;

pub(super) enum Hands {
    Group(&'static str),
    /// Their middle, and how far apart they are.
    Pair(Vec3, f32),
}

/// Angles are in degrees. The seat whose hands hold something is the driver's.
pub(super) struct Sitting {
    pub name: &'static str,
    pub hips: Vec3,
    pub recline: f32,
    pub hands: Option<Hands>,
    /// Their middle, how far apart they are, and their pitch.
    pub feet: (Vec3, f32, f32),
}

pub(super) fn cm(metres: f32) -> String {
    format!("{} cm", (metres * 100.0).round() + 0.0)
}

pub(super) fn point(at: Vec3) -> String {
    format!("{{ along: {}, up: {}, across: {} }}", cm(at.z), cm(at.y), cm(at.x))
}

pub(super) fn text(seats: &[Sitting]) -> String {
    let mut lines = vec!["seats:".to_owned()];
    for Sitting { name, hips, recline, hands, feet: (feet, apart, pitch) } in seats {
        lines.push(format!("  {name}:"));
        lines.extend(hands.as_ref().map(|_| "    role: driver".to_owned()));
        lines.push(format!("    hips: {}", point(*hips)));
        lines.push(format!("    recline: {recline:.0} deg"));
        lines.extend(hands.as_ref().map(|hands| match hands {
            Hands::Group(group) => format!("    hands: {group}"),
            Hands::Pair(at, apart) => format!("    hands: {{ at: {}, apart: {} }}", point(*at), cm(*apart)),
        }));
        lines.push(format!("    feet: {{ at: {}, apart: {}, pitch: {pitch} deg }}", point(*feet), cm(*apart)));
    }
    lines.join("\n")
}

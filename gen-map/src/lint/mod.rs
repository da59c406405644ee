//! Finds geometry that builds but is wrong. Each finding is a warning at the recipe's line, with what was measured.

mod body;
mod cabin;
mod coplanar;
mod crowding;
mod door;
mod floating;
mod road;
#[cfg(test)]
mod tests;

use glam::Vec3;
use paddock_formats::vehicle::{Seat, Wheel};
use paddock_pipeline::memo::Key;
use paddock_pipeline::{Diagnostic, Diagnostics, Spanned};
use serde::Serialize;

use crate::model::{Draft, Piece, Rule};
use body::Body;

/// Of one rule, in one model. More are nearly always copies of one.
const MOST_FINDINGS: usize = 20;

/// A wheel or a seat, with the entry of the recipe that made it.
pub(crate) struct Fitted<T> {
    pub name: Spanned<String>,
    /// With the side that `mirror:` gave it.
    pub baked_name: String,
    pub value: T,
    pub allow: Vec<Rule>,
}

impl<T: Serialize> Fitted<T> {
    pub(crate) fn added_to(&self, key: Key) -> Key {
        key.with_value(&(&self.baked_name, &self.value)).with_debug(&self.allow)
    }
}

/// A draft made ready for measuring.
pub(crate) struct Survey<'a> {
    draft: &'a Draft,
    /// One for each piece that has any faces.
    bodies: Vec<Body<'a>>,
}

impl<'a> Survey<'a> {
    pub(crate) fn new(draft: &'a Draft) -> Self {
        Self {
            draft,
            bodies: draft.pieces.iter().enumerate().filter_map(|(index, piece)| Body::new(index, piece)).collect(),
        }
    }

    pub(crate) fn prop(&self) -> Diagnostics {
        let on_ground = |body: &Body| body.bounds.min.y <= floating::TOUCHING;
        self.pairs(on_ground, |_| false, Some(0.0)).into_iter().collect()
    }

    /// The rules that compare each part with those near it. See [`floating::check`] and [`coplanar::check`].
    fn pairs(
        &self,
        stands: impl Fn(&Body) -> bool,
        sprung: impl Fn(&Body) -> bool,
        ground: Option<f32>,
    ) -> Vec<Diagnostic> {
        crowding::check(self)
            .unwrap_or_else(|| [floating::check(self, stands, sprung), coplanar::check(self, ground)].concat())
    }

    /// `ground` is the height of the road.
    pub(crate) fn vehicle(&self, ground: f32, wheels: &[Fitted<Wheel>], seats: &[Fitted<Seat>]) -> Diagnostics {
        let is_wheel = |body: &Body| wheels.iter().any(|wheel| self.moves_with(body, &wheel.value.group));
        let stands = |body: &Body| wheels.is_empty() && body.bounds.min.y <= ground + floating::TOUCHING;
        let bodywork: Vec<&Body> = self.bodies.iter().filter(|body| !is_wheel(body)).collect();
        let mut findings = self.pairs(stands, is_wheel, wheels.is_empty().then_some(ground));
        if !wheels.is_empty() {
            findings.extend(road::grounded(&bodywork, ground));
        }
        findings.extend(wheels.iter().filter_map(|wheel| road::tyre(&bodywork, wheel)));
        findings.extend(cabin::dashboard(self));
        findings.extend(seats.iter().filter_map(|seat| cabin::seat(self, seat)));
        findings.extend(door::check(self, seats));
        findings.into_iter().collect()
    }

    /// The height of the nearest surface straight above a point. Of a user's model that riders may pass through, such
    /// as a toy with no cabin, only the outside counts. Nothing in the groups `ignored` does.
    pub(crate) fn ceiling(&self, point: Vec3, ignored: &[String]) -> Option<f32> {
        let of = |body: &Body| {
            let is_open = allows(body.piece, Rule::Seat) && !body.piece.imported.primitives.is_empty();
            body.above(point).into_iter().map(|(height, _)| height).reduce(if is_open { f32::max } else { f32::min })
        };
        let counts = |body: &&Body| !ignored.iter().any(|group| self.moves_with(body, group));
        self.bodies.iter().filter(counts).filter_map(of).reduce(f32::min)
    }

    fn moves_with(&self, body: &Body, group: &str) -> bool {
        self.draft.moves_with(body.piece.group.as_ref(), group)
    }
}

/// Mirrored copies share their entry's name and place, so the same fault on both sides is reported once.
fn warning(at: &Spanned<String>, rule: Rule, message: String, fix: impl Into<String>) -> Diagnostic {
    let rule = format!("{rule:?}").to_lowercase();
    Diagnostic::warning(&at.span, message).hint(fix).hint(format!("if it is meant, add `allow: [{rule}]`"))
}

fn allows(piece: &Piece, rule: Rule) -> bool {
    piece.allow.contains(&rule)
}

fn cm(metres: f32) -> String {
    format!("{} cm", (metres * 1000.0).round() / 10.0 + 0.0)
}

//! Hundreds of parts in one place, as a `repeat` that forgets its `index` leaves them.

use paddock_pipeline::Diagnostic;
use parry3d::bounding_volume::{Aabb, BoundingVolume};

use super::floating::TOUCHING;
use super::{Rule, Survey, allows, warning};

/// The pairs of parts with overlapping bounds that any model may have, and how many more each part allows. Each pair
/// is compared triangle by triangle, so this keeps the linter's work in line with the number of parts.
const FREE_PAIRS: usize = 20_000;
const PAIRS_PER_PART: usize = 30;

/// `Some` if there are too many pairs to compare, with the warning that says so.
pub(super) fn check(survey: &Survey) -> Option<Vec<Diagnostic>> {
    let boxes: Vec<Aabb> = survey.bodies.iter().map(|body| body.aabb(TOUCHING)).collect();
    let earlier_neighbours =
        |(index, own): (usize, &Aabb)| boxes[..index].iter().filter(|other| own.intersects(other)).count();
    let mut left = FREE_PAIRS + PAIRS_PER_PART * boxes.len();
    let mut counts = boxes.iter().enumerate().map(earlier_neighbours).zip(&survey.bodies);
    let (count, body) = counts.find(|(count, _)| left.checked_sub(*count).map(|rest| left = rest).is_none())?;
    let name = &body.piece.part;
    let message = format!("`{name}` lies among {count} other parts, too many to check for `floating` and `coplanar`");
    let fix = "if they are copies, move each by its `index`";
    Some(Vec::from_iter((!allows(body.piece, Rule::Coplanar)).then(|| warning(name, Rule::Coplanar, message, fix))))
}

//! Sets a seat for its rider, as a driver does: by trying it.
//!
//! The search is Hooke and Jeeves's, from the best of a few starts along the slide. It is the same on every host.

use glam::Vec3;
use paddock_formats::adjust::Adjustment;
use paddock_formats::model::Model;
use paddock_formats::pose::{Pose, Side};
use paddock_formats::vehicle::Seat;

use crate::{Character, Seating};

/// The first step of the slide, the height, the recline and the reach. It is halved this many times.
const STEPS: [f32; 4] = [0.04, 0.024, 0.07, 0.04];
const HALVINGS: usize = 4;
const MOST_ROUNDS: usize = 40;
/// How far inside a comfortable range an angle should be, and how much room the head should have.
const ANGLE_MARGIN: f32 = 0.05;
const HEAD_MARGIN: f32 = 0.02;
/// Metres from the hips of the seat as built up to the eyes of the rider that it was built for.
const EYE_LINE: f32 = 0.63;

/// Zero for a rider at ease. One unit is a centimetre that is missed, or a degree outside a comfortable range.
fn discomfort(character: &Character, pose: &Pose, (model, seat): (&Model, &Seat), by: Adjustment) -> f32 {
    let seating = Seating::new(&character.skeleton, pose, model, seat, by);
    let column = seat.column(model) * by.reach;
    // Within the margin it starts to count, so that the best setting is not on the very edge.
    let beyond = |excess: f32, margin: f32| excess.max(0.0) + 0.1 * (excess + margin).clamp(0.0, margin);
    let mut sum = 0.0;
    for steering in [0.0, -1.0, 1.0].into_iter().take(if seating.lock().is_some() { 3 } else { 1 }) {
        let targets = seating.targets_at_rest(steering, column);
        let posture = seating.reach(targets);
        for side in Side::BOTH {
            let tips =
                [(targets.hands, character.palm(&posture, side)), (targets.feet, character.sole(&posture, side))];
            let misses = tips.iter().filter_map(|(own, tip)| Some(own[side as usize]?.position.distance(*tip)));
            sum += 200.0 * misses.sum::<f32>();
        }
        // The back belongs on the seat. At full lock a shoulder may leave it.
        sum += seating.lean(&posture).to_degrees() * if steering == 0.0 { 1.5 } else { 0.02 };
        if steering != 0.0 {
            continue;
        }
        for (measure, _, angle) in character.angles(&posture, seat.facing) {
            let Some([least, most]) = pose.comfort.get(&measure) else { continue };
            sum += beyond((least - angle).max(angle - most), ANGLE_MARGIN).to_degrees();
        }
        let top = character.skull(&posture) + Vec3::Y * character.rig.skull.radius;
        sum += seat.roof(by).map_or(0.0, |roof| 300.0 * beyond(top.y - roof, HEAD_MARGIN));
        sum += 2.0 * (seat.hips.y + EYE_LINE - character.eyes(&posture).y).max(0.0);
    }
    // Of settings that are as good, the one nearest to the recipe's.
    sum + 0.02 * by.to_array().iter().zip(STEPS).map(|(value, step)| (value / step) * (value / step)).sum::<f32>()
}

/// No adjustment at all for a seat that is fixed.
pub(crate) fn best(character: &Character, pose: &Pose, model: &Model, seat: &Seat) -> Adjustment {
    let Some(adjust) = &seat.adjust else { return Adjustment::default() };
    let (least, most) = (adjust.least.to_array(), adjust.most.to_array());
    let tried = |setting: [f32; 4]| {
        let setting = std::array::from_fn(|at| setting[at].max(least[at]).min(most[at]));
        (setting, discomfort(character, pose, (model, seat), Adjustment::from_array(setting)))
    };
    let better = |best: ([f32; 4], f32), other: ([f32; 4], f32)| if other.1 < best.1 - 1e-4 { other } else { best };
    let starts = [least[0], least[0] / 2.0, most[0] / 2.0, most[0]].map(|slide| tried([slide, 0.0, 0.0, 0.0]));
    let (mut best, mut halvings) = (starts.into_iter().fold(tried([0.0; 4]), better), 0);
    for _ in 0..MOST_ROUNDS {
        let (before, size) = (best, 1.0 / f32::from(1_u8 << halvings));
        let step = |mut setting: [f32; 4], axis: usize, sign: f32| {
            setting[axis] += sign * size * STEPS[axis];
            setting
        };
        for axis in 0..4 {
            best = [1.0, -1.0].map(|sign| tried(step(best.0, axis, sign))).into_iter().fold(best, better);
        }
        // A valley may run between two axes, as where the wheel must follow the seat.
        let pairs = (0..4).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|_| best == before);
        let corners = pairs.flat_map(|(a, b)| {
            [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|[x, y]| step(step(before.0, a, x), b, y))
        });
        best = corners.map(tried).fold(best, better);
        if best == before {
            halvings += 1;
        }
        if halvings > HALVINGS {
            break;
        }
    }
    Adjustment::from_array(best.0)
}

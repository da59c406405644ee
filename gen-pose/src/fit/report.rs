//! Measures a seated rider: distances from the targets, joint angles, and room over the head.

use glam::Quat;
use indexmap::IndexMap;
use paddock_formats::adjust::Adjustment;
use paddock_formats::pose::{AngleFit, Bone, Measure, SeatFit, Side, TargetFit};

use super::{Rider, advice};

/// A hand or foot farther than this from its socket is seen to be off it.
pub(super) const TOLERANCE: f32 = 0.01;

/// To a tenth of a millimetre, so that rounding noise never shows in a diff.
fn rounded(metres: f32) -> f32 {
    (metres * 1e4).round() / 1e4
}

/// Exact for small turns too, where an arc cosine is not.
fn turn_between(from: Quat, to: Quat) -> f32 {
    let turn = from.conjugate() * to;
    2.0 * libm::atan2f(turn.xyz().length(), turn.w.abs())
}

impl Rider<'_> {
    pub(crate) fn report(&self) -> SeatFit {
        let sweep = self.sweep();
        let mut fit = self.measure(&sweep);
        fit.warnings = warnings_of(&fit);
        fit.sweep_rate = self.sweep_rate(&sweep);
        if !fit.warnings.is_empty() {
            fit.move_seat = advice::best_move(self);
        }
        fit
    }

    /// The part of the report that says whether the rider fits, with the wheel tried at each of `sweep`.
    pub(super) fn measure(&self, sweep: &[f32]) -> SeatFit {
        let (character, seat) = (self.character, &self.vehicle.seats[self.seat]);
        let (name, pose, score) = character.pose_for(seat.role, &self.vehicle.tags).expect("a rider has a pose");
        let (posture, centred) = self.at(0.0);
        let swept: Vec<_> = sweep.iter().map(|&steering| self.at(steering)).chain(self.at_hinge_limits()).collect();
        let mut targets = IndexMap::new();
        for (is_hand, side) in [true, false].into_iter().flat_map(|is_hand| Side::BOTH.map(|side| (is_hand, side))) {
            let target =
                |targets: &paddock_rig::Targets| if is_hand { targets.hands } else { targets.feet }[side as usize];
            let tip = |posture| if is_hand { character.palm(posture, side) } else { character.sole(posture, side) };
            let (bone, sockets) =
                if is_hand { (Bone::hand(side), &seat.hands) } else { (Bone::foot(side), &seat.feet) };
            let (Some(rest), Some(sockets)) = (target(&centred), sockets) else { continue };
            let moved = swept
                .iter()
                .filter_map(|(posture, targets)| Some((posture, target(targets)?)))
                .filter(|(_, now)| *now != rest);
            let moving = moved.map(|(posture, now)| rounded(tip(posture).distance(now.position))).reduce(f32::max);
            let distance = rounded(tip(&posture).distance(rest.position));
            targets.insert(bone.to_string(), TargetFit { socket: sockets[side as usize].clone(), distance, moving });
        }
        let judged = |(measure, side, radians): (Measure, Option<Side>, f32)| {
            let name =
                format!("{measure:?}").to_lowercase() + &side.map_or(String::new(), |it| format!(".{}", it.letter()));
            let comfort = pose.comfort.get(&measure).map(|range| range.map(|limit| limit.to_degrees().round()));
            (name, AngleFit { degrees: radians.to_degrees().round(), comfort })
        };
        let top = character.skull(&posture).y + character.rig().skull.radius;
        let by = self.seating.adjustment();
        let in_millimetres = Adjustment::from_array(by.to_array().map(|metres| (metres * 1e3).round() / 1e3 + 0.0));
        SeatFit {
            adjusted: seat
                .adjust
                .as_ref()
                .map(|_| Adjustment { recline: by.recline.to_degrees().round() + 0.0, ..in_millimetres }),
            lean: self.seating.lean(&posture).to_degrees().round(),
            pose: name.to_owned(),
            score,
            targets,
            angles: character.angles(&posture, seat.facing).into_iter().map(judged).collect(),
            head_clearance: seat.roof(by).map(|roof| ((roof - top) * 1e3).round() / 1e3),
            sweep_rate: None,
            warnings: Vec::new(),
            move_seat: None,
        }
    }

    fn sweep_rate(&self, sweep: &[f32]) -> Option<f32> {
        let step = self.seating.lock()? * (sweep.get(1)? - sweep[0]);
        let rig = self.character.rig();
        let joints = |&steering: &f32| {
            let places = self.character.places(&self.at(steering).0);
            let local = |bone: &Bone| {
                Some(places[rig.parent(*bone)?.index()].rotation.conjugate() * places[bone.index()].rotation)
            };
            rig.bones.keys().filter_map(local).collect::<Vec<_>>()
        };
        let frames: Vec<_> = sweep.iter().map(joints).collect();
        let turns =
            frames.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]).map(|(from, to)| turn_between(*from, *to)));
        turns.reduce(f32::max).map(|turn| (turn / step * 10.0).round() / 10.0)
    }
}

/// A sentence for each way in which the rider does not fit.
pub(super) fn warnings_of(fit: &SeatFit) -> Vec<String> {
    let mut warnings = Vec::new();
    for (limb, TargetFit { socket, distance, moving }) in &fit.targets {
        if *distance > TOLERANCE {
            warnings.push(format!("{limb} cannot reach `{socket}`: it is {:.1} cm away", distance * 100.0));
        } else if let Some(distance) = moving.filter(|distance| *distance > TOLERANCE) {
            warnings
                .push(format!("{limb} cannot reach `{socket}` as it moves: it gets {:.1} cm away", distance * 100.0));
        }
    }
    if let Some(clearance) = fit.head_clearance.filter(|clearance| *clearance < 0.0) {
        warnings.push(format!("the head is {:.1} cm through the roof", -clearance * 100.0));
    }
    // That a limb which falls short is straight is no news.
    let falls_short = |joint: &str| {
        let limb = joint.replace("elbow", "hand").replace("knee", "foot").replace("ankle", "foot");
        fit.targets.get(&limb).is_some_and(|target| target.distance > TOLERANCE)
    };
    for (joint, AngleFit { degrees, comfort }) in fit.angles.iter().filter(|(joint, _)| !falls_short(joint)) {
        if let Some([least, most]) = comfort.filter(|[least, most]| !(least..=most).contains(&degrees)) {
            warnings.push(format!("{joint} is at {degrees} degrees, outside the comfortable {least} to {most}"));
        }
    }
    warnings
}

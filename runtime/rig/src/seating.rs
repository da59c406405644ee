//! One rider in one seat: a pose sampled once, and the limbs solved onto the seat's sockets every frame.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3};
use paddock_formats::adjust::Adjustment;
use paddock_formats::model::{Joint, Model};
use paddock_formats::pose::{self, Bone, Pose, Reach, Side};
use paddock_formats::vehicle::Seat;

use crate::lean::Lean;
use crate::limb::Limb;
use crate::skeleton::Skeleton;
use crate::{Place, Posture};

/// How far an elbow swings out as the thumb turns in. Under a half, so that it can never cancel the pole.
const ELBOW_FOLLOW: f32 = 0.35;

/// Turns a grip's frame (+Y to the thumb, +Z away from the wrist) into a hand's.
const GRIP_TO_HAND: Quat = Quat::from_xyzw(-std::f32::consts::FRAC_1_SQRT_2, 0.0, 0.0, std::f32::consts::FRAC_1_SQRT_2);

/// What [`Seating::solve`] reaches for, in the vehicle's frame, left then right. Each has its socket's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Targets {
    pub hands: [Option<Place>; 2],
    pub feet: [Option<Place>; 2],
}

/// A steering wheel that carries a socket and not the seat.
#[derive(Clone, Copy, Debug)]
struct Wheel {
    pivot: Vec3,
    axis: Vec3,
    lock: f32,
}

/// A limb's socket, and how the limb lies with the vehicle at rest.
#[derive(Clone, Copy, Debug)]
struct Hold {
    socket: Place,
    group: Option<usize>,
    wheel: Option<Wheel>,
    /// From the limb's root to its end, and square to that, where the elbow or knee points.
    line: Vec3,
    pole: Vec3,
}

/// Made by [`crate::Character::seating`]. It borrows nothing, so keep it for as long as the rider sits.
#[derive(Clone, Copy, Debug)]
pub struct Seating {
    base: Posture,
    adjustment: Adjustment,
    group: Option<usize>,
    lean: Lean,
    follow: f32,
    arms: [Limb; 2],
    legs: [Limb; 2],
    hands: [Option<Hold>; 2],
    feet: [Option<Hold>; 2],
}

impl Hold {
    /// `None` unless the pose's first choice that the seat offers is the socket.
    fn new(model: &Model, seat: &Seat, socket: Option<&String>, limb: &pose::Limb) -> Option<Self> {
        let socket = model.sockets.get(socket.filter(|_| limb.reach.first() == Some(&Reach::Seat))?)?;
        let ancestors = |group| std::iter::successors(group, |name: &&String| model.groups.get(*name)?.parent.as_ref());
        let wheel = ancestors(socket.group.as_ref())
            .take_while(|name| !ancestors(seat.group.as_ref()).any(|carrier| carrier == *name))
            .filter_map(|name| model.groups.get(name))
            .find_map(|group| match group.joint {
                Joint::Steer { axis, lock } => Some(Wheel { pivot: group.pivot, axis, lock }),
                _ => None,
            });
        Some(Self {
            socket: Place { position: socket.position, rotation: socket.rotation.normalize() },
            group: socket.group.as_ref().and_then(|name| model.groups.get_index_of(name)),
            wheel,
            line: Vec3::Z,
            pole: Quat::from_rotation_y(seat.facing) * limb.bend,
        })
    }

    fn along(self, line: Vec3) -> Self {
        let line = line.normalize_or(Vec3::Z);
        let pole = self.pole.reject_from_normalized(line).normalize_or(line.any_orthonormal_vector());
        Self { line, pole, ..self }
    }

    /// The pole, carried by the least turn from the line at rest to `line`. A pole fixed in space would spin the
    /// limb whenever the target passed near it; this one is always square to the limb.
    #[inline]
    fn pole(&self, line: Vec3) -> Vec3 {
        let line = line.normalize_or(self.line);
        self.pole - (self.line + line) * (self.pole.dot(line) / (1.0 + self.line.dot(line)).max(1e-3))
    }

    /// Where the hand or foot belongs now, in the vehicle's frame.
    #[inline]
    fn target(&self, groups: &[Affine3A], steering: f32, follow: f32) -> Place {
        let mut socket = self.socket;
        if let Some(wheel) = self.wheel.filter(|wheel| (wheel.lock * steering).abs() > follow) {
            let angle = wheel.lock * steering;
            let rotation = Quat::from_axis_angle(wheel.axis, follow.copysign(angle) - angle);
            socket = Place { position: wheel.pivot - rotation * wheel.pivot, rotation }.carry(socket);
        }
        self.group.and_then(|group| groups.get(group)).map_or(socket, |group| Place::of(group).carry(socket))
    }
}

fn hand_on(grip: Place) -> Place {
    Place { rotation: grip.rotation * GRIP_TO_HAND, ..grip }
}

impl Seating {
    pub(crate) fn new(skeleton: &Skeleton, pose: &Pose, model: &Model, seat: &Seat, adjustment: Adjustment) -> Self {
        let mut base = sample(skeleton, pose, seat, adjustment);
        let hip_joints = Side::BOTH.map(|side| skeleton.position(&base, Bone::upper_leg(side)));
        let (mut hands, mut feet) = ([None; 2], [None; 2]);
        for side in Side::BOTH {
            let index = side as usize;
            let (arm, leg) = (&skeleton.arms[index], &skeleton.legs[index]);
            let socket = seat.feet.as_ref().map(|names| &names[index]);
            feet[index] = Hold::new(model, seat, socket, &pose.legs[index]).map(|hold| {
                let ankle = leg.end_for(hold.socket);
                let hold = hold.along(ankle - hip_joints[index]);
                base.set_leg(side, leg.reach(hip_joints[index], hold.socket, ankle, hold.pole));
                hold
            });
            let shoulder = skeleton.position(&base, Bone::upper_arm(side));
            let socket = seat.hands.as_ref().map(|names| &names[index]);
            hands[index] = Hold::new(model, seat, socket, &pose.arms[index])
                .map(|hold| hold.along(arm.end_for(hand_on(hold.socket)) - shoulder));
            if hands[index].is_some() {
                base.grasp[index] = pose.arms[index].grasp;
            } else if pose.arms[index].reach.contains(&Reach::Lap) {
                let lap =
                    lap(side, Place { position: hip_joints[index], rotation: base.turns[Bone::upper_leg(side)] }, leg);
                let pole = Quat::from_rotation_y(seat.facing) * pose.arms[index].bend;
                base.set_arm(side, arm.reach(shoulder, lap, arm.end_for(lap), pole));
            }
        }
        Self {
            base,
            adjustment,
            group: seat.group.as_ref().and_then(|name| model.groups.get_index_of(name)),
            lean: Lean::new(skeleton, &base, pose.torso.max_lean),
            follow: pose.follow,
            arms: skeleton.arms,
            legs: skeleton.legs,
            hands,
            feet,
        }
    }

    /// How this rider has set the seat. Give it to `Vehicle::adjust_seat`, which moves the seat's mesh and the wheel.
    pub fn adjustment(&self) -> Adjustment {
        self.adjustment
    }

    /// How far `posture`, solved with the seat at rest, leans off the seat's back.
    pub fn lean(&self, posture: &Posture) -> f32 {
        let turn = self.base.turns[Bone::UPPER_CHEST].conjugate() * posture.turns[Bone::UPPER_CHEST];
        2.0 * libm::atan2f(turn.xyz().length(), turn.w.abs())
    }

    /// As [`Self::targets`] with nothing moved but the steering wheel, which is also shifted by `column`.
    pub(crate) fn targets_at_rest(&self, steering: f32, column: Vec3) -> Targets {
        let target = |hold: &Option<Hold>| {
            let hold = hold.as_ref()?;
            let Some(wheel) = hold.wheel else { return Some(hold.socket) };
            let rotation = Quat::from_axis_angle(wheel.axis, (wheel.lock * steering).clamp(-self.follow, self.follow));
            Some(Place { position: column + wheel.pivot - rotation * wheel.pivot, rotation }.carry(hold.socket))
        };
        Targets { hands: self.hands.each_ref().map(target), feet: self.feet.each_ref().map(target) }
    }

    /// The full lock of the steering wheel or bar that this rider holds, if there is one.
    pub fn lock(&self) -> Option<f32> {
        self.hands.iter().chain(&self.feet).flatten().find_map(|hold| Some(hold.wheel?.lock.abs()))
    }

    /// Takes the same arguments as [`Self::solve`].
    #[inline]
    pub fn targets(&self, groups: &[Affine3A], steering: f32) -> Targets {
        let target = |hold: &Option<Hold>| hold.as_ref().map(|hold| hold.target(groups, steering, self.follow));
        Targets { hands: self.hands.each_ref().map(target), feet: self.feet.each_ref().map(target) }
    }

    /// The rider's posture in the vehicle's frame.
    ///
    /// `groups` is from [`Model::group_transforms`]; an empty slice leaves all at rest. `steering`, from -1 at full
    /// right to 1 at full left, must be what turned them: it lets a wheel of several turns slide through the hands.
    pub fn solve(&self, groups: &[Affine3A], steering: f32) -> Posture {
        let Targets { mut hands, mut feet } = self.targets(groups, steering);
        // The rider is solved as if the seat were at rest, and then carried with it.
        let carrier = self.group.and_then(|group| groups.get(group)).map(Place::of);
        if let Some(back) = carrier.map(|carrier| carrier.inverse()) {
            hands.iter_mut().chain(&mut feet).flatten().for_each(|target| *target = back.carry(*target));
        }
        let posture = self.reach(Targets { hands, feet });
        carrier.map_or(posture, |carrier| posture.moved(carrier.rotation, carrier.position))
    }

    /// With the seat at rest.
    #[inline]
    pub(crate) fn reach(&self, Targets { hands, feet }: Targets) -> Posture {
        let mut posture = self.base;
        let hands = hands.map(|grip| grip.map(hand_on));
        let wrists = [0, 1].map(|index| hands[index].map(|hand| self.arms[index].end_for(hand)));
        let (shoulders, hip_joints) = self.lean.apply(&mut posture, &wrists);
        for side in Side::BOTH {
            let index = side as usize;
            if let (Some(hold), Some(hand), Some(wrist)) = (&self.hands[index], hands[index], wrists[index]) {
                let thumb_moved = hand.rotation * Vec3::Z - hold.socket.rotation * Vec3::Y;
                let pole = hold.pole(wrist - shoulders[index]) - thumb_moved * ELBOW_FOLLOW;
                posture.set_arm(side, self.arms[index].reach(shoulders[index], hand, wrist, pole));
            }
            if let (Some(hold), Some(foot)) = (&self.feet[index], feet[index]) {
                let (leg, hip) = (&self.legs[index], hip_joints[index]);
                let ankle = leg.end_for(foot);
                posture.set_leg(side, leg.reach(hip, foot, ankle, hold.pole(ankle - hip)));
            }
        }
        posture
    }
}

/// The pose with every limb pointing, in the vehicle's frame.
fn sample(skeleton: &Skeleton, pose: &Pose, seat: &Seat, by: Adjustment) -> Posture {
    let mut posture = Posture::at_attention(Vec3::ZERO);
    let (pitch, torso) = (Quat::from_rotation_x, &pose.torso);
    let middle = torso.lean - seat.recline - by.recline;
    posture.curve_spine(pitch(middle - torso.slouch / 2.0), pitch(middle + torso.slouch / 2.0), pitch(torso.nod));
    for side in Side::BOTH {
        let (arm, leg) = (&pose.arms[side as usize], &pose.legs[side as usize]);
        let [upper, lower] = skeleton.arms[side as usize].bones.point(arm.upper, arm.lower);
        let roll = Quat::from_rotation_y(-side.sign() * arm.turn / 2.0);
        posture.set_arm(side, [upper, lower * roll, lower * roll * roll]);
        let [upper, lower] = skeleton.legs[side as usize].bones.point(leg.upper, leg.lower);
        posture.set_leg(side, [upper, lower, lower * pitch(leg.turn)]);
    }
    posture.moved(Quat::from_rotation_y(seat.facing), seat.adjusted_hips(by))
}

/// A hand that lies palm down on the thigh, which is taken to be a third as thick as it is long.
fn lap(side: Side, thigh: Place, leg: &Limb) -> Place {
    let position = Vec3::new(0.0, -0.56, 0.16) * leg.bones.upper();
    let rotation = Quat::from_rotation_z(-side.sign() * 0.25) * Quat::from_rotation_y(-side.sign() * FRAC_PI_2);
    thigh.carry(Place { position, rotation })
}

//! Poses a walker's body and legs. Each foot is given a place, still on the ground or swinging to the next step, and
//! its leg is bent to reach it. So feet do not skate, whatever the speed.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};
use paddock_formats::model::{GroupPose, Model};
use paddock_formats::mount_motion::{Gait, Knee, Walker};

use crate::Transform;
use crate::replica::Snapshot;
use crate::transform::{approach, ease};

/// Seconds over which one gait gives way to the next, and the legs tuck or come down.
const CHANGE_TIME: f32 = 0.2;
/// Below this pace, in m/s, steps shrink to nothing and the walker stands square.
const SHUFFLE_PACE: f32 = 0.3;
/// In the air a foot is drawn up by this share of its leg's length.
const TUCK: f32 = 0.42;

/// How the walker is moving.
pub(super) struct Pace {
    /// Forwards.
    pub(super) speed: f32,
    /// To the left.
    pub(super) turn_rate: f32,
    pub(super) airborne: bool,
}

struct Leg {
    thigh: usize,
    shin: usize,
    /// At rest, in the model's frame.
    hip: Vec3,
    knee: Vec3,
    /// 1 for a knee that points forward, and -1 for one that points back.
    bend: f32,
    /// Where it is in its own cycle, which starts as the foot lands.
    phase: f32,
}

pub(super) struct Legs {
    legs: Vec<Leg>,
    body: usize,
    body_pivot: Vec3,
    nods: Vec<(usize, f32)>,
    /// The gait being shown, part-way between two of the recipe's during a change.
    gait: Gait,
    phase: f32,
    /// How much of a step the legs take, from 0 at a stand to 1.
    vigour: f32,
    /// From 0 on the ground to 1 in the air.
    tuck: f32,
    body_pose: GroupPose,
}

impl Legs {
    pub(super) fn new(spec: &Walker, model: &Model) -> Self {
        let index = |name: &String| model.groups.get_index_of(name).unwrap_or_default();
        let legs = spec.legs.iter().map(|(name, leg)| Leg {
            thigh: index(name),
            shin: index(&leg.shin),
            hip: model.groups[name].pivot,
            knee: model.groups[&leg.shin].pivot,
            bend: if leg.knee == Knee::Forward { 1.0 } else { -1.0 },
            phase: 0.0,
        });
        Self {
            legs: legs.collect(),
            body: index(&spec.body),
            body_pivot: model.groups[&spec.body].pivot,
            nods: spec.nods.iter().map(|(name, angle)| (index(name), *angle)).collect(),
            gait: spec.gaits[0].clone(),
            phase: 0.0,
            vigour: 0.0,
            tuck: 0.0,
            body_pose: GroupPose::default(),
        }
    }

    /// Moves on by `dt` in `gait`. Returns where feet landed, in the model's frame.
    pub(super) fn pose(
        &mut self,
        gait: &Gait,
        top_speed: f32,
        pace: &Pace,
        dt: f32,
        poses: &mut [GroupPose],
    ) -> Vec<Vec3> {
        self.ease_towards(gait, 1.0 - libm::expf(-dt / CHANGE_TIME));
        let was_tucked = self.tuck == 1.0;
        self.tuck = approach(self.tuck, f32::from(pace.airborne), dt / CHANGE_TIME);
        // Turning on the spot moves each foot sideways, so it steps round.
        let ground_velocity =
            |leg: &Leg| Vec3::new(pace.turn_rate * leg.hip.z, 0.0, pace.speed - pace.turn_rate * leg.hip.x);
        let foot_pace = self.legs.iter().map(|leg| ground_velocity(leg).length()).fold(0.0, f32::max);
        self.vigour = approach(self.vigour, (foot_pace / SHUFFLE_PACE).min(1.0), dt / CHANGE_TIME);
        // Below a gait's top speed, both the length and the rate of its strides fall as the root of the speed.
        let frequency = (foot_pace.max(SHUFFLE_PACE) * self.gait.speed).sqrt() / self.gait.stride;
        if !pace.airborne {
            self.phase = (self.phase + frequency * dt).fract();
            self.body_pose = self.body_pose(pace.speed.abs() * self.gait.stance / frequency);
        }
        poses[self.body] = self.body_pose;
        let effort = self.vigour * (0.3 + 0.7 * pace.speed.abs() / top_speed);
        for (group, angle) in &self.nods {
            poses[*group].rotation = Quat::from_rotation_x(angle * effort * libm::sinf(TAU * (self.phase - 0.2)));
        }

        let GroupPose { rotation, offset } = self.body_pose;
        let body = Transform { translation: self.body_pivot + offset - rotation * self.body_pivot, rotation };
        let mut landed = Vec::new();
        for (leg, footfall) in self.legs.iter_mut().zip(&self.gait.footfalls) {
            let (before, stance) = (leg.phase, self.gait.stance);
            leg.phase = (self.phase - footfall).rem_euclid(1.0);
            let sweep = ground_velocity(leg) * stance / frequency;
            let step = if leg.phase < stance {
                sweep * (0.5 - leg.phase / stance)
            } else {
                let swung = (leg.phase - stance) / (1.0 - stance);
                sweep * (ease(swung) - 0.5) + Vec3::Y * self.gait.lift * self.vigour * libm::sinf(PI * swung)
            };
            let rest = leg.knee.with_y(0.0);
            let tucked = rest + Vec3::new(0.0, TUCK, -0.1 * leg.bend) * leg.hip.y;
            leg.reach(body.local(rest + step).lerp(tucked, ease(self.tuck)), poses);
            let stepped = before - leg.phase > 0.5 && self.vigour > 0.5;
            if !pace.airborne && (stepped || was_tucked) {
                landed.push(rest + step);
            }
        }
        landed
    }

    pub(super) fn serialise(&mut self, snapshot: &mut Snapshot) {
        let Gait { speed, stride, stance, lift, bob, bound, rock, footfalls, .. } = &mut self.gait;
        snapshot.numbers([speed, stride, stance, lift, bob, bound, rock].into_iter().chain(footfalls));
        snapshot.numbers([&mut self.phase, &mut self.vigour, &mut self.tuck]);
        snapshot.numbers(self.legs.iter_mut().map(|leg| &mut leg.phase));
    }

    fn ease_towards(&mut self, target: &Gait, share: f32) {
        let gait = &mut self.gait;
        let numbers = [
            (&mut gait.speed, target.speed),
            (&mut gait.stride, target.stride),
            (&mut gait.stance, target.stance),
            (&mut gait.lift, target.lift),
            (&mut gait.bob, target.bob),
            (&mut gait.bound, target.bound),
            (&mut gait.rock, target.rock),
        ];
        for (number, target) in numbers {
            *number += (target - *number) * share;
        }
        for (footfall, target) in gait.footfalls.iter_mut().zip(&target.footfalls) {
            *footfall += ((target - *footfall + 0.5).rem_euclid(1.0) - 0.5) * share;
        }
    }

    /// `sweep` is how far a planted foot travels under the body.
    fn body_pose(&self, sweep: f32) -> GroupPose {
        let Gait { bob, bound, rock, .. } = self.gait;
        let leg_length = self.legs.iter().map(|leg| leg.hip.y).fold(f32::INFINITY, f32::min);
        // A straight leg cannot reach ahead without the hip coming down, by s² / 2L for a reach of s.
        let crouch = (sweep / 2.0) * (sweep / 2.0) / (2.0 * leg_length) + 0.5 * (bob + bound);
        let turn = TAU * self.phase;
        let rise = -bob * libm::cosf(2.0 * (turn - 0.5)) - bound * libm::cosf(turn - 2.0);
        GroupPose {
            rotation: Quat::from_rotation_x(-rock * self.vigour * libm::cosf(turn)),
            offset: Vec3::Y * (rise - crouch) * self.vigour,
        }
    }
}

impl Leg {
    /// Bends the leg so that its foot is at `foot`, in the frame of the body at rest, or points it there.
    fn reach(&self, foot: Vec3, poses: &mut [GroupPose]) {
        // Angles are about +X, from straight down.
        let angle = |limb: Vec3| libm::atan2f(-limb.z, -limb.y);
        let (thigh, shin) = ((self.knee - self.hip).with_x(0.0), Vec3::NEG_Y * self.knee.y);
        let way = foot - self.hip.with_x(self.knee.x);
        let splay = libm::atan2f(way.x, -way.y);
        let way = Quat::from_rotation_z(-splay) * way;
        let (upper, lower) = (thigh.length(), shin.length());
        let span = way.length().clamp((upper - lower).abs() + 1e-3, upper + lower);
        // The law of cosines gives the triangle's angle at one end of the span.
        let corner = |near: f32, far: f32| {
            libm::acosf(((near * near + span * span - far * far) / (2.0 * near * span)).clamp(-1.0, 1.0))
        };
        let thigh_turn = angle(way) - self.bend * corner(upper, lower) - angle(thigh);
        let shin_turn = angle(way) + self.bend * corner(lower, upper) - thigh_turn;
        poses[self.thigh].rotation = Quat::from_rotation_z(splay) * Quat::from_rotation_x(thigh_turn);
        poses[self.shin].rotation = Quat::from_rotation_x(shin_turn);
    }
}

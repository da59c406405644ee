//! Standing, walking, running and jumping, made from the rig's proportions.
//!
//! A foot on the ground moves back at exactly the body's speed, so it does not slide. Lengths here are in hip
//! heights and speeds in Froude terms, v / sqrt(g h), in which bodies of every size move alike.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Quat, Vec3};
use libm::{cosf, expf, powf, sinf};
use paddock_formats::pose::{Bone, Side};

use crate::blend::ease;
use crate::{Character, Place, Posture};

const GRAVITY: f32 = 9.81;
/// In m/s². A game's character may start at once, and its limbs must not.
const QUICKEST_START: f32 = 20.0;
/// The farthest that a planted foot travels under the body. A longer stride spends the rest in the air.
const LONGEST_STANCE: f32 = 0.8;
/// The share of a walking stride for which each foot is down.
const WALKING_DUTY: f32 = 0.6;

/// The state of someone on foot. [`Walk::advance`] keeps it, or set the fields yourself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Walk {
    /// In metres a second, in the body's frame: +Z is ahead and +X is left.
    pub velocity: Vec3,
    /// From 0 to 1 over two steps. The left foot lands at 0.
    pub phase: f32,
    /// 0 on the ground and 1 in the air.
    pub airborne: f32,
    /// 1 as the knees take a hard landing, fading to 0.
    pub landing: f32,
    /// Seconds, for breathing.
    pub time: f32,
}

impl Walk {
    /// The time after which standing still repeats: three breaths and one sway.
    pub const IDLE_SECONDS: f32 = 12.0;

    /// Moves on by `seconds`. `velocity` is in the body's frame, and may change abruptly.
    pub fn advance(&mut self, character: &Character, velocity: Vec3, grounded: bool, seconds: f32) {
        let towards = |time_constant: f32| 1.0 - expf(-seconds / time_constant);
        let impact = if grounded { self.airborne * ease(1.0, 6.0, -self.velocity.y) } else { 0.0 };
        self.landing = self.landing.lerp(0.0, towards(0.16)).max(impact);
        let eased = self.velocity.lerp(velocity, towards(0.07));
        let level = self.velocity.with_y(0.0).move_towards(eased.with_y(0.0), QUICKEST_START * seconds);
        self.velocity = level.with_y(eased.y);
        self.airborne = self.airborne.lerp(if grounded { 0.0 } else { 1.0 }, towards(0.07));
        let speed = self.velocity.with_y(0.0).length();
        self.phase = (self.phase + (1.0 - self.airborne) * speed * seconds / character.stride(speed)).fract();
        self.time = (self.time + seconds) % Self::IDLE_SECONDS;
    }
}

/// What follows from the speed.
struct Pace {
    direction: Vec3,
    /// From 0 standing to 1 walking, and from 0 walking to 1 running.
    moving: f32,
    running: f32,
    duty: f32,
    /// Metres that a planted foot travels.
    stance: f32,
}

impl Character {
    /// Metres covered in two steps at `speed`: 2.3 h Fr^0.3, Alexander's rule for animals and people.
    pub fn stride(&self, speed: f32) -> f32 {
        2.3 * self.skeleton.hip_height * powf(self.froude(speed).max(0.02), 0.6) * self.rig.gait.stride
    }

    fn froude(&self, speed: f32) -> f32 {
        speed / (GRAVITY * self.skeleton.hip_height).sqrt()
    }

    /// Someone on foot, facing +Z, with the ground at the origin.
    pub fn walk(&self, walk: &Walk) -> Posture {
        let grounded = self.on_ground(walk);
        if walk.airborne > 1e-3 { grounded.blend(&self.in_air(walk), walk.airborne) } else { grounded }
    }

    fn pace(&self, velocity: Vec3) -> Pace {
        let level = velocity.with_y(0.0);
        let (direction, speed) = (level.normalize_or(Vec3::Z), level.length());
        let (froude, stride) = (self.froude(speed), self.stride(speed));
        let duty = WALKING_DUTY.min(LONGEST_STANCE * self.skeleton.hip_height / stride);
        let (moving, stance) = (ease(0.0, 0.35, froude), duty * stride * ease(0.0, 0.12, froude));
        Pace { direction, moving, running: ease(0.6, 1.0, froude), duty, stance }
    }

    fn on_ground(&self, walk: &Walk) -> Posture {
        let (pace, gait, height) = (self.pace(walk.velocity), &self.rig.gait, self.skeleton.hip_height);
        let (idle, ahead) = (1.0 - pace.moving, pace.direction.z);
        let [breath, sway] = [3.0, 1.0].map(|cycles| sinf(TAU * cycles * walk.time / Walk::IDLE_SECONDS));
        // 1 with the left foot forward, and 1 with the body over the left foot.
        let (swing, over) = (cosf(TAU * (walk.phase + 0.04)) * pace.moving, cosf(TAU * (walk.phase - pace.duty / 2.0)));
        // A walker vaults over the planted leg, and a runner sinks into it.
        let rise = (2.0 * over * over - 1.0) * 0.013.lerp(-0.03, pace.running) * gait.bounce;
        let sink = 0.004 + pace.moving * (0.016 + 0.024 * pace.running - rise) + 0.16 * walk.landing;
        let shift = 0.018 * over * pace.moving * (1.0 - pace.running) + 0.008 * sway * idle;
        let mut posture = Posture::at_attention(Vec3::new(shift, 1.0 - sink, 0.0) * height);

        // To go sideways the hips turn part of the way, so that the legs do not cross.
        let heading =
            Quat::from_rotation_y(0.8 * pace.direction.x * pace.moving * (2.0 * ease(-0.6, -0.1, ahead) - 1.0));
        let lean = pace.moving * ahead * 0.05.lerp(0.2, pace.running) + 0.35 * walk.landing;
        let twist = swing * ahead * 0.08.lerp(0.16, pace.running);
        let turned = |yaw: f32, pitch: f32| Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch);
        let pelvis = heading * turned(-twist, lean * 0.6) * Quat::from_rotation_z(0.035 * over * pace.moving);
        posture.curve_spine(pelvis, turned(twist, lean - 0.012 * breath * idle), turned(0.0, lean * 0.3));

        let feet = Side::BOTH.map(|side| self.footfall(side, &pace, heading, walk.phase));
        let ankles = [0, 1].map(|side| self.skeleton.legs[side].end_for(feet[side].0));
        for (side, ankle) in Side::BOTH.into_iter().zip(ankles) {
            let line = self.skeleton.position(&posture, Bone::upper_leg(side)) - ankle;
            let length = 0.996 * self.skeleton.legs[side as usize].length();
            let highest = (length * length - line.with_y(0.0).length_squared()).max(0.0).sqrt();
            posture.hips.y -= (line.y - highest).clamp(0.0, 0.1 * height);
        }
        for side in Side::BOTH {
            let (foot, toes) = feet[side as usize];
            let line = ankles[side as usize] - self.skeleton.position(&posture, Bone::upper_leg(side));
            let pole = line.cross(heading * Quat::from_rotation_y(0.08 * side.sign()) * Vec3::X);
            let [upper, lower] = self.skeleton.legs[side as usize].bones.solve(line, pole, 0.003);
            posture.set_leg(side, [upper, lower, foot.rotation]);
            posture.turns[Bone::toes(side)] = toes;

            let forward = -side.sign() * swing * ahead * gait.arm_swing;
            let raise = forward * 0.33.lerp(0.7, pace.running) - 0.2 * pace.running + 0.4 * walk.landing;
            let elbow = (0.2 + 0.15 * pace.moving).lerp(1.45, pace.running) + 0.2 * forward + 0.5 * walk.landing;
            hang_arm(&mut posture, side, raise - 0.04, gait.arm_spread + 0.01 * breath * idle, elbow);
            posture.grasp[side as usize] += 0.5 * pace.running;
        }
        posture
    }

    /// Where the ball of a foot is, and the rotation of its toes.
    fn footfall(&self, side: Side, pace: &Pace, heading: Quat, phase: f32) -> (Place, Quat) {
        let (height, leg) = (self.skeleton.hip_height, &self.skeleton.legs[side as usize]);
        let phase = (phase + 0.5 * side as usize as f32).rem_euclid(1.0);
        let (strike, push) = (-0.25 * (1.0 - pace.running), 0.75);
        // `travel` runs from 0 at landing to 1 at toe-off and back. A positive pitch lifts the heel.
        let (travel, lift, pitch, toes_down) = if phase < pace.duty {
            let t = phase / pace.duty;
            (t, 0.0, strike * (1.0 - ease(0.0, 0.22, t)) + push * ease(0.5, 1.15, t), 1.0)
        } else {
            let t = (phase - pace.duty) / (1.0 - pace.duty);
            // The foot leaves and lands moving back, as it does on the ground. A runner's heel kicks up early.
            let follow_through = ((1.0 - pace.duty) / pace.duty).min(1.6) * t * (1.0 - t) * (1.0 - 2.0 * t);
            let arc = sinf(PI * t.lerp(t * (2.0 - t), 0.55 * pace.running));
            let off = push * ease(0.5, 1.15, 1.0) + (0.3 + 0.9 * pace.running) * ease(0.0, 0.3, t);
            let lift = arc * 0.03.lerp(0.28, pace.running) * self.rig.gait.lift;
            (
                1.0 - ease(0.0, 1.0, t) + follow_through,
                lift,
                off.lerp(strike, ease(0.1, 0.95, t)),
                1.0 - ease(0.0, 0.3, t),
            )
        };
        let pitch = pitch * pace.moving * (0.65 * ease(-0.5, 0.5, pace.direction.z) + 0.35);
        let hip = self.skeleton.link(Bone::upper_leg(side)).1 + self.skeleton.link(Bone::HIPS).1;
        let flat = heading * Quat::from_rotation_y(side.sign() * 0.12.lerp(0.05, pace.moving));
        let home = heading * Vec3::X * hip.x * 1.15.lerp(0.85, pace.moving) + flat * leg.tip.with_y(0.0);
        // On its heel, the foot's ball is off the ground.
        let on_heel = 1.45 * leg.tip.z * sinf(-pitch).max(0.0);
        let position = home
            + pace.direction * pace.stance * (0.35.lerp(0.22, pace.running) - travel)
            + Vec3::Y * (lift * pace.moving * height + on_heel);
        let toes = flat * Quat::from_rotation_x(pitch - pitch.max(0.0) * toes_down);
        (Place { position, rotation: flat * Quat::from_rotation_x(pitch) }, toes)
    }

    /// One knee drives up on the way up, and both legs reach for the ground on the way down.
    fn in_air(&self, walk: &Walk) -> Posture {
        let pitch = Quat::from_rotation_x;
        let tuck = ease(-5.0, 0.5, walk.velocity.y);
        let mut posture = Posture::at_attention(Vec3::Y * self.skeleton.hip_height);
        posture.curve_spine(pitch(0.05), pitch(0.1 + 0.1 * tuck), pitch(0.05));
        for side in Side::BOTH {
            let leads = (walk.phase >= 0.5) == (side == Side::Left);
            let (thigh, knee) =
                if leads { (0.4.lerp(1.1, tuck), 0.5.lerp(1.5, tuck)) } else { (0.1, 0.45.lerp(1.0, tuck)) };
            posture.set_leg(side, [pitch(-thigh), pitch(knee - thigh), pitch(knee - thigh + 0.3)]);
            let raise = if leads { -0.35 } else { 0.65 };
            hang_arm(
                &mut posture,
                side,
                raise * tuck,
                self.rig.gait.arm_spread + 0.7.lerp(0.3, tuck),
                0.6 + 0.4 * tuck,
            );
        }
        posture
    }
}

/// An arm swung forwards by `raise`, out by `spread`, and bent at the elbow.
fn hang_arm(posture: &mut Posture, side: Side, raise: f32, spread: f32, elbow: f32) {
    let out = Quat::from_rotation_z(side.sign() * spread) * Quat::from_rotation_y(-side.sign() * 0.2);
    let upper = posture.turns[Bone::UPPER_CHEST] * Quat::from_rotation_x(-raise) * out;
    let lower = upper * Quat::from_rotation_x(-elbow);
    posture.set_arm(side, [upper, lower, lower]);
}

//! The groups of a model that follow telemetry: a steering wheel, a fork, rotors, pedals and instruments.

use std::f32::consts::TAU;

use glam::Quat;
use paddock_formats::model::{GroupPose, Joint, Model, Reading};
use paddock_formats::motion::Wheeled;
use paddock_formats::vehicle::Vehicle;

use crate::scalar::{lerp, within};
use crate::{Snapshot, Telemetry, Transform};

/// The cosine of the greatest rake that a fork has, 45 degrees.
const UPRIGHT: f32 = 0.707;

/// Those of a wheeled vehicle, apart from its wheels and doors.
#[derive(Clone, Debug)]
pub(crate) struct Joints {
    /// One for each group.
    all: Vec<Joint>,
    fork: Option<Fork>,
    spinners: Vec<Spinner>,
}

/// A single track's handlebar holds its wheel, so the two turn as one, about the handlebar's axis.
#[derive(Clone, Copy, Debug)]
struct Fork {
    group: usize,
    wheel: usize,
    wheel_group: usize,
}

#[derive(Clone, Copy, Debug)]
struct Spinner {
    group: usize,
    /// The index of its motor, and that one's full speed. With none it is the crank.
    motor: Option<(usize, f32)>,
    /// -1 for a pedal, which turns against its crank to stay level.
    sense: f32,
    angle: f32,
}

impl Joints {
    pub(crate) fn new(vehicle: &Vehicle, spec: &Wheeled) -> Self {
        let groups = &vehicle.model.groups;
        let motors = spec.flight.motors.values().enumerate().map(|(index, it)| (&it.group, Some((index, it.speed))));
        let spinners = motors.chain(spec.pedals.iter().map(|it| (&it.crank, None))).filter_map(|(name, motor)| {
            Some(Spinner { group: groups.get_index_of(name.as_ref()?)?, motor, sense: 1.0, angle: 0.0 })
        });
        let crank = spec.pedals.as_ref().and_then(|pedals| pedals.crank.as_ref());
        let on_crank = groups.values().enumerate().filter(|(_, it)| crank.is_some() && it.parent.as_ref() == crank);
        let pedals = on_crank.map(|(group, _)| Spinner { group, motor: None, sense: -1.0, angle: 0.0 });
        let fork = spec.steering.lean.and_then(|_| {
            let (wheel, steered) = vehicle.wheels.values().enumerate().find(|(_, wheel)| wheel.lock != 0.0)?;
            let group =
                groups.values().position(|it| matches!(it.joint, Joint::Steer { axis, .. } if axis.y > UPRIGHT));
            Some(Fork { group: group?, wheel, wheel_group: groups.get_index_of(&steered.group)? })
        });
        Self {
            all: groups.values().map(|group| group.joint).collect(),
            fork,
            spinners: spinners.chain(pedals).collect(),
        }
    }

    pub(crate) fn advance(&mut self, telemetry: &Telemetry, dt: f32) {
        for Spinner { motor, sense, angle, .. } in &mut self.spinners {
            let speed = match *motor {
                Some((index, full)) => telemetry.motors.get(index).map_or(0.0, |share| share * full),
                None => telemetry.rpm * TAU / 60.0 * f32::from(telemetry.throttle > 0.0 && telemetry.gear > 0),
            };
            *angle = (*angle + *sense * speed * dt).rem_euclid(TAU);
        }
    }

    /// The wheels must have been posed. It does nothing if `poses` is not one for each group.
    pub(crate) fn pose(&self, telemetry: &Telemetry, poses: &mut [GroupPose]) {
        if poses.len() != self.all.len() {
            return;
        }
        for Spinner { group, angle, .. } in &self.spinners {
            poses[*group].rotation = self.all[*group].rotation(*angle);
        }
        // A fork takes its wheel's angle, and nothing else on a single track steers.
        let all = self.all.iter().map(|joint| match joint {
            Joint::Steer { .. } if self.fork.is_some() => Joint::Fixed,
            _ => *joint,
        });
        follow_telemetry(all, telemetry, poses);
        let Some(Fork { group, wheel, wheel_group }) = self.fork else { return };
        let steer = telemetry.wheels[wheel].steer;
        let turn = self.all[group].rotation(steer);
        poses[group].rotation = turn;
        poses[wheel_group].rotation = turn * Quat::from_rotation_y(-steer) * poses[wheel_group].rotation;
    }

    pub(crate) fn serialise(&mut self, snapshot: &mut Snapshot) {
        snapshot.numbers(self.spinners.iter_mut().map(|spinner| &mut spinner.angle));
    }
}

/// Moves each group whose joint follows the steering or a reading. `joints` are in the order of `poses`.
pub fn follow_telemetry(joints: impl Iterator<Item = Joint>, telemetry: &Telemetry, poses: &mut [GroupPose]) {
    for (pose, joint) in poses.iter_mut().zip(joints) {
        match joint {
            Joint::Steer { lock, .. } => pose.rotation = joint.rotation(lock * telemetry.steer),
            Joint::Follow { reading, over: [from, to], range, travel, .. } => {
                let share = within((read(telemetry, reading) - from) / (to - from), 0.0, 1.0);
                *pose = GroupPose { rotation: joint.rotation(lerp(range[0], range[1], share)), offset: travel * share };
            }
            _ => {}
        }
    }
}

fn read(telemetry: &Telemetry, reading: Reading) -> f32 {
    let readings = [
        (Reading::Speed, telemetry.speed.abs()),
        (Reading::Rpm, telemetry.rpm),
        (Reading::Gear, telemetry.gear.into()),
        (Reading::Throttle, telemetry.throttle),
        (Reading::Brake, telemetry.brake),
        (Reading::Handbrake, telemetry.handbrake.into()),
    ];
    readings.into_iter().find(|(known, _)| *known == reading).map_or(0.0, |(_, value)| value)
}

/// How far `group` has moved from rest, in the model's frame.
pub fn group_motion(model: &Model, poses: &[GroupPose], group: Option<&str>) -> Transform {
    let Some((index, _, group)) = group.and_then(|name| model.groups.get_full(name)) else {
        return Transform::default();
    };
    let GroupPose { rotation, offset } = poses.get(index).copied().unwrap_or_default();
    let own = Transform { translation: group.pivot + offset - rotation * group.pivot, rotation };
    group_motion(model, poses, group.parent.as_deref()) * own
}

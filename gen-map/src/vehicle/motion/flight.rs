//! The recipe's `motors`, `forces` and `damping`.

use std::f32::consts::TAU;

use glam::Vec3;
use paddock_formats::flight::{Flight, Force, Motor, Trigger};
use paddock_formats::model::{Joint, Model};
use paddock_pipeline::units::{Acceleration, Length, Rpm, Speed, Time, TurnAcceleration};
use paddock_pipeline::{Diagnostic, Named, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use super::turret::group;
use crate::checks::Checks;

/// Of motors, and of forces.
const MOST: usize = 64;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum TriggerSpec {
    /// The throttle, from 0 to 1.
    Throttle,
    /// The brake, from 0 to 1.
    Brake,
    /// The steering, from -1 at full right to 1 at full left.
    Steer,
    /// The jump key.
    Up,
    /// The descend key.
    Down,
    /// 1 while it has a driver, and runs.
    Always,
    /// Its speed through the air, which counts as 1 from this speed up.
    Speed(Spanned<Speed>),
    /// The speed of this motor, from 0 to 1.
    Motor(Spanned<String>),
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct MotorSpec {
    /// The share of its full speed that it tends to.
    trigger: TriggerSpec,
    /// The time from rest to full speed.
    spin_up: Spanned<Time>,
    /// The share of its speed that it loses each second, once the trigger lets go.
    drag: Spanned<f32>,
    /// A group with a `spin`, which it turns.
    group: Option<Spanned<String>>,
    /// How fast that group turns at full speed. Default: `400 rpm`.
    speed: Option<Spanned<Rpm>>,
    /// Makes the rev counter and the engine's sound follow this motor, and not the wheels.
    #[serde(default)]
    revs: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ForceSpec {
    /// What multiplies it.
    trigger: TriggerSpec,
    /// A second trigger that multiplies it too, such as a rotor that the controls need.
    scaled_by: Option<TriggerSpec>,
    /// An acceleration in the vehicle's own frame, whatever its mass. The turbo multiplies `along`.
    #[serde(default)]
    thrust: ThrustSpec,
    /// An angular acceleration in the same frame.
    #[serde(default)]
    torque: TorqueSpec,
    /// Two heights in the level, between which it fades to nothing.
    ceiling: Option<(Spanned<Length>, Spanned<Length>)>,
}

#[derive(Default, Deserialize, JsonSchema)]
struct ThrustSpec {
    /// Forward. Default: `0`.
    along: Option<Spanned<Acceleration>>,
    /// Upward. Default: `0`.
    up: Option<Spanned<Acceleration>>,
    /// To the left. Default: `0`.
    across: Option<Spanned<Acceleration>>,
}

#[derive(Default, Deserialize, JsonSchema)]
struct TorqueSpec {
    /// Nose up. Default: `0`.
    pitch: Option<Spanned<TurnAcceleration>>,
    /// Nose to the left. Default: `0`.
    yaw: Option<Spanned<TurnAcceleration>>,
    /// Left side down. Default: `0`.
    roll: Option<Spanned<TurnAcceleration>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "AirDampingSpec")]
pub(super) struct DampingSpec {
    /// The share of its forward speed that it loses each second. Default: `0`.
    along: Option<Spanned<f32>>,
    /// The same through its floor, as a wing or a rotor gives. Default: `0`.
    up: Option<Spanned<f32>>,
    /// The same sideways, as a fin gives. Default: `0`.
    across: Option<Spanned<f32>>,
    /// The same of its rate of turn. Default: `0`.
    turning: Option<Spanned<f32>>,
}

pub(super) fn bake(
    motors: &Named<MotorSpec>,
    forces: &Named<ForceSpec>,
    damping: &DampingSpec,
    model: &Model,
    checks: &mut Checks,
) -> Flight {
    for name in motors.keys().nth(MOST).into_iter().chain(forces.keys().nth(MOST)) {
        checks.fault(Diagnostic::error(&name.span, format!("a vehicle has at most {MOST} motors and forces each")));
    }
    let mut flight = Flight {
        damping: Vec3::from([&damping.across, &damping.up, &damping.along].map(|it| checks.or(it, 0.0, 0.0..=20.0))),
        turn_damping: checks.or(&damping.turning, 0.0, 0.0..=20.0),
        ..Flight::default()
    };
    for (name, spec) in motors {
        let motor = Motor {
            trigger: spec.trigger.bake(motors, checks),
            spin_up: checks.within(&spec.spin_up, 0.01..=600.0),
            drag: checks.within(&spec.drag, 0.001..=50.0),
            group: spec.group.as_ref().map(|name| spinning(name, model, checks)),
            speed: checks.or(&spec.speed, 400.0, -100_000.0..=100_000.0) * TAU / 60.0,
            revs: spec.revs,
        };
        flight.motors.insert(name.value.clone(), motor);
    }
    for (name, spec) in forces {
        let (ThrustSpec { along, up, across }, TorqueSpec { pitch, yaw, roll }) = (&spec.thrust, &spec.torque);
        // By the right-hand rule, a turn about +X puts the nose down, and one about +Z lifts the left side.
        let [pitch, yaw, roll] = [pitch, yaw, roll].map(|it| checks.or(it, 0.0, -5000.0..=5000.0));
        let force = Force {
            trigger: spec.trigger.bake(motors, checks),
            scaled_by: spec.scaled_by.as_ref().map(|trigger| trigger.bake(motors, checks)),
            thrust: Vec3::from([across, up, along].map(|it| checks.or(it, 0.0, -200.0..=200.0))),
            torque: Vec3::new(0.0 - pitch, yaw, 0.0 - roll),
            ceiling: spec.ceiling.as_ref().map(|(from, to)| {
                let from = checks.within(from, -1000.0..=10_000.0);
                [from, checks.within(to, from + 1.0..=20_000.0)]
            }),
        };
        flight.forces.insert(name.value.clone(), force);
    }
    flight
}

impl TriggerSpec {
    fn bake(&self, motors: &Named<MotorSpec>, checks: &mut Checks) -> Trigger {
        match self {
            Self::Throttle => Trigger::Throttle,
            Self::Brake => Trigger::Brake,
            Self::Steer => Trigger::Steer,
            Self::Up => Trigger::Up,
            Self::Down => Trigger::Down,
            Self::Always => Trigger::Always,
            Self::Speed(full) => Trigger::Speed(checks.within(full, 0.1..=300.0)),
            Self::Motor(name) => {
                let known = || motors.keys().map(|known| known.as_str());
                if !known().any(|known| known == name.as_str()) {
                    checks.fault(Diagnostic::unknown(&name.span, "motor", name, known()));
                }
                Trigger::Motor(name.value.clone())
            }
        }
    }
}

/// `name`, which must be of a group that spins.
pub(super) fn spinning(name: &Spanned<String>, model: &Model, checks: &mut Checks) -> String {
    if group(name, model, checks).is_some_and(|group| !matches!(group.joint, Joint::Spin { .. })) {
        let error = Diagnostic::error(&name.span, format!("the group `{name}` cannot go round"));
        checks.fault(error.hint("give it a `spin`"));
    }
    name.value.clone()
}

//! How fast the game will go, by the model `dv/dt = a - drag * v` under a hard cap, less a jolt at each upshift.
//!
//! It reads the XML that is about to be written, so it holds for imported values too.

use std::fmt;

use paddock_formats::motion::GRAVITY;
use serde::Serialize;

use super::physics::Physics;
use crate::game::devices::Devices;
use crate::game::gear::{Gear, JOLT, LEAST_SHIFT_SPEED};
use crate::game::properties::{OWN, Properties};
use crate::game::speed::Speed;
use crate::game::{AIR_DRAG, TICKS, WITHOUT_TURBO, decay_rate};

/// Drag makes the top speed a limit that is never quite reached, so a run is timed to this share of it.
pub(super) const NEARLY_TOP: f32 = 0.95;
/// The most steps of the game that a run is followed for: ten minutes.
const LONGEST_RUN: u16 = 30_000;

/// What the game should do with the throttle held on level ground.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Pull {
    /// From rest, in m/s².
    pub acceleration: f32,
    /// In m/s.
    pub top_speed: f32,
    /// Whether the tyres give less than the torque asks for.
    pub limited_by_grip: bool,
    /// Whether drag stops it short of its cap.
    pub limited_by_drag: bool,
    /// From rest to 95% of the top speed, with the upshifts.
    pub seconds_to_top_speed: f32,
    /// How many times it changes up on the way.
    pub upshifts: usize,
    /// How much sooner it would be there with none.
    pub seconds_lost_to_upshifts: f32,
    #[serde(skip)]
    drag: f32,
}

impl Pull {
    /// Without turbo, and with it.
    pub(super) fn predict(properties: &mut Properties, physics: &Physics) -> [Self; 2] {
        let (speed, devices) = (Speed::read(properties), Devices::read(properties));
        let drag = decay_rate(properties.numbers(OWN, "airDrag_velScale_angVelScale", AIR_DRAG)[0]);
        let scale = |part: &String| properties.numbers(part, "torqueScale_motor_brake", [1.0; 2])[0];
        let parts: Vec<String> = (0..physics.wheels.len()).map(|index| format!("wheel{index}")).collect();
        let scales: Vec<f32> = parts.iter().map(scale).collect();
        let gears = Gear::timings(properties);
        [(0, WITHOUT_TURBO), (2, 1.0)].map(|(slot, share)| {
            let (mut asked, mut given) = (0.0, 0.0);
            for (scale, wheel) in scales.iter().zip(&physics.wheels) {
                let force = (speed.torques[slot] * share * scale / wheel.radius).max(0.0);
                (asked, given) = (asked + force, given + force.min(wheel.load * wheel.forward_stiffness));
            }
            let acceleration = given / physics.mass + devices.thrust(slot > 0);
            let (cap, terminal) = (speed.caps[slot].max(0.0), acceleration.max(0.0) / drag.max(1e-6));
            let (limited_by_grip, limited_by_drag) = (given < 0.99 * asked, terminal < cap);
            let (seconds_to_top_speed, upshifts, seconds_lost_to_upshifts) = Default::default();
            let top_speed = cap.min(terminal);
            Self {
                acceleration,
                top_speed,
                limited_by_grip,
                limited_by_drag,
                seconds_to_top_speed,
                upshifts,
                seconds_lost_to_upshifts,
                drag,
            }
            .through(&gears)
        })
    }

    /// The same vehicle with these gears.
    pub(super) fn through(self, gears: &[Gear]) -> Self {
        let [(seconds_to_top_speed, upshifts), (unbroken, _)] = [self.run(gears), self.run(&[])];
        Self { seconds_to_top_speed, upshifts, seconds_lost_to_upshifts: seconds_to_top_speed - unbroken, ..self }
    }

    /// The seconds and the upshifts from rest to nearly the top speed, step by step as the game's engine goes.
    fn run(&self, gears: &[Gear]) -> (f32, usize) {
        let (mut speed, mut index, mut ticks) = (0.0, 0, 0);
        let mut rpm = gears.first().map_or(0.0, |first| first.rpm[0]);
        while speed < NEARLY_TOP * self.top_speed && ticks < LONGEST_RUN {
            (speed, ticks) = (self.speed_after(speed, 1.0 / TICKS), ticks + 1);
            let Some(Gear { rpm: [_, most], rising: [rate, point, after], .. }) = gears.get(index) else { continue };
            rpm = (rpm + rate / TICKS).min(*most);
            if rpm >= *point && index + 1 < gears.len() && speed > LEAST_SHIFT_SPEED {
                (index, rpm, speed) = (index + 1, *after, speed - JOLT);
            }
        }
        (f32::from(ticks) / TICKS, index)
    }

    /// The drag, and the speed at which it would match the pull.
    fn terminal(&self) -> (f32, f32) {
        let drag = self.drag.max(1e-3);
        (drag, self.acceleration.max(1e-3) / drag)
    }

    /// In one gear, from `speed`.
    pub(super) fn speed_after(&self, speed: f32, seconds: f32) -> f32 {
        let (drag, terminal) = self.terminal();
        (speed - (terminal - speed) * libm::expm1f(-drag * seconds)).min(self.top_speed)
    }

    /// In one gear, between two speeds under the top one.
    pub(super) fn seconds_between(&self, from: f32, to: f32) -> f32 {
        let (drag, terminal) = self.terminal();
        -libm::logf(((terminal - to) / (terminal - from).max(1e-3)).max(1e-3)) / drag
    }
}

impl fmt::Display for Pull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { acceleration, top_speed, .. } = self;
        let grip = if self.limited_by_grip { ", limited by grip" } else { "" };
        let stop = if self.limited_by_drag { "limited by drag" } else { "at its cap" };
        write!(f, "acceleration {acceleration:.1} m/s2 ({:.2} g{grip}), ", acceleration / GRAVITY)?;
        write!(f, "top speed {top_speed:.1} m/s ({:.0} km/h, {stop}), ", top_speed * 3.6)?;
        write!(f, "{:.0}% of it in {:.1} s", NEARLY_TOP * 100.0, self.seconds_to_top_speed)?;
        let lost = self.seconds_lost_to_upshifts;
        match self.upshifts {
            0 => Ok(()),
            1 => write!(f, " (1 upshift costs {lost:.1} s)"),
            count => write!(f, " ({count} upshifts cost {lost:.1} s)"),
        }
    }
}

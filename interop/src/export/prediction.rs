//! How fast the game will go, by the model `dv/dt = a - drag * v` under a hard cap.
//!
//! It reads the XML that is about to be written, so it holds for imported values too.

use std::fmt;

use paddock_formats::motion::GRAVITY;
use serde::Serialize;

use super::physics::Physics;
use crate::game::devices::Devices;
use crate::game::properties::{OWN, Properties};
use crate::game::speed::Speed;
use crate::game::{AIR_DRAG, WITHOUT_TURBO, decay_rate};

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
        [(0, WITHOUT_TURBO), (2, 1.0)].map(|(slot, share)| {
            let (mut asked, mut given) = (0.0, 0.0);
            for (scale, wheel) in scales.iter().zip(&physics.wheels) {
                let force = (speed.torques[slot] * share * scale / wheel.radius).max(0.0);
                (asked, given) = (asked + force, given + force.min(wheel.load * wheel.forward_stiffness));
            }
            let acceleration = given / physics.mass + devices.thrust(slot > 0);
            let (cap, terminal) = (speed.caps[slot].max(0.0), acceleration.max(0.0) / drag.max(1e-6));
            let (limited_by_grip, limited_by_drag) = (given < 0.99 * asked, terminal < cap);
            Self { acceleration, top_speed: cap.min(terminal), limited_by_grip, limited_by_drag, drag }
        })
    }

    /// From rest to a speed under the top one.
    pub(super) fn seconds_to(&self, speed: f32) -> f32 {
        let (drag, acceleration) = (self.drag.max(1e-3), self.acceleration.max(1e-3));
        -libm::logf((1.0 - drag * speed / acceleration).max(1e-3)) / drag
    }
}

impl fmt::Display for Pull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { acceleration, top_speed, .. } = self;
        let grip = if self.limited_by_grip { ", limited by grip" } else { "" };
        let stop = if self.limited_by_drag { "limited by drag" } else { "at its cap" };
        write!(f, "acceleration {acceleration:.1} m/s2 ({:.2} g{grip}), ", acceleration / GRAVITY)?;
        write!(f, "top speed {top_speed:.1} m/s ({:.0} km/h, {stop})", top_speed * 3.6)
    }
}

//! Torque and top speed, which each version of the game has spelt in its own way.

use super::WITHOUT_TURBO;
use super::properties::{OWN, Properties};

pub(crate) const TORQUES: &str = "motorTorque_turbo";
pub(crate) const CAPS: &str = "velocityMax_turbo";

const USUAL_TORQUE: f32 = 300.0;
const USUAL_CAP: f32 = 10.0;

/// Properties that only Alpha 16 and before had, by part.
const A16: [(&str, &str); 7] = [
    (OWN, "prefab"),
    (OWN, "gravity_multiplier"),
    ("chassis", "shocks_offset_min"),
    ("driver", "attachment_pose"),
    ("engine", "sound_running_loop"),
    ("handlebars", "steer_rotate_min"),
    ("handlebars", "left_hand_ik_position"),
];

/// In the current spelling: forward, backward, and the same two under turbo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Speed {
    /// For each wheel, before its own scale and before [`WITHOUT_TURBO`].
    pub(crate) torques: [f32; 4],
    pub(crate) caps: [f32; 4],
    pub(crate) spelling: Spelling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Spelling {
    /// `motorTorque_turbo` and `velocityMax_turbo`.
    Current,
    /// `motorTorque` and `velocityMax` are forward and backward, and `turboScale` multiplies both.
    A21,
    /// `motorTorqueMinQ` and `motorTorqueMaxQ`, and a `velocityMax` without and with turbo.
    A19,
}

impl Speed {
    pub(crate) fn read(properties: &mut Properties) -> Self {
        let has = |names: &[&str]| names.iter().any(|name| properties.peek(OWN, name).is_some());
        let (has_current_torques, has_current_caps) = (has(&[TORQUES]), has(&[CAPS]));
        let older = if has(&["motorTorque", "turboScale"]) {
            Some(Spelling::A21)
        } else if has(&["motorTorqueMinQ", "motorTorqueMaxQ"]) {
            Some(Spelling::A19)
        } else {
            // Nothing goes faster backward than forward, or slower under turbo.
            let caps = properties.peek(OWN, "velocityMax").map(|caps| caps.split(',').map(super::properties::number));
            caps.map(|mut caps| if caps.next() > caps.next() { Spelling::A21 } else { Spelling::A19 })
        };
        let spelling = |is_current: bool| older.filter(|_| !is_current).unwrap_or(Spelling::Current);
        let torques = match spelling(has_current_torques) {
            Spelling::Current => four(properties, TORQUES, USUAL_TORQUE),
            Spelling::A21 => scaled(properties, "motorTorque", USUAL_TORQUE),
            Spelling::A19 => {
                // It ran from one to the other by the engine's quality, which engines no longer had.
                let least = properties.given(OWN, "motorTorqueMinQ", [USUAL_TORQUE]);
                [least.unwrap_or_else(|| properties.numbers(OWN, "motorTorqueMaxQ", [USUAL_TORQUE]))[0]; 4]
            }
        };
        let caps = match spelling(has_current_caps) {
            Spelling::Current => four(properties, CAPS, USUAL_CAP),
            Spelling::A21 => scaled(properties, "velocityMax", USUAL_CAP),
            Spelling::A19 => {
                let [plain, turbo] = pair(properties, "velocityMax", USUAL_CAP);
                [plain, plain, turbo, turbo]
            }
        };
        Self { torques, caps, spelling: spelling(has_current_torques && has_current_caps) }
    }

    /// What turbo multiplies the forward torque at the wheels by.
    pub(crate) fn boost(&self) -> f32 {
        self.torques[2] / (WITHOUT_TURBO * self.torques[0]).max(1e-6)
    }
}

/// A number that is left out is as the one before it.
fn pair(properties: &mut Properties, name: &str, usual: f32) -> [f32; 2] {
    let first = properties.numbers(OWN, name, [usual; 2])[0];
    properties.numbers(OWN, name, [first; 2])
}

fn four(properties: &mut Properties, name: &str, usual: f32) -> [f32; 4] {
    let forward = properties.numbers(OWN, name, [usual; 4])[0];
    let backward = properties.numbers(OWN, name, [forward; 4])[1];
    properties.numbers(OWN, name, [forward, backward, forward, backward])
}

fn scaled(properties: &mut Properties, name: &str, usual: f32) -> [f32; 4] {
    let ([forward, backward], scale) = (pair(properties, name, usual), properties.numbers(OWN, "turboScale", [1.0; 2]));
    [forward, backward, forward * scale[0], backward * scale[1]]
}

/// Reports a vehicle of Alpha 16, and gives whether it is one. Later files keep stray properties from then, so it
/// must also lack the seat that every later vehicle has.
pub(crate) fn refuse_a16(properties: &mut Properties) -> bool {
    let telltale = A16.into_iter().find(|(part, name)| properties.peek(part, name).is_some());
    let Some((part, name)) = telltale.filter(|_| !properties.has_part("seat0")) else { return false };
    let message = format!("`{name}` is of the A16 schema, which cannot be imported");
    let hint = "A16 kept a vehicle's speed and torque in its items; use the mod's version for A17 or later";
    properties.fail(part, name, &message, hint);
    true
}

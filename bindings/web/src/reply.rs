//! What a call gives back.

use glam::{Mat4, Quat, Vec3};
use paddock_formats::effect::{Blend, Draw};
use paddock_formats::model::GroupPose;
use paddock_formats::pose::Bone;
use paddock_particles::System;
use paddock_rig::{Character, Head, Posture};
use paddock_vehicle::{Lamps, VehicleState};
use serde::Serialize;
use serde_json::{Map, Value, json};

pub(crate) type Fault = Box<dyn std::error::Error>;
pub(crate) type Answer = Result<Value, Fault>;

pub(crate) fn answer(value: impl Serialize) -> Answer {
    Ok(serde_json::to_value(value)?)
}

/// The array beside a reply. JavaScript gets each part as a `Float32Array`.
#[derive(Default)]
pub(crate) struct Floats(pub(crate) Vec<f32>);

impl Floats {
    pub(crate) fn add(&mut self, numbers: impl IntoIterator<Item = f32>) -> Value {
        let start = self.0.len();
        self.0.extend(numbers);
        json!({ "floats": [start, self.0.len()] })
    }

    /// Four vertices for each quad, each with its position, UV and colour.
    pub(crate) fn quads(&mut self, system: &System, eye: Vec3, rotation: Quat, lag: impl Fn(Vec3) -> Vec3) -> Value {
        let vertices = system.quads(eye, rotation, lag).flat_map(|quad| quad.vertices(system.effect().frames));
        self.add(vertices.flat_map(|it| it.position.to_array().into_iter().chain(it.uv).chain(it.colour)))
    }

    pub(crate) fn skin(&mut self, character: &Character, posture: &Posture, hide_head: bool) -> Value {
        let mut matrices = [Mat4::IDENTITY; Bone::COUNT];
        character.skin(posture, if hide_head { Head::Hidden } else { Head::Shown }, &mut matrices);
        self.add(matrices.iter().take(character.rig().bones.len()).flat_map(Mat4::to_cols_array))
    }

    /// A `VehicleLook`.
    pub(crate) fn look(&mut self, state: VehicleState, headlights: bool) -> Value {
        let pose =
            |GroupPose { rotation, offset }: &GroupPose| offset.to_array().into_iter().chain(rotation.to_array());
        let lamps = state.lamps(headlights);
        let glow =
            Lamps::materials(state.vehicle).map(|name| (name.to_owned(), lamps.glow(state.vehicle, name).into()));
        json!({
            "translation": state.transform.translation,
            "rotation": state.transform.rotation,
            "groups": self.add(state.groups.iter().flat_map(pose)),
            "glow": glow.collect::<Map<_, _>>(),
            "lights": state.lights(headlights).collect::<Vec<_>>(),
        })
    }
}

/// An `EffectInfo`.
pub(crate) fn effect_info(name: &str, system: &System) -> Value {
    let effect = system.effect();
    let (additive, ribbon) = (effect.blend == Blend::Additive, matches!(effect.draw, Draw::Ribbon { .. }));
    json!({ "name": name, "capacity": effect.cap, "additive": additive, "lit": effect.lit, "ribbon": ribbon })
}

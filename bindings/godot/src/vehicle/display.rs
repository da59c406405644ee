//! What is seen of a vehicle: its moving groups, its paint and its lamps.

use std::collections::HashMap;

use glam::Vec3;
use godot::classes::{BaseMaterial3D, Light3D, MeshInstance3D};
use godot::prelude::*;
use paddock_formats::model::{GroupPose, Joint};
use paddock_formats::vehicle::Vehicle;
use paddock_vehicle::{Lamps, Transform, VehicleState};

use super::far::{Far, hide_when_small};
use crate::convert::Convert;
use crate::tree::{descendants, tag};

/// The steps between moves of parts that are too far off to be drawn.
const FAR_STEPS: u32 = 8;

pub(super) struct Display {
    /// In the order of the model's groups: each one's node, its place at rest, and the pose that it was last given.
    groups: Vec<Option<(Gd<Node3D>, Vec3, GroupPose)>>,
    /// This vehicle's own copy of each material that glows, with its name and its usual energy.
    glowing: Vec<(Gd<BaseMaterial3D>, String, f32)>,
    /// Each with its socket if it is a headlight.
    lights: Vec<(Gd<Light3D>, Option<String>)>,
    far: Option<Far>,
    steps_unposed: u32,
    /// As last shown, with whether it was driven.
    lamps: Option<(Lamps, bool)>,
}

/// The copies of those of `model`'s materials that are `wanted`, by name, which only this model now wears.
pub(super) fn own_materials(model: &Gd<Node>, wanted: impl Fn(&str) -> bool) -> HashMap<String, Gd<BaseMaterial3D>> {
    let mut copies = HashMap::new();
    for mut instance in descendants::<MeshInstance3D>(model) {
        for surface in 0..instance.get_surface_override_material_count() {
            let worn = instance.get_active_material(surface).and_then(|it| it.try_cast::<BaseMaterial3D>().ok());
            // By the mesh's own name for it, which a user's override need not have.
            let name = instance.get_mesh().and_then(|mesh| mesh.surface_get_material(surface)).map(|it| it.get_name());
            if let Some((worn, name)) = worn.zip(name.map(|name| name.to_string()).filter(|name| wanted(name))) {
                let copy = copies.entry(name).or_insert_with(|| worn.duplicate_resource());
                instance.set_surface_override_material(surface, &*copy);
            }
        }
    }
    copies
}

impl Display {
    pub(super) fn new(vehicle: &Vehicle, root: &Gd<Node>, model: Option<&Gd<Node>>) -> Self {
        let mut groups = vec![None; vehicle.model.groups.len()];
        for node in model.iter().flat_map(|model| descendants::<Node3D>(model)) {
            let name = tag::<GString>(&node.clone().upcast(), "group");
            if let Some(index) = name.and_then(|name| vehicle.model.groups.get_index_of(&name.to_string())) {
                groups[index] = Some((node.clone(), node.get_position().convert(), GroupPose::default()));
                if matches!(vehicle.model.groups[index].joint, Joint::Follow { .. }) {
                    hide_when_small(&node.upcast());
                }
            }
        }
        let glows = |name: &str| Lamps::materials(vehicle).any(|lamp| lamp == name);
        let glowing = model.iter().flat_map(|model| own_materials(model, glows));
        let glowing = glowing.map(|(name, it)| (it.clone(), name, it.get_emission_energy_multiplier())).collect();
        let lights = descendants::<Light3D>(root).into_iter().filter_map(|light| {
            let node = light.clone().upcast();
            let socket = tag::<GString>(&node, "headlight").map(|socket| socket.to_string());
            (socket.is_some() || tag(&node, "while_driven") == Some(true)).then_some((light, socket))
        });
        let far = model.and_then(|model| Far::of(vehicle, model));
        Self { groups, glowing, lights: lights.collect(), far, steps_unposed: 0, lamps: None }
    }

    /// The camera is `distance` metres away.
    pub(super) fn show(&mut self, state: &VehicleState, distance: f32, headlights: bool) {
        self.far.iter_mut().for_each(|far| far.follow(state));
        let is_far = self.far.as_ref().is_some_and(|far| far.is_shown(distance));
        self.steps_unposed = if is_far { (self.steps_unposed + 1) % FAR_STEPS } else { 0 };
        for (group, pose) in self.groups.iter_mut().zip(state.groups).filter(|_| self.steps_unposed == 0) {
            let Some((node, rest, last)) =
                group.as_mut().filter(|(node, _, last)| last != pose && node.is_instance_valid())
            else {
                continue;
            };
            node.set_transform(Transform { translation: *rest + pose.offset, rotation: pose.rotation }.convert());
            *last = *pose;
        }
        let lamps = state.lamps(headlights);
        if self.lamps.replace((lamps, state.driven)) != Some((lamps, state.driven)) {
            for (material, name, energy) in &mut self.glowing {
                material.set_emission_energy_multiplier(*energy * lamps.glow(state.vehicle, name));
            }
            for (light, socket) in self.lights.iter_mut().filter(|(light, _)| light.is_instance_valid()) {
                light.set_visible(if socket.is_some() { headlights } else { state.driven });
            }
        }
        // A lamp on a fork turns with it.
        for (light, socket) in self.lights.iter_mut().filter(|(light, _)| headlights && light.is_instance_valid()) {
            let socket = socket.as_ref().and_then(|name| state.vehicle.model.sockets.get(name));
            let Some(socket) = socket.filter(|socket| socket.group.is_some()) else { continue };
            let backwards = socket.rotation * glam::Quat::from_rotation_y(std::f32::consts::PI);
            let at = state.group_frame(socket.group.as_deref())
                * Transform { translation: socket.position, rotation: backwards };
            light.set_global_transform(at.convert());
        }
    }
}

//! When a vehicle's parts give way to the one mesh that has them all, at rest.

use std::collections::HashMap;

use godot::classes::{GeometryInstance3D, MeshInstance3D};
use godot::prelude::*;
use paddock_formats::model::{Group, GroupPose, Joint};
use paddock_formats::vehicle::Vehicle;
use paddock_vehicle::VehicleState;

use crate::import::{FAR, FAR_FROM};
use crate::tree::descendants;

/// Metres, and radians, by which a part may have moved and still be at rest.
const UNMOVED: f32 = 0.02;

/// A needle or a pedal is drawn up to this many times its length away, and from this many metres at least.
const SEEN_FROM: [f32; 2] = [30.0, 8.0];

/// Each instrument is a mesh of its own, with its own draw calls.
pub(super) fn hide_when_small(instrument: &Gd<Node>) {
    for mut mesh in descendants::<MeshInstance3D>(instrument) {
        let range = (SEEN_FROM[0] * mesh.get_aabb().longest_axis_size()).max(SEEN_FROM[1]);
        mesh.set_visibility_range_end(range);
    }
}

pub(super) struct Far {
    /// The mesh and its shadow.
    nodes: Vec<Gd<GeometryInstance3D>>,
    from: f32,
    /// For each of the model's groups.
    motions: Vec<Motion>,
}

/// How much it shows from afar that a group has moved.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Motion {
    /// An instrument shows a reading even when parked.
    Parked,
    /// Nobody misses how a wheel is turned, or a seat is set.
    Subtle,
    /// An open door, or a rotor.
    Plain,
}

impl Motion {
    fn of(vehicle: &Vehicle, name: &str, group: &Group) -> Self {
        let mut seats = vehicle.seats.values().filter_map(|seat| seat.adjust.as_ref());
        let is_seat = seats.any(|it| [&it.group, &it.back].iter().any(|own| own.as_deref() == Some(name)));
        match group.joint {
            Joint::Follow { .. } => Self::Parked,
            Joint::Steer { .. } => Self::Subtle,
            _ if is_seat || vehicle.wheels.values().any(|wheel| wheel.group == name) => Self::Subtle,
            _ => Self::Plain,
        }
    }
}

impl Far {
    /// The mesh takes the materials that the parts wear. `None` if the user has hidden a part, which it would show.
    pub(super) fn of(vehicle: &Vehicle, model: &Gd<Node>) -> Option<Self> {
        let mut far = model.try_get_node_as::<MeshInstance3D>(FAR)?;
        let mut worn = HashMap::new();
        for part in descendants::<MeshInstance3D>(model).into_iter().filter(|part| *part != far) {
            let mesh = part.get_mesh().filter(|_| part.is_visible())?;
            let surfaces = (0..mesh.get_surface_count())
                .filter_map(|it| mesh.surface_get_material(it).zip(part.get_active_material(it)));
            surfaces.for_each(|(own, active)| _ = worn.entry(own).or_insert(active));
        }
        let mesh = far.get_mesh()?;
        for surface in 0..mesh.get_surface_count() {
            far.set_surface_override_material(
                surface,
                mesh.surface_get_material(surface).and_then(|own| worn.get(&own)),
            );
        }
        let motions = vehicle.model.groups.iter().map(|(name, group)| Motion::of(vehicle, name, group)).collect();
        Some(Self { nodes: descendants(&far.upcast()), from: FAR_FROM[0], motions })
    }

    /// Whether it stands in for the parts, with room to spare, from this many metres.
    pub(super) fn is_shown(&self, distance: f32) -> bool {
        distance > 1.25 * self.from
    }

    pub(super) fn follow(&mut self, state: &VehicleState) {
        let is_unmoved =
            |pose: &GroupPose| pose.offset.length() < UNMOVED && pose.rotation.xyz().length() < UNMOVED / 2.0;
        let moved = self.motions.iter().zip(state.groups).filter(|(_, pose)| !is_unmoved(pose));
        let from = match moved.map(|(motion, _)| *motion).max().unwrap_or(Motion::Parked) {
            Motion::Plain => FAR_FROM[0],
            Motion::Parked if !state.driven => FAR_FROM[2],
            _ => FAR_FROM[1],
        };
        if std::mem::replace(&mut self.from, from) != from {
            self.nodes
                .iter_mut()
                .filter(|node| node.is_instance_valid())
                .for_each(|node| node.set_visibility_range_begin(from));
        }
    }
}

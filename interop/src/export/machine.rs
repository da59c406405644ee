//! A baked vehicle as the game needs it: its wheels and seats in order, and the parts that the game turns.

use glam::{Affine3A, Quat, Vec3};
use paddock_formats::flight::Motor;
use paddock_formats::model::Joint;
use paddock_formats::motion::{Corner, Motion, Wheeled};
use paddock_formats::vehicle::{Role, Seat, Vehicle, Wheel};

/// Where an export puts its nodes, under the prefab's `GameObject`.
pub(super) mod paths {
    pub(crate) const PAINT: &str = "M";
    pub(crate) const STEERING: &str = "M/Steering";
    pub(crate) const CRANK: &str = "M/Crank";
    pub(crate) const HEADLIGHT: &str = "M/Headlight";

    pub(crate) fn wheel(index: usize) -> String {
        format!("Wheel{index}")
    }

    pub(crate) fn motor(index: usize) -> String {
        format!("M/Mount{index}/Motor{index}")
    }
}

pub(super) struct Machine<'a> {
    pub(super) vehicle: &'a Vehicle,
    pub(super) motion: &'a Wheeled,
    /// From the front, and on each axle from the left. The game steers the first, or the first two.
    pub(super) wheels: Vec<Fitted<'a>>,
    /// The driver's is first.
    pub(super) seats: Vec<(&'a String, &'a Seat)>,
}

pub(super) struct Fitted<'a> {
    pub(super) name: &'a str,
    pub(super) wheel: &'a Wheel,
    pub(super) corner: &'a Corner,
}

/// A node that the game turns. With no group it is an empty one.
#[derive(Default)]
pub(super) struct Pivot<'a> {
    pub(super) group: Option<&'a String>,
    pub(super) frame: Affine3A,
    /// How far it turns at full lock, about its own Y.
    pub(super) lock: f32,
}

impl<'a> Machine<'a> {
    /// The error says why the game cannot have it.
    pub(super) fn of(vehicle: &'a Vehicle) -> Result<Self, &'static str> {
        let motion = match &vehicle.motion {
            Motion::Wheeled(motion) => motion,
            Motion::Hover(_) => return Err("it hovers, which the game can do only with a class written in C#"),
            _ => return Err("it has no `motion: wheeled`, and the game moves a vehicle by its wheels"),
        };
        let fitted = vehicle.wheels.iter().zip(motion.corners.values());
        let mut wheels: Vec<Fitted> = fitted.map(|((name, wheel), corner)| Fitted { name, wheel, corner }).collect();
        // The hubs of a model from a file are not quite level with each other.
        let along = |axle: &str| motion.corners.values().position(|corner| corner.axle == axle);
        let along = |each: &Fitted| along(&each.corner.axle).map_or(0.0, |first| vehicle.wheels[first].hub.z);
        wheels.sort_by(|a, b| along(b).total_cmp(&along(a)).then(b.wheel.hub.x.total_cmp(&a.wheel.hub.x)));
        let driver = vehicle.seats.values().position(|seat| seat.role == Role::Driver);
        let mut seats: Vec<_> = vehicle.seats.iter().collect();
        seats[..=driver.ok_or("none of its seats has `role: driver`")?].rotate_right(1);
        Ok(Self { vehicle, motion, wheels, seats })
    }

    pub(super) fn has_front_pair(&self) -> bool {
        self.wheels[0].corner.axle == self.wheels[1].corner.axle
    }

    pub(super) fn has_pedals(&self) -> bool {
        self.motion.pedals.is_some()
    }

    /// A socket's place in the vehicle's frame.
    pub(super) fn socket(&self, name: &str) -> Affine3A {
        let socket = &self.vehicle.model.sockets[name];
        Affine3A::from_rotation_translation(socket.rotation.normalize(), socket.position)
    }

    /// The steered group that the driver holds, or else the first that there is.
    pub(super) fn steering(&self) -> Pivot<'a> {
        let model = &self.vehicle.model;
        let held = self.seats[0].1.hands.iter().flatten().filter_map(|hand| model.sockets[hand].group.as_ref());
        let pivot = |name: &'a String| {
            let group = &model.groups[name];
            let Joint::Steer { axis, lock } = group.joint else { return None };
            let frame = Affine3A::from_rotation_translation(turn(Vec3::Y, axis), group.pivot);
            Some(Pivot { group: Some(name), frame, lock })
        };
        held.chain(model.groups.keys()).find_map(pivot).unwrap_or_default()
    }

    pub(super) fn crank(&self) -> Pivot<'a> {
        let group = self.motion.pedals.as_ref().and_then(|pedals| pedals.crank.as_ref());
        let pivot = group.map_or(Vec3::ZERO, |name| self.vehicle.model.groups[name].pivot);
        Pivot { group, frame: Affine3A::from_translation(pivot), lock: 0.0 }
    }

    /// The driver's foot rests, left and right, if they go round with the crank.
    pub(super) fn pedals(&self) -> Option<&'a [String; 2]> {
        let model = &self.vehicle.model;
        let is_on_crank = |foot: &String| {
            let first = model.sockets[foot].group.as_ref();
            let mut chain = std::iter::successors(first, |name| model.groups[*name].parent.as_ref());
            chain.any(|name| Some(name) == self.crank().group)
        };
        self.seats[0].1.feet.as_ref().filter(|feet| feet.iter().all(is_on_crank))
    }

    /// What a motor turns, and which of that node's axes it turns about.
    pub(super) fn spinner(&self, motor: &'a Motor) -> (Pivot<'a>, usize) {
        let group = motor.group.as_ref().map(|name| &self.vehicle.model.groups[name]);
        let Some((pivot, Joint::Spin { axis })) = group.map(|group| (group.pivot, group.joint)) else {
            return (Pivot::default(), 1);
        };
        let nearest = axis.abs().max_position();
        let tilt = turn(Vec3::AXES[nearest] * axis[nearest].signum(), axis);
        let frame = Affine3A::from_rotation_translation(tilt, pivot);
        (Pivot { group: motor.group.as_ref(), frame, lock: 0.0 }, nearest)
    }

    /// Midway between the beams.
    pub(super) fn headlight(&self) -> Affine3A {
        let sockets = self.vehicle.upkeep.headlights.iter().flat_map(|lights| &lights.sockets);
        let places: Vec<Vec3> = sockets.map(|name| self.vehicle.model.sockets[name].position).collect();
        Affine3A::from_translation(places.iter().sum::<Vec3>() / places.len().max(1) as f32)
    }
}

fn turn(from: Vec3, to: Vec3) -> Quat {
    Quat::from_rotation_arc(from, to.normalize())
}

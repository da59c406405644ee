//! Seats and handlebars: poses, exits, and the targets of the riders' hands and feet.

use glam::{Affine3A, Mat3, Vec3};
use paddock_formats::vehicle::Seat;

use super::machine::{Machine, paths};
use super::physics::extent;
use super::vehicle::Derived;
use crate::game::Poses;
use crate::game::axes::{euler, mirrored, rider_rotation, to_hips};
use crate::game::properties::list;

// The game's poses, by the stock vehicle that has them. The driver's is first.
const MINIBIKE: [u32; 2] = [20, 21];
const MOTORCYCLE: u32 = 30;
const TRUCK: [u32; 4] = [40, 41, 42, 43];
const GYROCOPTER: [u32; 2] = [50, 51];

/// The game reaches with the wrist and the ankle, and Paddock with the palm and the ball of the foot. These are from
/// one to the other, in metres, in the socket's frame.
const TO_WRIST: Vec3 = Vec3::new(0.0, 0.0, -0.07);
const TO_ANKLE: Vec3 = Vec3::new(0.0, 0.1, -0.05);
/// Metres between the top of the colliders and the last exit. An open vehicle's top is taken to be this high at least.
const ABOVE: f32 = 0.3;
const LOWEST_ROOF: f32 = 1.2;

pub(super) fn add(derived: &mut Derived, machine: &Machine, poses: &Poses) {
    // The game expects this part of every vehicle.
    let steering = machine.steering();
    derived.text("handlebars", "class", "Steering");
    derived.text("handlebars", "transform", paths::STEERING);
    derived.numbers("handlebars", "steerAngle", [0.0, steering.lock.to_degrees(), 0.0]);

    let tops = machine.vehicle.model.colliders.values().map(|collider| extent(&collider.shape)[1].y);
    let roof = tops.fold(LOWEST_ROOF, f32::max);
    for (index, (name, seat)) in machine.seats.iter().enumerate() {
        let (part, is_driver) = (format!("seat{index}"), index == 0);
        let rotation = rider_rotation(seat.facing, seat.recline);
        let rider = Affine3A::from_rotation_translation(rotation, seat.hips - to_hips(rotation));
        let pose = poses.get(name.as_str()).copied().unwrap_or_else(|| pose(machine, seat, index));
        derived.text(&part, "class", "Seat");
        derived.text(&part, "pose", pose.to_string());
        derived.text(&part, "position", point(rider.translation.into()));
        derived.text(&part, "rotation", angles(rider));
        let above = seat.hips.with_y(roof + ABOVE);
        let exits: Vec<String> = seat.exits.iter().copied().chain([above]).map(point).collect();
        derived.text(&part, "exit", exits.join(" ~ "));

        for (side, socket) in ["L", "R"].into_iter().zip(seat.hands.iter().flatten()) {
            let is_steering = is_driver && steering.group.is_some();
            let (holder, frame) = if is_steering { ("handlebars", steering.frame) } else { (&*part, rider) };
            add_target(derived, holder, &format!("Hand{side}"), frame.inverse() * hand(machine.socket(socket), side));
        }
        for (side, socket) in ["L", "R"].into_iter().zip(seat.feet.iter().flatten()) {
            let (ankle, rest) = (Affine3A::from_translation(TO_ANKLE), machine.socket(socket));
            // The prefab has a level node at each pedal.
            let is_pedalling = is_driver && machine.pedals().is_some();
            let (holder, target) =
                if is_pedalling { ("pedals", ankle) } else { (&*part, rider.inverse() * rest * ankle) };
            add_target(derived, holder, &format!("Foot{side}"), target);
        }
    }
}

/// The pose of the stock seat that is most like the one at `index`.
fn pose(machine: &Machine, seat: &Seat, index: usize) -> u32 {
    let (motion, behind) = (machine.motion, usize::from(index > 0));
    if motion.steering.lean.is_some() || machine.has_pedals() {
        let is_upright_motorcycle = index == 0 && seat.recline >= 0.0 && !machine.has_pedals();
        if is_upright_motorcycle { MOTORCYCLE } else { MINIBIKE[behind] }
    } else if !motion.flight.forces.is_empty() && !machine.has_front_pair() {
        GYROCOPTER[behind]
    } else {
        // Rows past the truck's second sit as that one does.
        TRUCK[if index < 2 { index } else { 2 + index % 2 }]
    }
}

/// A grip's +Y is towards the thumb, and that of Unity's goal is out of the back of the hand.
fn hand(grip: Affine3A, side: &str) -> Affine3A {
    let back = if side == "L" { Vec3::X } else { Vec3::NEG_X };
    grip * Affine3A::from_mat3_translation(Mat3::from_cols(back.cross(Vec3::Z), back, Vec3::Z), TO_WRIST)
}

fn add_target(derived: &mut Derived, part: &str, limb: &str, target: Affine3A) {
    derived.text(part, &format!("IK{limb}Position"), point(target.translation.into()));
    derived.text(part, &format!("IK{limb}Rotation"), angles(target));
}

/// To a millimetre.
fn point(point: Vec3) -> String {
    list(((mirrored(point) * 1000.0).round() / 1000.0).to_array())
}

/// To a tenth of a degree.
fn angles(frame: Affine3A) -> String {
    list(((euler(frame.to_scale_rotation_translation().1) * 10.0).round() / 10.0).to_array())
}

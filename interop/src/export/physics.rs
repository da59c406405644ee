//! The values of the prefab's Rigidbody, WheelColliders and box colliders, in Unity's axes.

use glam::Vec3;
use paddock_formats::collision::Shape;
use paddock_formats::motion::GRAVITY;
use paddock_formats::setup::axle_of;
use serde::Serialize;

use super::machine::Machine;
use crate::game::axes::mirrored;

/// Where in its travel the spring rests with no load, as in the stock prefabs.
const TARGET_POSITION: f32 = 0.5;
/// Metres that a wheel must be able to rise on the game's terrain.
const LEAST_BUMP: f32 = 0.08;
/// Metres from the ground to a box between the axles, and to one beyond them. Lower ones snag on the terrain.
const BELLY_FLOOR: f32 = 0.30;
const OVERHANG_FLOOR: f32 = 0.42;
/// Metres that the belly reaches past each axle.
const BELLY_REACH: f32 = 0.15;
/// The shortest side of a box, in metres.
const THINNEST: f32 = 0.1;
/// The Rigidbody's drag and angular drag, as in the stock 4x4.
pub(super) const DRAG: f32 = 0.05;

#[derive(Serialize)]
pub(super) struct Physics {
    pub(super) mass: f32,
    pub(super) centre_of_mass: Vec3,
    pub(super) wheels: Vec<WheelCollider>,
    pub(super) boxes: Vec<BoxCollider>,
}

#[derive(Serialize)]
pub(super) struct WheelCollider {
    /// Where the hub is when fully compressed.
    pub(super) position: Vec3,
    pub(super) mass: f32,
    pub(super) radius: f32,
    pub(super) suspension_distance: f32,
    pub(super) spring: f32,
    pub(super) damper: f32,
    pub(super) target_position: f32,
    pub(super) forward_stiffness: f32,
    pub(super) sideways_stiffness: f32,
    pub(super) load: f32,
    pub(super) sag: f32,
    pub(super) bump_travel: f32,
}

#[derive(Serialize)]
pub(super) struct BoxCollider {
    pub(super) centre: Vec3,
    pub(super) size: Vec3,
}

impl Physics {
    pub(super) fn of(machine: &Machine) -> Self {
        let motion = machine.motion;
        // The game's tyres are rated on the load at rest, so the driven ones are given what weight transfer adds.
        let driven: f32 =
            machine.wheels.iter().filter(|each| each.corner.drive > 0.0).map(|each| each.corner.load).sum();
        let traction = motion.spec_sheet.traction_limit * motion.mass * GRAVITY / driven;
        let wheels = machine.wheels.iter().map(|fitted| {
            let (wheel, corner, suspension) = (fitted.wheel, fitted.corner, fitted.corner.suspension);
            let (sag, bump_travel) = (corner.load / suspension.spring, suspension.bump.max(LEAST_BUMP));
            let axle =
                machine.vehicle.setup.running_gear.as_ref().and_then(|gear| gear.axles.get(axle_of(fitted.name)));
            WheelCollider {
                // So that the loaded hub rests where it is drawn.
                position: mirrored(wheel.hub) + Vec3::Y * bump_travel,
                mass: axle.map_or(corner.tyre.inertia / (wheel.radius * wheel.radius), |axle| axle.tyres.mass),
                radius: wheel.radius,
                suspension_distance: (sag + bump_travel) / (1.0 - TARGET_POSITION),
                spring: suspension.spring,
                damper: suspension.bump_damper.midpoint(suspension.rebound_damper),
                target_position: TARGET_POSITION,
                forward_stiffness: if corner.drive > 0.0 { corner.tyre.grip.max(traction) } else { corner.tyre.grip },
                sideways_stiffness: corner.tyre.grip,
                load: corner.load,
                sag,
                bump_travel,
            }
        });
        let hubs = || machine.wheels.iter().map(|each| each.wheel.hub.z);
        let belly = [hubs().fold(f32::MAX, f32::min) - BELLY_REACH, hubs().fold(f32::MIN, f32::max) + BELLY_REACH];
        let colliders = machine.vehicle.model.colliders.values();
        Self {
            mass: motion.mass,
            centre_of_mass: mirrored(motion.centre_of_mass),
            wheels: wheels.collect(),
            boxes: colliders.flat_map(|collider| lifted(extent(&collider.shape), belly)).collect(),
        }
    }
}

/// The least and the greatest corner of the box around a shape.
pub(super) fn extent(shape: &Shape) -> [Vec3; 2] {
    match shape {
        Shape::Box { centre, size, rotation } => {
            let half: Vec3 = Vec3::AXES.into_iter().map(|axis| (*rotation * (axis * *size / 2.0)).abs()).sum();
            [centre - half, centre + half]
        }
        Shape::Sphere { centre, radius } => [centre - radius, centre + radius],
        Shape::Capsule { from, to, radius } | Shape::Cylinder { from, to, radius } => {
            [from.min(*to) - radius, from.max(*to) + radius]
        }
        Shape::Hull { points } => {
            points.iter().fold([Vec3::MAX, Vec3::MIN], |[least, most], point| [least.min(*point), most.max(*point)])
        }
    }
}

/// A box with its floor raised clear of the terrain, in pieces if it spans both the belly and an overhang.
fn lifted([least, most]: [Vec3; 2], [rear, front]: [f32; 2]) -> Vec<BoxCollider> {
    let piece = |(from, to, floor): (f32, f32, f32)| {
        let least = Vec3::new(least.x, least.y.max(floor), least.z.max(from));
        let most = Vec3::new(most.x, most.y.max(least.y + THINNEST), most.z.min(to));
        BoxCollider { centre: mirrored(least.midpoint(most)), size: most - least }
    };
    let zones = [(f32::MIN, rear, OVERHANG_FLOOR), (rear, front, BELLY_FLOOR), (front, f32::MAX, OVERHANG_FLOOR)];
    let pieces: Vec<BoxCollider> = zones.into_iter().map(piece).filter(|each| each.size.z > 2.0 * THINNEST).collect();
    if least.y >= OVERHANG_FLOOR || pieces.is_empty() {
        return vec![piece((f32::MIN, f32::MAX, OVERHANG_FLOOR))];
    }
    // A lone piece takes back the slivers that were cut from it.
    match &pieces[..] {
        [only] => vec![piece((f32::MIN, f32::MAX, only.centre.y - only.size.y / 2.0))],
        _ => pieces,
    }
}

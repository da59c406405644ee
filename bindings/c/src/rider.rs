//! A character in a seat, whose hands follow the steering wheel.

use std::ffi::c_char;
use std::sync::Arc;

use glam::{Affine3A, Mat4};
use paddock_formats::pose::{Bone, Pose};
use paddock_formats::vehicle::Vehicle;
use paddock_rig::{Character, Head, Posture, Seating};

use crate::boundary::{Fault, Names, check, create, explained, fill, given, slice, value};
use crate::{PaddockBytes, PaddockVec3, PaddockVehicle};

/// One character in one seat.
pub struct PaddockRider {
    character: Character,
    seating: Seating,
    seat: usize,
    joints: Names,
    vehicle: Arc<Vehicle>,
    /// Scratch space.
    groups: Vec<Affine3A>,
}

/// By columns, as in glTF.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockMatrix {
    pub m: [f32; 16],
}

impl PaddockRider {
    fn check_own(&self, vehicle: &PaddockVehicle) -> Result<(), Fault> {
        let is_own = Arc::ptr_eq(&self.vehicle, vehicle.instance.vehicle());
        check((!is_own).then_some("the rider was made for another vehicle"))
    }

    fn solve(&mut self, vehicle: &PaddockVehicle) -> Result<Posture, Fault> {
        self.check_own(vehicle)?;
        vehicle.instance.fill_group_transforms(&mut self.groups);
        Ok(self.seating.solve(&self.groups, vehicle.instance.controller().telemetry().steer))
    }
}

/// From `pose/NAME.json` of a `rig` and of some `poses`. It takes the pose that suits the `seat` best, or the first of
/// equals. The rig's mesh is `pose/NAME.glb`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_rider_create(
    rig: PaddockBytes,
    poses: *const PaddockBytes,
    pose_count: usize,
    vehicle: Option<&PaddockVehicle>,
    seat: usize,
) -> Option<Box<PaddockRider>> {
    create(|| {
        let vehicle = given!(vehicle).instance.vehicle().clone();
        let (name, _) = vehicle.seats.get_index(seat).ok_or("the vehicle has no such seat")?;
        // A character orders its poses by name.
        let load = |(index, json): (usize, &PaddockBytes)| {
            unsafe { json.load::<Pose>() }
                .map(|pose| (format!("{index:020}"), pose))
                .map_err(|it| format!("pose {index}: {it}"))
        };
        let poses = unsafe { slice(poses, pose_count) }?.iter().enumerate().map(load).collect::<Result<Vec<_>, _>>()?;
        let character = Character::new(unsafe { rig.load() }?, poses).map_err(explained)?;
        let seating =
            character.seating(&vehicle, seat).ok_or_else(|| format!("none of the poses suits the seat `{name}`"))?;
        let joints = Names::new(character.rig().bones.keys().map(Bone::to_string))?;
        Ok(PaddockRider {
            character,
            seating,
            seat,
            joints,
            groups: Vec::with_capacity(vehicle.model.groups.len()),
            vehicle,
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_rider_destroy(rider: Option<Box<PaddockRider>>) {
    drop(rider);
}

/// Sets the seat and the steering wheel of `vehicle` as this rider has them, which moves their groups. Call it once, as
/// the rider gets in.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_rider_adjust_seat(
    rider: Option<&PaddockRider>,
    vehicle: Option<&mut PaddockVehicle>,
) -> bool {
    value(|| {
        let (rider, vehicle) = (given!(rider), given!(vehicle));
        rider.check_own(vehicle)?;
        vehicle.instance.adjust_seat(rider.seat, rider.seating.adjustment());
        Ok(true)
    })
}

/// Such as "hand.l". The joints are in the order of the GLB's skin.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_rider_get_joint_name(rider: Option<&PaddockRider>, joint: usize) -> *const c_char {
    value(|| given!(rider).joints.get(joint))
}

/// Poses the rider in the `vehicle` that it was made for, as that is now, and writes a skinning matrix for each joint.
/// Each takes a vertex of the mesh to the vehicle's frame. For a joint's own transform, multiply the matrix by the
/// transform that the joint has at rest. A camera at the eyes needs `hide_head`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_rider_solve(
    rider: Option<&mut PaddockRider>,
    vehicle: Option<&PaddockVehicle>,
    hide_head: bool,
    matrices: *mut PaddockMatrix,
    capacity: usize,
) -> usize {
    value(|| {
        let (rider, mut all) = (given!(rider), [Mat4::IDENTITY; Bone::COUNT]);
        let posture = rider.solve(given!(vehicle))?;
        rider.character.skin(&posture, if hide_head { Head::Hidden } else { Head::Shown }, &mut all);
        let own = all.iter().take(rider.character.rig().bones.len());
        unsafe { fill(matrices, capacity, own.map(|matrix| PaddockMatrix { m: matrix.to_cols_array() })) }
    })
}

/// Where a first-person camera goes, in the vehicle's frame.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_rider_get_eyes(
    rider: Option<&mut PaddockRider>,
    vehicle: Option<&PaddockVehicle>,
) -> PaddockVec3 {
    value(|| {
        let rider = given!(rider);
        let posture = rider.solve(given!(vehicle))?;
        Ok(rider.character.eyes(&posture).into())
    })
}

//! A rider's place in a vehicle, and the way into it and out.

use glam::{Affine3A, Vec3};
use godot::classes::{CapsuleShape3D, PhysicsRayQueryParameters3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;
use paddock_formats::vehicle::{Role, Seat};
use paddock_rig::{Character, Posture, Seating};
use paddock_vehicle::boarding::{self, DOOR_TIME, SLIDE_TIME};
use paddock_vehicle::{Doors, Transform, VehicleState, heading_of};

use crate::convert::Convert;
use crate::vehicle::PaddockVehicle3D;

/// In metres: how wide a rider is, and how far above or below a door's ground the real ground may be.
const GIRTH: f32 = 0.25;
const STEP: f32 = 1.0;
/// A kerb under this height does not block a door.
const ANKLE: f32 = 0.25;

#[derive(Clone, Copy)]
pub(super) enum Stage {
    /// A walk from `start` to where the rider will `stand`, which is in the seat's frame, and then the slide.
    Entering {
        start: Vec3,
        stand: Vec3,
        walk_time: f32,
    },
    Seated,
    /// To a place that is fixed in the world.
    Leaving {
        feet: Transform,
    },
}

pub(super) struct Place {
    pub(super) vehicle: Gd<PaddockVehicle3D>,
    pub(super) index: usize,
    pub(super) seat: Seat,
    pub(super) stage: Stage,
    /// Seconds in this stage.
    pub(super) elapsed: f32,
    seating: Seating,
    groups: Vec<Affine3A>,
}

/// The free seats of `vehicle` that have the `name`, or any with none given. The driver's is first.
pub(super) fn free_seats(vehicle: &PaddockVehicle3D, name: &str) -> Vec<(usize, Seat)> {
    let Some(data) = vehicle.vehicle() else { return Vec::new() };
    let is_free = |index: usize| vehicle.occupants[index].is_none_or(|rider| !rider.lookup_validity());
    let all =
        data.seats.iter().enumerate().filter(|(index, (own, _))| is_free(*index) && (name.is_empty() || *own == name));
    let mut seats: Vec<_> = all.map(|(index, (_, seat))| (index, seat.clone())).collect();
    seats.sort_by_key(|(_, seat)| (seat.role != Role::Driver, -seat.priority));
    seats
}

/// The ground near `point` of the level, if a rider of this `height` has room to stand there. `own` is the rider's body.
pub(super) fn standing_room(
    vehicle: &Gd<PaddockVehicle3D>,
    point: Vec3,
    height: f32,
    own: Option<Rid>,
) -> Option<Vec3> {
    let mut space = vehicle.is_inside_tree().then(|| vehicle.get_world_3d())??.get_direct_space_state()?;
    let excluded: Array<Rid> = own.into_iter().chain([vehicle.get_rid()]).collect();
    let mut ray =
        PhysicsRayQueryParameters3D::create((point + Vec3::Y * STEP).convert(), (point - Vec3::Y * STEP).convert())?;
    ray.set_exclude(&excluded);
    ray.set_collision_mask(vehicle.get_collision_mask());
    let feet: Vec3 = space.intersect_ray(&ray).get("position")?.try_to::<Vector3>().ok()?.convert();

    let (mut capsule, mut query) = (CapsuleShape3D::new_gd(), PhysicsShapeQueryParameters3D::new_gd());
    capsule.set_radius(GIRTH);
    capsule.set_height((height - ANKLE).max(2.0 * GIRTH));
    query.set_shape(&capsule);
    query.set_transform(Transform::upright(feet + Vec3::Y * height.midpoint(ANKLE), 0.0).convert());
    query.set_exclude(&excluded);
    query.set_collision_mask(vehicle.get_collision_mask());
    // Nor may a wall be between there and the vehicle.
    let chest = Vec3::Y * height / 2.0;
    ray.set_from((vehicle.get_global_position().convert().with_y(feet.y) + chest).convert());
    ray.set_to((feet + chest).convert());
    (space.intersect_shape_ex(&query).max_results(1).done().is_empty() && space.intersect_ray(&ray).is_empty())
        .then_some(feet)
}

impl Place {
    /// `None` if none of the character's poses suits the seat.
    pub(super) fn new(
        mut vehicle: Gd<PaddockVehicle3D>,
        (index, seat): (usize, Seat),
        character: &Character,
        stage: Stage,
    ) -> Option<Self> {
        let seating = character.seating(&*vehicle.bind().vehicle()?, index)?;
        vehicle.bind_mut().adjust_seat(index, seating.adjustment());
        Some(Self { vehicle, index, seat, stage, elapsed: 0.0, seating, groups: Vec::new() })
    }

    pub(super) fn entering(seat: &Seat, frame: Transform, start: Vec3, stand: Vec3) -> Stage {
        Stage::Entering {
            start,
            stand: frame.local(stand),
            walk_time: boarding::walk_time(seat, start.distance(stand)),
        }
    }

    pub(super) fn frame(&self, state: &VehicleState) -> Transform {
        state.group_frame(self.seat.group.as_deref())
    }

    /// Seconds before the slide starts.
    fn wait(&self) -> f32 {
        match self.stage {
            Stage::Entering { walk_time, .. } => walk_time,
            _ => DOOR_TIME * f32::from(self.seat.door.is_some()),
        }
    }

    /// Moves the stage on. Returns whether its slide is over.
    pub(super) fn advance(&mut self, dt: f32) -> bool {
        if matches!(self.stage, Stage::Seated) {
            return false;
        }
        self.elapsed += dt;
        if self.elapsed >= self.wait() - Doors::SWING_TIME {
            self.vehicle.bind_mut().hold_door(self.index);
        }
        self.elapsed >= self.wait() + SLIDE_TIME
    }

    /// Where the rider stands or would stand, and how far they are from there to being seated, from 0 to 1.
    pub(super) fn standing(&self, state: &VehicleState) -> Option<(Transform, f32)> {
        let slid = ((self.elapsed - self.wait()) / SLIDE_TIME).clamp(0.0, 1.0);
        match self.stage {
            Stage::Seated => None,
            Stage::Leaving { feet } => Some((feet, 1.0 - slid)),
            Stage::Entering { start, stand, walk_time } => {
                let stand = self.frame(state).point(stand);
                let heading =
                    if start.distance(stand) > GIRTH { heading_of(stand - start) } else { state.transform.heading() };
                Some((Transform::upright(start.lerp(stand, (self.elapsed / walk_time).min(1.0)), heading), slid))
            }
        }
    }

    /// In the vehicle's frame.
    pub(super) fn seated(&mut self, state: &VehicleState) -> Posture {
        state.vehicle.model.fill_group_transforms(state.groups, &mut self.groups);
        self.seating.solve(&self.groups, state.telemetry.steer)
    }
}

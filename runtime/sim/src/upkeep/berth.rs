//! Where a vehicle would stand if it were put down, and whether it fits there.

use glam::{Mat3, Quat, Vec3};
use paddock_formats::model::Bounds;
use rapier3d::prelude::Pose;

use crate::space::{Clearance, Space};
use crate::{Mount, MountId, Refusal, RiderId, Transform, World};

/// Metres above and below a point within which ground is looked for, under each corner.
const GROUND_REACH: [f32; 2] = [1.5, 3.0];
/// The cosine of the steepest ground that a vehicle is put on, 30 degrees.
const STEEPEST: f32 = 0.866;
/// Metres by which a corner's ground may be off the plane of the rest, as it is on a kerb.
const MOST_WARP: f32 = 0.2;
/// On rough ground it is tried at each of these heights, and settles from there.
const LIFTS: [f32; 3] = [0.0, 0.12, 0.25];
/// Metres from a player to the hull of what they put down.
const REACH: f32 = 6.0;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Berth {
    pub transform: Transform,
    /// Why it cannot be put there.
    pub refusal: Option<Refusal>,
}

impl World {
    /// Where `mount` would stand on the ground at `point`, facing `heading`.
    pub fn berth(&self, mount: &Mount, point: Vec3, heading: f32) -> Berth {
        let space = Space::of(&self.physics).without(mount.body());
        let upright = Transform::upright(point, heading);
        let Some(standing) = stand(&space.scenery(), mount.hull, upright) else {
            // A wall that a corner is in has no ground under it either, but that is not what the player sees.
            let overhead = Transform::upright(point + Vec3::Y * GROUND_REACH[0], heading);
            let reason = if self.is_clear(&space, mount, &overhead) { Refusal::NoGround } else { Refusal::InTheWay };
            return Berth { transform: upright, refusal: Some(reason) };
        };
        let raised = LIFTS.map(|lift| Transform { translation: standing.translation + Vec3::Y * lift, ..standing });
        match raised.into_iter().find(|at| self.is_clear(&space, mount, at)) {
            Some(transform) => Berth { transform, refusal: None },
            None => Berth { transform: standing, refusal: Some(Refusal::InTheWay) },
        }
    }

    /// The same for a mount that `rider` carries, which must be within their reach and sight.
    pub fn berth_for(&self, rider: RiderId, id: MountId, point: Vec3, heading: f32) -> Result<Berth, Refusal> {
        let mount = self.carried_by(rider).find(|mount| mount.id() == id).ok_or(Refusal::NoVehicle)?;
        let chest = self.rider(rider).ok_or(Refusal::NoSuchRider)?.character.mover.feet + Vec3::Y * 1.3;
        let is_near = point.distance(chest) < REACH + mount.hull.min.distance(mount.hull.max) / 2.0;
        if !is_near || !heading.is_finite() {
            return Err(Refusal::NoVehicle);
        }
        let mut berth = self.berth(mount, point, heading);
        let middle = berth.transform.point(mount.hull.min.midpoint(mount.hull.max));
        if !Space::of(&self.physics).scenery().is_open(chest, middle, 0.02) {
            berth.refusal.get_or_insert(Refusal::InTheWay);
        }
        Ok(berth)
    }

    fn is_clear(&self, space: &Space, mount: &Mount, at: &Transform) -> bool {
        let world = &self.physics.world;
        let mut colliders = world.bodies[mount.body()].colliders().iter().map(|handle| &world.colliders[*handle]);
        let touches = colliders.any(|collider| {
            let rest = collider.position_wrt_parent().copied().unwrap_or(Pose::IDENTITY);
            space.overlap(collider.shape(), &(at.pose() * rest)).is_some()
        });
        let (Bounds { min, max }, Clearance { radius, height }) = (mount.hull, Clearance::RIDER);
        let walkers = self.riders().filter(|rider| rider.seat().is_none());
        let is_within = |feet: Vec3| {
            let (low, high) = ((min - radius).with_y(min.y - height), max + radius);
            feet.cmpgt(low).all() && feet.cmplt(high).all()
        };
        // A bicycle's wheels reach far past its colliders, so each hub must be in the open too.
        let middle = at.point(min.midpoint(max));
        let mut hubs = mount.vehicle().wheels.values().map(|wheel| at.point(wheel.hub));
        !touches
            && hubs.all(|hub| space.is_open(middle, hub, 0.02))
            && !walkers.map(|rider| at.local(rider.character.mover.feet)).any(is_within)
    }
}

/// `upright`, brought down onto the plane of the ground under the corners of `hull`.
fn stand(scenery: &Space, hull: Bounds, upright: Transform) -> Option<Transform> {
    let ground = |x: f32, z: f32| {
        let over = upright.point(Vec3::new(x, GROUND_REACH[0], z));
        Some(scenery.below(over, GROUND_REACH[0] + GROUND_REACH[1])?.point)
    };
    let [front_left, front_right] = [ground(hull.max.x, hull.max.z)?, ground(hull.min.x, hull.max.z)?];
    let [rear_left, rear_right] = [ground(hull.max.x, hull.min.z)?, ground(hull.min.x, hull.min.z)?];
    let forward = (front_left + front_right - rear_left - rear_right).try_normalize()?;
    let up = forward.cross(front_left + rear_left - front_right - rear_right).try_normalize()?;
    let corners = [front_left, front_right, rear_left, rear_right];
    let heights = corners.map(|corner| (corner - upright.translation).dot(up) / up.y);
    let (low, high) = (heights.into_iter().fold(f32::MAX, f32::min), heights.into_iter().fold(f32::MIN, f32::max));
    let rotation = Quat::from_mat3(&Mat3::from_cols(up.cross(forward), up, forward)).normalize();
    (up.y >= STEEPEST && high - low <= MOST_WARP)
        .then_some(Transform { translation: upright.translation + Vec3::Y * high, rotation })
}

//! Where a vehicle would stand if it were put down, and whether it fits there.

use glam::Vec3;
use paddock_formats::model::Bounds;

use crate::placement::is_parking;
use crate::space::{Clearance, Space};
use crate::{Mount, MountId, Refusal, RiderId, Transform, World};

/// Metres above and below a point within which ground is looked for.
const GROUND_REACH: [f32; 2] = [1.5, 3.0];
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
        // The ground that is nearest in height comes first, as it does under a low roof.
        let standing = [mount.reach(), GROUND_REACH[0]].into_iter().find_map(|above| {
            let ground = space.scenery().below(point + Vec3::Y * above, above + GROUND_REACH[1])?;
            mount.resting(&self.physics, ground.point, heading).filter(is_parking)
        });
        let Some(standing) = standing.map(|resting| mount.pose_on(&resting)) else {
            // A wall that a wheel is in has no ground under it either, but that is not what the player sees.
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
        let (Bounds { min, max }, Clearance { radius, height }) = (mount.hull, Clearance::RIDER);
        let walkers = self.riders().filter(|rider| rider.seat().is_none());
        let is_within = |feet: Vec3| {
            let (low, high) = ((min - radius).with_y(min.y - height), max + radius);
            feet.cmpgt(low).all() && feet.cmplt(high).all()
        };
        mount.fits(&self.physics, space, at)
            && !walkers.map(|rider| at.local(rider.character.mover.feet)).any(is_within)
    }
}

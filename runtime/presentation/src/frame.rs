//! Where everything that moves is, between the last two steps.

use glam::Vec3;
use paddock_formats::model::GroupPose;
use paddock_sim::{Lift, Mount, MountId, RiderId, RiderState, Transform, World};
use paddock_vehicle::VehicleState;

/// Nothing covers this many metres in one step. What seems to has been put there, and is not drawn on the way.
const LEAP: f32 = 4.0;

#[derive(Clone, Debug)]
pub struct MountFrame {
    pub id: MountId,
    pub transform: Transform,
    pub groups: Vec<GroupPose>,
}

#[derive(Clone, Debug)]
pub struct RiderFrame {
    pub id: RiderId,
    pub state: RiderState,
}

/// Mounts and riders are in order of id.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub mounts: Vec<MountFrame>,
    pub riders: Vec<RiderFrame>,
    pub lifts: Vec<Transform>,
}

impl Frame {
    pub fn of(world: &World) -> Self {
        let mounts = world.mounts().map(|mount| MountFrame {
            id: mount.id(),
            transform: mount.transform(),
            groups: mount.groups().to_vec(),
        });
        let riders = world.riders().map(|rider| RiderFrame { id: rider.id(), state: *rider.state() });
        Self {
            mounts: mounts.collect(),
            riders: riders.collect(),
            lifts: world.lifts().iter().map(Lift::transform).collect(),
        }
    }

    pub fn mount(&self, id: MountId) -> Option<&MountFrame> {
        self.mounts.binary_search_by_key(&id, |mount| mount.id).ok().map(|index| &self.mounts[index])
    }

    pub fn rider(&self, id: RiderId) -> Option<&RiderState> {
        self.riders.binary_search_by_key(&id, |rider| rider.id).ok().map(|index| &self.riders[index].state)
    }

    /// `share` of the way from this frame, which was taken before the last step, to where `world` is now.
    #[must_use]
    pub fn towards(&self, world: &World, share: f32) -> Self {
        let mut frame = Self::of(world);
        for now in &mut frame.mounts {
            let Some(before) = self.mount(now.id).filter(|before| !is_leap(&before.transform, &now.transform)) else {
                continue;
            };
            now.transform = before.transform.lerp(&now.transform, share);
            for (now, before) in now.groups.iter_mut().zip(&before.groups) {
                now.rotation = before.rotation.slerp(now.rotation, share);
                now.offset = before.offset.lerp(now.offset, share);
            }
        }
        frame.lifts.iter_mut().zip(&self.lifts).for_each(|(now, before)| *now = before.lerp(now, share));
        for RiderFrame { id, state: now } in &mut frame.riders {
            let Some(before) = self.rider(*id).filter(|before| !is_leap(&before.transform, &now.transform)) else {
                continue;
            };
            now.transform = before.transform.lerp(&now.transform, share);
            if before.phase == now.phase {
                now.standing = before.standing.lerp(&now.standing, share);
                now.shift = before.shift.lerp(now.shift, share);
                now.seated = before.seated + (now.seated - before.seated) * share;
                now.progress = before.progress + (now.progress - before.progress) * share;
            }
        }
        frame
    }

    /// How far the mount that is nearest to `point` is drawn from where the last step left it.
    pub fn lag(&self, world: &World, point: Vec3) -> Vec3 {
        let places = world.mounts().map(|mount| mount.transform().translation).zip(&self.mounts);
        let nearest = places.min_by(|a, b| a.0.distance_squared(point).total_cmp(&b.0.distance_squared(point)));
        nearest.map_or(Vec3::ZERO, |(stepped, drawn)| drawn.transform.translation - stepped)
    }
}

impl MountFrame {
    /// The state of `mount`, moved to where this frame has it.
    pub fn state<'a>(&'a self, mount: &'a Mount) -> VehicleState<'a> {
        VehicleState { transform: self.transform, groups: &self.groups, ..mount.state() }
    }
}

fn is_leap(before: &Transform, after: &Transform) -> bool {
    before.translation.distance(after.translation) > LEAP
}

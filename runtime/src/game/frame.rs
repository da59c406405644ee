//! What there is to draw, between the last two steps.

use glam::Vec3;
use paddock_formats::model::GroupPose;
use paddock_sim::{Clearance, Lift, MountId, RiderId, RiderState, Transform, World};

use super::{Camera, Game};

/// `draw-seats` marks the mounts within this many metres of the player.
const SURVEY_RANGE: f32 = 40.0;
/// Nothing covers this many metres in one step. What seems to has been put there, and is not drawn on the way.
const LEAP: f32 = 4.0;

#[derive(Clone, Debug)]
pub(crate) struct MountFrame {
    pub(crate) id: MountId,
    pub(crate) transform: Transform,
    pub(crate) groups: Vec<GroupPose>,
}

#[derive(Clone, Debug)]
pub(crate) struct RiderFrame {
    pub(crate) id: RiderId,
    pub(crate) state: RiderState,
}

/// Mounts and riders are in order of id.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    pub(crate) mounts: Vec<MountFrame>,
    pub(crate) riders: Vec<RiderFrame>,
    pub(crate) lifts: Vec<Transform>,
}

impl Frame {
    pub(super) fn of(world: &World) -> Self {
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

    pub(crate) fn mount(&self, id: MountId) -> Option<&MountFrame> {
        self.mounts.binary_search_by_key(&id, |mount| mount.id).ok().map(|index| &self.mounts[index])
    }

    pub(crate) fn rider(&self, id: RiderId) -> Option<&RiderState> {
        self.riders.binary_search_by_key(&id, |rider| rider.id).ok().map(|index| &self.riders[index].state)
    }
}

/// What `draw-seats` shows of one seat, entry or exit: an upright capsule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Marker {
    pub(crate) feet: Vec3,
    pub(crate) radius: f32,
    pub(crate) height: f32,
    pub(crate) fit: Fit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    Free,
    Blocked,
    Taken,
}

fn is_leap(before: &Transform, after: &Transform) -> bool {
    before.translation.distance(after.translation) > LEAP
}

impl Game {
    /// Everything that moves, `alpha` of the way from the step before last to the last.
    pub(crate) fn frame(&self, alpha: f32) -> Frame {
        let mut frame = Frame::of(&self.world);
        for now in &mut frame.mounts {
            let Some(before) = self.before.mount(now.id).filter(|before| !is_leap(&before.transform, &now.transform))
            else {
                continue;
            };
            now.transform = before.transform.lerp(&now.transform, alpha);
            for (now, before) in now.groups.iter_mut().zip(&before.groups) {
                now.rotation = before.rotation.slerp(now.rotation, alpha);
                now.offset = before.offset.lerp(now.offset, alpha);
            }
        }
        frame.lifts.iter_mut().zip(&self.before.lifts).for_each(|(now, before)| *now = before.lerp(now, alpha));
        for RiderFrame { id, state: now } in &mut frame.riders {
            let Some(before) = self.before.rider(*id).filter(|before| !is_leap(&before.transform, &now.transform))
            else {
                continue;
            };
            now.transform = before.transform.lerp(&now.transform, alpha);
            if before.phase == now.phase {
                now.standing = before.standing.lerp(&now.standing, alpha);
                now.shift = before.shift.lerp(now.shift, alpha);
                now.seated = before.seated + (now.seated - before.seated) * alpha;
                now.progress = before.progress + (now.progress - before.progress) * alpha;
            }
        }
        frame
    }

    /// The camera for `frame`, which was made with `alpha`. `eyes` is where the posed player's are, if that is known.
    pub(crate) fn camera(&self, frame: &Frame, alpha: f32, eyes: Option<Vec3>) -> Camera {
        let free = self.free_camera.as_ref().and_then(|free| {
            Some(Camera::aimed(self.locate(&free.eye, frame).ok()?, self.locate(&free.target, frame).ok()?, free.fov_y))
        });
        free.unwrap_or_else(|| {
            self.rig.camera(&self.world, frame.rider(self.player).unwrap_or(self.rider().state()), eyes, alpha)
        })
    }

    /// Nothing, unless `draw-seats` is on.
    pub(crate) fn markers(&self) -> Vec<Marker> {
        let here = self.rider().state().transform.translation;
        let near = self
            .world
            .mounts()
            .filter(|mount| self.shown.seats && mount.transform().translation.distance(here) < SURVEY_RANGE);
        let fit = |fits: bool| if fits { Fit::Free } else { Fit::Blocked };
        let Clearance { radius, height } = Clearance::RIDER;
        let (mut seats, mut spots) = (Vec::new(), Vec::<Marker>::new());
        for seat in near.flat_map(|mount| self.world.survey(mount.id())) {
            let seat_fit = if seat.occupant.is_some() { Fit::Taken } else { fit(seat.is_offered()) };
            seats.push(Marker { feet: seat.hips - Vec3::Y * 0.12, radius: 0.16, height: 0.6, fit: seat_fit });
            for spot in seat.entries.iter().chain(&seat.exits) {
                let marker = Marker { feet: spot.feet, radius, height, fit: fit(spot.fits) };
                // Seats share their exits, and an entry is usually an exit too.
                if !spots.iter().any(|other| other.fit == marker.fit && other.feet.distance(marker.feet) < 0.1) {
                    spots.push(marker);
                }
            }
        }
        seats.extend(spots);
        seats
    }
}

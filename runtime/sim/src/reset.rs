//! The reset key: the nearest place that a stuck or overturned mount can drive away from.

use std::f32::consts::{FRAC_PI_4, TAU};

use glam::Vec3;
use paddock_formats::motion::{Motion, Resting};

use crate::placement::{is_even, is_parking};
use crate::space::Space;
use crate::{Mount, MountId, Transform, World};

/// Metres of clear ground that a mount needs in front of it, or behind it, to get going.
const RUN: f32 = 4.0;
/// That run follows the ground in strides of this many metres.
const STRIDE: f32 = 1.0;
/// Metres by which a stride may take its middle above or below its line. A kerb does less, and a ledge more.
const MOST_STEP: f32 = 0.08;
/// The distances at which places are tried, in metres, and how many at each. A long mount tries further in proportion.
const RINGS: [f32; 15] = [0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 13.0, 16.0, 20.0, 26.0, 32.0];
const BEARINGS: u8 = 16;
const USUAL_LENGTH: f32 = 5.0;
/// Each eighth of a turn that a place needs counts as this many metres further to go.
const TURN_COST: f32 = 3.0;
/// The rise, for each metre away, within which ground is looked for.
const STEEPEST_RISE: f32 = 0.6;

/// A way to drive off, as the sign of the speed.
pub(crate) const AHEAD: f32 = 1.0;
const BACKWARDS: f32 = -1.0;

impl World {
    /// Puts a stuck or overturned mount back on its wheels or feet: on the road if that is near, or else at the
    /// nearest place with room to drive off both ways. One that cannot travel stays where it was put.
    pub fn reset_mount(&mut self, id: MountId) {
        if self.mount(id).is_none_or(|it| matches!(it.vehicle().motion, Motion::Fixed | Motion::Turret(_))) {
            return;
        }
        let mut race = self.race.take();
        let on_road = race.as_mut().is_some_and(|race| race.reset(self, id));
        self.race = race;
        if let Some(mount) = self.mount(id).filter(|_| !on_road) {
            let place = self.free_place_near(mount, mount.transform());
            self.place_mount(id, place.or_else(|| self.free_place_near(mount, mount.home)).unwrap_or(mount.home));
        }
    }

    /// The nearest place to `from` that `mount` can drive away from. One in sight is better than one behind a wall.
    pub(crate) fn free_place_near(&self, mount: &Mount, from: Transform) -> Option<Transform> {
        let (space, bounds) = (Space::of(&self.physics).without(mount.body()), mount.vehicle().model.bounds);
        let (scenery, middle, size) = (space.scenery(), mount.middle(&from), bounds.min.distance(bounds.max));
        let mut out_of_sight = None;
        for (offset, turn) in shifts((bounds.max.z - bounds.min.z) / USUAL_LENGTH) {
            // It is righted about its middle, which need not be over its origin.
            let heading = from.heading() + turn;
            let shifted =
                Transform::upright(middle + Transform::upright(Vec3::ZERO, from.heading()).point(offset), heading);
            let over = shifted.point(-mount.middle(&Transform::default()).with_y(0.0));
            let rise = STEEPEST_RISE * offset.length();
            let floors = [0.0, rise].map(|up| scenery.below(over + Vec3::Y * up, up + size + rise).map(|it| it.point));
            for floor in floors[0].into_iter().chain(floors[1].filter(|_| floors[1] != floors[0])) {
                let Some(resting) = mount.resting(&self.physics, floor, heading).filter(is_parking) else { continue };
                let at = mount.pose_on(&resting);
                let is_in_sight = scenery.is_open(middle, mount.middle(&at), 0.02);
                if (is_in_sight || out_of_sight.is_none())
                    && self.can_leave(mount, &space, resting, &[AHEAD, BACKWARDS])
                {
                    if is_in_sight {
                        return Some(at);
                    }
                    out_of_sight = Some(at);
                }
            }
        }
        out_of_sight
    }

    /// Whether `mount` has room in `space` where it rests, and a clear run from there in each of the `ways`.
    pub(crate) fn can_leave(&self, mount: &Mount, space: &Space, start: Resting, ways: &[f32]) -> bool {
        let fits = |resting: &Resting| is_even(resting) && mount.fits(&self.physics, space, &mount.pose_on(resting));
        let has_run = |way: &f32| {
            let step = |last: Resting, _| {
                let line = Transform { translation: last.position, rotation: last.rotation };
                let next = mount.resting(&self.physics, line.point(Vec3::Z * way * STRIDE), line.heading())?;
                let is_smooth = line.local(next.position).y.abs() <= MOST_STEP
                    && mount.passes(&self.physics, space, &mount.pose_on(&last), &mount.pose_on(&next));
                (is_smooth && fits(&next)).then_some(next)
            };
            (0..(RUN / STRIDE).ceil() as usize).try_fold(start, step).is_some()
        };
        fits(&start) && ways.iter().all(has_run)
    }
}

/// Moves in a mount's own frame, each with a turn, from the least to the greatest. `scale` lengthens them.
fn shifts(scale: f32) -> Vec<(Vec3, f32)> {
    let ring = |radius: f32| {
        let along = move |bearing: u8| Transform::upright(Vec3::ZERO, TAU * f32::from(bearing) / f32::from(BEARINGS));
        (0..BEARINGS).map(move |bearing| (radius, along(bearing).point(Vec3::NEG_Z * radius * scale.max(1.0))))
    };
    let offsets = [(0.0, Vec3::ZERO)].into_iter().chain(RINGS.into_iter().flat_map(ring));
    // There must be room both ways, so half a turn would find nothing new.
    let turned = |(radius, offset): (f32, Vec3)| {
        [0.0_f32, 1.0, -1.0, 2.0].map(|eighths| (radius + TURN_COST * eighths.abs(), offset, eighths * FRAC_PI_4))
    };
    let mut all: Vec<_> = offsets.flat_map(turned).collect();
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    all.into_iter().map(|(_, offset, turn)| (offset, turn)).collect()
}

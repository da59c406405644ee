//! Platforms that go up and down between floors.
//!
//! A lift is scenery that moves. Each step it moves all that is aboard by as much as itself, so nothing on it feels
//! a jolt, slides, or needs to be awake.

use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::level;
use paddock_formats::model::Bounds;

use crate::physics::{Deck, Physics};
use crate::replica::Snapshot;
use crate::space::{Clearance, Space};
use crate::transform::AsPose;
use crate::transform::approach;
use crate::{Mount, MountId, Phase, Refusal, RiderId, Transform, World};

/// Metres under a platform's lowest point, and over its highest, between which something is aboard.
const ABOARD: [f32; 2] = [0.25, 2.0];
/// Metres from a platform's edge, and above or below a floor, within which it can be called.
const CALLING_REACH: [f32; 2] = [8.0, 1.5];
/// Metres that a platform keeps over whatever is under it, and that its load keeps under a ceiling.
const HEADROOM: f32 = 0.3;
/// The downward part of the normal of a face that is a ceiling, and not a wall of the shaft.
const CEILING: f32 = 0.5;

pub struct Lift {
    name: String,
    spec: level::Lift,
    height: f32,
    /// Upwards.
    speed: f32,
    /// Into the floors.
    target: usize,
    waiting: bool,
}

/// How a rider stands to a lift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Landing {
    /// Into [`World::lifts`].
    pub lift: usize,
    /// The floor that a rider who is not aboard may call it to.
    pub call: Option<usize>,
}

impl Lift {
    /// Its key in the level.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn spec(&self) -> &level::Lift {
        &self.spec
    }

    pub fn transform(&self) -> Transform {
        Transform::upright(self.spec.position + Vec3::Y * self.height, self.spec.heading)
    }

    /// The floor that it is at or going to.
    pub fn target(&self) -> usize {
        self.target
    }

    pub fn has_arrived(&self) -> bool {
        self.height == self.spec.floors[self.target]
    }

    /// Whether it has stopped on its way, for something under it or over its edge, or for a ceiling over its load.
    pub fn is_waiting(&self) -> bool {
        self.waiting
    }

    pub(crate) fn height(&self) -> f32 {
        self.height
    }

    /// How far `point` is outside its shaft, seen from above, and how high over the platform's underside.
    fn locate(&self, point: Vec3) -> (f32, f32) {
        let (local, Bounds { min, max }) = (self.transform().local(point), self.spec.bounds);
        ((local - local.clamp(min, max)).with_y(0.0).length(), local.y - min.y)
    }

    pub(crate) fn holds(&self, point: Vec3) -> bool {
        let ((outside, over), Bounds { min, max }) = (self.locate(point), self.spec.bounds);
        outside == 0.0 && (-ABOARD[0]..max.y - min.y + ABOARD[1]).contains(&over)
    }

    fn is_straddled_by(&self, mount: &Mount) -> bool {
        let aboard = mount.footprint().map(|point| self.holds(point));
        aboard.contains(&true) && aboard.contains(&false)
    }

    /// The room between its underside and something `tall` that stands on `points`, if that is under it.
    fn room_over(&self, points: &[Vec3], tall: f32) -> Option<f32> {
        let under = points.iter().map(|point| self.locate(*point)).filter(|it| it.0 == 0.0 && it.1 < -ABOARD[0]);
        under.map(|(_, over)| -over - tall).reduce(f32::min)
    }

    /// Whether it is on its way with the whole of `mount` aboard, which must then stand still.
    pub(crate) fn is_carrying(&self, mount: &Mount) -> bool {
        !self.has_arrived() && mount.footprint().into_iter().all(|point| self.holds(point))
    }

    /// Returns how far it rose. It may not come down by more than `room`, nor rise by more than `overhead`, nor move
    /// at all if it is `fouled`.
    fn travel(&mut self, [room, overhead]: [f32; 2], fouled: bool, dt: f32) -> f32 {
        let (floor, before) = (self.spec.floors[self.target], self.height);
        let goal = if fouled { before } else { floor.max(before - (room - HEADROOM).max(0.0)).min(before + overhead) };
        let (way, rate) = (goal - before, self.spec.acceleration);
        let wanted = (2.0 * rate * way.abs()).sqrt().min(self.spec.speed).copysign(way);
        self.speed = approach(self.speed, wanted, rate * dt);
        self.height += self.speed * dt;
        if (goal - self.height) * way <= 0.0 {
            (self.height, self.speed) = (goal, 0.0);
        }
        self.waiting = self.height == goal && goal != floor;
        self.height - before
    }

    pub(crate) fn serialise(&mut self, snapshot: &mut Snapshot) {
        snapshot.numbers([&mut self.height, &mut self.speed]);
        snapshot.count(&mut self.target, self.spec.floors.len() - 1);
    }
}

/// Puts the platforms of `specs` into `physics`, in place of any there. Each goes on from its namesake in `old`.
pub(crate) fn install(specs: &IndexMap<String, level::Lift>, old: &[Lift], physics: &mut Physics) -> Vec<Lift> {
    physics.remove_decks();
    let lifts = specs.iter().enumerate().map(|(index, (name, spec))| {
        let mut lift = Lift {
            name: name.clone(),
            spec: spec.clone(),
            height: spec.floors[0],
            speed: 0.0,
            target: 0,
            waiting: false,
        };
        if let Some(old) = old.iter().find(|old| old.name == *name) {
            (lift.height, lift.speed, lift.target) = (old.height, old.speed, old.target.min(spec.floors.len() - 1));
        }
        Deck::add(physics, &spec.colliders, Transform::upright(spec.position, spec.heading).pose());
        physics.raise_deck(index, lift.height);
        lift
    });
    let lifts = lifts.collect();
    physics.refresh();
    lifts
}

impl World {
    /// In the level's order.
    pub fn lifts(&self) -> &[Lift] {
        &self.lifts
    }

    /// Stands a lift at a floor at once, with nothing aboard, as when a save is restored.
    pub fn place_lift(&mut self, index: usize, floor: usize) {
        if let Some(lift) = self.lifts.get_mut(index).filter(|lift| floor < lift.spec.floors.len()) {
            (lift.height, lift.speed, lift.target) = (lift.spec.floors[floor], 0.0, floor);
            self.physics.raise_deck(index, lift.height);
            self.physics.refresh();
        }
    }

    /// The lift that a rider is aboard, or else one that they could call.
    pub fn landing(&self, rider: RiderId) -> Option<Landing> {
        let rider = self.rider(rider)?;
        let mount = rider.seat().and_then(|seat| self.mount(seat.mount));
        let at = mount.map_or(rider.state().transform, Mount::transform).translation;
        let aboard = self.deck_under(at).map(|(lift, _)| Landing { lift, call: None });
        aboard.or_else(|| {
            self.lifts.iter().enumerate().find_map(|(index, lift)| {
                let is_level = |height: &f32| (lift.spec.position.y + height - at.y).abs() < CALLING_REACH[1];
                let floor = lift.spec.floors.values().position(is_level)?;
                (lift.locate(at).0 < CALLING_REACH[0]).then_some(Landing { lift: index, call: Some(floor) })
            })
        })
    }

    /// The lift that holds `point`, and its height.
    pub(crate) fn deck_under(&self, point: Vec3) -> Option<(usize, f32)> {
        self.lifts.iter().position(|lift| lift.holds(point)).map(|index| (index, self.lifts[index].height))
    }

    pub(crate) fn send_lift(&mut self, rider: RiderId, lift: usize, floor: usize) -> Result<(), Refusal> {
        let may = |landing: &Landing| landing.lift == lift && landing.call.is_none_or(|called| called == floor);
        self.landing(rider)
            .filter(may)
            .filter(|_| floor < self.lifts[lift].spec.floors.len())
            .ok_or(Refusal::NoLift)?;
        if self.mounts().any(|mount| self.lifts[lift].is_straddled_by(mount)) {
            return Err(Refusal::OverTheEdge);
        }
        self.lifts[lift].target = floor;
        Ok(())
    }

    /// How far a lift can rise before what is aboard meets the level, if that is short of its floor.
    fn room_overhead(&self, index: usize, aboard: &[MountId], riding: &[RiderId]) -> f32 {
        let (lift, world) = (&self.lifts[index], &self.physics.world);
        let rise = Vec3::Y * (lift.spec.floors[lift.target] - lift.height).max(0.0);
        let space = Space::of(&self.physics).scenery().without(self.physics.deck_body(index));
        let colliders =
            aboard.iter().filter_map(|id| self.mount(*id)).flat_map(|it| world.bodies[it.body()].colliders());
        let of_mounts =
            colliders.map(|it| space.sweep_from(world.colliders[*it].shape(), world.colliders[*it].position(), rise));
        let walkers = riding.iter().filter_map(|id| self.rider(*id)).filter(|rider| rider.phase() == Phase::OnFoot);
        let body = Clearance::RIDER;
        let of_walkers = walkers.map(|it| space.sweep(&body.shape(), body.centre(it.character.mover.feet), rise));
        let ceilings = of_mounts.chain(of_walkers).flatten().filter(|hit| hit.normal.y < -CEILING);
        ceilings.map(|hit| (hit.distance - HEADROOM).max(0.0)).fold(f32::INFINITY, f32::min)
    }

    pub(crate) fn move_lifts(&mut self, dt: f32) {
        for index in 0..self.lifts.len() {
            let lift = &self.lifts[index];
            if lift.has_arrived() {
                continue;
            }
            let over_mounts = self.mounts().map(|it| lift.room_over(&it.footprint(), it.vehicle().model.bounds.max.y));
            let walkers = self.riders().filter(|rider| rider.phase() == Phase::OnFoot);
            let over_riders = walkers.map(|it| lift.room_over(&[it.character.mover.feet], Clearance::RIDER.height));
            let room = over_mounts.chain(over_riders).flatten().fold(f32::INFINITY, f32::min);
            let aboard = self.mounts().filter(|mount| lift.holds(mount.transform().translation));
            let aboard: Vec<_> = aboard.map(Mount::id).collect();
            let riding = self.riders().filter(|rider| match rider.seat() {
                Some(seat) => aboard.contains(&seat.mount),
                None => lift.holds(rider.character.mover.feet),
            });
            let riding: Vec<_> = riding.map(|rider| rider.id()).collect();
            let fouled = self.mounts().any(|mount| lift.is_straddled_by(mount));
            let overhead = self.room_overhead(index, &aboard, &riding);

            let by = self.lifts[index].travel([room, overhead], fouled, dt);
            self.physics.raise_deck(index, self.lifts[index].height);
            for id in aboard {
                self.mounts[id.0].iter_mut().for_each(|mount| mount.raise(&mut self.physics, by));
            }
            for rider in self.riders.iter_mut().flatten().filter(|rider| riding.contains(&rider.id())) {
                rider.character.mover.feet.y += by;
                rider.stage.raise(by);
            }
            self.physics.refresh();
        }
    }
}

//! The world, and the order of what happens in one step.

pub(crate) mod hash;
mod level;
mod revision;

pub use revision::Revision;

use std::sync::Arc;

use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::collision::Collision;
use paddock_formats::level::Water;
use paddock_formats::palette::Surface;
use paddock_formats::vehicle::Vehicle;
use rapier3d::parry::shape::Ball;

use crate::character::Character;
use crate::mounting::settle;
use crate::physics::Physics;
use crate::replica::Replica;
use crate::space::{Clearance, Space};
use crate::upkeep::Supplies;
use crate::{Event, Lift, Mount, MountId, Phase, Refusal, Rider, RiderId, Transform, WalkInput, parallel};

/// The length of a step in the game, in seconds.
pub const STEP: f32 = 1.0 / 60.0;
/// Whatever falls faster than this, in m/s, has gone over the edge of the level and is put back where it started.
pub(crate) const LOST_SPEED: f32 = 45.0;
/// So has a mount that is this many metres under all of it. A flyer sinks too slowly to be caught by its speed.
const LOST_DEPTH: f32 = 120.0;
/// How fast two riders who stand in each other move apart, in m/s.
const JOSTLE: f32 = 3.0;

/// Mounts and riders in a level. Requests and inputs go in between steps; state and events come out.
pub struct World {
    pub(crate) physics: Physics,
    /// By id. What is removed leaves a gap.
    pub(crate) mounts: Vec<Option<Mount>>,
    pub(crate) riders: Vec<Option<Rider>>,
    pub(crate) lifts: Vec<Lift>,
    water: Vec<Water>,
    pub(crate) supplies: Supplies,
    /// Events since the last step ended.
    pub(crate) pending: Vec<Event>,
    pub(crate) race: Option<crate::Race>,
    /// Present if this is a copy of a world that is simulated elsewhere.
    pub(crate) replica: Option<Replica>,
    pub(crate) events: Vec<Event>,
    dt: f32,
    pub(crate) tick: u64,
}

impl World {
    /// A world with scenery alone, which moves on by `dt` seconds a step.
    pub fn new(dt: f32, collision: &Collision, surfaces: &IndexMap<String, Surface>) -> Self {
        let mut physics = Physics::new(dt, collision, surfaces);
        physics.refresh();
        Self {
            physics,
            mounts: Vec::new(),
            riders: Vec::new(),
            lifts: Vec::new(),
            water: Vec::new(),
            supplies: Supplies::default(),
            pending: Vec::new(),
            events: Vec::new(),
            race: None,
            replica: None,
            dt,
            tick: 0,
        }
    }

    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// How many steps have been taken.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Seconds simulated so far.
    pub fn time(&self) -> f64 {
        self.tick as f64 * f64::from(self.dt)
    }

    pub fn step(&mut self) {
        self.tire();
        self.move_bodies(true);
        self.swing_doors();
        if self.replica.is_none() {
            self.wear(self.dt);
        }
        self.tick += 1;
        if let Some(mut race) = self.race.take_if(|_| self.replica.is_none()) {
            race.score(self);
            self.race = Some(race);
        }
        self.events.clear();
        self.events.append(&mut self.pending);
    }

    /// The part of a step that a replica takes again after a correction. It is `seen` only the first time.
    pub(crate) fn move_bodies(&mut self, seen: bool) {
        let dt = self.dt;
        if let Some(mut race) = self.race.take() {
            race.drive(self);
            self.race = Some(race);
        }
        self.gather_controls();
        self.move_lifts(dt);
        let (water, lifts) = (&self.water, &self.lifts);
        parallel::for_each(&mut self.mounts, |mount| {
            let Some(mount) = mount.as_mut().filter(|mount| !mount.is_carried()) else { return };
            let wet = paddock_vehicle::water_depth(water, mount.transform().translation);
            mount.plan(&self.physics, (wet, lifts.iter().any(|lift| lift.is_carrying(mount))), dt);
        });
        for mount in self.mounts.iter_mut().flatten().filter(|mount| !mount.is_carried()) {
            mount.before_physics(&mut self.physics, dt);
        }
        self.physics.step();
        parallel::for_each(&mut self.mounts, |mount| match mount.as_mut().filter(|mount| !mount.is_carried()) {
            Some(mount) if mount.shown.is_some() => mount.mimic(&self.physics, if seen { dt } else { 0.0 }),
            Some(mount) => mount.after_physics(&self.physics, dt),
            None => {}
        });
        for mount in self.mounts.iter_mut().flatten().filter(|mount| !mount.is_carried() && mount.shown.is_none()) {
            // The server tells of a predicted mount's.
            let (id, is_own) = (mount.id(), mount.held.is_none());
            self.pending
                .extend(mount.events.drain(..).filter(|_| is_own).map(|event| Event::Mount { mount: id, event }));
            if mount.velocity().y < -LOST_SPEED || mount.transform().translation.y < self.physics.lowest() - LOST_DEPTH
            {
                mount.place(&mut self.physics, mount.home);
                self.physics.refresh();
            }
        }
        self.jostle();
        self.move_riders(dt);
    }

    /// What happened in the last step, after what came of the requests made just before it.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Puts a vehicle at `at`, or on the ground there if it would be in that. `name` tells it from others of the same `asset`.
    pub fn add_mount(&mut self, name: &str, asset: &str, vehicle: Arc<Vehicle>, at: Transform) -> MountId {
        let id = MountId(self.mounts.len());
        self.mounts.push(Some(Mount::new(id, name, asset, vehicle, &mut self.physics, at)));
        self.physics.refresh();
        id
    }

    /// Takes a mount away. Its riders are stood on the nearest free ground, whatever their phase.
    pub fn remove_mount(&mut self, id: MountId) {
        let Some(mount) = self.any_mount(id) else { return };
        let (body, riders) = (mount.body(), mount.occupants.clone());
        riders.iter().flatten().for_each(|rider| self.unseat(*rider));
        self.mounts[id.0] = None;
        self.physics.world.remove_body(body);
        self.physics.refresh();
        riders.iter().flatten().for_each(|rider| self.settle_rider(*rider));
    }

    /// Moves a mount to `at` and stops it, riders and all. If it would be in the ground there, it is stood on that.
    pub fn place_mount(&mut self, id: MountId, at: Transform) {
        if let Some(Some(mount)) = self.mounts.get_mut(id.0) {
            mount.place(&mut self.physics, at);
            self.physics.refresh();
            self.carry_riders(id);
        }
    }

    /// Unless it has been removed, or picked up.
    pub fn mount(&self, id: MountId) -> Option<&Mount> {
        self.any_mount(id).filter(|mount| !mount.is_carried())
    }

    /// Those that stand in the level.
    pub fn mounts(&self) -> impl Iterator<Item = &Mount> {
        self.all_mounts().filter(|mount| !mount.is_carried())
    }

    /// Those that players carry, too.
    pub fn all_mounts(&self) -> impl Iterator<Item = &Mount> {
        self.mounts.iter().flatten()
    }

    pub(crate) fn any_mount(&self, id: MountId) -> Option<&Mount> {
        self.mounts.get(id.0)?.as_ref()
    }

    /// It may be one that a player carries.
    pub fn mount_named(&self, name: &str) -> Option<&Mount> {
        self.all_mounts().find(|mount| mount.name() == name)
    }

    /// Stands a rider at `feet`, or as near as there is room.
    pub fn add_rider(&mut self, name: &str, rig: &str, feet: Vec3, heading: f32) -> RiderId {
        let id = RiderId(self.riders.len());
        self.riders.push(Some(Rider::new(id, name, rig, feet, heading)));
        self.settle_rider(id);
        id
    }

    /// Takes a rider away, and frees their seat. A guest leaves behind the vehicles that they carry.
    pub fn remove_rider(&mut self, id: RiderId) {
        self.unseat(id);
        self.leave_behind(id);
        if let Some(rider) = self.riders.get_mut(id.0) {
            *rider = None;
        }
    }

    /// Stands a rider at `feet`, or as near as there is room, and frees their seat.
    pub fn place_rider(&mut self, id: RiderId, feet: Vec3, heading: f32) -> Result<(), Refusal> {
        self.unseat(id);
        self.rider_mut(id)?.character = Character::new(feet, heading);
        self.settle_rider(id);
        Ok(())
    }

    pub fn rider(&self, id: RiderId) -> Option<&Rider> {
        self.riders.get(id.0)?.as_ref()
    }

    pub fn riders(&self) -> impl Iterator<Item = &Rider> {
        self.riders.iter().flatten()
    }

    /// Sets what a seat's `requires` is checked against. A rider keeps the seat that they hold.
    pub fn set_tags(&mut self, rider: RiderId, tags: Vec<String>) -> Result<(), Refusal> {
        self.rider_mut(rider)?.tags = tags;
        Ok(())
    }

    /// Sets what a rider on foot does, until it is set again.
    pub fn walk(&mut self, rider: RiderId, input: WalkInput) -> Result<(), Refusal> {
        let rider = self.rider_mut(rider)?;
        if rider.phase() != Phase::OnFoot {
            return Err(Refusal::AlreadyMounted);
        }
        rider.walk = input.clamped();
        Ok(())
    }

    /// The surface that a tyre's contact names.
    pub fn surface(&self, index: u16) -> Option<&Surface> {
        self.physics.surface(index)
    }

    /// How far `point` is under the surface of any water.
    pub fn water_depth(&self, point: Vec3) -> f32 {
        paddock_vehicle::water_depth(&self.water, point)
    }

    /// How far a ray goes along the unit vector `direction` before it meets the level, if that is within `reach`.
    pub fn raycast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<f32> {
        Space::of(&self.physics).scenery().raycast(from, direction, reach)
    }

    /// Whether a rider could stand with their feet at `feet`.
    pub fn has_room(&self, feet: Vec3) -> bool {
        Space::of(&self.physics).fits(Clearance::RIDER, feet)
    }

    /// How far a ball gets on its way from `from` to `to` before it meets the level or, if `mounts`, a mount.
    pub fn free_distance(&self, from: Vec3, to: Vec3, radius: f32, mounts: bool) -> f32 {
        let space = Space::of(&self.physics);
        let space = if mounts { space } else { space.scenery() };
        space.sweep(&Ball::new(radius), from, to - from).map_or(from.distance(to), |hit| hit.distance)
    }

    pub(crate) fn rider_mut(&mut self, id: RiderId) -> Result<&mut Rider, Refusal> {
        self.riders.get_mut(id.0).and_then(Option::as_mut).ok_or(Refusal::NoSuchRider)
    }

    pub(crate) fn settle_rider(&mut self, id: RiderId) {
        if let Some(rider) = &mut self.riders[id.0] {
            settle(rider, &Space::of(&self.physics));
            rider.state = rider.character.state();
        }
    }

    /// Riders have no colliders, so that no car is stopped dead by one. They make room for each other here.
    fn jostle(&mut self) {
        let space = Space::of(&self.physics);
        let mut walkers: Vec<_> = self.riders.iter_mut().flatten().filter(|rider| rider.seat().is_none()).collect();
        walkers.sort_by(|a, b| a.character.mover.feet.x.total_cmp(&b.character.mover.feet.x));
        let Clearance { radius, height } = Clearance::RIDER;
        let mut rest = walkers.as_mut_slice();
        while let Some((first, others)) = rest.split_first_mut() {
            let first = &mut first.character.mover;
            for other in others.iter_mut().map(|rider| &mut rider.character.mover) {
                let apart = other.feet - first.feet;
                if apart.x > 2.0 * radius {
                    break;
                }
                let overlap = 2.0 * radius - apart.with_y(0.0).length();
                if overlap > 0.0 && apart.y.abs() < height {
                    let push = apart.with_y(0.0).normalize_or(Vec3::X) * (overlap / 2.0).min(JOSTLE * self.dt);
                    first.shove(&space, -push);
                    other.shove(&space, push);
                }
            }
            rest = others;
        }
    }
}

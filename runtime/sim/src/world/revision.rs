//! Brings a running world up to a new build of its level.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use paddock_formats::collision::Collision;
use paddock_formats::level::{Level, Placement};
use paddock_formats::vehicle::Vehicle;
use paddock_formats::{Error, Out};

use crate::physics::Physics;
use crate::space::{Clearance, Space};
use crate::{Mount, MountId, RiderId, Transform, World};

/// The heights above something, in metres, from which ground is looked for. It is looked for as far below, too.
const LOOKOUTS: [f32; 8] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];
/// A mount within this many metres of where the level put it has not been driven away.
const PARKED: f32 = 0.5;

/// All that is slow or can fail in [`World::revise`], done beforehand and on any thread.
pub struct Revision {
    out: Out,
    before: Level,
    level: Level,
    /// With no mount in it, if the scenery or its grip has changed.
    physics: Option<Physics>,
    /// Those that have changed or that the level names, and which of the two.
    vehicles: BTreeMap<String, (Arc<Vehicle>, bool)>,
    /// Where the new race has been started, if anything that it is made from has changed.
    rehearsal: Option<World>,
}

impl Revision {
    /// From one build's level to the next's. `collision` is needed if it, or the level's surfaces, have changed.
    pub fn new(
        (old, before): (&Out, &Level),
        (out, level): (&Out, &Level),
        collision: Option<&Collision>,
        dt: f32,
    ) -> Result<Self, Error> {
        let has_changed = |name: &String, end: &str| out.differs_from(old, &format!("map/{name}.{end}"));
        let racing = || level.race.iter().flat_map(|race| race.racers.values()).map(|racer| &racer.vehicle);
        let named: Vec<_> = level.vehicles.values().map(|placed| &placed.asset).chain(racing()).collect();
        let mut vehicles = BTreeMap::new();
        let wanted = |name: &String| has_changed(name, "json") || named.contains(&name);
        for name in out.names::<Vehicle>().iter().filter(|name| wanted(name)).chain(named.iter().copied()) {
            if !vehicles.contains_key(name) {
                vehicles.insert(name.clone(), (Arc::new(out.load(name)?), has_changed(name, "json")));
            }
        }
        let race_changed = (&before.race, &before.tracks, &before.surfaces)
            != (&level.race, &level.tracks, &level.surfaces)
            || level.tracks.iter().any(|track| has_changed(track, "json") || has_changed(track, "glb"))
            || racing().any(|vehicle| has_changed(vehicle, "json"));
        let mut rehearsal = race_changed.then(|| World::new(dt, &Collision::default(), &level.surfaces));
        rehearsal.iter_mut().try_for_each(|world| world.start_level_race(out, level))?;
        let physics = collision.map(|collision| Physics::new(dt, collision, &level.surfaces));
        Ok(Self { out: out.clone(), before: before.clone(), level: level.clone(), physics, vehicles, rehearsal })
    }

    /// The vehicle that `level` gives to the mount `name`.
    fn asset<'a>(level: &'a Level, name: &str) -> Option<&'a String> {
        let racer = || Some(&level.race.as_ref()?.racers.get(name)?.vehicle);
        level.vehicles.get(name).map(|placed| &placed.asset).or_else(racer)
    }
}

impl World {
    /// Takes in a new build. Mounts and riders keep their ids, seats and motion, and rise or sink with the ground.
    /// A rider whose seat has gone is stood on the nearest free ground. Returns whether the race had to begin again.
    /// It cannot fail if the revision's `out` was [held](Out::held).
    pub fn revise(&mut self, mut revision: Revision, player: RiderId) -> Result<bool, Error> {
        if let Some(mut physics) = revision.physics.take() {
            // What stands on a lift must find it there.
            crate::lift::install(&revision.level.lifts, &self.lifts, &mut physics);
            self.move_into(physics);
        }
        self.furnish(&revision.level);
        let Revision { out, before, level, vehicles, rehearsal, .. } = revision;
        let built = out.names::<Vehicle>();
        for id in self.all_mounts().map(Mount::id).collect::<Vec<_>>() {
            let Some(mount) = self.any_mount(id) else { continue };
            let (name, old) = (mount.name().to_owned(), mount.asset().to_owned());
            let assets = [&before, &level].map(|level| Revision::asset(level, &name));
            let asset = if let [Some(_), Some(new)] = assets { new } else { &old };
            let [was, is] = [&before, &level].map(|level| level.vehicles.get(&name));
            if (was.is_some() && is.is_none()) || !built.contains(asset) {
                self.remove_mount(id);
                continue;
            }
            if let Some((vehicle, _)) = vehicles.get(asset).filter(|(_, changed)| *changed || *asset != old) {
                self.refit_as(id, asset, vehicle.clone());
            }
            if let Some((was, is)) = was.zip(is).filter(|(was, is)| place(was) != place(is)) {
                self.rehome(id, place(was), place(is));
            }
        }
        let restarted = rehearsal.map_or(Ok(false), |rehearsal| self.revise_race(rehearsal, &out, &level))?;
        for (name, placed) in level.vehicles.iter().filter(|(name, _)| !before.vehicles.contains_key(*name)) {
            if self.mount_named(name).is_none() {
                self.add_mount(name, &placed.asset, vehicles[&placed.asset].0.clone(), place(placed));
            }
        }
        if let Ok(player) = self.rider_mut(player) {
            (player.home, player.rig) = (level.player.position, level.player.rig);
        }
        let walkers: Vec<_> = self.riders().filter(|rider| rider.seat().is_none()).map(|rider| rider.id()).collect();
        walkers.into_iter().for_each(|rider| self.settle_rider(rider));
        Ok(restarted)
    }

    /// A mount goes where the level now puts it, unless someone has driven it away, or left it locked or placed.
    fn rehome(&mut self, id: MountId, was: Transform, is: Transform) {
        let Some(mount) = &mut self.mounts[id.0] else { return };
        mount.home = is;
        let is_parked = (mount.transform().translation - was.translation).with_y(0.0).length() < PARKED;
        let is_kept = mount.condition.placed || mount.condition.locked_by.is_some();
        if is_parked || (mount.occupants.iter().all(Option::is_none) && !is_kept) {
            self.place_mount(id, is);
        }
    }

    fn move_into(&mut self, mut physics: Physics) {
        physics.refresh();
        let old = std::mem::replace(&mut self.physics, physics);
        for mount in self.mounts.iter_mut().flatten() {
            let (at, vehicle) = (mount.transform(), mount.vehicle().clone());
            let lift = lift(&old, &self.physics, at.translation, vehicle.model.bounds.max.y);
            let lifted = Transform { translation: at.translation + Vec3::Y * lift.unwrap_or_default(), ..at };
            mount.rebuild(&mut self.physics, vehicle, lifted, mount.motion(&old));
            if lift.is_none() {
                mount.place(&mut self.physics, mount.home);
            }
        }
        self.physics.refresh();
        for rider in self.riders.iter_mut().flatten() {
            let feet = &mut rider.character.mover.feet;
            let lift = lift(&old, &self.physics, *feet, Clearance::RIDER.height);
            *feet = lift.map_or(rider.home, |lift| *feet + Vec3::Y * lift);
        }
        self.mounts().map(Mount::id).collect::<Vec<_>>().into_iter().for_each(|id| self.carry_riders(id));
    }
}

fn place(placed: &Placement) -> Transform {
    Transform::upright(placed.position, placed.heading)
}

/// How far the ground has risen under something that stands at `feet` and is `height` tall. `None` if it has gone.
fn lift(before: &Physics, after: &Physics, feet: Vec3, height: f32) -> Option<f32> {
    let floors = |physics: &Physics| -> Vec<f32> {
        let (space, depth) = (Space::of(physics).scenery(), LOOKOUTS[LOOKOUTS.len() - 1]);
        let hits = LOOKOUTS.iter().filter_map(|up| space.below(feet + Vec3::Y * up, up + depth));
        hits.filter(|hit| hit.is_footing()).map(|hit| hit.point.y).collect()
    };
    let (old, new) = (floors(before), floors(after));
    let Some(&was) = old.first().filter(|_| old != new) else { return Some(0.0) };
    // A road that has been raised leaves the ground beneath it, with no room in between.
    let has_room = |floor: &&f32| !new.iter().any(|other| (0.01..height).contains(&(other - **floor)));
    new.iter().filter(has_room).map(|floor| floor - was).min_by(|a, b| a.abs().total_cmp(&b.abs()))
}

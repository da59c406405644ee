//! Shows all that the client does not predict, as it was a moment ago, between the two snapshots around then.

use std::collections::BTreeMap;

use glam::{Mat3, Vec3};
use paddock_sim::replica::MountView;
use paddock_sim::{Event, Mount, MountId, Rider, RiderId, STEP, World};

use super::blend;
use crate::player_name;
use crate::protocol::{Happening, Key, MOST_HAPPENINGS, Scene};

/// Five seconds of snapshots.
const KEPT: usize = 100;
/// Seconds for which a mount goes on when the snapshots have run out, and the most that it is carried forward.
const LONGEST_COAST: f32 = 0.25;
const LONGEST_CARRY: f32 = 0.5;
/// Metres from the player's own car within which another is carried wholly to the present, and beyond which not at all.
const CARRY_RANGE: [f32; 2] = [40.0, 140.0];
/// Metres between two cars' boxes, at their present speeds, within which they may touch before the next snapshot.
const CONTACT_RANGE: f32 = 1.0;
/// Seconds over which carrying starts when the player takes the wheel, and stops.
const CARRY_TIME: f32 = 1.5;

pub(super) struct Playback {
    mounts: Vec<MountId>,
    riders: BTreeMap<Key, RiderId>,
    /// What every player is drawn with.
    rig: String,
    /// By tick.
    scenes: BTreeMap<u32, Scene>,
    happenings: Vec<Happening>,
    /// From the tick that is shown to the one that is simulated.
    steps_behind: f64,
    /// Where the player is, and from 0 to 1 how much they are at the wheel.
    here: Vec3,
    driving: f32,
}

impl Playback {
    pub(super) fn new(world: &World, player: RiderId, mounts: Vec<MountId>) -> Self {
        let racers = world.riders().map(Rider::id).filter(|id| *id != player);
        Self {
            mounts,
            riders: (0..=u16::MAX).map(Key::Racer).zip(racers).collect(),
            rig: world.rider(player).map(Rider::rig).unwrap_or_default().to_owned(),
            scenes: BTreeMap::new(),
            happenings: Vec::new(),
            steps_behind: 0.0,
            here: Vec3::ZERO,
            driving: 0.0,
        }
    }

    pub(super) fn players(&self) -> impl Iterator<Item = (usize, RiderId)> {
        self.riders
            .iter()
            .filter_map(|(key, id)| if let Key::Player(it) = key { Some(((*it).into(), *id)) } else { None })
    }

    pub(super) fn add(&mut self, tick: u32, scene: Scene, happenings: Vec<Happening>) {
        self.scenes.insert(tick, scene);
        if self.scenes.len() > KEPT {
            self.scenes.pop_first();
        }
        self.happenings.extend(happenings);
        self.happenings.drain(..self.happenings.len().saturating_sub(4 * MOST_HAPPENINGS));
    }

    /// Once a step, before it.
    pub(super) fn follow(&mut self, world: &World, player: RiderId, steps_behind: f64) {
        let own = world.simulated_mount().and_then(|id| world.mount(id));
        let wanted = f32::from(own.is_some_and(|mount| !mount.vehicle().wheels.is_empty()));
        self.driving += (wanted - self.driving).clamp(-STEP / CARRY_TIME, STEP / CARRY_TIME);
        self.here = world.rider(player).map_or(self.here, |rider| rider.state().transform.translation);
        self.steps_behind = steps_behind;
    }

    /// Puts the mounts where they are shown while `tick` is simulated.
    pub(super) fn show_mounts(&self, world: &mut World, tick: u32) {
        self.views(tick).for_each(|(id, view)| world.show_mount(id, view));
    }

    /// The cars that the player's own may touch in the `steps` after the snapshot of `tick`, as that has them.
    pub(super) fn rivals(&self, world: &World, tick: u32, steps: u32) -> Vec<(MountId, &MountView)> {
        let is_car = |mount: &&Mount| !mount.vehicle().wheels.is_empty();
        let cars = self.scenes.get(&tick).into_iter().flat_map(|scene| &scene.mounts);
        let cars =
            cars.filter_map(|(index, view)| Some((world.mount(*self.mounts.get(*index)?).filter(is_car)?, view)));
        let (own, others): (Vec<_>, Vec<_>) = cars.partition(|(mount, _)| Some(mount.id()) == world.simulated_mount());
        let Some(&(own, own_view)) = own.first() else { return Vec::new() };
        let (bounds, to_own) = (own.vehicle().model.bounds, own_view.transform.rotation.inverse());
        let may_touch = |(other, view): &(&Mount, &MountView)| {
            // In the frame of the player's car, the box round the other's whole way.
            let (its, turn) = (other.vehicle().model.bounds, Mat3::from_quat(to_own * view.transform.rotation));
            let half = turn.abs() * (its.max - its.min) / 2.0 + CONTACT_RANGE;
            let from = own_view.transform.local(view.transform.point(its.min.midpoint(its.max)));
            let to = from + to_own * (view.velocity - own_view.velocity) * steps as f32 * STEP;
            (from.min(to) - half).cmplt(bounds.max).all() && (from.max(to) + half).cmpgt(bounds.min).all()
        };
        others.into_iter().filter(may_touch).map(|(mount, view)| (mount.id(), view)).collect()
    }

    /// Has the step to `tick` take them there.
    pub(super) fn aim_mounts(&self, world: &mut World, tick: u32) {
        self.views(tick).for_each(|(id, view)| world.aim_mount(id, view));
    }

    /// After a step: the riders, the events and the standings.
    pub(super) fn show_the_rest(&mut self, world: &mut World) {
        let shown = world.tick() as f64 - self.steps_behind;
        let Some((before, after, share, _)) = around(&self.scenes, shown) else { return };
        for (_, id) in
            self.riders.extract_if(.., |key, _| matches!(key, Key::Player(_)) && !before.riders.contains_key(key))
        {
            world.remove_rider(id);
        }
        for (key, view) in &before.riders {
            if let Key::Player(number) = key {
                let (name, feet) = (player_name((*number).into()), view.state.standing.translation);
                let id = *self.riders.entry(*key).or_insert_with(|| world.add_rider(&name, &self.rig, feet, 0.0));
                before.badges.get(number).into_iter().for_each(|badge| badge.pin_on(id, world));
            }
            if let Some(&id) = self.riders.get(key) {
                world.show_rider(id, &blend::rider(view, after.riders.get(key).unwrap_or(view), share));
            }
        }
        let own = world.simulated_mount();
        for happening in self.happenings.extract_if(.., |happening| f64::from(happening.tick) <= shown) {
            if let Some(&mount) = self.mounts.get(usize::from(happening.mount)).filter(|id| Some(**id) != own) {
                world.add_event(Event::Mount { mount, event: happening.event() });
            }
        }
        let mut standings = self.scenes.values().next_back().map_or_else(Vec::new, |newest| newest.standings.clone());
        for standing in &mut standings {
            standing.name.extend(world.mount(standing.mount).map(|mount| mount.name()));
        }
        world.show_standings(standings);
    }

    fn views(&self, tick: u32) -> impl Iterator<Item = (MountId, MountView)> {
        self.mounts.iter().enumerate().filter_map(move |(index, &id)| {
            let mut view = self.view_at(index, f64::from(tick) - self.steps_behind, LONGEST_COAST)?;
            // The player's own car is in the present. One alongside would be seen, and hit, several lengths behind
            // where the server has it, so it is carried forward.
            let [near, far] = CARRY_RANGE;
            let nearness = ((far - view.transform.translation.distance(self.here)) / (far - near)).clamp(0.0, 1.0);
            let share = nearness * self.driving * f32::from(!view.telemetry.wheels.is_empty());
            view.coast(share * (self.steps_behind as f32 * STEP).min(LONGEST_CARRY));
            if share == 1.0 {
                // The newest snapshot says best where it is, but would make it twitch.
                let solid = |tick: f64| Some(self.view_at(index, tick, LONGEST_CARRY)?.transform);
                view.solid_path = solid(f64::from(tick) - 1.0).zip(solid(tick.into())).map(Into::into);
            }
            Some((id, view))
        })
    }

    /// Past the newest snapshot, it coasts for up to `longest` seconds.
    fn view_at(&self, mount: usize, tick: f64, longest: f32) -> Option<MountView> {
        let (before, after, share, starved) = around(&self.scenes, tick)?;
        let mut view = blend::mount(before.mounts.get(&mount)?, after.mounts.get(&mount)?, share);
        view.coast(starved.min(longest));
        Some(view)
    }
}

/// The scenes on either side of `tick`, how far it is between them, and the seconds by which it is past them all.
fn around(scenes: &BTreeMap<u32, Scene>, tick: f64) -> Option<(&Scene, &Scene, f32, f32)> {
    let (earlier, later) =
        (scenes.range(..=tick as u32).next_back(), scenes.range(tick as u32..).find(|(it, _)| **it > tick as u32));
    match (earlier, later) {
        (Some((&from, before)), Some((&to, after))) => {
            Some((before, after, ((tick - f64::from(from)) / f64::from(to - from)).max(0.0) as f32, 0.0))
        }
        (Some((&from, last)), None) => Some((last, last, 0.0, (tick - f64::from(from)).max(0.0) as f32 * STEP)),
        (None, first) => first.map(|(_, first)| (first, first, 0.0, 0.0)),
    }
}

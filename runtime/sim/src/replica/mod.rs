//! What it takes to keep a copy of a world that is simulated elsewhere.
//!
//! The rule is to simulate where the thing is simulated, and show it everywhere else. A replica simulates one rider
//! and the mount that they drive, and can be put back to a [`Checkpoint`] of those. Every other mount and rider is
//! shown where it is told to be, and takes no force. The exception is a car that the rider's may touch. That must give
//! way, so it is predicted, with its driver's last input held.
//!
//! This is for `paddock-net` alone, and changes with its protocol.

mod checkpoint;

use glam::{Quat, Vec3};
use paddock_formats::model::GroupPose;
use paddock_formats::vehicle::Role;

pub use checkpoint::Checkpoint;
pub(crate) use paddock_vehicle::Snapshot;

use crate::locomotion::Controls;
use crate::mounting::{self, Stage};
use crate::transform::AsPose;
use crate::{
    DriveInput, Event, Mount, MountId, Phase, Rider, RiderId, RiderState, SeatId, Standing, Telemetry, Transform,
    WalkInput, World,
};

/// The lift that something is aboard, and how high that was. A replica simulates the lifts, and shows the thing as far
/// above one as it was then.
pub type Deck = (usize, f32);

/// All that it takes to show a mount. Its doors follow its riders, and its wheels find the ground for themselves.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MountView {
    pub transform: Transform,
    pub velocity: Vec3,
    /// In radians a second, about each axis of the level.
    pub turning: Vec3,
    /// From its driver, if it has one.
    pub input: Option<DriveInput>,
    pub telemetry: Telemetry,
    /// In the order of the model's groups. A vehicle with wheels needs none.
    pub groups: Vec<GroupPose>,
    /// Where its colliders start and end the step, if that is better known than where it is shown.
    pub solid_path: Option<[Transform; 2]>,
    pub deck: Option<Deck>,
}

impl MountView {
    /// Moves it to where it would be after `seconds` at the same speed and rate of turn.
    pub fn coast(&mut self, seconds: f32) {
        let up = self.transform.rotation * Vec3::Y;
        let half_turn = Quat::from_axis_angle(up, self.turning.dot(up) * seconds / 2.0);
        // On the ground, what is left of the velocity is the springs', which will not last.
        let travel = if self.telemetry.airborne { self.velocity } else { self.velocity.reject_from_normalized(up) };
        self.transform.translation += half_turn * travel * seconds;
        self.transform.rotation = (half_turn * half_turn * self.transform.rotation).normalize();
        self.velocity = half_turn * half_turn * self.velocity;
    }
}

/// All that it takes to show a rider. A seated rider's place follows from the seat, wherever its mount is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RiderView {
    pub state: RiderState,
    /// The door that they hold open, as an index into the groups of their mount's model.
    pub door: Option<usize>,
    pub deck: Option<Deck>,
}

#[doc(hidden)]
impl Rider {
    /// What it has been told to do in the next step: the first if on foot, and the second if seated.
    pub fn inputs(&self) -> (WalkInput, DriveInput) {
        (self.walk, self.drive)
    }

    pub(crate) fn is_shown(&self) -> bool {
        matches!(self.stage, Stage::Shown(..))
    }
}

/// What a replica has that another world does not.
#[derive(Default)]
pub(crate) struct Replica {
    /// The seat that each rider was last said to have sat down in, by id.
    sitting: Vec<Option<SeatId>>,
}

#[doc(hidden)]
impl World {
    pub fn rider_view(&self, id: RiderId) -> Option<RiderView> {
        let rider = self.rider(id)?;
        let deck = self.deck_under(rider.state.standing.translation).filter(|_| rider.state.seated < 1.0);
        Some(RiderView { state: rider.state, door: rider.door, deck })
    }

    /// How far the lift has risen since it was as `deck` has it.
    fn risen_since(&self, deck: Option<Deck>) -> f32 {
        deck.and_then(|(index, then)| Some(self.lifts.get(index)?.height() - then)).unwrap_or_default()
    }

    fn on_deck_now(&self, mut view: MountView) -> MountView {
        view.transform.translation.y += self.risen_since(view.deck);
        view.solid_path.take_if(|_| view.deck.is_some());
        view
    }

    pub fn view(&self, id: MountId) -> Option<MountView> {
        let mount = self.any_mount(id)?;
        Some(MountView {
            deck: self.deck_under(mount.transform().translation),
            solid_path: None,
            transform: mount.transform(),
            velocity: mount.velocity(),
            turning: self.physics.world.bodies[mount.body()].angvel(),
            input: mount.input(),
            telemetry: mount.telemetry().clone(),
            groups: if mount.vehicle().wheels.is_empty() { mount.groups().to_vec() } else { Vec::new() },
        })
    }

    /// The mount whose controls `rider` has, or is on the way to or from.
    pub fn mount_driven_by(&self, rider: RiderId) -> Option<MountId> {
        let mount = self.mount(self.rider(rider)?.seat()?.mount)?;
        let mut drivers = mount.seats().filter(|(.., seat)| seat.role == Role::Driver);
        (drivers.find_map(|(id, ..)| mount.occupant(id.index)) == Some(rider)).then_some(mount.id())
    }

    /// Stops simulating all but `rider`. The rest stay as they are until they are shown, and the race is no longer run.
    pub fn make_replica(&mut self, rider: RiderId) {
        self.replica = Some(Replica::default());
        let mounts: Vec<_> = self.all_mounts().map(Mount::id).collect();
        mounts.into_iter().for_each(|mount| self.set_simulated(mount, false));
        let others: Vec<_> = self
            .riders()
            .filter(|it| it.id() != rider)
            .filter_map(|it| Some((it.id(), self.rider_view(it.id())?)))
            .collect();
        others.iter().for_each(|(id, view)| self.show_rider(*id, view));
    }

    /// Has the next step take a mount to `view`, unless it is simulated here.
    pub fn aim_mount(&mut self, id: MountId, view: MountView) {
        let view = self.on_deck_now(view);
        if let Some(Some(Mount { shown: Some(shown), .. })) = self.mounts.get_mut(id.0) {
            *shown = view;
        }
    }

    /// Puts a mount at `view` now, unless it is simulated here.
    pub fn show_mount(&mut self, id: MountId, view: MountView) {
        let view = self.on_deck_now(view);
        if let Some(Some(mount)) = self.mounts.get_mut(id.0)
            && mount.shown.is_some()
        {
            self.physics.world.bodies[mount.body()].set_position(view.transform.pose(), false);
            mount.shown = Some(view);
            mount.mimic(&self.physics, 0.0);
            self.carry_riders(id);
        }
    }

    /// Simulates a car that was shown, from `view` and until the next [`World::restore`]. No other mount can be.
    pub fn predict_mount(&mut self, id: MountId, view: &MountView) {
        self.show_mount(id, view.clone());
        if let Some(Some(mount)) = self.mounts.get_mut(id.0)
            && !mount.is_carried()
            && mount.shown.as_ref().is_some_and(|shown| mount.locomotion.resume(&mut self.physics, shown))
        {
            let (input, driven) = (view.input.unwrap_or_default(), view.input.is_some());
            (mount.shown, mount.held) =
                (None, Some(Controls { input, driven, occupied: driven, ..Controls::default() }));
        }
    }

    /// Goes back to showing the cars that were predicted.
    pub fn stop_predicting(&mut self) {
        self.predicted_mounts().collect::<Vec<_>>().into_iter().for_each(|id| self.set_simulated(id, false));
    }

    pub fn predicted_mounts(&self) -> impl Iterator<Item = MountId> {
        self.mounts().filter(|mount| mount.held.is_some()).map(Mount::id)
    }

    /// Makes a rider look as `view` has it, and stops simulating them. The simulated rider keeps any seat they hold.
    pub fn show_rider(&mut self, id: RiderId, view: &RiderView) {
        let mut view = *view;
        view.state.standing.translation.y += self.risen_since(view.deck);
        let exists = |seat: &SeatId| self.seat(*seat).is_some();
        let seat = view.state.seat.filter(exists).filter(|_| view.state.phase != Phase::OnFoot);
        let previous_seat = view.state.previous_seat.filter(exists);
        let phase = if seat.is_some() { view.state.phase } else { Phase::OnFoot };
        self.vacate(id);
        let Some(Some(rider)) = self.riders.get_mut(id.0) else { return };
        (rider.stage, rider.door) = (Stage::Shown(phase, seat), view.door);
        rider.state = RiderState { phase, seat, previous_seat, transform: view.state.standing, ..view.state };
        rider.character.mover.feet = view.state.standing.translation;
        if let Some(seat) = seat
            && let Some(mount) = &mut self.mounts[seat.mount.0]
        {
            mount.occupants[seat.index].get_or_insert(id);
            rider.state = mounting::state(rider, mount);
        }
    }

    /// Replaces the race's standings, leader first.
    pub fn show_standings(&mut self, mut standings: Vec<Standing>) {
        standings.iter_mut().for_each(|standing| standing.name_driver(self));
        if let Some(race) = &mut self.race {
            race.show(standings);
        }
    }

    /// Takes a step again, after a return to a [`Checkpoint`]. Its events were given the first time, and are not now.
    pub fn replay_step(&mut self) {
        self.move_bodies(false);
        self.tick += 1;
        self.pending.clear();
    }

    /// Moves a mount and its riders by `offset`, in the level's frame, for the eye only and until the next step.
    pub fn displace_mount(&mut self, id: MountId, offset: Transform) {
        if let Some(Some(mount)) = self.mounts.get_mut(id.0) {
            mount.displace(offset);
            self.carry_riders(id);
        }
    }

    /// The same for a rider, as far as they are on their feet.
    pub fn displace_rider(&mut self, id: RiderId, offset: Vec3) {
        if let Ok(Rider { state, .. }) = self.rider_mut(id) {
            state.standing.translation += offset;
            state.transform.translation += offset * (1.0 - state.seated);
        }
    }

    /// Adds an event that happened elsewhere to those of the last step.
    pub fn add_event(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Replaces the last step's `Seated` and `Left` with those that the riders' phases call for. So each `Left` still
    /// answers one `Seated`, whether a rider was shown, predicted or rolled back.
    pub fn announce_seats(&mut self) {
        let Some(Replica { sitting }) = &mut self.replica else { return };
        self.events.retain(|event| !matches!(event, Event::Seated { .. } | Event::Left { .. }));
        sitting.resize(self.riders.len(), None);
        for (index, (rider, before)) in self.riders.iter().zip(sitting).enumerate() {
            let sits = rider.as_ref().filter(|rider| matches!(rider.phase(), Phase::Seated | Phase::Leaving));
            let (rider, now) = (RiderId(index), sits.and_then(Rider::seat));
            if now != *before {
                self.events.extend(before.map(|seat| Event::Left { rider, seat }));
                self.events.extend(now.map(|seat| Event::Seated { rider, seat }));
                *before = now;
            }
        }
    }

    /// Changes the count of steps taken, and nothing else.
    pub fn set_tick(&mut self, tick: u64) {
        self.tick = tick;
    }

    fn set_simulated(&mut self, id: MountId, simulated: bool) {
        let view = if simulated { None } else { self.view(id) };
        let Some(Some(mount)) = self.mounts.get_mut(id.0) else { return };
        mount.held = None;
        if mount.shown.is_some() == simulated {
            mount.locomotion.set_simulated(&mut self.physics, simulated);
            (mount.shown, mount.controls) = (view, Controls::default());
        }
    }

    /// Frees a rider's seat, with no other consequence.
    fn vacate(&mut self, id: RiderId) {
        let seat = self.rider(id).and_then(Rider::seat);
        if let Some((seat, Some(mount))) = seat.map(|seat| (seat, &mut self.mounts[seat.mount.0])) {
            mount.occupants[seat.index].take_if(|occupant| *occupant == id);
        }
    }
}

//! Turns each rider's state into a posture.

use std::collections::BTreeMap;

use glam::Vec3;
use paddock_formats::adjust::Adjustment;
use paddock_formats::vehicle::Seat;
use paddock_formats::{Error, Out};
use paddock_rig::{Character, Posture, Seating, Walk};
use paddock_sim::{Phase, Rider, RiderId, RiderState, SeatId, Transform, World};

use crate::Frame;

/// Seconds over which a rider on foot comes to look where the camera does, or away from it.
const GLANCE: f32 = 0.18;

/// Radians to the side, beyond which a rider stops trying to follow the camera and looks ahead.
const OVER_THE_SHOULDER: f32 = 1.7;

#[derive(Clone, Copy, Default)]
struct Motion {
    walk: Walk,
    /// The head's yaw and pitch.
    head: glam::Vec2,
}

#[derive(Default)]
pub struct Riders {
    /// By rig.
    characters: BTreeMap<String, Character>,
    /// By rig, vehicle and seat, each with the seat as it was then. Tuning may move it.
    seatings: BTreeMap<(String, String, usize), (Seat, Option<Seating>)>,
    /// At the step before last, and at the last.
    motions: BTreeMap<RiderId, [Motion; 2]>,
}

/// A posture, and the frame that it is in.
pub struct Posed<'a> {
    pub character: &'a Character,
    pub frame: Transform,
    pub posture: Posture,
}

impl Posed<'_> {
    pub fn eyes(&self) -> Vec3 {
        self.frame.point(self.character.eyes(&self.posture))
    }
}

impl Riders {
    /// Moves every walk on by `seconds`.
    pub fn step(&mut self, world: &World, out: &Out, seconds: f32) -> Result<(), Error> {
        self.motions.retain(|id, _| world.rider(*id).is_some());
        for rider in world.riders() {
            if !self.characters.contains_key(rider.rig()) {
                self.characters.insert(rider.rig().to_owned(), Character::load(out, rider.rig())?);
            }
            for seat in rider.state().seat.into_iter().chain(rider.state().previous_seat) {
                let Some((mount, spec)) = world.seat(seat) else { continue };
                let key = (rider.rig().to_owned(), mount.asset().to_owned(), seat.index);
                if self.seatings.get(&key).is_none_or(|(was, _)| was != spec) {
                    let seating = self.characters[rider.rig()].seating(mount.vehicle(), seat.index);
                    self.seatings.insert(key, (spec.clone(), seating));
                }
            }
            let (state, [before, now]) = (rider.state(), self.motions.entry(rider.id()).or_default());
            *before = *now;
            let velocity = state.standing.rotation.inverse() * state.velocity;
            now.walk.advance(&self.characters[rider.rig()], velocity, !state.airborne, seconds);
            // A boom looks down on the rider, who should not stare at the ground for it.
            let look = glam::Vec2::new(state.look.yaw, state.look.pitch * 0.4);
            let wanted = look * f32::from(look.x.abs() < OVER_THE_SHOULDER) * 0.7;
            now.head = now.head.lerp(wanted, (seconds / GLANCE).min(1.0));
        }
        Ok(())
    }

    /// The next step reads the rigs and poses again.
    pub fn forget_rigs(&mut self) {
        self.characters.clear();
        self.seatings.clear();
    }

    /// One who sat down since the last step has none kept yet.
    fn seating(&self, world: &World, rider: &Rider, seat: SeatId) -> Option<Seating> {
        let mount = world.mount(seat.mount)?;
        let kept = self.seatings.get(&(rider.rig().to_owned(), mount.asset().to_owned(), seat.index));
        kept.map_or_else(|| self.characters.get(rider.rig())?.seating(mount.vehicle(), seat.index), |(_, it)| *it)
    }

    /// Moves each seat in `frame` to suit its rider, as they get in. Call it before [`Self::pose`], and before drawing.
    pub fn adjust_seats(&self, world: &World, frame: &mut Frame) {
        for rider in world.riders() {
            let Some((seat, share)) = frame.rider(rider.id()).and_then(|it| Some((it.seat?, it.seated))) else {
                continue;
            };
            let now = frame.mounts.iter_mut().find(|mount| mount.id == seat.mount);
            if let (Some(now), Some(mount), Some(seating)) =
                (now, world.mount(seat.mount), self.seating(world, rider, seat))
            {
                let so_far = Adjustment::from_array(seating.adjustment().to_array().map(|value| value * share));
                mount.vehicle().adjust_seat(seat.index, so_far, &mut now.groups);
            }
        }
    }

    pub fn pose(&self, world: &World, frame: &Frame, rider: &Rider, alpha: f32) -> Option<Posed<'_>> {
        let (character, state) = (self.characters.get(rider.rig())?, frame.rider(rider.id())?);
        let [before, now] = self.motions.get(&rider.id())?;
        let phase = before.walk.phase + (now.walk.phase - before.walk.phase).rem_euclid(1.0) * alpha;
        let standing = || character.walk(&Walk { phase: phase.fract(), ..now.walk });
        let (frame, posture) = match state.seat.and_then(|seat| Some((seat, frame.mount(seat.mount)?))) {
            None => (state.standing, standing()),
            Some((seat, mount)) => {
                let seated = self.seated(world, frame, rider, seat, state)?;
                if state.seated >= 1.0 && state.shift == Vec3::ZERO {
                    (mount.transform, seated)
                } else {
                    // The way in is worked out upright, even beside a car that is on its roof.
                    let origin = mount.transform.translation;
                    let seated = seated.moved(mount.transform.rotation, state.shift);
                    let standing = standing().moved(state.standing.rotation, state.standing.translation - origin);
                    (Transform::upright(origin, 0.0), character.getting_in(&standing, &seated, state.seated))
                }
            }
        };
        let head = before.head.lerp(now.head, alpha);
        Some(Posed { character, frame, posture: posture.looking(head.x, head.y) })
    }

    /// In the mount's frame.
    fn seated(&self, world: &World, frame: &Frame, rider: &Rider, seat: SeatId, state: &RiderState) -> Option<Posture> {
        let mount = world.mount(seat.mount)?;
        let groups = mount.vehicle().model.group_transforms(&frame.mount(seat.mount)?.groups);
        let posture = |seat: SeatId| Some(self.seating(world, rider, seat)?.solve(&groups, mount.telemetry().steer));
        match state.previous_seat.filter(|_| state.phase == Phase::Shuffling) {
            Some(from) => Some(
                posture(from)?.blend(&posture(seat)?, state.progress * state.progress * (3.0 - 2.0 * state.progress)),
            ),
            None => posture(seat),
        }
    }
}

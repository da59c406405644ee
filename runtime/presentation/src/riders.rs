//! Turns each rider's state into a posture.

use std::collections::BTreeMap;

use glam::Vec3;
use paddock_formats::{Error, Out};
use paddock_rig::{Character, Posture, Walk};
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
    }

    pub fn pose(&self, world: &World, frame: &Frame, rider: &Rider, alpha: f32) -> Option<Posed<'_>> {
        let (character, state) = (self.characters.get(rider.rig())?, frame.rider(rider.id())?);
        let [before, now] = self.motions.get(&rider.id())?;
        let phase = before.walk.phase + (now.walk.phase - before.walk.phase).rem_euclid(1.0) * alpha;
        let standing = || character.walk(&Walk { phase: phase.fract(), ..now.walk });
        let (frame, posture) = match state.seat.and_then(|seat| Some((seat, frame.mount(seat.mount)?))) {
            None => (state.standing, standing()),
            Some((seat, mount)) => {
                let seated = seated(world, frame, character, seat, state)?;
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
}

/// In the mount's frame.
fn seated(world: &World, frame: &Frame, character: &Character, seat: SeatId, state: &RiderState) -> Option<Posture> {
    let mount = world.mount(seat.mount)?;
    let groups = mount.vehicle().model.group_transforms(&frame.mount(seat.mount)?.groups);
    let posture =
        |seat: SeatId| Some(character.seating(mount.vehicle(), seat.index)?.solve(&groups, mount.telemetry().steer));
    match state.previous_seat.filter(|_| state.phase == Phase::Shuffling) {
        Some(from) => {
            Some(posture(from)?.blend(&posture(seat)?, state.progress * state.progress * (3.0 - 2.0 * state.progress)))
        }
        None => posture(seat),
    }
}

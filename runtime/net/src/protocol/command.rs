//! What a player does in one step. A client predicts with these rounded values, so both ends get the same motion.

use std::f32::consts::PI;

use glam::Vec3;
use paddock_sim::{Aids, DriveInput, MountId, Phase, Request, Rider, RiderId, WalkInput, World, wrap_angle};
use serde::{Deserialize, Serialize};

/// Full travel of a stick, and half a turn.
const FULL: f32 = 8191.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Command {
    #[default]
    Rest,
    Walk {
        direction: [i16; 2],
        run: bool,
        jump: bool,
        face: Option<i16>,
    },
    Drive {
        steer: i16,
        throttle: u8,
        brake: u8,
        shift: i8,
        /// The handbrake, the horn, the five assists, the turbo and the descent, from the lowest bit up.
        switches: u16,
        automatic: Option<bool>,
    },
}

fn axis(value: f32) -> i16 {
    (value * FULL).round() as i16
}

fn pedal(value: f32) -> u8 {
    (value * 255.0).round() as u8
}

impl Command {
    /// What `rider` has been told to do next.
    pub(crate) fn of(rider: &Rider) -> Self {
        let (walk, drive) = rider.inputs();
        if rider.phase() == Phase::OnFoot {
            let (direction, face) = ([walk.direction.x, walk.direction.z].map(axis), walk.face);
            return Self::Walk {
                direction,
                run: walk.run,
                jump: walk.jump,
                face: face.map(|it| axis(wrap_angle(it) / PI)),
            };
        }
        let Aids { steering_rate, turn_in, traction, stability, anti_lock, automatic, .. } = drive.aids;
        let switches = [
            drive.handbrake,
            drive.horn,
            steering_rate,
            turn_in,
            traction,
            stability,
            anti_lock,
            drive.turbo,
            drive.descend,
        ];
        Self::Drive {
            steer: axis(drive.steer),
            throttle: pedal(drive.throttle),
            brake: pedal(drive.brake),
            shift: drive.shift,
            switches: switches.into_iter().rev().fold(0, |bits, on| bits << 1 | u16::from(on)),
            automatic,
        }
    }

    pub(crate) fn apply(self, world: &mut World, rider: RiderId) {
        let (mut walk, mut drive) = (WalkInput::default(), DriveInput::default());
        match self {
            Self::Rest => {}
            Self::Walk { direction: [x, z], run, jump, face } => {
                let direction = Vec3::new(x.into(), 0.0, z.into()) / FULL;
                walk = WalkInput { direction, run, jump, face: face.map(|it| wrap_angle(f32::from(it) / FULL * PI)) };
            }
            Self::Drive { steer, throttle, brake, shift, switches, automatic } => {
                let DriveInput { handbrake, horn, aids, turbo, descend, .. } = &mut drive;
                let Aids { steering_rate, turn_in, traction, stability, anti_lock, .. } = aids;
                let all = [handbrake, horn, steering_rate, turn_in, traction, stability, anti_lock, turbo, descend];
                for (bit, on) in (0..).zip(all) {
                    *on = switches >> bit & 1 == 1;
                }
                (drive.steer, drive.shift, drive.aids.automatic) = (f32::from(steer) / FULL, shift, automatic);
                [drive.throttle, drive.brake] = [throttle, brake].map(|pedal| f32::from(pedal) / 255.0);
            }
        }
        // The world clamps each, takes a walk only from a rider on foot, and a drive only from a seated driver.
        let _ = world.walk(rider, walk);
        let _ = world.drive(rider, drive);
    }

    /// Without the jump or gear change, which lasts for one step.
    pub(crate) fn held(mut self) -> Self {
        match &mut self {
            Self::Rest => {}
            Self::Walk { jump, .. } => *jump = false,
            Self::Drive { shift, .. } => *shift = 0,
        }
        self
    }

    /// With the jump or gear change of one that came too late for its own step.
    pub(crate) fn after(mut self, late: Self) -> Self {
        match (&mut self, late) {
            (Self::Walk { jump, .. }, Self::Walk { jump: true, .. }) => *jump = true,
            (Self::Drive { shift: shift @ 0, .. }, Self::Drive { shift: late, .. }) => *shift = late,
            _ => {}
        }
        self
    }
}

/// A [`Request`], with its mount named by its place among the world's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Wish {
    Mount { mount: u16, seat: u16 },
    Dismount,
    Shuffle,
    Reset,
    Race,
    Tend { mount: u16, command: paddock_sim::Command },
    Lift { lift: u8, floor: u8 },
}

impl Wish {
    pub(crate) fn of(request: Request, mounts: &[MountId]) -> Option<Self> {
        let place = |id: MountId| mounts.iter().position(|mount| *mount == id)?.try_into().ok();
        Some(match request {
            Request::Mount(seat) => Self::Mount { mount: place(seat.mount)?, seat: seat.index.try_into().ok()? },
            Request::Tend(mount, command) => Self::Tend { mount: place(mount)?, command },
            Request::Lift { lift, floor } => Self::Lift { lift: lift.try_into().ok()?, floor: floor.try_into().ok()? },
            Request::Dismount => Self::Dismount,
            Request::Shuffle => Self::Shuffle,
            Request::Reset => Self::Reset,
            Request::Race => Self::Race,
            _ => return None,
        })
    }

    pub(crate) fn request(self, mounts: &[MountId]) -> Option<Request> {
        Some(match self {
            Self::Mount { mount, seat } => Request::Mount(mounts.get(usize::from(mount))?.seat(seat.into())),
            Self::Dismount => Request::Dismount,
            Self::Shuffle => Request::Shuffle,
            Self::Reset => Request::Reset,
            Self::Race => Request::Race,
            Self::Tend { mount, command } => Request::Tend(*mounts.get(usize::from(mount))?, command),
            Self::Lift { lift, floor } => Request::Lift { lift: lift.into(), floor: floor.into() },
        })
    }

    pub(crate) fn is_finite(self) -> bool {
        !matches!(self, Self::Tend { command: paddock_sim::Command::Place(point, heading), .. } if !point.extend(heading).is_finite())
    }
}

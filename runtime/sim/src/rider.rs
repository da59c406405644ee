//! A character who walks and takes seats. Players and AI drivers are the same thing.

use glam::Vec3;

use crate::character::Character;
use crate::mounting::Stage;
use crate::{DriveInput, Look, MountId, SeatId, Transform, WalkInput};

/// Names a rider for as long as the world lasts: a removed rider's id is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RiderId(pub(crate) usize);

/// A rider is in exactly one of these, and holds a seat in all but the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    OnFoot,
    Entering,
    Seated,
    Shuffling,
    Leaving,
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::OnFoot => "on_foot",
            Self::Entering => "entering",
            Self::Seated => "seated",
            Self::Shuffling => "shuffling",
            Self::Leaving => "leaving",
        }
    }
}

/// All that it takes to draw a rider.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RiderState {
    /// Its origin is between the feet while `seated` is 0, and between the hips when it is 1.
    pub transform: Transform,
    /// The share of the seated pose in the blend with the standing one.
    pub seated: f32,
    /// Where the standing pose goes: at the feet or, during a slide, at the entry or exit.
    pub standing: Transform,
    /// How far the seated pose has been carried from its seat, on a long way out.
    pub shift: Vec3,
    pub phase: Phase,
    pub seat: Option<SeatId>,
    /// The seat that a shuffle began in.
    pub previous_seat: Option<SeatId>,
    /// How much of getting in, shuffling or getting out is done, from 0 to 1.
    pub progress: f32,
    /// Of the walk, over whatever the rider stands on.
    pub velocity: Vec3,
    pub airborne: bool,
    pub look: Look,
}

pub struct Rider {
    id: RiderId,
    name: String,
    pub(crate) rig: String,
    pub(crate) tags: Vec<String>,
    /// Of a player.
    pub(crate) player: Option<crate::PlayerId>,
    pub(crate) nickname: Option<String>,
    /// Where it was first put.
    pub(crate) home: Vec3,
    /// While it holds a seat, this stays where the rider last stood.
    pub(crate) character: Character,
    pub(crate) stage: Stage,
    pub(crate) state: RiderState,
    pub(crate) walk: WalkInput,
    pub(crate) drive: DriveInput,
    pub(crate) last_mount: Option<MountId>,
    /// The door that it held open in the last step, as an index into its mount's groups.
    pub(crate) door: Option<usize>,
}

impl Rider {
    pub(crate) fn new(id: RiderId, name: &str, rig: &str, feet: Vec3, heading: f32) -> Self {
        Self {
            id,
            name: name.to_owned(),
            rig: rig.to_owned(),
            tags: Vec::new(),
            player: None,
            nickname: None,
            home: feet,
            character: Character::new(feet, heading),
            stage: Stage::OnFoot,
            state: Character::new(feet, heading).state(),
            walk: WalkInput::default(),
            drive: DriveInput::default(),
            last_mount: None,
            door: None,
        }
    }

    pub fn id(&self) -> RiderId {
        self.id
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of its rig in `out/`.
    pub fn rig(&self) -> &str {
        &self.rig
    }

    /// What a seat's `requires` is checked against.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// Which [player](crate::World::set_player) it is, if any.
    pub fn player(&self) -> Option<crate::PlayerId> {
        self.player
    }

    /// What its player has chosen to be called.
    pub fn nickname(&self) -> Option<&str> {
        self.nickname.as_deref()
    }

    pub fn state(&self) -> &RiderState {
        &self.state
    }

    pub fn phase(&self) -> Phase {
        self.stage.phase()
    }

    /// The seat that it holds.
    pub fn seat(&self) -> Option<SeatId> {
        self.stage.seat()
    }

    /// The mount that it last got off, which may since have been removed.
    pub fn last_mount(&self) -> Option<MountId> {
        self.last_mount
    }
}

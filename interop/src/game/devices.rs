//! Motors and forces, as the game steps them.

use glam::Vec3;

use super::TICKS;
use super::properties::{Properties, excerpt};

/// Only so many motors can trigger a force.
pub(crate) const MOST_MOTORS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trigger {
    Off,
    On,
    /// From -1, with the brake down, to 1.
    Forward,
    /// From -1, at full left, to 1.
    Strafe,
    Up,
    Down,
    /// Forward speed as a share of the cap. Only a motor has it.
    Velocity,
    /// That motor's speed as a share of its greatest. Only a force has it.
    Motor(usize),
}

const WORDS: [(&str, Trigger); 7] = [
    ("off", Trigger::Off),
    ("on", Trigger::On),
    ("inputForward", Trigger::Forward),
    ("inputStrafe", Trigger::Strafe),
    ("inputUp", Trigger::Up),
    ("inputDown", Trigger::Down),
    ("vel", Trigger::Velocity),
];

impl Trigger {
    pub(crate) fn word(self) -> String {
        match self {
            Self::Motor(index) => format!("motor{index}"),
            _ => WORDS.iter().filter(|(_, trigger)| *trigger == self).map(|(word, _)| *word).collect(),
        }
    }

    /// The game takes a word that is none of `known` for `on`.
    fn read(properties: &mut Properties, part: &str, known: &[Self]) -> Self {
        let Some(text) = properties.text(part, "trigger") else { return Self::On };
        known.iter().copied().find(|each| each.word().eq_ignore_ascii_case(text)).unwrap_or_else(|| {
            let words: Vec<String> = known.iter().map(|each| each.word()).collect();
            let message = format!("the trigger `{}` is taken as `on`", excerpt(text));
            properties.warn(part, "trigger", &message, &format!("here the game knows {}", words.join(", ")));
            Self::On
        })
    }
}

/// Speeds are in turns a second, though the game calls them RPM.
pub(crate) struct Motor {
    pub(crate) trigger: Trigger,
    /// What a tick adds, with the trigger just above 0 and at 1.
    pub(crate) gain: [f32; 2],
    /// The share of its speed that a tick leaves.
    pub(crate) kept: f32,
    pub(crate) greatest: f32,
    pub(crate) turbo: f32,
    /// 0, 1 or 2 for X, Y or Z, if it turns something.
    pub(crate) axis: Option<usize>,
    pub(crate) needs_engine: bool,
}

pub(crate) struct Force {
    pub(crate) trigger: Trigger,
    /// The velocity that a tick adds, whatever the mass, in Unity's axes.
    pub(crate) change: Vec3,
    /// Whether that is a rate of turn, in radians a second.
    pub(crate) turns: bool,
    /// The altitudes between which it fades out.
    pub(crate) ceiling: Option<[f32; 2]>,
}

pub(crate) struct Devices {
    pub(crate) motors: Vec<Motor>,
    pub(crate) forces: Vec<Force>,
}

impl Motor {
    /// The share of its greatest speed at which it settles, with the trigger at 1.
    pub(crate) fn reach(&self) -> f32 {
        let settles = self.gain[1] / (1.0 - self.kept).max(1e-6) / self.greatest;
        if self.trigger == Trigger::Off { 0.0 } else { settles.clamp(0.0, 1.0) }
    }
}

impl Devices {
    pub(crate) fn read(properties: &mut Properties) -> Self {
        let all = WORDS.map(|(_, trigger)| trigger);
        let mut motors = Vec::new();
        for part in properties.series("motor") {
            properties.text(&part, "type");
            let has_transform = properties.peek(&part, "transform").is_some();
            motors.push(Motor {
                trigger: Trigger::read(properties, &part, &all),
                gain: properties.numbers(&part, "rpmAccel_min_max", [1.0; 2]),
                kept: properties.number(&part, "rpmDrag", 1.0),
                greatest: properties.number(&part, "rpmMax", 1.0).max(0.001),
                turbo: properties.peek(&part, "turbo").and_then(super::properties::number).unwrap_or(1.0),
                axis: has_transform.then(|| (properties.number(&part, "axis", 0.0) as usize).min(2)),
                needs_engine: properties.text(&part, "engine").is_some(),
            });
        }
        let inputs = all.into_iter().filter(|trigger| *trigger != Trigger::Velocity);
        let known: Vec<Trigger> = inputs.chain((0..motors.len().min(MOST_MOTORS)).map(Trigger::Motor)).collect();
        let parts = properties.series("force");
        let force = |part: &String| Force {
            trigger: Trigger::read(properties, part, &known),
            change: properties.given(part, "force", [0.0; 3]).map_or(Vec3::Z, Vec3::from),
            turns: properties.text(part, "type").is_some_and(|kind| kind.eq_ignore_ascii_case("relativeTorque")),
            ceiling: properties.given(part, "ceiling", [0.0; 2]),
        };
        Self { forces: parts.iter().map(force).collect(), motors }
    }

    /// The forward acceleration that they give with the throttle held and the motors up to speed.
    pub(crate) fn thrust(&self, turbo: bool) -> f32 {
        let is_held = |trigger| matches!(trigger, Trigger::On | Trigger::Forward | Trigger::Velocity);
        let share = |force: &Force| match force.trigger {
            Trigger::Motor(index) => {
                let motor = &self.motors[index];
                f32::from(is_held(motor.trigger)) * motor.reach() * if turbo { motor.turbo } else { 1.0 }
            }
            trigger => f32::from(is_held(trigger)),
        };
        self.forces.iter().filter(|force| !force.turns).map(|force| share(force) * force.change.z * TICKS).sum()
    }
}

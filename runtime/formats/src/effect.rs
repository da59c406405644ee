//! `fx/NAME.json`: a particle effect. Its texture is `fx/NAME.png`. `docs/effects.md` gives the equations.

use glam::Vec3;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{Baked, require};

/// The most that [`Effect::cap`] may be.
pub const MAX_CAP: u32 = 1_000_000;

/// `[least, most]`: each particle takes a value between them, evenly at random.
pub type Range = [f32; 2];

/// `[share of life, value]` in rising order, joined by straight lines and level beyond the ends.
pub type Curve<T> = Vec<(f32, T)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Effect {
    /// The most particles or ribbon segments alive at once. Past it the oldest go first.
    pub cap: u32,
    pub life: Range,
    pub space: Space,
    pub draw: Draw,
    pub blend: Blend,
    /// Whether the scene's light falls on it. If not, it glows.
    pub lit: bool,
    /// The texture is this many square frames, side by side.
    pub frames: u32,
    pub inputs: IndexMap<String, Input>,
    pub modules: IndexMap<String, Module>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Space {
    /// Particles stay where they were made.
    #[default]
    World,
    /// Particles move with their emitter. Up, or +Y, is the way that it points.
    Local,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Blend {
    /// Particles cover what is behind them, as smoke does.
    #[default]
    Alpha,
    /// Particles add their light, as fire does.
    Additive,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Draw {
    /// A square that faces the camera.
    Billboard,
    /// Drawn out along its velocity, over the distance that it covers in `time`.
    Stretched { time: f32 },
    /// A strip along the emitter's path, `lift` off the surface, with an edge every `spacing`.
    Ribbon { spacing: f32, lift: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Input {
    pub range: [f32; 2],
    pub default: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Module {
    #[serde(flatten)]
    pub action: Action,
    /// For each input, what multiplies the module's amount at the two ends of the input's range.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub by: IndexMap<String, [f32; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Action {
    /// Particles a second.
    Rate(f32),
    /// Metres that the emitter moves between particles.
    Distance(f32),
    /// Particles at the moment that the emitter starts.
    Burst(u32),
    /// Moves the start to somewhere in a ball of this radius.
    Sphere(f32),
    /// The same in a disc, square to the emitter's normal.
    Disc(f32),
    /// The same in a box of this size, whose Y is the emitter's normal.
    Box(Vec3),
    /// Adds a velocity within `spread` of the emitter's normal.
    Launch {
        speed: Range,
        spread: f32,
    },
    /// Adds this share of the emitter's velocity.
    Inherit(Range),
    /// Downward acceleration. Below zero, it is buoyancy.
    Gravity(f32),
    /// The rate, per second, at which the velocity decays to the wind's.
    Drag(f32),
    Wind(Vec3),
    /// Carries particles in a flow that has no divergence, whose eddies are `size` across and change at `rate`.
    Curl {
        speed: f32,
        size: f32,
        rate: f32,
    },
    /// Of the speed into the ground `keep` comes back, and of that along it `slide` remains.
    Bounce {
        keep: f32,
        slide: f32,
    },
    /// A particle's side, or a ribbon's width.
    Size {
        start: Range,
        over_life: Curve<f32>,
    },
    /// Linear RGB, which may exceed 1.
    Colour(Curve<Vec3>),
    Opacity(Curve<f32>),
    /// Radians, and radians a second.
    Rotation {
        start: Range,
        rate: Range,
    },
    /// Plays the frames `cycles` times in a life. With no such module, each particle keeps one random frame.
    Flipbook {
        cycles: f32,
        random_start: bool,
    },
}

impl Action {
    /// Whether [`Module::by`] has anything to scale.
    pub fn has_amount(&self) -> bool {
        use Action::*;
        matches!(self, Rate(_) | Distance(_) | Burst(_) | Launch { .. } | Inherit(_) | Size { .. } | Opacity(_))
    }

    /// Whether it means anything on a ribbon, which lies still where it was laid.
    pub fn suits_ribbon(&self) -> bool {
        matches!(self, Self::Size { .. } | Self::Colour(_) | Self::Opacity(_))
    }

    /// What is wrong with its numbers, if anything.
    pub fn fault(&self) -> Option<&'static str> {
        let ordered = |range: &Range| range[0] <= range[1];
        let share = |value: &f32| (0.0..=1.0).contains(value);
        let (holds, rule) = match self {
            Self::Rate(rate) => ((0.0..=1e7).contains(rate), "a rate is from 0 to ten million a second"),
            Self::Distance(gap) => (*gap >= 1e-3, "particles are at least 1 mm apart"),
            Self::Burst(count) => (*count <= MAX_CAP, "a burst has at most a million particles"),
            Self::Sphere(radius) | Self::Disc(radius) => (*radius >= 0.0, "a radius cannot be negative"),
            Self::Box(size) => (size.min_element() >= 0.0, "a size cannot be negative"),
            Self::Launch { speed, spread } => (
                ordered(speed) && (0.0..=std::f32::consts::PI + 1e-4).contains(spread),
                "the slower speed comes first, and the spread is from 0 to 180 degrees",
            ),
            Self::Inherit(range) => (ordered(range), "the smaller share comes first"),
            Self::Gravity(_) | Self::Wind(_) => return None,
            Self::Drag(rate) => (*rate >= 0.0, "drag cannot be negative"),
            Self::Curl { size, .. } => (*size >= 0.01, "eddies are at least 1 cm across"),
            Self::Bounce { keep, slide } => (share(keep) && share(slide), "`keep` and `slide` are from 0 to 1"),
            Self::Size { start, over_life } => (
                ordered(start) && start[0] >= 0.0 && is_curve(over_life, |size| *size >= 0.0),
                "sizes cannot be negative, the smaller comes first, and a curve's keys rise from 0 to 1",
            ),
            Self::Colour(curve) => (is_curve(curve, |rgb| rgb.min_element() >= 0.0), "a curve's keys rise from 0 to 1"),
            Self::Opacity(curve) => {
                (is_curve(curve, share), "opacity is from 0 to 1, and a curve's keys rise from 0 to 1")
            }
            Self::Rotation { start, rate } => (ordered(start) && ordered(rate), "the smaller angle comes first"),
            Self::Flipbook { cycles, .. } => (*cycles >= 0.0, "`cycles` cannot be negative"),
        };
        (!holds).then_some(rule)
    }
}

fn is_curve<T>(curve: &Curve<T>, allowed: impl Fn(&T) -> bool) -> bool {
    !curve.is_empty()
        && curve.iter().all(|(at, value)| (0.0..=1.0).contains(at) && allowed(value))
        && curve.windows(2).all(|pair| pair[0].0 < pair[1].0)
}

impl Baked for Effect {
    const FORMAT: &'static str = "paddock/effect";
    const FOLDER: &'static str = "fx";

    fn validate(&self) -> Result<(), String> {
        require((1..=MAX_CAP).contains(&self.cap), || format!("the cap is from 1 to {MAX_CAP}"))?;
        require(0.0 < self.life[0] && self.life[0] <= self.life[1], || "the life is no range above zero".to_owned())?;
        require(self.frames > 0, || "the texture has no frames".to_owned())?;
        let too_fine = matches!(self.draw, Draw::Ribbon { spacing, .. } if spacing < 0.01);
        require(!too_fine, || "a ribbon's spacing is at least 1 cm".to_owned())?;
        for (name, input) in &self.inputs {
            require(input.range[0] < input.range[1], || format!("the range of input `{name}` is empty"))?;
        }
        for (name, module) in &self.modules {
            module.action.fault().map_or(Ok(()), |rule| Err(format!("module `{name}`: {rule}")))?;
            let known = module.by.keys().all(|input| self.inputs.contains_key(input));
            require(known, || format!("module `{name}` goes by an input that does not exist"))?;
        }
        Ok(())
    }
}

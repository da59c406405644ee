//! `map/NAME.json` of a level. `map/NAME.glb` holds all its static geometry, tracks included, and its collision.

use glam::{Quat, Vec2, Vec3};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::model::{Bounds, Collider, Light};
use crate::palette::Surface;
use crate::upkeep::{Depot, Item};
use crate::{Baked, require, require_positive};

/// The share of its grip that a [`Racer`] uses, where nothing says otherwise.
pub const USUAL_PACE: f32 = 0.85;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Level {
    pub sky: Sky,
    pub player: Player,
    /// Keyed by palette material.
    pub surfaces: IndexMap<String, Surface>,
    /// For review: they are already in the GLB.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub props: IndexMap<String, Placement>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub vehicles: IndexMap<String, Placement>,
    /// Names of tracks, whose frame is the level's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tracks: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lights: Vec<Light>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub lifts: IndexMap<String, Lift>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub water: IndexMap<String, Water>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub items: IndexMap<String, Item>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub depots: IndexMap<String, Depot>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub effects: IndexMap<String, PlacedEffect>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub ambience: IndexMap<String, AmbientSound>,
    /// Whether the racers, and the vehicle that the player starts in, start with their headlights on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub headlights: bool,
}

/// A sound that plays for as long as its level does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct AmbientSound {
    pub asset: String,
    /// With none, it is all round the listener, wherever the sky is open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<Vec3>,
    /// Multiplies its samples.
    pub volume: f32,
}

impl AmbientSound {
    /// The most that `volume` may be.
    pub const LOUDEST: f32 = 4.0;
}

/// An effect that runs for as long as its level does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct PlacedEffect {
    pub asset: String,
    /// In the level, or from the camera if it is weather.
    pub position: Vec3,
    /// The unit vector along which it emits.
    pub direction: Vec3,
    /// Whether it goes wherever the camera does, as rain must.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub weather: bool,
}

impl PlacedEffect {
    /// Where it emits, for a camera at `eye` that moves at `velocity`.
    pub fn source(&self, eye: Vec3, velocity: Vec3) -> Vec3 {
        self.position + if self.weather { Self::weather_centre(eye, velocity) } else { Vec3::ZERO }
    }

    /// Weather is made ahead of a fast camera, which would otherwise leave it behind.
    pub fn weather_centre(eye: Vec3, velocity: Vec3) -> Vec3 {
        const LEAD_SECONDS: f32 = 0.4;
        const FURTHEST_LEAD: f32 = 20.0;
        eye + (velocity * LEAD_SECONDS).clamp_length_max(FURTHEST_LEAD)
    }
}

/// A prop that goes straight up and down, with all that is on it. It is not in the level's GLB.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Lift {
    pub asset: String,
    /// As those of a [`Placement`], at a height of zero.
    pub position: Vec3,
    pub heading: f32,
    /// Heights above `position`, lowest first. It starts at the first.
    pub floors: IndexMap<String, f32>,
    pub speed: f32,
    pub acceleration: f32,
    /// These two are the prop's, in its own frame.
    pub bounds: Bounds,
    pub colliders: Vec<Collider>,
}

/// Where vehicles wade. What is seen of it is a prop, or a track's lake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Water {
    /// The middle of its bed.
    pub position: Vec3,
    pub heading: f32,
    /// Across and along.
    pub size: Vec2,
    pub depth: f32,
    /// Whether it is the ellipse within that rectangle.
    pub round: bool,
}

/// An asset standing at `position`. It faces +Z, turned left by `heading`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Placement {
    pub asset: String,
    pub position: Vec3,
    pub heading: f32,
    /// Of a vehicle on a slope: its whole rotation, with the heading in it, that has its wheels on the land.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rotation: Option<Quat>,
    /// Linear base colours that replace those of the named materials, on this one vehicle.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub colours: IndexMap<String, Vec3>,
    /// The race number that this one shows, in place of its vehicle's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Player {
    pub rig: String,
    /// Of the feet.
    pub position: Vec3,
    pub heading: f32,
    /// A key of [`Level::vehicles`], in whose driver's seat the player starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seated_in: Option<String>,
}

/// Colours are linear RGB.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Sky {
    pub zenith: Vec3,
    pub horizon: Vec3,
    /// The light that comes back from below.
    pub ground: Vec3,
    /// The share of the sky under cloud, from 0 to 1.
    pub clouds: f32,
    /// Metres over which haze hides 63% of what lies behind it.
    pub visibility: f32,
    pub sun: Sun,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Sun {
    /// A unit vector towards the sun.
    pub direction: Vec3,
    pub colour: Vec3,
    /// The brightness of a white, matte surface that faces it, on the scale of the sky's colours.
    pub intensity: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Race {
    pub track: String,
    pub laps: u32,
    /// Seconds from one car's start to the next's, in a race against the clock. With zero, all start together.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub interval: f32,
    /// They take the grid slots in order, behind pole.
    pub racers: IndexMap<String, Racer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Racer {
    pub vehicle: String,
    pub rig: String,
    pub line: Line,
    /// The share of the car's grip that the driver uses, from 0 to 1.
    pub pace: f32,
    /// Linear base colours that replace those of the named materials, on this one vehicle.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub colours: IndexMap<String, Vec3>,
    /// The race number that this one shows, in place of its vehicle's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Line {
    /// The middle of the road.
    Centre,
    /// The track's racing line.
    Racing,
}

fn is_zero(number: &f32) -> bool {
    *number == 0.0
}

fn luminance(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

impl Sky {
    /// The light of the whole sky on level ground. Clouds and the glow round the sun make it paler than the blue.
    pub fn light(&self) -> Vec3 {
        let clear = self.zenith.lerp(self.horizon, 0.4) + self.sun.colour * self.sun.intensity * 0.03;
        clear.lerp(Vec3::splat(luminance(self.horizon)), self.clouds * 0.5) * 0.9
    }

    /// How bright a white surface is in sun and sky.
    pub fn brightness(&self) -> f32 {
        luminance(self.sun.colour * self.sun.intensity * 0.6 + self.light())
    }

    /// What a camera exposes for. Its floor keeps a night dark.
    pub fn white(&self) -> f32 {
        self.brightness().max(0.6)
    }
}

impl Baked for Level {
    const FORMAT: &'static str = "paddock/level";
    const FOLDER: &'static str = "map";

    fn validate(&self) -> Result<(), String> {
        require(self.sky.sun.direction.is_normalized(), || "the sun's direction is no unit vector".to_owned())?;
        require(self.sky.visibility > 0.0, || "the visibility must be above zero".to_owned())?;
        self.surfaces.iter().try_for_each(|(name, surface)| surface.validate(name))?;
        for (name, lift) in &self.lifts {
            require_positive(name, [lift.speed, lift.acceleration])?;
            let rise = lift.floors.len() >= 2 && lift.floors.values().is_sorted_by(|a, b| a < b);
            require(rise, || format!("the lift `{name}` needs two floors or more, lowest first"))?;
            lift.colliders
                .iter()
                .try_for_each(|it| it.shape.validate().map_err(|cause| format!("`{name}`: {cause}")))?;
        }
        for (name, sound) in &self.ambience {
            require((0.0..=AmbientSound::LOUDEST).contains(&sound.volume), || {
                format!("the volume of the ambience `{name}` is not from 0 to {}", AmbientSound::LOUDEST)
            })?;
        }
        self.water.iter().try_for_each(|(name, it)| require_positive(name, [it.size.x, it.size.y, it.depth]))?;
        self.items.iter().try_for_each(|(name, it)| require_positive(name, it.fuel.into_iter().chain(it.repairs)))?;
        if let Some(name) = &self.player.seated_in {
            require(self.vehicles.contains_key(name), || format!("the player sits in a missing vehicle `{name}`"))?;
        }
        if let Some(race) = &self.race {
            require(self.tracks.contains(&race.track), || format!("the race is on a missing track `{}`", race.track))?;
            require(race.interval >= 0.0, || "the race's interval is negative".to_owned())?;
        }
        Ok(())
    }
}

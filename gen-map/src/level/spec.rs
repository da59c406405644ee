//! The keys of a level recipe.

use paddock_formats::level::Line;
use paddock_pipeline::units::{Acceleration, Angle, Length, Speed, Time, Volume};
use paddock_pipeline::{Named, Node, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

type Text = Spanned<String>;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct LevelSpec {
    /// The palette, if it is not the project's.
    pub(super) palette: Option<Text>,
    /// The sky and the sun. `extends: builtin:outdoors` gives one. Required.
    pub(super) sky: Option<SkySpec>,
    /// How wet the ground is, from 0 to 1. It is darker and shinier, and has puddles and less grip. Default: `0`.
    pub(super) wet: Option<Spanned<f32>>,
    /// The effect that tyres throw up from wet ground, in place of smoke and dust. Default: `spray`.
    pub(super) spray: Option<Text>,
    /// Whether the racers and the player's vehicle start with their headlights on. Default: true under a dark sky.
    pub(super) headlights: Option<bool>,
    /// Up to 200 effects that run all the time, such as a fire's smoke or the rain.
    #[serde(default)]
    pub(super) effects: Named<EffectSpec>,
    /// Up to 200 sounds that play all the time, such as the wind or a crowd.
    #[serde(default)]
    pub(super) ambience: Named<AmbienceSpec>,
    /// A level square at height 0, centred on the origin, for a level with no terrain.
    pub(super) ground: Option<GroundSpec>,
    /// Names of tracks. Each keeps its own coordinates, and brings its terrain, dressing and lights.
    #[serde(default)]
    pub(super) tracks: Vec<Text>,
    /// Props to place. They are static.
    #[serde(default)]
    pub(super) props: Named<PropSpec>,
    /// Up to 1,000 vehicles to park.
    #[serde(default)]
    pub(super) vehicles: Named<VehicleSpec>,
    /// Who the player is, and where they start. Required.
    pub(super) player: Option<Spanned<PlayerSpec>>,
    /// Computer drivers on a track.
    pub(super) race: Option<RaceSpec>,
    /// Up to 32 props that go up and down, with all that is on them.
    #[serde(default)]
    pub(super) lifts: Named<LiftSpec>,
    /// Where vehicles wade. To see it, place a prop there too.
    #[serde(default)]
    pub(super) water: Named<WaterSpec>,
    /// Up to 32 kinds of thing that players carry and store. With none that refuels, repairs or feeds, that is free.
    #[serde(default)]
    pub(super) items: Named<ItemSpec>,
    /// Where a player's items are topped up to what they started with.
    #[serde(default)]
    pub(super) depots: Named<DepotSpec>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct EffectSpec {
    /// The effect.
    #[serde(rename = "use")]
    pub effect: Text,
    /// Where it emits. Default: the origin.
    pub at: Option<Spanned<Spot>>,
    /// The way that it emits. Default: `up`.
    #[serde(default)]
    pub towards: crate::solid::Axis,
    /// Makes it go wherever the camera does, as rain must. `at` is then from the camera.
    #[serde(default)]
    pub weather: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct AmbienceSpec {
    /// The sound.
    #[serde(rename = "use")]
    pub sound: Text,
    /// Where it comes from. It is at full level within the sound's `radius`. Default: all round the listener.
    pub at: Option<Spanned<Spot>>,
    /// Multiplies the sound, from 0 to 4. Default: `1`.
    pub volume: Option<Spanned<f32>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct LiftSpec {
    /// The prop that is its platform.
    #[serde(rename = "use")]
    pub prop: Text,
    /// Where it stands at a height of 0. Default: the origin.
    pub at: Option<Spanned<Spot>>,
    /// How far it is turned to the left of `along`. Default: `0`.
    #[serde(default)]
    pub heading: Angle,
    /// The height of each of 2 to 16 floors, lowest first. It starts at the first.
    pub floors: Spanned<Named<Spanned<Length>>>,
    /// Its greatest speed. Default: `1.5 m/s`.
    pub speed: Option<Spanned<Speed>>,
    /// How hard it starts and stops. Default: `1.5 m/s2`.
    pub acceleration: Option<Spanned<Acceleration>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct WaterSpec {
    /// The middle of its bed. Default: the origin.
    pub at: Option<Spanned<Spot>>,
    /// How far it is turned to the left of `along`. Default: `0`.
    #[serde(default)]
    pub heading: Angle,
    /// Its size along its heading.
    pub length: Spanned<Length>,
    /// Its size across that.
    pub width: Spanned<Length>,
    /// From its bed to its surface.
    pub depth: Spanned<Length>,
    /// Makes it an ellipse, and not a rectangle.
    #[serde(default)]
    pub round: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ItemSpec {
    /// What one adds to a tank.
    pub fuel: Option<Spanned<Volume>>,
    /// The share of a vehicle's health that one gives back.
    pub repairs: Option<Spanned<f32>>,
    /// The share of a player's food that one gives back.
    pub food: Option<Spanned<f32>>,
    /// How many more items a store holds while one is fitted to it. The vehicle needs `expansions`.
    pub storage: Option<Spanned<u32>>,
    /// How many a player starts with. Default: `0`.
    pub carried: Option<Spanned<u32>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct DepotSpec {
    /// Where it is. Default: the origin.
    pub at: Option<Spanned<Spot>>,
    /// How near a player must come. Default: `4 m`.
    pub reach: Option<Spanned<Length>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SkySpec {
    /// The sky's colour overhead.
    pub zenith: Text,
    /// The sky's colour at the horizon.
    pub horizon: Text,
    /// The colour of the light that comes back from below.
    pub ground: Text,
    /// The share of the sky under cloud, from 0 to 1.
    pub clouds: Spanned<f32>,
    /// The distance over which haze hides 63% of what lies behind it.
    pub visibility: Spanned<Length>,
    /// From 0 to 1: greys the sky, covers it with cloud and hides the sun, at whatever time of day. Default: `0`.
    pub overcast: Option<Spanned<f32>>,
    /// Where the sun stands, and its light.
    pub sun: SunSpec,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SunSpec {
    /// How far it is above the horizon.
    pub elevation: Spanned<Angle>,
    /// How far it is to the left of `along`.
    pub heading: Angle,
    /// A CSS colour, or a name from the palette.
    pub colour: Text,
    /// The brightness of a white surface that faces the sun, where a white sky is 1.
    pub intensity: Spanned<f32>,
}

/// A level square at height zero, centred on the origin.
#[derive(Deserialize, JsonSchema)]
pub(super) struct GroundSpec {
    /// The length of a side.
    pub size: Spanned<Length>,
    /// A material of the palette.
    pub material: Text,
}

/// With no `up`, on the ground.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Spot {
    /// Forward from the level's origin. Default: `0`.
    pub along: Length,
    /// Its height. Default: on the highest land at that spot.
    pub up: Option<Length>,
    /// To the left of the level's origin. Default: `0`.
    pub across: Length,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct PropSpec {
    /// The prop.
    #[serde(rename = "use")]
    pub prop: Text,
    /// Overrides the prop's `let`s.
    #[schemars(with = "Option<Named<Node>>")]
    pub with: Option<Node>,
    /// Where it stands. Default: the origin.
    pub at: Option<Spanned<Spot>>,
    /// How far it is turned to the left of `along`. Default: `0`.
    #[serde(default)]
    pub heading: Angle,
    /// Its size. Colliders and lights scale too. Default: `1`.
    pub scale: Option<Spanned<f32>>,
    /// Adds copies on the other side of the level's origin, named for their sides. The place and heading are mirrored
    /// and the prop is not, so its words still read.
    pub mirror: Option<paddock_pipeline::Form<Side, Vec<Side>, Side>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Side {
    /// Swaps left and right.
    Across,
    /// Swaps front and rear.
    Along,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct VehicleSpec {
    /// The vehicle.
    #[serde(rename = "use")]
    pub vehicle: Text,
    /// Where it stands. Default: the origin.
    pub at: Option<Spanned<Spot>>,
    /// How far it is turned to the left of `along`. Default: 0.
    pub heading: Option<Angle>,
    /// A slot of the starting grid, from 1, in place of `at` and `heading`. The grid is the race track's, or else the
    /// first track's.
    pub grid: Option<Spanned<u32>>,
    /// New base colours for this one vehicle, by material: `{ paint: teal }`.
    #[serde(default)]
    pub colours: Named<Text>,
    /// The race number of this one vehicle, from 1 to 99, or 0 for none. Default: its recipe's.
    pub number: Option<Spanned<u32>>,
    /// Lints to silence.
    #[serde(default)]
    pub allow: Vec<Lint>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct PlayerSpec {
    /// The player's character.
    pub rig: Text,
    /// Where they stand. Default: the origin.
    pub at: Option<Spanned<Spot>>,
    /// How far they face to the left of `along`. Default: `0`.
    #[serde(default)]
    pub heading: Angle,
    /// A key of `vehicles`. The player starts in its driver's seat, and `at` is ignored.
    pub seated_in: Option<Text>,
    /// Lints to silence.
    #[serde(default)]
    pub allow: Vec<Lint>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct RaceSpec {
    /// The track that it is run on. Default: the first of `tracks`.
    pub track: Option<Text>,
    /// From 1 to 1,000. An open road is run once. Default: `1`.
    pub laps: Option<Spanned<u32>>,
    /// Makes it a race against the clock, in which each car starts this long after the one before. Default: `0`.
    pub interval: Option<Spanned<Time>>,
    /// The drivers. They take the grid in order from slot 2, which leaves pole for the player.
    pub racers: Spanned<Named<RacerSpec>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct RacerSpec {
    /// The vehicle.
    #[serde(rename = "use")]
    pub vehicle: Text,
    /// The driver's character. Default: the player's.
    pub rig: Option<Text>,
    /// What the driver follows. Default: `racing`.
    pub line: Option<Line>,
    /// The share of the tyres' grip that the driver uses, from 0.1 to 1. Default: `0.85`.
    pub pace: Option<Spanned<f32>>,
    /// New base colours for this one vehicle, by material: `{ paint: teal }`.
    #[serde(default)]
    pub colours: Named<Text>,
    /// The race number of this one vehicle, from 1 to 99, or 0 for none. Default: its recipe's.
    pub number: Option<Spanned<u32>>,
    /// Lints to silence.
    #[serde(default)]
    pub allow: Vec<Lint>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Lint {
    /// It starts inside something.
    Inside,
    /// It starts with nothing beneath it.
    Falling,
}

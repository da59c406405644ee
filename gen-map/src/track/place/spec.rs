//! The keys of a track's `map`.

use paddock_pipeline::Named;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::track::spec::{CentreLineSpec, KerbSpec, Name, RailSpec, RunOffSpec, Size};

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct MapSpec {
    /// Builds its pit lane, as a side road called `pit_lane`, unless the recipe has one with `pit` in its name.
    pub(in crate::track) pit_lane: Option<PitLaneSpec>,
    /// What a public road, or a tunnel, has in place of the circuit's own.
    pub(in crate::track) streets: Option<StreetSpec>,
    /// Builds its tunnels.
    pub(in crate::track) tunnels: Option<TunnelSpec>,
    /// The material for each value of its `surface` tag. Any other has the road's.
    #[serde(default)]
    pub(in crate::track) surfaces: Named<Name>,
    /// Builds its buildings, as far as they are off the road.
    pub(in crate::track) buildings: Option<BuildingsSpec>,
    /// The prop that fills each of its grandstands.
    pub(in crate::track) grandstands: Option<Name>,
    /// The material of its sea, lakes and rivers. With none, they are dry land.
    pub(in crate::track) water: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct PitLaneSpec {
    /// Its width. Default: `8 m`.
    pub(in crate::track) width: Option<Size>,
    /// A material to replace the grass beside it.
    pub(in crate::track) verge: Option<Name>,
    /// The prop that stands in a row along it, where the map has no building.
    pub(in crate::track) garages: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct StreetSpec {
    /// A material to replace the grass beside it.
    pub(in crate::track) verge: Option<Name>,
    /// Its centre line. Default: the road's.
    pub(in crate::track) centre_line: Option<CentreLineSpec>,
    /// Its kerbs, as a section gives them.
    pub(in crate::track) kerbs: Option<KerbSpec>,
    /// Its run-off, as a section gives it.
    pub(in crate::track) run_off: Option<RunOffSpec>,
    /// Its rails, as a section gives them.
    pub(in crate::track) rails: Option<RailSpec>,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct TunnelSpec {
    /// The prop that is repeated along each. The land and the buildings are laid over it.
    pub(in crate::track) r#use: Name,
    /// A prop for each end.
    pub(in crate::track) ends: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct BuildingsSpec {
    /// The material of their walls. Default: `plaster`.
    pub(in crate::track) walls: Option<Name>,
    /// The colours that the walls are painted, one to a building. Default: the material's.
    #[serde(default)]
    pub(in crate::track) colours: Vec<Name>,
    /// The material of a pitched roof. Default: `roof_tiles`.
    pub(in crate::track) roofing: Option<Name>,
    /// The material of their windows. Default: `window`.
    pub(in crate::track) glazing: Option<Name>,
    /// The colour of window frames, balconies and eaves. Default: `white`.
    pub(in crate::track) joinery: Option<Name>,
    /// The colour of a flat roof. Default: `grey`.
    pub(in crate::track) flat_roofs: Option<Name>,
}

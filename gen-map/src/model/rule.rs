//! The linter's rules, as a part's `allow` names them.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rule {
    /// Parts that touch nothing.
    Floating,
    /// Two materials in one plane, which would flicker.
    Coplanar,
    /// A wheeled vehicle's part at or under the road.
    Grounded,
    /// A tyre that meets a part.
    Tyre,
    /// The dashboard reaching ahead of the windscreen.
    Dashboard,
    /// A part in the way of a rider's body or head.
    Seat,
    /// A door that sinks into another part as it opens.
    Door,
}

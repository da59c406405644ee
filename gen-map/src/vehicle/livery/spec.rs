//! The keys of a mark of a livery.

use paddock_pipeline::units::{Angle, Length};
use paddock_pipeline::{OneOf, Point, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use super::projection::View;
use crate::model::Mirror;
use crate::model::spec::Several;
use crate::solid::{Corner, Extent};

pub(in crate::vehicle) type MarkSpec = OneOf<Shape, Treatment>;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::vehicle) enum Shape {
    /// A band from end to end: between two heights on a side, and otherwise between two places `across`.
    Stripe(Extent),
    /// An outline, whose corners are `[along, up]` on a side, `[along, across]` on top, and `[across, up]` on an end.
    Panel(Vec<Corner>),
    /// Lettering, which reads the right way from every side. On top it is read from the front.
    Text {
        /// One or more lines, in Latin, Greek or Cyrillic letters.
        text: String,
        /// The height of a capital.
        height: Length,
        /// The text shrinks if it is wider than this.
        width: Option<Length>,
    },
    /// A place for the race number.
    Number {
        /// The height of its roundel.
        height: Length,
    },
    /// Your own image, which is never mirrored. Where it is transparent, the paint shows.
    Picture {
        /// A PNG or a JPEG.
        file: Spanned<String>,
        /// How wide it is on the vehicle. Its height follows.
        width: Length,
    },
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(in crate::vehicle) struct Treatment {
    /// The ways that it is projected. `[front, top, back]` takes a stripe over the whole car. Default: `sides`.
    pub(super) from: Several<Side>,
    /// The middle of lettering, a number or a picture, and the origin of an outline. Default: the recipe's origin.
    pub(super) at: Point,
    /// Turns it about `at`: anticlockwise for lettering on the left side, and the mirror image of that on the right.
    /// Default: `0`.
    pub(super) turn: Angle,
    /// Adds a reflected copy.
    pub(super) mirror: Mirror,
    /// A CSS colour, or a name from the palette. Default: its material's, or `white`.
    pub(super) colour: Option<Spanned<String>>,
    /// A material of the palette. A level's `colours` recolours all the marks that share it. Default: one of the mark's
    /// own name.
    pub(super) material: Option<Spanned<String>>,
    /// The materials that take it. Default: the vehicle's `paint`, or if it has none, all but glass and lamps.
    pub(super) on: Several<Spanned<String>>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Side {
    /// Both the left and the right.
    Sides,
    /// The left alone.
    Left,
    /// The right alone.
    Right,
    /// From above.
    Top,
    /// From ahead.
    Front,
    /// From behind.
    Back,
}

impl Side {
    pub(super) fn views(self) -> &'static [View] {
        match self {
            Self::Sides => &[View::Left, View::Right],
            Self::Left => &[View::Left],
            Self::Right => &[View::Right],
            Self::Top => &[View::Top],
            Self::Front => &[View::Front],
            Self::Back => &[View::Back],
        }
    }
}

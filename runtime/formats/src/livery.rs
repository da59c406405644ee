//! What is painted on a vehicle, and how one copy of it shows a race number of its own.
//!
//! Every number is in one picture, which the material [`NUMBER`] wears. A host shows another by shifting that material's
//! UVs, so that a whole grid shares one mesh.

use glam::Vec2;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::model::Bounds;
use crate::require;

/// The name of the material.
pub const NUMBER: &str = "race_number";
/// The picture has this many numbers each way, in reading order. The first, 0, is blank.
pub const NUMBERS_ACROSS: u8 = 10;
pub const LAST_NUMBER: u8 = NUMBERS_ACROSS * NUMBERS_ACROSS - 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Livery {
    /// The number that the GLB shows, if it has a place for one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u8>,
    /// For review.
    pub marks: IndexMap<String, Mark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Mark {
    pub material: String,
    /// Where it landed. On a model that was simplified, that may differ by platform, and is left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Bounds>,
}

/// The UV of the top left corner of a number's square.
pub fn number_corner(number: u8) -> Vec2 {
    Vec2::new((number % NUMBERS_ACROSS).into(), (number / NUMBERS_ACROSS).into()) / f32::from(NUMBERS_ACROSS)
}

impl Livery {
    /// What to add to the UVs of [`NUMBER`] for it to show `number`. With none, it keeps its own.
    pub fn number_shift(&self, number: Option<u8>) -> Vec2 {
        let shift = |(own, wanted): (u8, u8)| number_corner(wanted.min(LAST_NUMBER)) - number_corner(own);
        self.number.zip(number).map(shift).unwrap_or_default()
    }

    pub(crate) fn is_none(&self) -> bool {
        self.marks.is_empty()
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        require(self.number <= Some(LAST_NUMBER), || format!("a race number is at most {LAST_NUMBER}"))
    }
}

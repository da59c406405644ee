//! A player's best times, each with the ghost of its run. A game keeps them with its saves.

use serde::{Deserialize, Serialize};

use crate::{Baked, require};

/// Seconds from each of a ghost's poses to the next.
pub const GHOST_STEP: f32 = 0.1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct BestTimes {
    /// One for each course and vehicle. Those of a road as it once was stay, for when that edit is undone.
    pub runs: Vec<Run>,
}

/// One lap, or one stage, from line to line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Run {
    /// A hash of the road's shape and grip, and of where it is timed.
    pub course: String,
    pub vehicle: String,
    pub time: f32,
    #[serde(default)]
    pub splits: Vec<f32>,
    /// From the start line on: a position, then a rotation as a quaternion.
    #[serde(default)]
    pub ghost: Vec<[f32; 7]>,
}

impl BestTimes {
    /// The text that [`Baked::from_bytes`] reads.
    pub fn to_json(&self) -> String {
        crate::to_text(self).unwrap_or_default()
    }
}

impl Baked for BestTimes {
    const FORMAT: &'static str = "paddock/best-times";
    const FOLDER: &'static str = "saves";

    fn validate(&self) -> Result<(), String> {
        self.runs.iter().try_for_each(|run| {
            let mut numbers = run.ghost.iter().flatten().chain(&run.splits).chain([&run.time]);
            require(run.time > 0.0 && numbers.all(|number| number.abs() < 1e7), || {
                format!("the run of `{}` has a number that is out of range", run.vehicle)
            })
        })
    }
}

//! Who is where in the race, and its report.

use std::ops::Deref;

use paddock_vehicle::race::Laps;
use serde::Serialize;

use crate::{MountId, World};

/// Seconds after the start within which a car that crosses the line is timed from the start, as the grid is.
const LATE: f32 = 6.0;

/// One car's race.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    pub mount: MountId,
    pub name: String,
    /// The nickname of the player who drives it, or last did.
    pub driver: Option<String>,
    pub ai: bool,
    pub laps: Laps,
}

impl Deref for Standing {
    type Target = Laps;

    fn deref(&self) -> &Laps {
        &self.laps
    }
}

/// The outcome of a race, as `paddock play --race` writes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RaceReport {
    /// The winner first.
    pub cars: Vec<CarReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CarReport {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub driver: Option<String>,
    pub laps: usize,
    pub best_lap_s: Option<f32>,
    pub peak_offset: f32,
    pub resets: u32,
    pub lap_times_s: Vec<f32>,
    /// Of its last lap, or of the one in hand.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub splits_s: Vec<f32>,
    pub finish_s: Option<f32>,
}

impl Standing {
    /// Of a car that has yet to start, `covered` metres past the line.
    #[doc(hidden)]
    pub fn new(mount: MountId, name: &str, ai: bool, covered: f32) -> Self {
        Self { mount, name: name.to_owned(), driver: None, ai, laps: Laps::new(covered, 0.0) }
    }

    /// For a car that crosses the line `since_start` seconds after the start, from behind it by `covered`.
    pub(super) fn joining(mount: MountId, name: &str, covered: f32, since_start: f32, took_grid: bool) -> Self {
        let lead_in = if took_grid || since_start < LATE { since_start.max(0.0) } else { 0.0 };
        Self { laps: Laps::new(covered, lead_in), ..Self::new(mount, name, false, covered) }
    }

    pub(crate) fn name_driver(&mut self, world: &World) {
        let drives = |rider: &&crate::Rider| world.mount_driven_by(rider.id()) == Some(self.mount);
        if !self.ai
            && let Some(rider) = world.riders().find(drives)
        {
            self.driver.clone_from(&rider.nickname);
        }
    }

    pub(super) fn report(&self) -> CarReport {
        CarReport {
            name: self.name.clone(),
            driver: self.driver.clone(),
            laps: self.lap_times.len(),
            best_lap_s: self.best_lap(),
            peak_offset: self.peak_offset,
            resets: self.resets,
            lap_times_s: self.lap_times.clone(),
            splits_s: self.splits.clone(),
            finish_s: self.finish_time,
        }
    }
}

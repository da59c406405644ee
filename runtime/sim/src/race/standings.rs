//! Laps, times and positions.

use paddock_formats::track::{Course, Track};
use serde::Serialize;

use crate::{MountId, World};

/// An open road is finished at least this many metres, or else this share of it, short of its end. The field
/// needs the room to stop in.
const RUN_OFF: (f32, f32) = (60.0, 0.2);

/// Seconds after the start within which a car that crosses the line is timed from the start, as the grid is.
const LATE: f32 = 6.0;

/// One car's race. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    pub mount: MountId,
    pub name: String,
    /// The nickname of the player who drives it, or last did.
    pub driver: Option<String>,
    pub ai: bool,
    /// Of the laps completed, each from the line to the line.
    pub lap_times: Vec<f32>,
    /// Of the lap in hand.
    pub lap_time: f32,
    /// Metres past the start line, over all laps. It is negative on the grid.
    pub covered: f32,
    /// How long after the first car it passed its latest checkpoint.
    pub behind: f32,
    /// From the start, once all laps are done. The clock of a car that joined late runs from when it crossed the line.
    pub finish_time: Option<f32>,
    /// It took a short cut, and gains nothing until it goes back or is reset.
    pub cut: bool,
    pub wrong_way: bool,
    /// The furthest that it has been from the centreline, in half road widths.
    pub peak_offset: f32,
    pub resets: u32,
    /// From the start to the line.
    lead_in: f32,
    /// Over all laps.
    checkpoints_passed: usize,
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
    pub finish_s: Option<f32>,
}

/// What all cars are timed against.
pub(super) struct Timing {
    /// The course's distance at the start line.
    pub(super) start: f32,
    pub(super) lap_length: f32,
    /// Zero for practice, which never ends.
    pub(super) laps: u32,
    /// Metres into a lap. The last is its end.
    checkpoints: Vec<f32>,
    /// When each checkpoint, over all laps, was first passed.
    first_passed: Vec<f64>,
}

impl Timing {
    pub(super) fn new(track: &Track, course: &Course, laps: u32) -> Self {
        let start = track.checkpoints.first().map_or(0.0, |line| line.distance);
        let finish = track.checkpoints.iter().skip(1).last().map_or(f32::MAX, |line| line.distance);
        let open_length = (finish.min(course.length() - RUN_OFF.0.min(RUN_OFF.1 * course.length())) - start).max(1.0);
        let (lap_length, laps) = if course.closed() { (course.length(), laps) } else { (open_length, 1) };
        let within =
            track.checkpoints.iter().map(|gate| gate.distance - start).filter(|at| *at > 0.0 && *at < lap_length);
        Self { start, lap_length, laps, checkpoints: within.chain([lap_length]).collect(), first_passed: Vec::new() }
    }

    pub(super) fn restart(&mut self) {
        self.first_passed.clear();
    }

    /// Credits `standing` with `gain` metres, driven in the `dt` seconds up to `now`.
    pub(super) fn credit(&mut self, standing: &mut Standing, gain: f32, now: f64, dt: f32) {
        if standing.finish_time.is_some() {
            return;
        }
        standing.covered += gain;
        let begun = standing.lap_time > 0.0 || !standing.lap_times.is_empty();
        let in_lap = if begun { dt } else { dt * (standing.covered / gain.max(f32::EPSILON)).clamp(0.0, 1.0) };
        standing.lap_time += in_lap;
        standing.lead_in += dt - in_lap;
        while standing.finish_time.is_none() {
            let (passed, count) = (standing.checkpoints_passed, self.checkpoints.len());
            let beyond =
                standing.covered - (passed / count) as f32 * self.lap_length - self.checkpoints[passed % count];
            if beyond < 0.0 {
                break;
            }
            let since = dt * (beyond / gain.max(f32::EPSILON)).min(1.0);
            if passed == self.first_passed.len() {
                self.first_passed.push(now - f64::from(since));
            }
            standing.behind = ((now - self.first_passed[passed]) as f32 - since).max(0.0);
            standing.checkpoints_passed += 1;
            if passed % count == count - 1 {
                standing.lap_times.push(standing.lap_time - since);
                let done = standing.lap_times.len() == self.laps as usize;
                standing.lap_time = if done { 0.0 } else { since };
                standing.finish_time = done.then(|| standing.lead_in + standing.lap_times.iter().sum::<f32>());
            }
        }
    }
}

impl Standing {
    /// Of a car that has yet to start, `covered` metres past the line.
    #[doc(hidden)]
    pub fn new(mount: MountId, name: &str, ai: bool, covered: f32) -> Self {
        Self {
            mount,
            name: name.to_owned(),
            driver: None,
            ai,
            lap_times: Vec::new(),
            lap_time: 0.0,
            covered,
            behind: 0.0,
            finish_time: None,
            cut: false,
            wrong_way: false,
            peak_offset: 0.0,
            resets: 0,
            lead_in: 0.0,
            checkpoints_passed: 0,
        }
    }

    /// For a car that crosses the line `since_start` seconds after the start, from behind it by `covered`.
    pub(super) fn joining(mount: MountId, name: &str, covered: f32, since_start: f32, took_grid: bool) -> Self {
        let lead_in = if took_grid || since_start < LATE { since_start.max(0.0) } else { 0.0 };
        Self { lead_in, ..Self::new(mount, name, false, covered) }
    }

    pub(crate) fn name_driver(&mut self, world: &World) {
        let drives = |rider: &&crate::Rider| world.mount_driven_by(rider.id()) == Some(self.mount);
        if !self.ai
            && let Some(rider) = world.riders().find(drives)
        {
            self.driver.clone_from(&rider.nickname);
        }
    }

    pub fn best_lap(&self) -> Option<f32> {
        self.lap_times.iter().copied().reduce(f32::min)
    }

    /// Finishers by their time, then the rest by how far they have come.
    pub(super) fn order(&self, other: &Self) -> std::cmp::Ordering {
        let time = |it: &Self| it.finish_time.unwrap_or(f32::MAX);
        time(self).total_cmp(&time(other)).then(other.covered.total_cmp(&self.covered))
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
            finish_s: self.finish_time,
        }
    }
}

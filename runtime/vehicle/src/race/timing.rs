//! Laps and their times.

use glam::Vec3;
use paddock_formats::track::{Course, Track};
use serde::Serialize;

use super::Progress;

/// An open road is finished at least this many metres, or else this share of it, short of its end. The field
/// needs the room to stop in.
const RUN_OFF: (f32, f32) = (60.0, 0.2);

/// In m/s: slower than this, going backwards is manoeuvring.
const WRONG_WAY_SPEED: f32 = 4.0;

/// One car's laps. Times are in seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Laps {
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
    #[serde(skip)]
    lead_in: f32,
    /// Over all laps.
    #[serde(skip)]
    checkpoints_passed: usize,
}

impl Laps {
    /// Of a car that is `covered` metres past the line, and whose clock has run for `lead_in` seconds.
    pub fn new(covered: f32, lead_in: f32) -> Self {
        Self { covered, lead_in, ..Self::default() }
    }

    /// Notes how a car that moves at `velocity` is keeping to the road.
    pub fn watch(&mut self, course: &Course, progress: &Progress, velocity: Vec3) {
        let along = velocity.dot(course.at(progress.place.distance).forward);
        let racing = self.finish_time.is_none();
        self.wrong_way = racing && progress.on_road && along < -WRONG_WAY_SPEED;
        self.cut = racing && progress.cut;
        if racing {
            self.peak_offset = self.peak_offset.max(progress.offset_share);
        }
    }

    /// Counts a reset that took the car from the distance `from` on the course to `to`.
    pub fn count_reset(&mut self, course: &Course, from: f32, to: f32) {
        if self.finish_time.is_none() {
            self.covered += course.gap(from, to);
            self.resets += 1;
        }
    }

    pub fn best_lap(&self) -> Option<f32> {
        self.lap_times.iter().copied().reduce(f32::min)
    }

    /// Finishers by their time, then the rest by how far they have come.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        let time = |it: &Self| it.finish_time.unwrap_or(f32::MAX);
        time(self).total_cmp(&time(other)).then(other.covered.total_cmp(&self.covered))
    }
}

/// What all cars are timed against.
#[derive(Clone, Debug)]
pub struct Timing {
    /// The course's distance at the start line.
    pub start: f32,
    pub lap_length: f32,
    /// Zero for practice, which never ends.
    pub laps: u32,
    /// Metres into a lap. The last is its end.
    checkpoints: Vec<f32>,
    /// When each checkpoint, over all laps, was first passed.
    first_passed: Vec<f64>,
}

impl Timing {
    pub fn new(track: &Track, course: &Course, laps: u32) -> Self {
        let start = track.checkpoints.first().map_or(0.0, |line| line.distance);
        let finish = track.checkpoints.iter().skip(1).last().map_or(f32::MAX, |line| line.distance);
        let open_length = (finish.min(course.length() - RUN_OFF.0.min(RUN_OFF.1 * course.length())) - start).max(1.0);
        let (lap_length, laps) = if course.closed() { (course.length(), laps) } else { (open_length, 1) };
        let within =
            track.checkpoints.iter().map(|gate| gate.distance - start).filter(|at| *at > 0.0 && *at < lap_length);
        Self { start, lap_length, laps, checkpoints: within.chain([lap_length]).collect(), first_passed: Vec::new() }
    }

    pub fn restart(&mut self) {
        self.first_passed.clear();
    }

    /// Makes room for the whole race, so that no step allocates.
    pub(super) fn reserve(&mut self) {
        self.first_passed.reserve(self.laps as usize * self.checkpoints.len());
    }

    /// Credits `laps` with `gain` metres, driven in the `dt` seconds up to `now`.
    pub fn credit(&mut self, laps: &mut Laps, gain: f32, now: f64, dt: f32) {
        if laps.finish_time.is_some() {
            return;
        }
        laps.covered += gain;
        let begun = laps.lap_time > 0.0 || !laps.lap_times.is_empty();
        let in_lap = if begun { dt } else { dt * (laps.covered / gain.max(f32::EPSILON)).clamp(0.0, 1.0) };
        laps.lap_time += in_lap;
        laps.lead_in += dt - in_lap;
        while laps.finish_time.is_none() {
            let (passed, count) = (laps.checkpoints_passed, self.checkpoints.len());
            let beyond = laps.covered - (passed / count) as f32 * self.lap_length - self.checkpoints[passed % count];
            if beyond < 0.0 || beyond.is_nan() {
                break;
            }
            let since = dt * (beyond / gain.max(f32::EPSILON)).min(1.0);
            if passed == self.first_passed.len() {
                self.first_passed.push(now - f64::from(since));
            }
            laps.behind = ((now - self.first_passed[passed]) as f32 - since).max(0.0);
            laps.checkpoints_passed += 1;
            if passed % count == count - 1 {
                laps.lap_times.push(laps.lap_time - since);
                let done = laps.lap_times.len() == self.laps as usize;
                laps.lap_time = if done { 0.0 } else { since };
                laps.finish_time = done.then(|| laps.lead_in + laps.lap_times.iter().sum::<f32>());
            }
        }
    }
}

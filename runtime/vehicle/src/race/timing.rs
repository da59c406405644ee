//! Laps and their times.

use glam::Vec3;
use paddock_formats::track::{Course, Track};
use serde::Serialize;

use super::{Driver, Progress};

/// Metres short of the start line at which a car waits for a staggered start.
const STAGING: f32 = 6.0;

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
    /// The lap's time at each split that it has passed in the lap in hand, or in its last.
    pub splits: Vec<f32>,
    /// How long after the first car it passed its latest checkpoint. Against the clock it may be negative.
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
    /// It has passed a checkpoint in a race against the clock, so `behind` ranks it.
    #[serde(skip)]
    is_ranked_by_time: bool,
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

    /// Finishers by their time, then the rest by how far they have come, or against the clock by their gaps.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        let time = |it: &Self| it.finish_time.unwrap_or(f32::MAX);
        let gap = |it: &Self| if it.is_ranked_by_time { it.behind } else { f32::MAX };
        time(self)
            .total_cmp(&time(other))
            .then(gap(self).total_cmp(&gap(other)))
            .then(other.covered.total_cmp(&self.covered))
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
    /// Seconds from one car's start to the next's. If it is not zero, each is timed from when it crosses the line.
    pub interval: f32,
    /// A hash of the road's shape and grip and of where it is timed, under which a best time is kept.
    pub course_key: u64,
    /// Both in metres into a lap. The last checkpoint is its end.
    checkpoints: Vec<f32>,
    splits: Vec<f32>,
    /// When each checkpoint, over all laps, was first passed.
    first_passed: Vec<f64>,
}

impl Timing {
    pub fn new(track: &Track, course: &Course, laps: u32) -> Self {
        let start = track.checkpoints.first().map_or(0.0, |line| line.distance);
        let finish = track.checkpoints.iter().skip(1).last().map_or(f32::MAX, |line| line.distance);
        let open_length = (finish.min(course.length()) - start).max(1.0);
        let (lap_length, laps) = if course.closed() { (course.length(), laps) } else { (open_length, 1) };
        let within = |distance: f32| Some(distance - start).filter(|at| *at > 0.0 && *at < lap_length);
        let splits: Vec<f32> = track.splits.values().filter_map(|distance| within(*distance)).collect();
        let road =
            course.samples().iter().flat_map(|it| it.position.extend(10.0 * course.grip_at(it.distance)).to_array());
        // FNV-1a, over numbers to the nearest tenth.
        let course_key = road.chain([start, lap_length]).fold(0xcbf2_9ce4_8422_2325, |hash, number| {
            (hash ^ (number * 10.0).round() as i64 as u64).wrapping_mul(0x0100_0000_01b3)
        });
        let checkpoints =
            track.checkpoints.iter().filter_map(|gate| within(gate.distance)).chain([lap_length]).collect();
        Self { start, lap_length, laps, interval: 0.0, course_key, checkpoints, splits, first_passed: Vec::new() }
    }

    /// Tells the driver in the grid's slot `slot`, from 0, when to start, `since_start` seconds into the race.
    pub fn stagger(&self, driver: &mut Driver, slot: usize, since_start: f32) {
        driver.hold(self.start - STAGING, self.interval * slot as f32 - since_start);
    }

    pub fn restart(&mut self) {
        self.first_passed.clear();
    }

    /// Makes room for the whole race, so that no step allocates.
    pub(super) fn reserve<'a>(&mut self, cars: impl Iterator<Item = &'a mut Laps>) {
        for laps in cars {
            laps.lap_times.reserve(self.laps as usize);
            laps.splits.reserve(self.splits.len());
        }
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
        let is_staggered = self.interval > 0.0;
        let now = if is_staggered { f64::from(laps.lap_times.iter().sum::<f32>() + laps.lap_time) } else { now };
        let since = |beyond: f32| dt * (beyond / gain.max(f32::EPSILON)).min(1.0);
        let into_lap = laps.covered - laps.lap_times.len() as f32 * self.lap_length;
        while let Some(split) = self.splits.get(laps.splits.len()).filter(|split| **split <= into_lap) {
            laps.splits.push(laps.lap_time - since(into_lap - split));
        }
        while laps.finish_time.is_none() {
            let (passed, count) = (laps.checkpoints_passed, self.checkpoints.len());
            let beyond = laps.covered - (passed / count) as f32 * self.lap_length - self.checkpoints[passed % count];
            if beyond < 0.0 || beyond.is_nan() {
                break;
            }
            let since = since(beyond);
            if passed == self.first_passed.len() {
                self.first_passed.push(now - f64::from(since));
            }
            let behind = (now - f64::from(since) - self.first_passed[passed]) as f32;
            (laps.behind, laps.is_ranked_by_time) = (if is_staggered { behind } else { behind.max(0.0) }, is_staggered);
            laps.checkpoints_passed += 1;
            if passed % count == count - 1 {
                laps.lap_times.push(laps.lap_time - since);
                let done = laps.lap_times.len() == self.laps as usize;
                laps.lap_time = if done { 0.0 } else { since };
                laps.splits.truncate(if done { usize::MAX } else { 0 });
                let lead_in = if is_staggered { 0.0 } else { laps.lead_in };
                laps.finish_time = done.then(|| lead_in + laps.lap_times.iter().sum::<f32>());
            }
        }
    }
}

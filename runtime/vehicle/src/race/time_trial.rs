//! One player's race against their own best: it records each lap, keeps the quickest, and plays that back as a ghost.

use glam::{Quat, Vec3};
use paddock_formats::best_times::{BestTimes, GHOST_STEP, Run};

use super::{Laps, Timing};
use crate::Transform;

/// Half an hour. A longer run keeps its time, and its ghost stops there.
const MOST_POSES: usize = 18_000;

#[derive(Clone, Debug, Default)]
pub struct TimeTrial {
    best_times: BestTimes,
    /// The lap in hand, and the key that its `course` spells.
    lap: Run,
    course_key: u64,
    /// Whether that lap has been followed from its start, in one vehicle.
    is_whole: bool,
    /// At the last step: the laps done, the time of the one in hand, and where the car was.
    last: (usize, f32, Transform),
}

impl TimeTrial {
    pub fn new(best_times: BestTimes) -> Self {
        Self { best_times, ..Self::default() }
    }

    /// To save.
    pub fn best_times(&self) -> &BestTimes {
        &self.best_times
    }

    /// The best run on the course, and in the vehicle, that it last followed.
    pub fn best(&self) -> Option<&Run> {
        self.best_times.runs.iter().find(|run| self.is_rival(run))
    }

    fn is_rival(&self, run: &Run) -> bool {
        (&run.course, &run.vehicle) == (&self.lap.course, &self.lap.vehicle)
    }

    /// Call it after each step with the player's car, whose `laps` are `None` until it is in the race. Returns whether
    /// that has just set a best time.
    pub fn follow(&mut self, timing: &Timing, vehicle: &str, laps: Option<&Laps>, at: Transform) -> bool {
        let (done, time) = laps.map_or((0, 0.0), |laps| (laps.lap_times.len(), laps.lap_time));
        let (was_done, mut was_time, was_at) = std::mem::replace(&mut self.last, (done, time, at));
        if (self.course_key, self.lap.vehicle.as_str()) != (timing.course_key, vehicle) {
            (self.course_key, self.is_whole) = (timing.course_key, false);
            (self.lap.course, self.lap.vehicle) = (format!("{:016x}", timing.course_key), vehicle.to_owned());
        }
        let ended = laps.and_then(|laps| laps.lap_times.last()).filter(|_| self.is_whole && done == was_done + 1);
        let is_best = ended.is_some_and(|seconds| self.best().is_none_or(|best| *seconds < best.time));
        if let Some(seconds) = ended.filter(|_| is_best) {
            self.lap.time = *seconds;
            let earlier = self.best_times.runs.iter().position(|run| self.is_rival(run));
            earlier.into_iter().for_each(|index| drop(self.best_times.runs.remove(index)));
            self.best_times.runs.push(self.lap.clone());
        }
        if done != was_done || time < was_time || was_time == 0.0 {
            (self.is_whole, was_time) = (time < GHOST_STEP, 0.0);
            self.lap.ghost.clear();
        }
        while self.is_whole && self.lap.ghost.len() < MOST_POSES && GHOST_STEP * (self.lap.ghost.len() as f32) < time {
            let share = (GHOST_STEP * self.lap.ghost.len() as f32 - was_time) / (time - was_time);
            let Transform { translation: at, rotation: turn } = was_at.lerp(&at, share.clamp(0.0, 1.0));
            self.lap.ghost.push([at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w]);
        }
        laps.into_iter().for_each(|laps| self.lap.splits.clone_from(&laps.splits));
        is_best
    }

    /// Where the best run was at this time of its lap, `ahead` seconds after the last step. There is no ghost before the
    /// line, nor once it has finished.
    pub fn ghost(&self, ahead: f32) -> Option<Transform> {
        let steps = Some(self.last.1 + ahead).filter(|time| *time > 0.0 && self.last.1 > 0.0)? / GHOST_STEP;
        let [from, to] = self.best()?.ghost.get(steps as usize..)?.first_chunk()?.map(|pose| Transform {
            translation: Vec3::from_slice(&pose),
            rotation: Quat::from_vec4(glam::Vec4::from_slice(&pose[3..]).normalize_or(glam::Vec4::W)),
        });
        Some(from.lerp(&to, steps.fract()))
    }

    /// The seconds by which the latest split of the lap in hand was slower than the best run's.
    pub fn split_gap(&self) -> Option<f32> {
        let own = self.lap.splits.last()?;
        Some(own - self.best()?.splits.get(self.lap.splits.len() - 1)?)
    }
}

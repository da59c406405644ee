//! Keeps a client just far enough ahead of the server for its commands to arrive in time, and what it shows just far
//! enough behind to have a snapshot on either side. All is in steps.

use std::collections::VecDeque;
use std::time::Duration;

use paddock_sim::STEP;

use crate::protocol::{SNAPSHOT_EVERY, Snapshot};

/// Three seconds of snapshots.
const SAMPLES: usize = 60;
/// The share of the samples that an estimate covers. One hitch does not move it, and steady jitter does.
const COVERED: f64 = 0.9;
/// Added to the lead, for a lost input, and to the delay, for a lost snapshot.
const LEAD_MARGIN: f64 = 1.5;
const DELAY_MARGIN: f64 = 2.0 * SNAPSHOT_EVERY as f64;
/// Time runs at most this share fast or slow while an estimate moves.
const SLEW: f64 = 0.04;
/// An estimate that is wrong by more than this jumps.
const JUMP: f64 = 20.0;
/// So many samples in a row that are all wrong by that much outvote the older ones.
const CONVINCING: usize = 10;

#[derive(Default)]
struct Estimate {
    samples: VecDeque<f64>,
    target: f64,
    value: f64,
}

impl Estimate {
    fn add(&mut self, sample: f64) {
        self.samples.push_front(sample);
        let changed = self.samples.iter().take(CONVINCING).all(|sample| (sample - self.value).abs() > JUMP);
        self.samples.truncate(if changed { CONVINCING } else { SAMPLES });
        let mut sorted = Vec::from(self.samples.clone());
        sorted.sort_by(f64::total_cmp);
        self.target = sorted[((sorted.len() - 1) as f64 * COVERED) as usize];
        if sorted.len() == 1 || (self.target - self.value).abs() > JUMP {
            self.value = self.target;
        }
    }

    fn slew(&mut self) {
        self.value += ((self.target - self.value) * SLEW).clamp(-SLEW, SLEW);
    }
}

#[derive(Default)]
pub(super) struct Clock {
    /// From the client's time to the tick that it simulates.
    lead: Estimate,
    /// From the tick that it shows to the client's time.
    delay: Estimate,
}

fn steps(seconds: f64) -> f64 {
    seconds / f64::from(STEP)
}

impl Clock {
    pub(super) fn observe(&mut self, snapshot: &Snapshot, arrival: Duration) {
        self.lead.add(steps(snapshot.lag as f64 / 1000.0) + LEAD_MARGIN);
        self.delay.add(steps(arrival.as_secs_f64()) - f64::from(snapshot.tick) + DELAY_MARGIN);
    }

    /// Once a step.
    pub(super) fn slew(&mut self) {
        self.lead.slew();
        self.delay.slew();
    }

    pub(super) fn tick_at(&self, time: Duration) -> f64 {
        (steps(time.as_secs_f64()) + self.lead.value).clamp(0.0, f64::from(u32::MAX / 2))
    }

    pub(super) fn time_of(&self, tick: u32) -> Duration {
        Duration::from_secs_f64((f64::from(tick) - self.lead.value).max(0.0) * f64::from(STEP))
    }

    /// From the tick that is shown to the one that is simulated.
    pub(super) fn steps_behind(&self) -> f64 {
        (self.lead.value + self.delay.value).max(0.0)
    }
}

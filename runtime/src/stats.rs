//! Where the time goes, for the overlay and for `--report`.

use std::time::{Duration, Instant};

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::render::Cost;

/// The share of each frame in the figures on screen, which would otherwise flicker too fast to read.
const SMOOTHING: f64 = 0.1;

/// All in milliseconds.
#[derive(Default)]
struct Part {
    calls: u64,
    total: f64,
    worst: f64,
    this_frame: f64,
    recent: Option<f64>,
}

#[derive(Default)]
pub(crate) struct Stats {
    parts: IndexMap<&'static str, Part>,
    frames: u64,
    pub(crate) last: Cost,
    /// The greatest of each count, over all frames.
    pub(crate) most: Cost,
    pub(crate) adapter: Option<String>,
}

impl Stats {
    pub(crate) fn time<T>(&mut self, part: &'static str, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.add(part, started.elapsed());
        result
    }

    pub(crate) fn add(&mut self, part: &'static str, time: Duration) {
        let (part, milliseconds) = (self.parts.entry(part).or_default(), time.as_secs_f64() * 1000.0);
        part.calls += 1;
        part.total += milliseconds;
        part.this_frame += milliseconds;
        part.worst = part.worst.max(milliseconds);
    }

    pub(crate) fn end_frame(&mut self, cost: Cost) {
        self.frames += 1;
        self.last = cost;
        self.most = Cost { draws: self.most.draws.max(cost.draws), triangles: self.most.triangles.max(cost.triangles) };
        for part in self.parts.values_mut() {
            let now = std::mem::take(&mut part.this_frame);
            part.recent = Some(part.recent.map_or(now, |recent| recent + (now - recent) * SMOOTHING));
        }
    }

    /// Each part's milliseconds in a recent frame.
    pub(crate) fn recent(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.parts.iter().map(|(name, part)| (*name, part.recent.unwrap_or(part.this_frame)))
    }

    pub(crate) fn report(&self) -> serde_json::Map<String, Value> {
        let summary = |part: &Part| {
            let mean = part.total / part.calls as f64;
            json!({"calls": part.calls, "mean_ms": mean, "worst_ms": part.worst})
        };
        let parts = self.parts.iter().map(|(name, part)| ((*name).to_owned(), summary(part))).collect();
        let fields = [
            ("adapter", json!(self.adapter)),
            ("frames", json!(self.frames)),
            ("draws", json!(self.most.draws)),
            ("triangles", json!(self.most.triangles)),
            ("parts", Value::Object(parts)),
        ];
        fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }
}

//! Where the time goes, for the overlay and for `--report`.

use std::time::{Duration, Instant};

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::render::{Cost, Gpu, Renderer};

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
pub(crate) struct Parts(IndexMap<&'static str, Part>);

impl Parts {
    fn add(&mut self, part: &'static str, time: Duration) {
        let (part, milliseconds) = (self.0.entry(part).or_default(), time.as_secs_f64() * 1000.0);
        part.calls += 1;
        part.total += milliseconds;
        part.this_frame += milliseconds;
        part.worst = part.worst.max(milliseconds);
    }

    fn end_frame(&mut self) {
        for part in self.0.values_mut() {
            let now = std::mem::take(&mut part.this_frame);
            part.recent = Some(part.recent.map_or(now, |recent| recent + (now - recent) * SMOOTHING));
        }
    }

    /// Each part's milliseconds in a recent frame.
    pub(crate) fn recent(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.0.iter().map(|(name, part)| (*name, part.recent.unwrap_or(part.this_frame)))
    }

    fn report(&self) -> Value {
        let summary = |part: &Part| {
            let mean = part.total / part.calls as f64;
            json!({"calls": part.calls, "mean_ms": mean, "worst_ms": part.worst})
        };
        Value::Object(self.0.iter().map(|(name, part)| ((*name).to_owned(), summary(part))).collect())
    }
}

#[derive(Default)]
pub(crate) struct Stats {
    pub(crate) cpu: Parts,
    pub(crate) gpu: Parts,
    frames: u64,
    pub(crate) last: Cost,
    /// The greatest of each count, over all frames.
    pub(crate) most: Cost,
    /// Its name, and whether it draws on the CPU.
    adapter: Option<(String, bool)>,
}

impl Stats {
    pub(crate) fn time<T>(&mut self, part: &'static str, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.add(part, started.elapsed());
        result
    }

    pub(crate) fn add(&mut self, part: &'static str, time: Duration) {
        self.cpu.add(part, time);
    }

    pub(crate) fn set_adapter(&mut self, gpu: &Gpu) {
        self.adapter = Some((gpu.adapter.get_info().name, gpu.is_software()));
    }

    pub(crate) fn end_frame(&mut self, cost: Cost, renderer: &mut Renderer) {
        self.frames += 1;
        self.last = cost;
        self.most = Cost { draws: self.most.draws.max(cost.draws), triangles: self.most.triangles.max(cost.triangles) };
        self.cpu.end_frame();
        self.take_pass_times(renderer);
    }

    pub(crate) fn take_pass_times(&mut self, renderer: &mut Renderer) {
        for frame in renderer.pass_times() {
            frame.into_iter().for_each(|(group, time)| self.gpu.add(group, time));
            self.gpu.end_frame();
        }
    }

    pub(crate) fn report(&self) -> serde_json::Map<String, Value> {
        let (adapter, is_software) = self.adapter.clone().unzip();
        let fields = [
            ("adapter", json!(adapter)),
            ("adapter_is_software", json!(is_software)),
            ("frames", json!(self.frames)),
            ("draws", json!(self.most.draws)),
            ("triangles", json!(self.most.triangles)),
            ("parts", self.cpu.report()),
            ("gpu", self.gpu.report()),
        ];
        fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }
}

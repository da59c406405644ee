//! A line on the terminal that shows long work going on. Where stderr is not a terminal, nothing is written.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TICK: Duration = Duration::from_millis(100);

/// Shown until it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    /// For work that has no steps to count.
    pub fn new(doing: &str) -> Self {
        let progress = Self::styled(ProgressBar::no_length(), "{spinner} {elapsed:>3} {wide_msg}");
        progress.doing(doing);
        progress
    }

    pub fn of_steps(steps: usize) -> Self {
        Self::styled(ProgressBar::new(steps as u64), "{spinner} {elapsed:>3} [{bar:24}] {pos}/{len} {wide_msg}")
    }

    fn styled(bar: ProgressBar, template: &str) -> Self {
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
        let bar = bar.with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(TICK);
        }
        Self(bar)
    }

    pub fn doing(&self, what: &str) {
        self.0.set_message(what.to_owned());
    }

    pub fn step_done(&self) {
        self.0.inc(1);
    }
}

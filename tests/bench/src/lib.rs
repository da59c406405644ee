//! What the benchmarks share. Each binary measures Paddock and a peer in one run, and prints their ratio against a
//! target. `./dev bench` builds them in release and runs them.

mod builds;
mod circuits;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, ensure};

pub use builds::{build_cost, cold_build_cost};
pub use circuits::{blender_track, most_draws, report_cost, spa, winding_circuit};

/// The checkout.
pub fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

/// A program that was built beside this one, such as `paddock` or `gen-map`.
pub fn program(name: &str) -> Result<Command> {
    let path = std::env::current_exe()?.with_file_name(name).with_extension(std::env::consts::EXE_EXTENSION);
    ensure!(path.exists(), "{} is not built: run `./dev bench`", path.display());
    let mut command = Command::new(path);
    command.current_dir(root());
    Ok(command)
}

/// The folder of real files, if `PADDOCK_CORPUS` names one.
pub fn corpus() -> Option<PathBuf> {
    std::env::var_os("PADDOCK_CORPUS").map(PathBuf::from)
}

/// The stdout of a command that must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// What a whole process used, all its threads together.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub cpu_seconds: f64,
    pub peak_megabytes: f64,
}

/// The cheapest of `runs` runs, as other work on the machine can only add.
pub fn process_cost(command: &mut Command, runs: usize) -> Result<Cost> {
    let costs = (0..runs).map(|_| measure(command)).collect::<Result<Vec<_>>>()?;
    costs.into_iter().min_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds)).context("no runs were asked for")
}

#[cfg(unix)]
fn measure(command: &mut Command) -> Result<Cost> {
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let pid = child.with_context(|| format!("cannot run {command:?}"))?.id() as libc::pid_t;
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, both pointers are to live locals, and nothing else waits for this child.
    let (waited, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid, &mut status, 0, &mut usage), usage)
    };
    ensure!(waited == pid && status == 0, "{command:?} failed");
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let bytes = usage.ru_maxrss as f64 * if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    Ok(Cost { cpu_seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime), peak_megabytes: bytes / 1e6 })
}

#[cfg(not(unix))]
fn measure(_: &mut Command) -> Result<Cost> {
    anyhow::bail!("a process's cost is measured with wait4, which this system lacks")
}

/// This thread's CPU seconds for the quickest of `runs` calls.
pub fn cpu_seconds(runs: usize, mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let start = cpu_time::ThreadTime::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(once).fold(f64::MAX, f64::min)
}

/// Prints each figure against its target, and gives a failing exit status if any missed.
#[derive(Default)]
pub struct Targets {
    missed: bool,
}

impl Targets {
    pub fn at_least(&mut self, what: &str, measured: f64, target: f64) {
        self.record(what, measured, format!("at least {target}"), measured >= target);
    }

    pub fn at_most(&mut self, what: &str, measured: f64, target: f64) {
        self.record(what, measured, format!("at most {target}"), measured <= target);
    }

    fn record(&mut self, what: &str, measured: f64, target: String, met: bool) {
        println!("{} {what}: {measured:.2} ({target})", if met { "met   " } else { "MISSED" });
        self.missed |= !met;
    }

    pub fn exit_code(&self) -> ExitCode {
        if self.missed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

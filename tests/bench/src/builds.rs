//! What `paddock build` costs.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::{process_cost, program};

/// The cheapest of five builds, each after `prepare` has been told its number.
pub fn build_cost(what: &str, project: &Path, prepare: impl Fn(u32) -> Result<()>) -> Result<f64> {
    let mut least = f64::MAX;
    for run in 0..5 {
        prepare(run)?;
        least = least.min(process_cost(program("paddock")?.current_dir(project).arg("build"), 1)?.cpu_seconds);
    }
    println!("{what}: {least:.3} CPU s");
    Ok(least)
}

pub fn cold_build_cost(what: &str, project: &Path) -> Result<f64> {
    let out = project.join("out");
    build_cost(what, project, |_| if out.exists() { Ok(fs::remove_dir_all(&out)?) } else { Ok(()) })
}

//! The circuits that are measured, and the Blender script that they are measured against.

use std::f64::consts::TAU;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use glam::DVec2;

use crate::{Cost, corpus, output, process_cost, root};

/// Metres between a survey's points.
const STEP: f64 = 5.0;

/// A closed survey of about `length` metres: a ring with a bend of 30 m radius or more every 175 m.
pub fn winding_circuit(length: f64) -> String {
    let steps = (length / STEP).round();
    let (mut text, mut at) = ("# x_m,y_m,w_tr_right_m,w_tr_left_m\n".to_owned(), DVec2::ZERO);
    for step in 0..steps as u32 {
        let (share, distance) = (f64::from(step) / steps, f64::from(step) * STEP);
        let heading = TAU * share + 0.8 * libm::sin(TAU * distance / 350.0) + 0.3 * libm::sin(TAU * distance / 140.0);
        let _ = writeln!(text, "{:.3},{:.3},5.5,5.5", at.x, at.y);
        at += DVec2::new(libm::cos(heading), libm::sin(heading)) * STEP;
    }
    text
}

/// Spa's survey, or else a stand-in written to `folder`.
pub fn spa(folder: &Path) -> Result<PathBuf> {
    if let Some(corpus) = corpus() {
        return Ok(std::path::absolute(corpus.join("circuits/tumftm/Spa.csv"))?);
    }
    println!("PADDOCK_CORPUS is not set, so a generated circuit of the same length stands in for Spa");
    let file = folder.join("stand_in.csv");
    std::fs::write(&file, winding_circuit(7e3))?;
    Ok(file)
}

pub fn blender_track(survey: &Path, glb: &Path) -> Command {
    let mut blender = Command::new("blender");
    blender.args(["-b", "--factory-startup", "--python-exit-code", "1", "--python"]);
    blender.arg(root().join("tests/peers/blender_track.py")).arg("--").args([survey, glb]);
    blender
}

/// Measures a command, and prints what it cost.
pub fn report_cost(what: &str, command: &mut Command, runs: usize) -> Result<Cost> {
    let cost = process_cost(command, runs)?;
    println!("{what}: {:.3} CPU s, {:.0} MB", cost.cpu_seconds, cost.peak_megabytes);
    Ok(cost)
}

/// The most draw calls that `play` makes in `folder`: on the grid, and in so many more pictures so many seconds apart.
pub fn most_draws(play: &mut Command, folder: &Path, (pictures, seconds): (usize, u32)) -> Result<f64> {
    let look = format!("wait {seconds} s\nshot view.png\nprint draws\n");
    std::fs::write(
        folder.join("tour.play"),
        format!("autopilot on\nshot view.png\nprint draws\n{}", look.repeat(pictures)),
    )?;
    let printed = output(play.current_dir(folder).args(["--headless", "--script", "tour.play"]))?;
    let draws = printed.lines().filter_map(|line| line.strip_prefix("draws = ")?.parse::<f64>().ok());
    draws.reduce(f64::max).context("the script printed no draws")
}

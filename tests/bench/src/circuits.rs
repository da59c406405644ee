//! The circuits that are measured, and the Blender script that they are measured against.

use std::f64::consts::TAU;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use glam::DVec2;

use crate::{corpus, root};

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

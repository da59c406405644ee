//! A lap of the demo's race, drawn with no window and no read-back, and timed pass by pass on the GPU.

use std::process::ExitCode;

use anyhow::{Context, Result};
use paddock_bench::{Targets, output, program};
use serde_json::Value;

const SIZE: &str = "2560x1440";
const MOST_MILLISECONDS: f64 = 2.0;
/// A software driver takes seconds over a frame, so it draws one in so many steps.
const SOFTWARE_EVERY: &str = "300";
const LAP: &str = "sit car.driver\npress G\nautopilot on\nwait until race.laps > 0 within 150 s\n";

fn main() -> Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    output(program("paddock")?.args(["build", "--out"]).arg(folder.path().join("out")))?;
    std::fs::write(folder.path().join("lap.play"), LAP)?;
    let play = |flags: &[&str]| -> Result<Value> {
        let common = ["play", "--headless", "--out", "out", "--quality", "high", "--report", "report.json"];
        output(program("paddock")?.current_dir(folder.path()).args(common).args(flags))?;
        Ok(serde_json::from_slice(&std::fs::read(folder.path().join("report.json"))?)?)
    };
    let is_software = play(&["--draw", "60", "--size", "64x64"])?["adapter_is_software"] == true;
    let report =
        play(&["--script", "lap.play", "--size", SIZE, "--draw", if is_software { SOFTWARE_EVERY } else { "1" }])?;
    println!("{} frames at {SIZE} on {}, with up to {} draws", report["frames"], report["adapter"], report["draws"]);
    for (heading, key) in [("GPU", "gpu"), ("CPU", "parts")] {
        for (part, times) in report[key].as_object().context("the report has no times")? {
            let [mean, worst] = ["mean_ms", "worst_ms"].map(|key| times[key].as_f64().unwrap_or_default());
            println!("{heading} {part:<12} {mean:>9.3} ms, and at worst {worst:.3}");
        }
    }
    let mut targets = Targets::default();
    if is_software {
        println!("This is no graphics card, so the target of {MOST_MILLISECONDS} ms is not measured.");
    } else {
        let whole = report["gpu"]["whole"]["mean_ms"].as_f64().context("this adapter has no timestamps")?;
        targets.at_most("milliseconds of the GPU in a frame", whole, MOST_MILLISECONDS);
    }
    Ok(targets.exit_code())
}

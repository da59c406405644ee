//! `paddock build` after everyday edits, against a Blender script's one circuit, and how soon a running game shows them.
//! The recipes are the released demo's, so that the work stays fixed.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use paddock_bench::{Targets, blender_track, build_cost, cold_build_cost, output, process_cost, program, root, spa};

const RELEASE: &str = "b538584";

struct Edit {
    what: &'static str,
    file: &'static str,
    /// The text before a number, and that number. Each run adds to it, so none goes back to what has been cached.
    place: (&'static str, u32),
    /// Times as fast as Blender.
    target: f64,
}

const EDITS: [Edit; 3] = [
    Edit {
        what: "a change of mass",
        file: "vehicles/running_gear/sports_gear.yaml",
        place: ("mass: ", 1500),
        target: 25.0,
    },
    Edit { what: "moving a point", file: "tracks/circuit.yaml", place: ("esses: { along: ", 345), target: 10.0 },
    Edit { what: "raising the roof", file: "vehicles/car.yaml", place: ("roof: ", 128), target: 4.0 },
];

impl Edit {
    /// Runs are made in order, from 0.
    fn make(&self, project: &Path, run: u32) -> Result<()> {
        let (path, (key, first)) = (project.join("recipes").join(self.file), self.place);
        let text = fs::read_to_string(&path)?;
        let (before, after) = text.split_once(&format!("{key}{} ", first + run)).context("the recipe has changed")?;
        Ok(fs::write(path, format!("{before}{key}{} {after}", first + run + 1))?)
    }
}

fn released_demo(project: &Path) -> Result<()> {
    fs::create_dir(project)?;
    let archive = project.with_extension("tar");
    output(Command::new("git").current_dir(root()).args(["archive", RELEASE, "recipes", "-o"]).arg(&archive))
        .context("the release's recipes are in git's history, which a shallow clone lacks")?;
    output(Command::new("tar").current_dir(project).arg("-xf").arg(archive)).map(drop)
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Saves each edit under `paddock watch` and a game, which draws a small picture as soon as it has the new build.
fn saves_to_frames(project: &Path) -> Result<()> {
    const RUNS: u32 = 3;
    let start = |arguments: &str| -> Result<_> {
        let mut command = program("paddock")?;
        command.current_dir(project).args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        Ok((BufReader::new(child.stdout.take().context("no output")?).lines(), Running(child)))
    };
    let (mut builds, _watch) = start("watch")?;
    builds.next().context("`paddock watch` ended")??;
    let turn = "wait for build within 60 s\nprint builds\nshot frame.png\nprint draws\n";
    let script = format!("shot frame.png\nprint draws\n{}", turn.repeat(RUNS as usize * EDITS.len()));
    fs::write(project.join("edits.play"), script)?;
    let (mut printed, _game) = start("play --headless --script edits.play --size 320x180 --quality low")?;
    let mut until = |fact: &str| {
        let line = printed.by_ref().map_while(Result::ok).find(|line| line.starts_with(fact));
        line.map(|_| Instant::now()).context("the game ended")
    };
    until("draws")?;
    for edit in &EDITS {
        let mut times = Vec::new();
        for run in 0..RUNS {
            edit.make(project, run)?;
            let saved = Instant::now();
            times.push([until("builds")?, until("draws")?].map(|then| (then - saved).as_secs_f64()));
        }
        times.sort_by(|a, b| a[1].total_cmp(&b[1]));
        let [loaded, drawn] = times[times.len() / 2];
        println!("after {}: in the game {loaded:.2} s after the save, and drawn after {drawn:.2} s", edit.what);
    }
    Ok(())
}

fn main() -> Result<ExitCode> {
    let (folder, mut targets) = (tempfile::tempdir()?, Targets::default());
    let [demo, played] = ["demo", "played"].map(|name| folder.path().join(name));
    released_demo(&demo).and_then(|()| released_demo(&played))?;
    let blender =
        process_cost(&mut blender_track(&spa(folder.path())?, &folder.path().join("peer.glb")), 2)?.cpu_seconds;
    println!("Blender, one circuit: {blender:.3} CPU s");
    let cold = cold_build_cost("from nothing", &demo)?;
    for edit in &EDITS {
        let cost = build_cost(&format!("after {}", edit.what), &demo, |run| edit.make(&demo, run))?;
        targets.at_least(&format!("Blender's circuit over a build after {}", edit.what), blender / cost, edit.target);
    }
    targets.at_least("Blender's circuit over a build from nothing", blender / cold, 3.0);
    saves_to_frames(&played)?;
    Ok(targets.exit_code())
}

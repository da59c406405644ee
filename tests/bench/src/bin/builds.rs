//! `paddock build` of the whole demo against a Blender script's one circuit, and against itself when little has changed.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use paddock_bench::{Targets, blender_track, build_cost, cold_build_cost, process_cost, program, root, spa};

/// Far more materials and assets wear this than any other colour of the demo.
const COLOUR: &str = "#c8161d";

/// A level with `recipes` props, no two alike, each placed `copies` times.
fn props(folder: &Path, recipes: u32, copies: u32) -> Result<f64> {
    let project = folder.join(format!("{recipes} by {copies}"));
    fs::create_dir_all(project.join("recipes"))?;
    let mut level = "extends: builtin:outdoors\nground: { size: 4 km, material: grass }\nprops:\n".to_owned();
    for number in 1..=recipes {
        let prop = format!("extends: builtin:sign\nlet: {{ number: \"{number}\", half_width: 1.7 m + {number} mm }}");
        fs::write(project.join(format!("recipes/sign_{number}.yaml")), prop)?;
        let at = format!("{{ along: 5 m + index * 2 m, across: {number} * 5 m }}");
        level += &format!("  row_{number}: {{ use: sign_{number}, repeat: {copies}, at: {at} }}\n");
    }
    fs::write(project.join("recipes/field.yaml"), level)?;
    cold_build_cost(&format!("{recipes} props, each placed {copies} times"), &project)
}

fn main() -> Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    let demo = folder.path().join("demo");
    paddock_bench::output(program("paddock")?.args(["new", "--demo"]).arg(&demo))?;
    let blender =
        process_cost(&mut blender_track(&spa(folder.path())?, &folder.path().join("peer.glb")), 2)?.cpu_seconds;
    println!("Blender, one circuit: {blender:.3} CPU s");
    let cold = cold_build_cost("the demo from nothing", &demo)?;
    let idle = build_cost("nothing to do", &demo, |_| Ok(()))?;
    let palette = fs::read_to_string(root().join("recipes/palette.yaml"))?;
    let (before, after) = palette.split_once(COLOUR).context("the demo's red has changed")?;
    let repaint = |run| Ok(fs::write(demo.join("recipes/palette.yaml"), format!("{before}#2060c{run}{after}"))?);
    let colour = build_cost("after a colour change", &demo, repaint)?;
    let few = props(folder.path(), 20, 50)?;
    let (more_recipes, more_copies) = (props(folder.path(), 200, 50)?, props(folder.path(), 20, 500)?);

    let mut targets = Targets::default();
    targets.at_least("Blender's circuit over a cold build of the demo", blender / cold, 3.0);
    targets.at_least("a cold build over one with nothing to do", cold / idle, 20.0);
    targets.at_least("a cold build over one after a colour change", cold / colour, 4.0);
    targets.at_most("ten times the prop recipes", more_recipes / few, 12.0);
    targets.at_most("ten times the placements", more_copies / few, 12.0);
    Ok(targets.exit_code())
}

//! Scripts a level through the libraries: a circuit from a formula, with a board before each corner that gives its speed.
//!
//! ```sh
//! cargo run --example scripted_level -- recipes target/clover
//! cargo run -- play --out target/clover --level clover_day
//! ```
//!
//! The first argument is the demo's recipes, which `paddock new --demo` gives too.

use std::f32::consts::{PI, TAU};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use paddock_formats::Out;
use paddock_formats::bulk::Bulk;
use paddock_formats::motion::GRAVITY;
use paddock_formats::track::{Course, Sample};
use paddock_pipeline::{Builtins, Generator, Project};
use serde_json::{Map, Value, json};

const GENERATORS: [Generator; 4] = [gen_map::GENERATOR, gen_audio::GENERATOR, gen_fx::GENERATOR, gen_pose::GENERATOR];

const LEAVES: u8 = 3;
/// A tighter bend than this, in metres, gets a board.
const CORNER_RADIUS: f32 = 90.0;
/// Metres from a board to its corner's apex, and to the edge of the tarmac.
const WARNING: f32 = 110.0;
const CLEARANCE: f32 = 2.0;

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let (recipes, out) = arguments.next().zip(arguments.next()).context("usage: scripted_level RECIPES OUT")?;
    build(&recipes, &out)?;
    println!("Built the level `clover_day` in {}", out.display());
    Ok(())
}

fn build(recipes: &Path, out: &Path) -> Result<()> {
    let mut project = Project::open(recipes, out, Builtins::default())?;

    // An overlay is a recipe that is in no file. JSON is YAML, so `json!` writes one with no care for quoting.
    project.overlay("clover", circuit().to_string())?;
    project.build(&GENERATORS, &["clover".to_owned()])?.warnings.print();

    // What was built can be read back, and can decide what is built next.
    let glb = Out::open(out)?.bytes("map/clover.glb")?;
    let samples = Bulk::read(&glb).and_then(|bulk| bulk.array(Course::BULK_NAME));
    let course = samples.and_then(|samples| Course::new(samples, true)).map_err(|cause| anyhow!(cause))?;

    let level = json!({ "extends": "track_day", "let": { "track": "clover" }, "props": boards(&course) });
    project.overlay("clover_day", level.to_string())?;
    project.build_with_needs(&GENERATORS, &["clover_day".to_owned()])?.warnings.print();
    Ok(())
}

/// A ring whose radius swells into leaves. Bare numbers are metres.
fn circuit() -> Value {
    let count = 12 * LEAVES;
    let point = |index: u8| {
        // The start is between a leaf's tip and the hollow before it, where the road is straightest.
        let turn = TAU * (f32::from(index) - 4.0) / f32::from(count);
        let radius = 230.0 + 70.0 * libm::cosf(f32::from(LEAVES) * turn);
        let (sin, cos) = libm::sincosf(turn);
        json!({ "along": radius * sin, "across": radius * cos, "up": 5.0 * sin })
    };
    json!({ "extends": "dressed_track", "centreline": { "points": (0..count).map(point).collect::<Value>() } })
}

/// A placement of the demo's `sign` before each apex, facing the driver.
fn boards(course: &Course) -> Map<String, Value> {
    let is_apex = |here: &&Sample| {
        let nearby = |other: &&Sample| course.gap(here.distance, other.distance).abs() < WARNING;
        let tightest =
            course.samples().iter().filter(nearby).all(|other| other.curvature.abs() <= here.curvature.abs());
        tightest && here.curvature.abs() * CORNER_RADIUS > 1.0
    };
    let board = |(apex, number): (&Sample, u32)| {
        let road = course.at(apex.distance - WARNING);
        let place = road.point(-road.right_width - CLEARANCE);
        // At 1 g on the racing line.
        let speed = (GRAVITY / apex.line_curvature.abs()).sqrt() * 3.6;
        let words = json!({
            "number": number.to_string(),
            "title": if apex.curvature > 0.0 { "LEFT" } else { "RIGHT" },
            "text": format!("{} km/h", (speed / 10.0).floor() * 10.0),
        });
        // With no `up`, it stands on the land.
        let at = json!({ "along": place.z, "across": place.x });
        let placement =
            json!({ "use": "sign", "with": words, "at": at, "heading": (road.heading() + PI).to_degrees() });
        (format!("turn_{number}"), placement)
    };
    course.samples().iter().filter(is_apex).zip(1..).map(board).collect()
}

#[test]
fn each_leaf_gets_a_board_in_a_level_that_loads() {
    let out = tempfile::tempdir().unwrap();
    build(&Path::new(env!("CARGO_MANIFEST_DIR")).join("recipes"), out.path()).unwrap();
    let built = Out::open(out.path()).unwrap();
    let level: paddock_formats::level::Level = built.load("clover_day").unwrap();
    assert_eq!(level.props.len(), usize::from(LEAVES));
    built.load::<paddock_formats::vehicle::Vehicle>(&level.vehicles[0].asset).unwrap();
}

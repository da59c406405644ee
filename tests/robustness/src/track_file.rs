//! Any file as a CSV, GeoJSON or GPX road gives a track that loads, or a message that names the file.

use paddock_formats::bulk::Bulk;
use paddock_formats::collision::Collision;
use paddock_formats::track::Course;
use paddock_pipeline::{Builtins, Kind, Project};
use serde_json::json;

use crate::{Target, assert_explained};

pub const TRACK_FILE: Target = Target { name: "track_file", check, more_seeds: Vec::new };

/// With no textures to make.
const PALETTE: &str = "kind: palette
materials:
  tarmac: { colour: grey }
  line_white: { colour: white }
  grass: { colour: green }
  rock: { colour: brown }
  concrete: { colour: silver }";

/// Meshing a road takes hundreds of times as long as reading it, so only one input in this many goes so far.
const MESHED: usize = 16;

fn check(input: &[u8]) -> bool {
    let file = tempfile::Builder::new().prefix("survey").tempfile().unwrap();
    std::fs::write(&file, input).unwrap();
    let mut recipe = json!({ "kind": "track", "centreline": { "file": file.path() }, "terrain": { "extent": 50 } });
    if !input.len().is_multiple_of(MESHED) {
        // This is refused straight after the main road has been read and fitted.
        recipe["side_roads"] = json!({ "stop": { "centreline": { "points": [] } } });
    }
    let mut project = Project::builtin("unused", Builtins::default());
    project.overlay("palette", PALETTE).unwrap();
    project.overlay("trial", recipe.to_string()).unwrap();
    let outcome = project.with_job("trial", Kind::Track, gen_map::GENERATOR.build);
    if let Err(errors) = &outcome.result {
        let reached_the_stop = errors.iter().all(|error| error.message().starts_with("a road needs two distinct"));
        assert_explained(errors, &[if reached_the_stop { "trial" } else { "survey" }]);
        return reached_the_stop;
    }
    let glb = &outcome.files["trial.glb"];
    assert!(!Collision::from_glb(glb).unwrap().meshes.is_empty());
    Course::new(Bulk::read(glb).unwrap().array(Course::BULK_NAME).unwrap(), false).unwrap();
    true
}

//! Any file, as a road or as its heights, gives a track that loads, or a message that names the file.
//!
//! Each format has a target of its own, so that the fuzzer keeps a corpus for each.

use paddock_formats::bulk::Bulk;
use paddock_formats::collision::Collision;
use paddock_formats::track::Course;
use paddock_pipeline::{Builtins, Kind, Project};
use serde_json::{Value, json};

use crate::{Target, assert_explained};

const fn target(name: &'static str, check: fn(&[u8]) -> bool) -> Target {
    Target { name, check, more_seeds: Vec::new }
}

/// CSV, GeoJSON and GPX.
pub const TRACK_FILE: Target = target("track_file", road);
pub const OSM_XML: Target =
    Target { more_seeds: || vec![include_bytes!("../../places/park.osm").into()], ..target("osm_xml", road) };
pub const OSM_PBF: Target = target("osm_pbf", road);
pub const OVERPASS: Target = target("overpass", road);
pub const KML: Target = target("kml", road);
pub const TCX: Target = target("tcx", road);
pub const FIT: Target = target("fit", |input| road(&with_checksum(input)));
pub const VBO: Target = target("vbo", road);
pub const NMEA: Target = target("nmea", road);
pub const SVG: Target =
    target("svg", |input| builds(input, "", |file| json!({ "centreline": { "file": file, "length": 900 } })));
pub const SRTM: Target = target("srtm", |input| heights(input, "N10E020.hgt"));
pub const GEOTIFF: Target = target("geotiff", |input| heights(input, ".tif"));
pub const TERRARIUM: Target = target("terrarium", |input| heights(&as_png(input), "-8-142-120.png"));

/// With no textures to make.
const PALETTE: &str = "kind: palette
materials:
  tarmac: { colour: grey }
  line_white: { colour: white }
  grass: { colour: green }
  rock: { colour: brown }
  concrete: { colour: silver }
  plaster: { colour: white }
  roof_tiles: { colour: red }
  window: { colour: navy }
  lake: { colour: blue }";

/// Meshing a road takes hundreds of times as long as reading it, so only one input in this many goes so far.
const MESHED: usize = 16;

fn road(input: &[u8]) -> bool {
    let map = json!({ "pit_lane": {}, "buildings": {}, "water": "lake", "surfaces": { "gravel": "rock" } });
    builds(input, "", |file| json!({ "centreline": { "file": file }, "map": map }))
}

fn heights(input: &[u8], ending: &str) -> bool {
    let road = crate::checkout().join("tests/robustness/seeds/kml/path.kml");
    builds(input, ending, |file| json!({ "centreline": { "file": road }, "terrain": { "elevation": file } }))
}

/// A FIT file with its length and checksum put right, or else hardly any edit would get past them.
fn with_checksum(input: &[u8]) -> Vec<u8> {
    let mut file = input.to_vec();
    if let [14, .., _, _] = file[..]
        && file.len() >= 16
    {
        file.truncate(input.len() - 2);
        file.splice(4..8, (input.len() as u32 - 16).to_le_bytes());
        // A header's own checksum may be zero.
        file[12..14].fill(0);
        let bit = |sum: u16, _| if sum & 1 == 1 { sum >> 1 ^ 0xa001 } else { sum >> 1 };
        file.extend(file.iter().fold(0, |sum, byte| (0..8).fold(sum ^ u16::from(*byte), bit)).to_le_bytes());
    }
    file
}

/// For the same reason, what is no PNG file is taken as the pixels of one.
fn as_png(input: &[u8]) -> Vec<u8> {
    let side = (input.len() / 3).isqrt() as u32;
    let picture = image::RgbImage::from_raw(side, side, input[..3 * (side * side) as usize].into()).unwrap();
    let mut file = std::io::Cursor::new(Vec::new());
    let is_written = !input.starts_with(b"\x89PNG") && picture.write_to(&mut file, image::ImageFormat::Png).is_ok();
    if is_written { file.into_inner() } else { input.into() }
}

/// `recipe` is given the path of a file that holds `input`, and whose name has this `ending`.
fn builds(input: &[u8], ending: &str, recipe: impl FnOnce(&std::path::Path) -> Value) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(format!("survey{ending}"));
    std::fs::write(&file, input).unwrap();
    let mut recipe = recipe(&file);
    (recipe["kind"], recipe["terrain"]["extent"]) = (json!("track"), json!(50));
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

//! Tests of whole tracks, built from text among the demo's recipes.

mod dressing;
mod faults;
mod land;
mod locality;
mod places;
mod random;
mod roads;
mod scatter;
mod soundness;
mod stages;
mod surfaces;

use std::fmt::Write;

use glam::{DVec2, Vec3};
use paddock_formats::track::Course;
use paddock_pipeline::{Builtins, Kind, Project};

use super::Made;

/// Builds the recipe `name`, with `overlays` added to the demo's recipes. An error is given as its text.
fn build_named(name: &str, overlays: &[(&str, &str)]) -> Result<Made, String> {
    let recipes = concat!(env!("CARGO_MANIFEST_DIR"), "/../recipes");
    let mut project = Project::open(recipes, "unused", Builtins::default()).unwrap();
    overlays.iter().for_each(|(name, text)| project.overlay(name, *text).unwrap());
    let outcome = project.with_job(name, Kind::Track, |job| super::make(job, name));
    outcome.result.map_err(|errors| errors.to_string())
}

fn try_build(body: &str) -> Result<Made, String> {
    build_named("trial", &[("trial", &format!("kind: track\n{body}"))])
}

fn build(body: &str) -> Made {
    try_build(body).unwrap_or_else(|errors| panic!("{errors}"))
}

/// Builds `body` round a file that holds `text`.
fn try_build_file(text: &str, body: &str) -> Result<Made, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("road.txt");
    std::fs::write(&path, text).unwrap();
    try_build(&format!("centreline: {{ file: {} }}\n{body}", serde_json::json!(path)))
}

/// A `centreline` key through points given as (across, along).
fn centreline(points: &[(f64, f64)], closed: bool) -> String {
    let points: Vec<String> = points.iter().map(|(x, z)| format!("{{ across: {x:.3}, along: {z:.3} }}")).collect();
    format!("centreline: {{ closed: {closed}, points: [{}] }}\n", points.join(", "))
}

/// A survey file with `half_width` on both sides of each point.
fn survey_file(points: impl IntoIterator<Item = DVec2>, half_width: f64) -> String {
    points.into_iter().fold("# x_m,y_m,w_tr_right_m,w_tr_left_m\n".to_owned(), |mut text, point| {
        writeln!(text, "{},{},{half_width},{half_width}", point.x, point.y).unwrap();
        text
    })
}

/// Kerbs and rails all round, and no more land than a test needs.
const EDGED: &str = "kerbs: { where: everywhere }\nrails: {}\nterrain: { extent: 150 m }\n";

/// An oval whose straights run along Z, at X = 0 and X = 100. It starts at the origin and turns left.
const OVAL: &str = "centreline:\n  points:
    line: { along: 0 }
    braking: { along: 150 }
    north: { along: 200, across: 50 }
    exit: { along: 150, across: 100 }
    back: { along: 0, across: 100 }
    entry: { along: -150, across: 100 }
    south: { along: -200, across: 50 }
    last: { along: -150 }\n";

/// An open road along Z, 600 m long and 8 m wide, whose left is +X.
const STRAIGHT: &str =
    "width: 8 m\ncentreline: { closed: false, points: [{ along: 0, up: 0 }, { along: 600, up: 0 }] }\n";

impl Made {
    /// The colour of each vertex of the nodes whose names start with `prefix`, with its place and its material.
    fn colours(&self, prefix: &str) -> Vec<(Vec3, Vec3, &str)> {
        let meshes = self.built.scene.meshes.iter().filter(|mesh| mesh.name.starts_with(prefix));
        let mut all = Vec::new();
        for primitive in meshes.flat_map(|mesh| &mesh.primitives) {
            let vertices = primitive.geometry.positions.iter().zip(&primitive.geometry.colours);
            all.extend(vertices.map(|(at, colour)| (*at, colour.truncate(), primitive.material.as_str())));
        }
        all
    }

    fn course(&self) -> Course {
        Course::new(self.course.clone(), self.built.track.closed).unwrap()
    }

    /// The triangles of every node whose name starts with `prefix`, in the track's frame.
    fn triangles(&self, prefix: &str) -> Vec<[Vec3; 3]> {
        let scene = &self.built.scene;
        let nodes = scene.nodes.iter().zip(scene.world_transforms()).filter(|(node, _)| node.name.starts_with(prefix));
        let mut triangles = Vec::new();
        for (node, frame) in nodes {
            for geometry in scene.meshes[node.mesh.unwrap()].primitives.iter().map(|primitive| &primitive.geometry) {
                let place = |corner: u32| frame.transform_point3(geometry.positions[corner as usize]);
                triangles.extend(geometry.triangles.iter().map(|corners| corners.map(place)));
            }
        }
        triangles
    }

    /// Where each node whose name starts with `prefix` stands.
    fn placed(&self, prefix: &str) -> Vec<Vec3> {
        self.built
            .scene
            .nodes
            .iter()
            .filter(|node| node.name.starts_with(prefix))
            .map(|node| node.translation)
            .collect()
    }
}

use glam::Vec3;
use paddock_pipeline::scene::Geometry;
use paddock_pipeline::{Builtins, Kind, Project};

use crate::model::Take;
use crate::palette::Palette;

const STOCK: [&str; 9] = ["pine", "scots_pine", "oak", "birch", "palm", "bush", "tuft", "flowers", "boulder"];

/// The one primitive of the stock prop `name`, with `lets`.
fn grown(name: &str, lets: &str, variant: u32) -> Geometry {
    let mut project =
        Project::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../recipes"), "unused", Builtins::default()).unwrap();
    project.overlay("trial", format!("extends: {name}\nlet: {{ {lets} }}")).unwrap();
    let take = Take { variant, ..Take::default() };
    let built = project
        .with_job("trial", Kind::Prop, |job| crate::prop::build(job, job.recipe(), &Palette::of(job, None)?, take));
    let mut mesh = built.result.unwrap().scene.merged(name);
    assert_eq!(mesh.primitives.len(), 1, "{name} takes one draw call");
    mesh.primitives.remove(0).geometry
}

fn extent(geometry: &Geometry, triangles: &[[u32; 3]]) -> Vec3 {
    let points = triangles.as_flattened().iter().map(|corner| geometry.positions[*corner as usize]);
    let (min, max) = points.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
    max - min.with_y(0.0)
}

#[test]
fn a_seed_gives_the_same_plant_and_another_seed_or_variant_another() {
    for name in STOCK {
        let first = grown(name, "", 0);
        assert!(
            first == grown(name, "", 0) && first != grown(name, "seed: 2", 0) && first != grown(name, "", 1),
            "{name}"
        );
        assert!(first.positions.iter().chain(&first.normals).all(|it| it.is_finite()), "{name}");
    }
}

#[test]
fn far_levels_are_cheap_and_keep_the_size() {
    for name in ["pine", "scots_pine", "oak", "birch", "palm", "bush"] {
        let tree = grown(name, "", 0);
        let (counts, whole): (Vec<usize>, _) =
            (tree.lods.iter().map(|(_, it)| it.len()).collect(), extent(&tree, &tree.triangles));
        assert!(
            counts.is_sorted_by(|a, b| a > b) && counts[counts.len() - 1] <= 80 && tree.triangles.len() < 2500,
            "{name}: {counts:?}"
        );
        for (_, level) in &tree.lods {
            let share = extent(&tree, level) / whole;
            assert!(share.y > 0.8 && share.min_element() > 0.55 && share.max_element() < 1.3, "{name}: {share}");
        }
    }
}

#[test]
fn a_tree_is_as_tall_as_it_is_told() {
    for name in ["pine", "scots_pine", "oak", "birch", "palm"] {
        let tree = grown(name, "height: 20 m", 0);
        assert!((18.5..22.0).contains(&extent(&tree, &tree.triangles).y), "{name}: {}", extent(&tree, &tree.triangles));
    }
}

#[test]
fn snow_lies_only_when_it_is_asked_for_and_more_as_more_is() {
    for name in ["pine", "oak", "bush", "tuft", "boulder"] {
        let blue = |snow: f32| {
            let colours = grown(name, &format!("snow: {snow}"), 0).colours;
            (
                colours.iter().map(|colour| colour.z).fold(0.0, f32::max),
                colours.iter().map(|colour| colour.z).sum::<f32>(),
            )
        };
        let [none, some, deep] = [0.0, 0.5, 1.0].map(blue);
        assert!(
            none.0 < 0.35 && none.1 < some.1 && some.1 < deep.1 && deep.0 > 0.7,
            "{name}: {none:?} {some:?} {deep:?}"
        );
    }
}

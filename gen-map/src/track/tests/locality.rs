//! An edit to a road changes nothing that is far from it.

use std::collections::HashMap;

use glam::{IVec3, Vec3Swizzles};
use paddock_pipeline::random;
use rand::Rng;

use super::*;

/// Metres.
const REACH: f32 = 300.0;
const SAME: f32 = 0.01;

/// A lap of 4 km with kerbs, rails, posts, lamps, tyres and trees.
const CIRCUIT: &str = "extends: dressed_track
centreline:
  points:
    line: { along: 0, across: 0, up: 0 }
    a: { along: 300, across: 0, up: 4 }
    b: { along: 620, across: 60, up: 15 }
    c: { along: 900, across: -90, up: 22 }
    d: { along: 1260, across: 40, up: 30 }
    e: { along: 1300, across: 330, up: 24 }
    f: { along: 1000, across: 400, up: 12 }
    g: { along: 930, across: 320, up: 10 }
    h: { along: 600, across: 390, up: 2 }
    i: { along: 200, across: 330, up: -6 }
    j: { along: -300, across: 380, up: -9 }
    k: { along: -370, across: 220, up: -6 }
    entry: { along: -450, across: 180, up: -5 }
    hairpin: { along: -472, across: 158, up: -5 }
    exit: { along: -450, across: 136, up: -4 }
    kink: { along: -370, across: 80, up: -2 }
    l: { along: -250, across: 0, up: 0 }
";

/// Points, to find any that is within `SAME` of another.
struct Cloud(HashMap<IVec3, Vec<Vec3>>);

impl Cloud {
    fn of(points: &[Vec3]) -> Self {
        let mut cells: HashMap<IVec3, Vec<Vec3>> = HashMap::new();
        points.iter().for_each(|point| cells.entry(point.floor().as_ivec3()).or_default().push(*point));
        Self(cells)
    }

    fn has(&self, point: Vec3) -> bool {
        let corner = |nth: i32| point + SAME * (IVec3::new(nth & 1, nth >> 1 & 1, nth >> 2).as_vec3() * 2.0 - 1.0);
        let mut near = (0..8).filter_map(|nth| self.0.get(&corner(nth).floor().as_ivec3())).flatten();
        near.any(|other| other.distance(point) < SAME)
    }
}

/// By kind: a point of each prop that tells its place, turn and size, and the vertices of all but the road's top, whose
/// rubber follows the racing line.
fn landmarks(made: &Made) -> HashMap<String, Vec<Vec3>> {
    let (scene, mut all) = (&made.built.scene, HashMap::<String, Vec<Vec3>>::new());
    for (node, frame) in scene.nodes.iter().zip(scene.world_transforms()) {
        let mesh = &scene.meshes[node.mesh.unwrap()];
        // Pole is on the inside of the first corner, however far off that is.
        let is_grid_box = |at: &Vec3| {
            node.name == "markings" && made.built.track.grid.iter().any(|slot| slot.position.distance(*at) < 4.0)
        };
        if mesh.name != node.name {
            all.entry(mesh.name.clone()).or_default().push(frame.transform_point3(Vec3::ONE));
        } else if !node.name.starts_with("road") {
            for primitive in &mesh.primitives {
                all.entry(primitive.material.clone())
                    .or_default()
                    .extend(primitive.geometry.positions.iter().filter(|at| !is_grid_box(at)));
            }
        }
    }
    all
}

/// Moves one point of `recipe`, and returns how many landmarks were compared.
fn check(recipe: &str, point: &str, by: Vec3) -> usize {
    let line = recipe.lines().find(|line| line.trim_start().starts_with(&format!("{point}: {{ along"))).unwrap();
    let moved = [("along: ", by.z), ("across: ", by.x), ("up: ", by.y)]
        .iter()
        .fold(line.to_owned(), |line, (key, by)| line.replacen(key, &format!("{key}{by} m + 1 m * "), 1))
        .replace(" m,", ",")
        .replace(" m }", " }");
    let both = [recipe.to_owned(), recipe.replace(line, &moved)]
        .map(|text| build_named("trial", &[("trial", &text)]).unwrap());
    let lines = both.each_ref().map(|made| made.course.iter().map(|sample| sample.position).collect::<Vec<_>>());
    let stretch: Vec<Vec3> = (0..2)
        .flat_map(|side| {
            let other = Cloud::of(&lines[1 - side]);
            lines[side].iter().copied().filter(move |point| !other.has(*point))
        })
        .step_by(4)
        .collect();
    assert!((10..lines[0].len() / 4).contains(&stretch.len()), "`{point}` moved {} m of road", 4 * stretch.len());
    let is_far = |point: &&Vec3| stretch.iter().all(|moved| moved.xz().distance(point.xz()) > REACH);
    let (marks, mut compared) = (both.each_ref().map(landmarks), 0);
    for (own, other) in [(&marks[0], &marks[1]), (&marks[1], &marks[0])] {
        for (kind, points) in own {
            let others = other.get(kind).map_or(&[][..], Vec::as_slice);
            let (other, gap) = (Cloud::of(others), |point: &Vec3| {
                others.iter().map(|it| it.distance(*point)).fold(f32::MAX, f32::min)
            });
            let changed: Vec<_> = points.iter().filter(|point| !other.has(**point)).filter(is_far).collect();
            assert!(
                changed.is_empty(),
                "moving `{point}` by {by} changed {} of `{kind}`, such as {} by {} m",
                changed.len(),
                changed[0],
                gap(changed[0])
            );
            compared += points.iter().step_by(50).filter(is_far).count() * 50;
        }
    }
    compared
}

#[test]
fn moving_a_point_changes_nothing_over_300_m_from_the_stretch_that_moved() {
    let stage = include_str!("../../../../recipes/tracks/stage.yaml");
    let on_stage =
        ["spur", "bend", "glade", "straight", "treeline", "traverse", "elbow", "shoulder", "saddle", "plateau"];
    let seeds: usize = std::env::var("PADDOCK_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut random = random::seeded(&format!("locality {seed}"));
        for (recipe, points) in [(stage, &on_stage[..]), (CIRCUIT, &["b", "c", "d", "e", "f", "g", "h", "i", "j"])] {
            let by = Vec3::new(
                random.random_range(-25.0..25.0),
                random.random_range(-3.0..3.0),
                random.random_range(-25.0..25.0),
            );
            let compared = check(recipe, points[random.random_range(0..points.len())], by);
            assert!(compared > 10_000, "{compared}");
        }
    }
}

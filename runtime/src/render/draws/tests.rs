use paddock_formats::level::{Sky, Sun};

use super::*;
use crate::model::{Cluster, Coverage, Detail, Placed, Repeat, Shading};
use crate::render::{Camera, Figure, Quality};

/// A cube of 2 m, whose coarser level strays by 10 cm.
fn shape(blended: bool) -> Shape {
    let detail = |error, indices| Detail {
        error,
        parts: vec![Part {
            indices,
            shading: Shading {
                coverage: if blended { Coverage::Blended } else { Coverage::Solid },
                ..Shading::default()
            },
        }],
    };
    Shape {
        bounds: Aabb { min: -Vec3::ONE, max: Vec3::ONE },
        details: vec![detail(0.0, 0..300), detail(0.1, 300..330)],
    }
}

/// From the origin, looking along +Z.
fn plan(layout: Layout, figures: Vec<Figure>, quads: Vec<Quad>) -> Draws {
    let camera = Camera::looking_at(Vec3::ZERO, Vec3::Z, 1.0);
    let sun = Sun { direction: Vec3::Y, colour: Vec3::ONE, intensity: 1.0 };
    let sky = Sky { zenith: Vec3::ONE, horizon: Vec3::ONE, ground: Vec3::ONE, clouds: 0.0, visibility: 1.0, sun };
    let scene = Scene {
        camera,
        focus: Vec3::ZERO,
        sky,
        time: 0.0,
        scenery: vec![ModelId(0)],
        figures,
        lights: Vec::new(),
        beams: Vec::new(),
        quads,
    };
    Draws::plan(&scene, &[layout], [View::camera(&camera, [1280, 720], &Quality::High.settings())].iter())
}

fn figure(along: f32) -> Figure {
    let transform = Affine3A::from_translation(Vec3::Z * along);
    Figure {
        model: ModelId(0),
        transform,
        joints: Vec::new(),
        materials: Vec::new(),
        uv_shift: None,
        presence: Presence::Whole,
    }
}

fn glass() -> Layout {
    Layout::Jointed { shape: shape(true), rest: Vec::new(), materials: Vec::new() }
}

#[test]
fn copies_are_culled_and_share_one_call_for_each_level_of_detail_that_saves_enough() {
    let calls = |far: usize| {
        let cluster = |along: f32| {
            let transform = Affine3A::from_translation(Vec3::Z * along);
            let copy = Placed { transform, bounds: shape(false).bounds.transformed(&transform), scale: 1.0 };
            Cluster { bounds: copy.bounds, reach: 1.0, copies: vec![copy] }
        };
        let places = [-20.0, 10.0, 200.0, 20.0, 5000.0].into_iter().chain(std::iter::repeat_n(300.0, far));
        let repeats = vec![Repeat { shape: shape(false), clusters: places.map(cluster).collect() }];
        plan(Layout::Scenery { cells: Vec::new(), repeats }, Vec::new(), Vec::new())
    };
    let call = |indices, instances| Draw::Mesh {
        model: ModelId(0),
        part: Part { indices, shading: Default::default() },
        instances,
    };
    assert_eq!(calls(300).opaque[0], [call(0..300, 1..3), call(300..330, 3..304)]);
    assert_eq!(calls(2).opaque[0], [call(0..300, 1..6)]);
}

#[test]
fn marks_come_first_and_then_glass_and_smoke_from_far_to_near() {
    let quad = |along: f32, lying| Quad { corners: [Vec3::Z * along; 4], lying, ..Quad::zeroed() };
    let quads = vec![quad(5.0, 0.0), quad(25.0, 0.0), quad(2.0, 1.0), quad(15.0, 0.0)];
    let draws = plan(glass(), vec![figure(10.0), figure(20.0)], quads);
    let order = draws.blended.iter().flat_map(|draw| match draw {
        Draw::Quads(range) => range.clone().map(|at| draws.quads[at as usize].corners[0].z).collect::<Vec<_>>(),
        Draw::Mesh { instances, .. } => instances.clone().map(|at| draws.instances[at as usize].rows[2][3]).collect(),
    });
    assert_eq!(order.collect::<Vec<_>>(), [2.0, 25.0, 20.0, 15.0, 10.0, 5.0]);
}

#[test]
fn the_glass_of_a_large_field_among_smoke_costs_few_calls() {
    let alongs = (1..=256).map(|place| place as f32 * 3.0);
    let quads = alongs.clone().map(|along| Quad { corners: [Vec3::Z * (along + 1.0); 4], ..Quad::zeroed() });
    let draws = plan(glass(), alongs.map(figure).collect(), quads.collect());
    assert!(draws.blended.len() <= 2 * SORTED_DRAWS + 3, "{}", draws.blended.len());
}

#[test]
fn scattered_cells_are_joined_across_the_smallest_gaps_and_none_is_lost() {
    let parts: Vec<_> =
        (0..900).map(|cell| Part { indices: cell * 3..cell * 3 + 3, shading: Default::default() }).collect();
    let wanted: Vec<_> =
        (0_usize..).zip(&parts).map(|(cell, part)| (part, cell.isqrt() * cell.isqrt() == cell)).collect();
    let runs = joined(&wanted, false);
    assert_eq!(runs.len(), CELL_DRAWS);
    assert_eq!(runs[0].indices, 0..18 * 18 * 3 + 3);
    assert!(
        wanted.iter().all(|(part, seen)| !seen || runs.iter().any(|run| run.indices.contains(&part.indices.start)))
    );
}

use glam::vec3;
use parry3d::query::{PointQuery, Ray, RayCast};
use parry3d::shape::Triangle;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::scene::{Geometry, Mesh, Scene};

fn block(min: Vec3, max: Vec3) -> Geometry {
    let mut block = Geometry::default();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
        let corner = |(first, second): (bool, bool)| {
            let mut is_high = [side; 3];
            (is_high[(axis + 1) % 3], is_high[(axis + 2) % 3]) = if side { (first, second) } else { (second, first) };
            Vec3::select(is_high.into(), max, min)
        };
        block.append(&Geometry {
            positions: [(false, false), (true, false), (true, true), (false, true)].map(corner).to_vec(),
            normals: vec![Vec3::AXES[axis] * if side { 1.0 } else { -1.0 }; 4],
            triangles: vec![[0, 1, 2], [0, 2, 3]],
            ..Geometry::default()
        });
    }
    block
}

/// The least that `measure` gives for any triangle, by trying them all.
fn least(surface: &Surface, measure: impl Fn(Triangle) -> f32) -> f32 {
    (0..surface.triangles.len()).map(|index| measure(surface.corners(index).into())).fold(f32::MAX, f32::min)
}

#[test]
fn a_search_finds_what_parry_finds_among_all_the_triangles() {
    let mut random = Pcg32::seed_from_u64(2);
    let mut within = |most: f32| Vec3::from([(); 3].map(|()| random.random_range(-most..most)));
    let mut hits = 0;
    for count in [1, 4, 5, 17, 300] {
        let triangle = |_| {
            let at = within(2.0);
            [(); 3].map(|()| at + within(0.7))
        };
        let positions: Vec<Vec3> = (0..count).flat_map(triangle).collect();
        let (surface, mut hint) = (Surface::new(&positions, &Vec::from_iter(0..3 * count)), Hint::default());
        for _ in 0..300 {
            let (point, direction) = (within(3.0), within(1.0).normalize());
            let found = surface.nearest(point, (0.0, &mut hint), |_| true).unwrap().point.distance(point);
            assert!((found - least(&surface, |triangle| triangle.distance_to_local_point(point, true))).abs() < 1e-4);
            let found = surface.hit((point, direction, 9.0), [1; 2], |_| true).map_or(f32::MAX, |(_, along)| along);
            let along = |triangle: Triangle| triangle.cast_local_ray(&Ray::new(point, direction), 9.0, true);
            assert!((found - least(&surface, |triangle| along(triangle).unwrap_or(f32::MAX))).abs() < 1e-3);
            hits += usize::from(found < 9.0);
        }
    }
    assert!(hits > 50, "{hits}");
    assert!(Surface::new(&[], &[]).nearest(Vec3::ZERO, (0.0, &mut Hint::default()), |_| true).is_none());
}

/// Gives `check` the first material's positions and full indices, with each of its levels. Returns how many it has.
fn for_each_level(parts: &[(&str, Geometry)], size: f32, check: impl Fn(&[Vec3], &[u32], &Level)) -> usize {
    let mut mesh = Mesh::named("mesh");
    parts.iter().for_each(|(material, geometry)| mesh.add(material, geometry));
    let scene = Scene::default();
    let all: Vec<_> = mesh.primitives.iter().filter_map(|primitive| Indexed::welded(primitive, &scene)).collect();
    let first = all.iter().position(|full| full.material == parts[0].0).unwrap();
    let levels = &levels(&all, Some(size))[first];
    levels.iter().for_each(|level| check(&all[first].attribute(|vertex| vertex.position), &all[first].indices, level));
    levels.len()
}

#[test]
fn no_point_of_a_heap_of_blocks_is_further_from_a_level_than_its_error() {
    let mut random = Pcg32::seed_from_u64(5);
    let mut count = 0;
    for _ in 0..12 {
        let mut within = |most: f32| Vec3::from([(); 3].map(|()| random.random_range(0.0..most)));
        let blocks = [(); 20].map(|()| (within(10.0), within(1.0).map(|side| 0.03 + 3.0 * side * side * side)));
        count += for_each_level(
            &blocks.map(|(at, size)| ("stone", block(at, at + size))),
            30.0,
            |positions, full, level| {
                let coarse = Surface::new(positions, &level.indices);
                let pieces = Pieces::new(positions, full);
                for corners in full.as_chunks::<3>().0.iter().filter(|it| pieces.of(it[0]).diameter() > level.error) {
                    let [a, b, c] = places(positions, *corners);
                    for point in [a, b, c, a.midpoint(b), b.midpoint(c), (a + b + 4.0 * c) / 6.0] {
                        let distance = least(&coarse, |triangle| triangle.distance_to_local_point(point, true));
                        assert!(distance <= 1.2 * level.error + 1e-4, "{distance} m, with an error of {}", level.error);
                    }
                }
            },
        );
    }
    assert!(count >= 12, "{count} levels");
}

#[test]
fn a_window_stays_in_front_of_its_wall_however_it_is_set_in() {
    for depth in [0.0, 0.03, 0.4] {
        let windows = (0..12_u8).map(|at| vec3(f32::from(at % 4), f32::from(at / 4), 0.0) * 3.0);
        let mut parts: Vec<_> =
            windows.map(|at| ("glass", block(at - Vec3::Z * depth, at + vec3(1.4, 1.8, 0.05)))).collect();
        parts.push(("wall", block(vec3(-1.0, -1.0, -9.0), vec3(12.0, 30.0, 0.0))));
        for_each_level(&parts, 31.0, |positions, _, level| {
            let triangles = level.indices.as_chunks().0.iter().map(|corners| places(positions, *corners));
            let shown = triangles.filter(|corners| corners.iter().all(|corner| corner.z > 0.0));
            let area: f32 = shown.map(|corners| area_of(corners).z.max(0.0)).sum();
            assert!(
                level.error >= 1.39 || area > 12.0 * 1.4 * 1.8 - 0.01,
                "{area} m² at {} m, {depth} m deep",
                level.error
            );
        });
    }
}

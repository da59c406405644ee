//! Puts the hill back over a map's tunnel. The terrain has a cutting there, as for any road, and this is its lid.

use glam::Vec3;
use paddock_formats::collision::CollisionMesh;
use paddock_pipeline::scene::{Geometry, Mesh};

use super::add_quad;
use super::terrain::{Hint, Terrain};
use crate::track::context::Context;
use crate::track::dressing::Tunnel;
use crate::track::land::landscape::Landscape;
use crate::track::road::{LEFT, RIGHT};
use crate::track::survey::to_world;

/// Metres between cross-sections.
const SPACING: f64 = 6.0;
/// Metres from the verge that a lid reaches at most, and the steps in which its edge is looked for.
const REACH: (f64, f64) = (150.0, 2.0);
/// Metres by which the hill must stand over a tunnel somewhere. Otherwise that is a gallery, and is left bare.
const LEAST_COVER: f64 = 1.0;

pub(in crate::track) fn add(context: &mut Context, tunnels: &[Tunnel], landscape: &Landscape, terrain: &Terrain) {
    let (network, road, layers) = (landscape.network, landscape.network.main(), &landscape.land.layers);
    for (number, Tunnel { reach, roof }) in (1..).zip(tunnels) {
        let pieces = (reach.length() / (SPACING * road.scale)).ceil();
        let distances = (0..=pieces as u32).map(|piece| reach.from + reach.length() * f64::from(piece) / pieces);
        let stations: Vec<_> = distances.map(|distance| (road.at(distance), road.index_at(distance))).collect();
        if stations.iter().all(|(station, _)| landscape.natural(station.at) < station.height + roof + LEAST_COVER) {
            continue;
        }
        // From the left: the cutting's top, over the wall, over the middle, and the same on the right.
        let section = |(station, index): &(crate::track::road::Station, usize)| {
            let over = |side: usize, out: f64| {
                let at = station.beside(side, out);
                to_world(at, landscape.natural(at).max(station.height + roof + 0.05))
            };
            let [left, right] = [LEFT, RIGHT].map(|side| {
                let wall = network.verges[0][side][*index].outer;
                let places = (1..=(REACH.0 / REACH.1) as u32)
                    .map(|step| station.beside(side, wall + f64::from(step) * REACH.1 * road.scale));
                // It stops short of any other stretch of road.
                let free = places.take_while(|at| network.is_clear(*at, 1.0, |_, _, verge| verge.outer));
                let mut ground = free.map_while(|at| Some((at, terrain.height(at)?)));
                let mut last = (station.beside(side, wall), station.height);
                ground.find(|it| {
                    last = *it;
                    it.1 > landscape.natural(it.0) - 0.5
                });
                [to_world(last.0, last.1 - 0.3), over(side, wall)]
            });
            [left[0], left[1], over(LEFT, 0.0), right[1], right[0]]
        };
        let sections: Vec<[Vec3; 5]> = stations.iter().map(section).collect();
        let (mut lid, mut faces) = (Geometry::default(), Geometry::default());
        for pair in sections.windows(2) {
            (0..4).for_each(|face| {
                add_quad(&mut lid, [pair[0][face], pair[0][face + 1], pair[1][face + 1], pair[1][face]])
            });
        }
        for (end, is_last) in [(0, false), (sections.len() - 1, true)] {
            let (top, level) = (sections[end], stations[end].0.height as f32);
            for face in 0..4 {
                let foot = |at: Vec3| {
                    at.with_y(at.y.min(if face % 3 == 0 { level - 1.0 } else { level + *roof as f32 - 0.1 }))
                };
                let [a, b] = if is_last { [top[face + 1], top[face]] } else { [top[face], top[face + 1]] };
                add_quad(&mut faces, [a, foot(a), foot(b), b]);
            }
        }
        let beside = crate::track::survey::to_plan(sections[sections.len() / 2][0]);
        let surface = layers.material(terrain.probe(beside, layers, &mut Hint::default()).map_or(0, |hit| hit.layer));
        let mut mesh = Mesh::named(format!("overburden_{number}"));
        for (geometry, surface) in [(lid, surface), (faces, layers.material(layers.count() - 1))] {
            mesh.add(context.name_of(surface), &geometry);
            let (surfaces, Geometry { positions, triangles, .. }) = (vec![surface; geometry.triangles.len()], geometry);
            context.scene.collision.meshes.push(CollisionMesh { positions, triangles, surfaces });
        }
        context.scene.add_shape(mesh.name.clone(), None, mesh);
    }
}

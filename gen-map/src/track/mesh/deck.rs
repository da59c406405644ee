//! What holds a bridge up: the deck's sides and underside, an abutment at each end, and piers.

use glam::Vec3;
use paddock_formats::collision::{CollisionMesh, Shape};
use paddock_pipeline::scene::{Geometry, Mesh, Scene};

use super::add_quad;
use super::terrain::Terrain;
use crate::track::bridge::DECK_DEPTH;
use crate::track::network::Network;
use crate::track::road::{LEFT, RIGHT, SIDES, Station};
use crate::track::survey::{to_plan, to_world};

/// The least metres between piers, and a pier's thickness.
const PIER_SPACING: f64 = 14.0;
const PIER_THICKNESS: f64 = 0.9;
/// Metres that an abutment reaches below the deck. The bank buries most of it.
const ABUTMENT_DEPTH: f32 = 3.0;

pub(in crate::track) fn add(
    scene: &mut Scene,
    network: &Network,
    ribs: &[Vec<usize>],
    terrain: &Terrain,
    material: &str,
) {
    for (number, deck) in network.decks.iter().enumerate() {
        let (road, verges) = (&network.roads[deck.road], &network.verges[deck.road]);
        let indices = || deck.range.clone().map(|index| road.series().held(index));
        let section = |index: usize| {
            let [left, right] = SIDES.map(|side| road.stations[index].point(side, verges[side][index].outer));
            [left, left - Vec3::Y * DECK_DEPTH as f32, right - Vec3::Y * DECK_DEPTH as f32, right]
        };
        let sections: Vec<[Vec3; 4]> =
            indices().filter(|index| ribs[deck.road].binary_search(index).is_ok()).map(section).collect();
        let mut geometry = Geometry::default();
        for (from, to) in sections.iter().zip(sections.iter().skip(1)) {
            (0..3).for_each(|face| add_quad(&mut geometry, [from[face], to[face], to[face + 1], from[face + 1]]));
        }
        for (section, [a, b]) in
            sections.first().map(|at| (at, [1, 2])).into_iter().chain(sections.last().map(|at| (at, [2, 1])))
        {
            let down = Vec3::NEG_Y * ABUTMENT_DEPTH;
            add_quad(&mut geometry, [section[a], section[b], section[b] + down, section[a] + down]);
        }
        let surface = scene.collision.surface(material);
        scene.collision.meshes.push(CollisionMesh {
            positions: geometry.positions.clone(),
            triangles: geometry.triangles.clone(),
            surfaces: vec![surface; geometry.triangles.len()],
        });
        let mut since_pier = PIER_SPACING / 2.0;
        for station in indices().map(|index| &road.stations[index]) {
            since_pier += road.step;
            if since_pier >= PIER_SPACING
                && let Some(points) = add_pier(&mut geometry, network, terrain, station)
            {
                scene.collision.add_solid(Shape::Hull { points }, material);
                since_pier = 0.0;
            }
        }
        let mut mesh = Mesh::named(format!("bridge_{number}"));
        mesh.add(material, &geometry);
        scene.add_shape(mesh.name.clone(), None, mesh);
    }
}

/// Adds a wall across the deck's middle half, if it clears every verge below. Returns its corners.
fn add_pier(geometry: &mut Geometry, network: &Network, terrain: &Terrain, station: &Station) -> Option<Vec<Vec3>> {
    let ahead = station.forward() * PIER_THICKNESS / 2.0;
    let tops = [(RIGHT, -ahead), (RIGHT, ahead), (LEFT, ahead), (LEFT, -ahead)].map(|(side, shift)| {
        let out = 0.6 * station.widths[side];
        to_world(station.beside(side, out) + shift, station.height_beside(side, out) - DECK_DEPTH / 2.0)
    });
    let mut lowest = f64::INFINITY;
    for point in tops.map(to_plan).into_iter().chain([station.at]) {
        let is_below = |other: &Station| other.height < station.height - 2.0;
        if !network.is_clear(
            point,
            0.3,
            |other, _, verge| if is_below(other) { verge.outer } else { f64::NEG_INFINITY },
        ) {
            return None;
        }
        lowest = lowest.min(terrain.height(point)?);
    }
    let feet = tops.map(|top| top.with_y(lowest as f32 - 0.5));
    (0..4).for_each(|face| add_quad(geometry, [feet[face], feet[(face + 1) % 4], tops[(face + 1) % 4], tops[face]]));
    Some([tops, feet].concat())
}

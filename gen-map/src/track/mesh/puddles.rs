//! Puddles on a wet road: glossy blobs just above it, in the wheel tracks and along the edges.

use std::f64::consts::TAU;

use glam::{DVec2, Vec3, Vec3Swizzles};
use paddock_pipeline::scene::{Geometry, Mesh};

use super::paint::LIFT;
use super::strip::Ribbon;
use crate::track::context::Context;
use crate::track::noise::Noise;
use crate::track::road::{LEFT, RIGHT};
use crate::track::survey::rotor;

/// The chance of one at each station of a soaked road that is hard, and loose.
const CHANCE: [f64; 2] = [0.06, 0.13];
/// Water runs off a road whose rise over run is more than this.
const STEEPEST: f64 = 0.1;
/// Half the width and half the length of the largest, in metres.
const LARGEST: DVec2 = DVec2::new(0.85, 2.4);
const CORNERS: u32 = 14;
/// The share of the road's colour that shows through the water: in the middle, and at the edge.
const SHALLOW: [f32; 2] = [0.1, 0.6];

pub(in crate::track) fn add(context: &mut Context, ribbons: &[Ribbon], wet: f64) {
    let (mut geometry, water) = (Geometry::default(), context.palette.blend("puddle"));
    for &Ribbon { road, surfacing, .. } in ribbons {
        let (mut free_from, one_colour) = (LARGEST.y * road.scale, context.colour_of(surfacing.coats[0].material));
        for (index, station) in road.stations.iter().enumerate() {
            let lot = |nth: u64| Noise(nth).lot(station.at / 64.0);
            let half = LARGEST * DVec2::new(0.4 + 0.6 * lot(1), 0.3 + 0.7 * lot(2)) * road.scale;
            let is_level = road.grade(index).abs().max(station.crossfall.abs()) < STEEPEST;
            let has_room = station.distance - half.y > free_from && station.distance + half.y < road.length();
            let chance = wet * CHANCE[usize::from(surfacing.coats[index].is_loose)];
            if lot(0) > chance || !is_level || !has_room || station.mouth == [true; 2] || station.width() < 4.0 * half.x
            {
                continue;
            }
            free_from = station.distance + half.y;
            let middle =
                half.x - station.widths[RIGHT] + lot(3) * (station.widths[LEFT] + station.widths[RIGHT] - 2.0 * half.x);
            let rim = (0..CORNERS).map(|nth| rotor(TAU * f64::from(nth) / f64::from(CORNERS)));
            let rim = rim.map(|way| way * half * (0.75 + 0.3 * Noise(4).at(station.at + way * 1.2)).min(1.0));
            let (first, colour) =
                (geometry.positions.len() as u32, surfacing.colours.get(index).unwrap_or(&one_colour));
            for (nth, away) in std::iter::once(DVec2::ZERO).chain(rim).enumerate() {
                // Above the paint as well as the road.
                let position = road.at(station.distance + away.y).point_at(middle - away.x) + Vec3::Y * 1.4 * LIFT;
                geometry.positions.push(position);
                geometry.normals.push(Vec3::Y);
                geometry.uvs.push(position.xz());
                geometry.colours.push(water.vertex(water.colour.lerp(*colour, SHALLOW[nth.min(1)])));
            }
            geometry
                .triangles
                .extend((0..CORNERS).map(|nth| [first, first + 1 + nth, first + 1 + (nth + 1) % CORNERS]));
        }
    }
    if !geometry.triangles.is_empty() {
        let mut mesh = Mesh::named("puddles");
        mesh.add(&water.material, &geometry);
        context.scene.add_shape("puddles", None, mesh);
    }
}

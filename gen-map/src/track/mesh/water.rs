//! The surface of a map's sea, lakes and rivers: the terrain's own triangles, wherever they dip under it, laid flat.

use glam::{DVec2, Vec3, Vec3Swizzles};
use paddock_pipeline::scene::{Geometry, Mesh, Scene};

use super::terrain::Terrain;
use crate::track::land::waters::MappedWater;
use crate::track::survey::to_world;

/// Metres that the sea goes on past the land's edge, which is into the haze.
const HORIZON: f64 = 12e3;

pub(super) fn add(scene: &mut Scene, water: &MappedWater, terrain: &Terrain, material: &str) {
    let Some(level) = water.level else { return };
    let is_wet = |(at, height): &(DVec2, f64)| *height < level && water.ashore(*at) < 0.0;
    let mut corners: Vec<DVec2> =
        terrain.triangles().filter(|it| it.iter().any(is_wet)).flatten().map(|(at, _)| at).collect();
    let (middle, count) = terrain.rim().fold((DVec2::ZERO, 0.0), |(sum, count), [(at, _), _]| (sum + at, count + 1.0));
    for [(from, _), (to, _)] in terrain.rim().filter(|ends| water.is_sea && ends.iter().all(is_wet)) {
        let far = |at: DVec2| at + (at - middle / count).normalize_or_zero() * HORIZON;
        corners.extend([from, to, far(to), from, far(to), far(from)]);
    }
    let positions: Vec<Vec3> = corners.into_iter().map(|at| to_world(at, level)).collect();
    let geometry = Geometry {
        normals: vec![Vec3::Y; positions.len()],
        uvs: positions.iter().map(|position| position.xz()).collect(),
        triangles: (0..positions.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect(),
        positions,
        ..Geometry::default()
    };
    if !geometry.triangles.is_empty() {
        let mut mesh = Mesh::named(format!("water_{}", water.name));
        mesh.add(material, &geometry);
        scene.add_shape(mesh.name.clone(), None, mesh);
    }
}

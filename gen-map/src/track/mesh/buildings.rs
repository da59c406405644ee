//! Raises a map's buildings on the terrain. They are drawn in chunks, with their colours in their vertices.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2, Vec3};
use paddock_formats::collision::CollisionMesh;
use paddock_pipeline::Result;
use paddock_pipeline::scene::{Geometry, Mesh};

use super::terrain::Terrain;
use super::{Chunk, add_quad};
use crate::solid::{Building, Roof, Windows};
use crate::track::context::{Context, or_stock};
use crate::track::import::ShapeKind;
use crate::track::land::landscape::Landscape;
use crate::track::noise::Noise;
use crate::track::place::buildings::{Plot, Wing};
use crate::track::place::spec::BuildingsSpec;
use crate::track::polygon;
use crate::track::series::smoothstep;
use crate::track::survey::{to_plan, to_world};

/// All in metres: a storey's height, the spacing of windows, and how far the walls go under the lowest corner.
const STOREY: f64 = 3.1;
const WINDOW_SPACING: f32 = 3.0;
const FOOTING: f32 = 5.0;
/// Metres from the road within which a wall has framed windows, plain ones, and a band of glass for each storey.
const WINDOW_SIGHT: [f64; 3] = [32.0, 130.0, 750.0];
/// Where the map does not say, a building has a pitched roof if it has no more storeys and square metres than these.
const PITCHED: (u32, f64) = (4, 700.0);
const PITCH_SLOPE: f32 = 0.45;
/// The share of the taller buildings that have balconies.
const WITH_BALCONIES: f64 = 0.6;

/// The storeys of a building that the map gives no height: more in a dense town, and on a larger plot.
fn guessed_storeys(area: f64, built_up: f64, lot: f64) -> f64 {
    let (density, size) = (smoothstep((built_up - 0.05) / 0.15), smoothstep((area - 80.0) / 400.0));
    let sprawl = smoothstep((area - 2000.0) / 3000.0);
    1.4 + lot * 0.6 + density * (1.4 + size * (2.0 + 8.0 * lot * lot * (1.0 - sprawl)))
}

/// Returns how many it raised.
pub(in crate::track) fn add(
    context: &mut Context,
    spec: &BuildingsSpec,
    plots: &[Plot],
    (landscape, terrain): (&Landscape, &Terrain),
) -> Result<u32> {
    let (network, scale) = (landscape.network, landscape.network.main().scale);
    let surface = context.material(spec.walls.as_ref(), "plaster");
    let [roofing, glazing] =
        [(&spec.roofing, "roof_tiles"), (&spec.glazing, "window")].map(|(name, stock)| or_stock(name.as_ref(), stock));
    [&roofing, &glazing].into_iter().try_for_each(|name| context.palette.check(name))?;
    let (walls, colour) = (context.palette.blend(context.name_of(surface)), |name| context.palette.colour(name));
    let mut paints: Vec<Vec3> = spec.colours.iter().map(colour).collect::<Result<_>>()?;
    paints.extend(paints.is_empty().then_some(walls.colour));
    let [joinery, flat_roof] = [or_stock(spec.joinery.as_ref(), "white"), or_stock(spec.flat_roofs.as_ref(), "grey")];
    let [joinery, flat_roof] = [colour(&joinery)?, colour(&flat_roof)?];

    let (mut chunks, mut solid, mut count) = (BTreeMap::<Chunk, Mesh>::new(), Geometry::default(), 0);
    let road_near = |at: DVec2| network.nearest_centre(Some(0), at, f64::INFINITY).map(|(key, _)| network.station(key));
    for plot in plots {
        let ShapeKind::Building { height, storeys, has_pitched_roof } = plot.kind else { continue };
        let ground = |wing: &Wing, at: DVec2| match wing.over_tunnel {
            Some(roof) => Some(road_near(at)?.height + roof - 0.1 * scale),
            None => terrain.height(at),
        };
        let feet = plot.wings.iter().map(|wing| wing.walls.iter().map(|at| ground(wing, *at)).collect());
        let Some(feet): Option<Vec<Vec<f64>>> = feet.collect() else { continue };
        let (centre, lots) = (plot.bounds.centre, Noise::named("buildings"));
        let [size_lot, paint_lot, style_lot] = [0, 1, 2].map(|nth| lots.fork(nth, 0).lot(centre));
        let area = plot.wings.iter().map(|wing| polygon::area(&wing.walls)).sum::<f64>() / (scale * scale);
        let guess = || guessed_storeys(area, landscape.land.layers.uses.built_up(centre), size_lot);
        let height = height.unwrap_or_else(|| STOREY * storeys.unwrap_or_else(guess).round()) * scale;
        let all = || feet.iter().flatten().copied();
        let (lowest, highest) = (all().fold(f64::MAX, f64::min), all().fold(f64::MIN, f64::max));
        // On a slope it has more storeys downhill, and is never buried uphill.
        let top = ((lowest + highest) / 2.0 + height).max(highest + height.min(2.0 * STOREY * scale));
        let is_small = (height / scale / STOREY).round() as u32 <= PITCHED.0 && area < PITCHED.1;
        let is_pitched = has_pitched_roof.unwrap_or(is_small) && plot.wings.len() == 1;
        let paint = paints[(paint_lot * paints.len() as f64) as usize];

        let mesh = chunks.entry(Chunk::holding(to_world(centre, 0.0), 0.0, (plot.from_road / 2.0) as f32)).or_default();
        for (wing, feet) in plot.wings.iter().zip(&feet) {
            let floor =
                feet.iter().copied().fold(if wing.over_tunnel.is_some() { f64::MIN } else { f64::MAX }, |a, b| {
                    if wing.over_tunnel.is_some() { a.max(b) } else { a.min(b) }
                });
            let storeys = ((top - floor) / scale / STOREY).round().clamp(1.0, 200.0);
            let local = |at: &DVec2| (DVec2::new(centre.y - at.y, at.x - centre.x) / scale).as_vec2();
            let building = Building {
                walls: wing.walls.iter().map(local).collect(),
                storeys: storeys as u32,
                storey: ((top - floor) / scale / storeys) as f32,
                roof: if !is_pitched {
                    Roof::Flat
                } else if wing.walls.len() == 4 {
                    Roof::Gabled
                } else {
                    Roof::Hipped
                },
                slope: PITCH_SLOPE,
                spacing: WINDOW_SPACING,
                footing: FOOTING,
            };
            let windows = |from: Vec2, to: Vec2| {
                let [middle, outward] =
                    [from.midpoint(to), (from - to).perp()].map(|it| DVec2::new(it.y.into(), (-it.x).into()));
                let to_road =
                    road_near(centre + middle * scale).map_or(DVec2::MAX, |it| (it.at - centre) / scale - middle);
                // A wall that has its back to the nearest road is seen only from further off.
                let away = to_road.length()
                    * if to_road.dot(outward) < -0.3 * to_road.length() * outward.length() { 3.0 } else { 1.0 };
                let has_balconies = !is_small && style_lot < WITH_BALCONIES && away < 2.0 * WINDOW_SIGHT[1];
                match WINDOW_SIGHT.iter().position(|sight| away < *sight) {
                    Some(_) if has_balconies && from.distance(to) > 2.0 * WINDOW_SPACING => Windows::Balconies,
                    Some(0) => Windows::Framed,
                    Some(1) => Windows::Plain,
                    _ if to_road.length() < WINDOW_SIGHT[2] => Windows::Bands,
                    _ => Windows::None,
                }
            };
            // An outline that touches itself has no roof, and is left out.
            let Ok(faces) = building.faces(windows) else { continue };
            let roof = if is_pitched { (roofing.as_str(), None) } else { (walls.material.as_str(), Some(flat_roof)) };
            let finishes = [
                (walls.material.as_str(), Some(paint)),
                roof,
                (glazing.as_str(), None),
                (walls.material.as_str(), Some(joinery)),
            ];
            for (faces, (material, colour)) in faces.iter().zip(finishes).filter(|(faces, _)| !faces.faces.is_empty()) {
                let mut geometry = Geometry::default();
                faces.draw(0, Vec3::ZERO, &mut geometry);
                for position in &mut geometry.positions {
                    let is_foot = position.y <= -FOOTING;
                    *position = *position * scale as f32 + to_world(centre, floor);
                    if is_foot && wing.over_tunnel.is_some() {
                        position.y = ground(wing, to_plan(*position)).unwrap_or(floor) as f32;
                    }
                }
                geometry.colours =
                    colour.map(|it| vec![walls.vertex(it); geometry.positions.len()]).unwrap_or_default();
                mesh.add(material, &geometry);
            }
            let foot = if wing.over_tunnel.is_some() { floor } else { floor - f64::from(FOOTING) * scale };
            for [from, to] in polygon::sides(&wing.walls) {
                add_quad(
                    &mut solid,
                    [to_world(from, foot), to_world(to, foot), to_world(to, top), to_world(from, top)],
                );
            }
        }
        count += 1;
    }
    for (chunk, mesh) in chunks.into_iter().filter(|(_, mesh)| !mesh.primitives.is_empty()) {
        context.scene.add_shape(chunk.name("buildings"), None, Mesh { name: chunk.name("buildings"), ..mesh });
    }
    let (surfaces, Geometry { positions, triangles, .. }) = (vec![surface; solid.triangles.len()], solid);
    context.scene.collision.meshes.extend((!triangles.is_empty()).then_some(CollisionMesh {
        positions,
        triangles,
        surfaces,
    }));
    Ok(count)
}

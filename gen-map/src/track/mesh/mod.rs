//! Turns a network of roads into triangles.

pub(super) mod buildings;
mod cover;
mod deck;
mod ground;
mod lattice;
pub(super) mod overburden;
mod paint;
mod puddles;
pub(super) mod rail;
mod rib;
mod ribs;
pub(super) mod section;
mod strip;
pub(super) mod terrain;
mod water;

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3};
use paddock_pipeline::scene::Geometry;

use self::ground::Ground;
use self::strip::Ribbon;
use self::terrain::Terrain;
use super::context::Context;
use super::land::landscape::Landscape;
use super::layout::Layout;
use super::race::RacingLine;
use super::spec::Spec;

/// The side of a chunk in metres: small enough to cull, and large enough that a circuit has only dozens.
const CHUNK: f32 = 256.0;
/// The side of a chunk of the big triangles far from the road.
const FAR_CHUNK: f32 = 2048.0;

pub(super) struct Meshed {
    pub(super) terrain: Terrain,
    /// The line of each rail.
    pub(super) rails: Vec<Vec<Vec3>>,
    pub(super) posts: u32,
}

/// Adds to the scene all but the props.
pub(super) fn add(
    context: &mut Context,
    spec: &Spec,
    (layout, line): (&Layout, &RacingLine),
    landscape: &Landscape,
    wet: f32,
) -> Meshed {
    let (network, land, bridges) = (&layout.network, landscape.land, spec.terrain.bridge_material.as_ref());
    let has_decks = !network.decks.is_empty() || bridges.is_some();
    let deck = if has_decks { context.material(bridges, "concrete") } else { land.layers.material(0) };
    let banks: BTreeSet<u16> = network.verges.iter().flatten().flatten().filter_map(|verge| verge.bank_style).collect();
    let bank_colours: BTreeMap<u16, Vec3> = banks.into_iter().map(|bank| (bank, context.colour_of(bank))).collect();
    let ribbon = |index: usize| Ribbon {
        road: &network.roads[index],
        verges: &network.verges[index],
        surfacing: &layout.surfacing[index],
        racing_line: (index == 0).then_some(line),
        kerbs: &layout.styles.kerbs,
        bank_colours: &bank_colours,
        deck,
    };
    let ribbons: Vec<Ribbon> = (0..network.roads.len()).map(ribbon).collect();
    let ribs: Vec<Vec<usize>> = ribbons.iter().map(ribs::choose).collect();
    let mut ground = Ground::default();
    let seams = strip::add(&mut ground, network, &ribs, &ribbons);
    let (terrain, deck) = (Terrain::add(&mut ground, landscape, &seams), context.name_of(deck).to_owned());
    ground.add_to(&mut context.scene, network.main().length() as f32, &context.palette);
    paint::add(&mut context.scene, &ribbons, &layout.start);
    if wet > 0.0 {
        puddles::add(context, &ribbons, wet.into());
    }
    land.lakes.iter().for_each(|lake| lake.add_to(&mut context.scene, land.cell));
    if let Some(material) = spec.map.as_ref().and_then(|map| map.water.as_ref()).filter(|_| !land.waters.is_empty()) {
        context.material(Some(material), "");
        land.waters.iter().for_each(|it| water::add(&mut context.scene, it, &terrain, material));
    }
    deck::add(&mut context.scene, network, &ribs, &terrain, &deck);
    let (posts, rails) = rail::add(&mut context.scene, network, &ribs, &layout.styles.rails);
    Meshed { terrain, rails, posts }
}

/// A square of the map, whose triangles are drawn or culled together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Chunk {
    far: bool,
    cell: [i32; 2],
}

impl Chunk {
    /// The chunk for something `size` metres across, and so many `from_road`.
    fn holding(centre: Vec3, size: f32, from_road: f32) -> Self {
        let far = size > CHUNK / 4.0 || from_road > CHUNK / 4.0;
        Self { far, cell: [centre.x, centre.z].map(|at| (at / if far { FAR_CHUNK } else { CHUNK }).floor() as i32) }
    }

    fn name(self, part: &str) -> String {
        format!("{part}{}_{}_{}", if self.far { "_far" } else { "" }, self.cell[0], self.cell[1])
    }
}

/// Adds a flat face whose corners run anticlockwise.
fn add_quad(geometry: &mut Geometry, corners: [Vec3; 4]) {
    let first = geometry.positions.len() as u32;
    let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(Vec3::Y);
    let (u, v) = normal.any_orthonormal_pair();
    geometry.positions.extend(corners);
    geometry.normals.extend([normal; 4]);
    geometry.uvs.extend(corners.map(|corner| Vec2::new(corner.dot(u), corner.dot(v))));
    geometry.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
}

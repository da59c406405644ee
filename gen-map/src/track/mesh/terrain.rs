//! The land between and around the roads.
//!
//! It is one constrained Delaunay triangulation whose constraints are the ribbons' own outer edges, so it shares
//! their vertices and has a hole where they lie: it can neither gap nor poke through. Its other points lie on
//! lattices that double in spacing away from the road, so its size follows the road's length and not the map's area.

use std::collections::HashSet;
use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, I64Vec2, Vec2};
use spade::handles::{FixedFaceHandle, FixedVertexHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, PositionInTriangulation, Triangulation};

use super::ground::{Finish, Ground, Part};
use super::relief::{Noise, Relief};
use super::strip::Seam;
use crate::track::bridge::DECK_DEPTH;
use crate::track::footprint::Footprint;
use crate::track::network::Network;
use crate::track::road::{SIDES, Station};
use crate::track::series::{mix, smoothstep};
use crate::track::survey::{to_plan, to_world};
use crate::track::verge::Verge;

/// Metres over which the land goes from a verge's height to its own.
const BANK: f64 = 32.0;
/// Roads within about this many metres of a place all have a say in its height.
const LIE_SOFTENING: f64 = 45.0;
/// Metres from a high road at which the land has fallen half way to the lowest road.
const LIE_REACH: f64 = 450.0;
/// Each lattice reaches this many of its own cells from the road: the finest two, and the rest.
const LATTICE_REACH: [i64; 2] = [3, 6];
/// Ground whose normal has less than this upward is bare rock. It is a slope of 41 degrees.
const STEEP: f32 = 0.75;
/// Metres between the points that hold a clearing's outline.
const CLEARING_SPACING: f64 = 6.0;

/// A level patch of ground.
#[derive(Clone, Copy, Debug)]
pub(in crate::track) struct Clearing {
    pub(in crate::track) area: Footprint,
    pub(in crate::track) height: f64,
    pub(in crate::track) material: Option<u16>,
    /// Metres over which the land around comes to its height.
    pub(in crate::track) bank: f64,
}

pub(in crate::track) struct Land {
    pub(in crate::track) relief: Relief,
    pub(in crate::track) noise: Noise,
    pub(in crate::track) clearings: Vec<Clearing>,
    /// Metres between the points nearest to the road, and from the road to the land's edge.
    pub(in crate::track) cell: f64,
    pub(in crate::track) extent: f64,
    pub(in crate::track) grass: u16,
    pub(in crate::track) rock: u16,
}

#[derive(Clone, Copy)]
struct Corner {
    at: DVec2,
    height: f64,
    /// Its index in the ground's mesh.
    vertex: u32,
}

impl HasPosition for Corner {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        spade::mitigate_underflow(Point2::new(self.at.x, self.at.y))
    }
}

pub(in crate::track) struct Terrain {
    mesh: ConstrainedDelaunayTriangulation<Corner>,
}

fn grounded(station: &Station, _side: usize, verge: &Verge) -> f64 {
    if station.deck { f64::NEG_INFINITY } else { verge.outer }
}

impl Land {
    /// The height at `point`, unless it is within `margin` of a ribbon that lies on the ground.
    fn height(&self, network: &Network, point: DVec2, margin: f64) -> Option<f64> {
        let (key, beyond) = network.nearest(point, f64::INFINITY, grounded).filter(|&(_, beyond)| beyond >= margin)?;
        let (station, scale) = (network.station(key), network.main().scale);
        let away = self.clearings.iter().map(|clearing| clearing.area.distance(point)).fold(beyond, f64::min);
        let own = self.relief.height(self.noise, point, away, || lie(network, point));
        let verge = station.height_beside(station.side_of(point), f64::INFINITY);
        let mut height = mix(verge, own, smoothstep(beyond / (BANK * scale).max((own - verge).abs() * 2.0)));
        for clearing in &self.clearings {
            let outside = clearing.area.distance(point);
            height = mix(clearing.height, height, smoothstep(outside / clearing.bank.min(outside + beyond).max(1e-3)));
        }

        // Where decks are stacked, the nearest may not be the lowest.
        network.decks_near(point, self.cell * scale, |deck, beside| {
            let underside = deck.height - deck.crossfall.abs() * deck.widest() - DECK_DEPTH;
            height = height.min(underside - 0.5 + beside.max(0.0) / 2.0);
        });
        Some(height)
    }

    /// Offers each lattice point, coarse ones first and neighbours together, which inserts fastest.
    fn lattice(&self, network: &Network, mut offer: impl FnMut(DVec2)) {
        let finest = self.cell * network.main().scale;
        let levels = (0..24).find(|&level| (LATTICE_REACH[1] << level) as f64 * finest >= self.extent).unwrap_or(24);
        let mut offered = HashSet::new();
        for level in (0..=levels).rev() {
            let (spacing, reach) = (finest * f64::from(1 << level), LATTICE_REACH[usize::from(level >= 2)]);
            let roads = network.roads.iter().flat_map(|road| road.stations.iter().step_by(4).map(|station| station.at));
            let clearings = self.clearings.iter().flat_map(|clearing| clearing.area.outline(spacing));
            let mut last: Option<I64Vec2> = None;
            for cell in roads.chain(clearings).map(|seed| (seed / spacing).round().as_i64vec2()) {
                let before = last.replace(cell);
                if before == Some(cell) {
                    continue;
                }
                for (x, y) in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (cell.x + x, cell.y + y))) {
                    let is_new = before.is_none_or(|before| (x - before.x).abs().max((y - before.y).abs()) > reach);
                    let (x, y) = (x << level, y << level);
                    if is_new && offered.insert((x, y)) {
                        // Jitter hides the lattice, and spares the triangulation its slow, exact test of four
                        // points on one circle. A point keeps it at every level, so it is in cells of the finest.
                        let jitter = DVec2::new(self.noise.lattice(x, y), self.noise.lattice(y, !x)) * 0.3;
                        offer((DVec2::new(x as f64, y as f64) + jitter) * finest);
                    }
                }
            }
        }
    }
}

/// The height that the roads give the land at `point`: Shepard's inverse-distance mean, with distant runs of
/// stations taken as one, as in a Barnes-Hut sum.
fn lie(network: &Network, point: DVec2) -> f64 {
    // The lowest ground weighs as much as a straight road would at a distance, so a hill falls away beyond its road.
    let mut weights = FRAC_PI_2 / (LIE_REACH * LIE_REACH * LIE_REACH * network.main().step);
    let mut sum = weights * network.lowest;
    network.nearby.descend(point, |run| {
        let squared = run.centre.distance_squared(point) + LIE_SOFTENING * LIE_SOFTENING;
        let opens = !run.is_leaf() && 9.0 * run.radius * run.radius > squared;
        if !opens {
            let weight = run.stations.len() as f64 / (squared * squared);
            sum += weight * run.land_height;
            weights += weight;
        }
        opens
    });
    sum / weights
}

impl Terrain {
    /// Adds the land, and the tarmac of each junction's mouth, to `ground`.
    pub(in crate::track) fn add(ground: &mut Ground, network: &Network, seams: &[Seam], land: &Land) -> Self {
        let mut terrain = Self { mesh: ConstrainedDelaunayTriangulation::new() };
        let (first_free, scale) = (ground.positions.len() as u32, network.main().scale);
        let mouths: Vec<Footprint> = network.mouths().collect();
        let mut add_free = |terrain: &mut Self, point: DVec2, margin: f64| {
            let clear = mouths.iter().all(|mouth| mouth.distance(point) > 0.0);
            let position = to_world(point, land.height(network, point, margin).filter(|_| clear)?);
            let vertex = ground.add_vertex(position, Vec2::ZERO);
            terrain.mesh.insert(Corner { at: to_plan(position), height: position.y.into(), vertex }).ok()
        };
        land.lattice(network, |point| {
            if land.clearings.iter().all(|clearing| clearing.area.distance(point).abs() > CLEARING_SPACING / 2.0) {
                add_free(&mut terrain, point, land.cell * scale / 4.0);
            }
        });
        // Points under each deck hold the land down, however few of the lattice fall there.
        for deck in &network.decks {
            let road = &network.roads[deck.road];
            for station in deck.range.clone().step_by(3).map(|index| &road.stations[road.series().held(index)]) {
                for side in SIDES {
                    add_free(&mut terrain, station.beside(side, station.widths[side] + 2.0 * scale), scale);
                }
            }
        }
        let mut outlines: Vec<Vec<Option<FixedVertexHandle>>> = Vec::new();
        for clearing in &land.clearings {
            let outline = clearing.area.outline(CLEARING_SPACING);
            outlines.push(outline.map(|point| add_free(&mut terrain, point, 0.3 * scale)).collect());
        }

        let mut handles: Vec<Option<FixedVertexHandle>> = vec![None; first_free as usize];
        let mut handle = |vertex: u32| {
            let (known, position) = (&mut handles[vertex as usize], ground.positions[vertex as usize]);
            let corner = Corner { at: to_plan(position), height: position.y.into(), vertex };
            *known = known.or_else(|| terrain.mesh.insert(corner).ok());
            *known
        };
        let ends: Vec<_> = seams.iter().map(|seam| seam.ends.map(&mut handle)).collect();
        let mut covered = Vec::new();
        for (seam, ends) in seams.iter().zip(&ends) {
            if let [Some(from), Some(to)] = *ends {
                covered.extend(terrain.mesh.try_add_constraint(from, to).into_iter().map(|edge| (edge, seam.mouth)));
            }
        }
        for (outline, _) in outlines.iter().zip(&land.clearings).filter(|(_, clearing)| clearing.material.is_some()) {
            for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)).filter_map(|(from, to)| from.zip(*to))
            {
                terrain.mesh.try_add_constraint(from, to);
            }
        }
        for (_, ends) in seams.iter().zip(ends).filter(|(seam, _)| seam.abutment) {
            ends.into_iter().flatten().for_each(|top| terrain.fall_away(ground, top, first_free));
        }

        // What each face is, spreading from the seams. Only faces with no free corner can lie inside one.
        let mut covers: Vec<Option<Option<u16>>> = vec![None; terrain.mesh.num_all_faces()];
        while let Some((edge, cover)) = covered.pop() {
            let Some(face) = terrain.mesh.directed_edge(edge).face().as_inner() else { continue };
            if covers[face.fix().index()].is_none() && face.vertices().iter().all(|at| at.data().vertex < first_free) {
                covers[face.fix().index()] = Some(cover);
                let open = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
                covered.extend(open.map(|edge| (edge.rev().fix(), cover)));
            }
        }
        for face in terrain.mesh.inner_faces() {
            let corners = face.vertices().map(|corner| corner.data().vertex);
            let [a, b, c] = ground.corners(corners);
            let steep = (b - a).cross(c - a).normalize_or_zero().y < STEEP;
            match covers[face.fix().index()] {
                Some(None) => {}
                Some(Some(tarmac)) => ground.add_triangle(corners, Finish::new(Part::Mouth, tarmac)),
                None => {
                    ground.add_triangle(corners, Finish::new(Part::Land, if steep { land.rock } else { land.grass }))
                }
            }
        }
        pave(ground, land);
        terrain
    }

    /// Lowers the free points that are joined to `top`, a vertex of an abutment, to the deck's underside. Their faces
    /// run under the deck even where they stand beside it, and would show through it.
    fn fall_away(&mut self, ground: &mut Ground, top: FixedVertexHandle, first_free: u32) {
        let top = self.mesh.vertex(top);
        let underside = top.data().height - DECK_DEPTH;
        let free = top.out_edges().map(|edge| edge.to()).filter(|joined| joined.data().vertex >= first_free);
        for joined in free.map(|joined| joined.fix()).collect::<Vec<_>>() {
            let corner = self.mesh.vertex_data_mut(joined);
            corner.height = corner.height.min(underside);
            ground.positions[corner.vertex as usize].y = corner.height as f32;
        }
    }

    /// The land's height at a point that is off every ribbon, or `None` past its edge.
    pub(in crate::track) fn height(&self, point: DVec2) -> Option<f64> {
        let face: FixedFaceHandle<InnerTag> = match self.mesh.locate(Point2::new(point.x, point.y)) {
            PositionInTriangulation::OnFace(face) => face,
            PositionInTriangulation::OnEdge(edge) => self.mesh.directed_edge(edge).face().as_inner()?.fix(),
            PositionInTriangulation::OnVertex(vertex) => return Some(self.mesh.vertex(vertex).data().height),
            _ => return None,
        };
        let face = self.mesh.face(face);
        let weights = face.barycentric_interpolation(Point2::new(point.x, point.y));
        Some(face.vertices().iter().zip(weights).map(|(corner, weight)| corner.data().height * weight).sum())
    }
}

/// Gives the land inside each clearing that clearing's material.
fn pave(ground: &mut Ground, land: &Land) {
    for (area, material) in land.clearings.iter().filter_map(|clearing| Some((clearing.area, clearing.material?))) {
        for index in 0..ground.triangles.len() {
            let centre = ground.corners(ground.triangles[index]).map(to_plan).iter().sum::<DVec2>() / 3.0;
            if ground.finishes[index].part == Part::Land && area.distance(centre) < 0.0 {
                ground.finishes[index] = Finish::new(Part::Land, material);
            }
        }
    }
}

//! The ribbon of each road, from one verge's outer edge to the other's, and the outline that it leaves the terrain.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};

use super::ground::{Finish, Ground, Part};
use super::section::KerbShape;
use crate::track::network::Network;
use crate::track::road::{LEFT, RIGHT, Road, SIDES, SIGN};
use crate::track::verge::{Verge, Verges};

/// The width of an edge line, in metres.
const LINE_WIDTH: f64 = 0.2;

/// The bands of one side, from the centreline outward. Tarmac that banks or climbs takes two, so that
/// each twists only a little.
const BANDS: usize = 6;
const LINE: usize = 2;
const KERB: usize = 3;
const RUN_OFF: usize = 4;
const GRASS: usize = 5;

/// Indices into the scene's collision surfaces.
#[derive(Clone, Copy, Debug)]
pub(in crate::track) struct Materials {
    pub(in crate::track) tarmac: u16,
    pub(in crate::track) line: u16,
    pub(in crate::track) grass: u16,
    pub(in crate::track) deck: u16,
}

/// An edge of the ground's mesh that the terrain must meet. What is already covered lies on its left.
#[derive(Clone, Copy, Debug)]
pub(in crate::track) struct Seam {
    pub(super) ends: [u32; 2],
    /// If a junction's mouth lies on its left, and not a road's ribbon: the mouth's material.
    pub(super) mouth: Option<u16>,
    /// Whether a bridge's deck goes on from it, over the land.
    pub(super) abutment: bool,
}

/// The vertices of one cross-section, which are numbered in order from its right end to its left.
#[derive(Clone, Copy)]
struct Rib {
    station: usize,
    centre: u32,
    /// For each side, how many vertices from the centre each band ends.
    ends: [[u32; BANDS]; 2],
}

impl Rib {
    fn vertex(&self, side: usize, out: u32) -> u32 {
        if side == LEFT { self.centre + out } else { self.centre - out }
    }

    fn outermost(&self, side: usize) -> u32 {
        self.vertex(side, self.ends[side][GRASS])
    }

    fn band(&self, side: usize, band: usize) -> RangeInclusive<u32> {
        let inner = self.vertex(side, if band == 0 { 0 } else { self.ends[side][band - 1] });
        let outer = self.vertex(side, self.ends[side][band]);
        inner.min(outer)..=inner.max(outer)
    }
}

/// Adds every road and junction. `ribs` and `materials` have an entry for each road.
pub(in crate::track) fn add(
    ground: &mut Ground,
    network: &Network,
    ribs: &[Vec<usize>],
    kerbs: &[KerbShape],
    materials: &[Materials],
) -> Vec<Seam> {
    let mut seams = Vec::new();
    let mut built = Vec::new();
    for (index, (road, verges)) in network.roads.iter().zip(&network.verges).enumerate() {
        let stations = &ribs[index][..ribs[index].len() - usize::from(road.closed)];
        let ribs: Vec<Rib> = stations.iter().map(|&station| add_rib(ground, road, verges, station, kerbs)).collect();
        let spans = ribs.len() - usize::from(!road.closed);
        let ends = |span: usize| (&ribs[span], &ribs[(span + 1) % ribs.len()]);
        let on_deck = |span: usize| [ends(span).0, ends(span).1].iter().all(|rib| road.stations[rib.station].deck);
        for span in 0..spans {
            let (from, to) = ends(span);
            for side in SIDES {
                let verges =
                    [from, to].map(|rib| (&verges[side][rib.station], road.stations[rib.station].widths[side]));
                for band in 0..BANDS {
                    let finish = finish(band, verges, from.station, on_deck(span), kerbs, &materials[index]);
                    let closes_lap = to.station == 0 && finish.part != Part::Land;
                    stitch(ground, from.band(side, band), to.band(side, band), Finish { closes_lap, ..finish });
                }
            }
            if !on_deck(span) {
                let mut seam = |ends: [u32; 2], abutment: bool| seams.push(Seam { ends, mouth: None, abutment });
                seam([from.outermost(RIGHT), to.outermost(RIGHT)], false);
                seam([to.outermost(LEFT), from.outermost(LEFT)], false);
                let neighbour = |span: usize| if road.closed { Some(span % spans) } else { span.checked_sub(spans) };
                let before = neighbour(spans + span - 1);
                if before.is_none_or(on_deck) {
                    (from.outermost(RIGHT)..from.outermost(LEFT)).for_each(|at| seam([at + 1, at], before.is_some()));
                }
                let after = neighbour(spans + span + 1).filter(|&next| next < spans);
                if after.is_none_or(on_deck) {
                    (to.outermost(RIGHT)..to.outermost(LEFT)).for_each(|at| seam([at, at + 1], after.is_some()));
                }
            }
        }
        built.push(ribs);
    }
    for junction in &network.junctions {
        let rib = |road: usize, station: usize| &built[road][built[road].partition_point(|rib| rib.station < station)];
        let tip = rib(junction.branch, junction.tip(&network.roads));
        for side in SIDES {
            let mut chain = vec![tip.outermost(side)];
            chain.extend(junction.fillet(&network.roads, side).into_iter().map(|at| ground.add_vertex(at, Vec2::ZERO)));
            chain.push(rib(junction.through, junction.landings[side]).outermost(junction.side));
            if (side == LEFT) == junction.at_end {
                chain.reverse();
            }
            let mouth = Some(materials[junction.branch].tarmac);
            seams.extend(chain.windows(2).map(|pair| Seam { ends: [pair[0], pair[1]], mouth, abutment: false }));
        }
    }
    seams
}

fn add_rib(ground: &mut Ground, road: &Road, verges: &Verges, index: usize, kerbs: &[KerbShape]) -> Rib {
    let station = &road.stations[index];
    let twists = station.crossfall != 0.0 || road.grade(index) != 0.0;
    let mut ends = [[0; BANDS]; 2];
    // For each side, the distance out and the height above the surface of each vertex but the centre's.
    let [left, right] = SIDES.map(|side| {
        let (verge, edge) = (&verges[side][index], station.widths[side]);
        let line = edge - (LINE_WIDTH * road.scale).min(edge / 3.0);
        let mut points: Vec<(f64, f64)> = Vec::with_capacity(2 * BANDS);
        for (band, out) in [line / 2.0, line, edge, verge.kerb, verge.run_off, verge.outer].into_iter().enumerate() {
            if band == KERB && verge.kerb_share > 0.25 {
                let rise = f64::from(verge.kerb_share) * road.scale;
                let ridge = kerbs[usize::from(verge.kerb_style)].ridge.iter();
                points.extend(ridge.map(|(share, height)| (edge + share * (out - edge), height * rise)));
            }
            if points.last().map_or(band > 0 || twists, |&(last, _)| out > last) {
                points.push((out, 0.0));
            }
            ends[side][band] = points.len() as u32;
        }
        points
    });
    let mut add = |side: usize, (out, rise): (f64, f64)| {
        let uv = Vec2::new((SIGN[side] * out) as f32, (index as f64 * road.step) as f32);
        ground.add_vertex(station.point(side, out) + Vec3::Y * rise as f32, uv)
    };
    for &point in right.iter().rev() {
        add(RIGHT, point);
    }
    let centre = add(LEFT, (0.0, 0.0));
    for point in left {
        add(LEFT, point);
    }
    Rib { station: index, centre, ends }
}

/// What a band is made of between two ribs, each given as its verge and its tarmac's half width.
fn finish(
    band: usize,
    ribs: [(&Verge, f64); 2],
    station: usize,
    on_deck: bool,
    kerbs: &[KerbShape],
    materials: &Materials,
) -> Finish {
    let with_kerb = ribs.iter().find(|(verge, edge)| verge.kerb > *edge);
    let with_run_off = ribs.iter().find(|(verge, _)| verge.run_off > verge.kerb);
    match (band, with_kerb, with_run_off) {
        (..LINE, ..) => Finish::new(Part::Road, materials.tarmac),
        (LINE, ..) => Finish { material: materials.line, ..Finish::new(Part::Road, materials.tarmac) },
        (KERB, Some((verge, _)), _) => Finish::new(Part::Kerb, kerbs[usize::from(verge.kerb_style)].stripe(station)),
        _ if on_deck => Finish::new(Part::Land, materials.deck),
        (RUN_OFF, _, Some((verge, _))) => Finish::new(Part::Land, verge.run_off_style),
        _ => Finish::new(Part::Land, ribs[0].0.paving.unwrap_or(materials.grass)),
    }
}

/// Fills between a row of vertices and the row ahead of it. Either may be a single vertex.
fn stitch(ground: &mut Ground, behind: RangeInclusive<u32>, ahead: RangeInclusive<u32>, finish: Finish) {
    let (mut back, mut front) = (*behind.start(), *ahead.start());
    while back < *behind.end() || front < *ahead.end() {
        let (by_back, by_front) = ([back, front, back + 1], [back, front, front + 1]);
        let advance_back = if back == *behind.end() || front == *ahead.end() {
            front == *ahead.end()
        } else {
            // A cell that is not convex has only one diagonal that does not fold it.
            let sound = |first, second| ground.area(first) > 0.0 && ground.area(second) > 0.0;
            match (sound(by_back, [back + 1, front, front + 1]), sound(by_front, [back, front + 1, back + 1])) {
                (true, true) => back - behind.start() <= front - ahead.start(),
                (sound_by_back, _) => sound_by_back,
            }
        };
        ground.add_triangle(if advance_back { by_back } else { by_front }, finish);
        *if advance_back { &mut back } else { &mut front } += 1;
    }
}

//! The ribbon of each road, from one verge's outer edge to the other's, and the outline that it leaves the terrain.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::Vec3;

use super::ground::{Colouring, Finish, Ground, Part, Vertex};
use super::rib::{BANDS, KERB, LINE, RUN_OFF, Rib};
use super::section::KerbShape;
use crate::track::network::Network;
use crate::track::race::RacingLine;
use crate::track::road::{LEFT, RIGHT, Road, SIDES};
use crate::track::surfacing::Surfacing;
use crate::track::verge::Verges;

/// A snow bank that is lower than this many metres is only a dusting on the land.
const LOWEST_BANK: f64 = 0.12;

/// All that one road's mesh is made from. Materials are indices into the scene's collision surfaces.
pub(in crate::track) struct Ribbon<'a> {
    pub(in crate::track) road: &'a Road,
    pub(in crate::track) verges: &'a Verges,
    pub(in crate::track) surfacing: &'a Surfacing,
    pub(in crate::track) racing_line: Option<&'a RacingLine>,
    pub(in crate::track) kerbs: &'a [KerbShape],
    pub(in crate::track) bank_colours: &'a BTreeMap<u16, Vec3>,
    pub(in crate::track) deck: u16,
}

/// An edge of the ground's mesh that the terrain must meet. What is already covered lies on its left.
#[derive(Clone, Copy, Debug)]
pub(in crate::track) struct Seam {
    pub(super) ends: [u32; 2],
    /// If a junction's mouth lies on its left, and not a road's ribbon: the mouth's finish.
    pub(super) mouth: Option<Finish>,
    /// Whether a bridge's deck goes on from it, over the land.
    pub(super) abutment: bool,
}

/// Adds every road and junction. `ribs` and `ribbons` have an entry for each road.
pub(in crate::track) fn add(
    ground: &mut Ground,
    network: &Network,
    ribs: &[Vec<usize>],
    ribbons: &[Ribbon],
) -> Vec<Seam> {
    let mut seams = Vec::new();
    let mut built = Vec::new();
    for (ribbon, stations) in ribbons.iter().zip(ribs) {
        let road = ribbon.road;
        let stations =
            stations[..stations.len() - usize::from(road.closed)].iter().filter(|at| !road.stations[**at].is_gap);
        let ribs: Vec<Rib> = stations.map(|&station| Rib::add(ground, ribbon, station)).collect();
        let spans = ribs.len() - usize::from(!road.closed);
        let ends = |span: usize| (&ribs[span], &ribs[(span + 1) % ribs.len()]);
        let on_deck = |span: usize| [ends(span).0, ends(span).1].iter().all(|rib| road.stations[rib.station].deck);
        let is_laid = |span: &usize| !road.stations[road.series().shifted(ribs[*span].station, 1)].is_gap;
        for span in (0..spans).filter(is_laid) {
            let (from, to) = ends(span);
            let mut fill = |behind, ahead, finish: Finish| {
                stitch(
                    ground,
                    behind,
                    ahead,
                    Finish { closes_lap: to.station == 0 && finish.part != Part::Land, ..finish },
                );
            };
            fill(from.middle(), to.middle(), ribbon.road_finish(from.station));
            for (side, band) in SIDES.into_iter().flat_map(|side| (0..BANDS).map(move |band| (side, band))) {
                let finish = ribbon.finish(side, band, [from.station, to.station], on_deck(span));
                fill(from.band(side, band), to.band(side, band), finish);
            }
            if !on_deck(span) {
                let mut seam = |ends: [u32; 2], abutment: bool| seams.push(Seam { ends, mouth: None, abutment });
                seam([from.outermost(RIGHT), to.outermost(RIGHT)], false);
                seam([to.outermost(LEFT), from.outermost(LEFT)], false);
                let neighbour = |span: usize| if road.closed { Some(span % spans) } else { span.checked_sub(spans) };
                let before = neighbour(spans + span - 1).filter(is_laid);
                if before.is_none_or(on_deck) {
                    (from.outermost(RIGHT)..from.outermost(LEFT)).for_each(|at| seam([at + 1, at], before.is_some()));
                }
                let after = neighbour(spans + span + 1).filter(|&next| next < spans).filter(is_laid);
                if after.is_none_or(on_deck) {
                    (to.outermost(RIGHT)..to.outermost(LEFT)).for_each(|at| seam([at, at + 1], after.is_some()));
                }
            }
        }
        built.push(ribs);
    }
    for junction in &network.junctions {
        let rib = |road: usize, station: usize| &built[road][built[road].partition_point(|rib| rib.station < station)];
        let tip = rib(junction.branch, junction.tip);
        for side in SIDES {
            let mut chain = vec![tip.outermost(side)];
            chain.extend(
                junction.fillet(&network.roads, side).into_iter().map(|at| ground.add_vertex(at, Vertex::default())),
            );
            chain.push(rib(junction.through, junction.landings[side]).outermost(junction.side));
            if (side == LEFT) == junction.at_end {
                chain.reverse();
            }
            let coat = ribbons[junction.branch].surfacing.coats[junction.tip];
            let mouth = Some(Finish { surface: coat.surface, ..Finish::new(Part::Mouth, coat.material) });
            seams.extend(chain.windows(2).map(|pair| Seam { ends: [pair[0], pair[1]], mouth, abutment: false }));
        }
    }
    seams
}

impl Ribbon<'_> {
    fn road_finish(&self, station: usize) -> Finish {
        let coat = &self.surfacing.coats[station];
        let colouring = match self.racing_line {
            _ if !self.surfacing.colours.is_empty() => Colouring::Blended,
            Some(_) if coat.wear > 0.0 => Colouring::Shaded,
            _ => Colouring::Plain,
        };
        Finish { surface: coat.surface, colouring, ..Finish::new(Part::Road, coat.material) }
    }

    /// What a band is made of between two stations.
    fn finish(&self, side: usize, band: usize, stations: [usize; 2], on_deck: bool) -> Finish {
        let ends = stations.map(|at| (&self.verges[side][at], self.road.stations[at].widths[side]));
        let with_kerb = ends.iter().find(|(verge, edge)| verge.kerb > *edge);
        let with_run_off = ends.iter().find(|(verge, _)| verge.run_off > verge.kerb);
        let (road, verge) = (self.road_finish(stations[0]), ends[0].0);
        match (band, with_kerb, with_run_off) {
            (LINE, ..) => match self.surfacing.coats[stations[0]].edge_line {
                Some(material) => Finish { material, colouring: Colouring::Plain, ..road },
                None => road,
            },
            (KERB, Some((verge, _)), _) => {
                let kerb = &self.kerbs[usize::from(verge.kerb_style)];
                Finish::new(Part::Kerb, kerb.stripe(self.road.stations[stations[0]].since_anchor))
            }
            _ if on_deck => Finish::new(Part::Land, self.deck),
            (RUN_OFF, _, Some((verge, _))) => Finish::new(Part::Land, verge.run_off_style),
            _ => match (verge.paving, verge.bank_style.filter(|_| verge.relief > LOWEST_BANK * self.road.scale)) {
                (Some(paving), _) => Finish::new(Part::Land, paving),
                (None, Some(snow)) => Finish { colouring: Colouring::Blended, ..Finish::new(Part::Land, snow) },
                (None, None) => Finish::OPEN_LAND,
            },
        }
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
            let offset = |vertex: u32| ground.vertices[vertex as usize].uv.x;
            let sound = |first, second| ground.area(first) > 0.0 && ground.area(second) > 0.0;
            match (sound(by_back, [back + 1, front, front + 1]), sound(by_front, [back, front + 1, back + 1])) {
                (true, true) => offset(back) + offset(back + 1) <= offset(front) + offset(front + 1) + 1e-3,
                (sound_by_back, _) => sound_by_back,
            }
        };
        ground.add_triangle(if advance_back { by_back } else { by_front }, finish);
        *if advance_back { &mut back } else { &mut front } += 1;
    }
}

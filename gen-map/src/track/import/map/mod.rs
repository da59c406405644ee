//! A file of several lines, and the road among them.
//!
//! The lines make a [`graph`], on which the [`layouts`] are found and one is chosen. The [`lap`] then gets its direction,
//! its pit lane and its start line. A file from OpenStreetMap has [`tags`] to go by, and [`shape`]s round the road.

mod graph;
mod lap;
mod layouts;
mod shape;
mod tags;

use glam::DVec2;

pub(in crate::track) use self::layouts::Listed;
pub(super) use self::shape::rings_of;
pub(in crate::track) use self::shape::{LandUse, Shape, ShapeKind};
pub(super) use self::tags::is_start_name;
pub(in crate::track) use self::tags::{Tags, identifier};
use super::{Options, Reading, frame, log};
use crate::track::survey::{Fault, Source, StartLine, Waypoint};

pub(super) struct Way {
    pub(super) points: Vec<Waypoint>,
    pub(super) tags: Tags,
}

pub(super) struct Member {
    /// An index into the map's.
    pub(super) way: usize,
    pub(super) role: String,
}

/// A circuit, as OpenStreetMap lists its ways.
#[derive(Default)]
pub(super) struct Relation {
    pub(super) tags: Tags,
    pub(super) members: Vec<Member>,
    /// Its start line, and then its finish line.
    pub(super) starts: Vec<DVec2>,
    /// Members that the file does not have.
    pub(super) missing_ways: usize,
}

pub(super) struct Map {
    pub(super) ways: Vec<Way>,
    /// The outlines of polygons, which are the road only if the ways cannot be.
    pub(super) areas: Vec<Way>,
    pub(super) relations: Vec<Relation>,
    /// Places that are marked as a start line.
    pub(super) starts: Vec<DVec2>,
    pub(super) shapes: Vec<Shape>,
    /// Nodes of the ways that the file does not have.
    pub(super) missing_nodes: usize,
    /// It is from OpenStreetMap, so only raceways and the members of circuits can be the road.
    pub(super) is_tagged: bool,
    /// Otherwise it is in metres.
    pub(super) geographic: bool,
    pub(super) source: Source,
}

/// What OpenStreetMap says of the road and what is round it.
#[derive(Default)]
pub(in crate::track) struct Site {
    /// By [`Waypoint::way`].
    pub(in crate::track) ways: Vec<Tags>,
    /// The name of the whole circuit.
    pub(in crate::track) name: Option<String>,
    pub(in crate::track) pit_lane: Vec<DVec2>,
    pub(in crate::track) shapes: Vec<Shape>,
}

impl Map {
    pub(super) fn of_lines(ways: Vec<Way>, source: Source) -> Self {
        let (areas, relations, starts, shapes) = Default::default();
        Self { ways, areas, relations, starts, shapes, missing_nodes: 0, is_tagged: false, geographic: true, source }
    }

    /// Metres east and north.
    fn offset(&self, from: DVec2, to: DVec2) -> DVec2 {
        if self.geographic { frame::offset(from, to) } else { to - from }
    }

    fn length(&self, points: &[Waypoint]) -> f64 {
        points.windows(2).map(|pair| self.offset(pair[0].at, pair[1].at).length()).sum()
    }

    pub(super) fn road(mut self, options: &Options, notes: &mut Vec<String>) -> Result<Reading, Fault> {
        if self.geographic {
            self.ways.iter().chain(&self.areas).try_for_each(|way| super::check_degrees(&way.points))?;
        }
        self.ways.retain(|way| self.is_tagged || !way.points.is_empty());
        if self.source == Source::Logged && !self.is_tagged {
            let lap_starts = log::join_laps(&mut self.ways);
            self.starts.extend(log::timing_line(&lap_starts));
        }
        layouts::settle_areas(&mut self, notes);
        if self.is_tagged || self.ways.len() > 1 || options.layout.is_some() {
            return lap::read(self, options, notes);
        }
        let points = self.ways.pop().map(|way| way.points).unwrap_or_default();
        let start = if self.starts.is_empty() { StartLine::First } else { StartLine::At(self.starts) };
        Ok(Reading { start, ..Reading::new(points, self.geographic, self.source) })
    }
}

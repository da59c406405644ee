//! Reads OpenStreetMap's data, in any of its three encodings.
//!
//! An extract may be of a whole country, so it is never held in memory. It is read several times over instead, and each
//! pass keeps only what the one before has shown to be needed.

mod json;
mod pbf;
mod xml;

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;
use glam::DVec2;

use super::format::OsmFormat;
use super::map::{self, Map, Relation, Shape, Tags, Way};
use crate::track::archive::Archive;
use crate::track::survey::{Fault, MOST_POINTS, Source, Waypoint};

/// Of the nodes round a circuit. The middle of a large city has under a million.
const MOST_NEAR_NODES: usize = 10_000_000;
/// Of one way or relation. OpenStreetMap allows 2,000 nodes and 32,000 members.
const MOST_PARTS: usize = 100_000;

type ById<T> = HashMap<i64, T, FixedState>;
type Ids = HashSet<i64, FixedState>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Node,
    Way,
    Relation,
}

impl Kind {
    fn named(name: &str) -> Option<Self> {
        [("node", Self::Node), ("way", Self::Way), ("relation", Self::Relation)]
            .into_iter()
            .find(|it| it.0 == name)
            .map(|it| it.1)
    }
}

/// A node of a way. Overpass may give its position there, as well as its id or instead.
#[derive(Clone, Copy, Default)]
struct NodeRef {
    id: Option<i64>,
    at: Option<DVec2>,
}

#[derive(Clone, Default)]
struct Member {
    kind: Kind,
    id: i64,
    role: String,
    /// Its own position or its nodes', if Overpass gave them.
    nodes: Vec<NodeRef>,
}

#[derive(Clone, Default)]
struct Element {
    kind: Kind,
    id: i64,
    at: Option<DVec2>,
    nodes: Vec<NodeRef>,
    members: Vec<Member>,
    tags: Tags,
}

type Visit<'a> = &'a mut dyn FnMut(Element) -> Result<(), Fault>;

pub(super) struct Extract<'a> {
    archive: &'a mut Archive,
    entry: usize,
    format: OsmFormat,
    blocks: pbf::Index,
}

impl<'a> Extract<'a> {
    pub(super) fn new(archive: &'a mut Archive, entry: usize, format: OsmFormat) -> Self {
        Self { archive, entry, format, blocks: pbf::Index::default() }
    }

    /// Visits every element of these `kinds`.
    fn scan(&mut self, kinds: &[Kind], visit: Visit) -> Result<(), Fault> {
        let mut checked = |element: Element| match element.nodes.len().max(element.members.len()) {
            parts if parts > MOST_PARTS => {
                Err(Fault::new(format!("element {} has over {MOST_PARTS} parts", element.id)))
            }
            _ if kinds.contains(&element.kind) => visit(element),
            _ => Ok(()),
        };
        match self.format {
            OsmFormat::Xml => xml::scan((self.archive, self.entry), kinds, &mut checked),
            OsmFormat::Json => json::scan(self.archive.reader(self.entry)?, &mut checked),
            OsmFormat::Pbf => pbf::scan(self.archive.reader(self.entry)?, &mut self.blocks, kinds, &mut checked),
        }
    }

    /// Adds to `ways` the members of `relations` that it lacks: from the file, or else as the relation has them.
    fn add_members(&mut self, relations: &[Element], ways: &mut ById<Element>) -> Result<(), Fault> {
        let members = || relations.iter().flat_map(|it| &it.members).filter(|member| member.kind == Kind::Way);
        let wanted: Ids = members().map(|member| member.id).filter(|id| !ways.contains_key(id)).collect();
        if !wanted.is_empty() {
            self.scan(&[Kind::Way], &mut |way| {
                if wanted.contains(&way.id) {
                    keep(ways, way);
                }
                Ok(())
            })?;
        }
        for Member { id, nodes, .. } in members().filter(|member| !member.nodes.is_empty()) {
            let way = ways.entry(*id).or_insert_with(|| Element { kind: Kind::Way, id: *id, ..Element::default() });
            if way.nodes.iter().all(|node| node.at.is_none()) {
                way.nodes.clone_from(nodes);
            }
        }
        Ok(())
    }

    /// Every raceway and circuit.
    pub(super) fn circuits(&mut self) -> Result<Map, Fault> {
        let (mut ways, mut relations, mut order, mut count) = (ById::default(), Vec::new(), Vec::new(), 0);
        self.scan(&[Kind::Way, Kind::Relation], &mut |element| {
            let parts = element.nodes.len() + element.members.iter().map(|it| 1 + it.nodes.len()).sum::<usize>();
            let tags = &element.tags;
            if element.kind == Kind::Relation && tags.is_circuit() {
                relations.push(element);
            } else if element.kind == Kind::Way && (tags.is_raceway() || tags.is_pit_road() || tags.is_start()) {
                order.push(element.id);
                keep(&mut ways, element);
            } else {
                return Ok(());
            }
            count += parts;
            let too_many =
                || Fault::new(format!("the map's raceways have more than the limit of {MOST_POINTS} points"));
            if count > MOST_POINTS { Err(too_many().hint("cut out a smaller area")) } else { Ok(()) }
        })?;
        self.add_members(&relations, &mut ways)?;
        let members = || relations.iter().flat_map(|relation| &relation.members);
        let marks = members().filter(|member| member.kind == Kind::Node).map(|member| member.id);
        let wanted: Ids = ways.values().flat_map(|way| &way.nodes).filter_map(|node| node.id).chain(marks).collect();
        let (mut places, mut map) =
            (ById::default(), Map { is_tagged: true, ..Map::of_lines(Vec::new(), Source::Mapped) });
        if !ways.is_empty() {
            self.scan(&[Kind::Node], &mut |node| {
                map.starts.extend(node.at.filter(|_| node.tags.is_start() && map.starts.len() < MOST_PARTS));
                places.extend(node.at.filter(|_| wanted.contains(&node.id)).map(|at| (node.id, at)));
                Ok(())
            })?;
        }

        let mut pieces = ById::default();
        for id in order.into_iter().chain(members().filter(|it| it.kind == Kind::Way).map(|it| it.id)) {
            let Some(way) = ways.remove(&id) else { continue };
            let (found, first): (Vec<_>, _) =
                (way.nodes.iter().map(|it| it.position(&places)).collect(), map.ways.len());
            map.missing_nodes += found.iter().filter(|at| at.is_none()).count();
            // Where an extract has cut nodes out, the way has a gap and not a straight.
            for run in found.split(Option::is_none).filter(|run| run.len() > 1) {
                let point = |at: &DVec2| Waypoint { at: *at, place: id.unsigned_abs() as usize, ..Waypoint::default() };
                let points: Vec<Waypoint> = run.iter().flatten().map(point).collect();
                // A line that is drawn across the road.
                if way.tags.is_start() && points.len() <= 3 {
                    map.starts.push(points[0].at.midpoint(points[points.len() - 1].at));
                }
                map.ways.push(Way { points, tags: way.tags.clone() });
            }
            pieces.insert(id, first..map.ways.len());
        }
        for Element { members, tags, .. } in relations {
            let mut relation = Relation { tags, ..Relation::default() };
            for Member { kind, id, role, nodes } in members {
                let at = || nodes.first().and_then(|node| node.at).or(places.get(&id).copied());
                match kind {
                    Kind::Node if role.contains("start") => relation.starts.splice(..0, at()).for_each(drop),
                    Kind::Node if role.contains("finish") => relation.starts.extend(at()),
                    Kind::Way => {
                        let own = pieces.get(&id).cloned().unwrap_or_default();
                        relation.missing_ways += usize::from(own.is_empty());
                        relation.members.extend(own.map(|way| map::Member { way, role: role.clone() }));
                    }
                    _ => {}
                }
            }
            map.relations.push(relation);
        }
        Ok(map)
    }

    /// The buildings, land and water that have a node at which `is_near` holds.
    pub(super) fn scenery(&mut self, is_near: impl Fn(DVec2) -> bool) -> Result<Vec<Shape>, Fault> {
        let mut places = ById::default();
        self.scan(&[Kind::Node], &mut |node| {
            places.extend(node.at.filter(|at| is_near(*at)).map(|at| (node.id, at)));
            let too_many = || Fault::new(format!("the map has more than {MOST_NEAR_NODES} nodes round the circuit"));
            if places.len() > MOST_NEAR_NODES { Err(too_many()) } else { Ok(()) }
        })?;
        let is_scenery = |element: &Element| Shape::of(&element.tags, Vec::new).is_some();
        let touches = |nodes: &[NodeRef]| nodes.iter().any(|node| node.position(&places).is_some_and(&is_near));
        let (mut ways, mut near, mut relations) = (ById::default(), Ids::default(), Vec::new());
        self.scan(&[Kind::Way], &mut |way| {
            if touches(&way.nodes) {
                near.insert(way.id);
                if is_scenery(&way) {
                    keep(&mut ways, way);
                }
            }
            Ok(())
        })?;
        let mut own: Vec<i64> = ways.keys().copied().collect();
        own.sort_unstable();
        self.scan(&[Kind::Relation], &mut |relation| {
            let is_near = |it: &Member| it.kind == Kind::Way && (near.contains(&it.id) || touches(&it.nodes));
            if relation.tags.is("type", &["multipolygon"])
                && is_scenery(&relation)
                && relation.members.iter().any(is_near)
            {
                relations.push(relation);
            }
            Ok(())
        })?;
        relations.sort_by_key(|relation| relation.id);
        self.add_members(&relations, &mut ways)?;
        let unplaced = ways.values().flat_map(|way| &way.nodes).filter(|node| node.position(&places).is_none());
        let wanted: Ids = unplaced.filter_map(|node| node.id).collect();
        if !wanted.is_empty() {
            self.scan(&[Kind::Node], &mut |node| {
                places.extend(node.at.filter(|_| wanted.contains(&node.id)).map(|at| (node.id, at)));
                Ok(())
            })?;
        }

        let line = |way: &Element| way.nodes.iter().filter_map(|node| node.position(&places)).collect::<Vec<_>>();
        let mut shapes = Vec::new();
        for relation in &relations {
            let members = || relation.members.iter().filter(|it| it.kind == Kind::Way);
            let lines = members().filter_map(|member| ways.get(&member.id)).map(line);
            shapes.extend(Shape::of(&relation.tags, || map::rings_of(lines)));
        }
        // An outer way may repeat its relation's tags.
        let outers: Ids =
            relations.iter().flat_map(|it| &it.members).filter(|it| it.role == "outer").map(|it| it.id).collect();
        for way in own.iter().map(|id| &ways[id]) {
            let shape = Shape::of(&way.tags, || vec![line(way)]);
            shapes.extend(shape.filter(|shape| !shape.is_building() || !outers.contains(&way.id)));
        }
        Ok(shapes)
    }
}

impl NodeRef {
    fn position(&self, places: &ById<DVec2>) -> Option<DVec2> {
        self.at.or_else(|| places.get(&self.id?).copied())
    }
}

/// Overpass gives a way twice if a query asks twice, and perhaps once without its tags.
fn keep(ways: &mut ById<Element>, way: Element) {
    let known = ways.entry(way.id).or_default();
    if known.tags.is_empty() {
        known.tags = way.tags;
    }
    if known.nodes.iter().all(|node| node.at.is_none()) && !way.nodes.is_empty() {
        known.nodes = way.nodes;
    }
}

/// A position, or why it is none.
fn position(lon: f64, lat: f64) -> Result<DVec2, String> {
    let is_on_earth = lon.abs() <= 180.0 && lat.abs() <= 90.0;
    is_on_earth.then(|| DVec2::new(lon, lat)).ok_or_else(|| format!("{lon}, {lat} is no longitude and latitude"))
}

/// The fault of an answer that Overpass gave up on, which would have only part of the map.
fn check_remark(remark: &str) -> Result<(), Fault> {
    let shown: String = remark.trim().chars().filter(|it| !it.is_control()).take(200).collect();
    let fault =
        || Fault::new(format!("Overpass did not finish this answer: {shown}")).hint("ask again, for a smaller area");
    if shown.contains("error") { Err(fault()) } else { Ok(()) }
}

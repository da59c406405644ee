//! The laps and roads that a file holds, from the likeliest down, and the choice of one.

use std::collections::BTreeSet;

use serde::Serialize;

use super::graph::{Graph, Step, Turn};
use super::{Map, Relation, Tags, identifier};
use crate::track::import::Options;
use crate::track::survey::Fault;

/// Metres across which loose ends are joined: in any file, between raceways, and within a relation.
const SNAP: [f64; 3] = [2.0, 8.0, 25.0];
/// Metres. A shorter lap is a skid pan or a turning circle.
const SHORTEST_LAP: f64 = 100.0;
/// With no tags to go by, the longest line is the road if it is this many times the next.
const CLEARLY_LONGER: f64 = 2.0;
/// Open lines under this share of a polygon's outline are its pit lane, and not a road that it fences in.
const PIT_LANE_SHARE: f64 = 0.25;
/// A lap that has no name for under this share of its length is a named one with detours.
const DETOURS: f64 = 0.3;
/// A lap is listed if it takes some road that no likelier one does, or if its length is this far from all of theirs.
const OTHER_LENGTH: f64 = 0.1;
/// Metres. A longer dead end may be part of a lap that has a way missing, and is surely one if it is this share of the lap.
const ESCAPE_ROAD: f64 = 200.0;
const BROKEN_LOOP: f64 = 0.25;
const MOST_LISTED: usize = 24;
const MOST_RELATIONS: usize = 1000;
/// A `layout` that is a number is a place in the list up to this, and above it a length in metres.
const LAST_NUMBER: f64 = 99.0;
/// The share by which such a length may be out.
const LENGTH_SLACK: f64 = 0.03;
const QUERY: &str = "the page on real places has an Overpass query that fetches all that a circuit needs";

/// What a lap's length is multiplied by to rank it, for each thing that makes it less likely to be the main one. A
/// chicane adds under 3% to a lap, and the long loop of a Grand Prix circuit over 30%.
mod discount {
    pub(super) const BRANCH: f64 = 0.95;
    pub(super) const ASIDE: f64 = 0.999;
    /// For each metre that has no name: anywhere, and as a detour from a lap that is otherwise named.
    pub(super) const UNNAMED: f64 = 0.95;
    pub(super) const UNNAMED_DETOUR: f64 = 0.0;
    /// With no tags, a fork is all that tells a pit lane from the road.
    pub(super) const UNTAGGED_ASIDE: f64 = 0.5;
    pub(super) const MOTORCYCLES: f64 = 0.8;
    pub(super) const MINOR: f64 = 0.05;
}

/// A layout as the user is told of it.
#[derive(Clone, Debug, Serialize)]
pub(in crate::track) struct Listed {
    pub(in crate::track) number: usize,
    pub(in crate::track) name: String,
    /// In whole metres, by the map.
    pub(in crate::track) length: f64,
    pub(in crate::track) chosen: bool,
}

pub(super) struct Layout {
    /// An index into [`Layouts::graphs`].
    pub(super) graph: usize,
    pub(super) steps: Vec<Step>,
    pub(super) relation: Option<usize>,
    pub(super) is_lap: bool,
    length: f64,
    score: f64,
    pub(super) is_minor: bool,
}

pub(super) struct Layouts<'a> {
    map: &'a Map,
    pub(super) graphs: Vec<Graph<'a>>,
    /// The likeliest first.
    all: Vec<Layout>,
}

/// Makes the polygons of a file with no tags its lines too, unless they only fence a road in.
pub(super) fn settle_areas(map: &mut Map, notes: &mut Vec<String>) {
    let Some(outline) =
        map.areas.iter().map(|area| map.length(&area.points)).reduce(f64::max).filter(|_| !map.is_tagged)
    else {
        return;
    };
    let lines = Graph::new(map, &(0..map.ways.len()).collect::<Vec<_>>(), SNAP[0]);
    if lines.edges.iter().map(|edge| edge.length).sum::<f64>() > PIT_LANE_SHARE * outline
        || !lines.laps(|_| true).is_empty()
    {
        let count = map.areas.len();
        notes.push(format!("left out {count} of {} lines, which are polygons", count + map.ways.len()));
    } else {
        map.ways.append(&mut map.areas);
    }
}

impl Relation {
    pub(super) fn is_pit_lane(&self, map: &Map, member: usize) -> bool {
        self.members[member].role.starts_with("pit") || map.ways[self.members[member].way].tags.is_pit_lane()
    }
}

impl<'a> Layouts<'a> {
    pub(super) fn find(map: &'a Map, wants_open: bool) -> Self {
        let is_road = |tags: &Tags| !map.is_tagged || tags.is_raceway() && !tags.is_pit_lane() && !tags.has("area");
        let ways: Vec<usize> = (0..map.ways.len()).filter(|way| is_road(&map.ways[*way].tags)).collect();
        let graph = Graph::new(map, &ways, SNAP[usize::from(map.is_tagged)]);
        let mut laps = graph.laps(|step| map.ways[graph.edges[step.edge].way].tags.direction() * step.sign() >= 0.0);
        let mut free = vec![true; graph.edges.len()];
        // One way that is tagged back to front must not lose the whole circuit.
        laps.iter().flatten().for_each(|step| free[step.edge] = false);
        laps.extend(graph.laps(|step| free[step.edge]));
        let mut found = Self { map, graphs: vec![graph], all: Vec::new() };
        laps.into_iter().for_each(|lap| found.add(0, lap, None, true));

        // What the likeliest lap leaves over may be a longer road.
        let mut free = vec![true; found.graphs[0].edges.len()];
        let best = found.all.iter().max_by(|a, b| a.score.total_cmp(&b.score));
        let on_laps = found.all.iter().filter(|lap| map.is_tagged || best.is_some_and(|best| best.steps == lap.steps));
        on_laps.flat_map(|lap| &lap.steps).for_each(|step| free[step.edge] = false);
        if map.is_tagged && !wants_open {
            free = found.graphs[0].edges.iter().map(|edge| !map.ways[edge.way].tags.is_minor()).collect();
        }
        found.graphs[0].roads(free).into_iter().for_each(|road| found.add(0, road, None, false));

        for (index, relation) in map.relations.iter().enumerate().take(MOST_RELATIONS) {
            let members = (0..relation.members.len()).filter(|member| !relation.is_pit_lane(map, *member));
            let ways: BTreeSet<usize> = members.map(|member| relation.members[member].way).collect();
            let graph = Graph::new(map, &ways.into_iter().collect::<Vec<_>>(), SNAP[2]);
            let (laps, roads) = (graph.laps(|_| true), graph.roads(vec![true; graph.edges.len()]));
            let [lap, road] = [&laps, &roads].map(|all| all.iter().map(|it| graph.length(it)).fold(0.0, f64::max));
            found.graphs.push(graph);
            // A roundabout on a circuit that has a gap is a lap too.
            let is_lap = lap > road / 2.0;
            let first = found.all.len();
            (if is_lap { laps } else { roads })
                .into_iter()
                .for_each(|it| found.add(found.graphs.len() - 1, it, Some(index), is_lap));
            found.all[first..].sort_by(|a, b| b.score.total_cmp(&a.score));
            found.all.truncate(first + 1);
        }
        let rank = |it: &Layout| (it.is_lap || wants_open || !map.is_tagged, it.relation.is_some() && !it.is_minor);
        found.all.sort_by(|a, b| rank(b).cmp(&rank(a)).then(b.score.total_cmp(&a.score)));
        found
    }

    fn add(&mut self, index: usize, steps: Vec<Step>, relation: Option<usize>, is_lap: bool) {
        let (map, graph) = (self.map, &self.graphs[index]);
        let length = graph.length(&steps);
        let own = relation.map(|relation| &map.relations[relation].tags);
        let tags =
            || steps.iter().map(|step| &map.ways[graph.edges[step.edge].way].tags).chain(own).filter(|_| map.is_tagged);
        // A street's name says nothing of what races on it.
        let is_minor = tags().any(|tags| !tags.is_street() && tags.is_minor());
        let turns = steps.iter().zip(steps.iter().cycle().skip(1)).filter(|_| is_lap);
        let of_turn = |(from, to): (&Step, &Step)| match graph.turn(*from, *to) {
            Turn::Onward | Turn::Straightest => 1.0,
            Turn::Aside if map.is_tagged => discount::ASIDE,
            Turn::Aside => discount::UNTAGGED_ASIDE,
            Turn::Branch => discount::BRANCH,
        };
        let edges = steps.iter().map(|step| &graph.edges[step.edge]).filter(|_| map.is_tagged);
        let unnamed: f64 =
            edges.filter(|edge| map.ways[edge.way].tags.get("name").is_none()).map(|edge| edge.length).sum();
        let names: BTreeSet<&str> = tags().filter_map(|tags| tags.get("name")).collect();
        let weight =
            if names.len() == 1 && unnamed < DETOURS * length { discount::UNNAMED_DETOUR } else { discount::UNNAMED };
        let score = (length - (1.0 - weight) * unnamed)
            * turns.map(of_turn).product::<f64>()
            * if is_minor { discount::MINOR } else { 1.0 }
            * if tags().any(Tags::is_for_motorcycles) { discount::MOTORCYCLES } else { 1.0 };
        if !is_lap || !map.is_tagged || length >= SHORTEST_LAP {
            self.all.push(Layout { graph: index, steps, relation, is_lap, length, score, is_minor });
        }
    }

    /// Each of its ways, with the metres of that which it takes.
    fn ways(&self, layout: &Layout) -> Vec<(usize, f64)> {
        let edges = layout.steps.iter().map(|step| &self.graphs[layout.graph].edges[step.edge]);
        edges.map(|edge| (edge.way, edge.length)).collect()
    }

    /// The metres of `layout` that are on ways of `other`.
    fn shared(&self, layout: &Layout, other: &Layout) -> f64 {
        let others: BTreeSet<usize> = self.ways(other).into_iter().map(|(way, _)| way).collect();
        self.ways(layout).into_iter().filter(|(way, _)| others.contains(way)).map(|(_, length)| length).sum()
    }

    /// The name of its relation, or of most of its length.
    pub(super) fn own_name(&self, layout: &Layout) -> Option<&str> {
        let (ways, name) = (self.ways(layout), |way: usize| self.map.ways[way].tags.get("name"));
        let longest = ways.iter().filter(|(way, _)| name(*way).is_some()).max_by(|a, b| a.1.total_cmp(&b.1));
        let is_main = |main: &&str| {
            ways.iter().filter(|(way, _)| name(*way) == Some(main)).map(|it| it.1).sum::<f64>() > 0.4 * layout.length
        };
        let of_relation = layout.relation.and_then(|relation| self.map.relations[relation].tags.get("name"));
        of_relation.or_else(|| name(longest?.0).filter(is_main))
    }

    /// The share of its length that is on ways of its own name.
    fn named_share(&self, layout: &Layout) -> f64 {
        let own = self.own_name(layout);
        let has_name = |(way, _): &(usize, f64)| self.map.ways[*way].tags.get("name") == own;
        let named: f64 = self.ways(layout).into_iter().filter(has_name).map(|(_, length)| length).sum();
        if layout.relation.is_some() { 1.0 } else { named / layout.length }
    }

    /// Its own name, and those of the ways that tell it from the `main` layout.
    fn name(&self, layout: &Layout, main: &Layout) -> String {
        let own = self.own_name(layout);
        let names_off = |layout: &Layout, other: Option<&Layout>| {
            let skipped: BTreeSet<usize> = other.iter().flat_map(|it| self.ways(it)).map(|(way, _)| way).collect();
            let mut ways: Vec<_> = self.ways(layout).into_iter().filter(|(way, _)| !skipped.contains(way)).collect();
            ways.sort_by(|a, b| b.1.total_cmp(&a.1));
            let mut seen = BTreeSet::from_iter(own);
            let names = ways.into_iter().filter_map(|(way, _)| self.map.ways[way].tags.get("name"));
            names.filter(|name| seen.insert(name)).take(2).collect::<Vec<_>>().join(" and ")
        };
        let is_variant = !std::ptr::eq(layout, main) && layout.relation.is_none() && self.shared(layout, main) > 0.0;
        let (via, without) = match is_variant {
            true => (names_off(layout, Some(main)), names_off(main, Some(layout))),
            false => (if own.is_none() { names_off(layout, None) } else { String::new() }, String::new()),
        };
        let kind = own.unwrap_or(if layout.is_lap { "a lap" } else { "a line" });
        match (via.is_empty(), without.is_empty()) {
            (false, _) => format!("{kind} by way of {via}"),
            (true, false) => format!("{kind} without {without}"),
            (true, true) if is_variant => format!("a variant of {}", own.unwrap_or("layout 1")),
            (true, true) if own.is_some() => kind.to_owned(),
            (true, true) => format!("{kind} with no name"),
        }
    }

    /// Those that can be chosen, with one of each that is found twice. With no `layout`, it is the first.
    pub(super) fn choose(&self, options: &Options) -> Result<(&Layout, Vec<Listed>), Fault> {
        let takes_open = !self.map.is_tagged || options.closed.is_some();
        let wanted = options.layout.as_deref().map(Wanted::parse);
        let (mut offered, mut taken) = (Vec::<&Layout>::new(), BTreeSet::new());
        let possible = || self.all.iter().filter(|layout| layout.is_lap || takes_open);
        let is_same = |a: &Layout, b: &Layout| (a.length - b.length).abs() < 0.5 && self.shared(a, b) > 0.99 * a.length;
        for layout in possible() {
            let ways = || self.ways(layout).into_iter().map(|(way, _)| way);
            let is_apart = |other: &&Layout| (other.length / layout.length - 1.0).abs() > OTHER_LENGTH;
            let is_new =
                layout.relation.is_some() || ways().any(|way| !taken.contains(&way)) || offered.iter().all(is_apart);
            // One lap is enough of a tangle that has no name, such as a test track.
            let is_tangle = self.map.is_tagged
                && ways().all(|way| self.map.ways[way].tags.get("name").is_none())
                && offered.first().is_some_and(|main| self.shared(layout, main) == 0.0)
                && ways().any(|way| taken.contains(&way));
            if offered.len() < MOST_LISTED
                && is_new
                && !is_tangle
                && !offered.iter().any(|other| is_same(layout, other))
            {
                taken.extend(ways());
                offered.push(layout);
            }
        }
        // What is asked for may be a mix of those, or far down the list of a large extract.
        let asked = match &wanted {
            Some(Wanted::Length(metres)) => possible()
                .min_by(|a, b| (a.length - metres).abs().round().total_cmp(&(b.length - metres).abs().round())),
            // An oval keeps to its own name more than the road course that shares it does.
            Some(name) => possible()
                .filter(|layout| name.is_in(self.own_name(layout).unwrap_or_default()))
                .min_by_key(|layout| ((1.0 - self.named_share(layout)) * 1e3) as u32),
            None => None,
        };
        offered.extend(asked.filter(|layout| !offered.iter().any(|other| is_same(layout, other))));
        let Some(&main) = offered.first() else { return Err(self.no_circuit()) };
        let entry = |(number, it): (usize, &&Layout)| Listed {
            number,
            name: self.name(it, main),
            length: it.length.round(),
            chosen: false,
        };
        let mut listed: Vec<Listed> = (1..).zip(&offered).map(entry).collect();
        let choices = || {
            let lines = listed.iter().map(|it| format!("\n{}: {}, {} m", it.number, it.name, it.length));
            format!("choose one with `layout` (--layout), by its number, name or length:{}", lines.collect::<String>())
        };
        let index = match (&wanted, &options.layout) {
            (Some(wanted), Some(text)) => asked
                .filter(|_| matches!(wanted, Wanted::Name(_)))
                .and_then(|asked| offered.iter().position(|other| is_same(asked, other)))
                .or_else(|| wanted.among(&listed))
                .ok_or_else(|| Fault::new(format!("the file has no layout {text:?}")).hint(choices()))?,
            _ => self.doubt(main, takes_open).map_or(Ok(0), |doubt| Err(doubt.hint(choices())))?,
        };
        listed[index].chosen = true;
        Ok((offered[index], listed))
    }

    /// Why the likeliest layout may not be the one that was meant, if so.
    fn doubt(&self, main: &Layout, takes_open: bool) -> Option<Fault> {
        if !self.map.is_tagged {
            let rival =
                self.all.iter().find(|it| it.length * CLEARLY_LONGER > main.length && self.shared(it, main) == 0.0)?;
            let cause = format!(
                "the file holds {} separate lines, and this one is about as long as the longest",
                self.separate()
            );
            return Some(Fault::at(self.graphs[0].points(&rival.steps)[0].place, cause));
        }
        // A kart track, or a short loop, must not stand in for a circuit that has a gap.
        let share = if main.is_minor { 1.0 } else { 0.75 };
        let rival = |it: &&Layout| {
            it.length > main.length && (it.relation.is_some() || it.length - self.on_laps(it) > share * main.length)
        };
        let mut open =
            self.all.iter().filter(|it| !it.is_lap && !it.is_minor && !takes_open && main.relation.is_none());
        let branches = || self.dead_ends(main).filter(|(metres, _)| *metres > BROKEN_LOOP * main.length && !takes_open);
        let broken = open.find(rival).map(|broken| self.gap(broken)).or_else(|| Some(branches()?.1))?;
        Some(Fault::new(format!("{broken}, and only shorter laps are whole")))
    }

    /// If much raceway branches off a lap and is part of none: the metres of it that end in a stop, and a clause for the user.
    pub(super) fn dead_ends(&self, lap: &Layout) -> Option<(f64, String)> {
        let graph = Some(&self.graphs[0]).filter(|_| lap.is_lap && lap.graph == 0)?;
        let mut loose = graph.joined_to(&lap.steps);
        let laps = self.all.iter().filter(|it| it.is_lap && it.graph == 0);
        laps.flat_map(|it| &it.steps).for_each(|step| _ = loose.remove(&step.edge));
        loose.retain(|edge| !self.map.ways[graph.edges[*edge].way].tags.is_minor());
        // An escape road is short, and a drag strip is straight.
        let roads = graph.roads((0..graph.edges.len()).map(|edge| loose.contains(&edge)).collect());
        let winds = |road: &&Vec<Step>| {
            let (points, length) = (graph.points(road), graph.length(road));
            length > ESCAPE_ROAD && self.map.offset(points[0].at, points[points.len() - 1].at).length() < 0.99 * length
        };
        let roads: Vec<&Vec<Step>> = roads.iter().filter(winds).collect();
        let stop = |road: &Vec<Step>| road.iter().find_map(|step| graph.dead_end(step.edge));
        let at = roads.iter().find_map(|road| stop(road)).or_else(|| Some(graph.points(roads.first()?)[0].at))?;
        let metres: f64 = roads.iter().map(|road| graph.length(road)).sum();
        let stopped = roads.iter().filter(|road| stop(road).is_some()).map(|road| graph.length(road)).sum();
        Some((
            stopped,
            format!("{metres:.0} m of raceway branch off the lap and make no other, as at {:.5}, {:.5}", at.y, at.x),
        ))
    }

    /// The metres of an open road that are part of some lap.
    fn on_laps(&self, road: &Layout) -> f64 {
        let laps = self.all.iter().filter(|it| it.is_lap && it.graph == road.graph);
        let edges: BTreeSet<usize> = laps.flat_map(|lap| &lap.steps).map(|step| step.edge).collect();
        road.steps
            .iter()
            .filter(|step| edges.contains(&step.edge))
            .map(|step| self.graphs[road.graph].edges[step.edge].length)
            .sum()
    }

    /// How many lines there are, with a lap and its variants as one.
    pub(super) fn separate(&self) -> usize {
        self.all.iter().filter(|it| !it.is_lap).count() + usize::from(self.all.iter().any(|it| it.is_lap))
    }

    /// Says where an open road fails to close.
    fn gap(&self, road: &Layout) -> String {
        let points = self.graphs[road.graph].points(&road.steps);
        let (first, last) = (points[0].at, points[points.len() - 1].at);
        let relation = road.relation.map(|relation| &self.map.relations[relation]);
        let what = self.own_name(road).map_or_else(|| "its longest raceway".to_owned(), |name| format!("{name:?}"));
        let missing = relation
            .filter(|it| it.missing_ways > 0)
            .map(|it| format!(" (the file lacks {} of its ways)", it.missing_ways));
        format!(
            "the map has only a fragment of a circuit: {what} runs for {:.0} m from {:.5}, {:.5} and stops {:.0} m from there, at {:.5}, {:.5}{}",
            road.length,
            first.y,
            first.x,
            self.map.offset(first, last).length(),
            last.y,
            last.x,
            missing.unwrap_or_default()
        )
    }

    fn no_circuit(&self) -> Fault {
        let map = self.map;
        let has = |is: fn(&Tags) -> bool| map.ways.iter().any(|way| way.tags.is_raceway() && is(&way.tags));
        if let Some(longest) = self.all.iter().max_by(|a, b| a.length.total_cmp(&b.length)) {
            let hint = "`closed: true` (--closed) joins its ends, and a hill climb needs `closed: false` (--open-road)";
            let streets = if map.relations.is_empty() { "; a street circuit needs its relation" } else { "" };
            return Fault::new(self.gap(longest)).hint(format!("{hint}{streets}; {QUERY}"));
        }
        let cause = match () {
            _ if !map.is_tagged => return Fault::new("none of the file's lines has any length"),
            _ if map.missing_nodes > 0 => "the map lists its raceways' nodes, but not where they are",
            _ if map.relations.iter().any(|it| it.missing_ways > 0) => {
                "the map has a circuit's relation, but not its ways"
            }
            _ if has(Tags::is_pit_lane) => "the map has only a pit lane, and no circuit",
            _ if has(|tags| tags.has("area")) => "the map has a raceway only as an area, with no line along it",
            _ => "the map has no circuit: no way is tagged `highway=raceway`, and no relation `type=circuit`",
        };
        Fault::new(cause).hint(QUERY)
    }
}

/// What a recipe's `layout` asks for.
enum Wanted {
    Number(usize),
    Length(f64),
    /// As an [`identifier`].
    Name(String),
}

impl Wanted {
    fn parse(text: &str) -> Self {
        let text = text.trim();
        let metres = text.strip_suffix("km").map_or_else(
            || text.trim_end_matches('m').trim().replace(',', "").parse::<f64>().ok(),
            |kilometres| kilometres.trim().replace(',', ".").parse::<f64>().ok().map(|it| it * 1e3),
        );
        match (text.parse::<usize>(), metres) {
            (Ok(number), _) if number as f64 <= LAST_NUMBER => Self::Number(number),
            (_, Some(metres)) if metres > LAST_NUMBER => Self::Length(metres),
            _ => Self::Name(identifier(text)),
        }
    }

    fn is_in(&self, name: &str) -> bool {
        matches!(self, Self::Name(part) if !part.is_empty() && identifier(name).contains(part))
    }

    fn among(&self, listed: &[Listed]) -> Option<usize> {
        let miss = |it: &Listed, metres: f64| (it.length / metres - 1.0).abs();
        let found = match self {
            Self::Number(number) => listed.iter().find(|it| it.number == *number),
            Self::Length(metres) => {
                let near = listed.iter().filter(|it| miss(it, *metres) < LENGTH_SLACK);
                near.min_by(|a, b| miss(a, *metres).total_cmp(&miss(b, *metres)))
            }
            Self::Name(name) => {
                let has = |it: &&Listed| self.is_in(it.name.split(" without ").next().unwrap_or_default());
                listed.iter().find(|it| identifier(&it.name) == *name).or_else(|| listed.iter().find(has))
            }
        };
        found.map(|it| it.number - 1)
    }
}

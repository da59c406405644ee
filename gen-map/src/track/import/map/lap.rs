//! Makes a road of the layout that was chosen: its direction, its pit lane and its start line.

use std::collections::BTreeSet;

use glam::DVec2;

use super::graph::{Graph, Step, turn_round};
use super::layouts::{Layout, Layouts};
use super::{Map, Site};
use crate::track::import::{Options, Reading};
use crate::track::survey::{Fault, StartLine, Waypoint, extents, nearest_on};

/// Metres from the lap within which a pit lane's end joins it, and within which all of the lane must lie.
const PIT_REACH: [f64; 2] = [30.0, 200.0];
/// The least and the most metres of a pit lane.
const PIT_LENGTHS: [f64; 2] = [100.0, 2000.0];
/// A name of more letters than this is of a second pit lane, as "Support Pit Lane" is, unless it is of a way in or out.
const PLAIN_NAME: usize = 11;
/// Metres across which the ways of a pit lane are joined.
const PIT_SNAP: f64 = 8.0;
/// Metres between the ends of a lap that is wanted as an open road.
const OPENING: f64 = 60.0;
/// Each may become a section or a named point. A street circuit has about 40, and a road race of 60 km a few hundred.
const MOST_WAYS: usize = 2000;

struct PitLane {
    points: Vec<Waypoint>,
    /// Above zero if its tags, and if its ways as they are drawn, run with its points.
    tagged: f64,
    drawn: f64,
}

pub(super) fn read(map: Map, options: &Options, notes: &mut Vec<String>) -> Result<Reading, Fault> {
    let layouts = Layouts::find(&map, options.closed == Some(false));
    let (layout, listed) = layouts.choose(options)?;
    if map.is_tagged && layout.steps.len() > MOST_WAYS {
        return Err(Fault::new(format!("the road is made of more than the limit of {MOST_WAYS} ways")));
    }
    let (graph, mut steps) = (&layouts.graphs[layout.graph], layout.steps.clone());
    let relation = layout.relation.map(|relation| &map.relations[relation]);
    let mut reading = Reading::new(Vec::new(), map.geographic, map.source);
    let starts: Vec<DVec2> = relation.iter().flat_map(|it| &it.starts).chain(&map.starts).copied().collect();
    // The origin is the first point of the first way, wherever the lap starts and whichever way it runs.
    let first = (0..steps.len()).min_by_key(|&nth| steps[nth].edge).unwrap_or_default();
    let is_first_backward = steps[first].is_backward;
    if layout.is_lap {
        steps.rotate_left(first + usize::from(is_first_backward));
    }
    if is_first_backward {
        turn_round(&mut steps);
    }
    reading.points = graph.points(&steps);
    reading.origin = Some(reading.points[0].at);
    if !map.is_tagged {
        describe_lines(&layouts, layout, listed.iter().any(|it| it.chosen && it.number == 1), notes);
        reading.start = if starts.is_empty() { StartLine::First } else { StartLine::At(starts) };
        reading.layouts = listed;
        return Ok(reading);
    }

    let pit_lane = pit_lane(&map, (graph, layout), &reading.points);
    let (forward, guess) = direction(&map, (graph, layout), &steps, pit_lane.as_ref(), &reading.points);
    if !forward {
        turn_round(&mut steps);
        reading.points = graph.points(&steps);
    }
    if layout.is_lap && options.closed == Some(false) {
        stop_short(&map, &mut reading.points);
    }
    for point in &mut reading.points {
        let tags = &map.ways[point.way as usize].tags;
        (point.structure, point.widths) = (tags.structure(), tags.width().map(|width| [width / 2.0; 2]));
    }
    for it in listed.iter().filter(|_| listed.len() > 1 || relation.is_some()) {
        let verb = if it.chosen { "took" } else { "there is also" };
        notes.push(format!("{verb} layout {}: {}, {} m", it.number, it.name, it.length));
    }
    notes.extend(
        layouts.dead_ends(layout).map(|(_, text)| format!("{text}, so the map may lack a way of a longer lap")),
    );
    if listed.len() > 1 && options.layout.is_none() {
        notes.push("`layout` (--layout) chooses another, by its number, name or length".to_owned());
    }
    let pit_lane: Vec<DVec2> = pit_lane.iter().flat_map(|lane| &lane.points).map(|point| point.at).collect();
    let pit_ends = pit_lane.first().zip(pit_lane.last()).map(|(entry, exit)| [*entry, *exit]);
    let name = layouts.own_name(layout).map(str::to_owned);
    (reading.start, reading.guessed_direction) = (StartLine::Mapped { marks: starts, pit_ends }, guess);
    (reading.closed, reading.layouts) = (Some(layout.is_lap), listed);
    reading.site =
        Some(Site { name, pit_lane, ways: map.ways.into_iter().map(|way| way.tags).collect(), shapes: map.shapes });
    Ok(reading)
}

/// Ends a lap before it comes back to its start.
fn stop_short(map: &Map, points: &mut Vec<Waypoint>) {
    let mut left = OPENING;
    while let [.., before, last] = &mut points[..] {
        let step = map.offset(before.at, last.at).length();
        if step > left {
            last.at = last.at.lerp(before.at, left / step);
            return;
        }
        left -= step;
        points.pop();
    }
}

/// Says what was made of a file with no tags.
fn describe_lines(layouts: &Layouts, layout: &Layout, is_longest: bool, notes: &mut Vec<String>) {
    if layouts.separate() > 1 && is_longest {
        notes.push(format!(
            "took the longest of the file's {} separate lines (--layout chooses another)",
            layouts.separate()
        ));
    }
    let (graph, steps) = (&layouts.graphs[layout.graph], &layout.steps);
    let pairs = steps.iter().zip(steps.iter().cycle().skip(1)).take(steps.len() - usize::from(!layout.is_lap));
    if is_longest && pairs.into_iter().any(|(from, to)| graph.turn(*from, *to) != super::graph::Turn::Onward) {
        notes.push("went the straightest way where lines fork".to_owned());
    }
}

/// The metres from `at` to `line`, and the metres along the line at which it is nearest.
fn beside(map: &Map, line: &[Waypoint], at: DVec2) -> (f64, f64) {
    let (mut along, mut best) = (0.0, (f64::INFINITY, 0.0));
    for [from, to] in line.windows(2).map(|pair| [map.offset(at, pair[0].at), map.offset(at, pair[1].at)]) {
        let nearest = nearest_on([from, to], DVec2::ZERO);
        if nearest.length() < best.0 {
            best = (nearest.length(), along + nearest.distance(from));
        }
        along += from.distance(to);
    }
    best
}

fn pit_lane(map: &Map, (lap_graph, layout): (&Graph, &Layout), lap: &[Waypoint]) -> Option<PitLane> {
    let on_lap: BTreeSet<usize> = layout.steps.iter().map(|step| lap_graph.edges[step.edge].way).collect();
    let relation = layout.relation.map(|relation| &map.relations[relation]);
    let members = |is_wanted: &dyn Fn(usize) -> bool| -> BTreeSet<usize> {
        relation
            .iter()
            .flat_map(|it| {
                (0..it.members.len()).filter(|member| is_wanted(*member)).map(|member| it.members[member].way)
            })
            .collect()
    };
    let (min, max) = extents(lap.iter().map(|it| it.at));
    let is_near = |at: DVec2| map.offset(at, at.clamp(min, max)).length() < PIT_REACH[1];
    let is_tagged = |way: &usize| {
        let way = &map.ways[*way];
        way.tags.is_pit_road()
            && (layout.is_minor || !way.tags.is_minor())
            && way.points.first().is_some_and(|it| is_near(it.at))
    };
    let is_plain = |way: &usize| {
        let name = map.ways[*way].tags.squashed_name();
        name.len() <= PLAIN_NAME || ["entr", "exit", "fahrt"].iter().any(|part| name.contains(part))
    };
    // The relation's own, or any that is named so, or else the members that the lap leaves over if they have no tags.
    let sets = [
        members(&|member| relation.is_some_and(|it| it.is_pit_lane(map, member))),
        (0..map.ways.len()).filter(is_tagged).filter(is_plain).collect(),
        (0..map.ways.len()).filter(is_tagged).collect(),
        members(&|_| true).into_iter().filter(|way| !on_lap.contains(way) && map.ways[*way].tags.is_empty()).collect(),
    ];
    sets.into_iter().find_map(|ways| {
        let graph = Graph::new(map, &ways.into_iter().collect::<Vec<_>>(), PIT_SNAP);
        let tags = |step: &Step| &map.ways[graph.edges[step.edge].way].tags;
        let score = |steps: &Vec<Step>| {
            let (points, length) = (graph.points(steps), graph.length(steps));
            let away = [0, points.len() / 2, points.len() - 1].map(|index| beside(map, lap, points[index].at).0);
            let loose_ends = [away[0], away[2]].into_iter().filter(|away| *away > PIT_REACH[0]).count();
            let is_possible =
                away.iter().all(|it| *it < PIT_REACH[1]) && (PIT_LENGTHS[0]..PIT_LENGTHS[1]).contains(&length);
            is_possible.then(|| length / libm::pow(4.0, loose_ends as f64))
        };
        let lanes = graph
            .roads(vec![true; graph.edges.len()])
            .into_iter()
            .take(32)
            .filter_map(|steps| Some((score(&steps)?, steps)));
        let (_, steps) = lanes.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let vote = |weight: &dyn Fn(&Step) -> f64| {
            steps.iter().map(|it| weight(it) * it.sign() * graph.edges[it.edge].length).sum()
        };
        let tagged = vote(&|step| if tags(step).is_raceway() { tags(step).direction() } else { 0.0 });
        Some(PitLane {
            points: graph.points(&steps),
            tagged,
            drawn: vote(&|step| f64::from(u8::from(!tags(step).is_street()))),
        })
    })
}

/// Whether the road is driven as `steps` run, and what that was guessed from if the file does not say.
fn direction(
    map: &Map,
    (graph, layout): (&Graph, &Layout),
    steps: &[Step],
    pit_lane: Option<&PitLane>,
    lap: &[Waypoint],
) -> (bool, Option<&'static str>) {
    let vote = |weight: &dyn Fn(usize) -> f64| -> f64 {
        steps.iter().map(|step| weight(graph.edges[step.edge].way) * step.sign() * graph.edges[step.edge].length).sum()
    };
    let members = layout.relation.iter().flat_map(|relation| &map.relations[*relation].members);
    let [forward, backward] = ["forward", "backward"]
        .map(|role| members.clone().filter(|it| it.role == role).map(|it| it.way).collect::<BTreeSet<_>>());
    let oneway = |way: usize, of_streets: bool| {
        let tags = &map.ways[way].tags;
        if tags.is_street() == of_streets { tags.direction() } else { 0.0 }
    };
    // A pit lane takes the shorter way round from its entry to its exit.
    let with_lap = pit_lane.map_or(0.0, |PitLane { points, .. }| {
        let ([entry, exit], length) =
            ([0, points.len() - 1].map(|end| beside(map, lap, points[end].at).1), map.length(lap));
        if (exit - entry).rem_euclid(length) < length / 2.0 { 1.0 } else { -1.0 }
    });
    let votes = [
        (vote(&|way| f64::from(i8::from(forward.contains(&way)) - i8::from(backward.contains(&way)))), None),
        (vote(&|way| oneway(way, false)), None),
        (pit_lane.map_or(0.0, |lane| lane.tagged * with_lap), None),
        (pit_lane.map_or(0.0, |lane| lane.drawn * with_lap), Some("as its pit lane is drawn")),
        (vote(&|way| oneway(way, true)), Some("with most of the streets' one-way traffic")),
        (vote(&|_| 1.0), Some("as it is drawn")),
    ];
    votes
        .into_iter()
        .find(|(vote, _)| *vote != 0.0)
        .map_or((true, Some("as it is drawn")), |(vote, guess)| (vote > 0.0, guess))
}

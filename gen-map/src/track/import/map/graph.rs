//! Lines as a graph of edges between forks, and the laps and open roads that can be driven on it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use glam::DVec2;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::Map;
use crate::track::survey::Waypoint;

/// The cosine of the sharpest turn that is taken at a fork. Sharper is back down the other arm of a merge.
const SHARPEST_FORK: f64 = -0.55;
/// Metres over which the direction of an edge's end is measured.
const HEADING_RUN: f64 = 4.0;
/// The steps of the search for laps: through one edge, and in a whole graph. A circuit with ten chicanes takes 30,000.
const MOST_STEPS: [usize; 2] = [50_000, 3_000_000];
/// Of the laps that are kept through one edge.
const MOST_LAPS: usize = 200;

pub(super) struct Edge {
    pub(super) way: usize,
    /// Of the way's points.
    pub(super) points: RangeInclusive<usize>,
    pub(super) length: f64,
    ends: [usize; 2],
    /// The direction in which it leaves each end.
    headings: [DVec2; 2],
}

/// An edge, driven one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step {
    pub(super) edge: usize,
    pub(super) is_backward: bool,
}

impl Step {
    pub(super) fn reversed(self) -> Self {
        Self { is_backward: !self.is_backward, ..self }
    }

    pub(super) fn sign(self) -> f64 {
        if self.is_backward { -1.0 } else { 1.0 }
    }
}

/// How one step follows another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Turn {
    /// Along one way, or by the only way on.
    Onward,
    /// At a fork where ways end: by the straightest arm, or by another.
    Straightest,
    Aside,
    /// Off a way that goes on, or onto one in its middle.
    Branch,
}

pub(super) struct Graph<'a> {
    map: &'a Map,
    pub(super) edges: Vec<Edge>,
    /// By node, the steps that leave it.
    exits: Vec<Vec<Step>>,
}

impl<'a> Graph<'a> {
    /// An end that meets nothing is joined to another within `snap` metres.
    pub(super) fn new(map: &'a Map, ways: &[usize], snap: f64) -> Self {
        let key =
            |point: &Waypoint| (point.at * if map.geographic { 1e7 } else { 100.0 }).round().as_i64vec2().to_array();
        // A map's ways fork wherever they share a node. Other lines may cross by chance.
        let forks = |way: usize| {
            let points = &map.ways[way].points;
            let is_end = move |index: usize| index == 0 || index + 1 == points.len();
            let is_new = move |index: usize| key(&points[index]) != key(&points[index - 1]);
            (0..points.len()).filter(move |&index| is_end(index) || map.is_tagged && is_new(index))
        };
        let mut uses: BTreeMap<[i64; 2], usize> = BTreeMap::new();
        for &way in ways {
            forks(way).for_each(|index| *uses.entry(key(&map.ways[way].points[index])).or_default() += 1);
        }
        let (mut edges, mut nodes, mut places) = (Vec::new(), BTreeMap::new(), Vec::new());
        for &way in ways {
            let points = &map.ways[way].points;
            let is_node = |&index: &usize| index == 0 || index + 1 == points.len() || uses[&key(&points[index])] > 1;
            for pair in forks(way).filter(is_node).collect::<Vec<_>>().windows(2) {
                let own = &points[pair[0]..=pair[1]];
                let length = map.length(own);
                let mut node = |point: &Waypoint| {
                    *nodes.entry(key(point)).or_insert_with(|| {
                        places.push(point.at);
                        places.len() - 1
                    })
                };
                if length > 0.0 {
                    let headings = [heading(map, own.iter()), heading(map, own.iter().rev())];
                    let ends = [node(&own[0]), node(&own[own.len() - 1])];
                    edges.push(Edge { way, points: pair[0]..=pair[1], length, ends, headings });
                }
            }
        }
        let mut graph = Self { map, edges, exits: vec![Vec::new(); places.len()] };
        for (edge, Edge { ends, .. }) in graph.edges.iter().enumerate() {
            [false, true]
                .into_iter()
                .zip(ends)
                .for_each(|(is_backward, end)| graph.exits[*end].push(Step { edge, is_backward }));
        }
        graph.snap(&places, snap);
        graph
    }

    fn snap(&mut self, places: &[DVec2], reach: f64) {
        let flat = |node: usize| self.map.offset(places[0], places[node]).to_array();
        let tree = RTree::bulk_load((0..places.len()).map(|node| GeomWithData::new(flat(node), node)).collect());
        for node in 0..places.len() {
            let [step] = self.exits[node][..] else { continue };
            let is_own =
                |other: usize| other == node || other == self.end(step) && self.edges[step.edge].length < 4.0 * reach;
            let near = tree
                .nearest_neighbor_iter_with_distance_2(flat(node))
                .take_while(|(_, squared)| *squared < reach * reach);
            let near = near
                .take(8)
                .map(|(other, _)| other.data)
                .filter(|other| !is_own(*other) && !self.exits[*other].is_empty());
            // Another loose end comes first.
            if let Some(other) = near.min_by_key(|other| self.exits[*other].len() > 1) {
                self.edges[step.edge].ends[usize::from(step.is_backward)] = other;
                self.exits[node].clear();
                self.exits[other].push(step);
            }
        }
    }

    fn start(&self, step: Step) -> usize {
        self.edges[step.edge].ends[usize::from(step.is_backward)]
    }

    fn end(&self, step: Step) -> usize {
        self.start(step.reversed())
    }

    pub(super) fn length(&self, steps: &[Step]) -> f64 {
        steps.iter().map(|step| self.edges[step.edge].length).sum()
    }

    /// Each of their points once, marked with the way that leaves it. A lap ends on its first point.
    pub(super) fn points(&self, steps: &[Step]) -> Vec<Waypoint> {
        let mut line: Vec<Waypoint> = Vec::new();
        for step in steps {
            let Edge { way, points, .. } = &self.edges[step.edge];
            let mut own = self.map.ways[*way].points[points.clone()].to_vec();
            if step.is_backward {
                own.reverse();
            }
            line.pop_if(|last| last.at == own[0].at);
            line.extend(own.into_iter().map(|point| Waypoint { way: *way as u32, ..point }));
        }
        line
    }

    /// The cosine of the turn from one step to the next.
    fn straightness(&self, from: Step, to: Step) -> f64 {
        let leaving = |step: Step| self.edges[step.edge].headings[usize::from(step.is_backward)];
        -leaving(from.reversed()).dot(leaving(to))
    }

    fn ways_on(&self, from: Step) -> impl Iterator<Item = Step> {
        let exits = &self.exits[self.end(from)];
        // No real junction has more arms.
        let arms = exits.iter().copied().take(16).filter(move |to| *to != from.reversed());
        arms.filter(move |to| exits.len() <= 2 || self.straightness(from, *to) > SHARPEST_FORK)
    }

    pub(super) fn turn(&self, from: Step, to: Step) -> Turn {
        let way = |step: Step| self.edges[step.edge].way;
        let goes_on = |step: Step| self.ways_on(step).any(|next| way(next) == way(step));
        let is_straightest = |from: Step, to: Step| {
            self.ways_on(from).all(|it| self.straightness(from, it) <= self.straightness(from, to))
        };
        match () {
            _ if self.exits[self.end(from)].len() <= 2 => Turn::Onward,
            _ if way(from) == way(to) && self.map.is_tagged => Turn::Onward,
            _ if self.map.is_tagged && (goes_on(from) || goes_on(to.reversed())) => Turn::Branch,
            _ if is_straightest(from, to) && is_straightest(to.reversed(), from.reversed()) => Turn::Straightest,
            _ => Turn::Aside,
        }
    }

    /// The steps that can follow `from`, the most natural last.
    fn choices(&self, from: Step, allows: impl Fn(Step) -> bool) -> Vec<Step> {
        let mut choices: Vec<Step> = self.ways_on(from).filter(|step| allows(*step)).collect();
        if choices.len() > 1 {
            let straightness = |to: &Step| self.straightness(from, *to);
            choices.sort_by(|a, b| {
                self.turn(from, *b).cmp(&self.turn(from, *a)).then(straightness(a).total_cmp(&straightness(b)))
            });
        }
        choices
    }

    /// The edges that can be reached from `steps`, whichever way they run.
    pub(super) fn joined_to(&self, steps: &[Step]) -> BTreeSet<usize> {
        let (mut found, mut next) = (BTreeSet::new(), steps.to_vec());
        let mut is_new = vec![true; self.exits.len()];
        while let Some(step) = next.pop() {
            found.insert(step.edge);
            for node in self.edges[step.edge].ends.into_iter().filter(|node| std::mem::take(&mut is_new[*node])) {
                next.extend(&self.exits[node]);
            }
        }
        found
    }

    /// Where `edge` stops, if nothing goes on from one of its ends.
    pub(super) fn dead_end(&self, edge: usize) -> Option<DVec2> {
        let mut steps = [false, true].into_iter().map(|is_backward| Step { edge, is_backward });
        Some(self.points(&[steps.find(|step| self.exits[self.start(*step)].len() == 1)?])[0].at)
    }

    /// Takes `edge` out of `live`, and with it each edge that then leads nowhere.
    fn prune(&self, live: &mut [bool], degrees: &mut [usize], edge: usize) {
        let mut dead = vec![edge];
        while let Some(edge) = dead.pop() {
            if std::mem::take(&mut live[edge]) {
                for node in self.edges[edge].ends {
                    degrees[node] -= 1;
                    if degrees[node] == 1 {
                        dead.extend(self.exits[node].iter().map(|step| step.edge));
                    }
                }
            }
        }
    }

    /// The laps that take only steps which it `allows`. Each edge in turn, longest first, has its laps found and is
    /// then taken out, so that no lap is found twice.
    pub(super) fn laps(&self, allows: impl Fn(Step) -> bool) -> Vec<Vec<Step>> {
        let (mut live, mut degrees): (_, Vec<usize>) =
            (vec![true; self.edges.len()], self.exits.iter().map(Vec::len).collect());
        for exits in self.exits.iter().filter(|exits| exits.len() == 1) {
            self.prune(&mut live, &mut degrees, exits[0].edge);
        }
        let mut order: Vec<usize> = (0..self.edges.len()).collect();
        order.sort_by(|a, b| self.edges[*b].length.total_cmp(&self.edges[*a].length));
        let (mut laps, mut steps_left, mut seen) = (Vec::new(), MOST_STEPS[1], BTreeSet::new());
        for edge in order {
            for first in [false, true].map(|is_backward| Step { edge, is_backward }) {
                if live[edge] && allows(first) {
                    let found = self.laps_from(first, |step| live[step.edge] && allows(step), &mut steps_left);
                    let edges = |lap: &Vec<Step>| lap.iter().map(|step| step.edge).collect::<BTreeSet<_>>();
                    laps.extend(found.into_iter().filter(|lap| seen.insert(edges(lap))));
                }
            }
            self.prune(&mut live, &mut degrees, edge);
        }
        laps
    }

    /// A depth-first search. A lap passes a node twice only to cross itself there.
    fn laps_from(&self, first: Step, allows: impl Fn(Step) -> bool, steps_left: &mut usize) -> Vec<Vec<Step>> {
        let (mut laps, mut path) = (Vec::new(), vec![(first, self.choices(first, &allows))]);
        let (mut used, mut passed) = (BTreeSet::from([first.edge]), BTreeMap::from([(self.start(first), 1)]));
        let floor = steps_left.saturating_sub(MOST_STEPS[0].max(2 * self.edges.len()));
        while let Some((last, choices)) = path.last_mut().filter(|_| *steps_left > floor && laps.len() < MOST_LAPS) {
            let (last, next) = (*last, choices.pop());
            *steps_left -= 1;
            let is_free = |next: Step| {
                let crosses = || self.exits[self.end(last)].len() == 4 && self.turn(last, next) <= Turn::Straightest;
                !used.contains(&next.edge) && (passed.get(&self.end(last)).is_none_or(|count| *count == 0) || crosses())
            };
            match next {
                Some(next) if next == first => {
                    *steps_left = steps_left.saturating_sub(path.len());
                    laps.push(path.iter().map(|(step, _)| *step).collect());
                }
                Some(next) if is_free(next) => {
                    used.insert(next.edge);
                    *passed.entry(self.start(next)).or_default() += 1;
                    path.push((next, self.choices(next, &allows)));
                }
                Some(_) => {}
                None => {
                    used.remove(&last.edge);
                    passed.entry(self.start(last)).and_modify(|count| *count -= 1);
                    path.pop();
                }
            }
        }
        laps
    }

    /// Parts the edges that are `free` into roads, each of which goes the most natural way at every fork.
    pub(super) fn roads(&self, mut free: Vec<bool>) -> Vec<Vec<Step>> {
        let mut order: Vec<usize> = (0..self.edges.len()).collect();
        order.sort_by(|a, b| self.edges[*b].length.total_cmp(&self.edges[*a].length));
        let mut roads = Vec::new();
        for edge in order {
            if !std::mem::take(&mut free[edge]) {
                continue;
            }
            let mut road = vec![Step { edge, is_backward: false }];
            for _ in 0..2 {
                while let Some(next) = self.choices(road[road.len() - 1], |step| free[step.edge]).pop() {
                    free[next.edge] = false;
                    road.push(next);
                }
                turn_round(&mut road);
            }
            roads.push(road);
        }
        roads
    }
}

pub(super) fn turn_round(steps: &mut [Step]) {
    steps.reverse();
    steps.iter_mut().for_each(|step| *step = step.reversed());
}

/// The direction on the ground in which `points` leave the first of them.
fn heading<'a>(map: &Map, mut points: impl Iterator<Item = &'a Waypoint>) -> DVec2 {
    let (Some(first), mut away) = (points.next(), DVec2::ZERO) else { return DVec2::ZERO };
    while let Some(point) = points.next().filter(|_| away.length() < HEADING_RUN) {
        away = map.offset(first.at, point.at);
    }
    away.normalize_or_zero()
}

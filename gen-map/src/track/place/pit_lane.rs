//! Makes a side road of a map's pit lane.
//!
//! A map has only the middles of its roads, and a pit lane's runs onto the circuit's at a very shallow angle. So the lane
//! is pushed out until there is room for a wall between the two, and is given short, clean ends.

use glam::DVec2;
use paddock_pipeline::Spanned;
use paddock_pipeline::units::Length;

use super::{measured, name};
use crate::track::centreline::{self, Defaults};
use crate::track::context::Context;
use crate::track::dressing::spec::FeatureSpec;
use crate::track::junction;
use crate::track::nearby::Nearby;
use crate::track::road::{Road, SIDES, Station};
use crate::track::route::Route;
use crate::track::spec::{CentrelineSpec, RoadSpec, SectionSpec, Spec};
use crate::track::start_line::gap;
use crate::track::survey::{Source, StartLine, Survey, Waypoint};
use crate::track::verge::{Hand, Where};

/// All in metres: the lane's width, the ground between its edge and the circuit's, and the spacing of its points.
const WIDTH: f64 = 8.0;
const WALL: f64 = 3.8;
const SPACING: f64 = 8.0;
/// The shapes of its ends that are tried in turn: the metres of road that each takes, and the points that it drops.
const ENDS: [(f64, usize); 7] = [(40.0, 0), (25.0, 0), (40.0, 3), (15.0, 1), (60.0, 0), (25.0, 6), (40.0, 12)];
/// Metres: the longest row of garages, and how far from the lane's middle they need room.
const GARAGES: (f64, f64) = (260.0, 14.0);

struct Fitting<'a> {
    roads: &'a [Road],
    nearby: Nearby,
    width: f64,
    /// Evenly spaced, in the way that the circuit runs.
    lane: Vec<DVec2>,
    /// The stations of the circuit from the lane's entry to its exit.
    beside: Vec<&'a Station>,
}

/// Adds it to `spec` if the map has one and it fits among `roads`, and says whether it did.
pub(in crate::track) fn add_pit_lane(context: &mut Context, spec: &mut Spec, route: &Route, roads: &[Road]) -> bool {
    let has_own =
        spec.roads.iter().any(|(name, _)| name.as_ref().is_some_and(|name| name.to_lowercase().contains("pit")));
    let lane = route.site.as_ref().map(|site| &site.pit_lane).filter(|lane| lane.len() > 1 && !has_own);
    let (Some(look), Some(lane)) = (spec.map.as_ref().and_then(|map| map.pit_lane.as_ref()), lane) else {
        return false;
    };
    let fitting = Fitting::new(roads, lane, context.size(look.width.as_ref(), WIDTH, 3.0..=30.0) * roads[0].scale);
    let Some((survey, road)) = ENDS.into_iter().find_map(|ends| fitting.attempt(ends)) else {
        context.notes.push((0, "left out the map's pit lane, which has no room to join the road".to_owned()));
        return false;
    };
    let span = name("pit_lane").span;
    let mut own = RoadSpec::bare(Spanned {
        value: CentrelineSpec { mapped: Some(survey), ..CentrelineSpec::default() },
        span: span.clone(),
    });
    own.width = Some(Spanned { value: Length(fitting.width as f32), span });
    own.sections.insert(
        name("apron"),
        SectionSpec { verge: look.verge.clone(), ..SectionSpec::bare([0.0, road.length()].map(measured)) },
    );
    if let Some(prop) = &look.garages {
        let (middle, half) = (road.length() / 2.0, (GARAGES.0 * road.scale).min(0.7 * road.length()) / 2.0);
        let room = SIDES.map(|side| fitting.nearest(road.at(middle).beside(side, GARAGES.1 * road.scale)).1);
        let (side, r#where) = (Some(if room[0] > room[1] { Hand::Left } else { Hand::Right }), Some(Where::Everywhere));
        own.features.insert(
            name("garages"),
            FeatureSpec { side, r#where, ..FeatureSpec::along(prop, [middle - half, middle + half].map(measured)) },
        );
    }
    spec.roads.push((Some(name("pit_lane")), own));
    true
}

impl<'a> Fitting<'a> {
    fn new(roads: &'a [Road], mapped: &[DVec2], width: f64) -> Self {
        let (main, mut lane) = (&roads[0], vec![mapped[0]]);
        for pair in mapped.windows(2) {
            let pieces = (pair[0].distance(pair[1]) / main.step).ceil();
            lane.extend((1..=pieces as u32).map(|piece| pair[0].lerp(pair[1], f64::from(piece) / pieces)));
        }
        lane.dedup_by(|next, kept| next.distance(*kept) < SPACING * main.scale);
        let [entry, exit] = [lane[0], lane[lane.len() - 1]].map(|end| main.distance_of(end));
        let (from, run) = (if gap(main, entry, exit) < 0.0 { exit } else { entry }, gap(main, entry, exit).abs());
        if from != entry {
            lane.reverse();
        }
        let beside = (main.nearest_to(from)..=main.nearest_to(from + run))
            .map(|at| &main.stations[main.series().held(at)])
            .collect();
        Self { roads, nearby: Nearby::new(roads), width, lane, beside }
    }

    /// The nearest station of any road, and the metres from its edge to `point`.
    fn nearest(&self, point: DVec2) -> (&Station, f64) {
        let key = self.nearby.nearest(self.roads, None, point, f64::INFINITY).map(|(key, _)| key);
        let station = key.map_or(self.beside[0], |key| &self.roads[key.road].stations[key.index]);
        (station, station.at.distance(point) - station.widths[station.side_of(point)])
    }

    /// The station between the lane's entry and its exit that is nearest to `point`.
    fn abreast(&self, point: DVec2) -> &Station {
        let away = |station: &&&Station| station.at.distance_squared(point);
        self.beside.iter().min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(&self.beside[0])
    }

    /// The lane's points, and the road that they make once it is joined, if it joins at both ends and crosses nothing.
    fn attempt(&self, (run, dropped): (f64, usize)) -> Option<(Survey, Road)> {
        let (main, count) = (&self.roads[0], self.lane.len());
        let (needed, run) = (WALL * main.scale + self.width / 2.0, run * main.scale);
        let is_clear = |at: &DVec2| self.nearest(*at).1 > 0.9 * needed;
        let [head, tail] = [self.lane.iter().position(is_clear), self.lane.iter().rev().position(is_clear)];
        let [head, tail] = [head, tail].map(|clear| clear.unwrap_or(count).min(count / 4) + dropped);
        let mut points = self.lane.get(head..count.checked_sub(tail)?).filter(|kept| kept.len() > 3)?.to_vec();
        let usual_side = self.abreast(self.lane[count / 2]).side_of(self.lane[count / 2]);
        for point in &mut points {
            let (station, away) = self.nearest(*point);
            let side = if away < 0.0 { usual_side } else { station.side_of(*point) };
            if away < needed {
                *point = station.beside(side, station.widths[side] + needed);
            }
        }
        points.dedup_by(|next, kept| next.distance(*kept) < SPACING * main.scale / 2.0);
        // A lane that the map turns off the road squarely keeps its own end.
        let end = |mapped: DVec2, first: DVec2, run: f64| match self.nearest(mapped).1 < 0.0
            && mapped.distance(first) < run.abs()
        {
            true => main.at(main.distance_of(mapped)).at,
            false => main.at(self.abreast(first).distance + run).at,
        };
        let (entry, exit) =
            (end(self.lane[0], points[0], -run), end(self.lane[count - 1], points[points.len() - 1], run));
        let waypoint =
            |(place, at)| Waypoint { at, height: Some(self.abreast(at).height), place, ..Waypoint::default() };
        let points = std::iter::once(entry).chain(points).chain([exit]).enumerate().map(waypoint).collect();
        let survey = Survey { points, closed: false, source: Source::Mapped, start: StartLine::First };

        let road =
            centreline::fit(&survey, &Defaults { width: self.width, land: None, resolution: None }, &mut Vec::new())
                .ok()?;
        let mut roads = [self.roads, &[road]].concat();
        let junctions = junction::join(&mut roads, self.roads.len(), false).ok()?;
        let road = roads.pop()?;
        let keeps_off = road.stations.iter().all(|station| self.nearest(station.at).1 > 0.3 * self.width);
        let is_on_the_ground = junctions
            .iter()
            .all(|it| it.opening(&roads).all(|at| roads[it.through].stations[at].structure == Default::default()));
        (junctions.len() == 2 && keeps_off && is_on_the_ground && road.length() > 4.0 * self.width)
            .then_some((survey, road))
    }
}

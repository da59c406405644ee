//! Lays a recipe's roads, one after another: their lines, heights, junctions, jumps, verges and surfaces.

use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::model::Bounds;
use paddock_formats::track::Track;
use paddock_pipeline::{Diagnostic, Form, Result};

use super::context::Context;
use super::distance::{Reach, Ruler};
use super::humps::{self, Hump};
use super::land::Land;
use super::network::Network;
use super::race::Start;
use super::road::{Road, SIDES};
use super::route::Route;
use super::spec::{Name, RoadSpec, Spec};
use super::styles::Styles;
use super::surfacing::Surfacing;
use super::survey::Survey;
use super::{centreline, junction, place, qualified, start_line};

const MOST_SIDE_ROADS: usize = 100;
/// A side road with heights of its own that must move by more metres than this at a junction gets a note.
const NOTED_RISE: f64 = 3.0;
/// Metres. A wider bend is reported as this.
const WIDEST_RADIUS: f64 = 10e3;

/// Each list has an entry for each road.
pub(super) struct Layout {
    pub(super) network: Network,
    pub(super) routes: Vec<Route>,
    pub(super) surfacing: Vec<Surfacing>,
    pub(super) styles: Styles,
    pub(super) start: Start,
    names: Vec<IndexMap<String, f64>>,
    humps: Vec<IndexMap<String, Hump>>,
}

/// Fits one more road to its points, and joins it to `roads`.
fn add_road(
    context: &mut Context,
    (name, spec): &(Option<Name>, RoadSpec),
    (route, survey): (&Route, &Survey),
    land: &Land,
    roads: &mut Vec<Road>,
) -> Result<Vec<junction::Junction>> {
    let (index, mut notes, height) = (roads.len(), Vec::new(), |point| land.under_road(point));
    let has_heights = survey.points.iter().any(|point| point.height.is_some());
    let defaults = centreline::Defaults {
        width: route.width,
        land: land.relief.leads_roads().then_some(&height as _),
        resolution: land.relief.resolution().filter(|_| index == 0 || !has_heights),
    };
    roads.push(centreline::fit(survey, &defaults, &mut notes).map_err(|fault| route.explain(fault))?);
    // The shape of a map's pit lane is none of the user's making.
    notes.retain(|_| spec.centreline.mapped.is_none());
    context.notes.extend(notes.into_iter().map(|note| (index, note)));
    route.warn_if_steep(context, &roads[index], has_heights);
    let Some(name) = name else { return Ok(Vec::new()) };
    let joined = junction::join(roads, index, spec.crossroads).map_err(|fault| route.explain(fault))?;
    for rise in joined.iter().map(|junction| junction.rise).filter(|rise| has_heights && rise.abs() > NOTED_RISE) {
        let way = if rise > 0.0 { "raised" } else { "lowered" };
        context.notes.push((index, format!("{way} it by {:.0} m, to meet the road that it joins", rise.abs())));
    }
    if joined.is_empty() {
        let warning = Diagnostic::warning(&name.span, format!("`{name}` joins no other road"));
        context
            .job
            .report(warning.hint("put its first or last point on the tarmac of a road that is listed before it"));
    }
    Ok(joined)
}

/// The names that a road's distances may use. A point may take the name of a line.
fn ruler_of<'a>(road: &'a Road, points: &IndexMap<String, f64>, line: f64, finish: Option<f64>) -> Ruler<'a> {
    let lines = [("start", line), ("finish", finish.unwrap_or(road.length())), ("end", road.length())];
    Ruler { road, names: lines.into_iter().map(|(name, at)| (name.to_owned(), at)).chain(points.clone()).collect() }
}

/// Moves a circuit's start line to its place, and lays out the main road's grid.
fn place_start(
    context: &mut Context,
    spec: &Spec,
    (route, survey): (&Route, &Survey),
    road: &mut Road,
) -> Result<Start> {
    let found = start_line::place(road, &survey.start);
    let measured;
    let asked = match &spec.race.start {
        None => None,
        Some(Form::Scalar(distance) | Form::List(distance)) => Some(distance),
        Some(Form::Map(place)) => {
            measured = route.distance_at(place, road)?;
            Some(&measured)
        }
    };
    let points = |road: &Road| route.named_points(&spec.roads[0].1, road);
    if let Some(asked) = asked.filter(|_| road.closed) {
        let distance = ruler_of(road, &points(road), 0.0, None).distance(asked)?;
        start_line::move_to(road, distance);
    } else if let Some(place) = found {
        context.notes.push((0, format!("put the start line {place} (--start moves it)")));
    }
    let (points, road) = (points(road), &*road);
    let start = Start::read(context, &spec.race, asked, &ruler_of(road, &points, 0.0, None))?;
    for (name, line) in start.finish.into_iter().flat_map(|end| [("start", start.line), ("finish", end)]) {
        if let Some(point) = points.get(name).filter(|point| (*point - line).abs() > 1.0) {
            let note = format!(
                "took `{name}` in distances to be the point at {point:.0} m, though the race's {name} is at {line:.0} m: \
                 rename the point, or place the line with `race.{name}`"
            );
            context.notes.push((0, note));
        }
    }
    Ok(start)
}

impl Layout {
    /// `spec` gains the sections, features and pit lane that the `main` road's map has.
    pub(super) fn read(context: &mut Context, spec: &mut Spec, land: &Land, main: (Route, Survey)) -> Result<Self> {
        if let Some((Some(name), _)) = spec.roads.get(MOST_SIDE_ROADS + 1) {
            let cause = format!("a track may have at most {MOST_SIDE_ROADS} side roads");
            return Err(Diagnostic::error(&name.span, cause).into());
        }
        let (mut routes, mut roads, mut junctions) = (Vec::new(), Vec::new(), Vec::new());
        let (mut names, mut humps, mut start) = (Vec::new(), Vec::new(), Start::default());
        let mut main = Some(main);
        // The map's pit lane comes last, so that it gives way to the recipe's own roads.
        let written = spec.roads.len();
        for index in 0..=written {
            if index == written && !place::add_pit_lane(context, spec, &routes[0], &roads) {
                break;
            }
            let mut notes = Vec::new();
            let (route, survey) = main
                .take()
                .map_or_else(|| Route::read(context, &spec.roads[index].1, (routes.first(), false), &mut notes), Ok)?;
            context.notes.extend(notes.into_iter().map(|note| (index, note)));
            let joined = add_road(context, &spec.roads[index], (&route, &survey), land, &mut roads)?;
            if index == 0 {
                start = place_start(context, spec, (&route, &survey), &mut roads[0])?;
                place::add_stretches(spec, &route, &roads[0]);
            }
            let (road, (line, finish)) =
                (&roads[index], if index == 0 { (start.line, start.finish) } else { (0.0, None) });
            let mut ruler = ruler_of(road, &route.named_points(&spec.roads[index].1, road), line, finish);
            let own = humps::read(context, &spec.roads[index].1, &mut ruler)?;
            names.push(ruler.names);
            own.values().for_each(|hump| hump.raise(&mut roads[index]));
            junctions.extend(joined);
            humps.push(own);
            routes.push(route);
        }
        let (mut styles, mut bands, mut surfacing) = (Styles::default(), Vec::new(), Vec::new());
        for (((_, spec), road), names) in spec.roads.iter().zip(&roads).zip(&names) {
            let ruler = Ruler { road, names: names.clone() };
            surfacing.push(Surfacing::read(context, spec, &ruler)?);
            bands.push(styles.bands(context, spec, &ruler)?);
        }
        let network = Network::new(roads, junctions, &bands, &mut context.notes);
        let network = network.map_err(|(road, fault)| routes[road].explain(fault))?;
        Ok(Self { network, routes, surfacing, styles, start, names, humps })
    }

    pub(super) fn ruler(&self, road: usize) -> Ruler<'_> {
        Ruler { road: &self.network.roads[road], names: self.names[road].clone() }
    }

    /// Fills in what follows from the roads' shapes.
    pub(super) fn describe(&self, track: &mut Track, spec: &Spec) -> Result<()> {
        let network = &self.network;
        for (index, (road_name, road)) in spec.roads.iter().enumerate() {
            let (ruler, name_of) = (self.ruler(index), |name: &str| qualified(road_name.as_ref(), name));
            let points = self.routes[index].named_points(road, ruler.road).into_iter();
            track.points.extend(points.map(|(name, distance)| (name_of(&name), distance as f32)));
            for (name, section) in &road.sections {
                let reach = ruler.reach(Some(&section.from), Some(&section.to))?;
                track.sections.insert(name_of(name), reach.section(ruler.road));
            }
            for (name, hump) in &self.humps[index] {
                track.points.insert(name_of(name), hump.top as f32);
                track.sections.insert(name_of(name), hump.reach.section(ruler.road));
            }
        }
        let main = network.main();
        let stations = network.roads.iter().flat_map(|road| &road.stations);
        let edges = stations.flat_map(|station| SIDES.map(|side| station.point(side, station.widths[side])));
        let (min, max) = edges.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)));
        let sharpest =
            main.stations.iter().fold(1.0 / WIDEST_RADIUS, |most, station| station.curvature.abs().max(most));
        (track.length, track.closed, track.bounds) = (main.length() as f32, main.closed, Bounds { min, max });
        track.tightest_radius = (1.0 / sharpest) as f32;
        track.steepest_grade = (0..main.stations.len()).map(|index| main.grade(index).abs()).fold(0.0, f64::max) as f32;
        let mut add = |road: usize, name: String, from: isize, to: isize| {
            let [from, to] = [from, to].map(|index| network.roads[road].wrap(network.roads[road].distance_at(index)));
            track.sections.insert(
                qualified(spec.roads[road].0.as_ref(), &name),
                Reach { from, to }.section(&network.roads[road]),
            );
        };
        for (number, deck) in network.decks.iter().enumerate() {
            add(deck.road, format!("bridge_{}", number + 1), *deck.range.start(), *deck.range.end());
        }
        for junction in &network.junctions {
            let opening: Vec<usize> = junction.opening(&network.roads).collect();
            let name = spec.roads[junction.branch].0.as_ref().map_or("", |name| name.as_str());
            let name = format!("{name}_{}", if junction.at_end { "joins" } else { "leaves" });
            add(junction.through, name, opening[0] as isize, opening[opening.len() - 1] as isize);
        }
        Ok(())
    }
}

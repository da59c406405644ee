//! Reads the lines of a GeoJSON file (RFC 7946).

use glam::DVec2;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Reading, pieces, syntax_fault, too_many};
use crate::track::survey::{Fault, MOST_POINTS, Source, Waypoint, path_length};

/// Open lines under this share of a polygon's outline are its pit lane, and not a road that it fences in.
const PIT_LANE_SHARE: f64 = 0.25;

/// Any GeoJSON object. Coordinates stay as text until they are needed, which keeps their place in the file.
#[derive(Deserialize)]
struct Object<'a> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default, borrow, alias = "geometries")]
    features: Vec<Object<'a>>,
    #[serde(borrow)]
    geometry: Option<Box<Object<'a>>>,
    #[serde(borrow)]
    coordinates: Option<&'a RawValue>,
    #[serde(borrow)]
    properties: Option<&'a RawValue>,
}

/// What a feature says of its lines.
#[derive(Clone, Copy, Default)]
struct Traits {
    /// It has OpenStreetMap's tag for a circuit's road.
    raceway: bool,
    /// It has a time for each point, as a log that was converted from GPX does.
    timed: bool,
    /// The lines are the outlines of polygons.
    area: bool,
}

impl Traits {
    fn of(properties: &RawValue) -> Self {
        let properties: Value = serde_json::from_str(properties.get()).unwrap_or_default();
        let raceway = [&properties, &properties["tags"]].iter().any(|tags| tags["highway"] == "raceway");
        let timed = properties["coordTimes"].is_array() || properties["coordinateProperties"]["times"].is_array();
        Self { raceway, timed, area: false }
    }
}

type Line = (Traits, Vec<Waypoint>);

struct Lines<'a> {
    text: &'a str,
    lines: Vec<Line>,
    points: usize,
}

impl<'a> Lines<'a> {
    fn place(&self, value: &RawValue) -> usize {
        value.get().as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn list(&self, value: &'a RawValue) -> Result<Vec<&'a RawValue>, Fault> {
        serde_json::from_str(value.get()).map_err(|_| Fault::at(self.place(value), "expected a list of coordinates"))
    }

    fn add_line(&mut self, positions: &'a RawValue, traits: Traits) -> Result<(), Fault> {
        let positions = self.list(positions)?;
        self.points += positions.len();
        let waypoint = |position: &&RawValue| {
            let place = self.place(position);
            match serde_json::from_str::<Vec<f64>>(position.get()).as_deref() {
                _ if self.points > MOST_POINTS => Err(too_many(place)),
                Ok([lon, lat, rest @ ..]) => Ok(Waypoint {
                    at: DVec2::new(*lon, *lat),
                    height: rest.first().copied(),
                    place,
                    ..Waypoint::default()
                }),
                _ => {
                    Err(Fault::at(place, "this position is not a pair of numbers").hint("write [longitude, latitude]"))
                }
            }
        };
        let line = positions.iter().map(waypoint).collect::<Result<_, _>>()?;
        self.lines.push((traits, line));
        Ok(())
    }

    fn add(&mut self, object: &Object<'a>, outer: Traits) -> Result<(), Fault> {
        let traits = object.properties.map_or(outer, Traits::of);
        object.features.iter().chain(object.geometry.as_deref()).try_for_each(|inner| self.add(inner, traits))?;
        let Some(coordinates) = object.coordinates else { return Ok(()) };
        let lines = match object.kind.as_str() {
            "LineString" => vec![coordinates],
            "MultiLineString" => self.list(coordinates)?,
            // A polygon's first ring is its outline.
            "Polygon" => self.list(coordinates)?.into_iter().take(1).collect(),
            "MultiPolygon" => {
                let polygons =
                    self.list(coordinates)?.into_iter().map(|polygon| Ok(self.list(polygon)?.first().copied()));
                polygons.filter_map(Result::transpose).collect::<Result<_, Fault>>()?
            }
            _ => Vec::new(),
        };
        let traits = Traits { area: object.kind.ends_with("Polygon"), ..traits };
        lines.into_iter().try_for_each(|line| self.add_line(line, traits))
    }
}

/// Drops whatever is not a raceway, if anything is one, and otherwise the polygons round a road.
fn keep_roads(lines: &mut Vec<Line>, notes: &mut Vec<String>) {
    let count = lines.len();
    let is_tagged = lines.iter().any(|(traits, _)| traits.raceway);
    if is_tagged {
        lines.retain(|(traits, _)| traits.raceway);
    } else if has_road_besides_areas(lines) {
        lines.retain(|(traits, _)| !traits.area);
    }
    if lines.len() < count {
        let why = if is_tagged { "are not tagged `highway=raceway`" } else { "are polygons" };
        notes.push(format!("left out {} of {count} lines, which {why}", count - lines.len()));
    }
}

fn has_road_besides_areas(lines: &[Line]) -> bool {
    let of_kind = |area: bool| lines.iter().filter(move |(traits, _)| traits.area == area).map(|(_, line)| line);
    let Some(outline) = of_kind(true).map(|line| path_length(line)).reduce(f64::max) else { return false };
    of_kind(false).map(|line| path_length(line)).sum::<f64>() > PIT_LANE_SHARE * outline
        || pieces::main_line(of_kind(false).cloned().collect(), &mut Vec::new()).is_ok_and(|line| pieces::is_lap(&line))
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Reading, Fault> {
    let root: Object = serde_json::from_str(text).map_err(|error| {
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        syntax_fault(text, line_start + error.column().saturating_sub(1), format!("this is not GeoJSON: {error}"))
    })?;
    let mut found = Lines { text, lines: Vec::new(), points: 0 };
    found.add(&root, Traits::default())?;
    if found.lines.is_empty() {
        return Err(
            Fault::at(0, "the file has no LineString or Polygon").hint("a circuit is a line along the road's middle")
        );
    }
    keep_roads(&mut found.lines, notes);
    let source = if found.lines.iter().any(|(traits, _)| traits.timed) { Source::Logged } else { Source::Mapped };
    let mut lines: Vec<Vec<Waypoint>> = found.lines.into_iter().map(|(_, line)| line).collect();
    if source == Source::Logged {
        pieces::join_laps(&mut lines);
    }
    Ok(Reading { points: pieces::main_line(lines, notes)?, geographic: true, source })
}

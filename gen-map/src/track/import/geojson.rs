//! Reads the lines of a GeoJSON file (RFC 7946), with any tags that they have from OpenStreetMap.

use glam::DVec2;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::map::{Map, Member, Relation, Shape, Tags, Way, is_start_name};
use super::{syntax_fault, too_many};
use crate::track::survey::{Fault, MOST_POINTS, Source, Waypoint};

/// A street circuit has about 40 ways.
const MOST_STREETS: usize = 150;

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

struct Reader<'a> {
    text: &'a str,
    map: Map,
    points: usize,
}

impl<'a> Reader<'a> {
    fn place(&self, value: &RawValue) -> usize {
        value.get().as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn list(&self, value: &'a RawValue) -> Result<Vec<&'a RawValue>, Fault> {
        serde_json::from_str(value.get()).map_err(|_| Fault::at(self.place(value), "expected a list of coordinates"))
    }

    fn waypoint(&mut self, position: &RawValue) -> Result<Waypoint, Fault> {
        let place = self.place(position);
        self.points += 1;
        match serde_json::from_str::<Vec<f64>>(position.get()).as_deref() {
            _ if self.points > MOST_POINTS => Err(too_many(place)),
            Ok([lon, lat, rest @ ..]) => {
                Ok(Waypoint { at: DVec2::new(*lon, *lat), height: rest.first().copied(), place, ..Waypoint::default() })
            }
            _ => Err(Fault::at(place, "this position is not a pair of numbers").hint("write [longitude, latitude]")),
        }
    }

    fn lines(&mut self, lines: Vec<&'a RawValue>) -> Result<Vec<Vec<Waypoint>>, Fault> {
        lines.into_iter().map(|line| self.list(line)?.into_iter().map(|it| self.waypoint(it)).collect()).collect()
    }

    fn tags(&mut self, properties: &RawValue) -> Tags {
        let properties: Value = serde_json::from_str(properties.get()).unwrap_or_default();
        // A log that was converted from GPX has a time for each point.
        if properties["coordTimes"].is_array() || properties["coordinateProperties"]["times"].is_array() {
            self.map.source = Source::Logged;
        }
        let mut tags = Tags::default();
        for (key, value) in [&properties, &properties["tags"]].into_iter().filter_map(Value::as_object).flatten() {
            tags.insert_json(key, value);
        }
        tags
    }

    fn add(&mut self, object: &Object<'a>, outer: &Tags) -> Result<(), Fault> {
        let own = object.properties.map(|properties| self.tags(properties));
        let tags = own.as_ref().unwrap_or(outer);
        object.features.iter().chain(object.geometry.as_deref()).try_for_each(|inner| self.add(inner, tags))?;
        let Some(coordinates) = object.coordinates else { return Ok(()) };
        let (is_area, parts) = match object.kind.as_str() {
            "Point" if tags.is_start() || tags.get("name").is_some_and(is_start_name) => {
                let start = self.waypoint(coordinates)?;
                self.map.starts.push(start.at);
                return Ok(());
            }
            "LineString" => (false, vec![vec![coordinates]]),
            "MultiLineString" => (false, vec![self.list(coordinates)?]),
            "Polygon" => (true, vec![self.list(coordinates)?]),
            "MultiPolygon" => {
                (true, self.list(coordinates)?.into_iter().map(|it| self.list(it)).collect::<Result<_, _>>()?)
            }
            _ => return Ok(()),
        };
        for part in parts {
            let lines = self.lines(part)?;
            let rings = || lines.iter().map(|line| line.iter().map(|point| point.at).collect()).collect();
            self.map.shapes.extend(Shape::of(tags, rings));
            let ways = lines.into_iter().map(|points| Way { points, tags: tags.clone() });
            // A polygon's first ring is its outline.
            if is_area && !tags.is_raceway() {
                self.map.areas.extend(ways.take(1));
            } else if is_area || !tags.is_circuit() {
                self.map.ways.extend(ways.take(if is_area { 1 } else { usize::MAX }));
            } else {
                let first = self.map.ways.len();
                self.map.ways.extend(ways.map(|way| Way { tags: Tags::default(), ..way }));
                let members = (first..self.map.ways.len()).map(|way| Member { way, role: String::new() }).collect();
                self.map.relations.push(Relation { tags: tags.clone(), members, ..Relation::default() });
            }
        }
        Ok(())
    }
}

pub(super) fn read(text: &str) -> Result<Map, Fault> {
    let root: Object = serde_json::from_str(text).map_err(|error| {
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        syntax_fault(text, line_start + error.column().saturating_sub(1), format!("this is not GeoJSON: {error}"))
    })?;
    let mut reader = Reader { text, map: Map::of_lines(Vec::new(), Source::Mapped), points: 0 };
    reader.add(&root, &Tags::default())?;
    let mut map = reader.map;
    if map.ways.is_empty() && map.areas.is_empty() {
        let fault = Fault::at(0, "the file has no LineString or Polygon");
        return Err(fault.hint("a circuit is a line along the road's middle"));
    }
    // A whole town with no raceway is a map with no circuit, and its longest street is not the road.
    let streets = map.ways.iter().filter(|way| way.tags.is_street()).count();
    let is_town = !map.shapes.is_empty() && (map.ways.is_empty() || streets > MOST_STREETS);
    map.is_tagged = is_town || !map.relations.is_empty() || map.ways.iter().any(|way| way.tags.is_raceway());
    Ok(map)
}

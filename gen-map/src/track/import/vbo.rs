//! Reads Racelogic's VBO files, which many lap timers write too. Positions are in minutes of arc, and longitude is
//! positive to the west.

use glam::DVec2;

use super::{Reading, lines, stray_in, too_many};
use crate::track::survey::{Fault, MOST_POINTS, StartLine, Waypoint};

/// The low bits of `sats` count the satellites. The others flag a brake trigger and differential GPS.
const SATELLITE_BITS: u32 = 63;

pub(super) fn read(text: &str) -> Result<Reading, Fault> {
    let (mut section, mut header, mut names) = (String::new(), Vec::new(), Vec::new());
    let (mut points, mut gate, mut columns) = (Vec::new(), Vec::new(), None);
    for (place, line) in lines(text) {
        if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            section = name.trim().to_lowercase();
            continue;
        }
        match section.as_str() {
            "header" => header.push(line.to_lowercase()),
            "column names" => names.extend(line.split_whitespace().map(str::to_lowercase)),
            "laptiming" if line.to_lowercase().starts_with("start") => {
                gate = line.split_whitespace().filter_map(number).collect();
            }
            "data" if points.len() == MOST_POINTS => return Err(too_many(place)),
            "data" => {
                let found = || Columns::find(if names.is_empty() { &header } else { &names }, place);
                let columns = columns.insert(columns.map_or_else(found, Ok)?);
                let is_last = text[place + line.len()..].trim_start().is_empty();
                match columns.waypoint(line, place) {
                    // Switching a logger off cuts its last row short.
                    _ if is_last && line.split_whitespace().count() < names.len() => {}
                    point => points.extend(point?),
                }
            }
            _ => {}
        }
    }
    let mut reading = Reading::of_log(points, &[])?;
    if let [first, second, ..] = gate[..] {
        // Programs differ on which of the two comes first.
        let away = |at: &DVec2| at.distance(reading.points[0].at);
        let ways = [degrees(first, second), degrees(second, first)];
        reading.start =
            StartLine::At(ways.into_iter().min_by(|a, b| away(a).total_cmp(&away(b))).into_iter().collect());
    }
    Ok(reading)
}

fn number(word: &str) -> Option<f64> {
    word.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

fn degrees(west: f64, north: f64) -> DVec2 {
    DVec2::new(-west, north) / 60.0
}

#[derive(Clone, Copy)]
struct Columns {
    position: [usize; 2],
    height: Option<usize>,
    satellites: Option<usize>,
}

impl Columns {
    fn find(names: &[String], place: usize) -> Result<Self, Fault> {
        let find = |wanted: &[&str]| names.iter().position(|name| wanted.contains(&name.as_str()));
        let position = find(&["long", "lon", "longitude"]).zip(find(&["lat", "latitude"]));
        let missing = || Fault::at(place, "this VBO file names no columns `lat` and `long` before its data");
        let (height, satellites) = (find(&["height", "alt", "altitude"]), find(&["sats", "satellites"]));
        Ok(Self { position: position.ok_or_else(missing)?.into(), height, satellites })
    }

    /// `None` if the logger had no fix.
    fn waypoint(&self, line: &str, place: usize) -> Result<Option<Waypoint>, Fault> {
        let cells: Vec<&str> = line.split_whitespace().collect();
        let value = |column: usize| {
            cells.get(column).copied().and_then(number).ok_or_else(|| {
                let missing = || Fault::at(place, format!("this row has no number in column {}", column + 1));
                stray_in(line, place, "this row").unwrap_or_else(missing)
            })
        };
        let at = degrees(value(self.position[0])?, value(self.position[1])?);
        let has_fix = self.satellites.map(value).transpose()?.is_none_or(|it| it as u32 & SATELLITE_BITS > 0);
        let height = self.height.map(value).transpose()?;
        Ok(has_fix.then_some(Waypoint { at, height, place, ..Waypoint::default() }))
    }
}

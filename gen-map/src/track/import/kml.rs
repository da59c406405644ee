//! Reads the paths, polygons and tracks of a KML file (OGC 12-007r2, with Google's `gx:Track`).

use glam::DVec2;
use roxmltree::Node;

use super::map::{Map, Tags, Way, is_start_name};
use super::too_many;
use super::xml::{Xml, all, child_text};
use crate::track::survey::{Fault, MOST_POINTS, Source, Waypoint};

pub(super) fn read(text: &str) -> Result<Map, Fault> {
    let xml = Xml::parse(text, "KML", &["coord>"])?;
    let (mut lines, mut areas, mut tracks, mut starts, mut count) = (Vec::new(), Vec::new(), Vec::new(), Vec::new(), 0);
    for node in xml.document.descendants() {
        let name = || child_text(node.ancestors().find(|it| it.has_tag_name("Placemark"))?, "name");
        let is_hole = || node.parent().is_some_and(|parent| parent.has_tag_name("innerBoundaryIs"));
        let (list, mut points) = match node.tag_name().name() {
            "LineString" => (&mut lines, tuples(&xml, node)?),
            "LinearRing" if !is_hole() => (&mut areas, tuples(&xml, node)?),
            "Track" => {
                let fixes = all(node, "coord").filter(|it| it.text().is_some_and(|text| !text.trim().is_empty()));
                let fix = |it: Node| waypoint(xml.place(it), it.text().unwrap_or_default().split_whitespace());
                (&mut tracks, fixes.map(fix).collect::<Result<_, _>>()?)
            }
            "Point" if name().is_some_and(is_start_name) => {
                starts.extend(tuples(&xml, node)?.first().map(|point| point.at));
                continue;
            }
            _ => continue,
        };
        count += points.len();
        if count > MOST_POINTS {
            return Err(too_many(xml.place(node)));
        }
        // A path that was drawn on the ground has zeros, and a relative height says nothing of the land.
        let is_relative = child_text(node, "altitudeMode").is_some_and(|mode| mode.starts_with("relativeTo"));
        if is_relative || points.iter().all(|point| point.height.is_none_or(|height| height == 0.0)) {
            points.iter_mut().for_each(|point| point.height = None);
        }
        list.extend((!points.is_empty()).then(|| Way { points, tags: Tags::named(name()) }));
    }
    let map = match (tracks.is_empty(), lines.is_empty() && areas.is_empty()) {
        (false, _) => Map::of_lines(tracks, Source::Logged),
        (true, false) => Map { areas, ..Map::of_lines(lines, Source::Mapped) },
        (true, true) => {
            let is_link = all(xml.document.root(), "NetworkLink").next().is_some();
            let cause =
                if is_link { "the file only links to another" } else { "the file has no path, polygon or track" };
            return Err(Fault::at(xml.root_place(), cause).hint("save a path along the road's middle as KML or KMZ"));
        }
    };
    Ok(Map { starts, ..map })
}

/// Tuples are parted by spaces, and their numbers by commas. Some programs put a space after a comma too.
fn tuples(xml: &Xml, geometry: Node) -> Result<Vec<Waypoint>, Fault> {
    let Some(node) = all(geometry, "coordinates").next().and_then(|it| it.children().find(Node::is_text)) else {
        return Ok(Vec::new());
    };
    let (text, mut points) = (node.text().unwrap_or_default(), Vec::new());
    let (mut words, mut tuple, mut place) = (text.split_whitespace().peekable(), Vec::new(), 0);
    while let Some(word) = words.next() {
        if tuple.is_empty() {
            place = xml.place(node) + (word.as_ptr().addr() - text.as_ptr().addr());
        }
        tuple.extend(word.split(',').filter(|number| !number.is_empty()));
        let goes_on = words.peek().is_some_and(|next| word.ends_with(',') || next.starts_with(','));
        if !goes_on || tuple.len() > 2 {
            points.push(waypoint(place, tuple.drain(..))?);
        }
        if points.len() > MOST_POINTS {
            return Err(too_many(place));
        }
    }
    Ok(points)
}

fn waypoint<'a>(place: usize, numbers: impl Iterator<Item = &'a str>) -> Result<Waypoint, Fault> {
    let numbers: Option<Vec<f64>> = numbers.map(|it| it.parse().ok().filter(|it: &f64| it.is_finite())).collect();
    match numbers.as_deref() {
        Some([lon, lat, height @ ..]) if height.len() < 2 => {
            Ok(Waypoint { at: DVec2::new(*lon, *lat), height: height.first().copied(), place, ..Waypoint::default() })
        }
        _ => {
            Err(Fault::at(place, "this position is not two or three numbers").hint("write longitude,latitude,altitude"))
        }
    }
}

//! Reads the tracks of a GPX file, or failing those its routes.

use glam::DVec2;
use paddock_pipeline::xml::{Kind, markup};
use roxmltree::{Document, Node};

use super::{Reading, pieces, stray_in, syntax_fault, too_many};
use crate::track::survey::{Fault, MOST_POINTS, Source, Waypoint};

/// A point is at depth 4, and a maker's extensions add a few levels. The parser recurses, so more is refused.
const DEEPEST: usize = 64;

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Reading, Fault> {
    check_size(text)?;
    // XML allows nothing before its declaration, but people's files have a blank line there.
    let skipped = text.len() - text.trim_start().len();
    let document = Document::parse(&text[skipped..]).map_err(|error| {
        let lines = text[skipped..].split_inclusive('\n').take(error.pos().row as usize - 1);
        let line = skipped + lines.map(str::len).sum::<usize>();
        let place = line + text[line..].chars().take(error.pos().col as usize - 1).map(char::len_utf8).sum::<usize>();
        syntax_fault(text, place, format!("this is not a whole GPX file: {error}"))
    })?;
    let root = document.root_element();
    if !root.has_tag_name("gpx") {
        let cause = format!("this XML file holds <{}>, not <gpx>", root.tag_name().name());
        return Err(Fault::at(skipped + root.range().start, cause).hint("a circuit is a CSV, GeoJSON or GPX file"));
    }
    for (line, point, source) in [("trk", "trkpt", Source::Logged), ("rte", "rtept", Source::Mapped)] {
        let points = |line: Node| {
            line.descendants().filter(|node| node.has_tag_name(point)).map(|node| waypoint(node, skipped)).collect()
        };
        let mut lines: Vec<Vec<Waypoint>> =
            root.children().filter(|node| node.has_tag_name(line)).map(points).collect::<Result<_, _>>()?;
        if source == Source::Logged {
            pieces::join_laps(&mut lines);
        }
        if lines.iter().any(|line| !line.is_empty()) {
            return Ok(Reading { points: pieces::main_line(lines, notes)?, geographic: true, source });
        }
    }
    let first = root.children().find(|node| node.has_tag_name("wpt"));
    let cause =
        if first.is_some() { "the file has only waypoints, which are not a road" } else { "the file has no points" };
    Err(Fault::at(skipped + first.unwrap_or(root).range().start, cause).hint("export a track or a route"))
}

/// Refuses too many points or too deep a nesting, from the tags alone.
fn check_size(text: &str) -> Result<(), Fault> {
    let mut points = 0;
    for each in markup(text).filter(|each| matches!(each.kind, Kind::Start { .. })) {
        let tag = &text[each.range.clone()];
        points += usize::from(tag.contains("trkpt") || tag.contains("rtept"));
        if points > MOST_POINTS {
            return Err(too_many(each.range.start));
        }
        each.excess(DEEPEST).map_or(Ok(()), |cause| Err(Fault::at(each.range.start, cause)))?;
    }
    Ok(())
}

fn waypoint(node: Node, skipped: usize) -> Result<Waypoint, Fault> {
    let place = skipped + node.range().start;
    let number = |name: &str, text: &str| {
        let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        number.ok_or_else(|| {
            let what = format!("this point's `{name}`");
            stray_in(text, place, &what).unwrap_or_else(|| Fault::at(place, format!("{what} is not a number")))
        })
    };
    let [lon, lat] = ["lon", "lat"].map(|name| number(name, node.attribute(name).unwrap_or_default()));
    let height = node.children().find(|child| child.has_tag_name("ele")).and_then(|child| child.text());
    let height = height.filter(|text| !text.trim().is_empty()).map(|text| number("ele", text)).transpose()?;
    Ok(Waypoint { at: DVec2::new(lon?, lat?), height, place, ..Waypoint::default() })
}

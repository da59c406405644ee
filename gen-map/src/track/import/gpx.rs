//! Reads the tracks of a GPX file, or failing those its routes.

use glam::DVec2;
use roxmltree::Node;

use super::map::{Map, Tags, Way, is_start_name};
use super::xml::{Xml, all, child_text};
use crate::track::survey::{Fault, Source, Waypoint};

pub(super) fn read(text: &str) -> Result<Map, Fault> {
    let xml = Xml::parse(text, "GPX", &["trkpt", "rtept"])?;
    let root = xml.document.root_element();
    let children = |name: &'static str| root.children().filter(move |node| node.has_tag_name(name));
    for (line, point, source) in [("trk", "trkpt", Source::Logged), ("rte", "rtept", Source::Mapped)] {
        let way = |line: Node| {
            let points = all(line, point).map(|node| waypoint(&xml, node)).collect::<Result<_, _>>()?;
            Ok(Way { points, tags: Tags::named(child_text(line, "name")) })
        };
        let ways: Vec<Way> = children(line).map(way).collect::<Result<_, Fault>>()?;
        if ways.iter().any(|way| !way.points.is_empty()) {
            let starts = children("wpt").filter(|node| child_text(*node, "name").is_some_and(is_start_name));
            let starts = starts.filter_map(|node| Some(waypoint(&xml, node).ok()?.at)).collect();
            return Ok(Map { starts, ..Map::of_lines(ways, source) });
        }
    }
    let first = children("wpt").next();
    let cause =
        if first.is_some() { "the file has only waypoints, which are not a road" } else { "the file has no points" };
    Err(Fault::at(xml.place(first.unwrap_or(root)), cause).hint("export a track or a route"))
}

fn waypoint(xml: &Xml, node: Node) -> Result<Waypoint, Fault> {
    let [lon, lat] = ["lon", "lat"].map(|name| xml.number(node, name, node.attribute(name).unwrap_or_default()));
    let height = xml.child_number(node, "ele")?;
    Ok(Waypoint { at: DVec2::new(lon?, lat?), height, place: xml.place(node), ..Waypoint::default() })
}

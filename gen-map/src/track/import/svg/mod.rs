//! Reads the outlines of an SVG drawing. It has no scale, so the lines come out at about the size of a circuit.

mod style;

use std::f64::consts::TAU;

use glam::{DAffine2, DVec2};
use roxmltree::Node;
use svgtypes::{
    Length, PathParser, PathSegment, PointsParser, SimplePathSegment as Segment, SimplifyingPathParser, Transform,
};

use super::map::{Map, Tags, Way};
use super::too_many;
use super::xml::Xml;
use crate::track::series::mix;
use crate::track::survey::{Fault, MOST_POINTS, Source, Waypoint, nearest_on, path_length, rotor};

/// The pieces of a curve. Each becomes an arc again, so few are needed.
const CURVE_PIECES: u32 = 12;
/// What the longest line is scaled to, in metres, until the road's own length is known.
const TRIAL_LENGTH: f64 = 3000.0;
/// Two rings that keep within this share of their length are the two edges of one road.
const EDGES_APART: f64 = 0.012;
/// No drawing reaches this far, in its own units. The parser splits a vast arc into millions of curves, which takes hours.
const FURTHEST: f64 = 1e9;
/// What is under these is not drawn where it stands.
const UNSEEN: [&str; 7] = ["defs", "clipPath", "mask", "marker", "pattern", "symbol", "text"];

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Map, Fault> {
    let xml = Xml::parse(text, "SVG", &[])?;
    let hidden = style::hidden(&xml.document);
    let used = |id: &str| text.contains(&format!("href=\"#{id}\""));
    let (mut ways, mut reused, mut count) = (Vec::new(), Vec::new(), 0);
    for node in xml.document.descendants().filter(Node::is_element) {
        let place = xml.place(node);
        let lines = lines_of(node).map_err(|cause| Fault::at(place, format!("this shape cannot be read: {cause}")))?;
        if lines.is_empty() || hidden.contains(&node.id()) {
            continue;
        }
        let is_defined = node.ancestors().any(|it| UNSEEN.contains(&it.tag_name().name()));
        let to_page =
            transform(node).map_err(|cause| Fault::at(place, format!("a `transform` here is wrong: {cause}")))?;
        for line in lines.into_iter().filter(|line| line.len() > 1) {
            // A page's y runs down.
            let at = |point: DVec2| to_page.transform_point2(point) * DVec2::new(1.0, -1.0);
            let points: Vec<_> =
                line.into_iter().map(|it| Waypoint { at: at(it), place, ..Waypoint::default() }).collect();
            count += points.len();
            if count > MOST_POINTS {
                return Err(too_many(place));
            }
            if path_length(&points).is_normal() && !is_frame(&points) {
                let list = if is_defined { &mut reused } else { &mut ways };
                list.push(Way { points, tags: Tags::named(node.attribute("id")) });
            }
        }
    }
    // A map often defines the road once, and draws it twice with `use`: wide and dark, then narrow and light.
    let longest_of = |ways: &[Way]| ways.iter().map(|way| path_length(&way.points)).fold(0.0, f64::max);
    reused.sort_by(|a, b| path_length(&b.points).total_cmp(&path_length(&a.points)));
    let reused = reused.into_iter().take(8).find(|way| way.tags.get("name").is_some_and(used));
    let drawn = longest_of(&ways);
    ways.extend(reused.filter(|way| path_length(&way.points) > drawn));
    let longest = longest_of(&ways);
    if longest == 0.0 {
        let fault = Fault::at(xml.root_place(), "the drawing has no path, polygon or ellipse");
        return Err(fault.hint("draw the road's middle as one path: a picture inside the file is not traced"));
    }
    ways.iter_mut().flat_map(|way| &mut way.points).for_each(|point| point.at *= TRIAL_LENGTH / longest);
    // Lettering and arrows.
    ways.retain(|way| path_length(&way.points) > TRIAL_LENGTH / 100.0 || !is_ring(way));
    ways.sort_by(|a, b| path_length(&b.points).total_cmp(&path_length(&a.points)));
    ways.dedup_by(|a, b| a.points.iter().map(|it| it.at).eq(b.points.iter().map(|it| it.at)));
    if let [outer, inner, ..] = &mut ways[..]
        && let Some(middle) = between(outer, inner)
    {
        outer.points.iter_mut().zip(middle).for_each(|(point, at)| point.at = at);
        ways.remove(1);
        notes.push("took the road to be half way between its two outlines".to_owned());
    }
    Ok(Map { geographic: false, ..Map::of_lines(ways, Source::Mapped) })
}

fn is_ring(way: &Way) -> bool {
    matches!(&way.points[..], [first, _, .., last] if first.at.distance(last.at) < 1e-3 * path_length(&way.points))
}

/// Whether it is an upright rectangle, as a page's background is.
fn is_frame(points: &[Waypoint]) -> bool {
    let is_upright = |pair: &[Waypoint]| (pair[1].at - pair[0].at).abs().min_element() < 1e-9;
    points.len() == 5 && points[0].at == points[4].at && points.windows(2).all(is_upright)
}

/// The points of `outer`, moved half way to `inner`, if the two are the edges of one road.
fn between(outer: &Way, inner: &Way) -> Option<Vec<DVec2>> {
    let is_quick = outer.points.len() * inner.points.len() < 100_000_000;
    let across = |point: &Waypoint| {
        let nearest = inner.points.windows(2).map(|pair| nearest_on([pair[0].at, pair[1].at], point.at));
        let nearest = nearest.min_by(|a, b| a.distance_squared(point.at).total_cmp(&b.distance_squared(point.at)))?;
        (nearest.distance(point.at) < EDGES_APART * TRIAL_LENGTH).then(|| nearest.midpoint(point.at))
    };
    (is_quick && is_ring(outer) && is_ring(inner)).then(|| outer.points.iter().map(across).collect())?
}

fn transform(node: Node) -> Result<DAffine2, svgtypes::Error> {
    node.ancestors().filter_map(|it| it.attribute("transform")).try_fold(DAffine2::IDENTITY, |inner, text| {
        let Transform { a, b, c, d, e, f } = text.parse()?;
        Ok(DAffine2::from_cols_array(&[a, b, c, d, e, f]) * inner)
    })
}

/// A line that is closed ends on its first point.
fn lines_of(node: Node) -> Result<Vec<Vec<DVec2>>, svgtypes::Error> {
    let size = |name: &str| node.attribute(name).map_or(Ok(0.0), |it| it.parse().map(|it: Length| it.number));
    let pair = |x: &str, y: &str| Ok::<_, svgtypes::Error>(DVec2::new(size(x)?, size(y)?));
    let arc = |centre: DVec2, radii: DVec2, quarter: u32| {
        let turn = move |nth: u32| TAU * f64::from(quarter * CURVE_PIECES + nth) / f64::from(4 * CURVE_PIECES);
        (0..=CURVE_PIECES).map(move |nth| centre + radii * rotor(turn(nth)))
    };
    let mut ring: Vec<DVec2> = match node.tag_name().name() {
        "path" => return path(node.attribute("d").unwrap_or_default()),
        "polyline" => {
            return Ok(vec![
                PointsParser::from(node.attribute("points").unwrap_or_default()).map(DVec2::from).collect(),
            ]);
        }
        "line" => return Ok(vec![vec![pair("x1", "y1")?, pair("x2", "y2")?]]),
        "polygon" => PointsParser::from(node.attribute("points").unwrap_or_default()).map(DVec2::from).collect(),
        "circle" | "ellipse" => {
            let (centre, radii) = (pair("cx", "cy")?, pair("rx", "ry")? + size("r")?);
            (0..4).flat_map(|quarter| arc(centre, radii, quarter)).collect()
        }
        // Only one with well rounded corners is an oval, and not a panel.
        "rect" if pair("rx", "ry")?.max_element() > pair("width", "height")?.min_element() / 5.0 => {
            let half = pair("width", "height")? / 2.0;
            let (centre, radii) = (pair("x", "y")? + half, half.min(DVec2::splat(pair("rx", "ry")?.max_element())));
            let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(DVec2::from);
            (0..4).zip(corners).flat_map(|(quarter, way)| arc(centre + (half - radii) * way, radii, quarter)).collect()
        }
        _ => return Ok(Vec::new()),
    };
    ring.extend(ring.first().copied());
    Ok(vec![ring])
}

fn path(data: &str) -> Result<Vec<Vec<DVec2>>, svgtypes::Error> {
    let is_vast = |it: PathSegment| match it {
        PathSegment::EllipticalArc { rx, ry, x, y, .. } => [rx, ry, x, y].iter().any(|it| it.abs() > FURTHEST),
        _ => false,
    };
    if PathParser::from(data).map_while(Result::ok).any(is_vast) {
        return Err(svgtypes::Error::InvalidValue);
    }
    let (mut lines, mut count): (Vec<Vec<DVec2>>, _) = (Vec::new(), 0);
    let mut segments = SimplifyingPathParser::from(data);
    loop {
        if lines.last().and_then(|line| line.last()).is_some_and(|at| at.abs().max_element() > FURTHEST) {
            return Err(svgtypes::Error::InvalidValue);
        }
        let Some(segment) = segments.next().transpose()? else { break };
        if matches!(segment, Segment::MoveTo { .. }) {
            lines.push(Vec::new());
        }
        let Some(line) = lines.last_mut().filter(|_| count <= MOST_POINTS) else { break };
        let (from, before) = (line.last().copied().unwrap_or_default(), line.len());
        let shares = (1..=CURVE_PIECES).map(|nth| f64::from(nth) / f64::from(CURVE_PIECES));
        let quadratic = |[a, b, c]: [DVec2; 3], t: f64| mix(mix(a, b, t), mix(b, c, t), t);
        match segment {
            Segment::MoveTo { x, y } | Segment::LineTo { x, y } => line.push(DVec2::new(x, y)),
            Segment::Quadratic { x1, y1, x, y } => {
                line.extend(shares.map(|t| quadratic([from, DVec2::new(x1, y1), DVec2::new(x, y)], t)));
            }
            Segment::CurveTo { x1, y1, x2, y2, x, y } => {
                let [b, c, d] = [(x1, y1), (x2, y2), (x, y)].map(DVec2::from);
                line.extend(shares.map(|t| mix(quadratic([from, b, c], t), quadratic([b, c, d], t), t)));
            }
            Segment::ClosePath => line.extend(line.first().copied().filter(|first| *first != from)),
        }
        count += line.len() - before;
    }
    Ok(lines)
}

//! Reads a road from a CSV, GeoJSON or GPX file, saying what it had to assume.

mod columns;
mod frame;
mod geojson;
mod gpx;
mod jumps;
mod numbers;
mod pieces;
mod table;
#[cfg(test)]
mod tests;
mod tidy;
mod unfixed;

use glam::{DVec2, DVec3};
use paddock_files::text::{STRAY, STRAY_CAUSE, STRAY_FIX};

pub(super) use self::frame::Frame;
use super::survey::{Fault, MOST_POINTS, Source, Survey, Waypoint, check_length, path_length};

/// Further than this from the origin, in metres, single precision would cost a road its millimetres.
const FAR_FROM_ORIGIN: f64 = 30e3;
/// A line that fits in a box this small, and within the range of degrees, is in degrees.
const DEGREE_SIZED: f64 = 1.0;
/// The most that a road may lie above or below its start, in metres.
const MOST_CLIMB: f64 = 10e3;
/// Heights that vary by more than these multiples of what x and y do are too steep to be heights.
const UPRIGHT: DVec2 = DVec2::new(0.25, 2.0);

pub(super) struct Options {
    /// Multiplies every length in the file.
    pub(super) scale: f64,
    /// Replaces the file's widths.
    pub(super) width: Option<f64>,
    /// For a file that has none.
    pub(super) usual_width: f64,
    pub(super) closed: Option<bool>,
}

/// Points as a file gives them.
struct Reading {
    points: Vec<Waypoint>,
    geographic: bool,
    source: Source,
}

fn too_many(place: usize) -> Fault {
    Fault::at(place, format!("the file has more than the limit of {MOST_POINTS} points"))
        .hint("thin them: one every 5 m is plenty")
}

/// The fault of `text`, which is `what`, if it holds a stray byte.
fn stray_in(text: &str, place: usize, what: &str) -> Option<Fault> {
    text.contains(STRAY).then(|| Fault::at(place, format!("{what} has {STRAY_CAUSE}")).hint(STRAY_FIX))
}

/// A parser stopped at the byte `place` of `text`, for `cause`.
fn syntax_fault(text: &str, place: usize, cause: String) -> Fault {
    let found = &text[text.floor_char_boundary(place)..text.ceil_char_boundary(place + 1)];
    stray_in(found, place, "this line").unwrap_or_else(|| Fault::at(place, cause))
}

/// The file's kind is told from its content. Places in faults and waypoints are byte offsets into `text`.
pub(super) fn read(text: &str, options: &Options, notes: &mut Vec<String>) -> Result<(Survey, Frame), Fault> {
    let reading = match text.trim_start().bytes().next() {
        None => return Err(Fault::new("the file is empty")),
        Some(b'{') => geojson::read(text, notes),
        Some(b'<') => gpx::read(text, notes),
        Some(_) => table::read(text, notes),
    };
    // A logger may pad a column that is not used with zeros.
    let Reading { mut points, geographic, source } = reading.map_err(|fault| {
        let hint = "a circuit is a CSV, GeoJSON or GPX file, saved as UTF-8, or as UTF-16 with a byte order mark";
        if text.contains('\0') { Fault::new("the file is not text: it has zero bytes").hint(hint) } else { fault }
    })?;
    if source == Source::Logged {
        unfixed::drop_zeros(&mut points, notes);
    }
    let few = |count: usize, place: Option<usize>| Fault {
        place,
        ..Fault::new(format!("a road needs three distinct points, and this has {count}"))
    };
    let last_place = points.last().map(|point| point.place);
    let mut distinct: Vec<DVec2> = Vec::new();
    for point in &points {
        if distinct.len() < 3 && !distinct.contains(&point.at) {
            distinct.push(point.at);
        }
    }
    if distinct.len() < 3 {
        return Err(few(distinct.len(), last_place));
    }
    let frame = frame_of(&points, geographic, options.scale, notes)?;
    let first_height = points.iter().find_map(|point| point.height).unwrap_or(0.0);
    let datum = if geographic { first_height } else { 0.0 };
    if datum != 0.0 {
        notes.push(format!("measured heights from the first point's, {datum:.0} m"));
    }
    for point in &mut points {
        if point.height.is_some_and(|height| {
            (height - first_height).abs().max((height - datum).abs()) * options.scale > MOST_CLIMB
        }) {
            return Err(Fault::at(point.place, format!("this point is over {} km high or deep", MOST_CLIMB / 1e3)));
        }
        point.at = frame.plan(point.at);
        point.height = point.height.map(|height| (height - datum) * options.scale);
        point.widths = point.widths.map(|widths| widths.map(|width| width * options.scale));
        if options.width.is_some() {
            point.widths = None;
        }
        point.check()?;
    }
    if !geographic {
        check_z_is_up(&points)?;
    }
    if source != Source::Logged {
        check_length(&points, false)?;
    }
    let given: Vec<f64> = points.iter().filter_map(|point| point.widths).map(|[left, right]| left + right).collect();
    let width = options.width.unwrap_or(options.usual_width);
    if given.len() < points.len() && options.width.is_none() {
        notes.push(format!("made the road {width} m wide where the file gives no width (--width sets it)"));
    }
    let width = if given.is_empty() { width } else { given.iter().sum::<f64>() / given.len() as f64 };
    let length = path_length(&points);
    let survey = tidy::tidy(Survey { points, closed: false, source }, options.closed, width, notes);
    if survey.points.len() < if survey.closed { 3 } else { 2 } || path_length(&survey.points) < width {
        let cause = format!(
            "the points go nowhere: their {length:.0} m is too short, or doubles back, for a road {width:.1} m wide"
        );
        return Err(Fault { place: last_place, ..Fault::new(cause) }
            .hint("give a `scale` (--scale), or a smaller `width` (--width)"));
    }
    Ok((survey, frame))
}

/// In most game engines y is up, and a road from one would be read as standing on its edge.
fn check_z_is_up(points: &[Waypoint]) -> Result<(), Fault> {
    let places: Vec<DVec3> = points.iter().filter_map(|point| Some(point.at.extend(point.height?))).collect();
    let count = places.len().max(1) as f64;
    let middle = places.iter().sum::<DVec3>() / count;
    // A mean deviation, which one wild height hardly moves.
    let spread = places.iter().map(|place| (*place - middle).abs()).sum::<DVec3>() / count;
    if spread.z <= (UPRIGHT.x * spread.x).max(UPRIGHT.y * spread.y) {
        return Ok(());
    }
    let cause = format!("y seems to be up: the heights vary by {:.0} m, and y by only {:.0} m", spread.z, spread.y);
    let hint = "name the columns `east`, `height` and `north`; if the engine is right-handed, negate `north` too";
    Err(Fault::at(points[0].place, cause).hint(hint))
}

fn frame_of(points: &[Waypoint], geographic: bool, scale: f64, notes: &mut Vec<String>) -> Result<Frame, Fault> {
    let first = points[0];
    let could_be_degrees = |point: &Waypoint| point.at.x.abs() <= 180.0 && point.at.y.abs() <= 90.0;
    if geographic {
        if let Some(point) = points.iter().find(|point| !could_be_degrees(point)) {
            let cause = format!("{}, {} is no longitude and latitude", point.at.x, point.at.y);
            return Err(Fault::at(point.place, cause)
                .hint("longitude comes first, in degrees; for metres, use a CSV file of x and y"));
        }
        notes.push(format!("put the origin at latitude {:.6}, longitude {:.6}", first.at.y, first.at.x));
        return Ok(Frame { origin: first.at, geographic, scale });
    }
    let size = points.iter().map(|point| (point.at - first.at).abs().max_element()).fold(0.0, f64::max);
    if size * scale < DEGREE_SIZED && first.at.abs().max_element() <= 180.0 && first.at.abs().min_element() <= 90.0 {
        let cause =
            format!("these look like degrees, not metres: the whole road would be {:.3} m across", size * scale);
        return Err(Fault::at(first.place, cause).hint("name the columns `lon` and `lat` in a header row"));
    }
    let far = first.at.abs().max_element() * scale > FAR_FROM_ORIGIN;
    if far {
        notes.push(format!("put the origin at x {:.0}, y {:.0}", first.at.x.round(), first.at.y.round()));
    }
    Ok(Frame { origin: if far { first.at.round() } else { DVec2::ZERO }, geographic, scale })
}

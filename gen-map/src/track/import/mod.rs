//! Reads a road from a map, a log, a survey or a drawing, saying what it had to assume.
//!
//! Each format has a reader. It gives one list of points, or a [`map`] of several lines from which one is chosen. That is
//! projected to metres by a [`Frame`], and made one clean line by [`tidy`].

mod fit;
mod format;
mod frame;
mod geojson;
mod gpx;
mod kml;
mod log;
mod map;
mod nmea;
mod osm;
mod svg;
mod table;
mod tcx;
#[cfg(test)]
mod tests;
mod tidy;
mod vbo;
mod xml;

use glam::{DVec2, DVec3};
use paddock_files::text::{STRAY, STRAY_CAUSE, STRAY_FIX};
use paddock_pipeline::{Source as Text, Stream};

use self::format::{Format, TextFormat};
pub(super) use self::frame::{ECCENTRICITY_SQUARED, EQUATOR, Frame};
pub(super) use self::map::{LandUse, Listed, Shape, ShapeKind, Site, identifier};
pub(super) use self::table::degrees::{coordinates, latitude_and_longitude};
use super::archive::Archive;
use super::survey::{Fault, MOST_POINTS, Source, StartLine, Survey, Waypoint, check_length, path_length};

/// Metres beyond the road's ends within which a map's buildings, land and water are read.
pub(super) const SCENERY_REACH: f64 = 1200.0;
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
    /// What to scale the road to, in metres.
    pub(super) length: Option<f64>,
    /// The number, name or length of one of the file's layouts.
    pub(super) layout: Option<String>,
    pub(super) reverse: bool,
    /// Whether a map's buildings, land and water are wanted.
    pub(super) scenery: bool,
    /// The main road's, if this is a side road.
    pub(super) frame: Option<Frame>,
}

/// A road in plan, with all else that its file says.
pub(super) struct Imported {
    pub(super) survey: Survey,
    pub(super) frame: Frame,
    /// If the file is from OpenStreetMap.
    pub(super) site: Option<Site>,
    pub(super) layouts: Vec<Listed>,
}

/// What the `place` of a fault or a waypoint is.
pub(super) enum Places {
    /// A byte offset into this.
    Text(Text),
    /// The number of a way or a record, in a file that is not held as text.
    Numbered(&'static str),
}

/// Points as a file gives them.
struct Reading {
    points: Vec<Waypoint>,
    geographic: bool,
    source: Source,
    /// Otherwise the origin is the first point.
    origin: Option<DVec2>,
    /// If the file says.
    closed: Option<bool>,
    start: StartLine,
    /// What its direction was guessed from, if it was.
    guessed_direction: Option<&'static str>,
    site: Option<Site>,
    layouts: Vec<Listed>,
}

impl Reading {
    fn new(points: Vec<Waypoint>, geographic: bool, source: Source) -> Self {
        let (origin, closed, start, guessed_direction, site, layouts) = Default::default();
        Self { points, geographic, source, origin, closed, start, guessed_direction, site, layouts }
    }

    /// `lap_starts` are where the logger began each lap but its first.
    fn of_log(points: Vec<Waypoint>, lap_starts: &[DVec2]) -> Result<Self, Fault> {
        if points.is_empty() {
            return Err(
                Fault::new("the log has no positions").hint("the logger had no GPS fix, or it was not exported")
            );
        }
        let start = log::timing_line(lap_starts).map_or(StartLine::First, |line| StartLine::At(vec![line]));
        Ok(Self { start, ..Self::new(points, true, Source::Logged) })
    }
}

/// Each line that is not blank, trimmed, with its byte offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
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

/// The format is told from the file's content. `places` is set as soon as that is known, for a fault to be shown by.
pub(super) fn read(
    (stream, path): (Box<dyn Stream>, &str),
    options: &Options,
    places: &mut Places,
    notes: &mut Vec<String>,
) -> Result<Imported, Fault> {
    let mut archive = Archive::open(stream, path)?;
    let (entry, name) = entry_of(&archive, path)?;
    let format = format::recognise(&archive.head(entry, format::HEAD)?, &name)?;
    let mut reading = match format {
        Format::Fit => {
            *places = Places::Numbered("record");
            fit::read(&archive.whole(entry)?, notes)?
        }
        Format::Osm(encoding) => {
            *places = Places::Numbered("way");
            let mut extract = osm::Extract::new(&mut archive, entry, encoding);
            let mut reading = extract.circuits()?.road(options, notes)?;
            if let Some(site) = reading.site.as_mut().filter(|_| options.scenery) {
                site.shapes = extract.scenery(near(&reading.points))?;
            }
            reading
        }
        Format::Text(format) => {
            let text = Text::decoded(path, paddock_pipeline::xml::decode(&archive.whole(entry)?));
            *places = Places::Text(text.clone());
            read_text(text.text(), format, options, notes)?
        }
    };
    // In these three, the first point has always been the start line.
    let keeps_first = matches!(format, Format::Text(TextFormat::Table | TextFormat::GeoJson | TextFormat::Gpx));
    if reading.start == StartLine::First && !keeps_first {
        reading.start = StartLine::FirstIfStraight;
    }
    if options.layout.is_some() && reading.layouts.is_empty() {
        return Err(Fault::new("the file has only one road, so there is no layout to choose")
            .hint("leave out `layout` (--layout)"));
    }
    project(reading, options, notes)
}

/// The index and the name of the archive's one circuit file.
fn entry_of(archive: &Archive, path: &str) -> Result<(usize, String), Fault> {
    let mut entries = archive.entries_of(&format::EXTENSIONS);
    // A KMZ's document is its first KML file.
    entries.truncate(if entries.first().is_some_and(|(_, name)| super::archive::extension(name) == "kml") {
        1
    } else {
        2
    });
    match &entries[..] {
        [only] => Ok(only.clone()),
        [(_, first), (_, second), ..] => {
            let fault = Fault::new(format!("the archive holds several files, such as {first:?} and {second:?}"));
            Err(format::refusal_by_name(path).unwrap_or_else(|| fault.hint("unzip it, and give one of them")))
        }
        [] => {
            let mut names = std::iter::once(path).chain(archive.entries.iter().map(|(_, name)| name.as_str()));
            Err(names
                .find_map(format::refusal_by_name)
                .unwrap_or_else(|| Fault::new("the archive holds no circuit file").hint(format::READABLE)))
        }
    }
}

fn read_text(text: &str, format: TextFormat, options: &Options, notes: &mut Vec<String>) -> Result<Reading, Fault> {
    let reading = match format {
        _ if text.trim().is_empty() => return Err(Fault::new("the file is empty")),
        TextFormat::Svg if options.length.is_none() => {
            return Err(Fault::new("a drawing does not say how long the road is")
                .hint("give its `length` (--length), such as 5.8 km"));
        }
        TextFormat::Table => table::read(text, notes),
        TextFormat::Tcx => tcx::read(text),
        TextFormat::Vbo => vbo::read(text),
        TextFormat::Nmea => nmea::read(text, notes),
        TextFormat::GeoJson => geojson::read(text).and_then(|map| map.road(options, notes)),
        TextFormat::Gpx => gpx::read(text).and_then(|map| map.road(options, notes)),
        TextFormat::Kml => kml::read(text).and_then(|map| map.road(options, notes)),
        TextFormat::Svg => svg::read(text, notes).and_then(|map| map.road(options, notes)),
    };
    // A logger may pad a column that is not used with zeros.
    reading.map_err(|fault| {
        let hint = format!("{}; text must be UTF-8, or UTF-16 with a byte order mark", format::READABLE);
        if text.contains('\0') { Fault::new("the file is not text: it has zero bytes").hint(hint) } else { fault }
    })
}

/// Whether a longitude and latitude is within [`SCENERY_REACH`] of the box round `points`.
fn near(points: &[Waypoint]) -> impl Fn(DVec2) -> bool + use<> {
    let frame = Frame::about(points[0].at);
    let (min, max) = super::survey::extents(points.iter().map(|point| frame.plan(point.at)));
    let (min, max) = (min - SCENERY_REACH, max + SCENERY_REACH);
    // Most of a large extract is ruled out by its latitude, at no cost.
    let latitudes = frame.source(min).y..frame.source(max).y;
    move |at| latitudes.contains(&at.y) && (min.x..max.x).contains(&frame.plan(at).x)
}

/// Brings a reading into metres, and makes one clean line of it.
fn project(reading: Reading, options: &Options, notes: &mut Vec<String>) -> Result<Imported, Fault> {
    let Reading { mut points, geographic, source, origin, closed, mut start, guessed_direction, mut site, layouts } =
        reading;
    if source == Source::Logged {
        log::unfixed::drop_zeros(&mut points, notes);
        if geographic && options.closed != Some(false) {
            check_degrees(&points)?;
            log::travel::drop_journeys(&mut points, notes);
        }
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
    let closed = options.closed.or(closed);
    let mut frame = Frame { origin: origin.unwrap_or(points[0].at), geographic, scale: options.scale };
    if let Some(length) = options.length {
        frame.scale *= length / length_of(&points, frame, (source, closed), length / options.usual_width);
    }
    let frame = match options.frame.filter(|main| main.geographic && geographic) {
        Some(main) => check_degrees(&points).map(|()| main)?,
        None => frame_of(&points, frame, notes)?,
    };
    let first_height = points.iter().find_map(|point| point.height).unwrap_or(0.0);
    let datum = if geographic { first_height } else { 0.0 };
    if datum != 0.0 {
        notes.push(format!("measured heights from the first point's, {datum:.0} m"));
    }
    for point in &mut points {
        if point
            .height
            .is_some_and(|height| (height - first_height).abs().max((height - datum).abs()) * frame.scale > MOST_CLIMB)
        {
            return Err(Fault::at(point.place, format!("this point is over {} km high or deep", MOST_CLIMB / 1e3)));
        }
        point.at = frame.plan(point.at);
        point.height = point.height.map(|height| (height - datum) * frame.scale);
        point.widths = point.widths.map(|widths| widths.map(|width| width * frame.scale));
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
    if let Some(site) = &mut site {
        site.shapes.retain(|shape| shape.rings.iter().flatten().all(|at| at.abs().max_element() <= 180.0));
    }
    let on_site = site
        .iter_mut()
        .flat_map(|site| site.shapes.iter_mut().flat_map(|it| &mut it.rings).chain([&mut site.pit_lane]));
    on_site.flatten().chain(start.places()).for_each(|at| *at = frame.plan(*at));
    let mut survey = tidy::tidy(Survey { points, closed: false, source, start }, closed, width, notes);
    if survey.points.len() < if survey.closed { 3 } else { 2 } || path_length(&survey.points) < width {
        let cause = format!(
            "the points go nowhere: their {length:.0} m is too short, or doubles back, for a road {width:.1} m wide"
        );
        return Err(Fault { place: last_place, ..Fault::new(cause) }
            .hint("give a `scale` (--scale), or a smaller `width` (--width)"));
    }
    if options.reverse {
        survey.reverse();
    }
    if let Some(guess) = guessed_direction.filter(|_| !options.reverse) {
        let spans = survey.points.iter().zip(survey.points.iter().cycle().skip(1));
        let way =
            if spans.map(|(a, b)| a.at.perp_dot(b.at)).sum::<f64>() > 0.0 { "anticlockwise, " } else { "clockwise, " };
        let way = if survey.closed { way } else { "" };
        notes.push(format!("the file gives no direction, so the road runs {way}{guess} (--reverse turns it round)"));
    }
    Ok(Imported { survey, frame, site, layouts })
}

/// The length in `frame` of the road that `points` would give, were it so many `widths` long.
fn length_of(points: &[Waypoint], frame: Frame, (source, closed): (Source, Option<bool>), widths: f64) -> f64 {
    let points: Vec<Waypoint> = points.iter().map(|point| Waypoint { at: frame.plan(point.at), ..*point }).collect();
    let (whole, survey) = (path_length(&points), Survey { points, closed: false, source, start: StartLine::First });
    let Survey { points, closed, .. } = tidy::tidy(survey, closed, whole / widths, &mut Vec::new());
    let gap =
        points.first().zip(points.last()).filter(|_| closed).map_or(0.0, |(first, last)| first.at.distance(last.at));
    Some(path_length(&points) + gap).filter(|length| length.is_normal()).unwrap_or(whole)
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

fn check_degrees(points: &[Waypoint]) -> Result<(), Fault> {
    let Some(point) = points.iter().find(|point| point.at.x.abs() > 180.0 || point.at.y.abs() > 90.0) else {
        return Ok(());
    };
    let cause = format!("{}, {} is no longitude and latitude", point.at.x, point.at.y);
    Err(Fault::at(point.place, cause).hint("longitude comes first, in degrees; for metres, use a CSV file of x and y"))
}

/// `frame`, with its origin moved to zero if that is near.
fn frame_of(points: &[Waypoint], frame: Frame, notes: &mut Vec<String>) -> Result<Frame, Fault> {
    let (first, Frame { origin, geographic, scale }) = (points[0], frame);
    if geographic {
        check_degrees(points)?;
        notes.push(format!("put the origin at latitude {:.6}, longitude {:.6}", origin.y, origin.x));
        return Ok(frame);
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

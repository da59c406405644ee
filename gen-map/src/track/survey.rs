//! The points that a road is to pass through, from a recipe or a file.
//!
//! All plan geometry in this module's parent is in a surveyor's axes, x east and y north, where left is
//! anticlockwise. [`to_world`] turns it into glTF's.

use glam::{DVec2, Vec3};

use super::road::Structure;

/// Above real use: the longest circuit ever raced is about 150 km, and a day's GPS log has under 100,000 points.
pub(super) const MOST_POINTS: usize = 1_000_000;
pub(super) const LONGEST_ROAD: f64 = 600e3;
/// From a slot-car lane to a runway.
pub(super) const WIDTHS: std::ops::RangeInclusive<f64> = 0.2..=100.0;
const STEEPEST_BANK_DEGREES: f64 = 50.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Waypoint {
    pub(super) at: DVec2,
    pub(super) height: Option<f64>,
    /// From the point to the left edge and to the right.
    pub(super) widths: Option<[f64; 2]>,
    /// Radians, positive when the left edge is the higher.
    pub(super) bank: Option<f64>,
    /// For messages: the point's index in its recipe, or its place in its file.
    pub(super) place: usize,
    /// These two are of the road from here to the next point: which of its map's ways that is, and what carries it.
    pub(super) way: u32,
    pub(super) structure: Structure,
}

impl Waypoint {
    pub(super) fn check(&self) -> Result<(), Fault> {
        if let Some([left, right]) = self.widths {
            if left.min(right) < 0.0 {
                return Err(Fault::at(self.place, "a width cannot be negative"));
            }
            check_width(left + right).map_err(|cause| Fault::at(self.place, cause))?;
        }
        match self.bank.map(f64::to_degrees) {
            Some(degrees) if degrees.abs() > STEEPEST_BANK_DEGREES => {
                let cause = format!("a bank of {degrees:.0} degrees is past the limit of {STEEPEST_BANK_DEGREES}");
                Err(Fault::at(self.place, cause).hint("check its unit"))
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn check_width(width: f64) -> Result<(), String> {
    let cause = || format!("a road must be from {} to {} m wide, not {} m", WIDTHS.start(), WIDTHS.end(), width as f32);
    if WIDTHS.contains(&width) { Ok(()) } else { Err(cause()) }
}

/// The length of the straight lines between `points`. Past the limit, the fault names the longest of them.
pub(super) fn check_length(points: &[Waypoint], closed: bool) -> Result<f64, Fault> {
    let closing = if closed { points[0].at.distance(points[points.len() - 1].at) } else { 0.0 };
    let length = path_length(points) + closing;
    if length <= LONGEST_ROAD {
        return Ok(length);
    }
    let step = |pair: &[Waypoint]| pair[0].at.distance(pair[1].at);
    let longest = points.windows(2).max_by(|a, b| step(a).total_cmp(&step(b)).then(std::cmp::Ordering::Greater));
    let cause = format!("the road is {:.0} km long, and the limit is {} km", (length / 1e3) as f32, LONGEST_ROAD / 1e3);
    let hint = "its longest step ends here; if the coordinates are not metres, give a `scale` (--scale)";
    Err(Fault { place: longest.map(|pair| pair[1].place), ..Fault::new(cause) }.hint(hint))
}

/// How the points came about, which says how far to trust them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// A few points in a recipe, for a curve to sweep through.
    Drawn,
    /// A table of measurements.
    Surveyed,
    /// Traced on a map, where a long step is a straight.
    Mapped,
    /// A GPS receiver's fixes, good to a few metres.
    Logged,
}

#[derive(Clone, Debug)]
pub(super) struct Survey {
    pub(super) points: Vec<Waypoint>,
    pub(super) closed: bool,
    pub(super) source: Source,
    pub(super) start: StartLine,
}

impl Survey {
    /// Turns the road round. A circuit keeps its first point.
    pub(super) fn reverse(&mut self) {
        let points = &mut self.points;
        points[usize::from(self.closed)..].reverse();
        let spans: Vec<_> = points.iter().cycle().skip(1).take(points.len()).map(|it| (it.way, it.structure)).collect();
        for (point, span) in points.iter_mut().zip(spans) {
            (point.way, point.structure) = span;
            (point.widths, point.bank) =
                (point.widths.map(|[left, right]| [right, left]), point.bank.map(|bank| -bank));
        }
    }
}

/// What the points say of where a circuit's start line is.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum StartLine {
    #[default]
    First,
    /// At the first point, unless the grid would then be in a bend.
    FirstIfStraight,
    /// At the first of these that is on the road, or else at the first point.
    At(Vec<DVec2>),
    /// Beside this place in the pits.
    Pits(DVec2),
    /// At the first of `marks` that is on the road, or else between the pit lane's ends, or else on the longest straight.
    Mapped { marks: Vec<DVec2>, pit_ends: Option<[DVec2; 2]> },
}

impl StartLine {
    pub(super) fn places(&mut self) -> Vec<&mut DVec2> {
        match self {
            Self::First | Self::FirstIfStraight => Vec::new(),
            Self::At(marks) => marks.iter_mut().collect(),
            Self::Pits(place) => vec![place],
            Self::Mapped { marks, pit_ends } => marks.iter_mut().chain(pit_ends.iter_mut().flatten()).collect(),
        }
    }
}

/// What is wrong with the points, before it is given a file and a line.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fault {
    /// A [`Waypoint::place`].
    pub(super) place: Option<usize>,
    pub(super) cause: String,
    pub(super) hint: Option<String>,
}

impl Fault {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { place: None, cause: cause.into(), hint: None }
    }

    pub(super) fn at(place: usize, cause: impl Into<String>) -> Self {
        Self { place: Some(place), ..Self::new(cause) }
    }

    pub(super) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

pub(super) fn path_length(points: &[Waypoint]) -> f64 {
    points.windows(2).map(|pair| pair[0].at.distance(pair[1].at)).sum()
}

/// The point of a straight line that is nearest to `point`.
pub(super) fn nearest_on([from, to]: [DVec2; 2], point: DVec2) -> DVec2 {
    let step = to - from;
    from + step * ((point - from).dot(step) / step.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// The least and the greatest corner of the box round `points`.
pub(super) fn extents(points: impl IntoIterator<Item = DVec2>) -> (DVec2, DVec2) {
    points.into_iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), at| (min.min(at), max.max(at)))
}

/// The turn to the left from one direction to another, in radians.
pub(super) fn turn(from: DVec2, to: DVec2) -> f64 {
    libm::atan2(from.perp_dot(to), from.dot(to))
}

/// The unit vector `angle` anticlockwise from east, for [`DVec2::rotate`].
pub(super) fn rotor(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

pub(super) fn to_world(at: DVec2, height: f64) -> Vec3 {
    Vec3::new(at.x as f32, height as f32, -at.y as f32)
}

pub(super) fn to_plan(point: Vec3) -> DVec2 {
    DVec2::new(point.x.into(), (-point.z).into())
}

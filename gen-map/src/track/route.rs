//! A road's points, from its recipe or the file that it names, with the way back from each to where it was written.

use glam::DVec2;
use indexmap::IndexMap;
use paddock_pipeline::{Diagnostic, Form, Result, Span, Spanned};

use super::context::Context;
use super::import::{self, Frame, Imported, Listed, Places, Site, latitude_and_longitude};
use super::road::Road;
use super::spec::{CoordinatesSpec, Distance, PointSpec, RoadSpec};
use super::start_line::{self, MARK_REACH};
use super::survey::{Fault, LONGEST_ROAD, Source, StartLine, Survey, Waypoint, check_width, to_plan};

/// Metres: the least that the rules allow a new Grand Prix circuit, and two lanes with room to spare.
const MAIN_WIDTH: f64 = 12.0;
const SIDE_ROAD_WIDTH: f64 = 8.0;
/// The most of a line that a message underlines, in bytes.
const UNDERLINED: usize = 80;
/// Metres from the origin within which a recipe's points must lie.
const FURTHEST_POINT: f32 = 1e6;
/// Steeper than any public street.
const STEEPEST_GRADE: f64 = 0.4;

enum Origin {
    /// Each point's name, if it has one, and its place.
    Recipe(Vec<(Option<String>, Span)>),
    /// With its path.
    File(String, Places),
}

pub(super) struct Route {
    /// For points that give none.
    pub(super) width: f64,
    pub(super) frame: Frame,
    /// If its file is from OpenStreetMap.
    pub(super) site: Option<Site>,
    pub(super) layouts: Vec<Listed>,
    origin: Origin,
    /// Where a fault that has no point of its own is shown.
    span: Span,
}

impl Route {
    /// A side road is given the `main` one.
    pub(super) fn read(
        context: &Context,
        spec: &RoadSpec,
        (main, scenery): (Option<&Self>, bool),
        notes: &mut Vec<String>,
    ) -> Result<(Self, Survey)> {
        let (centreline, is_main) = (&spec.centreline, main.is_none());
        let of_file = [centreline.length.as_ref().map(|it| &it.span), centreline.layout.as_ref().map(|it| &it.span)];
        if let Some(span) = of_file.into_iter().flatten().next().filter(|_| centreline.file.is_none()) {
            return Err(Diagnostic::error(span, "this is for a centreline that has a `file`").into());
        }
        if let (Some(length), Some(_)) = (&centreline.length, &centreline.scale) {
            return Err(Diagnostic::error(&length.span, "a `length` and a `scale` both set the road's size")
                .hint("give one")
                .into());
        }
        if let Some(width) = &spec.width {
            check_width(width.0.into()).map_err(|cause| Diagnostic::error(&width.span, cause))?;
        }
        if let Some(scale) = centreline.scale.as_ref().filter(|scale| scale.value <= 0.0) {
            return Err(Diagnostic::error(&scale.span, "the scale must be above zero").into());
        }
        if let Some(closed) = centreline.closed.as_ref().filter(|closed| closed.value && !is_main) {
            return Err(Diagnostic::error(&closed.span, "a side road cannot be closed").into());
        }
        let options = import::Options {
            scale: centreline.scale.as_ref().map_or(1.0, |scale| scale.value.into()),
            width: spec.width.as_ref().map(|width| width.0.into()),
            usual_width: if is_main { MAIN_WIDTH } else { SIDE_ROAD_WIDTH },
            closed: if is_main { centreline.closed.as_ref().map(|closed| closed.value) } else { Some(false) },
            length: centreline.length.as_ref().map(|length| context.size(Some(length), 0.0, 1.0..=LONGEST_ROAD)),
            layout: centreline.layout.as_ref().map(|layout| layout.value.clone()),
            reverse: centreline.reverse,
            scenery,
            frame: main.map(|main| main.frame),
        };
        let route = |origin: Origin| Self {
            width: options.width.unwrap_or(options.usual_width),
            frame: Frame::PLAIN,
            site: None,
            layouts: Vec::new(),
            origin,
            span: centreline.span.clone(),
        };
        if let Some(survey) = &centreline.mapped {
            let path = main.and_then(Self::file).unwrap_or_default().to_owned();
            return Ok((route(Origin::File(path, Places::Numbered("point"))), survey.clone()));
        }
        let points: Vec<(Option<String>, &Spanned<PointSpec>)> = match (&centreline.file, &centreline.points) {
            (Some(file), None) => {
                let (path, mut places) = (context.job.shown_path(file), Places::Numbered("point"));
                let imported = import::read((context.job.open_file(file)?, &path), &options, &mut places, notes);
                let route = route(Origin::File(path, places));
                let Imported { survey, frame, site, layouts } = imported.map_err(|fault| route.explain(fault))?;
                return Ok((Self { frame, site, layouts, ..route }, survey));
            }
            (None, Some(Form::List(points))) => points.iter().map(|point| (None, point)).collect(),
            (None, Some(Form::Map(points) | Form::Scalar(points))) => {
                points.iter().map(|(name, point)| (Some(name.value.clone()), point)).collect()
            }
            _ => {
                return Err(
                    Diagnostic::error(&centreline.span, "a centreline needs either `points` or a `file`").into()
                );
            }
        };
        let places = points.iter().map(|(name, point)| (name.clone(), point.span.clone())).collect();
        let route = route(Origin::Recipe(places));
        let survey =
            drawn(points.iter().map(|(_, point)| &point.value), &options).map_err(|fault| route.explain(fault))?;
        Ok((route, survey))
    }

    /// The path of the file that its points are in, unless they are in the recipe.
    pub(super) fn file(&self) -> Option<&str> {
        if let Origin::File(path, _) = &self.origin { Some(path) } else { None }
    }

    pub(super) fn explain(&self, fault: Fault) -> Diagnostic {
        let error = match (&self.origin, fault.place) {
            (Origin::Recipe(points), place) => {
                Diagnostic::error(place.map_or(&self.span, |place| &points[place].1), fault.cause)
            }
            (Origin::File(_, Places::Text(file)), Some(place)) => {
                let rest = file.text()[file.text().floor_char_boundary(place)..].trim_start_matches(['\r', '\n']);
                let (start, line) = (file.text().len() - rest.len(), rest.find(['\r', '\n']).unwrap_or(rest.len()));
                Diagnostic::error(&file.span(start..start + line.min(UNDERLINED)), fault.cause)
            }
            (Origin::File(path, Places::Numbered(unit)), Some(number)) => {
                Diagnostic::failure(format!("{path}: {unit} {number}: {}", fault.cause))
            }
            (Origin::File(path, _), None) => Diagnostic::failure(format!("{path}: {}", fault.cause)),
        };
        fault.hint.into_iter().fold(error, Diagnostic::hint)
    }

    /// Such a grade is more often a slip in one point's height than a wish.
    pub(super) fn warn_if_steep(&self, context: &Context, road: &Road, has_heights: bool) {
        let Origin::Recipe(points) = &self.origin else { return };
        let grades = (0..road.stations.len()).map(|index| (index, road.grade(index).abs()));
        if let Some((index, grade)) =
            grades.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, grade)| *grade > STEEPEST_GRADE)
        {
            let cause = format!("the road has a grade of {:.0}% next to this point", 100.0 * grade);
            let warning = Diagnostic::warning(&points[road.stations[index].place].1, cause);
            context.job.report(warning.hint(match has_heights {
                true => "check the `up` of this point and its neighbours",
                false => "it follows the land here: make the terrain gentler, or give its points an `up`",
            }));
        }
    }

    /// The distance of each named point and landmark.
    pub(super) fn named_points(&self, spec: &RoadSpec, road: &Road) -> IndexMap<String, f64> {
        let name = |place: usize| match &self.origin {
            Origin::Recipe(points) => points[place].0.clone(),
            Origin::File(..) => None,
        };
        let points =
            road.waypoints.iter().filter_map(|&(place, at)| Some((name(place)?, at.clamp(0.0, road.length()))));
        let landmarks =
            spec.landmarks.iter().map(|(name, at)| (name.value.clone(), road.distance_of(to_plan(at.vec3()))));
        let mapped = self.site.iter().flat_map(|site| super::place::landmarks(site, road));
        mapped.chain(points).chain(landmarks).collect()
    }

    /// Where the road passes a longitude and latitude.
    pub(super) fn distance_at(&self, place: &Spanned<CoordinatesSpec>, road: &Road) -> Result<Distance> {
        let refuse = |cause: String| Diagnostic::error(&place.span, cause);
        if !self.frame.geographic {
            return Err(refuse("this road is not in longitude and latitude".to_owned()).hint("give a distance").into());
        }
        let at = latitude_and_longitude(&place.lat, &place.lon)
            .ok_or_else(|| refuse("this is no latitude and longitude".to_owned()))?;
        let value = start_line::within(road, self.frame.plan(at), MARK_REACH).ok_or_else(|| {
            let away = road.at(road.distance_of(self.frame.plan(at))).at.distance(self.frame.plan(at));
            refuse(format!("this place is {away:.0} m from the road")).hint("the latitude comes first")
        })?;
        Ok(Distance::Measured(Spanned { value, span: place.span.clone() }))
    }
}

fn drawn<'a>(points: impl Iterator<Item = &'a PointSpec>, options: &import::Options) -> Result<Survey, Fault> {
    let mut survey = Survey {
        points: Vec::new(),
        closed: options.closed.unwrap_or(true),
        source: Source::Drawn,
        start: StartLine::First,
    };
    let is_same = |a: &Waypoint, b: &Waypoint| a.at.distance(b.at) < 0.01;
    for (place, point) in points.enumerate() {
        let [along, across, up] =
            [point.along, point.across, point.up.unwrap_or_default()].map(|at| at.0 * options.scale as f32);
        if along.abs().max(across.abs()).max(100.0 * up.abs()) > FURTHEST_POINT {
            return Err(Fault::at(place, "this point is over 1,000 km from the origin, or over 10 km high or deep"));
        }
        let waypoint = Waypoint {
            at: DVec2::new(across.into(), (-along).into()),
            height: point.up.map(|_| up.into()),
            widths: point.width.map(|width| [f64::from(width.0) * options.scale / 2.0; 2]),
            bank: Some(point.bank.map_or(0.0, |bank| bank.0.into())),
            place,
            ..Waypoint::default()
        };
        waypoint.check()?;
        if survey.points.last().is_none_or(|last| !is_same(last, &waypoint)) {
            survey.points.push(waypoint);
        }
    }
    if survey.closed && matches!(&survey.points[..], [first, .., last] if is_same(first, last)) {
        survey.points.pop();
    }
    match (survey.points.len(), survey.closed) {
        (count @ ..3, true) => Err(Fault::new(format!("a circuit needs three distinct points, and this has {count}"))
            .hint("for a road with two ends, add `closed: false`")),
        (count @ ..2, false) => Err(Fault::new(format!("a road needs two distinct points, and this has {count}"))),
        _ => {
            if options.reverse {
                survey.reverse();
            }
            Ok(survey)
        }
    }
}

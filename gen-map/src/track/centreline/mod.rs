//! From waypoints to a road: a smooth curve, eased where it is too tight, with heights, widths and banking.

mod ease;
mod profile;
mod spline;

use glam::DVec2;

pub(super) use self::spline::BEAT;
use self::spline::Curve;
use super::road::{LEFT, RIGHT, Road, SIDES, SIGN, Station, Structure};
use super::series::{Series, mix};
use super::survey::{Fault, Source, Survey, Waypoint, check_length};

/// A road at least this wide, in metres, is full size. Its stations are a metre apart.
const FULL_SIZE_WIDTH: f64 = 6.0;
const MOST_STATIONS: f64 = 600e3;
/// A road that easing has moved by its own half width, over more than this share of its length, is another road.
const MOST_MOVED: f64 = 0.1;
/// A road with a corner too tight for it in every so many widths of its length is probably too wide.
const CRAMPED: f64 = 15.0;
/// A crest or dip of less than this radius, in metres, is taken for noise: a car would leave it at 125 km/h.
const SHARPEST_CREST: f64 = 120.0;
/// A receiver's heights are several times worse than its positions, so they are trusted less.
const SHARPEST_LOGGED_CREST: f64 = 700.0;
/// Heights that are over the first of these many metres apart have trees and roofs in them, and no road's own crests.
const COARSE_LAND: (f64, f64) = (10.0, 450.0);

/// What a road is where its points do not say.
pub(super) struct Defaults<'a> {
    pub(super) width: f64,
    /// The land's height, for a road with no heights of its own to follow.
    pub(super) land: Option<&'a dyn Fn(DVec2) -> f64>,
    /// Metres between the land's heights, if they are real ones. The road then follows them whatever its own are.
    pub(super) resolution: Option<f64>,
}

/// Fits a road to `survey`, adding to `notes` whatever it changed.
pub(super) fn fit(survey: &Survey, defaults: &Defaults, notes: &mut Vec<String>) -> Result<Road, Fault> {
    let points = &survey.points;
    let length = check_length(points, survey.closed)?;
    let widths: Vec<[f64; 2]> = points.iter().map(|point| point.widths.unwrap_or([defaults.width / 2.0; 2])).collect();
    let width = widths.iter().map(|[left, right]| left + right).sum::<f64>() / widths.len() as f64;
    let too_wide = || {
        Fault::new(format!("a road {width:.1} m wide does not fit the bends of a line {length:.0} m long")).hint(
            "if the points are of a scale model, give a `scale` (--scale 10); otherwise a smaller `width` (--width)",
        )
    };
    if length < width * if survey.closed { 4.0 } else { 1.0 } {
        return Err(too_wide());
    }
    let scale = (width / FULL_SIZE_WIDTH).clamp((length / MOST_STATIONS).min(1.0), 1.0);

    let mut curve = Curve::through(survey, scale);
    let sigma = match survey.source {
        Source::Surveyed => 1.5,
        Source::Drawn | Source::Mapped => 3.5,
        Source::Logged => 7.0,
    };
    curve.move_to(curve.series().smoothed(&curve.positions(), sigma));
    curve = curve.evened();
    if survey.source != Source::Drawn {
        let most = curve.knots.iter().map(|knot| knot.at.distance(knot.surveyed)).fold(0.0, f64::max);
        notes.push(format!(
            "smoothed the line over {:.0} m, which moved it by at most {most:.1} m",
            (2.0 * sigma * scale).ceil()
        ));
    }
    let waypoints = Series { count: points.len(), closed: survey.closed };
    let widths_at = |progress: f64| {
        let [from, to] = [0, 1].map(|ahead| widths[waypoints.held(progress as isize + ahead)]);
        SIDES.map(|side| mix(from[side], to[side], progress.fract()))
    };
    let eased = ease::ease(&mut curve, widths_at);
    let moved = curve.knots.iter().filter(|knot| knot.at.distance(knot.surveyed) > width / 2.0).count();
    if moved as f64 > MOST_MOVED * curve.knots.len() as f64 && survey.source != Source::Logged {
        return Err(too_wide());
    }
    if eased > 0 {
        let corners = if eased == 1 { "1 corner that was".to_owned() } else { format!("{eased} corners that were") };
        notes.push(format!("opened out {corners} too tight for the road's width"));
    }
    if eased > 2 && length < CRAMPED * width * eased as f64 {
        notes.push("the line may be of a scale model: if so, give --scale or a smaller --width".to_owned());
    }

    let (series, step, distances) = (curve.series(), curve.step, curve.waypoint_distances());
    let along = |value: &dyn Fn(usize, &Waypoint) -> Option<f64>| {
        let given =
            points.iter().enumerate().filter_map(|(index, point)| Some((distances[index], value(index, point)?)));
        profile::interpolated(series, |index| curve.distance(index), given.collect())
    };
    let half_widths = SIDES.map(|side| along(&|index, _| Some(widths[index][side])).unwrap_or_default());
    let banks = along(&|_, point| point.bank).map(|banks| series.blurred(&banks, 3.0));
    let leaving = |knot: &spline::Knot| &points[waypoints.held(knot.progress as isize)];
    // A tunnel or a bridge runs evenly from end to end, whatever the land does.
    let draped = || {
        let (land, open) =
            (defaults.land?, curve.knots.iter().filter(|knot| leaving(knot).structure == Structure::None));
        let mut heights: Vec<(f64, f64)> = open.map(|knot| (knot.distance, land(knot.at))).collect();
        if heights.len() == series.count {
            return Some(heights.into_iter().map(|(_, height)| height).collect());
        }
        heights.extend(heights.is_empty().then(|| (0.0, land(points[0].at))));
        Some(profile::bridged(series, |index| curve.distance(index), &heights))
    };
    let given = along(&|_, point| point.height).filter(|_| defaults.resolution.is_none());
    let exact = survey.source == Source::Drawn && given.is_some();
    let mut heights = given.or_else(draped);
    if let Some(heights) = heights.as_mut().filter(|_| !exact) {
        let (least, crest) = match (defaults.resolution, survey.source) {
            (Some(apart), _) if apart > COARSE_LAND.0 => ((apart / 4.0).max(20.0), COARSE_LAND.1),
            (Some(_), _) => (8.0, SHARPEST_CREST),
            (None, Source::Surveyed) => (2.0, SHARPEST_CREST),
            (None, Source::Drawn | Source::Mapped) => (20.0, SHARPEST_CREST),
            (None, Source::Logged) => (20.0, SHARPEST_LOGGED_CREST),
        };
        let sigma = profile::settle(series, step, crest * scale, heights, least * scale);
        notes.push(format!("smoothed the heights over {:.0} m", 2.0 * sigma));
    }

    let (positions, turns) = (curve.positions(), curve.turns());
    let station = |(index, knot): (usize, &spline::Knot)| {
        let [behind, ahead] = [-1, 1].map(|by| series.extended(&positions, index as isize + by));
        let left = (ahead - behind).normalize_or(DVec2::X).perp();
        let waypoint = &points[waypoints.held(knot.progress.round() as isize)];
        // Measured edges stay where they were measured, wherever the centreline has moved to between them.
        let measured = survey.source == Source::Surveyed && waypoint.widths.is_some();
        let drift = if measured { (knot.surveyed - knot.at).dot(left) } else { 0.0 };
        Station {
            at: knot.at,
            left,
            height: heights.as_ref().map_or(0.0, |heights| heights[index]),
            crossfall: banks.as_ref().map_or(0.0, |banks| libm::tan(banks[index])),
            widths: [LEFT, RIGHT].map(|side| (half_widths[side][index] + SIGN[side] * drift).max(width / 20.0)),
            curvature: 2.0 * turns[index] / (behind.distance(knot.at) + knot.at.distance(ahead)).max(1e-9),
            distance: knot.distance,
            since_anchor: knot.since_anchor,
            place: waypoint.place,
            way: leaving(knot).way,
            structure: leaving(knot).structure,
            ..Station::default()
        }
    };
    Ok(Road {
        stations: curve.knots.iter().enumerate().map(station).collect(),
        closed: survey.closed,
        lap: curve.length,
        step,
        scale,
        waypoints: points.iter().map(|point| point.place).zip(distances).collect(),
    })
}

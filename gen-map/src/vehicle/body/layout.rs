//! Reads a model as a vehicle: stands it on the origin, facing forward and in metres, and names its wheels.

use glam::{Affine3A, Mat3, Quat, Vec3};
use paddock_pipeline::{Diagnostic, Result};

use super::bearing::{self, Finding};
use super::disc::{self, Disc};
use super::islands::{Island, Islands};
use super::names::{self, Label, Sense};
use super::spec::{BodySpec, Direction};
use super::stance::Stance;
use crate::imported::Contents;

/// In metres: the sizes of vehicle that are built.
const LENGTHS: std::ops::RangeInclusive<f32> = 0.25..=200.0;

pub(super) struct RoadWheel {
    /// Such as `front_left`.
    pub name: String,
    /// As the file has it, perhaps steered or cambered.
    pub found: Disc,
    /// Where it goes, with its tyre on the ground.
    pub hub: Vec3,
}

impl RoadWheel {
    /// Takes it from how it was found to its hub, with its axis level and straight across.
    pub(super) fn straightening(&self) -> Affine3A {
        let Disc { hub, axis, .. } = self.found;
        // `from_rotation_arc` takes a small angle for none, and the wheel would wobble by it.
        let target = Vec3::X * axis.x.signum();
        let turn = Quat::from_vec4(axis.cross(target).extend(1.0 + axis.dot(target))).normalize();
        Affine3A::from_rotation_translation(turn, self.hub - turn * hub)
    }
}

/// A model in the vehicle's frame.
pub(super) struct Layout {
    pub islands: Islands,
    /// One for each patch.
    pub labels: Vec<Label>,
    /// For each patch, whether the recipe says that it turns with a wheel, or that it does not.
    pub turns: Vec<Option<bool>>,
    /// From the front, and left before right.
    pub wheels: Vec<RoadWheel>,
    /// All that is round.
    pub discs: Vec<Disc>,
    /// In the file's frame, as is `forward`.
    pub up: Vec3,
    pub forward: Finding<Vec3>,
    pub scale: Finding<f32>,
}

impl Layout {
    /// It has no wheels if none can be found.
    pub(super) fn of(contents: Contents, spec: &BodySpec) -> Result<Self> {
        let listed = spec.wheels.as_ref().map(|names| names::chosen(&contents, names)).transpose()?;
        let (fixed, omitted) = (names::chosen(&contents, &spec.fixed)?, names::chosen(&contents, &spec.omit)?);
        let is_listed = |patch: usize| listed.as_ref().map(|all| all[patch]);
        let turns: Vec<Option<bool>> =
            (0..fixed.len()).map(|at| if fixed[at] { Some(false) } else { is_listed(at).filter(|is| *is) }).collect();
        let labels = names::labels(&contents);
        let mut islands = Islands::new(contents, &omitted);

        let is_named =
            |patch: usize| !fixed[patch] && is_listed(patch).unwrap_or(labels[patch].sense == Some(Sense::Wheel));
        let ups = spec.up.as_ref().map_or(&Direction::ALL[..], |up| std::slice::from_ref(&up.value));
        let stand = |discs: &[Disc]| Stance::find(&islands, discs, ups, |disc| is_named(disc.patch));
        let discs = disc::round_things(&islands, |island| !fixed[island.patch]);
        let among_listed = listed.is_some().then(|| disc::round_things(&islands, |island| is_named(island.patch)));
        let stance = stand(among_listed.as_ref().unwrap_or(&discs))
            .or_else(|| stand(&disc::clusters(&islands, |island| is_named(island.patch))));
        let stance = stance.unwrap_or_else(|| without_wheels(&islands, spec, ups[0].vec3()));
        remove_floor(&mut islands, &stance);

        let Stance { up, along, .. } = stance;
        let span = |axis: Vec3| span(islands.all.iter().flat_map(|island| islands.points(island)), axis);
        let ([tail, nose], across) = (span(along), up.cross(along));
        let length = nose - tail;
        let middle = |[from, to]: [f32; 2]| from.midpoint(to);
        let origin = if stance.axles.is_empty() {
            along * tail.midpoint(nose) + across * middle(span(across)) + up * span(up)[0]
        } else {
            let hubs = |axis: Vec3| axis * middle(self::span(stance.wheels().map(|wheel| wheel.hub), axis));
            let bottoms: f32 = stance.wheels().map(|wheel| wheel.hub.dot(up) - wheel.radius).sum();
            hubs(along) + hubs(across) + up * bottoms / stance.wheels().count() as f32
        };
        if !(length > 0.0 && length.is_finite()) {
            let error = Diagnostic::error(&spec.file.span, format!("there is nothing of `{}` to draw", spec.file));
            return Err(error.hint("it has no length, or `omit` leaves all of it out").into());
        }
        let forward = bearing::forward(spec, &islands, &labels, &stance, (origin, length))?;
        let scale = bearing::scale(spec, &stance, length)?;
        let size = [along, across, up].map(span).into_iter().map(|[from, to]| to - from).fold(0.0, f32::max);
        if !LENGTHS.contains(&(size * scale.value)) {
            let message = format!("`{}` comes out {:.2} m in size", spec.file, size * scale.value);
            let hint = "a body is from 25 cm to 200 m; give it a `length`, or `omit` what stands around it";
            return Err(Diagnostic::error(&spec.file.span, message).hint(hint).into());
        }

        let turn = Mat3::from_cols(up.cross(forward.value), up, forward.value).transpose();
        let frame = Affine3A::from_mat3(turn * scale.value) * Affine3A::from_translation(-origin);
        islands.transform(frame);
        let moved = |disc: &Disc| Disc {
            hub: frame.transform_point3(disc.hub),
            axis: turn * disc.axis,
            radius: disc.radius * scale.value,
            width: disc.width * scale.value,
            patch: disc.patch,
        };
        let wheels = named(stance.axles.iter().map(|axle| axle.iter().map(moved).collect()).collect());
        let discs = discs.iter().map(moved).collect();
        Ok(Self { islands, labels, turns, wheels, discs, up, forward, scale })
    }

    pub(super) fn is_single_track(&self) -> bool {
        !self.wheels.is_empty() && self.wheels.iter().all(|wheel| wheel.hub.x == 0.0)
    }
}

fn span(points: impl Iterator<Item = Vec3>, axis: Vec3) -> [f32; 2] {
    points.map(|point| point.dot(axis)).fold([f32::MAX, f32::MIN], |[from, to], at| [from.min(at), to.max(at)])
}

/// It lies as the recipe says, or else along its longer side.
fn without_wheels(islands: &Islands, spec: &BodySpec, up: Vec3) -> Stance {
    let length = |axis: &Vec3| {
        let [from, to] = span(islands.all.iter().flat_map(|island| [island.bounds.min, island.bounds.max]), *axis);
        to - from
    };
    let is_level = |axis: &Vec3| axis.dot(up) == 0.0;
    let longer = Vec3::AXES.into_iter().filter(is_level).max_by(|a, b| length(a).total_cmp(&length(b)));
    let along = spec.forward.as_ref().map(|forward| forward.vec3()).filter(is_level).or(longer);
    Stance { up, along: along.unwrap_or(Vec3::Z), axles: Vec::new() }
}

/// Takes out the floor, or the painted shadow, that a model was shown on.
fn remove_floor(islands: &mut Islands, stance: &Stance) {
    let (Some(wheel), up) = (stance.wheels().next(), Direction::nearest(stance.up).vec3()) else { return };
    let is_floor = |island: &Island| {
        island.is_level_sheet(up)
            && island.size() > 2.0 * wheel.radius
            && island.lowest(up) < wheel.hub.dot(up) - 0.85 * wheel.radius
    };
    islands.all.retain(|island| !is_floor(island));
}

fn named(mut axles: Vec<Vec<Disc>>) -> Vec<RoadWheel> {
    axles.sort_by(|a, b| b[0].hub.z.total_cmp(&a[0].hub.z));
    let is_single_track = axles.iter().all(|axle| axle.len() == 1);
    let (count, mut wheels) = (axles.len(), Vec::new());
    // To a tenth of a millimetre, so that the wheels of an axle come out alike.
    let tidy = |metres: f32| (metres * 1e4).round() / 1e4 + 0.0;
    for (at, mut axle) in axles.into_iter().enumerate() {
        let name = match at {
            0 => "front".to_owned(),
            _ if at == count - 1 => "rear".to_owned(),
            _ if count == 3 => "middle".to_owned(),
            _ => format!("middle_{at}"),
        };
        axle.sort_by(|a, b| b.hub.x.total_cmp(&a.hub.x));
        let sides: &[&str] = if axle.len() == 1 { &[""] } else { &["_left", "_right"] };
        for (disc, side) in axle.into_iter().zip(sides) {
            let found = Disc { radius: tidy(disc.radius), width: tidy(disc.width), ..disc };
            let hub = Vec3::new(if is_single_track { 0.0 } else { tidy(disc.hub.x) }, found.radius, tidy(disc.hub.z));
            wheels.push(RoadWheel { name: format!("{name}{side}"), found, hub });
        }
    }
    wheels
}

//! Reads a model as a vehicle: stands it on the origin, facing forward and in metres, and names its wheels.

use std::cell::LazyCell;

use glam::{Affine3A, Mat3, Quat, Vec3};
use paddock_formats::model::Bounds;
use paddock_pipeline::{Diagnostic, Result};

use super::cabin::Tyre;
use super::clutter::{self, Clutter};
use super::disc::{self, Disc};
use super::heightmap::Heightmap;
use super::islands::Islands;
use super::loose_wheel::LooseWheel;
use super::names::{self, Label, Sense};
use super::spec::{BodySpec, Direction};
use super::stance::Stance;
use super::tilt;
use super::{facing, scale};
use crate::imported::Contents;
use crate::solid::bounds_of;

/// In metres: the sizes of vehicle that are built.
const LENGTHS: std::ops::RangeInclusive<f32> = 0.25..=200.0;

/// Something that was found out about a model.
pub(super) struct Finding<T> {
    pub value: T,
    pub reason: String,
    pub is_guess: bool,
}

impl<T> Finding<T> {
    pub(super) fn known(value: T, reason: impl Into<String>) -> Self {
        Self { value, reason: reason.into(), is_guess: false }
    }
}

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
    pub clutter: Vec<Clutter>,
    /// The radians by which it was tilted for display.
    pub tilt: f32,
    /// In the file's frame, as is `forward`.
    pub up: Vec3,
    pub forward: Finding<Vec3>,
    pub scale: Finding<f32>,
}

impl Layout {
    /// It has no wheels if none can be found, and it has no arches for the `loose` one.
    pub(super) fn of(contents: Contents, spec: &BodySpec, loose: Option<&LooseWheel>) -> Result<Self> {
        let listed = spec.wheels.as_ref().map(|names| names::chosen(&contents, names)).transpose()?;
        let [fixed, omitted, kept] = [&spec.fixed, &spec.omit, &spec.keep].map(|names| names::chosen(&contents, names));
        let (fixed, mut omitted, kept) = (fixed?, omitted?, kept?);
        let is_listed = |patch: usize| listed.as_ref().map(|all| all[patch]);
        let turns: Vec<Option<bool>> =
            (0..fixed.len()).map(|at| if fixed[at] { Some(false) } else { is_listed(at).filter(|is| *is) }).collect();
        let (labels, mut clutter) = (names::labels(&contents), Vec::new());
        for ((reason, patch), is_omitted) in
            clutter::by_name(&contents, &labels, &kept).into_iter().zip(&contents.patches).zip(&mut omitted)
        {
            if let Some(reason) = reason.filter(|_| !std::mem::replace(is_omitted, true)) {
                clutter.push(Clutter {
                    reason,
                    node: contents.nodes[patch.node].name.clone(),
                    bounds: patch.geometry.bounds(),
                });
            }
        }
        let mut islands = Islands::new(contents, &omitted);

        let is_named =
            |patch: usize| !fixed[patch] && is_listed(patch).unwrap_or(labels[patch].sense == Some(Sense::Wheel));
        let ups = spec.up.as_ref().map_or(&Direction::ALL[..], |up| std::slice::from_ref(&up.value));
        let round = |islands: &Islands| disc::round_things(islands, |island| !fixed[island.patch]);
        let stand = |islands: &Islands, discs: &[Disc]| {
            let on = |discs: &[Disc]| Stance::find(islands, discs, ups, |disc| is_named(disc.patch));
            let among_listed = listed.is_some().then(|| disc::round_things(islands, |island| is_named(island.patch)).0);
            on(among_listed.as_deref().unwrap_or(discs))
                .or_else(|| on(&disc::clusters(islands, |it| is_named(it.patch))))
        };
        let (mut discs, spindles) = round(&islands);
        if disc::part_pairs(&mut islands, spindles) {
            discs = round(&islands).0;
        }
        let (mut stance, mut level) = (stand(&islands, &discs), Quat::IDENTITY);
        if let Some(turn) = tilt::levelling(&islands, &discs, ups, stance.as_ref()) {
            islands.transform(Affine3A::from_quat(turn));
            (level, discs) = (turn, round(&islands).0);
            stance = stand(&islands, &discs);
        }
        let mut stance = stance.unwrap_or_else(|| without_wheels(&islands, spec, ups[0].vec3()));
        if let Some(loose) = loose.filter(|_| stance.axles.is_empty()) {
            let (origin, _) = measure(&islands, &stance);
            stance.axles = loose.axles(&heightmap(&islands, stance.up, stance.along, origin), &stance, origin);
        }
        clutter.iter_mut().for_each(|it| it.bounds = moved_bounds(it.bounds, Affine3A::from_quat(level)));
        clutter.extend(clutter::remove_scenery(&mut islands, &stance, &kept));

        let (up, (origin, size)) = (stance.up, measure(&islands, &stance));
        let length = size.z;
        if !(length > 0.0 && length.is_finite()) {
            let error = Diagnostic::error(&spec.file.span, format!("there is nothing of `{}` to draw", spec.file));
            return Err(error.hint("it has no length, or `omit` leaves all of it out").into());
        }
        let usual = LazyCell::new(|| heightmap(&islands, up, stance.along, origin));
        let map = |along| if along == stance.along { usual.clone() } else { heightmap(&islands, up, along, origin) };
        let forward = facing::forward(spec, &islands, &labels, &stance, (origin, length), || map(stance.along))?;
        let turn = upright(up, forward.value);
        let tyres = |scale: f32| {
            let tyre = |it: &Disc| Tyre {
                hub: turn * (it.hub - origin) * scale,
                radius: it.radius * scale,
                width: it.width * scale,
            };
            stance.wheels().map(tyre).collect()
        };
        let scale = scale::scale(spec, &stance, size, (|| map(forward.value), tyres))?;
        let size = size.max_element();
        if !LENGTHS.contains(&(size * scale.value)) {
            let message = format!("`{}` comes out {:.2} m in size", spec.file, size * scale.value);
            let hint = "a body is from 25 cm to 200 m; give it a `length`, or `omit` what stands around it";
            return Err(Diagnostic::error(&spec.file.span, message).hint(hint).into());
        }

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
        clutter.iter_mut().for_each(|it| it.bounds = moved_bounds(it.bounds, frame));
        let tilt = 2.0 * libm::asinf(level.xyz().length().min(1.0));
        Ok(Self { islands, labels, turns, wheels, discs, clutter, tilt, up, forward, scale })
    }

    pub(super) fn size(&self) -> Vec3 {
        let whole =
            bounds_of(self.islands.all.iter().flat_map(|it| [it.bounds.min, it.bounds.max])).unwrap_or_default();
        whole.max - whole.min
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

/// The turn into the vehicle's frame.
fn upright(up: Vec3, forward: Vec3) -> Mat3 {
    Mat3::from_cols(up.cross(forward), up, forward).transpose()
}

/// The origin, in the file's frame, and the width, height and length.
fn measure(islands: &Islands, stance: &Stance) -> (Vec3, Vec3) {
    let turn = upright(stance.up, stance.along);
    let points = islands.all.iter().flat_map(|island| islands.points(island));
    let whole = bounds_of(points.map(|point| turn * point)).unwrap_or_default();
    let (middle, ground) = match bounds_of(stance.wheels().map(|wheel| turn * wheel.hub)) {
        Some(hubs) => {
            let bottoms: f32 = stance.wheels().map(|wheel| wheel.hub.dot(stance.up) - wheel.radius).sum();
            (hubs.min.midpoint(hubs.max), bottoms / stance.wheels().count() as f32)
        }
        None => (whole.min.midpoint(whole.max), whole.min.y),
    };
    (turn.transpose() * middle.with_y(ground), (whole.max - whole.min).with_y(whole.max.y - ground))
}

/// In the file's units.
fn heightmap(islands: &Islands, up: Vec3, forward: Vec3, origin: Vec3) -> Heightmap {
    let turn = upright(up, forward);
    let moved = |point: Vec3| turn * (point - origin);
    let points = islands.all.iter().flat_map(|island| islands.points(island));
    let bounds = bounds_of(points.map(moved)).unwrap_or_default();
    Heightmap::of(bounds, islands.all_triangles().map(|[a, b, c]| [moved(a), moved(b), moved(c)]))
}

fn moved_bounds(Bounds { min, max }: Bounds, transform: Affine3A) -> Bounds {
    let (centre, half) = (transform.transform_point3(min.midpoint(max)), transform.matrix3.abs() * ((max - min) / 2.0));
    Bounds { min: centre - half, max: centre + half }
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

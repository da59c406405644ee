//! Seats, and the defaults that follow from the vehicle's shape.

use glam::{Affine3A, Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::model::{Joint, Socket};
use paddock_formats::setup::{SHOULDERS, SeatPlace, SeatSetup, UsualPlaces};
use paddock_formats::vehicle::{LookLimits, Role, Seat};
use paddock_pipeline::units::{Angle, Length};
use paddock_pipeline::{Diagnostic, Form, Named, Point, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use super::adjust::AdjustSpec;
use crate::lint::{Fitted, Survey};
use crate::model::Rule;
use crate::model::spec::Several;
use crate::model::{Draft, Mirror, Turn, add, turned};

/// Up the spine from the hips.
const HEAD: f32 = 0.7;

#[derive(Deserialize, JsonSchema)]
pub(super) struct SeatSpec {
    /// Only a driver's input reaches the vehicle. Of several, the first one seated in the recipe's order drives.
    /// Default: `passenger`.
    role: Option<Role>,
    /// Among otherwise equal seats, the highest is offered first.
    #[serde(default)]
    priority: i32,
    /// The point midway between the rider's hip joints.
    hips: Point,
    /// How far it is turned to the left of straight ahead. Default: `0`.
    #[serde(default)]
    facing: Angle,
    /// How far the back leans from upright. Default: `20 deg`.
    recline: Option<Angle>,
    /// How far the seat and the steering wheel move to suit each rider. Default: they are fixed.
    adjust: Option<AdjustSpec>,
    /// The moving group that carries the seat, with its entries, exits and camera anchor.
    group: Option<Spanned<String>>,
    /// The hinged group that swings for it.
    door: Option<Spanned<String>>,
    /// What the hands hold: a group that has two sockets, two sockets as `[left, right]`, or a pair to make.
    hands: Option<Rests>,
    /// What the feet rest on: a group that has two sockets, two sockets as `[left, right]`, or a pair to make.
    feet: Option<Rests>,
    /// Points on the ground where a rider stands to get in. Default: beside the seat, and on both sides if it is within
    /// 15 cm of the centre line.
    entries: Option<Vec<Point>>,
    /// Points on the ground where a rider may stand after getting out, in the order tried. Default: its own side, the
    /// far side, behind, ahead.
    exits: Option<Vec<Point>>,
    /// Whether a rider with no free exit is put on top or on the nearest free ground, rather than refused. Default: the
    /// vehicle's.
    fallback_exit: Option<bool>,
    /// The chase camera's anchor. The boom turns about the point 50 cm above it. Default: on the centre line, 56 cm
    /// above the hips.
    camera: Option<Point>,
    /// How far the rider can look each way.
    #[serde(default)]
    look: Look,
    /// Tags that a rider must have. The console's `tags` gives them to the player.
    #[serde(default)]
    requires: Several<String>,
    /// Adds reflected copies, named for their sides.
    #[serde(default)]
    mirror: Mirror,
    /// Rules of the linter to silence.
    #[serde(default)]
    allow: Several<Rule>,
}

#[derive(Default, Deserialize, JsonSchema)]
struct Look {
    /// To each side. Default: `90 deg`.
    yaw: Option<Angle>,
    /// Up and down. Default: `30 deg`.
    pitch: Option<Angle>,
}

/// A group that has two sockets, two sockets by name, or a pair to make.
type Rests = Form<Spanned<String>, [Spanned<String>; 2], Pair>;

/// Two sockets side by side. The angles are the left one's, and the right is its mirror image.
#[derive(Deserialize, JsonSchema)]
struct Pair {
    /// The point midway between the two sockets.
    at: Point,
    /// From one to the other.
    apart: Length,
    /// Turns the left one to the left. The right one is its mirror image. Default: `0`.
    #[serde(default)]
    yaw: Angle,
    /// Lifts the front of each. Default: `0`.
    #[serde(default)]
    pitch: Angle,
    /// Lifts the outer side of each. Default: `0`.
    #[serde(default)]
    roll: Angle,
    /// The group that they move with. Default: the seat's.
    group: Option<Spanned<String>>,
}

impl SeatSpec {
    pub(super) fn holds(&self, group: &str) -> bool {
        matches!(&self.hands, Some(Form::Scalar(name)) if name.as_str() == group)
    }
}

/// One seat of those that an entry makes.
struct Placed<'a> {
    name: &'a str,
    entry: &'a Spanned<String>,
    transform: Affine3A,
    hips: Vec3,
    group: Option<String>,
    /// Takes the rider's own frame to the model's.
    facing: Quat,
}

pub(super) fn add_seats(
    draft: &mut Draft,
    specs: &Named<SeatSpec>,
    ground: f32,
    fallback_exit: bool,
) -> Result<Vec<Fitted<Seat>>> {
    let bounds = draft.bounds();
    let mut seats = Vec::new();
    for (name, spec) in specs {
        for image in spec.mirror.images(name, spec.hips.vec3()) {
            let place = |point: &Point| image.transform.transform_point3(point.vec3());
            let hips = place(&spec.hips);
            let forward = image.transform.transform_vector3(Quat::from_rotation_y(spec.facing.0) * Vec3::Z);
            let facing = libm::atan2f(forward.x, forward.z);
            let group = draft.optional_group(spec.group.as_ref(), hips)?;
            let placed = Placed {
                name: &image.name,
                entry: name,
                transform: image.transform,
                hips,
                group,
                facing: Quat::from_rotation_y(facing),
            };
            let usual = UsualPlaces::of(bounds, hips, ground);
            let listed = |points: &Option<Vec<Point>>| {
                points.as_ref().map(|points| points.iter().map(place).collect::<Vec<_>>())
            };
            let hands = spec.hands.as_ref().map(|rests| placed.sockets(draft, rests, "hand")).transpose()?;
            let seat = Seat {
                role: spec.role.unwrap_or(Role::Passenger),
                priority: spec.priority,
                hips,
                facing,
                recline: spec.recline.map_or(20_f32.to_radians(), |angle| angle.0),
                headroom: None,
                door: spec.door.as_ref().map(|door| hinged(draft, door, hips)).transpose()?,
                adjust: spec.adjust.as_ref().map(|adjust| adjust.bake(draft, hips, hands.as_ref())).transpose()?,
                hands,
                feet: spec.feet.as_ref().map(|rests| placed.sockets(draft, rests, "foot")).transpose()?,
                entries: listed(&spec.entries).unwrap_or(usual.entries),
                exits: listed(&spec.exits).unwrap_or(usual.exits),
                fallback_exit: spec.fallback_exit.unwrap_or(fallback_exit),
                camera: spec.camera.as_ref().map_or(usual.camera, place),
                look: LookLimits {
                    yaw: spec.look.yaw.map_or(90_f32.to_radians(), |angle| angle.0.abs()),
                    pitch: spec.look.pitch.map_or(30_f32.to_radians(), |angle| angle.0.abs()),
                },
                requires: spec.requires.0.clone(),
                group: placed.group,
            };
            if seat.entries.is_empty() || seat.exits.is_empty() {
                let error = Diagnostic::error(&name.span, format!("the seat `{name}` has no way in or out"));
                return Err(error.hint("list a point in both `entries` and `exits`, or leave them out").into());
            }
            seats.push(Fitted { name: name.clone(), baked_name: image.name, value: seat, allow: spec.allow.0.clone() });
        }
    }
    Ok(seats)
}

/// How each seat comes of the recipe.
pub(super) fn setups(specs: &Named<SeatSpec>) -> IndexMap<String, SeatSetup> {
    let mut setups = IndexMap::new();
    for (name, spec) in specs.iter().filter(|(name, _)| super::is_written(name)) {
        let given = [
            spec.entries.as_ref().map(|_| SeatPlace::Entries),
            spec.exits.as_ref().map(|_| SeatPlace::Exits),
            spec.camera.map(|_| SeatPlace::Camera),
        ];
        for image in spec.mirror.images(name, spec.hips.vec3()) {
            let (key, mirror) = (name.value.clone(), image.transform.transform_vector3(Vec3::ONE));
            setups.insert(image.name, SeatSetup { key, mirror, given: given.into_iter().flatten().collect() });
        }
    }
    setups
}

fn hinged(draft: &Draft, door: &Spanned<String>, hips: Vec3) -> Result<String, Diagnostic> {
    let name = draft.group(door, hips)?;
    if matches!(draft.model.groups[&name].joint, Joint::Hinge { .. }) {
        return Ok(name);
    }
    Err(Diagnostic::error(&door.span, format!("the door `{door}` has no hinge"))
        .hint("give its group `hinge: { axis, range }`"))
}

/// Measures the free height above the hips, over the rider's head, and at each end of where an adjustment takes that.
pub(super) fn measure_headroom(survey: &Survey, seats: &mut [Fitted<Seat>]) {
    let moving = seats.iter().filter_map(|seat| seat.value.adjust.as_ref()).flat_map(|it| [&it.group, &it.back]);
    let moving: Vec<String> = moving.flatten().cloned().collect();
    for seat in seats.iter_mut().map(|seat| &mut seat.value) {
        let facing = Quat::from_rotation_y(seat.facing);
        let head = seat.hips + facing * Quat::from_rotation_x(-seat.recline) * Vec3::Y * HEAD;
        let room = |ahead: f32| {
            let under_head = (head + facing * Vec3::Z * ahead).with_y(seat.hips.y + SHOULDERS);
            survey.ceiling(under_head, &moving).map(|ceiling| ceiling - seat.hips.y)
        };
        seat.headroom = room(0.0);
        if let Some(adjust) = &mut seat.adjust {
            adjust.headroom = seat.headroom.map(|usual| adjust.head_travel().map(|ahead| room(ahead).unwrap_or(usual)));
        }
    }
}

impl Placed<'_> {
    /// The names of the left and the right socket.
    fn sockets(&self, draft: &mut Draft, rests: &Rests, limb: &str) -> Result<[String; 2], Diagnostic> {
        let sockets = &draft.model.sockets;
        match rests {
            Form::List(names) => match names.iter().find(|name| !sockets.contains_key(name.as_str())) {
                Some(name) => Err(Diagnostic::unknown(&name.span, "socket", name, sockets.keys().map(String::as_str))),
                None => Ok(names.clone().map(|name| name.value)),
            },
            Form::Scalar(name) => {
                let group = Some(draft.group(name, self.hips)?);
                let leftward = |socket: &Socket| socket.position.dot(self.facing * Vec3::X);
                let mut found: Vec<_> = sockets.iter().filter(|(_, socket)| socket.group == group).collect();
                found.sort_by(|a, b| leftward(b.1).total_cmp(&leftward(a.1)));
                match found[..] {
                    [left, right] => Ok([left.0.clone(), right.0.clone()]),
                    _ => Err(Diagnostic::error(
                        &name.span,
                        format!("the group `{name}` has {} sockets, not two", found.len()),
                    )
                    .hint("give it one for each side, or name two sockets as `[left, right]`")),
                }
            }
            Form::Map(pair) => {
                let centre = self.transform.transform_point3(pair.at.vec3());
                let group = draft.optional_group(pair.group.as_ref(), centre)?.or(self.group.clone());
                let left = Turn { yaw: pair.yaw, pitch: pair.pitch, roll: pair.roll, ..Turn::default() }.rotation();
                let names = ["left", "right"].map(|side| format!("{}_{side}_{limb}", self.name));
                for (name, sign) in names.iter().zip([1.0, -1.0]) {
                    let side = Affine3A::from_quat(self.facing) * Affine3A::from_scale(Vec3::new(sign, 1.0, 1.0));
                    let position = centre + side.transform_vector3(Vec3::X * pair.apart.0 / 2.0);
                    let socket = Socket { group: group.clone(), position, rotation: turned(left, side) };
                    add(&mut draft.model.sockets, name.clone(), socket, &self.entry.span)?;
                }
                Ok(names)
            }
        }
    }
}

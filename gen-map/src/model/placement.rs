//! Turning, mirroring and copying round an axis, and what the copies are called.

use std::f32::consts::TAU;

use glam::{Affine3A, Mat3, Quat, Vec3};
use paddock_formats::collision::Shape;
use paddock_formats::model::Joint;
use paddock_pipeline::Point;
use paddock_pipeline::units::Angle;
use schemars::JsonSchema;
use serde::Deserialize;

use super::spec::Several;
use crate::solid::{Axis, Fault, require};

const MOST_IN_A_RING: u32 = 360;

/// `{ roll, pitch, yaw, about }`. Roll comes first, then pitch, then yaw.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "turn")]
pub(crate) struct Turn {
    /// Turns it to the left. Default: `0`.
    pub yaw: Angle,
    /// Lifts the nose. Default: `0`.
    pub pitch: Angle,
    /// Lifts the left side. Default: `0`.
    pub roll: Angle,
    /// The point that stays put. Default: the origin.
    pub about: Point,
}

impl Turn {
    pub(crate) fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.yaw.0) * Quat::from_rotation_x(-self.pitch.0) * Quat::from_rotation_z(self.roll.0)
    }

    pub(crate) fn transform(&self) -> Affine3A {
        about(self.about.vec3(), self.rotation())
    }
}

pub(crate) fn about(centre: Vec3, rotation: Quat) -> Affine3A {
    Affine3A::from_rotation_translation(rotation, centre - rotation * centre)
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Ring {
    /// How many there are in all, from 1 to 360.
    count: u32,
    /// What they go round. Default: `up`.
    #[serde(default)]
    axis: Axis,
    /// A point on that axis. Default: the origin.
    #[serde(default)]
    about: Point,
}

impl Ring {
    pub(super) fn transforms(&self) -> Result<Vec<Affine3A>, Fault> {
        require((1..=MOST_IN_A_RING).contains(&self.count), || {
            format!("a ring has from 1 to {MOST_IN_A_RING} copies")
        })?;
        let turn = |index| Quat::from_axis_angle(self.axis.0, TAU * index as f32 / self.count as f32);
        Ok((0..self.count).map(|index| about(self.about.vec3(), turn(index))).collect())
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Reflection {
    /// Swaps front and rear.
    Along,
    /// Swaps left and right.
    Across,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct Mirror(Several<Reflection>);

/// One of the things that `mirror:` makes of one entry.
pub(crate) struct Image {
    pub name: String,
    pub transform: Affine3A,
}

impl Image {
    /// The image in two planes at once is not: it is the original, turned.
    pub(super) fn is_reflected(&self) -> bool {
        self.transform.matrix3.determinant() < 0.0
    }
}

impl Mirror {
    /// How many things it makes of one.
    pub(super) fn count(&self) -> usize {
        self.images("", Vec3::ZERO).len()
    }

    /// The original, which is at `centre`, and then its images. Where a name has the word for a side, its image has
    /// the opposite word. Otherwise each gains the word for the side that it is on.
    pub(crate) fn images(&self, name: &str, centre: Vec3) -> Vec<Image> {
        let mut images = vec![Image { name: name.to_owned(), transform: Affine3A::IDENTITY }];
        for (reflection, axis, sides) in
            [(Reflection::Along, 2, ["front", "rear"]), (Reflection::Across, 0, ["left", "right"])]
        {
            if !self.0.0.contains(&reflection) {
                continue;
            }
            let flip = Affine3A::from_scale(Vec3::ONE - 2.0 * Vec3::AXES[axis]);
            let pair = |Image { name, transform }| {
                let opposite = |word| sides.iter().position(|side| *side == word).map_or(word, |side| sides[1 - side]);
                let swapped = name.split('_').map(opposite).collect::<Vec<_>>().join("_");
                let side = usize::from(centre[axis] < 0.0);
                let [own, other] = if swapped == name {
                    [side, 1 - side].map(|side| format!("{name}_{}", sides[side]))
                } else {
                    [name.clone(), swapped]
                };
                [Image { name: own, transform }, Image { name: other, transform: flip * transform }]
            };
            images = images.into_iter().flat_map(pair).collect();
        }
        images
    }
}

/// A frame's orientation after a transform. Mirroring carries its +Y and +Z across, and keeps it right-handed.
pub(crate) fn turned(rotation: Quat, transform: Affine3A) -> Quat {
    let [up, forward] = [Vec3::Y, Vec3::Z].map(|axis| transform.transform_vector3(rotation * axis).normalize());
    Quat::from_mat3(&Mat3::from_cols(up.cross(forward), up, forward)).normalize()
}

/// The mirror image of a hinge opens the opposite way. Wheels and steering turn the same way on both sides.
pub(super) fn moved_joint(joint: Joint, transform: Affine3A) -> Joint {
    let mirrors = transform.matrix3.determinant() < 0.0;
    let carried = |axis: Vec3| transform.transform_vector3(axis).normalize();
    let same_way = |axis: Vec3| if mirrors && carried(axis).dot(axis) < 0.0 { -carried(axis) } else { carried(axis) };
    match joint {
        Joint::Fixed => joint,
        Joint::Hinge { axis, range } => {
            Joint::Hinge { axis: if mirrors { -carried(axis) } else { carried(axis) }, range }
        }
        Joint::Spin { axis } => Joint::Spin { axis: same_way(axis) },
        Joint::Steer { axis, lock } => Joint::Steer { axis: same_way(axis), lock },
        Joint::Follow { reading, over, axis, range, travel } => {
            let axis = if mirrors { -carried(axis) } else { carried(axis) };
            Joint::Follow { reading, over, axis, range, travel: transform.transform_vector3(travel) }
        }
    }
}

/// `transform` may mirror, and scales all axes alike.
pub(super) fn moved_shape(shape: &Shape, transform: Affine3A) -> Shape {
    let (place, scale) = (|point: &Vec3| transform.transform_point3(*point), transform.matrix3.x_axis.length());
    match shape {
        Shape::Box { centre, size, rotation } => {
            Shape::Box { centre: place(centre), size: size * scale, rotation: turned(*rotation, transform) }
        }
        Shape::Sphere { centre, radius } => Shape::Sphere { centre: place(centre), radius: radius * scale },
        Shape::Capsule { from, to, radius } => {
            Shape::Capsule { from: place(from), to: place(to), radius: radius * scale }
        }
        Shape::Cylinder { from, to, radius } => {
            Shape::Cylinder { from: place(from), to: place(to), radius: radius * scale }
        }
        Shape::Hull { points } => Shape::Hull { points: points.iter().map(place).collect() },
    }
}

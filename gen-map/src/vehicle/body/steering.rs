//! The group that turns with the driver's hands, and its two grips.

use glam::{Affine3A, Mat3, Quat, Vec3};
use paddock_formats::model::{Group, Joint, Socket};
use paddock_pipeline::{Result, Span};

use super::disc::Disc;
use crate::model::{Draft, add, turned};

pub(super) const WHEEL: &str = "steering_wheel";
pub(super) const HANDLEBAR: &str = "handlebar";

/// How far a steering wheel turns at full lock: as far as hands can follow it.
const WHEEL_LOCK: f32 = 100_f32.to_radians();
/// From the top of the rim to each hand.
const TEN_TO_TWO: f32 = 60_f32.to_radians();
/// How far a motorbike's steering leans back.
const RAKE: f32 = 24_f32.to_radians();
/// Metres from the outside of a rim to the middle of its tube.
const TUBE: f32 = 0.016;

pub(super) struct Control {
    pub name: &'static str,
    group: Group,
    /// The right is its mirror image about the pivot.
    left_grip: (Vec3, Quat),
}

impl Control {
    /// The disc's axis points at the driver.
    pub(super) fn wheel(disc: &Disc) -> Self {
        let ahead = -disc.axis;
        let up = ahead.cross(Vec3::X).normalize();
        let frame = Quat::from_mat3(&Mat3::from_cols(up.cross(ahead), up, ahead));
        let grip = frame * Quat::from_rotation_z(-TEN_TO_TWO) * Vec3::Y * (disc.radius - TUBE);
        let group = Group { parent: None, pivot: disc.hub, joint: Joint::Steer { axis: disc.axis, lock: WHEEL_LOCK } };
        let along_rim = Quat::from_rotation_z(90_f32.to_radians() - TEN_TO_TWO);
        Self { name: WHEEL, group, left_grip: (disc.hub + grip, frame * along_rim) }
    }

    /// With a `lock` it turns about a raked line through the front `hub`, so the fork stays on its wheel.
    pub(super) fn handlebar(grip: Vec3, hub: Vec3, lock: Option<f32>) -> Self {
        let joint =
            lock.map_or(Joint::Fixed, |lock| Joint::Steer { axis: Quat::from_rotation_x(-RAKE) * Vec3::Y, lock });
        let thumb_inward = Quat::from_rotation_z(90_f32.to_radians());
        Self { name: HANDLEBAR, group: Group { parent: None, pivot: hub, joint }, left_grip: (grip, thumb_inward) }
    }

    pub(super) fn add_to(self, draft: &mut Draft, span: &Span) -> Result<()> {
        let (position, rotation) = self.left_grip;
        let mirror = Affine3A::from_translation(Vec3::X * 2.0 * self.group.pivot.x)
            * Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
        add(&mut draft.model.groups, self.name.to_owned(), self.group, span)?;
        for (name, side) in [("grip_left", Affine3A::IDENTITY), ("grip_right", mirror)] {
            let (position, rotation) = (side.transform_point3(position), turned(rotation, side));
            let socket = Socket { group: Some(self.name.to_owned()), position, rotation };
            add(&mut draft.model.sockets, format!("{}_{name}", self.name), socket, span)?;
        }
        Ok(())
    }
}

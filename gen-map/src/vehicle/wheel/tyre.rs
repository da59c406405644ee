//! A tyre and its tread.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{SEGMENTS, WheelSpec, profile};
use crate::solid::{Fault, Solid, hull, lathe, shoulder_radius};

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Tread {
    /// Smooth.
    #[default]
    Slick,
    /// Three grooves round it.
    Road,
    /// Close blocks in three rows.
    AllTerrain,
    /// Deep lugs that lean, and come down the sidewall.
    Mud,
}

impl Tread {
    /// About the Z axis.
    pub(super) fn tyre(self, wheel: &WheelSpec) -> Result<Solid, Fault> {
        let (radius, half, rim) = (wheel.radius.0, wheel.width.0 / 2.0, wheel.rim_radius());
        let depth = (radius - rim) * [0.0, 0.07, 0.11, 0.17][self as usize];
        let casing = if matches!(self, Self::AllTerrain | Self::Mud) { radius - depth } else { radius };
        let shoulder = shoulder_radius(radius, wheel.width.0);
        let side = |sign: f32| {
            [
                [0.985 * rim, sign * 0.9 * half, 0.0],
                [rim + 0.3 * (casing - rim), sign * half, 0.0],
                [casing, sign * half, shoulder],
            ]
        };
        let groove = |middle: f32| {
            [(-0.06, 0.0), (0.0, depth), (0.06, 0.0)].map(|(aside, down)| [radius - down, (middle + aside) * half, 0.0])
        };
        let grooves = [-0.45, 0.0, 0.45].into_iter().filter(|_| self == Self::Road).flat_map(groove);
        let points: Vec<_> = side(-1.0).into_iter().chain(grooves).chain(side(1.0).into_iter().rev()).collect();
        let mut solid = lathe(&profile(&points), wheel.rim.is_some(), SEGMENTS)?;
        // Each row's span across the tyre, and its turn at each end of that, in pitches.
        let (count, rows): (u8, &[[f32; 4]]) = match self {
            Self::Slick | Self::Road => return Ok(solid),
            Self::AllTerrain => (24, &[[0.36, 0.97, 0.0, 0.0], [-0.27, 0.27, 0.35, 0.65], [-0.36, -0.97, 0.0, 0.0]]),
            Self::Mud => (16, &[[0.04, 1.0, 0.0, 0.3], [-0.04, -1.0, 0.5, 0.8]]),
        };
        let pitch = TAU / f32::from(count);
        for &[inner, outer, first, last] in rows {
            let end = |across: f32, turn: f32| {
                let drop = if across.abs() > 0.9 { shoulder } else { 0.0 };
                let corner = move |along: f32, out: f32| {
                    Affine3A::from_rotation_z((turn + along) * pitch).transform_point3(Vec3::new(
                        0.0,
                        out,
                        across * half,
                    ))
                };
                [-0.33, 0.33]
                    .map(|along| [corner(along, casing - depth / 2.0 - drop), corner(0.9 * along, radius - drop / 2.0)])
            };
            let block = hull(&[end(inner, first), end(outer, last)].concat().concat())?;
            (0..count).for_each(|nth| {
                solid.append(&block.clone().transformed(Affine3A::from_rotation_z(pitch * f32::from(nth))))
            });
        }
        Ok(solid)
    }
}

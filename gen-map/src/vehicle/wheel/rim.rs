//! A wheel's rim. Its sizes are shares of its radius, and of half its width.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};
use paddock_pipeline::Spanned;
use paddock_pipeline::units::Length;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{SEGMENTS, profile};
use crate::solid::{Fault, Solid, hull, lathe, require};

#[derive(Deserialize, JsonSchema)]
pub(super) struct RimSpec {
    /// The material of its face and spokes.
    pub(super) material: Spanned<String>,
    /// The material of the barrel behind the spokes. Default: as `material`.
    pub(super) inside: Option<Spanned<String>>,
    /// Adds a brake disc of this material.
    pub(super) disc: Option<Spanned<String>>,
    /// From 0.3 to 0.88 of the tyre's. Default: 0.65 of the tyre's.
    pub(super) radius: Option<Length>,
    /// The design of its face. Default: `spokes`.
    #[serde(default)]
    style: Style,
    /// Up to 40. 0 gives a plain dish. Default: 5, or what suits the `style`.
    spokes: Option<u32>,
    /// Forks each spoke in two.
    #[serde(default)]
    split: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Style {
    /// Straight spokes.
    #[default]
    Spokes,
    /// Thin spokes that cross, as on a touring car of the 1980s.
    Mesh,
    /// Blades that lean.
    Turbine,
    /// Short spokes, far inside a wide lip.
    Deep,
    /// Pressed steel, with a ring of slots and a cap.
    Steel,
    /// A nearly flat cover with slots at its edge, as on an electric car.
    Aero,
}

/// A spoke's distance from the axle, its turn in pitches, half its width, and how far out its face is.
type SpokeEnd = [f32; 4];

impl RimSpec {
    /// The spokes of one pitch, and the profile of a dish.
    fn design(&self, pitch: f32) -> (Vec<[SpokeEnd; 2]>, &'static [[f32; 2]]) {
        let straight = |fork: f32, width: f32| [[0.17, fork * 1.1, 1.3 * width, 0.73], [0.975, fork, width, 0.95]];
        match self.style {
            _ if self.spokes == Some(0) => (Vec::new(), &[[0.97, 0.5], [0.97, 0.9], [0.8, 0.66], [0.4, 0.72]]),
            Style::Spokes if self.split => (vec![straight(-0.19, 0.036), straight(0.19, 0.036)], &[]),
            Style::Spokes => (vec![straight(0.0, 0.075 * pitch)], &[]),
            Style::Mesh => {
                let crossing = |turn: f32| [[0.3, 0.0, 0.024, 0.8], [0.97, turn, 0.022, 0.84]];
                (vec![crossing(-1.0), crossing(1.0)], &[[0.4, 0.5], [0.4, 0.83], [0.3, 0.87]])
            }
            Style::Turbine => (vec![[[0.2, 0.0, 0.04, 0.76], [0.965, 1.0, 0.2 * pitch, 0.95]]], &[]),
            Style::Deep => (vec![[[0.17, 0.0, 0.1, 0.68], [0.82, 0.0, 0.11 * pitch, 0.5]]], &[]),
            Style::Steel => (
                vec![[[0.6, 0.0, 0.2 * pitch, 0.6], [0.82, 0.0, 0.27 * pitch, 0.54]]],
                &[[0.64, 0.3], [0.64, 0.62], [0.46, 0.7], [0.42, 0.86], [0.25, 0.94]],
            ),
            Style::Aero => (
                vec![[[0.62, 0.0, 0.2 * pitch, 0.93], [0.9, 0.25, 0.3 * pitch, 0.95]]],
                &[[0.7, 0.6], [0.7, 0.94], [0.3, 0.98]],
            ),
        }
    }

    /// A wheel on the centre line is seen from both sides, so it has spokes on both.
    pub(super) fn solid(
        &self,
        radius: f32,
        half: f32,
        [face, inside, disc]: [Option<u32>; 3],
        is_central: bool,
    ) -> Result<Solid, Fault> {
        let count = self.spokes.unwrap_or([5, 12, 12, 6, 8, 5][self.style as usize]);
        require(count <= 40, || "its rim may have up to 40 `spokes`".to_owned())?;
        let turned = |points: &[[f32; 2]], ring: bool, segments: usize| {
            lathe(
                &profile(&points.iter().map(|&[out, high]| [out * radius, high * half, 0.0]).collect::<Vec<_>>()),
                ring,
                segments,
            )
        };
        let lip: &[_] = match self.style {
            Style::Deep | Style::Steel => &[
                [0.76, 0.4],
                [0.94, 0.4],
                [0.94, 0.84],
                [1.02, 0.84],
                [1.02, 0.98],
                [0.95, 0.98],
                [0.88, 0.6],
                [0.76, 0.56],
            ],
            Style::Aero => &[[0.88, 0.84], [1.02, 0.84], [1.02, 0.98], [0.88, 0.96]],
            _ => &[[0.94, 0.84], [1.02, 0.84], [1.02, 0.98], [0.96, 0.98]],
        };
        let mut front = turned(lip, true, SEGMENTS)?;
        front.append(&turned(
            &[[0.25, 0.0], [0.25, 0.66], [0.2, 0.76], [0.11, 0.76], [0.1, 0.7]],
            false,
            SEGMENTS / 2,
        )?);
        let pitch = TAU / count.max(1) as f32;
        let (spokes, dish) = self.design(pitch);
        if !dish.is_empty() {
            front.append(&turned(dish, false, SEGMENTS)?);
        }
        for ends in spokes {
            let end = |[out, turn, width, high]: SpokeEnd| {
                let turn = Affine3A::from_rotation_z(turn * pitch);
                [(-width, high - 0.3), (width, high - 0.3), (0.75 * width, high), (-0.75 * width, high)]
                    .map(|(side, high)| turn.transform_point3(Vec3::new(side * radius, out * radius, high * half)))
            };
            let spoke = hull(&ends.map(end).concat())?;
            (0..count).for_each(|index| {
                front.append(&spoke.clone().transformed(Affine3A::from_rotation_z(pitch * index as f32)))
            });
        }
        let mut solid = front.painted(face.unwrap_or_default());
        if is_central {
            solid.append(&solid.clone().transformed(Affine3A::from_scale(Vec3::new(1.0, 1.0, -1.0))));
        }
        let barrel = match is_central {
            true => turned(&[[0.95, -0.86], [1.0, -0.86], [1.0, 0.86], [0.95, 0.86]], true, SEGMENTS)?,
            false => turned(&[[1.0, -0.86], [1.0, 0.86], [0.95, 0.86], [0.92, 0.05]], false, SEGMENTS)?,
        };
        solid.append(&barrel.painted(inside.unwrap_or_default()));
        if let Some(disc) = disc {
            solid.append(
                &turned(&[[0.4, 0.0], [0.76, 0.0], [0.76, 0.3], [0.4, 0.3]], true, SEGMENTS * 2 / 3)?.painted(disc),
            );
        }
        Ok(solid)
    }
}

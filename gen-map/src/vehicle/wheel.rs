//! Wheels: where each is, and a tyre and a spoked rim generated to its size.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Vec2, Vec3};
use paddock_formats::model::{Group, Joint};
use paddock_formats::tunable;
use paddock_formats::vehicle::Wheel;
use paddock_pipeline::units::{Angle, Length};
use paddock_pipeline::{Named, Point, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::lint::Fitted;
use crate::model::Rule;
use crate::model::spec::Several;
use crate::model::{Draft, Mirror, Piece, add};
use crate::palette::Palette;
use crate::solid::shoulder_radius;
use crate::solid::{Corner, Fault, Solid, hull, lathe, require, within_reach};

/// Sides of the tyre and the rim. A tyre of 39 cm is then within 2 mm of round.
const SEGMENTS: usize = 36;

#[derive(Deserialize, JsonSchema)]
pub(super) struct WheelSpec {
    /// Its middle, with the vehicle standing under its own weight.
    hub: Point,
    /// The tyre's radius.
    radius: Length,
    /// The tyre's width.
    width: Length,
    /// The greatest steering angle. Any axle with one steers. Default: `0`.
    #[serde(default)]
    lock: Angle,
    /// How far the hub can rise.
    bump: Length,
    /// Generates a tyre of this material. For a wheel of your own, leave out `tyre` and `rim`.
    tyre: Option<Spanned<String>>,
    /// Generates a rim.
    rim: Option<RimSpec>,
    /// With `across`, the entry `front` becomes `front_left` and `front_right`.
    #[serde(default)]
    mirror: Mirror,
    /// Rules of the linter to silence.
    #[serde(default)]
    allow: Several<Rule>,
}

#[derive(Deserialize, JsonSchema)]
struct RimSpec {
    /// The material of its face and spokes.
    material: Spanned<String>,
    /// The material of the barrel behind the spokes. Default: as `material`.
    inside: Option<Spanned<String>>,
    /// Adds a brake disc of this material.
    disc: Option<Spanned<String>>,
    /// From 0.3 to 0.88 of the tyre's. Default: 0.65 of the tyre's.
    radius: Option<Length>,
    /// Up to 40. 0 gives a plain dish. Default: `5`.
    spokes: Option<u32>,
    /// Forks each spoke in two.
    #[serde(default)]
    split: bool,
}

/// Adds a group for each wheel, pivoted at the hub, with its tyre and rim.
pub(super) fn add_wheels(draft: &mut Draft, specs: &Named<WheelSpec>, palette: &Palette) -> Result<Vec<Fitted<Wheel>>> {
    let mut wheels = Vec::new();
    for (name, spec) in specs {
        let fault = |fault: Fault| fault.diagnostic(name, &name.span);
        spec.check().map_err(fault)?;
        let mut index =
            |material: Option<&Spanned<String>>| material.map(|name| draft.materials.index(name, palette)).transpose();
        let mut solid = Solid::default();
        if let Some(rubber) = index(spec.tyre.as_ref())? {
            solid = spec.tyre().map_err(fault)?.painted(rubber);
        }
        if let Some(rim) = &spec.rim {
            let materials = [
                index(Some(&rim.material))?,
                index(rim.inside.as_ref().or(Some(&rim.material)))?,
                index(rim.disc.as_ref())?,
            ];
            solid.append(
                &rim.solid(spec.rim_radius(), spec.width.0 / 2.0, materials, spec.hub.across.0 == 0.0)
                    .map_err(fault)?,
            );
        }
        // It is drawn with its face towards +Z, and fitted with that outward.
        let outward = Affine3A::from_rotation_y(FRAC_PI_2.copysign(spec.hub.across.0));
        let solid =
            within_reach(solid.transformed(Affine3A::from_translation(spec.hub.vec3()) * outward)).map_err(fault)?;
        for image in spec.mirror.images(name, spec.hub.vec3()) {
            let (group, hub) = (format!("wheel_{}", image.name), image.transform.transform_point3(spec.hub.vec3()));
            let spinning = Group { parent: None, pivot: hub, joint: Joint::Spin { axis: Vec3::X } };
            add(&mut draft.model.groups, group.clone(), spinning, &name.span)?;
            draft.families.entry(format!("wheel_{name}")).or_default().push(group.clone());
            if !solid.faces.is_empty() {
                let piece = Piece::new(name, solid.clone().transformed(image.transform));
                let allow = spec.allow.0.clone();
                draft.pieces.push(Piece {
                    name: group.clone(),
                    group: Some(group.clone()),
                    collide: Some(false),
                    allow,
                    ..piece
                });
            }
            let wheel =
                Wheel { group, hub, radius: spec.radius.0, width: spec.width.0, lock: spec.lock.0, bump: spec.bump.0 };
            wheels.push(Fitted {
                name: name.clone(),
                baked_name: image.name,
                value: wheel,
                allow: spec.allow.0.clone(),
            });
        }
    }
    Ok(wheels)
}

fn profile(points: &[[f32; 3]]) -> Vec<Corner> {
    points
        .iter()
        .map(|&[radius, height, round]| Corner { point: Vec2::new(radius, height), round: Some(round) })
        .collect()
}

impl WheelSpec {
    fn rim_radius(&self) -> f32 {
        self.rim.as_ref().and_then(|rim| rim.radius).map_or(0.65 * self.radius.0, |radius| radius.0)
    }

    fn check(&self) -> Result<(), Fault> {
        require((0.05..=5.0).contains(&self.radius.0), || "its `radius` must be from 5 cm to 5 m".to_owned())?;
        require((0.03..=5.0).contains(&self.width.0), || "its `width` must be from 3 cm to 5 m".to_owned())?;
        require((0.0..=5.0).contains(&self.bump.0), || "its `bump` must be from 0 to 5 m".to_owned())?;
        let can_steer = tunable::LOCK.correction(self.lock.0.to_degrees().into()).is_none();
        require(can_steer, || format!("its `lock` must be {}", tunable::LOCK.range_text()))?;
        require((0.3..=0.88).contains(&(self.rim_radius() / self.radius.0)), || {
            "its rim's `radius` must be from 0.3 to 0.88 of the tyre's".to_owned()
        })
    }

    fn tyre(&self) -> Result<Solid, Fault> {
        let (radius, half, rim) = (self.radius.0, self.width.0 / 2.0, self.rim_radius());
        let shoulder = shoulder_radius(radius, self.width.0);
        let side = |sign: f32| {
            [
                [0.985 * rim, sign * 0.9 * half, 0.0],
                [rim + 0.3 * (radius - rim), sign * half, 0.0],
                [radius, sign * half, shoulder],
            ]
        };
        let points: Vec<_> = side(-1.0).into_iter().chain(side(1.0).into_iter().rev()).collect();
        lathe(&profile(&points), self.rim.is_some(), SEGMENTS)
    }
}

impl RimSpec {
    /// A wheel on the centre line is seen from both sides, so it has spokes on both.
    fn solid(
        &self,
        radius: f32,
        half: f32,
        [face, inside, disc]: [Option<u32>; 3],
        is_central: bool,
    ) -> Result<Solid, Fault> {
        let spokes = self.spokes.unwrap_or(5);
        require(spokes <= 40, || "its rim may have up to 40 `spokes`".to_owned())?;
        let turned = |points: &[[f32; 2]], ring: bool, segments: usize| {
            lathe(
                &profile(&points.iter().map(|&[out, high]| [out * radius, high * half, 0.0]).collect::<Vec<_>>()),
                ring,
                segments,
            )
        };
        let mut front = turned(&[[0.94, 0.84], [1.02, 0.84], [1.02, 0.98], [0.96, 0.98]], true, SEGMENTS)?;
        front.append(&turned(
            &[[0.25, 0.0], [0.25, 0.66], [0.2, 0.76], [0.11, 0.76], [0.1, 0.7]],
            false,
            SEGMENTS / 2,
        )?);
        if spokes == 0 {
            front.append(&turned(&[[0.97, 0.5], [0.97, 0.9], [0.8, 0.66], [0.4, 0.72]], false, SEGMENTS)?);
        }
        let pitch = TAU / spokes.max(1) as f32;
        let (width, forks) =
            if self.split { (0.036, vec![-0.19 * pitch, 0.19 * pitch]) } else { (0.075 * pitch, vec![0.0]) };
        for fork in forks {
            let end = |out: f32, angle: f32, width: f32, high: f32| {
                let turn = Affine3A::from_rotation_z(angle);
                [(-width, high - 0.3), (width, high - 0.3), (0.75 * width, high), (-0.75 * width, high)]
                    .map(|(side, high)| turn.transform_point3(Vec3::new(side * radius, out * radius, high * half)))
            };
            let spoke = hull(&[end(0.17, fork * 1.1, 1.3 * width, 0.73), end(0.975, fork, width, 0.95)].concat())?;
            (0..spokes).for_each(|index| {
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

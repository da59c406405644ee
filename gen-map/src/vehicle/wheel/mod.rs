//! Wheels: where each is, and a tyre and a rim generated to its size.

mod rim;
mod tyre;

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec2, Vec3};
use paddock_formats::model::{Group, Joint};
use paddock_formats::tunable;
use paddock_formats::vehicle::Wheel;
use paddock_pipeline::units::{Angle, Length};
use paddock_pipeline::{Named, Point, Result, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use self::rim::RimSpec;
use self::tyre::Tread;
use crate::lint::Fitted;
use crate::model::Rule;
use crate::model::spec::Several;
use crate::model::{Draft, Mirror, Piece, add};
use crate::palette::Palette;
use crate::solid::{Corner, Fault, Solid, require, within_reach};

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
    /// The pattern of that tyre. It changes how it looks, and not how it grips. Default: `slick`.
    #[serde(default)]
    tread: Tread,
    /// Generates a rim.
    rim: Option<RimSpec>,
    /// With `across`, the entry `front` becomes `front_left` and `front_right`.
    #[serde(default)]
    mirror: Mirror,
    /// Rules of the linter to silence.
    #[serde(default)]
    allow: Several<Rule>,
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
            solid = spec.tread.tyre(spec).map_err(fault)?.painted(rubber);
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
}

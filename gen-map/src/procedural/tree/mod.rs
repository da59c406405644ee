//! A tree: a trunk, with branches whose lengths follow the crown's shape, as in Weber and Penn (1995).

mod broadleaf;
mod conifer;
mod palm;

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use paddock_formats::collision::Shape;
use paddock_formats::model::Collider;
use paddock_pipeline::Spanned;
use paddock_pipeline::units::{Angle, Length};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Grow, Nursery, Snow, outward};

/// Each coarser level's error, as a share of the tree's height.
const LEVELS: [f32; 3] = [0.009, 0.03, 0.09];
/// A lower plant, in metres, is a bush that a car goes through.
const LOWEST_SOLID: f32 = 2.5;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct TreeSpec {
    /// From the ground to its top, up to 150 m.
    height: Spanned<Length>,
    /// Another whole number gives another tree of the same kind. Default: `1`.
    seed: Option<u32>,
    /// What grows on it, in the part's `material`. Default: `leaves`.
    foliage: Option<Foliage>,
    /// The outline of its crown. Default: `cone` with needles, and otherwise `round`.
    shape: Option<Crown>,
    /// From the trunk to the edge of the crown. Default: a fifth of the height with needles, and otherwise a third.
    spread: Option<Spanned<Length>>,
    /// The share of the height that is below the crown. Default: 0.14 with needles, and otherwise 0.3.
    bare: Option<Spanned<f32>>,
    /// The trunk's radius at the ground. Default: a fortieth of the height.
    trunk: Option<Spanned<Length>>,
    /// How far the trunk leans and curves, from 0 to 1. Default: `0.2`.
    bend: Option<Spanned<f32>>,
    /// How many branches or fronds it has, from 3 to 300. Default: 70 with needles, and otherwise 12.
    branches: Option<Spanned<u32>>,
    /// How many twigs each branch of a broadleaf has, up to 6. Default: `2`.
    twigs: Option<Spanned<u32>>,
    /// Between the trunk above a branch and that branch. Default: 100 degrees with needles, and otherwise 55.
    angle: Option<Spanned<Angle>>,
    /// How far the ends of the branches hang, from 0 to 1. Default: `0.3`.
    droop: Option<Spanned<f32>>,
    /// The radius of a clump of leaves. Default: 0.36 of the spread.
    clump: Option<Spanned<Length>>,
    /// The wood's colour: a CSS colour, or a name from the palette. Default: `bark`.
    bark: Option<Spanned<String>>,
    /// The colour of bands on the trunk, such as a birch has.
    bands: Option<Spanned<String>>,
    /// How much snow lies on it, from 0 to 1. Default: `0`.
    snow: Option<Spanned<f32>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Foliage {
    /// Clumps at the ends of branches and twigs.
    Leaves,
    /// Sprays in whorls, as on a spruce.
    Needles,
    /// A palm's, all from the top.
    Fronds,
    /// A broadleaf in winter.
    Bare,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Crown {
    /// Widest at the bottom, and pointed.
    Cone,
    /// Widest in the middle.
    Round,
    /// Widest at the bottom, and blunt.
    Dome,
    /// As wide all the way up.
    Column,
    /// Widest a third of the way up.
    Flame,
}

/// A spec with its defaults filled in.
struct Tree {
    height: f32,
    crown: Crown,
    spread: f32,
    /// The height at which the crown starts.
    base: f32,
    radius: f32,
    /// Where the top is, from over the foot, and how far the middle is bowed from the line between them.
    lean: Vec3,
    bow: Vec3,
    branches: usize,
    twigs: usize,
    angle: f32,
    droop: f32,
    clump: f32,
    bark: Vec3,
    bands: Option<Vec3>,
    snow: Snow,
}

impl Grow for TreeSpec {
    fn seed(&self) -> Option<u32> {
        self.seed
    }

    fn grow(&self, nursery: &mut Nursery) -> Option<Vec<Collider>> {
        let foliage = self.foliage.unwrap_or(Foliage::Leaves);
        let tree = self.resolved(nursery, foliage == Foliage::Needles);
        match foliage {
            Foliage::Needles => conifer::grow(&tree, nursery),
            Foliage::Fronds => palm::grow(&tree, nursery),
            Foliage::Leaves | Foliage::Bare => broadleaf::grow(&tree, nursery, foliage == Foliage::Leaves),
        }
        let shape =
            Shape::Cylinder { from: tree.trunk(tree.foot()), to: tree.trunk(tree.height / 2.0), radius: tree.radius };
        let trunk = Collider { group: None, surface: "bark".to_owned(), shape };
        Some(Vec::from_iter((tree.height >= LOWEST_SOLID).then_some(trunk)))
    }
}

impl TreeSpec {
    fn resolved(&self, nursery: &mut Nursery, is_conifer: bool) -> Tree {
        let (checks, usual) =
            (&mut nursery.checks, |conifer: f32, other: f32| if is_conifer { conifer } else { other });
        let height = checks.within(&self.height, 0.1..=150.0);
        let spread = checks.or(&self.spread, height * usual(0.2, 0.33), 0.02..=60.0);
        let bend = checks.or(&self.bend, 0.2, 0.0..=1.0) * height;
        Tree {
            height,
            crown: self.shape.unwrap_or(if is_conifer { Crown::Cone } else { Crown::Round }),
            spread,
            base: height * checks.or(&self.bare, usual(0.14, 0.3), 0.0..=0.95),
            radius: checks.or(&self.trunk, height / 40.0, 0.002..=10.0),
            branches: checks.or(&self.branches, usual(70.0, 12.0), 3.0..=300.0) as usize,
            twigs: checks.or(&self.twigs, 2.0, 0.0..=6.0) as usize,
            angle: checks.or(&self.angle, usual(100.0, 55.0).to_radians(), 10.0..=140.0),
            droop: checks.or(&self.droop, 0.3, 0.0..=1.0),
            clump: checks.or(&self.clump, 0.36 * spread, 0.01..=20.0),
            lean: outward(nursery.jitter(PI)) * bend * 0.2 * nursery.about(0.3),
            bow: outward(nursery.jitter(PI)) * bend * 0.05,
            bark: nursery.colour_of(self.bark.as_ref(), "bark"),
            bands: self.bands.as_ref().map(|name| nursery.colour_of(Some(name), "")),
            snow: nursery.snow(&self.snow),
        }
    }
}

impl Tree {
    /// How far under the ground the trunk starts, so that it meets a slope.
    fn foot(&self) -> f32 {
        -(self.height / 12.0).min(1.0)
    }

    /// The middle of the trunk at a height.
    fn trunk(&self, height: f32) -> Vec3 {
        let share = (height / self.height).max(0.0);
        Vec3::Y * height + self.lean * share * share + self.bow * libm::sinf(TAU * share)
    }

    /// The height that is a `share` of the way up the crown.
    fn in_crown(&self, share: f32) -> f32 {
        self.base + (self.height - self.base) * share
    }

    /// The crown's radius there: Weber and Penn's shape ratio, times the spread.
    fn reach(&self, share: f32) -> f32 {
        let from_top = 1.0 - share;
        self.spread
            * match self.crown {
                Crown::Cone => 0.1 + 0.9 * from_top,
                Crown::Round => 0.3 + 0.7 * libm::sinf(PI * (0.1 + 0.85 * share)),
                Crown::Dome => 0.2 + 0.8 * libm::sinf(PI / 2.0 * from_top),
                Crown::Column => 0.4 + 0.6 * (5.0 * from_top).min(1.0),
                Crown::Flame => 0.3 + 0.7 * (from_top / 0.7).min(0.4 + share / 0.5),
            }
    }

    /// Draws the trunk as far as the height `top`, where it keeps the share `taper` of its radius.
    fn draw_trunk(&self, nursery: &mut Nursery, (top, taper): (f32, f32), rings: usize, sides: usize) {
        let ring = |nursery: &mut Nursery, height: f32, colour: Vec3| {
            let flare = 1.0 + 0.45 * (1.0 - height / (0.06 * self.height)).clamp(0.0, 1.0);
            let radius = self.radius * flare * (1.0 + (taper - 1.0) * (height / top).max(0.0));
            ((self.trunk(height), colour * nursery.about(0.12)), radius)
        };
        let mut all = vec![ring(nursery, self.foot(), self.bark * 0.6)];
        if rings > 1 {
            all.push(ring(nursery, 0.06 * self.height.min(top), self.bark));
        }
        for step in 1..=rings {
            let height = top * (0.06 + 0.94 * step as f32 / rings as f32);
            if let Some(band) = self.bands.filter(|_| rings > 2 && step < rings) {
                let half = 0.09 * top / rings as f32 * nursery.about(0.7);
                all.extend([ring(nursery, height - 2.0 * half, self.bark), ring(nursery, height - half, band)]);
            }
            all.push(ring(nursery, height, self.bark));
        }
        nursery.facets.tube(&all, sides);
    }
}

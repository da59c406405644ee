//! What reading any part of a track recipe needs: sizes checked for range, materials and props.

use std::ops::RangeInclusive;

use glam::Vec3;
use paddock_pipeline::scene::Scene;
use paddock_pipeline::{Diagnostic, Job, Kind, Node, Result, Spanned};

use super::spec::{Name, Size};
use super::verge::{Hand, Selection, Where};
use crate::checks::{Checks, Measure};
use crate::model::{Built, Take};
use crate::palette::Palette;

/// A bend of less than this radius, in metres, is a corner unless a recipe says otherwise.
const CORNER_RADIUS: f64 = 160.0;

pub(super) struct Context<'a> {
    pub(super) job: &'a Job<'a>,
    /// Of the track's own recipe.
    pub(super) path: &'a str,
    pub(super) palette: Palette,
    pub(super) scene: Scene,
    /// What was assumed or changed, for the user, each with the index of its road.
    pub(super) notes: Vec<(usize, String)>,
}

/// The name that was given, or else that of the material or prop which plays the part by convention.
pub(super) fn or_stock(name: Option<&Name>, stock: &str) -> Name {
    name.cloned().unwrap_or_else(|| Spanned::argument("a default", stock))
}

impl Context<'_> {
    /// A length in metres, or `default`. One that is out of range is reported, and the build goes on with the
    /// nearest that is not, so that every fault is found in one run.
    pub(super) fn size(&self, size: Option<&Size>, default: f64, range: RangeInclusive<f64>) -> f64 {
        let Some(size) = size else { return default };
        let (metres, least, most) = (f64::from(size.0), *range.start(), *range.end());
        if !(least as f32..=most as f32).contains(&size.0) {
            self.job.report(Diagnostic::error(&size.span, format!("this must be from {least} m to {most} m")));
        }
        metres.clamp(least, most)
    }

    /// The same for any other number. An angle's `range` is in degrees, and its `default` and result in radians.
    pub(super) fn number<T: Measure>(
        &self,
        number: &Option<Spanned<T>>,
        default: f32,
        range: RangeInclusive<f32>,
    ) -> f64 {
        let mut checks = Checks::default();
        let allowed = checks.or(number, default, range);
        checks.finish(()).unwrap_or_else(|faults| self.job.report(faults));
        allowed.into()
    }

    /// Whether `name` was written in a recipe that this one extends, for any track.
    pub(super) fn is_inherited(&self, name: &Name) -> bool {
        name.span.path() != self.path
    }

    /// The name of a material, by its index among the scene's surfaces.
    pub(super) fn name_of(&self, material: u16) -> &str {
        &self.scene.collision.surfaces[usize::from(material)]
    }

    /// How a material looks from afar.
    pub(super) fn colour_of(&self, material: u16) -> Vec3 {
        self.palette.blend(self.name_of(material)).colour
    }

    /// A material's index among the scene's surfaces.
    pub(super) fn material(&mut self, name: Option<&Name>, stock: &str) -> u16 {
        let name = or_stock(name, stock);
        if let Err(unknown) = self.palette.check(&name) {
            self.job.report(unknown);
        }
        self.scene.collision.surface(&name)
    }

    /// A prop, whose materials are added to the scene.
    pub(super) fn prop(&mut self, name: &Name, with: Option<&Node>, take: Take) -> Result<Built> {
        let built = crate::prop::build(self.job, &self.job.load_with(name, Kind::Prop, with)?, &self.palette, take)?;
        for (name, material) in &built.scene.materials {
            self.scene.materials.entry(name.clone()).or_insert_with(|| material.clone());
        }
        Ok(built)
    }

    pub(super) fn selection(&self, along: Where, hand: Hand, corner_radius: Option<&Size>) -> Selection {
        Selection { along, hand, corner_radius: self.size(corner_radius, CORNER_RADIUS, 1.0..=10e3) }
    }
}

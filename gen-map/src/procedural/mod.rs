//! Parts that grow from a seed and a few keys: trees, grass, boulders and crowds.
//!
//! Each is one material, whose vertices carry the colours, so it is one draw call in any engine. Each makes its own
//! levels of detail, which keep its outline and its mass. A simplifier would shave the foliage off.

mod boulder;
mod crowd;
mod facets;
#[cfg(test)]
mod tests;
mod tree;
mod tuft;

use glam::Vec3;
use paddock_formats::model::Collider;
use paddock_pipeline::random::{self, Random};
use paddock_pipeline::scene::Geometry;
use paddock_pipeline::{Result, Spanned};
use rand::Rng;

pub(crate) use boulder::BoulderSpec;
pub(crate) use crowd::CrowdSpec;
use facets::Facets;
pub(crate) use tree::TreeSpec;
pub(crate) use tuft::TuftSpec;

use crate::checks::Checks;
use crate::palette::{Blend, Palette};

pub(crate) struct Grown {
    pub geometry: Geometry,
    /// `None` for its convex hull.
    pub colliders: Option<Vec<Collider>>,
}

pub(crate) trait Grow {
    fn seed(&self) -> Option<u32>;

    /// Draws it, and returns what it collides as.
    fn grow(&self, nursery: &mut Nursery) -> Option<Vec<Collider>>;
}

/// What anything needs while it grows.
pub(crate) struct Nursery<'a> {
    palette: &'a Palette,
    checks: Checks,
    random: Random,
    /// Of the part's own material.
    colour: Vec3,
    facets: Facets<'a>,
}

/// Another `variant` gives another of the same kind.
pub(crate) fn grow(spec: &dyn Grow, palette: &Palette, blend: &Blend, variant: u32) -> Result<Grown> {
    let random = random::seeded(&format!("{} {variant}", spec.seed().unwrap_or(1)));
    let mut nursery =
        Nursery { palette, checks: Checks::default(), random, colour: blend.colour, facets: Facets::new(blend) };
    let colliders = spec.grow(&mut nursery);
    nursery.checks.finish(Grown { geometry: nursery.facets.finish(), colliders })
}

impl Nursery<'_> {
    /// The colour that is named, or else that of the material `stock`.
    fn colour_of(&mut self, name: Option<&Spanned<String>>, stock: &str) -> Vec3 {
        let colour = self.palette.colour(&name.cloned().unwrap_or_else(|| Spanned::argument("a default", stock)));
        self.checks.ok(colour).unwrap_or_default()
    }

    /// How much snow lies on it, from 0 to 1, and the snow's colour.
    fn snow(&mut self, amount: &Option<Spanned<f32>>) -> Snow {
        let amount = self.checks.or(amount, 0.0, 0.0..=1.0);
        Snow { amount, colour: if amount > 0.0 { self.colour_of(None, "snow") } else { Vec3::ONE } }
    }

    /// From `-most` to `most`.
    fn jitter(&mut self, most: f32) -> f32 {
        most * (2.0 * self.random.random::<f32>() - 1.0)
    }

    /// About 1, give or take `share`.
    fn about(&mut self, share: f32) -> f32 {
        1.0 + self.jitter(share)
    }

    fn direction(&mut self) -> Vec3 {
        Vec3::new(self.jitter(1.0), self.jitter(1.0), self.jitter(1.0)).normalize_or(Vec3::Y)
    }

    /// `colour`, a little lighter and yellower or darker and bluer.
    fn varied(&mut self, colour: Vec3, share: f32) -> Vec3 {
        colour * (Vec3::ONE + self.jitter(share) * Vec3::new(1.35, 1.0, 0.5))
    }
}

#[derive(Clone, Copy)]
struct Snow {
    amount: f32,
    colour: Vec3,
}

impl Snow {
    /// `colour` at a place whose `exposure` is 1 if the first snow settles there, and 0 if none ever does.
    fn on(self, colour: Vec3, exposure: f32) -> Vec3 {
        colour.lerp(self.colour, ((self.amount * 0.85 + exposure.min(1.0) - 1.0) * 3.5).clamp(0.0, 1.0))
    }
}

/// The level unit vector at this turn about the vertical.
fn outward(angle: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(angle);
    Vec3::new(sin, 0.0, cos)
}

/// Radians. A turn by this from each branch or blade to the next spreads them evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

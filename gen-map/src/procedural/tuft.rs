//! A tuft of grass, with or without flowers.

use glam::Vec3;
use paddock_formats::model::Collider;
use paddock_pipeline::Spanned;
use paddock_pipeline::units::Length;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{GOLDEN_ANGLE, Grow, Nursery, outward};

/// For each coarser level: its error as a share of the height, and the one blade in so many that it keeps.
const LEVELS: [(f32, usize); 2] = [(0.08, 3), (0.25, 8)];
/// One blade in so many carries a flower.
const FLOWERING: usize = 4;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct TuftSpec {
    /// Of its tallest blades.
    height: Spanned<Length>,
    /// Another whole number gives another tuft. Default: `1`.
    seed: Option<u32>,
    /// From its middle to its outermost roots. Default: its height.
    spread: Option<Spanned<Length>>,
    /// How many blades it has, from 3 to 500. Default: `24`.
    blades: Option<Spanned<u32>>,
    /// The colour of its flowers: a CSS colour, or a name from the palette. Default: it has none.
    flowers: Option<Spanned<String>>,
    /// How much snow lies on it, from 0 to 1. Default: `0`.
    snow: Option<Spanned<f32>>,
}

impl Grow for TuftSpec {
    fn seed(&self) -> Option<u32> {
        self.seed
    }

    fn grow(&self, nursery: &mut Nursery) -> Option<Vec<Collider>> {
        let height = nursery.checks.within(&self.height, 0.01..=10.0);
        let spread = nursery.checks.or(&self.spread, height, 0.0..=20.0);
        let count = nursery.checks.or(&self.blades, 24.0, 3.0..=500.0) as usize;
        let (flowers, snow) =
            (self.flowers.as_ref().map(|name| nursery.colour_of(Some(name), "")), nursery.snow(&self.snow));
        let blade = |number: usize| {
            let (share, out) = ((number as f32 / count as f32).sqrt(), outward(GOLDEN_ANGLE * number as f32));
            let root = out * spread * share - Vec3::Y * 0.12 * height;
            let tip = root + (Vec3::Y * (1.0 - 0.3 * share) + out * 0.3 * share + nursery.direction() * 0.25) * height;
            (root, tip, outward(nursery.jitter(3.0)), nursery.varied(nursery.colour, 0.2))
        };
        let blades: Vec<_> = (0..count).map(blade).collect();
        for (error, step) in [(0.0, 1)].into_iter().chain(LEVELS) {
            if error > 0.0 {
                nursery.facets.begin_level(error * height);
            }
            for (number, &(root, tip, side, colour)) in blades.iter().step_by(step).enumerate() {
                // Fewer blades are wider, to cover as much.
                let half = side * height * 0.07 * (step as f32).sqrt();
                let (low, high) = (snow.on(colour * 0.8, 1.0), snow.on(colour * Vec3::new(1.6, 1.4, 1.1), 0.2));
                // Lit as the ground is, so that it does not stand out from it.
                nursery.facets.leaf([(root - half, low), (root + half, low), (tip, high)], Vec3::Y + side * 0.15);
                if let Some(petals) = flowers.filter(|_| number.is_multiple_of(FLOWERING)) {
                    let corners = [-half, half, Vec3::Y.cross(half) * 1.5 + Vec3::Y * half.length()];
                    nursery.facets.leaf(corners.map(|corner| (tip + corner * 0.8, petals)), Vec3::Y);
                }
            }
        }
        Some(Vec::new())
    }
}

//! A boulder: a ball with slices split off it.

use glam::Vec3;
use paddock_formats::model::Collider;
use paddock_pipeline::Spanned;
use paddock_pipeline::units::Length;
use schemars::JsonSchema;
use serde::Deserialize;

use super::facets::{ICOSAHEDRON, ICOSAHEDRON_FACES};
use super::{Grow, Nursery};

const SLICES: usize = 11;
/// The share of its radius by which its middle is above the ground.
const RISE: f32 = 0.3;
/// The coarser level's error, as a share of its width.
const COARSE: f32 = 0.06;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct BoulderSpec {
    /// About how wide it is.
    size: Spanned<Length>,
    /// Another whole number gives another boulder. Default: `1`.
    seed: Option<u32>,
    /// About how far it stands out of the ground. Default: 0.6 of its size.
    height: Option<Spanned<Length>>,
    /// From 0, worn round, to 1, freshly split. Default: `0.7`.
    angular: Option<Spanned<f32>>,
    /// The colour of what grows on its top: a CSS colour, or a name from the palette. Default: nothing does.
    moss: Option<Spanned<String>>,
    /// How much snow lies on it, from 0 to 1. Default: `0`.
    snow: Option<Spanned<f32>>,
}

impl Grow for BoulderSpec {
    fn seed(&self) -> Option<u32> {
        self.seed
    }

    fn grow(&self, nursery: &mut Nursery) -> Option<Vec<Collider>> {
        let size = nursery.checks.within(&self.size, 0.02..=200.0);
        let height = nursery.checks.or(&self.height, 0.6 * size, 0.01..=200.0);
        let angular = nursery.checks.or(&self.angular, 0.7, 0.0..=1.0);
        let (moss, snow) = (self.moss.as_ref().map(|name| nursery.colour_of(Some(name), "")), nursery.snow(&self.snow));
        let slices: [(Vec3, f32); SLICES] =
            std::array::from_fn(|_| (nursery.direction(), 1.0 - angular * (0.42 + nursery.jitter(0.18))));
        let radii = Vec3::new(size * 0.6, height / (0.8 + RISE), size * 0.5 * nursery.about(0.15));
        let place = |way: Vec3| {
            let split = |at: Vec3, &(normal, depth): &(Vec3, f32)| at - normal * (at.dot(normal) - depth).max(0.0);
            (slices.iter().fold(way.normalize(), split) + Vec3::Y * RISE) * radii
        };
        let colour = nursery.colour * nursery.about(0.12);
        let face = |nursery: &mut Nursery, corners: [Vec3; 3]| {
            let [a, b, c] = corners.map(place);
            let (upward, shade) = ((b - a).cross(c - a).normalize_or_zero().y, nursery.about(0.07));
            let own = moss.map_or(colour, |moss| colour.lerp(moss, ((upward - 0.72) * 3.0).clamp(0.0, 0.8)));
            let corner = |at: Vec3| (at, snow.on(own * shade * (0.7 + 0.4 * (at.y / height).clamp(0.0, 1.0)), upward));
            nursery.facets.triangle([a, b, c].map(corner), Vec3::ZERO);
        };
        let whole = ICOSAHEDRON_FACES.map(|face| face.map(|corner| ICOSAHEDRON[corner]));
        for [a, b, c] in whole {
            for quarter in [[a, a + b, a + c], [b, b + c, a + b], [c, a + c, b + c], [a + b, b + c, a + c]] {
                face(nursery, quarter);
            }
        }
        nursery.facets.begin_level(COARSE * size);
        whole.into_iter().for_each(|corners| face(nursery, corners));
        None
    }
}

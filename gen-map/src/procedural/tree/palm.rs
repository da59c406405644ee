//! Fronds: arching ribs from the top of the trunk, with leaflets that hang from both sides.

use glam::Vec3;

use super::{LEVELS, Tree};
use crate::procedural::{GOLDEN_ANGLE, Nursery, outward};

/// For each level of detail: the trunk's rings and sides, and the leaflets on each side of a frond.
const DETAIL: [(usize, usize, usize); 3] = [(9, 6, 9), (2, 4, 3), (1, 3, 1)];

pub(super) fn grow(tree: &Tree, nursery: &mut Nursery) {
    let top = (tree.height - 0.45 * tree.spread).max(tree.height / 4.0);
    let frond = |number: usize| {
        let age = number as f32 / tree.branches as f32;
        let (out, rise) = (outward(GOLDEN_ANGLE * number as f32), 1.5 - 1.7 * age + nursery.jitter(0.15));
        (out, rise, nursery.varied(nursery.colour, 0.15) * Vec3::new(1.0 + 0.5 * age * age, 1.15 - 0.3 * age, 1.0))
    };
    let fronds: Vec<_> = (0..tree.branches).map(frond).collect();
    for (level, (rings, sides, leaflets)) in DETAIL.into_iter().enumerate() {
        level.checked_sub(1).into_iter().for_each(|level| nursery.facets.begin_level(LEVELS[level] * tree.height));
        tree.draw_trunk(nursery, (top, 0.62), rings, sides);
        for &(out, rise, colour) in &fronds {
            let length = tree.spread / libm::sqrtf(1.0 + 0.35 * rise * rise);
            let rib = |part: f32| {
                tree.trunk(top) + (out + Vec3::Y * (rise - (0.4 + 1.2 * tree.droop) * part)) * length * part
            };
            for (leaflet, hand) in (0..leaflets).flat_map(|leaflet| [(leaflet, -1.0), (leaflet, 1.0)]) {
                let [from, to] = [0, 1].map(|end| (leaflet + end) as f32 / leaflets as f32);
                let (side, middle) = (Vec3::Y.cross(out) * hand, from.midpoint(to));
                let width = tree.spread * 0.3 * libm::sinf(0.35 + 2.4 * middle);
                let tip = rib(middle + 0.1) + (side - Vec3::Y * 0.55) * width;
                let on_rib = tree.snow.on(colour * 0.85, 0.9);
                nursery.facets.leaf(
                    [(rib(from), on_rib), (rib(to), on_rib), (tip, colour * 1.15)],
                    Vec3::Y + side * 0.6 + out * 0.3,
                );
            }
        }
    }
}

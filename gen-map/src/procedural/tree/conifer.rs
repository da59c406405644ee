//! Needles: whorls of hanging sprays round a dark core, which from afar become a stack of cones.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{LEVELS, Tree};
use crate::procedural::{GOLDEN_ANGLE, Nursery, outward};

const WHORL: usize = 7;
/// Foliage is lit as if it faced a little more to the sky than it does, as light passes through it.
const SKYWARD: Vec3 = Vec3::new(0.0, 0.35, 0.0);

pub(super) fn grow(tree: &Tree, nursery: &mut Nursery) {
    let (colour, whorls) = (nursery.varied(nursery.colour, 0.14), tree.branches.div_ceil(WHORL));
    tree.draw_trunk(nursery, (tree.in_crown(0.4), 0.55), 2, 5);
    let core = Cones { count: 3, sides: 5, reach: 0.36, star: 1.0, shade: 0.45, has_undersides: false };
    core.draw(tree, nursery, colour);
    for branch in 0..tree.branches {
        let (whorl, place) = (branch / WHORL, branch % WHORL);
        let share = ((whorl as f32 + 0.75 + nursery.jitter(0.3)) / (whorls as f32 + 0.35)).min(0.97);
        let turn = GOLDEN_ANGLE * whorl as f32 + TAU * (place as f32 + nursery.jitter(0.25)) / WHORL as f32;
        spray(tree, nursery, (share, turn), colour);
    }
    let levels = [
        Cones { count: (whorls * 2 / 3).max(2), sides: 10, reach: 1.0, star: 0.62, shade: 1.0, has_undersides: true },
        Cones { count: 3, sides: 6, reach: 0.88, star: 1.0, shade: 0.95, has_undersides: false },
        Cones { count: 1, sides: 5, reach: 0.95, star: 1.0, shade: 0.9, has_undersides: false },
    ];
    for (error, cones) in LEVELS.into_iter().zip(levels) {
        nursery.facets.begin_level(error * tree.height);
        if cones.count > 1 || tree.base > 0.3 * tree.height {
            tree.draw_trunk(nursery, (tree.in_crown(0.2), 0.7), 1, 3);
        }
        cones.draw(tree, nursery, colour);
    }
}

/// One branch: a ridge, with two lobes that hang from each side of it.
fn spray(tree: &Tree, nursery: &mut Nursery, (share, turn): (f32, f32), colour: Vec3) {
    let (out, root) = (outward(turn), tree.trunk(tree.in_crown(share)));
    let length = tree.reach((share - 0.06).max(0.0)) * nursery.about(0.16);
    // The young branches at the top point higher.
    let slope = (libm::tanf(std::f32::consts::FRAC_PI_2 - tree.angle) + 0.25 * share * share).clamp(-1.2, 2.0);
    let along = |part: f32| root + (out + Vec3::Y * (slope - tree.droop * part)) * length * part;
    let (width, colour) = (0.34 * length + 0.03 * tree.spread, nursery.varied(colour, 0.13) * (0.8 + 0.4 * share));
    let exposure = nursery.about(0.15);
    let ridge =
        |part: f32| (along(part), tree.snow.on(colour * (0.45 + 0.9 * part), exposure * (1.15 - 0.5 * part * part)));
    for hand in [-1.0, 1.0] {
        let side = Vec3::Y.cross(out) * hand;
        for (from, to, at, wide) in [(0.0, 0.62, 0.68, 1.0), (0.35, 1.0, 0.93, 0.6)] {
            let edge = along(at) + (side - Vec3::Y * 0.6) * width * wide * nursery.about(0.2);
            let mut corners = [ridge(from), ridge(to), (edge, tree.snow.on(colour * 1.1, 0.25 * exposure))];
            corners.swap(1, if hand > 0.0 { 1 } else { 2 });
            nursery.facets.triangle(corners, SKYWARD + out * 0.5);
            let under = [0, 2, 1].map(|corner| (corners[corner].0, colour * 0.75));
            nursery.facets.triangle(under, out + 2.0 * SKYWARD);
        }
    }
}

/// A crown as cones, one inside the foot of the next.
struct Cones {
    count: usize,
    sides: usize,
    /// Their share of the crown's radius, and the share of that which every other corner has.
    reach: f32,
    star: f32,
    shade: f32,
    has_undersides: bool,
}

impl Cones {
    fn draw(&self, tree: &Tree, nursery: &mut Nursery, colour: Vec3) {
        for tier in 0..self.count {
            let [foot, top] = [0.0, 1.9].map(|up| ((tier as f32 + up) / (self.count as f32 + 0.4)).min(1.0));
            let (colour, turn) = (colour * self.shade * (0.75 + 0.4 * foot), nursery.jitter(TAU));
            let middle = tree.trunk(tree.in_crown(foot));
            let widest = tree.reach(foot).max(0.9 * tree.reach(foot.midpoint(top)));
            let corner = |side: usize| {
                let share = if side.is_multiple_of(2) { 1.0 } else { self.star };
                let out = outward(turn + TAU * side as f32 / self.sides as f32) * widest * self.reach * share;
                let at = middle + out * nursery.about(0.1) + Vec3::Y * (1.0 - share) * widest * 0.55;
                (at, tree.snow.on(colour * (0.3 + 0.8 * share), self.shade * (0.62 - 0.32 * share)))
            };
            let mut rim: Vec<_> = (0..self.sides).map(corner).collect();
            let apex = tree.trunk(if tier + 1 == self.count { tree.height } else { tree.in_crown(top) });
            nursery.facets.fan((apex, tree.snow.on(colour * 0.7, self.shade * 0.9)), &rim, SKYWARD);
            if self.has_undersides && tier < 3 {
                rim.reverse();
                rim.iter_mut().for_each(|(_, own)| *own = colour * 0.6);
                nursery.facets.fan((middle + Vec3::Y * widest * 0.3, colour * 0.3), &rim, Vec3::ZERO);
            }
        }
    }
}

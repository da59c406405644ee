//! Leaves: a clump at the end of each branch and twig, with single leaves to break its outline. From afar, neighbouring
//! clumps become one.

use std::f32::consts::PI;

use glam::{Quat, Vec3};

use super::{LEVELS, Tree};
use crate::procedural::facets::{ICOSAHEDRON, ICOSAHEDRON_FACES};
use crate::procedural::{GOLDEN_ANGLE, Nursery, outward};

const LEAVES_PER_CLUMP: usize = 9;
/// A clump is this much as tall as it is wide.
const SQUASH: f32 = 0.78;

#[derive(Clone, Copy)]
struct Clump {
    centre: Vec3,
    radii: Vec3,
    colour: Vec3,
}

struct Branch {
    /// From the trunk, by a fork, to its end.
    path: [Vec3; 3],
    radius: f32,
    /// The first is at its end, and the rest are on twigs from the fork.
    clumps: Vec<Clump>,
}

pub(super) fn grow(tree: &Tree, nursery: &mut Nursery, is_in_leaf: bool) {
    let colour = nursery.varied(nursery.colour, 0.16);
    let branches: Vec<Branch> = (0..tree.branches).map(|number| branch(tree, nursery, number, colour)).collect();
    let top = (tree.in_crown(0.8), 0.2);
    tree.draw_trunk(nursery, top, if tree.bands.is_some() { 7 } else { 3 }, 6);
    branches.iter().for_each(|branch| branch.draw_wood(tree, nursery, !is_in_leaf));
    let clumps: Vec<Clump> = branches.iter().flat_map(|branch| branch.clumps.iter().copied()).collect();
    if !is_in_leaf {
        for (error, step) in LEVELS.into_iter().zip([1, 2, 5]) {
            nursery.facets.begin_level(error * tree.height);
            tree.draw_trunk(nursery, top, 1, 3);
            branches.iter().step_by(step).for_each(|branch| branch.draw_wood(tree, nursery, false));
        }
        return;
    }
    for clump in &clumps {
        clump.draw(tree, nursery);
        clump.draw_leaves(tree, nursery);
    }
    nursery.facets.begin_level(LEVELS[0] * tree.height);
    tree.draw_trunk(nursery, top, 2, 4);
    let per_blob = (1 + tree.twigs).max(2);
    clumps.chunks(per_blob).for_each(|near| Clump::around(near).draw(tree, nursery));
    nursery.facets.begin_level(LEVELS[1] * tree.height);
    tree.draw_trunk(nursery, (tree.in_crown(0.3), 0.6), 1, 3);
    clumps.chunks(clumps.len().div_ceil(2)).for_each(|near| Clump::around(near).draw(tree, nursery));
    nursery.facets.begin_level(LEVELS[2] * tree.height);
    Clump::around(&clumps).draw(tree, nursery);
}

/// Its end is put on the crown's outline, and it leaves the trunk as far below that as its angle needs.
fn branch(tree: &Tree, nursery: &mut Nursery, number: usize, colour: Vec3) -> Branch {
    let share = number as f32 / (tree.branches - 1) as f32;
    let inset = (SQUASH * tree.clump).min((tree.height - tree.base) / 2.0);
    let height = tree.base + inset * 0.7 + (tree.height - tree.base - 1.7 * inset) * share;
    let out = outward(GOLDEN_ANGLE * number as f32 + nursery.jitter(0.4));
    let reach = (tree.reach(share) * nursery.about(0.15) - tree.clump).max(0.0) * (6.0 * (1.0 - share)).min(1.0);
    let end = tree.trunk(height) + out * reach;
    let root =
        tree.trunk((height - reach / libm::tanf(tree.angle) - inset).clamp(0.75 * tree.base, tree.in_crown(0.75)));
    let fork = root.lerp(end, 0.55) + Vec3::Y * reach * (tree.droop - 0.45) * 0.4;
    let clump = |nursery: &mut Nursery, centre: Vec3, size: f32| {
        let radii =
            Vec3::new(1.0, SQUASH + 0.5 * (tree.droop - 0.3).max(0.0), 1.0) * tree.clump * size * nursery.about(0.18);
        Clump { centre, radii, colour: nursery.varied(colour, 0.15) }
    };
    let mut clumps = vec![clump(nursery, end, 1.0)];
    for twig in 0..tree.twigs {
        let aside = Vec3::Y.cross(out) * if twig.is_multiple_of(2) { 1.0 } else { -1.0 };
        let away = aside * 1.05 - out * 0.35 + nursery.direction() * 0.45 - Vec3::Y * tree.droop * 0.5;
        clumps.push(clump(nursery, end + away * tree.clump, 0.8));
    }
    Branch { path: [root, fork, end], radius: tree.radius * (0.5 - 0.3 * share), clumps }
}

impl Branch {
    fn draw_wood(&self, tree: &Tree, nursery: &mut Nursery, has_twigs: bool) {
        let bark = tree.snow.on(tree.bark, 0.3);
        let [root, fork, end] = self.path.map(|at| (at, bark));
        nursery.facets.tube(&[(root, self.radius), (fork, self.radius * 0.65), (end, self.radius * 0.25)], 3);
        for clump in self.clumps.iter().filter(|_| has_twigs) {
            nursery.facets.tube(&[(fork, self.radius * 0.35), ((clump.centre, bark), self.radius * 0.18)], 3);
            for _ in 0..4 {
                let way = nursery.direction() + (clump.centre - fork.0).normalize_or_zero() + Vec3::Y * 0.4;
                let tip = (clump.centre + way.normalize_or(Vec3::Y) * clump.radii, bark);
                nursery.facets.tube(&[((clump.centre, bark), self.radius * 0.18), (tip, self.radius * 0.05)], 3);
            }
        }
    }
}

impl Clump {
    /// One that stands for several.
    fn around(all: &[Self]) -> Self {
        let (low, high) = all.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), clump| {
            (low.min(clump.centre - clump.radii), high.max(clump.centre + clump.radii))
        });
        let colour = all.iter().map(|clump| clump.colour).sum::<Vec3>() / all.len() as f32;
        Self { centre: low.midpoint(high), radii: (high - low) * 0.5, colour }
    }

    /// The colour at a point, which is darker deep in the crown and under it, and the way out of the crown there.
    fn light(&self, tree: &Tree, at: Vec3) -> (Vec3, Vec3) {
        let radii = Vec3::new(tree.spread, (tree.height - tree.base) / 2.0, tree.spread);
        let from_heart = (at - tree.trunk(tree.in_crown(0.45))) / radii;
        let open = 0.5 + 0.38 * from_heart.length().min(1.1) + 0.22 * from_heart.y.clamp(-1.0, 1.0);
        (self.colour * open * (1.0 + 0.22 * (at.y - self.centre.y) / self.radii.y), from_heart.normalize_or(Vec3::Y))
    }

    fn draw(&self, tree: &Tree, nursery: &mut Nursery) {
        let turn = Quat::from_axis_angle(nursery.direction(), nursery.jitter(PI));
        let corners = ICOSAHEDRON.map(|corner| self.centre + turn * corner * self.radii * nursery.about(0.16));
        for face in ICOSAHEDRON_FACES {
            let [a, b, c] = face.map(|corner| corners[corner]);
            let (exposure, shade) = ((b - a).cross(c - a).normalize_or_zero().y, nursery.about(0.06));
            let corner = |at: Vec3| (at, tree.snow.on(self.light(tree, at).0 * shade, exposure));
            nursery.facets.triangle([a, b, c].map(corner), self.light(tree, a).1 * 0.7 + Vec3::Y * 0.45);
        }
    }

    fn draw_leaves(&self, tree: &Tree, nursery: &mut Nursery) {
        let size = 0.27 * self.radii.x.min(1.5);
        for _ in 0..LEAVES_PER_CLUMP {
            let way = (nursery.direction() + self.light(tree, self.centre).1 * 0.7).normalize_or(Vec3::Y);
            let (root, side) =
                (self.centre + way * self.radii * 0.85, way.cross(nursery.direction()).normalize_or_zero());
            let tip = root + (way + nursery.direction() * 0.7 - Vec3::Y * tree.droop) * size * 1.3;
            let (colour, out) = self.light(tree, root);
            let colour = tree.snow.on(nursery.varied(colour, 0.2) * 1.12, 0.6 * way.y);
            nursery.facets.leaf(
                [root, tip - side * size * 0.55, tip + side * size * 0.55].map(|at| (at, colour)),
                way + out * 0.7 + Vec3::Y * 0.6,
            );
        }
    }
}

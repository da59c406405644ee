//! Finds the limbs of a skeleton whose names say nothing: two pairs of like chains, one at each end of a trunk.
//!
//! It assumes no up axis. Which side is left is the caller's to settle.

use glam::Vec3;
use paddock_formats::pose::Side;

use super::{Body, BoneMap, Source, arm, leg};

/// Hair and cloth add chains by the hundred, and limbs are among the longest.
const MOST_PAIRS: usize = 32;
const MOST_CHILDREN: usize = 16;
const MOST_LINKS: usize = 14;

/// Two chains from one joint, alike in length.
struct Pair {
    parent: usize,
    chains: [Vec<usize>; 2],
    length: f32,
}

pub(super) fn map(body: &Body) -> Option<BoneMap> {
    // Joints that move nothing are IK handles and end markers, unless the mesh is only a stand-in.
    [true, false].into_iter().find_map(|weighted| map_among(body, &pairs(body, weighted)))
}

fn pairs(body: &Body, weighted: bool) -> Vec<Pair> {
    let counts = |node: usize| !weighted || body.branch[node] > 0.0;
    // For each joint, the length of the longest chain below it and that chain's next joint.
    let mut longest: Vec<(f32, Option<usize>)> = vec![(0.0, None); body.children.len()];
    for &node in body.armature.tree.order.iter().rev() {
        let below = body.children[node].iter().filter(|&&child| counts(child));
        let options = below.map(|&child| (longest[child].0 + body.armature.distance(node, child), Some(child)));
        longest[node] = options.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    }
    let chain =
        |first: usize| std::iter::successors(Some(first), |&node| longest[node].1).take(MOST_LINKS).collect::<Vec<_>>();
    let mut pairs = Vec::new();
    for (parent, children) in body.children.iter().enumerate() {
        let mut starts: Vec<usize> =
            children.iter().copied().filter(|&child| counts(child) && chain(child).len() >= 3).collect();
        starts.sort_by(|a, b| longest[*b].0.total_cmp(&longest[*a].0));
        starts.truncate(MOST_CHILDREN);
        for (at, &a) in starts.iter().enumerate() {
            let alike = |&&b: &&usize| {
                let offsets = [a, b].map(|start| body.armature.distance(parent, start));
                longest[b].0 > 0.8 * longest[a].0 && (offsets[0] - offsets[1]).abs() < 0.05 * longest[a].0
            };
            pairs.extend(starts[at + 1..].iter().filter(alike).map(|&b| Pair {
                parent,
                chains: [chain(a), chain(b)],
                length: longest[b].0,
            }));
        }
    }
    pairs.sort_by(|a, b| b.length.total_cmp(&a.length));
    pairs.truncate(MOST_PAIRS);
    pairs
}

fn map_among(body: &Body, pairs: &[Pair]) -> Option<BoneMap> {
    let candidates = pairs.iter().flat_map(|legs| pairs.iter().filter_map(move |arms| assemble(body, legs, arms)));
    candidates.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(map, _)| map)
}

/// The map that takes these pairs for the legs and arms, with how likely that is.
fn assemble(body: &Body, legs: &Pair, arms: &Pair) -> Option<(BoneMap, f32)> {
    let tree = &body.armature.tree;
    if tree.within(legs.parent, arms.parent) || legs.chains.iter().any(|chain| tree.within(arms.parent, chain[0])) {
        return None;
    }
    let ends = |pair: &Pair, pick: fn(&[usize]) -> usize| pair.chains.each_ref().map(|chain| body.at(pick(chain)));
    let (first, last) = (|chain: &[usize]| chain[0], |chain: &[usize]| chain[chain.len() - 1]);
    let middle = |[a, b]: [Vec3; 2]| a.midpoint(b);
    let (pelvis, feet, hands) = (middle(ends(legs, first)), ends(legs, last), ends(arms, last));
    let (up, torso) = (middle(ends(arms, first)) - pelvis).normalize_and_length();
    let across = (hands[0] - hands[1]).reject_from_normalized(up).try_normalize()?;
    let stance = (feet[0] - feet[1]).dot(across);
    if (pelvis - middle(feet)).normalize_or_zero().dot(up) < 0.6 || stance.abs() < 0.8 * feet[0].distance(feet[1]) {
        return None;
    }
    let frame = Frame { body, pelvis, up, across, torso };
    let (mut map, mut score) = (BoneMap::default(), 0.0);
    for side in Side::BOTH {
        let index = side as usize;
        let (leg_nodes, leg_cost) = frame.leg(&legs.chains[if stance > 0.0 { index } else { 1 - index }])?;
        let (arm_nodes, arm_cost) = frame.arm(&arms.chains[index])?;
        for (bone, node) in leg(side).into_iter().zip(leg_nodes).chain(arm(side).into_iter().zip(arm_nodes)) {
            map.offer(bone, Some(node), Source::Shape);
        }
        // Legs reach lower than coat-tails, and arms move more of the mesh than a scarf does.
        let share = body.branch[arm_nodes[0]] / body.branch[arms.parent].max(1.0);
        score += 3.0 * libm::logf((pelvis - feet[index]).dot(up).max(1e-9) * torso) + share - leg_cost - arm_cost;
    }
    map.has_limbs().then_some((map, score))
}

struct Frame<'a> {
    body: &'a Body<'a>,
    pelvis: Vec3,
    up: Vec3,
    across: Vec3,
    torso: f32,
}

impl Frame<'_> {
    /// The cheapest three joints of `chain`. `cost` gets the first and last one's places in it, and the limb's length.
    /// To that is added a cost for unequal bones, and for each joint skipped as a twist bone.
    fn cheapest(&self, chain: &[usize], cost: impl Fn(usize, usize, f32) -> f32) -> Option<([usize; 3], f32)> {
        let triples = (0..chain.len())
            .flat_map(|end| (0..end).flat_map(move |middle| (0..middle).map(move |root| [root, middle, end])));
        let priced = triples.map(|[root, middle, end]| {
            let [upper, lower] = [root, end].map(|other| self.body.armature.distance(chain[other], chain[middle]));
            let own = libm::logf(upper / lower).abs() + 0.12 * (end - root - 2) as f32;
            ([chain[root], chain[middle], chain[end]], own + cost(root, end, upper + lower))
        });
        priced.filter(|(_, cost)| cost.is_finite()).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn off_centre(&self, node: usize) -> f32 {
        (self.body.at(node) - self.pelvis).dot(self.across).abs() / self.torso
    }

    /// The ankle is where the chain, most of the way down, turns aside.
    fn leg(&self, chain: &[usize]) -> Option<([usize; 3], f32)> {
        let at = |index: usize| self.body.at(chain[index]);
        let drop = |index: usize| (at(0) - at(index)).dot(self.up);
        let whole = (0..chain.len()).map(drop).fold(0.0, f32::max);
        let turns = |&index: &usize| (at(index) - at(index - 1)).angle_between(at(index + 1) - at(index)) > 0.4;
        let ankle =
            (2..chain.len() - 1).filter(turns).find(|&index| drop(index) > 0.68 * whole).unwrap_or(chain.len() - 1);
        self.cheapest(&chain[..=ankle], |root, end, _| {
            let central = if self.off_centre(chain[root]) < 0.04 { 1.5 } else { 0.0 };
            if end == ankle { central + 3.0 * drop(root) / whole } else { f32::INFINITY }
        })
    }

    /// From shoulder to wrist an arm is about as long as the trunk, in people and in cartoons. It starts clear of
    /// the spine, unlike a collarbone, and ends where fingers branch.
    fn arm(&self, chain: &[usize]) -> Option<([usize; 3], f32)> {
        let children = &self.body.children;
        let fingers = |node: usize| children[node].iter().filter(|&&child| !children[child].is_empty()).count();
        let hand = (2..chain.len()).rev().find(|&index| fingers(chain[index]) >= 2);
        self.cheapest(chain, |root, end, length| {
            let central = if self.off_centre(chain[root]) < 0.15 { 0.7 } else { 0.0 };
            let ending = hand.map_or(0.2, |hand| if hand == end { 0.0 } else { 0.8 });
            2.0 * libm::logf(length / (1.07 * self.torso)).abs() + central + ending
        })
    }
}

//! Finds toes and fingers, below the feet and hands.

use glam::Vec3;
use paddock_formats::pose::{Bone, Side};

use super::{Body, BoneMap, Source};

/// Enough for five fingers with every helper that a rigger might add.
const MOST_JOINTS: usize = 128;

/// `map` must have the limbs.
pub(super) fn complete(body: &Body, map: &mut BoneMap) {
    for side in Side::BOTH {
        let below = &body.children[map[Bone::foot(side)]];
        let plain = || below.iter().copied().filter(|&node| !body.names[node].is_helper());
        map.offer(Bone::toes(side), plain().find(|&node| body.names[node].has(&["toe", "toes", "ball"])), Source::Name);
        map.offer(Bone::toes(side), plain().max_by(|&a, &b| body.branch[a].total_cmp(&body.branch[b])), Source::Shape);

        let hand = map[Bone::hand(side)];
        let named = fingers_by_name(body, hand, 1.5 * body.armature.distance(map[Bone::lower_arm(side)], hand));
        let (chains, source) = if named.iter().any(|chain| !chain.is_empty()) {
            (named, Source::Name)
        } else {
            (fingers_by_shape(body, hand), Source::Shape)
        };
        for (bones, chain) in Bone::fingers(side).into_iter().zip(chains) {
            if map.get(bones[0]).is_none_or(|first| chain.first() == Some(&first)) {
                bones.into_iter().zip(chain).for_each(|(bone, node)| map.offer(bone, Some(node), source));
            }
        }
    }
}

/// The joints below `top`, each after its parent.
fn descendants(body: &Body, top: usize) -> Vec<usize> {
    let (mut found, mut next) = (body.children[top].clone(), 0);
    while next < found.len().min(MOST_JOINTS) {
        found.extend(&body.children[found[next]]);
        next += 1;
    }
    found.truncate(MOST_JOINTS);
    found
}

/// `chain` less a first bone that lies inside the palm: one that is longer than its own distance from the wrist.
fn from_knuckle(body: &Body, hand: usize, mut chain: Vec<usize>) -> Vec<usize> {
    if chain.len() >= 4 && body.armature.distance(chain[0], chain[1]) > body.armature.distance(hand, chain[0]) {
        chain.remove(0);
    }
    chain
}

/// Those that move the mesh may hang anywhere in the tree, as a control rig's do, so they are found by being near.
fn fingers_by_name(body: &Body, hand: usize, reach: f32) -> [Vec<usize>; 5] {
    let tree = &body.armature.tree;
    let near = |&node: &usize| body.own[node] > 0.0 && body.armature.distance(hand, node) < reach;
    let elsewhere = |&node: &usize| !tree.within(node, hand) && body.names[node].side == body.names[hand].side;
    let below = descendants(body, hand);
    let strays = tree.order.iter().copied().filter(near).filter(elsewhere).filter(|_| body.names[hand].side.is_some());
    let mut joints: Vec<usize> = below.iter().copied().chain(strays).collect();
    if joints.iter().any(|&node| body.own[node] > 0.0 && body.names[node].finger().is_some()) {
        // A control lies on the joint that it drives. A knuckle with no flesh of its own does not.
        let weighted: Vec<usize> =
            joints.iter().copied().filter(|&node| body.own[node] > 0.0).take(MOST_JOINTS).collect();
        let is_control = |node: usize| weighted.iter().any(|&other| body.armature.distance(node, other) < 1e-3 * reach);
        joints.retain(|&node| body.own[node] > 0.0 || body.branch[node] > 0.0 && !is_control(node));
    }
    // Beside a thumb and an index, a plain `finger` stands for the other three.
    let has_thumb = joints.iter().any(|&node| body.names[node].finger() == Some(0));
    let mut chains: [Vec<usize>; 5] = Default::default();
    for node in joints {
        let name = &body.names[node];
        let in_palm = name.has(&["metacarpal", "meta", "carpal", "palm"]);
        let finger = name.finger().or((has_thumb && name.has(&["finger", "fingers"])).then_some(2));
        if let Some(finger) = finger.filter(|&finger| !name.is_helper() && (finger == 0 || !in_palm))
            && chains[finger].last().is_none_or(|&last| tree.within(node, last))
        {
            chains[finger].push(node);
        }
    }
    for chain in &mut chains[1..] {
        *chain = from_knuckle(body, hand, std::mem::take(chain));
    }
    chains
}

/// Unbranched chains of two or more joints. The thumb is the one that lies most aside from the rest, and they are
/// in order from it. With no clear thumb there is no telling which way the hand closes, so none is mapped.
fn fingers_by_shape(body: &Body, hand: usize) -> [Vec<usize>; 5] {
    let joints = descendants(body, hand);
    let chain_to = |&tip: &usize| {
        let path = body.path(hand, tip);
        path[path.iter().rposition(|&node| body.children[node].len() > 1).map_or(0, |fork| fork + 1)..].to_vec()
    };
    let tips = joints.iter().filter(|&&node| body.children[node].is_empty());
    let mut chains: Vec<Vec<usize>> = tips.map(chain_to).filter(|chain| chain.len() >= 2).collect();
    if chains.len() > 5 {
        chains.retain(|chain| body.branch[chain[0]] > 0.0);
    }
    let mut fingers: [Vec<usize>; 5] = Default::default();
    let tip = |chain: &Vec<usize>| body.at(chain[chain.len() - 1]);
    let directions: Vec<Vec3> =
        chains.iter().map(|chain| (tip(chain) - body.at(chain[0])).normalize_or_zero()).collect();
    let aside = |&at: &usize| directions[at].angle_between(directions.iter().sum::<Vec3>() - directions[at]);
    // Of only two, each is as far aside as the other, and the thumb is the shorter reach.
    let likeness = |at: &usize| aside(at) - libm::logf(tip(&chains[*at]).distance(body.at(hand)));
    let thumb = (0..chains.len()).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let Some(thumb) = thumb.filter(|thumb| (2..=5).contains(&chains.len()) && aside(thumb) > 0.25) else {
        return fingers;
    };
    fingers[0] = chains.remove(thumb);
    let mut chains: Vec<_> = chains.into_iter().map(|chain| from_knuckle(body, hand, chain)).collect();
    let from_thumb = |chain: &Vec<usize>| body.at(chain[0]).distance(tip(&fingers[0]));
    chains.sort_by(|a, b| from_thumb(a).total_cmp(&from_thumb(b)));
    fingers[1..].iter_mut().zip(chains).for_each(|(finger, chain)| *finger = chain);
    fingers
}

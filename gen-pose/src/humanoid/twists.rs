//! Finds the twist bones of the arms.

use paddock_formats::pose::{Bone, Side};

use super::{Body, BoneMap, Source, arm};

/// How far from its bone's line one may lie, as a share of that bone's length.
const OFF_LINE: f32 = 0.2;
/// How far down the upper arm one may lie that holds the shoulder's skin back. Lower ones roll with the arm.
const NEAR_SHOULDER: f32 = 0.45;

/// `map` must have the limbs. Of several on one bone, the one nearest the wrist or the shoulder is driven.
pub(super) fn complete(body: &Body, map: &mut BoneMap) {
    let tree = &body.armature.tree;
    for side in Side::BOTH {
        let ([shoulder, elbow, wrist], [upper, lower]) = (arm(side).map(|bone| map[bone]), Bone::twists(side));
        let along = |start: usize, end: usize| {
            let line = body.at(end) - body.at(start);
            let own = move |&node: &usize| body.own[node] > 0.0 && tree.within(node, start) && !tree.within(node, end);
            (0..body.own.len()).filter(own).filter(move |&node| node != start).filter_map(move |node| {
                let offset = body.at(node) - body.at(start);
                let share = offset.dot(line) / line.length_squared();
                let is_on_line = offset.distance(line * share) < OFF_LINE * line.length();
                // Rigify has no word for it, and only splits the bone in two.
                let is_named = body.names[node].has(&["twist", "roll"]);
                let source = if is_named { Source::Name } else { Source::Shape };
                (is_on_line && (is_named || tree.within(end, node))).then_some((share, node, source))
            })
        };
        let forearm = along(elbow, wrist).filter(|it| (0.3..=1.05).contains(&it.0)).max_by(|a, b| a.0.total_cmp(&b.0));
        let high = along(shoulder, elbow).filter(|it| it.0 < NEAR_SHOULDER && !tree.within(elbow, it.1));
        for (bone, found) in [(upper, high.min_by(|a, b| a.0.total_cmp(&b.0))), (lower, forearm)] {
            found.into_iter().for_each(|(_, node, source)| map.offer(bone, Some(node), source));
        }
    }
}

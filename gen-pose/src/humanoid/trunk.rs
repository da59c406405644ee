//! Finds the head, hips, spine and collarbones from where the limbs join the tree.

use glam::Vec3;
use paddock_formats::pose::{Bone, Side};

use super::{Body, BoneMap, Source};

const SPINE_WORDS: &[&str] = &["spine", "chest", "torso", "abdomen", "waist"];
const COLLAR_WORDS: &[&str] = &["shoulder", "clavicle", "collar"];

/// A body whose limbs are known.
struct Trunk<'a> {
    body: &'a Body<'a>,
    thighs: [usize; 2],
    arms: [usize; 2],
    pelvis: Vec3,
    up: Vec3,
    length: f32,
}

/// `map` must have the limbs.
pub(super) fn complete(body: &Body, map: &mut BoneMap) {
    if map.0.get(&Bone::HIPS).is_some_and(|(_, source)| *source == Source::Vrm) && map.get(Bone::HEAD).is_some() {
        return;
    }
    let pair = |bone: fn(Side) -> Bone| Side::BOTH.map(|side| map[bone(side)]);
    let pelvis = body.middle(map, Bone::upper_leg);
    let length = body.middle(map, Bone::upper_arm).distance(pelvis);
    let trunk =
        Trunk { body, thighs: pair(Bone::upper_leg), arms: pair(Bone::upper_arm), pelvis, up: body.up(map), length };
    if let Some(column) = trunk.loose_column(map).or_else(|| trunk.column(map)) {
        trunk.divide(&column, map);
    }
}

impl Trunk<'_> {
    /// 0 at the hip joints and 1 at the shoulders.
    fn height(&self, node: usize) -> f32 {
        (self.body.at(node) - self.pelvis).dot(self.up) / self.length
    }

    fn heaviest(&self, nodes: impl Iterator<Item = usize>) -> Option<usize> {
        let own = &self.body.own;
        nodes.filter(|&node| own[node] > 0.0).max_by(|&a, &b| own[a].total_cmp(&own[b]))
    }

    /// Maps the hips and the head, and returns the joints between them.
    fn column(&self, map: &mut BoneMap) -> Option<Vec<usize>> {
        let (body, tree) = (self.body, &self.body.armature.tree);
        map.offer(Bone::HEAD, self.head(), Source::Shape);
        let head = map.get(Bone::HEAD)?;
        // Where the legs and spine part is the hips, unless that is a root on the ground.
        let near = |&node: &usize| body.at(node).distance(self.pelvis) < 0.5 * self.length;
        let fork = tree.common_ancestor(&[self.thighs[0], self.thighs[1], head]).filter(near);
        let named = body.named(None, |name| name.has(&["hips", "hip", "pelvis"])).filter(near);
        map.offer(Bone::HIPS, named.filter(|&named| fork.is_none_or(|fork| tree.within(fork, named))), Source::Name);
        let lowest = tree.lineage(head).filter(|&node| body.armature.is_joint[node]).filter(near).last();
        map.offer(Bone::HIPS, fork.or(lowest).or(tree.common_ancestor(&self.thighs)), Source::Shape);
        let hips = map.get(Bone::HIPS)?;
        // Any joint that carries the legs must stay rigid with the hips, or they would be pulled off it.
        let mut column = body.path(tree.common_ancestor(&[hips, head]).unwrap_or(hips), head);
        column.retain(|&node| node != head && !tree.within(self.thighs[0], node));
        Some(column)
    }

    /// As [`Self::column`], for a control rig such as Rigify's, whose limbs hang from other joints than the spine
    /// that moves the mesh, or from none. `None` for any other rig.
    fn loose_column(&self, map: &mut BoneMap) -> Option<Vec<usize>> {
        let (body, tree) = (self.body, &self.body.armature.tree);
        let off_axis = |node: usize| (body.at(node) - self.pelvis).reject_from_normalized(self.up).length();
        let in_spine = |&node: &usize| body.own[node] > 0.0 && off_axis(node) < 0.25 * self.length;
        let climb = |&node: &usize| {
            let rises = |&child: &usize| {
                (self.height(child) - self.height(node)) * self.length > 0.7 * body.armature.distance(node, child)
            };
            let above = body.children[node].iter().copied().filter(in_spine).filter(rises);
            above.max_by(|&a, &b| body.branch[a].total_cmp(&body.branch[b]))
        };
        let starts = tree.order.iter().copied().filter(in_spine).filter(|&node| self.height(node).abs() < 0.35);
        let chain =
            starts.map(|start| std::iter::successors(Some(start), climb).collect::<Vec<_>>()).max_by_key(Vec::len)?;
        let head = self.heaviest(chain.iter().copied().filter(|&node| self.height(node) > 1.0))?;
        if tree.within(self.arms[0], chain[0]) {
            return None;
        }
        map.0.retain(|bone, (node, source)| *bone != Bone::HEAD || *source == Source::Override || chain.contains(node));
        map.offer(Bone::HEAD, Some(head), Source::Shape);
        map.offer(Bone::HIPS, Some(chain[0]), Source::Shape);
        Some(chain[1..].iter().copied().take_while(|&node| Some(node) != map.get(Bone::HEAD)).collect())
    }

    /// Shares out the joints between hips and head as spine and neck, and adds the collarbones.
    fn divide(&self, column: &[usize], map: &mut BoneMap) {
        let body = self.body;
        let carries_arms = column.iter().rposition(|&node| body.armature.tree.within(self.arms[0], node));
        let chest = carries_arms.or(column.iter().rposition(|&node| self.height(node) < 0.95));
        let (spine, neck) = column.split_at(chest.map_or(0, |at| at + 1));
        let mut offer = |bone: Bone, node: Option<&usize>, words: &[&str]| {
            let named = node.is_some_and(|&node| body.names[node].has(words));
            map.offer(bone, node.copied(), if named { Source::Name } else { Source::Shape });
        };
        // A node is given to one bone only, so a short spine leaves the later ones empty.
        offer(Bone::SPINE, spine.first(), SPINE_WORDS);
        offer(Bone::CHEST, spine.get(spine.len() / 2), SPINE_WORDS);
        offer(Bone::UPPER_CHEST, spine.last(), SPINE_WORDS);
        offer(Bone::NECK, neck.first(), &["neck"]);
        for (side, arm) in Side::BOTH.into_iter().zip(self.arms) {
            let between = spine.last().map(|&chest| body.path(chest, arm)).unwrap_or_default();
            let linking = between.iter().copied().find(|&node| body.armature.distance(node, arm) > 0.02 * self.length);
            let named = between.is_empty().then(|| body.named(Some(side), |name| name.has(COLLAR_WORDS))).flatten();
            offer(Bone::shoulder(side), linking.or(named).as_ref(), COLLAR_WORDS);
        }
    }

    /// Of the first few joints that climb from between the arms, the one that moves most of the mesh.
    fn head(&self) -> Option<usize> {
        let (body, tree) = (self.body, &self.body.armature.tree);
        let climb = |&node: &usize| {
            let above = body.children[node]
                .iter()
                .copied()
                .filter(|&child| self.arms.iter().all(|&arm| !tree.within(arm, child)));
            let rising = above.filter(|&child| self.height(child) >= self.height(node) - 0.01);
            rising.max_by(|&a, &b| {
                body.branch[a].total_cmp(&body.branch[b]).then(self.height(a).total_cmp(&self.height(b)))
            })
        };
        let mut forks = tree.lineage(tree.common_ancestor(&self.arms)?).take(3);
        let column: Vec<usize> = std::iter::successors(forks.find_map(|fork| climb(&fork)), climb).take(4).collect();
        // A joint that is no lower than its own flesh is a marker on the head, whatever weight it was given.
        let carries = |&node: &usize| (body.centres[node] - body.at(node)).dot(self.up) > 0.04 * self.length;
        let heaviest =
            self.heaviest(column.iter().copied()).filter(|node| carries(node) || column.get(2) != Some(node));
        let head = heaviest.or(column.get(1).or(column.first()).copied())?;
        // A face's root, such as Rigify's, lies on the head's own joint, and would turn without the skull.
        let is_skull = |&node: &usize| body.own[node] > 0.0 && body.armature.distance(node, head) < 1e-3 * self.length;
        column.iter().copied().find(is_skull).or(Some(head))
    }
}

//! Finds which nodes of a skeleton are which bones of a humanoid.
//!
//! A VRM file says. Otherwise names, or failing those the skeleton's shape, give the head and the three bones of
//! each limb. The trunk, toes and fingers then follow from the tree.

mod extremities;
mod names;
mod shape;
mod trunk;
mod twists;
mod vrm;

use std::collections::BTreeMap;

use glam::Vec3;
use paddock_formats::pose::{Bone, Side};
use paddock_gltf::{Document, Fault};

use crate::import::armature::Armature;
use crate::shell::Shell;

/// How a bone was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Source {
    Vrm,
    Name,
    Shape,
    Override,
}

/// Each bone's node.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BoneMap(pub(crate) BTreeMap<Bone, (usize, Source)>);

/// A bone and the node that the user chose for it: a name, `#` and an index, or `none`.
pub(crate) type Override = (Bone, String);

pub(crate) fn arm(side: Side) -> [Bone; 3] {
    [Bone::upper_arm(side), Bone::lower_arm(side), Bone::hand(side)]
}

pub(crate) fn leg(side: Side) -> [Bone; 3] {
    [Bone::upper_leg(side), Bone::lower_leg(side), Bone::foot(side)]
}

impl BoneMap {
    pub(crate) fn get(&self, bone: Bone) -> Option<usize> {
        self.0.get(&bone).map(|(node, _)| *node)
    }

    fn uses(&self, node: usize) -> bool {
        self.0.values().any(|(used, _)| *used == node)
    }

    /// Does nothing if the bone or the node is taken.
    fn offer(&mut self, bone: Bone, node: Option<usize>, source: Source) {
        if let Some(node) = node.filter(|&node| !self.uses(node)) {
            self.0.entry(bone).or_insert((node, source));
        }
    }

    fn impose(&mut self, overrides: &[(Bone, Option<usize>)]) {
        self.0.retain(|bone, (node, _)| !overrides.iter().any(|chosen| chosen.0 == *bone || chosen.1 == Some(*node)));
        self.0.extend(overrides.iter().filter_map(|&(bone, node)| Some((bone, (node?, Source::Override)))));
    }

    /// The required bones that it lacks.
    fn missing(&self) -> Vec<Bone> {
        Bone::all().filter(|&bone| bone.is_required() && self.get(bone).is_none()).collect()
    }

    fn has_limbs(&self) -> bool {
        self.missing().iter().all(|&bone| bone == Bone::HIPS || bone == Bone::HEAD)
    }

    /// Whether a hand or foot here is a forearm or shin of `named`. By shape alone, a collarbone and an arm with no
    /// hand pass for a whole arm.
    fn ends_a_limb_short_of(&self, named: &Self) -> bool {
        let limbs = || Side::BOTH.into_iter().flat_map(|side| [arm(side), leg(side)]);
        let mut ends = limbs().filter_map(|[.., end]| self.get(end));
        ends.any(|node| limbs().any(|[_, lower, _]| named.get(lower) == Some(node)))
    }

    fn swap_sides(&mut self) {
        let on = |side| Bone::all().filter(move |bone| bone.side() == Some(side));
        for (left, right) in on(Side::Left).zip(on(Side::Right)) {
            let (was_left, was_right) = (self.0.remove(&left), self.0.remove(&right));
            self.0.extend(
                [(left, was_right), (right, was_left)].into_iter().filter_map(|(bone, found)| Some((bone, found?))),
            );
        }
    }
}

impl std::ops::Index<Bone> for BoneMap {
    type Output = usize;

    fn index(&self, bone: Bone) -> &usize {
        &self.0[&bone].0
    }
}

/// A skeleton, and how much of the mesh each node moves.
struct Body<'a> {
    armature: &'a Armature,
    /// The sum of a node's weights, and of those of its whole branch. An IK handle's branch moves nothing.
    own: Vec<f32>,
    branch: Vec<f32>,
    /// The mean of the vertices that each node moves.
    centres: Vec<Vec3>,
    /// For each joint, the joints next below it.
    children: Vec<Vec<usize>>,
    names: Vec<names::Name>,
}

impl<'a> Body<'a> {
    fn new(armature: &'a Armature, shells: &[Shell]) -> Self {
        let (tree, count) = (&armature.tree, armature.bind.len());
        let (mut own, mut centres, mut children) = (vec![0.0; count], vec![Vec3::ZERO; count], vec![Vec::new(); count]);
        for shell in shells.iter().filter(|shell| shell.skinned) {
            for (position, influences) in shell.geometry.positions.iter().zip(&shell.influences) {
                for &(node, weight) in influences {
                    own[node] += weight;
                    centres[node] += *position * weight;
                }
            }
        }
        let mut branch = own.clone();
        for &node in tree.order.iter().rev() {
            centres[node] = if own[node] > 0.0 { centres[node] / own[node] } else { armature.position(node) };
            if let Some(parent) = tree.parents[node] {
                branch[parent] += branch[node];
            }
        }
        for node in (0..count).filter(|&node| armature.is_joint[node]) {
            if let Some(parent) = tree.lineage(node).skip(1).find(|&above| armature.is_joint[above]) {
                children[parent].push(node);
            }
        }
        let names = (0..count).map(|node| names::Name::parse(tree.name(node))).collect();
        Self { armature, own, branch, centres, children, names }
    }

    fn at(&self, node: usize) -> Vec3 {
        self.armature.position(node)
    }

    /// The joints below `top`, down to and including `node`. Empty if `node` is not below `top`.
    fn path(&self, top: usize, node: usize) -> Vec<usize> {
        let tree = &self.armature.tree;
        let below = tree.lineage(node).take_while(|&above| above != top && tree.within(node, top));
        let mut path: Vec<usize> = below.filter(|&joint| self.armature.is_joint[joint] || joint == node).collect();
        path.reverse();
        path
    }

    /// Midway between a bone of the left and the same of the right.
    fn middle(&self, map: &BoneMap, bone: fn(Side) -> Bone) -> Vec3 {
        self.at(map[bone(Side::Left)]).midpoint(self.at(map[bone(Side::Right)]))
    }

    fn up(&self, map: &BoneMap) -> Vec3 {
        (self.middle(map, Bone::upper_arm) - self.middle(map, Bone::upper_leg)).normalize_or_zero()
    }

    /// How far the feet point the way that the map's left and right imply, in leg lengths. If the feet give no
    /// sign, the bend of the knees and then glTF's own +Z break the tie.
    fn forwardness(&self, map: &BoneMap) -> f32 {
        let (hips, ankles) = (self.middle(map, Bone::upper_leg), self.middle(map, Bone::foot));
        let left = self.at(map[Bone::upper_leg(Side::Left)]) - hips;
        let forward = left.cross(hips - ankles).normalize_or_zero();
        let tip = |side| map.get(Bone::toes(side)).map_or(self.centres[map[Bone::foot(side)]], |toes| self.at(toes));
        let feet = tip(Side::Left).midpoint(tip(Side::Right)) - ankles;
        let knees = self.middle(map, Bone::lower_leg) - hips.midpoint(ankles);
        (feet + knees * 0.2).dot(forward) / hips.distance(ankles) + 1e-4 * forward.z
    }
}

/// The map, with every required bone, and notes on anything surprising.
pub(crate) fn find(
    document: &Document,
    armature: &Armature,
    shells: &[Shell],
    overrides: &[Override],
) -> Result<(BoneMap, Vec<Fault>), Fault> {
    let body = Body::new(armature, shells);
    let chosen = overrides.iter().map(|(bone, node)| Ok((*bone, resolve(armature, node)?)));
    let chosen: Vec<_> = chosen.collect::<Result<_, Fault>>()?;
    let complete = |mut map: BoneMap| {
        map.impose(&chosen);
        if map.has_limbs() {
            trunk::complete(&body, &mut map);
            extremities::complete(&body, &mut map);
            twists::complete(&body, &mut map);
            map.impose(&chosen);
        }
        map
    };
    let mut notes = Vec::new();
    let mut map = complete(vrm::map(document, armature.bind.len()).unwrap_or_else(|| names::map(&body)));
    if check(&body, &map, !chosen.is_empty()).is_err() {
        let found = shape::map(&body).map(|mut found| {
            if body.forwardness(&complete(found.clone())) < 0.0 {
                found.swap_sides();
            }
            complete(found)
        });
        let found = found.filter(|found| !found.ends_a_limb_short_of(&map));
        map = found.filter(|found| !map.missing().is_empty() || check(&body, found, false).is_ok()).unwrap_or(map);
    } else if map.0[&Bone::foot(Side::Left)].1 == Source::Name && chosen.is_empty() && body.forwardness(&map) < -0.05 {
        map.swap_sides();
        let cause = "by the way its feet point, the bones named left are on its right, so the sides are swapped";
        notes.push(Fault::new(cause, "to keep them as named, give any one bone as an override"));
    }
    check(&body, &map, !chosen.is_empty())?;
    Ok((map, notes))
}

fn resolve(armature: &Armature, text: &str) -> Result<Option<usize>, Fault> {
    let (tree, nodes) = (&armature.tree, 0..armature.bind.len());
    let named = nodes.clone().filter(|&node| tree.name(node) == text).max_by_key(|&node| armature.is_joint[node]);
    let numbered = text.trim_start_matches('#').parse().ok().filter(|index| nodes.contains(index));
    if named.or(numbered).is_some() || text == "none" {
        return Ok(named.or(numbered));
    }
    let likeness = |node: &usize| strsim::jaro_winkler(&tree.name(*node).to_lowercase(), &text.to_lowercase());
    let contains = |node: &usize| tree.name(*node).to_lowercase().ends_with(&text.to_lowercase());
    let nearest = nodes
        .clone()
        .find(contains)
        .or(nodes.filter(|node| likeness(node) > 0.7).max_by(|a, b| likeness(a).total_cmp(&likeness(b))));
    let hint = nearest.map_or("give a node's name, or `#` and its index".to_owned(), |node| {
        format!("did you mean `{}`?", tree.label(node))
    });
    Err(Fault::new(format!("it has no node `{text}`"), hint))
}

/// `trusted` maps, which a user had a hand in, may be of a creature that does not stand upright.
fn check(body: &Body, map: &BoneMap, trusted: bool) -> Result<(), Fault> {
    let tree = &body.armature.tree;
    let no_humanoid = |cause: String| {
        let hint = "if it is one, name its bones: `--bone hand.l=NODE` on the command line, or `bones:` in a recipe";
        Err(Fault::new(format!("its skeleton is no humanoid: {cause}"), hint))
    };
    // The trunk is looked for only once the limbs are known.
    let sought = |bone: &&Bone| bone.side().is_some() || map.has_limbs();
    let missing: Vec<String> = map.missing().iter().filter(sought).map(Bone::to_string).collect();
    if !missing.is_empty() {
        let joints = body.armature.is_joint.iter().filter(|is| **is).count();
        return no_humanoid(format!(
            "neither the names nor the shape of its {joints} joints give {}",
            missing.join(", ")
        ));
    }
    for (bone, (node, _)) in &map.0 {
        if let Some((other, _)) = map.0.range(..bone).find(|(_, found)| found.0 == *node) {
            return no_humanoid(format!("`{}` is both {other} and {bone}", tree.label(*node)));
        }
        if !body.armature.bind[*node].determinant().is_normal() {
            return Err(Fault::damaged(format!("`{}` has a scale of zero", tree.label(*node))));
        }
    }
    let torso = body.middle(map, Bone::upper_arm).distance(body.middle(map, Bone::upper_leg));
    for limb in Side::BOTH.into_iter().flat_map(|side| [arm(side), leg(side)]) {
        for pair in limb.windows(2) {
            let (upper, lower) = (map[pair[0]], map[pair[1]]);
            if tree.within(upper, lower) || body.armature.distance(upper, lower) <= 0.02 * torso {
                let (upper, lower) = (tree.label(upper), tree.label(lower));
                return no_humanoid(format!("{} (`{lower}`) does not follow on from {} (`{upper}`)", pair[1], pair[0]));
            }
        }
    }
    let (hips, ankles) = (body.middle(map, Bone::upper_leg), body.middle(map, Bone::foot));
    if body.up(map).cross(body.at(map[Bone::upper_leg(Side::Left)]) - hips).length() <= 1e-3 * torso {
        return no_humanoid("its legs are not side by side under a trunk".to_owned());
    }
    if !trusted && (hips - ankles).normalize_or_zero().dot(body.up(map)) < 0.6 {
        return no_humanoid("its legs are not in line with its spine, as if it went on all fours".to_owned());
    }
    Ok(())
}

//! Finds the head and limbs by name, in the conventions of Mixamo, Unreal, Rigify, Biped, VRoid, Daz and others.
//!
//! A name is read as words, so prefixes and separators do not matter.

use std::collections::BTreeSet;

use paddock_formats::pose::{Bone, Side};

use super::{Body, BoneMap, Source, arm, leg};

/// Words that mark a bone as no part of the body proper.
const HELPERS: &[&str] = &[
    "ik",
    "fk",
    "twist",
    "roll",
    "pole",
    "target",
    "ctrl",
    "control",
    "helper",
    "slot",
    "socket",
    "attach",
    "weapon",
    "prop",
    "gun",
    "end",
    "nub",
    "tip",
    "top",
    "mch",
    "tweak",
    "share",
    "corrective",
    "adj",
    "pad",
    "armor",
    "armour",
    "assimp",
    "sec",
];

/// Words for each finger, from the thumb on.
const FINGERS: [&[&str]; 5] =
    [&["thumb"], &["index", "pointer"], &["middle", "mid"], &["ring"], &["little", "pinky", "pinkie", "small"]];

/// Words that are found inside a longer run of letters, as in `lowerarm` or `LEFTUPLEG`.
const STEMS: &[&str] = &[
    "left",
    "right",
    "upper",
    "up",
    "lower",
    "low",
    "fore",
    "arm",
    "leg",
    "hand",
    "wrist",
    "elbow",
    "shoulder",
    "foot",
    "ankle",
    "knee",
    "thigh",
    "shin",
    "calf",
    "toes",
    "toe",
    "base",
    "head",
    "top",
    "end",
    "twist",
    "roll",
    "slot",
    "ik",
    "thumb",
    "index",
    "middle",
    "ring",
    "little",
    "pinky",
    "finger",
    "hips",
    "hip",
    "mixamorig",
];

#[derive(Clone, Debug, Default)]
pub(super) struct Name {
    words: Vec<String>,
    pub(super) side: Option<Side>,
}

/// `word` as a run of [`STEMS`], if it is one.
fn stems(word: &str) -> Option<Vec<&'static str>> {
    let (mut rest, mut found) = (word, Vec::new());
    while !rest.is_empty() {
        let stem = STEMS.iter().find(|stem| rest.starts_with(**stem))?;
        rest = &rest[stem.len()..];
        found.push(*stem);
    }
    Some(found)
}

impl Name {
    pub(super) fn parse(name: &str) -> Self {
        let letters: Vec<char> = name.rsplit([':', '|']).next().unwrap_or_default().chars().take(200).collect();
        let mut spaced = String::new();
        for (at, letter) in letters.iter().enumerate() {
            let after_small = at > 0 && letters[at - 1].is_lowercase();
            if letter.is_uppercase() && (after_small || letters.get(at + 1).is_some_and(|next| next.is_lowercase())) {
                spaced.push(' ');
            }
            spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        }
        let words = spaced.split_whitespace().flat_map(|word| stems(word).unwrap_or(vec![word]));
        let mut name = Self { words: words.map(str::to_owned).collect(), side: None };
        name.side = match (name.has(&["l", "left", "lf"]), name.has(&["r", "right", "rt"])) {
            (true, false) => Some(Side::Left),
            (false, true) => Some(Side::Right),
            _ => None,
        };
        name
    }

    pub(super) fn has(&self, any_of: &[&str]) -> bool {
        self.words.iter().any(|word| any_of.contains(&word.as_str()))
    }

    pub(super) fn is_helper(&self) -> bool {
        self.has(HELPERS)
    }

    pub(super) fn finger(&self) -> Option<usize> {
        FINGERS.iter().position(|words| self.has(words))
    }
}

impl Body<'_> {
    /// Of the nodes whose names pass `test`: a joint that moves the mesh if there is one, and then the highest in
    /// the tree, as `thigh.L.001` only continues `thigh.L`.
    pub(super) fn named(&self, side: Option<Side>, test: impl Fn(&Name) -> bool) -> Option<usize> {
        let tree = &self.armature.tree;
        let passes = |&node: &usize| {
            let name = &self.names[node];
            let plain = !name.is_helper() && name.finger().is_none() && !name.has(&["finger"]);
            // An exporter may leave a bone that moves nothing out of the skin, but it is still in the skeleton.
            let is_bone = tree.nodes[node].mesh.is_none() && tree.lineage(node).any(|it| self.armature.is_joint[it]);
            name.side == side && plain && test(name) && is_bone
        };
        let candidates = || (0..self.names.len()).filter(passes);
        // A bone whose flesh is all on correctives of like name, such as `calf_knee_l`, moves the mesh through them.
        let moving: BTreeSet<usize> =
            candidates().filter(|&node| self.own[node] > 0.0).flat_map(|node| tree.lineage(node)).collect();
        let rank = |&node: &usize| {
            (!moving.contains(&node), self.branch[node] == 0.0, !self.armature.is_joint[node], tree.depths[node])
        };
        candidates().min_by_key(rank)
    }
}

const UPPER: &[&str] = &["upper", "up"];
const LOWER: &[&str] = &["lower", "low", "fore"];

pub(super) fn map(body: &Body) -> BoneMap {
    let mut map = BoneMap::default();
    // XNALara's neck is `head neck lower`, and its head `head neck upper`.
    let is_head = |name: &Name| name.has(&["head"]) && !(name.has(&["neck"]) && name.has(LOWER));
    map.offer(Bone::HEAD, body.named(None, is_head), Source::Name);
    for side in Side::BOTH {
        let word = |words: &[&str]| body.named(Some(side), |name| name.has(words));
        let part = |limb: &str, which: &[&str]| body.named(Some(side), |name| name.has(&[limb]) && name.has(which));
        let bare =
            |limb: &str| body.named(Some(side), |name| name.has(&[limb]) && !name.has(UPPER) && !name.has(LOWER));
        let mut offer = |bone: fn(Side) -> Bone, node| map.offer(bone(side), node, Source::Name);
        // What is offered first stands, so each vague name comes after all the exact ones. A bare `leg` is then the
        // shin beside an `UpLeg` and the thigh beside a `knee`; a `shoulder` is the arm if nothing else is.
        let hands = [word(&["hand", "fist"]), word(&["wrist"]), word(&["palm"])].into_iter().flatten();
        offer(Bone::hand, hands.min_by_key(|&node| body.branch[node] == 0.0));
        offer(Bone::lower_arm, part("arm", LOWER).or(word(&["elbow"])));
        offer(Bone::upper_arm, part("arm", UPPER).or(word(&["bicep", "humerus"])));
        offer(Bone::upper_arm, bare("arm"));
        offer(Bone::lower_arm, bare("arm"));
        offer(Bone::upper_arm, word(&["shldr", "shoulder"]));
        offer(Bone::foot, word(&["ankle", "foot"]));
        offer(Bone::lower_leg, part("leg", LOWER).or(word(&["shin", "calf"])).or(word(&["knee"])));
        offer(Bone::upper_leg, part("leg", UPPER).or(word(&["thigh", "femur"])));
        offer(Bone::lower_leg, bare("leg"));
        offer(Bone::upper_leg, bare("leg"));
        offer(Bone::upper_leg, word(&["hip"]));
        // A simple rig has no hands or feet, but an exporter may have marked where each limb ends.
        for [_, lower, end] in [arm(side), leg(side)] {
            let mut below = map.get(lower).into_iter().flat_map(|lower| body.children[lower].iter().copied());
            map.offer(end, below.find(|&node| body.names[node].has(&["end", "nub", "tip"])), Source::Name);
        }
        if let Some(node) = second_shoulder(body, &map, side) {
            map.0.insert(Bone::upper_arm(side), (node, Source::Name));
        }
    }
    map
}

/// The true upper arm, where it and the collarbone are both named shoulder, as XNALara's `shoulder 1` and `shoulder 2`
/// are. A second shoulder may instead be a twist bone, so it must give an upper arm more like the forearm in length.
fn second_shoulder(body: &Body, map: &BoneMap, side: Side) -> Option<usize> {
    let [Some(first), Some(elbow), Some(wrist)] = arm(side).map(|bone| map.get(bone)) else { return None };
    let is_shoulder = |node: usize| body.names[node].has(&["shoulder"]) && !body.names[node].is_helper();
    let mismatch = |node: usize| (body.armature.distance(node, elbow) - body.armature.distance(elbow, wrist)).abs();
    let second = body.path(first, elbow).into_iter().find(|&node| is_shoulder(node) && !map.uses(node))?;
    (is_shoulder(first) && mismatch(second) < mismatch(first)).then_some(second)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_as_words_and_a_side() {
        let cases = [
            ("mixamorig1:LeftForeArm", "left fore arm", Some(Side::Left)),
            ("mixamorigRightUpLeg", "mixamorig right up leg", Some(Side::Right)),
            ("lowerarm_twist_01_r", "lower arm twist r", Some(Side::Right)),
            ("Bip01 L UpperArm", "bip l upper arm", Some(Side::Left)),
            ("LHipJoint", "l hip joint", Some(Side::Left)),
            ("handIK.l", "hand ik l", Some(Side::Left)),
            ("LEFTUPLEG", "left up leg", Some(Side::Left)),
            ("Armature", "armature", None),
        ];
        for (text, words, side) in cases {
            let name = Name::parse(text);
            assert_eq!((name.words.join(" ").as_str(), name.side), (words, side));
        }
    }
}

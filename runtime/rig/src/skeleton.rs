//! A rig's measurements, each in the frame of the bone that carries it.

use glam::{Quat, Vec3};
use paddock_formats::pose::{Bone, Rig, Side};

use crate::limb::{self, Limb};
use crate::twist::Twists;
use crate::{Place, Posture, fingers};

#[derive(Clone, Debug)]
pub(crate) struct Skeleton {
    /// The nearest ancestor that the rig has, and the offset from it. The hips are their own parent, and their
    /// offset is from midway between the hip joints. A bone that the rig lacks has no offset.
    links: [(Bone, Vec3); Bone::COUNT],
    pub(crate) arms: [Limb; 2],
    pub(crate) legs: [Limb; 2],
    twists: [Twists; 2],
    /// Of the hip joints above the soles, with straight legs.
    pub(crate) hip_height: f32,
}

/// `point` of the bind pose, in the frame of `bone`.
pub(crate) fn local(rig: &Rig, bone: Bone, point: Vec3) -> Vec3 {
    let joint = &rig.bones[&bone];
    joint.rotation.normalize().conjugate() * (point - joint.position)
}

impl Skeleton {
    /// `rig` must be valid.
    pub(crate) fn new(rig: &Rig) -> Self {
        let at = |bone: Bone| rig.bones[&bone].position;
        let mut links = [(Bone::HIPS, Vec3::ZERO); Bone::COUNT];
        let between_hips = at(Bone::upper_leg(Side::Left)).midpoint(at(Bone::upper_leg(Side::Right)));
        links[0].1 = -local(rig, Bone::HIPS, between_hips);
        for bone in Bone::all().skip(1) {
            let parent = rig.parent(bone).unwrap_or(Bone::HIPS);
            let offset = rig.bones.get(&bone).map_or(Vec3::ZERO, |joint| local(rig, parent, joint.position));
            links[bone.index()] = (parent, offset);
        }
        let measure = |[root, middle, end]: [Bone; 3], tip: Vec3, kind| {
            Limb::new([at(root).distance(at(middle)), at(middle).distance(at(end))], local(rig, end, tip), kind)
        };
        let arms = Side::BOTH.map(|side| {
            let bones = [Bone::upper_arm(side), Bone::lower_arm(side), Bone::hand(side)];
            measure(bones, rig.palms[side as usize], &limb::ARM)
        });
        let legs = Side::BOTH.map(|side| {
            let bones = [Bone::upper_leg(side), Bone::lower_leg(side), Bone::foot(side)];
            measure(bones, rig.soles[side as usize], &limb::LEG)
        });
        let [left, right] = legs.map(|leg| leg.length() - leg.tip.y.min(0.0));
        Self { links, arms, legs, twists: Side::BOTH.map(|side| Twists::of(rig, side)), hip_height: left.min(right) }
    }

    pub(crate) fn link(&self, bone: Bone) -> (Bone, Vec3) {
        self.links[bone.index()]
    }

    /// Where a bone of the trunk or limbs starts.
    pub(crate) fn position(&self, posture: &Posture, mut bone: Bone) -> Vec3 {
        let mut position = posture.hips;
        loop {
            let (parent, offset) = self.link(bone);
            position += posture.turns[parent] * offset;
            if bone == Bone::HIPS {
                return position;
            }
            bone = parent;
        }
    }

    pub(crate) fn places(&self, posture: &Posture) -> [Place; Bone::COUNT] {
        let mut places = [Place { position: posture.hips, rotation: Quat::IDENTITY }; Bone::COUNT];
        for (place, rotation) in places.iter_mut().zip(posture.turns.0) {
            place.rotation = rotation;
        }
        for side in Side::BOTH {
            for (bone, turn) in fingers::rotations(side, posture.grasp[side as usize]) {
                places[bone.index()].rotation = posture.turns[Bone::hand(side)] * turn;
            }
        }
        self.twists.iter().for_each(|twists| twists.drive(&mut places));
        for (index, (parent, offset)) in self.links.iter().enumerate() {
            places[index].position = places[parent.index()].point(*offset);
        }
        places
    }
}

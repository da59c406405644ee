//! Every kind of rig must end in the same pose as a plain one: the same bones found, and the same skin.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Mat4, Quat, Vec3};
use paddock_formats::pose::{Bone, Side};
use paddock_gltf::Document;
use serde_json::json;

use super::playback::Playback;
use super::sample::{MIXAMO, Naming, Sample, arbitrary_turn};
use super::{fitted, open};
use crate::humanoid::Source;

const UNREAL: Naming = [
    "pelvis,spine_01,spine_02,spine_03,neck_01,head,clavicle_%,upperarm_%,lowerarm_%,hand_%,thigh_%,calf_%,foot_%,ball_%,$_0#_%",
    "l,r",
    "thumb,index,middle,ring,pinky",
];
const BIPED: Naming = [
    "Pelvis,Spine,Spine1,Spine2,Neck,Head,% Clavicle,% UpperArm,% Forearm,% Hand,% Thigh,% Calf,% Foot,% Toe0,% Finger$#",
    "L,R",
    "0,1,2,3,4",
];
const RIGIFY: Naming = [
    "spine,spine.001,spine.002,spine.003,spine.004,spine.006,shoulder.%,upper_arm.%,forearm.%,hand.%,thigh.%,shin.%,foot.%,toe.%,$.0#.%",
    "L,R",
    "thumb,f_index,f_middle,f_ring,f_pinky",
];
const OTHERS: [Naming; 4] = [
    // Here `leg` is the thigh, where Mixamo's is the shin.
    [
        "Hips,Spine,Chest,Upper Chest,Neck,Head,% shoulder,% arm,% elbow,% wrist,% leg,% knee,% ankle,% toe,% $Finger#",
        "Left,Right",
        MIXAMO[2],
    ],
    [
        "C_Hips,C_Spine,C_Chest,C_UpperChest,C_Neck,C_Head,%_Shoulder,%_UpperArm,%_LowerArm,%_Hand,%_UpperLeg,%_LowerLeg,%_Foot,%_ToeBase,%_$#",
        "J_Bip_L,J_Bip_R",
        MIXAMO[2],
    ],
    [
        "hip,abdomen,abdomen2,chest,neck,head,%Collar,%Shldr,%ForeArm,%Hand,%Thigh,%Shin,%Foot,%Toe,%$#",
        "l,r",
        "Thumb,Index,Mid,Ring,Pinky",
    ],
    // Named for the joints, so `foot` is the toes and `shoulder` the upper arm.
    [
        "pelvis,spine1,spine2,spine3,neck,head,%_collar,%_shoulder,%_elbow,%_wrist,%_hip,%_knee,%_ankle,%_foot,%_$#",
        "left,right",
        UNREAL[2],
    ],
];

/// Checks the map and the pose, and returns how the left hand was found. The skin must be within `tolerance`.
#[track_caller]
fn poses_alike(sample: &Sample, document: &Document, tolerance: f32) -> Source {
    let imported = open(&document.to_glb()).unwrap();
    for (node, joint) in sample.joints.iter().enumerate() {
        if let Some(bone) = joint.role.filter(|bone| bone.side().is_some() || bone.is_required()) {
            assert_eq!(imported.map.get(bone), Some(node), "{bone} in {:?}", imported.map);
        }
    }
    let (source, metres) = (imported.map.0[&Bone::hand(Side::Left)].1, imported.binding.metres_per_unit);
    let has_twists = imported.map.get(Bone::twists(Side::Left)[1]).is_some();
    let plain = Sample::new(MIXAMO);
    let expected = Playback::new(&fitted(open(&plain.document().to_glb()).unwrap()).unwrap());
    let played = Playback::new(&fitted(imported).unwrap());
    for (animation, frame) in [(0, 0), (1, 0), (1, played.frames(1) - 1)] {
        let (worlds, plain_worlds) = (played.worlds(animation, frame), expected.worlds(animation, frame));
        let at = |node: usize| worlds[node].w_axis.truncate() * metres;
        for (node, joint) in sample.joints.iter().enumerate() {
            let Some(bone) = joint.role else { continue };
            if let Some(parent) =
                bone.parent().filter(|parent| parent.side().is_some()).map(|parent| sample.find(parent))
            {
                let rest = joint.place.translation.distance(sample.joints[parent].place.translation);
                assert!(
                    (at(node).distance(at(parent)) - rest).abs() < 1e-4,
                    "the bone above {bone} changed its length"
                );
            }
            // A forearm that has a twist bone leaves its roll to that.
            if Side::BOTH.iter().any(|&side| bone == Bone::lower_arm(side)) && has_twists {
                continue;
            }
            let flesh = played.flesh(&worlds, node).into_iter().zip(expected.flesh(&plain_worlds, plain.find(bone)));
            let off = flesh.map(|(point, plain)| (point * metres).distance(plain)).fold(0.0, f32::max);
            assert!(off < tolerance, "the skin of {bone} is {off} m off in animation {animation}");
        }
        let limit = if animation == 0 { 0.001 } else { 0.01 };
        assert!(played.miss(&worlds, "grip.l").max(played.miss(&worlds, "grip.r")) * metres < limit);
    }
    source
}

#[track_caller]
fn check(sample: &Sample) -> Source {
    poses_alike(sample, &sample.document(), 0.002)
}

fn nameless(sample: Sample) -> Sample {
    sample.renamed(|_| String::new())
}

#[test]
fn a_plain_rig_sits_with_knees_up_elbows_down_and_thumbs_on_top() {
    let sample = Sample::new(MIXAMO);
    let played = Playback::new(&fitted(open(&sample.document().to_glb()).unwrap()).unwrap());
    let worlds = played.worlds(0, 0);
    let at = |bone| worlds[sample.find(bone)].w_axis.truncate();
    assert!(at(Bone::upper_leg(Side::Left)).midpoint(at(Bone::upper_leg(Side::Right))).distance(super::HIPS) < 1e-4);
    for side in Side::BOTH {
        let bulge = |[root, middle, end]: [Bone; 3]| at(middle) - at(root).midpoint(at(end));
        assert!(bulge(crate::humanoid::leg(side)).y > 0.1 && bulge(crate::humanoid::arm(side)).y < -0.05);
        assert!((at(Bone::hand(side)).x - super::HIPS.x) * side.sign() > 0.1, "the arms are crossed");
        let [thumb, index, .., little] = Bone::fingers(side);
        assert!(at(thumb[1]).y > at(little[0]).y && at(index[0]).y > at(little[0]).y + 0.03);
        // The fingers ring the grip.
        let grip = worlds[played.node(&format!("grip.{}", side.letter()))];
        let from_bar = index.map(|bone| grip.inverse().transform_point3(at(bone)).with_y(0.0));
        assert!(
            from_bar.iter().all(|offset| offset.length() < 0.05) && from_bar[0].angle_between(from_bar[2]) > 2.0,
            "{from_bar:?}"
        );
    }
}

#[test]
fn mixamo_with_its_scaled_and_turned_root_and_any_prefix() {
    for prefix in ["mixamorig:", "mixamorig1:", "mixamorig_", "mixamorig", ""] {
        let mut sample = Sample::new(MIXAMO).renamed(|name| format!("{prefix}{name}"));
        sample.root = Mat4::from_rotation_x(FRAC_PI_2) * Mat4::from_scale(Vec3::splat(0.01));
        sample.add_near(&format!("{prefix}HeadTop_End"), Some(sample.find(Bone::HEAD)), Bone::HEAD, 3.0);
        assert_eq!(check(&sample), Source::Name);
        sample.mesh_space = sample.root;
        assert_eq!(check(&sample), Source::Name);
        assert_eq!(check(&nameless(sample)), Source::Shape);
    }
}

#[test]
fn every_convention_of_names_is_read() {
    for naming in OTHERS {
        assert_eq!(check(&Sample::new(naming)), Source::Name, "{naming:?}");
    }
    assert_eq!(check(&Sample::new(MIXAMO).renamed(str::to_uppercase)), Source::Name);
    assert_eq!(
        check(&Sample::new(MIXAMO).renamed(|name| name.replace("Left", "Gauche").replace("Right", "Droite"))),
        Source::Shape
    );
}

#[test]
fn xnalaras_second_shoulder_is_the_arm_and_its_upper_neck_the_head() {
    let sample = Sample::new([
        "root hips,spine lower,spine middle,spine upper,head neck lower,head neck upper,arm % shoulder 1,arm % shoulder 2,arm % elbow,arm % wrist,leg % thigh,leg % knee,leg % ankle,leg % toes,arm % finger $#",
        "left,right",
        "1,2,3,4,5",
    ]);
    assert_eq!(check(&sample), Source::Name);

    // Halfway down the arm, a second shoulder only twists.
    let mut sample = Sample::new(OTHERS[3]);
    sample.insert_above(Bone::lower_arm(Side::Left), "left_shoulder.001", 0.5);
    let map = open(&sample.document().to_glb()).unwrap().map;
    assert_eq!(map.get(Bone::upper_arm(Side::Left)), Some(sample.find(Bone::upper_arm(Side::Left))));
}

#[test]
fn a_twist_or_ik_helper_is_never_taken_for_a_limb() {
    let mut sample = Sample::new(UNREAL);
    let root = sample.add_near("root", None, Bone::HIPS, 0.0);
    (sample.joints[root].place, sample.joints[0].parent) = (glam::Affine3A::IDENTITY, Some(root));
    let handles = sample.add_near("ik_hand_root", Some(root), Bone::HIPS, 0.0);
    for side in Side::BOTH {
        let end = side.letter();
        sample.add_near(&format!("ik_hand_{end}"), Some(handles), Bone::hand(side), 1.0);
        sample.add_near(&format!("ik_foot_{end}"), Some(handles), Bone::foot(side), 1.0);
        sample.add_near(&format!("hand_{end}_unused"), Some(root), Bone::hand(side), 1.0);
        for (name, bone) in
            [("lowerarm", Bone::hand(side)), ("upperarm", Bone::lower_arm(side)), ("calf", Bone::foot(side))]
        {
            let twist =
                sample.add_near(&format!("{name}_twist_01_{end}"), sample.joints[sample.find(bone)].parent, bone, 0.6);
            sample.joints[twist].flesh = Some((Vec3::splat(0.03), Vec3::ZERO));
        }
        for [knuckle, ..] in &Bone::fingers(side)[1..] {
            sample.insert_above(
                *knuckle,
                &format!("{}_metacarpal_{end}", knuckle.to_string().split('1').next().unwrap()),
                0.35,
            );
        }
    }
    assert_eq!(check(&sample), Source::Name);
    assert_eq!(check(&nameless(sample)), Source::Shape);
}

#[test]
fn twist_bones_within_a_limb_and_an_extra_wrist_are_not_taken_for_its_joints() {
    let mut sample = Sample::new(RIGIFY).renamed(|name| format!("DEF-{name}"));
    for side in Side::BOTH {
        for bone in [Bone::lower_arm, Bone::hand, Bone::lower_leg, Bone::foot].map(|bone| bone(side)) {
            let above = &sample.joints[sample.find(bone.parent().unwrap())];
            sample.insert_above(bone, &format!("{}.001", above.name), 0.5);
        }
    }
    assert_eq!(check(&sample), Source::Name);
    assert_eq!(check(&nameless(sample)), Source::Shape);

    let mut sample = Sample::new(UNREAL);
    Side::BOTH
        .into_iter()
        .for_each(|side| sample.insert_above(Bone::hand(side), &format!("wrist_{}", side.letter()), 0.85));
    assert_eq!(check(&sample), Source::Name);
    assert_eq!(check(&nameless(sample)), Source::Shape);
}

#[test]
fn weighted_correctives_named_after_a_joint_are_passed_over() {
    let mut sample = Sample::new(UNREAL);
    for side in Side::BOTH {
        let parts = [
            ("ankle_fwd", Bone::foot(side)),
            ("wrist_inner", Bone::hand(side)),
            ("calf_knee", Bone::lower_leg(side)),
            ("upperarm_bck", Bone::upper_arm(side)),
        ];
        for (name, bone) in parts {
            let corrective = sample.add_near(&format!("{name}_{}", side.letter()), Some(sample.find(bone)), bone, 1.0);
            sample.joints[corrective].flesh = Some((Vec3::splat(0.03), Vec3::ZERO));
        }
        let arm = sample.find(Bone::upper_arm(side));
        (sample.joints[arm].flesh, sample.joints[arm].bare_matrix) = (None, true);
    }
    assert_eq!(check(&sample), Source::Name);
}

#[test]
fn a_control_rigs_limbs_may_hang_from_nothing_or_from_joints_that_move_no_mesh() {
    for controls in [false, true] {
        let mut sample = Sample::new(RIGIFY).renamed(|name| format!("DEF-{name}"));
        let torso = controls.then(|| sample.add_near("torso", None, Bone::SPINE, 0.5));
        torso.map(|torso| sample.add_near("head", Some(torso), Bone::HEAD, 1.0));
        for side in Side::BOTH {
            for bone in [Bone::upper_leg(side), Bone::shoulder(side), Bone::upper_arm(side), Bone::fingers(side)[1][0]]
            {
                let joint = sample.find(bone);
                sample.joints[joint].parent = torso;
            }
        }
        assert_eq!(check(&sample), Source::Name);
    }
}

#[test]
fn knuckles_may_have_no_flesh_and_the_heads_may_be_on_a_marker() {
    let mut sample = Sample::new(MIXAMO);
    let (head, marker) =
        (sample.find(Bone::HEAD), sample.add_near("HeadTop_End", Some(sample.find(Bone::HEAD)), Bone::HEAD, 2.25));
    sample.joints[marker].flesh = sample.joints[head].flesh.take().map(|(size, _)| (size, Vec3::ZERO));
    for [knuckle, ..] in Side::BOTH.into_iter().flat_map(Bone::fingers) {
        let joint = sample.find(knuckle);
        sample.joints[joint].flesh = None;
    }
    assert_eq!(check(&sample), Source::Name);
    assert_eq!(check(&nameless(sample)), Source::Shape);
}

#[test]
fn the_root_of_a_face_is_not_taken_for_the_head() {
    let mut sample = Sample::new(RIGIFY);
    let head = sample.find(Bone::HEAD);
    let face = sample.add_near("face", Some(head), Bone::HEAD, 1.0);
    // The head's role gives the face the most vertices.
    (sample.joints[face].role, sample.joints[head].role) = (Some(Bone::HEAD), None);
    sample.joints[face].flesh = sample.joints[head].flesh;
    assert_eq!(open(&sample.document().to_glb()).unwrap().map.get(Bone::HEAD), Some(head));
}

#[test]
fn a_limb_with_no_hand_ends_at_its_marker() {
    let mut sample = Sample::new(MIXAMO).renamed(|name| name.replace("Hand", "ForeArm_end"));
    Side::BOTH.into_iter().flat_map(Bone::fingers).flatten().for_each(|finger| sample.remove(finger));
    let hands = Side::BOTH.map(|side| sample.find(Bone::hand(side)));
    hands.into_iter().for_each(|hand| sample.joints[hand].flesh = None);
    let map = open(&sample.document().to_glb()).unwrap().map;
    for bone in Side::BOTH.into_iter().flat_map(crate::humanoid::arm) {
        assert_eq!(map.0[&bone], (sample.find(bone), Source::Name), "{bone}");
    }
}

#[test]
fn arms_are_right_from_any_rest_pose() {
    for (droop, forward, elbow) in [(0.8, 0.0, 0.0), (1.45, 0.0, 0.0), (0.8, 0.0, 0.7), (0.5, 0.4, 1.2)] {
        let mut sample = Sample::new(MIXAMO);
        for side in Side::BOTH {
            sample.bend(Bone::lower_arm(side), Quat::from_rotation_y(-side.sign() * elbow));
            sample.bend(
                Bone::upper_arm(side),
                Quat::from_rotation_y(-side.sign() * forward) * Quat::from_rotation_z(-side.sign() * droop),
            );
        }
        check(&sample);
        check(&nameless(sample));
    }
}

#[test]
fn a_character_may_face_any_way_with_any_axis_up() {
    let turns = [
        Mat4::from_rotation_y(PI),
        Mat4::from_rotation_y(FRAC_PI_2),
        Mat4::from_rotation_y(0.6),
        Mat4::from_rotation_x(FRAC_PI_2),
    ];
    for turn in turns {
        let sample = Sample { facing: Mat4::from_translation(Vec3::new(3.0, -1.0, 2.0)) * turn, ..Sample::new(MIXAMO) };
        assert_eq!(check(&sample), Source::Name);
        assert_eq!(check(&nameless(sample)), Source::Shape);
    }
}

#[test]
fn nodes_saved_in_mid_motion_or_as_matrices_and_two_skins_change_nothing() {
    for (mid_motion, matrices, skins) in [(true, false, 1), (false, true, 1), (false, false, 2), (true, true, 2)] {
        let sample = Sample { mid_motion, matrices, skins, ..Sample::new(MIXAMO) };
        check(&sample);
        check(&nameless(sample));
    }
}

#[test]
fn a_file_in_centimetres_is_posed_in_centimetres_with_a_warning() {
    let sample = Sample { facing: Mat4::from_scale(Vec3::splat(100.0)), ..Sample::new(MIXAMO) };
    check(&sample);
    assert!(open(&sample.document().to_glb()).unwrap().warnings[0].cause.contains("a unit is taken to be 0.01 m"));
}

#[test]
fn a_rig_may_lack_a_neck_or_hang_its_limbs_from_other_bones() {
    let mut neckless = Sample::new(MIXAMO);
    neckless.remove(Bone::NECK);
    poses_alike(&neckless, &neckless.document(), 0.02);
    poses_alike(&neckless, &nameless(neckless.clone()).document(), 0.02);

    // Biped hangs the thighs from the first spine bone, and the collarbones from the neck.
    let mut biped = Sample::new(BIPED).renamed(|name| format!("Bip01 {name}"));
    let mut loose_feet = Sample::new(MIXAMO);
    for side in Side::BOTH {
        for (bone, parent) in [(Bone::upper_leg(side), Bone::SPINE), (Bone::shoulder(side), Bone::NECK)] {
            let (joint, parent) = (biped.find(bone), biped.find(parent));
            biped.joints[joint].parent = Some(parent);
        }
        let foot = loose_feet.find(Bone::foot(side));
        loose_feet.joints[foot].parent = None;
    }
    assert_eq!(poses_alike(&biped, &biped.document(), 0.06), Source::Name);
    assert_eq!(check(&loose_feet), Source::Name);
}

#[test]
fn a_vrm_map_of_either_version_outranks_misleading_names() {
    let sample = Sample::new(MIXAMO).renamed(|name| name.replace("ForeArm", "Hand"));
    let stems = ["Shoulder", "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot", "Toes"];
    let limbs = ["left", "right"].into_iter().flat_map(|side| stems.map(|stem| format!("{side}{stem}")));
    let names = ["hips", "spine", "chest", "upperChest", "neck", "head"].map(str::to_owned).into_iter().chain(limbs);
    let bones: Vec<(String, usize)> = names.zip(Bone::all()).map(|(name, bone)| (name, sample.find(bone))).collect();
    let old: Vec<_> = bones.iter().map(|(name, node)| json!({"bone": name, "node": node})).collect();
    let new: serde_json::Map<_, _> = bones.iter().map(|(name, node)| (name.clone(), json!({"node": node}))).collect();
    for extensions in
        [json!({"VRM": {"humanoid": {"humanBones": old}}}), json!({"VRMC_vrm": {"humanoid": {"humanBones": new}}})]
    {
        let mut document = sample.document();
        document.json.insert("extensions".to_owned(), extensions);
        assert_eq!(poses_alike(&sample, &document, 0.002), Source::Vrm);
    }
}

#[test]
fn sides_named_as_in_a_mirror_are_swapped_so_that_knees_bend_forwards() {
    let sample = Sample::new([MIXAMO[0], "Right,Left", MIXAMO[2]]);
    check(&sample);
    assert!(open(&sample.document().to_glb()).unwrap().warnings[0].cause.contains("sides are swapped"));
}

#[test]
fn an_override_takes_a_name_or_an_index_and_may_drop_a_bone() {
    let mut sample = Sample::new(UNREAL);
    sample.insert_above(Bone::hand(Side::Left), "wrist_l", 0.85);
    let (bytes, wrist) = (sample.document().to_glb(), sample.joints.len() - 1);
    let read = |node: &str| {
        let overrides = [(Bone::hand(Side::Left), node.to_owned()), (Bone::NECK, "none".to_owned())];
        crate::import::read(("hero", &bytes), &|_, _| Err(String::new()), &overrides, None).map(|imported| imported.map)
    };
    for node in ["wrist_l".to_owned(), format!("#{wrist}")] {
        let map = read(&node).unwrap();
        assert_eq!((map.0[&Bone::hand(Side::Left)], map.get(Bone::NECK)), ((wrist, Source::Override), None));
    }
    assert_eq!(read("wirst_l").unwrap_err().hint, "did you mean `wrist_l`?");
    assert!(read("spine_01").unwrap_err().cause.contains("does not follow on from"));
}

#[test]
fn twist_bones_take_their_share_of_the_roll() {
    let (mut sample, side) = (Sample::new(UNREAL), Side::Left);
    let [arm, forearm, hand] = crate::humanoid::arm(side).map(|bone| sample.find(bone));
    let upper = sample.add_near("upperarm_twist_01_l", Some(arm), Bone::lower_arm(side), 0.1);
    let lower = sample.add_near("lowerarm_twist_01_l", Some(forearm), Bone::hand(side), 0.75);
    [upper, lower].into_iter().for_each(|twist| sample.joints[twist].flesh = Some((Vec3::splat(0.03), Vec3::ZERO)));
    let imported = open(&sample.document().to_glb()).unwrap();
    assert_eq!(Bone::twists(side).map(|bone| imported.map.get(bone)), [Some(upper), Some(lower)]);

    let played = Playback::new(&fitted(imported).unwrap());
    let rest = |node: usize| Quat::from_mat3a(&sample.joints[node].place.matrix3) * arbitrary_turn(node);
    let axis = Vec3::from(sample.joints[hand].place.translation - sample.joints[forearm].place.translation).normalize();
    let mut greatest: f32 = 0.0;
    for frame in [0, played.frames(1) / 2, played.frames(1) - 1] {
        let worlds = played.worlds(1, frame);
        let moved = |node: usize| worlds[node].to_scale_rotation_translation().1 * rest(node).conjugate();
        let roll = |from: usize, to: usize| {
            let turn = moved(from).conjugate() * moved(to);
            2.0 * libm::atanf(turn.xyz().dot(axis) / turn.w)
        };
        let [twisted, whole] = [lower, hand].map(|node| roll(forearm, node));
        assert!((twisted - 0.75 * whole).abs() < 0.05, "frame {frame}: {twisted} of {whole}");
        assert!(moved(upper).angle_between(moved(arm)) > 0.01, "frame {frame}");
        greatest = greatest.max(roll(forearm, hand).abs());
    }
    assert!(greatest > 0.5, "{greatest}");
}

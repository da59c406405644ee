//! Walking, transitions and skinning, on a stick figure. `gen-pose` tests the seats, with the mannequin.

use assert_no_alloc::{AllocDisabler, assert_no_alloc};
use glam::{Affine3A, Mat4, Quat, Vec3};
use paddock_formats::pose::{Bone, Gait, Joint, Limb, Pose, Reach, Rig, Side, Skull, Torso, When};
use paddock_formats::vehicle::Vehicle;
use serde_json::json;

use crate::{Character, Head, Posture, Walk};

#[global_allocator]
static ALLOCATOR: AllocDisabler = AllocDisabler;

const STEP: f32 = 1.0 / 240.0;

/// Standing to attention, 176 cm tall times `size`.
fn character(size: f32) -> Character {
    let trunk = [(Bone::HIPS, 0.95), (Bone::SPINE, 1.05), (Bone::CHEST, 1.2), (Bone::HEAD, 1.55)];
    let mut bones: Vec<_> = trunk.map(|(bone, y)| (bone, Vec3::Y * y)).into();
    for side in Side::BOTH {
        let arm = [(Bone::upper_arm(side), 1.41), (Bone::lower_arm(side), 1.1), (Bone::hand(side), 0.84)];
        let leg = [(Bone::upper_leg(side), 0.915), (Bone::lower_leg(side), 0.495), (Bone::foot(side), 0.085)];
        for (x, limb) in [(0.18, arm), (0.09, leg)] {
            bones.extend(limb.map(|(bone, y)| (bone, Vec3::new(x * side.sign(), y, 0.0))));
        }
    }
    let pair = |x: f32, y: f32, z: f32| Side::BOTH.map(|side| Vec3::new(x * side.sign(), y, z) * size);
    let rig = Rig {
        height: 1.76 * size,
        eyes: Vec3::new(0.0, 1.64, 0.08) * size,
        skull: Skull { centre: Vec3::Y * 1.65 * size, radius: 0.11 * size },
        palms: pair(0.15, 0.75, 0.0),
        soles: pair(0.09, 0.0, 0.13),
        gait: Gait { stride: 1.0, lift: 1.0, bounce: 1.0, arm_swing: 1.0, arm_spread: 0.14 },
        bones: bones
            .into_iter()
            .map(|(bone, at)| (bone, Joint { position: at * size, rotation: Quat::IDENTITY }))
            .collect(),
    };
    let limb =
        |bend: Vec3| Limb { reach: vec![Reach::Seat], bend, upper: Vec3::Z, lower: Vec3::Z, turn: 0.0, grasp: 1.0 };
    let pose = Pose {
        when: When::default(),
        torso: Torso { lean: 0.0, slouch: 0.1, nod: 0.0, max_lean: 0.3 },
        arms: [limb(Vec3::NEG_Y), limb(Vec3::NEG_Y)],
        legs: [limb(Vec3::Y), limb(Vec3::Y)],
        follow: 2.0,
        comfort: Default::default(),
    };
    Character::new(rig, [("seated".to_owned(), pose)]).unwrap()
}

/// One seat, with its hips at `height`.
fn vehicle(height: f32) -> Vehicle {
    let socket =
        |x: f32, y: f32, z: f32| json!({"group": "all", "position": [x, height + y, z], "rotation": [0, 0, 0, 1]});
    let seat = json!({
        "role": "driver", "priority": 0, "group": "all", "hips": [0, height, 0], "facing": 0, "recline": 0.2,
        "hands": ["a", "b"], "feet": ["c", "d"], "entries": [], "exits": [], "fallback_exit": true,
        "camera": [0, 0, 0], "look": {"yaw": 1, "pitch": 1},
    });
    let model = json!({
        "bounds": {"min": [0, 0, 0], "max": [0, 0, 0]},
        "groups": {"all": {"pivot": [0, 0, 0], "joint": "fixed"}},
        "sockets": {"a": socket(0.17, 0.34, 0.6), "b": socket(-0.17, 0.34, 0.6), "c": socket(0.1, -0.3, 0.8), "d": socket(-0.1, -0.3, 0.8)},
    });
    serde_json::from_value(json!({"seats": {"driver": seat}, "motion": "fixed", "model": model})).unwrap()
}

/// The farthest that any joint is between two postures.
fn gap(character: &Character, a: &Posture, b: &Posture) -> f32 {
    let pairs = character.places(a).into_iter().zip(character.places(b));
    pairs.map(|(a, b)| a.position.distance(b.position)).fold(0.0, f32::max)
}

fn knees_bend_forwards(character: &Character, posture: &Posture) -> bool {
    let places = character.places(posture);
    Side::BOTH.into_iter().all(|side| {
        let [hip, knee, ankle] =
            [Bone::upper_leg, Bone::lower_leg, Bone::foot].map(|bone| places[bone(side).index()].position);
        (knee - hip).cross(ankle - knee).dot(places[0].rotation * Vec3::X) > -1e-4
    })
}

#[test]
fn a_planted_foot_neither_slides_nor_sinks_at_any_speed_size_or_heading() {
    for (size, velocity) in [1.0, 0.6].into_iter().flat_map(|size| {
        [Vec3::Z * 1.4, Vec3::Z * 3.0, Vec3::Z * 6.0, Vec3::Z * -2.0, Vec3::new(2.0, 0.0, 1.0)]
            .map(|velocity| (size, velocity))
    }) {
        let (character, mut walk) = (character(size), Walk { velocity, ..Walk::default() });
        let (mut last, mut planted) = (character.walk(&walk), 0);
        for _ in 0..720 {
            walk.advance(&character, velocity, true, STEP);
            let posture = character.walk(&walk);
            let [before, now] = [last, posture].map(|posture| character.sole(&posture, Side::Left));
            assert!(now.y > -0.002 && knees_bend_forwards(&character, &posture), "{velocity}: {now}");
            assert!(gap(&character, &last, &posture) < (3.0 * velocity.length() + 1.0) * STEP, "{velocity} jumps");
            if before.y.max(now.y) < 1e-5 {
                planted += 1;
                assert!(
                    ((now - before) / STEP + velocity).length() < 0.03 * velocity.length(),
                    "{velocity} slides at {}",
                    walk.phase
                );
            }
            last = posture;
        }
        assert!(planted > 70, "{size} {velocity}: {planted}");
    }
}

#[test]
fn starting_jumping_landing_and_stopping_are_smooth() {
    let (character, mut walk) = (character(1.0), Walk::default());
    let (mut last, mut lowest_hips, mut highest_foot) = (character.walk(&walk), f32::MAX, 0.0_f32);
    assert!(Side::BOTH.into_iter().all(|side| character.sole(&last, side).y.abs() < 0.002));
    for step in 0..1200 {
        let time = step as f32 * STEP;
        let in_air = (2.0..3.0).contains(&time);
        let rise = if in_air { 4.9 - 9.8 * (time - 2.0) } else { 0.0 };
        walk.advance(&character, Vec3::new(0.0, rise, if time < 2.5 { 4.0 } else { 0.0 }), !in_air, STEP);
        let posture = character.walk(&walk);
        assert!(gap(&character, &last, &posture) < 0.06, "at {time} s");
        lowest_hips = lowest_hips.min(if time > 3.0 { posture.hips().y } else { f32::MAX });
        if (2.4..2.6).contains(&time) {
            highest_foot =
                highest_foot.max(character.sole(&posture, Side::Left).y.max(character.sole(&posture, Side::Right).y));
        }
        last = posture;
    }
    assert!(highest_foot > 0.15 && lowest_hips < 0.87 && last.hips().y > 0.9, "{highest_foot} {lowest_hips}");
}

#[test]
fn getting_in_runs_from_standing_to_seated_with_no_jump_and_no_foot_underground() {
    let character = character(1.0);
    for (height, heading) in [(0.45, 0.0), (0.45, -1.5), (1.6, -1.5), (0.45, 3.0)] {
        let seated = character.seating(&vehicle(height), 0).unwrap().solve(&[], 0.0);
        let standing =
            character.walk(&Walk::default()).moved(Quat::from_rotation_y(heading), Vec3::new(1.0, 0.0, -0.2));
        let frames: Vec<_> =
            (0..=200).map(|step| character.getting_in(&standing, &seated, step as f32 / 200.0)).collect();
        assert!(gap(&character, &frames[0], &standing) < 0.002 && gap(&character, &frames[200], &seated) < 0.002);
        assert!(frames.windows(2).all(|pair| gap(&character, &pair[0], &pair[1]) < 0.06), "{height} {heading}");
        for posture in &frames {
            assert!(Side::BOTH.into_iter().all(|side| character.sole(posture, side).y > -0.01), "{height} {heading}");
        }
        // Halfway in, the head is already under the roof that it will sit beneath.
        assert!(height > 1.0 || character.skull(&frames[100]).y < character.skull(&seated).y);
    }
}

#[test]
fn skinning_carries_the_bind_pose_and_can_hide_the_head() {
    let character = character(1.0);
    let posture = character.seating(&vehicle(0.45), 0).unwrap().solve(&[], 0.0).looking(0.5, 0.2);
    let (rig, mut matrices) = (character.rig(), [Mat4::IDENTITY; Bone::COUNT]);
    let [head, hand] = [Bone::HEAD, Bone::hand(Side::Left)].map(|bone| rig.bones.get_index_of(&bone).unwrap());
    character.skin(&posture, Head::Shown, &mut matrices);
    assert!(matrices[hand].transform_point3(rig.palms[0]).distance(Vec3::new(0.17, 0.79, 0.6)) < 0.001);
    assert!(matrices[head].transform_point3(rig.eyes).distance(character.eyes(&posture)) < 1e-5);
    assert!(matrices[head].z_axis.x > 0.4 && matrices[head].z_axis.y > 0.1, "the head looks left and up");
    let shown = matrices;
    character.skin(&posture, Head::Hidden, &mut matrices);
    assert!(
        matrices[head].transform_point3(rig.eyes).distance(character.places(&posture)[Bone::HEAD.index()].position)
            < 0.001
    );
    assert_eq!(matrices[hand], shown[hand]);
}

#[test]
fn a_frame_allocates_nothing() {
    let (character, vehicle) = (character(1.0), vehicle(0.45));
    let (mut walk, mut matrices) = (Walk::default(), [Mat4::ZERO; Bone::COUNT]);
    assert_no_alloc(|| {
        walk.advance(&character, Vec3::ONE, false, STEP);
        let seated = character.seating(&vehicle, 0).unwrap().solve(&[Affine3A::from_rotation_y(1.0)], 0.5);
        let posture = character.getting_in(&character.walk(&walk), &seated.blend(&seated, 0.5), 0.5);
        character.skin(&posture.looking(0.1, 0.1), Head::Hidden, &mut matrices);
    });
    assert!(matrices[0].determinant() > 0.99);
}

//! The mannequin in a seat: the solver's accuracy and smoothness, and what the report says of a misfit.

use glam::{Quat, Vec3};
use paddock_formats::model::{Group, GroupPose, Joint};
use paddock_formats::pose::{Bone, Side, When};
use paddock_formats::vehicle::{Role, Vehicle};
use paddock_rig::Character;

use super::{character, cockpit, driving};
use crate::fit::{Rider, describe_move};
use crate::mannequin::{self, Proportions};

fn mannequin(height: f32) -> Character {
    character(&mannequin::build(
        height,
        Proportions { legs: 1.0, arms: 1.0, shoulders: 1.0, girth: 1.0, head: 1.0 },
        |_| None,
    ))
}

fn report(character: &Character, vehicle: &Vehicle) -> paddock_formats::pose::SeatFit {
    Rider::new(character, vehicle, 0).unwrap().report()
}

#[test]
fn hands_hold_the_wheel_from_lock_to_lock_and_no_joint_jumps() {
    let character = mannequin(1.76);
    for lock in [90.0, 120.0, 450.0] {
        let fit = report(&character, &cockpit(lock));
        for hand in ["hand.l", "hand.r"] {
            let target = &fit.targets[hand];
            assert!(target.distance <= 0.001 && target.moving.unwrap() <= 0.01, "{lock}: {target:?}");
        }
        assert!(fit.sweep_rate.unwrap() <= 3.0 && fit.warnings.is_empty(), "{lock}: {fit:?}");
    }
}

#[test]
fn the_elbow_does_not_jump_wherever_the_wheel_is() {
    let character = mannequin(1.76);
    for shift in
        [[0.0, 0.0, -0.15], [0.0, 0.15, 0.0], [0.0, -0.15, -0.05], [0.1, 0.0, 0.0], [0.0, 0.0, 0.12], [0.0, 0.0, 0.4]]
    {
        let mut vehicle = cockpit(120.0);
        vehicle.seats[0].hips -= Vec3::from(shift);
        let rate = report(&character, &vehicle).sweep_rate.unwrap();
        assert!(rate <= 3.0, "{shift:?}: {rate}");
    }
}

#[test]
fn wrists_turn_with_the_wheel_and_the_body_leans_for_the_far_hand() {
    let (character, vehicle) = (mannequin(1.76), cockpit(90.0));
    let rider = Rider::new(&character, &vehicle, 0).unwrap();
    let [centred, locked] = [0.0, 1.0].map(|steering| character.places(&rider.at(steering).0));
    let turned = |bone: Bone| centred[bone.index()].rotation.angle_between(locked[bone.index()].rotation).to_degrees();
    assert!(Side::BOTH.into_iter().all(|side| (70.0..110.0).contains(&turned(Bone::hand(side)))));
    let forward =
        |side| (locked[Bone::upper_arm(side).index()].position - centred[Bone::upper_arm(side).index()].position).z;
    assert!(forward(Side::Right) > forward(Side::Left) + 0.01, "the hand at the top of the rim has farthest to go");
}

#[test]
fn a_target_out_of_reach_gives_a_straight_limb_and_a_warning() {
    let character = mannequin(1.76);
    for back in [0.8, 50.0, 1e6] {
        let mut vehicle = cockpit(90.0);
        vehicle.seats[0].hips.z -= back;
        let fit = report(&character, &vehicle);
        assert!(fit.warnings[0].starts_with("hand.l cannot reach `grip.l`"), "{fit:?}");
        assert!(
            back > 100.0 || fit.angles["elbow.l"].degrees > 177.0 && fit.angles["knee.r"].degrees > 177.0,
            "{fit:?}"
        );
        assert!(fit.angles.values().all(|angle| angle.degrees.is_finite()) && fit.targets["foot.l"].distance > 0.5);
    }
}

#[test]
fn a_rider_who_does_not_fit_is_told_a_move_of_the_seat_that_works() {
    for (height, direction, warning) in [(1.5, "forward", "cannot reach"), (1.98, "down", "through the roof")] {
        let (character, mut vehicle) = (mannequin(height), cockpit(90.0));
        let fit = report(&character, &vehicle);
        assert!(fit.warnings[0].contains(warning) && describe_move(fit.move_seat).contains(direction), "{fit:?}");
        let (advice, seat) = (fit.move_seat.unwrap(), &mut vehicle.seats[0]);
        (seat.hips, seat.headroom) = (seat.hips + Vec3::new(0.0, advice.up, advice.along), Some(0.9 - advice.up));
        assert!(advice.fits && report(&character, &vehicle).warnings.is_empty());
    }
}

#[test]
fn grips_on_a_hinge_are_checked_at_both_ends_of_its_range() {
    let (character, mut vehicle) = (mannequin(1.76), cockpit(90.0));
    vehicle.model.groups[0].pivot.y -= 0.6;
    for (farthest, fits) in [(0.05, true), (0.7, false)] {
        vehicle.model.groups[0].joint = Joint::Hinge { axis: Vec3::X, range: [-0.1, farthest] };
        let fit = report(&character, &vehicle);
        assert_eq!(fit.warnings.iter().all(|warning| !warning.contains("as it moves")), fits, "{fit:?}");
    }
}

#[test]
fn a_seat_on_a_moving_part_carries_its_rider() {
    let (character, mut vehicle) = (mannequin(1.76), cockpit(90.0));
    vehicle.model.groups.shift_insert(
        0,
        "deck".to_owned(),
        Group { parent: None, pivot: Vec3::ZERO, joint: Joint::Spin { axis: Vec3::Y } },
    );
    vehicle.model.groups[1].parent = Some("deck".to_owned());
    vehicle.model.sockets.values_mut().for_each(|socket| _ = socket.group.get_or_insert("deck".to_owned()));
    vehicle.seats[0].group = Some("deck".to_owned());
    let (seating, moved) =
        (character.seating(&vehicle, 0).unwrap(), GroupPose { rotation: Quat::from_rotation_y(2.5), offset: Vec3::Y });
    let carried = character.places(&seating.solve(&vehicle.model.group_transforms(&[moved]), 0.0));
    for (place, rest) in carried.iter().zip(character.places(&seating.solve(&[], 0.0))) {
        assert!(place.position.distance(moved.rotation * rest.position + moved.offset) < 1e-4);
    }
}

#[test]
fn the_most_specific_pose_wins() {
    let (both, horse) = (vec![Role::Driver, Role::Passenger], vec!["horse".to_owned()]);
    let set = [
        ("seated", vec![], vec![]),
        ("driving", vec![Role::Driver], vec![]),
        ("riding", both, horse.clone()),
        ("tag_alone", vec![], horse.clone()),
    ];
    let poses = set.map(|(name, roles, tags)| {
        (name.to_owned(), paddock_formats::pose::Pose { when: When { roles, tags }, ..driving() })
    });
    assert_eq!(poses[3].1.when.score(Role::Driver, &horse), Some(3));
    let character = Character::new(mannequin(1.76).rig().clone(), poses).unwrap();
    let pick = |role, tags: &[String]| character.pose_for(role, tags).map(|(name, _, score)| (name, score)).unwrap();
    assert_eq!([pick(Role::Passenger, &[]), pick(Role::Driver, &[])], [("seated", 1), ("driving", 5)]);
    assert_eq!([pick(Role::Passenger, &horse), pick(Role::Driver, &horse)], [("riding", 7); 2]);
}

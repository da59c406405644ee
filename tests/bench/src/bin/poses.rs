//! Sampling a driver's pose and solving four limbs, against three.js's `CCDIKSolver` run to the same millimetre.

use std::hint::black_box;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use glam::{Affine3A, Mat4, Quat, Vec3};
use paddock_bench::{Targets, cpu_seconds, output, program, root};
use paddock_formats::Out;
use paddock_formats::model::{Group, GroupPose, Joint};
use paddock_formats::pose::{Bone, Side};
use paddock_formats::vehicle::Vehicle;
use paddock_rig::{Character, Head, Seating};
use serde_json::{Value, json};

const FRAMES: usize = 201;
const ROUNDS: usize = 200;
/// How far the pedals go down, so that the legs have work to do as well.
const PEDAL_TRAVEL: Vec3 = Vec3::new(0.0, 0.0, 0.02);

/// The groups' transforms and the steering.
type Frame = (Vec<Affine3A>, f32);

/// The wheel from lock to lock, with the driver's foot sockets put in a group that moves with it.
fn frames(car: &mut Vehicle, seat: usize) -> Result<Vec<Frame>> {
    car.model.groups.insert("pedals".to_owned(), Group { parent: None, pivot: Vec3::ZERO, joint: Joint::Fixed });
    for socket in car.seats[seat].feet.as_ref().context("the driver has no pedals")? {
        car.model.sockets[socket].group = Some("pedals".to_owned());
    }
    let frame = |index: usize| {
        let steering = 2.0 * index as f32 / (FRAMES - 1) as f32 - 1.0;
        let pose = |(name, group): (&String, &Group)| match group.joint {
            Joint::Steer { lock, .. } => {
                GroupPose { rotation: group.joint.rotation(lock * steering), offset: Vec3::ZERO }
            }
            _ if name == "pedals" => GroupPose { rotation: Quat::IDENTITY, offset: PEDAL_TRAVEL * steering },
            _ => GroupPose::default(),
        };
        (car.model.group_transforms(&car.model.groups.iter().map(pose).collect::<Vec<_>>()), steering)
    };
    Ok((0..FRAMES).map(frame).collect())
}

/// The peer samples our finished pose for a centred wheel. It cannot lean, so each of its targets is as far from the
/// limb's root as ours is after leaning.
fn problem(character: &Character, seating: &Seating, frames: &[Frame]) -> Value {
    let centred = character.places(&seating.solve(&[], 0.0));
    let bones = Bone::all().take(Bone::BODY_COUNT).map(|bone| {
        let (place, parent) = (centred[bone.index()], bone.parent().map(Bone::index));
        let above = parent.map(|parent| centred[parent]).unwrap_or_default();
        let back = above.rotation.conjugate();
        json!({"parent": parent, "position": back * (place.position - above.position), "rotation": back * place.rotation})
    });
    let roots = Side::BOTH.into_iter().flat_map(|side| [Bone::upper_arm(side), Bone::upper_leg(side)]);
    let limbs: Vec<[usize; 3]> = roots.map(|root| [0, 1, 2].map(|below| root.index() + below)).collect();
    let targets = |(groups, steering): &Frame| -> Vec<Vec3> {
        let now = character.places(&seating.solve(groups, *steering));
        limbs.iter().map(|&[root, _, end]| centred[root].position + now[end].position - now[root].position).collect()
    };
    json!({"bones": bones.collect::<Vec<_>>(), "limbs": limbs, "frames": frames.iter().map(targets).collect::<Vec<_>>()})
}

fn nanoseconds(frames: &[Frame], mut work: impl FnMut(&[Affine3A], f32)) -> f64 {
    let round = || (0..ROUNDS).flat_map(|_| frames).for_each(|(groups, steering)| work(black_box(groups), *steering));
    cpu_seconds(8, round) * 1e9 / (ROUNDS * frames.len()) as f64
}

fn main() -> Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    output(program("paddock")?.arg("build").arg("--out").arg(folder.path()))?;
    let out = Out::open(folder.path())?;
    let (character, mut car) = (Character::load(&out, "mannequin")?, out.load::<Vehicle>("car")?);
    let seat = car.seats.get_index_of("driver").context("the car has no driver's seat")?;
    let frames = frames(&mut car, seat)?;
    let seating = character.seating(&car, seat).context("no pose matches the driver")?;

    let miss = |(groups, steering): &Frame| {
        let (posture, targets) = (seating.solve(groups, *steering), seating.targets(groups, *steering));
        let tips = Side::BOTH.into_iter().flat_map(|side| {
            [
                (targets.hands[side as usize], character.palm(&posture, side)),
                (targets.feet[side as usize], character.sole(&posture, side)),
            ]
        });
        tips.map(|(target, tip)| target.map_or(f32::MAX, |target| target.position.distance(tip))).fold(0.0, f32::max)
    };
    let ours = nanoseconds(&frames, |groups, steering| _ = black_box(black_box(&seating).solve(groups, steering)));
    let mut matrices = [Mat4::IDENTITY; Bone::COUNT];
    let skinned = nanoseconds(&frames, |groups, steering| {
        character.skin(&seating.solve(groups, steering), Head::Shown, black_box(&mut matrices));
    });
    let file = folder.path().join("problem.json");
    std::fs::write(&file, problem(&character, &seating, &frames).to_string())?;
    let peer: Value =
        serde_json::from_str(&output(Command::new("node").arg(root().join("tests/peers/three_ccd.mjs")).arg(file))?)?;
    let theirs = peer["nanoseconds"].as_f64().context("the peer gave no time")?;

    println!("a rider's four limbs: {ours:.0} ns, or {skinned:.0} ns with 52 skinning matrices");
    println!("three.js CCDIKSolver: {theirs:.0} ns, with {} iterations", peer["iterations"]);
    let mut targets = Targets::default();
    targets.at_most("our worst miss, mm", f64::from(frames.iter().map(miss).fold(0.0, f32::max)) * 1e3, 1.0);
    targets.at_least("times as fast as CCDIKSolver", theirs / ours, 20.0);
    Ok(targets.exit_code())
}

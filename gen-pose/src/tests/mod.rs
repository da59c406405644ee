//! Tests of fitting, from a file's bytes to the animations appended to it.

mod bad_files;
mod playback;
mod rigs;
mod sample;
mod seats;

use glam::{Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::model::{Group, Joint, Model, Socket};
use paddock_formats::motion::Motion;
use paddock_formats::pose::{Limb, Measure, Pose, Reach, Side, Torso, When};
use paddock_formats::vehicle::{LookLimits, Role, Seat, Vehicle};
use paddock_gltf::Fault;
use paddock_rig::Character;

use crate::fit::Rider;
use crate::import::{self, Imported};

const HIPS: Vec3 = Vec3::new(0.4, 0.5, -0.1);

/// A wheel 52 cm ahead of the hips and 34 above, held at ten-and-two, and two pedals.
fn cockpit(lock_degrees: f32) -> Vehicle {
    let (pivot, column) = (HIPS + Vec3::new(0.0, 0.34, 0.52), Quat::from_rotation_x(0.35));
    let joint = Joint::Steer { axis: column * Vec3::NEG_Z, lock: lock_degrees.to_radians() };
    let mut model = Model::default();
    model.groups.insert("wheel".to_owned(), Group { parent: None, pivot, joint });
    let names = |stem: &str| Side::BOTH.map(|side| format!("{stem}.{}", side.letter()));
    for ((side, grip), pedal) in Side::BOTH.into_iter().zip(names("grip")).zip(names("pedal")) {
        let rotation = column * Quat::from_rotation_z(side.sign() * 30_f32.to_radians());
        let position = pivot + rotation * Vec3::X * side.sign() * 0.17;
        model.sockets.insert(grip, Socket { group: Some("wheel".to_owned()), position, rotation });
        let position = HIPS + Vec3::new(side.sign() * 0.1, -0.17, 0.88);
        model.sockets.insert(pedal, Socket { group: None, position, rotation: Quat::from_rotation_x(-0.9) });
    }
    let seat = Seat {
        role: Role::Driver,
        priority: 0,
        group: None,
        hips: HIPS,
        facing: 0.0,
        recline: 0.25,
        headroom: Some(0.9),
        adjust: None,
        door: None,
        hands: Some(names("grip")),
        feet: Some(names("pedal")),
        entries: Vec::new(),
        exits: Vec::new(),
        fallback_exit: true,
        camera: Vec3::ZERO,
        look: LookLimits { yaw: 1.0, pitch: 1.0 },
        requires: Vec::new(),
    };
    let bare = serde_json::json!({"seats": {"driver": seat}, "motion": Motion::Fixed, "model": model});
    serde_json::from_value(bare).unwrap()
}

fn driving() -> Pose {
    let limbs = |bend: Vec3| {
        Side::BOTH.map(|side| {
            let bend = (bend * Vec3::new(side.sign(), 1.0, 1.0)).normalize();
            Limb { reach: vec![Reach::Seat], bend, upper: Vec3::NEG_Y, lower: Vec3::Z, turn: 0.0, grasp: 1.0 }
        })
    };
    Pose {
        when: When::default(),
        torso: Torso { lean: 0.0, slouch: 0.17, nod: 0.0, max_lean: 0.35 },
        arms: limbs(Vec3::new(0.55, -1.0, -0.2)),
        legs: limbs(Vec3::new(0.12, 1.0, 0.6)),
        follow: 120_f32.to_radians(),
        comfort: IndexMap::from([(Measure::Knee, [99_f32, 138.0].map(f32::to_radians))]),
    }
}

fn character(figure: &crate::figure::Figure) -> Character {
    Character::new(figure.measure(), [("driving".to_owned(), driving())]).unwrap()
}

fn open(bytes: &[u8]) -> Result<Imported, Fault> {
    import::read(("hero", bytes), &|_, _| Err("it is not there".to_owned()), &[], None)
}

/// The file with the driver's pose and sweep appended.
fn fitted(mut imported: Imported) -> Result<Vec<u8>, Fault> {
    let character =
        Character::new(imported.figure.measure(), [("driving".to_owned(), driving())]).map_err(Fault::damaged)?;
    imported.append_seat(&Rider::new(&character, &cockpit(90.0), 0).unwrap(), "car.driver")?;
    Ok(imported.document.to_glb())
}

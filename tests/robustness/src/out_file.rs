//! Any bytes as a file of `out/` are refused with the file's name, or give a value that the game's code can use.

use std::path::{Component, Path};
use std::sync::LazyLock;

use gen_audio::Take;
use glam::{Mat4, Vec3};
use paddock_formats::bulk::Bulk;
use paddock_formats::collision::{Collision, CollisionMesh, Shape};
use paddock_formats::effect::Effect;
use paddock_formats::level::Level;
use paddock_formats::manifest::Manifest;
use paddock_formats::model::Prop;
use paddock_formats::palette::Palette;
use paddock_formats::pose::{Fit, Pose, Rig};
use paddock_formats::sound::Sound;
use paddock_formats::track::{Course, Sample, Track};
use paddock_formats::vehicle::Vehicle;
use paddock_formats::{Baked, Out, from_text, json};
use paddock_particles::{Emitter, System};
use paddock_pipeline::scene::{Profile, Scene};
use paddock_rig::{Character, Head, Walk};

use crate::{Target, checkout, files};

pub const OUT_FILE: Target = Target { name: "out_file", check, more_seeds };

/// The demo's committed JSON, less the variants of its car, and a GLB with every kind of array.
fn more_seeds() -> Vec<Vec<u8>> {
    let wanted = |path: &Path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.ends_with(".json") && !name.starts_with("car_")
    };
    let baked = ["out/audio", "out/fx", "out/map", "out/pose"].into_iter().flat_map(files);
    baked.filter(|(path, _)| wanted(path)).map(|(_, text)| text).chain([small_glb()]).collect()
}

fn small_glb() -> Vec<u8> {
    let mut scene = Scene::default();
    scene.collision.add_solid(Shape::Sphere { centre: Vec3::Y, radius: 0.5 }, "rock");
    let (positions, triangles) = (vec![Vec3::ZERO, Vec3::Z, Vec3::X], vec![[0, 1, 2]]);
    scene.collision.meshes.push(CollisionMesh { positions, triangles, surfaces: vec![0] });
    let sample = |distance| Sample { distance, position: Vec3::Z * distance, forward: Vec3::Z, ..Sample::default() };
    scene.add_bulk(Course::BULK_NAME, &[0.0, 2.0, 4.0].map(sample));
    scene.to_glb(Profile::default())
}

fn demo<T: Baked>(name: &str) -> T {
    let path = checkout().join(format!("out/{}/{name}.json", T::FOLDER));
    from_text(&std::fs::read(&path).unwrap(), &path).unwrap()
}

static RIG: LazyLock<Rig> = LazyLock::new(|| demo("mannequin"));
static POSE: LazyLock<Pose> = LazyLock::new(|| demo("driving"));
static CAR: LazyLock<Vehicle> = LazyLock::new(|| demo("car"));

fn check(input: &[u8]) -> bool {
    let Ok(header) = json::Header::read(input) else { return load_glb(input) };
    match header.format.as_str() {
        Manifest::FORMAT => open_folder(input),
        Sound::FORMAT => load(input, play),
        Effect::FORMAT => load(input, emit),
        Vehicle::FORMAT => load(input, |vehicle| ride(RIG.clone(), POSE.clone(), &vehicle)),
        Rig::FORMAT => load(input, |rig| ride(rig, POSE.clone(), &CAR)),
        Pose::FORMAT => load(input, |pose| ride(RIG.clone(), pose, &CAR)),
        Prop::FORMAT => load(input, |Prop(model)| assert_eq!(model.group_transforms(&[]).len(), model.groups.len())),
        Palette::FORMAT => load::<Palette>(input, drop),
        Track::FORMAT => load::<Track>(input, drop),
        Fit::FORMAT => load::<Fit>(input, drop),
        _ => load::<Level>(input, drop),
    }
}

fn load<T: Baked>(input: &[u8], then: impl FnOnce(T)) -> bool {
    let loaded = from_text(input, Path::new("trial.json"));
    loaded.map(then).inspect_err(|error| assert!(error.to_string().starts_with("trial.json"), "{error}")).is_ok()
}

fn open_folder(manifest: &[u8]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("manifest.json"), manifest).unwrap();
    let Ok(out) = Out::open(folder.path()) else { return false };
    for file in out.manifest().files.keys() {
        let path = folder.path().join(file);
        assert!(path.starts_with(&folder) && !path.components().any(|part| part == Component::ParentDir), "{file}");
    }
    assert!(out.names::<Level>().iter().all(|name| out.load::<Level>(name).is_err()));
    true
}

fn load_glb(glb: &[u8]) -> bool {
    let collision = Collision::from_glb(glb).map(|collision| Collision::default().append(collision));
    let Ok(samples) = Bulk::read(glb).and_then(|bulk| bulk.array::<Sample>(Course::BULK_NAME)) else { return false };
    for course in [false, true].into_iter().flat_map(|closed| Course::new(samples.clone(), closed)) {
        course.at(course.follow(Vec3::ONE, course.find(Vec3::Z).distance).distance - 5.0);
    }
    collision.is_ok()
}

fn play(sound: Sound) {
    let samples = Take::new(0.02, &[("throttle", 1.0), ("shift", 1.0)]).render(&sound).unwrap_or_default();
    assert!(samples.iter().all(|sample| sample.abs() <= 1.0), "a sample is out of range");
}

fn emit(effect: Effect) {
    let mut system = System::new(&effect, 0);
    for metres in [0.0, 0.5, 1.0] {
        system.emit(0, &Emitter::new(Vec3::Z * metres, Vec3::Y, Vec3::Z * 30.0), &[]);
        system.step(1.0 / 60.0);
    }
    assert!(system.sprites().count().max(system.segments().count()) <= effect.cap as usize);
}

fn ride(rig: Rig, pose: Pose, vehicle: &Vehicle) {
    let mut matrices = vec![Mat4::IDENTITY; rig.bones.len()];
    let character = Character::new(rig, [("only".to_owned(), pose)]).unwrap();
    let mut walk = Walk::default();
    walk.advance(&character, Vec3::Z * 3.0, true, 0.1);
    let groups = vehicle.model.group_transforms(&[]);
    let seats = (0..vehicle.seats.len()).filter_map(|seat| character.seating(vehicle, seat));
    for posture in seats.map(|seating| seating.solve(&groups, 0.5)).chain([character.walk(&walk)]) {
        character.skin(&posture, Head::Shown, &mut matrices);
    }
}

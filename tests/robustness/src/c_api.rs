//! Any bytes as any file of the C API are refused with a cause, or give a handle that every call can then use.

use std::f32::consts::TAU;
use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;
use std::ptr::null;
use std::sync::LazyLock;

use glam::Vec3;
use paddock_c::*;
use paddock_formats::json::Header;
use paddock_formats::track::Sample;

use crate::{Target, checkout};

pub const C_API: Target = Target { name: "c_api", check, more_seeds };

const DT: f32 = 1.0 / 60.0;

/// One of each file that the API takes.
#[derive(Clone, Copy)]
pub struct Files<'a> {
    pub vehicle: &'a [u8],
    pub sound: &'a [u8],
    pub effect: &'a [u8],
    pub surfaces: &'a [u8],
    pub rig: &'a [u8],
    pub pose: &'a [u8],
    pub track: &'a [u8],
    pub glb: &'a [u8],
}

/// A committed file of the demo, such as `map/car`.
pub fn demo(name: &str) -> &'static [u8] {
    std::fs::read(checkout().join(format!("out/{name}.json"))).unwrap().leak()
}

pub static DEMO: LazyLock<Files> = LazyLock::new(|| Files {
    vehicle: demo("map/car"),
    sound: demo("audio/v8"),
    effect: demo("fx/tyre_smoke"),
    surfaces: br#"{"format": "paddock/track", "version": 1, "length": 1, "closed": false, "tightest_radius": 1,
        "steepest_grade": 0, "bounds": {"min": [0, 0, 0], "max": [1, 1, 1]}, "surfaces": {"tarmac":
        {"grip": 1, "drag": 0.012, "sliding": ["tyre_smoke", "skid_marks"], "rolling": ["dust"]}}}"#,
    rig: demo("pose/mannequin"),
    pose: demo("pose/driving"),
    track: br#"{"format": "paddock/track", "version": 1, "length": 314.16, "closed": true, "tightest_radius": 50,
        "steepest_grade": 0, "bounds": {"min": [0, 0, -50], "max": [100, 0, 50]}, "surfaces": {},
        "grid": [{"position": [0, 0, -6], "heading": 0, "distance": 308}],
        "checkpoints": [{"distance": 0, "left": [5, 0, 0], "right": [-5, 0, 0]}]}"#,
    glb: ring().leak(),
});

/// A GLB with the course of a ring 100 m across.
fn ring() -> Vec<u8> {
    let sample = |step: u8| {
        let (turn, curvature) = (TAU * f32::from(step) / 24.0, 1.0 / 50.0);
        let forward = glam::Quat::from_rotation_y(turn) * Vec3::Z;
        let position = (Vec3::X + forward.cross(Vec3::Y)) / curvature;
        let (left_width, right_width, distance) = (5.0, 5.0, turn / curvature);
        Sample {
            distance,
            position,
            forward,
            left_width,
            right_width,
            curvature,
            line_curvature: curvature,
            ..Sample::default()
        }
    };
    let mut scene = paddock_pipeline::scene::Scene::default();
    scene.add_bulk(paddock_formats::track::Course::BULK_NAME, &(0..=24).map(sample).collect::<Vec<_>>());
    scene.to_glb(Default::default())
}

fn more_seeds() -> Vec<Vec<u8>> {
    let names = ["map/motorbike", "map/bicycle", "map/gyrocopter", "map/palette", "audio/horn", "audio/v_twin"];
    let others = names.into_iter().chain(["fx/skid_marks", "fx/sparks", "fx/exhaust_flame", "pose/seated"]).map(demo);
    let Files { vehicle, sound, effect, surfaces, rig, pose, track, glb } = *DEMO;
    [vehicle, sound, effect, surfaces, rig, pose, track, glb].into_iter().chain(others).map(<[u8]>::to_vec).collect()
}

fn check(input: &[u8]) -> bool {
    let mut files = *DEMO;
    *match Header::read(input).as_ref().map(|header| header.format.as_str()) {
        Ok("paddock/sound") => &mut files.sound,
        Ok("paddock/effect") => &mut files.effect,
        Ok("paddock/rig") => &mut files.rig,
        Ok("paddock/pose") => &mut files.pose,
        Ok("paddock/track") => &mut files.track,
        Ok("paddock/palette" | "paddock/level") => &mut files.surfaces,
        _ if input.starts_with(b"glTF") => &mut files.glb,
        _ => &mut files.vehicle,
    } = input;
    let Ok(mut game) = Game::new(&files) else { return false };
    for step in 0..12_u8 {
        let (throttle, brake) = (f32::from(step % 3), f32::from(step % 2));
        game.step(PaddockDriveInput {
            steer: 1.0,
            throttle,
            brake,
            handbrake: step > 3,
            turbo: true,
            ..Default::default()
        });
    }
    true
}

pub fn last_error() -> String {
    unsafe { CStr::from_ptr(paddock_last_error()) }.to_str().unwrap().to_owned()
}

fn made<T>(handle: Option<Box<T>>) -> Result<Box<T>, String> {
    handle
        .ok_or_else(last_error)
        .inspect_err(|cause| assert!(!cause.is_empty() && !cause.starts_with("internal"), "{cause}"))
}

#[track_caller]
fn ok(result: PaddockResult) {
    assert!(result == PaddockResult::Ok, "{}", last_error());
}

/// One of each handle. The car is carried round at a steady speed, whatever its forces.
pub struct Game {
    pub vehicle: Box<PaddockVehicle>,
    pub voice: Box<PaddockVoice>,
    pub effect: Box<PaddockEffect>,
    pub rider: Box<PaddockRider>,
    pub race: Box<PaddockRace>,
    surfaces: Box<PaddockSurfaces>,
    course: Box<PaddockCourse>,
    floor: PaddockTriangle,
    distance: f32,
    pub body: PaddockBodyState,
    /// What the last step wrote.
    pub samples: [f32; 200],
    pub quads: Vec<PaddockQuad>,
    pub joints: [PaddockMatrix; 52],
    saved: Vec<f32>,
}

// SAFETY, of each block: every pointer is to a live array of the size that is given with it, or to a C string.
impl Game {
    pub fn new(files: &Files) -> Result<Self, String> {
        let vehicle = made(unsafe { paddock_vehicle_create(files.vehicle.into()) })?;
        let (car, recordings) = (Some(&*vehicle), [0x3c; 256]);
        let is_marks = files.effect.windows(6).any(|it| it == b"ribbon");
        let name = CString::new(if is_marks { "skid_marks" } else { "tyre_smoke" }).unwrap();
        let course = made(unsafe { paddock_course_create(c"ring".as_ptr(), files.track.into(), files.glb.into()) })?;
        let surfaces = made(unsafe { paddock_surfaces_create(files.surfaces.into()) })?;
        let mut material = MaybeUninit::new(paddock_default_ground_material());
        unsafe { paddock_surfaces_find(Some(&surfaces), c"tarmac".as_ptr(), Some(&mut material)) };
        let corners = [(-1e3, -1e3), (0.0, 1e3), (1e3, -1e3)].map(|(x, z)| PaddockVec3 { x, y: 0.0, z });
        let poses = [files.pose.into(), DEMO.pose.into()];
        let mut game = Self {
            voice: made(unsafe { paddock_voice_create(files.sound.into(), recordings[..].into(), 48_000, car) })?,
            effect: made(unsafe { paddock_effect_create(name.as_ptr(), files.effect.into(), 5, 1) })?,
            rider: made(unsafe { paddock_rider_create(files.rig.into(), poses.as_ptr(), 2, car, 0) })?,
            race: made(paddock_race_create(Some(&course), 3))?,
            floor: PaddockTriangle { corners, material: unsafe { material.assume_init() } },
            distance: -6.0,
            body: PaddockBodyState::default(),
            samples: [0.0; 200],
            quads: Vec::with_capacity(500),
            joints: [PaddockMatrix::default(); 52],
            saved: vec![0.0; paddock_vehicle_get_info(car).snapshot_count],
            vehicle,
            surfaces,
            course,
        };
        assert!(paddock_rider_adjust_seat(Some(&game.rider), Some(&mut game.vehicle)));
        game.carry();
        for driver in [None, Some(&paddock_default_driver_def())] {
            ok(paddock_race_add_car(Some(&mut game.race), Some(&game.vehicle), Some(&game.body), driver));
        }
        let ground = PaddockGround { triangles: &game.floor, triangle_count: 1, ..PaddockGround::default() };
        ok(unsafe { paddock_vehicle_reset(Some(&mut game.vehicle), Some(&game.body), Some(&ground)) });
        Ok(game)
    }

    /// Round the ring itself, as the course that was loaded may be anything.
    fn carry(&mut self) {
        self.distance += 20.0 * DT;
        let rotation = glam::Quat::from_rotation_y(self.distance / 50.0);
        let ([x, y, z, w], position) = (rotation.to_array(), (Vec3::X - rotation * Vec3::X) * 50.0);
        self.body.transform = PaddockTransform { position: position.into(), rotation: PaddockQuat { x, y, z, w } };
        self.body.velocity = (rotation * Vec3::Z * 20.0).into();
    }

    /// Makes every call that a game makes in a step, a frame and an audio callback.
    pub fn step(&mut self, input: PaddockDriveInput) {
        let (mut inputs, mut forces) = ([input; 2], MaybeUninit::uninit());
        ok(unsafe { paddock_race_step(Some(&mut self.race), [self.body; 2].as_ptr(), inputs.as_mut_ptr(), 2, DT) });
        assert!((inputs[1].steer + inputs[1].throttle + inputs[1].brake).is_finite());
        if paddock_race_get_standing(Some(&self.race), 1).needs_reset || input.descend {
            ok(paddock_race_reset_car(Some(&mut self.race), 1, Some(&mut MaybeUninit::uninit())));
        }
        let conditions = paddock_default_conditions(DT);
        ok(paddock_vehicle_step(
            Some(&mut self.vehicle),
            Some(&self.body),
            Some(&conditions),
            Some(&input),
            Some(&mut forces),
        ));
        let PaddockForces { force, torque, velocity, .. } = unsafe { forces.assume_init() };
        assert!([force, torque, velocity].into_iter().all(|it| Vec3::from(it).is_finite()));
        self.carry();
        self.update(input.handbrake);
        self.show();
    }

    fn update(&mut self, by_rays: bool) {
        let (vehicle, body, mut rays) = (&mut *self.vehicle, Some(&self.body), [PaddockWheelRay::default(); 64]);
        paddock_vehicle_get_ground_bounds(Some(vehicle), body);
        let wheels = unsafe { paddock_vehicle_get_wheel_rays(Some(vehicle), body, rays.as_mut_ptr(), rays.len()) };
        let (normal, material) = (Vec3::Y.into(), self.floor.material);
        let hits = rays.map(|ray| PaddockWheelHit {
            hit: true,
            point: PaddockVec3 { y: 0.0, ..ray.origin },
            normal,
            material,
        });
        let ground = match by_rays {
            true => PaddockGround { hits: hits.as_ptr(), hit_count: wheels, ..PaddockGround::default() },
            false => PaddockGround { triangles: &self.floor, triangle_count: 1, ..PaddockGround::default() },
        };
        let blow = PaddockBodyContact {
            normal: Vec3::X.into(),
            velocity: self.body.velocity,
            impulse: 5000.0,
            ..Default::default()
        };
        ok(paddock_vehicle_hold_door(Some(vehicle), 0));
        ok(unsafe { paddock_vehicle_update(Some(vehicle), body, Some(&ground), by_rays.then_some(&blow), DT) });
        ok(paddock_voice_follow(Some(&self.voice), Some(vehicle)));
        unsafe { paddock_vehicle_get_one_shots(Some(vehicle), [Default::default(); 2].as_mut_ptr(), 2) };
        let count = unsafe { paddock_vehicle_save(Some(vehicle), self.saved.as_mut_ptr(), self.saved.len()) };
        ok(unsafe { paddock_vehicle_restore(Some(vehicle), self.saved.as_ptr(), count) });
    }

    fn show(&mut self) {
        let (car, effect, at) = (Some(&*self.vehicle), &mut *self.effect, self.body.transform);
        ok(unsafe { paddock_voice_render(Some(&self.voice), self.samples.as_mut_ptr(), self.samples.len()) });
        assert!(self.samples.iter().all(|sample| sample.abs() <= 1.0));
        ok(paddock_effect_follow(Some(effect), car, Some(&self.surfaces)));
        let own = PaddockEmitter { position: at.position, ..PaddockEmitter::default() };
        // It has room for five emitters, and must ignore the rest.
        (0..3).for_each(|key| ok(unsafe { paddock_effect_emit(Some(effect), key, Some(&own), null(), 0) }));
        ok(paddock_effect_step(Some(effect), DT));
        unsafe {
            let count =
                paddock_effect_get_quads(Some(effect), Some(&at), self.quads.as_mut_ptr(), self.quads.capacity());
            self.quads.set_len(count.min(self.quads.capacity()));
            assert!(paddock_rider_solve(Some(&mut self.rider), car, false, self.joints.as_mut_ptr(), 52) > 0);
            assert!(paddock_vehicle_get_wheels(car, [Default::default(); 4].as_mut_ptr(), 4) >= 2);
            assert!(paddock_vehicle_get_group_poses(car, [Default::default(); 4].as_mut_ptr(), 4) >= 1);
            paddock_vehicle_get_lights(car, true, [Default::default(); 4].as_mut_ptr(), 4);
            paddock_vehicle_get_glow(car, c"paint".as_ptr(), true);
        }
        paddock_rider_get_eyes(Some(&mut self.rider), car);
        paddock_vehicle_get_telemetry(car);
        paddock_course_get_road(Some(&self.course), self.distance);
    }
}

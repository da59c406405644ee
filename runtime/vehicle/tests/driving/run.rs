//! One vehicle on a pad, with a scripted driver.

use glam::{Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::collision::{Collision, CollisionMesh, Shape, Solid};
use paddock_formats::palette::Surface;
use paddock_sim::proving_ground::{Pad, Reading};
use paddock_sim::{Aids, DriveInput, STEP};

use super::built::vehicle;

pub(super) const KMH: f32 = 1.0 / 3.6;

pub(super) struct Run {
    pub(super) pad: Pad,
    pub(super) dt: f32,
    pub(super) aids: Aids,
}

pub(super) fn keys(steer: f32, throttle: f32, brake: f32) -> DriveInput {
    DriveInput { steer, throttle, brake, ..DriveInput::default() }
}

pub(super) fn handbrake(steer: f32) -> DriveInput {
    DriveInput { steer, handbrake: true, ..DriveInput::default() }
}

/// A square of ground 2 km across, turned by `tilt` about the origin, in strips so that it has seams to cross.
pub(super) fn ground(tilt: Quat) -> Collision {
    let mut mesh = CollisionMesh::default();
    for strip in 0..=100_u16 {
        mesh.positions.extend([-1000.0, 1000.0].map(|x| tilt * Vec3::new(x, 0.0, f32::from(strip) * 20.0 - 1000.0)));
    }
    mesh.triangles = (0..100).flat_map(|it| [[0, 2, 1], [1, 2, 3]].map(|face| face.map(|at| 2 * it + at))).collect();
    mesh.surfaces = vec![0; 200];
    Collision { surfaces: vec!["ground".to_owned()], meshes: vec![mesh], solids: Vec::new() }
}

pub(super) fn ground_with(shape: Shape) -> Collision {
    Collision { solids: vec![Solid { shape, surface: 0 }], ..ground(Quat::IDENTITY) }
}

pub(super) fn surfaces(grip: f32) -> IndexMap<String, Surface> {
    IndexMap::from([("ground".to_owned(), Surface::new(grip, 0.012))])
}

impl Run {
    pub(super) fn level(name: &str, speed: f32) -> Self {
        Self::start(Pad::level_ground(STEP), STEP, name, Quat::IDENTITY, speed)
    }

    pub(super) fn on(collision: &Collision, name: &str, rotation: Quat, speed: f32) -> Self {
        Self::start(Pad::new(STEP, collision, &surfaces(1.0)), STEP, name, rotation, speed)
    }

    pub(super) fn start(mut pad: Pad, dt: f32, name: &str, rotation: Quat, speed: f32) -> Self {
        pad.add(&vehicle(name), Vec3::ZERO, rotation, speed).unwrap();
        Self { pad, dt, aids: Aids::default() }
    }

    pub(super) fn without(mut self, aids: &[&str]) -> Self {
        assert!(aids.iter().all(|aid| self.aids.set(aid, false)));
        self
    }

    pub(super) fn now(&self) -> Reading<'_> {
        self.pad.read(0)
    }

    pub(super) fn hold(&mut self, seconds: f32, input: DriveInput) -> &mut Self {
        self.watch(seconds, input, |_| 0.0);
        self
    }

    /// Holds `input`, and returns what `measure` gives after each step.
    pub(super) fn watch(&mut self, seconds: f32, input: DriveInput, measure: impl Fn(Reading) -> f32) -> Vec<f32> {
        let step = |_| {
            self.pad.step(&[DriveInput { aids: self.aids, ..input }]);
            measure(self.pad.read(0))
        };
        (0..(seconds / self.dt).round() as usize).map(step).collect()
    }

    pub(super) fn most(&mut self, seconds: f32, input: DriveInput, measure: impl Fn(Reading) -> f32) -> f32 {
        self.watch(seconds, input, measure).into_iter().fold(f32::MIN, f32::max)
    }
}

pub(super) fn slip_degrees(now: Reading) -> f32 {
    now.telemetry.slip_angle.abs().to_degrees()
}

pub(super) fn tilt_degrees(now: Reading) -> f32 {
    (now.rotation * Vec3::Y).angle_between(Vec3::Y).to_degrees()
}

pub(super) fn heading_degrees(now: Reading) -> f32 {
    paddock_sim::heading_of(now.rotation * Vec3::Z).to_degrees()
}

/// Prints a figure, for `--nocapture`, and checks it.
#[track_caller]
pub(super) fn expect(what: &str, figure: f32, range: impl std::ops::RangeBounds<f32> + std::fmt::Debug) {
    println!("{what}: {figure}");
    assert!(range.contains(&figure), "{what} is {figure}, outside {range:?}");
}

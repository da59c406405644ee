//! Wheeled vehicles on their own, with no riders and no race.

use glam::{Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::collision::{Collision, CollisionMesh};
use paddock_formats::model::GroupPose;
use paddock_formats::motion::ROLLING_RESISTANCE;
use paddock_formats::palette::Surface;
use paddock_formats::vehicle::Vehicle;
use paddock_vehicle::road_test::Host;
pub use paddock_vehicle::road_test::RoadTest;
use paddock_vehicle::{BodyState, Conditions};

use crate::locomotion::{Controls, Locomotion, Output};
use crate::physics::Physics;
use crate::wheeled::Car;
use crate::{DriveInput, Telemetry, Transform};

/// Half the side of [`Pad::level_ground`], in metres: room for any run to top speed.
const EXTENT: f32 = 40_000.0;

/// A place to test handling. Its vehicles are simulated as in the game, and numbered from 0 as they are added.
pub struct Pad {
    physics: Physics,
    cars: Vec<(Car, Telemetry, Vec<GroupPose>)>,
}

/// A vehicle on a [`Pad`], after a step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reading<'a> {
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    pub angular_velocity: Vec3,
    pub telemetry: &'a Telemetry,
    /// In the order of the model's groups.
    pub groups: &'a [GroupPose],
}

impl Pad {
    /// A surface that `surfaces` leaves out grips as dry tarmac does. `dt` is the step in seconds.
    pub fn new(dt: f32, collision: &Collision, surfaces: &IndexMap<String, Surface>) -> Self {
        Self { physics: Physics::new(dt, collision, surfaces), cars: Vec::new() }
    }

    /// Level, dry tarmac at height zero, as far as any vehicle goes.
    pub fn level_ground(dt: f32) -> Self {
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| Vec3::new(x, 0.0, z) * EXTENT);
        let mesh =
            CollisionMesh { positions: corners.to_vec(), triangles: vec![[0, 1, 2], [0, 2, 3]], surfaces: vec![0; 2] };
        let collision = Collision { surfaces: vec![String::new()], meshes: vec![mesh], solids: Vec::new() };
        let surface = Surface::new(1.0, ROLLING_RESISTANCE);
        Self::new(dt, &collision, &IndexMap::from([(String::new(), surface)]))
    }

    /// Adds a vehicle that is rolling forwards at `speed`, and returns its number. `None` if it is not wheeled.
    pub fn add(&mut self, vehicle: &Vehicle, position: Vec3, rotation: Quat, speed: f32) -> Option<usize> {
        let at = Transform { translation: position, rotation };
        let (mut car, mut telemetry) = (Car::new(&mut self.physics, vehicle, at).ok()?, Telemetry::default());
        car.put(&mut self.physics, at, speed);
        telemetry.speed = speed;
        self.cars.push((car, telemetry, vec![GroupPose::default(); vehicle.model.groups.len()]));
        Some(self.cars.len() - 1)
    }

    /// Advances by one step, with an input for each vehicle in order. Those past the end have no driver.
    pub fn step(&mut self, inputs: &[DriveInput]) {
        let conditions = Conditions::new(self.physics.dt());
        for (index, (car, ..)) in self.cars.iter_mut().enumerate() {
            let (input, driven) = (inputs.get(index).copied().unwrap_or_default(), index < inputs.len());
            let controls = Controls { input, driven, conditions, ..Controls::default() };
            car.plan(&self.physics, controls);
            car.before_physics(&mut self.physics, controls, conditions.dt);
        }
        self.physics.step();
        for (car, telemetry, groups) in &mut self.cars {
            car.after_physics(&self.physics, conditions.dt, &mut Output { telemetry, groups, events: &mut Vec::new() });
        }
    }

    /// # Panics
    /// If no vehicle has that number.
    pub fn read(&self, number: usize) -> Reading<'_> {
        let (car, telemetry, groups) = &self.cars[number];
        let body = &self.physics.world.bodies[car.body()];
        Reading {
            position: body.translation(),
            rotation: *body.rotation(),
            velocity: body.linvel(),
            angular_velocity: body.angvel(),
            telemetry,
            groups,
        }
    }
}

impl Host for Pad {
    fn start(vehicle: &Vehicle, position: Vec3, speed: f32, dt: f32) -> Option<Self> {
        let mut pad = Self::level_ground(dt);
        pad.add(vehicle, position, Quat::IDENTITY, speed).map(|_| pad)
    }

    fn advance(&mut self, input: DriveInput) {
        self.step(&[input]);
    }

    fn body(&self) -> BodyState {
        self.cars[0].0.state(&self.physics)
    }
}

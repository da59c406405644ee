//! Wheeled vehicles on their own, with no riders and no race.

use glam::{Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::collision::{Collision, CollisionMesh};
use paddock_formats::model::GroupPose;
use paddock_formats::motion::{Motion, ROLLING_RESISTANCE};
use paddock_formats::palette::Surface;
use paddock_formats::traits::Traits;
use paddock_formats::vehicle::Vehicle;
use rapier3d::prelude::Pose;

use crate::governor::Governor;
use crate::input::DriveInput;
use crate::physics::Physics;
use crate::race::Senses;
use crate::telemetry::Telemetry;
use crate::wheeled::Car;

/// Half the side of [`Pad::level_ground`], in metres: room for any run to top speed.
const EXTENT: f32 = 40_000.0;

/// A place to test handling. Its vehicles are simulated as in the game, and numbered from 0 as they are added.
pub struct Pad {
    physics: Physics,
    cars: Vec<(Car, Telemetry, Vec<GroupPose>)>,
    /// One for each car.
    governors: Vec<(Governor, Traits)>,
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
    /// In the order of the model's groups. Only the wheels' are posed.
    pub groups: &'a [GroupPose],
}

impl Pad {
    /// A surface that `surfaces` leaves out grips as dry tarmac does. `dt` is the step in seconds.
    pub fn new(dt: f32, collision: &Collision, surfaces: &IndexMap<String, Surface>) -> Self {
        Self { physics: Physics::new(dt, collision, surfaces), cars: Vec::new(), governors: Vec::new() }
    }

    /// Level, dry tarmac at height zero, as far as any vehicle goes.
    pub fn level_ground(dt: f32) -> Self {
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| Vec3::new(x, 0.0, z) * EXTENT);
        let mesh =
            CollisionMesh { positions: corners.to_vec(), triangles: vec![[0, 1, 2], [0, 2, 3]], surfaces: vec![0; 2] };
        let collision = Collision { surfaces: vec![String::new()], meshes: vec![mesh], solids: Vec::new() };
        let surface = Surface { grip: 1.0, drag: ROLLING_RESISTANCE, sliding: Vec::new(), rolling: Vec::new() };
        Self::new(dt, &collision, &IndexMap::from([(String::new(), surface)]))
    }

    /// Adds a vehicle that is rolling forwards at `speed`, and returns its number. `None` if it is not wheeled.
    pub fn add(&mut self, vehicle: &Vehicle, position: Vec3, rotation: Quat, speed: f32) -> Option<usize> {
        let Motion::Wheeled(spec) = &vehicle.motion else { return None };
        let pose = Pose::from_parts(position, rotation);
        let mut car = Car::new(&mut self.physics, vehicle, spec, pose);
        car.put(&mut self.physics, pose, speed);
        let telemetry = Telemetry { speed, ..Telemetry::default() };
        self.cars.push((car, telemetry, vec![GroupPose::default(); vehicle.model.groups.len()]));
        self.governors.push((Governor::default(), vehicle.traits));
        Some(self.cars.len() - 1)
    }

    /// Advances by one step, with an input for each vehicle in order. Those past the end have no driver.
    pub fn step(&mut self, inputs: &[DriveInput]) {
        for (index, ((car, telemetry, _), (governor, traits))) in
            self.cars.iter_mut().zip(&mut self.governors).enumerate()
        {
            let input = inputs.get(index).map(|input| input.clamped());
            let restraint = governor.step(traits, (&input.unwrap_or_default(), telemetry), 1.0, 0.0, self.physics.dt());
            car.drive(&mut self.physics, input, &restraint);
        }
        self.physics.step();
        for (car, telemetry, groups) in &mut self.cars {
            car.show(&self.physics, telemetry, groups);
        }
    }

    /// # Panics
    /// If no vehicle has that number.
    pub fn read(&self, number: usize) -> Reading<'_> {
        let (car, telemetry, groups) = &self.cars[number];
        let body = &self.physics.world.bodies[car.handle()];
        Reading {
            position: body.translation(),
            rotation: *body.rotation(),
            velocity: body.linvel(),
            angular_velocity: body.angvel(),
            telemetry,
            groups,
        }
    }

    pub(super) fn senses(&self, number: usize) -> Senses {
        Senses::of(&self.physics.world.bodies[self.cars[number].0.handle()])
    }
}

//! The least that a host can be: one rigid body, semi-implicit Euler, and no collision but the wheels'.

use std::sync::Arc;

use glam::{Quat, Vec3};
use paddock_formats::vehicle::Vehicle;
use paddock_vehicle::road_test::Host;
use paddock_vehicle::{
    BodyState, Conditions, DriveInput, Ground, GroundMaterial, Transform, Triangle, VehicleInstance,
};

#[derive(Clone)]
pub(super) struct Euler {
    pub(super) vehicle: VehicleInstance,
    pub(super) body: BodyState,
    pub(super) conditions: Conditions,
}

/// Level, at height zero.
pub(super) fn floor() -> [Triangle; 1] {
    let corners = [Vec3::new(-4e4, 0.0, -4e4), Vec3::new(0.0, 0.0, 4e4), Vec3::new(4e4, 0.0, -4e4)];
    [Triangle { corners, material: GroundMaterial::default() }]
}

impl Euler {
    pub(super) fn new(vehicle: Arc<Vehicle>, body: BodyState, dt: f32) -> Option<Self> {
        Some(Self { vehicle: VehicleInstance::new(vehicle).ok()?, body, conditions: Conditions::new(dt) })
    }

    /// The first half of a step. The caller updates the vehicle.
    pub(super) fn integrate(&mut self, input: DriveInput) {
        let (forces, dt) = (self.vehicle.step(&self.body, &self.conditions, Some(input)), self.conditions.dt);
        let (spec, body) = (self.vehicle.controller().spec(), &mut self.body);
        let turn = body.transform.rotation;
        body.velocity =
            forces.velocity.unwrap_or(body.velocity) + (self.conditions.gravity + forces.force / spec.mass) * dt;
        body.angular_velocity = forces.angular_velocity.unwrap_or(body.angular_velocity)
            + turn * (turn.inverse() * forces.torque / spec.inertia) * dt;
        let centre = body.transform.point(spec.centre_of_mass) + body.velocity * dt;
        let rotation = (Quat::from_scaled_axis(body.angular_velocity * dt) * turn).normalize();
        body.transform = Transform { translation: centre - rotation * spec.centre_of_mass, rotation };
    }

    /// The second half, for a host that casts rays. `plane` gives a point of the ground near a hub, and its normal.
    pub(super) fn cast(&mut self, plane: impl Fn(Vec3) -> (Vec3, Vec3)) {
        let wheels = self.vehicle.controller().probes(&self.body);
        let contacts: Vec<_> = wheels
            .map(|wheel| {
                let (point, normal) = plane(wheel.hub);
                let distance = (wheel.hub - point).dot(normal) / wheel.up.dot(normal);
                let hit = (0.0..wheel.ray_length()).contains(&distance).then(|| wheel.hub - wheel.up * distance)?;
                wheel.touch_plane(hit, normal, GroundMaterial::default())
            })
            .collect();
        self.vehicle.update(&self.body, Ground::Contacts(&contacts), None, self.conditions.dt);
    }
}

impl Host for Euler {
    fn start(vehicle: &Vehicle, position: Vec3, speed: f32, dt: f32) -> Option<Self> {
        let body = BodyState::new(Transform::upright(position, 0.0), Vec3::Z * speed, Vec3::ZERO);
        let mut host = Self::new(Arc::new(vehicle.clone()), body, dt)?;
        host.vehicle.reset(&body, Ground::Triangles(&floor()));
        Some(host)
    }

    fn advance(&mut self, input: DriveInput) {
        self.integrate(input);
        self.vehicle.update(&self.body, Ground::Triangles(&floor()), None, self.conditions.dt);
    }

    fn body(&self) -> BodyState {
        self.body
    }
}

/// The same, with a ray for each wheel.
pub(super) struct RayCast(Euler);

impl Host for RayCast {
    fn start(vehicle: &Vehicle, position: Vec3, speed: f32, dt: f32) -> Option<Self> {
        Euler::start(vehicle, position, speed, dt).map(Self)
    }

    fn advance(&mut self, input: DriveInput) {
        self.0.integrate(input);
        self.0.cast(|_| (Vec3::ZERO, Vec3::Y));
    }

    fn body(&self) -> BodyState {
        self.0.body
    }
}

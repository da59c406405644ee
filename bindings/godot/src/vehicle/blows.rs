//! What the body hits, and the guard that keeps it from passing through that.

use glam::Vec3;
use godot::classes::{
    PhysicsDirectBodyState3D, PhysicsRayQueryParameters3D, PhysicsServer3D, ProjectSettings, RigidBody3D,
};
use godot::prelude::*;
use paddock_formats::model::Bounds;
use paddock_vehicle::{BodyContact, BodyState};

use crate::convert::Convert;

/// In metres. A body that goes no further than this into a wall in one step is pushed back out of the same side.
const DEEPEST: f32 = 0.2;

pub(super) struct Blows {
    bounds: Bounds,
    /// For the guard, which stands in for `continuous_cd` under Godot Physics. That one takes away the whole of the
    /// velocity, so a car that brushes a rail would stop.
    ray: Option<Gd<PhysicsRayQueryParameters3D>>,
    /// The velocity that the body would now have if it had touched nothing.
    expected: Option<Vec3>,
    /// Where the guard stopped it in the last step, and the wall's normal.
    stopped: Option<[Vec3; 2]>,
}

impl Blows {
    pub(super) fn new(body: &Gd<RigidBody3D>, bounds: Bounds) -> Self {
        let engine = ProjectSettings::singleton().get_setting_with_override("physics/3d/physics_engine").to_string();
        let is_godots_own = ["DEFAULT", "GodotPhysics3D"].contains(&engine.as_str());
        let ray = (is_godots_own && body.is_using_continuous_collision_detection()).then(|| {
            PhysicsServer3D::singleton().body_set_enable_continuous_collision_detection(body.get_rid(), false);
            let mut ray = PhysicsRayQueryParameters3D::new_gd();
            ray.set_exclude(&array![body.get_rid()]);
            ray
        });
        Self { bounds, ray, expected: None, stopped: None }
    }

    pub(super) fn forget(&mut self) {
        (self.expected, self.stopped) = (None, None);
    }

    /// The hardest contact of the last step. Its impulse is the momentum that nothing else accounts for, since Godot
    /// Physics reports impulses a step late, and Jolt's are estimates.
    pub(super) fn contact(
        &self,
        state: &Gd<PhysicsDirectBodyState3D>,
        body: &BodyState,
        mass: f32,
    ) -> Option<BodyContact> {
        let change = body.velocity - self.expected?;
        let along = |index: &i32| state.get_contact_local_normal(*index).convert().dot(change);
        // Despite their names, Godot's "local" points, normals and velocities are in the world's frame.
        let reported = (0..state.get_contact_count()).max_by(|a, b| along(a).total_cmp(&along(b))).map(|index| {
            let over = state.get_contact_local_velocity_at_position(index)
                - state.get_contact_collider_velocity_at_position(index);
            [state.get_contact_local_position(index), state.get_contact_local_normal(index), over].map(Convert::convert)
        });
        let [point, normal, velocity] =
            reported.or(self.stopped.map(|[point, normal]| [point, normal, body.velocity]))?;
        Some(BodyContact { point, normal, velocity, impulse: mass * change.length() })
    }

    /// After the forces have been applied, which will give the body this `acceleration`.
    pub(super) fn look_ahead(
        &mut self,
        state: &mut Gd<PhysicsDirectBodyState3D>,
        body: &BodyState,
        acceleration: Vec3,
        mask: u32,
        dt: f32,
    ) {
        let velocity: Vec3 = state.get_linear_velocity().convert();
        (self.expected, self.stopped) = (Some(velocity + acceleration * dt), None);
        let Some(ray) = self.ray.as_mut().filter(|_| velocity.length() * dt > DEEPEST) else { return };
        // Far enough to see a wall that a corner meets at a slant.
        let centre = state.get_transform().origin + state.get_center_of_mass();
        let reach = velocity * dt + velocity.normalize() * self.bounds.min.distance(self.bounds.max);
        ray.set_from(centre);
        ray.set_to(centre + reach.convert());
        ray.set_collision_mask(mask);
        let hit = state.get_space_state().intersect_ray(&*ray);
        let is_still = hit.get("collider").is_some_and(|it| it.try_to::<Gd<RigidBody3D>>().is_err());
        let [Some(point), Some(normal)] =
            ["position", "normal"].map(|key| Some(hit.get(key)?.try_to::<Vector3>().ok()?.convert()))
        else {
            return;
        };
        let nearest = Vec3::select(
            (body.transform.rotation.inverse() * normal).cmplt(Vec3::ZERO),
            self.bounds.max,
            self.bounds.min,
        );
        let gap = (body.transform.point(nearest) - point).dot(normal).max(0.0);
        let excess = -velocity.dot(normal) - (gap + DEEPEST) / dt;
        if is_still && excess > 0.0 {
            state.set_linear_velocity((velocity + normal * excess).convert());
            self.stopped = Some([point, normal]);
        }
    }
}

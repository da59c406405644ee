//! Where a round wheel meets the level.
//!
//! A ray finds a kerb only once the hub is over it, and sinks into a ramp. So each nearby triangle is cut by the
//! wheel's plane, and the wheel's circle is lowered onto the cut. That is exact, and cheaper than a shape cast.

use glam::{Vec2, Vec3};
use paddock_formats::collision::CollisionMesh;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::prelude::{Aabb, Pose, SharedShape, TypedShape};

/// The cosine of the steepest face that carries a wheel, 70 degrees. Steeper ones are walls, which the body meets.
const STEEPEST: f32 = 0.35;
/// How far ahead of its hub a wheel can touch, in radii. Further up its side, it could not climb.
const REACH: f32 = 0.85;
/// Facets round a curved solid.
const FACETS: u32 = 12;

pub(crate) struct Ground {
    faces: Vec<Face>,
    bvh: Bvh,
}

struct Face {
    corners: [Vec3; 3],
    /// Upward.
    normal: Vec3,
    surface: u16,
}

/// A wheel with its suspension at rest. The three directions are unit vectors at right angles.
pub(crate) struct WheelPlane {
    pub(crate) hub: Vec3,
    pub(crate) forward: Vec3,
    pub(crate) up: Vec3,
    pub(crate) left: Vec3,
    pub(crate) radius: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    /// How far above its resting place the hub is when the tyre touches.
    pub(crate) rise: f32,
    pub(crate) point: Vec3,
    /// Of the face that is touched.
    pub(crate) normal: Vec3,
    /// Where the tyre is on an edge: the rise of the hub for each metre that it rolls on.
    pub(crate) edge_slope: Option<f32>,
    pub(crate) surface: u16,
}

fn facets(shape: &SharedShape) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => cuboid.to_trimesh(),
        TypedShape::Ball(ball) => ball.to_trimesh(FACETS, FACETS / 2),
        TypedShape::Capsule(capsule) => capsule.to_trimesh(FACETS, FACETS / 2),
        TypedShape::Cylinder(cylinder) => cylinder.to_trimesh(FACETS),
        TypedShape::ConvexPolyhedron(hull) => hull.to_trimesh(),
        _ => Default::default(),
    }
}

impl Ground {
    pub(super) fn new(meshes: &[CollisionMesh], solids: &[(Pose, SharedShape, u16)]) -> Self {
        let mut faces = Vec::new();
        let mut add = |corners @ [a, b, c]: [Vec3; 3], surface: u16| {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            // Either side may be up, since imported meshes are wound either way.
            if normal.y.abs() >= STEEPEST {
                faces.push(Face { corners, normal: normal * normal.y.signum(), surface });
            }
        };
        for mesh in meshes {
            for (triangle, surface) in mesh.triangles.iter().zip(&mesh.surfaces) {
                add(triangle.map(|index| mesh.positions[index as usize]), *surface);
            }
        }
        for (pose, shape, surface) in solids {
            let (positions, triangles) = facets(shape);
            for triangle in triangles {
                add(triangle.map(|index| pose.transform_point(positions[index as usize])), *surface);
            }
        }
        let bounds = faces.iter().map(|face| Aabb::from_points(face.corners));
        Self { bvh: Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate()), faces }
    }

    /// Fills `nearby` with the faces that may lie between the corners `min` and `max`.
    pub(crate) fn gather(&self, min: Vec3, max: Vec3, nearby: &mut Vec<u32>) {
        nearby.clear();
        nearby.extend(self.bvh.intersect_aabb(&Aabb::new(min, max)));
    }

    /// The highest of the `nearby` faces that the wheel touches within `droop` below its resting place.
    pub(crate) fn footing(&self, nearby: &[u32], wheel: &WheelPlane, droop: f32) -> Option<Footing> {
        let touches = nearby.iter().filter_map(|&index| self.faces[index as usize].touch(wheel));
        touches.filter(|footing| footing.rise > -droop).max_by(|a, b| a.rise.total_cmp(&b.rise))
    }
}

impl Face {
    fn touch(&self, wheel: &WheelPlane) -> Option<Footing> {
        let corners = self.corners.map(|corner| corner - wheel.hub);
        let sides = corners.map(|corner| corner.dot(wheel.left));
        let lone = match sides.map(|side| side > 0.0) {
            [a, b, c] if a == b && b == c => return None,
            [_, b, c] if b == c => 0,
            [a, _, c] if a == c => 1,
            _ => 2,
        };
        let [one, other] = [(lone + 1) % 3, (lone + 2) % 3].map(|far| {
            let crossing = corners[lone].lerp(corners[far], sides[lone] / (sides[lone] - sides[far]));
            crossing.dot(wheel.forward)
        });
        let reach = REACH * wheel.radius;
        let (back, front) = (one.min(other).max(-reach), one.max(other).min(reach));
        let normal = Vec2::new(self.normal.dot(wheel.forward), self.normal.dot(wheel.up));
        if back > front || normal.y < STEEPEST {
            return None;
        }
        // The hub's height is concave in the touching point's place, so it is greatest at the tangent point or at
        // the end of the cut that is nearest to it.
        let tangent = -wheel.radius * normal.x / normal.length();
        let ahead = tangent.clamp(back, front);
        let height = (corners[0].dot(self.normal) - ahead * normal.x) / normal.y;
        let below_hub = (wheel.radius * wheel.radius - ahead * ahead).sqrt();
        // What is above the hub is a roof or a rail.
        (height < 0.0).then(|| Footing {
            rise: height + below_hub,
            point: wheel.hub + wheel.forward * ahead + wheel.up * height,
            normal: self.normal,
            edge_slope: (ahead != tangent).then(|| ahead / below_hub),
            surface: self.surface,
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;

    const RADIUS: f32 = 0.35;

    fn footing_on(pose: Pose, half_size: Vec3) -> Option<Footing> {
        let ground = Ground::new(&[], &[(pose, SharedShape::cuboid(half_size.x, half_size.y, half_size.z), 0)]);
        let mut nearby = Vec::new();
        ground.gather(Vec3::NEG_ONE, Vec3::ONE, &mut nearby);
        let wheel = WheelPlane { hub: Vec3::Y * RADIUS, forward: Vec3::Z, up: Vec3::Y, left: Vec3::X, radius: RADIUS };
        ground.footing(&nearby, &wheel, 0.1)
    }

    #[test]
    fn a_wheel_stands_tangent_to_a_ramp_instead_of_sinking_into_it() {
        let slope = 30_f32.to_radians();
        let turn = Quat::from_rotation_x(-slope);
        let footing = footing_on(Pose::from_parts(turn * Vec3::NEG_Y, turn), Vec3::new(5.0, 1.0, 5.0)).unwrap();
        assert!((footing.rise - RADIUS * (1.0 / libm::cosf(slope) - 1.0)).abs() < 1e-5, "{footing:?}");
        assert!((footing.point.z - RADIUS / 2.0).abs() < 1e-5);
    }

    #[test]
    fn a_wheel_meets_a_kerb_before_its_hub_is_over_it() {
        let footing = footing_on(Pose::translation(0.0, 0.0, 1.21), Vec3::new(1.0, 0.1, 1.0)).unwrap();
        assert!((footing.rise - 0.03).abs() < 1e-5, "{footing:?}");
        assert!((footing.edge_slope.unwrap() - 0.75).abs() < 1e-4);
    }

    #[test]
    fn a_roof_and_ground_out_of_reach_carry_nothing() {
        assert!(footing_on(Pose::translation(0.0, 0.6, 0.0), Vec3::new(1.0, 0.1, 1.0)).is_none());
        assert!(footing_on(Pose::translation(0.0, -0.25, 0.0), Vec3::new(1.0, 0.1, 1.0)).is_none());
    }
}

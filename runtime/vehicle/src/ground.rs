//! Where a round wheel meets the ground.
//!
//! A ray finds a kerb only once the hub is over it, and sinks into a ramp. So each nearby triangle is cut by the
//! wheel's plane, and the wheel's circle is lowered onto the cut. That is exact, and cheaper than a shape cast.

use glam::{Vec2, Vec3};
use paddock_formats::motion::ROLLING_RESISTANCE;
use paddock_formats::palette::Surface;
use serde::{Deserialize, Serialize};

use crate::scalar::Bounded;

/// The cosine of the steepest face that carries a wheel, 70 degrees. Steeper ones are walls, which the body meets.
const STEEPEST: f32 = 0.35;
/// How far ahead of its hub a wheel can touch, in radii. Further up its side, it could not climb.
const REACH: f32 = 0.85;

/// What the host knows of the ground under the wheels.
#[derive(Clone, Copy, Debug)]
pub enum Ground<'a> {
    /// All that may lie within [`crate::Controller::ground_bounds`]. More do no harm.
    Triangles(&'a [Triangle]),
    /// One for each of [`crate::Controller::probes`].
    Contacts(&'a [Option<WheelContact>]),
}

/// What the ground is like to drive on. The default is dry tarmac.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[repr(C)]
pub struct GroundMaterial {
    /// Multiplies a tyre's friction.
    pub grip: f32,
    /// Rolling resistance, as a share of the wheel's load.
    pub drag: f32,
    /// The host's number for it, which comes back in the telemetry, and chooses the effects at the tyre.
    pub surface: u16,
}

/// In the level's frame. Either side may be up, since imported meshes are wound either way.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[repr(C)]
pub struct Triangle {
    pub corners: [Vec3; 3],
    #[serde(default)]
    pub material: GroundMaterial,
}

/// A wheel with its suspension at rest, in the level's frame. The three directions are unit vectors at right angles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct WheelProbe {
    pub hub: Vec3,
    pub forward: Vec3,
    pub up: Vec3,
    pub left: Vec3,
    pub radius: f32,
    /// How far the hub can drop.
    pub droop: f32,
}

/// Where a tyre touches the ground. A [`WheelProbe`] finds it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WheelContact {
    /// How far above its resting place the hub is.
    pub rise: f32,
    pub point: Vec3,
    /// Of the face that is touched.
    pub normal: Vec3,
    /// Where the tyre is on an edge: the rise of the hub for each metre that it rolls on.
    pub edge_slope: Option<f32>,
    pub material: GroundMaterial,
}

impl Default for GroundMaterial {
    fn default() -> Self {
        Self { grip: 1.0, drag: ROLLING_RESISTANCE, surface: 0 }
    }
}

impl GroundMaterial {
    pub fn of(surface: &Surface, number: u16) -> Self {
        Self { grip: surface.grip, drag: surface.drag, surface: number }
    }
}

impl Triangle {
    /// Its upward normal, unless it is too steep to carry a wheel.
    pub fn floor_normal(&self) -> Option<Vec3> {
        let [a, b, c] = self.corners;
        upward((b - a).cross(c - a))
    }
}

fn upward(normal: Vec3) -> Option<Vec3> {
    let normal = normal.normalize_or_zero();
    (normal.y.abs() >= STEEPEST).then(|| normal * normal.y.signum())
}

impl WheelProbe {
    /// How far to cast a ray from `hub`, against `up`, to find ground that the tyre could touch on a 45 degree slope.
    pub fn ray_length(&self) -> f32 {
        self.radius * std::f32::consts::SQRT_2 + self.droop
    }

    /// The highest of the `triangles` that the tyre can touch.
    pub fn touch_triangles<'a>(&self, triangles: impl IntoIterator<Item = &'a Triangle>) -> Option<WheelContact> {
        triangles.into_iter().filter_map(|triangle| self.touch(triangle)).max_by(|a, b| a.rise.total_cmp(&b.rise))
    }

    /// For a host that casts a ray or a shape: takes the ground for a plane through the `point` that was hit.
    pub fn touch_plane(&self, point: Vec3, normal: Vec3, material: GroundMaterial) -> Option<WheelContact> {
        let reach = REACH * self.radius;
        self.lower(point - self.hub, upward(normal)?, [-reach, reach], material)
    }

    fn touch(&self, triangle: &Triangle) -> Option<WheelContact> {
        let corners = triangle.corners.map(|corner| corner - self.hub);
        let sides = corners.map(|corner| corner.dot(self.left));
        let lone = match sides.map(|side| side > 0.0) {
            [a, b, c] if a == b && b == c => return None,
            [_, b, c] if b == c => 0,
            [a, _, c] if a == c => 1,
            _ => 2,
        };
        let [one, other] = [(lone + 1) % 3, (lone + 2) % 3].map(|far| {
            let crossing = corners[lone].lerp(corners[far], sides[lone] / (sides[lone] - sides[far]));
            crossing.dot(self.forward)
        });
        let reach = REACH * self.radius;
        let (back, front) = (one.min(other).max(-reach), one.max(other).min(reach));
        if back > front {
            return None;
        }
        self.lower(corners[0], triangle.floor_normal()?, [back, front], triangle.material)
    }

    /// Lowers the wheel onto a plane through `on_plane`, which is from the hub, between two distances ahead of the hub.
    fn lower(
        &self,
        on_plane: Vec3,
        face: Vec3,
        [back, front]: [f32; 2],
        material: GroundMaterial,
    ) -> Option<WheelContact> {
        let normal = Vec2::new(face.dot(self.forward), face.dot(self.up));
        if normal.y < STEEPEST {
            return None;
        }
        // The hub's height is concave in the touching point's place, so it is greatest at the tangent point or at
        // the end of the cut that is nearest to it.
        let tangent = -self.radius * normal.x / normal.length();
        let ahead = tangent.bounded(back, front);
        let height = (on_plane.dot(face) - ahead * normal.x) / normal.y;
        let below_hub = (self.radius * self.radius - ahead * ahead).sqrt();
        // What is above the hub is a roof or a rail.
        (height < 0.0 && height + below_hub > -self.droop).then(|| WheelContact {
            rise: height + below_hub,
            point: self.hub + self.forward * ahead + self.up * height,
            normal: face,
            edge_slope: (ahead != tangent).then(|| ahead / below_hub),
            material,
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;

    const RADIUS: f32 = 0.35;
    const WHEEL: WheelProbe = WheelProbe {
        hub: Vec3::new(0.0, RADIUS, 0.0),
        forward: Vec3::Z,
        up: Vec3::Y,
        left: Vec3::X,
        radius: RADIUS,
        droop: 0.1,
    };

    /// On a square 2 m across.
    fn touch(centre: Vec3, tilt: Quat) -> Option<WheelContact> {
        let [a, b, c, d] =
            [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| centre + tilt * Vec3::new(x, 0.0, z));
        WHEEL.touch_triangles(&[[a, b, c], [a, d, c]].map(|corners| Triangle { corners, material: Default::default() }))
    }

    #[test]
    fn a_wheel_stands_tangent_to_a_ramp_whether_that_is_triangles_or_a_rays_hit() {
        let slope = 30_f32.to_radians();
        let tilt = Quat::from_rotation_x(-slope);
        for contact in [touch(Vec3::ZERO, tilt), WHEEL.touch_plane(Vec3::ZERO, tilt * Vec3::Y, Default::default())] {
            let contact = contact.unwrap();
            assert!((contact.rise - RADIUS * (1.0 / libm::cosf(slope) - 1.0)).abs() < 1e-5, "{contact:?}");
            assert!((contact.point.z - RADIUS / 2.0).abs() < 1e-5);
        }
    }

    #[test]
    fn a_wheel_meets_a_kerb_before_its_hub_is_over_it() {
        let contact = touch(Vec3::new(0.0, 0.1, 1.21), Quat::IDENTITY).unwrap();
        assert!((contact.rise - 0.03).abs() < 1e-5, "{contact:?}");
        assert!((contact.edge_slope.unwrap() - 0.75).abs() < 1e-4);
    }

    #[test]
    fn a_roof_a_wall_and_ground_out_of_reach_carry_nothing() {
        assert_eq!(touch(Vec3::Y * 0.5, Quat::IDENTITY), None);
        assert_eq!(touch(Vec3::Z * 0.2, Quat::from_rotation_x(-1.4)), None);
        assert_eq!(touch(Vec3::Y * -0.15, Quat::IDENTITY), None);
        assert_eq!(WHEEL.touch_plane(Vec3::NAN, Vec3::Y, Default::default()), None);
    }
}

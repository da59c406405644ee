//! The points of view in a frame: the camera's, the probe's, the sun's for each cascade, and one from above.

use glam::camera::rh::proj::directx::{orthographic, perspective};
use glam::camera::rh::view::look_to_mat4;
use glam::{Mat4, Vec3, Vec4};

use super::quality::Settings;
use super::scene::Camera;
use crate::model::Aabb;

/// Metres from the middle of a shadow map's volume to its top: what is nearer the light casts no shadow.
const CASTER_REACH: f32 = 400.0;

/// Metres from the middle of the overhead map to its edge.
const OVERHEAD_RADIUS: f32 = 110.0;

/// Metres beyond which scenery is not mirrored.
const PROBE_RANGE: f32 = 300.0;

/// How far a shape may stray from the truth: `fixed` metres, and `per_metre` for each metre from the eye.
/// In a shadow map, `fixed` is the side of a texel.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    pub(super) fixed: f32,
    pub(super) per_metre: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Camera,
    Probe,
    Shadow,
}

pub(super) struct View {
    pub(super) purpose: Purpose,
    /// From a position relative to the eye.
    pub(super) to_clip: Mat4,
    pub(super) eye: Vec3,
    pub(super) tolerance: Tolerance,

    planes: [Vec4; 6],
}

impl View {
    fn new(to_clip: Mat4, eye: Vec3, tolerance: Tolerance, purpose: Purpose) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        Self { to_clip, eye, tolerance, purpose, planes: [w + x, w - x, w + y, w - y, z, w - z] }
    }

    pub(super) fn camera(camera: &Camera, size: [u32; 2], settings: &Settings) -> Self {
        let aspect = size[0] as f32 / size[1] as f32;
        let pixel = 2.0 * camera.half_extent(aspect).y / size[1] as f32;
        let tolerance = Tolerance { fixed: 0.0, per_metre: pixel * settings.detail_pixels };
        Self::new(camera.to_clip(aspect), camera.position, tolerance, Purpose::Camera)
    }

    /// One face of the cube round `focus`.
    pub(super) fn probe(eye: Vec3, focus: Vec3, (forward, up): (Vec3, Vec3), settings: &Settings) -> Self {
        let projection = perspective(std::f32::consts::FRAC_PI_2, 1.0, PROBE_RANGE, 0.2);
        let tolerance = Tolerance { fixed: 0.05, per_metre: 4.0 / settings.probe_size as f32 };
        Self::new(projection * look_to_mat4(focus - eye, forward, up), eye, tolerance, Purpose::Probe)
    }

    /// The overhead view, then each cascade.
    pub(super) fn shadows(camera: &Camera, aspect: f32, sun: Vec3, settings: &Settings) -> Vec<Self> {
        let (eye, forward, size) = (camera.position, camera.forward(), settings.shadow_size);
        let overhead = Self::parallel(eye, forward * OVERHEAD_RADIUS * 0.6, OVERHEAD_RADIUS, Vec3::Y, size);
        // Cascades are chosen by range, so each covers a cone with a round end. The sphere round that has one
        // radius wherever the camera turns. The angle moves in steps, or a zoom with speed would make edges crawl.
        let half_angle = (libm::atanf(camera.half_extent(aspect).length()) / 0.15).ceil() * 0.15;
        let (sine, cosine) = libm::sincosf(half_angle.clamp(std::f32::consts::FRAC_PI_4, std::f32::consts::FRAC_PI_2));
        let cascade = |end: &f32| Self::parallel(eye, forward * end * cosine, end * sine * 1.02, sun, size);
        std::iter::once(overhead).chain(settings.cascade_ends.iter().map(cascade)).collect()
    }

    /// Looks along `-to_light` at a sphere, whose `centre` is relative to the eye. It moves in whole texels, so
    /// that the edges of shadows stay still as the camera moves.
    fn parallel(eye: Vec3, centre: Vec3, radius: f32, to_light: Vec3, size: u32) -> Self {
        let turn = look_to_mat4(Vec3::ZERO, -to_light, if to_light.y.abs() > 0.99 { Vec3::Z } else { Vec3::Y });
        let texel = 2.0 * radius / size as f32;
        let origin = turn.as_dmat4().transform_point3(eye.as_dvec3());
        let wanted = origin + turn.transform_point3(centre).as_dvec3();
        let middle = ((wanted / f64::from(texel)).round() * f64::from(texel) - origin).as_vec3();
        // The far plane comes first, since depth is reversed.
        let projection = orthographic(-radius, radius, -radius, radius, radius, -radius - CASTER_REACH);
        let tolerance = Tolerance { fixed: texel, per_metre: 0.0 };
        Self::new(projection * Mat4::from_translation(-middle) * turn, eye, tolerance, Purpose::Shadow)
    }

    /// From a position relative to the eye, to texture coordinates and depth.
    pub(super) fn to_texture(&self) -> Mat4 {
        Mat4::from_translation(Vec3::new(0.5, 0.5, 0.0)) * Mat4::from_scale(Vec3::new(0.5, -0.5, 1.0)) * self.to_clip
    }

    pub(super) fn sees(&self, bounds: Aabb) -> bool {
        let (centre, half) = (bounds.centre() - self.eye, bounds.half());
        self.planes.iter().all(|plane| plane.truncate().dot(centre) + plane.w >= -plane.truncate().abs().dot(half))
    }

    /// How far the shape within `bounds` may stray, in metres.
    pub(super) fn error_at(&self, bounds: Aabb) -> f32 {
        self.tolerance.fixed + self.tolerance.per_metre * bounds.distance_to(self.eye)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Quality;

    const SUN: Vec3 = Vec3::new(0.48, 0.6, 0.64);

    #[test]
    fn a_point_keeps_its_place_within_a_shadow_texel_as_the_camera_moves_and_turns() {
        let settings = Quality::High.settings();
        let point = Vec3::new(2003.0, 1.0, -1498.0);
        let places = (0..40).map(|step| {
            let eye = point + Vec3::new(-3.0 + 0.0137 * step as f32, 1.0, -2.0);
            let camera = Camera::looking_at(eye, point + Vec3::Z * 0.1 * step as f32, 1.0);
            let cascade = &View::shadows(&camera, 16.0 / 9.0, SUN, &settings)[1];
            (cascade.to_texture().transform_point3(point - eye) * settings.shadow_size as f32).truncate()
        });
        let places: Vec<_> = places.collect();
        assert!(places[0].distance(places[39]) > 10.0, "the map should follow the camera");
        for place in &places {
            let moved = *place - places[0];
            assert!((moved - moved.round()).length() < 0.01, "it moved by {moved} texels");
        }
    }

    #[test]
    fn each_cascade_covers_all_that_the_camera_sees_within_its_range() {
        let settings = Quality::High.settings();
        for (fov_y, aspect) in [(0.4, 1.0), (1.0, 16.0 / 9.0), (1.4, 32.0 / 9.0)] {
            let camera = Camera::looking_at(Vec3::new(5.0, 2.0, 9.0), Vec3::ZERO, fov_y);
            let (views, half) = (View::shadows(&camera, aspect, SUN, &settings), camera.half_extent(aspect));
            for (view, end) in views[1..].iter().zip(settings.cascade_ends) {
                for (x, y, share) in
                    [(0.0, 0.0, 0.0), (0.0, 0.0, 1.0), (1.0, 1.0, 1.0), (-1.0, 1.0, 1.0), (1.0, -1.0, 0.5)]
                {
                    let seen = camera.rotation * Vec3::new(x * half.x, y * half.y, 1.0).normalize() * end * share;
                    let at = view.to_texture().transform_point3(seen);
                    assert!(at.min_element() >= 0.0 && at.max_element() <= 1.0, "{at} at {end} m, with {fov_y} rad");
                }
            }
        }
    }
}

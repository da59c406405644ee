//! A full-face helmet. Its visor, stripe and vents are patches that stand a little proud of the shell.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, FloatExt, Quat, Vec2, Vec3};
use paddock_formats::pose::Bone;

use super::surface::{Surface, fade, rigid};
use super::{Drawing, Paint};

/// From the head's joint.
const CENTRE: Vec3 = Vec3::new(0.0, 0.077, 0.012);
const RADII: Vec3 = Vec3::new(0.112, 0.128, 0.134);

/// The direction at a bearing from straight ahead and an elevation.
fn direction(bearing: f32, elevation: f32) -> Vec3 {
    Quat::from_rotation_y(bearing) * Quat::from_rotation_x(-elevation) * Vec3::Z
}

/// The shell in a unit direction: a dome over straighter sides, with a chin bar.
fn shell(towards: Vec3) -> Vec3 {
    let power = 2.0 + 1.1 * fade(0.1, -0.6, towards.y);
    let size = libm::powf(towards.y.abs(), power) + libm::powf(towards.with_y(0.0).length(), power);
    let chin = 0.17 * fade(0.6, 1.0, towards.dot(direction(0.0, -0.62)));
    towards * RADII * (1.0 + chin) / libm::powf(size, 1.0 / power)
}

/// A rounded rectangle, as rings from its middle out. `towards` maps it from -1 to 1 each way onto directions.
/// It stands `lift` off the shell, with a wall down to it.
fn patch(towards: &dyn Fn(Vec2) -> Vec3, lift: f32, rings: usize, around: usize) -> Vec<Vec<Vec3>> {
    let ring = |share: f32, lift: f32| {
        let point = |column: usize| {
            let outline = Vec2::from_angle(TAU * column as f32 / around as f32);
            let cubed = outline * outline * outline;
            let point = shell(towards(outline * share / libm::powf(cubed.length_squared(), 1.0 / 6.0)));
            point + point.normalize() * lift
        };
        (0..around).map(point).collect()
    };
    let face = (0..=rings).map(|row| ring(row as f32 / rings as f32, lift));
    face.chain([ring(1.004, lift), ring(1.012, -0.002)]).collect()
}

impl Drawing {
    pub(super) fn helmet(&mut self) {
        let size = Affine3A::from_scale(Vec3::splat(self.proportions.head));
        let place =
            Affine3A::from_translation(self.figure.joints[&Bone::HEAD]) * size * Affine3A::from_translation(CENTRE);
        let mut add = |rings, paint: &dyn Fn(usize, f32) -> Paint| {
            Surface { rings, place, paint, weights: &|_| rigid(Bone::HEAD) }
                .add_around(Vec3::ZERO, &mut self.figure.shells);
        };
        const ROWS: usize = 18;
        let ring = |share: f32, inset: f32| {
            let point = |column: usize| {
                let bearing = TAU * column as f32 / 36.0;
                let rim = -0.79 - 0.1 * libm::cosf(bearing) + 0.07 * libm::cosf(2.0 * bearing);
                shell(direction(bearing, FRAC_PI_2.lerp(rim, share))) * Vec3::new(inset, 1.0, inset)
            };
            (0..36).map(point).collect::<Vec<_>>()
        };
        let dome = (0..=ROWS).map(|row| ring(row as f32 / ROWS as f32, 1.0));
        let rings = dome.chain([ring(1.03, 1.0), ring(1.04, 0.9), ring(0.95, 0.3)]).collect();
        add(rings, &|row, _| match row {
            ROWS.. => Paint::Trim,
            16.. => Paint::HelmetStripe,
            _ => Paint::Helmet,
        });

        // The eye port narrows towards its hinges.
        let port = |width: f32, height: f32| {
            move |at: Vec2| direction(at.x * width, 0.06 * at.x * at.x + at.y * height * (1.0 - 0.3 * at.x * at.x))
        };
        add(patch(&port(1.42, 0.33), 0.003, 8, 48), &|_, _| Paint::Trim);
        add(patch(&port(1.33, 0.28), 0.006, 8, 48), &|_, _| Paint::Visor);
        let over_the_top = |at: Vec2| Quat::from_rotation_x(-1.95 - 1.55 * at.y) * direction(at.x * 0.2, 0.0);
        add(patch(&over_the_top, 0.003, 12, 40), &|_, _| Paint::HelmetStripe);
        for across in [-0.2, 0.0, 0.2] {
            add(patch(&|at| direction(across + 0.06 * at.x, -0.52 + 0.045 * at.y), 0.0015, 1, 12), &|_, _| Paint::Trim);
        }
        for hinge in [-1.47, 1.47] {
            add(patch(&|at| direction(hinge + 0.09 * at.x, 0.06 + 0.08 * at.y), 0.007, 1, 12), &|_, _| {
                Paint::HelmetStripe
            });
        }
    }
}

//! The values that the shaders know as `frame`.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use paddock_formats::model::Light;

use super::quality::Settings;
use super::scene::{NEAR, Scene};
use super::views::View;
use crate::model::Aabb;

/// Metres beyond which a lamp lights nothing, though it still glows.
const LAMP_DISTANCE: f32 = 220.0;

/// Where a white surface in sun and sky lands on the tone curve, whose knee is at 0.6.
const WHITE: f32 = 1.6;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LightUniform {
    position: Vec3,
    range: f32,
    colour: Vec3,
    padding: f32,
    /// Zero for one that shines all round.
    direction: [f32; 4],
}

/// `Frame` in frame.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct FrameUniform {
    to_clip: Mat4,
    right: Vec3,
    near: f32,
    up: Vec3,
    time: f32,
    forward: Vec3,
    exposure: f32,
    eye: Vec3,
    visibility: f32,
    sun_direction: Vec3,
    clouds: f32,
    sun: Vec3,
    cloud_slices: u32,
    zenith: Vec3,
    light_count: u32,
    horizon: Vec3,
    cascade_count: u32,
    ground: Vec3,
    shadow_size: f32,
    sky_light: Vec3,
    occlusion_samples: u32,
    size: [f32; 2],
    sharpening: f32,
    padding: f32,
    focus: [f32; 4],
    cascade_ends: [f32; 4],
    cascade_texels: [f32; 4],
    to_shadow: [Mat4; 5],
    lights: [LightUniform; 32],
}

impl FrameUniform {
    pub(super) fn new(scene: &Scene, size: [u32; 2], seen: &View, shadows: &[View], settings: &Settings) -> Self {
        let (camera, sky, size) = (&scene.camera, &scene.sky, size.map(|pixels| pixels as f32));
        let half = camera.half_extent(size[0] / size[1]);
        let (sun, sky_light) = (sky.sun.colour * sky.sun.intensity, sky.light());
        let lamps = nearest_lights(scene, seen, settings.lights);
        Self {
            to_clip: seen.to_clip,
            right: camera.rotation * Vec3::NEG_X * half.x,
            near: NEAR,
            up: camera.rotation * Vec3::Y * half.y,
            time: scene.time,
            forward: camera.forward(),
            exposure: WHITE / sky.white(),
            eye: camera.position,
            visibility: sky.visibility,
            sun_direction: sky.sun.direction,
            clouds: sky.clouds,
            sun,
            cloud_slices: if sky.clouds > 0.0 { settings.cloud_slices } else { 0 },
            zenith: sky.zenith,
            light_count: lamps.len() as u32,
            horizon: sky.horizon,
            cascade_count: settings.cascade_ends.len() as u32,
            ground: sky.ground,
            shadow_size: settings.shadow_size as f32,
            sky_light,
            occlusion_samples: settings.occlusion_samples,
            size,
            // With no anisotropic filter, ground that is seen at a slant would blur.
            sharpening: if settings.anisotropy > 1 { 0.0 } else { -0.8 },
            padding: 0.0,
            focus: (scene.focus - camera.position).extend(0.0).into(),
            cascade_ends: std::array::from_fn(|index| settings.cascade_ends.get(index).copied().unwrap_or(f32::MAX)),
            cascade_texels: std::array::from_fn(|index| {
                shadows.get(index + 1).map_or(0.0, |view| view.tolerance.fixed)
            }),
            to_shadow: std::array::from_fn(|index| shadows.get(index).map_or(Mat4::IDENTITY, View::to_texture)),
            lights: std::array::from_fn(|index| lamps.get(index).copied().unwrap_or(LightUniform::zeroed())),
        }
    }
}

/// The lamps that reach into the view. The farthest fade out, so that none is seen to switch off.
fn nearest_lights(scene: &Scene, seen: &View, most: usize) -> Vec<LightUniform> {
    let reach = |light: &Light| Aabb { min: light.position - light.range, max: light.position + light.range };
    let beams = scene.beams.iter().map(|beam| (&beam.light, beam.direction));
    let visible = scene.lights.iter().map(|light| (light, Vec3::ZERO)).chain(beams).filter(|it| seen.sees(reach(it.0)));
    let mut near: Vec<_> = visible.map(|it| (it.0.position.distance(seen.eye), it)).collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let limit = near.get(most).map_or(LAMP_DISTANCE, |(distance, _)| distance.min(LAMP_DISTANCE));
    let lit = near.into_iter().take(most).filter(|(distance, _)| *distance < limit);
    lit.map(|(distance, (light, direction))| LightUniform {
        direction: direction.extend(0.0).into(),
        position: light.position - seen.eye,
        range: light.range,
        colour: light.colour * light.intensity * ((1.0 - distance / limit) * 4.0).min(1.0),
        padding: 0.0,
    })
    .collect()
}

//! Fills textured quadrilaterals, in linear light.

use glam::{UVec2, Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};
use paddock_formats::effect::{Blend, Effect};
use paddock_pipeline::colour;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) pixel: Vec2,
    /// Within one frame of the texture. Y repeats.
    pub(super) uv: Vec2,
    pub(super) colour: Vec4,
}

/// An effect's texture in linear light, and how it is laid on.
pub(super) struct Paint {
    texels: Vec<Vec4>,
    width: u32,
    side: u32,
    blend: Blend,
}

impl Paint {
    pub(super) fn new(effect: &Effect, texture: &RgbaImage) -> Self {
        let texels = texture.pixels().map(|pixel| Vec4::from(pixel.0.map(f32::from)) / 255.0);
        let texels = texels.map(|texel| texel.truncate().map(colour::linear).extend(texel.w)).collect();
        Self { texels, width: texture.width(), side: texture.height(), blend: effect.blend }
    }

    fn sample(&self, frame: u32, uv: Vec2) -> Vec4 {
        let at = (Vec2::new(uv.x, uv.y.rem_euclid(1.0)) * self.side as f32).as_uvec2().min(UVec2::splat(self.side - 1));
        self.texels[(at.y * self.width + frame * self.side + at.x) as usize]
    }
}

pub(super) struct Canvas {
    size: UVec2,
    pixels: Vec<Vec3>,
}

impl Canvas {
    pub(super) fn new([width, height]: [u32; 2], background: impl Fn(Vec2) -> Vec3) -> Self {
        let pixels = (0..width * height).map(|at| background(UVec2::new(at % width, at / width).as_vec2() + 0.5));
        Self { size: UVec2::new(width, height), pixels: pixels.collect() }
    }

    /// The corners go round it, either way.
    pub(super) fn quad(&mut self, corners: [Corner; 4], frame: u32, paint: &Paint) {
        let (min, max) =
            corners.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at.pixel), max.max(at.pixel)));
        let (min, max) = (min.as_uvec2(), max.ceil().as_uvec2().min(self.size));
        let [a, b, c, d] = corners;
        for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
            let centre = UVec2::new(x, y).as_vec2() + 0.5;
            let Some((uv, colour)) = within([a, b, c], centre).or_else(|| within([a, c, d], centre)) else { continue };
            let colour = colour * paint.sample(frame, uv);
            let pixel = &mut self.pixels[(y * self.size.x + x) as usize];
            let behind = if paint.blend == Blend::Additive { 1.0 } else { 1.0 - colour.w };
            *pixel = *pixel * behind + colour.truncate() * colour.w;
        }
    }

    /// Along the bottom: how far through the sheet this is, in orange while the emitter runs and then in white.
    pub(super) fn time_bar(&mut self, now: f32, stops: f32) {
        let width = self.size.x as usize;
        for row in self.pixels.rchunks_mut(width).take(4) {
            for (x, pixel) in row.iter_mut().enumerate().take((now * width as f32) as usize) {
                *pixel = if (x as f32) < stops * width as f32 { Vec3::new(1.0, 0.35, 0.05) } else { Vec3::splat(0.7) };
            }
        }
    }

    pub(super) fn finish(&self) -> RgbaImage {
        RgbaImage::from_fn(self.size.x, self.size.y, |x, y| {
            let light = self.pixels[(y * self.size.x + x) as usize].map(colour::encoded).extend(1.0);
            Rgba(light.to_array().map(|value| (value * 255.0).round() as u8))
        })
    }
}

/// The texture coordinate and colour at `point`, if it is in the triangle.
fn within([a, b, c]: [Corner; 3], point: Vec2) -> Option<(Vec2, Vec4)> {
    let area = (b.pixel - a.pixel).perp_dot(c.pixel - a.pixel);
    let weight = |from: Corner, to: Corner| (from.pixel - point).perp_dot(to.pixel - point) / area;
    let (wa, wb, wc) = (weight(b, c), weight(c, a), weight(a, b));
    let inside = area != 0.0 && wa >= 0.0 && wb >= 0.0 && wc >= 0.0;
    inside.then(|| (a.uv * wa + b.uv * wb + c.uv * wc, a.colour * wa + b.colour * wb + c.colour * wc))
}

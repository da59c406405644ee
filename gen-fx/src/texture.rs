//! Generated textures. They are near white, so that a recipe's colour tints them, and their alpha is the shape.

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};
use paddock_pipeline::{Diagnostic, Job, Result, Spanned, colour, random};
use rand::Rng;
use schemars::JsonSchema;
use serde::Deserialize;

/// Of a generated frame, in pixels.
const SIDE: u32 = 128;
const MAX_FRAMES: u32 = 32;
/// The least that WebGPU promises.
const MAX_WIDTH: u32 = 8192;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TextureSpec {
    /// A billow of smoke or dust.
    Puff {
        /// How many pictures it has, from 1 to 32. Default: `4`.
        frames: Option<Spanned<u32>>,
        /// From 0, a soft ball, to 1. Default: `0.7`.
        ragged: Option<f32>,
    },
    /// A tongue of fire.
    Flame {
        /// How many pictures it has, from 1 to 32. Default: `8`.
        frames: Option<Spanned<u32>>,
    },
    /// A soft round spot.
    Glow,
    /// A bright head on the right, and a tail.
    Streak,
    /// A tyre's print, which repeats from top to bottom.
    Tread {
        /// How many grooves run along it. Default: `3`.
        grooves: Option<u8>,
    },
    /// Your own PNG, of square frames side by side.
    File(Spanned<String>),
}

impl TextureSpec {
    /// The picture, and how many frames it has.
    pub(crate) fn paint(&self, job: &Job) -> Result<(RgbaImage, u32)> {
        let noise = Noise::new(job.name());
        let count = |frames: &Option<Spanned<u32>>, default: u32| match frames {
            Some(frames) if !(1..=MAX_FRAMES).contains(&frames.value) => {
                Err(Diagnostic::error(&frames.span, format!("a texture has from 1 to {MAX_FRAMES} frames")))
            }
            _ => Ok(frames.as_ref().map_or(default, |frames| frames.value)),
        };
        Ok(match self {
            Self::Puff { frames, ragged } => {
                let ragged = ragged.unwrap_or(0.7).clamp(0.0, 1.0);
                sheet(count(frames, 4)?, |at, time| puff(&noise, at, time, ragged))
            }
            Self::Flame { frames } => sheet(count(frames, 8)?, |at, time| flame(&noise, at, time)),
            Self::Glow => sheet(1, |at, _| (1.0, square(ease(1.0, 0.0, at.length())))),
            Self::Streak => sheet(1, |at, _| streak(at)),
            Self::Tread { grooves } => sheet(1, |at, _| tread(&noise, at, grooves.unwrap_or(3))),
            Self::File(path) => own_picture(job, path)?,
        })
    }
}

fn own_picture(job: &Job, path: &Spanned<String>) -> Result<(RgbaImage, u32)> {
    let unusable =
        |cause: String| Diagnostic::error(&path.span, format!("cannot use {}: {cause}", job.shown_path(path)));
    let picture = image::load_from_memory(&job.read_file(path)?);
    let picture = picture.map_err(|cause| unusable(cause.to_string()).hint("save it as a PNG"))?;
    let (width, height) = (picture.width(), picture.height());
    if !width.is_multiple_of(height) || width > MAX_WIDTH {
        let hint = format!("lay square frames side by side, in one row up to {MAX_WIDTH} pixels wide");
        return Err(unusable(format!("it is {width} by {height} pixels")).hint(hint).into());
    }
    Ok((picture.into_rgba8(), width / height))
}

/// `shade` gets a point from -1 to 1 each way and the frame's share of the sheet, and gives brightness and alpha.
fn sheet(frames: u32, shade: impl Fn(Vec2, f32) -> (f32, f32)) -> (RgbaImage, u32) {
    let picture = RgbaImage::from_fn(SIDE * frames, SIDE, |x, y| {
        let at = (Vec2::new((x % SIDE) as f32, y as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0;
        let (brightness, alpha) = shade(at, (x / SIDE) as f32 / frames as f32);
        let [grey, alpha] = [colour::encoded(brightness), alpha].map(|value| (value * 255.0).round() as u8);
        Rgba([grey, grey, grey, alpha])
    });
    (picture, frames)
}

fn square(value: f32) -> f32 {
    value * value
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn puff(noise: &Noise, at: Vec2, time: f32, ragged: f32) -> (f32, f32) {
    let point = (at * 2.2).extend(time * 5.0);
    let billows = noise.layers(point, 4);
    let body = ease(0.95, 0.05, at.length() - (billows - 0.5) * 1.1 * ragged);
    let wisps = 1.0 - ragged * ease(0.7, 0.25, noise.layers(point * 1.7 + 9.0, 3)) * 0.55;
    // The last factor keeps the frame's border clear, whatever the noise does.
    (1.0 - ragged * 0.35 * ease(0.7, 0.3, billows), body * wisps * ease(1.0, 0.75, at.length()))
}

fn flame(noise: &Noise, at: Vec2, time: f32) -> (f32, f32) {
    let licks = noise.layers((at * 2.5 + Vec2::X * time * 3.0).extend(time * 2.5), 3);
    let heat = ease(0.85, 0.1, at.length() + (licks - 0.5) * 1.3) * ease(1.0, 0.8, at.length());
    (0.5 + heat / 2.0, heat)
}

fn streak(at: Vec2) -> (f32, f32) {
    let head = ease(-1.0, 0.7, at.x) * ease(1.0, 0.7, at.x);
    (1.0, head * ease(0.3 + 0.7 * head, 0.0, at.y.abs()))
}

fn tread(noise: &Noise, at: Vec2, grooves: u8) -> (f32, f32) {
    let rib = (at.x + 1.0) / 2.0 * (f32::from(grooves) + 1.0);
    let inside = rib > 0.5 && rib < f32::from(grooves) + 0.5;
    let groove = if inside { ease(0.16, 0.04, (rib - rib.round()).abs()) } else { 0.0 };
    // Once round a circle from top to bottom, so that the ends meet.
    let (sin, cos) = libm::sincosf(at.y * std::f32::consts::PI);
    let streaks = noise.layers(Vec3::new(at.x * 9.0, sin * 0.06, cos * 0.06), 3);
    (1.0, ease(1.0, 0.78, at.x.abs()) * (1.0 - 0.55 * groove) * (0.55 + 0.45 * ease(0.25, 0.7, streaks)))
}

/// Value noise from 0 to 1, on a lattice that wraps.
struct Noise(Vec<f32>);

impl Noise {
    const PERIOD: i32 = 32;

    fn new(seed: &str) -> Self {
        Self(random::seeded(seed).random_iter().take(Self::PERIOD.pow(3) as usize).collect())
    }

    fn at(&self, point: Vec3) -> f32 {
        let floor = point.floor();
        let (cell, share) = (floor.as_ivec3(), (point - floor).map(|part| ease(0.0, 1.0, part)));
        let corner = |index: i32| {
            let step = glam::IVec3::new(index & 1, index >> 1 & 1, index >> 2);
            let at = (cell + step).rem_euclid(glam::IVec3::splat(Self::PERIOD));
            let weights = Vec3::select(step.cmpeq(glam::IVec3::ONE), share, 1.0 - share);
            self.0[((at.z * Self::PERIOD + at.y) * Self::PERIOD + at.x) as usize] * weights.element_product()
        };
        (0..8).map(corner).sum()
    }

    /// Octaves, each at twice the frequency and half the strength of the last.
    fn layers(&self, point: Vec3, octaves: u8) -> f32 {
        let scales = (0..octaves).map(|octave| f32::from(1_u8 << octave));
        let sum: f32 = scales.clone().map(|scale| self.at(point * scale + scale * 3.7) / scale).sum();
        sum / scales.map(f32::recip).sum::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn puffs_and_flames_are_solid_in_the_middle_and_clear_at_the_border() {
        for seed in ["a", "b", "c"] {
            let noise = Noise::new(seed);
            for (picture, frames) in
                [sheet(4, |at, t| puff(&noise, at, t, 1.0)), sheet(4, |at, t| flame(&noise, at, t))]
            {
                let is_border = |x: u32, y: u32| [x % SIDE, y].iter().any(|at| [0, SIDE - 1].contains(at));
                assert!(picture.enumerate_pixels().all(|(x, y, pixel)| !is_border(x, y) || pixel[3] <= 1));
                assert!((0..frames).all(|frame| picture.get_pixel(frame * SIDE + SIDE / 2, SIDE / 2)[3] > 60));
            }
        }
    }

    #[test]
    fn a_tread_repeats_with_no_seam() {
        let (picture, _) = sheet(1, |at, _| tread(&Noise::new("a"), at, 3));
        assert!((0..SIDE).all(|x| picture.get_pixel(x, 0)[3].abs_diff(picture.get_pixel(x, SIDE - 1)[3]) <= 3));
    }
}

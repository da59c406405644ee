//! Tiling textures, made of layers that each lighten and darken the colour beneath.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use paddock_pipeline::random;
use paddock_pipeline::scene::Texture;
use rand::Rng;

use super::srgb;

/// Steps in the table that encodes light as sRGB. At a tenth of white they are finer than a byte's.
const LIGHT_STEPS: usize = 1024;
/// The brightest texel, as a multiple of the mean. Brighter ones are clipped.
const HIGHEST_PEAK: f32 = 1.6;

#[derive(Clone, Debug)]
pub(super) struct Grain {
    /// The side of one repeat, in metres.
    pub tile: f32,
    pub pixels: usize,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    /// What its random numbers are seeded by.
    pub seed: String,
    pub pattern: Pattern,
    /// For each channel, the share by which the pattern's extremes change the light.
    pub strength: Vec3,
}

/// Sizes are in metres, and are rounded so that a whole number fits a tile.
#[derive(Clone, Debug)]
pub(super) enum Pattern {
    /// Smooth random blotches. Each further octave adds ones of half the size.
    Noise { size: Vec2, octaves: u32 },
    /// Courses of blocks, each of its own shade. `stagger` is the share of a block by which odd courses are shifted.
    Blocks { size: Vec2, stagger: f32, joint: f32, shade: f32 },
}

impl Grain {
    pub(super) fn texture(&self) -> Texture {
        let light = self.light();
        let peak = light.iter().flatten().fold(1.0_f32, |peak, &value| peak.max(value)).min(HIGHEST_PEAK);
        let table: Vec<u8> = (0..=LIGHT_STEPS).map(|step| srgb::to_byte(step as f32 / LIGHT_STEPS as f32)).collect();
        let to_step = LIGHT_STEPS as f32 / peak;
        let mut texels = vec![0; light.len() * self.pixels * self.pixels];
        for (channel, plane) in light.iter().enumerate() {
            for (texel, value) in texels[channel..].iter_mut().step_by(light.len()).zip(plane) {
                *texel = table[((value * to_step + 0.5) as usize).min(LIGHT_STEPS)];
            }
        }
        let colour = if light.len() == 1 { ExtendedColorType::L8 } else { ExtendedColorType::Rgb8 };
        let (mut png, side) = (Vec::new(), self.pixels as u32);
        PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up)
            .write_image(&texels, side, side, colour)
            .expect("writing to memory cannot fail");
        Texture { tile: Some(self.tile), gain: peak, ..Texture::new(Arc::from(png)) }
    }

    /// One plane if no layer is tinted, else three. Each has a mean of one, so a grain keeps a colour as written.
    fn light(&self) -> Vec<Vec<f32>> {
        let is_grey = self.layers.iter().all(|layer| layer.strength.min_element() == layer.strength.max_element());
        let mut planes = vec![vec![1.0_f32; self.pixels * self.pixels]; if is_grey { 1 } else { 3 }];
        for layer in &self.layers {
            let mut random = random::seeded(&layer.seed);
            let mut pattern = vec![0.0; self.pixels * self.pixels];
            match layer.pattern {
                Pattern::Noise { size, octaves } => self.add_octaves(&mut pattern, size, octaves, &mut random),
                Pattern::Blocks { size, stagger, joint, shade } => {
                    let cells = self.cells(size);
                    self.lay_blocks(&mut pattern, cells, stagger, &mut random);
                    planes.iter_mut().for_each(|plane| self.cut_joints(plane, cells, stagger, joint, shade));
                }
            }
            for (plane, strength) in planes.iter_mut().zip(layer.strength.to_array()) {
                plane.iter_mut().zip(&pattern).for_each(|(light, value)| *light *= (1.0 + strength * value).max(0.0));
            }
        }
        for plane in &mut planes {
            let total: f32 = plane.chunks(self.pixels).map(|row| row.iter().sum::<f32>()).sum();
            let scale = plane.len() as f32 / total.max(f32::MIN_POSITIVE);
            plane.iter_mut().for_each(|light| *light *= scale);
        }
        planes
    }

    fn cells(&self, size: Vec2) -> UVec2 {
        (self.tile / size).round().clamp(Vec2::ONE, Vec2::splat(self.pixels as f32)).as_uvec2()
    }

    fn add_octaves(&self, pattern: &mut [f32], size: Vec2, octaves: u32, random: &mut impl Rng) {
        let (mut size, mut weight) = (size, 1.0);
        for _ in 0..octaves {
            self.add_noise(pattern, self.cells(size), weight, random);
            // Not quite a half, so that the octaves' lattices do not line up into a visible grid.
            (size, weight) = (size * 0.47, weight * 0.65);
        }
    }

    /// Value noise on a lattice that wraps. It is separable, so each lattice row is stretched across only once.
    fn add_noise(&self, pattern: &mut [f32], cells: UVec2, weight: f32, random: &mut impl Rng) {
        let [columns, rows] = [cells.x, cells.y].map(|count| self.blends(count as usize, random.random()));
        let mut stretched = Vec::with_capacity(cells.y as usize * self.pixels);
        for _ in 0..cells.y {
            let knots: Vec<f32> = (0..cells.x).map(|_| weight * (2.0 * random.random::<f32>() - 1.0)).collect();
            stretched.extend(columns.iter().map(|&(a, b, share)| knots[a] + (knots[b] - knots[a]) * share));
        }
        for (row, &(a, b, share)) in pattern.chunks_mut(self.pixels).zip(&rows) {
            let [above, below] = [a, b].map(|knot| &stretched[knot * self.pixels..][..self.pixels]);
            for ((value, above), below) in row.iter_mut().zip(above).zip(below) {
                *value += above + (below - above) * share;
            }
        }
    }

    /// For each pixel of a side, the two knots that it lies between and its eased share of the second.
    fn blends(&self, knots: usize, phase: f32) -> Vec<(usize, usize, f32)> {
        // With a knot for every pixel, a phase would only blur them.
        let phase = if knots == self.pixels { 0.0 } else { phase };
        let blend = |pixel: usize| {
            let at = (pixel * knots) as f32 / self.pixels as f32 + phase;
            let share = at.fract();
            (at as usize % knots, (at as usize + 1) % knots, share * share * (3.0 - 2.0 * share))
        };
        (0..self.pixels).map(blend).collect()
    }

    /// For each pixel of a side, where its centre is in blocks.
    fn in_blocks(&self, blocks: u32, shift: f32) -> Vec<f32> {
        (0..self.pixels).map(|pixel| (pixel as f32 + 0.5) / self.pixels as f32 * blocks as f32 + shift).collect()
    }

    fn lay_blocks(&self, pattern: &mut [f32], cells: UVec2, stagger: f32, random: &mut impl Rng) {
        let shades: Vec<f32> = (0..cells.x * cells.y).map(|_| 2.0 * random.random::<f32>() - 1.0).collect();
        let width = cells.x as usize;
        let block_of = |shift| self.in_blocks(cells.x, shift).iter().map(|&at| at as usize % width).collect();
        let courses: [Vec<usize>; 2] = [block_of(0.0), block_of(stagger)];
        for (row, course) in pattern.chunks_mut(self.pixels).zip(self.in_blocks(cells.y, 0.0)) {
            let shades = &shades[course as usize * width..][..width];
            row.iter_mut().zip(&courses[course as usize % 2]).for_each(|(value, &block)| *value = shades[block]);
        }
    }

    fn cut_joints(&self, plane: &mut [f32], cells: UVec2, stagger: f32, joint: f32, shade: f32) {
        let pixel = self.tile / self.pixels as f32;
        // The share of each pixel that a joint covers, so that one thinner than a pixel is faint and not lost.
        let covered = |blocks: u32, shift: f32| -> Vec<f32> {
            let metres_off = |at: f32| (at - at.round()).abs() * self.tile / blocks as f32;
            let share = |at: &f32| ((joint / 2.0 - metres_off(*at)) / pixel + 0.5).clamp(0.0, (joint / pixel).min(1.0));
            self.in_blocks(blocks, shift).iter().map(share).collect()
        };
        let upright = [covered(cells.x, 0.0), covered(cells.x, stagger)];
        let courses = self.in_blocks(cells.y, 0.0).into_iter().zip(covered(cells.y, 0.0));
        for (row, (course, level)) in plane.chunks_mut(self.pixels).zip(courses) {
            for (light, upright) in row.iter_mut().zip(&upright[course as usize % 2]) {
                *light *= 1.0 - shade * upright.max(level);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grain(pattern: Pattern) -> Grain {
        let layer = Layer { seed: "layer".to_owned(), pattern, strength: Vec3::splat(0.3) };
        Grain { tile: 2.0, pixels: 64, layers: vec![layer] }
    }

    #[test]
    fn noise_has_no_seam_where_it_repeats() {
        let light = grain(Pattern::Noise { size: Vec2::new(0.6, 0.35), octaves: 2 }).light().remove(0);
        let step = |a: usize, b: usize, stride: [usize; 2]| -> f32 {
            (0..64)
                .map(|at| (light[at * stride[0] + a * stride[1]] - light[at * stride[0] + b * stride[1]]).abs())
                .sum()
        };
        for stride in [[64, 1], [1, 64]] {
            let largest_inside = (1..64).map(|at| step(at - 1, at, stride)).fold(0.0, f32::max);
            assert!(largest_inside > 0.1 && step(63, 0, stride) < 1.2 * largest_inside);
        }
    }

    #[test]
    fn from_afar_a_grain_leaves_the_colour_as_it_was() {
        let pattern = Pattern::Blocks { size: Vec2::new(0.5, 0.25), stagger: 0.5, joint: 0.03, shade: 0.6 };
        let texture = grain(pattern).texture();
        let texels = image::load_from_memory(&texture.image).unwrap().into_luma8().into_raw();
        let mean = texels.iter().map(|&texel| srgb::from_bytes([texel; 3]).x).sum::<f32>() / texels.len() as f32;
        assert!(texture.gain > 1.2 && (mean * texture.gain - 1.0).abs() < 0.01, "{mean} {}", texture.gain);
    }
}

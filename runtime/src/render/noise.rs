//! The tiling noise that shapes clouds and weathers the ground.

use glam::{IVec2, Vec2};
use image::RgbaImage;

const SIDE: u32 = 512;

/// Red holds billows and green smooth fractal noise. Each is evenly spread from 0 to 1.
pub(super) fn texture() -> RgbaImage {
    let octaves =
        [(6, 1.0), (13, 0.62), (29, 0.3), (61, 0.13), (127, 0.05)].map(|(cells, gain)| (Lattice::new(cells), gain));
    let (mut billows, mut smooth) = (Vec::new(), Vec::new());
    for index in 0..SIDE * SIDE {
        let at = Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32;
        let values = octaves.each_ref().map(|(lattice, gain)| lattice.at(at) * gain);
        // Folding the finer octaves gives round tops with sharp creases between them.
        billows.push(values[0] + values[1] + 1.3 * (values[2].abs() + values[3].abs() + values[4].abs()));
        smooth.push(0.5 * values[0] - values[1] + 1.4 * values[2] + 2.0 * values[3] + 3.0 * values[4]);
    }
    let pixels = evened(&billows).zip(evened(&smooth)).flat_map(|(red, green)| [red, green, 0, 255]);
    RgbaImage::from_raw(SIDE, SIDE, pixels.collect()).unwrap_or_default()
}

/// Maps a bell-shaped spread to a nearly even one, through a logistic fit of the normal distribution.
fn evened(values: &[f32]) -> impl Iterator<Item = u8> {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / count;
    let deviation = (values.iter().map(|value| (value - mean) * (value - mean)).sum::<f32>() / count).sqrt();
    values.iter().map(move |value| (255.9 / (1.0 + libm::expf(-1.6 * (value - mean) / deviation))) as u8)
}

/// Perlin's gradient noise on a torus.
struct Lattice {
    cells: i32,
    gradients: Vec<Vec2>,
}

impl Lattice {
    fn new(cells: i32) -> Self {
        let gradient = |index: i32| {
            let hash = [0x7feb_352d, 0x846c_a68b]
                .into_iter()
                .fold((index + cells * 7919) as u32, |bits, odd| (bits ^ bits >> 15).wrapping_mul(odd));
            Vec2::from_angle((hash >> 16) as f32)
        };
        Self { cells, gradients: (0..cells * cells).map(gradient).collect() }
    }

    fn at(&self, point: Vec2) -> f32 {
        let scaled = point * self.cells as f32;
        let cell = scaled.as_ivec2();
        let within = scaled - cell.as_vec2();
        let corner = |x: i32, y: i32| {
            let at = (cell + IVec2::new(x, y)) % self.cells;
            self.gradients[(at.y * self.cells + at.x) as usize].dot(within - IVec2::new(x, y).as_vec2())
        };
        let ease = within * within * (3.0 - 2.0 * within);
        let row = |y: i32| corner(0, y) * (1.0 - ease.x) + corner(1, y) * ease.x;
        row(0) * (1.0 - ease.y) + row(1) * ease.y
    }
}

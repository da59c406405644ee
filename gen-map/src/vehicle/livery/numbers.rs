//! The one picture that has every race number.

use std::sync::{Arc, OnceLock};

use glam::{UVec2, Vec2};
use image::{Rgba, RgbaImage};
use paddock_formats::livery::{LAST_NUMBER, NUMBERS_ACROSS, number_corner};
use paddock_pipeline::units::Length;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::solid::{edges, lettering};

const PIXELS: u32 = 1024;
/// Samples each way in a pixel.
const FINE: u32 = 3;
/// The share of its square that a roundel fills. The rest keeps its neighbours out of the smaller mipmaps.
pub(super) const FILL: f32 = 0.86;
const INK: f32 = 18.0;

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::vehicle) enum Roundel {
    /// Black figures on a white disc.
    #[default]
    Disc,
    /// Black figures on a white square.
    Square,
    /// White figures on the paint.
    None,
}

/// As a PNG.
pub(super) fn picture(roundel: Roundel) -> Arc<[u8]> {
    static DRAWN: [OnceLock<Arc<[u8]>>; 3] = [const { OnceLock::new() }; 3];
    DRAWN[roundel as usize].get_or_init(|| paddock_pipeline::picture::png(&draw(roundel))).clone()
}

fn draw(roundel: Roundel) -> RgbaImage {
    let side = PIXELS as f32 / f32::from(NUMBERS_ACROSS);
    let figures = figures(side * FILL * [0.5, 0.58, 0.74][roundel as usize]);
    RgbaImage::from_fn(PIXELS, PIXELS, |x, y| {
        let figure = f32::from(figures[(y * PIXELS + x) as usize].count_ones() as u8) / (FINE * FINE) as f32;
        let squares = (UVec2::new(x, y).as_vec2() + 0.5) / side;
        let from_middle = (squares.fract() - 0.5).abs() * side;
        let (radius, corner) = (side * FILL / 2.0, side / 12.0);
        let inside = match roundel {
            _ if squares.max_element() < 1.0 => return Rgba([255, 255, 255, 0]),
            Roundel::None => return Rgba([255, 255, 255, (255.0 * figure) as u8]),
            Roundel::Disc => radius - from_middle.length(),
            Roundel::Square => corner - (from_middle - (radius - corner)).max(Vec2::ZERO).length(),
        };
        let grey = (255.0 - (255.0 - INK) * figure) as u8;
        Rgba([grey, grey, grey, (255.0 * (0.5 + inside / 2.0).clamp(0.0, 1.0)) as u8])
    })
}

/// For each pixel, a bit for each of its samples that a figure covers. `height` is in pixels.
fn figures(height: f32) -> Vec<u16> {
    let mut covered = vec![0; (PIXELS * PIXELS) as usize];
    let digits: Vec<_> =
        (0..10).map(|digit| lettering(&digit.to_string(), Length(1.0), None).unwrap_or_default()).collect();
    // The font is light, so each figure is struck several times, a little apart.
    let strikes = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|way| way * 0.025);
    for number in 1..=LAST_NUMBER {
        let middle = (number_corner(number) + 0.5 / f32::from(NUMBERS_ACROSS)) * PIXELS as f32;
        let places = if number < 10 { vec![(number, 0.0)] } else { vec![(number / 10, -0.43), (number % 10, 0.43)] };
        let scale = Vec2::new(if number < 10 { 1.1 } else { 0.88 }, -1.1) * height;
        for ((digit, along), strike) in places.into_iter().flat_map(|place| strikes.map(|strike| (place, strike))) {
            for triangle in &digits[usize::from(digit)] {
                let corners = triangle.map(|at| (middle + (at + strike + Vec2::X * along) * scale) * FINE as f32);
                fill(&mut covered, corners);
            }
        }
    }
    covered
}

/// `corners` are in samples.
fn fill(covered: &mut [u16], corners: [Vec2; 3]) {
    let (top, bottom) = corners.iter().fold((f32::MAX, 0.0_f32), |(top, bottom), at| (top.min(at.y), bottom.max(at.y)));
    for y in top.ceil() as u32..=bottom as u32 {
        let crossings = edges(&corners).filter(|(a, b)| (a.y <= y as f32) != (b.y <= y as f32));
        let crossings = crossings.map(|(a, b)| a.x + (b.x - a.x) * (y as f32 - a.y) / (b.y - a.y));
        let (left, right) = crossings.fold((f32::MAX, 0.0_f32), |(left, right), x| (left.min(x), right.max(x)));
        for x in left.ceil() as u32..=right as u32 {
            covered[(y / FINE * PIXELS + x / FINE) as usize] |= 1 << (y % FINE * FINE + x % FINE);
        }
    }
}

//! A picture of a sound: time across, pitch up from 20 Hz to 20 kHz, and level as colour.

use std::io::Cursor;
use std::sync::LazyLock;

use image::{ImageFormat, Rgb, RgbImage};

use crate::spectrum::{Analyser, decibels, pitch};

const WIDTH: u32 = 640;
const HEIGHT: u32 = 320;
/// Pixels to the left of the plot, and below it, for the labels.
const MARGIN: [u32; 2] = [32, 18];
/// The decibels at the two ends of the colours.
const LEVELS: [f64; 2] = [-90.0, -12.0];
/// From quiet to loud, growing steadily lighter.
const COLOURS: [[f64; 3]; 5] =
    [[6., 6., 20.], [70., 24., 120.], [190., 55., 95.], [248., 150., 40.], [255., 250., 200.]];
const INK: Rgb<u8> = Rgb([210; 3]);

/// Three dots across and five down: an octal digit for each row.
fn glyph(letter: char) -> u32 {
    const DIGITS: [u32; 10] =
        [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
    match letter {
        'k' => 0o45655,
        's' => 0o34216,
        '.' => 0o00002,
        _ => letter.to_digit(10).map_or(0, |digit| DIGITS[digit as usize]),
    }
}

fn label(image: &mut RgbImage, text: &str, left: u32, top: u32) {
    for (letter, left) in text.chars().zip((left..).step_by(8)) {
        for (x, y) in (0..6).flat_map(|x| (0..10).map(move |y| (x, y))) {
            if glyph(letter) >> (14 - y / 2 * 3 - x / 2) & 1 == 1 {
                image.get_pixel_mut_checked(left + x, top + y).into_iter().for_each(|pixel| *pixel = INK);
            }
        }
    }
}

fn colour(power: f64) -> Rgb<u8> {
    let along = ((decibels(power) - LEVELS[0]) / (LEVELS[1] - LEVELS[0])).clamp(0.0, 0.999) * 4.0;
    let (from, to) = (COLOURS[along as usize], COLOURS[along as usize + 1]);
    Rgb(std::array::from_fn(|channel| (from[channel] + (to[channel] - from[channel]) * along.fract()) as u8))
}

/// The top bits of a float are nearly its logarithm, here in steps of under a fifth of a decibel.
const STEP_BITS: u32 = 18;

/// The colour of each power from 0 to 1, by those bits.
static SHADES: LazyLock<Vec<Rgb<u8>>> = LazyLock::new(|| {
    (0..=1.0_f32.to_bits() >> STEP_BITS).map(|step| colour(f32::from_bits(step << STEP_BITS).into())).collect()
});

pub(crate) fn png(samples: &[f32], rate: u32) -> Vec<u8> {
    let mut image = RgbImage::from_pixel(MARGIN[0] + WIDTH, HEIGHT + MARGIN[1], Rgb([24; 3]));
    // A short sound needs its timing shown, and a long one its pitches.
    let analyser = Analyser::new((samples.len() / 48).next_power_of_two().clamp(512, 4096), rate);
    let edges: Vec<f64> = (0..=HEIGHT).map(|row| pitch(f64::from(row) / f64::from(HEIGHT))).collect();
    let shades = &*SHADES;
    for column in 0..WIDTH {
        let spectrum = analyser.around(samples, column as usize * samples.len() / WIDTH as usize);
        for (row, band) in (0..HEIGHT).rev().zip(edges.windows(2)) {
            let step = (spectrum.strongest(band[0], band[1]) as f32).to_bits() >> STEP_BITS;
            image.put_pixel(MARGIN[0] + column, row, shades[(step as usize).min(shades.len() - 1)]);
        }
    }
    for (hertz, text) in [(30, "30"), (100, "100"), (300, "300"), (1000, "1k"), (3000, "3k"), (10_000, "10k")] {
        let row = HEIGHT - edges.partition_point(|edge| *edge < f64::from(hertz)) as u32;
        label(&mut image, text, 2, row - 5);
        (MARGIN[0] - 4..MARGIN[0]).for_each(|x| image.put_pixel(x, row, INK));
    }
    let milliseconds = (samples.len() as u64 * 1000 / u64::from(rate)).max(1);
    let step = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000].into_iter().find(|step| step * 10 >= milliseconds);
    for time in (0..milliseconds).step_by(step.unwrap_or(20_000) as usize) {
        let x = MARGIN[0] + (time * u64::from(WIDTH) / milliseconds) as u32;
        label(&mut image, &format!("{}s", time as f64 / 1000.0), x + 3, HEIGHT + 5);
        (HEIGHT..HEIGHT + 8).for_each(|y| image.put_pixel(x, y, INK));
    }
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).expect("writing to memory cannot fail");
    bytes.into_inner()
}

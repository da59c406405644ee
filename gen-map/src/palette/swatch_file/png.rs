//! A picture of swatches, as Lospec and Aseprite export one.

use image::RgbaImage;
use indexmap::IndexSet;

use super::{MOST_COLOURS, Swatch};

/// A picture that is a grid of no more cells than this is read cell by cell, so a colour that is there twice keeps both
/// its numbers. In any other, each colour counts where it is first met.
const MOST_CELLS: u32 = 256;

fn divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { divisor(b, a % b) }
}

/// The width and the height of the largest cells that each have one colour.
fn cell(image: &RgbaImage) -> (u32, u32) {
    image.enumerate_pixels().fold(image.dimensions(), |(wide, high), (x, y, texel)| {
        let is_new = |(across, down): (u32, u32)| image.get_pixel(across, down) != texel;
        let wide = if is_new((x.saturating_sub(1), y)) { divisor(wide, x) } else { wide };
        (wide, if is_new((x, y.saturating_sub(1))) { divisor(high, y) } else { high })
    })
}

/// In reading order. What is wholly clear is no swatch.
pub(super) fn parse(bytes: &[u8]) -> Result<Vec<Swatch>, String> {
    let image = paddock_pipeline::picture::decode(bytes)?;
    let (wide, high) = cell(&image);
    let corners = image.enumerate_pixels().filter(|(x, y, texel)| x % wide == 0 && y % high == 0 && texel[3] > 0);
    let colours = corners.map(|(_, _, texel)| [texel[0], texel[1], texel[2]]);
    let is_grid = (image.width() / wide) * (image.height() / high) <= MOST_CELLS;
    let mut seen = IndexSet::new();
    let kept = colours.filter(|colour| is_grid || seen.insert(*colour)).take(MOST_COLOURS + 1);
    Ok(kept.map(|srgb| Swatch { name: None, srgb }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reds(image: &RgbaImage) -> Vec<u8> {
        parse(&paddock_pipeline::picture::png(image)).unwrap().iter().map(|swatch| swatch.srgb[0]).collect()
    }

    #[test]
    fn swatches_of_any_size_are_read_in_order_and_a_repeat_keeps_its_place() {
        let cells = [[10, 255], [10, 255], [30, 255], [40, 255], [50, 255], [0, 0]];
        for side in [1, 8, 32] {
            let texel = |x: u32, y: u32| cells[(y / side * 3 + x / side) as usize];
            let image = RgbaImage::from_fn(3 * side, 2 * side, |x, y| [texel(x, y)[0], 0, 0, texel(x, y)[1]].into());
            assert_eq!(reds(&image), [10, 10, 30, 40, 50]);
        }
    }

    #[test]
    fn swatches_with_gaps_between_them_count_once() {
        let texel = |x: u32, y: u32| [(x / 21) as u8, 0, 0, 255 * u8::from(!x.is_multiple_of(21) && y > 0)].into();
        assert_eq!(reds(&RgbaImage::from_fn(210, 200, texel)), (0..10).collect::<Vec<_>>());
    }
}

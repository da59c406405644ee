//! The two formats that are placed by their names: SRTM's `N43E007.hgt`, and Terrarium's `ZOOM/X/Y.png`.

use std::f64::consts::PI;

use glam::{DAffine2, DVec2, I64Vec2};
use image::{ImageDecoder, codecs::png::PngDecoder};

use super::projection::Projection;
use super::raster::{Placing, Raster, Window};
use crate::track::import::EQUATOR;
use crate::track::survey::Fault;

const DEEPEST_ZOOM: u32 = 24;
/// Pixels across a tile. They have 256 or 512.
const LARGEST_TILE: u32 = 4096;
/// Metres. However fine its pixels, Terrarium is SRTM over most of the Earth.
const TERRARIUM_DETAIL: f64 = 30.0;
/// Metres below the sea that Terrarium's black stands for.
const TERRARIUM_FLOOR: f32 = 32768.0;

/// Of the tile that holds a longitude and latitude.
pub(super) fn srtm_name(place: DVec2) -> String {
    let (corner, letter) = (place.floor(), |value: f64, letters: [char; 2]| letters[usize::from(value < 0.0)]);
    format!(
        "{}{:02}{}{:03}",
        letter(corner.y, ['N', 'S']),
        corner.y.abs(),
        letter(corner.x, ['E', 'W']),
        corner.x.abs()
    )
}

/// The south-west corner that is somewhere in a file's name.
fn srtm_corner(path: &str) -> Option<DVec2> {
    let name = path.rsplit(['/', '\\']).next()?.to_ascii_uppercase();
    let part = |text: &str, letters: [char; 2]| {
        let sign = [1.0, -1.0][letters.iter().position(|letter| text.starts_with(*letter))?];
        Some(sign * f64::from(text[1..].parse::<u8>().ok()?))
    };
    (0..name.len()).find_map(|at| {
        Some(DVec2::new(part(name.get(at + 3..at + 7)?, ['E', 'W'])?, part(name.get(at..at + 3)?, ['N', 'S'])?))
    })
}

/// Rows of big-endian 16-bit metres, from the north. Its edges are on whole degrees, and are shared with its neighbours.
pub(super) fn srtm(
    name: &str,
    bytes: impl FnOnce() -> Result<Vec<u8>, Fault>,
    window: &mut Window,
) -> Result<Option<Raster>, Fault> {
    let unnamed = || {
        Fault::new("an SRTM tile is placed by its name, and this one has none such as N43E007")
            .hint("give it back the name that it was downloaded with")
    };
    let (corner, bytes) = (srtm_corner(name).ok_or_else(unnamed)?, bytes()?);
    let side = (bytes.len() / 2).isqrt();
    if side < 2 || 2 * side * side != bytes.len() {
        return Err(Fault::new(format!("its {} bytes are no square of heights, so it may be cut short", bytes.len()))
            .hint("an SRTM tile has 2,884,802 or 25,934,402"));
    }
    let (scale, size) = (DVec2::new(1.0, -1.0) * (side - 1) as f64, I64Vec2::splat(side as i64));
    let to_pixel = DAffine2::from_scale(scale) * DAffine2::from_translation(-corner - DVec2::Y);
    let mut raster = window.cut(Placing { projection: Projection::Degrees, to_pixel, size })?;
    let height = |index: usize| Some(i16::from_be_bytes([bytes[2 * index], bytes[2 * index + 1]]).into());
    raster.iter_mut().for_each(|raster| raster.take(I64Vec2::ZERO, size, height));
    Ok(raster)
}

/// The zoom, column and row of a tile are the last three numbers in its path, but for a scale such as `@2x`.
fn terrarium_tile(path: &str) -> Option<(u32, DVec2)> {
    let path = path.rsplit_once('@').filter(|(_, scale)| scale.len() < 8).map_or(path, |(before, _)| before);
    let mut numbers =
        path.rsplit(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty()).map(|it| it.parse::<u32>().ok());
    let (y, x, zoom) = (numbers.next()??, numbers.next()??, numbers.next()??);
    (zoom <= DEEPEST_ZOOM && x.max(y) < 1 << zoom).then(|| (zoom, DVec2::new(x.into(), y.into())))
}

/// A web map's tile in which red counts 256 m, green 1 m and blue 1/256 m.
pub(super) fn terrarium(
    name: &str,
    bytes: impl FnOnce() -> Result<Vec<u8>, Fault>,
    window: &mut Window,
) -> Result<Option<Raster>, Fault> {
    let unnamed = || {
        Fault::new("a Terrarium tile is placed by its zoom, x and y, and this one's path does not end in them")
            .hint("save it as 14/8529/5974.png or 14-8529-5974.png; a grey picture of heights is a `height_map`")
    };
    let ((zoom, tile), bytes) = (terrarium_tile(name).ok_or_else(unnamed)?, bytes()?);
    let damaged = |cause: image::ImageError| Fault::new(format!("this is not a whole PNG file: {cause}"));
    let decoder = PngDecoder::new(std::io::Cursor::new(bytes)).map_err(damaged)?;
    let (width, rows) = decoder.dimensions();
    if width != rows || width > LARGEST_TILE || !decoder.color_type().has_color() {
        return Err(Fault::new(format!(
            "this is no Terrarium tile, which is square, in colour, and at most {LARGEST_TILE} pixels wide"
        )));
    }
    let pixels_per_metre = f64::from(width) * f64::from(1 << zoom) / (2.0 * PI * EQUATOR);
    let origin = (f64::from(1 << zoom) / 2.0 - tile) * f64::from(width) - 0.5;
    let to_pixel = DAffine2::from_translation(origin) * DAffine2::from_scale(DVec2::new(1.0, -1.0) * pixels_per_metre);
    let size = I64Vec2::splat(width.into());
    let Some(mut raster) = window.cut(Placing { projection: Projection::WebMercator, to_pixel, size })? else {
        return Ok(None);
    };
    raster.resolution = libm::hypot(raster.resolution, TERRARIUM_DETAIL);
    let pixels = image::DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8();
    // Every height on Earth has a red from 85 to 162.
    if 2 * pixels.pixels().filter(|pixel| pixel[3] > 0 && !(85..=162).contains(&pixel[0])).count()
        > pixels.pixels().len()
    {
        return Err(Fault::new("its colours are not heights in Terrarium's encoding")
            .hint("Mapbox's Terrain-RGB is another encoding, and is not read"));
    }
    raster.take(I64Vec2::ZERO, size, |index| {
        let [red, green, blue, alpha] = [0, 1, 2, 3].map(|channel| f32::from(pixels.as_raw()[4 * index + channel]));
        (alpha > 0.0).then_some(red * 256.0 + green + blue / 256.0 - TERRARIUM_FLOOR)
    });
    Ok(Some(raster))
}

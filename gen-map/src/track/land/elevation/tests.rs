//! A seeded slope, anywhere on Earth, comes back from every format in its right place.

use std::f64::consts::PI;
use std::io::Cursor;

use paddock_pipeline::random::{self, Random};
use rand::Rng;
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;

use super::projection::Projection;
use super::*;
use crate::track::survey::{Source, StartLine, Waypoint};

/// Metres above the sea at a place in plan. One pixel's slip shows as metres.
fn slope(at: DVec2) -> f64 {
    700.0 + 0.2 * at.x - 0.1 * at.y
}

fn frame(random: &mut Random) -> Frame {
    let whole = DVec2::new(random.random_range(-179..179).into(), random.random_range(-59..59).into());
    Frame::about(whole + DVec2::new(random.random_range(0.2..0.8), random.random_range(0.2..0.8)))
}

fn load(files: Vec<(String, Vec<u8>)>, frame: Frame) -> Result<Elevation, Fault> {
    let points = [0.0, 300.0].map(|out| Waypoint { at: DVec2::splat(out), ..Waypoint::default() }).to_vec();
    let survey = Survey { points, closed: false, source: Source::Mapped, start: StartLine::First };
    let (mut window, mut rasters) = (Window::new(frame, DVec2::splat(-400.0), DVec2::splat(700.0)), Vec::new());
    for (name, bytes) in files {
        rasters.extend(open(Box::new(Cursor::new(bytes)), &name, &mut window)?);
    }
    Elevation::new(rasters, &survey, frame, &window)
}

fn assert_is_the_slope(files: Vec<(String, Vec<u8>)>, frame: Frame, within: f64) {
    let land = load(files, frame).unwrap();
    for at in (0..25).map(|nth| DVec2::new(f64::from(nth % 5), f64::from(nth / 5)) * 77.0) {
        assert!(
            (land.datum + land.at(at) - slope(at)).abs() < within,
            "{} for {} at {at}, {frame:?}",
            land.datum + land.at(at),
            slope(at)
        );
    }
}

/// With a void 200 m across by the road.
fn srtm(frame: Frame) -> (String, Vec<u8>) {
    let origin = frame.source(DVec2::ZERO);
    let height = |index: u32| {
        let at =
            frame.plan(origin.floor() + DVec2::new(f64::from(index % 1201), f64::from(1200 - index / 1201)) / 1200.0);
        if at.distance(DVec2::new(260.0, 130.0)) < 100.0 { i16::MIN } else { slope(at).round() as i16 }
    };
    (
        format!("x/{}.SRTMGL3.hgt", tiles::srtm_name(origin).to_lowercase()),
        (0..1201 * 1201).flat_map(|index| height(index).to_be_bytes()).collect(),
    )
}

/// 200 pixels square round the origin, with a void. `keys` are added to its own.
fn geotiff(frame: Frame, code: u16, is_point: bool, keys: &[u16]) -> (String, Vec<u8>) {
    let projection = Projection::of_code(code).unwrap_or(Projection::Degrees);
    let [origin, east, north] = [DVec2::ZERO, DVec2::X, DVec2::Y].map(|at| projection.apply(frame.source(at * 200.0)));
    let to_plan = glam::DMat2::from_cols(east - origin, north - origin).inverse() * 200.0;
    let (pixel, half) = (DVec2::new(east.x - origin.x, north.y - origin.y) / 20.0, if is_point { 0.0 } else { 0.5 });
    let (corner, unit) = (origin + pixel * DVec2::new(-100.0, 100.0), if keys.is_empty() { 1.0 } else { 0.3048 });
    let height = |index: u32| {
        let at = to_plan
            * (corner + pixel * DVec2::new(f64::from(index % 200) + half, -f64::from(index / 200) - half) - origin);
        if at.distance(DVec2::splat(150.0)) < 30.0 { 1.5 } else { (slope(at) / unit) as f32 }
    };
    let (mut bytes, is_geographic) = (Cursor::new(Vec::new()), code == 4326);
    let mut file = TiffEncoder::new(&mut bytes).unwrap();
    let mut picture = file.new_image::<colortype::Gray32Float>(200, 200).unwrap();
    picture.rows_per_strip(7).unwrap();
    let system = if is_geographic { [1024, 0, 1, 2, 2048, 0, 1, code] } else { [1024, 0, 1, 1, 3072, 0, 1, code] };
    let directory = [&[1, 1, 0, 3, 1025, 0, 1, 1 + u16::from(is_point)], &system[..], keys].concat();
    picture.encoder().write_tag(Tag::GeoKeyDirectoryTag, &directory[..]).unwrap();
    picture.encoder().write_tag(Tag::ModelPixelScaleTag, &[pixel.x, pixel.y, 0.0][..]).unwrap();
    picture.encoder().write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, corner.x, corner.y, 0.0][..]).unwrap();
    picture.encoder().write_tag(Tag::GdalNodata, "1.5").unwrap();
    picture.write_data(&(0..200 * 200).map(height).collect::<Vec<_>>()).unwrap();
    ("land.tif".to_owned(), bytes.into_inner())
}

/// The nine tiles round the origin, by the formulae of OpenStreetMap's wiki.
fn terrarium(frame: Frame, separator: char) -> Vec<(String, Vec<u8>)> {
    let (origin, tiles) = (frame.source(DVec2::ZERO), f64::from(1 << 14));
    let middle = (DVec2::new(origin.x / 360.0 + 0.5, 0.5 - libm::asinh(libm::tan(origin.y.to_radians())) / PI / 2.0)
        * tiles)
        .floor();
    let tile = |nth: u8| {
        let tile = middle + DVec2::new((nth % 3).into(), (nth / 3).into()) - 1.0;
        let picture = image::RgbImage::from_fn(128, 128, |x, y| {
            let share = (tile + (DVec2::new(x.into(), y.into()) + 0.5) / 128.0) / tiles;
            let place =
                DVec2::new(share.x * 360.0 - 180.0, libm::atan(libm::sinh(PI * (1.0 - 2.0 * share.y))).to_degrees());
            let [_, red, green, blue] = (((slope(frame.plan(place)) + 32768.0) * 256.0) as u32).to_be_bytes();
            image::Rgb([red, green, blue])
        });
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        (format!("v2/14{separator}{}{separator}{}.png", tile.x, tile.y), bytes.into_inner())
    };
    (0..9).map(tile).collect()
}

#[test]
fn srtm_is_placed_by_its_name_and_its_voids_are_filled() {
    for seed in 0..4 {
        let frame = frame(&mut random::seeded(&format!("srtm {seed}")));
        assert_is_the_slope(vec![srtm(frame)], frame, 1.0);
    }
}

#[test]
fn a_geotiff_is_placed_in_each_projection() {
    for seed in 0..24 {
        let frame = frame(&mut random::seeded(&format!("geotiff {seed}")));
        let origin = frame.source(DVec2::ZERO);
        let utm = if origin.y < 0.0 { 32700 } else { 32600 } + ((origin.x + 180.0) / 6.0) as u16 + 1;
        let in_feet: &[u16] = if seed % 5 == 0 { &[4099, 0, 1, 9002] } else { &[] };
        assert_is_the_slope(vec![geotiff(frame, [4326, 3857, utm][seed % 3], seed % 2 == 0, in_feet)], frame, 0.2);
    }
}

#[test]
fn terrarium_tiles_are_placed_by_their_paths() {
    for seed in 0..8 {
        let frame = frame(&mut random::seeded(&format!("terrarium {seed}")));
        // At a seam, each tile holds its last pixel's height for half a pixel.
        assert_is_the_slope(terrarium(frame, ['/', '-', '_', '\\'][seed % 4]), frame, 2.0);
    }
}

#[test]
fn utm_agrees_with_proj() {
    for (code, place, projected) in
        [(32632, (7.42, 43.73), (372_751.123, 4_843_098.236)), (32755, (144.97, -37.85), (321_399.686, 5_808_885.748))]
    {
        let found = Projection::of_code(code).unwrap().apply(place.into());
        assert!(found.distance(projected.into()) < 0.01, "{found}");
    }
}

#[test]
fn heights_that_cannot_be_used_are_refused_with_the_cause() {
    let (here, there) = (Frame::about(DVec2::new(-43.5, -22.5)), Frame::about(DVec2::new(7.5, 43.5)));
    let (name, bytes) = srtm(there);
    for (file, cause) in [
        ((name.clone(), bytes.clone()), "do not cover the road at latitude -22.5000, longitude -43.5000"),
        (("heights.hgt".to_owned(), bytes.clone()), "placed by its name"),
        ((name, bytes[1000..].to_vec()), "cut short"),
        (("S23W044.hgt".to_owned(), [0x80, 0].repeat(121 * 121)), "no data for 100%"),
        (geotiff(here, 27700, false, &[]), "EPSG:27700, is not supported"),
        (("hill.png".to_owned(), terrarium(here, '/').remove(4).1), "zoom, x and y"),
        (("land.asc".to_owned(), b"ncols 4\nnrows 4".to_vec()), "not a file of heights"),
    ] {
        let fault = load(vec![file], here).err().unwrap();
        assert!(fault.cause.contains(cause), "{fault:?}");
    }
}

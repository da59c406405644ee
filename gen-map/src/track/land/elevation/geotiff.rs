//! GeoTIFF (OGC 19-008r4), with GDAL's tags for voids and for a scale. Only the strips or tiles that are needed are read.

use std::io::{BufReader, Read, Seek};

use glam::{DAffine2, DVec2, I64Vec2};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::projection::Projection;
use super::raster::{Placing, Raster, Window};
use crate::track::archive::unreadable;
use crate::track::survey::Fault;

/// The keys of the GeoKey directory.
const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_CODE: u16 = 2048;
const ANGULAR_UNITS: u16 = 2054;
const PROJECTED_CODE: u16 = 3072;
const VERTICAL_CODE: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;
/// Their values.
const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const DEGREES: [u16; 2] = [9102, 9122];
const FEET: [u16; 2] = [9002, 9003];
const NAVD88_IN_FEET: [u16; 2] = [6360, 8228];
const USER_DEFINED: u16 = 32767;
/// WGS 84 in two and three dimensions, ETRS89, NAD83 and its later forms, GDA94, GDA2020, JGD2000, JGD2011, NZGD2000,
/// SIRGAS 2000, RGF93 and CGCS2000. An older datum may be hundreds of metres from these.
const LIKE_WGS_84: [u16; 14] = [4326, 4979, 4258, 4269, 4617, 6318, 4283, 7844, 4612, 6668, 4167, 4674, 4171, 4490];
const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// Of the pixels that are unpacked to get at those in the window.
const MOST_UNPACKED: i64 = 2_000_000_000;
const REPROJECT: &str = "longitude and latitude, UTM and Web Mercator are read; `gdalwarp -t_srs EPSG:4326 IN.tif OUT.tif` converts any other";

fn damaged(error: TiffError) -> Fault {
    match error {
        TiffError::UnsupportedError(cause) => Fault::new(format!("this kind of TIFF file is not read: {cause}"))
            .hint("convert it with `gdal_translate -co COMPRESS=DEFLATE IN.tif OUT.tif`"),
        other => Fault::new(format!("this is not a whole TIFF file: {other}")),
    }
}

pub(super) fn read(file: &mut (impl Read + Seek), window: &mut Window) -> Result<Option<Raster>, Fault> {
    file.rewind().map_err(unreadable)?;
    let mut tiff = Decoder::new(BufReader::new(file)).map_err(damaged)?.with_limits(Limits::default());
    // Eight bits are too few for heights, and are what shaded relief is saved in.
    if !matches!(tiff.colortype().map_err(damaged)?, ColorType::Gray(16..)) {
        let hint = "use the elevation model, and not its shaded relief; `gdal_translate -b 1 -ot Float32 IN.tif OUT.tif` takes heights from a first band";
        return Err(Fault::new("this TIFF file is a picture, and not one band of heights").hint(hint));
    }
    let keys = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    // After a header, each key is its id, the tag that holds its value or else zero, a count, and the value.
    let key = |id: u16| keys.chunks_exact(4).skip(1).find(|key| key[..2] == [id, 0]).map(|key| key[3]);
    let (width, rows) = tiff.dimensions().map_err(damaged)?;
    let to_pixel = to_pixel(&mut tiff, key(RASTER_TYPE) == Some(PIXEL_IS_POINT))?;
    let placing = Placing { projection: projection(key)?, to_pixel, size: I64Vec2::new(width.into(), rows.into()) };
    let Some(mut raster) = window.cut(placing)? else { return Ok(None) };

    let void = tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f32>().ok());
    let metadata = tiff.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
    let item = |role: &str| Some(metadata.split_once(&format!("role=\"{role}\">"))?.1.split('<').next()?.trim());
    let [scale, offset] = [("scale", 1.0), ("offset", 0.0)]
        .map(|(role, usual)| item(role).and_then(|it| it.parse().ok()).unwrap_or(usual));
    let is_in_feet = key(VERTICAL_UNITS).is_some_and(|unit| FEET.contains(&unit))
        || key(VERTICAL_CODE).is_some_and(|code| NAVD88_IN_FEET.contains(&code))
        || item("unittype").is_some_and(|unit| ["ft", "foot", "feet"].iter().any(|name| unit.contains(name)));
    let metres =
        |value: f32| (Some(value) != void).then_some((value * scale + offset) * if is_in_feet { 0.3048 } else { 1.0 });

    let chunk = <[u32; 2]>::from(tiff.chunk_dimensions()).map(|side| i64::from(side.max(1)));
    let (chunk, [first, last]) = (I64Vec2::from(chunk), raster.span().map(|pixel| pixel / I64Vec2::from(chunk)));
    if ((last - first + 1) * chunk.min(placing.size)).as_dvec2().element_product() > MOST_UNPACKED as f64 {
        return Err(Fault::new(format!("it unpacks to more than the limit of {MOST_UNPACKED} heights round the road"))
            .hint("use a coarser file"));
    }
    for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
        let index = u32::try_from(y * ((placing.size.x + chunk.x - 1) / chunk.x) + x).unwrap_or(u32::MAX);
        let (values, corner) = (numbers(tiff.read_chunk(index).map_err(damaged)?), I64Vec2::new(x, y) * chunk);
        raster.take(corner, chunk.min(placing.size - corner), |index| metres(*values.get(index)?));
    }
    Ok(Some(raster))
}

fn projection(key: impl Fn(u16) -> Option<u16>) -> Result<Projection, Fault> {
    let is_geographic = key(MODEL_TYPE) == Some(GEOGRAPHIC);
    let code = key(if is_geographic { GEOGRAPHIC_CODE } else { PROJECTED_CODE });
    let in_degrees = key(ANGULAR_UNITS).is_none_or(|unit| DEGREES.contains(&unit));
    let found = match code {
        _ if is_geographic => (in_degrees && code.is_none_or(|it| it == USER_DEFINED || LIKE_WGS_84.contains(&it)))
            .then_some(Projection::Degrees),
        code => code.and_then(Projection::of_code),
    };
    let cause = match code {
        Some(USER_DEFINED) => "its projection is one of its own, which is not supported".to_owned(),
        Some(code) => format!("its projection, EPSG:{code}, is not supported"),
        None => "it does not say what its projection is".to_owned(),
    };
    found.ok_or_else(|| Fault::new(cause).hint(REPROJECT))
}

fn to_pixel(tiff: &mut Decoder<impl Read + Seek>, is_point: bool) -> Result<DAffine2, Fault> {
    let [matrix, tie, scale] = [Tag::ModelTransformationTag, Tag::ModelTiepointTag, Tag::ModelPixelScaleTag]
        .map(|tag| tiff.get_tag_f64_vec(tag).unwrap_or_default());
    let to_map = match (&matrix[..], &tie[..], &scale[..]) {
        ([a, b, _, x, c, d, _, y, ..], ..) => DAffine2::from_cols_array(&[*a, *c, *b, *d, *x, *y]),
        (_, [column, row, _, x, y, ..], [across, down, ..]) => {
            DAffine2::from_cols_array(&[*across, 0.0, 0.0, -down, x - column * across, y + row * down])
        }
        _ => DAffine2::ZERO,
    };
    // Otherwise its coordinates are of a pixel's corner.
    let to_pixel = DAffine2::from_translation(DVec2::splat(if is_point { 0.0 } else { -0.5 })) * to_map.inverse();
    let unplaced = || {
        Fault::new("this TIFF file does not say where on Earth it is")
            .hint("export it as a GeoTIFF, with its coordinates inside it")
    };
    Some(to_pixel).filter(DAffine2::is_finite).ok_or_else(unplaced)
}

fn numbers(chunk: DecodingResult) -> Vec<f32> {
    macro_rules! cast {
        ($($kind:ident)*) => {
            match chunk {
                DecodingResult::F32(values) => values,
                DecodingResult::F16(values) => values.into_iter().map(f32::from).collect(),
                $(DecodingResult::$kind(values) => values.into_iter().map(|value| value as f32).collect(),)*
            }
        };
    }
    cast!(U8 U16 U32 U64 I8 I16 I32 I64 F64)
}

//! A user's own image.

use std::io::Cursor;
use std::sync::Arc;

use image::{DynamicImage, ImageFormat, ImageReader, Limits, RgbImage, RgbaImage};
use paddock_gltf::media_type;

/// The longest side in pixels that every GPU in use takes.
const LONGEST_SIDE: u32 = 8192;

/// The error gives the cause.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    if is_webp(bytes) {
        return decode_webp(bytes);
    }
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| error.to_string())?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    reader.limits(limits);
    match reader.decode() {
        Ok(image) => Ok(image.into_rgba8()),
        Err(image::ImageError::Limits(_)) => Err(format!("it is over {LONGEST_SIDE} pixels on a side")),
        Err(image::ImageError::Unsupported(_)) => Err("it is not a PNG, a JPEG or a WebP".to_owned()),
        Err(error) => Err(format!("it is damaged ({error})")),
    }
}

fn is_webp(bytes: &[u8]) -> bool {
    media_type(bytes) == Some("image/webp")
}

fn decode_webp(bytes: &[u8]) -> Result<RgbaImage, String> {
    let damaged = |error: image_webp::DecodingError| format!("it is damaged ({error})");
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > LONGEST_SIDE {
        return Err(format!("it is over {LONGEST_SIDE} pixels on a side"));
    }
    if decoder.has_alpha() {
        let mut image = RgbaImage::new(width, height);
        return decoder.read_image(&mut image).map(|()| image).map_err(damaged);
    }
    let mut image = RgbImage::new(width, height);
    decoder.read_image(&mut image).map(|()| DynamicImage::from(image).into_rgba8()).map_err(damaged)
}

/// With an alpha channel only if it needs one.
pub fn png(image: &RgbaImage) -> Arc<[u8]> {
    let (mut file, whole) = (Cursor::new(Vec::new()), DynamicImage::from(image.clone()));
    let least = if image.pixels().all(|pixel| pixel[3] == u8::MAX) { whole.into_rgb8().into() } else { whole };
    least.write_to(&mut file, ImageFormat::Png).expect("writing to memory cannot fail");
    file.into_inner().into()
}

/// Whether any texel is under glTF's default alpha cut-off of a half.
pub fn has_holes(image: &RgbaImage) -> bool {
    image.pixels().any(|pixel| pixel[3] < 128)
}

/// Whether the bytes are a JPEG with four channels, as one made for print has.
fn is_cmyk(bytes: &[u8]) -> bool {
    let mut rest = bytes.strip_prefix(b"\xff\xd8").unwrap_or_default();
    // A segment is 0xff, its type and its length (ITU-T T.81, annex B). More of 0xff may come first, as padding.
    loop {
        rest = match *rest {
            [0xff, 0xff, ..] => &rest[1..],
            // The header of a baseline, extended or progressive frame.
            [0xff, 0xc0..=0xc2, _, _, _, _, _, _, _, channels, ..] => return channels == 4,
            [0xff, _, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            _ => return false,
        };
    }
}

/// The file as a GLB should hold it. glTF ignores a PNG's colour profile, pixel shape and animation, and its validator
/// warns of them, so only the chunks with the pixels stay. It allows no JPEG in CMYK, and few hosts read
/// WebP, so those become PNGs.
pub fn for_gltf(bytes: &[u8]) -> Arc<[u8]> {
    const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
    if (is_cmyk(bytes) || is_webp(bytes))
        && let Ok(image) = decode(bytes)
    {
        return png(&image);
    }
    let Some(mut rest) = bytes.strip_prefix(SIGNATURE) else { return Arc::from(bytes) };
    let mut kept = SIGNATURE.to_vec();
    // A chunk is its length, its type, its data and a checksum.
    while let Some((chunk, after)) = rest
        .first_chunk()
        .and_then(|length| rest.split_at_checked((u32::from_be_bytes(*length) as usize).checked_add(12)?))
    {
        if matches!(&chunk[4..8], b"IHDR" | b"PLTE" | b"tRNS" | b"IDAT" | b"IEND") {
            kept.extend_from_slice(chunk);
        }
        rest = after;
    }
    Arc::from(kept)
}

#[cfg(test)]
mod tests {
    use base64::Engine;
    use image::ImageEncoder;
    use image::codecs::png::PngEncoder;

    use super::*;

    #[test]
    fn a_colour_profile_goes_and_the_pixels_stay() {
        let encoded = |profile: Option<Vec<u8>>| {
            let mut png = Vec::new();
            let mut encoder = PngEncoder::new(&mut png);
            profile.into_iter().for_each(|profile| encoder.set_icc_profile(profile).unwrap());
            encoder.write_image(&[9, 8, 7, 6], 2, 2, image::ExtendedColorType::L8).unwrap();
            png
        };
        let (tagged, plain) = (encoded(Some(vec![1; 64])), encoded(None));
        assert!(tagged.len() > plain.len() && *for_gltf(&tagged) == *plain);
    }

    #[test]
    fn a_cmyk_jpeg_becomes_rgb_and_any_other_stays_as_it_is() {
        // Eight pixels square of full magenta and yellow, as Pillow writes it.
        const RED: &str = "/9j/7gAOQWRvYmUAZAAAAAAA/9sAQwABAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB\
            AQEBAQEBAQEBAQEB/8AAFAgACAAIBEMRAE0RAFkRAEsRAP/EABUAAQEAAAAAAAAAAAAAAAAAAAoL/8QAFBABAAAAAAAAAAAAAAAA\
            AAAAAP/aAA4EQwBNAFkASwAAPwB/Cf8Ap/5/D//Z";
        let converted = for_gltf(&base64::engine::general_purpose::STANDARD.decode(RED).unwrap());
        assert!(converted.starts_with(b"\x89PNG"));
        let [red, green, blue, _] = decode(&converted).unwrap().get_pixel(4, 4).0;
        assert!(red > 250 && green < 5 && blue < 5, "{red} {green} {blue}");

        let mut rgb = Cursor::new(Vec::new());
        image::RgbImage::new(8, 8).write_to(&mut rgb, ImageFormat::Jpeg).unwrap();
        assert!(*for_gltf(rgb.get_ref()) == rgb.get_ref()[..]);
    }
}

//! Between the sRGB that people write and the linear light that glTF stores, by the curve of IEC 61966-2-1.

use glam::Vec3;

/// From channels between 0 and 1.
fn to_linear(encoded: Vec3) -> Vec3 {
    encoded.map(paddock_pipeline::colour::linear)
}

pub(crate) fn from_bytes(srgb: [u8; 3]) -> Vec3 {
    to_linear(Vec3::from(srgb.map(f32::from)) / 255.0)
}

pub(super) fn to_byte(linear: f32) -> u8 {
    (paddock_pipeline::colour::encoded(linear) * 255.0).round() as u8
}

/// As `#rrggbb`.
pub(crate) fn to_css(linear: Vec3) -> String {
    let [red, green, blue] = linear.to_array().map(to_byte);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn middle_grey_is_a_fifth_of_the_light() {
        assert!((from_bytes([128; 3]).x - 0.215_86).abs() < 1e-5);
    }

    #[test]
    fn every_byte_survives_the_round_trip() {
        assert!((0..=255).all(|byte| to_byte(from_bytes([byte; 3]).x) == byte));
    }
}

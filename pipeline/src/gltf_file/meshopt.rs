//! Buffer views that are compressed with `EXT_meshopt_compression`, or its successor of Khronos's.

use meshopt::ffi;
use serde::Deserialize;

use super::buffers::Span;

pub(super) const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Stream {
    #[serde(flatten)]
    pub(super) span: Span,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

impl Stream {
    pub(super) fn decoded_length(&self) -> usize {
        self.count.saturating_mul(self.byte_stride)
    }

    /// In words, since the filters need their alignment.
    pub(super) fn decode(&self, encoded: &[u8]) -> Result<Vec<u32>, &'static str> {
        let (count, stride) = (self.count, self.byte_stride);
        // The extension's rules, which the library only asserts.
        let is_sound = match (self.mode, self.filter) {
            (Mode::Attributes, Filter::None | Filter::Exponential) => stride % 4 == 0 && (4..=256).contains(&stride),
            (Mode::Attributes, Filter::Octahedral | Filter::Color) => matches!(stride, 4 | 8),
            (Mode::Attributes, Filter::Quaternion) => stride == 8,
            (Mode::Triangles, Filter::None) => matches!(stride, 2 | 4) && count % 3 == 0,
            (Mode::Indices, Filter::None) => matches!(stride, 2 | 4),
            _ => false,
        };
        if !is_sound {
            return Err("its stride or its count does not suit its mode and filter");
        }
        let decode = match self.mode {
            Mode::Attributes => ffi::meshopt_decodeVertexBuffer,
            Mode::Triangles => ffi::meshopt_decodeIndexBuffer,
            Mode::Indices => ffi::meshopt_decodeIndexSequence,
        };
        let mut words = vec![0_u32; self.decoded_length().div_ceil(4)];
        // SAFETY: `words` holds `count * stride` bytes, and the decoders check their input against its length. The safe
        // wrappers take the stride from a type, and here it is known only as the file is read.
        if unsafe { decode(words.as_mut_ptr().cast(), count, stride, encoded.as_ptr(), encoded.len()) } != 0 {
            return Err("it does not decode to what it claims");
        }
        let filter = match self.filter {
            Filter::None => return Ok(words),
            Filter::Octahedral => ffi::meshopt_decodeFilterOct,
            Filter::Quaternion => ffi::meshopt_decodeFilterQuat,
            Filter::Exponential => ffi::meshopt_decodeFilterExp,
            Filter::Color => ffi::meshopt_decodeFilterColor,
        };
        // SAFETY: it works in place on the same bytes, with a stride that was checked above.
        unsafe { filter(words.as_mut_ptr().cast(), count, stride) };
        Ok(words)
    }
}

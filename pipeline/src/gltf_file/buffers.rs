//! Gathers a file's buffers and images into the document's one buffer.

use std::ops::Range;

use paddock_gltf::{Document, Fault, media_type};
use serde::Deserialize;

use super::uri::{Resource, Siblings, fetch};
use super::{MOST_BYTES, meshopt, take_extension};

/// Some bytes of one of the file's buffers.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Span {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
}

impl Span {
    /// `buffers` say where each of the file's is in the document's.
    fn within(&self, buffers: &[Range<usize>]) -> Option<Range<usize>> {
        let (buffer, end) = (buffers.get(self.buffer)?, self.byte_offset.checked_add(self.byte_length)?);
        (end <= buffer.len()).then(|| buffer.start + self.byte_offset..buffer.start + end)
    }
}

/// An error unless the document can take so many more bytes.
pub(super) fn check_room(document: &Document, bytes: usize) -> Result<(), Fault> {
    let fits = bytes <= MOST_BYTES.saturating_sub(document.bin.len());
    fits.then_some(()).ok_or_else(|| Fault::too_large("bytes of data", MOST_BYTES))
}

/// `own` is a GLB's binary chunk.
pub(super) fn gather(document: &mut Document, own: Option<&[u8]>, siblings: Siblings) -> Result<(), Fault> {
    let mut buffers = Vec::new();
    for index in 0..document.list("buffers").len() {
        let marks = meshopt::EXTENSIONS.map(|name| take_extension(document.entry("buffers", index)?, name));
        let buffer = &document.list("buffers")[index];
        // It stands for what the compressed views decode to.
        if marks.iter().flatten().any(|mark| mark["fallback"] == true) || index > 0 && buffer["uri"].is_null() {
            buffers.push(0..0);
            continue;
        }
        let length = buffer["byteLength"].as_u64().unwrap_or_default() as usize;
        check_room(document, length)?;
        let fetched = buffer["uri"].as_str().map(|uri| fetch(uri, Resource::Buffer, siblings)).transpose()?;
        let bytes = fetched.as_deref().or(own).unwrap_or_default();
        let short = || Fault::damaged(format!("buffers[{index}] has {} bytes, and should have {length}", bytes.len()));
        let start = document.append(bytes.get(..length).ok_or_else(short)?);
        buffers.push(start..start + length);
    }
    for index in 0..document.list("bufferViews").len() {
        let outside = || Fault::damaged(format!("bufferViews[{index}] lies outside its buffer"));
        let span: Span = document.get("bufferViews", index)?;
        let take = |name| take_extension(document.entry("bufferViews", index)?, name);
        let range = match meshopt::EXTENSIONS.into_iter().find_map(take) {
            None if span.buffer == 0 => span.within(&buffers).map(|_| None).ok_or_else(outside)?,
            None => Some(span.within(&buffers).ok_or_else(outside)?),
            Some(extension) => {
                let damaged =
                    |cause: String| Fault::damaged(format!("bufferViews[{index}], in meshopt's format: {cause}"));
                let stream = meshopt::Stream::deserialize(extension).map_err(|error| damaged(error.to_string()))?;
                check_room(document, stream.decoded_length())?;
                let encoded = &document.bin[stream.span.within(&buffers).ok_or_else(outside)?];
                let decoded = stream.decode(encoded).map_err(|cause| damaged(cause.to_owned()))?;
                let start = document.append(&bytemuck::cast_slice(&decoded)[..stream.decoded_length()]);
                Some(start..start + stream.decoded_length())
            }
        };
        if let Some((range, view)) = range.zip(document.entry("bufferViews", index)) {
            let place = [("buffer", 0), ("byteOffset", range.start), ("byteLength", range.len())];
            view.extend(place.map(|(key, value)| (key.to_owned(), value.into())));
        }
    }
    Ok(())
}

pub(super) fn gather_image(document: &mut Document, index: usize, siblings: Siblings) -> Result<(), Fault> {
    let Some(uri) = document.list("images")[index]["uri"].as_str() else { return Ok(()) };
    let bytes = fetch(uri, Resource::Image, siblings)?;
    let media_type = media_type(&bytes).ok_or_else(|| {
        let name: String = uri.escape_debug().take(80).collect();
        Fault::new(format!("`{name}` is no PNG, JPEG, WebP or KTX2 image"), "save it as a PNG")
    })?;
    check_room(document, bytes.len())?;
    let view = document.push_view(&bytes, None);
    if let Some(image) = document.entry("images", index) {
        image.shift_remove("uri");
        image.insert("bufferView".to_owned(), view.into());
        image.insert("mimeType".to_owned(), media_type.into());
    }
    Ok(())
}

//! Opens a `.glb`, `.gltf` or `.vrm`, and gathers the files that it names into its one buffer.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use super::Document;
use super::schema::View;
use crate::fault::Fault;

/// Reads a file by its path from the document's folder. The error says why not.
pub(crate) type Siblings<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// A GLB's lengths are 32 bits; this leaves room for the rest.
const MAX_BYTES: usize = 1 << 30;

const EXPORT_GLB: &str = "export it as one .glb, which holds everything";

/// Where a URI leads. Only these two kinds are ever followed, so nothing in a file can reach the network.
enum Location {
    Inline(Vec<u8>),
    Beside(String),
}

fn locate(uri: &str) -> Result<Location, Fault> {
    if let Some(data) = uri.get(..5).filter(|scheme| scheme.eq_ignore_ascii_case("data:")).map(|_| &uri[5..]) {
        let (_, text) = data.split_once(";base64,").ok_or_else(|| Fault::damaged("a data URI is not base64"))?;
        let bytes = BASE64_STANDARD_NO_PAD.decode(text.trim_end_matches('='));
        return bytes.map(Location::Inline).map_err(|error| Fault::damaged(format!("a data URI: {error}")));
    }
    let path = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    if path.starts_with('/') || path.contains(':') {
        let cause = format!("it refers to `{}`, and Paddock reads only files by relative path", uri.escape_debug());
        return Err(Fault::new(cause, format!("put that file beside it and name it plainly, or {EXPORT_GLB}")));
    }
    Ok(Location::Beside(path))
}

/// The media type of an image that glTF or one of its extensions allows.
pub(crate) fn image_type(bytes: &[u8]) -> Option<&'static str> {
    let signatures: [(usize, &[u8], _); 4] = [
        (0, b"\x89PNG", "image/png"),
        (0, b"\xff\xd8\xff", "image/jpeg"),
        (8, b"WEBP", "image/webp"),
        (1, b"KTX 20", "image/ktx2"),
    ];
    let has = |at: usize, signature| bytes.get(at..).is_some_and(|rest| rest.starts_with(signature));
    signatures.into_iter().find(|(at, signature, _)| has(*at, signature)).map(|(_, _, name)| name)
}

/// The document with no data yet, and a GLB's own buffer.
fn unpack(bytes: &[u8]) -> Result<(Document, Option<Vec<u8>>), Fault> {
    let convert = "convert it to .glb: in Blender, File > Import, then File > Export > glTF 2.0";
    let (text, bin) = if bytes.starts_with(b"glTF") {
        let glb = gltf::Glb::from_slice(bytes)
            .map_err(|error| Fault::damaged(format!("it is no whole glTF 2 binary ({error})")))?;
        (glb.json, glb.bin.map(Vec::from))
    } else if bytes.is_empty() {
        return Err(Fault::new("it is empty", "export or download it again"));
    } else if bytes.starts_with(b"Kaydara FBX") || bytes.starts_with(b"; FBX") {
        return Err(Fault::new("it is an FBX file", convert));
    } else if bytes.starts_with(b"version https://git-lfs") {
        return Err(Fault::new("it is a Git LFS pointer, not the file itself", "run `git lfs pull`"));
    } else {
        (bytes.into(), None)
    };
    // Some exporters pad the chunk with zeros in place of spaces.
    let end = text.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1);
    let text = text[..end].strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text[..end]);
    let json: Map<String, Value> = serde_json::from_slice(text).map_err(|error| {
        Fault::new(format!("it is neither a glTF binary nor glTF's JSON in UTF-8 ({error})"), convert)
    })?;
    match json.get("asset").and_then(|asset| asset["version"].as_str()) {
        Some(version) if version.starts_with('2') => Ok((Document { json, bin: Vec::new() }, bin)),
        Some(version) => Err(Fault::new(format!("it is glTF {version}, not 2"), convert)),
        None => Err(Fault::new("it is JSON but not glTF: it has no `asset.version`", convert)),
    }
}

impl Document {
    /// Also returns a warning for each image that stays a reference because it could not be gathered.
    pub(crate) fn read(bytes: &[u8], siblings: Siblings) -> Result<(Self, Vec<Fault>), Fault> {
        let (mut document, bin) = unpack(bytes)?;
        document.refuse_compression()?;
        document.gather_buffers(bin, siblings)?;
        let images = 0..document.list("images").len();
        let warnings = images.filter_map(|index| document.gather_image(index, siblings).err()).collect();
        Ok((document, warnings))
    }

    fn refuse_compression(&self) -> Result<(), Fault> {
        for name in self.list("extensionsUsed").iter().chain(self.list("extensionsRequired")).filter_map(Value::as_str)
        {
            let scheme = match name {
                "KHR_draco_mesh_compression" => "Draco",
                "EXT_meshopt_compression" | "KHR_meshopt_compression" => "meshopt",
                _ => continue,
            };
            let hint = "export it without compression, fit it, and compress the result";
            return Err(Fault::new(
                format!("it uses {scheme} compression (`{name}`), which Paddock cannot read"),
                hint,
            ));
        }
        Ok(())
    }

    fn gather_buffers(&mut self, mut own: Option<Vec<u8>>, siblings: Siblings) -> Result<(), Fault> {
        let mut spans = Vec::new();
        for index in 0..self.list("buffers").len() {
            let buffer = &self.list("buffers")[index];
            let length = buffer["byteLength"].as_u64().unwrap_or_default() as usize;
            if length > MAX_BYTES.saturating_sub(self.bin.len()) {
                return Err(Fault::too_large("bytes of data", MAX_BYTES));
            }
            let (name, bytes) = match buffer["uri"].as_str().map(locate).transpose()? {
                None => (format!("buffers[{index}]"), own.take().unwrap_or_default()),
                Some(Location::Inline(bytes)) => (format!("buffers[{index}]"), bytes),
                // A buffer can hold anything, so one from elsewhere would copy any private file into the result.
                Some(Location::Beside(path)) if path.split('/').any(|part| part == "..") => {
                    let hint = format!("move that file beside it, or {EXPORT_GLB}");
                    return Err(Fault::new(format!("its data, `{path}`, lies outside its own folder"), hint));
                }
                Some(Location::Beside(path)) => {
                    let hint = format!("keep the .bin beside the .gltf, or {EXPORT_GLB}");
                    let missing =
                        |why| Fault::new(format!("its data is in `{path}`, which cannot be read: {why}"), hint);
                    (format!("`{path}`"), siblings(&path).map_err(missing)?)
                }
            };
            let short = || Fault::damaged(format!("{name} has {} bytes, and should have {length}", bytes.len()));
            spans.push((self.append(bytes.get(..length).ok_or_else(short)?), length));
        }
        for (index, view) in self.all::<View>("bufferViews")?.into_iter().enumerate() {
            let fits = |(_, length): &&(usize, usize)| view.byte_offset.saturating_add(view.byte_length) <= *length;
            let outside = || Fault::damaged(format!("bufferViews[{index}] lies outside its buffer"));
            let (start, _) = spans.get(view.buffer).filter(fits).ok_or_else(outside)?;
            if let Some(entry) = self.entry("bufferViews", index).filter(|_| view.buffer > 0) {
                entry.insert("buffer".to_owned(), 0.into());
                entry.insert("byteOffset".to_owned(), (start + view.byte_offset).into());
            }
        }
        Ok(())
    }

    fn gather_image(&mut self, index: usize, siblings: Siblings) -> Result<(), Fault> {
        let Some(uri) = self.list("images")[index]["uri"].as_str() else { return Ok(()) };
        let left = |why: &str| {
            let name: String = uri.escape_debug().take(80).collect();
            Fault::new(
                format!("the texture `{name}` is not copied in: {why}"),
                format!("put it beside the file, or {EXPORT_GLB}"),
            )
        };
        let bytes = match locate(uri).map_err(|fault| left(&fault.cause))? {
            Location::Inline(bytes) => bytes,
            Location::Beside(path) => siblings(&path).map_err(|why| left(&why))?,
        };
        let media_type = image_type(&bytes).ok_or_else(|| left("it is no PNG, JPEG, WebP or KTX2 image"))?;
        if bytes.len() > MAX_BYTES.saturating_sub(self.bin.len()) {
            return Err(left("the file would be over a gigabyte"));
        }
        let view = self.push_view(&bytes, None);
        if let Some(image) = self.entry("images", index) {
            image.shift_remove("uri");
            image.insert("bufferView".to_owned(), view.into());
            image.insert("mimeType".to_owned(), media_type.into());
        }
        Ok(())
    }
}

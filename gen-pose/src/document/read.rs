//! Opens a `.glb`, `.gltf` or `.vrm`, and gathers the files that it names into its one buffer.

use paddock_files::text::decode;
use paddock_pipeline::gltf_file::{self, Refusal, Resource, Siblings};
use serde_json::{Map, Value};

use super::Document;
use super::schema::View;
use crate::fault::Fault;

/// A GLB's lengths are 32 bits; this leaves room for the rest.
const MAX_BYTES: usize = 1 << 30;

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
    let is_json = decode(&text[..text.len().min(100)]).text.trim_start().starts_with('{');
    let neither = |why: String| Fault::new(format!("it is neither a glTF binary nor glTF's JSON ({why})"), convert);
    let text = gltf_file::json(&text).map_err(|fault| if is_json { fault.into() } else { neither(fault.cause) })?;
    let json: Map<String, Value> = serde_json::from_str(&text).map_err(|error| neither(error.to_string()))?;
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
            let bytes = match buffer["uri"].as_str() {
                Some(uri) => gltf_file::fetch(uri, Resource::Buffer, siblings)?,
                None => own.take().unwrap_or_default(),
            };
            let short =
                || Fault::damaged(format!("buffers[{index}] has {} bytes, and should have {length}", bytes.len()));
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
        let bytes = gltf_file::fetch(uri, Resource::Image, siblings)
            .map_err(|Refusal { cause, hint }| Fault::new(format!("a texture is not copied in: {cause}"), hint))?;
        let left = |why: &str| {
            let name: String = uri.escape_debug().take(80).collect();
            Fault::new(
                format!("the texture `{name}` is not copied in: {why}"),
                "export it as one .glb, which holds everything",
            )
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

//! Opens a user's `.glb`, `.gltf` or `.vrm` as a plain [`Document`]: what it names is gathered into its one buffer, and
//! what is compressed is decoded. The decoders are here, and not in `paddock-gltf`, so that the player has none.

mod buffers;
mod draco;
mod foreign;
mod materials;
mod meshopt;
mod specular;
mod uri;

use std::collections::{BTreeMap, BTreeSet};

use paddock_files::text::{self, STRAY_FIX};
use paddock_gltf::{Document, Fault, container};
use serde_json::{Map, Value};

pub use materials::{Finish, Materials};
pub use uri::{Resource, Siblings, confine};

/// A GLB's lengths are 32 bits; this leaves room for the rest.
const MOST_BYTES: usize = 1 << 30;
/// Extensions of materials whose effect Paddock does not carry, each with its name in words.
const UNUSED_FINISHES: [(&str, &str); 7] = [
    ("KHR_materials_sheen", "sheen"),
    ("KHR_materials_iridescence", "iridescence"),
    ("KHR_materials_anisotropy", "anisotropy"),
    ("KHR_materials_volume", "refraction"),
    ("KHR_materials_specular", "specular tint"),
    ("KHR_materials_variants", "material variants"),
    ("KHR_lights_punctual", "lights"),
];
/// Keys whose values are whole numbers, or lists or maps of them.
const WHOLE: &str = "attributes buffer bufferView byteLength byteOffset byteStride children componentType count index \
    indices input inverseBindMatrices joints magFilter material mesh mode node output sampler scene skin source targets \
    texCoord wrapS wrapT";

pub struct Opened {
    pub document: Document,
    /// Why each image that is still only a reference could not be gathered.
    pub missing_images: BTreeMap<usize, Fault>,
}

/// What a file has that the built asset has not, in words.
#[derive(Clone, Debug, Default)]
pub struct LeftOut(pub BTreeSet<String>);

/// `name` is the file's. Compressed meshes that claim more than `most_triangles` are refused before they are decoded.
pub fn open(name: &str, bytes: &[u8], siblings: Siblings, most_triangles: usize) -> Result<Opened, Fault> {
    let (mut document, own) = unpack(bytes).map_err(|fault| foreign::recognise(name, bytes).unwrap_or(fault))?;
    let compressions = meshopt::EXTENSIONS.into_iter().chain([draco::EXTENSION]);
    if compressions.map(|name| forget_extension(&mut document, name)).fold(false, |any, was| any | was) {
        let meshes = document.meshes()?;
        let mut sizes = meshes.iter().flat_map(|mesh| &mesh.primitives).map(|it| document.size(it, &[]));
        if sizes.try_fold(0_usize, |sum, size| Ok::<_, Fault>(sum.saturating_add(size?)))? > most_triangles {
            return Err(Fault::too_large("triangles", most_triangles));
        }
    }
    if let Some(name) = document.unknown_requirement() {
        let name: String = name.escape_debug().take(80).collect();
        let cause = format!("it requires the extension {name}, which Paddock does not know");
        return Err(Fault::new(cause, "export it again without that"));
    }
    buffers::gather(&mut document, own, siblings)?;
    draco::decode(&mut document, most_triangles)?;
    let images = 0..document.list("images").len();
    let missing = images.filter_map(|at| Some((at, buffers::gather_image(&mut document, at, siblings).err()?)));
    Ok(Opened { missing_images: missing.collect(), document })
}

/// The document with no data yet, and a GLB's own buffer.
fn unpack(bytes: &[u8]) -> Result<(Document, Option<&[u8]>), Fault> {
    let convert = "convert it to .glb: in Blender, File > Import, then File > Export > glTF 2.0";
    let (json, own) = if bytes.starts_with(container::MAGIC) { container::split(bytes)? } else { (bytes, None) };
    let is_json = text::decode(&json[..json.len().min(100)]).text.trim_start().starts_with('{');
    let neither = |why: String| Fault::new(format!("it is neither a glTF binary nor glTF's JSON ({why})"), convert);
    let text = text::decode(json).whole();
    let text = text.map_err(|cause| if is_json { Fault::new(cause, STRAY_FIX) } else { neither(cause) })?;
    // Some exporters pad the chunk with zeros in place of spaces.
    let json: Result<Map<String, Value>, _> = serde_json::from_str(text.trim_end_matches('\0'));
    let mut json = json.map_err(|why| if is_json { Fault::damaged(why) } else { neither(why.to_string()) })?;
    let whole: BTreeSet<&str> = WHOLE.split_whitespace().collect();
    json.iter_mut().for_each(|(key, value)| make_whole(key, value, &whole));
    match json.get("asset").and_then(|asset| asset["version"].as_str()) {
        Some(version) if version.starts_with('2') => Ok((Document { json, bin: Vec::new() }, own)),
        Some(version) => Err(Fault::new(format!("it is glTF {}, not 2", version.escape_debug()), convert)),
        None => Err(Fault::new("it is JSON but not glTF: it has no `asset.version`", convert)),
    }
}

/// Section 2.7 of the specification lets a whole number be written as `100.0` or `1e2`.
fn make_whole(key: &str, value: &mut Value, whole: &BTreeSet<&str>) {
    match value {
        Value::Number(number) if number.is_f64() && (key == "nodes" || whole.contains(key)) => {
            if let Some(exact) = number.as_f64().filter(|it| it.fract() == 0.0 && *it >= 0.0) {
                *value = (exact as u64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| make_whole(key, item, whole)),
        Value::Object(members) if key != "extras" => {
            let is_table = matches!(key, "attributes" | "targets");
            members.iter_mut().for_each(|(own, item)| make_whole(if is_table { key } else { own }, item, whole));
        }
        _ => {}
    }
}

/// Takes an extension off the file's lists, and says whether it was on one.
fn forget_extension(document: &mut Document, name: &str) -> bool {
    let mut was_listed = false;
    for key in ["extensionsUsed", "extensionsRequired"] {
        let Some(names) = document.json.get_mut(key).and_then(Value::as_array_mut) else { continue };
        was_listed |= names.extract_if(.., |listed| listed == name).count() > 0;
        if names.is_empty() {
            document.json.shift_remove(key);
        }
    }
    was_listed
}

/// Takes an extension off an object of the file.
fn take_extension(object: &mut Map<String, Value>, name: &str) -> Option<Value> {
    let extensions = object.get_mut("extensions")?.as_object_mut()?;
    let taken = extensions.shift_remove(name)?;
    if extensions.is_empty() {
        object.shift_remove("extensions");
    }
    Some(taken)
}

impl LeftOut {
    /// What no asset takes from `document`.
    pub fn of(document: &Document) -> Self {
        let is_used = |name: &str| document.list("extensionsUsed").iter().any(|used| used == name);
        let primitives = || document.list("meshes").iter().filter_map(|mesh| mesh["primitives"].as_array()).flatten();
        let others = [
            (!document.list("animations").is_empty(), "animations"),
            (primitives().any(|it| it["targets"].is_array()), "morph targets"),
            (primitives().any(|it| it["mode"].as_u64().is_some_and(|mode| mode < 4)), "points and lines"),
        ];
        let all = UNUSED_FINISHES.map(|(name, words)| (is_used(name), words)).into_iter().chain(others);
        Self(all.filter(|(has, _)| *has).map(|(_, words)| words.to_owned()).collect())
    }

    /// One line, which a build shows once however many assets use the file.
    pub fn note(&self, file: &str) -> Option<crate::Diagnostic> {
        let list = self.0.iter().map(String::as_str).collect::<Vec<_>>().join("; ");
        (!list.is_empty()).then(|| crate::Diagnostic::note(format!("left out of `{file}`: {list}")))
    }
}

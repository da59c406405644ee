//! A glTF file held as raw JSON and one binary buffer, so that what Paddock does not know passes through intact.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::{Fault, container};

pub const UNSIGNED_BYTE: u32 = 5121;
pub const UNSIGNED_SHORT: u32 = 5123;
pub const UNSIGNED_INT: u32 = 5125;
pub const FLOAT: u32 = 5126;

/// The extensions that change how the bytes of a file are read, and that need no decoder.
const PLAIN: [&str; 3] = ["KHR_mesh_quantization", "KHR_texture_transform", "EXT_mesh_gpu_instancing"];
/// How the names begin of those that leave a model's shape as it is. What is not known of them can be left out.
const HARMLESS: [&str; 17] = [
    "KHR_materials_",
    "KHR_texture_",
    "KHR_lights_",
    "KHR_animation_",
    "KHR_node_",
    "KHR_xmp",
    "KHR_physics_",
    "KHR_implicit_shapes",
    "KHR_audio",
    "KHR_interactivity",
    "EXT_texture_",
    "EXT_lights_",
    "EXT_mesh_features",
    "ADOBE_materials_",
    "MSFT_",
    "OMI_",
    "VRM",
];

#[derive(Clone, Debug)]
pub struct Document {
    /// Its `buffers` are set on writing.
    pub json: Map<String, Value>,
    /// What every buffer view is of.
    pub bin: Vec<u8>,
}

/// What a buffer view is bound as.
#[derive(Clone, Copy)]
pub enum Target {
    Vertices = 34962,
    Indices = 34963,
}

impl Default for Document {
    fn default() -> Self {
        let asset = ("asset".to_owned(), json!({"version": "2.0", "generator": "Paddock"}));
        Self { json: Map::from_iter([asset]), bin: Vec::new() }
    }
}

impl Document {
    /// A GLB that holds all its data, uncompressed, as those of `out/` do.
    pub fn from_glb(glb: &[u8]) -> Result<Self, Fault> {
        let (json, bin) = container::split(glb)?;
        let json = serde_json::from_slice(json).map_err(Fault::damaged)?;
        let document = Self { json, bin: bin.unwrap_or_default().to_vec() };
        if let Some(name) = document.unknown_requirement() {
            let cause = format!("it requires {name}, which the game does not read");
            return Err(Fault::new(cause, "build without `--profile web`, or make a downloaded model a prop's `file`"));
        }
        Ok(document)
    }

    /// An extension without which the file says that it cannot be read, and which this crate cannot do without.
    pub fn unknown_requirement(&self) -> Option<&str> {
        let is_known = |name: &&str| PLAIN.contains(name) || HARMLESS.iter().any(|start| name.starts_with(start));
        self.list("extensionsRequired").iter().filter_map(Value::as_str).find(|name| !is_known(name))
    }

    /// One entry of a top-level array.
    pub fn get<T: DeserializeOwned>(&self, key: &str, index: usize) -> Result<T, Fault> {
        let value =
            self.list(key).get(index).ok_or_else(|| Fault::damaged(format!("{key}[{index}] does not exist")))?;
        T::deserialize(value).map_err(|error| Fault::damaged(format!("{key}[{index}]: {error}")))
    }

    pub fn all<T: DeserializeOwned>(&self, key: &str) -> Result<Vec<T>, Fault> {
        (0..self.list(key).len()).map(|index| self.get(key, index)).collect()
    }

    /// The entry of a top-level array whose number is `index`, or null.
    pub fn follow(&self, key: &str, index: &Value) -> &Value {
        index.as_u64().and_then(|index| self.list(key).get(index as usize)).unwrap_or(&Value::Null)
    }

    /// A top-level array, such as `nodes`. An absent one is empty.
    pub fn list(&self, key: &str) -> &[Value] {
        self.json.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// The members of one entry of a top-level array.
    pub fn entry(&mut self, key: &str, index: usize) -> Option<&mut Map<String, Value>> {
        self.json.get_mut(key)?.get_mut(index)?.as_object_mut()
    }

    /// Appends to a top-level array, and returns the new index.
    pub fn push(&mut self, key: &str, value: Value) -> usize {
        push_to(&mut self.json, key, value)
    }

    /// Appends a node as a root of every scene.
    pub fn push_root(&mut self, node: Value) -> usize {
        let index = self.push("nodes", node);
        for scene in 0..self.list("scenes").len() {
            self.entry("scenes", scene).map(|scene| push_to(scene, "nodes", index.into()));
        }
        index
    }

    /// Returns where `bytes` start in the buffer.
    pub fn append(&mut self, bytes: &[u8]) -> usize {
        let offset = self.bin.len().next_multiple_of(4);
        self.bin.resize(offset, 0);
        self.bin.extend_from_slice(bytes);
        offset
    }

    pub fn push_view(&mut self, bytes: &[u8], target: Option<Target>) -> usize {
        let mut view = json!({"buffer": 0, "byteOffset": self.append(bytes), "byteLength": bytes.len()});
        if let Some(target) = target {
            view["target"] = (target as u32).into();
        }
        self.push("bufferViews", view)
    }

    /// Appends an accessor of `N` components an item.
    pub fn push_accessor<T: bytemuck::Pod, const N: usize>(
        &mut self,
        items: &[[T; N]],
        component: u32,
        target: Option<Target>,
    ) -> usize {
        let view = self.push_view(bytemuck::cast_slice(items.as_flattened()), target);
        let shape = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "count": items.len(), "type": shape}),
        )
    }

    /// With the `min` and `max` that positions and key times must have.
    pub fn push_bounded<const N: usize>(&mut self, items: &[[f32; N]], target: Option<Target>) -> usize {
        let index = self.push_accessor(items, FLOAT, target);
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let bound: Vec<_> = (0..N).filter_map(|axis| items.iter().map(|item| item[axis]).reduce(pick)).collect();
            self.entry("accessors", index).map(|accessor| accessor.insert(key.to_owned(), bound.into()));
        }
        index
    }

    /// The JSON, with the `uri` of its buffer if that is not a GLB's own.
    pub fn text(&self, uri: Option<String>) -> Vec<u8> {
        let mut buffer = self.list("buffers").first().and_then(Value::as_object).cloned().unwrap_or_default();
        buffer.insert("byteLength".to_owned(), self.bin.len().into());
        match uri {
            Some(uri) => buffer.insert("uri".to_owned(), uri.into()),
            None => buffer.shift_remove("uri"),
        };
        let mut json = self.json.clone();
        json.insert("buffers".to_owned(), json!([buffer]));
        Value::Object(json).to_string().into_bytes()
    }

    pub fn to_glb(&self) -> Vec<u8> {
        container::join(&self.text(None), &self.bin)
    }
}

fn push_to(object: &mut Map<String, Value>, key: &str, value: Value) -> usize {
    let slot = object.entry(key).or_insert(Value::Null);
    let mut items = slot.as_array_mut().map(std::mem::take).unwrap_or_default();
    items.push(value);
    let index = items.len() - 1;
    *slot = items.into();
    index
}

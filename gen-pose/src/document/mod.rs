//! A glTF file held as raw JSON and one binary buffer, so that what Paddock does not know passes through intact.

mod accessor;
mod read;
pub(crate) mod schema;
pub(crate) mod shells;
mod tree;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Map, Value, json};

pub(crate) use read::image_type;
pub(crate) use tree::Tree;

pub(crate) const FLOAT: u32 = 5126;
pub(crate) const UNSIGNED_BYTE: u32 = 5121;
pub(crate) const UNSIGNED_INT: u32 = 5125;

#[derive(Clone, Debug)]
pub(crate) struct Document {
    /// Its `buffers` are set on writing.
    pub(crate) json: Map<String, Value>,
    bin: Vec<u8>,
}

/// What a buffer view is bound as.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Vertices = 34962,
    Indices = 34963,
}

impl Document {
    pub(crate) fn new() -> Self {
        let mut json = Map::new();
        json.insert("asset".to_owned(), json!({"version": "2.0", "generator": "Paddock"}));
        Self { json, bin: Vec::new() }
    }

    /// A top-level array, such as `nodes`. An absent one is empty.
    pub(crate) fn list(&self, key: &str) -> &[Value] {
        self.json.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// The members of one entry of a top-level array.
    pub(crate) fn entry(&mut self, key: &str, index: usize) -> Option<&mut Map<String, Value>> {
        self.json.get_mut(key)?.get_mut(index)?.as_object_mut()
    }

    /// Appends to a top-level array, and returns the new index.
    pub(crate) fn push(&mut self, key: &str, value: Value) -> usize {
        push_to(&mut self.json, key, value)
    }

    /// Appends a node as a root of every scene.
    pub(crate) fn push_root(&mut self, node: Value) -> usize {
        let index = self.push("nodes", node);
        for scene in 0..self.list("scenes").len() {
            self.entry("scenes", scene).map(|scene| push_to(scene, "nodes", index.into()));
        }
        index
    }

    /// Returns where `bytes` start in the buffer.
    fn append(&mut self, bytes: &[u8]) -> usize {
        let offset = self.bin.len().next_multiple_of(4);
        self.bin.resize(offset, 0);
        self.bin.extend_from_slice(bytes);
        offset
    }

    pub(crate) fn push_view(&mut self, bytes: &[u8], target: Option<Target>) -> usize {
        let mut view = json!({"buffer": 0, "byteOffset": self.append(bytes), "byteLength": bytes.len()});
        if let Some(target) = target {
            view["target"] = (target as u32).into();
        }
        self.push("bufferViews", view)
    }

    /// Appends an accessor of `N` components an item.
    pub(crate) fn push_accessor<T: bytemuck::Pod, const N: usize>(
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
    pub(crate) fn push_bounded<const N: usize>(&mut self, items: &[[f32; N]], target: Option<Target>) -> usize {
        let index = self.push_accessor(items, FLOAT, target);
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let bound: Vec<_> = (0..N).filter_map(|axis| items.iter().map(|item| item[axis]).reduce(pick)).collect();
            self.entry("accessors", index).map(|accessor| accessor.insert(key.to_owned(), bound.into()));
        }
        index
    }

    fn text(&self, uri: Option<String>) -> Vec<u8> {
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

    pub(crate) fn to_glb(&self) -> Vec<u8> {
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let glb = gltf::Glb { header, json: self.text(None).into(), bin: Some(self.bin.as_slice().into()) };
        glb.to_vec().expect("writing to memory cannot fail")
    }

    /// A `.gltf` that needs no other file.
    pub(crate) fn to_gltf(&self) -> Vec<u8> {
        self.text(Some(format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&self.bin))))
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

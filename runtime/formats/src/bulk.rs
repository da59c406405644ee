//! What Paddock keeps in a GLB beside the picture: named arrays, and levels of detail.
//!
//! The document's `extras.paddock.arrays` maps each array's name to a buffer view, or to `null` if it is empty.
//! Arrays are little-endian and tightly packed.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The named arrays of one GLB.
#[derive(Debug)]
pub struct Bulk<'a> {
    document: Document,
    bin: Cow<'a, [u8]>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Document {
    extras: Extras,
    buffer_views: Vec<View>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Extras {
    paddock: Table,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Table {
    arrays: BTreeMap<String, Option<usize>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct View {
    byte_offset: usize,
    byte_length: usize,
}

/// The bytes of a GLB's header.
const HEADER: usize = 12;

impl<'a> Bulk<'a> {
    pub fn read(glb: &'a [u8]) -> Result<Self, String> {
        // The `gltf` crate subtracts the header from this length without a check.
        let declared = glb.get(8..HEADER).map(|length| u32::from_le_bytes(bytemuck::pod_read_unaligned(length)));
        crate::require(declared.is_some_and(|length| length as usize >= HEADER), || "it is no GLB".to_owned())?;
        let glb = gltf::Glb::from_slice(glb).map_err(|error| format!("it is no whole GLB: {error}"))?;
        let document = serde_json::from_slice(&glb.json).map_err(|error| error.to_string())?;
        Ok(Self { document, bin: glb.bin.unwrap_or_default() })
    }

    pub fn contains(&self, name: &str) -> bool {
        self.document.extras.paddock.arrays.contains_key(name)
    }

    /// A copy of the array `name`.
    pub fn array<T: bytemuck::Pod>(&self, name: &str) -> Result<Vec<T>, String> {
        let bytes = self.bytes(name)?;
        crate::require(bytes.len().is_multiple_of(size_of::<T>()), || format!("the array `{name}` is cut short"))?;
        Ok(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
    }

    pub(crate) fn bytes(&self, name: &str) -> Result<&[u8], String> {
        let view = self.document.extras.paddock.arrays.get(name).ok_or_else(|| format!("it has no array `{name}`"))?;
        let Some(view) = view else { return Ok(&[]) };
        let view = self.document.buffer_views.get(*view);
        let bytes = view.and_then(|view| self.bin.get(view.byte_offset..)?.get(..view.byte_length));
        bytes.ok_or_else(|| format!("the array `{name}` lies outside the file"))
    }
}

/// A coarser version of a primitive, over the same vertices. They are listed in its `extras.lods`, finest first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lod {
    /// The accessor of its triangle indices.
    pub indices: usize,
    /// How far its surface may lie from the full one, in the mesh's own metres.
    pub error: f32,
}

impl Lod {
    /// The levels of `primitive`. Small and very large ones have none.
    pub fn of(primitive: &gltf::Primitive) -> Vec<Self> {
        #[derive(Deserialize)]
        struct Levels {
            lods: Vec<Lod>,
        }
        let levels = primitive.extras().as_ref().and_then(|raw| serde_json::from_str::<Levels>(raw.get()).ok());
        levels.map_or_else(Vec::new, |levels| levels.lods)
    }
}
